/* Tries counts of kernels and prices of a row, and has the library's own search judge each table.
 */
#include "generate/grid_fit.h"

#include <stdlib.h>

/* A kernel takes room in a build, and a row hardly any. */
#define ROWS_PER_KERNEL 8

static float share_of(const tdb_grid_samples *samples, size_t sample, uint32_t kernel) {
    return kernel < samples->kernel_count ? samples->shares[sample * samples->kernel_count + kernel]
                                          : 0;
}

static double total_with(const tdb_grid_samples *samples, const float *bests, uint32_t kernel) {
    double total = 0;
    for (size_t sample = 0; sample < samples->count; sample++) {
        const float share = share_of(samples, sample, kernel);
        total += samples->roles[sample] == TDB_FOR_FITTING && share > bests[sample]
                     ? share - bests[sample]
                     : 0;
    }
    return total;
}

size_t tdb_choose_grid_kernels(const tdb_grid_samples *samples, const bool *is_allowed,
                               uint32_t kernels[TDB_MAX_GRID_KERNELS], double *loss) {
    float *bests = calloc(samples->count + 1, sizeof *bests);
    size_t count = 0;
    *loss = (double)samples->count;
    for (; bests != NULL && count < TDB_MAX_GRID_KERNELS; count++) {
        double most = 0;
        for (uint32_t kernel = 0; kernel < samples->kernel_count; kernel++) {
            const double gain = is_allowed[kernel] ? total_with(samples, bests, kernel) : 0;
            kernels[count] = gain > most ? kernel : kernels[count];
            most = gain > most ? gain : most;
        }
        if (most == 0) {
            break;
        }
        *loss -= most;
        for (size_t sample = 0; sample < samples->count; sample++) {
            const float share = share_of(samples, sample, kernels[count]);
            bests[sample] = share > bests[sample] ? share : bests[sample];
        }
    }
    free(bests);
    return count;
}

static size_t count_kernels(const tdb_buffer *rows, bool *is_used, size_t kernel_count) {
    size_t count = 0;
    memset(is_used, 0, kernel_count);
    for (size_t row = 0; row < TDB_ITEM_COUNT(tdb_grid_point, *rows); row++) {
        const uint32_t kernel = TDB_ITEMS(tdb_grid_point, *rows)[row].kernel;
        count += !is_used[kernel];
        is_used[kernel] = true;
    }
    return count;
}

static tdb_status judge(const tdb_grid_samples *samples, tdb_grid_search search, tdb_grid_fit *fit,
                        tdb_error *error) {
    tdb_arena arena = {0};
    tdb_grid_point *asked = TDB_NEW(&arena, tdb_grid_point, samples->count);
    bool *is_used = TDB_NEW(&arena, bool, samples->kernel_count);
    double counts[TDB_GRID_ROLE_COUNT] = {0};
    tdb_status status = TDB_OK;
    if (asked == NULL || is_used == NULL || fit->rows.failed) {
        status = TDB_FAIL_MEMORY(error);
    } else {
        memcpy(asked, samples->points, samples->count * sizeof *asked);
        fit->kernel_count = count_kernels(&fit->rows, is_used, samples->kernel_count);
        status = search(
            TDB_ITEMS(tdb_grid_point, fit->rows), TDB_ITEM_COUNT(tdb_grid_point, fit->rows),
            (tdb_grid_questions){asked, samples->count, samples->shares, samples->kernel_count},
            error);
    }
    memset(fit->losses, 0, sizeof fit->losses);
    for (size_t sample = 0; status == TDB_OK && asked != NULL && sample < samples->count;
         sample++) {
        const uint8_t role = samples->roles[sample];
        const double loss = 1 - share_of(samples, sample, asked[sample].kernel);
        fit->losses[role] += (loss - fit->losses[role]) / ++counts[role];
    }
    tdb_arena_free(&arena);
    return status;
}

static size_t size_of(const tdb_grid_fit *fit) {
    return TDB_ITEM_COUNT(tdb_grid_point, fit->rows) + ROWS_PER_KERNEL * fit->kernel_count;
}

/* A table that is lucky on the few sizes for choosing does not pass by that alone. */
static double known_loss(const tdb_grid_fit *fit) {
    const double *losses = fit->losses;
    return losses[TDB_FOR_FITTING] > losses[TDB_FOR_CHOOSING] ? losses[TDB_FOR_FITTING]
                                                              : losses[TDB_FOR_CHOOSING];
}

static bool is_better(const tdb_grid_fit *tried, const tdb_grid_fit *best, double loss) {
    if (best->rows.size == 0) {
        return true;
    }
    return known_loss(best) <= loss ? known_loss(tried) <= loss && size_of(tried) < size_of(best)
                                    : known_loss(tried) < known_loss(best);
}

static tdb_status try_prices(const tdb_grid_samples *samples, const tdb_grid_cutter *cutter,
                             double loss, tdb_grid_search search, tdb_grid_fit *best,
                             tdb_error *error) {
    tdb_grid_fit tried = {0};
    tdb_status status = TDB_OK;
    double price = (double)samples->count / 64;
    for (int step = 0; status == TDB_OK && step < 24; step++) {
        tdb_buffer_truncate(&tried.rows, 0);
        tdb_cut_grid(cutter, price, &tried.rows);
        status = judge(samples, search, &tried, error);
        if (status == TDB_OK && is_better(&tried, best, loss)) {
            const tdb_grid_fit worse = *best;
            *best = tried;
            tried = worse;
        }
        price /= 1.5;
    }
    tdb_buffer_free(&tried.rows);
    return status;
}

tdb_status tdb_fit_grid(const tdb_grid_samples *samples, const uint32_t *kernels,
                        size_t kernel_count, double loss, tdb_grid_search search, tdb_grid_fit *fit,
                        tdb_error *error) {
    tdb_grid_cutter *cutter = tdb_grid_cutter_open(samples);
    tdb_status status = cutter != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
    for (size_t count = 0, due = 1; status == TDB_OK && count < kernel_count;) {
        tdb_grid_cutter_add_kernel(cutter, kernels[count++]);
        if (count == due || count == kernel_count) {
            status = try_prices(samples, cutter, loss, search, fit, error);
            due += 1 + due / 3;
        }
    }
    free(cutter);
    return status;
}

tdb_status tdb_fit_plain_grid(const tdb_grid_samples *samples, tdb_grid_search search,
                              tdb_grid_fit *fit, tdb_error *error) {
    for (size_t sample = 0; sample < samples->count; sample++) {
        tdb_grid_point row = samples->points[sample];
        row.kernel = 0;
        for (uint32_t kernel = 1; kernel < samples->kernel_count; kernel++) {
            row.kernel = share_of(samples, sample, kernel) > share_of(samples, sample, row.kernel)
                             ? kernel
                             : row.kernel;
        }
        tdb_buffer_add(&fit->rows, &row,
                       samples->roles[sample] == TDB_FOR_FITTING ? sizeof row : 0);
    }
    return judge(samples, search, fit, error);
}
