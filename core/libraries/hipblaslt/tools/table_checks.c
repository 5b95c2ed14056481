/* Checks logic files against each other. */
#include "libraries/hipblaslt/tools/table_checks.h"

#include <inttypes.h>

#include "libraries/hipblaslt/tools/draft.h"
#include "libraries/hipblaslt/tools/override_checks.h"

static const tdb_finding_kind sibling_devices = {"sibling-devices", TDB_SEVERITY_ERROR,
                                                 "Give both files the same DeviceNames.", true};
static const tdb_finding_kind pooled_kd_tree = {
    "pooled-kd-tree", TDB_SEVERITY_WARNING,
    "Give both the same with `tunedb logic scope --kd-tree`.", true};

enum {
    DEVICE_HASH = 8,
    DEVICE_LINE = 16,
    DEVICES_SIZE = 20,
};

typedef struct {
    tdb_findings *findings;
    tdb_names keys;
    tdb_buffer firsts; /* the first table with each key */
    tdb_buffer key;
} siblings;

/* Siblings have one file name, schedule, arch, CU count and id folder. */
static void write_key(const tdb_table *table, const char *path, tdb_buffer *key) {
    tdb_text folder = tdb_text_of(path);
    folder = tdb_text_from(folder, tdb_text_find(folder, "gfx950_id"));
    tdb_buffer_truncate(key, 0);
    tdb_buffer_format(key, "%s/%s/%s/%" PRIu32 "/", tdb_path_name(path), table->info.vintage,
                      table->info.arch, table->info.cus);
    tdb_buffer_add_text(key, tdb_text_contains(folder, "/") ? tdb_text_take(&folder, '/')
                                                            : tdb_text_of(""));
    tdb_buffer_add(key, tdb_table_part(table, TDB_PART_DEVICES).bytes, DEVICE_HASH);
}

static tdb_status check_sibling(siblings *state, const tdb_table *table, tdb_error *error) {
    const tdb_bytes devices = tdb_table_part(table, TDB_PART_DEVICES);
    if (devices.size < DEVICES_SIZE) {
        return TDB_OK;
    }
    const char *path = tdb_findings_file_of(state->findings, &table->info);
    uint32_t number = 0;
    write_key(table, path, &state->key);
    TDB_TRY(tdb_buffer_status(&state->key, error));
    TDB_TRY(tdb_names_add(&state->keys, tdb_buffer_text(&state->key), &number, error));
    if (number >= TDB_ITEM_COUNT(const void *, state->firsts)) {
        tdb_buffer_add(&state->firsts, &(const void *){table}, sizeof(const void *));
        return tdb_buffer_status(&state->firsts, error);
    }
    const tdb_table *first = TDB_ITEMS(const void *, state->firsts)[number];
    if (tdb_load_u64(tdb_table_part(first, TDB_PART_DEVICES).bytes + DEVICE_HASH) !=
        tdb_load_u64(devices.bytes + DEVICE_HASH)) {
        tdb_findings_add(
            state->findings, &sibling_devices, path, tdb_load_u32(devices.bytes + DEVICE_LINE),
            "DeviceNames differs from that of %s, which has the same name, arch and CU count",
            tdb_findings_file_of(state->findings, &first->info));
    }
    return TDB_OK;
}

static tdb_status check_branch(siblings *state, const tdb_branch *branch, tdb_error *error) {
    const tdb_logic_table *first = branch->members;
    for (const tdb_logic_table *file = first; file < first + branch->member_count; file++) {
        TDB_TRY(check_sibling(state, file->table, error));
        if (file->header.uses_kd_tree != first->header.uses_kd_tree) {
            tdb_findings_add(state->findings, &pooled_kd_tree,
                             tdb_findings_file_of(state->findings, &file->table->info), 0,
                             "the file is pooled with %s, whose UseKdTree differs; it is unknown "
                             "which a build takes",
                             tdb_findings_file_of(state->findings, &first->table->info));
        }
    }
    return TDB_OK;
}

tdb_status tdb_hipblaslt_check(const void *opened, tdb_findings *findings, tdb_error *error) {
    const tdb_hipblaslt_index *index = opened;
    siblings state = {.findings = findings};
    tdb_status status = TDB_OK;
    for (uint32_t position = 0; status == TDB_OK && position < index->branch_count; position++) {
        status = check_branch(&state, &index->branches[position], error);
    }
    tdb_names_free(&state.keys);
    tdb_buffer_free(&state.firsts);
    tdb_buffer_free(&state.key);
    tdb_check_shadows(index, findings);
    return status == TDB_OK ? tdb_check_overrides(index, findings, error) : status;
}
