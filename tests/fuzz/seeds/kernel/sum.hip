#include "input"
#include <hip/hip_runtime.h>

extern "C" __global__ void sum(int *c) {
    c[TILE_M] = WIDE;
}
