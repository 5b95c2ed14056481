/* Makes the job from the worker's command line: its back end, kernel, devices and problems. */
#include "job/job.h"

#include <inttypes.h>
#include <sched.h>
#include <stdio.h>

#include "backends/backend.h"
#include "commands/query.h"
#include "job/config_list.h"
#include "job/ladder.h"
#include "job/shard.h"
#include "libraries/library.h"
#include "model/answer.h"

#include "commands/opening.h"
#include "process/clock.h"

static const tdb_backend *const backends[] = {
    &tdb_gpu_backend,     &tdb_cpu_backend,  &tdb_blas_backend,
    &tdb_rocmlir_backend, &tdb_exec_backend, &tdb_replay_backend,
};

/* NULL when none of the options that only this back end takes is given. */
static const char *find_own_option(const tdb_invocation *run, const tdb_backend *backend) {
    for (size_t position = 0; backend->options != NULL && position < run->setting_count;
         position++) {
        const char *option = run->settings[position].option->name;
        if (tdb_text_names(tdb_text_of(option), backend->options)) {
            return option;
        }
    }
    return NULL;
}

/* An option that only one back end takes implies it. */
static tdb_status choose_backend(tdb_job *job) {
    const char *name = tdb_argument(job->run, "backend");
    for (size_t position = 0; position < TDB_COUNT(backends); position++) {
        const tdb_backend *backend = backends[position];
        const char *implied = find_own_option(job->run, backend);
        name = name == NULL && implied != NULL ? backend->name : name;
        if (implied != NULL && !tdb_text_names(tdb_text_of(name), backend->name)) {
            return TDB_FAIL(job->run->error, TDB_ERROR_USAGE, "--%s is for --backend %s, not %s",
                            implied, backend->name, name);
        }
    }
    for (size_t position = 0; position < TDB_COUNT(backends); position++) {
        job->backend = backends[position];
        if (name == NULL || tdb_text_names(tdb_text_of(name), job->backend->name)) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                    "--backend takes gpu, cpu, blas, rocmlir, exec or replay, not '%s'", name);
}

static tdb_status read_space(tdb_job *job) {
    const char *name = tdb_argument(job->run, "space");
    if (name != NULL && tdb_argument(job->run, "configs") != NULL) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE, "give either --space or --configs");
    }
    job->learns = name != NULL && tdb_text_names(tdb_text_of(name), "learned");
    if (job->learns) {
        job->space = TDB_SPACE_FULL;
        return job->dry_run ? TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                                       "a learned search follows from timings, so it has no dry "
                                       "run. --space full shows all that it chooses from")
                            : TDB_OK;
    }
    for (job->space = TDB_SPACE_QUICK; job->space <= TDB_SPACE_EXHAUSTIVE; job->space++) {
        if (name == NULL || tdb_text_names(tdb_text_of(name), tdb_space_name(job->space))) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                    "--space takes quick, greedy, learned, full or exhaustive, not '%s'", name);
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
    TDB_TRY(tdb_seconds_argument(run, "timeout", &job->timeout_s));
    TDB_TRY(tdb_seconds_argument(run, "budget", &job->budget_s));
    const char *range = tdb_argument(run, "range");
    TDB_TRY(range != NULL ? tdb_range_parse(range, &job->range, run->error) : TDB_OK);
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
    const bool is_by_columns = listed->order == TDB_OWN_ORDER && job->is_by_columns;
    tdb_problem_reorder(&listed->problem, is_by_columns ? TDB_COLUMN_MAJOR : listed->order,
                        TDB_ROW_MAJOR);
    if (!job->keeps_options && tdb_problem_has_options(&listed->problem)) {
        tdb_problem_clear_options(&listed->problem);
        (*plain_count)++;
    }
}

/* Problems go to the shards in turn, after repeats are dropped. A ladder stays in one shard. */
static tdb_status keep_own_problems(tdb_job *job, tdb_names *seen, tdb_names *shapes) {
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
        const tdb_problem shape = tdb_ladder_shape(job, &key);
        uint32_t turn = 0;
        TDB_TRY(tdb_names_add(shapes, (tdb_text){(const char *)&shape, sizeof shape}, &turn,
                              job->run->error));
        if (is_new && turn % job->shard_count == job->shard) {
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
    tdb_names shapes = {0};
    const tdb_status status = keep_own_problems(job, &seen, &shapes);
    tdb_names_free(&seen);
    tdb_names_free(&shapes);
    return status == TDB_OK && job->range.size != '\0' ? tdb_add_rungs(job) : status;
}

tdb_status tdb_job_open(tdb_invocation *run, tdb_job *job) {
    *job = (tdb_job){
        .run = run, .started_at = tdb_now(), .remarks = TDB_NEW(&run->arena, tdb_names, 1)};
    TDB_TRY(job->remarks != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    TDB_TRY(choose_backend(job));
    TDB_TRY(read_settings(job));
    TDB_TRY(job->backend->times_library ? TDB_OK : tdb_open_any_sources(run, false, &job->db));
    job->library = tdb_tools_find(job->backend->library);
    tdb_set_label(job->provenance.backend, sizeof job->provenance.backend, job->backend->name);
    TDB_TRY(tdb_find_wheel_runtime(run->host, &run->arena, run->error));
    TDB_TRY(job->backend->open(job));
    TDB_TRY(read_problems(job));
    return tdb_read_config_lists(job);
}

void tdb_job_close(tdb_job *job) {
    tdb_buffer_free(&job->problems);
    tdb_names_free(&job->configs);
    for (size_t problem = 0; problem < TDB_ITEM_COUNT(tdb_entrants, job->entrants); problem++) {
        tdb_names_free(&TDB_ITEMS(tdb_entrants, job->entrants)[problem].contenders);
    }
    tdb_buffer_free(&job->entrants);
    if (job->remarks != NULL) {
        tdb_names_free(job->remarks);
    }
}
