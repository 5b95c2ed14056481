/* Names a GPU's files, and finds the nearest system file for one that has none. */
#include "libraries/miopen/lookup/files.h"

#include <inttypes.h>
#include <stdio.h>

#include "support/versions.h"

#define KINDS (TDB_MIOPEN_IS_PERF | TDB_MIOPEN_IS_USERS)

tdb_miopen_gpu tdb_miopen_gpu_of(const tdb_device *device) {
    tdb_miopen_gpu gpu = {.count = tdb_device_likely_cus(device) /
                                   tdb_cus_per_multiprocessor(tdb_arch_find(device->arch))};
    snprintf(gpu.id, sizeof gpu.id, "%.17s%s", device->arch,
             strstr(device->name, "xnack+") != NULL ? "_xnack" : "");
    return gpu;
}

void tdb_miopen_write_base(const tdb_miopen_gpu *gpu, char base[TDB_MIOPEN_BASE_SIZE]) {
    const bool counts_cus =
        !gpu->is_of_2024 &&
        tdb_text_names(tdb_text_of(gpu->id), "gfx1100 gfx1102 gfx1151 gfx1200 gfx1201");
    if (!counts_cus && gpu->count <= 64) {
        snprintf(base, TDB_MIOPEN_BASE_SIZE, "%s_%" PRIu32, gpu->id, gpu->count);
    } else {
        snprintf(base, TDB_MIOPEN_BASE_SIZE, "%s%" PRIx32, gpu->id, gpu->count << counts_cus);
    }
}

tdb_text tdb_miopen_read_base(const char *name, uint32_t *count) {
    tdb_text rest = tdb_text_of(name);
    rest = tdb_text_take(&rest, '.');
    const size_t length = tdb_text_starts_with(rest, "gfx1") ? strlen("gfx1030") : strlen("gfx90a");
    const tdb_text arch = {rest.start, tdb_smaller(length, rest.length)};
    rest = tdb_text_from(rest, arch.length);
    rest = tdb_text_from(rest, tdb_text_starts_with(rest, "_xnack") ? strlen("_xnack") : 0);
    const bool is_decimal = tdb_text_starts_with(rest, "_");
    uint64_t number = 0;
    const bool is_read =
        tdb_text_starts_with(arch, "gfx") &&
        tdb_text_to_unsigned(tdb_text_from(rest, is_decimal), is_decimal ? 10 : 16, &number);
    *count = is_read && number <= UINT16_MAX ? (uint32_t)number : 0;
    return arch;
}

static bool has_base(const tdb_keyed_table *table, const tdb_miopen_gpu *gpu) {
    char base[TDB_MIOPEN_BASE_SIZE];
    tdb_text name = tdb_text_of(tdb_keyed_info(table)->name);
    tdb_miopen_write_base(gpu, base);
    return tdb_text_is(tdb_text_take(&name, '.'), base);
}

bool tdb_miopen_is_own(const tdb_keyed_table *table, const tdb_miopen_gpu *gpu) {
    tdb_miopen_gpu earlier = *gpu;
    earlier.is_of_2024 = true;
    return has_base(table, gpu) || has_base(table, &earlier);
}

/* A gfx942 of up to 80 CUs is an MI308X or a partition, and is sent to the MI300X's file. */
static int64_t distance_to(const tdb_keyed_table *table, const tdb_miopen_gpu *gpu) {
    const int64_t own = tdb_same(gpu->id, "gfx942") && gpu->count <= 80 ? 304 : gpu->count;
    uint32_t count = 0;
    tdb_miopen_read_base(tdb_keyed_info(table)->name, &count);
    return count > own ? count - own : own - count;
}

const tdb_keyed_table *tdb_miopen_system_file(const tdb_keyed_tables *tables,
                                              const tdb_miopen_gpu *gpu, uint32_t kind) {
    const tdb_keyed_table *nearest = NULL;
    for (const tdb_keyed_table *table = tables->items; table < tables->items + tables->count;
         table++) {
        if ((table->flags & KINDS) != kind ||
            !tdb_text_starts_with(tdb_text_of(tdb_keyed_info(table)->name), gpu->id)) {
            continue;
        }
        if (has_base(table, gpu)) {
            return table;
        }
        nearest = nearest == NULL || distance_to(table, gpu) < distance_to(nearest, gpu) ? table
                                                                                         : nearest;
    }
    return gpu->is_of_2024 ? NULL : nearest;
}

const tdb_keyed_table *tdb_miopen_user_file(const tdb_keyed_tables *tables,
                                            const tdb_miopen_gpu *gpu, uint32_t kind,
                                            const char *version) {
    const tdb_keyed_table *highest = NULL;
    for (const tdb_keyed_table *table = tables->items; table < tables->items + tables->count;
         table++) {
        const bool is_current = version != NULL ? tdb_same(table->heading, version)
                                                : (table->flags & TDB_MIOPEN_IS_STALE) == 0;
        if ((table->flags & KINDS) == (kind | TDB_MIOPEN_IS_USERS) && is_current &&
            tdb_miopen_is_own(table, gpu) &&
            (highest == NULL || tdb_compare_versions(&table->heading, &highest->heading) > 0)) {
            highest = table;
        }
    }
    return highest;
}
