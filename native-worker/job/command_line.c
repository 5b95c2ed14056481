/* Makes the job from the worker's command line: its back end, kernel, devices and problems. */
#include "job/job.h"

#include <inttypes.h>
#include <sched.h>
#include <stdio.h>

#include "backends/backend.h"
#include "commands/query.h"
#include "job/config_list.h"
#include "job/shard.h"
#include "libraries/library.h"
#include "model/answer.h"

#include "commands/opening.h"
#include "process/clock.h"

static const tdb_backend *const backends[] = {
    &tdb_gpu_backend,  &tdb_cpu_backend,    &tdb_rocmlir_backend,
    &tdb_exec_backend, &tdb_replay_backend,
};

/* An option that only one back end takes implies it. */
static tdb_status choose_backend(tdb_job *job) {
    const char *name = tdb_argument(job->run, "backend");
    for (size_t position = 0; position < TDB_COUNT(backends); position++) {
        const tdb_backend *backend = backends[position];
        const bool implied = backend->option != NULL && tdb_argument(job->run, backend->option);
        name = name == NULL && implied ? backend->name : name;
        if (implied && !tdb_text_names(tdb_text_of(name), backend->name)) {
            return TDB_FAIL(job->run->error, TDB_ERROR_USAGE, "--%s is for --backend %s, not %s",
                            backend->option, backend->name, name);
        }
    }
    for (size_t position = 0; position < TDB_COUNT(backends); position++) {
        job->backend = backends[position];
        if (name == NULL || tdb_text_names(tdb_text_of(name), job->backend->name)) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                    "--backend takes gpu, cpu, rocmlir, exec or replay, not '%s'", name);
}

static tdb_status read_space(tdb_job *job) {
    const char *name = tdb_argument(job->run, "space");
    if (name != NULL && tdb_argument(job->run, "configs") != NULL) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE, "give either --space or --configs");
    }
    for (job->space = TDB_SPACE_QUICK; job->space <= TDB_SPACE_EXHAUSTIVE; job->space++) {
        if (name == NULL || tdb_text_names(tdb_text_of(name), tdb_space_name(job->space))) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                    "--space takes quick, greedy, full or exhaustive, not '%s'", name);
}

static tdb_status read_seconds(const tdb_invocation *run, const char *option, double *seconds) {
    static const char units[] = "smh";
    static const double factors[] = {1, 60, 3600};
    const char *given = tdb_argument(run, option);
    if (given == NULL) {
        return TDB_OK;
    }
    tdb_text text = tdb_text_of(given);
    const char *unit = text.length > 0 ? strchr(units, tdb_lower(given[text.length - 1])) : NULL;
    text.length -= unit != NULL;
    if (tdb_text_contains(text, ",") || !tdb_text_to_real(text, seconds) || *seconds <= 0 ||
        *seconds > 1e8) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--%s takes a time such as 90, 0.5, 20m or 8h, not '%s'", option, given);
    }
    *seconds *= unit != NULL ? factors[unit - units] : 1;
    return TDB_OK;
}

static tdb_status read_settings(tdb_job *job) {
    const tdb_invocation *run = job->run;
    cpu_set_t cpus;
    const bool knows_cpus = sched_getaffinity(0, sizeof cpus, &cpus) == 0;
    job->compile_jobs =
        (uint32_t)tdb_smaller(knows_cpus ? (size_t)CPU_COUNT(&cpus) : 1, TDB_MAX_COMPILE_JOBS);
    job->timeout_s = job->backend->timeout_s;
    job->split_k = tdb_argument(run, "no-splitk") == NULL;
    job->retimes = tdb_argument(run, "no-retime") == NULL && job->backend->retime_passes > 0;
    job->retries = tdb_argument(run, "retry") != NULL;
    job->dry_run = tdb_argument(run, "dry-run") != NULL;
    TDB_TRY(read_space(job));
    TDB_TRY(tdb_number_argument(run, "top", 1, UINT32_MAX, &job->top));
    if (job->top != 0 && (job->space != TDB_SPACE_QUICK || tdb_argument(run, "configs"))) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--top is for --space quick");
    }
    TDB_TRY(tdb_number_argument(run, "jobs", 1, TDB_MAX_COMPILE_JOBS, &job->compile_jobs));
    TDB_TRY(read_seconds(run, "timeout", &job->timeout_s));
    TDB_TRY(read_seconds(run, "budget", &job->budget_s));
    return tdb_read_shard(run, &job->shard, &job->shard_count);
}

static tdb_status check_library(const tdb_job *job, const tdb_problem *problem, tdb_error *error) {
    if (!tdb_tools_take(job->library, problem->operation)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "library %s has no such operation. rocPRIM's algorithms take --command and "
                        "--library rocprim",
                        job->library->name);
    }
    return TDB_OK;
}

static tdb_status check_problem(const tdb_job *job, const tdb_problem *problem) {
    tdb_error cause;
    if (check_library(job, problem, &cause) == TDB_OK &&
        (job->kernel == NULL || tdb_kernel_check_problem(job->kernel, problem, &cause) == TDB_OK) &&
        (job->backend->check == NULL || job->backend->check(job, problem, &cause) == TDB_OK)) {
        return TDB_OK;
    }
    char text[512];
    tdb_problem_format(problem, text, sizeof text);
    return TDB_FAIL(job->run->error, cause.status, "%s: %s", text, cause.message);
}

/* Kernels are row-major, and have no epilogue. */
static void take_plain_product(const tdb_job *job, tdb_record *listed, size_t *plain_count) {
    tdb_problem_reorder(&listed->problem, listed->order, TDB_ROW_MAJOR);
    if (!job->keeps_options && tdb_problem_has_options(&listed->problem)) {
        tdb_problem_clear_options(&listed->problem);
        (*plain_count)++;
    }
}

/* Problems go to the shards in turn, after repeats are dropped. */
static tdb_status keep_own_problems(tdb_job *job, tdb_names *seen) {
    tdb_record *listed = TDB_ITEMS(tdb_record, job->problems);
    size_t kept = 0;
    size_t plain_count = 0;
    for (size_t number = 0; number < tdb_job_problem_count(job); number++) {

        bool is_new = false;
        take_plain_product(job, &listed[number], &plain_count);
        TDB_TRY(check_problem(job, &listed[number].problem));
        const tdb_problem key = tdb_problem_canonical(&listed[number].problem);
        TDB_TRY(tdb_names_add_new(seen, (tdb_text){(const char *)&key, sizeof key}, &is_new,
                                  job->run->error));
        if (is_new && (seen->count - 1) % job->shard_count == job->shard) {
            listed[kept++] = listed[number];
        }
    }
    tdb_buffer_truncate(&job->problems, kept * sizeof *listed);
    if (plain_count > 0) {
        tdb_host_tell(job->run->host,
                      "tunedb: note: the BLAS options of %zu problem%s are left out; the plain "
                      "product is tuned",
                      plain_count, tdb_plural(plain_count));
    }
    return TDB_OK;
}

static tdb_status read_problems(tdb_job *job) {
    if (job->problems.size == 0) {
        TDB_TRY(tdb_list_problems(job->run, job->db, &job->provenance.device, &job->problems));
    }
    tdb_names seen = {0};
    const tdb_status status = keep_own_problems(job, &seen);
    tdb_names_free(&seen);
    return status;
}

tdb_status tdb_job_open(tdb_invocation *run, tdb_job *job) {
    *job = (tdb_job){
        .run = run, .started_at = tdb_now(), .remarks = TDB_NEW(&run->arena, tdb_names, 1)};
    TDB_TRY(job->remarks != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    TDB_TRY(choose_backend(job));
    TDB_TRY(read_settings(job));
    TDB_TRY(tdb_open_any_sources(run, false, &job->db));
    job->library = tdb_tools_find(job->backend->library);
    tdb_set_label(job->provenance.backend, sizeof job->provenance.backend, job->backend->name);
    TDB_TRY(job->backend->open(job));
    TDB_TRY(read_problems(job));
    return tdb_read_config_lists(job);
}

void tdb_job_close(tdb_job *job) {
    tdb_buffer_free(&job->problems);
    tdb_names_free(&job->configs);
    if (job->remarks != NULL) {
        tdb_names_free(job->remarks);
    }
}
