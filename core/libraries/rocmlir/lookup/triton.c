/* Lists what rocmlirTriton would time for a problem. */
#include "libraries/rocmlir/lookup/triton.h"

#include "libraries/rocmlir/lookup/steps.h"
#include "libraries/rocmlir/lookup/triton_key.h"

static tdb_rocmlir_selection cover_of(const tdb_rocmlir_list *list) {
    const tdb_bytes cover = tdb_table_part(list->table, TDB_PART_COVER);
    return list->policy == TDB_ROCMLIR_TRITON_SHARDS
               ? (tdb_rocmlir_selection){list, cover.bytes, cover.size / 2}
               : (tdb_rocmlir_selection){list, NULL, list->table->info.config_count};
}

static bool has_entry(const tdb_rocmlir_selection *selection, uint32_t index) {
    for (size_t position = 0; position < selection->count; position++) {
        if (tdb_rocmlir_selected(selection, position) == index) {
            return true;
        }
    }
    return false;
}

/* Adds the entries that `earlier` lacks, until the answer has `most`. */
static void add_entries(const tdb_rocmlir_selection *selection,
                        const tdb_rocmlir_selection *earlier, size_t most, tdb_answer *answer) {
    for (size_t position = 0; position < selection->count && answer->candidate_count < most;
         position++) {
        const uint32_t index = tdb_rocmlir_selected(selection, position);
        if (has_entry(earlier, index)) {
            continue;
        }
        if (answer->candidate_count < answer->candidate_capacity) {
            answer->candidates[answer->candidate_count] = selection->list->candidates[index];
        }
        answer->candidate_count++;
    }
}

static tdb_rocmlir_selection find_problem(const tdb_rocmlir_list *list, const tdb_query *query,
                                          tdb_answer *answer) {
    const bool is_shard = list->policy == TDB_ROCMLIR_TRITON_SHARDS;
    uint64_t hash = 0;
    if (list->map_count == 0) {
        TDB_TRAIL(answer, TDB_ROCMLIR_NO_MAP);
        return (tdb_rocmlir_selection){0};
    }
    if (!(is_shard ? tdb_triton_shard_hash : tdb_triton_map_hash)(query->problem, &hash)) {
        TDB_TRAIL(answer, TDB_ROCMLIR_NO_PROBLEM_KEY);
        return (tdb_rocmlir_selection){0};
    }
    const tdb_rocmlir_selection own = tdb_rocmlir_list_subset(list, hash);
    const uint32_t hit = is_shard ? TDB_ROCMLIR_BESTS_FIRST : TDB_ROCMLIR_OWN_PROBLEM_LIST;
    TDB_TRAIL_WITH(answer, own.subset != NULL ? hit : TDB_ROCMLIR_MAP_MISS, tdb_narrowing_step,
                   .hash = hash, .mapped_problems = (uint32_t)list->map_count,
                   .length_after = (uint32_t)own.count);
    return own;
}

bool tdb_has_compilers_schema(const tdb_offer *map) {
    const tdb_bytes schema = tdb_table_part(map->table, TDB_PART_SCHEMA);
    return map->usable && map->operation < TDB_ROCMLIR_OPERATION_COUNT && schema.size != 0 &&
           tdb_load_u64(schema.bytes) == tdb_triton_schema_hash(map->operation);
}

/* A map serves only its very own key. */
static const tdb_rocmlir_list *find_map(const tdb_rocmlir_index *index, const tdb_query *query,
                                        tdb_answer *answer) {
    const tdb_problem *problem = query->problem;
    for (const tdb_offer *offer = index->offers; offer < index->offers + index->offer_count;
         offer++) {
        const tdb_table_info *table = &offer->table->info;
        if (!tdb_is_problem_map(table) || !offer->usable ||
            offer->operation != problem->operation ||
            offer->type != tdb_table_type(problem->type) ||
            !tdb_same(table->arch, query->device->arch)) {
            continue;
        }
        if (query->sweep.no_problem_maps) {
            TDB_TRAIL(answer, TDB_ROCMLIR_MAPS_OFF);
        } else if (!tdb_has_compilers_schema(offer)) {
            TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_OTHER_SCHEMA, table->name);
        } else {
            return offer->context;
        }
    }
    return NULL;
}

static bool has_more_than_its_key(const tdb_problem *problem) {
    const tdb_conv *conv = &problem->conv;
    return tdb_problem_type_out(problem) != tdb_default_output_type(problem->type) ||
           (problem->operation == TDB_CONV &&
            (conv->groups != 1 || conv->pad_top != conv->pad_bottom ||
             conv->pad_left != conv->pad_right));
}

static bool answer_from_map(const tdb_rocmlir_index *index, const tdb_query *query, size_t most,
                            tdb_answer *answer) {
    const tdb_rocmlir_list *map = find_map(index, query, answer);
    const tdb_rocmlir_selection own =
        map != NULL ? find_problem(map, query, answer) : (tdb_rocmlir_selection){0};
    if (own.count == 0) {
        return false;
    }
    if (has_more_than_its_key(query->problem)) {
        TDB_TRAIL(answer, TDB_ROCMLIR_COARSE_KEY);
    }
    answer->table = &map->table->info;
    answer->match = TDB_MATCH_EXACT;
    add_entries(&own, &(tdb_rocmlir_selection){0}, most, answer);
    return true;
}

/* The cap holds only for a problem that the shard knows, and 0 counts as unset. */
static void answer_from_list(const tdb_rocmlir_list *list, const tdb_query *query, size_t most,
                             tdb_answer *answer) {
    const tdb_rocmlir_selection none = {0};
    const tdb_rocmlir_selection cover = cover_of(list);
    const tdb_rocmlir_selection own =
        list->policy == TDB_ROCMLIR_TRITON_SHARDS ? find_problem(list, query, answer) : none;
    add_entries(&own, &none, most, answer);
    add_entries(&cover, &own, most, answer);
    const bool has_cap = query->rocmlir.has_list_max && query->rocmlir.list_max > 0;
    const uint32_t cap = has_cap ? query->rocmlir.list_max : TDB_ROCMLIR_LIST_MAX;
    if (own.subset != NULL && answer->candidate_count > cap) {
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_CAP, tdb_narrowing_step, .length_after = cap,
                       .length_before = (uint32_t)answer->candidate_count);
        answer->candidate_count = cap;
    }
    const tdb_match match = own.subset != NULL ? TDB_MATCH_EXACT : TDB_MATCH_GENERAL;
    answer->match = answer->candidate_count > 0 ? match : TDB_MATCH_NONE;
}

void tdb_answer_as_triton(const tdb_rocmlir_index *index, const tdb_query *query,
                          const tdb_rocmlir_target *target, tdb_answer *answer) {
    const size_t most = query->top != 0 ? query->top : SIZE_MAX;
    TDB_TRAIL(answer, TDB_ROCMLIR_TRITON);
    if (target->policy != TDB_ROCMLIR_TRITON_MAPS || !answer_from_map(index, query, most, answer)) {
        const tdb_rocmlir_list *list = tdb_find_triton_list(index, query, target, answer);
        if (list == NULL) {
            TDB_TRAIL(answer, TDB_ROCMLIR_TUNING_ABORTS);
            return;
        }
        answer_from_list(list, query, most, answer);
    }
    answer->evidence = tdb_evidence_on(answer->table, query->device);
}
