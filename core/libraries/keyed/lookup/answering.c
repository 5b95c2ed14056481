/* Fills in answers from rows and from defaults. */
#include "libraries/keyed/lookup/answering.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void tdb_trail_row(tdb_answer *answer, uint32_t code, const tdb_keyed_row *row, int64_t asked,
                   const char *word) {
    TDB_TRAIL_WITH(answer, code, tdb_row_step, tdb_keyed_info(row->table), word, row->size, asked,
                   row->line);
}

tdb_status tdb_keyed_begin(const tdb_query *query, tdb_answer *answer, tdb_error *error) {
    answer->policy = answer->library;
    if (query->policy != NULL && !tdb_same(query->policy, answer->policy)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "library %s has no policy '%s', but only its own",
                        answer->library, query->policy);
    }
    return query->config == NULL
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_USAGE, "library %s takes no config from its caller",
                          answer->library);
}

bool tdb_query_switch(const tdb_query *query, const char *name) {
    const char *value = tdb_query_option(query, name);
    bool flag = false;
    return value != NULL &&
           (value[0] == '\0' || (tdb_text_to_flag(tdb_text_of(value), &flag) && flag));
}

tdb_status tdb_query_number(const tdb_query *query, const char *name, int64_t *number,
                            tdb_error *error) {
    const char *value = tdb_query_option(query, name);
    const bool is_sound =
        value == NULL ||
        (tdb_text_to_integer(tdb_text_trim(tdb_text_of(value)), number) && *number >= 0);
    return is_sound
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_USAGE, "%s takes a whole number, not '%s'", name, value);
}

void tdb_answer_from_row(tdb_answer *answer, const tdb_keyed_row *row, tdb_match match) {
    answer->table = tdb_keyed_info(row->table);
    answer->match = match;
    answer->pick_index = row->config;
    answer->row = (tdb_table_row){.index = row->number, .line = row->line};
    tdb_text_copy(tdb_text_of(tdb_keyed_config(row)), answer->pick, sizeof answer->pick);
    answer->candidate_count = 1;
    if (answer->candidate_capacity > 0) {
        answer->candidates[0] = (tdb_candidate){tdb_keyed_config(row), .index = row->config};
    }
}

void tdb_answer_by_default(tdb_answer *answer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(answer->pick, sizeof answer->pick, format, arguments);
    va_end(arguments);
    answer->match = TDB_MATCH_DEFAULT;
}

/* Its start is NULL when there is none. */
static tdb_text find_value(const char *config, const char *name) {
    for (tdb_text rest = tdb_text_of(config); rest.length > 0;) {
        tdb_text value = tdb_text_take(&rest, ',');
        if (tdb_text_is(tdb_text_take(&value, '='), name)) {
            return value;
        }
    }
    return (tdb_text){0};
}

int64_t tdb_setting_number(const char *config, const char *name) {
    int64_t number = 0;
    return tdb_text_to_integer(find_value(config, name), &number) ? number : -1;
}

void tdb_change_pick(tdb_answer *answer, const char *name, int64_t value) {
    char before[TDB_CONFIG_SIZE];
    tdb_text_copy(tdb_text_of(answer->pick), before, sizeof before);
    const tdb_text old = find_value(before, name);
    if (old.start != NULL) {
        snprintf(answer->pick, sizeof answer->pick, "%.*s%" PRId64 "%s", (int)(old.start - before),
                 before, value, old.start + old.length);
    }
}
