/* Compiles only if the worker's prototypes and numbers are those of HIP's own headers. */
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#include "runtime/hip.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a type
#define SAME_TYPE(member, hip, cuda, parameters)                                                   \
    _Static_assert(__builtin_types_compatible_p(__typeof__(hip), tdb_hip_status parameters), #hip);
// NOLINTEND(bugprone-macro-parentheses)

TDB_HIP_CALLS(SAME_TYPE)
TDB_RTC_CALLS(SAME_TYPE)
SAME_TYPE(set_device, hipSetDevice, , (int))

_Static_assert(__builtin_types_compatible_p(__typeof__(hipGetErrorName),
                                            const char *(tdb_hip_status)),
               "hipGetErrorName");
_Static_assert(hipDeviceAttributeMultiprocessorCount == TDB_HIP_MULTIPROCESSOR_COUNT, "the count");
_Static_assert((int)hipErrorInvalidValue == TDB_HIP_INVALID_VALUE, "invalid value");
_Static_assert((int)hipErrorOutOfMemory == TDB_HIP_OUT_OF_MEMORY, "out of memory");
_Static_assert((int)hipErrorNotFound == TDB_HIP_NOT_FOUND, "not found");
_Static_assert((int)hipErrorLaunchOutOfResources == TDB_HIP_OUT_OF_RESOURCES, "out of resources");
