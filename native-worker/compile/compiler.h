/* Turns a kernel's source into code objects, through a cache on disk. */
#ifndef TDB_WORKER_COMPILE_COMPILER_H
#define TDB_WORKER_COMPILE_COMPILER_H

#include "job/job.h"
#include "job/task.h"

/* Where an instance's macros go: after the prelude, which they must not touch. */
#define TDB_MACROS_PLACE "// The macros of one config.\n"

typedef enum {
    TDB_COMPILER_RUN_TIME, /* hiprtc or NVRTC */
    TDB_COMPILER_CLANG,    /* for an AMD GPU, with no ROCm */
    TDB_COMPILER_HOST,     /* for the emulator */
} tdb_compiler_kind;

struct tdb_compiler {
    tdb_compiler_kind kind;
    const tdb_host *host;
    const tdb_device *device;
    const tdb_vendor *vendor;
    const char *program; /* unless it is a run-time one */
    char version[128];
    const char *cache;
    const char *sources[2]; /* all but the macros: of the tuned kernel, and of the fixture */
    uint64_t hashes[2];     /* of those, the version and the arch */
};

/* For the job's kernel and device. */
tdb_status tdb_compiler_open(tdb_job *job, tdb_compiler_kind kind, const tdb_compiler **opened);

/* Instances with equal keys share a code object. The fixture has the reference and the harness. */
uint64_t tdb_compiler_key(const tdb_compiler *compiler, const tdb_instance *instance, bool fixture);

/* In a child: fills the empty `object` from the cache, or else compiles it, or fails `outcome`. */
void tdb_compiler_obtain(const tdb_compiler *compiler, const tdb_instance *instance, bool fixture,
                         tdb_buffer *object, tdb_outcome *outcome);

/* In a child: does a task of either compiling kind. */
void tdb_compiler_perform(const tdb_job *job, const tdb_task *task, int channel,
                          tdb_report *report);

#endif
