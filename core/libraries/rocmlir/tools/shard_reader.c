/* Reads a file of one key: its list and its problem map. */
#include <inttypes.h>

#include "libraries/rocmlir/lookup/triton.h"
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

static tdb_status add_index(tdb_list_draft *draft, uint64_t index, tdb_buffer *indices,
                            tdb_error *error) {
    if (index >= draft->config_count) {
        draft->fault = &out_of_range;
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "index %" PRIu64 " is past the end of the list of %" PRIu32 " configs",
                        index, draft->config_count);
    }
    tdb_buffer_add_u16(indices, (uint16_t)index);
    return tdb_buffer_status(indices, error);
}

static tdb_status read_index(void *state, tdb_tokens *tokens, tdb_error *error) {
    tdb_list_draft *draft = state;
    uint64_t index = 0;
    TDB_TRY(tdb_tokens_take_number(tokens, &index, error));
    return add_index(draft, index, &draft->indices, error);
}

static tdb_status add_map_row(tdb_list_draft *draft, uint64_t hash, uint64_t offset, uint64_t count,
                              tdb_error *error) {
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
    return tdb_buffer_status(&draft->map, error);
}

static tdb_status read_map_row(void *state, tdb_tokens *tokens, tdb_error *error) {
    uint64_t numbers[3];
    TDB_TRY(tdb_tokens_expect(tokens, '{', error));
    for (size_t position = 0; position < TDB_COUNT(numbers); position++) {
        TDB_TRY(tdb_tokens_take_number(tokens, &numbers[position], error));
        tdb_tokens_accept(tokens, ',');
    }
    TDB_TRY(add_map_row(state, numbers[0], numbers[1], numbers[2], error));
    return tdb_tokens_expect(tokens, '}', error);
}

static tdb_status read_number(void *numbers, tdb_tokens *tokens, tdb_error *error) {
    uint64_t number = TDB_NO_BEST;
    TDB_TRY(tdb_tokens_accept_word(tokens, "kQuickTuningNoConfig")
                ? TDB_OK
                : tdb_tokens_take_number(tokens, &number, error));
    tdb_buffer_add(numbers, &number, sizeof number);
    return tdb_buffer_status(numbers, error);
}

enum {
    COVER,
    HASHES,
    BESTS,
    TRITON_ARRAYS,
};

/* Each problem has a best config without split-K, and one with it. */
static tdb_status add_triton_arrays(const tdb_buffer *arrays, tdb_list_draft *draft,
                                    tdb_error *error) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(uint64_t, arrays[COVER]); position++) {
        TDB_TRY(
            add_index(draft, TDB_ITEMS(uint64_t, arrays[COVER])[position], &draft->cover, error));
    }
    for (size_t problem = 0; problem < TDB_ITEM_COUNT(uint64_t, arrays[HASHES]); problem++) {
        const uint64_t *bests = TDB_ITEMS(uint64_t, arrays[BESTS]) + 2 * problem;
        const size_t offset = draft->indices.size / 2;
        TDB_TRY(bests[0] != TDB_NO_BEST ? add_index(draft, bests[0], &draft->indices, error)
                                        : TDB_OK);
        TDB_TRY(bests[1] != TDB_NO_BEST && bests[1] != bests[0]
                    ? add_index(draft, bests[1], &draft->indices, error)
                    : TDB_OK);
        TDB_TRY(add_map_row(draft, TDB_ITEMS(uint64_t, arrays[HASHES])[problem], offset,
                            draft->indices.size / 2 - offset, error));
    }
    return draft->cover.size / 2 <= draft->config_count
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "the cover is longer than the pool of configs");
}

static tdb_status read_triton_arrays(const tdb_inc_outline *outline, tdb_tokens *row,
                                     tdb_buffer *arrays, tdb_list_draft *draft, tdb_error *error) {
    static const char *const contents[] = {"entries of the cover", "problems", "best configs"};
    array_use configs;
    array_use uses[TRITON_ARRAYS] = {[HASHES] = {.array = TDB_NO_NAME}};
    TDB_TRY(take_use(outline, row, &configs, error));
    TDB_TRY(take_use(outline, row, &uses[COVER], error));
    TDB_TRY(tdb_tokens_accept_word(row, "nullptr")
                ? TDB_OK
                : tdb_inc_take_array(outline, row, &uses[HASHES].array, error));
    TDB_TRY(tdb_tokens_expect(row, ',', error));
    TDB_TRY(take_use(outline, row, &uses[BESTS], error));
    uses[HASHES].length = uses[BESTS].length;
    uses[BESTS].length *= 2;
    TDB_TRY(tdb_list_draft_read_configs(draft, outline, configs.array, error));
    TDB_TRY(check_length(configs, draft->config_count, "configs", error));
    for (size_t each = 0; each < TRITON_ARRAYS; each++) {
        if (uses[each].array != TDB_NO_NAME) {
            TDB_TRY(
                tdb_inc_read_array(outline, uses[each].array, read_number, &arrays[each], error));
        }
        TDB_TRY(check_length(uses[each], TDB_ITEM_COUNT(uint64_t, arrays[each]), contents[each],
                             error));
    }
    return add_triton_arrays(arrays, draft, error);
}

static tdb_status read_triton_shard(const tdb_inc_outline *outline, tdb_tokens *row,
                                    tdb_list_draft *draft, tdb_error *error) {
    tdb_buffer arrays[TRITON_ARRAYS] = {0};
    const tdb_status status = read_triton_arrays(outline, row, arrays, draft, error);
    for (size_t each = 0; each < TRITON_ARRAYS; each++) {
        tdb_buffer_free(&arrays[each]);
    }
    return status;
}

/* QuickTuningProblemMap(schema, problems, indices, configs) */
static tdb_status read_problem_map(const tdb_inc_outline *outline, tdb_tokens *row,
                                   tdb_list_draft *draft, tdb_error *error) {
    uint64_t schema = 0;
    uint32_t arrays[3];
    tdb_tokens_next(row);
    TDB_TRY(tdb_tokens_expect(row, '(', error));
    TDB_TRY(tdb_tokens_take_number(row, &schema, error));
    for (size_t each = 0; each < TDB_COUNT(arrays); each++) {
        TDB_TRY(tdb_tokens_expect(row, ',', error));
        TDB_TRY(tdb_inc_take_array(outline, row, &arrays[each], error));
    }
    tdb_buffer_add_u64(&draft->schema, schema);
    TDB_TRY(tdb_buffer_status(&draft->schema, error));
    TDB_TRY(tdb_list_draft_read_configs(draft, outline, arrays[2], error));
    TDB_TRY(tdb_inc_read_array(outline, arrays[1], read_index, draft, error));
    return tdb_inc_read_array(outline, arrays[0], read_map_row, draft, error);
}

static tdb_status read_narrowing_shard(const tdb_inc_outline *outline, tdb_tokens *row,
                                       tdb_list_draft *draft, tdb_error *error) {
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

/* Sets the policy and any section, by the first name after the key. */
static tdb_status read_entry(const tdb_inc_outline *outline, tdb_tokens *row, tdb_list_draft *draft,
                             tdb_table_info *info, tdb_error *error) {
    TDB_TRY(tdb_list_draft_read_key(draft, row, error));
    if (tdb_text_starts_with(row->text, "kCfg")) {
        info->policy = tdb_rocmlir_policy_name(TDB_ROCMLIR_TRITON_SHARDS);
        info->section = "Shard";
        return read_triton_shard(outline, row, draft, error);
    }
    if (tdb_text_is(row->text, "QuickTuningProblemMap")) {
        info->policy = tdb_rocmlir_policy_name(TDB_ROCMLIR_TRITON_MAPS);
        info->section = TDB_PROBLEM_MAP_SECTION;
        return read_problem_map(outline, row, draft, error);
    }
    info->policy = tdb_rocmlir_policy_name(TDB_ROCMLIR_NARROWING);
    return read_narrowing_shard(outline, row, draft, error);
}

tdb_status tdb_rocmlir_read_shard(const tdb_source_file *file, const tdb_inc_outline *outline) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_inc_item, outline->rows); position++) {
        tdb_tokens row = TDB_ITEMS(tdb_inc_item, outline->rows)[position].start;
        tdb_list_draft draft = {0};
        tdb_table_info info = {.origin = tdb_path_name(file->path)};
        tdb_status status = read_entry(outline, &row, &draft, &info, file->error);
        if (status == TDB_OK) {
            status = tdb_list_draft_store(&draft, info, file->builder, file->error);
            tdb_list_draft_mark(&draft, file,
                                TDB_ITEMS(tdb_inc_item, outline->rows)[position].start.line);
        }
        file->findings->fault = draft.fault;
        tdb_list_draft_free(&draft);
        TDB_TRY(tdb_blame(status, file->error, file->path, row.line));
    }
    return outline->rows.size > 0 ? TDB_OK : TDB_FAIL_WITHOUT_KEYS(file->error);
}
