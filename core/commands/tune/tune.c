/* `tunedb tune` takes a workload to the installed library's fastest solutions for it. */
#include "commands/grid/measured_grid.h"
#include "commands/tune/cache.h"
#include "commands/tune/grid.h"
#include "commands/tune/report.h"
#include "commands/tune/words.h"
#include "commands/workload_input.h"

static tdb_status read_folder(tdb_tuner *tuner) {
    tdb_invocation *run = tuner->run;
    const char *given = tdb_argument(run, "output");
    if (given == NULL && tdb_argument(run, "rocmlir-build") != NULL) {
        tdb_buffer beside = {0};
        tdb_buffer_format(&beside, "%s.tuning", run->operands.items[0]);
        given = tdb_arena_take(&run->arena, &beside);
    }
    tdb_text folder = tdb_text_of(given != NULL ? given : "");
    while (tdb_text_ends_with(folder, "/")) {
        folder.length--;
    }
    if (given == NULL || folder.length == 0 || tdb_is_standard_output(given)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "name a folder for the results, as in -o tuned/");
    }
    if (tdb_text_contains(folder, "%a")) {
        return TDB_FAIL(
            run->error, TDB_ERROR_USAGE,
            "the folder's name cannot have %%a in it, which the worker takes for a shard's number");
    }
    tuner->folder = tdb_arena_copy(&run->arena, folder);
    TDB_TRY(tuner->folder != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    if (run->host->inspect(run->host->context, tuner->folder) == TDB_PATH_FILE) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "-o takes a folder, and %s is a file", given);
    }
    return tdb_path_in(run, tuner->folder, "results", ".debug", &tuner->results);
}

/* Fails when an option is given that this way of tuning does not take. */
static tdb_status refuse_options(const tdb_invocation *run, const char *way, const char *names) {
    for (size_t position = 0; position < run->setting_count; position++) {
        const char *name = run->settings[position].option->name;
        if (tdb_text_names(tdb_text_of(name), names)) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE, "%s takes no --%s", way, name);
        }
    }
    return TDB_OK;
}

#define OF_WORKLOADS "range model tp tokens data-type trans order validators python"

static tdb_status check_inputs(const tdb_invocation *run) {
    if (tdb_argument(run, "rocmlir-build") != NULL) {
        TDB_TRY(refuse_options(run, "--rocmlir-build",
                               OF_WORKLOADS
                               " grid loss largest db library workspace stand-in allow-emulated"));
        return run->operands.count == 1
                   ? TDB_OK
                   : TDB_FAIL(run->error, TDB_ERROR_USAGE,
                              "--rocmlir-build takes one file, that of MIGRAPHX_PROBLEM_CACHE");
    }
    if (tdb_argument(run, "grid") != NULL) {
        TDB_TRY(refuse_options(run, "--grid", OF_WORKLOADS));
        return run->operands.count == 0
                   ? TDB_OK
                   : TDB_FAIL(run->error, TDB_ERROR_USAGE,
                              "--grid takes no log. Put its kind in quotes: 'gemm bf16 transA'");
    }
    TDB_TRY(refuse_options(run, "tuning without --grid", "loss largest"));
    return tdb_check_workload_options(run);
}

/* What a later step would refuse is refused before any time is spent. */
static tdb_status read_options(tdb_tuner *tuner) {
    tdb_invocation *run = tuner->run;
    const char *range_text = tdb_argument(run, "range");
    const char *validators = tdb_argument(run, "validators");
    tdb_range range;
    if (run->host->run_worker == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_UNSUPPORTED,
                        "tune runs the worker on a GPU, which only the native tunedb can");
    }
    TDB_TRY(check_inputs(run));
    TDB_TRY(read_folder(tuner));
    TDB_TRY(tdb_seconds_argument(run, "budget", &tuner->budget_s));
    TDB_TRY(range_text != NULL ? tdb_range_parse(range_text, &range, run->error) : TDB_OK);
    if (validators != NULL && run->host->inspect(run->host->context, validators) != TDB_PATH_FILE) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--validators takes a file, and %s is none",
                        validators);
    }
    if (tdb_argument(run, "stand-in") != NULL && tdb_argument(run, "allow-emulated") == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "the stand-in's times are made up, and its winners would slow a real GPU "
                        "down. --allow-emulated writes them anyway");
    }
    return TDB_OK;
}

static tdb_status tune(tdb_tuner *tuner) {
    tdb_invocation *run = tuner->run;
    TDB_TRY(read_options(tuner));
    if (tdb_argument(run, "rocmlir-build") != NULL) {
        return tdb_tune_problem_cache(tuner);
    }
    if (tdb_argument(run, "grid") != NULL) {
        return tdb_tune_grid(tuner);
    }
    TDB_TRY(tdb_make_agenda(tuner));
    TDB_TRY(tdb_time_agenda(tuner));
    TDB_TRY(tdb_publish_winners(tuner));
    const bool was_interrupted = tuner->stopped_by != NULL && tdb_same(tuner->stopped_by, "signal");
    run->unanswered = was_interrupted || tdb_add_up_tuning(tuner).troubled_count > 0;
    if (tdb_argument(run, "json") != NULL) {
        tdb_write_tune_json(tuner);
        return TDB_OK;
    }
    return tdb_write_tune_text(tuner);
}

static tdb_status run_tune(tdb_invocation *run) {
    tdb_tuner *tuner = TDB_NEW(&run->arena, tdb_tuner, 1);
    TDB_TRY(tuner != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    tuner->run = run;
    const tdb_status status = tune(tuner);
    tdb_workload_free(&tuner->workload);
    tdb_audit_free(&tuner->audit);
    tdb_buffer_free(&tuner->problems);
    tdb_names_free(&tuner->keys);
    tdb_buffer_free(&tuner->verdicts);
    tdb_buffer_free(&tuner->gaps);
    tdb_buffer_free(&tuner->outputs);
    return status;
}

static const tdb_option options[] = {
    {"output", "FOLDER", "for the results and env.sh; the same command resumes there", NULL},
    {"budget", "TIME", "stop timing after this long, such as 10m", NULL},
    {"space", "NAME", "learned (the default) times the likely winners, and exhaustive all", NULL},
    {"range", "n=1..8192", "also serve these values of a size, for each weight's shape", NULL},
    {"db", "FOLDER", "the ROCm or Python environment of your program; by default this machine's",
     NULL},
    {"grid", "KIND", "make this GPU a table for all sizes of one kind, such as 'gemm bf16 transA'",
     NULL},
    TDB_LOSS_OPTION,
    {"largest", "N", "of the grid's sizes (8192)", NULL},
    {"rocmlir-build", "FOLDER", "tune MIGraphX's problem cache, with this build of rocMLIR", NULL},
    {"library", "NAME", "put every GEMM to hipblaslt, rocblas or cublaslt", NULL},
    {"workspace", "BYTES", "your program's; by default 128 MiB, and for rocBLAS its own", NULL},
    TDB_MODEL_OPTIONS,
    TDB_TABLE_OPTIONS,
    {"arch", "ARCH", "use the GPUs of this arch", NULL},
    {"gpu", "NAME", "the same by product, such as mi300x", NULL},
    {"cus", "N", "and of this CU count", NULL},
    {"devices", "LIST", "the GPUs to use, such as 0,2; all of one kind by default", NULL},
    {"timeout", "TIME", "for one solution; 30 seconds by default", NULL},
    {"retry", NULL, "run the solutions that failed before again", NULL},
    {"validators", "FILE", "also write a TunableOp file, with the validators of this one", NULL},
    {"python", "PROGRAM", "the same with those of this Python's PyTorch", NULL},
    {"stand-in", NULL, "play the GPU of --gpu or --arch, with made-up times", NULL},
    {"allow-emulated", NULL, "take such times for real ones", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_tune_command = {
    .name = "tune",
    .usage = "LOG... -o FOLDER [--budget TIME] [--range n=1..8192]",
    .summary = "Find the installed BLAS's fastest kernels for a workload, and have it use them",
    .example = "tunedb tune model.log -o tuned/ --budget 10m",
    .options = options,
    .run = run_tune,
};
