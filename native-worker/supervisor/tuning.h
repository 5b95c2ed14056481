/* One problem under way: hands out its plan's orders, and turns reports into rows. */
#ifndef TDB_WORKER_SUPERVISOR_TUNING_H
#define TDB_WORKER_SUPERVISOR_TUNING_H

#include "search/plan.h"
#include "supervisor/builds.h"
#include "supervisor/results.h"

typedef struct {
    tdb_plan plan;
    tdb_results *results;
    tdb_builds *builds;
    tdb_order fixture;
    size_t next_order; /* those before it are taken */
    size_t in_flight;
    bool can_prepare;  /* these two as of the last settling */
    bool has_order;    /* that can run now */
    double best_ns;    /* 0 while nothing has run */
    size_t swept;      /* results that the present sweep has given */
    bool has_worked;   /* in this run */
    tdb_tally pruned;  /* invalid candidates, by rule */
    char trouble[256]; /* why it was given up; else the first failure's note */
    bool is_abandoned;
} tdb_tuning;

/* Call tdb_tuning_close whether or not this succeeds. */
tdb_status tdb_tuning_open(tdb_tuning *tuning, size_t problem, tdb_results *results,
                           tdb_builds *builds, tdb_learner *learner);

/* Records the candidates that were rejected, and moves on when the step is done. */
tdb_status tdb_tuning_settle(tdb_tuning *tuning);

/* Whether many orders could run now. */
bool tdb_tuning_has_backlog(const tdb_tuning *tuning);

/* Only when it has one. */

tdb_order tdb_tuning_take_order(tdb_tuning *tuning, tdb_task *task);

/* Takes in any report on an order that was taken. */
tdb_status tdb_tuning_receive(tdb_tuning *tuning, tdb_order order, const tdb_report *report);

/* Gives the problem up for this run. Its rows so far stay. */
void tdb_tuning_abandon(tdb_tuning *tuning, const char *doing, const char *why);

bool tdb_tuning_is_over(const tdb_tuning *tuning);

/* A guess at how much of it is done, from 0 to 1. */
double tdb_tuning_share_done(const tdb_tuning *tuning);

void tdb_tuning_close(tdb_tuning *tuning);

#endif
