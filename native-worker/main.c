/* The command line of `tunedb-worker`. */
#include <signal.h>

#include "blas/launcher.h"
#include "blas/loading.h"
#include "cli/native.h"
#include "commands/invocation.h"
#include "process/signals.h"
#include "supervisor/supervisor.h"

/* As given, for starting this program again on the stand-in. */
static tdb_strings command_line;

static tdb_status run_worker(tdb_invocation *run) {
    if (run->setting_count == 0 && run->operands.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "give --problems FILE and -o RESULTS.debug. See `tunedb-worker --help`");
    }
    if (tdb_argument(run, "stand-in") != NULL && !tdb_was_launched()) {
        return tdb_restart_on_stand_in(run, command_line);
    }
    tdb_job job;
    tdb_status status = tdb_job_open(run, &job);
    status = status == TDB_OK ? tdb_supervise(&job) : status;
    tdb_job_close(&job);
    return status;
}

static const tdb_option options[] = {
    {"problems", "FILE", "lines or a table of problems; - is standard input", NULL},
    {"data-type", "TYPES", "for problems that name none, such as f16,bf16", NULL},
    {"output", "FILE", "the results to add to and resume from; %a is the shard's number", NULL},
    {"backend", "NAME", "gpu (the default), cpu, blas, rocmlir, exec or replay", NULL},
    {"kernel", "NAME|FILE", "a built-in kernel (gemm), or a kernel's description", NULL},
    {"space", "NAME", "quick (the default), greedy, learned, exhaustive, or rocMLIR's full", NULL},
    {"configs", "FILE", "time these configs, one a line, in place of a space", NULL},
    {"top", "N", "time only the first N of the quick list", NULL},
    {"no-splitk", NULL, "leave out the configs that split K", NULL},
    {"db", "SOURCE", "has the quick lists and picks (the bundled one); blas: the installation",
     NULL},
    {"arch", "ARCH", "use GPUs of this arch, or assume it where none is needed", NULL},
    {"gpu", "NAME", "the same by product, such as mi300x", NULL},
    {"cus", "N", "the device's CU count", NULL},
    {"devices", "LIST", "the GPUs to use, such as 0,2, or all", NULL},
    {"shard", "I/N", "take every Nth problem, from the Ith (0 is the first) on", NULL},
    {"timeout", "TIME", "for one candidate, such as 90 or 5m", NULL},
    {"budget", "TIME", "stop after this long, such as 8h", NULL},
    {"retry", NULL, "run the candidates that failed before again", NULL},
    {"no-retime", NULL, "do not time the leaders again", NULL},
    {"dry-run", NULL, "only count the candidates, and what each rule removes", NULL},
    {"jobs", "N", "how many compiles run at once; one for each CPU by default", NULL},
    {"cache", "DIR", "for compiled kernels; ~/.cache/tunedb by default", NULL},
    {"compiler", "PROGRAM", "for --backend cpu, or for --dry-run, where hiprtc is one too", NULL},
    {"rocmlir-build", "DIR", "rocmlir: the build folder", NULL},
    {"verify", "MODE", "rocmlir: check winners on the gpu (the default) or cpu, or none", NULL},
    {"command", "CMD", "exec: reads TUNEDB_PROBLEM and TUNEDB_CONFIG, and prints nanoseconds",
     NULL},
    {"library", "NAME", "blas: hipblaslt, rocblas or cublaslt; exec: whose configs it takes", NULL},
    {"range", "n=1..8192", "blas: also measure a ladder of this size for each weight's shape",
     NULL},
    {"workspace", "BYTES", "blas: the caller's; by default 128 MiB, and for rocBLAS its own", NULL},
    {"deterministic", NULL, "blas: forbid rocBLAS to sum atomically", NULL},
    {"stand-in", NULL, "blas: play the GPU of --gpu or --arch, with made-up times", NULL},
    {"replay", "FILE", "replay: the measurements to answer from; may be repeated", NULL},
    TDB_JSON_OPTION,
    {0},
};

static const tdb_command worker_command = {
    .name = "worker",
    .is_program = true,
    .usage = "(PROBLEM | --problems FILE) -o RESULTS.debug [OPTIONS]",
    .summary = "Time a kernel's configs on this node's GPUs. The same command resumes",
    .example = "tunedb-worker --problems shapes.csv --space greedy --budget 8h -o results.debug",
    .options = options,
    .run = run_worker,
};

int main(int argument_count, char **arguments) {
    const tdb_host host = tdb_native_open();
    command_line.items = (const char **)arguments + 1;
    command_line.count = argument_count > 0 ? (size_t)argument_count - 1 : 0;
    const int status =
        tdb_run_program(&host, &worker_command, command_line.items, command_line.count);
    tdb_native_close();
    /* A shell or a scheduler must see that the job did not end by itself. */
    if (tdb_stop_signal() != 0) {
        signal(tdb_stop_signal(), SIG_DFL);
        raise(tdb_stop_signal());
    }
    return status;
}
