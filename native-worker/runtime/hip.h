/* The part of HIP that the worker calls, filled from ROCm, from CUDA's driver API or from the
 * emulator. Only handles, numbers and bytes cross it. tests/support/hip_types.c checks each
 * prototype against HIP's own header. */
#ifndef TDB_WORKER_RUNTIME_HIP_H
#define TDB_WORKER_RUNTIME_HIP_H

#include "support/error.h"

typedef unsigned tdb_hip_status; /* 0 for success */
typedef struct ihipModule_t *tdb_module;
typedef struct ihipModuleSymbol_t *tdb_function;
typedef struct ihipEvent_t *tdb_event;
typedef struct ihipStream_t *tdb_queue; /* always NULL, the default stream */

/* Both vendors give these the same numbers. */
enum {
    TDB_HIP_INVALID_VALUE = 1,
    TDB_HIP_OUT_OF_MEMORY = 2,
    TDB_HIP_NOT_FOUND = 500,
    TDB_HIP_OUT_OF_RESOURCES = 701,
};

// clang-format off
/* The member, HIP's name, CUDA's name, and the parameters. HIP's header warns that launching
 * with an array of arguments is not implemented, but its runtime takes one. */
#define TDB_HIP_CALLS(CALL) \
    CALL(init,           hipInit,                 cuInit,              (unsigned)) \
    CALL(count_devices,  hipGetDeviceCount,       cuDeviceGetCount,    (int *)) \
    CALL(get_name,       hipDeviceGetName,        cuDeviceGetName,     (char *, int, int)) \
    CALL(get_attribute,  hipDeviceGetAttribute,   cuDeviceGetAttribute, (int *, unsigned, int)) \
    CALL(get_version,    hipRuntimeGetVersion,    cuDriverGetVersion,  (int *)) \
    CALL(allocate,       hipMalloc,               cuMemAlloc_v2,       (void **, size_t)) \
    CALL(release,        hipFree,                 cuMemFree_v2,        (void *)) \
    CALL(set_bytes,      hipMemsetD8Async,        cuMemsetD8Async,     (void *, unsigned char, size_t, tdb_queue)) \
    CALL(copy_to_host,   hipMemcpyDtoH,           cuMemcpyDtoH_v2,     (void *, void *, size_t)) \
    CALL(copy_to_device, hipMemcpyHtoD,           cuMemcpyHtoD_v2,     (void *, void *, size_t)) \
    CALL(copy_on_device, hipMemcpyDtoD,           cuMemcpyDtoD_v2,     (void *, void *, size_t)) \
    CALL(load_module,    hipModuleLoadData,       cuModuleLoadData,    (tdb_module *, const void *)) \
    CALL(unload_module,  hipModuleUnload,         cuModuleUnload,      (tdb_module)) \
    CALL(get_function,   hipModuleGetFunction,    cuModuleGetFunction, (tdb_function *, tdb_module, const char *)) \
    CALL(launch,         hipModuleLaunchKernel,   cuLaunchKernel, \
         (tdb_function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, tdb_queue, void **, void **)) \
    CALL(create_event,   hipEventCreateWithFlags, cuEventCreate,       (tdb_event *, unsigned)) \
    CALL(record_event,   hipEventRecord,          cuEventRecord,       (tdb_event, tdb_queue)) \
    CALL(await_event,    hipEventSynchronize,     cuEventSynchronize,  (tdb_event)) \
    CALL(elapsed_ms,     hipEventElapsedTime,     cuEventElapsedTime,  (float *, tdb_event, tdb_event))

/* The same for hiprtc and NVRTC. */
#define TDB_RTC_CALLS(CALL) \
    CALL(create,        hiprtcCreateProgram,     nvrtcCreateProgram, \
         (tdb_rtc_program *, const char *, const char *, int, const char **, const char **)) \
    CALL(compile,       hiprtcCompileProgram,    nvrtcCompileProgram,    (tdb_rtc_program, int, const char **)) \
    CALL(get_log_size,  hiprtcGetProgramLogSize, nvrtcGetProgramLogSize, (tdb_rtc_program, size_t *)) \
    CALL(get_log,       hiprtcGetProgramLog,     nvrtcGetProgramLog,     (tdb_rtc_program, char *)) \
    CALL(get_code_size, hiprtcGetCodeSize,       nvrtcGetCUBINSize,      (tdb_rtc_program, size_t *)) \
    CALL(get_code,      hiprtcGetCode,           nvrtcGetCUBIN,          (tdb_rtc_program, char *)) \
    CALL(destroy,       hiprtcDestroyProgram,    nvrtcDestroyProgram,    (tdb_rtc_program *))
// clang-format on

typedef struct _hiprtcProgram *tdb_rtc_program; // NOLINT(bugprone-reserved-identifier): HIP's name

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration
#define TDB_DECLARE_CALL(member, hip, cuda, parameters) tdb_hip_status(*member) parameters;

typedef struct {
    TDB_HIP_CALLS(TDB_DECLARE_CALL)
    /* These differ between the vendors by more than their names. */
    tdb_hip_status (*set_device)(int device);
    tdb_hip_status (*allow_shared_bytes)(tdb_function function, unsigned bytes); /* may be NULL */
    const char *(*describe_status)(tdb_hip_status status);
    unsigned timing_event_flags;
} tdb_hip;

typedef struct {
    TDB_RTC_CALLS(TDB_DECLARE_CALL)
} tdb_rtc;

/* hipEventDisableSystemFence. Without it, recording an event flushes the caches. */
#define TDB_HIP_NO_SYSTEM_FENCE 0x20000000

/* hipDeviceAttributeMultiprocessorCount, in ROCm 5 to 7. */
#define TDB_HIP_MULTIPROCESSOR_COUNT 63

/* Fails with the runtime's words for `status`, unless it is 0. */
static inline tdb_status tdb_hip_check(const tdb_hip *hip, tdb_hip_status status, const char *doing,
                                       tdb_error *error) {
    if (status == 0) {
        return TDB_OK;
    }
    /* These leave the device usable. */
    const bool refused = status == TDB_HIP_INVALID_VALUE || status == TDB_HIP_OUT_OF_MEMORY ||
                         status == TDB_HIP_NOT_FOUND || status == TDB_HIP_OUT_OF_RESOURCES;
    return TDB_FAIL(error, refused ? TDB_ERROR_LIMIT : TDB_ERROR_IO, "%s: %s", doing,
                    hip->describe_status(status));
}

/* `owner` points to a struct whose member `hip` is the table. */
#define TDB_HIP_TRY(owner, call, doing)                                                            \
    TDB_TRY(tdb_hip_check(&(owner)->hip, (owner)->hip.call, doing, error))

#endif
