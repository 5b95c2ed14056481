/* Fills the table of HIP calls from ROCm's runtime and hipRTC. */
#include <stdio.h>
#include <stdlib.h>

#include "model/device.h"
#include "runtime/vendor.h"

/* HIP reports only the L2 cache. The largest Infinity Cache, which lies behind it, has this size.
 */
#define LAST_LEVEL_CACHE_BYTES ((uint64_t)256 << 20)

static tdb_hip_status (*get_properties)(void *properties, int device);

static tdb_status bind(void *library, tdb_hip *hip, tdb_error *error) {
    hip->timing_event_flags = TDB_HIP_NO_SYSTEM_FENCE;
    TDB_TRY(tdb_bind(library, "hipSetDevice", &hip->set_device, error));
    TDB_TRY(tdb_bind(library, "hipGetErrorName", &hip->describe_status, error));
    return tdb_bind(library, "hipGetDevicePropertiesR0600", &get_properties, error);
}

/* Only hipDeviceProp_t has the arch, and its layout changes between versions. So it is taken as
 * bytes, in which the arch is the last text that starts like one. */
static tdb_hip_status find_arch(int device, tdb_gpu *gpu) {
    _Alignas(16) char properties[16384] = {0};
    const tdb_hip_status status = get_properties(properties, device);
    for (size_t offset = 0; offset + sizeof gpu->arch < sizeof properties; offset++) {
        if (strncmp(properties + offset, "gfx", 3) == 0 && tdb_is_digit(properties[offset + 3])) {
            tdb_text_copy(tdb_text_of(properties + offset), gpu->arch, sizeof gpu->arch);
        }
    }
    return status;
}

/* On RDNA, HIP counts workgroup processors of two CUs each, unless that mode is switched off. */
static bool counts_pairs(const tdb_gpu *gpu) {
    tdb_device device;
    const char *mode = getenv("GPU_ENABLE_WGP_MODE");
    const tdb_product *product = tdb_product_find(tdb_text_of(gpu->product));
    return tdb_device_init(&device, gpu->arch, NULL, 0, NULL) == TDB_OK && tdb_is_rdna(&device) &&
           !(mode != NULL && tdb_same(mode, "0")) && !(product != NULL && product->cus == gpu->cus);
}

static tdb_hip_status describe(const tdb_hip *hip, int device, tdb_gpu *gpu) {
    int count = 0;
    tdb_hip_status status = find_arch(device, gpu);
    status =
        status != 0 ? status : hip->get_attribute(&count, TDB_HIP_MULTIPROCESSOR_COUNT, device);
    gpu->cus = (uint32_t)count;
    gpu->cus *= counts_pairs(gpu) ? 2 : 1;
    gpu->cache_bytes = LAST_LEVEL_CACHE_BYTES;
    return status;
}

static void write_version(int version, char *text, size_t capacity) {
    snprintf(text, capacity, "HIP %d.%d.%d", version / 10000000, version / 100000 % 100,
             version % 100000);
}

const tdb_vendor tdb_rocm = {
    .name = "ROCm",
    .compiler_name = "hiprtc",
    .runtime = {"ROCM_PATH", "/opt/rocm", "lib", {"libamdhip64.so.7", "libamdhip64.so.6"}},
    .compiler = {"ROCM_PATH", "/opt/rocm", "lib", {"libhiprtc.so.7", "libhiprtc.so.6"}},
    .bind = bind,
    .describe = describe,
    .write_version = write_version,
};
