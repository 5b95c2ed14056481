/* Tells how far the job has come: in one changing line on a terminal, else in a line now and then.
 */
#ifndef TDB_WORKER_REPORT_PROGRESS_H
#define TDB_WORKER_REPORT_PROGRESS_H

#include "supervisor/results.h"

typedef struct {
    double start;
    double shown_at;
    size_t finished; /* problems */
    size_t worked;   /* those of them that were not finished before this run */
    double partial;  /* the sum of the shares done of those under way */
} tdb_progress;

/* Says what is about to run. */
void tdb_progress_begin(tdb_progress *progress, const tdb_results *results, bool is_refining);

/* May be called at any rate. */
void tdb_progress_show(tdb_progress *progress, const tdb_results *results);

/* "42 s", "3 min 20 s", "7 h 5 min". */
void tdb_write_duration(double seconds, tdb_buffer *out);

#endif
