/* Fills the table of HIP calls from NVIDIA's driver and NVRTC. */
#include <stdio.h>

#include "runtime/vendor.h"

/* From cuda.h. */
enum {
    MULTIPROCESSOR_COUNT = 16,
    L2_CACHE_SIZE = 38,
    COMPUTE_CAPABILITY_MAJOR = 75,
    COMPUTE_CAPABILITY_MINOR = 76,
    MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
};

static struct {
    tdb_hip_status (*get_device)(int *device, int ordinal);
    tdb_hip_status (*retain_context)(void **context, int device);
    tdb_hip_status (*set_context)(void *context);
    tdb_hip_status (*set_attribute)(tdb_function function, unsigned attribute, int value);
    tdb_hip_status (*get_error_name)(tdb_hip_status status, const char **name);
} driver;

static tdb_hip_status find_device(int *device, int ordinal) {
    return driver.get_device(device, ordinal);
}

static tdb_hip_status set_device(int ordinal) {
    int device = 0;
    void *context = NULL;
    tdb_hip_status status = driver.get_device(&device, ordinal);
    status = status != 0 ? status : driver.retain_context(&context, device);
    return status != 0 ? status : driver.set_context(context);
}

static tdb_hip_status allow_shared_bytes(tdb_function function, unsigned bytes) {
    return driver.set_attribute(function, MAX_DYNAMIC_SHARED_SIZE_BYTES, (int)bytes);
}

static const char *describe_status(tdb_hip_status status) {
    const char *name = NULL;
    driver.get_error_name(status, &name);
    return name != NULL ? name : "an unknown CUDA error";
}

static tdb_status bind(void *library, tdb_hip *hip, tdb_error *error) {
    hip->set_device = set_device;
    hip->allow_shared_bytes = allow_shared_bytes;
    hip->describe_status = describe_status;
    TDB_TRY(tdb_bind(library, "cuDeviceGet", &driver.get_device, error));
    TDB_TRY(tdb_bind(library, "cuDevicePrimaryCtxRetain", &driver.retain_context, error));
    TDB_TRY(tdb_bind(library, "cuCtxSetCurrent", &driver.set_context, error));
    TDB_TRY(tdb_bind(library, "cuFuncSetAttribute", &driver.set_attribute, error));
    return tdb_bind(library, "cuGetErrorName", &driver.get_error_name, error);
}

static tdb_hip_status describe(const tdb_hip *hip, int device, tdb_gpu *gpu) {
    static const unsigned attributes[] = {COMPUTE_CAPABILITY_MAJOR, COMPUTE_CAPABILITY_MINOR,
                                          MULTIPROCESSOR_COUNT, L2_CACHE_SIZE};
    int values[TDB_COUNT(attributes)] = {0};
    tdb_hip_status status = 0;
    for (size_t position = 0; status == 0 && position < TDB_COUNT(attributes); position++) {
        status = hip->get_attribute(&values[position], attributes[position], device);
    }
    snprintf(gpu->arch, sizeof gpu->arch, "sm_%d%d", values[0], values[1]);
    gpu->cus = (uint32_t)values[2];
    gpu->cache_bytes = (uint64_t)values[3];
    return status;
}

static void write_version(int version, char *text, size_t capacity) {
    snprintf(text, capacity, "CUDA %d.%d", version / 1000, version / 10 % 100);
}

const tdb_vendor tdb_cuda = {
    .name = "CUDA",
    .compiler_name = "NVRTC",
    .is_nvidia = true,
    .runtime = {"CUDA_PATH", "/usr/local/cuda", "lib64", {"libcuda.so.1"}},
    .compiler = {"CUDA_PATH", "/usr/local/cuda", "lib64", {"libnvrtc.so.13", "libnvrtc.so.12"}},
    .bind = bind,
    .find_device = find_device,
    .describe = describe,
    .write_version = write_version,
};
