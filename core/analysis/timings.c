/* Sorts measured rows into sheets of problems by configs. */
#include "analysis/timings.h"

#include <stdlib.h>

typedef struct {
    tdb_timings *timings;
    tdb_names sheets;
    tdb_error *error;
} reader;

/* A sheet's key is a subject without its sizes. */
static tdb_status number_sheet(reader *state, uint32_t number, uint32_t *sheet) {
    tdb_subject key = tdb_subject_at(&state->timings->measurements, number);
    if (!tdb_operation_describe(key.problem.operation)->is_family) {
        tdb_problem_init(&key.problem, key.problem.operation, key.problem.type);
    }
    return tdb_names_add(&state->sheets, (tdb_text){(const char *)&key, sizeof key}, sheet,
                         state->error);
}

static tdb_status take_row(void *context, const tdb_debug_row *row) {
    reader *state = context;
    tdb_timings *timings = state->timings;
    const size_t count = tdb_timings_size(timings);
    TDB_TRY(count < TDB_MAX_ROWS
                ? TDB_OK
                : TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                           "there are more than the limit of %d rows", TDB_MAX_ROWS));
    tdb_timing_cell cell = {row->measurement, .status = tdb_debug_row_status(row)};
    const tdb_timing_cell *last =
        count > 0 ? &TDB_ITEMS(tdb_timing_cell, timings->cells)[count - 1] : NULL;
    if (last != NULL && last->measurement.subject == cell.measurement.subject) {
        cell.sheet = last->sheet;
    } else {
        TDB_TRY(number_sheet(state, cell.measurement.subject, &cell.sheet));
    }
    if (cell.status != TDB_RAN_OK) {
        TDB_TRY(tdb_names_add(&timings->notes,
                              tdb_debug_cell(row->columns, row->cells, TDB_COLUMN_NOTE), &cell.note,
                              state->error));
    }
    const uint32_t pair[] = {cell.measurement.subject, cell.measurement.config};
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&timings->pairs, (tdb_text){(const char *)pair, sizeof pair}, &number,
                          state->error));
    if (number == count) {
        tdb_buffer_add(&timings->cells, &cell, sizeof cell);
        return tdb_buffer_status(&timings->cells, state->error);
    }
    tdb_timing_cell *known = &TDB_ITEMS(tdb_timing_cell, timings->cells)[number];
    *known = tdb_measurement_outranks(&cell.measurement, &known->measurement) ? cell : *known;
    return TDB_OK;
}

static int compare_cells(const void *left, const void *right) {
    const tdb_timing_cell *first = left;
    const tdb_timing_cell *second = right;
    int order = TDB_ORDER(first->sheet, second->sheet);
    order = order != 0 ? order : TDB_ORDER(first->measurement.subject, second->measurement.subject);
    return order != 0 ? order : TDB_ORDER(first->measurement.config, second->measurement.config);
}

tdb_status tdb_timings_read(const tdb_host *host, const char *const *paths, size_t path_count,
                            tdb_timings *timings, tdb_error *error) {
    reader state = {timings, .error = error};
    const tdb_debug_options options = {true, take_row, .state = &state};
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < path_count; position++) {
        status = tdb_read_debug_file(host, paths[position], options, &timings->measurements, error);
    }
    tdb_names_free(&state.sheets);
    tdb_names_free(&timings->pairs);
    tdb_buffer_sort(&timings->cells, sizeof(tdb_timing_cell), compare_cells);
    return status;
}

static tdb_sheet_row take_sheet_row(const tdb_timing_cell *cells, size_t count) {
    tdb_sheet_row row = {cells->measurement.subject, cells, 0, NULL};
    for (; row.count < count && cells[row.count].measurement.subject == row.subject; row.count++) {
        const tdb_timing_cell *cell = &cells[row.count];
        if (cell->measurement.tflops >
            (row.fastest != NULL ? row.fastest->measurement.tflops : 0)) {
            row.fastest = cell;
        }
    }
    return row;
}

static int compare_columns(const void *left, const void *right) {
    const tdb_sheet_column *first = left;
    const tdb_sheet_column *second = right;
    int order = TDB_ORDER(second->wins, first->wins);
    order = order != 0 ? order : TDB_ORDER(second->mean_share, first->mean_share);
    return order != 0 ? order : TDB_ORDER(first->config, second->config);
}

static tdb_status add_to_columns(tdb_sheet *sheet, const tdb_sheet_row *row, tdb_names *configs,
                                 tdb_error *error) {
    for (const tdb_timing_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        const uint32_t config = cell->measurement.config;
        uint32_t number = 0;
        TDB_TRY(tdb_names_add(configs, (tdb_text){(const char *)&config, sizeof config}, &number,
                              error));
        tdb_sheet_column *column = &sheet->columns[number];
        column->config = config;
        column->wins += cell == row->fastest;
        column->mean_share += row->fastest != NULL
                                  ? cell->measurement.tflops / row->fastest->measurement.tflops /
                                        (double)sheet->row_count
                                  : 0;
        sheet->statuses[cell->status]++;
    }
    return TDB_OK;
}

tdb_status tdb_timings_take_sheet(const tdb_timings *timings, size_t *next, tdb_arena *arena,
                                  tdb_sheet *sheet, tdb_error *error) {
    const tdb_timing_cell *cells = &TDB_ITEMS(tdb_timing_cell, timings->cells)[*next];
    size_t count = 0;
    *sheet = (tdb_sheet){0};
    for (; *next + count < tdb_timings_size(timings) && cells[count].sheet == cells->sheet;
         count++) {
        sheet->row_count +=
            count == 0 || cells[count].measurement.subject != cells[count - 1].measurement.subject;
    }
    *next += count;
    const size_t config_count = timings->measurements.configs.count;
    sheet->rows = TDB_NEW(arena, tdb_sheet_row, sheet->row_count);
    sheet->columns = TDB_NEW(arena, tdb_sheet_column, count < config_count ? count : config_count);
    tdb_status status =
        sheet->rows != NULL && sheet->columns != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
    tdb_names configs = {0};
    for (size_t row = 0, taken = 0; status == TDB_OK && row < sheet->row_count; row++) {
        sheet->rows[row] = take_sheet_row(cells + taken, count - taken);
        taken += sheet->rows[row].count;
        status = add_to_columns(sheet, &sheet->rows[row], &configs, error);
    }
    sheet->column_count = configs.count;
    tdb_names_free(&configs);
    TDB_TRY(status);
    qsort(sheet->columns, sheet->column_count, sizeof *sheet->columns, compare_columns);
    return TDB_OK;
}

void tdb_timings_free(tdb_timings *timings) {
    tdb_measurements_free(&timings->measurements);
    tdb_names_free(&timings->notes);
    tdb_buffer_free(&timings->cells);
}
