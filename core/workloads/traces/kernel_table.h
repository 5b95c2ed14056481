/* The CSV file of `rocprofv3 --kernel-trace`, which has each kernel's name and time but no shapes.
 */
#ifndef TDB_WORKLOADS_TRACES_KERNEL_TABLE_H
#define TDB_WORKLOADS_TRACES_KERNEL_TABLE_H

#include "support/lines.h"
#include "workloads/workload.h"

typedef struct {
    bool is_found;
    char separator;
    size_t name_column, start_column, end_column;
} tdb_kernel_table;

/* Sets `is_found` by a file's first line. */
void tdb_kernel_table_start(tdb_kernel_table *table, tdb_text header);

/* Adds a row's kernel to the workload, or skips the row. */
tdb_status tdb_kernel_table_take(const tdb_kernel_table *table, const tdb_line *line,
                                 tdb_workload *workload, tdb_error *error);

#endif
