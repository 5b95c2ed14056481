/* How rocPRIM describes a device, and which of a header's targets it takes for it. */
#ifndef TDB_ROCPRIM_TARGET_H
#define TDB_ROCPRIM_TARGET_H

#include "libraries/rocprim/lookup/table.h"

/* An unknown arch is TDB_UNKNOWN_TARGET. An unknown generation and a generic GPU are empty. */
typedef struct {
    tdb_text generation;
    const char *arch;
    const char *gpu;
} tdb_target;

/* The GPUs that a device's name can give, in the order in which rocPRIM looks; NULL past the end.
 */
const char *tdb_rocprim_gpu_at(size_t position);

/* The first of rocPRIM's GPU names that is part of the product's name; else empty. */
const char *tdb_rocprim_gpu_of(const char *product);

/* `release` is the table of config_types.hpp. With NULL, the newest release of the policy's layouts
 * is assumed. */
tdb_target tdb_target_of_device(const tdb_device *device, const tdb_table *release, bool by_target);

tdb_target tdb_target_of_table(const tdb_table_info *table);

/* One step of the walk over a list of targets, which starts from the unknown one. */
bool tdb_target_prevails(const tdb_target *candidate, const tdb_target *best,
                         const tdb_target *device);

#endif
