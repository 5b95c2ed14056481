/* Tunes through rocMLIR's own programs: rocmlir-gen, piped into rocmlir-tuning-driver. */
#include <sys/wait.h>

#include "backends/backend.h"
#include "backends/devices.h"
#include "backends/rocmlir_output.h"
#include "backends/rocmlir_programs.h"
#include "process/child.h"
#include "process/pipeline.h"

enum {
    GPU_TIMEOUT_STATUS = 3
};

static tdb_rocmlir_build build;
static bool verifies_on_cpu;

static tdb_status read_verify_mode(tdb_job *job) {
    const char *given = tdb_argument(job->run, "verify");
    const tdb_text mode = tdb_text_of(given != NULL ? given : "gpu");
    if (!tdb_text_names(mode, "gpu cpu none")) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                        "--verify takes gpu, cpu or none, not '%s'", given);
    }
    verifies_on_cpu = tdb_text_names(mode, "cpu");
    job->verifies_winners = !tdb_text_names(mode, "none");
    if (job->verifies_winners && build.missing != NULL) {
        job->verifies_winners = false;
        tdb_host_tell(job->run->host,
                      "tunedb: warning: the build has no %s, so winners stay unverified. Build it, "
                      "and the same command verifies them",
                      build.missing);
    }
    return TDB_OK;
}

/* Without that option the driver puts its own space in the place of any config. */
static tdb_status limit_to_sweeps(tdb_job *job) {
    job->only_sweeps = !tdb_help_offers(build.driver_help, "--benchmark-config");
    if (!job->only_sweeps) {
        return TDB_OK;
    }
    const bool has_list = tdb_argument(job->run, "configs") != NULL;
    if (has_list || job->top != 0 || job->space == TDB_SPACE_GREEDY) {
        const char *other = job->top != 0 ? "--top" : "--space greedy";
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                        "this rocmlir-tuning-driver has no --benchmark-config, so it times only "
                        "whole spaces and cannot do %s. Use --space quick or full",
                        has_list ? "--configs" : other);
    }
    tdb_host_tell(job->run->host,
                  "tunedb: note: this rocmlir-tuning-driver has no --benchmark-config, so the "
                  "leaders are not timed again%s",
                  job->learns ? ", and all of the full space is timed" : "");
    job->retimes = false;
    job->learns = false;
    return TDB_OK;
}

static tdb_status check_problem(const tdb_job *job, const tdb_problem *problem, tdb_error *error) {
    return tdb_rocmlir_check_problem(job, &build, problem, error);
}

static tdb_status open_rocmlir(tdb_job *job) {
    const char *folder = tdb_argument(job->run, "rocmlir-build");
    if (tdb_argument(job->run, "kernel") != NULL) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE, "--backend rocmlir takes no --kernel");
    }
    if (folder == NULL && !job->dry_run) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                        "--backend rocmlir needs --rocmlir-build DIR");
    }
    if (!job->dry_run) {
        TDB_TRY(tdb_rocmlir_build_open(job, folder, &build));
        TDB_TRY(limit_to_sweeps(job));
        TDB_TRY(read_verify_mode(job));
    }
    TDB_TRY(tdb_choose_or_assume_gpus(job));
    if (job->provenance.device.cus == 0) {
        tdb_host_tell(job->run->host,
                      "tunedb: warning: the CU count is unknown, so rocMLIR assumes the arch's "
                      "smallest. Give --gpu or --cus");
    }
    return TDB_OK;
}

typedef struct {
    const tdb_problem *problem;
    const tdb_task *task;
    int channel;
    tdb_report *report;
    bool answered;
    char verdict[16];
} listener;

static bool has_failed(const listener *state) {
    return state->verdict[0] != '\0' && !tdb_same(state->verdict, TDB_ROCMLIR_PASSED);
}

/* A line with no end may have been cut off in the middle of its number. */
static void hear(void *context, tdb_text line, bool ended) {
    listener *state = context;
    tdb_report heard = {.partial = true};
    if (state->task->kind == TDB_TASK_VERIFY) {
        const tdb_text verdict = tdb_rocmlir_find_verdict(line);
        if (verdict.length > 0 && !has_failed(state)) {
            tdb_text_copy(verdict, state->verdict, sizeof state->verdict);
        }
    } else if (state->task->kind == TDB_TASK_LIST) {
        if (tdb_rocmlir_read_config(line, &heard)) {
            tdb_channel_send(state->channel, &heard, sizeof heard);
        }
    } else if (ended && tdb_rocmlir_read_result(line, state->problem, &heard)) {
        state->answered = true;
        if (state->task->kind == TDB_TASK_SWEEP) {
            tdb_channel_send(state->channel, &heard, sizeof heard);
        } else {
            state->report->outcome = heard.outcome;
        }
    }
}

static void write_verification(const tdb_problem *problem, tdb_command_line *lines) {
    tdb_line_add_if_offered(&lines[0], &build, "-print-verify-results=summary");
    /* Upstream's own for these operations. The defaults reject correct kernels. */
    if (tdb_operation_is_fused(problem->operation)) {
        tdb_line_add(&lines[0], "-relDiff_threshold=0.02");
        tdb_line_add(&lines[0], "-RMS_threshold=0.015");
    }
    /* The GPU's reference is a plain gemm or conv. */
    if (verifies_on_cpu || tdb_operation_is_fused(problem->operation)) {
        tdb_line_add(&lines[0], "-pv");
    } else {
        tdb_line_add(&lines[0], "-pv_with_gpu");
        tdb_line_add_if_offered(&lines[0], &build, "--verifier-keep-perf-config=false");
    }
    tdb_line_add(&lines[1], "%s", build.driver);
    tdb_line_add(&lines[1], "-c");
    tdb_line_add(&lines[2], "%s", build.runner);
    tdb_line_add(&lines[2], "-O2");
    tdb_line_add(&lines[2], "--shared-libs=%s,%s,%s", build.libraries[0], build.libraries[1],
                 build.libraries[2]);
    tdb_line_add(&lines[2], "--entry-point-result=void");
}

static void write_lines(const tdb_job *job, const listener *state, tdb_command_line *lines) {
    const tdb_task *task = state->task;
    const bool verifies = task->kind == TDB_TASK_VERIFY;
    tdb_rocmlir_generator_line(job, &build, state->problem, verifies ? task->config : "",
                               &lines[0]);
    if (verifies) {
        write_verification(state->problem, lines);
    } else if (task->kind == TDB_TASK_LIST) {
        tdb_line_add(&lines[0], "--emit-tuning-space=%s", tdb_space_name(job->space));
    } else if (task->kind == TDB_TASK_SWEEP) {
        tdb_rocmlir_tuning_line(job, &build, &lines[1]);
        tdb_line_add(&lines[1], "--tuning-space=%s", tdb_space_name(job->space));
    } else {
        tdb_rocmlir_tuning_line(job, &build, &lines[1]);
        tdb_line_add(&lines[1], "--benchmark-config=%s", task->config);
    }
}

static tdb_run_status failure_of(const tdb_ending *ending) {
    if (WIFSIGNALED(ending->wait_status) || strcasestr(ending->complaint, "hipError") != NULL ||
        strcasestr(ending->complaint, "HIP error") != NULL) {
        return TDB_RAN_CRASHED;
    }
    return WEXITSTATUS(ending->wait_status) == GPU_TIMEOUT_STATUS ? TDB_RAN_TIMEOUT
                                                                  : TDB_RAN_COMPILE_ERROR;
}

static void conclude(const listener *state, const tdb_ending *ending) {
    tdb_outcome *outcome = &state->report->outcome;
    const tdb_task_kind kind = state->task->kind;
    if (has_failed(state)) {
        tdb_outcome_fail(outcome, TDB_RAN_WRONG, "rocMLIR's verifier says %s", state->verdict);
    } else if (outcome->status == TDB_RAN_INVALID) {
        /* With no valid config the driver fails as well, which adds nothing. */
    } else if (ending->wait_status != 0) {
        tdb_report_ending(state->report,
                          kind == TDB_TASK_VERIFY ? TDB_RAN_CRASHED : failure_of(ending),
                          ending->wait_status, ending->complaint);
    } else if (kind != TDB_TASK_LIST && !state->answered && state->verdict[0] == '\0') {
        tdb_outcome_fail(outcome, TDB_RAN_CRASHED, "no result was printed. %s", ending->complaint);
    }
}

static void perform(const tdb_job *job, const tdb_task *task, int channel, tdb_report *report) {
    if (task->kind == TDB_TASK_START) {
        tdb_child_guard_descendants();
        tdb_isolate_gpu(&job->provenance.device, task->device);
        return;
    }
    listener state = {tdb_job_problem(job, task->problem), task, channel, .report = report};
    tdb_command_line lines[TDB_MAX_STAGES] = {0};
    tdb_pipeline pipeline = {.visit = hear, .state = &state};
    write_lines(job, &state, lines);
    for (size_t stage = 0; stage < TDB_MAX_STAGES && lines[stage].words.size > 0; stage++) {
        pipeline.stages[stage] = tdb_line_finish(&lines[stage]);
    }
    const tdb_ending ending = tdb_pipeline_run(&pipeline);
    conclude(&state, &ending);
    for (size_t stage = 0; stage < TDB_MAX_STAGES; stage++) {
        tdb_line_free(&lines[stage]);
    }
}

const tdb_backend tdb_rocmlir_backend = {
    .name = "rocmlir",
    .options = "rocmlir-build",
    .library = "rocmlir",
    .timeout_s = 600,
    .retime_passes = 1,
    .sweeps = true,
    .open = open_rocmlir,
    .check = check_problem,
    .perform = perform,
};
