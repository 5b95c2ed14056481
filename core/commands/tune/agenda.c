/* Decides which library runs each problem of a workload, and in what order they are tuned. */
#include "commands/consulting.h"
#include "commands/describe.h"
#include "commands/local.h"
#include "commands/opening.h"
#include "commands/query.h"
#include "commands/tune/tuner.h"
#include "commands/workload_input.h"
#include "machine/archs.h"
#include "machine/build_mark.h"

/* Only for ranking problems. The worker finds out which GPU there is. */
#define USUAL_NVIDIA_GPU "h100"

static bool is_for_cublaslt(const tdb_tuner *tuner) {
    const char *name = tdb_argument(tuner->run, "library");
    return name != NULL && tdb_text_names(tdb_text_of(name), TDB_CUBLASLT);
}

tdb_status tdb_choose_tuned_device(tdb_tuner *tuner) {
    tdb_invocation *run = tuner->run;
    if (tdb_argument(run, "arch") != NULL || tdb_argument(run, "gpu") != NULL) {
        return tdb_read_device(run, &tuner->device);
    }
    if (is_for_cublaslt(tuner)) {
        return tdb_device_init(&tuner->device, NULL, USUAL_NVIDIA_GPU, 0, run->error);
    }
    TDB_TRY(tdb_take_local_gpu(run, 0, &tuner->device));
    if (tuner->device.arch[0] == '\0' || tdb_argument(run, "stand-in") != NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "%s. `--stand-in --gpu NAME --allow-emulated` tries tuning out on made-up "
                        "times",
                        tuner->device.arch[0] == '\0'
                            ? "tuning needs a GPU, and `tunedb doctor` finds none here"
                            : "the stand-in needs the name of a GPU");
    }
    return TDB_OK;
}

static tdb_status add_if_usable(tdb_tuner *tuner, const tdb_installable *kind) {
    tdb_invocation *run = tuner->run;
    tdb_installation found;
    tdb_supported_archs archs;
    TDB_TRY(tdb_choose_installation(run, kind, &found));
    if (found.tables == NULL || found.shared_library == NULL) {
        return TDB_OK;
    }
    tdb_path beneath;
    found.tables = tdb_arena_copy(
        &run->arena, tdb_text_of(tdb_tables_beneath(run->host, found.tables, &beneath)));
    TDB_TRY(found.tables != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    TDB_TRY(tdb_list_supported_archs(run->host, &found, &run->arena, &archs, run->error));
    if (tdb_support_of(archs, tuner->device.arch) != TDB_SUPPORT_NOTHING) {
        tuner->libraries[tuner->library_count++] =
            (tdb_tuned_library){kind->name, kind->title, .installation = found};
    }
    return TDB_OK;
}

tdb_status tdb_find_tuned_libraries(tdb_tuner *tuner) {
    const tdb_invocation *run = tuner->run;
    const char *name = tdb_argument(run, "library");
    const tdb_installable *named = tdb_installable_find(name);
    if (is_for_cublaslt(tuner)) {
        tuner->libraries[tuner->library_count++] =
            (tdb_tuned_library){TDB_CUBLASLT, .title = "cuBLASLt"};
        return TDB_OK;
    }
    if (name != NULL && named == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--library takes hipblaslt, rocblas or cublaslt, not '%s'", name);
    }
    for (size_t position = 0;
         position < tdb_smaller(tdb_installable_count(), TDB_MAX_TUNED_LIBRARIES); position++) {
        const tdb_installable *kind = tdb_installable_at(position);
        TDB_TRY(named == NULL || named == kind ? add_if_usable(tuner, kind) : TDB_OK);
    }
    return tuner->library_count > 0
               ? TDB_OK
               : TDB_FAIL(
                     run->error, TDB_ERROR_USAGE,
                     "no %s with kernels for %s was found. Name the ROCm or the Python "
                     "environment of your program with --db; `tunedb doctor` lists what is found",
                     named != NULL ? named->title : "hipBLASLt or rocBLAS", tuner->device.arch);
}

/* cuBLASLt has none, so the bundled ones serve for estimating times. */
static tdb_status open_tables(tdb_tuner *tuner, const tdb_db **db) {
    tdb_invocation *run = tuner->run;
    const char *folders[TDB_MAX_TUNED_LIBRARIES];
    run->sources.is_lazy = true;
    run->sources.arch = tuner->device.arch;
    if (is_for_cublaslt(tuner)) {
        TDB_TRY(tdb_open_any_sources(run, false, db));
        return *db != NULL ? TDB_OK
                           : TDB_FAIL(run->error, TDB_ERROR_IO, "the bundled database is missing");
    }
    for (size_t library = 0; library < tuner->library_count; library++) {
        folders[library] = tuner->libraries[library].installation.tables;
    }
    TDB_TRY(tdb_open_named(run, folders, tuner->library_count, &run->sources));
    *db = run->sources.db;
    return TDB_OK;
}

/* The count of libraries for a name that none has. */
static size_t find_library(const tdb_tuner *tuner, const char *name) {
    size_t library = 0;
    while (library < tuner->library_count && !tdb_same(tuner->libraries[library].name, name)) {
        library++;
    }
    return library;
}

/* Why no library here is to be tuned for the record, or NULL. --library takes every GEMM. */
static const char *find_objection(const tdb_tuner *tuner, const tdb_record *record) {
    if (record->is_of_migraphx && tdb_argument(tuner->run, "library") == NULL) {
        return "it is a problem of MIGraphX's, whose cache is tuned with --rocmlir-build";
    }
    if (record->problem.operation != TDB_GEMM) {
        return "it is no GEMM, and a BLAS library runs nothing else";
    }
    if (tdb_argument(tuner->run, "library") != NULL) {
        return NULL;
    }
    if (record->library != NULL && tdb_installable_find(record->library) == NULL) {
        return "it is no call of hipBLASLt or rocBLAS. --library tunes it all the same";
    }
    if (record->caller != NULL && find_library(tuner, record->caller) == tuner->library_count) {
        return "its library is not installed, or has no kernels for this GPU. --library puts it to "
               "another";
    }
    return NULL;
}

/* The audit passes over a record that has no calls. */
static void assign_libraries(tdb_tuner *tuner) {
    const tdb_installable *usual = tuner->libraries[0].installation.kind;
    for (size_t position = 0; position < tdb_workload_size(&tuner->workload); position++) {
        tdb_record *record = tdb_workload_at(&tuner->workload, position);
        const char *objection = find_objection(tuner, record);
        if (objection != NULL) {
            char text[256];
            tdb_error cause;
            tdb_problem_format(&record->problem, text, sizeof text);
            tdb_error_set(&cause, TDB_ERROR_UNSUPPORTED, "%s", objection);
            tdb_workload_skip(&tuner->workload, &cause, tdb_text_of(text), record->calls);
            record->calls = 0;
        }
        if (record->order == TDB_OWN_ORDER) {
            record->order = TDB_COLUMN_MAJOR;
        }
        if (record->caller == NULL || tdb_argument(tuner->run, "library") != NULL) {
            record->caller = usual != NULL ? usual->name : NULL;
        }
        record->library = usual != NULL ? usual->library : NULL;
        record->config = NULL;
    }
}

typedef struct {
    uint64_t library;
    tdb_problem problem;
} agenda_key;

static tdb_text write_key(agenda_key *key, size_t library, const tdb_problem *problem) {
    *key = (agenda_key){library, tdb_problem_canonical(problem)};
    return (tdb_text){(const char *)key, sizeof *key};
}

tdb_tuned_problem *tdb_find_on_agenda(const tdb_tuner *tuner, size_t library,
                                      const tdb_problem *problem) {
    agenda_key key;
    const uint32_t number = tdb_names_find(&tuner->keys, write_key(&key, library, problem));
    return number != TDB_NO_NAME ? tdb_tuned_at(tuner, number) : NULL;
}

/* rocBLAS hands some calls to hipBLASLt, whose tables then decide. */
static size_t find_runner(const tdb_tuner *tuner, const tdb_record *record) {
    const size_t own = record->caller != NULL ? find_library(tuner, record->caller) : 0;
    if (!tuner->audit.inquiry.answer.is_forwarded) {
        return own;
    }
    const size_t other = find_library(tuner, tuner->libraries[own].installation.kind->library);
    return other < tuner->library_count ? other : own;
}

static tdb_status add_problem(tdb_tuner *tuner, const tdb_audited *audited) {
    tdb_error *error = tuner->run->error;
    const tdb_record *record = tdb_workload_at(&tuner->workload, audited->entry);
    TDB_TRY(tdb_audit_ask(&tuner->audit, audited->entry, error));
    tdb_problem problem = record->problem;
    tdb_problem_reorder(&problem, record->order, TDB_COLUMN_MAJOR);
    tdb_problem_tidy(&problem);
    const size_t library = find_runner(tuner, record);
    agenda_key key;
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&tuner->keys, write_key(&key, library, &problem), &number, error));
    if (number == tdb_tuned_count(tuner)) {
        tdb_buffer_add(&tuner->problems, &(tdb_tuned_problem){library, .problem = key.problem},
                       sizeof(tdb_tuned_problem));
        TDB_TRY(tdb_buffer_status(&tuner->problems, error));
        tuner->libraries[library].problem_count++;
    }
    /* One that is there already is a forwarded call that both libraries logged. */
    tdb_tuned_problem *listed = tdb_tuned_at(tuner, number);
    if (audited->calls > listed->calls) {
        tuner->libraries[library].time_us += audited->time_us - listed->time_us;
        tuner->time_us += audited->time_us - listed->time_us;
        listed->time_us = audited->time_us;
        listed->calls = audited->calls;
    }
    return TDB_OK;
}

static tdb_status fail_without_problems(const tdb_tuner *tuner) {
    const tdb_workload *workload = &tuner->workload;
    const tdb_skip_example *last =
        &workload->examples[workload->example_count > 0 ? workload->example_count - 1 : 0];
    return TDB_FAIL(tuner->run->error, TDB_ERROR_INPUT, "nothing here can be tuned. Of %s: %s",
                    last->text, last->cause.message);
}

tdb_status tdb_make_agenda(tdb_tuner *tuner) {
    tdb_invocation *run = tuner->run;
    tdb_audit *audit = &tuner->audit;
    const tdb_db *db = NULL;
    TDB_TRY(tdb_choose_tuned_device(tuner));
    TDB_TRY(tdb_find_tuned_libraries(tuner));
    TDB_TRY(open_tables(tuner, &db));
    *audit = (tdb_audit){&tuner->workload, .weight = TDB_BY_TIME, .ignores_named_devices = true};
    TDB_TRY(tdb_read_query(run, db, &audit->query));
    audit->query.device = &tuner->device;
    TDB_TRY(tdb_read_workload(run, db, &tuner->workload));
    assign_libraries(tuner);
    TDB_TRY(tdb_reach_tables(run, NULL, &db));
    TDB_TRY(tdb_audit_run(audit, db, &run->arena, run->error));
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        TDB_TRY(add_problem(tuner, tdb_audit_at(audit, position)));
    }
    return tdb_tuned_count(tuner) > 0 ? TDB_OK : fail_without_problems(tuner);
}
