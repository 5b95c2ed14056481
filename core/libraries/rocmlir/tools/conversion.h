/* Perfconfigs as another compiler spells them. */
#ifndef TDB_ROCMLIR_CONVERSION_H
#define TDB_ROCMLIR_CONVERSION_H

#include "libraries/rocmlir/lookup/perfconfig.h"
#include "support/buffer.h"

/* Gives the same config in the version of its kind that has `count` values. False when that version
 * cannot say all of it. */
bool tdb_perfconfig_convert(const tdb_perfconfig *config, tdb_matrix_unit unit, size_t count,
                            tdb_perfconfig *result);

static inline size_t tdb_perfconfig_length(const tdb_perfconfig *config) {
    return strlen((const char *)config->order);
}

void tdb_perfconfig_write(const tdb_perfconfig *config, tdb_buffer *out);

/* As a brace tuple of a released compiler's file. */
void tdb_perfconfig_write_tuple(const tdb_perfconfig *config, tdb_buffer *out);

#endif
