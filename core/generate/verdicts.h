/* What the rows of the worker's back end `blas` decide: for each problem, whether one of a
 * library's solutions replaces the library's own pick. */
#ifndef TDB_GENERATE_VERDICTS_H
#define TDB_GENERATE_VERDICTS_H

#include "generate/debug_writer.h"
#include "generate/measurements.h"

/* The Kernel of such rows is the library's name, and their KernelHash marks its build. Their
 * PerfConfig is a solution's number, or this word for the library's own pick. */
#define TDB_OWN_PICK "default"

/* In the Note of the own pick's rows, before a range such as n=1..8192. */
#define TDB_RUNG_NOTE "rung of "

#define TDB_MAX_FINALISTS 12

/* A solution that was checked, and was faster beyond the noise when timed in turns with the pick.
 */
typedef struct {
    const char *solution;
    double ns;
} tdb_finalist;

/* Strings live in the arena. */
typedef struct {
    const char *library; /* "hipblaslt" */
    const char *build;
    const char *toolchain;
    bool is_emulated;
    tdb_device device;
    tdb_problem problem; /* canonical, in column-major order */
    const char *range;   /* that it was measured for; NULL for none */
    bool is_finished;    /* else it has neither a time nor a winner */
    bool is_between;     /* a size between two rungs, which has a winner and no times */
    double own_ns;
    tdb_finalist winners[TDB_MAX_FINALISTS]; /* the fastest first */
    size_t winner_count;                     /* 0 where the library's pick stays */
} tdb_verdict;

/* Each spread is an interquartile range, as a share of its median. */
bool tdb_is_faster_beyond_noise(double ns, double spread, double own_ns, double own_spread);

/* Adds a tdb_verdict for each library, device and problem of the files, in the order of their first
 * rows. Only a problem's latest build counts. Rows of other back ends are passed over. */
tdb_status tdb_read_verdicts(const tdb_host *host, const char *const *paths, size_t path_count,
                             bool allow_emulated, tdb_arena *arena, tdb_buffer *verdicts,
                             tdb_error *error);

#endif
