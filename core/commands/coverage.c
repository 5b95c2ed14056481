#include "analysis/coverage.h"

#include "commands/describe.h"
#include "commands/page.h"
#include "commands/query.h"
#include "libraries/database.h"
#include "support/json.h"
#include "workloads/short_form.h"

/* What tells a lender from its borrower: "gfx1103", "f16", or both. */
static void describe_lender(const tdb_device *device, const tdb_problem *column,
                            const tdb_table_info *table, tdb_buffer *text) {
    if (table->alias_of[0] != '\0' && tdb_same(table->arch, device->arch)) {
        tdb_buffer_add_string(text, "alias");
        return;
    }
    if (!tdb_same(table->arch, device->arch)) {
        tdb_buffer_add_string(text, table->arch);
    }
    if (!tdb_same(table->operation, tdb_operation_name(column->operation))) {
        tdb_buffer_add_item(text, "/", table->operation);
    }
    if (!tdb_same(table->type, tdb_type_name(column->type))) {
        tdb_buffer_add_item(text, "/", table->type);
    }
    if (text->size == 0) {
        tdb_buffer_add_string(text, table->product);
    }
}

static void write_cell_text(const tdb_coverage *coverage, size_t row, size_t column,
                            tdb_buffer *text, tdb_page *page) {
    static const tdb_style styles[TDB_CELL_STATE_COUNT] = {TDB_GOOD, TDB_DOUBTFUL, TDB_BAD};
    const tdb_cell *cell = &coverage->cells[row * coverage->column_count + column];
    tdb_buffer_truncate(text, 0);
    if (cell->state == TDB_CELL_BORROWED) {
        describe_lender(&coverage->devices[row], &coverage->columns[column], cell->table, text);
        tdb_page_cell(page, styles[cell->state], "<%s", tdb_buffer_string(text));
    } else if (cell->state == TDB_CELL_OWN && cell->evidence == TDB_EVIDENCE_UNMEASURED) {
        tdb_page_cell(page, TDB_DOUBTFUL, "%s", tdb_evidence_name(cell->evidence));
    } else {
        tdb_page_cell(page, styles[cell->state], "%s", tdb_cell_state_name(cell->state));
    }
}

/* One table for the columns from `first` that share its operation. Returns the next column. */
static size_t write_operation_text(const tdb_coverage *coverage, size_t first, tdb_buffer *text,
                                   tdb_page *page) {
    const tdb_operation operation = coverage->columns[first].operation;
    size_t end = first;
    tdb_buffer_add_letter(page->out, '\n');
    tdb_page_cell(page, TDB_BOLD, "%s", tdb_operation_name(operation));
    for (; end < coverage->column_count && coverage->columns[end].operation == operation; end++) {
        tdb_page_cell(page, TDB_BOLD, "%s", tdb_type_name(coverage->columns[end].type));
    }
    tdb_page_end_row(page);
    for (size_t row = 0; row < coverage->device_count; row++) {
        tdb_buffer_truncate(text, 0);
        tdb_describe_device(&coverage->devices[row], text);
        tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(text));
        for (size_t column = first; column < end; column++) {
            write_cell_text(coverage, row, column, text, page);
        }
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 0);
    return end;
}

static void write_text(const tdb_coverage *coverage, tdb_buffer *text, tdb_page *page) {
    tdb_buffer_add_string(page->out, page->out->size > 0 ? "\n" : "");
    tdb_buffer_format(text, "%s under policy %s: %zu own, %zu borrowed, %zu missing",
                      coverage->tools->title, coverage->policy, coverage->totals[TDB_CELL_OWN],
                      coverage->totals[TDB_CELL_BORROWED], coverage->totals[TDB_CELL_MISSING]);
    tdb_page_paragraph(page, TDB_BOLD, "", tdb_buffer_string(text));
    tdb_page_paragraph(
        page, TDB_FAINT, "",
        "<gfx1100/f32 is borrowed from the table of that arch and type. `tunedb pick` tells why.");
    for (size_t column = 0; column < coverage->column_count;) {
        column = write_operation_text(coverage, column, text, page);
    }
}

static void write_columns_json(const tdb_coverage *coverage, tdb_buffer *text, tdb_buffer *out) {
    tdb_json_begin_array(out, "columns");
    for (size_t column = 0; column < coverage->column_count; column++) {
        const tdb_problem *problem = &coverage->columns[column];
        tdb_buffer_truncate(text, 0);
        tdb_short_form_write(problem, text);
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "operation", tdb_operation_name(problem->operation));
        tdb_json_string(out, "type", tdb_type_name(problem->type));
        tdb_json_string(out, "problem", tdb_buffer_string(text));
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_cell_json(const tdb_coverage *coverage, size_t row, size_t column,
                            tdb_buffer *text, tdb_buffer *out) {
    const tdb_cell *cell = &coverage->cells[row * coverage->column_count + column];
    const tdb_problem *problem = &coverage->columns[column];
    tdb_buffer_truncate(text, 0);
    if (cell->state == TDB_CELL_BORROWED) {
        describe_lender(&coverage->devices[row], problem, cell->table, text);
    }
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "operation", tdb_operation_name(problem->operation));
    tdb_json_string(out, "type", tdb_type_name(problem->type));
    tdb_json_string(out, "state", tdb_cell_state_name(cell->state));
    tdb_json_optional_string(out, "table", cell->table ? cell->table->name : NULL);
    tdb_json_optional_string(out, "lender", tdb_buffer_string(text));
    tdb_json_optional_string(out, "evidence",
                             cell->table ? tdb_evidence_name(cell->evidence) : NULL);
    tdb_json_string(out, "reason", cell->reason);
    tdb_json_end_object(out);
}

static void write_row_json(const tdb_coverage *coverage, size_t row, tdb_buffer *text,
                           tdb_buffer *out) {
    const tdb_device *device = &coverage->devices[row];
    tdb_json_begin_object(out, NULL);
    tdb_describe_device_json(device->arch, device->cus, device->product, out);
    tdb_json_string(out, "family", tdb_family_name(device->facts));
    tdb_json_begin_array(out, "cells");
    for (size_t column = 0; column < coverage->column_count; column++) {
        write_cell_json(coverage, row, column, text, out);
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

static void write_json(const tdb_coverage *coverage, tdb_buffer *text, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "library", coverage->tools->name);
    tdb_json_string(out, "policy", coverage->policy);
    for (tdb_cell_state state = 0; state < TDB_CELL_STATE_COUNT; state++) {
        tdb_json_integer(out, tdb_cell_state_name(state), (int64_t)coverage->totals[state]);
    }
    write_columns_json(coverage, text, out);
    tdb_json_begin_array(out, "devices");
    for (size_t row = 0; row < coverage->device_count; row++) {
        write_row_json(coverage, row, text, out);
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

static tdb_status write_library(tdb_invocation *run, const tdb_db *db, const tdb_query *query) {
    tdb_coverage coverage;
    TDB_TRY(tdb_coverage_build(db, query, &run->arena, &coverage, run->error));
    tdb_buffer text = {0};
    if (tdb_argument(run, "json") != NULL) {
        write_json(&coverage, &text, &run->out);
    } else {
        write_text(&coverage, &text, &(tdb_page){.out = &run->out, .colour = run->host->colour});
    }
    run->out.failed |= text.failed;
    tdb_buffer_free(&text);
    return TDB_OK;
}

static tdb_status run_coverage(tdb_invocation *run) {
    const tdb_db *db = NULL;
    tdb_query query;
    tdb_device device;
    TDB_TRY(tdb_open_sources(run, true, &db));
    TDB_TRY(tdb_read_query(run, db, &query));
    if (tdb_names_device(run)) {
        TDB_TRY(tdb_read_device(run, &device));
        query.device = &device;
    }
    const bool json = tdb_argument(run, "json") != NULL;
    if (json) {
        tdb_json_begin_object(&run->out, NULL);
        tdb_json_begin_array(&run->out, "libraries");
    }
    const char *only = query.library;
    for (size_t shelf = 0; shelf < db->shelf_count; shelf++) {
        query.library = db->shelves[shelf].library->name;
        if (only == NULL || tdb_same(only, query.library)) {
            TDB_TRY(write_library(run, db, &query));
        }
    }
    if (json) {
        tdb_json_end_array(&run->out);
        tdb_json_end_line(&run->out);
    }
    return TDB_OK;
}

static const tdb_option options[] = {TDB_DB_OPTION, TDB_JSON_OPTION, {0}};

const tdb_command tdb_coverage_command = {
    .name = "coverage",
    .usage = "[--db SOURCE]... [--arch ARCH | --gpu NAME]",
    .summary = "Show which devices have tables of their own, which borrow, and which have none",
    .example = "tunedb coverage --db rocmlir.tdb",
    .options = options,
    .takes_query = true,
    .run = run_coverage,
};
