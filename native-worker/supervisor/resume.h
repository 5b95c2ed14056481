/* Takes up an earlier run. */
#ifndef TDB_WORKER_SUPERVISOR_RESUME_H
#define TDB_WORKER_SUPERVISOR_RESUME_H

#include "supervisor/results_file.h"

/* Fills the ledgers from the locked file, once a last line that was cut short is removed. Refuses a
 * file that no worker wrote, and leaves it as it is. */
tdb_status tdb_resume(tdb_results *results);

#endif
