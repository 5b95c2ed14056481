/* Reads the lists of QuickTuningPerfconfigs.inc. */
#include "libraries/rocmlir/tools/monolith.h"

#include "libraries/rocmlir/tools/reader.h"
#include "libraries/rocmlir/tools/writer.h"

static tdb_status refuse_old_vintage(const tdb_inc_outline *outline, tdb_error *error) {
    for (size_t array = 0; array < TDB_ITEM_COUNT(tdb_inc_item, outline->arrays); array++) {
        tdb_tokens first = TDB_ITEMS(tdb_inc_item, outline->arrays)[array].start;
        tdb_tokens_next(&first);
        if (tdb_tokens_at(&first, '{')) {
            const tdb_status status = TDB_FAIL(
                error, TDB_ERROR_UNSUPPORTED,
                "this is an older vintage of QuickTuningPerfconfigs.inc, with brace tuples "
                "in place of perfconfig strings, which is unsupported. Use a newer rocMLIR");
            return tdb_blame(status, error, outline->path, first.line);
        }
    }
    return TDB_OK;
}

static tdb_status read_section(tdb_text guard, tdb_rocmlir_section *section, tdb_error *error) {
    tdb_text rest = guard;
    const tdb_text name = tdb_text_take(&rest, '_');
    if (!tdb_text_is(rest, "LOOKUP_TABLE_GEN")) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "this row is outside any ..._LOOKUP_TABLE_GEN section");
    }
    for (*section = 0; *section < TDB_SECTION_ALL; (*section)++) {
        if (tdb_text_is(name, tdb_rocmlir_section_name(*section))) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                    "section %.*s belongs to rocmlirTriton or to an older vintage, which are "
                    "unsupported. Use a current rocMLIR checkout",
                    TDB_SHOWN(guard));
}

static tdb_status read_row(const tdb_inc_outline *outline, tdb_arena *arena, tdb_monolith_row *row,
                           tdb_error *error) {
    TDB_TRY(read_section(row->item->guard, &row->section, error));
    tdb_tokens tokens = row->item->start;
    tdb_list_draft draft = {0};
    const tdb_status status = tdb_list_draft_read_key(&draft, &tokens, error);
    row->key = tdb_arena_copy(arena, tdb_buffer_text(&draft.key));
    tdb_list_draft_free(&draft);
    TDB_TRY(row->key == NULL ? TDB_FAIL_MEMORY(error) : status);
    tdb_tokens_accept(&tokens, '{');
    TDB_TRY(tdb_inc_take_array(outline, &tokens, &row->array, error));
    TDB_TRY(tdb_tokens_expect(&tokens, ',', error));
    tdb_cpp_name count;
    TDB_TRY(tdb_tokens_take_name(&tokens, &count, error));
    row->count_name = count.name;
    tdb_buffer use = {0};
    tdb_buffer_format(&use, "%s, %.*s%s%.*s", tdb_names_at(&outline->array_names, row->array).start,
                      (int)count.scope.length, count.scope.start,
                      count.scope.length > 0 ? "::" : "", (int)count.name.length, count.name.start);
    row->use = use.failed ? NULL : tdb_arena_copy(arena, tdb_buffer_text(&use));
    tdb_buffer_free(&use);
    return row->use ? TDB_OK : TDB_FAIL_MEMORY(error);
}

void tdb_monolith_add_array_name(tdb_buffer *out, const char *key) {
    tdb_text type = tdb_text_of(key);
    const tdb_text arch = tdb_text_take(&type, '_');
    const tdb_text operation = tdb_text_take(&type, '_');
    tdb_inc_add_camel_case(out, type);
    tdb_inc_add_camel_case(out, operation);
    tdb_inc_add_camel_case(out, arch);
}

/* An array belongs to the key that it is named after, and else to the first that uses it. */
static tdb_status claim_array(const tdb_inc_outline *outline, const tdb_monolith_row *row,
                              const char **owner, tdb_error *error) {
    const char *qualified = tdb_names_at(&outline->array_names, row->array).start;
    const char *colon = strrchr(qualified, ':');
    tdb_buffer expected = {0};
    tdb_buffer_add_string(&expected, "initParameters");
    tdb_monolith_add_array_name(&expected, row->key);
    if (*owner == NULL ||
        tdb_text_names(tdb_text_of(colon ? colon + 1 : qualified), tdb_buffer_string(&expected))) {
        *owner = row->key;
    }
    const tdb_status status = tdb_buffer_status(&expected, error);
    tdb_buffer_free(&expected);
    return status;
}

tdb_status tdb_monolith_read_rows(const tdb_inc_outline *outline, tdb_arena *arena,
                                  tdb_monolith_row **rows, tdb_error *error) {
    TDB_TRY(refuse_old_vintage(outline, error));
    const size_t count = TDB_ITEM_COUNT(tdb_inc_item, outline->rows);
    const char **owners = TDB_NEW(arena, const char *, outline->array_names.count);
    *rows = TDB_NEW(arena, tdb_monolith_row, count);
    if (owners == NULL || *rows == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t position = 0; position < count; position++) {
        tdb_monolith_row *row = &(*rows)[position];
        row->item = &TDB_ITEMS(tdb_inc_item, outline->rows)[position];
        TDB_TRY(tdb_blame(read_row(outline, arena, row, error), error, outline->path,
                          row->item->start.line));
        TDB_TRY(claim_array(outline, row, &owners[row->array], error));
    }
    for (size_t position = 0; position < count; position++) {
        (*rows)[position].owner = owners[(*rows)[position].array];
    }
    return TDB_OK;
}

static tdb_status store_row(const tdb_source_file *file, const tdb_inc_outline *outline,
                            const tdb_monolith_row *row) {
    const tdb_table_info info = {
        .section = tdb_rocmlir_section_name(row->section),
        .alias_of = tdb_same(row->owner, row->key) ? NULL : row->owner,
        .policy = tdb_rocmlir_policy_name(TDB_ROCMLIR_MONOLITH),
        .origin = tdb_path_name(file->path),
    };
    tdb_list_draft draft = {0};
    tdb_buffer_add_string(&draft.key, row->key);
    tdb_status status = tdb_buffer_status(&draft.key, file->error);
    if (status == TDB_OK) {
        status = tdb_list_draft_read_configs(&draft, outline, row->array, file->error);
    }
    if (status == TDB_OK) {
        status = tdb_list_draft_store(&draft, info, file->builder, file->error);
        tdb_list_draft_mark(&draft, file, row->item->start.line);
    }
    tdb_list_draft_free(&draft);
    return tdb_blame(status, file->error, file->path, row->item->start.line);
}

tdb_status tdb_rocmlir_read_monolith(const tdb_source_file *file, const tdb_inc_outline *outline) {
    tdb_arena arena = {0};
    tdb_monolith_row *rows = NULL;
    tdb_status status = tdb_monolith_read_rows(outline, &arena, &rows, file->error);
    /* Backwards, because the compiler's map keeps the first row of a repeated key. */
    for (size_t left = TDB_ITEM_COUNT(tdb_inc_item, outline->rows); status == TDB_OK && left > 0;
         left--) {
        status = store_row(file, outline, &rows[left - 1]);
    }
    tdb_arena_free(&arena);
    return status;
}
