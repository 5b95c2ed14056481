/* The tools of MIOpen: where its files are, its options, and the words of its answers. */
#include <inttypes.h>

#include "libraries/keyed/tools/wording.h"
#include "libraries/library_tools.h"
#include "libraries/miopen/lookup/steps.h"
#include "libraries/miopen/tools/problems.h"
#include "libraries/miopen/tools/reader.h"
#include "libraries/miopen/tools/rows.h"
#include "libraries/miopen/tools/writer.h"

static void describe_keys(const tdb_step *step, tdb_buffer *text) {
    const tdb_miopen_question asked = TDB_STEP_DETAILS(tdb_miopen_question, step);
    tdb_miopen_conv conv;
    char key[TDB_MIOPEN_KEY_SIZE];
    tdb_miopen_describe(asked.problem, &conv);
    if (asked.has_narrow_result) {
        conv.tensors[TDB_MIOPEN_IN].type = conv.tensors[TDB_MIOPEN_OUT].type = TDB_I8;
    }
    tdb_miopen_write_find_key(&conv, key);
    tdb_buffer_format(text, "The find-db's key is %s", key);
    tdb_miopen_write_perf_key(&conv, key);
    tdb_buffer_format(text, " and the perf-db's is %s.", key);
}

static void describe_gpu(const tdb_step *step, tdb_buffer *text) {
    const tdb_miopen_gpu gpu = TDB_STEP_DETAILS(tdb_miopen_gpu, step);
    char base[TDB_MIOPEN_BASE_SIZE];
    tdb_miopen_write_base(&gpu, base);
    if (step->code == TDB_MIOPEN_ASSUMED_CUS) {
        tdb_buffer_format(text,
                          "HIP's count of multiprocessors is taken as %" PRIu32
                          ". --cus or --gpu gives it.",
                          gpu.count);
        return;
    }
    tdb_buffer_format(text, "The names of this GPU's files start with %s.", base);
    if (step->code == TDB_MIOPEN_HAS_XNACK) {
        tdb_buffer_add_string(text, " No shipped name has _xnack. Whether later releases leave it "
                                    "out for system files is not confirmed.");
    }
}

static void describe_solver(const tdb_step *step, tdb_buffer *text) {
    const tdb_miopen_solver_step solver = TDB_STEP_DETAILS(tdb_miopen_solver_step, step);
    tdb_buffer_add_text(text, solver.solver);
    if (step->code == TDB_MIOPEN_NEEDS_WORKSPACE) {
        tdb_buffer_format(text,
                          " needs a workspace of %" PRIu64 " bytes, which is more than is given.",
                          solver.workspace);
    } else if (step->code == TDB_MIOPEN_SWITCHED_OFF) {
        tdb_buffer_add_string(text, " is of an algorithm that a variable switches off.");
    } else if (step->code == TDB_MIOPEN_ZERO_TIME) {
        tdb_buffer_add_string(text, " wins with a time of 0, which is no real measurement.");
    } else if (step->code == TDB_MIOPEN_TIE) {
        tdb_buffer_add_string(text, " has the same time. MIOpen may take either in a tie.");
    } else {
        tdb_buffer_format(text,
                          " is the fastest, with %s%.4g ms and a workspace of %" PRIu64 " bytes.",
                          solver.ms < 0 ? "an estimate of " : "",
                          (double)(solver.ms < 0 ? -solver.ms : solver.ms), solver.workspace);
    }
}

// clang-format off
static const tdb_step_wording wordings[TDB_MIOPEN_STEP_COUNT] = {
    [TDB_MIOPEN_CANNOT_SAY] = {"abort",
        "MIOpen has no convolution with these types, or with unequal padding on two sides.", NULL},
    [TDB_MIOPEN_ASKS] = {"key", NULL, describe_keys},
    [TDB_MIOPEN_ASSUMED_CUS] = {"assumption", NULL, describe_gpu},
    [TDB_MIOPEN_NAMES_FILES] = {"device", NULL, describe_gpu},
    [TDB_MIOPEN_HAS_XNACK] = {"device", NULL, describe_gpu},
    [TDB_MIOPEN_SYSTEM_FILE] = {"table", "The system's find-db is {}.", NULL},
    [TDB_MIOPEN_BORROWED_FILE] = {"table",
        "No system file has that name, so the one with the nearest count is taken: {}. Builds of "
        "2024 would use no file; --miopen-files 2024 shows that.", NULL},
    [TDB_MIOPEN_USER_FILE] = {"table", "The user's find-db is {}.", NULL},
    [TDB_MIOPEN_UNUSED_USER_FILE] = {"table",
        "{} is not read, as it is of another CU count or version. --miopen-version names the "
        "installed one.", NULL},
    [TDB_MIOPEN_NO_SYSTEM_FILE] = {"table", "The system has no find-db for this GPU.", NULL},
    [TDB_MIOPEN_DISABLED] = {"table", "{} is set, so those files are not read.", NULL},
    [TDB_MIOPEN_NORMAL_MODE] = {"assumption",
        "The find mode is NORMAL, so a Find call times the solvers anew. This answer is for a call "
        "in immediate mode.", NULL},
    [TDB_MIOPEN_ASSUMED_BYTES] = {"assumption",
        "The result is taken to be of 8-bit integers, as only that has a record. out=i32 says otherwise.", NULL},
    [TDB_MIOPEN_RECORD] = {"row", "{place} is its record.", NULL},
    [TDB_MIOPEN_HIDDEN_RECORD] = {"row", "The user's record hides all of the system's, at {place}.", NULL},
    [TDB_MIOPEN_NEEDS_WORKSPACE] = {"rejected", NULL, describe_solver},
    [TDB_MIOPEN_SWITCHED_OFF] = {"rejected", NULL, describe_solver},
    [TDB_MIOPEN_FASTEST] = {"pick", NULL, describe_solver},
    [TDB_MIOPEN_ZERO_TIME] = {"defect", NULL, describe_solver},
    [TDB_MIOPEN_TIE] = {"tie", NULL, describe_solver},
    [TDB_MIOPEN_ASSUMED_APPLICABLE] = {"assumption",
        "Assumed: this build has the solver, and its own code accepts the problem and the parameters.", NULL},
    [TDB_MIOPEN_PARAMETERS] = {"parameters", "Its parameters are from {place}.", NULL},
    [TDB_MIOPEN_NO_PARAMETERS] = {"parameters",
        "No perf-db has parameters for it. It takes its defaults, if it has any.", NULL},
    [TDB_MIOPEN_NO_RECORD] = {"miss", "No record has that key, and MIOpen tries no other.", NULL},
    [TDB_MIOPEN_NEAR_BATCH] = {"near", "The batch size {size} has a record, at {place}.", NULL},
    [TDB_MIOPEN_NEAR_FILE] = {"near", "A file that is not read has a record, at {place}.", NULL},
    [TDB_MIOPEN_SEARCHES] = {"undetermined",
        "A Find call then compiles and times solvers. That costs time at start-up, but the kernel "
        "that follows is a measured one. A call in immediate mode gets a solver by estimate.", NULL},
    [TDB_MIOPEN_FALLS_BACK] = {"undetermined",
        "In the find mode FAST, a solver is chosen by estimate and never timed, so it may be slow.", NULL},
};
// clang-format on

static const char *describe_step(const tdb_step *step, tdb_buffer *text) {
    return tdb_word_keyed_step(&wordings[step->code], step, text);
}

static void describe_answer(const tdb_answer *answer, tdb_buffer *text) {
    if (answer->table != NULL) {
        tdb_describe_row_answer("MIOpen", answer, text);
    } else if (answer->match == TDB_MATCH_NONE) {
        tdb_buffer_add_string(text, "MIOpen cannot be given this problem.");
    } else {
        tdb_buffer_add_string(text, "MIOpen has no record that serves this problem, and would "
                                    "choose a solver as it runs.");
    }
}

/* A solver's parameters are opaque. */
static void describe_config(const tdb_query *query, const char *config, tdb_config_view *view) {
    (void)query;
    tdb_text parameters = tdb_text_of(config);
    const tdb_text solver = tdb_text_take(&parameters, ':');
    view->field_count = 0;
    if (parameters.length > 16) {
        tdb_text_copy(solver, view->label, sizeof view->label);
    }
}

TDB_DEFINE_KEYED_COVERAGE(tdb_miopen_words)

static const tdb_place places[] = {
    {.role = TDB_MIOPEN_SYSTEM_ROLE,
     .variable = "MIOPEN_SYSTEM_DB_PATH",
     .in_packages = "torch/share/miopen/db _rocm_sdk_libraries*/share/miopen/db",
     .in_rocm = "share/miopen/db"},
    {.role = TDB_MIOPEN_USER_ROLE, .variable = "MIOPEN_USER_DB_PATH", .in_home = ".config/miopen"},
    {0},
};

static const char *const tuning_paths[] = {"/projects/miopen/src/kernels/*db.txt*",
                                           "/src/kernels/*db.txt*", NULL};
static const tdb_repository repositories[] = {
    {"miopen", "https://github.com/ROCm/rocm-libraries.git", tuning_paths, .is_apart = true}, {0}};

static const tdb_policy_info policies[] = {
    {"miopen", .help = "the fastest solver of the user's or the system's record"}, {0}};

static const tdb_option options[] = {
    {"workspace", "BYTES", "that a Find call gives; by default there is no limit", NULL},
    {"miopen-files", "VINTAGE", "2024 for a build that takes only a file of the GPU's own name",
     NULL},
    {"miopen-version", "VERSION",
     "as in the names of the user's files; by default the installed or the highest", NULL},
    {0},
};

#define AS_OPTION(variable) {#variable, #variable},
static const tdb_option_variable variables[] = {TDB_MIOPEN_VARIABLES(AS_OPTION){0}};

static const tdb_export_format formats[] = {
    {"miopen", "a folder of find-dbs and perf-dbs; files of one name are merged", "miopen/",
     .write = tdb_miopen_export, .merges = true}};

const tdb_library_tools tdb_miopen_tools = {
    .name = "miopen",
    .title = "MIOpen",
    .policies = policies,
    .options = options,
    .variables = variables,
    .reading = {.claims = tdb_miopen_claims,
                .read = tdb_miopen_read,
                .wants = tdb_miopen_wants,
                .check = tdb_miopen_check,
                .repositories = repositories,
                .places = places},
    .explaining =
        {.describe_step = describe_step,
         .describe_config = describe_config,
         .describe_answer = describe_answer,
         .variant_name = "kind",
         .undetermined_words = "has no record, which costs time at start-up",
         .undetermined_note =
             "A problem with no record in MIOpen costs time at start-up, for compiling and "
             "timing solvers. The kernel that follows is a measured one, unless the program "
             "uses immediate mode or MIOPEN_FIND_MODE=FAST."},
    .coverage = TDB_KEYED_COVERAGE(tdb_miopen_list_columns),
    .tuning = {.write_untuned = tdb_miopen_write_untuned},
    .export = {formats, TDB_COUNT(formats)},
};
