/* Compares tunedb's answers with those of the installed libraries themselves. */
#ifndef TDB_ANALYSIS_VERIFICATION_H
#define TDB_ANALYSIS_VERIFICATION_H

#include "analysis/inquiry.h"

/* How one library's problems came out. */
typedef struct {
    const tdb_installable *kind;
    size_t counts[TDB_AGREEMENT_COUNT];
    size_t winners_asked, winners_run; /* among those */
} tdb_verified_library;

/* A problem that does not plainly agree. Its strings live in the arena. */
typedef struct {
    tdb_agreement verdict;
    const tdb_installable *kind;
    tdb_problem problem;
    const char *settings; /* of its question, such as "top=8" */
    const char *expected, *replied;
} tdb_discrepancy;

typedef struct {
    tdb_inquiry inquiry;
    tdb_consultation *consultation;
    tdb_arena *arena;
    tdb_buffer cases;
    tdb_buffer options;       /* of the query that is being judged */
    tdb_buffer libraries;     /* of tdb_verified_library */
    tdb_buffer discrepancies; /* of tdb_discrepancy, in the order of their problems */
} tdb_verification;

/* Call tdb_verification_free whether or not this succeeds. */
tdb_status tdb_verification_init(tdb_verification *verification, const tdb_db *db,
                                 tdb_consultation *consultation, tdb_arena *arena,
                                 tdb_error *error);
void tdb_verification_free(tdb_verification *verification);

/* All that the query points to but its problem must last until tdb_verification_run. */
tdb_status tdb_verification_add(tdb_verification *verification, const tdb_query *query,
                                tdb_matrix_order order, tdb_error *error);

/* Adds a problem that differs unless the library runs its winner. */
tdb_status tdb_verification_add_winner(tdb_verification *verification, const tdb_query *query,
                                       const tdb_winner *winner, tdb_error *error);

/* Adds `count` random problems. Few are of the kind that takes the library long. */
tdb_status tdb_verification_add_seeded(tdb_verification *verification, const tdb_installable *kind,
                                       const tdb_query *query, uint32_t seed, uint32_t count,
                                       tdb_error *error);

tdb_status tdb_verification_run(tdb_verification *verification, tdb_error *error);

/* "agrees", "differs" and so on. */
const char *tdb_agreement_name(tdb_agreement verdict);

#endif
