/* Collects questions for the installed libraries, and has the host put them all at once. */
#ifndef TDB_ANALYSIS_CONSULTATION_H
#define TDB_ANALYSIS_CONSULTATION_H

#include "machine/installations.h"
#include "support/names.h"

/* Starts with its first two members set. */
typedef struct {
    const tdb_host *host;
    tdb_installations installations; /* of each kind, the first is asked */
    uint32_t told;                   /* a bit for each of those that a note has named */
    tdb_names runs;                  /* each the arguments of one run of the helper */
    tdb_names questions;             /* each a run's number, and a line */
    tdb_buffer replies;              /* of tdb_reply, for the questions that were put */
    tdb_arena arena;
    tdb_buffer key;
} tdb_consultation;

/* Fails where the host runs no library. `what` is the command or option that would. */
tdb_status tdb_check_can_consult(const tdb_host *host, const char *what, tdb_error *error);

/* Gives the number of the query's question, and adds that unless it is there. The query's problem
 * is in the library's own order. */
tdb_status tdb_consultation_add(tdb_consultation *consultation, const tdb_installable *kind,
                                const tdb_query *query, uint32_t *number, tdb_error *error);

/* Puts the questions that have no reply yet. */
tdb_status tdb_consultation_run(tdb_consultation *consultation, tdb_error *error);

/* NULL until the question has been put. */
const tdb_reply *tdb_consultation_reply(const tdb_consultation *consultation, uint32_t number);

void tdb_consultation_free(tdb_consultation *consultation);

#endif
