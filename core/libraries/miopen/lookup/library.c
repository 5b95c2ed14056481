/* MIOpen's rule: the fastest solver of the user's or else the system's record, with its parameters.
 */
#include "libraries/keyed/lookup/answering.h"
#include "libraries/miopen/lookup/keys.h"
#include "libraries/miopen/lookup/records.h"
#include "libraries/miopen/lookup/steps.h"

enum {
    USERS,
    SYSTEMS,
    OWNERS,
};

typedef struct {
    const tdb_keyed_tables *tables;
    const tdb_query *query;
    tdb_answer *answer;
    tdb_miopen_gpu gpu;
    tdb_miopen_conv conv;
    bool has_narrow_result;
    int64_t workspace;
    const tdb_keyed_table *find_dbs[OWNERS], *perf_dbs[OWNERS];
} asker;

static void trail_gpu(const asker *state, uint32_t code) {
    tdb_answer *answer = state->answer;
    if (tdb_has_trail(answer)) {
        tdb_step_fill(&answer->steps[answer->step_count], code, &state->gpu, sizeof state->gpu);
    }
    answer->step_count++;
}

static tdb_status choose_gpu(asker *state, tdb_error *error) {
    const tdb_query *query = state->query;
    const char *arch = tdb_query_option(query, "MIOPEN_DEVICE_ARCH");
    const char *vintage = tdb_query_option(query, "miopen-files");
    int64_t count = 0;
    if (vintage != NULL && !tdb_text_names(tdb_text_of(vintage), "2024 later")) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "--miopen-files takes 2024 or later, not '%s'",
                        vintage);
    }
    TDB_TRY(tdb_query_number(query, "MIOPEN_DEVICE_CU", &count, error));
    state->gpu = tdb_miopen_gpu_of(query->device);
    state->gpu.is_of_2024 = vintage != NULL && tdb_same(vintage, "2024");
    state->gpu.count = count > 0 && count <= UINT16_MAX ? (uint32_t)count : state->gpu.count;
    if (arch != NULL && arch[0] != '\0') {
        tdb_text name = tdb_text_of(arch);
        tdb_text_copy(tdb_text_take(&name, ':'), state->gpu.id, sizeof state->gpu.id);
    }
    if (query->device->cus == 0 && count == 0) {
        trail_gpu(state, TDB_MIOPEN_ASSUMED_CUS);
    }
    trail_gpu(state,
              strstr(state->gpu.id, "_xnack") ? TDB_MIOPEN_HAS_XNACK : TDB_MIOPEN_NAMES_FILES);
    return TDB_OK;
}

static bool is_disabled(const asker *state, const char *variable) {
    const bool is_so = tdb_query_switch(state->query, variable);
    if (is_so) {
        TDB_TRAIL_ABOUT(state->answer, TDB_MIOPEN_DISABLED, variable);
    }
    return is_so;
}

static bool has_mode(const asker *state, const char *option, const char *names) {
    const char *value = tdb_query_option(state->query, option);
    return value != NULL && tdb_text_names(tdb_text_of(value), names);
}

static bool is_in_normal_mode(const asker *state) {
    return has_mode(state, "MIOPEN_FIND_MODE", "normal 1 4") ||
           has_mode(state, "MIOPEN_FIND_ENFORCE",
                    "db_update search search_db_update db_clean 2 3 4 5");
}

static void trail_unused_user_file(const asker *state) {
    for (size_t position = 0; position < state->tables->count; position++) {
        const tdb_keyed_table *table = &state->tables->items[position];
        if ((table->flags & ~(uint32_t)TDB_MIOPEN_IS_STALE) == TDB_MIOPEN_IS_USERS &&
            table != state->find_dbs[USERS] &&
            tdb_same(tdb_keyed_info(table)->arch, state->query->device->arch)) {
            TDB_TRAIL_ABOUT(state->answer, TDB_MIOPEN_UNUSED_USER_FILE,
                            tdb_keyed_info(table)->origin);
        }
    }
}

static void trail_files(const asker *state) {
    const tdb_keyed_table *system = state->find_dbs[SYSTEMS];
    tdb_answer *answer = state->answer;
    if (state->find_dbs[USERS] != NULL) {
        TDB_TRAIL_ABOUT(answer, TDB_MIOPEN_USER_FILE,
                        tdb_keyed_info(state->find_dbs[USERS])->origin);
    }
    trail_unused_user_file(state);
    if (system == NULL) {
        TDB_TRAIL(answer, TDB_MIOPEN_NO_SYSTEM_FILE);
    } else {
        TDB_TRAIL_ABOUT(answer,
                        tdb_miopen_is_own(system, &state->gpu) ? TDB_MIOPEN_SYSTEM_FILE
                                                               : TDB_MIOPEN_BORROWED_FILE,
                        tdb_keyed_info(system)->origin);
    }
}

static void choose_files(asker *state) {
    const char *version = tdb_query_option(state->query, "miopen-version");
    if (!is_disabled(state, "MIOPEN_DEBUG_DISABLE_USER_DB")) {
        state->find_dbs[USERS] = tdb_miopen_user_file(state->tables, &state->gpu, 0, version);
        state->perf_dbs[USERS] =
            tdb_miopen_user_file(state->tables, &state->gpu, TDB_MIOPEN_IS_PERF, version);
    }
    if (!is_disabled(state, "MIOPEN_DEBUG_DISABLE_SYSTEM_DB")) {
        state->find_dbs[SYSTEMS] = tdb_miopen_system_file(state->tables, &state->gpu, 0);
        state->perf_dbs[SYSTEMS] =
            tdb_miopen_system_file(state->tables, &state->gpu, TDB_MIOPEN_IS_PERF);
    }
    if (is_disabled(state, "MIOPEN_DEBUG_DISABLE_FIND_DB")) {
        state->find_dbs[USERS] = state->find_dbs[SYSTEMS] = NULL;
    } else if (tdb_has_trail(state->answer)) {
        trail_files(state);
    }
    if (is_in_normal_mode(state)) {
        TDB_TRAIL(state->answer, TDB_MIOPEN_NORMAL_MODE);
    }
}

static tdb_keyed_row place(const tdb_miopen_conv *conv, bool is_perf) {
    char key[TDB_MIOPEN_KEY_SIZE];
    tdb_keyed_row row = {0};
    (is_perf ? tdb_miopen_write_perf_key : tdb_miopen_write_find_key)(conv, key);
    tdb_miopen_place_key(tdb_text_of(key), is_perf, &row);
    return row;
}

static tdb_keyed_row find_record(const tdb_keyed_table *table, const tdb_keyed_row *key) {
    const tdb_keyed_run run =
        table != NULL ? tdb_keyed_find(table, key->stem, key->size) : (tdb_keyed_run){0};
    return run.first < run.end ? tdb_keyed_row_at(table, run.first) : (tdb_keyed_row){0};
}

static bool has_record(const asker *state, const tdb_miopen_conv *conv) {
    const tdb_keyed_row key = place(conv, false);
    return find_record(state->find_dbs[USERS], &key).table != NULL ||
           find_record(state->find_dbs[SYSTEMS], &key).table != NULL;
}

/* A logged line does not tell whether integers are summed into 32 bits or 8. */
static void settle_result_type(asker *state) {
    const tdb_problem *problem = state->query->problem;
    tdb_miopen_conv narrow = state->conv;
    if (problem->type != TDB_I8 || problem->type_out != TDB_TYPE_UNSET ||
        has_record(state, &narrow)) {
        return;
    }
    narrow.tensors[TDB_MIOPEN_IN].type = narrow.tensors[TDB_MIOPEN_OUT].type = TDB_I8;
    if (has_record(state, &narrow)) {
        TDB_TRAIL(state->answer, TDB_MIOPEN_ASSUMED_BYTES);
        state->conv = narrow;
        state->has_narrow_result = true;
    }
}

static void trail_solver(const asker *state, uint32_t code, const tdb_miopen_timing *timing) {
    TDB_TRAIL_WITH(state->answer, code, tdb_miopen_solver_step, timing->solver, timing->ms,
                   timing->workspace);
}

static bool is_switched_off(const asker *state, tdb_text algorithm) {
    static const char *const switches[][2] = {
        {"AlgoGEMM", "MIOPEN_DEBUG_CONV_GEMM"},
        {"AlgoDirect", "MIOPEN_DEBUG_CONV_DIRECT"},
        {"AlgoFFT", "MIOPEN_DEBUG_CONV_FFT"},
        {"AlgoWinograd", "MIOPEN_DEBUG_CONV_WINOGRAD"},
        {"AlgoImplicitGEMM", "MIOPEN_DEBUG_CONV_IMPLICIT_GEMM"}};
    for (size_t position = 0; position < TDB_COUNT(switches); position++) {
        if (tdb_text_ends_with(algorithm, switches[position][0])) {
            return has_mode(state, switches[position][1], "0 no off false disable disabled");
        }
    }
    return false;
}

/* Keeps the solvers that may run. Only those that would have won show in the trail. */
static void sift(const asker *state, tdb_miopen_ranking *ranking) {
    size_t kept = 0;
    for (size_t position = 0; position < ranking->count; position++) {
        const tdb_miopen_timing *timing = &ranking->items[position];
        const bool is_off = is_switched_off(state, timing->algorithm);
        if (!is_off && timing->workspace <= (uint64_t)state->workspace) {
            ranking->items[kept++] = *timing;
        } else if (kept == 0) {
            trail_solver(state, is_off ? TDB_MIOPEN_SWITCHED_OFF : TDB_MIOPEN_NEEDS_WORKSPACE,
                         timing);
        }
    }
    ranking->count = kept;
}

/* A table's configs are the names of its solvers. */
static uint16_t find_solver(const tdb_keyed_row *record, tdb_text solver) {
    const tdb_table *table = record->table->table;
    for (uint32_t index = 0; index < table->info.config_count; index++) {
        if (tdb_text_is(solver, tdb_table_config(table, index))) {
            return (uint16_t)index;
        }
    }
    return record->config;
}

static void list_candidates(const asker *state, tdb_keyed_row record,
                            const tdb_miopen_ranking *ranking) {
    tdb_answer *answer = state->answer;
    const double flops = tdb_problem_flops(state->query->problem);
    const size_t top = state->query->top;
    answer->candidate_count = top != 0 ? tdb_smaller(top, ranking->count) : ranking->count;
    for (size_t rank = 0; rank < tdb_smaller(answer->candidate_count, answer->candidate_capacity);
         rank++) {
        const double ms = ranking->items[rank].ms;
        record.config = find_solver(&record, ranking->items[rank].solver);
        answer->candidates[rank] =
            (tdb_candidate){tdb_keyed_config(&record), record.config,
                            .tflops = ms > 1e-9 ? (float)(flops / ms / 1e9) : 0};
    }
}

/* Here the user's file and the system's are merged, solver by solver. */
static void add_parameters(const asker *state, tdb_text solver) {
    tdb_answer *answer = state->answer;
    const tdb_keyed_row key = place(&state->conv, true);
    for (size_t owner = 0; owner < OWNERS; owner++) {
        const tdb_keyed_row record = find_record(state->perf_dbs[owner], &key);
        const tdb_text values =
            record.table != NULL ? tdb_miopen_find_values(record.text, solver) : (tdb_text){0};
        if (values.start != NULL) {
            const size_t length = strlen(answer->pick);
            answer->pick[length] = ':';
            tdb_text_copy(values, answer->pick + length + 1, sizeof answer->pick - length - 1);
            tdb_trail_row(answer, TDB_MIOPEN_PARAMETERS, &record, 0, NULL);
            return;
        }
    }
    TDB_TRAIL(answer, TDB_MIOPEN_NO_PARAMETERS);
}

/* False when it has no solver that may run. */
static bool take_record(const asker *state, tdb_keyed_row record) {
    tdb_answer *answer = state->answer;
    tdb_miopen_ranking ranking;
    tdb_miopen_rank(record.text, &ranking);
    sift(state, &ranking);
    if (ranking.count == 0) {
        return false;
    }
    const tdb_miopen_timing *first = ranking.items;
    trail_solver(state, first->ms == 0 ? TDB_MIOPEN_ZERO_TIME : TDB_MIOPEN_FASTEST, first);
    if (ranking.count > 1 && first[1].ms == first->ms) {
        trail_solver(state, TDB_MIOPEN_TIE, &first[1]);
    }
    record.config = find_solver(&record, first->solver);
    tdb_answer_from_row(answer, &record, TDB_MATCH_EXACT);
    answer->borrowed = !tdb_miopen_is_own(record.table, &state->gpu);
    list_candidates(state, record, &ranking);
    add_parameters(state, first->solver);
    TDB_TRAIL(answer, TDB_MIOPEN_ASSUMED_APPLICABLE);
    return true;
}

static void trail_near_miss(const asker *state, const tdb_keyed_row *key) {
    for (size_t owner = 0; owner < OWNERS; owner++) {
        const tdb_keyed_row row =
            state->find_dbs[owner] != NULL
                ? tdb_keyed_nearest(state->find_dbs[owner], key->stem, key->size)
                : (tdb_keyed_row){0};
        if (row.table != NULL) {
            tdb_trail_row(state->answer, TDB_MIOPEN_NEAR_BATCH, &row, key->size, NULL);
            return;
        }
    }
    for (size_t position = 0; position < state->tables->count; position++) {
        const tdb_keyed_table *table = &state->tables->items[position];
        const tdb_keyed_row row = find_record(table, key);
        if (row.table != NULL &&
            tdb_same(tdb_keyed_info(table)->arch, state->query->device->arch)) {
            tdb_trail_row(state->answer, TDB_MIOPEN_NEAR_FILE, &row, key->size, NULL);
            return;
        }
    }
}

/* A user's record hides the system's, even if none of its solvers may run. */
static void answer_from_files(const asker *state) {
    tdb_answer *answer = state->answer;
    const tdb_keyed_row key = place(&state->conv, false);
    const tdb_keyed_row users = find_record(state->find_dbs[USERS], &key);
    const tdb_keyed_row systems = find_record(state->find_dbs[SYSTEMS], &key);
    const tdb_keyed_row *record = users.table != NULL ? &users : &systems;
    if (record->table != NULL) {
        tdb_trail_row(answer, TDB_MIOPEN_RECORD, record, 0, NULL);
    } else {
        TDB_TRAIL(answer, TDB_MIOPEN_NO_RECORD);
    }
    if (users.table != NULL && systems.table != NULL) {
        tdb_trail_row(answer, TDB_MIOPEN_HIDDEN_RECORD, &systems, 0, NULL);
    }
    if (record->table != NULL && take_record(state, *record)) {
        return;
    }
    if (record->table == NULL && tdb_has_trail(answer)) {
        trail_near_miss(state, &key);
    }
    TDB_TRAIL(answer, has_mode(state, "MIOPEN_FIND_MODE", "fast 2") && !is_in_normal_mode(state)
                          ? TDB_MIOPEN_FALLS_BACK
                          : TDB_MIOPEN_SEARCHES);
}

static tdb_status answer_query(const void *index, const tdb_query *query, bool choose,
                               tdb_answer *answer, tdb_error *error) {
    (void)choose;
    asker state = {index, query, answer, .workspace = INT64_MAX};
    TDB_TRY(tdb_keyed_begin(query, answer, error));
    TDB_TRY(tdb_problem_check(query->problem, error));
    TDB_TRY(tdb_query_number(query, "workspace", &state.workspace, error));
    if (!tdb_miopen_describe(query->problem, &state.conv)) {
        TDB_TRAIL(answer, TDB_MIOPEN_CANNOT_SAY);
        return TDB_OK;
    }
    answer->match = TDB_MATCH_UNDETERMINED;
    TDB_TRY(choose_gpu(&state, error));
    choose_files(&state);
    settle_result_type(&state);
    TDB_TRAIL_WITH(answer, TDB_MIOPEN_ASKS, tdb_miopen_question, query->problem,
                   state.has_narrow_result);
    answer_from_files(&state);
    return TDB_OK;
}

#define NAME(variable) #variable,
static const char *const option_names[] = {"workspace", "miopen-files", "miopen-version",
                                           TDB_MIOPEN_VARIABLES(NAME) NULL};

TDB_DEFINE_LIBRARY(miopen,
                   .operations = TDB_OPERATION_BIT(TDB_CONV) | TDB_OPERATION_BIT(TDB_CONV3D),
                   .open = tdb_keyed_open, .answer = answer_query, .option_names = option_names,
                   .is_asked_last = true)
