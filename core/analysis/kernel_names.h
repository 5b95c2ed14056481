/* Tells which of a trace's kernels a pick is, by their names. */
#ifndef TDB_ANALYSIS_KERNEL_NAMES_H
#define TDB_ANALYSIS_KERNEL_NAMES_H

#include "workloads/workload.h"

/* Whether the kernel is the one that runs for a pick of this name. Tensile names a kernel as its
 * solution, without the parameters that are only arguments of a launch. */
bool tdb_kernel_is_of_pick(tdb_text kernel, tdb_text pick);

/* Remembers the kernel of each pick that it was asked about. Starts as {0}. */
typedef struct {
    tdb_names picks;
    tdb_buffer kernels;
} tdb_kernel_finder;

/* Gives the number of the workload's kernel, or TDB_NO_NAME. */
tdb_status tdb_find_kernel(tdb_kernel_finder *finder, const tdb_workload *workload,
                           const char *pick, uint32_t *kernel, tdb_error *error);

void tdb_kernel_finder_free(tdb_kernel_finder *finder);

/* The tile in a kernel's name, as in "MT128x64x32". For a name with none, its start. */
tdb_text tdb_kernel_label(const char *name);

#endif
