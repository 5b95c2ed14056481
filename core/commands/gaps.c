/* `tunedb gaps` ranks where tuning would pay, and writes those problems. */
#include "analysis/gaps.h"

#include "commands/describe.h"
#include "commands/opening.h"
#include "commands/query.h"
#include "commands/workload_input.h"
#include "commands/workload_report.h"
#include "libraries/database.h"
#include "support/json.h"
#include "workloads/short_form.h"

enum {
    USUAL_COUNT = 20
};

typedef struct {
    tdb_invocation *run;
    tdb_workload workload;
    tdb_device device;
    tdb_audit audit;
    tdb_buffer gaps;
    uint32_t count; /* of those that are shown and written */
    tdb_buffer text;
} finder;

static bool has_own_workload(const tdb_invocation *run) {
    return run->operands.count > 0 || tdb_argument(run, "model") != NULL ||
           tdb_argument(run, "tp") != NULL || tdb_argument(run, "tokens") != NULL;
}

static tdb_status read_problems(finder *state, const tdb_db *db) {
    tdb_invocation *run = state->run;
    if (has_own_workload(run)) {
        TDB_TRY(tdb_check_workload_options(run));
        return tdb_read_workload(run, db, &state->workload);
    }
    tdb_record_sink sink;
    TDB_TRY(tdb_prepare_sink(run, db, &state->device, &sink));
    sink.types[0] = sink.types[0] != TDB_TYPE_UNSET ? sink.types[0] : TDB_BF16;
    for (const tdb_type *type = sink.types; *type != TDB_TYPE_UNSET; type++) {
        TDB_TRY(tdb_add_common_layers(&state->workload, *type, run->error));
    }
    return TDB_OK;
}

static const tdb_tuning_gap *gap_at(const finder *state, size_t position) {
    return &TDB_ITEMS(tdb_tuning_gap, state->gaps)[position];
}

static const tdb_audited *problem_of(const finder *state, const tdb_tuning_gap *gap) {
    return tdb_audit_at(&state->audit, gap->offender.position);
}

/* In the words of each library's own tuner, which also settle the order of the matrices. */
static tdb_status save_problems(finder *state, const char *path) {
    tdb_buffer *text = &state->text;
    for (size_t position = 0; position < state->count; position++) {
        const tdb_tuning_gap *gap = gap_at(state, position);
        TDB_TRY(tdb_audit_ask(&state->audit, problem_of(state, gap)->entry, state->run->error));
        const tdb_dialect *dialect = tdb_inquiry_policy(&state->audit.inquiry)->dialect;
        const size_t start = text->size;
        if (dialect == NULL || dialect->write == NULL ||
            !dialect->write(&gap->offender.problem, text)) {
            tdb_buffer_truncate(text, start);
            tdb_short_form_write(&gap->offender.problem, text);
        }
        tdb_buffer_add_letter(text, '\n');
    }
    return tdb_host_save(state->run->host, path, text, state->run->error);
}

static void write_json(const finder *state, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_describe_device_json(state->device.arch, state->device.cus, state->device.product, out);
    tdb_json_integer(out, "problems", (int64_t)state->audit.total.problems);
    tdb_json_begin_array(out, "gaps");
    for (size_t position = 0; position < state->count; position++) {
        const tdb_tuning_gap *gap = gap_at(state, position);
        tdb_json_begin_object(out, NULL);
        tdb_describe_problem_json("problem", &gap->offender.problem, out);
        tdb_json_string(out, "library", problem_of(state, gap)->tools->name);
        tdb_json_string(out, "grade", tdb_grade_name(problem_of(state, gap)->grade));
        if (gap->distance >= 0) {
            tdb_json_fixed(out, "distance", gap->distance, 2);
        } else {
            tdb_json_null(out, "distance");
        }
        tdb_json_fixed(out, "padding_percent", 100 * gap->waste, 1);
        tdb_json_real(out, "time_us", problem_of(state, gap)->time_us);
        tdb_json_real(out, "score", tdb_percent(gap->gain_us, state->audit.total.time_us));
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
    tdb_write_workload_json(&state->workload, out);
    tdb_json_end_line(out);
}

static void write_row(finder *state, const tdb_tuning_gap *gap, tdb_page *page) {
    const double total_us = state->audit.total.time_us;
    tdb_page_figure(page, TDB_BOLD, "%.2f", tdb_percent(gap->gain_us, total_us));
    tdb_page_figure(page, TDB_PLAIN, "%.1f%%",
                    tdb_percent(problem_of(state, gap)->time_us, total_us));
    tdb_page_figure(page, TDB_PLAIN, gap->distance >= 0 ? "%.1f" : "-", gap->distance);
    tdb_page_figure(page, TDB_PLAIN, "%.0f%%", 100 * gap->waste);
    tdb_page_cell(page, TDB_PLAIN, "%s", tdb_grade_name(problem_of(state, gap)->grade));
    tdb_buffer_truncate(&state->text, 0);
    tdb_short_form_write(&gap->offender.problem, &state->text);
    tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(&state->text));
    tdb_page_end_row(page);
}

static void write_footnote(finder *state, tdb_page *page) {
    const char *path = tdb_argument(state->run, "output");
    tdb_buffer *text = &state->text;
    tdb_buffer_truncate(text, 0);
    tdb_buffer_add_string(text, "The score is a guess, good only for ranking. Distance is from the "
                                "nearest tuned size, in doublings. ");
    if (state->count < TDB_ITEM_COUNT(tdb_tuning_gap, state->gaps)) {
        tdb_buffer_format(text, "The list stops after %u, and --count changes that. ",
                          state->count);
    }
    tdb_buffer_format(text, "%s%s for `tunedb tune` or the worker.",
                      path != NULL ? "Wrote these to " : "-o FILE writes these",
                      path != NULL ? path : "");
    tdb_page_composed(page, TDB_FAINT, "", text);
}

static void warn_of_missing_kernels(const finder *state) {
    const size_t count = state->audit.shares[TDB_GRADE_NONE].problems;
    if (count > 0) {
        tdb_host_tell(state->run->host,
                      "tunedb: warning: the sources have no kernel on %s for %zu problem%s, and "
                      "`tunedb tune` only chooses among installed kernels",
                      state->device.arch, count, tdb_plural(count));
    }
}

static void write_text(finder *state, tdb_page *page) {
    tdb_buffer *text = &state->text;
    tdb_buffer_truncate(text, 0);
    tdb_buffer_format(text, "%zu of %zu problems%s are not tuned for ",
                      state->audit.total.problems - state->audit.shares[TDB_GRADE_EXACT].problems,
                      state->audit.total.problems,
                      has_own_workload(state->run) ? "" : " of common language models");
    tdb_describe_device(&state->device, text);
    tdb_page_composed(page, TDB_BOLD, "", text);
    if (state->count > 0) {
        tdb_page_headings(page, ">score|>time|>distance|>padding|grade|problem");
        for (size_t position = 0; position < state->count; position++) {
            write_row(state, gap_at(state, position), page);
        }
        tdb_page_end_table(page, 0);
        write_footnote(state, page);
    }
    tdb_write_workload_text(&state->workload, text, page);
}

static tdb_status find_gaps(finder *state) {
    tdb_invocation *run = state->run;
    const char *path = tdb_argument(run, "output");
    const tdb_db *db = NULL;
    tdb_strings inputs;
    TDB_TRY(tdb_number_argument(run, "count", 1, TDB_MAX_OFFENDERS, &state->count));
    TDB_TRY(tdb_all_arguments(run, "db", true, &inputs));
    TDB_TRY(path != NULL ? tdb_check_is_no_input(run, inputs, "the output", path) : TDB_OK);
    TDB_TRY(tdb_choose_device(run, &state->device));
    run->sources.is_lazy = true;
    run->sources.arch = state->device.arch;
    TDB_TRY(tdb_open_any_sources(run, false, &db));
    state->audit = (tdb_audit){&state->workload, .weight = TDB_BY_TIME,
                               .copies = tdb_copies_of(run), .ignores_named_devices = true};
    TDB_TRY(tdb_read_query(run, db, &state->audit.query));
    state->audit.query.device = &state->device;
    TDB_TRY(read_problems(state, db));
    TDB_TRY(tdb_open_sources_for(run, &state->workload.records, &db));
    TDB_TRY(tdb_reach_tables(run, NULL, &db));
    TDB_TRY(tdb_audit_run(&state->audit, db, &run->arena, run->error));
    if (state->audit.what_if_count > 0) {
        tdb_host_tell(run->host, "tunedb: note: problems of %s are put to %s",
                      state->audit.what_if_from, state->audit.what_if_to);
    }
    warn_of_missing_kernels(state);
    TDB_TRY(tdb_rank_gaps(&state->audit, &state->gaps, run->error));
    state->count = (uint32_t)tdb_smaller(state->count, TDB_ITEM_COUNT(tdb_tuning_gap, state->gaps));
    TDB_TRY(path != NULL ? save_problems(state, path) : TDB_OK);
    if (path != NULL && tdb_is_standard_output(path)) {
        return TDB_OK;
    }
    if (tdb_argument(run, "json") != NULL) {
        write_json(state, &run->out);
    } else {
        write_text(state, &(tdb_page){.out = &run->out, .colour = run->host->colour});
    }
    return tdb_buffer_status(&state->text, run->error);
}

static tdb_status run_gaps(tdb_invocation *run) {
    finder *state = TDB_NEW(&run->arena, finder, 1);
    TDB_TRY(state != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    state->run = run;
    state->count = USUAL_COUNT;
    const tdb_status status = find_gaps(state);
    tdb_workload_free(&state->workload);
    tdb_audit_free(&state->audit);
    tdb_buffer_free(&state->gaps);
    tdb_buffer_free(&state->text);
    return status;
}

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"output", "FILE", "write the problems, for `tunedb tune` or the worker", NULL},
    {"count", "N", "how many to list and write (20)", NULL},
    TDB_MODEL_OPTIONS,
    TDB_TABLE_OPTIONS,
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_gaps_command = {
    .name = "gaps",
    .usage = "[--db SOURCE]... [--gpu NAME] [LOG]... [-o FILE]",
    .summary = "Rank where tuning would pay, for common models or a workload",
    .example = "tunedb gaps --gpu 7600 -o gaps.txt",
    .options = options,
    .takes_query = true,
    .asks_any_library = true,
    .only_looks = true,
    .run = run_gaps,
};
