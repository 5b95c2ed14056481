/* Chooses a list by the matrix unit, the width of the type and, in one vintage, the arch. */
#include "libraries/rocmlir/lookup/released.h"

#include "libraries/rocmlir/lookup/steps.h"

const char *tdb_released_arch(tdb_rocmlir_policy policy, const char *arch, tdb_matrix_unit unit) {
    static const char *const with_mfma[] = {"gfx908", "gfx90a", "gfx942"};
    const tdb_text name = tdb_text_of(arch);
    if (policy != TDB_ROCMLIR_PER_ARCH) {
        return tdb_rocmlir_shared_arch(unit);
    }
    if (unit != TDB_UNIT_MFMA) {
        const char *later = tdb_text_contains(name, "gfx11") ? "gfx1100" : "gfx1200";
        return tdb_text_contains(name, "gfx10") ? "gfx1000" : later;
    }
    for (size_t position = 0; position < TDB_COUNT(with_mfma); position++) {
        if (tdb_text_contains(name, with_mfma[position])) {
            return with_mfma[position];
        }
    }
    return "gfx950";
}

static const tdb_rocmlir_list *find_exactly(const tdb_rocmlir_index *index,
                                            tdb_rocmlir_section section, const char *arch,
                                            tdb_operation operation, tdb_type type) {
    const tdb_rocmlir_group *group =
        &index->groups[section][operation][tdb_rocmlir_type_slot(type)];
    for (size_t position = 0; position < group->count; position++) {
        if (tdb_same(group->keys[position].list->table->info.arch, arch)) {
            return group->keys[position].list;
        }
    }
    return NULL;
}

bool tdb_has_built_in_attention(const tdb_rocmlir_index *index) {
    return find_exactly(index, TDB_SECTION_GEMM_GEMM, tdb_rocmlir_shared_arch(TDB_UNIT_MFMA),
                        TDB_ATTENTION, TDB_F16) != NULL;
}

/* TDB_TYPE_UNSET where the compiler has an empty list. */
static tdb_type listed_type(const tdb_rocmlir_target *target) {
    const tdb_type type = tdb_table_type(target->type);
    if (target->fused) {
        const tdb_type with_mfma = type == TDB_F16 ? TDB_F16 : TDB_F32;
        return target->unit == TDB_UNIT_MFMA ? with_mfma : TDB_F16;
    }
    if (target->unit == TDB_UNIT_NONE) {
        return TDB_F32;
    }
    if (type == TDB_F16 || type == TDB_BF16) {
        return TDB_F16;
    }
    if (type == TDB_I8 || type == TDB_FP8) {
        return type;
    }
    return target->unit == TDB_UNIT_MFMA ? TDB_F32 : TDB_TYPE_UNSET;
}

static tdb_rocmlir_section section_of(const tdb_rocmlir_target *target) {
    if (target->fused) {
        return TDB_SECTION_GEMM_GEMM;
    }
    return target->unit == TDB_UNIT_NONE ? TDB_SECTION_NON_ACCEL : TDB_SECTION_ACCEL;
}

static void adopt(const tdb_rocmlir_list *list, tdb_type type, const tdb_rocmlir_target *target,
                  tdb_answer *answer) {
    const tdb_table_info *table = &list->table->info;
    const bool is_by_arch = target->policy == TDB_ROCMLIR_PER_ARCH && !target->fused;
    const bool has_own_type = type == tdb_table_type(target->type);
    if (target->fused) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_BUILT_IN_LIST, table->name);
    } else {
        TDB_TRAIL_ABOUT(answer, is_by_arch ? TDB_ROCMLIR_LIST_BY_ARCH : TDB_ROCMLIR_SHARED_LIST,
                        table->name);
    }
    if (!has_own_type && target->unit != TDB_UNIT_NONE) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_LISTED_AS, tdb_type_name(type));
    } else if (type == TDB_FP8 && !is_by_arch) {
        TDB_TRAIL(answer, TDB_ROCMLIR_FP8_BY_NAME);
    }
    answer->table = table;
    answer->borrowed = !has_own_type || (is_by_arch && !tdb_same(table->arch, target->arch));
}

const tdb_rocmlir_list *tdb_find_released_list(const tdb_rocmlir_index *index,
                                               tdb_operation operation,
                                               const tdb_rocmlir_target *target,
                                               tdb_answer *answer) {
    tdb_type type = listed_type(target);
    if (type == TDB_TYPE_UNSET || (target->fused && target->unit == TDB_UNIT_NONE)) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_NO_LIST_FOR_TYPE, tdb_type_name(target->type));
        return NULL;
    }
    if (target->fused && operation != TDB_ATTENTION) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCMLIR_KIN_OF_ATTENTION, tdb_operation_name(operation));
        operation = TDB_ATTENTION;
    }
    const char *arch = target->fused
                           ? tdb_rocmlir_shared_arch(target->unit)
                           : tdb_released_arch(target->policy, target->arch, target->unit);
    const tdb_rocmlir_list *list = find_exactly(index, section_of(target), arch, operation, type);
    if (list == NULL && type == TDB_FP8 && tdb_rocmlir_is_flat(target->policy)) {
        type = TDB_I8;
        list = find_exactly(index, section_of(target), arch, operation, type);
    }
    if (list == NULL) {
        TDB_TRAIL_WITH(answer, TDB_ROCMLIR_NO_ARRAY, tdb_missing_key_step, .arch = arch,
                       .operation = operation, .type = type);
        answer->match = TDB_MATCH_UNDETERMINED;
    } else {
        adopt(list, type, target, answer);
    }
    return list;
}
