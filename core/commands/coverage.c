/* `tunedb coverage` shows which devices have tables of their own. */
#include "analysis/coverage.h"

#include "analysis/examples.h"
#include "commands/coverage_overview.h"
#include "commands/coverage_text.h"
#include "commands/describe.h"
#include "commands/opening.h"
#include "commands/query.h"
#include "libraries/database.h"
#include "support/json.h"
#include "workloads/short_form.h"

static void write_kind_json(const tdb_coverage_column *column, tdb_buffer *out) {
    tdb_json_string(out, "operation", tdb_problem_operation_name(&column->problem));
    tdb_json_string(out, "type", tdb_type_name(column->problem.type));
    if (tdb_operation_is_primitive(column->problem.operation)) {
        tdb_json_string(out, "types", column->label);
    }
    if (column->epilogue != NULL) {
        tdb_json_string(out, "transposes", column->label);
        tdb_json_string(out, "epilogue", column->epilogue);
    }
}

static void write_columns_json(const tdb_coverage *coverage, tdb_buffer *text, tdb_buffer *out) {
    tdb_json_begin_array(out, "columns");
    for (size_t column = 0; column < coverage->column_count; column++) {
        const tdb_problem *problem = &coverage->columns[column].problem;
        tdb_buffer_truncate(text, 0);
        tdb_short_form_write(problem, text);
        tdb_json_begin_object(out, NULL);
        write_kind_json(&coverage->columns[column], out);
        tdb_json_string(out, "group", coverage->columns[column].group);
        tdb_json_string(out, "label", coverage->columns[column].label);
        tdb_json_string(out, "problem", tdb_buffer_string(text));
        tdb_json_flag(out, "is_rare", coverage->columns[column].is_rare);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

/* A column's problem is a miss on most devices, so a cell names one of its own shapes. */
static void write_shapes_json(const tdb_db *db, const tdb_cell *cell, tdb_buffer *out) {
    tdb_question example;
    bool is_found = false;
    tdb_json_integer(out, "shapes", (int64_t)cell->shape_count);
    if (cell->table != NULL) {
        out->failed |= tdb_table_example(db, cell->table, &example, &is_found, NULL) != TDB_OK;
    }
    if (is_found) {
        tdb_describe_problem_json("problem", &example.problem, out);
    }
}

static void write_cell_json(const tdb_coverage *coverage, size_t row, size_t column,
                            tdb_buffer *text, tdb_buffer *out) {
    const tdb_cell *cell = tdb_coverage_cell(coverage, row, column);
    const tdb_problem *problem = &coverage->columns[column].problem;
    tdb_buffer_truncate(text, 0);
    if (cell->state == TDB_CELL_BORROWED) {
        tdb_describe_lender(&coverage->devices[row], problem, cell->table, text);
    }
    tdb_json_begin_object(out, NULL);
    write_kind_json(&coverage->columns[column], out);
    tdb_json_string(out, "state", tdb_cell_state_name(cell->state));
    tdb_json_optional_string(out, "reach", cell->table ? tdb_reach_name(cell->reach) : NULL);
    const uint32_t cus = cell->table ? cell->table->cus : 0;
    tdb_json_optional_integer(out, "table_cus", cus, cus != 0);
    tdb_json_optional_string(out, "table", cell->table ? cell->table->name : NULL);
    tdb_json_optional_string(out, "lender", tdb_buffer_string(text));
    tdb_json_optional_string(out, "evidence",
                             cell->table ? tdb_evidence_name(cell->evidence) : NULL);
    if (coverage->tools->coverage.layout == TDB_BY_SHAPES) {
        write_shapes_json(coverage->db, cell, out);
    }
    tdb_write_copy_json(cell->copy, out);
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
    for (tdb_evidence evidence = 0; evidence <= TDB_EVIDENCE_UNMEASURED; evidence++) {
        tdb_json_integer(out, tdb_evidence_name(evidence),
                         (int64_t)coverage->own_by_evidence[evidence]);
    }
    tdb_json_integer(
        out, "holes",
        (int64_t)(coverage->totals[TDB_CELL_BORROWED] + coverage->totals[TDB_CELL_MISSING]));
    tdb_json_integer(out, "listed_only", (int64_t)coverage->listed_only);
    tdb_json_integer(out, "copied", (int64_t)coverage->copied);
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
    TDB_TRY(tdb_coverage_plan(db, query, &run->arena, &coverage, run->error));
    const bool is_json = tdb_argument(run, "json") != NULL;
    const bool is_overview = coverage.tools->coverage.layout == TDB_BY_DEVICE && !is_json &&
                             query->device == NULL && tdb_argument(run, "all") == NULL;
    TDB_TRY(is_overview ? tdb_coverage_of_products(&coverage, &run->arena, run->error) : TDB_OK);
    TDB_TRY(tdb_coverage_fill(&coverage, *query, tdb_copies_of(run), &run->arena, run->error));
    tdb_buffer text = {0};
    tdb_page page = {.out = &run->out, .colour = run->host->colour};
    if (is_json) {
        write_json(&coverage, &text, &run->out);
    } else if (is_overview) {
        tdb_write_coverage_overview(&coverage, &text, &page);
    } else {
        tdb_write_coverage_text(&coverage, &text, &page);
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
    for (size_t loaded = 0; loaded < db->library_count; loaded++) {
        query.library = db->libraries[loaded].library->name;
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

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"all", NULL, "for a BLAS library, every type, epilogue and transpose", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_coverage_command = {
    .name = "coverage",
    .usage = "[--db SOURCE]... [--arch ARCH | --gpu NAME]",
    .summary = "Show which devices have tables of their own, which borrow, and which have none",
    .example = "tunedb coverage --db rocmlir.tdb",
    .options = options,
    .takes_query = true,
    .asks_any_library = true,
    .only_looks = true,
    .run = run_coverage,
};
