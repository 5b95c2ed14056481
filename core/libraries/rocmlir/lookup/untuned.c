/* Chooses the config that the compiler runs when nobody tunes. */
#include "libraries/rocmlir/lookup/untuned.h"

#include "libraries/rocmlir/lookup/steps.h"

enum {
    MAX_KERNELS_IN_TRAIL = 64
};

static const char default_attention_config[] = "attn:v3:32,32,32,32,32,32,16,1,1,1,2,0,1";
static const char released_attention_config[] = "attn:v1:32,32,32,32,32,32,1,1";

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
            TDB_TRAIL_WITH(answer, TDB_ROCMLIR_UNCHECKED, tdb_entry_step, .config = text,
                           .index = index);
        } else if (!winner.found || padding < winner.padding ||
                   (tied && position < winner.position)) {
            TDB_TRAIL_WITH(answer, TDB_ROCMLIR_REJECTED, tdb_entry_step, .config = text,
                           .index = index, .rule = tdb_rocmlir_validate(config, target));
        }
    }
    if (winner.found) {
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_WINNER, tdb_winner_step, .index = winner.index,
                       .padding = winner.padding, .volume = shape.m * shape.n * shape.k,
                       .ties = (uint32_t)ties);
    } else if (!any_unchecked) {
        TDB_TRAIL(answer,
                  selection->count == 0 ? TDB_ROCMLIR_EMPTY_LIST : TDB_ROCMLIR_NOTHING_VALID);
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
            TDB_TRAIL_WITH(answer, TDB_ROCMLIR_OTHER_KERNEL, tdb_other_kernel_step,
                           .config = tdb_table_config(selection->list->table, index),
                           .kernel = kernel, .k = shape.k, .index = index);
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
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_NO_DIRECT_TO_LDS, tdb_schedule_step,
                       .arch = target->arch, .used = schedule);
        withdraw(answer);
    } else if (query->problem->operation == TDB_CONV &&
               query->problem->conv.direction == TDB_BACKWARD_WEIGHT) {
        TDB_TRAIL(answer, TDB_ROCMLIR_ATOMICS);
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
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_SHAPE, tdb_conv_shape_step, .shape = shape,
                       .direction = problem->conv.direction,
                       .kernel_count = tdb_problem_kernel_count(problem));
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
    const bool has_schedule = tdb_perfconfig_reschedule(
        tdb_table_config(selection->list->table, winner.index), config, schedule, answer->pick);
    if ((has_schedule || target->policy != TDB_ROCMLIR_FLAT_V2) &&
        config->values[TDB_SCHEDULE] != (int32_t)schedule) {
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_SCHEDULE, tdb_schedule_step,
                       .listed = config->values[TDB_SCHEDULE], .used = schedule);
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
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_UNCHECKED, tdb_entry_step, .config = shown, .index = -1);
    } else if (rule != TDB_RULE_VALID) {
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_REJECTED, tdb_entry_step, .config = shown, .index = -1,
                       .rule = rule);
        withdraw(answer);
    } else {
        check_lowering(config.values[TDB_SCHEDULE], query, target, answer);
    }
}

void tdb_rocmlir_pick_default(const tdb_query *query, const tdb_rocmlir_target *target,
                              tdb_answer *answer) {
    if (target->unit == TDB_UNIT_NONE) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_FUSED_NON_ACCEL,
                        tdb_operation_name(query->problem->operation));
        withdraw(answer);
        return;
    }
    TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_FUSED_DEFAULT,
                    tdb_operation_name(query->problem->operation));
    const char *text = tdb_rocmlir_is_released(target->policy) ? released_attention_config
                                                               : default_attention_config;
    tdb_perfconfig config;
    tdb_perfconfig_decode(text, &config);
    tdb_perfconfig_reschedule(text, &config, schedule_of(query), answer->pick);
    keep_if_valid(text, TDB_MATCH_DEFAULT, query, target, answer);
}

void tdb_rocmlir_pick_given(const tdb_query *query, const tdb_rocmlir_target *target,
                            tdb_answer *answer) {
    const bool has_attribute = query->rocmlir.schedule_version != 0;
    TDB_TRAIL(answer, has_attribute ? TDB_ROCMLIR_GIVEN_WITH_SCHEDULE : TDB_ROCMLIR_GIVEN);
    if (!has_attribute) {
        tdb_text_copy(tdb_text_of(query->config), answer->pick, sizeof answer->pick);
        keep_if_valid(query->config, TDB_MATCH_EXACT, query, target, answer);
    }
}
