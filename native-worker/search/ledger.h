/* What the results file says of one problem, kept up as rows are added. Starts as {0}. */
#ifndef TDB_WORKER_SEARCH_LEDGER_H
#define TDB_WORKER_SEARCH_LEDGER_H

#include "generate/debug_writer.h"
#include "support/names.h"

/* One config. */
typedef struct {
    uint32_t round; /* of its latest row, which the next five are from; 0 when it has none */
    tdb_run_status status;
    bool verified;
    double ns;
    double spread;
    uint32_t samples;
    uint32_t timings; /* how many of its rows are ok */
    double first_ns;  /* of the first of them, which searches go by */
    /* These last only as long as the run. */
    bool is_fresh;  /* has had a row in this run */
    bool is_filled; /* its latest row is older than one of the parameters */
    bool is_candidate;
    bool is_searched; /* the search itself has reached it */
    bool was_interrupted;
} tdb_trial;

typedef struct {
    tdb_names configs;
    tdb_buffer trials;   /* one for each config */
    uint32_t base_round; /* the last of rows from another build, which new rows must supersede */
    uint32_t last_round;
    bool has_other_space; /* the file declares other parameters or values than the kernel */
} tdb_ledger;

/* Gives the config's number, adding it if need be. */
tdb_status tdb_ledger_enter(tdb_ledger *ledger, tdb_text config, uint32_t *number,
                            tdb_error *error);

static inline tdb_trial *tdb_ledger_trial(const tdb_ledger *ledger, uint32_t number) {
    return &TDB_ITEMS(tdb_trial, ledger->trials)[number];
}

static inline const char *tdb_ledger_config(const tdb_ledger *ledger, uint32_t number) {
    return tdb_names_at(&ledger->configs, number).start;
}

static inline bool tdb_trial_is_ok(const tdb_trial *trial) {
    return trial->round > 0 && trial->status == TDB_RAN_OK;
}

/* The round of the config's next row, unless that is one of the leaders'. */
uint32_t tdb_ledger_next_round(const tdb_ledger *ledger, uint32_t number);

void tdb_ledger_note(tdb_ledger *ledger, uint32_t number, uint32_t round,
                     const tdb_outcome *outcome);

/* Notes a row from another kernel or toolchain, which supersedes those before it. */
void tdb_ledger_note_foreign(tdb_ledger *ledger, uint32_t round);

/* The fastest config, and of equals the first; TDB_NO_NAME when none ran. */
uint32_t tdb_ledger_best(const tdb_ledger *ledger);

/* Whether the fastest config has been timed more than once. */
bool tdb_ledger_is_confirmed(const tdb_ledger *ledger);

void tdb_ledger_free(tdb_ledger *ledger);

#endif
