/* Reads a shard: one key's list and its problem map. */
#include <inttypes.h>

#include "libraries/rocmlir/tools/reader.h"

static const tdb_finding_kind out_of_range = {
    "map-out-of-range", TDB_SEVERITY_ERROR,
    "Generate the shard again: the compiler would read past the end of an array.", true};
static const tdb_finding_kind unsorted = {
    "unsorted-map", TDB_SEVERITY_ERROR,
    "Sort the map's rows by hash, each once, or generate the shard again.", true};

/* An entry names each array, or nullptr, and then how many of its elements count. */
typedef struct {
    uint32_t array;
    uint64_t length;
} array_use;

static tdb_status take_use(const tdb_inc_outline *outline, tdb_tokens *row, array_use *use,
                           tdb_error *error) {
    use->array = TDB_NO_NAME;
    if (tdb_text_is(row->text, "nullptr")) {
        tdb_tokens_next(row);
    } else {
        TDB_TRY(tdb_inc_take_array(outline, row, &use->array, error));
    }
    TDB_TRY(tdb_tokens_expect(row, ',', error));
    TDB_TRY(tdb_tokens_take_number(row, &use->length, error));
    return tdb_tokens_at(row, '}') ? TDB_OK : tdb_tokens_expect(row, ',', error);
}

static tdb_status check_length(array_use use, size_t found, const char *what, tdb_error *error) {
    if (use.length != found) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the entry counts %" PRIu64 " %s, but its array has %zu. Correct the count",
                        use.length, what, found);
    }
    return TDB_OK;
}

static tdb_status read_index(void *state, tdb_tokens *tokens, tdb_error *error) {
    tdb_list_draft *draft = state;
    uint64_t index = 0;
    TDB_TRY(tdb_tokens_take_number(tokens, &index, error));
    if (index >= draft->config_count) {
        draft->fault = &out_of_range;
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "index %" PRIu64 " is past the end of the list of %" PRIu32 " configs",
                        index, draft->config_count);
    }
    tdb_buffer_add_u16(&draft->indices, (uint16_t)index);
    return tdb_buffer_status(&draft->indices, error);
}

static tdb_status read_map_row(void *state, tdb_tokens *tokens, tdb_error *error) {
    tdb_list_draft *draft = state;
    uint64_t numbers[3];
    TDB_TRY(tdb_tokens_expect(tokens, '{', error));
    for (size_t position = 0; position < TDB_COUNT(numbers); position++) {
        TDB_TRY(tdb_tokens_take_number(tokens, &numbers[position], error));
        tdb_tokens_accept(tokens, ',');
    }
    const uint64_t hash = numbers[0];
    const uint64_t offset = numbers[1];
    const uint64_t count = numbers[2];
    const size_t index_count = draft->indices.size / 2;
    if (offset > index_count || count > index_count - offset || count > draft->config_count) {
        draft->fault = &out_of_range;
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "problem 0x%016" PRIx64 " reaches past the end of the indices or the list",
                        hash);
    }
    if (draft->map.size > 0 && tdb_load_u64((const uint8_t *)draft->map.bytes + draft->map.size -
                                            TDB_MAP_ROW_SIZE) >= hash) {
        draft->fault = &unsorted;
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "problem 0x%016" PRIx64
                        " is repeated or out of order. The compiler's search "
                        "needs the map sorted by hash",
                        hash);
    }
    tdb_buffer_add_u64(&draft->map, hash);
    tdb_buffer_add_u32(&draft->map, (uint32_t)offset);
    tdb_buffer_add_u32(&draft->map, (uint32_t)count);
    TDB_TRY(tdb_buffer_status(&draft->map, error));
    return tdb_tokens_expect(tokens, '}', error);
}

static tdb_status read_entry(const tdb_inc_outline *outline, tdb_tokens *row, tdb_list_draft *draft,
                             tdb_error *error) {
    TDB_TRY(tdb_list_draft_read_key(draft, row, error));
    if (tdb_text_starts_with(row->text, "kCfg")) {
        return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                        "this is a rocmlirTriton shard, which is unsupported. tunedb reads "
                        "rocMLIR's QuickTuningPerfconfigs.inc and QuickTuningDb shards");
    }
    array_use configs;
    array_use indices;
    array_use map;
    TDB_TRY(take_use(outline, row, &configs, error));
    TDB_TRY(take_use(outline, row, &indices, error));
    TDB_TRY(take_use(outline, row, &map, error));
    if (!tdb_tokens_at(row, '}')) {
        return tdb_tokens_unexpected(row, "'}'", error);
    }
    if (configs.array != TDB_NO_NAME) {
        TDB_TRY(tdb_list_draft_read_configs(draft, outline, configs.array, error));
    }
    TDB_TRY(check_length(configs, draft->config_count, "configs", error));
    if (indices.array != TDB_NO_NAME) {
        TDB_TRY(tdb_inc_read_array(outline, indices.array, read_index, draft, error));
    }
    TDB_TRY(check_length(indices, draft->indices.size / 2, "indices", error));
    if (map.array != TDB_NO_NAME) {
        TDB_TRY(tdb_inc_read_array(outline, map.array, read_map_row, draft, error));
    }
    return check_length(map, draft->map.size / TDB_MAP_ROW_SIZE, "problems", error);
}

tdb_status tdb_rocmlir_read_shard(const tdb_source_file *file, const tdb_inc_outline *outline) {
    const tdb_table_info info = {.policy = tdb_rocmlir_policy_name(TDB_ROCMLIR_NARROWING),
                                 .origin = tdb_path_name(file->path)};
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_inc_item, outline->rows); position++) {
        tdb_tokens row = TDB_ITEMS(tdb_inc_item, outline->rows)[position].start;
        tdb_list_draft draft = {0};
        tdb_status status = read_entry(outline, &row, &draft, file->error);
        if (status == TDB_OK) {
            status = tdb_list_draft_store(&draft, info, file->builder, file->error);
            tdb_list_draft_mark(&draft, file,
                                TDB_ITEMS(tdb_inc_item, outline->rows)[position].start.line);
        }
        file->findings->fault = draft.fault;
        tdb_list_draft_free(&draft);
        TDB_TRY(tdb_blame(status, file->error, file->path, row.line));
    }
    return TDB_OK;
}
