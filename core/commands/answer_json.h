#ifndef TDB_COMMANDS_ANSWER_JSON_H
#define TDB_COMMANDS_ANSWER_JSON_H

#include "analysis/inquiry.h"

/* The members of an assessed answer. `detailed` adds the problem's and each candidate's fields. */
void tdb_write_answer_json(const tdb_inquiry *inquiry, bool detailed, tdb_buffer *out);

#endif
