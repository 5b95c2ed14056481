/* The columns of a .debug file, and what their cells mean. */
#ifndef TDB_GENERATE_DEBUG_COLUMNS_H
#define TDB_GENERATE_DEBUG_COLUMNS_H

#include "generate/measurements.h"
#include "workloads/columns.h"

typedef enum {
    TDB_COLUMN_CONFIG,
    TDB_COLUMN_TFLOPS,
    TDB_COLUMN_STATUS,
    TDB_COLUMN_ROUND,
    TDB_COLUMN_VERIFIED,
    TDB_COLUMN_MEDIAN,
    TDB_COLUMN_SPREAD,
    TDB_COLUMN_SAMPLES,
    TDB_COLUMN_PARAMETERS,
    TDB_COLUMN_NOTE,
    /* From here on, columns describe the subject or the origin, which runs of rows share. */
    TDB_COLUMN_CHIP,
    TDB_COLUMN_CUS,
    TDB_COLUMN_PRODUCT,
    TDB_COLUMN_KERNEL,
    TDB_COLUMN_BACKEND,
    TDB_COLUMN_TOOLCHAIN,
    TDB_COLUMN_KERNEL_HASH,
    TDB_COLUMN_COUNT,
} tdb_debug_column;

typedef struct {
    tdb_columns problem;
    size_t places[TDB_COLUMN_COUNT]; /* TDB_MAX_CELLS for one that the file lacks */
    uint8_t shared[TDB_MAX_CELLS];   /* every column that describes the subject or the origin */
    size_t shared_count;
    size_t needed_count; /* a row with fewer cells lacks its config or a part of its subject */
} tdb_debug_columns;

/* As tdb_columns_read_header. A header that lacks a needed column is an error. */
tdb_status tdb_debug_read_header(tdb_text line, tdb_debug_columns *columns, bool *is_header,
                                 tdb_error *error);

/* Empty when the file or the row lacks it. */
static inline tdb_text tdb_debug_cell(const tdb_debug_columns *columns, const tdb_row *row,
                                      tdb_debug_column column) {
    return columns->places[column] < row->count ? row->cells[columns->places[column]]
                                                : tdb_text_of("");
}

/* The device as rows name it. The worker names its own alike, so that it finds its rows again. */
tdb_status tdb_debug_name_device(const char *arch, const char *product, uint32_t cus,
                                 tdb_device *device, tdb_error *error);

tdb_status tdb_debug_read_subject(const tdb_debug_columns *columns, const tdb_row *row,
                                  tdb_measurements *measurements, uint32_t *subject,
                                  tdb_error *error);

/* Sets the measurement's speed and precedence. */
tdb_status tdb_debug_read_outcome(const tdb_debug_columns *columns, const tdb_row *row,
                                  tdb_measurement *measurement, tdb_error *error);

#endif
