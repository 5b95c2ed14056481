/* Starts, feeds and replaces a child that does tasks. */
#include "supervisor/helper.h"

#include <poll.h>

#include "process/clock.h"

bool tdb_deserves_another_try(const tdb_report *report, bool *was_interrupted) {
    const bool is_first = !*was_interrupted;
    if (!report->interrupted) {
        /* A program that catches the signal ends with a status of its own. */
        return report->outcome.status == TDB_RAN_CRASHED && tdb_stop_signal() != 0;
    }
    *was_interrupted = true;
    if (!is_first && tdb_stop_signal() == 0) {
        tdb_pause(1);
    }
    return is_first || tdb_stop_signal() != 0;
}

typedef struct {
    const tdb_job *job;
    tdb_performer perform;
} service;

static void serve(const void *state, int channel) {
    const service *own = state;
    tdb_task task;
    while (tdb_channel_receive(channel, &task, sizeof task)) {
        tdb_report report = {.outcome = {.status = TDB_RAN_OK}};
        own->perform(own->job, &task, channel, &report);
        tdb_channel_send(channel, &report, sizeof report);
    }
}

tdb_status tdb_helper_assign(tdb_helper *helper, const tdb_job *job, tdb_performer perform,
                             const tdb_task *task, double timeout_s) {
    if (helper->child.pid == 0) {
        TDB_TRY(tdb_child_start(&helper->child, serve, &(service){job, perform}, job->run->error));
    }
    helper->is_busy = true;
    helper->task = *task;
    helper->timeout_s = timeout_s;
    helper->deadline = tdb_now() + timeout_s;
    /* If it has died, collecting finds out. */
    tdb_channel_send(helper->child.channel, task, sizeof *task);
    return TDB_OK;
}

bool tdb_helper_collect(tdb_helper *helper, tdb_report *report) {
    if (!helper->is_busy) {
        return false;
    }
    const double now = tdb_now();
    /* The time of a suspension is not the task's. */
    if (helper->wake_count != tdb_wake_count()) {
        helper->wake_count = tdb_wake_count();
        helper->deadline = tdb_now() + helper->timeout_s;
    }
    const bool is_late = now > helper->deadline;
    if (poll(&(struct pollfd){helper->child.channel, POLLIN, 0}, 1, 0) <= 0) {
        if (!is_late) {
            return false;
        }
        *report = (tdb_report){0};
        tdb_outcome_fail(&report->outcome, TDB_RAN_TIMEOUT, "no result after %g s",
                         helper->timeout_s);
    } else if (!tdb_channel_receive(helper->child.channel, report, sizeof *report)) {
        *report = (tdb_report){0};
        tdb_report_ending(report, TDB_RAN_CRASHED, tdb_child_stop(&helper->child), "");
    }
    helper->is_busy = report->partial;
    helper->deadline = tdb_now() + helper->timeout_s;
    if (!report->partial && report->outcome.status >= TDB_RAN_CRASHED) {
        tdb_child_stop(&helper->child);
    }
    return true;
}

void tdb_helpers_await(tdb_helper *const *helpers, size_t count, double until) {
    struct pollfd channels[TDB_MAX_HELPERS];
    for (size_t position = 0; position < count; position++) {
        const tdb_helper *helper = helpers[position];
        channels[position] =
            (struct pollfd){helper->is_busy ? helper->child.channel : -1, POLLIN, 0};
        until = helper->is_busy && helper->deadline < until ? helper->deadline : until;
    }
    const double seconds = until - tdb_now();
    poll(channels, count, seconds > 0 && tdb_stop_signal() == 0 ? (int)(seconds * 1000) + 1 : 0);
}

void tdb_helpers_stop(tdb_helper *const *helpers, size_t count) {
    for (size_t position = 0; position < count; position++) {
        tdb_child_dismiss(&helpers[position]->child);
    }
    for (size_t position = 0; position < count; position++) {
        tdb_child_stop(&helpers[position]->child);
        helpers[position]->is_busy = false;
    }
}
