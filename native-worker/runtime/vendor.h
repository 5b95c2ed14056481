/* The node's own GPU runtime and run-time compiler, which are loaded by name. */
#ifndef TDB_WORKER_RUNTIME_VENDOR_H
#define TDB_WORKER_RUNTIME_VENDOR_H

#include <limits.h>

#include "runtime/hip.h"
#include "support/arena.h"
#include "support/host.h"

#define TDB_MAX_GPUS 128

typedef struct {
    char arch[64];
    char product[64];
    uint32_t cus;
    uint64_t cache_bytes; /* at least those of the last-level cache */
} tdb_gpu;

/* The files to try, in order: each name in each folder, and then on the loader's own path. */
typedef struct {
    const char *root_variable;
    const char *usual_root;
    const char *folder; /* below either root */
    const char *names[5];
} tdb_library_search;

typedef struct {
    const char *name;
    const char *compiler_name;
    bool is_nvidia;
    tdb_library_search runtime, compiler;
    const char
        *runtime_user; /* a library whose own runtime is taken in place of a search; or NULL */
    /* Fills the members of `hip` that TDB_HIP_CALLS leaves out. */
    tdb_status (*bind)(void *library, tdb_hip *hip, tdb_error *error);
    /* The handle that calls take for the device of this number. NULL where it is the number. */
    tdb_hip_status (*find_device)(int *device, int number);
    tdb_hip_status (*describe)(const tdb_hip *hip, int device, tdb_gpu *gpu);
    void (*write_version)(int version, char *text, size_t capacity);
} tdb_vendor;

extern const tdb_vendor tdb_rocm;
extern const tdb_vendor tdb_cuda;

/* What a vendor's runtime sees. */
typedef struct {
    const tdb_vendor *only_vendor; /* the caller's to set; NULL to ask ROCm and then CUDA */
    const tdb_vendor *vendor;
    char version[32];
    tdb_gpu gpus[TDB_MAX_GPUS];
    int gpu_count;
    char failure[1024]; /* when it sees none, what was tried */
} tdb_survey;

/* Asks each vendor in a child process. With no GPU, `tried` gets why. */
void tdb_survey_gpus(tdb_survey *survey, tdb_buffer *tried);

/* Loading a runtime touches the GPU, so these two are for child processes. */
tdb_status tdb_vendor_load(const tdb_vendor *vendor, tdb_hip *hip, tdb_error *error);

/* `file` gets the library's real name, which has its version. */
tdb_status tdb_vendor_load_compiler(const tdb_vendor *vendor, tdb_rtc *rtc, char file[NAME_MAX],
                                    tdb_error *error);

/* Has later searches look in TheRock's wheel too, if the active Python has it. */
tdb_status tdb_find_wheel_runtime(const tdb_host *host, tdb_arena *arena, tdb_error *error);

tdb_status tdb_open_library(const tdb_library_search *search, void **library, tdb_error *error);
tdb_status tdb_open_file_as_library(const char *path, void **library, tdb_error *error);

/* Sets the function pointer at `member`. */
tdb_status tdb_bind(void *library, const char *name, void *member, tdb_error *error);

#endif
