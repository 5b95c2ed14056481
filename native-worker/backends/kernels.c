/* The back ends that run a HIP kernel: on a GPU, or on the emulator. */
#include <stdio.h>

#include "backends/backend.h"
#include "backends/devices.h"
#include "bench/bench.h"
#include "compile/compiler.h"
#include "runtime/emulator.h"

static tdb_survey survey;

static tdb_status load_kernel(tdb_job *job, const char *name) {
    TDB_TRY(tdb_job_load_kernel(job, name));
    return tdb_kernel_check_runnable(job->kernel, job->run->error);
}

static tdb_status open_kernel(tdb_job *job) {
    const char *name = tdb_argument(job->run, "kernel");
    return name != NULL ? load_kernel(job, name) : TDB_OK;
}

/* The built-in one for the first problem, which can be read only once the device is known. */
static tdb_status open_usual_kernel(tdb_job *job) {
    TDB_TRY(tdb_list_problems(job->run, job->db, &job->provenance.device, &job->problems));
    return load_kernel(job, tdb_job_problem(job, 0)->operation == TDB_SCAN ? "scan" : "gemm");
}

static tdb_status open_compiler(tdb_job *job, tdb_compiler_kind kind, const char *runtime) {
    if (job->provenance.device.facts == NULL) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                        "the wave size and LDS of %s are unknown. Add it to db/devices.txt",
                        job->provenance.device.arch);
    }
    TDB_TRY(job->kernel == NULL ? open_usual_kernel(job) : TDB_OK);
    TDB_TRY(tdb_compiler_open(job, kind, &job->compiler));
    char toolchain[256];
    snprintf(toolchain, sizeof toolchain, "%s%s%s", runtime, runtime[0] != '\0' ? ", " : "",
             job->compiler->version);
    tdb_set_label(job->provenance.toolchain, sizeof job->provenance.toolchain, toolchain);
    return TDB_OK;
}

static tdb_status open_dry_run(tdb_job *job) {
    TDB_TRY(tdb_assume_device(job, NULL));
    const char *compiler = tdb_argument(job->run, "compiler");
    const tdb_arch *facts = job->provenance.device.facts;
    const bool run_time = compiler != NULL ? tdb_text_names(tdb_text_of(compiler), "hiprtc nvrtc")
                                           : facts != NULL && facts->family == TDB_FAMILY_NVIDIA;
    return open_compiler(job, run_time ? TDB_COMPILER_RUN_TIME : TDB_COMPILER_CLANG, "");
}

static tdb_status open_gpu(tdb_job *job) {
    TDB_TRY(open_kernel(job));
    if (job->dry_run && (tdb_argument(job->run, "arch") || tdb_argument(job->run, "gpu"))) {
        return open_dry_run(job);
    }
    TDB_TRY(tdb_choose_gpus(job, &survey,
                            "Check ROCM_PATH, and that you may use /dev/kfd (group render). With "
                            "no GPU, try --dry-run --arch gfx942, or --backend cpu"));
    return open_compiler(job, TDB_COMPILER_RUN_TIME, survey.version);
}

static tdb_status open_cpu(tdb_job *job) {
    TDB_TRY(open_kernel(job));
    TDB_TRY(tdb_assume_device(job, "gfx942"));
    return open_compiler(job, TDB_COMPILER_HOST, "emulator");
}

static tdb_status start(const tdb_job *job, int device, tdb_bench *bench, tdb_error *error) {
    bench->job = job;
    if (job->backend == &tdb_cpu_backend) {
        bench->hip = tdb_emulator((unsigned)job->provenance.device.facts->wave_size);
    } else {
        TDB_TRY(tdb_vendor_load(survey.vendor, &bench->hip, error));
        bench->cache_bytes = survey.gpus[device].cache_bytes;
    }
    TDB_TRY(tdb_hip_check(&bench->hip, bench->hip.set_device(device), "taking the device", error));
    return tdb_bench_start(bench, error);
}

static void perform(const tdb_job *job, const tdb_task *task, int channel, tdb_report *report) {
    (void)channel;
    static tdb_bench bench;
    tdb_error error;
    tdb_status status = TDB_OK;
    if (task->kind == TDB_TASK_START) {
        status = start(job, task->device, &bench, &error);
    } else if (task->kind == TDB_TASK_PREPARE) {
        status = tdb_bench_prepare(&bench, tdb_job_problem(job, task->problem), &error);
    } else {
        status = tdb_bench_measure(&bench, task, report, &error);
    }
    if (status != TDB_OK) {
        tdb_outcome_fail(&report->outcome,
                         status == TDB_ERROR_LIMIT ? TDB_RAN_INVALID : TDB_RAN_CRASHED, "%s",
                         error.message);
    }
}

const tdb_backend tdb_gpu_backend = {
    .name = "gpu",
    .library = "custom",
    .timeout_s = 30,
    .retime_passes = 5,
    .open = open_gpu,
    .perform = perform,
};

const tdb_backend tdb_cpu_backend = {
    .name = "cpu",
    .library = "custom",
    .timeout_s = 120,
    .retime_passes = 1,
    .open = open_cpu,
    .perform = perform,
};
