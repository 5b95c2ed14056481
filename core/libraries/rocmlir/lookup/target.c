#include "libraries/rocmlir/lookup/target.h"

/* The compiler drops a name's last two characters, and knows gfx9, gfx10, gfx11 and gfx12. */
static const tdb_arch *facts_known_to_compiler(const tdb_rocmlir_target *target,
                                               const tdb_arch *facts) {
    const char generation = target->arch[3];
    const bool known = tdb_rocmlir_is_generic(target) ||
                       (generation == '9' && target->arch_length == strlen("gfx942")) ||
                       (generation == '1' && target->arch_length == strlen("gfx1100"));
    return known ? facts : NULL;
}

static bool supports(tdb_type type, const tdb_arch *facts) {
    if (tdb_type_is_fp8(type)) {
        return facts->fp8 != TDB_ENCODING_NONE && tdb_type_encoding(type, facts->fp8) == facts->fp8;
    }
    if (facts->matrix_unit == TDB_UNIT_WMMA) {
        return type == TDB_F16 || type == TDB_BF16 || type == TDB_I8;
    }
    return type != TDB_FP4 || facts->fp4;
}

static tdb_matrix_unit automatic_unit(const tdb_rocmlir_target *target) {
    const tdb_arch *facts = target->facts;
    /* The compiler's table leaves out the pre-release CDNA 3 parts, matrix units and all. */
    if (facts == NULL || (facts->matrix_unit == TDB_UNIT_MFMA && facts->kind == TDB_KIND_OTHER &&
                          !tdb_rocmlir_is_generic(target))) {
        return TDB_UNIT_NONE;
    }
    const bool compatible = target->type == target->type_b ||
                            (tdb_type_is_fp8(target->type) && tdb_type_is_fp8(target->type_b));
    return compatible && supports(target->type, facts) && supports(target->type_b, facts)
               ? facts->matrix_unit
               : TDB_UNIT_NONE;
}

tdb_rocmlir_target tdb_rocmlir_target_of(const tdb_query *query) {
    const tdb_device *device = query->device;
    tdb_rocmlir_target target = {
        .arch = device->arch,
        .type = query->problem->type,
        .type_b = tdb_problem_type_b(query->problem),
        .fused = tdb_operation_is_fused(query->problem->operation),
        .relaxed_kpack = !query->rocmlir.strict_kpack,
    };
    while (device->arch[target.arch_length] != '\0' && device->arch[target.arch_length] != '-') {
        target.arch_length++;
    }
    target.facts = facts_known_to_compiler(&target, device->facts);
    if (query->rocmlir.accel == TDB_YES) {
        target.unit = device->arch[3] == '1' ? TDB_UNIT_WMMA : TDB_UNIT_MFMA;
    } else if (query->rocmlir.accel == TDB_AUTOMATIC) {
        target.unit = automatic_unit(&target);
    }
    return target;
}
