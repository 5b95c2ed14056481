/* A way to time configs. */
#ifndef TDB_WORKER_BACKENDS_BACKEND_H
#define TDB_WORKER_BACKENDS_BACKEND_H

#include "job/job.h"
#include "job/task.h"

struct tdb_backend {
    const char *name;
    const char *options; /* blank-separated, that only this back end takes; or NULL */
    const char *library; /* unless `open` finds another */
    double timeout_s;    /* the default */
    uint32_t retime_passes;
    bool sweeps; /* runs whole spaces by itself */
    /* Its child lists a BLAS library's solutions, which are to beat TDB_OWN_PICK. It asks no
     * database. */
    bool times_library;

    /* In the supervisor: sets the job's devices and provenance, and any kernel or compiler. */
    tdb_status (*open)(tdb_job *job);
    /* Refuses a problem before anything runs. May be NULL. */
    tdb_status (*check)(const tdb_job *job, const tdb_problem *problem, tdb_error *error);
    /* The only configs that it can time for a problem. NULL when it can time any. */
    tdb_status (*list)(const tdb_job *job, const tdb_problem *problem, tdb_space *space);
    /* For configs whose text tells nothing of them. May be NULL. */
    void (*view)(const tdb_job *job, const char *config, tdb_config_view *view);
    /* In a child. `report` starts as an empty success; partial ones go to `channel`. */
    void (*perform)(const tdb_job *job, const tdb_task *task, int channel, tdb_report *report);
};

extern const tdb_backend tdb_gpu_backend;
extern const tdb_backend tdb_cpu_backend;
extern const tdb_backend tdb_blas_backend;
extern const tdb_backend tdb_rocmlir_backend;
extern const tdb_backend tdb_exec_backend;
extern const tdb_backend tdb_replay_backend;

#endif
