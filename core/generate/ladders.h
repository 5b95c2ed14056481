/* A size that varies, such as a server's token count: the rungs at which it is measured, and the
 * winners that serve the sizes between them. */
#ifndef TDB_GENERATE_LADDERS_H
#define TDB_GENERATE_LADDERS_H

#include "generate/verdicts.h"

#define TDB_MAX_RANGE_END 131072
#define TDB_MAX_SIZES_BETWEEN 2000000

typedef struct {
    char size; /* 'm', 'n' or 'k' of a gemm in column-major order */
    int64_t first, last;
} tdb_range;

/* Reads n=1..8192. */
tdb_status tdb_range_parse(const char *text, tdb_range *range, tdb_error *error);

int64_t tdb_range_size_of(tdb_range range, const tdb_problem *problem);

/* The canonical problem with another value of the range's size. */
tdb_problem tdb_range_resize(tdb_range range, const tdb_problem *problem, int64_t value);

/* The first rung above `value`, or 0 past the last. Rungs are the ends and the powers of two. */
int64_t tdb_range_next_rung(tdb_range range, int64_t value);

/* Two measured sizes of one shape, with none measured between them. */
typedef struct {
    tdb_range range;
    const tdb_verdict *lower, *upper;
    const char *solution; /* that beats the library's pick at both; NULL when none does */
} tdb_gap;

/* Adds a tdb_gap for each pair of neighbours, in the shapes that were measured for a range. */
tdb_status tdb_find_gaps(const tdb_buffer *verdicts, tdb_buffer *gaps, tdb_error *error);

/* How many sizes its solution serves. */
int64_t tdb_gap_served_count(const tdb_gap *gap);

/* Whether what serves it, which may be the library's own pick, is as good as any at both ends. */
bool tdb_gap_is_settled(const tdb_gap *gap);

/* The size that would halve it; 0 when it is narrow enough. */
int64_t tdb_gap_middle(const tdb_gap *gap);

/* Gets a verdict that lives only during the call. */
typedef tdb_status (*tdb_verdict_visitor)(void *state, const tdb_verdict *verdict);

/* Visits each measured problem that has a winner, and then each size that a gap's solution serves.
 */
tdb_status tdb_visit_winners(const tdb_buffer *verdicts, tdb_verdict_visitor visit, void *state,
                             tdb_error *error);

#endif
