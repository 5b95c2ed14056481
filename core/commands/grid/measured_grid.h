/* From files of measurements to a GridBased table for their one kind of problem. */
#ifndef TDB_COMMANDS_GRID_MEASURED_GRID_H
#define TDB_COMMANDS_GRID_MEASURED_GRID_H

#include "commands/arguments.h"
#include "generate/grid_fit.h"
#include "generate/measurements.h"

#define TDB_LOSS_OPTION                                                                            \
    { "loss", "PERCENT", "the mean loss of speed that a grid may have (1)", NULL }

/* Starts as {0}. */
typedef struct {
    tdb_measurements measurements; /* whose configs are the samples' kernels */
    tdb_subject kind;              /* its problem is in column-major order, and has sizes of 1 */
    tdb_grid_samples samples;
    bool *is_allowed;  /* for each kernel */
    uint32_t own_pick; /* the config that stands for the library's choice, or TDB_NO_NAME */
    double allowed_loss;
    tdb_grid_fit fit, plain;
} tdb_measured_grid;

tdb_status tdb_read_loss(const tdb_invocation *run, double *loss);

/* Takes the kind of GEMM and the device that have most sizes, and tells of any others. */
tdb_status tdb_read_grid_samples(tdb_invocation *run, tdb_strings paths, tdb_measured_grid *grid);

/* With a job, keeps to the solutions of one installed file, as a table of an overlay must. */
tdb_status tdb_fit_measured_grid(tdb_invocation *run, const tdb_winner_job *job,
                                 tdb_measured_grid *grid);

/* Adds a tdb_winner for each row. */
tdb_status tdb_add_grid_winners(const tdb_measured_grid *grid, tdb_buffer *winners,
                                tdb_error *error);

void tdb_measured_grid_free(tdb_measured_grid *grid);

#endif
