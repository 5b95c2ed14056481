/* AITER's rule: a row of the device's own arch and CU count, for M or for a padded M. */
#include "libraries/aiter/lookup/defaults.h"
#include "libraries/aiter/lookup/search.h"
#include "libraries/keyed/lookup/answering.h"
#include "model/operations/moe.h"

enum {
    MAX_CUS = 1 << 16
};

typedef struct {
    const tdb_query *query;
    tdb_answer *answer;
    tdb_aiter_search search;
    tdb_aiter_question question;
} asker;

static tdb_status choose_family(asker *state, tdb_error *error) {
    const char *name = tdb_query_option(state->query, "family");
    state->question.family =
        name != NULL ? tdb_aiter_family_named(name) : tdb_aiter_family_of(state->query->problem);
    return state->question.family != TDB_AITER_FAMILY_COUNT
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_USAGE,
                          "AITER has no family '%s'. `tunedb coverage` lists them", name);
}

/* A MoE's lookup asks the GPU for its arch, whatever the build is for. */
static void choose_arch(asker *state) {
    tdb_aiter_question *question = &state->question;
    const char *list = tdb_query_option(state->query, "GPU_ARCHS");
    tdb_text arch = tdb_text_of(question->device->arch);
    tdb_text last = tdb_text_of(list != NULL && question->family != TDB_AITER_FMOE ? list : "");
    while (tdb_text_contains(last, ";")) {
        tdb_text_take(&last, ';');
    }
    if (tdb_text_starts_with(last, "gfx") && !tdb_text_equal(last, arch)) {
        TDB_TRAIL_ABOUT(state->answer, TDB_AITER_BY_VARIABLE, "GPU_ARCHS");
        arch = last;
    }
    tdb_text_copy(arch, question->arch, sizeof question->arch);
}

static tdb_status choose_device(asker *state, tdb_error *error) {
    tdb_aiter_question *question = &state->question;
    int64_t cus = 0;
    choose_arch(state);
    TDB_TRY(tdb_query_number(state->query, "CU_NUM", &cus, error));
    if (cus != 0 && cus != question->device->cus) {
        TDB_TRAIL_ABOUT(state->answer, TDB_AITER_BY_VARIABLE, "CU_NUM");
    }
    const bool is_assumed = cus == 0 && question->device->cus == 0;
    cus = cus != 0 ? cus : tdb_device_likely_cus(question->device);
    question->cus = (uint32_t)(cus < MAX_CUS ? cus : MAX_CUS);
    if (is_assumed) {
        TDB_TRAIL_WITH(state->answer, TDB_AITER_ASSUMED_CUS, tdb_aiter_question,
                       .cus = question->cus);
    }
    return TDB_OK;
}

static void trail_question(const asker *state) {
    const tdb_problem *problem = state->query->problem;
    tdb_answer *answer = state->answer;
    if (tdb_has_trail(answer)) {
        tdb_step_fill(&answer->steps[answer->step_count], TDB_AITER_ASKS, &state->question,
                      sizeof state->question);
    }
    answer->step_count++;
    if (problem->operation == TDB_GEMM && (problem->gemm.trans_a || !problem->gemm.trans_b)) {
        TDB_TRAIL(answer, TDB_AITER_IGNORES_TRANSPOSES);
    }
}

static tdb_status begin(asker *state, const tdb_keyed_tables *all, tdb_error *error) {
    _Static_assert(sizeof(tdb_aiter_question) <= sizeof(tdb_step){0}.numbers, "a step holds it");
    const tdb_query *query = state->query;
    tdb_aiter_question *question = &state->question;
    *question = (tdb_aiter_question){query->problem, .device = query->device};
    TDB_TRY(tdb_keyed_begin(query, state->answer, error));
    TDB_TRY(tdb_problem_check(query->problem, error));
    TDB_TRY(choose_family(state, error));
    TDB_TRY(choose_device(state, error));
    const tdb_keyed_table *replacement = tdb_aiter_find_replacement(all, question->family);
    state->search = (tdb_aiter_search){all, .arch = question->arch, .cus = question->cus,
                                       .is_replaced = replacement != NULL};
    TDB_TRY(tdb_aiter_make_key(question->family, query->problem, query->device, &state->search.key,
                               error));
    trail_question(state);
    if (replacement != NULL) {
        TDB_TRAIL_ABOUT(state->answer, TDB_AITER_REPLACED, tdb_keyed_info(replacement)->origin);
    }
    return TDB_OK;
}

/* Answers for an arch on which the family reads no table. */
static bool skips_table(const asker *state) {
    const tdb_aiter_family family = state->question.family;
    const tdb_text arch = tdb_text_of(state->question.arch);
    tdb_answer *answer = state->answer;
    const bool is_blockscale =
        family == TDB_AITER_BLOCKSCALE || family == TDB_AITER_BLOCKSCALE_BPRESHUFFLE;
    if ((family == TDB_AITER_A8W8 && !tdb_text_starts_with(arch, "gfx9")) ||
        (is_blockscale && !tdb_text_names(arch, "gfx940 gfx941 gfx942 gfx950 gfx1250"))) {
        TDB_TRAIL(answer, TDB_AITER_HAS_NO_TABLE);
        tdb_answer_by_default(answer, "libtype=triton");
        return true;
    }
    if (family != TDB_AITER_A4W4 || !tdb_text_names(arch, "gfx942 gfx1250")) {
        return false;
    }
    const bool fails = tdb_text_is(arch, "gfx942");
    TDB_TRAIL(answer, fails ? TDB_AITER_HAS_NO_KERNEL : TDB_AITER_HEURISTIC);
    answer->match = fails ? TDB_MATCH_NONE : TDB_MATCH_UNDETERMINED;
    return true;
}

static int64_t asked_size(const asker *state) {
    const tdb_problem *problem = state->query->problem;
    return problem->operation == TDB_MOE ? problem->named[TDB_MOE_TOKENS] : problem->gemm.m;
}

static void trail_row(const asker *state, uint32_t code, const tdb_keyed_row *row) {
    tdb_trail_row(state->answer, code, row, asked_size(state),
                  state->question.family == TDB_AITER_FMOE ? "token" : "M");
}

/* The search that is logged. Without FlyDSL, bf16 goes on to the next size, and others give up. */
static tdb_keyed_row find_logged(const asker *state) {
    const tdb_aiter_tries tries = tdb_aiter_list_tries(&state->search.key);
    for (size_t position = 0; position < tries.count; position++) {
        tdb_keyed_row repeat;
        const tdb_keyed_row row =
            tdb_aiter_find_row(&state->search, tries.sizes[position], &repeat);
        if (row.table == NULL) {
            continue;
        }
        if (tdb_aiter_row_is_of(&row, "flydsl") && tdb_query_switch(state->query, "no-flydsl")) {
            trail_row(state, TDB_AITER_LACKS_FLYDSL, &row);
            if (state->question.family == TDB_AITER_BF16) {
                continue;
            }
            return (tdb_keyed_row){0};
        }
        trail_row(state, row.size == asked_size(state) ? TDB_AITER_EXACT : TDB_AITER_PADDED, &row);
        if (repeat.table != NULL) {
            trail_row(state, TDB_AITER_REPEATED, &repeat);
        }
        return row;
    }
    TDB_TRAIL_WITH(state->answer, TDB_AITER_MISSES, tdb_aiter_tries,
                   {tries.sizes[0], tries.sizes[1], tries.sizes[2]}, tries.count);
    return (tdb_keyed_row){0};
}

static void take_row(const asker *state, const tdb_keyed_row *row) {
    const int64_t *values = state->search.key.values;
    tdb_answer *answer = state->answer;
    tdb_answer_from_row(answer, row,
                        row->size == asked_size(state) ? TDB_MATCH_EXACT : TDB_MATCH_NEAREST);
    if (tdb_aiter_row_is_of(row, "flydsl")) {
        TDB_TRAIL(answer, TDB_AITER_NEEDS_FLYDSL);
    }
    if (state->question.family != TDB_AITER_FMOE) {
        answer->row.m = row->size;
        answer->row.n = values[TDB_AITER_N];
        answer->row.k = values[TDB_AITER_K];
        answer->row.g = values[TDB_AITER_B];
        return;
    }
    if ((row->kind & TDB_AITER_KIND_VALUE) != tdb_aiter_kind(&state->search.key)) {
        TDB_TRAIL(answer, TDB_AITER_OTHER_ACTIVATION);
    }
    if (strstr(answer->pick, "=opus_") != NULL) {
        TDB_TRAIL(answer, TDB_AITER_NEEDS_SHUFFLING);
    }
}

static bool is_nearer(const tdb_keyed_row *row, const tdb_keyed_row *best, int64_t size) {
    return row->table != NULL &&
           (best->table == NULL || tdb_keyed_distance(row, size) < tdb_keyed_distance(best, size));
}

/* Names a row for this shape: the device's own for another size, and else one of its arch or any.
 */
static void trail_near_miss(const asker *state) {
    const tdb_aiter_search *search = &state->search;
    const int64_t size = tdb_aiter_size(&search->key);
    const uint64_t stem = tdb_aiter_stem(&search->key);
    tdb_keyed_row nearest[3] = {{0}};
    for (size_t position = 0; position < search->all->count; position++) {
        const tdb_keyed_table *table = &search->all->items[position];
        const tdb_table_info *info = tdb_keyed_info(table);
        const bool is_of_arch = tdb_same(info->arch, search->arch);
        if (!tdb_same(info->variant, tdb_aiter_family_name(search->key.family)) ||
            search->is_replaced != ((table->flags & TDB_AITER_REPLACES) != 0)) {
            continue;
        }
        const tdb_keyed_row row = tdb_keyed_nearest(table, stem, size);
        tdb_keyed_row *best = &nearest[is_of_arch ? info->cus != search->cus : 2];
        *best = is_nearer(&row, best, size) ? row : *best;
    }
    if (nearest[0].table != NULL) {
        trail_row(state, TDB_AITER_NEAR_SIZE, &nearest[0]);
    } else if (nearest[1].table != NULL || nearest[2].table != NULL) {
        trail_row(state, TDB_AITER_NEAR_DEVICE, &nearest[nearest[1].table != NULL ? 1 : 2]);
    }
}

static void take_default(const asker *state, int64_t split) {
    if (tdb_has_trail(state->answer)) {
        trail_near_miss(state);
    }
    tdb_aiter_take_default(&state->search.key, state->search.arch, state->search.cus, split,
                           state->answer);
}

static bool asks_compiled_table(const asker *state, const tdb_keyed_row *logged) {
    const tdb_aiter_key *key = &state->search.key;
    if (key->family != TDB_AITER_A8W8_BPRESHUFFLE) {
        return key->family == TDB_AITER_A8W8 || tdb_aiter_has_column(key->family, TDB_AITER_B);
    }
    return key->values[TDB_AITER_Q_DTYPE_W] != TDB_I8 && !tdb_same(state->search.arch, "gfx1250") &&
           (logged->table == NULL || tdb_aiter_row_is_of(logged, "ck"));
}

/* The logged row gives only its splitK. */
static void take_compiled(const asker *state, const tdb_keyed_row *logged) {
    const int64_t given =
        logged->table != NULL ? tdb_setting_number(tdb_keyed_config(logged), "splitK") : 0;
    const int64_t split = given > 0 ? given : 0;
    const tdb_keyed_row row = tdb_aiter_find_compiled(&state->search);
    if (row.table == NULL) {
        if (logged->table != NULL) {
            TDB_TRAIL(state->answer, TDB_AITER_NOT_COMPILED);
        }
        take_default(state, split);
        return;
    }
    if (row.table != logged->table || row.number != logged->number) {
        trail_row(state, logged->table != NULL ? TDB_AITER_COMPILED : TDB_AITER_COMPILED_UNLOGGED,
                  &row);
    }
    take_row(state, &row);
    tdb_change_pick(state->answer, "splitK", split);
}

static tdb_status answer_query(const void *index, const tdb_query *query, bool choose,
                               tdb_answer *answer, tdb_error *error) {
    (void)choose;
    asker state = {query, .answer = answer};
    int64_t split = 0;
    TDB_TRY(begin(&state, index, error));
    if (skips_table(&state)) {
        return TDB_OK;
    }
    const bool is_moe = state.question.family == TDB_AITER_FMOE;
    TDB_TRY(is_moe ? tdb_query_number(query, "AITER_KSPLIT", &split, error) : TDB_OK);
    if (is_moe && tdb_query_switch(query, "AITER_BYPASS_TUNE_CONFIG")) {
        TDB_TRAIL(answer, TDB_AITER_BYPASSED);
        tdb_aiter_take_default(&state.search.key, state.search.arch, state.search.cus, split,
                               answer);
        return TDB_OK;
    }
    const tdb_keyed_row logged = find_logged(&state);
    if (asks_compiled_table(&state, &logged)) {
        take_compiled(&state, &logged);
    } else if (logged.table != NULL) {
        take_row(&state, &logged);
    } else {
        take_default(&state, split);
    }
    return TDB_OK;
}

static const char *const option_names[] = {
    "family", "no-flydsl", "GPU_ARCHS", "CU_NUM", "AITER_KSPLIT", "AITER_BYPASS_TUNE_CONFIG", NULL};

TDB_DEFINE_LIBRARY(aiter, .operations = TDB_OPERATION_BIT(TDB_GEMM) | TDB_OPERATION_BIT(TDB_MOE),
                   .open = tdb_keyed_open, .answer = answer_query, .option_names = option_names,
                   .depends_on_options = true, .is_asked_last = true)
