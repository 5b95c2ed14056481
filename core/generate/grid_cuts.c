/* Finds the cheapest cuts by dynamic programming, over a few bins along each axis. */
#include "generate/grid_cuts.h"

#include <float.h>
#include <stdlib.h>

enum {
    BINS = 14,
    SPANS = BINS * (BINS + 1) / 2,
    M = 0,
    N = 1,
    K = 2,
    AXES = 3,
};

typedef struct {
    int64_t lowest[BINS], highest[BINS];
    size_t count;
} axis;

/* A box has a span of bins along each axis. */
struct tdb_grid_cutter {
    const tdb_grid_samples *samples;
    axis axes[AXES];
    float losses[SPANS][SPANS][SPANS]; /* of each box's best kernel so far */
    uint32_t kernels[SPANS][SPANS][SPANS];
    bool has_kernels;
};

static size_t span_of(size_t first, size_t last) {
    return last * (last + 1) / 2 + first;
}

/* Bins get equally many distinct values. */
static bool make_bins(const tdb_grid_samples *samples, size_t which, axis *bins) {
    tdb_buffer sorted = {0};
    for (size_t sample = 0; sample < samples->count; sample++) {
        tdb_buffer_add(&sorted, &samples->points[sample].size[which],
                       samples->roles[sample] == TDB_FOR_FITTING ? sizeof(int64_t) : 0);
    }
    tdb_buffer_sort(&sorted, sizeof(int64_t), tdb_compare_u64);
    int64_t *values = TDB_ITEMS(int64_t, sorted);
    size_t count = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(int64_t, sorted); position++) {
        values[count] = values[position];
        count += count == 0 || values[count - 1] != values[position];
    }
    bins->count = tdb_smaller(count, BINS);
    for (size_t bin = 0; bin < bins->count; bin++) {
        bins->lowest[bin] = values[bin * count / bins->count];
        bins->highest[bin] = values[(bin + 1) * count / bins->count - 1];
    }
    tdb_buffer_free(&sorted);
    return count > 0;
}

tdb_grid_cutter *tdb_grid_cutter_open(const tdb_grid_samples *samples) {
    tdb_grid_cutter *cutter = calloc(1, sizeof *cutter);
    for (size_t which = 0; cutter != NULL && which < AXES; which++) {
        cutter->samples = samples;
        if (!make_bins(samples, which, &cutter->axes[which])) {
            free(cutter);
            return NULL;
        }
    }
    return cutter;
}

/* Each has the sum over all bins below its place. */
typedef double running_sums[BINS + 1][BINS + 1][BINS + 1];

static void sum_losses(const tdb_grid_cutter *cutter, uint32_t kernel, running_sums sums) {
    const tdb_grid_samples *samples = cutter->samples;
    for (size_t sample = 0; sample < samples->count; sample++) {
        size_t bins[AXES] = {0};
        if (samples->roles[sample] != TDB_FOR_FITTING) {
            continue;
        }
        for (size_t which = 0; which < AXES; which++) {
            while (cutter->axes[which].highest[bins[which]] < samples->points[sample].size[which]) {
                bins[which]++;
            }
        }
        sums[bins[M] + 1][bins[N] + 1][bins[K] + 1] +=
            1 - samples->shares[sample * samples->kernel_count + kernel];
    }
    for (size_t m = 1; m <= BINS; m++) {
        for (size_t n = 1; n <= BINS; n++) {
            double along_k = 0;
            for (size_t k = 1; k <= BINS; k++) {
                along_k += sums[m][n][k];
                sums[m][n][k] =
                    along_k + sums[m - 1][n][k] + sums[m][n - 1][k] - sums[m - 1][n - 1][k];
            }
        }
    }
}

static void offer_in_cell(tdb_grid_cutter *cutter, uint32_t kernel, size_t m_span, size_t n_span,
                          const double *below) {
    for (size_t last = 0; last < cutter->axes[K].count; last++) {
        for (size_t first = 0; first <= last; first++) {
            const float loss = (float)(below[last + 1] - below[first]);
            float *least = &cutter->losses[m_span][n_span][span_of(first, last)];
            /* Rounding must not take an empty box from the first kernel, which is the safest. */
            if (!cutter->has_kernels || loss < *least - 1e-6F) {
                *least = loss;
                cutter->kernels[m_span][n_span][span_of(first, last)] = kernel;
            }
        }
    }
}

static void offer_in_slab(tdb_grid_cutter *cutter, uint32_t kernel, size_t m_first, size_t m_last,
                          running_sums sums) {
    for (size_t last = 0; last < cutter->axes[N].count; last++) {
        for (size_t first = 0; first <= last; first++) {
            double below[BINS + 1];
            for (size_t k = 0; k <= BINS; k++) {
                below[k] = sums[m_last + 1][last + 1][k] - sums[m_first][last + 1][k] -
                           sums[m_last + 1][first][k] + sums[m_first][first][k];
            }
            offer_in_cell(cutter, kernel, span_of(m_first, m_last), span_of(first, last), below);
        }
    }
}

void tdb_grid_cutter_add_kernel(tdb_grid_cutter *cutter, uint32_t kernel) {
    running_sums sums = {0};
    sum_losses(cutter, kernel, sums);
    for (size_t last = 0; last < cutter->axes[M].count; last++) {
        for (size_t first = 0; first <= last; first++) {
            offer_in_slab(cutter, kernel, first, last, sums);
        }
    }
    cutter->has_kernels = true;
}

/* The cheapest way to cut one axis. Each last bin of a span has the span's first. */
typedef struct {
    double cost;
    uint8_t firsts[BINS];
} cuts;

static cuts cut_axis(const axis *bins, const double costs[SPANS]) {
    cuts best = {0};
    double least[BINS + 1] = {0};
    for (size_t last = 0; last < bins->count; last++) {
        least[last + 1] = DBL_MAX;
        for (size_t first = 0; first <= last; first++) {
            const double cost = least[first] + costs[span_of(first, last)];
            best.firsts[last] = cost < least[last + 1] ? (uint8_t)first : best.firsts[last];
            least[last + 1] = cost < least[last + 1] ? cost : least[last + 1];
        }
    }
    best.cost = least[bins->count];
    return best;
}

/* The nearest K wins, so a span between two others needs a row at each of its ends. */
static bool has_two_rows(const axis *bins, size_t first, size_t last) {
    return first > 0 && last + 1 < bins->count && bins->lowest[first] != bins->highest[last];
}

static cuts cut_cell(const tdb_grid_cutter *cutter, size_t m_span, size_t n_span, double price) {
    const axis *bins = &cutter->axes[K];
    double costs[SPANS];
    for (size_t last = 0, span = 0; last < bins->count; last++) {
        for (size_t first = 0; first <= last; first++, span++) {
            costs[span] = cutter->losses[m_span][n_span][span] +
                          price * (1 + has_two_rows(bins, first, last));
        }
    }
    return cut_axis(bins, costs);
}

static cuts cut_slab(const tdb_grid_cutter *cutter, size_t m_span, double price) {
    double costs[SPANS] = {0};
    for (size_t span = 0; span < span_of(0, cutter->axes[N].count); span++) {
        costs[span] = cut_cell(cutter, m_span, span, price).cost;
    }
    return cut_axis(&cutter->axes[N], costs);
}

/* M and N are rounded up to a row, so a span's key lies halfway to the next, in logarithms. */
static int64_t upper_key(const axis *bins, size_t last) {
    const int64_t highest = bins->highest[last];
    if (last + 1 == bins->count) {
        return highest;
    }
    const int64_t halfway =
        (int64_t)__builtin_sqrt((double)highest * (double)bins->lowest[last + 1]) / 8 * 8;
    return halfway > highest && halfway < bins->lowest[last + 1] ? halfway : highest;
}

static void add_cell(const tdb_grid_cutter *cutter, const size_t spans[2], tdb_grid_point row,
                     double price, tdb_buffer *rows) {
    const axis *bins = &cutter->axes[K];
    const cuts along = cut_cell(cutter, spans[M], spans[N], price);
    for (size_t end = bins->count; end > 0; end = along.firsts[end - 1]) {
        const size_t first = along.firsts[end - 1];
        row.kernel = cutter->kernels[spans[M]][spans[N]][span_of(first, end - 1)];
        row.size[K] = bins->highest[end - 1];
        tdb_buffer_add(rows, &row, has_two_rows(bins, first, end - 1) ? sizeof row : 0);
        row.size[K] = first > 0 ? bins->lowest[first] : row.size[K];
        tdb_buffer_add(rows, &row, sizeof row);
    }
}

void tdb_cut_grid(const tdb_grid_cutter *cutter, double price, tdb_buffer *rows) {
    const axis *axes = cutter->axes;
    double costs[SPANS] = {0};
    for (size_t span = 0; span < span_of(0, axes[M].count); span++) {
        costs[span] = cut_slab(cutter, span, price).cost;
    }
    const cuts along_m = cut_axis(&axes[M], costs);
    for (size_t m = axes[M].count; m > 0; m = along_m.firsts[m - 1]) {
        const size_t m_span = span_of(along_m.firsts[m - 1], m - 1);
        const cuts along_n = cut_slab(cutter, m_span, price);
        for (size_t n = axes[N].count; n > 0; n = along_n.firsts[n - 1]) {
            const tdb_grid_point row = {
                .size = {upper_key(&axes[M], m - 1), upper_key(&axes[N], n - 1)}};
            add_cell(cutter, (size_t[]){m_span, span_of(along_n.firsts[n - 1], n - 1)}, row, price,
                     rows);
        }
    }
}
