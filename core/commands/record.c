/* `tunedb record` runs a program with the libraries' logging on, and keeps one log of it. */
#include <inttypes.h>

#include "commands/arguments.h"
#include "support/escape.h"
#include "support/folder.h"

/* Its lines go to standard error, one for each convolution. */
#define MIOPEN_CALL "MIOpen(HIP): Command ["

static const tdb_variable variables[] = {
    {"HIPBLASLT_LOG_MASK", "32", false},
    {"HIPBLASLT_LOG_LEVEL", NULL, false}, /* it would override the mask */
    {"HIPBLASLT_LOG_FILE", NULL, true},
    {"ROCBLAS_LAYER", "2", false},
    {"ROCBLAS_LOG_BENCH_PATH", NULL, true},
    {"MIOPEN_ENABLE_LOGGING_CMD", "1", false},
    {"MIGRAPHX_MLIR_TUNING_CFG", NULL, true},
    {"AITER_LOG_TUNED_CONFIG", "1", false},
    {"PYTHONUNBUFFERED", "1", false}, /* as its output is no longer a terminal */
    {0},
};

static void tell_of_replaced_variables(const tdb_host *host) {
    for (const tdb_variable *each = variables; each->name != NULL; each++) {
        const char *given = host->environment(host->context, each->name);
        if (given != NULL && given[0] != '\0' &&
            (each->value == NULL || !tdb_same(given, each->value))) {
            tdb_host_tell(host, "tunedb: note: your %s does not apply during the recording",
                          each->name);
        }
    }
}

static void tell_outcome(const tdb_host *host, const tdb_recording *recording) {
    tdb_buffer path = {0};
    tdb_escape_shell(&path, tdb_text_of(recording->log));
    if (recording->call_count == 0) {
        tdb_host_tell(host,
                      "tunedb: warning: no ROCm library logged a call, so %s has only the "
                      "program's own output. Calls in a container or on another node are not seen",
                      tdb_buffer_string(&path));
    } else {
        tdb_host_tell(host, "Recorded %" PRIu64 " call%s. Next: tunedb audit %s",
                      recording->call_count, tdb_plural(recording->call_count),
                      tdb_buffer_string(&path));
    }
    tdb_buffer_free(&path);
}

static tdb_status run_record(tdb_invocation *run) {
    const tdb_host *host = run->host;
    const char **command = TDB_NEW(&run->arena, const char *, run->operands.count + 1);
    TDB_TRY(command != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    memcpy(command, run->operands.items, run->operands.count * sizeof *command);
    tdb_recording recording = {command, tdb_argument(run, "output"), variables,
                               (const char *[]){".gemm", ".conv", NULL},
                               .hidden_start = MIOPEN_CALL};
    if (command[0] == NULL || recording.log == NULL || tdb_is_standard_output(recording.log) ||
        tdb_path_has_ending(recording.log, ".gz")) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "name a plain file for the log, and then your program, as in: %s",
                        tdb_record_command.example);
    }
    TDB_TRY(tdb_check_is_no_input(run, run->operands, "the log", recording.log));
    if (host->record == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_UNSUPPORTED,
                        "this build runs no programs. Use the tunedb of the wheel or the .deb");
    }
    tell_of_replaced_variables(host);
    TDB_TRY(host->record(host->context, &recording, run->error));
    tell_outcome(host, &recording);
    run->passed_status = recording.exit_status;
    return TDB_OK;
}

static const tdb_option options[] = {
    {"output", "LOG", "for the libraries' calls and the program's output", NULL},
    {0},
};

const tdb_command tdb_record_command = {
    .name = "record",
    .usage = "-o LOG -- COMMAND...",
    .summary = "Run a program, and log its calls of ROCm's libraries for audit and tune",
    .example = "tunedb record -o run.log -- python serve.py",
    .options = options,
    .takes_command = true,
    .run = run_record,
};
