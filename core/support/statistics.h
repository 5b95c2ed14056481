/* From IEEE basic operations alone, so that every platform gives the same bits. */
#ifndef TDB_SUPPORT_STATISTICS_H
#define TDB_SUPPORT_STATISTICS_H

#include <stddef.h>

/* Newton's steps fall toward the root from above, until rounding stops them. */
static inline double tdb_square_root(double value) {
    double root = value > 1 ? value : 1;
    while (value > 0 && (root + value / root) / 2 < root) {
        root = (root + value / root) / 2;
    }
    return value > 0 ? root : 0;
}

/* Welford's running sums. Starts as {0}. */
typedef struct {
    size_t count;
    double mean;
    double squares;
} tdb_moments;

static inline void tdb_moments_add(tdb_moments *moments, double sample) {
    const double distance = sample - moments->mean;
    moments->mean += distance / (double)++moments->count;
    moments->squares += distance * (sample - moments->mean);
}

/* The standard deviation over the mean; -1 when it cannot be told. */
static inline double tdb_moments_variation(const tdb_moments *moments) {
    if (moments->count < 2 || moments->mean <= 0) {
        return -1;
    }
    return tdb_square_root(moments->squares / (double)(moments->count - 1)) / moments->mean;
}

#endif
