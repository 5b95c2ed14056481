/* `tunedb timings` shows measurements as they were taken. */
#include "analysis/timings.h"

#include "commands/arguments.h"
#include "commands/describe.h"
#include "model/answer.h"
#include "support/json.h"
#include "workloads/short_form.h"

enum {
    USUAL_CONFIGS = 100,
    MOST_CONFIGS = 4096,
    USUAL_FAILURES = 100,
};

typedef struct {
    tdb_invocation *run;
    tdb_timings timings;
    uint32_t most_configs;
    uint32_t most_failures; /* of each status */
    tdb_sheet sheet;
    uint32_t *places;              /* each config's column in the sheet at hand */
    const tdb_timing_cell **shown; /* the cells of the row at hand, by column */
    tdb_buffer text;
} reporter;

static tdb_question question_of(const reporter *state, uint32_t number) {
    const tdb_subject subject = tdb_subject_at(&state->timings.measurements, number);
    return tdb_subject_question(&subject);
}

static const char *config_text(const reporter *state, uint32_t number) {
    return tdb_names_at(&state->timings.measurements.configs, number).start;
}

static size_t shown_count(const reporter *state) {
    return tdb_smaller(state->sheet.column_count, state->most_configs);
}

static const char *compose_title(reporter *state) {
    const tdb_subject subject =
        tdb_subject_at(&state->timings.measurements, state->sheet.rows->subject);
    const tdb_question question = tdb_subject_question(&subject);
    tdb_buffer_truncate(&state->text, 0);
    tdb_buffer_format(&state->text, "%s %s%s%s on ", tdb_problem_operation_name(&question.problem),
                      tdb_type_name(question.problem.type),
                      subject.kernel[0] != '\0' ? " of kernel " : "", subject.kernel);
    tdb_describe_device(&question.device, &state->text);
    return tdb_buffer_string(&state->text);
}

static size_t count_failed(const tdb_sheet_row *row) {
    size_t failed = 0;
    for (size_t position = 0; position < row->count; position++) {
        failed += row->cells[position].status != TDB_RAN_OK;
    }
    return failed;
}

static void write_row_json(reporter *state, const tdb_sheet_row *row, tdb_buffer *out) {
    const tdb_question question = question_of(state, row->subject);
    const double best = row->fastest != NULL ? row->fastest->measurement.tflops : 0;
    tdb_json_begin_object(out, NULL);
    tdb_describe_problem_json("problem", &question.problem, out);
    tdb_json_optional_string(
        out, "winner",
        row->fastest != NULL ? config_text(state, row->fastest->measurement.config) : NULL);
    tdb_json_real(out, "speed", tdb_speed_in_unit(&question.problem, best));
    tdb_json_integer(out, "failed", (int64_t)count_failed(row));
    memset((void *)state->shown, 0, shown_count(state) * sizeof(const tdb_timing_cell *));
    for (const tdb_timing_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (state->places[cell->measurement.config] < shown_count(state)) {
            state->shown[state->places[cell->measurement.config]] = cell;
        }
    }
    tdb_json_begin_array(out, "cells");
    for (size_t place = 0; place < shown_count(state); place++) {
        const tdb_timing_cell *cell = state->shown[place];
        if (cell != NULL && cell->measurement.tflops > 0) {
            tdb_json_fixed(out, NULL, tdb_percent(cell->measurement.tflops, best), 1);
        } else {
            tdb_json_optional_string(out, NULL,
                                     cell != NULL ? tdb_run_status_name(cell->status) : NULL);
        }
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

static void write_failure_json(const reporter *state, const tdb_timing_cell *cell,
                               tdb_buffer *out) {
    const tdb_question question = question_of(state, cell->measurement.subject);
    tdb_json_begin_object(out, NULL);
    tdb_describe_problem_json("problem", &question.problem, out);
    tdb_json_string(out, "config", config_text(state, cell->measurement.config));
    tdb_json_integer(out, "column", state->places[cell->measurement.config]);
    tdb_json_string(out, "status", tdb_run_status_name(cell->status));
    tdb_json_optional_string(out, "note", tdb_names_at(&state->timings.notes, cell->note).start);
    tdb_json_end_object(out);
}

static void write_failures_json(const reporter *state, tdb_buffer *out) {
    const tdb_sheet *sheet = &state->sheet;
    const tdb_sheet_row *last = &sheet->rows[sheet->row_count - 1];
    tdb_json_begin_array(out, "failures");
    for (tdb_run_status status = TDB_RAN_COUNT - 1; status != TDB_RAN_OK; status--) {
        size_t listed = 0;
        for (const tdb_timing_cell *cell = sheet->rows->cells;
             cell < last->cells + last->count && listed < state->most_failures; cell++) {
            if (cell->status == status) {
                write_failure_json(state, cell, out);
                listed++;
            }
        }
    }
    tdb_json_end_array(out);
}

static void write_configs_json(const reporter *state, tdb_buffer *out) {
    tdb_json_integer(out, "config_count", (int64_t)state->sheet.column_count);
    tdb_json_begin_array(out, "configs");
    for (size_t position = 0; position < shown_count(state); position++) {
        const tdb_sheet_column *column = &state->sheet.columns[position];
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "config", config_text(state, column->config));
        tdb_json_integer(out, "wins", column->wins);
        tdb_json_fixed(out, "mean_percent", 100 * column->mean_share, 1);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static tdb_status write_sheet_json(reporter *state) {
    tdb_buffer *out = &state->run->out;
    const tdb_sheet *sheet = &state->sheet;
    const tdb_question first = question_of(state, sheet->rows->subject);
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "title", compose_title(state));
    tdb_describe_device_json(first.device.arch, first.device.cus, first.device.product, out);
    const tdb_subject subject = tdb_subject_at(&state->timings.measurements, sheet->rows->subject);
    tdb_json_optional_string(out, "kernel", subject.kernel);
    tdb_json_string(out, "operation", tdb_problem_operation_name(&first.problem));
    tdb_json_string(out, "type", tdb_type_name(tdb_table_type(first.problem.type)));
    tdb_json_string(out, "unit", tdb_speed_unit(&first.problem));
    tdb_json_begin_object(out, "statuses");
    for (tdb_run_status status = 0; status < TDB_RAN_COUNT; status++) {
        tdb_json_integer(out, tdb_run_status_name(status), (int64_t)sheet->statuses[status]);
    }
    tdb_json_end_object(out);
    for (uint32_t column = 0; column < sheet->column_count; column++) {
        state->places[sheet->columns[column].config] = column;
    }
    write_failures_json(state, out);
    write_configs_json(state, out);
    tdb_json_begin_array(out, "problems");
    for (size_t row = 0; row < sheet->row_count; row++) {
        write_row_json(state, &sheet->rows[row], out);
        TDB_TRY(tdb_flush_json(state->run));
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
    return TDB_OK;
}

static void write_row_text(reporter *state, const tdb_sheet_row *row, tdb_page *page) {
    const tdb_question question = question_of(state, row->subject);
    const size_t failed = count_failed(row);
    tdb_buffer_truncate(&state->text, 0);
    tdb_short_form_write(&question.problem, &state->text);
    tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(&state->text));
    tdb_page_figure(page, TDB_PLAIN, "%zu", row->count - failed);
    tdb_page_figure(page, failed > 0 ? TDB_DOUBTFUL : TDB_FAINT, "%zu", failed);
    if (row->fastest != NULL) {
        tdb_page_figure(page, TDB_PLAIN, "%.4g %s",
                        tdb_speed_in_unit(&question.problem, row->fastest->measurement.tflops),
                        tdb_speed_unit(&question.problem));
        tdb_page_cell(page, TDB_PLAIN, "%s", config_text(state, row->fastest->measurement.config));
    }
    tdb_page_end_row(page);
}

static void write_sheet_text(reporter *state) {
    tdb_page page = {.out = &state->run->out, .colour = state->run->host->colour};
    const tdb_sheet *sheet = &state->sheet;
    tdb_page_heading(&page, "%s: %zu problem%s, %zu config%s", compose_title(state),
                     sheet->row_count, tdb_plural(sheet->row_count), sheet->column_count,
                     tdb_plural(sheet->column_count));
    for (tdb_run_status status = 0; status < TDB_RAN_COUNT; status++) {
        if (sheet->statuses[status] > 0) {
            tdb_buffer_format(page.out, "  %zu %s", sheet->statuses[status],
                              tdb_run_status_name(status));
        }
    }
    tdb_buffer_add_letter(page.out, '\n');
    tdb_page_headings(&page, "problem|>ran|>failed|>best|winner");
    for (size_t row = 0; row < sheet->row_count; row++) {
        write_row_text(state, &sheet->rows[row], &page);
    }
    tdb_page_end_table(&page, 2);
}

static tdb_status read_timings(reporter *state) {
    tdb_invocation *run = state->run;
    TDB_TRY(tdb_number_argument(run, "top", 1, MOST_CONFIGS, &state->most_configs));
    TDB_TRY(tdb_number_argument(run, "failures", 0, UINT32_MAX, &state->most_failures));
    if (run->operands.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "give one or more files of measurements; - is standard input");
    }
    TDB_TRY(tdb_timings_read(run->host, run->operands.items, run->operands.count, &state->timings,
                             run->error));
    if (tdb_timings_size(&state->timings) == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_INPUT, "the files have no row");
    }
    state->places = TDB_NEW(&run->arena, uint32_t, state->timings.measurements.configs.count);
    state->shown = TDB_NEW(&run->arena, const tdb_timing_cell *, state->most_configs);
    return state->places != NULL && state->shown != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error);
}

static tdb_status report(reporter *state) {
    tdb_invocation *run = state->run;
    const bool is_json = tdb_argument(run, "json") != NULL;
    TDB_TRY(read_timings(state));
    if (is_json) {
        tdb_json_begin_object(&run->out, NULL);
        tdb_json_begin_array(&run->out, "sheets");
    }
    for (size_t next = 0; next < tdb_timings_size(&state->timings);) {
        TDB_TRY(
            tdb_timings_take_sheet(&state->timings, &next, &run->arena, &state->sheet, run->error));
        if (is_json) {
            TDB_TRY(write_sheet_json(state));
        } else {
            write_sheet_text(state);
        }
    }
    if (is_json) {
        tdb_json_end_array(&run->out);
        tdb_json_end_line(&run->out);
    }
    return tdb_buffer_status(&state->text, run->error);
}

static tdb_status run_timings(tdb_invocation *run) {
    reporter state = {run, .most_configs = USUAL_CONFIGS, .most_failures = USUAL_FAILURES};
    const tdb_status status = report(&state);
    tdb_timings_free(&state.timings);
    tdb_buffer_free(&state.text);
    return status;
}

static const tdb_option options[] = {
    {"top", "N", "with --json, give the cells of the N configs that win most (100)", NULL},
    {"failures", "N", "with --json, list N failures of each kind (100)", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_timings_command = {
    .name = "timings",
    .usage = "MEASUREMENTS...",
    .summary = "Show what measurements hold: each problem's winner, and what failed",
    .example = "tunedb timings results/*.debug",
    .options = options,
    .run = run_timings,
};
