/* Fills the table of HIP calls with ones that run on the CPU. */
#include "runtime/emulator.h"

#include <dlfcn.h>
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/native.h"
#include "process/clock.h"
#include "runtime/fibers.h"

enum {
    FENCE_BYTES = 1 << 16, /* a multiple of every page size */
    INVALID_IMAGE = 200,
};

struct ihipModule_t {
    void *library;
    int file; /* stays open, because the loader knows a library by this number */
};

struct ihipEvent_t {
    double seconds;
};

static unsigned emulated_wave_size;

static size_t round_up(size_t size, size_t step) {
    return (size + step - 1) / step * step;
}

/* The bytes end at a fence that faults, so that a kernel which runs past them crashes. The
 * mapping's bounds are kept FENCE_BYTES before them. */
static tdb_hip_status allocate(void **pointer, size_t size) {
    const size_t data_bytes = round_up(size + 16, FENCE_BYTES);
    const size_t mapped_bytes = data_bytes + 2 * (size_t)FENCE_BYTES;
    char *start =
        mmap(NULL, mapped_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return TDB_HIP_OUT_OF_MEMORY;
    }
    char *fence = start + FENCE_BYTES + data_bytes;
    mprotect(fence, FENCE_BYTES, PROT_NONE);
    *pointer = fence - round_up(size, 16);
    void *const record[] = {start, fence + FENCE_BYTES};
    memcpy((char *)*pointer - FENCE_BYTES, record, sizeof record);
    return 0;
}

static tdb_hip_status release(void *pointer) {
    char *record[2];
    memcpy(record, (char *)pointer - FENCE_BYTES, sizeof record);
    munmap(record[0], (size_t)(record[1] - record[0]));
    return 0;
}

static tdb_hip_status set_bytes(void *pointer, unsigned char value, size_t size, tdb_queue queue) {
    (void)queue;
    memset(pointer, value, size);
    return 0;
}

static tdb_hip_status copy_to_host(void *destination, void *source, size_t size) {
    memcpy(destination, source, size);
    return 0;
}

static tdb_hip_status unload_module(tdb_module module) {
    if (module->library != NULL) {
        dlclose(module->library);
    }
    close(module->file);
    free(module);
    return 0;
}

static tdb_hip_status load_module(tdb_module *module, const void *image) {
    Elf64_Ehdr header;
    memcpy(&header, image, sizeof header);
    *module = calloc(1, sizeof **module);
    if (*module == NULL) {
        return TDB_HIP_OUT_OF_MEMORY;
    }
    char path[64];
    (*module)->file = memfd_create("kernel", MFD_CLOEXEC);
    snprintf(path, sizeof path, "/proc/self/fd/%d", (*module)->file);
    if (tdb_native_write((*module)->file, image,
                         header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr))) {
        (*module)->library = dlopen(path, RTLD_NOW);
    }
    if ((*module)->library == NULL) {
        unload_module(*module);
        return INVALID_IMAGE;
    }
    return 0;
}

static tdb_hip_status get_function(tdb_function *function, tdb_module module, const char *name) {
    char exported[64];
    snprintf(exported, sizeof exported, "tdb_emulate_%s", name);
    *function = dlsym(module->library, exported);
    return *function != NULL ? 0 : TDB_HIP_NOT_FOUND;
}

static tdb_hip_status launch(tdb_function function, unsigned grid_x, unsigned grid_y,
                             unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z,
                             unsigned shared_bytes, tdb_queue queue, void **arguments,
                             void **extra) {
    (void)queue;
    (void)extra;
    void *shared = NULL;
    if (allocate(&shared, shared_bytes) != 0) {
        return TDB_HIP_OUT_OF_MEMORY;
    }
    tdb_emulated_launch wanted = {.arguments = arguments,
                                  .grid_size = {grid_x, grid_y, grid_z},
                                  .block_size = {block_x, block_y, block_z},
                                  .wave_size = emulated_wave_size,
                                  .shared = shared,
                                  .shared_bytes = shared_bytes};
    memcpy(&wanted.kernel, &function, sizeof wanted.kernel);
    const bool ran = tdb_fibers_run(&wanted);
    release(shared);
    return ran ? 0 : TDB_HIP_OUT_OF_MEMORY;
}

static tdb_hip_status create_event(tdb_event *event, unsigned flags) {
    (void)flags;
    *event = calloc(1, sizeof **event);
    return *event != NULL ? 0 : TDB_HIP_OUT_OF_MEMORY;
}

static tdb_hip_status record_event(tdb_event event, tdb_queue queue) {
    (void)queue;
    event->seconds = tdb_now();
    return 0;
}

static tdb_hip_status await_event(tdb_event event) {
    (void)event;
    return 0;
}

static tdb_hip_status elapsed_ms(float *milliseconds, tdb_event start, tdb_event stop) {
    *milliseconds = (float)((stop->seconds - start->seconds) * 1e3);
    return 0;
}

static tdb_hip_status set_device(int device) {
    (void)device;
    return 0;
}

static const char *describe_status(tdb_hip_status status) {
    if (status == INVALID_IMAGE) {
        return "the emulator cannot load it";
    }
    return status == TDB_HIP_NOT_FOUND ? "there is no such function" : "out of memory";
}

tdb_hip tdb_emulator(unsigned wave_size) {
    emulated_wave_size = wave_size;
    return (tdb_hip){
        .allocate = allocate,
        .release = release,
        .set_bytes = set_bytes,
        .copy_to_host = copy_to_host,
        .load_module = load_module,
        .unload_module = unload_module,
        .get_function = get_function,
        .launch = launch,
        .create_event = create_event,
        .record_event = record_event,
        .await_event = await_event,
        .elapsed_ms = elapsed_ms,
        .set_device = set_device,
        .describe_status = describe_status,
    };
}
