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

static fuzz_verdict read_description(setting *state) {
    tdb_job *job = &state->job;
    tdb_status status = tdb_job_load_kernel(job, "input");
    if (status == TDB_OK) {
        status = tdb_kernel_check_problem(job->kernel, tdb_job_problem(job, 0), &state->error);
    }
    if (status == TDB_OK) {
        instantiate(job);
    }
    return fuzz_judge(status, &state->error);
}

/* The input is a source that sum.hip includes, and also a description. */
fuzz_verdict fuzz_kernel(tdb_text input) {
    (void)input;
    setting state = {0};
    open_setting(&state);
    const fuzz_verdict as_source =
        fuzz_judge(tdb_job_load_kernel(&state.job, "sum.kernel"), &state.error);
    const fuzz_verdict as_description = read_description(&state);
    close_setting(&state);
    return fuzz_join(as_source, as_description);
}

static void load_kernel(setting *state, tdb_text input) {
    open_setting(state);
    fixture_put("input", tdb_text_of(""));
    if (tdb_job_load_kernel(&state->job, "sum.kernel") != TDB_OK) {
        abort();
    }
    fixture_put("input", input);
}

fuzz_verdict fuzz_configs(tdb_text input) {
    setting state = {0};
    load_kernel(&state, input);
    const fuzz_verdict of_kernel = fuzz_judge(tdb_read_config_lists(&state.job), &state.error);
    state.job.kernel = NULL;
    state.job.library = tdb_tools_find(input.length % 2 ? "rocmlir" : "rocprim");
    const fuzz_verdict of_library = fuzz_judge(tdb_read_config_lists(&state.job), &state.error);
    close_setting(&state);
    return fuzz_join(of_kernel, of_library);
}

fuzz_verdict fuzz_results(tdb_text input) {
    setting state = {0};
    tdb_ledger ledger = {0};
    load_kernel(&state, input);
    tdb_set_label(state.job.provenance.backend, sizeof state.job.provenance.backend, "exec");
    tdb_results results = {&state.job, "input", .descriptor = -1, .ledgers = &ledger};
    fuzz_verdict verdict = fuzz_judge(tdb_resume(&results), &state.error);
    verdict.is_taken = verdict.is_taken && results.resumed_rows > 0;
    tdb_results_close(&results);
    close_setting(&state);
    return verdict;
}

/* This reader gives no reasons, so it is judged by what it takes. */
fuzz_verdict fuzz_code_object(tdb_text input) {
    tdb_resources from_zeros = {0};
    tdb_resources from_ones = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    if (!tdb_resources_read(input, "sum", &from_zeros)) {
        return (fuzz_verdict){false};
    }
    if (!tdb_text_starts_with(input, "\177ELF") || !tdb_text_contains(input, "sum")) {
        return (fuzz_verdict){true, "taken, though it is no ELF file that names the kernel"};
    }
    tdb_resources_read(input, "sum", &from_ones);
    const bool is_whole = memcmp(&from_zeros, &from_ones, sizeof from_zeros) == 0;
    return (fuzz_verdict){true, is_whole ? NULL : "taken with a resource left unset"};
}

/* The line's last field, as the C library reads it. */
static double time_at_end(tdb_text line) {
    char field[128] = "";
    while (line.length > 0) {
        tdb_text_copy(tdb_text_take(&line, '\t'), field, sizeof field);
    }
    return strtod(field, NULL);
}

static const char *fault_of_result(tdb_text line, const tdb_report *report) {
    if (report->config[0] == '\0' || !tdb_text_starts_with(tdb_text_trim(line), report->config)) {
        return "read with another config than it has";
    }
    if (report->outcome.status != TDB_RAN_OK) {
        return report->outcome.note[0] != '\0' ? NULL : "read as a failure without a reason";
    }
    const double ratio = report->outcome.median_ns / time_at_end(line);
    const bool is_its_time = report->outcome.median_ns > 0 && ratio > 0.999999 && ratio < 1.000001;
    return is_its_time ? NULL : "read with a time that it does not have, or that is not positive";
}

/* Other lines than results are passed over by design, so it is judged by what it takes. */
fuzz_verdict fuzz_driver_output(tdb_text input) {
    tdb_problem problem;
    fuzz_verdict verdict = {false};
    tdb_problem_parse("gemm f16 m=64 n=64 k=64", &problem, NULL);
    while (input.length > 0) {
        const tdb_text line = tdb_text_take(&input, '\n');
        tdb_report report = {0};
        tdb_rocmlir_find_verdict(line);
        if (tdb_rocmlir_read_result(line, &problem, &report)) {
            verdict = fuzz_join((fuzz_verdict){true, fault_of_result(line, &report)}, verdict);
        }
    }
    return verdict;
}
