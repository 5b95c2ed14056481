/* Groups rocMLIR's lists by section, operation and type. */
#include "libraries/rocmlir/lookup/index.h"

#include <stdio.h>
#include <stdlib.h>

const char *tdb_rocmlir_shared_arch(tdb_matrix_unit unit) {
    if (unit == TDB_UNIT_NONE) {
        return "nonaccel";
    }
    return unit == TDB_UNIT_WMMA ? "wmma" : "mfma";
}

const char *tdb_rocmlir_section_name(tdb_rocmlir_section section) {
    static const char *const names[TDB_SECTION_ALL] = {"NonAccel", "Accel", "GemmGemm"};
    return names[section];
}

const char *tdb_rocmlir_operation_name(tdb_operation operation) {
    static const char *const names[TDB_ROCMLIR_OPERATION_COUNT] = {
        "gemm", "conv", "attention", "gemmelementwisegemm", "convelementwisegemm"};
    return names[operation];
}

tdb_rocmlir_section tdb_rocmlir_usual_section(const tdb_table_info *table) {
    tdb_operation operation = TDB_GEMM;
    tdb_operation_parse(tdb_text_of(table->operation), &operation);
    if (tdb_operation_is_fused(operation)) {
        return TDB_SECTION_GEMM_GEMM;
    }
    return tdb_text_starts_with(tdb_text_of(table->name), "gfx1") && tdb_same(table->type, "f32")
               ? TDB_SECTION_NON_ACCEL
               : TDB_SECTION_ACCEL;
}

typedef struct {
    const tdb_offer *offers;
    size_t count;
    tdb_rocmlir_key *scratch; /* room for two keys a list */
    tdb_arena *arena;
} index_builder;

static bool is_relative(const tdb_rocmlir_list *list, tdb_rocmlir_section section,
                        const char *ending) {
    const tdb_table_info *table = &list->table->info;
    const tdb_text key = tdb_text_of(list->key);
    if (tdb_rocmlir_is_triton(list->policy)) {
        return false;
    }
    if (section >= TDB_SECTION_ALL) {
        return tdb_text_ends_with(key, ending) &&
               (section == TDB_SECTION_ALL || tdb_text_starts_with(key, "gfx1"));
    }
    /* The monolith's test lets any key pass that is shorter than the ending. */
    return tdb_same(table->section, tdb_rocmlir_section_name(section)) &&
           (key.length < strlen(ending) || tdb_text_ends_with(key, ending));
}

static tdb_rocmlir_key make_key(const char *key, const tdb_rocmlir_list *list, const char *ending) {
    const size_t arch_length = strcspn(key, "_");
    const bool has_ending = tdb_same(key + arch_length, ending);
    char start[9] = {0};
    tdb_text_copy(tdb_text_of(key), start, sizeof start);
    return (tdb_rocmlir_key){
        .head = tdb_rocmlir_head(start, 8),
        .key = key,
        .list = list,
        .regular = has_ending && arch_length < 8,
        .other_kind = !has_ending || list->table->info.alias_of[0] != '\0',
    };
}

static bool in_usual_section(const tdb_table_info *table) {
    return tdb_same(table->section, tdb_rocmlir_section_name(tdb_rocmlir_usual_section(table)));
}

/* Of equal keys, the first serves: a real row, in its usual section, else the earlier table. */
static int compare_keys(const void *left, const void *right) {
    const tdb_rocmlir_key *first = left;
    const tdb_rocmlir_key *second = right;
    int order = strcmp(first->key, second->key);
    order = order != 0 ? order : first->assumed_alias - second->assumed_alias;
    order = order != 0 ? order
                       : in_usual_section(&second->list->table->info) -
                             in_usual_section(&first->list->table->info);
    return order != 0 ? order : (first->list > second->list) - (first->list < second->list);
}

/* Gives the group the first `count` keys of the scratch space. */
static bool keep_keys(const index_builder *builder, size_t count, tdb_rocmlir_group *group) {
    if (count == 0) {
        return true;
    }
    tdb_rocmlir_key *keys = TDB_NEW(builder->arena, tdb_rocmlir_key, count);
    if (keys == NULL) {
        return false;
    }
    qsort(builder->scratch, count, sizeof *keys, compare_keys);
    for (size_t position = 0; position < count; position++) {
        const tdb_rocmlir_key *key = &builder->scratch[position];
        if (position == 0 || !tdb_same(key[-1].key, key->key)) {
            keys[group->count++] = *key;
        }
    }
    group->keys = keys;
    return true;
}

static bool build_group(const index_builder *builder, tdb_rocmlir_section section,
                        tdb_operation operation, tdb_type type, tdb_rocmlir_group *group) {
    snprintf(group->ending, sizeof group->ending, "_%s_%s", tdb_rocmlir_operation_name(operation),
             tdb_type_name(type));
    size_t count = 0;
    for (size_t position = 0; position < builder->count; position++) {
        const tdb_rocmlir_list *list = builder->offers[position].context;
        if (builder->offers[position].measured == NULL &&
            is_relative(list, section, group->ending)) {
            builder->scratch[count++] = make_key(list->key, list, group->ending);
        }
    }
    return keep_keys(builder, count, group);
}

static bool build_aliased_group(const index_builder *builder, const tdb_rocmlir_group *bf16,
                                const tdb_rocmlir_group *f16, tdb_rocmlir_group *group) {
    memcpy(group->ending, bf16->ending, sizeof group->ending);
    size_t count = 0;
    for (; count < bf16->count; count++) {
        builder->scratch[count] = bf16->keys[count];
    }
    for (size_t position = 0; position < f16->count; position++) {
        const tdb_rocmlir_key *twin = &f16->keys[position];
        if (!twin->regular) {
            continue;
        }
        const size_t size = 8 + sizeof group->ending;
        char *key = TDB_NEW(builder->arena, char, size);
        if (key == NULL) {
            return false;
        }
        snprintf(key, size, "%.*s%s", (int)strcspn(twin->key, "_"), twin->key, group->ending);
        tdb_rocmlir_key *alias = &builder->scratch[count++];
        *alias = make_key(key, twin->list, group->ending);
        alias->other_kind = true;
        alias->assumed_alias = true;
    }
    return keep_keys(builder, count, group);
}

static bool build_section(const index_builder *builder, tdb_rocmlir_section section,
                          tdb_rocmlir_index *index) {
    for (size_t operation = 0; operation < TDB_ROCMLIR_OPERATION_COUNT; operation++) {
        tdb_rocmlir_group *groups = index->groups[section][operation];
        for (tdb_type type = TDB_F32; type < TDB_MATRIX_TYPE_COUNT; type++) {
            if (tdb_rocmlir_spells(type) &&
                !build_group(builder, section, (tdb_operation)operation, type,
                             &groups[tdb_rocmlir_type_slot(type)])) {
                return false;
            }
        }
        if (section < TDB_SECTION_ALL &&
            !build_aliased_group(builder, &groups[TDB_BF16], &groups[TDB_F16],
                                 &index->aliased[section][operation])) {
            return false;
        }
    }
    return true;
}

static void choose_policies(const tdb_rocmlir_list *lists, size_t count, tdb_rocmlir_index *index) {
    for (const tdb_rocmlir_list *list = lists; list < lists + count; list++) {
        if (list->policy > index->default_policy && list->policy < TDB_ROCMLIR_POLICY_COUNT) {
            index->default_policy = list->policy;
        }
        if (list->policy > index->compiler_policy && list->policy < TDB_ROCMLIR_BEST) {
            index->compiler_policy = list->policy;
        }
    }
}

/* For policy `best`, a shared list counts as that of an early arch with its unit. */
static const tdb_arch *facts_of(const tdb_offer *offer) {
    static const char *const stand_ins[] = {
        [TDB_UNIT_NONE] = "gfx1030", [TDB_UNIT_MFMA] = "gfx908", [TDB_UNIT_WMMA] = "gfx1100"};
    for (tdb_matrix_unit unit = 0; unit < TDB_COUNT(stand_ins); unit++) {
        if (tdb_same(offer->table->info.arch, tdb_rocmlir_shared_arch(unit))) {
            return tdb_arch_find(stand_ins[unit]);
        }
    }
    return offer->facts;
}

/* Judged by the configs, because keys such as gfx900_gemm_fp8 name an arch that has no such unit.
 */
static tdb_matrix_unit unit_of(const tdb_rocmlir_list *list, tdb_matrix_unit otherwise) {
    for (uint32_t index = 0; index < list->table->info.config_count; index++) {
        if (list->configs[index].kind == TDB_PERFCONFIG_NON_ACCEL) {
            return TDB_UNIT_NONE;
        }
        if (list->configs[index].order != NULL) {
            const char *arch = list->table->info.arch;
            return tdb_text_starts_with(tdb_text_of(arch), "gfx1") ||
                           tdb_same(arch, tdb_rocmlir_shared_arch(TDB_UNIT_WMMA))
                       ? TDB_UNIT_WMMA
                       : TDB_UNIT_MFMA;
        }
    }
    return otherwise;
}

tdb_status tdb_rocmlir_index_open(tdb_tables tables, tdb_arena *arena, const void **index,
                                  tdb_error *error) {
    tdb_rocmlir_index *built = TDB_NEW(arena, tdb_rocmlir_index, 1);
    tdb_rocmlir_list *lists = TDB_NEW(arena, tdb_rocmlir_list, tables.count);
    tdb_offer *offers = TDB_NEW(arena, tdb_offer, tables.count);
    tdb_rocmlir_key *scratch = TDB_NEW(arena, tdb_rocmlir_key, 2 * tables.count);
    if (built == NULL || lists == NULL || offers == NULL || scratch == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t position = 0; position < tables.count; position++) {
        tdb_offer *offer = &offers[position];
        TDB_TRY(tdb_offer_open(&tables.tables[position], arena, offer, error));
        TDB_TRY(tdb_rocmlir_list_open(&tables.tables[position], arena, &lists[position], error));
        offer->context = &lists[position];
        offer->facts = facts_of(offer);
        offer->unit = unit_of(&lists[position], offer->unit);
    }
    built->offers = offers;
    built->offer_count = tables.count;
    const index_builder builder = {offers, tables.count, scratch, arena};
    for (tdb_rocmlir_section section = 0; section < TDB_SECTION_COUNT; section++) {
        if (!build_section(&builder, section, built)) {
            return TDB_FAIL_MEMORY(error);
        }
    }
    choose_policies(lists, tables.count, built);
    *index = built;
    return TDB_OK;
}
