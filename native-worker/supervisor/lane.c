/* Runs one device's tasks, and turns a fault or a hang into a report. */
#include "supervisor/lane.h"

#include <stdio.h>

#include "process/clock.h"

#define MIN_SETUP_TIMEOUT_S 120.0

enum {
    MAX_FAILURES = 5,
    MAX_FAILED_PREPARATIONS = 2,
    REFERENCE_SLOWDOWN = 20,
};

bool tdb_lane_is_retired(const tdb_lane *lane) {
    return lane->failures >= MAX_FAILURES;
}

void tdb_lane_serve(tdb_lane *lane, tdb_tuning *tuning) {
    if (lane->tuning != tuning) {
        lane->tuning = tuning;
        lane->is_prepared = false;
        lane->failed_preparations = 0;
    }
}

tdb_status tdb_lane_work(tdb_lane *lane, const tdb_job *job) {
    tdb_tuning *tuning = lane->tuning;
    if (lane->helper.is_busy || tuning == NULL || tdb_now() < lane->resting_until) {
        return TDB_OK;
    }
    tdb_task task = {TDB_TASK_START, lane->device, .problem = tuning->plan.problem};
    /* A library's reference is its own pick, which is no slower than a candidate. */
    double timeout_s = (job->backend->times_library ? 1 : REFERENCE_SLOWDOWN) * job->timeout_s;
    timeout_s = timeout_s > MIN_SETUP_TIMEOUT_S ? timeout_s : MIN_SETUP_TIMEOUT_S;
    const bool needs_preparing = job->compiler != NULL || job->backend->times_library;
    if (lane->helper.child.pid == 0) {
        lane->is_prepared = false;
    } else if (needs_preparing && !lane->is_prepared && tuning->can_prepare) {
        task.kind = TDB_TASK_PREPARE;
    } else if (tuning->has_order) {
        lane->order = tdb_tuning_take_order(tuning, &task);
        timeout_s = task.kind == TDB_TASK_VERIFY ? timeout_s : job->timeout_s;
    } else {
        return TDB_OK;
    }
    return tdb_helper_assign(&lane->helper, job, job->backend->perform, &task, timeout_s);
}

/* A GPU that is being reset needs some time. */
static void note_failure(tdb_lane *lane, const tdb_job *job, const tdb_outcome *outcome) {
    snprintf(lane->trouble, sizeof lane->trouble, "%s", outcome->note);
    lane->resting_until = tdb_now() + 0.05 * (1 << 2 * lane->failures++);
    tdb_child_stop(&lane->helper.child);
    if (tdb_lane_is_retired(lane) && job->device_count > 1) {
        tdb_host_tell(job->run->host, "tunedb: warning: GPU %d keeps failing, and is left out: %s",
                      lane->device, lane->trouble);
    }
}

static void take_preparation(tdb_lane *lane, const tdb_job *job, const tdb_outcome *outcome) {
    lane->is_prepared = outcome->status == TDB_RAN_OK;
    lane->failures = lane->is_prepared ? 0 : lane->failures;
    if (outcome->status > TDB_RAN_INVALID) {
        note_failure(lane, job, outcome);
    }
    if (lane->tuning != NULL && !lane->is_prepared &&
        (outcome->status == TDB_RAN_INVALID ||
         ++lane->failed_preparations == MAX_FAILED_PREPARATIONS)) {
        tdb_tuning_abandon(lane->tuning, "preparing it", outcome->note);
    }
}

tdb_status tdb_lane_collect(tdb_lane *lane, const tdb_job *job) {
    tdb_report report;
    while (tdb_helper_collect(&lane->helper, &report)) {
        const tdb_task_kind kind = lane->helper.task.kind;
        if (kind == TDB_TASK_PREPARE) {
            /* Its problem may have been finished on other lanes since. */
            if (lane->tuning != NULL && lane->tuning->plan.problem == lane->helper.task.problem) {
                take_preparation(lane, job, &report.outcome);
            }
        } else if (kind != TDB_TASK_START) {
            lane->failures = 0;
            /* A kernel that computes wrongly may have written anywhere. */
            lane->is_prepared &= report.outcome.status != TDB_RAN_WRONG;
            TDB_TRY(tdb_tuning_receive(lane->tuning, lane->order, &report));
        } else if (report.outcome.status != TDB_RAN_OK) {
            note_failure(lane, job, &report.outcome);
        }
    }
    return TDB_OK;
}
