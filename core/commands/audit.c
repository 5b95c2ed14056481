/* `tunedb audit` reads logs, has them graded, and saves their untuned problems. */
#include "analysis/misses.h"
#include "commands/audit_report.h"
#include "commands/problem_list.h"
#include "commands/query.h"

#include "support/escape.h"
#include "workloads/logs.h"
#include "workloads/short_form.h"

enum {
    USUAL_OFFENDERS = 10
};

typedef struct {
    tdb_invocation *run;
    tdb_workload workload;
    tdb_device device;
    tdb_audit_report report;
    tdb_names untuned_lines;
    tdb_buffer text;
} auditor;

static tdb_status note_next_step(auditor *state, const tdb_library_tools *tools, const char *path) {
    if (tools->tuning.next_step == NULL) {
        return TDB_OK;
    }
    const tdb_text step = tdb_text_of(tools->tuning.next_step);
    const size_t place = tdb_text_find(step, "FILE");
    tdb_buffer_truncate(&state->text, 0);
    tdb_buffer_format(&state->text, "For %s, %.*s", tools->title, (int)place, step.start);
    tdb_escape_shell(&state->text, tdb_text_of(path));
    tdb_buffer_add_text(&state->text, tdb_text_from(step, place + strlen("FILE")));
    uint32_t number = 0;
    TDB_TRY(tdb_buffer_status(&state->text, state->run->error));
    return tdb_names_add(&state->report.next_steps, tdb_buffer_text(&state->text), &number,
                         state->run->error);
}

static const tdb_dialect *dialect_of(const tdb_inquiry *inquiry) {
    const tdb_policy_info *policy = inquiry->tools->policies;
    while (policy->name != NULL && !tdb_same(policy->name, inquiry->answer.policy)) {
        policy++;
    }
    return policy->dialect;
}

/* A library's dialect may leave out what tells two problems apart, so a line is written once. */
static tdb_status note_untuned(auditor *state, const tdb_inquiry *inquiry, const char *path) {
    const tdb_dialect *dialect = dialect_of(inquiry);
    tdb_buffer_truncate(&state->text, 0);
    if (dialect == NULL || !dialect->write(&inquiry->problem, &state->text)) {
        tdb_buffer_truncate(&state->text, 0);
        tdb_short_form_write(&inquiry->problem, &state->text);
    }
    uint32_t number = 0;
    TDB_TRY(tdb_buffer_status(&state->text, state->run->error));
    TDB_TRY(tdb_names_add(&state->untuned_lines, tdb_buffer_text(&state->text), &number,
                          state->run->error));
    return note_next_step(state, inquiry->tools, path);
}

static tdb_status save_untuned(auditor *state, const char *path) {
    tdb_invocation *run = state->run;
    tdb_audit *audit = &state->report.audit;
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        if (tdb_audit_at(audit, position)->grade != TDB_GRADE_EXACT) {
            TDB_TRY(tdb_audit_ask(audit, tdb_audit_at(audit, position)->entry, run->error));
            TDB_TRY(note_untuned(state, &audit->inquiry, path));
        }
    }
    tdb_buffer_truncate(&state->text, 0);
    for (uint32_t number = 0; number < state->untuned_lines.count; number++) {
        tdb_buffer_add_text(&state->text, tdb_names_at(&state->untuned_lines, number));
        tdb_buffer_add_letter(&state->text, '\n');
    }
    state->report.untuned_count = state->untuned_lines.count;
    return tdb_host_save(run->host, path, &state->text, run->error);
}

static tdb_status read_options(tdb_invocation *run, tdb_audit *audit, uint32_t *worst) {
    const char *order = tdb_argument(run, "by");
    const char *path = tdb_argument(run, "untuned-to");
    if (run->operands.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "give one or more logs; - is standard input");
    }
    if (order != NULL && !tdb_text_names(tdb_text_of(order), "flops calls")) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--by takes flops or calls, not '%s'", order);
    }
    audit->by_calls = order != NULL && tdb_text_names(tdb_text_of(order), "calls");
    audit->ignores_named_devices =
        tdb_argument(run, "override-device") != NULL && tdb_names_device(run);
    tdb_strings inputs;
    TDB_TRY(tdb_all_arguments(run, "db", true, &inputs));
    TDB_TRY(path != NULL ? tdb_check_is_no_input(run, inputs, "--untuned-to", path) : TDB_OK);
    return tdb_number_argument(run, "worst", 0, TDB_MAX_OFFENDERS, worst);
}

/* --cus alone completes the device that a file names. */
static tdb_status read_device(auditor *state, tdb_device *device) {
    tdb_invocation *run = state->run;
    if (!tdb_names_device(run)) {
        return TDB_OK;
    }
    state->report.audit.query.device = device;
    if (tdb_argument(run, "arch") != NULL || tdb_argument(run, "gpu") != NULL ||
        state->workload.devices.size == 0) {
        return tdb_read_device(run, device);
    }
    const tdb_device *named = tdb_workload_device(&state->workload, 0);
    for (size_t position = 1; position < tdb_workload_device_count(&state->workload); position++) {
        const tdb_device *other = tdb_workload_device(&state->workload, position);
        if (!tdb_same(other->arch, named->arch)) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                            "the files name both %s and %s. Say with --arch which one --cus is for",
                            named->arch, other->arch);
        }
    }
    *device = *named;
    return tdb_number_argument(run, "cus", 1, UINT32_MAX, &device->cus);
}

static tdb_status read_logs(auditor *state, const tdb_db *db) {
    tdb_invocation *run = state->run;
    tdb_device device = {0};
    tdb_record_sink settings;
    TDB_TRY(tdb_argument(run, "arch") != NULL || tdb_argument(run, "gpu") != NULL
                ? tdb_read_device(run, &device)
                : TDB_OK);
    TDB_TRY(tdb_prepare_sink(run, db, &device, &settings));
    TDB_TRY(tdb_read_logs(run->host, run->operands.items, run->operands.count, &settings,
                          &state->workload));
    const tdb_workload *workload = &state->workload;
    if (tdb_workload_size(workload) > 0) {
        return TDB_OK;
    }
    if (workload->example_count > 0) {
        const tdb_error *cause = &workload->examples[0].cause;
        return tdb_blame(TDB_FAIL(run->error, TDB_ERROR_INPUT,
                                  "no record can be audited. The first is skipped: %s",
                                  cause->message),
                         run->error, cause->file, cause->line);
    }
    return tdb_blame(
        TDB_FAIL(run->error, TDB_ERROR_INPUT,
                 "no problem is in this log. HIPBLASLT_LOG_MASK=32, ROCBLAS_LAYER=2, "
                 "MIOPEN_ENABLE_LOGGING_CMD=1 or PYTORCH_TUNABLEOP_RECORD_UNTUNED=1 has a program "
                 "write one. A table needs a header with columns such as m, n and k"),
        run->error, run->operands.items[0], 0);
}

/* Prints the workload's warnings and skipped records, for a run that shows no report with them. */
static void tell_losses(const tdb_host *host, const tdb_workload *workload) {
    for (uint32_t number = 0; number < workload->warnings.count; number++) {
        tdb_host_tell(host, "tunedb: warning: %s", tdb_names_at(&workload->warnings, number).start);
    }
    for (size_t position = 0; position < workload->example_count; position++) {
        tdb_host_report(host, "skipped", &workload->examples[position].cause);
    }
}

/* Only now is it known which archs will be asked about. */
static tdb_status read_tables(auditor *state, const tdb_db **db) {
    tdb_invocation *run = state->run;
    const size_t count = tdb_workload_device_count(&state->workload);
    for (size_t position = 0; run->sources.db != NULL && position <= count; position++) {
        const tdb_device *device = position < count
                                       ? tdb_workload_device(&state->workload, position)
                                       : state->report.audit.query.device;
        if (device != NULL) {
            run->sources.arch = device->arch;
            TDB_TRY(tdb_sources_reach(run->host, &run->sources, NULL, run->error));
            *db = run->sources.db;
        }
    }
    return TDB_OK;
}

static tdb_status audit_logs(auditor *state, tdb_device *device) {
    tdb_invocation *run = state->run;
    tdb_audit *audit = &state->report.audit;
    const tdb_db *db = NULL;
    uint32_t worst = USUAL_OFFENDERS;
    TDB_TRY(read_options(run, audit, &worst));
    run->sources.is_lazy = true;
    TDB_TRY(tdb_open_sources(run, false, &db));
    TDB_TRY(tdb_read_query(run, db, &audit->query));
    TDB_TRY(read_logs(state, db));
    TDB_TRY(read_device(state, device));
    TDB_TRY(read_tables(state, &db));
    TDB_TRY(tdb_audit_run(audit, db, &run->arena, run->error));
    TDB_TRY(tdb_explain_misses(audit, run->error));
    TDB_TRY(tdb_find_offenders(audit, worst, &state->report.offenders, run->error));
    run->unanswered = audit->shares[TDB_GRADE_NONE].problems > 0;
    const char *path = tdb_argument(run, "untuned-to");
    TDB_TRY(path != NULL ? save_untuned(state, path) : TDB_OK);
    if (path != NULL && tdb_is_standard_output(path)) {
        tell_losses(run->host, &state->workload);
        return TDB_OK;
    }
    if (tdb_argument(run, "json") != NULL) {
        return tdb_write_audit_json(run, &state->report);
    }
    tdb_write_audit_text(run, &state->report);
    return TDB_OK;
}

static tdb_status run_audit(tdb_invocation *run) {
    auditor *state = TDB_NEW(&run->arena, auditor, 1);
    TDB_TRY(state != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    state->run = run;
    state->report.audit.workload = &state->workload;
    const tdb_status status = audit_logs(state, &state->device);
    tdb_workload_free(&state->workload);
    tdb_buffer_free(&state->report.audit.problems);
    tdb_buffer_free(&state->report.offenders);
    tdb_names_free(&state->report.next_steps);
    tdb_names_free(&state->untuned_lines);
    tdb_buffer_free(&state->text);
    return status;
}

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"untuned-to", "FILE", "write the problems that are not exact, each in its library's dialect",
     NULL},
    {"worst", "N", "list this many offenders (10)", NULL},
    {"by", "WEIGHT", "rank problems by flops or by calls (flops)", NULL},
    {"override-device", NULL, "take the command line's device even where a file names one", NULL},
    {"data-type", "TYPES", "the types of problems that name none", NULL},
    {"brief", NULL, "with --json, no candidates and no trail", NULL},
    {"explain", NULL, "with --json, every candidate's fields", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_audit_command = {
    .name = "audit",
    .usage = "[--db SOURCE]... [--arch ARCH [--cus N] | --gpu NAME] LOG... [--untuned-to FILE]",
    .summary = "Show how much of a logged workload runs tuned kernels",
    .example = "tunedb audit --db hipblaslt.tdb --gpu mi300x model.log --untuned-to untuned.txt",
    .options = options,
    .takes_query = true,
    .only_looks = true,
    .run = run_audit,
};
