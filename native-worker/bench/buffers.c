/* A problem's buffers, and launching kernels on them. */
#include <sys/random.h>

#include "bench/bench.h"
#include "compile/compiler.h"
#include "model/gemm_shape.h"

enum {
    ALIGNMENT = 256,
    HELPER_THREADS = 256,
};

tdb_status tdb_bench_start(tdb_bench *bench, tdb_error *error) {
    for (size_t event = 0; event < TDB_COUNT(bench->events); event++) {
        TDB_HIP_TRY(bench, create_event(&bench->events[event], 0), "making an event");
    }
    TDB_HIP_TRY(bench, allocate(&bench->verdict, ALIGNMENT), "allocating");
    return TDB_OK;
}

static tdb_status load(tdb_bench *bench, const tdb_instance *instance, bool fixture,
                       tdb_module *module, tdb_error *error) {
    tdb_buffer object = {0};
    tdb_outcome outcome = {.status = TDB_RAN_OK};
    tdb_compiler_obtain(bench->job->compiler, instance, fixture, &object, &outcome);
    const tdb_status status =
        outcome.status == TDB_RAN_OK
            ? tdb_hip_check(&bench->hip, bench->hip.load_module(module, object.bytes),
                            "loading the code object", error)
            : TDB_FAIL(error, TDB_ERROR_IO, "%s", outcome.note);
    tdb_buffer_free(&object);
    return status;
}

static tdb_status find_module(tdb_bench *bench, const tdb_instance *instance, tdb_module *module,
                              tdb_error *error) {
    const uint64_t key = tdb_compiler_key(bench->job->compiler, instance, false);
    for (size_t position = 0; position < bench->module_count; position++) {
        if (bench->modules[position].key == key) {
            *module = bench->modules[position].module;
            return TDB_OK;
        }
    }
    if (bench->module_count == TDB_MAX_MODULES) {
        while (bench->module_count > 0) {
            bench->hip.unload_module(bench->modules[--bench->module_count].module);
        }
    }
    TDB_TRY(load(bench, instance, false, module, error));
    bench->modules[bench->module_count++] = (tdb_loaded_module){key, *module};
    return TDB_OK;
}

static void release(const tdb_bench *bench, char **memory) {
    if (*memory != NULL) {
        bench->hip.release(*memory);
        *memory = NULL;
    }
}

static tdb_status allocate(const tdb_bench *bench, char **memory, size_t size, tdb_error *error) {
    void *allocated = NULL;
    release(bench, memory);
    TDB_HIP_TRY(bench, allocate(&allocated, size > 0 ? size : 1), "allocating buffers");
    *memory = allocated;
    return TDB_OK;
}

static size_t bytes_of(const tdb_instance *instance, const tdb_kernel_argument *argument) {
    return (size_t)(tdb_instance_value(instance, argument->amount, 0) *
                    tdb_element_bytes(tdb_element_in(argument->element, instance->problem)));
}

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

static tdb_status bind_arguments(tdb_bench *bench, tdb_call *call, tdb_error *error) {
    for (size_t position = 0; position < call->program->argument_count; position++) {
        const size_t number = call->program->arguments[position];
        const tdb_kernel_argument *argument = &bench->job->kernel->arguments[number];
        tdb_device_buffer *buffer = &bench->buffers[number];
        if (argument->kind == TDB_ARGUMENT_VALUE) {
            store_value(argument->element, tdb_instance_value(&call->instance, argument->amount, 0),
                        &call->values[position]);
            continue;
        }
        const size_t bytes = bytes_of(&call->instance, argument);
        if (argument->kind != TDB_ARGUMENT_SCRATCH && bytes != buffer->bytes) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT, "the size of %s depends on the config",
                            argument->name);
        }
        if (argument->kind == TDB_ARGUMENT_SCRATCH && bytes > buffer->capacity) {
            buffer->capacity = 0;
            TDB_TRY(allocate(bench, &buffer->memory, bytes, error));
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
    TDB_TRY(find_module(bench, &call->instance, &module, error));
    TDB_HIP_TRY(bench, get_function(&call->function, module, call->program->entry), "finding it");
    if (bench->hip.allow_shared_bytes != NULL) {
        TDB_HIP_TRY(bench, allow_shared_bytes(call->function, call->launch.shared_bytes),
                    "reserving LDS");
    }
    return bind_arguments(bench, call, error);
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
    const int64_t wanted = count / HELPER_THREADS + 1;
    const int64_t most = 16 * (int64_t)bench->job->provenance.device.cus;
    const unsigned blocks = alone ? 1 : (unsigned)(wanted < most ? wanted : most);
    TDB_HIP_TRY(
        bench,
        launch(helper, blocks, 1, 1, alone ? 1 : HELPER_THREADS, 1, 1, 0, NULL, arguments, NULL),
        "launching the harness");
    return TDB_OK;
}

static bool has_copies(const tdb_kernel_argument *argument) {
    return argument->kind == TDB_ARGUMENT_INPUT || argument->kind == TDB_ARGUMENT_OUTPUT;
}

static tdb_status lay_out(tdb_bench *bench, const tdb_instance *instance, tdb_error *error) {
    const tdb_kernel *kernel = bench->job->kernel;
    size_t set_bytes = 0;
    for (size_t number = 0; number < kernel->argument_count; number++) {
        const tdb_kernel_argument *argument = &kernel->arguments[number];
        tdb_device_buffer *buffer = &bench->buffers[number];
        const int64_t count = tdb_instance_value(instance, argument->amount, 0);
        if (!has_copies(argument)) {
            continue;
        }
        if (count < 1 || count > TDB_MAX_SIZE) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT, "%s has no valid size", argument->name);
        }
        release(bench, &buffer->memory);
        release(bench, &buffer->expected);
        buffer->bytes = bytes_of(instance, argument);
        buffer->stride = (buffer->bytes + TDB_GUARD_BYTES + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        set_bytes += buffer->stride;
    }
    bench->copy_count = 1 + 2 * bench->cache_bytes / (set_bytes + 1);
    bench->next_copy = 0;
    return TDB_OK;
}

static tdb_status make_buffer(tdb_bench *bench, size_t number, tdb_error *error) {
    const tdb_kernel_argument *argument = &bench->job->kernel->arguments[number];
    tdb_device_buffer *buffer = &bench->buffers[number];
    const size_t size = buffer->stride * (bench->copy_count - 1) + buffer->bytes;
    if (argument->kind == TDB_ARGUMENT_OUTPUT) {
        return allocate(bench, &buffer->memory, size + TDB_GUARD_BYTES, error);
    }
    TDB_TRY(allocate(bench, &buffer->memory, size, error));
    int kind = (int)tdb_element_in(argument->element, bench->problem);
    int64_t count = (int64_t)buffer->bytes / tdb_element_bytes((tdb_element)kind);
    uint64_t seed = number;
    if (getrandom(&seed, sizeof seed, 0) != sizeof seed) {
        return TDB_FAIL(error, TDB_ERROR_IO, "the system gives no random numbers");
    }
    void *arguments[] = {&buffer->memory,    &kind,           &count,
                         &bench->copy_count, &buffer->stride, &seed};
    return tdb_bench_launch_helper(bench, bench->fill, (int64_t)size + 1, arguments, error);
}

/* It gets a thread for each element of its largest output. */
static tdb_status run_reference(tdb_bench *bench, tdb_call *call, tdb_error *error) {
    int64_t most = 1;
    for (size_t position = 0; position < call->program->argument_count; position++) {
        const size_t number = call->program->arguments[position];
        const tdb_kernel_argument *argument = &bench->job->kernel->arguments[number];
        tdb_device_buffer *buffer = &bench->buffers[number];
        if (argument->kind == TDB_ARGUMENT_OUTPUT) {
            const int64_t count = tdb_instance_value(&call->instance, argument->amount, 0);
            most = count > most ? count : most;
            TDB_TRY(allocate(bench, &buffer->expected, buffer->bytes, error));
            TDB_HIP_TRY(bench, set_bytes(buffer->expected, 0, buffer->bytes, NULL), "zeroing");
        }
    }
    if (most > UINT32_MAX - HELPER_THREADS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "an output has more than the limit of 2^32 elements");
    }
    call->launch = (tdb_launch){
        {(unsigned)tdb_divide_up(most, HELPER_THREADS), 1, 1}, {HELPER_THREADS, 1, 1}, 0};
    TDB_HIP_TRY(bench, get_function(&call->function, bench->fixture, call->program->entry),
                "finding the reference");
    TDB_TRY(bind_arguments(bench, call, error));
    TDB_TRY(tdb_bench_launch(bench, call, error));
    TDB_HIP_TRY(bench, record_event(bench->events[0], NULL), "running the reference");
    TDB_HIP_TRY(bench, await_event(bench->events[0]), "running the reference");
    return TDB_OK;
}

static tdb_status load_fixture(tdb_bench *bench, const tdb_instance *instance, tdb_error *error) {
    if (bench->fixture != NULL) {
        bench->hip.unload_module(bench->fixture);
        bench->fixture = NULL;
    }
    TDB_TRY(load(bench, instance, true, &bench->fixture, error));
    TDB_HIP_TRY(bench, get_function(&bench->fill, bench->fixture, "tdb_fill"), "tdb_fill");
    TDB_HIP_TRY(bench, get_function(&bench->compare, bench->fixture, "tdb_compare"), "tdb_compare");
    if (bench->cache_bytes > 0) {
        TDB_HIP_TRY(bench, get_function(&bench->hold, bench->fixture, "tdb_hold"), "tdb_hold");
    }
    return TDB_OK;
}

tdb_status tdb_bench_prepare(tdb_bench *bench, const tdb_problem *problem, tdb_error *error) {
    const tdb_kernel *kernel = bench->job->kernel;
    tdb_call reference = {.program = &kernel->reference};
    bench->problem = problem;
    tdb_instance_init(&reference.instance, kernel, &bench->job->provenance.device, problem);
    TDB_TRY(load_fixture(bench, &reference.instance, error));
    TDB_TRY(lay_out(bench, &reference.instance, error));
    for (size_t number = 0; number < kernel->argument_count; number++) {
        TDB_TRY(has_copies(&kernel->arguments[number]) ? make_buffer(bench, number, error)
                                                       : TDB_OK);
    }
    return run_reference(bench, &reference, error);
}
