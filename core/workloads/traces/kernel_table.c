/* Adds up the times of the kernels in rocprofv3's trace, by name. */
#include "workloads/traces/kernel_table.h"

#include "support/cells.h"

void tdb_kernel_table_start(tdb_kernel_table *table, tdb_text header) {
    tdb_row row = {.count = 0};
    table->separator = tdb_find_separator(header);
    const bool is_split = tdb_split_row(header, table->separator, &row, NULL) == TDB_OK;
    table->name_column = tdb_find_cell(&row, "Kernel_Name");
    table->start_column = tdb_find_cell(&row, "Start_Timestamp BeginNs");
    table->end_column = tdb_find_cell(&row, "End_Timestamp EndNs");
    table->is_found = is_split && table->name_column < row.count &&
                      table->start_column < row.count && table->end_column < row.count;
}

static bool read_nanoseconds(const tdb_row *row, size_t column, uint64_t *time) {
    return column < row->count && tdb_text_to_unsigned(row->cells[column], 10, time);
}

tdb_status tdb_kernel_table_take(const tdb_kernel_table *table, const tdb_line *line,
                                 tdb_workload *workload, tdb_error *error) {
    if (line->number == 1 || tdb_is_empty_row(line->text)) {
        return TDB_OK;
    }
    tdb_row row;
    uint64_t start = 0;
    uint64_t end = 0;
    if (tdb_split_row(line->text, table->separator, &row, NULL) != TDB_OK ||
        table->name_column >= row.count || !read_nanoseconds(&row, table->start_column, &start) ||
        !read_nanoseconds(&row, table->end_column, &end) || end < start) {
        tdb_error cause;
        tdb_error_set(&cause, TDB_ERROR_INPUT,
                      "the kernel has no start and end in whole nanoseconds");
        tdb_error_locate(&cause, line->file, line->number);
        tdb_workload_skip(workload, &cause, line->text, 1);
        return TDB_OK;
    }
    tdb_text name = row.cells[table->name_column];
    name.length -= tdb_text_ends_with(name, ".kd") ? strlen(".kd") : 0;
    const tdb_call_time time = {1, (double)(end - start) / 1000};
    workload->gpu_time_us += time.total_us;
    return tdb_workload_add_kernel(workload, name, time, error);
}
