/* The parsers of tunedb-worker. */
#include <stdlib.h>

#include "backends/rocmlir_output.h"
#include "fuzz/targets.h"
#include "job/config_list.h"
#include "supervisor/results.h"
#include "supervisor/resume.h"

/* A job for one problem and the kernel of sum.kernel, whose --configs is "input". */
typedef struct {
    tdb_error error;
    tdb_invocation run;
    tdb_names remarks;
    tdb_job job;
} setting;

static void open_setting(setting *state) {
    static const tdb_option option = {"configs"};
    static tdb_setting configs = {&option, "input"};
    tdb_record listed = {0};
    state->run = (tdb_invocation){&fixture_host, .error = &state->error, .settings = &configs, 1};
    state->job =
        (tdb_job){&state->run, .library = tdb_tools_find("custom"), .remarks = &state->remarks};
    tdb_problem_parse("gemm f16 m=64 n=64 k=64", &listed.problem, NULL);
    tdb_buffer_add(&state->job.problems, &listed, sizeof listed);
    tdb_device_init(&state->job.provenance.device, "gfx942", NULL, 304, NULL);
}

static void close_setting(setting *state) {
    tdb_job_close(&state->job);
    tdb_arena_free(&state->run.arena);
}

static void instantiate(const tdb_job *job) {
    tdb_instance instance;
    tdb_buffer text = {0};
    tdb_instance_init(&instance, job->kernel, &job->provenance.device, tdb_job_problem(job, 0));
    tdb_kernel_declare(job->kernel, &text);
    tdb_instance_write_config(&instance, &text);
    if (tdb_instance_fault(&instance, true) == NULL &&
        tdb_kernel_check_runnable(job->kernel, NULL) == TDB_OK) {
        tdb_instance_launch(&instance);
        tdb_instance_write_macros(&instance, &job->kernel->tuned, &text);
    }
    tdb_buffer_free(&text);
}

/* The input is a description, and also a source that sum.hip includes. */
bool fuzz_kernel(tdb_text input) {
    (void)input;
    setting state = {0};
    open_setting(&state);
    const bool is_source = tdb_job_load_kernel(&state.job, "sum.kernel") == TDB_OK;
    if (tdb_job_load_kernel(&state.job, "input") == TDB_OK &&
        tdb_kernel_check_problem(state.job.kernel, tdb_job_problem(&state.job, 0), NULL) ==
            TDB_OK) {
        instantiate(&state.job);
    }
    close_setting(&state);
    return is_source;
}

static void load_kernel(setting *state, tdb_text input) {
    open_setting(state);
    fixture_put("input", tdb_text_of(""));
    if (tdb_job_load_kernel(&state->job, "sum.kernel") != TDB_OK) {
        abort();
    }
    fixture_put("input", input);
}

bool fuzz_configs(tdb_text input) {
    setting state = {0};
    load_kernel(&state, input);
    const bool is_taken = tdb_read_config_lists(&state.job) == TDB_OK;
    state.job.kernel = NULL;
    state.job.library = tdb_tools_find(input.length % 2 ? "rocmlir" : "rocprim");
    tdb_read_config_lists(&state.job);
    close_setting(&state);
    return is_taken;
}

bool fuzz_results(tdb_text input) {
    setting state = {0};
    tdb_ledger ledger = {0};
    load_kernel(&state, input);
    tdb_set_label(state.job.provenance.backend, sizeof state.job.provenance.backend, "exec");
    tdb_results results = {&state.job, "input", .descriptor = -1, .ledgers = &ledger};
    const bool is_taken = tdb_resume(&results) == TDB_OK && results.resumed_rows > 0;
    tdb_results_close(&results);
    close_setting(&state);
    return is_taken;
}

bool fuzz_code_object(tdb_text input) {
    tdb_resources resources;
    return tdb_resources_read(input, "sum", &resources);
}

bool fuzz_driver_output(tdb_text input) {
    tdb_problem problem;
    tdb_report report = {0};
    bool has_result = false;
    tdb_problem_parse("gemm f16 m=64 n=64 k=64", &problem, NULL);
    while (input.length > 0) {
        const tdb_text line = tdb_text_take(&input, '\n');
        tdb_rocmlir_find_verdict(line);
        has_result |= tdb_rocmlir_read_result(line, &problem, &report);
    }
    return has_result;
}
