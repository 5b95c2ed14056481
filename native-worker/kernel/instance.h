/* A kernel with one config, for one problem on one device. */
#ifndef TDB_WORKER_KERNEL_INSTANCE_H
#define TDB_WORKER_KERNEL_INSTANCE_H

#include "kernel/kernel.h"
#include "libraries/space.h"

#define TDB_UNDECLARED_RULE "undeclared-value"

typedef struct {
    const tdb_kernel *kernel;
    const tdb_device *device;
    const tdb_problem *problem;
    int64_t values[TDB_SLOT_COUNT];
    uint32_t given; /* a bit for each parameter that the last config read had */
} tdb_instance;

typedef struct {
    unsigned grid[3], block[3];
    unsigned shared_bytes;
} tdb_launch;

/* Starts with the default config. */
void tdb_instance_init(tdb_instance *instance, const tdb_kernel *kernel, const tdb_device *device,
                       const tdb_problem *problem);

/* Needs only the kernel, as do reading and writing a config. */
void tdb_instance_take_defaults(tdb_instance *instance);

/* Reads name=value pairs in any order. A parameter that they lack keeps its value. */
tdb_status tdb_instance_read_config(tdb_instance *instance, tdb_text config, tdb_error *error);

void tdb_instance_write_setting(const tdb_instance *instance, size_t position, tdb_buffer *out);

/* The first parameter whose value is not declared; their count when there is none. */
size_t tdb_instance_find_undeclared(const tdb_instance *instance);

/* Every parameter, in the description's order. */
void tdb_instance_write_config(const tdb_instance *instance, tdb_buffer *out);

int64_t tdb_instance_value(const tdb_instance *instance, tdb_expression expression,
                           int64_t fallback);

/* The first rule that can be seen to fail without compiling, or NULL. Preferences count only when
 * `searching`. */
const char *tdb_instance_fault(const tdb_instance *instance, bool searching);

/* Only for an instance with no fault. */
tdb_launch tdb_instance_launch(const tdb_instance *instance);

/* The #define lines that make a program of the kernel this instance's. */
void tdb_instance_write_macros(const tdb_instance *instance, const tdb_program *program,
                               tdb_buffer *out);

/* Adds every config with no fault. */
tdb_status tdb_instance_enumerate(tdb_instance *instance, tdb_space *space, tdb_error *error);

#endif
