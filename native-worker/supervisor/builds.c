/* Schedules the compiling of code objects. */
#include "supervisor/builds.h"

#include "compile/compiler.h"

#define MIN_COMPILE_TIMEOUT_S 300.0

typedef struct {
    tdb_task task;
    bool is_done;
    bool was_interrupted;
    tdb_outcome outcome;
    tdb_resources resources;
} build;

static build *build_at(const tdb_builds *builds, uint32_t number) {
    return &TDB_ITEMS(build, builds->builds)[number];
}

/* False for a config that cannot run, with the reason in `outcome`. */
static bool instantiate(const tdb_plan *plan, uint32_t trial, tdb_instance *instance,
                        tdb_outcome *outcome) {
    const tdb_job *job = plan->job;
    tdb_instance_init(instance, job->kernel, &job->provenance.device,
                      tdb_job_problem(job, plan->problem));
    if (trial == TDB_NO_NAME) {
        return true;
    }
    tdb_error error;
    const tdb_text config = tdb_text_of(tdb_ledger_config(plan->ledger, trial));
    const char *fault = tdb_instance_read_config(instance, config, &error) == TDB_OK
                            ? tdb_instance_fault(instance, false)
                            : error.message;
    if (fault != NULL) {
        tdb_outcome_fail(outcome, TDB_RAN_INVALID, "%s", fault);
    }
    return fault == NULL;
}

tdb_status tdb_builds_request(tdb_builds *builds, const tdb_plan *plan, tdb_order *order) {
    const tdb_job *job = builds->job;
    const bool fixture = order->trial == TDB_NO_NAME;
    tdb_instance instance;
    tdb_outcome unused;
    order->build = TDB_NO_BUILD;
    if (job->compiler == NULL || !instantiate(plan, order->trial, &instance, &unused)) {
        return TDB_OK;
    }
    const uint64_t key = tdb_compiler_key(job->compiler, &instance, fixture);
    TDB_TRY(tdb_names_add(&builds->keys, (tdb_text){(const char *)&key, sizeof key}, &order->build,
                          job->run->error));
    if (order->build == TDB_ITEM_COUNT(build, builds->builds)) {
        build added = {.task = {fixture ? TDB_TASK_COMPILE_FIXTURE : TDB_TASK_COMPILE,
                                .problem = plan->problem}};
        tdb_text_copy(tdb_text_of(fixture ? "" : tdb_ledger_config(plan->ledger, order->trial)),
                      added.task.config, sizeof added.task.config);
        tdb_buffer_add(&builds->builds, &added, sizeof added);
        tdb_buffer_add(&builds->waiting, &order->build, sizeof order->build);
    }
    TDB_TRY(tdb_buffer_status(&builds->builds, job->run->error));
    /* The earliest problem that needs a build sets its turn. */
    tdb_task *task = &build_at(builds, order->build)->task;
    if (plan->problem < task->problem && !fixture) {
        task->problem = plan->problem;
        tdb_text_copy(tdb_text_of(tdb_ledger_config(plan->ledger, order->trial)), task->config,
                      sizeof task->config);
    }
    return tdb_buffer_status(&builds->waiting, job->run->error);
}

bool tdb_builds_is_pending(const tdb_builds *builds, tdb_order order) {
    return order.build != TDB_NO_BUILD && !build_at(builds, order.build)->is_done;
}

tdb_readiness tdb_builds_screen(const tdb_builds *builds, const tdb_plan *plan, tdb_order order,
                                tdb_outcome *outcome) {
    const tdb_job *job = builds->job;
    const build *made = order.build != TDB_NO_BUILD ? build_at(builds, order.build) : NULL;
    if (tdb_builds_is_pending(builds, order)) {
        return TDB_BUILD_PENDING;
    }
    if (made != NULL && made->outcome.status != TDB_RAN_OK) {
        *outcome = made->outcome;
        return TDB_BUILD_REJECTED;
    }
    if (job->kernel == NULL || job->backend->list != NULL || order.trial == TDB_NO_NAME) {
        return TDB_BUILD_READY;
    }
    tdb_instance instance;
    if (!instantiate(plan, order.trial, &instance, outcome)) {
        return TDB_BUILD_REJECTED;
    }
    const bool has_resources = made != NULL && job->compiler->kind != TDB_COMPILER_HOST;
    const char *fault = has_resources ? tdb_resources_fault(&made->resources, &instance) : NULL;
    if (fault != NULL) {
        tdb_outcome_fail(outcome, TDB_RAN_INVALID, "%s", fault);
    }
    return fault != NULL ? TDB_BUILD_REJECTED : TDB_BUILD_READY;
}

static void take_report(tdb_builds *builds, uint32_t number, const tdb_report *report) {
    build *made = build_at(builds, number);
    if (tdb_deserves_another_try(report, &made->was_interrupted)) {
        tdb_buffer_add(&builds->waiting, &number, sizeof number);
        return;
    }
    made->is_done = true;
    made->outcome = report->outcome;
    made->resources = report->resources;
    if (report->outcome.status >= TDB_RAN_CRASHED) {
        tdb_outcome_fail(&made->outcome, TDB_RAN_COMPILE_ERROR, "the compiler ended: %s",
                         report->outcome.note);
    }
}

void tdb_builds_collect(tdb_builds *builds) {
    for (size_t position = 0; position < builds->job->compile_jobs; position++) {
        tdb_report report;
        if (tdb_helper_collect(&builds->helpers[position], &report)) {
            take_report(builds, builds->assigned[position], &report);
        }
    }
}

static uint32_t take_most_urgent(tdb_builds *builds) {
    uint32_t *waiting = TDB_ITEMS(uint32_t, builds->waiting);
    const size_t count = TDB_ITEM_COUNT(uint32_t, builds->waiting);
    size_t chosen = 0;
    for (size_t position = 1; position < count; position++) {
        if (build_at(builds, waiting[position])->task.problem <
            build_at(builds, waiting[chosen])->task.problem) {
            chosen = position;
        }
    }
    const uint32_t number = waiting[chosen];
    memmove(waiting + chosen, waiting + chosen + 1, (count - chosen - 1) * sizeof *waiting);
    tdb_buffer_truncate(&builds->waiting, (count - 1) * sizeof *waiting);
    return number;
}

tdb_status tdb_builds_work(tdb_builds *builds) {
    const tdb_job *job = builds->job;
    const double timeout_s =
        job->timeout_s > MIN_COMPILE_TIMEOUT_S ? job->timeout_s : MIN_COMPILE_TIMEOUT_S;
    for (size_t position = 0; job->compiler != NULL && position < job->compile_jobs; position++) {
        tdb_helper *helper = &builds->helpers[position];

        if (!helper->is_busy && builds->waiting.size > 0) {
            builds->assigned[position] = take_most_urgent(builds);
            TDB_TRY(tdb_helper_assign(helper, job, tdb_compiler_perform,
                                      &build_at(builds, builds->assigned[position])->task,
                                      timeout_s));
        }
    }
    return tdb_buffer_status(&builds->waiting, job->run->error);
}

size_t tdb_builds_list_helpers(tdb_builds *builds, tdb_helper **helpers) {
    const size_t count = builds->job->compiler != NULL ? builds->job->compile_jobs : 0;
    for (size_t position = 0; position < count; position++) {
        helpers[position] = &builds->helpers[position];
    }
    return count;
}

void tdb_builds_free(tdb_builds *builds) {
    tdb_names_free(&builds->keys);
    tdb_buffer_free(&builds->builds);
    tdb_buffer_free(&builds->waiting);
}
