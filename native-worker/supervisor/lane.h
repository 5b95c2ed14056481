/* One device, and the child that works on it. */
#ifndef TDB_WORKER_SUPERVISOR_LANE_H
#define TDB_WORKER_SUPERVISOR_LANE_H

#include "supervisor/helper.h"
#include "supervisor/tuning.h"

typedef struct {
    tdb_helper helper;
    int device;
    tdb_tuning *tuning; /* that it serves; NULL for none */
    tdb_order order;
    bool is_prepared; /* for that tuning's problem */
    int failures;     /* in a row, that no candidate is to blame for */
    int failed_preparations;
    double resting_until;
    char trouble[256];
} tdb_lane;

/* Whether it has failed too often to be used. */
bool tdb_lane_is_retired(const tdb_lane *lane);

/* `tuning` may be NULL. */
void tdb_lane_serve(tdb_lane *lane, tdb_tuning *tuning);

/* Gives an idle lane its next task, if there is one. */
tdb_status tdb_lane_work(tdb_lane *lane, const tdb_job *job);

/* Takes in all reports that have come. */
tdb_status tdb_lane_collect(tdb_lane *lane, const tdb_job *job);

#endif
