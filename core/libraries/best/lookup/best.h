/* Policy `best`, tunedb's own, for any library: fall back by hardware, then answer from
 * measurements or from the predictor. */
#ifndef TDB_BEST_H
#define TDB_BEST_H

#include "libraries/best/lookup/measured.h"
#include "model/answer.h"

#define TDB_BEST_POLICY "best"
#define TDB_BEST_DEFAULT_TOP 5

/* A table, as a possible lender. */
typedef struct {
    const tdb_table *table;
    const tdb_measured *measured; /* NULL for a plain list */
    const void *context;          /* the library's own */
    const tdb_arch *facts;
    bool usable; /* false when its operation or type has no name here */
    tdb_operation operation;
    tdb_type type;
    tdb_matrix_unit unit; /* that its configs use */
} tdb_offer;

/* Sets `unit` to the arch's. */
tdb_status tdb_offer_open(const tdb_table *table, tdb_arena *arena, tdb_offer *offer,
                          tdb_error *error);

typedef struct tdb_request tdb_request;

struct tdb_request {
    const tdb_query *query;
    tdb_matrix_unit unit; /* that the kernel would use on the device */
    tdb_type stand_in;    /* a type whose tables serve this one too, or unset */
    const char *kernel;   /* that tables must be for, or NULL */
    const void *context;  /* the library's own */
    /* Whether a config that was never timed on the device's arch and type can run there. */
    bool (*can_run)(const tdb_request *request, const tdb_offer *offer, uint32_t index);
};

/* Chooses the table, and sets what the answer says of it. NULL when none suits. */
const tdb_offer *tdb_best_choose(const tdb_offer *offers, size_t count, const tdb_request *request,
                                 tdb_answer *answer);

/* Whether the table was timed on the device's arch and the problem's type. */
bool tdb_best_was_timed(const tdb_request *request, const tdb_offer *offer);

/* Fills the candidates and the match from a measured table. */
void tdb_best_rank(const tdb_offer *offer, const tdb_request *request, tdb_answer *answer);

/* Adds a candidate. The first one is the pick too. */
void tdb_best_propose(tdb_answer *answer, const tdb_table *table, tdb_candidate candidate);

#endif
