/* Answers from measurement files, so that searches can be compared with no GPU. */
#include <stdio.h>

#include "backends/backend.h"
#include "commands/query.h"
#include "generate/debug_reader.h"
#include "support/hash.h"

typedef struct {
    tdb_measurement measurement;
    tdb_run_status status;
    bool verified;
} replayed_row;

static struct {
    tdb_measurements names;
    tdb_buffer rows; /* of replayed_row: by subject and config, the one that counts first */
    bool emulated;
} files;

static tdb_subject subject_at(uint32_t number) {
    tdb_subject subject;
    memcpy(&subject, tdb_names_at(&files.names.subjects, number).start, sizeof subject);
    return subject;
}

static tdb_status keep_row(void *error, const tdb_debug_row *row) {
    replayed_row kept = {row->measurement, tdb_debug_row_status(row),
                         tdb_debug_row_is_verified(row)};
    files.emulated |=
        tdb_text_names(tdb_debug_cell(row->columns, row->cells, TDB_COLUMN_BACKEND), "cpu");
    tdb_buffer_add(&files.rows, &kept, sizeof kept);
    return tdb_buffer_status(&files.rows, error);
}

static int compare_rows(const void *left, const void *right) {
    const tdb_measurement *first = left;
    const tdb_measurement *second = right;
    int order = TDB_ORDER(first->subject, second->subject);
    order = order != 0 ? order : TDB_ORDER(first->config, second->config);
    order = order != 0 ? order : TDB_ORDER(second->precedence, first->precedence);
    return order != 0 ? order : TDB_ORDER(second->tflops, first->tflops);
}

static tdb_status read_files(tdb_job *job) {
    tdb_invocation *run = job->run;
    tdb_strings paths;
    TDB_TRY(tdb_all_arguments(run, "replay", false, &paths));
    if (paths.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--backend replay needs --replay FILE");
    }
    const tdb_debug_options options = {true, keep_row, run->error, NULL};
    for (size_t position = 0; position < paths.count; position++) {
        TDB_TRY(tdb_read_debug_file(run->host, paths.items[position], options, &files.names,
                                    run->error));
    }
    tdb_buffer_sort(&files.rows, sizeof(replayed_row), compare_rows);
    return TDB_OK;
}

/* Finds the one device and kernel that the options leave, and lists their problems. */
static tdb_status choose_subjects(tdb_job *job, tdb_subject *chosen, uint32_t *first) {
    tdb_invocation *run = job->run;
    tdb_device asked = {0};
    TDB_TRY(tdb_names_device(run) ? tdb_read_device(run, &asked) : TDB_OK);
    for (uint32_t number = 0; number < files.names.subjects.count; number++) {
        const tdb_subject subject = subject_at(number);
        if ((asked.arch[0] != '\0' && !tdb_same(asked.arch, subject.arch)) ||
            (asked.cus != 0 && subject.cus != 0 && asked.cus != subject.cus) ||
            (job->kernel != NULL && !tdb_same(job->provenance.kernel, subject.kernel))) {
            continue;
        }
        if (job->problems.size == 0) {
            *chosen = subject;
            *first = number;
        } else if (memcmp(chosen, &subject, offsetof(tdb_subject, problem)) != 0) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                            "the measurements are of several devices or kernels. Choose one with "
                            "--arch, --cus or --kernel");
        }
        const tdb_record listed = {.problem = subject.problem};
        job->keeps_options |= tdb_problem_has_options(&subject.problem);
        tdb_buffer_add(&job->problems, &listed, sizeof listed);
        TDB_TRY(tdb_buffer_status(&job->problems, run->error));
    }
    return job->problems.size > 0 ? TDB_OK
                                  : TDB_FAIL(run->error, TDB_ERROR_INPUT,
                                             "there is no measurement of such a device and kernel");
}

/* The first row at or after this subject and config. */
static size_t find_row(uint32_t subject, uint32_t config) {
    const tdb_measurement wanted = {subject, config, UINT32_MAX, 0, 0};
    size_t low = 0;
    for (size_t high = TDB_ITEM_COUNT(replayed_row, files.rows); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (compare_rows(&TDB_ITEMS(replayed_row, files.rows)[middle], &wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* NULL past the subject's last. */
static const replayed_row *row_of(uint32_t subject, size_t position) {
    const replayed_row *rows = TDB_ITEMS(replayed_row, files.rows);
    return position < TDB_ITEM_COUNT(replayed_row, files.rows) &&
                   rows[position].measurement.subject == subject
               ? &rows[position]
               : NULL;
}

static tdb_status open_replay(tdb_job *job) {
    tdb_invocation *run = job->run;
    tdb_provenance *provenance = &job->provenance;
    tdb_subject chosen = {0};
    uint32_t first = 0;
    TDB_TRY(read_files(job));
    const char *kernel = tdb_argument(run, "kernel");
    TDB_TRY(kernel != NULL ? tdb_job_load_kernel(job, kernel) : TDB_OK);
    TDB_TRY(choose_subjects(job, &chosen, &first));
    if (run->operands.count > 0 || tdb_argument(run, "problems") != NULL) {
        tdb_buffer_truncate(&job->problems, 0);
    }
    TDB_TRY(
        tdb_device_init(&provenance->device, chosen.arch, NULL, (uint32_t)chosen.cus, run->error));
    memcpy(provenance->device.product, chosen.product, sizeof chosen.product);
    memcpy(provenance->kernel, chosen.kernel, sizeof chosen.kernel);
    if (kernel == NULL && provenance->device.facts != NULL &&
        tdb_kernel_find_built_in(run->host, chosen.kernel, &run->arena)) {
        TDB_TRY(tdb_job_load_kernel(job, chosen.kernel));
    }
    const uint32_t config = row_of(first, find_row(first, 0))->measurement.config;
    job->library = tdb_tools_owning(tdb_names_at(&files.names.configs, config).start);
    tdb_set_kernel_hash(provenance,
                        tdb_hash(files.names.origins.bytes.bytes, files.names.origins.bytes.size));
    /* Replaying must not make emulated timings pass for real ones. */
    tdb_set_label(provenance->backend, sizeof provenance->backend,
                  files.emulated ? "cpu" : "replay");
    job->devices[job->device_count++] = -1;
    return TDB_OK;
}

static uint32_t find_subject(const tdb_job *job, const tdb_problem *problem) {
    uint32_t subject = TDB_NO_NAME;
    tdb_measurements_add_subject(&files.names, &job->provenance.device,
                                 tdb_text_of(job->provenance.kernel), problem, &subject, NULL);
    return subject;
}

static tdb_status list(const tdb_job *job, const tdb_problem *problem, tdb_space *space) {
    const uint32_t subject = find_subject(job, problem);
    const replayed_row *row = NULL;
    for (size_t position = find_row(subject, 0); (row = row_of(subject, position)); position++) {
        const tdb_text config = tdb_names_at(&files.names.configs, row->measurement.config);
        TDB_TRY(config.length > 0 ? tdb_space_add(space, config, job->run->error) : TDB_OK);
    }
    return TDB_OK;
}

static tdb_status check(const tdb_job *job, const tdb_problem *problem, tdb_error *error) {
    const uint32_t subject = find_subject(job, problem);
    return row_of(subject, find_row(subject, 0)) != NULL
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "the measurements do not have this problem");
}

static void perform(const tdb_job *job, const tdb_task *task, int channel, tdb_report *report) {
    (void)channel;
    if (task->kind == TDB_TASK_START) {
        return;
    }
    const tdb_problem *problem = tdb_job_problem(job, task->problem);
    const uint32_t subject = find_subject(job, problem);
    const uint32_t config = tdb_names_find(&files.names.configs, tdb_text_of(task->config));
    const replayed_row *row = row_of(subject, find_row(subject, config));
    if (row == NULL || row->measurement.config != config) {
        tdb_outcome_fail(&report->outcome, TDB_RAN_INVALID, "not among the measurements");
    } else if (row->status != TDB_RAN_OK) {
        tdb_outcome_fail(&report->outcome, row->status, "failed in the measurements");
    } else {
        report->samples_ns[0] = tdb_problem_flops(problem) / row->measurement.tflops / 1e3;
        report->outcome.verified = row->verified;
        tdb_outcome_summarise(&report->outcome, report->samples_ns, 1);
    }
}

const tdb_backend tdb_replay_backend = {
    .name = "replay",
    .options = "replay",
    .library = "custom",
    .timeout_s = 30,
    .open = open_replay,
    .check = check,
    .list = list,
    .perform = perform,
};
