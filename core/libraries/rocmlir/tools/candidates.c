/* Shows a perfconfig's fields, and assesses the candidates of an answer. */
#include "libraries/rocmlir/tools/candidates.h"

#include "libraries/rocmlir/tools/rules.h"
#include "libraries/rocmlir/tools/triton_configs.h"
#include "support/names.h"

enum {
    NON_ACCEL = 1 << TDB_PERFCONFIG_NON_ACCEL,
    ACCEL = 1 << TDB_PERFCONFIG_ACCEL,
    ATTENTION = 1 << TDB_PERFCONFIG_ATTENTION,
};

const char tdb_rocmlir_repeat_remark[] = "tuning skips it: it repeats an earlier entry";
const char tdb_rocmlir_retimed_remark[] = "it repeats an earlier entry, and tuning times it again";

static const struct {
    const char *name;
    tdb_perfconfig_field field;
    unsigned kinds;
} shown_fields[] = {
    {"blockSize", TDB_BLOCK_SIZE, NON_ACCEL},
    {"mPerBlock", TDB_M_PER_BLOCK, NON_ACCEL | ACCEL},
    {"mPerBlockG0", TDB_M_PER_BLOCK, ATTENTION},
    {"mPerBlockG1", TDB_M_PER_BLOCK_G1, ATTENTION},
    {"nPerBlock", TDB_N_PER_BLOCK, NON_ACCEL | ACCEL},
    {"nPerBlockG0", TDB_N_PER_BLOCK, ATTENTION},
    {"kPerBlock", TDB_K_PER_BLOCK, NON_ACCEL},
    {"kpackPerBlock", TDB_KPACK_PER_BLOCK, ACCEL | ATTENTION},
    {"mPerThread", TDB_M_PER_THREAD, NON_ACCEL},
    {"nPerThread", TDB_N_PER_THREAD, NON_ACCEL},
    {"mPerWave", TDB_M_PER_WAVE, ACCEL | ATTENTION},
    {"nPerWave", TDB_N_PER_WAVE, ACCEL | ATTENTION},
    {"mnPerXdl", TDB_MN_PER_XDL, ACCEL | ATTENTION},
    {"kpack", TDB_KPACK, ACCEL | ATTENTION},
    {"splitK", TDB_SPLIT_K, NON_ACCEL | ACCEL | ATTENTION},
    {"schedule", TDB_SCHEDULE, NON_ACCEL | ACCEL | ATTENTION},
    {"outputSwizzle", TDB_OUTPUT_SWIZZLE, NON_ACCEL | ACCEL | ATTENTION},
    {"wavesPerEU", TDB_WAVES_PER_EU, ACCEL | ATTENTION},
    {"gridGroupSize", TDB_GRID_GROUP_SIZE, ACCEL},
    {"forceUnroll", TDB_FORCE_UNROLL, ACCEL | ATTENTION},
};

void tdb_rocmlir_describe_config(const tdb_query *query, const char *text, tdb_config_view *view) {
    tdb_perfconfig decoded;
    tdb_perfconfig_decode(text, &decoded);
    if (tdb_is_triton_config(text)) {
        tdb_view_triton_perfconfig(text, view);
        return;
    }
    const tdb_perfconfig config = tdb_perfconfig_for_unit(
        &decoded, query ? tdb_rocmlir_target_of(query).unit : TDB_UNIT_WMMA);
    view->field_count = 0;
    for (size_t position = 0; position < TDB_COUNT(shown_fields); position++) {
        if ((shown_fields[position].kinds & 1U << config.kind) != 0) {
            tdb_text_copy(tdb_text_of(shown_fields[position].name),
                          view->fields[view->field_count].name, sizeof view->fields[0].name);
            view->fields[view->field_count++].value = config.values[shown_fields[position].field];
        }
    }
    view->tiling = tdb_perfconfig_tiling(&config);
}

/* Why quick tuning skips a valid gemm or conv config, or NULL when it does not. */
static const char *why_too_slow(const int32_t *values, const tdb_query *query,
                                const tdb_rocmlir_target *target, tdb_gemm_shape shape) {
    if (query->rocmlir.fused_reduction) {
        const bool passes =
            shape.m % 16 != 0 || shape.n % 16 != 0 ||
            (shape.m % values[TDB_M_PER_BLOCK] == 0 && shape.n % values[TDB_N_PER_BLOCK] == 0);
        return passes ? NULL
                      : "tuning skips it: with a fused reduction the tiles must divide M and N";
    }
    if (target->unit != TDB_UNIT_MFMA || tdb_rocmlir_is_released(target->policy)) {
        return NULL;
    }
    const int32_t waves = (values[TDB_M_PER_BLOCK] / values[TDB_M_PER_WAVE]) *
                          (values[TDB_N_PER_BLOCK] / values[TDB_N_PER_WAVE]);
    const bool passes =
        waves == 4 || (waves <= 2 && values[TDB_MN_PER_XDL] == values[TDB_N_PER_WAVE]);
    return passes ? NULL : "tuning skips it: its wave count is not plausibly fast";
}

typedef struct {
    int64_t padding;
    size_t position;
} turn;

typedef struct {
    const tdb_query *query;
    tdb_rocmlir_target target;
    tdb_gemm_shape shape;
    tdb_names seen;
    tdb_buffer turns;
} sweep;

static tdb_status add_turn(sweep *state, int64_t padding, size_t position, tdb_error *error) {
    tdb_buffer_add(&state->turns, &(turn){padding, position}, sizeof(turn));
    return tdb_buffer_status(&state->turns, error);
}

/* rocmlirTriton's rules are unknown, and so its list is taken as it is. */
static tdb_status assess_for_triton(sweep *state, const char *text, size_t position,
                                    tdb_assessment *assessment, tdb_error *error) {
    tdb_config_view view;
    tdb_rocmlir_describe_config(state->query, text, &view);
    *assessment = (tdb_assessment){.padding = tdb_tiling_padding(view.tiling, state->shape)};
    return add_turn(state, 0, position, error);
}

static tdb_status assess_one(sweep *state, const char *text, size_t position,
                             tdb_assessment *assessment, tdb_error *error) {
    const bool is_released = tdb_rocmlir_is_released(state->target.policy);
    tdb_perfconfig config;
    tdb_perfconfig_decode(text, &config);
    const tdb_rocmlir_rule rule = tdb_rocmlir_validate(&config, &state->target);
    *assessment =
        (tdb_assessment){.padding = tdb_rocmlir_padding(&config, state->shape), .sweep = -1};
    if (rule != TDB_RULE_VALID) {
        assessment->rule = rule == TDB_RULE_UNKNOWN_VERSION ? NULL : tdb_rocmlir_rule_name(rule);
        assessment->remark = tdb_rocmlir_rule_text(rule);
        /* Released compilers try every entry of a list for attention. */
        return is_released && state->target.fused ? add_turn(state, 0, position, error) : TDB_OK;
    }
    config = tdb_perfconfig_for_unit(&config, state->target.unit);
    config.values[TDB_IGNORED] = 0;
    config.values[TDB_FORCE_UNROLL] = 0;
    bool is_new = false;
    TDB_TRY(tdb_names_add_new(&state->seen,
                              (tdb_text){(const char *)config.values, sizeof config.values},
                              &is_new, error));
    if (!is_new && !is_released) {
        assessment->remark = tdb_rocmlir_repeat_remark;
    } else if (!state->target.fused) {
        assessment->remark =
            why_too_slow(config.values, state->query, &state->target, state->shape);
    }
    if (assessment->remark != NULL) {
        return TDB_OK;
    }
    assessment->remark = is_new ? NULL : tdb_rocmlir_retimed_remark;
    return add_turn(state, state->target.fused ? 0 : assessment->padding, position, error);
}

static int compare_turns(const void *left, const void *right) {
    const turn *first = left;
    const turn *second = right;
    return first->padding != second->padding ? TDB_ORDER(first->padding, second->padding)
                                             : TDB_ORDER(first->position, second->position);
}

tdb_status tdb_rocmlir_assess(const tdb_query *query, const tdb_answer *answer,
                              tdb_assessment *assessments, tdb_error *error) {
    sweep state = {query, tdb_rocmlir_target_under(query, tdb_rocmlir_policy_named(answer->policy)),
                   .shape = tdb_problem_shape(query->problem, 0)};
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < answer->candidate_count; position++) {
        status = (tdb_rocmlir_is_triton(state.target.policy) ? assess_for_triton : assess_one)(
            &state, answer->candidates[position].config, position, &assessments[position], error);
    }
    tdb_buffer_sort(&state.turns, sizeof(turn), compare_turns);
    for (size_t rank = 0; rank < TDB_ITEM_COUNT(turn, state.turns); rank++) {
        assessments[TDB_ITEMS(turn, state.turns)[rank].position].sweep = (int64_t)rank;
    }
    tdb_names_free(&state.seen);
    tdb_buffer_free(&state.turns);
    return status;
}

size_t tdb_rocmlir_sweep_length(const tdb_answer *answer, const tdb_assessment *assessments) {
    size_t length = 0;
    for (size_t position = 0; position < answer->candidate_count; position++) {
        length += assessments[position].sweep >= 0;
    }
    return length;
}

bool tdb_rocmlir_describe_sweep(const tdb_query *query, const tdb_answer *answer,
                                tdb_buffer *text) {
    const bool is_triton = tdb_rocmlir_is_triton(tdb_rocmlir_policy_named(answer->policy));
    if (answer->suggestion || answer->table == NULL || (!is_triton && !query->sweep.for_migraphx)) {
        return false;
    }
    tdb_arena arena = {0};
    tdb_assessment *assessments = TDB_NEW(&arena, tdb_assessment, answer->candidate_count);
    text->failed |=
        assessments == NULL || tdb_rocmlir_assess(query, answer, assessments, NULL) != TDB_OK;
    const size_t length = text->failed ? 0 : tdb_rocmlir_sweep_length(answer, assessments);
    tdb_arena_free(&arena);
    tdb_buffer_format(
        text, "%s would compile and time %zu config%s of %s%s, and keep the fastest.%s",
        query->sweep.for_migraphx ? "MIGraphX" : "Quick tuning", length, tdb_plural(length),
        answer->table->name, answer->borrowed ? ", a borrowed table" : "",
        is_triton ? "" : " It never takes the untuned pick.");
    return true;
}
