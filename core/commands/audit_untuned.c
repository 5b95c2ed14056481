/* Writes an audit's untuned problems for their tuners, and words the steps that tune them. */
#include "commands/arguments.h"
#include "commands/audit_report.h"
#include "model/device.h"
#include "support/escape.h"
#include "workloads/short_form.h"
#include "workloads/tunableop.h"

#define TUNABLEOP_STEP                                                                             \
    "run `PYTORCH_TUNABLEOP_ENABLED=1 python -c 'import sys, torch; "                              \
    "torch.cuda.tunable.tune_gemm_in_file(sys.argv[1])' FILE` on the GPU, and then your program "  \
    "with "                                                                                        \
    "PYTORCH_TUNABLEOP_ENABLED=1 in the same folder."

typedef struct {
    tdb_invocation *run;
    tdb_audit_report *report;
    const char *path;
    bool is_for_tunableop;
    tdb_names lines;
    tdb_buffer text;
    size_t unwritten_count; /* of problems that their tuner cannot be given */
} lister;

static tdb_status note_next_step(lister *state, const char *title, const char *sentence) {
    if (sentence == NULL) {
        return TDB_OK;
    }
    const tdb_text step = tdb_text_of(sentence);
    const size_t place = tdb_text_find(step, " FILE") + 1;
    tdb_buffer_truncate(&state->text, 0);
    tdb_buffer_format(&state->text, "For %s, %.*s", title, (int)place, step.start);
    tdb_escape_shell(&state->text,
                     tdb_text_of(tdb_is_standard_output(state->path) ? "FILE" : state->path));
    tdb_buffer_add_text(&state->text, tdb_text_from(step, place + strlen("FILE")));
    uint32_t number = 0;
    TDB_TRY(tdb_buffer_status(&state->text, state->run->error));
    return tdb_names_add(&state->report->next_steps, tdb_buffer_text(&state->text), &number,
                         state->run->error);
}

static const tdb_policy_info *policy_of(const tdb_inquiry *inquiry) {
    const tdb_policy_info *policy = inquiry->tools->policies;
    while (policy->name != NULL && !tdb_same(policy->name, inquiry->answer.policy)) {
        policy++;
    }
    return policy;
}

/* A dialect may leave out what tells two problems apart, so a line is written once. */
static tdb_status add_line(lister *state) {
    uint32_t number = 0;
    TDB_TRY(tdb_buffer_status(&state->text, state->run->error));
    return tdb_names_add(&state->lines, tdb_buffer_text(&state->text), &number, state->run->error);
}

static tdb_type with_encoding(tdb_type type, const tdb_device *device) {
    const bool is_fnuz = device->facts != NULL && device->facts->fp8 == TDB_ENCODING_FNUZ;
    if (type == TDB_FP8) {
        return is_fnuz ? TDB_FP8_FNUZ : TDB_FP8_OCP;
    }
    if (type == TDB_BF8) {
        return is_fnuz ? TDB_BF8_FNUZ : TDB_BF8_OCP;
    }
    return type;
}

/* PyTorch stops at a line that it does not know, so any other problem is left out. */
static tdb_status list_for_tunableop(lister *state, const tdb_inquiry *inquiry) {
    tdb_problem problem = inquiry->problem;
    const bool is_column_major =
        tdb_db_library(inquiry->db, inquiry->answer.library)->library->is_column_major;
    tdb_problem_reorder(&problem, is_column_major ? TDB_COLUMN_MAJOR : TDB_ROW_MAJOR,
                        TDB_COLUMN_MAJOR);
    problem.type_out = with_encoding(tdb_problem_type_out(&problem), inquiry->query.device);
    problem.type_b = with_encoding(tdb_problem_type_b(&problem), inquiry->query.device);
    problem.type = with_encoding(problem.type, inquiry->query.device);
    if (!tdb_tunableop_dialect.write(&problem, &state->text)) {
        state->unwritten_count++;
        return TDB_OK;
    }
    TDB_TRY(add_line(state));
    return note_next_step(state, "TunableOp", TUNABLEOP_STEP);
}

static tdb_status list_entry(lister *state, uint32_t entry) {
    tdb_audit *audit = &state->report->audit;
    const tdb_inquiry *inquiry = &audit->inquiry;
    TDB_TRY(tdb_audit_ask(audit, entry, state->run->error));
    tdb_buffer_truncate(&state->text, 0);
    if (state->is_for_tunableop) {
        return list_for_tunableop(state, inquiry);
    }
    const tdb_policy_info *policy = policy_of(inquiry);
    const tdb_dialect *dialect = policy->dialect;
    const tdb_dialect *wording = tdb_workload_at(audit->workload, entry)->wording;
    if (wording != NULL && dialect != NULL && dialect->marker != NULL &&
        tdb_same(wording->marker, dialect->marker)) {
        dialect = wording;
    }
    if (dialect == NULL || !dialect->write(&inquiry->problem, &state->text)) {
        state->unwritten_count += dialect != NULL && dialect->marker != NULL;
        tdb_buffer_truncate(&state->text, 0);
        tdb_short_form_write(&inquiry->problem, &state->text);
    }
    TDB_TRY(add_line(state));
    return note_next_step(state, policy->next_step != NULL ? policy->title : inquiry->tools->title,
                          policy->next_step != NULL ? policy->next_step
                                                    : inquiry->tools->tuning.next_step);
}

static tdb_status list_and_save(lister *state) {
    tdb_invocation *run = state->run;
    tdb_audit *audit = &state->report->audit;
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        const tdb_audited *problem = tdb_audit_at(audit, position);
        if (problem->grade != TDB_GRADE_EXACT) {
            TDB_TRY(list_entry(state, problem->entry));
            TDB_TRY(problem->reworded_entry != problem->entry
                        ? list_entry(state, problem->reworded_entry)
                        : TDB_OK);
        }
    }
    if (state->unwritten_count > 0) {
        TDB_TRY(TDB_WARN(
            audit->workload, run->error, "%s cannot run %zu of the untuned problems, which %s.",
            state->is_for_tunableop ? "TunableOp" : "The library's bench program",
            state->unwritten_count,
            state->is_for_tunableop ? "are left out" : "are written in the short form"));
    }
    tdb_buffer_truncate(&state->text, 0);
    for (uint32_t number = 0; number < state->lines.count; number++) {
        tdb_buffer_add_text(&state->text, tdb_names_at(&state->lines, number));
        tdb_buffer_add_letter(&state->text, '\n');
    }
    state->report->untuned_count = state->lines.count;
    return tdb_host_save(run->host, state->path, &state->text, run->error);
}

tdb_status tdb_save_untuned(tdb_invocation *run, tdb_audit_report *report, const char *path,
                            bool is_for_tunableop) {
    lister state = {run, report, path, .is_for_tunableop = is_for_tunableop};
    const tdb_status status = list_and_save(&state);
    tdb_names_free(&state.lines);
    tdb_buffer_free(&state.text);
    return status;
}
