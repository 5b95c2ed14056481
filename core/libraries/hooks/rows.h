/* For a library that keeps a single row for each kind of problem. */
#ifndef TDB_LIBRARIES_HOOKS_ROWS_H
#define TDB_LIBRARIES_HOOKS_ROWS_H

#include "store/builder.h"
#include "support/host.h"

/* One config's speed. */
typedef struct {
    tdb_device device;
    tdb_problem problem;
    const char *config; /* empty for the one that the library shipped */
    const char *tuner;  /* speeds of different tuners cannot be compared */
    const char *origin;
    double speed;     /* in any unit; 0 when it failed */
    double variation; /* the standard deviation over the mean; negative when unknown */
} tdb_result;

typedef enum {
    TDB_ROW_ADDED,
    TDB_ROW_REPLACED,
    TDB_ROW_CONFIRMED, /* the shipped row is the fastest */
    TDB_ROW_WITHIN_NOISE,
    TDB_ROW_UNCOMPARED, /* the shipped row was not timed, and stays */
} tdb_row_fate;

typedef struct {
    const char *table;
    const char *problem; /* in the short form */
    tdb_row_fate fate;
    const char *shipped; /* NULL when there is none */
    const char *winner;
    double gain, needed_gain; /* as shares; only when both were timed */
    bool knows_noise;
} tdb_row_change;

/* Results on their way into the library's tables. Strings live in the arena. */
typedef struct {
    const tdb_host *host;
    const tdb_db *base; /* or NULL */
    const char *gpu;    /* the product of results that name none; or NULL */
    double least_gain;
    tdb_buffer results; /* of tdb_result */
    tdb_buffer changes; /* of tdb_row_change */
    tdb_arena *arena;
    tdb_builder *builder;
    tdb_error *error;
} tdb_revision;

/* A library has both or neither. */
typedef struct {
    /* Adds the results in a JSON file of the library's own tuners. */
    tdb_status (*read_results)(tdb_revision *revision, const char *path, tdb_text json);
    /* Adds the tables that the results change. */
    tdb_status (*revise)(tdb_revision *revision);
} tdb_row_tools;

#endif
