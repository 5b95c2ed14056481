/* Chooses a grid's kernels, fits it, and turns its rows into winners. */
#include "commands/grid/measured_grid.h"

#include "machine/overlay_record.h"

tdb_status tdb_read_loss(const tdb_invocation *run, double *loss) {
    const char *given = tdb_argument(run, "loss");
    tdb_text text = tdb_text_trim(tdb_text_of(given != NULL ? given : "1"));
    text.length -= tdb_text_ends_with(text, "%");
    if (!tdb_text_to_real(text, loss) || !(*loss >= 0 && *loss < 100)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--loss takes a percentage below 100, such as 0.5, not '%s'", given);
    }
    *loss /= 100;
    return TDB_OK;
}

/* Its kind is NULL unless the kernel is a solution of an installed library. */
static tdb_winner winner_of(const tdb_measured_grid *grid, const tdb_grid_point *row) {
    tdb_winner winner = {tdb_installable_find(grid->kind.kernel), grid->kind.problem,
                         .is_grid_row = true};
    winner.problem.gemm.m = row->size[0];
    winner.problem.gemm.n = row->size[1];
    winner.problem.gemm.k = row->size[2];
    if (!tdb_text_to_integer(tdb_names_at(&grid->measurements.configs, row->kernel),
                             &winner.solution) ||
        winner.solution != (int32_t)winner.solution) {
        winner.kind = NULL;
    }
    return winner;
}

static const tdb_override_tools *grid_tools(void) {
    return &tdb_tools_find(tdb_installable_at(0)->library)->overrides;
}

static void allow_file(tdb_measured_grid *grid, const char *const *files, const char *file) {
    for (size_t kernel = 0; kernel < grid->samples.kernel_count; kernel++) {
        grid->is_allowed[kernel] = files[kernel] != NULL && tdb_same(files[kernel], file);
    }
}

static tdb_status keep_best_file(tdb_invocation *run, const tdb_winner_job *job,
                                 tdb_measured_grid *grid) {
    const size_t count = grid->samples.kernel_count;
    const char **files = TDB_NEW(&run->arena, const char *, count);
    TDB_TRY(files != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    tdb_grid_point row = grid->samples.points[0];
    for (row.kernel = 0; row.kernel < count; row.kernel++) {
        const tdb_winner winner = winner_of(grid, &row);
        files[row.kernel] =
            winner.kind == tdb_installable_at(0) ? grid_tools()->find_file(job, &winner) : NULL;
    }
    tdb_names tried = {0};
    const char *best = "";
    double least_loss = (double)grid->samples.count;
    tdb_status status = TDB_OK;
    for (size_t kernel = 0; status == TDB_OK && kernel < count; kernel++) {
        uint32_t kernels[TDB_MAX_GRID_KERNELS] = {0};
        double loss = 0;
        bool is_new = false;
        status = files[kernel] != NULL
                     ? tdb_names_add_new(&tried, tdb_text_of(files[kernel]), &is_new, run->error)
                     : TDB_OK;
        if (is_new) {
            allow_file(grid, files, files[kernel]);
            tdb_choose_grid_kernels(&grid->samples, grid->is_allowed, kernels, &loss);
            best = loss < least_loss ? files[kernel] : best;
            least_loss = loss < least_loss ? loss : least_loss;
        }
    }
    tdb_names_free(&tried);
    allow_file(grid, files, best);
    return status;
}

tdb_status tdb_fit_measured_grid(tdb_invocation *run, const tdb_winner_job *job,
                                 tdb_measured_grid *grid) {
    const tdb_grid_search search = grid_tools()->search_grid;
    uint32_t kernels[TDB_MAX_GRID_KERNELS] = {0};
    double unwanted = 0;
    TDB_TRY(job != NULL ? keep_best_file(run, job, grid) : TDB_OK);
    const size_t count =
        tdb_choose_grid_kernels(&grid->samples, grid->is_allowed, kernels, &unwanted);
    if (count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_INPUT, "the measurements have no timings of %s",
                        job != NULL ? "the installed hipBLASLt's solutions" : "kernels");
    }
    TDB_TRY(tdb_fit_grid(&grid->samples, kernels, count, grid->allowed_loss, search, &grid->fit,
                         run->error));
    return tdb_fit_plain_grid(&grid->samples, search, &grid->plain, run->error);
}

tdb_status tdb_add_grid_winners(const tdb_measured_grid *grid, tdb_buffer *winners,
                                tdb_error *error) {
    for (size_t left = TDB_ITEM_COUNT(tdb_grid_point, grid->fit.rows); left > 0; left--) {
        const tdb_winner winner =
            winner_of(grid, &TDB_ITEMS(tdb_grid_point, grid->fit.rows)[left - 1]);
        TDB_TRY(tdb_add_winner(winners, &winner, error));
    }
    return TDB_OK;
}

void tdb_measured_grid_free(tdb_measured_grid *grid) {
    tdb_measurements_free(&grid->measurements);
    tdb_buffer_free(&grid->fit.rows);
    tdb_buffer_free(&grid->plain.rows);
}
