/* Follows rocmlirTriton from the wanted key to the list that it falls back to. */
#include <stdio.h>

#include "libraries/rocmlir/lookup/steps.h"
#include "libraries/rocmlir/lookup/triton.h"

enum {
    FAMILY_LENGTH = 4
};

typedef struct {
    const tdb_rocmlir_list *before, *after; /* the nearest keys; `after` may be the wanted one */
    char key[96];
    tdb_missing_key_step step;
} key_search;

/* Of two lists of one key, the one for this kind of kernel serves. */
static bool is_nearer(const tdb_rocmlir_list *list, const tdb_rocmlir_list *held, int side,
                      const tdb_query *query) {
    const int order = held != NULL ? side * TDB_ORDER(strcmp(held->key, list->key), 0) : 1;
    return order > 0 || (order == 0 && tdb_forbids_split_k(list) == query->sweep.no_split_k);
}

static key_search search(const tdb_rocmlir_index *index, const tdb_query *query,
                         const tdb_rocmlir_target *target, tdb_operation operation, tdb_type type) {
    key_search found = {.step = {target->arch, .operation = operation, .type = type}};
    snprintf(found.key, sizeof found.key, "%.*s_%s_%s", (int)target->arch_length, target->arch,
             tdb_rocmlir_operation_name(operation), tdb_type_name(type));
    for (size_t position = 0; position < index->offer_count; position++) {
        const tdb_rocmlir_list *list = index->offers[position].context;
        if (!tdb_rocmlir_is_triton(list->policy) || tdb_is_problem_map(&list->table->info) ||
            strncmp(list->key, found.key, FAMILY_LENGTH) != 0 ||
            !tdb_text_ends_with(tdb_text_of(list->key), found.key + target->arch_length)) {
            continue;
        }
        const bool is_before = strcmp(list->key, found.key) < 0;
        const tdb_rocmlir_list **held = is_before ? &found.before : &found.after;
        *held = is_nearer(list, *held, is_before ? -1 : 1, query) ? list : *held;
    }
    return found;
}

static uint32_t shared_length(const key_search *found, const tdb_rocmlir_list *list) {
    uint32_t length = 0;
    while (list != NULL && list->key[length] != '\0' && list->key[length] == found->key[length]) {
        length++;
    }
    return length;
}

static const tdb_rocmlir_list *take_closest(const key_search *found, tdb_answer *answer) {
    const bool takes_before = found->after == NULL || shared_length(found, found->before) >
                                                          shared_length(found, found->after);
    const tdb_rocmlir_list *chosen = takes_before ? found->before : found->after;
    const tdb_rocmlir_list *rival = takes_before ? found->after : found->before;
    TDB_TRAIL_WITH(
        answer, chosen != NULL ? TDB_ROCMLIR_FALLBACK : TDB_ROCMLIR_NO_RELATIVES,
        tdb_missing_key_step, .arch = found->step.arch, .operation = found->step.operation,
        .type = found->step.type, .chosen = chosen != NULL ? chosen->table->info.name : NULL,
        .rival = rival != NULL ? rival->table->info.name : NULL,
        .chosen_prefix = shared_length(found, chosen), .rival_prefix = shared_length(found, rival));
    return chosen;
}

/* An exact key of either operation comes before the closest key of any. */
static const tdb_rocmlir_list *find_of_type(const tdb_rocmlir_index *index, const tdb_query *query,
                                            const tdb_rocmlir_target *target, tdb_type type,
                                            tdb_answer *answer) {
    const tdb_operation operations[] = {query->problem->operation, TDB_ATTENTION};
    const size_t count = operations[0] > TDB_ATTENTION ? 2 : 1;
    key_search found[2];
    for (size_t turn = 0; turn < count; turn++) {
        found[turn] = search(index, query, target, operations[turn], type);
        const tdb_rocmlir_list *list = found[turn].after;
        if (list != NULL && tdb_same(list->key, found[turn].key)) {
            TDB_TRAIL_WITH(answer, TDB_ROCMLIR_OWN_TABLE, tdb_found_key_step,
                           .key = list->table->info.name, .length = list->table->info.config_count);
            return list;
        }
    }
    const tdb_rocmlir_list *list = NULL;
    for (size_t turn = 0; turn < count && list == NULL; turn++) {
        list = take_closest(&found[turn], answer);
    }
    return list;
}

const tdb_rocmlir_list *tdb_find_triton_list(const tdb_rocmlir_index *index, const tdb_query *query,
                                             const tdb_rocmlir_target *target, tdb_answer *answer) {
    const tdb_type own = tdb_table_type(target->type);
    const tdb_type narrow = own == TDB_FP8 || own == TDB_FP4 ? TDB_I8 : own;
    const tdb_type second = own == TDB_BF16 ? TDB_F16 : narrow;
    const bool spells_own = own != TDB_BF16 || target->policy == TDB_ROCMLIR_TRITON_MAPS;
    const tdb_rocmlir_list *list =
        spells_own ? find_of_type(index, query, target, own, answer) : NULL;
    if (list == NULL && second != own) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_LISTED_AS, tdb_type_name(second));
        list = find_of_type(index, query, target, second, answer);
        answer->borrowed = list != NULL;
    }
    if (list == NULL) {
        return NULL;
    }
    const tdb_table_info *table = &list->table->info;
    if (!tdb_same(table->operation, tdb_operation_name(query->problem->operation))) {
        TDB_TRAIL(answer, TDB_ROCMLIR_OTHER_OPERATION);
        answer->borrowed = true;
    }
    if (target->policy == TDB_ROCMLIR_TRITON_MAPS &&
        tdb_forbids_split_k(list) != query->sweep.no_split_k) {
        TDB_TRAIL(answer, TDB_ROCMLIR_OTHER_SPLIT_TABLE);
    }
    answer->table = table;
    answer->borrowed |= !tdb_same(table->arch, target->arch) || table->alias_of[0] != '\0';
    return list;
}
