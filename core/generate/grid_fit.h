/* Finds a small GridBased table that loses little speed. */
#ifndef TDB_GENERATE_GRID_FIT_H
#define TDB_GENERATE_GRID_FIT_H

#include "generate/grid_cuts.h"

#define TDB_MAX_GRID_KERNELS 64

typedef struct {
    tdb_buffer rows; /* of tdb_grid_point; the caller frees it */
    size_t kernel_count;
    double losses[TDB_GRID_ROLE_COUNT]; /* each a mean share of the best speed */
} tdb_grid_fit;

/* Gives the kernels that serve the sizes for fitting best, each the greatest help to those before
 * it. Kernels that `is_allowed` has as false are left out. */
size_t tdb_choose_grid_kernels(const tdb_grid_samples *samples, const bool *is_allowed,
                               uint32_t kernels[TDB_MAX_GRID_KERNELS], double *loss);

/* Gives the smallest table of those kernels that loses at most `loss`, or else the best one. */
tdb_status tdb_fit_grid(const tdb_grid_samples *samples, const uint32_t *kernels,
                        size_t kernel_count, double loss, tdb_grid_search search, tdb_grid_fit *fit,
                        tdb_error *error);

/* For comparison: a row for each size for fitting, with its winner. */
tdb_status tdb_fit_plain_grid(const tdb_grid_samples *samples, tdb_grid_search search,
                              tdb_grid_fit *fit, tdb_error *error);

#endif
