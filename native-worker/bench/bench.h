/* One device with one problem's buffers, on which configs are checked and timed. Starts as {0}.
 * A call that fails with TDB_ERROR_LIMIT leaves the device usable; after any other failure the
 * process must end. */
#ifndef TDB_WORKER_BENCH_BENCH_H
#define TDB_WORKER_BENCH_BENCH_H

#include "bench/stopwatch.h"
#include "job/job.h"

#define TDB_MAX_MODULES 512
#define TDB_HELPER_THREADS 256 /* in a block of the harness or the reference */
#define TDB_GUARD_BYTES 256    /* after each output, which a kernel must leave alone */

/* An input or output has many copies, so that no launch finds its data in the cache. */
typedef struct {
    char *memory;
    size_t stride; /* from copy to copy; 0 for scratch, which has one */
    size_t bytes;  /* of a copy; for scratch, as the present config needs */
    size_t capacity;
    char *expected; /* of an output that the reference writes */
} tdb_device_buffer;

typedef struct {
    uint64_t key;
    tdb_module module;
    tdb_buffer object; /* HIP may go on reading it while it is loaded */
} tdb_loaded_module;

/* One kernel, ready to launch. */
typedef struct {
    const tdb_program *program;
    tdb_instance instance;
    tdb_function function;
    tdb_launch launch;
    int64_t values[TDB_MAX_ARGUMENTS]; /* each holds an argument of any type */
} tdb_call;

typedef struct {
    const tdb_job *job;
    tdb_hip hip;
    uint64_t cache_bytes; /* 0 on the emulator, which has no queue either */
    tdb_stopwatch watch;
    void *verdict;
    tdb_loaded_module modules[TDB_MAX_MODULES];
    size_t module_count;

    const tdb_problem *problem;
    tdb_loaded_module fixture;
    tdb_function fill, compare, hold;
    tdb_device_buffer buffers[2 * TDB_MAX_ARGUMENTS];
    size_t copy_count;
    size_t next_copy;
    tdb_call measured;
} tdb_bench;

/* Once `job`, `hip` and `cache_bytes` are set, and the device is current. */
tdb_status tdb_bench_start(tdb_bench *bench, tdb_error *error);

/* Makes random inputs, and the reference's outputs for them. */
tdb_status tdb_bench_prepare(tdb_bench *bench, const tdb_problem *problem, tdb_error *error);

/* Checks and times the task's config on the prepared problem. */
tdb_status tdb_bench_measure(tdb_bench *bench, const tdb_task *task, tdb_report *report,
                             tdb_error *error);

/* The rest is for the bench's own files. */

tdb_status tdb_bench_find_module(tdb_bench *bench, const tdb_instance *instance, tdb_module *module,
                                 tdb_error *error);
tdb_status tdb_bench_load_fixture(tdb_bench *bench, const tdb_instance *instance, tdb_error *error);

/* Releases what `memory` holds first. */
tdb_status tdb_bench_allocate(const tdb_bench *bench, char **memory, size_t size, tdb_error *error);

/* Frees the memory, if there is any, and forgets it. */
void tdb_bench_release(const tdb_bench *bench, char **memory);

size_t tdb_argument_bytes(const tdb_instance *instance, const tdb_kernel_argument *argument);

/* Works out the call's values, and zeroes its scratch. */
tdb_status tdb_bench_bind(tdb_bench *bench, tdb_call *call, tdb_error *error);

/* Loads a config's kernel, and binds it. */
tdb_status tdb_bench_set_up(tdb_bench *bench, const char *config, tdb_call *call, tdb_error *error);

/* Queues a launch on the next copy of the buffers. */
tdb_status tdb_bench_launch(tdb_bench *bench, tdb_call *call, tdb_error *error);

/* Launches the measured call once into poisoned outputs, and fails `outcome` unless they are right.
 * Gives the launch's rough time. */
tdb_status tdb_bench_verify(tdb_bench *bench, tdb_outcome *outcome, double *ns, tdb_error *error);

/* Queues one of the harness's kernels, with enough threads for `count` items. */
tdb_status tdb_bench_launch_helper(const tdb_bench *bench, tdb_function helper, int64_t count,
                                   void **arguments, tdb_error *error);

#endif
