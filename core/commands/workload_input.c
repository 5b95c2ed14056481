/* Reads the logs of a command's operands, and the model of --model. */
#include "commands/workload_input.h"

#include "commands/query.h"
#include "support/lines.h"
#include "workloads/logs.h"
#include "workloads/models.h"

enum {
    MAX_RANKS = 4096
};

static tdb_status read_tokens(const tdb_invocation *run, tdb_model_request *request) {
    const char *given = tdb_argument(run, "tokens");
    tdb_text rest = tdb_text_of(given != NULL ? given : TDB_USUAL_TOKENS);
    do {
        int64_t *count = &request->tokens[request->token_count++];
        if (!tdb_text_to_integer(tdb_text_trim(tdb_text_take(&rest, ',')), count) || *count < 1 ||
            *count > INT32_MAX ||
            (rest.length > 0 && request->token_count == TDB_MAX_TOKEN_COUNTS)) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                            "--tokens takes up to %d counts from 1, as in " TDB_USUAL_TOKENS
                            ", not '%s'",
                            TDB_MAX_TOKEN_COUNTS, given);
        }
    } while (rest.length > 0);
    return TDB_OK;
}

/* A model's folder stands for the config in it. */
static tdb_status read_model(tdb_invocation *run, const char *libraries, tdb_workload *workload) {
    tdb_model_request request = {tdb_argument(run, "model"), .libraries = libraries};
    uint32_t ranks = 1;
    if (request.path == NULL) {
        return TDB_OK;
    }
    if (run->host->inspect(run->host->context, request.path) == TDB_PATH_FOLDER) {
        tdb_buffer path = {0};
        tdb_buffer_format(&path, "%s/config.json", request.path);
        request.path = tdb_arena_take(&run->arena, &path);
        TDB_TRY(request.path != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    }
    TDB_TRY(tdb_number_argument(run, "tp", 1, MAX_RANKS, &ranks));
    request.ranks = ranks;
    TDB_TRY(read_tokens(run, &request));
    TDB_TRY(tdb_read_model(run->host, &request, workload, run->error));
    return tdb_argument(run, "tokens") == NULL
               ? tdb_remark(&workload->notes, run->error,
                            "The counts of tokens were taken as " TDB_USUAL_TOKENS
                            ". --tokens gives others.")
               : TDB_OK;
}

tdb_status tdb_check_workload_options(const tdb_invocation *run) {
    const bool has_model = tdb_argument(run, "model") != NULL;
    if (run->operands.count == 0 && !has_model) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "give one or more logs or traces, or --model; - is standard input");
    }
    if (!has_model && (tdb_argument(run, "tp") != NULL || tdb_argument(run, "tokens") != NULL)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--tp and --tokens need --model");
    }
    return TDB_OK;
}

static tdb_status fail_without_problems(const tdb_invocation *run, const tdb_workload *workload) {
    tdb_error *error = run->error;
    const char *file = run->operands.count > 0 ? tdb_input_name(run->operands.items[0]) : "";
    if (workload->example_count > 0) {
        const tdb_error *cause = &workload->examples[0].cause;
        return tdb_blame(TDB_FAIL(error, TDB_ERROR_INPUT,
                                  "no record can be audited. The first is skipped: %s",
                                  cause->message),
                         error, cause->file, cause->line);
    }
    if (workload->kernel_names.count > 0) {
        return tdb_blame(
            TDB_FAIL(
                error, TDB_ERROR_INPUT,
                "this has kernels and times but no shapes, as a replayed graph does. Profile with "
                "record_shapes=True "
                "and graphs off (--enforce-eager, --disable-cuda-graph), or add a log or --model"),
            error, file, 0);
    }
    return tdb_blame(TDB_FAIL(error, TDB_ERROR_INPUT,
                              "no problem is in this log. HIPBLASLT_LOG_MASK=32, ROCBLAS_LAYER=2 "
                              "or MIOPEN_ENABLE_LOGGING_CMD=1 has a "
                              "program write one to standard error. A table needs a header with "
                              "columns such as m, n and k"),
                     error, file, 0);
}

tdb_status tdb_read_workload(tdb_invocation *run, const tdb_db *db, tdb_workload *workload) {
    tdb_device device = {0};
    tdb_record_sink settings;
    TDB_TRY(tdb_argument(run, "arch") != NULL || tdb_argument(run, "gpu") != NULL
                ? tdb_read_device(run, &device)
                : TDB_OK);
    TDB_TRY(tdb_prepare_sink(run, db, &device, &settings));
    TDB_TRY(
        tdb_read_logs(run->host, run->operands.items, run->operands.count, &settings, workload));
    TDB_TRY(read_model(run, settings.libraries, workload));
    return tdb_workload_size(workload) > 0 ? TDB_OK : fail_without_problems(run, workload);
}
