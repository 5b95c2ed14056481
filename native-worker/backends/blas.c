/* The back end that times a BLAS library's own solutions against its own pick. */
#include <inttypes.h>
#include <stdio.h>

#include "backends/backend.h"
#include "backends/devices.h"
#include "blas/catalogue.h"
#include "blas/trials.h"
#include "job/ladder.h"
#include "process/child.h"

#define MAX_WORKSPACE_BYTES ((uint64_t)1 << 36)

static tdb_found_library library;
static tdb_survey survey;
static tdb_blas_request settings; /* of every problem */

static tdb_status refuse_other_options(const tdb_invocation *run) {
    static const char *const names[] = {"kernel", "top", "no-splitk", "no-retime", "dry-run"};
    for (size_t position = 0; position < TDB_COUNT(names); position++) {
        if (tdb_argument(run, names[position]) != NULL) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--%s is not for --backend blas",
                            names[position]);
        }
    }
    const char *space = tdb_argument(run, "space");
    if (space != NULL && !tdb_text_names(tdb_text_of(space), "learned full exhaustive")) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "for a BLAS library, --space takes learned or exhaustive, not '%s'", space);
    }
    return TDB_OK;
}

static tdb_status read_settings(const tdb_invocation *run) {
    const char *workspace = tdb_argument(run, "workspace");
    settings.is_deterministic = tdb_argument(run, "deterministic") != NULL;
    settings.has_workspace = workspace != NULL || !library.calls->brings_workspace;
    settings.workspace_bytes = settings.has_workspace ? TDB_USUAL_LT_WORKSPACE : 0;
    if (workspace != NULL && (!tdb_text_to_unsigned(tdb_text_trim(tdb_text_of(workspace)), 10,
                                                    &settings.workspace_bytes) ||
                              settings.workspace_bytes > MAX_WORKSPACE_BYTES)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--workspace takes a number of bytes up to 64 GiB, not '%s'", workspace);
    }
    return TDB_OK;
}

/* Times under another workspace are of another list of solutions, so it counts as the toolchain's.
 */
static tdb_status name_rows(tdb_job *job) {
    tdb_provenance *provenance = &job->provenance;
    tdb_buffer toolchain = {0};
    const tdb_status status = tdb_describe_build(job->run, &library, provenance->device.arch,
                                                 &toolchain, provenance->kernel_hash);
    tdb_buffer_format(&toolchain, ", %s", library.is_on_stand_in ? "stand-in" : survey.version);
    if (settings.has_workspace) {
        tdb_buffer_format(&toolchain, ", workspace %" PRIu64, settings.workspace_bytes);
    }
    tdb_buffer_add_string(&toolchain, settings.is_deterministic ? ", deterministic" : "");
    tdb_set_label(provenance->toolchain, sizeof provenance->toolchain,
                  tdb_buffer_string(&toolchain));
    tdb_buffer_free(&toolchain);
    tdb_set_label(provenance->kernel, sizeof provenance->kernel, library.calls->name);
    if (library.is_on_stand_in) {
        tdb_set_label(provenance->backend, sizeof provenance->backend, TDB_STAND_IN_BACKEND);
    }
    return status;
}

/* A log may hold calls of both libraries. Only --library puts them all to one. */
static tdb_status list_own_calls(tdb_job *job) {
    TDB_TRY(tdb_list_problems(job->run, NULL, &job->provenance.device, &job->problems));
    tdb_record *records = TDB_ITEMS(tdb_record, job->problems);
    const size_t count = tdb_job_problem_count(job);
    const char *other = NULL;
    size_t kept = 0;
    for (const tdb_record *record = records; record < records + count; record++) {
        if (tdb_argument(job->run, "library") != NULL || record->caller == NULL ||
            tdb_same(record->caller, library.calls->name)) {
            records[kept++] = *record;
        } else {
            other = record->caller;
        }
    }
    tdb_buffer_truncate(&job->problems, kept * sizeof *records);
    if (kept == 0) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                        "the problems are calls of %s. Say with --library which library to time",
                        other);
    }
    if (other != NULL) {
        tdb_host_tell(
            job->run->host,
            "tunedb: note: %zu call%s of %s left out. --library says which library to time",
            count - kept, tdb_plural(count - kept), other);
    }
    return TDB_OK;
}

static tdb_status open_blas(tdb_job *job) {
    TDB_TRY(refuse_other_options(job->run));
    TDB_TRY(tdb_find_timed_library(job->run, &library));
    TDB_TRY(read_settings(job->run));
    job->keeps_options = true;
    job->is_by_columns = true;
    survey.only_vendor = &library.vendor;
    TDB_TRY(tdb_choose_gpus(job, &survey,
                            library.vendor.is_nvidia
                                ? "cuBLASLt needs one of NVIDIA's"
                                : "Check that you may use /dev/kfd (group render). With no GPU, "
                                  "--stand-in --gpu NAME tries it out on made-up times"));
    TDB_TRY(name_rows(job));
    return list_own_calls(job);
}

static tdb_status check(const tdb_job *job, const tdb_problem *problem, tdb_error *error) {
    (void)job;
    return problem->operation == TDB_GEMM
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_USAGE, "a BLAS library takes only a gemm");
}

static void view(const tdb_job *job, const char *config, tdb_config_view *found) {
    tdb_view_solution(job->run, &library, &job->provenance.device, config, found);
}

static tdb_status start(const tdb_job *job, int device, tdb_blas_trials *trials, tdb_error *error) {
    void *loaded = NULL;
    *trials = (tdb_blas_trials){library.calls, &job->provenance.device,
                                .operands = {.cache_bytes = survey.gpus[device].cache_bytes,
                                             .workspace_bytes = settings.workspace_bytes}};
    TDB_TRY(tdb_load_timed_library(&library, &loaded, error));
    TDB_TRY(tdb_vendor_load(survey.vendor, &trials->operands.hip, error));
    TDB_HIP_TRY(&trials->operands, set_device(device), "taking the device");
    return tdb_trials_start(trials, error);
}

/* The solution that the library picks is timed as its pick, and not once more. */
static tdb_status send_solutions(int channel, tdb_error *error) {
    char own_pick[TDB_SOLUTION_NAME_SIZE];
    tdb_names solutions = {0};
    library.calls->name_own_pick(own_pick);
    const tdb_status status = library.calls->list(&solutions, error);
    for (uint32_t number = 0; status == TDB_OK && number < solutions.count; number++) {
        tdb_report report = {.partial = true};
        tdb_text_copy(tdb_names_at(&solutions, number), report.config, sizeof report.config);
        if (!tdb_same(report.config, own_pick)) {
            tdb_channel_send(channel, &report, sizeof report);
        }
    }
    tdb_names_free(&solutions);
    return status;
}

static void note_own_pick(const tdb_job *job, size_t problem, tdb_outcome *outcome) {
    char name[TDB_SOLUTION_NAME_SIZE];
    tdb_buffer note = {0};
    library.calls->name_own_pick(name);
    if (name[0] != '\0') {
        tdb_buffer_format(&note, "solution %s", name);
    }
    if (tdb_is_on_ladder(job, tdb_job_problem(job, problem))) {
        tdb_buffer_format(&note, "%s" TDB_RUNG_NOTE "%c=%" PRId64 "..%" PRId64,
                          note.size > 0 ? "; " : "", job->range.size, job->range.first,
                          job->range.last);
    }
    tdb_text_copy(tdb_buffer_text(&note), outcome->note, sizeof outcome->note);
    tdb_buffer_free(&note);
}

static tdb_status carry_out(const tdb_job *job, const tdb_task *task, int channel,
                            tdb_report *report, tdb_error *error) {
    static tdb_blas_trials trials;
    if (task->kind == TDB_TASK_START) {
        return start(job, task->device, &trials, error);
    }
    if (task->kind == TDB_TASK_PREPARE) {
        settings.problem = tdb_job_as_given(job, tdb_job_problem(job, task->problem));
        return tdb_trials_prepare(&trials, &settings, error);
    }
    if (task->kind == TDB_TASK_LIST) {
        return send_solutions(channel, error);
    }
    TDB_TRY(tdb_trials_measure(&trials, task, report, error));
    if (report->outcome.status == TDB_RAN_OK && tdb_same(task->config, TDB_OWN_PICK)) {
        note_own_pick(job, task->problem, &report->outcome);
    }
    return TDB_OK;
}

static void perform(const tdb_job *job, const tdb_task *task, int channel, tdb_report *report) {
    tdb_error error;
    const tdb_status status = carry_out(job, task, channel, report, &error);
    if (status != TDB_OK) {
        const bool is_harmless = status != TDB_ERROR_IO && status != TDB_ERROR_MEMORY;
        tdb_outcome_fail(&report->outcome, is_harmless ? TDB_RAN_INVALID : TDB_RAN_CRASHED, "%s",
                         error.message);
    }
}

const tdb_backend tdb_blas_backend = {
    .name = TDB_BLAS_BACKEND,
    .options = "stand-in range workspace deterministic",
    .library = "custom",
    .timeout_s = 30,
    .retime_passes = 5,
    .times_library = true,
    .open = open_blas,
    .check = check,
    .view = view,
    .perform = perform,
};
