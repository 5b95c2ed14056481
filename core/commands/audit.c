/* `tunedb audit` reads logs, has them graded, and saves their untuned problems. */
#include "analysis/audit_devices.h"
#include "analysis/misses.h"
#include "commands/audit_report.h"
#include "commands/consulting.h"
#include "commands/local.h"
#include "commands/opening.h"
#include "commands/query.h"
#include "commands/workload_input.h"
#include "commands/workload_report.h"

enum {
    USUAL_OFFENDERS = 10
};

typedef struct {
    tdb_invocation *run;
    tdb_workload workload;
    tdb_device device;
    tdb_audit_report report;
} auditor;

/* Programs were written against JSON that is ranked by FLOPs. */
static tdb_status read_weight(const tdb_invocation *run, tdb_weight *weight) {
    static const char *const names[] = {
        [TDB_BY_TIME] = "time", [TDB_BY_FLOPS] = "flops", [TDB_BY_CALLS] = "calls"};
    const char *given = tdb_argument(run, "by");
    *weight = tdb_argument(run, "json") != NULL ? TDB_BY_FLOPS : TDB_BY_TIME;
    for (tdb_weight each = 0; given != NULL && each < TDB_COUNT(names); each++) {
        if (tdb_text_names(tdb_text_of(given), names[each])) {
            *weight = each;
            return TDB_OK;
        }
    }
    return given == NULL ? TDB_OK
                         : TDB_FAIL(run->error, TDB_ERROR_USAGE,
                                    "--by takes time, flops or calls, not '%s'", given);
}

static tdb_status check_output(tdb_invocation *run) {
    const char *path = tdb_argument(run, "untuned-to");
    const char *format = tdb_argument(run, "untuned-as");
    const char *model = tdb_argument(run, "model");
    if (format != NULL && !tdb_text_names(tdb_text_of(format), "tunableop")) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--untuned-as takes tunableop, not '%s'",
                        format);
    }
    if (path == NULL) {
        return format == NULL
                   ? TDB_OK
                   : TDB_FAIL(run->error, TDB_ERROR_USAGE, "--untuned-as needs --untuned-to FILE");
    }
    tdb_strings inputs;
    TDB_TRY(tdb_all_arguments(run, "db", true, &inputs));
    TDB_TRY(tdb_check_is_no_input(run, inputs, "--untuned-to", path));
    return tdb_check_is_no_input(run, (tdb_strings){&model, model != NULL}, "--untuned-to", path);
}

static tdb_status read_options(tdb_invocation *run, tdb_audit *audit, uint32_t *worst) {
    TDB_TRY(tdb_check_workload_options(run));
    TDB_TRY(read_weight(run, &audit->weight));
    audit->ignores_named_devices =
        tdb_argument(run, "override-device") != NULL && tdb_names_device(run);
    TDB_TRY(check_output(run));
    return tdb_number_argument(run, "worst", 0, TDB_MAX_OFFENDERS, worst);
}

/* The local GPU serves where no file names a device, and --cus alone completes one that does. */
static tdb_status read_device(auditor *state, tdb_device *device) {
    tdb_invocation *run = state->run;
    if (!tdb_names_device(run)) {
        TDB_TRY(!tdb_names_arch(&state->workload) ? tdb_take_local_gpu(run, 0, device) : TDB_OK);
        state->report.audit.query.device = device->arch[0] != '\0' ? device : NULL;
        return TDB_OK;
    }
    state->report.audit.query.device = device;
    if (tdb_argument(run, "arch") != NULL || tdb_argument(run, "gpu") != NULL ||
        !tdb_names_arch(&state->workload)) {
        return tdb_choose_device(run, device);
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

/* The arch of all devices that are named, or NULL when there are several. */
static const char *find_only_arch(const auditor *state) {
    const tdb_device *given = state->report.audit.query.device;
    const char *arch = given != NULL ? given->arch : NULL;
    for (size_t position = 0; position < tdb_workload_device_count(&state->workload); position++) {
        const char *named = tdb_workload_device(&state->workload, position)->arch;
        if (tdb_same(named, TDB_UNKNOWN_ARCH)) {
            continue;
        }
        if (arch != NULL && !tdb_same(arch, named)) {
            return NULL;
        }
        arch = named;
    }
    return arch;
}

static tdb_status audit_logs(auditor *state, tdb_device *device) {
    tdb_invocation *run = state->run;
    tdb_audit *audit = &state->report.audit;
    const tdb_db *db = NULL;
    uint32_t worst = USUAL_OFFENDERS;
    TDB_TRY(read_options(run, audit, &worst));
    run->sources.is_lazy = true;
    TDB_TRY(tdb_open_any_sources(run, false, &db));
    TDB_TRY(tdb_read_query(run, db, &audit->query));
    TDB_TRY(tdb_read_workload(run, db, &state->workload));
    TDB_TRY(read_device(state, device));
    run->sources.arch = find_only_arch(state);
    TDB_TRY(tdb_open_sources_for(run, &state->workload.records, &db));
    TDB_TRY(tdb_reach_tables(run, NULL, &db));
    TDB_TRY(tdb_read_ask_library(run, db, &audit->consultation));
    audit->copies = tdb_copies_of(run);
    TDB_TRY(tdb_audit_run(audit, db, &run->arena, run->error));
    TDB_TRY(tdb_explain_misses(audit, run->error));
    TDB_TRY(tdb_find_offenders(audit, worst, &state->report.offenders, run->error));
    run->unanswered = audit->shares[TDB_GRADE_NONE].problems > 0 || audit->total.problems == 0;
    const char *path = tdb_argument(run, "untuned-to");
    TDB_TRY(path != NULL ? tdb_save_untuned(run, &state->report, path,
                                            tdb_argument(run, "untuned-as") != NULL)
                         : TDB_OK);
    if (path != NULL && tdb_is_standard_output(path)) {
        tdb_tell_losses(run->host, &state->workload);
        return TDB_OK;
    }
    if (tdb_argument(run, "json") != NULL) {
        return tdb_write_audit_json(run, &state->report);
    }
    return tdb_write_audit_text(run, &state->report);
}

static tdb_status run_audit(tdb_invocation *run) {
    auditor *state = TDB_NEW(&run->arena, auditor, 1);
    TDB_TRY(state != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    state->run = run;
    state->report.audit.workload = &state->workload;
    const tdb_status status = audit_logs(state, &state->device);
    tdb_workload_free(&state->workload);
    tdb_audit_free(&state->report.audit);
    tdb_buffer_free(&state->report.offenders);
    tdb_names_free(&state->report.untuned_files);
    tdb_names_free(&state->report.next_steps);
    return status;
}

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"untuned-to", "FILE",
     "write the problems that are not exact, as each library's tuner takes them", NULL},
    {"untuned-as", "FORMAT", "write them as an untuned file of PyTorch's, with `tunableop`", NULL},
    TDB_MODEL_OPTIONS,
    {"worst", "N", "list this many offenders (10)", NULL},
    {"by", "WEIGHT", "rank problems by time, flops or calls (time; flops with --json)", NULL},
    {"override-device", NULL, "take the command line's device even where a file names one", NULL},
    TDB_TABLE_OPTIONS,
    TDB_ASK_LIBRARY_OPTION,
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
    .asks_any_library = true,
    .only_looks = true,
    .run = run_audit,
};
