/* Describes the GPUs that the stand-in plays. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stand_in/abi.h"
#include "stand_in/stand_in.h"

/* What no table depends on is the same for every GPU. */
#define MEMORY_BYTES ((size_t)64 << 30)
enum {
    RUNTIME_VERSION = 60443483,
    LDS_BYTES = 64 << 10,
    CACHE_BYTES = 4 << 20,
    CLOCK_KHZ = 2000000,
    BUS_BITS = 4096,
    BLOCK_THREADS = 1024,
    REGISTERS = 64 << 10,
    SHORT_GRID = 64 << 10,
};

typedef struct {
    char arch[64];
    int multiprocessors, wave_size, chiplets, pci_id, count;
} played_gpu;

static _Thread_local int current_device;

static bool read_gpu(played_gpu *gpu) {
    const char *text = getenv(TDB_STAND_IN_VARIABLE);
    const size_t length = text != NULL ? strcspn(text, " ") : 0;
    if (length == 0 || length >= sizeof gpu->arch) {
        return false;
    }
    memcpy(gpu->arch, text, length);
    gpu->arch[length] = '\0';
    char *rest = NULL;
    gpu->multiprocessors = (int)strtol(text + length, &rest, 10);
    gpu->wave_size = (int)strtol(rest, &rest, 10);
    gpu->chiplets = (int)strtol(rest, &rest, 10);
    gpu->pci_id = (int)strtol(rest, &rest, 10);
    gpu->count = (int)strtol(rest, &rest, 10);
    return gpu->multiprocessors > 0;
}

int hipGetDeviceCount(int *count) {
    played_gpu gpu;
    *count = read_gpu(&gpu) ? gpu.count + (gpu.count == 0) : 0;
    return *count > 0 ? TDB_STAND_IN_SUCCESS : TDB_STAND_IN_NO_DEVICE;
}

int hipSetDevice(int device) {
    current_device = device;
    return TDB_STAND_IN_SUCCESS;
}

int hipGetDevice(int *device) {
    *device = current_device;
    return TDB_STAND_IN_SUCCESS;
}

int hipStreamGetDevice(void *stream, int *device) {
    (void)stream;
    return hipGetDevice(device);
}

int hipRuntimeGetVersion(int *version) {
    *version = RUNTIME_VERSION;
    return TDB_STAND_IN_SUCCESS;
}

int hipDriverGetVersion(int *version) {
    return hipRuntimeGetVersion(version);
}

int hipMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    *free_bytes = MEMORY_BYTES;
    *total_bytes = MEMORY_BYTES;
    return TDB_STAND_IN_SUCCESS;
}

static void put_integer(char *properties, size_t offset, int value) {
    memcpy(properties + offset, &value, sizeof value);
}

static void put_size(char *properties, size_t offset, size_t value) {
    memcpy(properties + offset, &value, sizeof value);
}

static void put_limits(char *properties) {
    put_size(properties, TDB_PROPERTY_MEMORY, MEMORY_BYTES);
    put_size(properties, TDB_PROPERTY_BLOCK_LDS, LDS_BYTES);
    put_size(properties, TDB_PROPERTY_MULTIPROCESSOR_LDS, LDS_BYTES);
    put_size(properties, TDB_PROPERTY_LARGEST_LDS, LDS_BYTES);
    put_integer(properties, TDB_PROPERTY_REGISTERS, REGISTERS);
    put_integer(properties, TDB_PROPERTY_BLOCK_THREADS, BLOCK_THREADS);
    put_integer(properties, TDB_PROPERTY_MULTIPROCESSOR_THREADS, 2 * BLOCK_THREADS);
    put_integer(properties, TDB_PROPERTY_CLOCK, CLOCK_KHZ);
    put_integer(properties, TDB_PROPERTY_MEMORY_CLOCK, CLOCK_KHZ);
    put_integer(properties, TDB_PROPERTY_BUS_WIDTH, BUS_BITS);
    put_integer(properties, TDB_PROPERTY_CACHE, CACHE_BYTES);
    for (size_t axis = 0; axis < 3; axis++) {
        put_integer(properties, TDB_PROPERTY_BLOCK_LIMITS + axis * sizeof(int), BLOCK_THREADS);
        put_integer(properties, TDB_PROPERTY_GRID_LIMITS + axis * sizeof(int),
                    axis == 0 ? INT32_MAX : SHORT_GRID);
    }
}

int hipDeviceGetName(char *name, int capacity, int device) {
    (void)device;
    played_gpu gpu;
    if (!read_gpu(&gpu)) {
        return TDB_STAND_IN_NO_DEVICE;
    }
    snprintf(name, (size_t)capacity, "tunedb's stand-in for %s", gpu.arch);
    return TDB_STAND_IN_SUCCESS;
}

int hipGetDevicePropertiesR0600(char *properties, int device) {
    played_gpu gpu;
    if (!read_gpu(&gpu)) {
        return TDB_STAND_IN_NO_DEVICE;
    }
    memset(properties, 0, TDB_PROPERTIES_SIZE);
    hipDeviceGetName(properties + TDB_PROPERTY_NAME, 2 * sizeof gpu.arch, device);
    snprintf(properties + TDB_PROPERTY_ARCH, sizeof gpu.arch, "%s", gpu.arch);
    put_integer(properties, TDB_PROPERTY_MULTIPROCESSORS, gpu.multiprocessors);
    put_integer(properties, TDB_PROPERTY_WAVE_SIZE, gpu.wave_size);
    put_limits(properties);
    return TDB_STAND_IN_SUCCESS;
}

/* Any other attribute is a feature that the GPU lacks. */
static int attribute_of(const played_gpu *gpu, int attribute) {
    switch (attribute) {
    case TDB_ATTRIBUTE_MULTIPROCESSORS:
    case TDB_ATTRIBUTE_PHYSICAL_MULTIPROCESSORS:
        return gpu->multiprocessors;
    case TDB_ATTRIBUTE_WAVE_SIZE:
        return gpu->wave_size;
    case TDB_ATTRIBUTE_CHIPLETS:
        return gpu->chiplets;
    case TDB_ATTRIBUTE_PCI_ID:
        return gpu->pci_id;
    case TDB_ATTRIBUTE_CLOCK:
        return CLOCK_KHZ;
    case TDB_ATTRIBUTE_CACHE:
        return CACHE_BYTES;
    case TDB_ATTRIBUTE_GRID_X:
        return INT32_MAX;
    case TDB_ATTRIBUTE_GRID_Y:
    case TDB_ATTRIBUTE_GRID_Z:
        return SHORT_GRID;
    case TDB_ATTRIBUTE_BLOCK_THREADS:
        return BLOCK_THREADS;
    case TDB_ATTRIBUTE_BLOCK_LDS:
        return LDS_BYTES;
    default:
        return 0;
    }
}

int hipDeviceGetAttribute(int *value, int attribute, int device) {
    (void)device;
    played_gpu gpu;
    if (!read_gpu(&gpu)) {
        return TDB_STAND_IN_NO_DEVICE;
    }
    *value = attribute_of(&gpu, attribute);
    return TDB_STAND_IN_SUCCESS;
}

const char *hipGetErrorName(int status) {
    switch (status) {
    case TDB_STAND_IN_SUCCESS:
        return "hipSuccess";
    case TDB_STAND_IN_OUT_OF_MEMORY:
        return "hipErrorOutOfMemory";
    case TDB_STAND_IN_NO_DEVICE:
        return "hipErrorNoDevice";
    default:
        return "hipErrorUnknown";
    }
}

const char *hipGetErrorString(int status) {
    return hipGetErrorName(status);
}
