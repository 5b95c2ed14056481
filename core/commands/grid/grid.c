/* `tunedb grid` tells how small a GridBased table for some measurements can be. */
#include "commands/grid/report.h"

static tdb_status run_grid(tdb_invocation *run) {
    if (run->operands.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "give one or more files of measurements");
    }
    tdb_measured_grid grid = {0};
    tdb_status status = tdb_read_grid_samples(run, run->operands, &grid);
    status = status == TDB_OK ? tdb_fit_measured_grid(run, NULL, &grid) : status;
    if (status == TDB_OK) {
        tdb_write_grid_report(&grid, tdb_argument(run, "json") != NULL, &run->out);
    }
    tdb_measured_grid_free(&grid);
    return status;
}

static const tdb_option options[] = {
    TDB_LOSS_OPTION,
    {"allow-emulated", NULL, "take timings from the emulator or the stand-in", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_grid_command = {
    .name = "grid",
    .usage = "FILE.debug... [--loss PERCENT]",
    .summary = "Show how few rows and kernels a GridBased table needs for some measurements",
    .example = "tunedb grid tuned/results.debug --loss 2",
    .options = options,
    .run = run_grid,
};
