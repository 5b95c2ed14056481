/* `tune` as text. */
#include <inttypes.h>

#include "commands/describe.h"
#include "commands/tune/report.h"
#include "commands/workload_report.h"
#include "support/escape.h"
#include "workloads/short_form.h"

enum {
    MOST_ROWS = 30,
    MOST_TROUBLES = 5,
};

typedef struct {
    const tdb_tuner *tuner;
    tdb_tune_totals totals;
    tdb_page page;
    tdb_buffer text;
} writer;

static void write_row(writer *state, const tdb_tuned_problem *problem) {
    const tdb_verdict *verdict = problem->verdict;
    const char *title = state->tuner->libraries[problem->library].title;
    tdb_page *page = &state->page;
    tdb_page_figure(page, TDB_PLAIN, "%" PRIu64, problem->calls);
    tdb_write_time_cell(verdict->own_ns / 1000, &state->text, page);
    tdb_write_time_cell(tdb_verdict_ns(verdict) / 1000, &state->text, page);
    if (verdict->winner_count > 0) {
        tdb_page_figure(page, TDB_GOOD, "%.0f%%",
                        100 - tdb_percent(tdb_verdict_ns(verdict), verdict->own_ns));
        tdb_page_cell(page, TDB_PLAIN, "%s %s", title, verdict->winners[0].solution);
    } else {
        tdb_page_figure(page, TDB_FAINT, "-");
        tdb_page_cell(page, TDB_FAINT, "%s's own", title);
    }
    tdb_buffer_truncate(&state->text, 0);
    tdb_short_form_write(&problem->problem, &state->text);
    tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(&state->text));
    tdb_buffer_truncate(&state->text, 0);
    tdb_page_end_row(page);
}

static void write_table(writer *state) {
    const tdb_tuner *tuner = state->tuner;
    size_t count = 0;
    tdb_page_headings(&state->page, ">calls|>before|>after|>saved|solution|problem");
    for (size_t position = 0; position < tdb_tuned_count(tuner) && count < MOST_ROWS; position++) {
        if (tdb_tuned_at(tuner, position)->verdict != NULL) {
            write_row(state, tdb_tuned_at(tuner, position));
            count++;
        }
    }
    tdb_page_end_table(&state->page, 0);
    if (count < state->totals.finished_count) {
        tdb_buffer_format(state->page.out, "--json lists the %zu lighter ones too.\n",
                          state->totals.finished_count - count);
    }
    tdb_buffer_add_letter(state->page.out, '\n');
}

static void write_gain(writer *state) {
    const tdb_tune_totals *totals = &state->totals;
    tdb_buffer *text = &state->text;
    tdb_buffer_format(text, "%zu of %zu tuned problem%s got faster on ", totals->faster_count,
                      totals->finished_count, tdb_plural(totals->finished_count));
    tdb_describe_device(&state->tuner->device, text);
    if (totals->faster_count > 0) {
        tdb_buffer_add_string(text, ". That saves ");
        tdb_describe_time(totals->before_us - totals->after_us, text);
        tdb_buffer_add_string(text, " of the ");
        tdb_describe_time(totals->before_us, text);
        tdb_buffer_format(text, " that all their calls took, or %.1f%%",
                          100 - tdb_percent(totals->after_us, totals->before_us));
    }
    tdb_buffer_add_string(text, ".");
    tdb_page_composed(&state->page, TDB_BOLD, "", text);
    if (totals->rung_count > 0) {
        tdb_buffer_format(text,
                          "The ladders have %zu rungs, whose winners also serve %" PRId64
                          " sizes between them.",
                          totals->rung_count, totals->between_count);
        tdb_page_composed(&state->page, TDB_PLAIN, "", text);
    }
    if (state->tuner->is_emulated) {
        tdb_page_paragraph(
            &state->page, TDB_DOUBTFUL, "",
            "These times are the stand-in's made-up ones, and say nothing of a GPU.");
    }
}

static void write_what_is_left(writer *state) {
    const tdb_tuner *tuner = state->tuner;
    const tdb_tune_totals *totals = &state->totals;
    if (tuner->stopped_by == NULL) {
        return;
    }
    tdb_buffer_add_string(&state->text, tdb_same(tuner->stopped_by, "budget") ? "The budget ran out"
                                                                              : "It was stopped");
    if (totals->left_count > 0) {
        tdb_buffer_format(&state->text, " with %zu problem%s left, about %.1f%% of the time",
                          totals->left_count, tdb_plural(totals->left_count),
                          tdb_percent(totals->left_us, tuner->time_us));
    } else {
        tdb_buffer_add_string(&state->text, " before the ladders were done");
    }
    tdb_buffer_add_string(&state->text, ". The same command goes on.");
    tdb_page_composed(&state->page, TDB_DOUBTFUL, "", &state->text);
}

static void write_troubles(writer *state) {
    const tdb_tuner *tuner = state->tuner;
    const size_t total = state->totals.troubled_count;
    if (total > 0) {
        tdb_page_heading(&state->page, "%zu problem%s could not be tuned", total,
                         tdb_plural(total));
    }
    for (size_t position = 0, count = 0; position < tdb_tuned_count(tuner) && count < MOST_TROUBLES;
         position++) {
        const tdb_tuned_problem *problem = tdb_tuned_at(tuner, position);
        if (problem->verdict == NULL && problem->trouble != NULL) {
            tdb_short_form_write(&problem->problem, &state->text);
            tdb_buffer_format(&state->text, ": %s.", problem->trouble);
            tdb_page_composed(&state->page, TDB_PLAIN, "- ", &state->text);
            count++;
        }
    }
    if (total > MOST_TROUBLES) {
        tdb_buffer_add_string(state->page.out, "--json lists them all.\n");
    }
}

/* The first output is env.sh. */
static void write_other_outputs(writer *state) {
    const tdb_buffer *outputs = &state->tuner->outputs;
    const size_t count = TDB_ITEM_COUNT(const char *, *outputs);
    for (size_t position = 1; position < count; position++) {
        tdb_buffer_format(&state->text, "%s%s",
                          position == 1 ? "The winners are also in " : " and ",
                          TDB_ITEMS(const char *, *outputs)[position]);
    }
    if (count > 1) {
        tdb_buffer_add_string(&state->text, ", for use in place of env.sh.");
        tdb_page_composed(&state->page, TDB_PLAIN, "", &state->text);
    }
}

static void write_next_step(writer *state) {
    const tdb_tuner *tuner = state->tuner;
    tdb_buffer *text = &state->text;
    tdb_buffer_add_letter(state->page.out, '\n');
    write_other_outputs(state);
    if (tuner->outputs.size == 0) {
        tdb_buffer_format(text, "cuBLASLt reads no tuning file. The winners are in %s.",
                          tuner->results);
    } else if (!tdb_tuner_has_winners(tuner)) {
        tdb_buffer_add_string(text, "There is no winner to use, so env.sh sets nothing.");
    } else {
        tdb_buffer_format(text,
                          "Asked about %" PRId64 " problems under the overlay, the installed "
                          "code picked as expected. To use the winners, start your program after:",
                          tuner->agreed_count);
    }
    tdb_page_composed(&state->page, TDB_PLAIN, "", text);
    if (tuner->outputs.size > 0 && tdb_tuner_has_winners(tuner)) {
        tdb_buffer_add_string(text, "  source ");
        tdb_escape_shell(text, tdb_text_of(TDB_ITEMS(const char *, tuner->outputs)[0]));
        tdb_page_text(&state->page, TDB_BOLD, tdb_buffer_string(text));
        tdb_buffer_add_letter(state->page.out, '\n');
    }
}

tdb_status tdb_write_tune_text(const tdb_tuner *tuner) {
    tdb_invocation *run = tuner->run;
    writer state = {tuner, tdb_add_up_tuning(tuner),
                    .page = {&run->out, .colour = run->host->colour}};
    if (state.totals.finished_count > 0) {
        write_table(&state);
        write_gain(&state);
    }
    write_what_is_left(&state);
    write_troubles(&state);
    tdb_write_workload_text(&tuner->workload, &state.text, &state.page);
    tdb_buffer_truncate(&state.text, 0);
    write_next_step(&state);
    const tdb_status status = tdb_buffer_status(&state.text, run->error);
    tdb_buffer_free(&state.text);
    return status;
}
