#ifndef TDB_COMMANDS_ANSWER_TEXT_H
#define TDB_COMMANDS_ANSWER_TEXT_H

#include "analysis/inquiry.h"
#include "commands/page.h"

/* An assessed answer in full: the pick, its fields, the trail and the candidates. */
void tdb_write_answer_text(const tdb_inquiry *inquiry, tdb_page *page);

/* One row of a table of answers. */
#define TDB_ANSWER_HEADINGS "match|table|>entry|pick|problem"
void tdb_write_answer_row(const tdb_inquiry *inquiry, tdb_page *page);

#endif
