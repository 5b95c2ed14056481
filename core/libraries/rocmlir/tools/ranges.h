/* The values that the compiler's tuning tries for each field of a perfconfig. */
#ifndef TDB_ROCMLIR_RANGES_H
#define TDB_ROCMLIR_RANGES_H

#include "libraries/rocmlir/lookup/validity.h"
#include "libraries/space.h"

typedef struct {
    tdb_perfconfig_field field;
    int32_t values[16];
    size_t count;
} tdb_range;

/* The ranges of a search space, in the order in which a greedy search draws from them. */
typedef struct {
    tdb_range ranges[8];
    size_t count;
} tdb_ranges;

/* The tile sizes. For attention only those with a second tile that is a multiple of the first are
 * part of the space. */
tdb_ranges tdb_rocmlir_tile_ranges(const tdb_space_request *request,
                                   const tdb_rocmlir_target *target);

/* Everything else, for the tile of `config`. */
tdb_ranges tdb_rocmlir_inner_ranges(const tdb_space_request *request,
                                    const tdb_rocmlir_target *target, const tdb_perfconfig *config);

/* What only the last phase of a greedy search varies. */
tdb_ranges tdb_rocmlir_fine_ranges(const tdb_rocmlir_target *target);

#endif
