#include "libraries/rocmlir/lookup/untuned.h"

#include "libraries/rocmlir/lookup/steps.h"

enum {
    MAX_KERNELS_IN_TRAIL = 64
};

static const char default_attention_config[] = "attn:v3:32,32,32,32,32,32,16,1,1,1,2,0,1";

typedef struct {
    bool found;
    size_t position;
    uint32_t index;
    int64_t padding;
} choice;

static choice choose(const tdb_rocmlir_selection *selection, const tdb_rocmlir_target *target,
                     tdb_gemm_shape shape) {
    choice best = {0};
    for (size_t position = 0; position < selection->count; position++) {
        const uint32_t index = tdb_rocmlir_selected(selection, position);
        const tdb_perfconfig *config = &selection->list->configs[index];
        const int64_t padding = tdb_rocmlir_padding(config, shape);
        if ((!best.found || padding < best.padding) &&
            tdb_rocmlir_validate(config, target) == TDB_RULE_VALID) {
            best = (choice){true, position, index, padding};
        }
    }
    return best;
}

/* Tells of every entry that would have beaten the winner, or might have. Returns whether any is of
 * an unknown version. */
static bool explain(const tdb_rocmlir_selection *selection, const tdb_rocmlir_target *target,
                    tdb_gemm_shape shape, choice winner, tdb_answer *answer) {
    bool any_unchecked = false;
    int64_t ties = 0;
    for (size_t position = 0; position < selection->count; position++) {
        const uint32_t index = tdb_rocmlir_selected(selection, position);
        const tdb_perfconfig *config = &selection->list->configs[index];
        const char *text = tdb_table_config(selection->list->table, index);
        const int64_t padding = tdb_rocmlir_padding(config, shape);
        const bool tied = padding == winner.padding;
        ties += tied && position > winner.position;
        if (config->kind == TDB_PERFCONFIG_UNKNOWN_VERSION) {
            any_unchecked = true;
            TDB_TRAIL(answer, TDB_ROCMLIR_UNCHECKED, {text}, {index});
        } else if (!winner.found || padding < winner.padding ||
                   (tied && position < winner.position)) {
            TDB_TRAIL(answer, TDB_ROCMLIR_REJECTED, {text},
                      {index, tdb_rocmlir_validate(config, target), padding});
        }
    }
    if (winner.found) {
        TDB_TRAIL(answer, TDB_ROCMLIR_WINNER, {0},
                  {winner.index, winner.padding, shape.m * shape.n * shape.k, ties});
    } else if (!any_unchecked) {
        TDB_TRAIL(answer, TDB_ROCMLIR_NOTHING_VALID, {0}, {(int64_t)selection->count});
    }
    return any_unchecked;
}

static void explain_other_kernels(const tdb_rocmlir_selection *selection,
                                  const tdb_problem *problem, const tdb_rocmlir_target *target,
                                  tdb_answer *answer) {
    const int64_t count = tdb_problem_kernel_count(problem);
    for (int64_t kernel = 1; kernel < count && kernel < MAX_KERNELS_IN_TRAIL; kernel++) {
        const tdb_gemm_shape shape = tdb_problem_shape(problem, kernel);
        if (shape.k > 0) {
            const uint32_t index = choose(selection, target, shape).index;
            TDB_TRAIL(answer, TDB_ROCMLIR_OTHER_KERNEL,
                      {tdb_table_config(selection->list->table, index)}, {kernel, shape.k, index});
        }
    }
}

static void withdraw(tdb_answer *answer) {
    answer->match = TDB_MATCH_NONE;
    answer->pick[0] = '\0';
    answer->pick_index = -1;
}

/* The checks that come after the choice. When one fails, the compiler tries no other config. */
static void check_lowering(int64_t schedule, const tdb_query *query,
                           const tdb_rocmlir_target *target, tdb_answer *answer) {
    if (target->unit == TDB_UNIT_NONE) {
        return;
    }
    if ((schedule == 3 || schedule == 4) &&
        (target->facts == NULL || !target->facts->direct_to_lds)) {
        TDB_TRAIL(answer, TDB_ROCMLIR_NO_DIRECT_TO_LDS, {target->arch}, {schedule});
        withdraw(answer);
    } else if (query->problem->operation == TDB_CONV &&
               query->problem->conv.direction == TDB_BACKWARD_WEIGHT) {
        TDB_TRAIL(answer, TDB_ROCMLIR_ATOMICS, {0}, {0});
    }
}

static uint32_t schedule_of(const tdb_query *query) {
    return query->rocmlir.schedule_version != 0 ? query->rocmlir.schedule_version : 1;
}

void tdb_rocmlir_pick_from_list(const tdb_rocmlir_selection *selection, const tdb_query *query,
                                const tdb_rocmlir_target *target, tdb_answer *answer) {
    const tdb_problem *problem = query->problem;
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    if (problem->operation == TDB_CONV) {
        TDB_TRAIL(answer, TDB_ROCMLIR_SHAPE, {0},
                  {problem->conv.direction, shape.m, shape.n, shape.k,
                   tdb_problem_kernel_count(problem)});
    }
    const choice winner = choose(selection, target, shape);
    const bool wants_trail = answer->step_capacity > 0;
    const bool any_unchecked =
        (wants_trail || !winner.found) && explain(selection, target, shape, winner, answer);
    if (!winner.found) {
        answer->match = any_unchecked ? TDB_MATCH_UNDETERMINED : TDB_MATCH_NONE;
        return;
    }
    const tdb_perfconfig *config = &selection->list->configs[winner.index];
    const uint32_t schedule = schedule_of(query);
    answer->pick_index = winner.index;
    tdb_perfconfig_reschedule(tdb_table_config(selection->list->table, winner.index), config,
                              schedule, answer->pick);
    if (config->values[TDB_SCHEDULE] != (int32_t)schedule) {
        TDB_TRAIL(answer, TDB_ROCMLIR_SCHEDULE, {0}, {config->values[TDB_SCHEDULE], schedule});
    }
    if (wants_trail) {
        explain_other_kernels(selection, problem, target, answer);
    }
    check_lowering(schedule, query, target, answer);
}

/* Validates the config that is already in the answer's pick. `shown` is its name in the trail. */
static void keep_if_valid(const char *shown, tdb_match match, const tdb_query *query,
                          const tdb_rocmlir_target *target, tdb_answer *answer) {
    tdb_perfconfig config;
    tdb_perfconfig_decode(answer->pick, &config);
    const tdb_rocmlir_rule rule = tdb_rocmlir_validate(&config, target);
    answer->match = match;
    if (rule == TDB_RULE_UNKNOWN_VERSION) {
        TDB_TRAIL(answer, TDB_ROCMLIR_UNCHECKED, {shown}, {-1});
    } else if (rule != TDB_RULE_VALID) {
        TDB_TRAIL(answer, TDB_ROCMLIR_REJECTED, {shown}, {-1, rule, -1});
        withdraw(answer);
    } else {
        check_lowering(config.values[TDB_SCHEDULE], query, target, answer);
    }
}

void tdb_rocmlir_pick_default(const tdb_query *query, const tdb_rocmlir_target *target,
                              tdb_answer *answer) {
    if (target->unit == TDB_UNIT_NONE) {
        TDB_TRAIL(answer, TDB_ROCMLIR_FUSED_NON_ACCEL, {0}, {query->problem->operation});
        withdraw(answer);
        return;
    }
    TDB_TRAIL(answer, TDB_ROCMLIR_FUSED_DEFAULT, {0}, {query->problem->operation});
    tdb_perfconfig config;
    tdb_perfconfig_decode(default_attention_config, &config);
    tdb_perfconfig_reschedule(default_attention_config, &config, schedule_of(query), answer->pick);
    keep_if_valid(default_attention_config, TDB_MATCH_DEFAULT, query, target, answer);
}

void tdb_rocmlir_pick_given(const tdb_query *query, const tdb_rocmlir_target *target,
                            tdb_answer *answer) {
    const bool has_attribute = query->rocmlir.schedule_version != 0;
    TDB_TRAIL(answer, TDB_ROCMLIR_GIVEN, {0}, {has_attribute});
    if (!has_attribute) {
        tdb_text_copy(tdb_text_of(query->config), answer->pick, sizeof answer->pick);
        keep_if_valid(query->config, TDB_MATCH_EXACT, query, target, answer);
    }
}
