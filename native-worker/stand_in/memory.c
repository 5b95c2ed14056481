/* Gives host memory in place of the GPU's. Pages cost nothing until they are touched. */
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include "stand_in/abi.h"

/* Holds the mapping's size, and keeps the alignment of a GPU's allocations. */
enum {
    HEADER_BYTES = 4096
};

int hipMalloc(void **memory, size_t size) {
    const size_t whole = size + HEADER_BYTES;
    char *start = whole < size ? MAP_FAILED
                               : mmap(NULL, whole, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) {
        *memory = NULL;
        return TDB_STAND_IN_OUT_OF_MEMORY;
    }
    memcpy(start, &whole, sizeof whole);
    *memory = start + HEADER_BYTES;
    return TDB_STAND_IN_SUCCESS;
}

int hipFree(void *memory) {
    if (memory != NULL) {
        char *start = (char *)memory - HEADER_BYTES;
        size_t whole = 0;
        memcpy(&whole, start, sizeof whole);
        munmap(start, whole);
    }
    return TDB_STAND_IN_SUCCESS;
}

int hipMemcpy(void *destination, const void *source, size_t size) {
    if (size > 0) {
        memmove(destination, source, size);
    }
    return TDB_STAND_IN_SUCCESS;
}

/* These differ only in flags, directions and streams that follow the same first arguments. */
#define SAME_AS(original, name) __typeof__(original)(name) __attribute__((alias(#original)))

SAME_AS(hipMalloc, hipMallocAsync);
SAME_AS(hipMalloc, hipMallocManaged);
SAME_AS(hipMalloc, hipExtMallocWithFlags);
SAME_AS(hipMalloc, hipHostMalloc);
SAME_AS(hipFree, hipFreeAsync);
SAME_AS(hipFree, hipHostFree);
SAME_AS(hipMemcpy, hipMemcpyAsync);
SAME_AS(hipMemcpy, hipMemcpyHtoD);
SAME_AS(hipMemcpy, hipMemcpyWithStream);
