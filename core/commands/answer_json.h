#ifndef TDB_COMMANDS_ANSWER_JSON_H
#define TDB_COMMANDS_ANSWER_JSON_H

#include "analysis/inquiry.h"

/* The members of an assessed answer. `detailed` adds the problem's and each candidate's fields. */
void tdb_write_answer_json(const tdb_inquiry *inquiry, bool detailed, tdb_buffer *out);

/* The member "row", if there is such a row. */
void tdb_write_row_json(const tdb_table_info *table, const tdb_table_row *row, tdb_buffer *out);

/* The member "problem_fields". */
void tdb_write_problem_fields_json(const tdb_problem *problem, tdb_buffer *out);

/* What is to be said of an assessed candidate, or NULL. */
const char *tdb_remark_on(const tdb_inquiry *inquiry, size_t position);

#endif
