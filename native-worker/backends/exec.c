/* Times a config by running the user's command. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "backends/backend.h"
#include "backends/devices.h"
#include "process/child.h"
#include "process/pipeline.h"
#include "support/folder.h"
#include "support/hash.h"

/* A library that describes only the entries of its tables has no configs to write down. */
static tdb_status choose_library(tdb_job *job) {
    const char *name = tdb_argument(job->run, "library");
    job->library = name != NULL ? tdb_tools_find(name) : job->library;
    return job->library != NULL && job->library->explaining.describe_entry == NULL
               ? TDB_OK
               : TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                          "'%s' is no library whose configs the worker can tune", name);
}

/* A command need not be safe to run twice at once, so it gets several GPUs only when asked. */
static void keep_one_device(tdb_job *job) {
    if (job->device_count > 1 && tdb_argument(job->run, "devices") == NULL) {
        tdb_host_tell(job->run->host,
                      "tunedb: note: using one of %zu GPUs. If the command can run beside itself, "
                      "--devices all uses each",
                      job->device_count);
        job->device_count = 1;
    }
}

static tdb_status open_exec(tdb_job *job) {
    tdb_invocation *run = job->run;
    const char *command = tdb_argument(run, "command");
    const char *kernel = tdb_argument(run, "kernel");
    if (command == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--backend exec needs --command CMD");
    }
    TDB_TRY(choose_library(job));
    if (kernel != NULL && (strchr(kernel, '/') != NULL || tdb_path_has_ending(kernel, ".kernel") ||
                           tdb_kernel_find(run->host, kernel, &run->arena))) {
        TDB_TRY(tdb_job_load_kernel(job, kernel));
    } else if (kernel != NULL) {
        tdb_set_label(job->provenance.kernel, sizeof job->provenance.kernel, kernel);
    }
    if (job->library->tuning.rows.revise != NULL) {
        /* By this name, `gen` knows the rows for timings of the library itself. */
        tdb_set_label(job->provenance.kernel, sizeof job->provenance.kernel, job->library->name);
    }
    tdb_set_kernel_hash(&job->provenance, tdb_hash(command, strlen(command)) ^
                                              (job->kernel != NULL ? job->kernel->hash : 0));
    TDB_TRY(tdb_choose_or_assume_gpus(job));
    if (job->kernel != NULL && job->provenance.device.facts == NULL) {
        return TDB_FAIL(
            run->error, TDB_ERROR_USAGE,
            "the wave size and LDS of %s are unknown. Give --configs and no description",
            job->provenance.device.arch);
    }
    keep_one_device(job);
    return TDB_OK;
}

enum {
    WORD_SIZE = 64
};

static void keep_last_word(void *word, tdb_text line, bool ended) {
    (void)ended;
    for (tdb_text next = tdb_text_take_word(&line); next.length > 0;
         next = tdb_text_take_word(&line)) {
        tdb_text_copy(next, word, WORD_SIZE);
    }
}

static void judge(const tdb_problem *problem, tdb_text word, const tdb_ending *ending,
                  tdb_report *report) {
    const tdb_run_status named =
        tdb_text_names(word, "N/A") ? TDB_RAN_INVALID : tdb_run_status_parse(word);
    double *ns = &report->samples_ns[0];
    if (named != TDB_RAN_OK && named != TDB_RAN_COUNT) {
        tdb_outcome_fail(&report->outcome, named, "%s", ending->complaint);
    } else if (ending->wait_status != 0) {
        tdb_report_ending(report, TDB_RAN_CRASHED, ending->wait_status, ending->complaint);
    } else if (tdb_text_contains(word, ",") || !tdb_text_to_real(word, ns) ||
               !tdb_is_plausible_time(problem, *ns)) {
        tdb_outcome_fail(&report->outcome, TDB_RAN_CRASHED,
                         "the last word printed must be nanoseconds, such as 1234.5, not '%.*s'",
                         TDB_SHOWN(word));
    } else {
        tdb_outcome_summarise(&report->outcome, ns, 1);
    }
}

static void perform(const tdb_job *job, const tdb_task *task, int channel, tdb_report *report) {
    (void)channel;
    if (task->kind == TDB_TASK_START) {
        tdb_child_guard_descendants();
        tdb_isolate_gpu(&job->provenance.device, task->device);
        return;
    }
    const tdb_problem *problem = tdb_job_problem(job, task->problem);
    char text[1024];
    tdb_problem_format(problem, text, sizeof text);
    setenv("TUNEDB_PROBLEM", text, 1);
    setenv("TUNEDB_CONFIG", task->config, 1);
    char word[WORD_SIZE] = "";
    const char *const shell[] = {"/bin/sh", "-c", tdb_argument(job->run, "command"), NULL};
    const tdb_ending ending =
        tdb_pipeline_run(&(tdb_pipeline){{shell}, .visit = keep_last_word, .state = word});
    judge(problem, tdb_text_of(word), &ending, report);
    /* What the command left in the background has fallen to this process. */
    while (waitpid(-1, NULL, WNOHANG) > 0) {
    }
}

const tdb_backend tdb_exec_backend = {
    .name = "exec",
    .options = "command",
    .library = "custom",
    .timeout_s = 600,
    .retime_passes = 3,
    .open = open_exec,
    .perform = perform,
};
