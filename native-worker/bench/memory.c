/* Sizes and allocates the device memory of a kernel's arguments. */
#include "bench/bench.h"

void tdb_bench_release(const tdb_bench *bench, char **memory) {
    if (*memory != NULL) {
        bench->hip.release(*memory);
        *memory = NULL;
    }
}

tdb_status tdb_bench_allocate(const tdb_bench *bench, char **memory, size_t size,
                              tdb_error *error) {
    void *allocated = NULL;
    tdb_bench_release(bench, memory);
    TDB_HIP_TRY(bench, allocate(&allocated, size > 0 ? size : 1), "allocating buffers");
    *memory = allocated;
    return TDB_OK;
}

size_t tdb_argument_bytes(const tdb_instance *instance, const tdb_kernel_argument *argument) {
    return (size_t)(tdb_instance_value(instance, argument->amount, 0) *
                    tdb_element_bytes(tdb_element_in(argument->element, instance->problem)));
}
