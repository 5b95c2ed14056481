/* Follows the compiler from the wanted key to the list that it falls back to. */
#include "libraries/rocmlir/lookup/fallback.h"

#include "libraries/rocmlir/lookup/released.h"
#include "libraries/rocmlir/lookup/steps.h"
#include "libraries/rocmlir/lookup/triton.h"

typedef struct {
    const tdb_rocmlir_target *target;
    const tdb_rocmlir_group *group;
    tdb_operation operation;
    tdb_type type;
    size_t family_length;      /* how much of the wanted key a relative must start with */
    const char *family_prefix; /* for the trail, when the family is not the arch's own */
    tdb_answer *answer;
} key_search;

/* How many leading bytes a key shares with the wanted one, which is never spelled out. */
static size_t shared_length(const key_search *search, const char *key, int *order) {
    const size_t arch_length = search->target->arch_length;
    for (size_t length = 0;; length++) {
        const char *wanted = length < arch_length ? &search->target->arch[length]
                                                  : &search->group->ending[length - arch_length];
        if (key[length] != *wanted || *wanted == '\0') {
            *order = (unsigned char)key[length] - (unsigned char)*wanted;
            return length;
        }
    }
}

/* The position of the first key that is not below the wanted one. */
static size_t locate(const key_search *search, bool *exact) {
    const tdb_rocmlir_group *group = search->group;
    const size_t arch_length = search->target->arch_length;
    uint64_t head = tdb_rocmlir_head(search->target->arch, arch_length);
    head |= arch_length < 8 ? tdb_rocmlir_head(group->ending, 8) >> (8 * arch_length) : 0;
    size_t position = 0;
    for (size_t other = 0; other < group->count; other++) {
        position += group->keys[other].head < head;
    }
    *exact = false;
    for (; position < group->count && group->keys[position].head == head; position++) {
        int order = 0;
        if (!group->keys[position].regular) {
            shared_length(search, group->keys[position].key, &order);
        }
        if (order >= 0) {
            *exact = order == 0;
            break;
        }
    }
    return position;
}

typedef struct {
    const tdb_rocmlir_key *key; /* NULL when there is none in the family */
    size_t shared;
} neighbour;

static neighbour neighbour_at(const key_search *search, size_t position) {
    if (position >= search->group->count) {
        return (neighbour){0};
    }
    int order = 0;
    const tdb_rocmlir_key *key = &search->group->keys[position];
    const size_t shared = shared_length(search, key->key, &order);
    return shared >= search->family_length ? (neighbour){key, shared} : (neighbour){0};
}

/* Of the two keys around the wanted one, the earlier wins only with a strictly longer prefix. */
static const tdb_rocmlir_key *closest(const key_search *search, size_t position) {
    const neighbour before = neighbour_at(search, position - 1);
    const neighbour after = neighbour_at(search, position);
    const bool take_before = after.key == NULL || before.shared > after.shared;
    const neighbour chosen = take_before ? before : after;
    const neighbour rival = take_before ? after : before;
    if (chosen.key == NULL) {
        TDB_TRAIL_WITH(search->answer, TDB_ROCMLIR_NO_RELATIVES, tdb_missing_key_step,
                       .arch = search->target->arch, .family = search->family_prefix,
                       .operation = search->operation, .type = search->type);
        return NULL;
    }
    TDB_TRAIL_WITH(search->answer, TDB_ROCMLIR_FALLBACK, tdb_missing_key_step,
                   .arch = search->target->arch, .chosen = chosen.key->key,
                   .rival = rival.key ? rival.key->key : NULL, .operation = search->operation,
                   .type = search->type, .chosen_prefix = (uint32_t)chosen.shared,
                   .rival_prefix = (uint32_t)rival.shared);
    if (!chosen.key->regular &&
        !tdb_text_ends_with(tdb_text_of(chosen.key->key), search->group->ending)) {
        TDB_TRAIL_ABOUT(search->answer, TDB_ROCMLIR_SHORT_KEY, chosen.key->key);
    }
    return chosen.key;
}

static const tdb_rocmlir_list *run_search(const key_search *search) {
    bool exact = false;
    const size_t position = locate(search, &exact);
    const tdb_rocmlir_key *key = exact ? &search->group->keys[position] : closest(search, position);
    if (key == NULL) {
        return NULL;
    }
    tdb_answer *answer = search->answer;
    const tdb_table_info *table = &key->list->table->info;
    if (exact) {
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_OWN_TABLE, tdb_found_key_step,
                       .key = key->assumed_alias ? key->key : table->name,
                       .length = table->config_count);
    }
    if (key->assumed_alias || table->alias_of[0] != '\0') {
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_ALIAS, tdb_found_key_step, .key = key->key,
                       .owner = key->assumed_alias ? table->name : table->alias_of,
                       .is_assumed = key->assumed_alias);
    }
    answer->table = table;
    answer->borrowed =
        !exact || key->other_kind || search->type != tdb_table_type(search->target->type);
    return key->list;
}

static const tdb_rocmlir_list *search_monolith(const tdb_rocmlir_index *index, key_search *search,
                                               bool alias_bf16) {
    tdb_rocmlir_section section = search->target->fused ? TDB_SECTION_GEMM_GEMM : TDB_SECTION_ACCEL;
    if (section == TDB_SECTION_ACCEL && search->target->unit == TDB_UNIT_NONE) {
        section = TDB_SECTION_NON_ACCEL;
        search->family_prefix = "gfx";
        search->family_length = strlen("gfx");
    }
    const tdb_rocmlir_group *aliased = &index->aliased[section][search->operation];
    search->group =
        alias_bf16 && search->type == TDB_BF16
            ? aliased
            : &index->groups[section][search->operation][tdb_rocmlir_type_slot(search->type)];
    const tdb_rocmlir_list *list = run_search(search);
    if (list == NULL && search->type == TDB_BF16 && aliased->count > search->group->count) {
        TDB_TRAIL(search->answer, TDB_ROCMLIR_NO_BF16_ALIAS);
    }
    return list;
}

static const tdb_rocmlir_list *search_shards(const tdb_rocmlir_index *index, key_search *search) {
    tdb_rocmlir_section section = TDB_SECTION_ALL;
    if (search->target->unit == TDB_UNIT_NONE) {
        section = TDB_SECTION_GFX1;
        search->family_prefix = "gfx1";
        search->family_length = 0;
    }
    const tdb_rocmlir_group *groups = index->groups[section][search->operation];
    search->group = &groups[tdb_rocmlir_type_slot(search->type)];
    const tdb_rocmlir_list *list = run_search(search);
    if (list != NULL || search->type != TDB_BF16) {
        return list;
    }
    TDB_TRAIL(search->answer, TDB_ROCMLIR_TRY_F16);
    search->type = TDB_F16;
    search->group = &groups[TDB_F16];
    return run_search(search);
}

const tdb_rocmlir_list *tdb_rocmlir_find_list(const tdb_rocmlir_index *index,
                                              const tdb_query *query,
                                              const tdb_rocmlir_target *target,
                                              tdb_answer *answer) {
    const bool keyed = target->policy == TDB_ROCMLIR_KEYED;
    if (tdb_rocmlir_is_triton(target->policy)) {
        return tdb_find_triton_list(index, query, target, answer);
    }
    if (tdb_rocmlir_is_released(target->policy) &&
        (!keyed || (target->fused && tdb_has_built_in_attention(index)))) {
        return tdb_find_released_list(index, query->problem->operation, target, answer);
    }
    const bool monolith = keyed || target->policy == TDB_ROCMLIR_MONOLITH;
    const bool asks_for_f32 = target->unit == TDB_UNIT_NONE && !(monolith && target->fused);
    key_search search = {
        .target = target,
        .operation = query->problem->operation,
        .type = asks_for_f32 ? TDB_F32 : tdb_table_type(target->type),
        .family_length = strlen("gfx9"),
        .answer = answer,
    };
    if (keyed && search.type == TDB_BF16) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_LISTED_AS, tdb_type_name(TDB_F16));
        search.type = TDB_F16;
    }
    if (!tdb_rocmlir_spells(search.type)) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_UNKNOWN_TYPE, tdb_type_name(search.type));
        return NULL;
    }
    return monolith ? search_monolith(index, &search, query->rocmlir.alias_bf16)
                    : search_shards(index, &search);
}
