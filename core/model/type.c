/* The names and sizes of element types. */
#include "model/type.h"

static const struct {
    char name[8];
    const char *spellings;
    uint8_t bits;
} types[TDB_TYPE_COUNT] = {
    [TDB_TYPE_UNSET] = {"", "", 0},
    [TDB_F32] = {"f32", "f32 fp32 float float32 f32_r", 32},
    [TDB_F16] = {"f16", "f16 fp16 half float16 f16_r", 16},
    [TDB_BF16] = {"bf16", "bf16 bfp16 bfloat16 bf16_r", 16},
    [TDB_I8] = {"i8", "i8 int8 si8 ui8 i8_r", 8},
    [TDB_FP8] = {"fp8", "fp8 f8 f8_r", 8},
    [TDB_BF8] = {"bf8", "bf8 bf8_r", 8},
    [TDB_FP8_FNUZ] = {"fp8fnuz", "fp8fnuz f8E4M3FNUZ float8_e4m3fnuz f8_fnuz_r", 8},
    [TDB_BF8_FNUZ] = {"bf8fnuz", "bf8fnuz f8E5M2FNUZ float8_e5m2fnuz bf8_fnuz_r", 8},
    [TDB_FP8_OCP] = {"fp8ocp", "fp8ocp f8E4M3FN float8_e4m3fn", 8},
    [TDB_BF8_OCP] = {"bf8ocp", "bf8ocp f8E5M2 float8_e5m2", 8},
    [TDB_FP4] = {"fp4", "fp4 f4 f4E2M1FN f4_r float4_e2m1fn_x2", 4},
    [TDB_F64] = {"f64", "f64 fp64 double float64 f64_r", 64},
    [TDB_I32] = {"i32", "i32 int32 i32_r i_r32", 32},
    [TDB_F32_COMPLEX] = {"f32c", "f32c complex64", 64},
    [TDB_F64_COMPLEX] = {"f64c", "f64c complex128", 128},
    [TDB_FP6] = {"fp6", "fp6 f6 f6_r", 6},
    [TDB_BF6] = {"bf6", "bf6 bf6_r", 6},
    [TDB_I16] = {"i16", "i16 int16", 16},
    [TDB_I64] = {"i64", "i64 int64", 64},
    [TDB_I128] = {"i128", "i128 int128", 128},
    [TDB_F128] = {"f128", "f128 float128", 128},
    [TDB_STRUCT] = {"struct", "struct", 0},
    [TDB_I4] = {"i4", "i4 int4", 4},
};

const char *tdb_type_name(tdb_type type) {
    return types[type].name;
}

tdb_type tdb_type_parse(tdb_text text) {
    for (size_t type = TDB_F32; type < TDB_TYPE_COUNT; type++) {
        if (tdb_text_names(text, types[type].spellings)) {
            return (tdb_type)type;
        }
    }
    return TDB_TYPE_UNSET;
}

tdb_fp8_encoding tdb_type_encoding(tdb_type type, tdb_fp8_encoding native) {
    if (type == TDB_FP8_FNUZ || type == TDB_BF8_FNUZ) {
        return TDB_ENCODING_FNUZ;
    }
    return type == TDB_FP8_OCP || type == TDB_BF8_OCP ? TDB_ENCODING_OCP : native;
}

uint32_t tdb_type_bytes(tdb_type type) {
    return (types[type].bits + 7U) / 8;
}

uint32_t tdb_type_bits(tdb_type type) {
    return types[type].bits;
}

tdb_type tdb_default_output_type(tdb_type type) {
    if (type == TDB_I8 || type == TDB_I4) {
        return TDB_I32;
    }
    const bool is_narrow =
        tdb_type_is_fp8(type) || type == TDB_FP4 || type == TDB_FP6 || type == TDB_BF6;
    return is_narrow ? TDB_F32 : type;
}
