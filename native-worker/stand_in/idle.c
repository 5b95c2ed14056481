/* The calls that have nothing to do where no kernel runs, those of ROCm's tracer and monitor too.
 */
#include <stdint.h>

#include "stand_in/abi.h"

/* A caller's arguments need no clearing away, so one definition serves every prototype. */
#define SUCCEEDS(name)                                                                             \
    int name(void) {                                                                               \
        return TDB_STAND_IN_SUCCESS;                                                               \
    }

/* Its first argument gets a handle that is not NULL. */
#define GIVES_HANDLE(name)                                                                         \
    int name(void **handle) {                                                                      \
        *handle = &any_object;                                                                     \
        return TDB_STAND_IN_SUCCESS;                                                               \
    }

enum {
    MONITOR_LACKS_IT = 2
};

static int any_object;

// NOLINTBEGIN(bugprone-reserved-identifier): HIP's compiler emits calls of these names
SUCCEEDS(__hipPopCallConfiguration)
SUCCEEDS(__hipPushCallConfiguration)
SUCCEEDS(__hipRegisterManagedVar)
SUCCEEDS(__hipRegisterVar)
SUCCEEDS(__hipUnregisterFatBinary)
// NOLINTEND(bugprone-reserved-identifier)

SUCCEEDS(hipDeviceSynchronize)
SUCCEEDS(hipEventQuery)
SUCCEEDS(hipEventSynchronize)
SUCCEEDS(hipExtGetLastError)
SUCCEEDS(hipFuncSetAttribute)
SUCCEEDS(hipGetLastError)
SUCCEEDS(hipGraphDestroy)
SUCCEEDS(hipGraphExecDestroy)
SUCCEEDS(hipGraphLaunch)
SUCCEEDS(hipInit)
SUCCEEDS(hipMemPoolTrimTo)
SUCCEEDS(hipMemcpy2D)
SUCCEEDS(hipMemcpy2DAsync)
SUCCEEDS(hipMemset)
SUCCEEDS(hipMemsetAsync)
SUCCEEDS(hipModuleUnload)
SUCCEEDS(hipPeekAtLastError)
SUCCEEDS(hipPointerGetAttributes)
SUCCEEDS(hipStreamBeginCapture)
SUCCEEDS(hipStreamDestroy)
SUCCEEDS(hipStreamEndCapture)
SUCCEEDS(hipStreamQuery)
SUCCEEDS(hipStreamSynchronize)
SUCCEEDS(hipStreamWaitEvent)
SUCCEEDS(roctxMarkA)
SUCCEEDS(roctxRangePop)
SUCCEEDS(roctxRangePushA)
SUCCEEDS(rsmi_init)

GIVES_HANDLE(hipDeviceGetDefaultMemPool)
GIVES_HANDLE(hipGraphInstantiate)
GIVES_HANDLE(hipStreamCreate)
GIVES_HANDLE(hipStreamCreateWithFlags)

int hipStreamIsCapturing(void *stream, int *capture) {
    (void)stream;
    *capture = 0;
    return TDB_STAND_IN_SUCCESS;
}

int rsmi_num_monitor_devices(uint32_t *count) {
    *count = 1;
    return TDB_STAND_IN_SUCCESS;
}

/* The address that the device's properties give too. */
int rsmi_dev_pci_id_get(uint32_t device, uint64_t *address) {
    (void)device;
    *address = 0;
    return TDB_STAND_IN_SUCCESS;
}

int rsmi_dev_metrics_xcd_counter_get(uint32_t device, uint16_t *count) {
    (void)device;
    *count = 1;
    return TDB_STAND_IN_SUCCESS;
}

int rsmi_dev_gpu_clk_freq_get(void) {
    return MONITOR_LACKS_IT;
}

int rsmi_dev_gpu_metrics_info_get(void) {
    return MONITOR_LACKS_IT;
}

int rsmi_status_string(int status, const char **text) {
    (void)status;
    *text = "tunedb's stand-in has no sensors";
    return TDB_STAND_IN_SUCCESS;
}
