/* Remembers the first calls of a file, each alone and with its dialect. */
#include "workloads/doubled_calls.h"

enum {
    MAX_SEEN = 2000
};

static tdb_status compare_with_seen(tdb_names *seen, tdb_text call, tdb_text with_dialect,
                                    bool *is_doubled, tdb_error *error) {
    bool is_new_call = false;
    bool is_new_in_dialect = false;
    TDB_TRY(tdb_names_add_new(seen, call, &is_new_call, error));
    TDB_TRY(tdb_names_add_new(seen, with_dialect, &is_new_in_dialect, error));
    *is_doubled |= !is_new_call && is_new_in_dialect;
    return TDB_OK;
}

tdb_status tdb_watch_call(tdb_names *seen, const tdb_record *record, const tdb_dialect *dialect,
                          bool *is_doubled, tdb_error *error) {
    if (record->caller == NULL || dialect == NULL || seen->count >= MAX_SEEN) {
        return TDB_OK;
    }
    tdb_buffer key = {0};
    tdb_buffer_add_string(&key, record->caller);
    tdb_add_problem_key(&key, &record->problem);
    const size_t call_size = key.size;
    tdb_buffer_add_u64(&key, (uintptr_t)dialect);
    const tdb_status status = key.failed
                                  ? TDB_FAIL_MEMORY(error)
                                  : compare_with_seen(seen, (tdb_text){key.bytes, call_size},
                                                      tdb_buffer_text(&key), is_doubled, error);
    tdb_buffer_free(&key);
    return status;
}
