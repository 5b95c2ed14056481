/* Adds and replaces the arrays and rows of a monolith's text. */
#include "libraries/rocmlir/tools/monolith_edits.h"

#include <inttypes.h>
#include <stdio.h>

#include "libraries/rocmlir/lookup/triton.h"
#include "libraries/rocmlir/tools/conversion.h"
#include "libraries/rocmlir/tools/writer.h"

enum {
    NAME_SIZE = 320
};

/* Where a compiler keeps arrays. */
typedef struct {
    const char *name;
    const char *owner;
    const char *tuple_type; /* in a released compiler; NULL for strings */
    const char *rows;       /* the section of their keys */
    const char *ending;     /* of their names */
} array_home;

static const array_home homes[] = {
    {"NonAccel", "PopulateParams", "InitParamsNonAccel", "NonAccel", ""},
    {"XDL", "PopulateParamsXDL", "InitParamsAccel", "Accel", ""},
    {"Wmma", "PopulateParamsWmma", "InitParamsAccel", "Accel", ""},
    {"GemmGemm", "PopulateParamsGemmGemm", NULL, "GemmGemm", ""},
    {"Attn", "PopulateParamsAttn", NULL, "Attn", ""},
    {"Gemm", "PopulateParams", NULL, "Gemm", ""},
    {"Gemm", "PopulateParams", NULL, "Gemm" TDB_NO_SPLIT_K_ENDING, "NoSplitK"},
    {"GemmGemm", "PopulateParamsGemmGemm", NULL, "GemmGemm" TDB_NO_SPLIT_K_ENDING, "NoSplitK"},
};

static bool is_released(const tdb_monolith_editor *editor) {
    return tdb_rocmlir_is_released(editor->vintage.policy);
}

static const array_home *home_of(const tdb_monolith_editor *editor, const tdb_table_info *table) {
    const char *section = tdb_monolith_section_of(table);
    section = is_released(editor) && tdb_same(section, "GemmGemm") ? "Attn" : section;
    const array_home *home = homes;
    while (home + 1 < homes + TDB_COUNT(homes) && !tdb_same(home->rows, section)) {
        home++;
    }
    return home + (tdb_same(section, "Accel") && tdb_unit_of_list(table) == TDB_UNIT_WMMA);
}

/* The empty text before the section's #endif; NULL when the file has no such section. */
static tdb_text section_end(const tdb_inc_outline *outline, const char *name, const char *kind) {
    char guard[NAME_SIZE];
    snprintf(guard, sizeof guard, "%s_%s_GEN", name, kind);
    for (size_t left = TDB_ITEM_COUNT(tdb_inc_item, outline->ends); left > 0; left--) {
        const tdb_inc_item *end = &TDB_ITEMS(tdb_inc_item, outline->ends)[left - 1];
        if (tdb_text_is(end->guard, guard)) {
            return (tdb_text){end->start.text.start - 1, 0};
        }
    }
    return (tdb_text){0};
}

static void add_section(const tdb_inc_outline *outline, const char *name, const char *kind,
                        const char *line_end, tdb_buffer *out) {
    if (section_end(outline, name, kind).start == NULL) {
        tdb_buffer_format(out, "%s#ifdef %s_%s_GEN%s%s#endif // %s_%s_GEN%s", line_end, name, kind,
                          line_end, line_end, name, kind, line_end);
    }
}

void tdb_monolith_add_missing_sections(const tdb_monolith_editor *editor, tdb_buffer *out) {
    for (const array_home *home = homes; home < homes + TDB_COUNT(homes); home++) {
        if (home->ending[0] == '\0') {
            add_section(&editor->outline, home->name, "DEFINITIONS", editor->line_end, out);
            add_section(&editor->outline, home->name, "DECLARATIONS", editor->line_end, out);
        }
    }
    for (const array_home *home = homes; home < homes + TDB_COUNT(homes); home++) {
        if (home == homes || !tdb_same(home[-1].rows, home->rows)) {
            add_section(&editor->outline, home->rows, "LOOKUP_TABLE", editor->line_end, out);
        }
    }
}

void tdb_monolith_drop_unused_sections(tdb_monolith_editor *editor, size_t original_length) {
    const char *start = editor->contents.start + original_length;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_inc_item, editor->outline.ends);
         position++) {
        const char *directive =
            TDB_ITEMS(tdb_inc_item, editor->outline.ends)[position].start.text.start - 1;
        if (directive < start) {
            continue;
        }
        const char *end = strchr(directive, '\n') + 1;
        if (!tdb_edits_touch(&editor->edits, directive)) {
            tdb_edits_replace(&editor->edits, (tdb_text){start, (size_t)(end - start)});
        }
        start = end;
    }
}

static const char *tuple_type_of(const tdb_monolith_editor *editor, const tdb_table *table) {
    return is_released(editor) ? home_of(editor, &table->info)->tuple_type : NULL;
}

static void add_entries(const tdb_monolith_editor *editor, const tdb_table *table,
                        tdb_buffer *text) {
    if (tuple_type_of(editor, table) == NULL) {
        tdb_inc_add_configs(text, table, editor->line_end);
        return;
    }
    for (uint32_t index = 0; index < table->info.config_count; index++) {
        tdb_perfconfig config;
        tdb_perfconfig_decode(tdb_table_config(table, index), &config);
        if (tdb_perfconfig_length(&config) == TDB_FULL_V4_LENGTH) {
            config.order = tdb_perfconfig_order(config.kind, TDB_V4_LENGTH, &config.version);
        }
        tdb_buffer_add_string(text, "    ");
        tdb_perfconfig_write_tuple(&config, text);
        tdb_buffer_format(text, "%s%s", index + 1 < table->info.config_count ? "," : "",
                          editor->line_end);
    }
}

tdb_status tdb_monolith_replace_list(tdb_monolith_editor *editor, const tdb_monolith_row *row,
                                     const tdb_table *table) {
    const tdb_inc_item *array = &TDB_ITEMS(tdb_inc_item, editor->outline.arrays)[row->array];
    const tdb_inc_item *count =
        tdb_inc_find_constant(&editor->outline, row->array, row->count_name);
    if (count == NULL) {
        return TDB_FAIL(editor->error, TDB_ERROR_INPUT,
                        "the length of %s, %.*s, is declared nowhere", row->key,
                        TDB_SHOWN(row->count_name));
    }
    tdb_buffer *text = tdb_edits_replace(&editor->edits, array->whole);
    tdb_buffer_format(text, "{%s", editor->line_end);
    add_entries(editor, table, text);
    tdb_buffer_add_letter(text, '}');
    tdb_buffer_add_integer(tdb_edits_replace(&editor->edits, count->whole),
                           table->info.config_count);
    return TDB_OK;
}

static void add_marker(tdb_buffer *text, const char *edge, const tdb_table_info *table,
                       const char *home, const char *kind, const char *line_end) {
    tdb_text key = tdb_text_of(table->name);
    tdb_text_take(&key, '_');
    const tdb_text operation = tdb_text_take(&key, '_');
    tdb_buffer_format(text, "// %s_", edge);
    for (size_t offset = 0; offset < operation.length; offset++) {
        tdb_buffer_add_letter(text, tdb_upper(operation.start[offset]));
    }
    tdb_buffer_format(text, "_%s_%s_%s_%s%s", home, table->type, table->arch, kind, line_end);
}

static void add_array(tdb_monolith_editor *editor, const tdb_table *table, const array_home *home,
                      const char *name) {
    const char *end = editor->line_end;
    const char *type = tuple_type_of(editor, table) != NULL ? home->tuple_type : "StringRef";
    tdb_buffer *text =
        tdb_edits_replace(&editor->edits, section_end(&editor->outline, home->name, "DEFINITIONS"));
    add_marker(text, "BEGIN", &table->info, home->name, "DEFS", end);
    tdb_buffer_format(text, "const %s %s::initParameters%s[", type, home->owner, name);
    if (is_released(editor)) {
        tdb_buffer_format(text, "%s::nInitParameters%s", home->owner, name);
    }
    tdb_buffer_format(text, "] = {%s", end);
    add_entries(editor, table, text);
    tdb_buffer_format(text, "};%s", end);
    add_marker(text, "END", &table->info, home->name, "DEFS", end);
    tdb_buffer_add_string(text, end);

    text = tdb_edits_replace(&editor->edits,
                             section_end(&editor->outline, home->name, "DECLARATIONS"));
    add_marker(text, "BEGIN", &table->info, home->name, "DECS", end);
    tdb_buffer_format(text, "static constexpr size_t nInitParameters%s = %" PRIu32 ";%s", name,
                      table->info.config_count, end);
    tdb_buffer_format(text, "static const %s initParameters%s[nInitParameters%s];%s", type, name,
                      name, end);
    add_marker(text, "END", &table->info, home->name, "DECS", end);
    tdb_buffer_add_string(text, end);
}

tdb_status tdb_monolith_add_list(tdb_monolith_editor *editor, const tdb_table *table,
                                 const char **use) {
    const array_home *home = home_of(editor, &table->info);
    tdb_buffer name = {0};
    tdb_buffer text = {0};
    if (is_released(editor)) {
        tdb_add_released_array_name(
            table->info.name, editor->has_fp8 || tdb_vintage_has_rows(editor->vintage), &name);
    } else {
        tdb_monolith_add_array_name(&name, table->info.name);
    }
    tdb_buffer_add_string(&name, home->ending);
    tdb_buffer_format(&text, "%s::initParameters%s", home->owner, tdb_buffer_string(&name));
    const bool is_taken =
        tdb_names_find(&editor->outline.array_names, tdb_buffer_text(&text)) != TDB_NO_NAME;
    tdb_buffer_format(&text, ", %s::nInitParameters%s", home->owner, tdb_buffer_string(&name));
    add_array(editor, table, home, tdb_buffer_string(&name));
    *use =
        name.failed || text.failed ? NULL : tdb_arena_copy(&editor->arena, tdb_buffer_text(&text));
    tdb_buffer_free(&name);
    tdb_buffer_free(&text);
    if (*use == NULL) {
        return TDB_FAIL_MEMORY(editor->error);
    }
    return is_taken
               ? TDB_FAIL(editor->error, TDB_ERROR_INPUT,
                          "the array for %s is there already, but its key has no row that names it",
                          table->info.name)
               : TDB_OK;
}

/* The row, its comma, and an alias comment after it. */
static tdb_text whole_row(const tdb_monolith_editor *editor, const tdb_monolith_row *row) {
    tdb_text whole = row->item->whole;
    tdb_text rest = tdb_text_from(editor->contents,
                                  (size_t)(whole.start - editor->contents.start) + whole.length);
    tdb_text line = tdb_text_take(&rest, '\n');
    if (!tdb_text_starts_with(line, ",")) {
        return whole;
    }
    const tdb_text comment = tdb_text_trim(tdb_text_from(line, 1));
    whole.length += tdb_text_starts_with(comment, "// alias")
                        ? (size_t)(comment.start - line.start) + comment.length
                        : 1;
    return whole;
}

/* A row that was the last may lack its comma. Sections share one list, so it may be in another. */
static void close_row_before(tdb_monolith_editor *editor, const char *place) {
    const tdb_inc_item *rows = TDB_ITEMS(tdb_inc_item, editor->outline.rows);
    size_t count = TDB_ITEM_COUNT(tdb_inc_item, editor->outline.rows);
    while (count > 0 && rows[count - 1].whole.start > place) {
        count--;
    }
    if (count == 0) {
        return;
    }
    const char *after = rows[count - 1].whole.start + rows[count - 1].whole.length;
    const tdb_tokens next = tdb_tokens_start((tdb_text){after, (size_t)(place - after)});
    if (!tdb_tokens_at(&next, ',') && !tdb_edits_touch(&editor->edits, after)) {
        tdb_buffer_add_letter(tdb_edits_replace(&editor->edits, (tdb_text){after, 0}), ',');
    }
}

void tdb_monolith_set_row(tdb_monolith_editor *editor, const tdb_monolith_row *row,
                          const tdb_table_info *table, const char *use,
                          const tdb_table_info *owner) {
    if (!tdb_vintage_has_rows(editor->vintage)) {
        return;
    }
    const tdb_text place =
        row ? whole_row(editor, row)
            : section_end(&editor->outline, home_of(editor, table)->rows, "LOOKUP_TABLE");
    if (row == NULL) {
        close_row_before(editor, place.start);
    }
    const bool lacks_comma = row != NULL && place.length == row->item->whole.length;
    tdb_buffer *text = tdb_edits_replace(&editor->edits, place);
    tdb_buffer_format(text, "{\"%s\", {%s}}%s", table->name, use, lacks_comma ? "" : ",");
    if (owner != NULL && row == NULL && !is_released(editor)) {
        tdb_buffer_format(text, "  // alias -> %s", owner->type);
    }
    tdb_buffer_add_string(text, row ? "" : editor->line_end);
}
