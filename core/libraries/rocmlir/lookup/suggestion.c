/* Answers from rocMLIR's tables under policy `best`. */
#include "libraries/rocmlir/lookup/suggestion.h"

#include "libraries/best/lookup/steps.h"
#include "libraries/rocmlir/lookup/problem_key.h"
#include "libraries/rocmlir/lookup/validity.h"

enum {
    MAX_FROM_LIST = 256
};

static int64_t bits_of(tdb_type type) {
    if (type == TDB_F16 || type == TDB_BF16) {
        return 16;
    }
    if (type == TDB_I8 || tdb_type_is_fp8(type)) {
        return 8;
    }
    return type == TDB_FP4 ? 4 : 32;
}

/* The compiler's own test leaves out LDS, which matters once a config crosses to another arch. */
static bool fits_hardware(const tdb_perfconfig *config, const tdb_rocmlir_target *target) {
    const int32_t schedule = config->values[TDB_SCHEDULE];
    const int64_t buffers = schedule == 2 || schedule == 4 ? 2 : 1;
    const int64_t elements =
        ((int64_t)config->values[TDB_M_PER_BLOCK] + config->values[TDB_N_PER_BLOCK]) *
        tdb_perfconfig_k_tile(config);
    return (schedule < 3 || target->facts->direct_to_lds) &&
           buffers * elements * bits_of(target->type) / 8 <= target->facts->lds_bytes_per_workgroup;
}

static bool can_run(const tdb_request *request, const tdb_offer *offer, uint32_t index) {
    const tdb_rocmlir_target *target = request->context;
    const tdb_perfconfig *config = &((const tdb_rocmlir_list *)offer->context)->configs[index];
    const tdb_rocmlir_rule rule = tdb_rocmlir_validate(config, target);
    if (tdb_same(offer->table->info.arch, target->arch) &&
        offer->type == tdb_table_type(target->type)) {
        return rule == TDB_RULE_VALID || rule == TDB_RULE_UNKNOWN_VERSION;
    }
    return rule == TDB_RULE_VALID && target->facts != NULL && fits_hardware(config, target);
}

static tdb_rocmlir_selection select_entries(const tdb_rocmlir_list *list,
                                            const tdb_problem *problem, tdb_answer *answer) {
    uint64_t hash = 0;
    if (tdb_rocmlir_problem_hash(problem, &hash)) {
        const tdb_rocmlir_selection subset = tdb_rocmlir_list_subset(list, hash);
        if (subset.count > 0) {
            TDB_TRAIL_WITH(answer, TDB_BEST_LIST_SUBSET, tdb_part_of_list_step,
                           .chosen = (uint32_t)subset.count);
            return subset;
        }
    }
    return (tdb_rocmlir_selection){list, NULL, list->table->info.config_count};
}

typedef struct {
    uint64_t padding; /* an unknown one is the largest */
    uint32_t index;
} ranked_entry;

static size_t insert_by_padding(ranked_entry *ranked, size_t count, size_t room,
                                ranked_entry added) {
    size_t position = count;
    for (; position > 0 && ranked[position - 1].padding > added.padding; position--) {
        if (position < room) {
            ranked[position] = ranked[position - 1];
        }
    }
    if (position < room) {
        ranked[position] = added;
    }
    return tdb_smaller(count + 1, room);
}

static void propose_entries(const tdb_offer *offer, const tdb_request *request,
                            const tdb_rocmlir_selection *selection, tdb_answer *answer) {
    const tdb_query *query = request->query;
    const bool by_padding = !tdb_operation_is_fused(query->problem->operation);
    const tdb_gemm_shape shape = tdb_problem_shape(query->problem, 0);
    const size_t room = query->top != 0 ? tdb_smaller(query->top, MAX_FROM_LIST) : MAX_FROM_LIST;
    ranked_entry ranked[MAX_FROM_LIST];
    size_t count = 0;
    int64_t unusable = 0;
    for (size_t position = 0; position < selection->count; position++) {
        const uint32_t index = tdb_rocmlir_selected(selection, position);
        const int64_t padding =
            by_padding ? tdb_rocmlir_padding(&selection->list->configs[index], shape) : 0;
        if (can_run(request, offer, index)) {
            count =
                insert_by_padding(ranked, count, room, (ranked_entry){(uint64_t)padding, index});
        } else {
            unusable++;
        }
    }
    if (unusable > 0) {
        TDB_TRAIL_WITH(answer, TDB_BEST_UNUSABLE, tdb_unusable_step, .arch = query->device->arch,
                       .configs = (uint32_t)unusable);
    }
    for (size_t rank = 0; rank < count; rank++) {
        tdb_best_propose(answer, offer->table, (tdb_candidate){.index = ranked[rank].index});
    }
    if (count > 0) {
        TDB_TRAIL(answer, by_padding ? TDB_BEST_LIST_BY_PADDING : TDB_BEST_LIST_IN_ORDER);
        answer->match = selection->subset ? TDB_MATCH_EXACT : TDB_MATCH_GENERAL;
    }
}

static tdb_type stand_in_for(const tdb_rocmlir_target *target) {
    if (target->unit == TDB_UNIT_NONE) {
        return target->type == TDB_FP4 ? TDB_TYPE_UNSET : TDB_F32;
    }
    return target->type == TDB_BF16 ? TDB_F16 : TDB_TYPE_UNSET;
}

void tdb_rocmlir_suggest(const tdb_rocmlir_index *index, const tdb_query *query,
                         const tdb_rocmlir_target *target, tdb_answer *answer) {
    const tdb_request request = {query, target->unit, stand_in_for(target), NULL, target, can_run};
    const tdb_offer *offer = tdb_best_choose(index->offers, index->offer_count, &request, answer);
    if (offer == NULL) {
        return;
    }
    if (offer->measured != NULL) {
        tdb_best_rank(offer, &request, answer);
        return;
    }
    const tdb_rocmlir_selection selection = select_entries(offer->context, query->problem, answer);
    propose_entries(offer, &request, &selection, answer);
    if (answer->candidate_count == 0) {
        const tdb_rocmlir_selection whole = {offer->context, NULL, offer->table->info.config_count};
        propose_entries(offer, &request, &whole, answer);
    }
}
