/* A HIP runtime whose devices run nothing. MOCK_GPUS lists them as "ARCH,MULTIPROCESSORS,NAME;". */
#include <elf.h>
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NULL past the last. */
static const char *entry_of(int device) {
    const char *entry = getenv("MOCK_GPUS");
    for (; entry != NULL && device > 0; device--) {
        entry = strchr(entry, ';');
        entry += entry != NULL;
    }
    return entry != NULL && *entry != '\0' ? entry : NULL;
}

hipError_t hipGetDeviceCount(int *count) {
    for (*count = 0; entry_of(*count) != NULL;) {
        ++*count;
    }
    return *count > 0 ? hipSuccess : hipErrorNoDevice;
}

hipError_t hipDeviceGetName(char *name, int len, hipDevice_t device) {
    const char *start = strchr(strchr(entry_of(device), ',') + 1, ',') + 1;
    snprintf(name, (size_t)len, "%.*s", (int)strcspn(start, ";"), start);
    return hipSuccess;
}

hipError_t hipGetDevicePropertiesR0600(hipDeviceProp_t *properties, int device) {
    const char *entry = entry_of(device);
    snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%.*s",
             (int)strcspn(entry, ","), entry);
    return hipDeviceGetName(properties->name, sizeof properties->name, device);
}

hipError_t hipDeviceGetAttribute(int *pi, hipDeviceAttribute_t attr, int deviceId) {
    *pi = (int)strtol(strchr(entry_of(deviceId), ',') + 1, NULL, 10);
    return attr == hipDeviceAttributeMultiprocessorCount ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipRuntimeGetVersion(int *runtimeVersion) {
    *runtimeVersion = 60342134;
    return hipSuccess;
}

hipError_t hipSetDevice(int deviceId) {
    const char *broken = getenv("MOCK_BROKEN_GPU");
    return broken != NULL && strtol(broken, NULL, 10) == deviceId ? hipErrorUnknown : hipSuccess;
}

hipError_t hipModuleLoadData(hipModule_t *module, const void *image) {
    Elf64_Ehdr header;
    memcpy(&header, image, sizeof header);
    *module = NULL;
    return header.e_machine == EM_AMDGPU ? hipSuccess : hipErrorInvalidImage;
}

const char *hipGetErrorName(hipError_t hip_error) {
    return hip_error == hipErrorNoDevice ? "hipErrorNoDevice" : "hipErrorUnknown";
}

/* Defines a call that succeeds, under a name that the header has not given a prototype. */
#define SUCCEEDS(name)                                                                             \
    hipError_t mock_##name(void) __asm__(#name);                                                   \
    hipError_t mock_##name(void) {                                                                 \
        return hipSuccess;                                                                         \
    }

SUCCEEDS(hipInit)
SUCCEEDS(hipFree)
SUCCEEDS(hipMemsetD8Async)
SUCCEEDS(hipMemcpyDtoH)
SUCCEEDS(hipMemcpyHtoD)
SUCCEEDS(hipMemcpyDtoD)
SUCCEEDS(hipModuleUnload)
SUCCEEDS(hipModuleGetFunction)
SUCCEEDS(hipModuleLaunchKernel)
SUCCEEDS(hipEventCreateWithFlags)
SUCCEEDS(hipEventRecord)
SUCCEEDS(hipEventSynchronize)
SUCCEEDS(hipEventElapsedTime)

hipError_t hipMalloc(void **ptr, size_t size) {
    static char memory;
    *ptr = &memory;
    return size < (size_t)1 << 34 ? hipSuccess : hipErrorOutOfMemory;
}
