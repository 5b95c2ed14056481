/* Chooses the installation to time, and loads its library. */
#include "blas/loading.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "blas/launcher.h"
#include "cli/native.h"
#include "commands/consulting.h"
#include "commands/local.h"
#include "commands/query.h"
#include "machine/build_mark.h"
#include "process/child.h"

enum {
    LOADING_TIMEOUT_S = 120,
    SEVERAL_PLAYED_GPUS = 8,
};

static tdb_status choose_calls(const tdb_invocation *run, tdb_found_library *found) {
    static const tdb_timed_library *const libraries[] = {&tdb_timed_hipblaslt, &tdb_timed_rocblas,
                                                         &tdb_timed_cublaslt};
    const char *name = tdb_argument(run, "library");
    for (size_t position = 0; position < TDB_COUNT(libraries); position++) {
        found->calls = libraries[position];
        if (name == NULL || tdb_text_names(tdb_text_of(name), found->calls->name)) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                    "with --backend blas, --library takes hipblaslt, rocblas or cublaslt, not '%s'",
                    name);
}

static tdb_status choose_installation(tdb_invocation *run, const tdb_installable *kind,
                                      tdb_installation *chosen) {
    TDB_TRY(tdb_choose_installation(run, kind, chosen));
    if (chosen->shared_library == NULL || chosen->tables == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "no lib%s.so was found to time. Name its installation with --db or "
                        "ROCM_PATH; `tunedb doctor` lists what is found",
                        kind->name);
    }
    tdb_path beneath;
    chosen->tables = tdb_arena_copy(
        &run->arena, tdb_text_of(tdb_tables_beneath(run->host, chosen->tables, &beneath)));
    TDB_TRY(chosen->tables != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    unsetenv(kind->tables_variable);
    if (chosen->is_redirected) {
        setenv(kind->tables_variable, chosen->tables, 1);
    }
    return TDB_OK;
}

/* A log of every timed call would cost more than the calls do. */
static void silence_libraries(void) {
    static const char *const variables[] = {
        "HIPBLASLT_LOG_MASK", "HIPBLASLT_LOG_LEVEL", "HIPBLASLT_TUNING_FILE",
        "ROCBLAS_LAYER",      "TENSILE_DB",          "CUBLASLT_LOG_LEVEL",
    };
    for (size_t position = 0; position < TDB_COUNT(variables); position++) {
        unsetenv(variables[position]);
    }
    for (size_t position = 0; position < tdb_installable_count(); position++) {
        unsetenv(tdb_installable_at(position)->override_variable);
    }
}

tdb_status tdb_find_timed_library(tdb_invocation *run, tdb_found_library *found) {
    *found = (tdb_found_library){.vendor = tdb_cuda};
    TDB_TRY(choose_calls(run, found));
    const tdb_installable *kind = tdb_installable_find(found->calls->name);
    TDB_TRY(kind != NULL ? choose_installation(run, kind, &found->installation) : TDB_OK);
    silence_libraries();
    if (kind != NULL) {
        const char *stand_in = tdb_loaded_stand_in();
        found->is_on_stand_in = stand_in != NULL;
        found->vendor = tdb_rocm;
        found->vendor.runtime_user =
            stand_in != NULL ? stand_in : found->installation.shared_library;
    }
    return TDB_OK;
}

tdb_status tdb_restart_on_stand_in(tdb_invocation *run, tdb_strings command_line) {
    tdb_found_library found;
    tdb_device device;
    char helpers[PATH_MAX];
    TDB_TRY(tdb_find_timed_library(run, &found));
    if (found.installation.kind == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "the stand-in plays only AMD's GPUs");
    }
    TDB_TRY(tdb_read_device(run, &device));
    if (!tdb_native_find_in_prefix("libexec/tunedb", helpers, sizeof helpers)) {
        return TDB_FAIL(run->error, TDB_ERROR_IO, "the worker cannot tell where it is installed");
    }
    const tdb_launch_plan plan = {
        found.installation.shared_library,
        &device,
        .pci_id = tdb_usual_pci_id(&device),
        .gpu_count = tdb_argument(run, "devices") != NULL ? SEVERAL_PLAYED_GPUS : 1,
        .helpers = helpers,
        .is_this_program = true,
        .words = command_line.items,
        .word_count = command_line.count,
    };
    return tdb_launch_on_stand_in(&plan, run->error);
}

tdb_status tdb_load_timed_library(const tdb_found_library *found, void **library,
                                  tdb_error *error) {
    static const tdb_library_search cublaslt = {
        "CUDA_PATH", "/usr/local/cuda", "lib64", {"libcublasLt.so.13", "libcublasLt.so.12"}};
    const char *file = found->installation.shared_library;
    TDB_TRY(file != NULL ? tdb_open_file_as_library(file, library, error)
                         : tdb_open_library(&cublaslt, library, error));
    return found->calls->bind(*library, error);
}

typedef struct {
    char failure[sizeof(tdb_error){0}.message];
    size_t version; /* of cuBLASLt */
} loading_report;

static void load_in_child(const void *found, int channel) {
    loading_report report = {0};
    tdb_error error;
    void *library = NULL;
    size_t (*get_version)(void) = NULL;
    if (tdb_load_timed_library(found, &library, &error) != TDB_OK) {
        memcpy(report.failure, error.message, sizeof report.failure);
    } else if (tdb_bind(library, "cublasLtGetVersion", &get_version, NULL) == TDB_OK) {
        report.version = get_version();
    }
    tdb_channel_send(channel, &report, sizeof report);
}

tdb_status tdb_describe_build(const tdb_invocation *run, const tdb_found_library *found,
                              const char *arch, tdb_buffer *name, char mark[17]) {
    loading_report report;
    if (!tdb_child_ask(load_in_child, found, LOADING_TIMEOUT_S, &report, sizeof report)) {
        return TDB_FAIL(run->error, TDB_ERROR_IO, "the library crashes or hangs as it is loaded");
    }
    if (report.failure[0] != '\0') {
        return TDB_FAIL(run->error, TDB_ERROR_IO, "%s", report.failure);
    }
    if (found->installation.kind != NULL) {
        tdb_name_installation(&found->installation, name);
        return tdb_mark_build(run->host, found->installation.tables, arch, mark, run->error);
    }
    tdb_buffer_format(name, "cuBLASLt %zu.%zu.%zu", report.version / 10000,
                      report.version / 100 % 100, report.version % 100);
    snprintf(mark, 17, "%016zx", report.version);
    return TDB_OK;
}
