/* `tunedb compare` reads two traces or timed logs, and tells whether the second is faster. */
#include <inttypes.h>

#include "analysis/kernel_names.h"
#include "analysis/timed_change.h"
#include "commands/arguments.h"
#include "commands/describe.h"
#include "commands/problem_list.h"
#include "commands/workload_report.h"
#include "support/json.h"
#include "support/lines.h"
#include "workloads/logs.h"

enum {
    USUAL_ROWS = 20
};

typedef struct {
    tdb_workload workloads[2];
    tdb_timed_change change;
    tdb_buffer text;
} comparer;

static const char *const sides[] = {"before", "after"};

static const tdb_timed_row *row_at(const tdb_timed_change *change, size_t position) {
    return &TDB_ITEMS(tdb_timed_row, change->rows)[position];
}

static void write_side_json(const tdb_timed_row *row, size_t side, tdb_buffer *out) {
    if (row->times[side].calls == 0) {
        tdb_json_null(out, sides[side]);
        return;
    }
    tdb_json_begin_object(out, sides[side]);
    tdb_json_integer(out, "calls", (int64_t)row->calls[side]);
    tdb_json_real(out, "call_us", tdb_mean_time(row, side));
    tdb_json_optional_string(out, "ran", row->ran[side]);
    tdb_json_end_object(out);
}

static void write_speedup_json(double before, double after, tdb_buffer *out) {
    if (before > 0 && after > 0) {
        tdb_json_real(out, "speedup", before / after);
    } else {
        tdb_json_null(out, "speedup");
    }
}

static void write_json(const comparer *state, tdb_buffer *out) {
    const tdb_timed_change *change = &state->change;
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "by", change->is_by_kernel ? "kernel" : "problem");
    write_speedup_json(change->totals_us[TDB_BEFORE], change->totals_us[TDB_AFTER], out);
    for (size_t side = TDB_BEFORE; side <= TDB_AFTER; side++) {
        tdb_json_begin_object(out, sides[side]);
        tdb_json_real(out, "time_us", change->totals_us[side]);
        tdb_json_real(out, "unmatched_us", change->alone_us[side]);
        tdb_write_workload_json(&state->workloads[side], out);
        tdb_json_end_object(out);
    }
    tdb_json_begin_array(out, "problems");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_timed_row, change->rows); position++) {
        const tdb_timed_row *row = row_at(change, position);
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, change->is_by_kernel ? "kernel" : "problem", row->name);
        write_side_json(row, TDB_BEFORE, out);
        write_side_json(row, TDB_AFTER, out);
        write_speedup_json(tdb_mean_time(row, TDB_BEFORE), tdb_mean_time(row, TDB_AFTER), out);
        tdb_json_real(out, "saved_us", tdb_is_timed_twice(row) ? tdb_saved_time(row) : 0);
        tdb_json_flag(out, "kernel_changed", tdb_has_other_kernel(row));
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
}

static void describe_change(double before, double after, tdb_buffer *text) {
    tdb_describe_time(before, text);
    tdb_buffer_add_string(text, " before and ");
    tdb_describe_time(after, text);
    const double percent = tdb_percent(after - before, before);
    tdb_buffer_format(text, " after: %.1f%% %s time.", percent < 0 ? -percent : percent,
                      percent > 0 ? "more" : "less");
}

static void write_verdict(comparer *state, tdb_page *page) {
    const tdb_timed_change *change = &state->change;
    const char *noun = change->is_by_kernel ? "kernel" : "problem";
    const size_t alone = TDB_ITEM_COUNT(tdb_timed_row, change->rows) - change->shared_count;
    tdb_buffer *text = &state->text;
    if (change->shared_count > 0) {
        tdb_buffer_format(text, "The %zu %s%s that both have, at the calls of the first, took ",
                          change->shared_count, noun, tdb_plural(change->shared_count));
        describe_change(change->totals_us[TDB_BEFORE], change->totals_us[TDB_AFTER], text);
    } else {
        tdb_buffer_format(text, "The two have no timed %s in common.", noun);
    }
    tdb_page_composed(page, TDB_BOLD, "", text);
    if (alone > 0) {
        tdb_buffer_format(text, "The %zu that only one has took ", alone);
        tdb_describe_time(change->alone_us[TDB_BEFORE], text);
        tdb_buffer_add_string(text, " before and ");
        tdb_describe_time(change->alone_us[TDB_AFTER], text);
        tdb_buffer_add_string(text, " after.");
        tdb_page_composed(page, TDB_PLAIN, "", text);
    }
    if (state->workloads[TDB_BEFORE].gpu_time_us > 0 &&
        state->workloads[TDB_AFTER].gpu_time_us > 0) {
        tdb_buffer_add_string(text, "All kernels, however many steps each trace has, took ");
        describe_change(state->workloads[TDB_BEFORE].gpu_time_us,
                        state->workloads[TDB_AFTER].gpu_time_us, text);
        tdb_page_composed(page, TDB_PLAIN, "", text);
    }
}

static void write_row(const tdb_timed_change *change, const tdb_timed_row *row, tdb_buffer *text,
                      tdb_page *page) {
    const double before = tdb_mean_time(row, TDB_BEFORE);
    const double after = tdb_mean_time(row, TDB_AFTER);
    tdb_page_figure(page, TDB_PLAIN, "%" PRIu64, row->calls[before > 0 ? TDB_BEFORE : TDB_AFTER]);
    tdb_write_time_cell(before, text, page);
    tdb_write_time_cell(after, text, page);
    if (tdb_is_timed_twice(row)) {
        tdb_page_figure(page, after > before ? TDB_BAD : TDB_GOOD, "%+.1f%%",
                        tdb_percent(after - before, before));
    } else {
        tdb_page_figure(page, TDB_FAINT, "-");
    }
    if (tdb_has_other_kernel(row)) {
        const tdb_text labels[] = {tdb_kernel_label(row->ran[TDB_BEFORE]),
                                   tdb_kernel_label(row->ran[TDB_AFTER])};
        tdb_page_cell(page, TDB_PLAIN, "%.*s to %s%.*s", TDB_SHOWN(labels[0]),
                      tdb_text_equal(labels[0], labels[1]) ? "another " : "", TDB_SHOWN(labels[1]));
    } else {
        tdb_page_cell(page, TDB_FAINT, "%s",
                      row->ran[TDB_BEFORE] != NULL && row->ran[TDB_AFTER] != NULL ? "the same"
                                                                                  : "-");
    }
    tdb_page_cell(page, TDB_PLAIN, change->is_by_kernel ? "%.70s" : "%s", row->name);
    tdb_page_end_row(page);
}

static void write_text(tdb_invocation *run, comparer *state, size_t limit) {
    const tdb_timed_change *change = &state->change;
    const size_t count = TDB_ITEM_COUNT(tdb_timed_row, change->rows);
    tdb_page page = {.out = &run->out, .colour = run->host->colour};
    write_verdict(state, &page);
    tdb_page_heading(&page, "The time of one call, the largest changes first");
    tdb_page_headings(&page, change->is_by_kernel ? ">calls|>before|>after|>change||kernel"
                                                  : ">calls|>before|>after|>change|kernel|problem");
    for (size_t position = 0; position < tdb_smaller(count, limit); position++) {
        write_row(change, row_at(change, position), &state->text, &page);
    }
    tdb_page_end_table(&page, 2);
    if (count > limit) {
        tdb_buffer_format(&run->out, "  And %zu more, which --limit or --json lists.\n",
                          count - limit);
    }
    run->out.failed |= state->text.failed;
}

static tdb_status read_side(tdb_invocation *run, size_t side, tdb_workload *workload) {
    tdb_record_sink settings;
    TDB_TRY(tdb_prepare_sink(run, NULL, &(tdb_device){.cus = 0}, &settings));
    settings.arch = "";
    TDB_TRY(tdb_read_logs(run->host, &run->operands.items[side], 1, &settings, workload));
    if (tdb_workload_has_times(workload)) {
        return TDB_OK;
    }
    tdb_tell_losses(run->host, workload);
    return tdb_blame(
        TDB_FAIL(run->error, TDB_ERROR_INPUT,
                 "this has no times. Give a trace of PyTorch's profiler or of rocprofv3, the "
                 "output of a "
                 "bench program, TunableOp's results, or a table with a column such as us"),
        run->error, tdb_input_name(run->operands.items[side]), 0);
}

static tdb_status compare(tdb_invocation *run, comparer *state) {
    uint32_t limit = USUAL_ROWS;
    if (run->operands.count != 2) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "give two traces or timed logs: the one before, and the one after");
    }
    TDB_TRY(tdb_number_argument(run, "limit", 0, UINT32_MAX, &limit));
    TDB_TRY(read_side(run, TDB_BEFORE, &state->workloads[TDB_BEFORE]));
    TDB_TRY(read_side(run, TDB_AFTER, &state->workloads[TDB_AFTER]));
    TDB_TRY(tdb_find_timed_change(state->workloads, &run->arena, &state->change, run->error));
    run->unanswered = state->change.shared_count == 0;
    if (tdb_argument(run, "json") != NULL) {
        write_json(state, &run->out);
        return TDB_OK;
    }
    tdb_tell_losses(run->host, &state->workloads[TDB_BEFORE]);
    tdb_tell_losses(run->host, &state->workloads[TDB_AFTER]);
    write_text(run, state, limit);
    return TDB_OK;
}

static tdb_status run_compare(tdb_invocation *run) {
    comparer *state = TDB_NEW(&run->arena, comparer, 1);
    TDB_TRY(state != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    const tdb_status status = compare(run, state);
    tdb_workload_free(&state->workloads[TDB_BEFORE]);
    tdb_workload_free(&state->workloads[TDB_AFTER]);
    tdb_buffer_free(&state->change.rows);
    tdb_buffer_free(&state->text);
    return status;
}

static const tdb_option options[] = {
    {"limit", "N", "list this many problems (20)", NULL},
    TDB_TABLE_OPTIONS,
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_compare_command = {
    .name = "compare",
    .usage = "BEFORE AFTER",
    .summary = "Show what became of each problem's time between two traces or timed logs",
    .example = "tunedb compare before.json.gz after.json.gz",
    .options = options,
    .run = run_compare,
};
