/* A made-up clock, on which a tuner can be tried out. A launch takes a time that follows from the
 * kernel's name and its count of workgroups, and that says nothing of any GPU. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "stand_in/abi.h"
#include "stand_in/clock.h"
#include "stand_in/stand_in.h"

enum {
    LEAST_LAUNCH_NS = 10000,
    LEAST_WORKGROUP_NS = 20,
    SET_BYTES_PER_NS = 2048,
    /* Either is a small number in every type of float. */
    RIGHT_BYTE = 0x30,
    WRONG_BYTE = 0xB0,
};

static atomic_uint_fast64_t now_ns;
static atomic_bool is_result_wrong;

/* FNV-1a */
static uint64_t hash_name(const char *name) {
    uint64_t hash = 0xCBF29CE484222325;
    for (; *name != '\0'; name++) {
        hash = (hash ^ (uint8_t)*name) * 0x100000001B3;
    }
    return hash;
}

static bool is_named_by(const char *variable, const char *kernel) {
    const char *part = getenv(variable);
    return part != NULL && part[0] != '\0' && strstr(kernel, part) != NULL;
}

void tdb_stand_in_run(const char *kernel, uint64_t workgroups) {
    if (is_named_by(TDB_STAND_IN_CRASHES, kernel)) {
        abort();
    }
    while (is_named_by(TDB_STAND_IN_HANGS, kernel)) {
        pause();
    }
    is_result_wrong = is_result_wrong || is_named_by(TDB_STAND_IN_ERRS, kernel);
    const uint64_t hash = hash_name(kernel);
    now_ns += LEAST_LAUNCH_NS + (hash >> 16) % LEAST_LAUNCH_NS +
              workgroups * (LEAST_WORKGROUP_NS + (hash >> 40) % LEAST_WORKGROUP_NS);
}

int hipEventCreate(uint64_t **event) {
    *event = calloc(1, sizeof **event);
    return *event != NULL ? TDB_STAND_IN_SUCCESS : TDB_STAND_IN_OUT_OF_MEMORY;
}

int hipEventCreateWithFlags(uint64_t **event) {
    return hipEventCreate(event);
}

int hipEventDestroy(uint64_t *event) {
    free(event);
    return TDB_STAND_IN_SUCCESS;
}

int hipEventRecord(uint64_t *event) {
    if (event != NULL) {
        *event = now_ns;
    }
    return TDB_STAND_IN_SUCCESS;
}

/* Never 0, since bench programs divide by it. */
int hipEventElapsedTime(float *milliseconds, const uint64_t *start, const uint64_t *end) {
    *milliseconds = (float)((double)(*end > *start ? *end - *start : 1) / 1e6);
    return TDB_STAND_IN_SUCCESS;
}

/* These are the worker's ways to set and read a result, which no memory holds. */

int hipMemsetD8Async(void *memory, unsigned char value, size_t size) {
    (void)memory;
    (void)value;
    now_ns += size / SET_BYTES_PER_NS;
    is_result_wrong = false;
    return TDB_STAND_IN_SUCCESS;
}

int hipMemcpyDtoD(void) {
    is_result_wrong = false;
    return TDB_STAND_IN_SUCCESS;
}

int hipMemcpyDtoH(void *destination, const void *source, size_t size) {
    (void)source;
    memset(destination, is_result_wrong ? WRONG_BYTE : RIGHT_BYTE, size);
    return TDB_STAND_IN_SUCCESS;
}
