/* tunedb-ask: puts questions to an installed library on the stand-in, for `tunedb verify`. */
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

#include "ask/questions.h"
#include "ask/rounds.h"
#include "blas/launcher.h"
#include "cli/native.h"
#include "commands/invocation.h"
#include "commands/query.h"

enum {
    USUAL_TIMEOUT_S = 60,
    MAX_TIMEOUT_S = 86400,
};

static const tdb_blas_library *const libraries[] = {&tdb_hipblaslt_api, &tdb_rocblas_api};

/* As given, for starting this program again under the library's loader. */
static tdb_strings command_line;

static tdb_status find_library(const char *path, const tdb_blas_library **library,
                               tdb_error *error) {
    for (size_t position = 0; position < TDB_COUNT(libraries); position++) {
        *library = libraries[position];
        if (strstr(tdb_path_name(path), (*library)->name) != NULL) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(error, TDB_ERROR_USAGE, "%s is neither libhipblaslt.so nor librocblas.so",
                    path);
}

/* A library that hangs while it loads is ended by the alarm. */
static tdb_status load(const char *path, const tdb_asking *asking, tdb_error *error) {
    char *resolved = realpath(path, NULL);
    alarm(asking->timeout_s + USUAL_TIMEOUT_S);
    void *loaded = dlopen(resolved != NULL ? resolved : path, RTLD_LAZY);
    alarm(0);
    free(resolved);
    if (loaded == NULL) {
        return TDB_FAIL(error, TDB_ERROR_IO, "the library cannot be loaded: %s", dlerror());
    }
    return asking->library->bind(loaded, error);
}

static tdb_status answer_questions(tdb_invocation *run, const char *path, tdb_asking asking) {
    const char *file = tdb_argument(run, "questions");
    TDB_TRY(tdb_number_argument(run, "timeout", 1, MAX_TIMEOUT_S, &asking.timeout_s));
    TDB_TRY(load(path, &asking, run->error));
    tdb_buffer questions = {0};
    tdb_status status =
        tdb_read_questions(run->host, file != NULL ? file : "-", &questions, run->error);
    asking.questions = TDB_ITEMS(tdb_blas_question, questions);
    asking.count = TDB_ITEM_COUNT(tdb_blas_question, questions);
    status = status == TDB_OK ? tdb_ask_all(&asking, &run->out, run->error) : status;
    tdb_buffer_free(&questions);
    return status;
}

static tdb_status set_variables(tdb_invocation *run, const tdb_blas_library *library) {
    tdb_strings settings;
    TDB_TRY(tdb_all_arguments(run, "set", false, &settings));
    for (size_t position = 0; position < settings.count; position++) {
        const char *setting = settings.items[position];
        if ((strchr(setting, '=') != NULL ? putenv((char *)setting) : unsetenv(setting)) != 0) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--set takes NAME=VALUE, not '%s'",
                            setting);
        }
    }
    if (tdb_argument(run, "tables") != NULL) {
        setenv(library->tables_variable, tdb_argument(run, "tables"), 1);
    }
    return TDB_OK;
}

static tdb_status run_ask(tdb_invocation *run) {
    if (run->operands.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "name the shared library to ask");
    }
    const char *path = run->operands.items[0];
    tdb_device device;
    tdb_asking asking = {.device = &device,
                         .timeout_s = USUAL_TIMEOUT_S,
                         .is_verbose = tdb_argument(run, "verbose") != NULL};
    TDB_TRY(find_library(path, &asking.library, run->error));
    TDB_TRY(tdb_read_device(run, &device));
    if (tdb_was_launched()) {
        return answer_questions(run, path, asking);
    }
    TDB_TRY(set_variables(run, asking.library));
    tdb_launch_plan plan = {path, &device, tdb_usual_pci_id(&device), 1,
                            .is_this_program = run->operands.count == 1};
    plan.words = plan.is_this_program ? command_line.items : run->operands.items + 1;
    plan.word_count = plan.is_this_program ? command_line.count : run->operands.count - 1;
    TDB_TRY(tdb_number_argument(run, "pci-id", 0, UINT16_MAX, &plan.pci_id));
    return tdb_launch_on_stand_in(&plan, run->error);
}

static const tdb_option options[] = {
    {"arch", "ARCH", "the arch of the GPU to play, such as gfx942", NULL},
    {"gpu", "NAME", "a product, such as mi300x, in place of --arch and --cus", NULL},
    {"cus", "N", "its real CU count", NULL},
    {"pci-id", "N", "its PCI id, in decimal", NULL},
    {"tables", "FOLDER", "have the library read these tables in place of its own", NULL},
    {"set", "NAME[=VALUE]", "set a variable for the library, or unset it; may be repeated", NULL},
    {"questions", "FILE", "one a line; standard input by default", NULL},
    {"timeout", "SECONDS", "for one question; 60 by default", NULL},
    {"verbose", NULL, "pass on all that the library prints", NULL},
    {0},
};

static const tdb_command ask_command = {
    .name = "ask",
    .is_program = true,
    .usage = "(--arch ARCH | --gpu NAME) SHARED_LIBRARY [-- PROGRAM [ARGUMENT]...]",
    .summary = "Ask an installed BLAS library, or run its bench program, on a stand-in for HIP",
    .example = "echo 'top=8 gemm f16 m=64 n=64 k=64' | tunedb-ask --gpu mi300x libhipblaslt.so",
    .options = options,
    .run = run_ask,
};

int main(int argument_count, char **arguments) {
    const tdb_host host = tdb_native_open();
    command_line.items = (const char **)arguments + 1;
    command_line.count = argument_count > 0 ? (size_t)argument_count - 1 : 0;
    const int status = tdb_run_program(&host, &ask_command, command_line.items, command_line.count);
    tdb_native_close();
    return status;
}
