/* Finds MIGraphX's keys in its cache and its logs, and reads them. */
#include "workloads/migraphx_keys.h"

#include "model/device.h"
#include "workloads/problems.h"

static tdb_status keep_record(void *state, const tdb_record *record) {
    tdb_migraphx_key *key = state;
    if (record->device != NULL) {
        *key = (tdb_migraphx_key){record->problem, *record->device};
    }
    return TDB_OK;
}

bool tdb_read_migraphx_key(tdb_text text, tdb_migraphx_key *key) {
    tdb_error unwanted;
    tdb_names doubts = {0};
    tdb_record_sink sink = {.arch = "",
                            .visit = keep_record,
                            .state = key,
                            .error = &unwanted,
                            .is_log = true,
                            .notes = &doubts};
    *key = (tdb_migraphx_key){0};
    const bool is_read = tdb_read_problem_line(text, &sink) == TDB_OK && doubts.count == 0;
    tdb_names_free(&doubts);
    return is_read && key->device.cus != 0;
}

bool tdb_key_is_of_device(const tdb_migraphx_key *key, const char *arch, uint32_t cus) {
    const tdb_device *device = &key->device;
    return tdb_same(device->arch, arch) &&
           (cus == 0 || cus == device->cus || (tdb_is_rdna(device) && cus == 2 * device->cus));
}

typedef struct {
    tdb_names *keys;
    tdb_error *error;
} key_gatherer;

static tdb_status gather_key(void *context, const tdb_line *line) {
    const key_gatherer *state = context;
    const tdb_text text = tdb_text_trim(tdb_text_from(line->text, tdb_find_gfx(line->text)));
    tdb_migraphx_key key;
    uint32_t number = 0;
    return tdb_text_contains(text, "\t") && tdb_read_migraphx_key(text, &key)
               ? tdb_names_add(state->keys, text, &number, state->error)
               : TDB_OK;
}

tdb_status tdb_read_migraphx_keys(const tdb_host *host, const char *path, tdb_names *keys,
                                  tdb_error *error) {
    TDB_TRY(tdb_read_lines(host, path, gather_key, &(key_gatherer){keys, error}, error));
    return keys->count > 0
               ? TDB_OK
               : tdb_blame(TDB_FAIL(error, TDB_ERROR_INPUT,
                                    "the file has none of MIGraphX's keys, whose parts stand "
                                    "between tabs. MIGRAPHX_TRACE_MLIR=1 prints them"),
                           error, path, 0);
}

typedef struct {
    tdb_cache_visitor visit;
    void *state;
    tdb_error *error;
} cache_checker;

static tdb_status fail_as_no_cache(tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_INPUT,
                    "this is no problem cache. Compile your model once with "
                    "MIGRAPHX_PROBLEM_CACHE set to a new file's name");
}

static tdb_status check_entry(void *context, const tdb_cache_entry *entry) {
    const cache_checker *checker = context;
    return entry->pair->count == 2 && tdb_node_get(tdb_node_at(entry->pair, 0), "name") != NULL
               ? checker->visit(checker->state, entry)
               : fail_as_no_cache(checker->error);
}

tdb_status tdb_visit_cache_file(const tdb_host *host, const char *path, tdb_cache_visitor visit,
                                void *state, tdb_error *error) {
    tdb_text json;
    TDB_TRY(tdb_host_map(host, path, &json, error));
    const tdb_status status =
        tdb_text_starts_with(tdb_text_trim(json), "[")
            ? tdb_read_problem_cache(json, path, check_entry, &(cache_checker){visit, state, error},
                                     error)
            : fail_as_no_cache(error);
    tdb_host_unmap(host, json);
    return tdb_blame(status, error, path, 0);
}
