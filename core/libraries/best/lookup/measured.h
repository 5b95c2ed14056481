/* The measurements that a generated table holds; docs/file-format.md has the layout. */
#ifndef TDB_BEST_MEASURED_H
#define TDB_BEST_MEASURED_H

#include "libraries/best/lookup/predictor.h"
#include "support/arena.h"

#define TDB_PART_PROBLEMS TDB_TAG('M', 'E', 'A', 'S')
#define TDB_PART_TIMINGS TDB_TAG('T', 'I', 'M', 'E')
#define TDB_MIN_TFLOPS 1e-15
#define TDB_MAX_TFLOPS 1e9

enum {
    TDB_PROBLEMS_HEADER_SIZE = 16, /* values a row, list length, threshold */
    TDB_PROBLEM_TAIL_SIZE = 8,     /* first timing, timing count, ranked count */
    TDB_TIMING_SIZE = 10,          /* config, TFLOP/s */
};

typedef struct {
    const tdb_table *table;
    tdb_stored_columns columns;
    uint32_t list_length; /* the table's first configs are its quick-tuning list */
    double threshold;     /* the share of a problem's best speed that covers it */
    size_t problem_count;

    const uint8_t *problems;
    const uint8_t *timings;
    tdb_predictor predictor;
} tdb_measured;

/* A problem's stored timings, fastest first. The first `ranked_count` leave no config out. */
typedef struct {
    const uint8_t *rows;
    size_t count;
    size_t ranked_count;
} tdb_timings;

typedef struct {
    uint32_t config;
    double tflops;
} tdb_timing;

static inline bool tdb_table_is_measured(const tdb_table *table) {
    return tdb_table_part(table, TDB_PART_PROBLEMS).size > 0;
}

/* Whether the table holds timings that tell problems apart by their options. */
bool tdb_table_has_options(const tdb_table *table);

tdb_status tdb_measured_open(const tdb_table *table, tdb_measured *measured, tdb_error *error);

/* The problem's number, or the problem count when it was not measured. */
size_t tdb_measured_find(const tdb_measured *measured, const tdb_problem *problem);

void tdb_measured_problem(const tdb_measured *measured, size_t number, tdb_problem *problem);
tdb_timings tdb_measured_timings(const tdb_measured *measured, size_t number);
tdb_timing tdb_timing_at(tdb_timings timings, size_t position);

/* 0 when none is stored. */
double tdb_timing_of(tdb_timings timings, uint32_t config);

#endif
