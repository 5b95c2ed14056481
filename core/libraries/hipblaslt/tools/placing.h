/* Finds each winner's solution among the installed tables, for a format to write it. */
#ifndef TDB_HIPBLASLT_PLACING_H
#define TDB_HIPBLASLT_PLACING_H

#include "libraries/hipblaslt/lookup/overrides.h"
#include "libraries/hooks/overrides.h"
#include "support/names.h"

/* A winner whose solution is installed, and suits its problem. */
typedef struct {
    const tdb_winner *winner;
    tdb_blas_request request;
    const tdb_logic_table *file;
    int64_t index;     /* as that stores it */
    uint32_t position; /* among its solutions */
} tdb_placed_winner;

typedef struct tdb_placing tdb_placing;

/* Starts with the members before `left_out` set. */
struct tdb_placing {
    const tdb_winner_job *job;
    const char *library; /* whose winners alone the format can have; NULL for both */
    bool leaves_others;  /* to another output, so that nothing is said of them */
    bool takes_grids;
    /* Writes a winner, or says through `left_out` why it does not. */
    tdb_status (*write)(tdb_placing *placing, const tdb_placed_winner *placed);
    void *state;

    const char *left_out; /* of the winner at hand: what follows "N winners are left out, as" */
    tdb_names keys;
    tdb_buffer solutions; /* an int64_t for each key */
};

/* Marks the winners that are kept, and tells the user of the others. */
tdb_status tdb_place_winners(tdb_placing *placing);

/* As `find_file` of tdb_override_tools. */
const char *tdb_find_winners_file(const tdb_winner_job *job, const tdb_winner *winner);

/* Claims a format's key for the winner. `is_new` says whether it has yet to be written. Where an
 * earlier winner has it for another solution, this one is left out. */
tdb_status tdb_claim_key(tdb_placing *placing, const tdb_placed_winner *placed, tdb_text key,
                         bool *is_new);

/* The request of an installed library's call. False when the arch has no tables of that library. */
bool tdb_settle_request(const tdb_hipblaslt_index *index, const tdb_query *query, bool is_classic,
                        tdb_blas_request *request);

#endif
