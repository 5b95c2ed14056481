/* Writes one tuned file for each family, and lists problems for its tuner. */
#include "libraries/aiter/tools/writer.h"

#include "libraries/aiter/tools/reader.h"
#include "libraries/keyed/tools/merging.h"

static void name_file(const tdb_keyed_tables *tables, const tdb_keyed_table *table,
                      tdb_buffer *name) {
    const tdb_aiter_family family = tdb_aiter_family_named(tdb_keyed_info(table)->variant);
    if (family != TDB_AITER_FAMILY_COUNT && ((table->flags & TDB_AITER_REPLACES) != 0 ||
                                             tdb_aiter_find_replacement(tables, family) == NULL)) {
        tdb_buffer_format(name, "%s.csv", tdb_aiter_files_of[family].stem);
    }
}

static void add_key(const tdb_keyed_row *row, tdb_buffer *key) {
    const tdb_table_info *info = tdb_keyed_info(row->table);
    tdb_buffer_format(key, "%s %u ", info->arch, (unsigned)info->cus);
    if ((row->kind & TDB_AITER_IS_TAGGED) != 0) {
        tdb_aiter_cells split;
        tdb_aiter_split(row, &split);
        tdb_buffer_add_text(key, tdb_aiter_cell(&split, "_tag"));
    }
}

static tdb_status unite_columns(const tdb_merge *merge, tdb_row *columns) {
    *columns = (tdb_row){{tdb_text_of("gfx"), tdb_text_of("cu_num")}, 2};
    for (size_t position = 0; position < merge->tables.count; position++) {
        tdb_row own;
        TDB_TRY(tdb_split_row(tdb_text_of(merge->tables.items[position].heading), ',', &own,
                              merge->job->error));
        for (size_t place = 0; place < own.count && columns->count < TDB_MAX_CELLS; place++) {
            char name[64];
            tdb_text_copy(own.cells[place], name, sizeof name);
            if (name[0] != '\0' && tdb_find_cell(columns, name) == columns->count) {
                columns->cells[columns->count++] = own.cells[place];
            }
        }
    }
    return TDB_OK;
}

/* AITER's own merge fills a column that a file lacks with 0, which is no back end and no name. */
static tdb_text fill_gap(const tdb_keyed_row *row, const char *column) {
    tdb_text config = tdb_text_of(tdb_keyed_config(row));
    if (tdb_same(column, "libtype")) {
        tdb_text_take(&config, '=');
        return tdb_text_take(&config, ',');
    }
    const bool is_text =
        tdb_text_names(tdb_text_of(column), "_tag kernelName kernelName1 kernelName2 solidx us");
    return tdb_text_of(is_text ? "" : "0");
}

static void write_row(const tdb_keyed_row *row, const tdb_row *columns, tdb_buffer *out) {
    tdb_aiter_cells split;
    tdb_aiter_split(row, &split);
    tdb_buffer_add_string(out, tdb_keyed_info(row->table)->arch);
    for (size_t place = 1; place < columns->count; place++) {
        char name[64];
        tdb_text_copy(columns->cells[place], name, sizeof name);
        const tdb_text cell = tdb_aiter_cell(&split, name);
        tdb_buffer_add_letter(out, ',');
        tdb_buffer_add_text(out, cell.start != NULL ? cell : fill_gap(row, name));
    }
    tdb_buffer_add_letter(out, '\n');
}

static const tdb_row_version *choose(tdb_merge *merge, tdb_row_versions versions) {
    const tdb_row_version *const end = versions.items + versions.count;
    const tdb_row_version *best = versions.items;
    for (const tdb_row_version *next = best + 1; next < end; next++) {
        const bool is_faster =
            !tdb_aiter_is_time(best->row.time) || next->row.time < best->row.time;
        best = tdb_aiter_is_time(next->row.time) && is_faster ? next : best;
    }
    for (const tdb_row_version *other = versions.items; other < end; other++) {
        if (!tdb_same(tdb_keyed_config(&other->row), tdb_keyed_config(&best->row))) {
            tdb_report_conflict(merge, best, other);
        }
    }
    return best;
}

static tdb_status write_file(tdb_merge *merge) {
    tdb_row columns;
    TDB_TRY(unite_columns(merge, &columns));
    for (size_t place = 0; place < columns.count; place++) {
        tdb_buffer_add_text(&merge->out, columns.cells[place]);
        tdb_buffer_add_letter(&merge->out, place + 1 < columns.count ? ',' : '\n');
    }
    for (tdb_row_versions versions; tdb_take_versions(merge, &versions);) {
        write_row(&choose(merge, versions)->row, &columns, &merge->out);
    }
    return TDB_OK;
}

tdb_status tdb_aiter_export(const tdb_export *job) {
    static const tdb_keyed_format format = {
        "aiter",
        "Of rows with one key, the one with the least positive time is kept, or the first.",
        ".csv",
        name_file,
        add_key,
        write_file};
    return tdb_export_keyed(&format, job);
}

/* A MoE whose rounded count of tokens has a row cannot be tuned any closer. */
void tdb_aiter_write_untuned(const tdb_query *query, const tdb_answer *answer,
                             tdb_tuner_input *input) {
    const char *named = tdb_query_option(query, "family");
    const tdb_aiter_family family =
        named != NULL ? tdb_aiter_family_named(named) : tdb_aiter_family_of(query->problem);
    const bool reads_no_table =
        answer->table == NULL && family != TDB_AITER_BF16 &&
        (tdb_same(answer->pick, "libtype=triton") || answer->match == TDB_MATCH_NONE);
    tdb_aiter_key key;
    if (reads_no_table || (family == TDB_AITER_FMOE && answer->table != NULL) ||
        tdb_aiter_make_key(family, query->problem, query->device, &key, NULL) != TDB_OK) {
        return;
    }
    for (tdb_aiter_column column = 0; column < TDB_AITER_COLUMN_COUNT; column++) {
        if (tdb_aiter_has_column(family, column)) {
            tdb_buffer_add_string(&input->line, input->heading.size > 0 ? "," : "");
            tdb_buffer_add_item(&input->heading, ",", tdb_aiter_column_name(column));
            tdb_aiter_write_value(&key, column, &input->line);
        }
    }
    const tdb_aiter_files *files = &tdb_aiter_files_of[family];
    const bool is_compiled = family == TDB_AITER_A8W8 || family == TDB_AITER_A8W8_BPRESHUFFLE ||
                             tdb_aiter_has_column(family, TDB_AITER_B);
    tdb_buffer_format(&input->name, "%s.csv", files->untuned);
    tdb_buffer_format(&input->next_step,
                      "run `python3 csrc/%s FILE -o %s.csv` in its checkout, on the GPU. Then add "
                      "that file to %s, whose list replaces AITER's own files%s.",
                      files->tuner, files->stem, tdb_aiter_places[family].variable,
                      is_compiled ? ", and start once with AITER_REBUILD=1" : "");
}
