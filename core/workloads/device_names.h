/* Devices by the names that programs print and that shops use. */
#ifndef TDB_WORKLOADS_DEVICE_NAMES_H
#define TDB_WORKLOADS_DEVICE_NAMES_H

#include "model/device.h"

/* As tdb_device_init, but `product` may also be a marketing name, or a name for several products,
 * which needs `cus` if their counts differ. A product of another arch than `arch` keeps its count,
 * as under HSA_OVERRIDE_GFX_VERSION. Either name may be NULL. */
tdb_status tdb_device_by_names(tdb_device *device, const char *arch, const char *product,
                               uint32_t cus, tdb_error *error);

/* Reads what a file says of its device: an arch, a product, or a product and then its arch. */
tdb_status tdb_read_device_name(tdb_text name, uint32_t cus, tdb_device *device, tdb_error *error);

/* A device that gets this table. It has the table's own name for its product. */
tdb_device tdb_device_of_table(const tdb_table_info *table);

static inline bool tdb_has_arch(const tdb_device *device) {
    return !tdb_same(device->arch, TDB_UNKNOWN_ARCH);
}

/* Fails for a device that has only a name, and says why that tells no arch. */
tdb_status tdb_require_arch(const tdb_device *device, tdb_error *error);

#endif
