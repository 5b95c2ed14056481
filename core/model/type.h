/* Element types. */
#ifndef TDB_MODEL_TYPE_H
#define TDB_MODEL_TYPE_H

#include "model/device.h"

#define TDB_TYPE_COUNT (TDB_I4 + 1)
#define TDB_MATRIX_TYPE_COUNT (TDB_BF6 + 1)

/* Sets of types. Each includes TDB_TYPE_UNSET. */
#define TDB_TYPE_BIT(type) ((uint32_t)1 << (type))
#define TDB_MATRIX_TYPES (TDB_TYPE_BIT(TDB_MATRIX_TYPE_COUNT) - 1)

static inline bool tdb_types_include(uint32_t types, tdb_type type) {
    return (size_t)type < TDB_TYPE_COUNT && (types >> type & 1) != 0;
}

const char *tdb_type_name(tdb_type type);

/* Reads any usual spelling: "f16", "half", "f8E4M3FNUZ". TDB_TYPE_UNSET for none. */
tdb_type tdb_type_parse(tdb_text text);

static inline bool tdb_type_is_fp8(tdb_type type) {
    return type >= TDB_FP8 && type <= TDB_BF8_OCP;
}

static inline bool tdb_type_is_complex(tdb_type type) {
    return type == TDB_F32_COMPLEX || type == TDB_F64_COMPLEX;
}

/* The type that names a table: all 8-bit floats share one. */
static inline tdb_type tdb_table_type(tdb_type type) {
    return tdb_type_is_fp8(type) ? TDB_FP8 : type;
}

/* The encoding that an 8-bit float type has on a device whose own is `native`. */
tdb_fp8_encoding tdb_type_encoding(tdb_type type, tdb_fp8_encoding native);

/* Spells an 8-bit float of the device's own encoding out. */
static inline tdb_type tdb_type_on(tdb_type type, const tdb_device *device) {
    const bool is_fnuz = device->facts != NULL && device->facts->fp8 == TDB_ENCODING_FNUZ;
    if (type == TDB_FP8) {
        return is_fnuz ? TDB_FP8_FNUZ : TDB_FP8_OCP;
    }
    if (type == TDB_BF8) {
        return is_fnuz ? TDB_BF8_FNUZ : TDB_BF8_OCP;
    }
    return type;
}

/* At least 1; 0 for TDB_STRUCT and TDB_TYPE_UNSET. */
uint32_t tdb_type_bytes(tdb_type type);

/* When elements are packed. */
uint32_t tdb_type_bits(tdb_type type);

tdb_type tdb_default_output_type(tdb_type type);

#endif
