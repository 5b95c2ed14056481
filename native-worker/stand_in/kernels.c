/* Keeps the names of kernels, and notes each launch in place of running it. */
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "stand_in/abi.h"
#include "stand_in/clock.h"
#include "stand_in/stand_in.h"

enum {
    MAX_LAUNCHES = 64
};

/* A kernel that is compiled into a library is launched by the address of its stub on the host. */
typedef struct built_in_kernel {
    const void *stub;
    const char *name;
    const struct built_in_kernel *next;
} built_in_kernel;

/* dim3 */
typedef struct {
    uint32_t x, y, z;
} grid_size;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const built_in_kernel *built_in_kernels;
static void *loaded_names; /* a tree of tsearch's */
static tdb_launch launches[MAX_LAUNCHES];
static size_t launch_count;

/* The handle of every code object. */
static void *any_module;

size_t tdb_stand_in_take_launches(const tdb_launch **taken) {
    pthread_mutex_lock(&lock);
    const size_t count = launch_count;
    launch_count = 0;
    pthread_mutex_unlock(&lock);
    *taken = launches;
    return count;
}

static int note_launch(const char *kernel, uint64_t workgroups, bool is_built_in,
                       const void *call_site) {
    pthread_mutex_lock(&lock);
    if (launch_count < MAX_LAUNCHES) {
        launches[launch_count++] = (tdb_launch){kernel, call_site, is_built_in};
    }
    pthread_mutex_unlock(&lock);
    tdb_stand_in_run(kernel, workgroups);
    return TDB_STAND_IN_SUCCESS;
}

int hipModuleLoad(void **module) {
    *module = &any_module;
    return TDB_STAND_IN_SUCCESS;
}

int hipModuleLoadData(void **module) {
    return hipModuleLoad(module);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(left, right);
}

/* Every code object has every kernel, whose handle is its name. */
int hipModuleGetFunction(const char **function, void *module, const char *name) {
    (void)module;
    char *copy = strdup(name);
    pthread_mutex_lock(&lock);
    const char *const *kept = copy != NULL ? tsearch(copy, &loaded_names, compare_names) : NULL;
    *function = kept != NULL ? *kept : NULL;
    pthread_mutex_unlock(&lock);
    if (*function != copy) {
        free(copy);
    }
    return *function != NULL ? TDB_STAND_IN_SUCCESS : TDB_STAND_IN_OUT_OF_MEMORY;
}

static uint64_t count_groups(uint32_t threads, uint32_t each) {
    return each > 0 ? ((uint64_t)threads + each - 1) / each : 0;
}

/* Its grid is in threads, and it records events of its own. */
int hipExtModuleLaunchKernel(const char *function, uint32_t x, uint32_t y, uint32_t z,
                             uint32_t group_x, uint32_t group_y, uint32_t group_z,
                             size_t shared_bytes, void *stream, void **arguments, void **extra,
                             uint64_t *start, uint64_t *end) {
    (void)shared_bytes;
    (void)stream;
    (void)arguments;
    (void)extra;
    hipEventRecord(start);
    note_launch(function,
                count_groups(x, group_x) * count_groups(y, group_y) * count_groups(z, group_z),
                false, __builtin_return_address(0));
    return hipEventRecord(end);
}

int hipModuleLaunchKernel(const char *function, uint32_t x, uint32_t y, uint32_t z) {
    return note_launch(function, (uint64_t)x * y * z, false, __builtin_return_address(0));
}

int hipLaunchKernel(const void *stub, grid_size grid) {
    pthread_mutex_lock(&lock);
    const built_in_kernel *kernel = built_in_kernels;
    pthread_mutex_unlock(&lock);
    while (kernel != NULL && kernel->stub != stub) {
        kernel = kernel->next;
    }
    return note_launch(kernel != NULL ? kernel->name : "unnamed",
                       (uint64_t)grid.x * grid.y * grid.z, true, __builtin_return_address(0));
}

int hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks) {
    *blocks = 1;
    return TDB_STAND_IN_SUCCESS;
}

// NOLINTBEGIN(bugprone-reserved-identifier): HIP's compiler emits calls of these names

void **__hipRegisterFatBinary(void) {
    return &any_module;
}

void __hipRegisterFunction(void **module, const void *stub, const char *name) {
    (void)module;
    built_in_kernel *kernel = malloc(sizeof *kernel);
    if (kernel != NULL) {
        pthread_mutex_lock(&lock);
        *kernel = (built_in_kernel){stub, name, built_in_kernels};
        built_in_kernels = kernel;
        pthread_mutex_unlock(&lock);
    }
}

// NOLINTEND(bugprone-reserved-identifier)
