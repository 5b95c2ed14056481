/* What back ends set in a job, and ask of it. */
#include "job/job.h"

#include "job/task.h"

const char *tdb_space_name(tdb_space_kind kind) {
    static const char *const names[] = {"quick", "greedy", "full", "exhaustive"};
    return names[kind];
}

tdb_status tdb_job_load_kernel(tdb_job *job, const char *name) {
    tdb_invocation *run = job->run;
    const char *path = tdb_kernel_find(run->host, name, &run->arena);
    if (path == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "'%s' is neither a file nor one of the built-in kernels, in %s/kernels",
                        name, run->host->share ? run->host->share : "");
    }
    TDB_TRY(tdb_kernel_load(run->host, path, &run->arena, &job->kernel, run->error));
    tdb_set_kernel_hash(&job->provenance, job->kernel->hash);
    tdb_set_label(job->provenance.kernel, sizeof job->provenance.kernel, job->kernel->name);
    return TDB_OK;
}

tdb_problem tdb_job_as_given(const tdb_job *job, const tdb_problem *problem) {
    tdb_problem given = *problem;
    tdb_problem_reorder(&given, TDB_ROW_MAJOR,
                        job->is_by_columns ? TDB_COLUMN_MAJOR : TDB_ROW_MAJOR);
    return given;
}

const tdb_entrants *tdb_job_entrants(const tdb_job *job, size_t problem) {
    static const tdb_entrants none;
    return problem < TDB_ITEM_COUNT(tdb_entrants, job->entrants)
               ? &TDB_ITEMS(tdb_entrants, job->entrants)[problem]
               : &none;
}
