/* Measurements as they were taken, failures included: for each device and kind of problem, a sheet
 * of problems by configs. Starts as {0}. */
#ifndef TDB_ANALYSIS_TIMINGS_H
#define TDB_ANALYSIS_TIMINGS_H

#include "generate/debug_reader.h"

/* The row that counts for a subject and config. */
typedef struct {
    tdb_measurement measurement;
    tdb_run_status status;
    uint32_t note;  /* among the notes */
    uint32_t sheet; /* numbered by first appearance */
} tdb_timing_cell;

typedef struct {
    tdb_measurements measurements; /* only their names */
    tdb_names pairs;
    tdb_names notes;
    tdb_buffer cells; /* of tdb_timing_cell, by sheet and subject */
} tdb_timings;

typedef struct {
    uint32_t subject;
    const tdb_timing_cell *cells;
    size_t count;
    const tdb_timing_cell *fastest; /* NULL when nothing ran */
} tdb_sheet_row;

typedef struct {
    uint32_t config;
    uint32_t wins;
    double mean_share; /* of the best speed, over all problems; 0 counts where it did not run */
} tdb_sheet_column;

typedef struct {
    tdb_sheet_row *rows;
    size_t row_count;
    tdb_sheet_column *columns; /* those that win most first, and then by mean */
    size_t column_count;
    size_t statuses[TDB_RAN_COUNT];
} tdb_sheet;

tdb_status tdb_timings_read(const tdb_host *host, const char *const *paths, size_t path_count,
                            tdb_timings *timings, tdb_error *error);

/* Takes the sheet that starts at cell `*next`, and moves that past it. The sheet lives in the
 * arena. */
tdb_status tdb_timings_take_sheet(const tdb_timings *timings, size_t *next, tdb_arena *arena,
                                  tdb_sheet *sheet, tdb_error *error);

static inline size_t tdb_timings_size(const tdb_timings *timings) {
    return TDB_ITEM_COUNT(tdb_timing_cell, timings->cells);
}

void tdb_timings_free(tdb_timings *timings);

#endif
