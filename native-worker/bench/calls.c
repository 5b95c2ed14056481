/* Gives kernels their arguments, and launches them. */
#include "bench/bench.h"

static void store_value(tdb_element element, int64_t value, void *place) {
    if (element == TDB_ELEMENT_I32) {
        memcpy(place, &(int32_t){(int32_t)value}, sizeof(int32_t));
    } else if (element == TDB_ELEMENT_F32) {
        memcpy(place, &(float){(float)value}, sizeof(float));
    } else if (element == TDB_ELEMENT_F64) {
        memcpy(place, &(double){(double)value}, sizeof(double));
    } else {
        memcpy(place, &value, sizeof value);
    }
}

tdb_status tdb_bench_bind(tdb_bench *bench, tdb_call *call, tdb_error *error) {
    for (size_t position = 0; position < call->program->argument_count; position++) {
        const size_t number = call->program->arguments[position];
        const tdb_kernel_argument *argument = &bench->job->kernel->arguments[number];
        tdb_device_buffer *buffer = &bench->buffers[number];
        if (argument->kind == TDB_ARGUMENT_VALUE) {
            store_value(argument->element, tdb_instance_value(&call->instance, argument->amount, 0),
                        &call->values[position]);
            continue;
        }
        const size_t bytes = tdb_argument_bytes(&call->instance, argument);
        if (argument->kind != TDB_ARGUMENT_SCRATCH && bytes != buffer->bytes) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT, "the size of %s depends on the config",
                            argument->name);
        }
        if (argument->kind == TDB_ARGUMENT_SCRATCH && bytes > buffer->capacity) {
            buffer->capacity = 0;
            TDB_TRY(tdb_bench_allocate(bench, &buffer->memory, bytes, error));
            buffer->capacity = bytes;
        }
        buffer->bytes = bytes;
        if (argument->kind == TDB_ARGUMENT_SCRATCH && bytes > 0) {
            TDB_HIP_TRY(bench, set_bytes(buffer->memory, 0, bytes, NULL), "zeroing scratch");
        }
    }
    return TDB_OK;
}

tdb_status tdb_bench_set_up(tdb_bench *bench, const char *config, tdb_call *call,
                            tdb_error *error) {
    const tdb_job *job = bench->job;
    tdb_module module = NULL;
    call->program = &job->kernel->tuned;
    tdb_instance_init(&call->instance, job->kernel, &job->provenance.device, bench->problem);
    TDB_TRY(tdb_instance_read_config(&call->instance, tdb_text_of(config), error));
    call->launch = tdb_instance_launch(&call->instance);
    TDB_TRY(tdb_bench_find_module(bench, &call->instance, &module, error));
    TDB_HIP_TRY(bench, get_function(&call->function, module, call->program->entry), "finding it");
    if (bench->hip.allow_shared_bytes != NULL) {
        TDB_HIP_TRY(bench, allow_shared_bytes(call->function, call->launch.shared_bytes),
                    "reserving LDS");
    }
    return tdb_bench_bind(bench, call, error);
}

tdb_status tdb_bench_launch(tdb_bench *bench, tdb_call *call, tdb_error *error) {
    const bool is_reference = call->program == &bench->job->kernel->reference;
    void *arguments[TDB_MAX_ARGUMENTS];
    for (size_t position = 0; position < call->program->argument_count; position++) {
        const size_t number = call->program->arguments[position];
        const tdb_kernel_argument *argument = &bench->job->kernel->arguments[number];
        const tdb_device_buffer *buffer = &bench->buffers[number];
        arguments[position] = &call->values[position];
        if (argument->kind == TDB_ARGUMENT_VALUE) {
            continue;
        }
        char *memory = is_reference && buffer->expected != NULL ? buffer->expected : buffer->memory;
        memory += buffer->stride * bench->next_copy;
        memcpy(&call->values[position], &memory, sizeof memory);
        if (argument->cleared && buffer->bytes > 0) {
            TDB_HIP_TRY(bench, set_bytes(memory, 0, buffer->bytes, NULL), "clearing");
        }
    }
    bench->next_copy = (bench->next_copy + 1) % bench->copy_count;
    const unsigned *grid = call->launch.grid;
    const unsigned *block = call->launch.block;
    TDB_HIP_TRY(bench,
                launch(call->function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                       call->launch.shared_bytes, NULL, arguments, NULL),
                "launching");
    return TDB_OK;
}

tdb_status tdb_bench_launch_helper(const tdb_bench *bench, tdb_function helper, int64_t count,
                                   void **arguments, tdb_error *error) {
    const bool alone = count == 1 || bench->cache_bytes == 0;
    const int64_t wanted = count / TDB_HELPER_THREADS + 1;
    const int64_t most = 16 * (int64_t)bench->job->provenance.device.cus;
    const unsigned blocks = alone ? 1 : (unsigned)(wanted < most ? wanted : most);
    TDB_HIP_TRY(bench,
                launch(helper, blocks, 1, 1, alone ? 1 : TDB_HELPER_THREADS, 1, 1, 0, NULL,
                       arguments, NULL),
                "launching the harness");
    return TDB_OK;
}
