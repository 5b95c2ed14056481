/* Reads a tuned file into a table for each arch and CU count that it has rows of. */
#include "libraries/aiter/tools/reader.h"

#include <stdio.h>

#include "libraries/keyed/tools/draft.h"
#include "support/hash.h"
#include "support/lines.h"
#include "workloads/values.h"

#define ANY_ARCH "any"

enum {
    MAX_DEVICES = 64,
    HEAD_BYTES = 16 << 10,
    MODEL_RANK = 1 << 16,
};

static const tdb_finding_kind short_row = {
    "short-row", TDB_SEVERITY_NOTE, "AITER takes the missing cells as empty. Add their commas.",
    true};
static const tdb_finding_kind not_as_read = {
    "not-as-read", TDB_SEVERITY_ERROR,
    "`tunedb export --format aiter` writes the rows as AITER reads them.", false};
static const tdb_finding_kind unknown_value = {
    "unknown-value", TDB_SEVERITY_WARNING,
    "Mend the cell, if it is wrong. No problem of tunedb's gets the row, but `export` keeps it.",
    false};
static const tdb_finding_kind no_arch = {
    "no-arch", TDB_SEVERITY_WARNING,
    "Add the column gfx. AITER has it since April 2026, and its bf16 table fails without it.",
    false};
static const tdb_finding_kind not_loaded = {
    "not-loaded", TDB_SEVERITY_NOTE,
    "A file for one of the nine families belongs in model_configs, under a name with their stem.",
    true};

typedef struct {
    char arch[32];
    uint32_t cus;
    tdb_keyed_draft draft;
} device_rows;

typedef struct {
    const tdb_source_file *file;
    tdb_text rest;
    uint32_t line;
    char separator;
    tdb_aiter_family family;
    tdb_aiter_cells split;
    tdb_buffer heading, text, config;
    tdb_buffer devices; /* of device_rows */
    uint32_t row_count;
    bool has_told_of_arch;
} reader;

void tdb_aiter_split(const tdb_keyed_row *row, tdb_aiter_cells *split) {
    if (tdb_split_row(tdb_text_of(row->table->heading), ',', &split->header, NULL) != TDB_OK ||
        tdb_split_row(tdb_text_of(row->text), ',', &split->cells, NULL) != TDB_OK) {
        split->header.count = split->cells.count = 0;
    }
}

tdb_text tdb_aiter_cell(const tdb_aiter_cells *split, const char *names) {
    const size_t place = tdb_find_cell(&split->header, names);
    if (place == split->header.count) {
        return (tdb_text){0};
    }
    return place < split->cells.count ? split->cells.cells[place] : tdb_text_of("");
}

bool tdb_aiter_wants(const char *path) {
    const tdb_text name = tdb_plain_name(path);
    tdb_text rest = tdb_text_of(path);
    return tdb_text_ends_with(name, ".csv") && !tdb_text_contains(name, "untuned") &&
           !tdb_text_names(tdb_text_take(&rest, '/'), "csrc op_tests gradlib hsa 3rdparty");
}

static bool has_column(const tdb_row *header, const char *names) {
    return tdb_find_cell(header, names) < header->count;
}

/* Leaves `rest` after the header. */
static bool find_header(tdb_text *rest, uint32_t *line, char *separator, tdb_row *header) {
    while (rest->length > 0 && ++*line <= TDB_MAX_TITLE_LINES) {
        const tdb_text text = tdb_take_line(rest);
        *separator = tdb_find_separator(text);
        if (tdb_split_row(text, *separator, header, NULL) == TDB_OK &&
            has_column(header, "cu_num") && has_column(header, "kernelName kernelName1") &&
            has_column(header, "M token")) {
            return true;
        }
    }
    return false;
}

bool tdb_aiter_claims(const tdb_source_file *file) {
    tdb_text head = {file->contents.start, tdb_smaller(file->contents.length, HEAD_BYTES)};
    const tdb_text name = tdb_plain_name(file->path);
    uint32_t line = 0;
    char separator = 0;
    tdb_row header;
    return (tdb_text_ends_with(name, ".csv") &&
            tdb_aiter_family_of_name(name) != TDB_AITER_FAMILY_COUNT) ||
           find_header(&head, &line, &separator, &header);
}

/* For a file that has no stem in its name. */
static tdb_aiter_family guess_family(const tdb_row *header, tdb_text rows) {
    if (has_column(header, "token")) {
        return TDB_AITER_FMOE;
    }
    if (has_column(header, "outdtype")) {
        return TDB_AITER_BF16;
    }
    if (has_column(header, "B")) {
        return tdb_text_contains(rows, "a8w8") ? TDB_AITER_A8W8_BATCHED : TDB_AITER_BF16_BATCHED;
    }
    const bool is_shuffled =
        tdb_text_contains(rows, "bpreshuf") || tdb_text_contains(rows, "BpreShuffle");
    if (tdb_text_contains(rows, "f4gemm") || tdb_text_contains(rows, "a4w4")) {
        return TDB_AITER_A4W4;
    }
    if (has_column(header, "q_dtype_w")) {
        return is_shuffled ? TDB_AITER_A8W8_BPRESHUFFLE : TDB_AITER_A8W8;
    }
    if (!tdb_text_contains(rows, "blockscale")) {
        return TDB_AITER_FAMILY_COUNT;
    }
    return is_shuffled ? TDB_AITER_BLOCKSCALE_BPRESHUFFLE : TDB_AITER_BLOCKSCALE;
}

static tdb_aiter_family family_of_role(const tdb_source_file *file) {
    return file->place.role != NULL ? tdb_aiter_family_named(file->place.role)
                                    : TDB_AITER_FAMILY_COUNT;
}

static tdb_status join_cells(const tdb_row *row, tdb_buffer *out, tdb_error *error) {
    tdb_buffer_truncate(out, 0);
    for (size_t place = 0; place < row->count; place++) {
        const tdb_text cell = row->cells[place];
        if (tdb_text_has_controls(cell) || tdb_text_contains(cell, ",") ||
            tdb_text_contains(cell, "\"")) {
            return TDB_FAIL(error, TDB_ERROR_INPUT,
                            "the cell '%.*s' has a comma, a quote or a control character in it, as "
                            "none of AITER's has",
                            TDB_SHOWN(cell));
        }
        tdb_buffer_add_string(out, place > 0 ? "," : "");
        tdb_buffer_add_text(out, cell);
    }
    return tdb_buffer_status(out, error);
}

/* Returns whether the header had another spelling. */
static bool respell(tdb_row *header, const char *name) {
    const size_t place = tdb_find_cell(header, name);
    if (place == header->count || tdb_text_is(header->cells[place], name)) {
        return false;
    }
    header->cells[place] = tdb_text_of(name);
    return true;
}

static void tidy_header(reader *state) {
    static const char *const names[] = {
        "gfx", "cu_num",  "libtype", "kernelId",    "solidx",      "splitK",    "kernelName",
        "us",  "block_m", "ksplit",  "kernelName1", "kernelName2", "run_1stage"};
    tdb_row *header = &state->split.header;
    bool is_respelled = false;
    while (header->count > 0 && header->cells[header->count - 1].length == 0) {
        header->count--;
    }
    for (size_t position = 0; position < TDB_COUNT(names); position++) {
        is_respelled |= respell(header, names[position]);
    }
    for (tdb_aiter_column column = 0; column < TDB_AITER_COLUMN_COUNT; column++) {
        is_respelled |= respell(header, tdb_aiter_column_name(column));
    }
    const tdb_text before = {state->file->contents.start,
                             (size_t)(state->rest.start - state->file->contents.start)};
    tdb_text title = tdb_text_trim(before);
    tdb_take_line(&title);
    if (is_respelled || state->separator != ',' || title.length > 0) {
        tdb_findings_add(state->file->findings, &not_as_read, state->file->path, state->line,
                         "AITER cannot read the file, as %s",
                         state->separator != ','
                             ? "its cells are not separated by commas"
                             : "its header is not the first line, or is spelled otherwise");
    }
}

static tdb_status read_header(reader *state) {
    const tdb_source_file *file = state->file;
    tdb_row *header = &state->split.header;
    TDB_TRY(tdb_require_text(file->contents, file->error));
    if (!find_header(&state->rest, &state->line, &state->separator, header)) {
        state->line = 0;
        return TDB_FAIL(file->error, TDB_ERROR_INPUT,
                        tdb_text_contains(tdb_plain_name(file->path), "untuned")
                            ? "this is a list of AITER's problems, and no table. Give it to "
                              "`tunedb audit`, or with --problems"
                            : "AITER's header, with cu_num and kernelName in it, is missing");
    }
    state->family = family_of_role(file);
    if (state->family == TDB_AITER_FAMILY_COUNT) {
        state->family = tdb_aiter_family_of_name(tdb_plain_name(file->path));
    }
    if (state->family == TDB_AITER_FAMILY_COUNT) {
        state->family = guess_family(header, state->rest);
    }
    if (state->family == TDB_AITER_FAMILY_COUNT) {
        return TDB_FAIL(file->error, TDB_ERROR_UNSUPPORTED,
                        "neither its name nor its kernels tell which of AITER's families this is "
                        "for. Put a stem such as a8w8_blockscale_tuned_gemm into its name");
    }
    uint8_t places[TDB_AITER_COLUMN_COUNT];
    const tdb_aiter_column missing = tdb_aiter_find_columns(state->family, header, places);
    if (missing != TDB_AITER_COLUMN_COUNT) {
        return TDB_FAIL(
            file->error, TDB_ERROR_UNSUPPORTED,
            "a table of AITER's family %s needs the column %s. Is it of an older release?",
            tdb_aiter_family_name(state->family), tdb_aiter_column_name(missing));
    }
    tidy_header(state);
    return join_cells(header, &state->heading, file->error);
}

static tdb_status find_draft(reader *state, const char *arch, uint32_t cus,
                             tdb_keyed_draft **draft) {
    const tdb_source_file *file = state->file;
    size_t position = 0;
    for (; position < TDB_ITEM_COUNT(device_rows, state->devices); position++) {
        device_rows *known = &TDB_ITEMS(device_rows, state->devices)[position];
        if (known->cus == cus && tdb_same(known->arch, arch)) {
            *draft = &known->draft;
            return TDB_OK;
        }
    }
    if (position == MAX_DEVICES) {
        return TDB_FAIL(file->error, TDB_ERROR_LIMIT,
                        "the file has rows for more than the limit of %d devices", MAX_DEVICES);
    }
    device_rows added = {.cus = cus, .draft.rank = file->place.rank};
    tdb_text_copy(tdb_text_of(arch), added.arch, sizeof added.arch);
    added.draft.flags = family_of_role(file) == state->family ? TDB_AITER_REPLACES : 0;
    if (added.draft.flags == 0) {
        added.draft.rank =
            tdb_text_is(tdb_parent_name(tdb_text_of(file->path)), "model_configs") * MODEL_RANK;
    }
    tdb_buffer_add(&state->devices, &added, sizeof added);
    TDB_TRY(tdb_buffer_status(&state->devices, file->error));
    *draft = &TDB_ITEMS(device_rows, state->devices)[position].draft;
    tdb_draft_heading(*draft, tdb_buffer_text(&state->heading));
    return TDB_OK;
}

/* With no arch, a count that AITER does not know is taken for that of the product which has it. */
static const char *infer_arch(reader *state, int64_t cus) {
    const char *arch = tdb_aiter_arch_of_cus(cus);
    const bool is_sure = arch != NULL && state->family != TDB_AITER_BF16;
    for (size_t position = 0; arch == NULL && tdb_product_at(position) != NULL; position++) {
        arch = tdb_product_at(position)->cus == cus ? tdb_product_at(position)->arch : NULL;
    }
    arch = arch != NULL ? arch : "gfx942";
    if (!is_sure && !state->has_told_of_arch) {
        state->has_told_of_arch = true;
        tdb_findings_add(state->file->findings, &no_arch, state->file->path, state->line,
                         "the row names no arch, and its %d CUs are taken for those of a %s",
                         (int)cus, arch);
    }
    return arch;
}

static tdb_status read_device(reader *state, tdb_keyed_draft **draft) {
    const tdb_text count = tdb_aiter_cell(&state->split, "cu_num");
    const tdb_text name = tdb_aiter_cell(&state->split, "gfx");
    int64_t cus = 0;
    char arch[32];
    tdb_device device;
    if (!tdb_parse_whole_number(count, &cus) || cus < 1 || cus > UINT16_MAX) {
        return TDB_FAIL(state->file->error, TDB_ERROR_INPUT,
                        "cu_num must be a CU count, not '%.*s'", TDB_SHOWN(count));
    }
    tdb_text_copy(name.length > 0 ? name : tdb_text_of(infer_arch(state, cus)), arch, sizeof arch);
    if (tdb_device_init(&device, arch, NULL, 0, NULL) != TDB_OK || !tdb_same(device.arch, arch)) {
        return TDB_FAIL(state->file->error, TDB_ERROR_INPUT,
                        "gfx must be an arch such as gfx942, not '%s'", arch);
    }
    return find_draft(state, arch, (uint32_t)cus, draft);
}

/* pandas writes whole numbers as 2.0 where their column has a gap. */
static void add_setting(reader *state, const char *name, const char *fallback) {
    const tdb_text cell = tdb_aiter_cell(&state->split, name);
    const tdb_text value = cell.length > 0 ? cell : tdb_text_of(fallback);
    int64_t number = 0;
    bool flag = false;
    if (value.length == 0) {
        return;
    }
    tdb_buffer_add_item(&state->config, ",", name);
    tdb_buffer_add_letter(&state->config, '=');
    if (tdb_parse_whole_number(value, &number) || tdb_text_to_flag(value, &flag)) {
        tdb_buffer_add_integer(&state->config, number + flag);
    } else {
        tdb_buffer_add_text(&state->config, value);
    }
}

static void write_config(reader *state) {
    tdb_buffer_truncate(&state->config, 0);
    if (state->family != TDB_AITER_FMOE) {
        const bool is_assembly =
            tdb_text_contains(tdb_aiter_cell(&state->split, "kernelName"), "_ZN");
        add_setting(state, "libtype", is_assembly ? "asm" : "ck");
        add_setting(state, "splitK", "0");
        add_setting(state, "solidx", "");
        add_setting(state, "kernelName", "");
        return;
    }
    add_setting(state, "block_m", "0");
    add_setting(state, "ksplit", "0");
    add_setting(state, "run_1stage", "0");
    static const char *const switches[] = {"xbf16", "flat"};
    for (size_t position = 0; position < TDB_COUNT(switches); position++) {
        if (tdb_text_names(tdb_aiter_cell(&state->split, switches[position]), "1 1.0 true")) {
            add_setting(state, switches[position], "");
        }
    }
    add_setting(state, "kernelName1", "");
    add_setting(state, "kernelName2", "");
}

/* A later AITER may have a type or an enum that tunedb does not know, so such a row is kept. */
static tdb_status read_key(reader *state, tdb_keyed_row *row) {
    const tdb_source_file *file = state->file;
    tdb_aiter_key key = {.family = state->family};
    bool is_known = true;
    for (tdb_aiter_column column = 0; column < TDB_AITER_COLUMN_COUNT; column++) {
        if (!tdb_aiter_has_column(key.family, column)) {
            continue;
        }
        const tdb_text cell = tdb_aiter_cell(&state->split, tdb_aiter_column_name(column));
        const tdb_status status = tdb_aiter_read_value(&key, column, cell, file->error);
        TDB_TRY(tdb_aiter_is_size(column) ? status : TDB_OK);
        if (status != TDB_OK && is_known) {
            tdb_findings_add(file->findings, &unknown_value, file->path, state->line, "%s",
                             file->error->message);
            is_known = false;
        }
    }
    row->stem = is_known ? tdb_aiter_stem(&key) : tdb_hash(state->text.bytes, state->text.size);
    row->size = (uint32_t)tdb_aiter_size(&key);
    row->kind = is_known ? tdb_aiter_kind(&key) : TDB_AITER_IS_DROPPED;
    const tdb_text tag = tdb_aiter_cell(&state->split, "_tag");
    row->kind |= tag.length > 0 && !tdb_text_is(tag, "0") ? TDB_AITER_IS_TAGGED : 0;
    row->kind |= tdb_text_is(tag, "flydsl_fallback") ? TDB_AITER_IS_DROPPED : 0;
    return TDB_OK;
}

static tdb_status check_width(reader *state) {
    const tdb_source_file *file = state->file;
    const size_t width = state->split.header.count;
    tdb_row *cells = &state->split.cells;
    while (cells->count > width && cells->cells[cells->count - 1].length == 0) {
        cells->count--;
    }
    const size_t kernel = tdb_find_cell(&state->split.header, "kernelName kernelName1");
    if (cells->count > width || cells->count <= kernel) {
        return TDB_FAIL(file->error, TDB_ERROR_INPUT, "the row has %zu cells, and its header %zu",
                        cells->count, width);
    }
    if (cells->count < width) {
        tdb_findings_add(file->findings, &short_row, file->path, state->line,
                         "the row has %zu cells, and its header %zu", cells->count, width);
    }
    return TDB_OK;
}

static float read_time(tdb_text cell) {
    const bool is_negative = tdb_text_starts_with(cell, "-");
    double time = 0;
    if (!tdb_text_to_real(tdb_text_from(cell, is_negative), &time) || time > TDB_AITER_NO_TIME) {
        return TDB_AITER_NO_TIME;
    }
    return (float)(is_negative ? -time : time);
}

/* Files that were joined with `cat` have one. */
static tdb_status pass_second_header(reader *state) {
    const tdb_source_file *file = state->file;
    TDB_TRY(join_cells(&state->split.cells, &state->text, file->error));
    if (!tdb_text_equal(tdb_buffer_text(&state->text), tdb_buffer_text(&state->heading))) {
        return TDB_FAIL(file->error, TDB_ERROR_INPUT,
                        "a second header has other columns. Give the two files apart");
    }
    tdb_findings_add(file->findings, &not_as_read, file->path, state->line,
                     "the header comes again, and AITER would take it for a row");
    return TDB_OK;
}

static tdb_status read_row(reader *state, tdb_text line) {
    const tdb_source_file *file = state->file;
    tdb_keyed_draft *draft = NULL;
    TDB_TRY(tdb_split_row(line, state->separator, &state->split.cells, file->error));
    if (tdb_text_names(tdb_aiter_cell(&state->split, "cu_num"), "cu_num")) {
        return pass_second_header(state);
    }
    TDB_TRY(check_width(state));
    TDB_TRY(join_cells(&state->split.cells, &state->text, file->error));
    tdb_keyed_row row = {.number = state->row_count++,
                         .line = state->line,
                         .time = read_time(tdb_aiter_cell(&state->split, "us"))};
    TDB_TRY(read_device(state, &draft));
    TDB_TRY(read_key(state, &row));
    write_config(state);
    TDB_TRY(tdb_buffer_status(&state->config, file->error));
    TDB_TRY(tdb_draft_config(draft, tdb_buffer_text(&state->config), &row.config, file->error));
    return tdb_draft_row(draft, row, tdb_buffer_text(&state->text), file->error);
}

/* A file with no rows still has a table, as it may replace others. */
static tdb_status read_rows(reader *state) {
    tdb_keyed_draft *draft = NULL;
    TDB_TRY(read_header(state));
    while (state->rest.length > 0) {
        const tdb_text line = tdb_take_line(&state->rest);
        state->line++;
        TDB_TRY(tdb_is_empty_row(tdb_text_trim(line)) ? TDB_OK : read_row(state, line));
    }
    return state->devices.size > 0 ? TDB_OK : find_draft(state, ANY_ARCH, 0, &draft);
}

static tdb_status add_tables(reader *state, tdb_status status) {
    static const char *const types[TDB_AITER_FAMILY_COUNT] = {"bf16", "fp8", "fp8",  "fp8", "fp8",
                                                              "fp4",  "i8",  "bf16", "bf16"};
    for (size_t position = 0; position < TDB_ITEM_COUNT(device_rows, state->devices); position++) {
        device_rows *rows = &TDB_ITEMS(device_rows, state->devices)[position];
        char name[96];
        snprintf(name, sizeof name, "%s_%s", rows->arch, tdb_aiter_family_name(state->family));
        const tdb_table_info info = {.library = "aiter",
                                     .name = name,
                                     .arch = rows->arch,
                                     .operation = state->family == TDB_AITER_FMOE ? "moe" : "gemm",
                                     .type = types[state->family],
                                     .variant = tdb_aiter_family_name(state->family),
                                     .cus = rows->cus};
        status = tdb_draft_end(&rows->draft, status, info, state->file);
    }
    return status;
}

/* In its own folders, AITER goes by the names of files. */
static bool is_loaded(const tdb_source_file *file) {
    const tdb_text name = tdb_plain_name(file->path);
    const tdb_text parent = tdb_parent_name(tdb_text_of(file->path));
    const tdb_aiter_family family = tdb_aiter_family_of_name(name);
    if (file->is_named || !tdb_text_names(parent, "configs model_configs")) {
        return true;
    }
    return family != TDB_AITER_FAMILY_COUNT &&
           (tdb_text_is(parent, "model_configs") ||
            name.length == strlen(tdb_aiter_files_of[family].stem) + strlen(".csv"));
}

tdb_status tdb_aiter_read(const tdb_source_file *file) {
    if (!is_loaded(file)) {
        tdb_findings_add(file->findings, &not_loaded, file->path, 0,
                         "none of the families that tunedb knows loads a file of this name");
        return TDB_OK;
    }
    reader state = {file, .rest = file->contents};
    tdb_status status = read_rows(&state);
    status = add_tables(&state, tdb_blame(status, file->error, file->path, state.line));
    tdb_buffer_free(&state.heading);
    tdb_buffer_free(&state.text);
    tdb_buffer_free(&state.config);
    tdb_buffer_free(&state.devices);
    return status;
}
