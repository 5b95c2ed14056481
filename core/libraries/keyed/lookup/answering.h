/* What the rules of keyed tables do alike: read their options, and fill in an answer. */
#ifndef TDB_KEYED_LOOKUP_ANSWERING_H
#define TDB_KEYED_LOOKUP_ANSWERING_H

#include "libraries/keyed/lookup/table.h"

/* The details of a step that is about a row, or with no line about a table. */
typedef struct {
    const tdb_table_info *table;
    const char *word;
    int64_t size, asked;
    uint32_t line;
} tdb_row_step;

void tdb_trail_row(tdb_answer *answer, uint32_t code, const tdb_keyed_row *row, int64_t asked,
                   const char *word);

/* The search for a near miss is worth its time only to a caller who reads the trail. */
static inline bool tdb_has_trail(const tdb_answer *answer) {
    return answer->step_count < answer->step_capacity;
}

/* A keyed library has one policy, of its own name, and validates no config. */
tdb_status tdb_keyed_begin(const tdb_query *query, tdb_answer *answer, tdb_error *error);

/* A switch is on when it is given with no value, or with one such as 1. */
bool tdb_query_switch(const tdb_query *query, const char *name);

/* Leaves `number` alone when the query does not have the option. */
tdb_status tdb_query_number(const tdb_query *query, const char *name, int64_t *number,
                            tdb_error *error);

/* Makes the row's config the pick, and its one candidate. */
void tdb_answer_from_row(tdb_answer *answer, const tdb_keyed_row *row, tdb_match match);

void tdb_answer_by_default(tdb_answer *answer, const char *format, ...) TDB_PRINTF(2);

/* Of a config such as "a=1,b=2". Gives -1 when it has no such setting. */
int64_t tdb_setting_number(const char *config, const char *name);

/* Changes a setting that the pick has. */
void tdb_change_pick(tdb_answer *answer, const char *name, int64_t value);

#endif
