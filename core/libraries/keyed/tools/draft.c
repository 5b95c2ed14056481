/* Collects a file's rows, sorts them, and lays out the parts of their table. */
#include "libraries/keyed/tools/draft.h"

/* As it is stored; both builds are little-endian. */
typedef struct {
    uint64_t stem;
    uint32_t size, number, line;
    float time;
    uint16_t config, kind;
    uint32_t text;
} stored_row;

_Static_assert(sizeof(stored_row) == TDB_KEYED_ROW_SIZE, "a row has no padding");

void tdb_draft_heading(tdb_keyed_draft *draft, tdb_text heading) {
    tdb_buffer_add_text(&draft->text, heading);
    tdb_buffer_add_letter(&draft->text, '\0');
}

tdb_status tdb_draft_config(tdb_keyed_draft *draft, tdb_text config, uint16_t *number,
                            tdb_error *error) {
    uint32_t found = 0;
    TDB_TRY(tdb_names_add(&draft->configs, config, &found, error));
    *number = (uint16_t)found;
    return found < TDB_MAX_CONFIGS
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_LIMIT, "the file has more than the limit of %u configs",
                          TDB_MAX_CONFIGS);
}

tdb_status tdb_draft_row(tdb_keyed_draft *draft, tdb_keyed_row row, tdb_text text,
                         tdb_error *error) {
    if (draft->text.size + text.length > TDB_MAX_DATABASE_BYTES) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "the rows are past the limit of 1 GiB");
    }
    const stored_row stored = {row.stem, row.size,   row.number, row.line,
                               row.time, row.config, row.kind,   (uint32_t)draft->text.size};
    tdb_buffer_add(&draft->rows, &stored, sizeof stored);
    tdb_buffer_add_text(&draft->text, text);
    tdb_buffer_add_letter(&draft->text, '\0');
    draft->rows.failed |= draft->text.failed;
    return tdb_buffer_status(&draft->rows, error);
}

static int compare_rows(const void *left, const void *right) {
    const stored_row *first = left;
    const stored_row *second = right;
    int order = TDB_ORDER(first->stem, second->stem);
    order = order != 0 ? order : TDB_ORDER(first->size, second->size);
    return order != 0 ? order : TDB_ORDER(first->number, second->number);
}

static tdb_status add_table(tdb_keyed_draft *draft, tdb_table_info info,
                            const tdb_source_file *file) {
    tdb_buffer configs = {0};
    tdb_buffer header = {0};
    for (uint32_t number = 0; number < draft->configs.count; number++) {
        const tdb_text config = tdb_names_at(&draft->configs, number);
        tdb_buffer_add(&configs, &config, sizeof config);
    }
    tdb_buffer_add_u32(&header, draft->rank);
    tdb_buffer_add_u32(&header, draft->flags);
    header.failed |= configs.failed;
    tdb_buffer_sort(&draft->rows, sizeof(stored_row), compare_rows);
    const tdb_part parts[] = {{TDB_PART_KEYED, header},
                              {TDB_PART_KEYED_ROWS, draft->rows},
                              {TDB_PART_KEYED_TEXT, draft->text}};
    info.policy = info.library;
    info.origin = file->origin;
    info.is_pooled = true;
    info.config_count = (uint32_t)TDB_ITEM_COUNT(tdb_text, configs);
    const tdb_table_draft table = {info, TDB_ITEMS(tdb_text, configs), parts,
                                   .part_count = TDB_COUNT(parts)};
    const tdb_status status = tdb_builder_add(file->builder, &table, file->error);
    tdb_buffer_free(&configs);
    tdb_buffer_free(&header);
    return status;
}

tdb_status tdb_draft_end(tdb_keyed_draft *draft, tdb_status status, tdb_table_info info,
                         const tdb_source_file *file) {
    status = status == TDB_OK ? add_table(draft, info, file) : status;
    tdb_buffer_free(&draft->rows);
    tdb_buffer_free(&draft->text);
    tdb_names_free(&draft->configs);
    return status;
}

tdb_text tdb_plain_name(const char *path) {
    tdb_text name = tdb_text_of(tdb_path_name(path));
    name.length -= tdb_text_ends_with(name, ".gz") ? strlen(".gz") : 0;
    return name;
}

tdb_text tdb_parent_name(tdb_text path) {
    tdb_text parent = tdb_text_of("");
    while (tdb_text_contains(path, "/")) {
        const tdb_text part = tdb_text_take(&path, '/');
        parent = part.length > 0 && !tdb_text_is(part, ".") ? part : parent;
    }
    return parent;
}
