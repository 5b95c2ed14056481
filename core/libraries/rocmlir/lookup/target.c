/* Decides which matrix units the compiler uses for a device and its types. */
#include "libraries/rocmlir/lookup/target.h"

/* The compiler drops a name's last two characters, and knows gfx9, gfx10, gfx11 and gfx12. */
static bool is_known_to_compiler(const char *arch, size_t length) {
    const bool is_gfx1 = arch[3] == '1';
    return (is_gfx1 | (arch[3] == '9')) && arch[0] == 'g' && length == strlen("gfx942") + is_gfx1;
}

static bool supports(tdb_type type, const tdb_arch *facts) {
    if (tdb_type_is_fp8(type)) {
        return facts->fp8 != TDB_ENCODING_NONE && tdb_type_encoding(type, facts->fp8) == facts->fp8;
    }
    if (type == TDB_F16 || type == TDB_BF16 || type == TDB_I8) {
        return true;
    }
    return facts->matrix_unit != TDB_UNIT_WMMA && (type != TDB_FP4 || facts->fp4);
}

static tdb_matrix_unit automatic_unit(const tdb_arch *facts, bool generic, tdb_type type,
                                      tdb_type type_b) {
    /* The compiler's table leaves out the pre-release CDNA 3 parts, matrix units and all. */
    if (facts == NULL ||
        (facts->kind == TDB_KIND_OTHER && facts->matrix_unit == TDB_UNIT_MFMA && !generic)) {
        return TDB_UNIT_NONE;
    }
    const bool pairs = type == type_b || (tdb_type_is_fp8(type) && tdb_type_is_fp8(type_b) &&
                                          supports(type_b, facts));
    return pairs && supports(type, facts) ? facts->matrix_unit : TDB_UNIT_NONE;
}

static tdb_matrix_unit forced_unit(const char *arch, tdb_choice accel) {
    if (accel == TDB_NO) {
        return TDB_UNIT_NONE;
    }
    return arch[3] == '1' ? TDB_UNIT_WMMA : TDB_UNIT_MFMA;
}

tdb_rocmlir_target tdb_rocmlir_target_of(const tdb_query *query) {
    const char *arch = query->device->arch;
    const size_t whole_length = strlen(arch);
    const size_t length = whole_length > strlen("generic") ? strcspn(arch, "-") : whole_length;
    const bool generic = length < whole_length;
    const tdb_arch *facts =
        generic || is_known_to_compiler(arch, length) ? query->device->facts : NULL;
    const tdb_type type = query->problem->type;
    const tdb_type type_b = tdb_problem_type_b(query->problem);
    const tdb_choice accel = query->rocmlir.accel;
    return (tdb_rocmlir_target){
        .arch = arch,
        .arch_length = length,
        .facts = facts,
        .unit = accel == TDB_AUTOMATIC ? automatic_unit(facts, generic, type, type_b)
                                       : forced_unit(arch, accel),
        .type = type,
        .type_b = type_b,
        .fused = tdb_operation_is_fused(query->problem->operation),
        .relaxed_kpack = !query->rocmlir.strict_kpack,
    };
}
