/* Reads the lists of QuickTuningPerfconfigs.inc. */
#include "libraries/rocmlir/tools/monolith.h"

#include "libraries/rocmlir/lookup/triton.h"
#include "libraries/rocmlir/tools/reader.h"
#include "libraries/rocmlir/tools/writer.h"

static tdb_status read_section(tdb_text guard, const char **section, tdb_error *error) {
    static const char *const names[] = {"NonAccel",
                                        "Accel",
                                        "GemmGemm",
                                        "Gemm",
                                        "Gemm" TDB_NO_SPLIT_K_ENDING,
                                        "GemmGemm" TDB_NO_SPLIT_K_ENDING};
    if (!tdb_text_ends_with(guard, "_LOOKUP_TABLE_GEN")) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "this row is outside any ..._LOOKUP_TABLE_GEN section");
    }
    tdb_text name = {guard.start, guard.length - strlen("_LOOKUP_TABLE_GEN")};
    name = tdb_text_is(name, "Attn") ? tdb_text_of("GemmGemm") : name;
    for (size_t position = 0; position < TDB_COUNT(names); position++) {
        *section = names[position];
        if (tdb_text_is(name, *section)) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                    "section %.*s is of a compiler that tunedb does not know", TDB_SHOWN(guard));
}

/* The array's name gives its key, and the name of its length. */
static tdb_status derive_row(const tdb_inc_outline *outline, tdb_arena *arena,
                             tdb_monolith_row *row, tdb_error *error) {
    const tdb_text name = tdb_names_at(&outline->array_names, row->array);
    const tdb_text home = tdb_home_of(row->item);
    char key[TDB_KEY_SIZE];
    if (!tdb_key_of_array(name, home, key)) {
        return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED, "the name %.*s tells no operation and type",
                        TDB_SHOWN(name));
    }
    char *count_name = tdb_arena_copy(arena, name);
    row->key = tdb_arena_copy(arena, tdb_text_of(key));
    TDB_TRY(row->key != NULL && count_name != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    const size_t start = tdb_text_find(name, "initParameters");
    row->section = tdb_text_is(home, "NonAccel") ? "NonAccel" : "Accel";
    row->use = "";
    if (start > 0) {
        count_name[start - 1] = 'n';
        count_name[start] = 'I';
        row->count_name = tdb_text_of(count_name + start - 1);
    }
    return TDB_OK;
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

const char *tdb_monolith_section_of(const tdb_table_info *table) {
    const bool is_named = tdb_rocmlir_is_triton(tdb_rocmlir_policy_named(table->policy)) ||
                          tdb_text_names(tdb_text_of(table->section), "NonAccel Accel GemmGemm");
    return is_named ? table->section : tdb_rocmlir_section_name(tdb_rocmlir_usual_section(table));
}

const tdb_monolith_row *tdb_monolith_find(const tdb_monolith *monolith, const char *section,
                                          const char *key) {
    for (size_t position = 0; position < monolith->count; position++) {
        const tdb_monolith_row *row = &monolith->rows[position];
        if (tdb_same(row->section, section) && tdb_same(row->key, key)) {
            return row;
        }
    }
    return NULL;
}

/* An array belongs to the key that it is named after, and else to the first that uses it. */
static tdb_status claim_array(const tdb_inc_outline *outline, const tdb_monolith_row *row,
                              const char **owner, tdb_error *error) {
    const char *qualified = tdb_names_at(&outline->array_names, row->array).start;
    const char *colon = strrchr(qualified, ':');
    tdb_buffer expected = {0};
    tdb_buffer_add_string(&expected, "initParameters");
    tdb_monolith_add_array_name(&expected, row->key);
    char released_key[TDB_KEY_SIZE] = "";
    tdb_key_of_array(tdb_text_of(qualified), tdb_text_of(""), released_key);
    if (*owner == NULL || tdb_same(released_key, row->key) ||
        tdb_text_names(tdb_text_of(colon ? colon + 1 : qualified), tdb_buffer_string(&expected))) {
        *owner = row->key;
    }
    const tdb_status status = tdb_buffer_status(&expected, error);
    tdb_buffer_free(&expected);
    return status;
}

tdb_status tdb_monolith_read_rows(const tdb_inc_outline *outline, tdb_arena *arena,
                                  tdb_monolith *monolith, tdb_error *error) {
    monolith->vintage = tdb_find_vintage(outline);
    const bool has_rows = tdb_vintage_has_rows(monolith->vintage);
    const tdb_buffer *items = has_rows ? &outline->rows : &outline->arrays;
    const size_t count = monolith->count = TDB_ITEM_COUNT(tdb_inc_item, *items);
    const char **owners = TDB_NEW(arena, const char *, outline->array_names.count);
    tdb_monolith_row *rows = monolith->rows = TDB_NEW(arena, tdb_monolith_row, count);
    if (owners == NULL || rows == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (uint32_t position = 0; position < count; position++) {
        tdb_monolith_row *row = &rows[position];
        *row = (tdb_monolith_row){.array = position,
                                  .item = &TDB_ITEMS(tdb_inc_item, *items)[position]};
        TDB_TRY(tdb_blame((has_rows ? read_row : derive_row)(outline, arena, row, error), error,
                          outline->path, row->item->start.line));
        TDB_TRY(claim_array(outline, row, &owners[row->array], error));
    }
    for (size_t position = 0; position < count; position++) {
        rows[position].owner = owners[rows[position].array];
    }
    return TDB_OK;
}

/* C++ would fill a longer array of tuples with zeros, and a file that was cut declares nothing. */
static tdb_status check_length(const tdb_inc_outline *outline, const tdb_monolith_row *row,
                               uint32_t found, tdb_error *error) {
    const tdb_inc_item *declared = tdb_inc_find_constant(outline, row->array, row->count_name);
    uint64_t length = 0;
    if (declared == NULL || !tdb_text_to_unsigned(declared->whole, 10, &length)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the length of %s is declared nowhere. Was the file cut short?", row->key);
    }
    return length == found
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT,
                          "%s has %u entries, but %.*s says %.*s. Correct the count", row->key,
                          (unsigned)found, TDB_SHOWN(row->count_name), TDB_SHOWN(declared->whole));
}

static tdb_status store_row(const tdb_source_file *file, const tdb_inc_outline *outline,
                            tdb_rocmlir_policy policy, const tdb_monolith_row *row) {
    const tdb_table_info info = {
        .section = row->section,
        .alias_of = tdb_same(row->owner, row->key) ? NULL : row->owner,
        .policy = tdb_rocmlir_policy_name(policy),
        .origin = tdb_path_name(file->path),
    };
    tdb_list_draft draft = {0};
    tdb_buffer_add_string(&draft.key, row->key);
    tdb_status status = tdb_buffer_status(&draft.key, file->error);
    if (status == TDB_OK) {
        status = tdb_list_draft_read_configs(&draft, outline, row->array, file->error);
    }
    if (status == TDB_OK && tdb_rocmlir_is_released(policy)) {
        status = check_length(outline, row, draft.config_count, file->error);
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
    tdb_monolith monolith = {0};
    tdb_status status = tdb_monolith_read_rows(outline, &arena, &monolith, file->error);
    const tdb_rocmlir_policy policy = monolith.vintage.policy;
    bool has_attention = false;
    /* Backwards, because the compiler's map keeps the first row of a repeated key. */
    for (size_t left = monolith.count; status == TDB_OK && left > 0; left--) {
        status = store_row(file, outline, policy, &monolith.rows[left - 1]);
        has_attention |= tdb_same(monolith.rows[left - 1].section, "GemmGemm");
    }
    tdb_arena_free(&arena);
    TDB_TRY(status == TDB_OK && monolith.count == 0 ? TDB_FAIL_WITHOUT_KEYS(file->error) : status);
    return tdb_rocmlir_is_released(policy) && !has_attention
               ? tdb_store_built_in_lists(file, policy)
               : TDB_OK;
}
