/* A problem's buffers. */
#include <sys/random.h>

#include "bench/bench.h"
#include "model/problem.h"

enum {
    ALIGNMENT = 256
};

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
        tdb_bench_release(bench, &buffer->memory);
        tdb_bench_release(bench, &buffer->expected);
        buffer->bytes = tdb_argument_bytes(instance, argument);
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
        return tdb_bench_allocate(bench, &buffer->memory, size + TDB_GUARD_BYTES, error);
    }
    TDB_TRY(tdb_bench_allocate(bench, &buffer->memory, size, error));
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

/* The reference kernel gets a thread for each element of its largest output. */
static tdb_status run_reference(tdb_bench *bench, tdb_call *call, tdb_error *error) {
    int64_t most = 1;
    for (size_t position = 0; position < call->program->argument_count; position++) {
        const size_t number = call->program->arguments[position];
        const tdb_kernel_argument *argument = &bench->job->kernel->arguments[number];
        tdb_device_buffer *buffer = &bench->buffers[number];
        if (argument->kind == TDB_ARGUMENT_OUTPUT) {
            const int64_t count = tdb_instance_value(&call->instance, argument->amount, 0);
            most = count > most ? count : most;
            TDB_TRY(tdb_bench_allocate(bench, &buffer->expected, buffer->bytes, error));
            TDB_HIP_TRY(bench, set_bytes(buffer->expected, 0, buffer->bytes, NULL), "zeroing");
        }
    }
    if (most > UINT32_MAX - TDB_HELPER_THREADS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "an output has more than the limit of 2^32 elements");
    }
    call->launch = (tdb_launch){
        {(unsigned)tdb_divide_up(most, TDB_HELPER_THREADS), 1, 1}, {TDB_HELPER_THREADS, 1, 1}, 0};
    TDB_HIP_TRY(bench, get_function(&call->function, bench->fixture.module, call->program->entry),
                "finding the reference");
    TDB_TRY(tdb_bench_bind(bench, call, error));
    TDB_TRY(tdb_bench_launch(bench, call, error));
    TDB_HIP_TRY(bench, record_event(bench->watch.events[0], NULL), "running the reference");
    TDB_HIP_TRY(bench, await_event(bench->watch.events[0]), "running the reference");
    return TDB_OK;
}

tdb_status tdb_bench_prepare(tdb_bench *bench, const tdb_problem *problem, tdb_error *error) {
    const tdb_kernel *kernel = bench->job->kernel;
    tdb_call reference = {.program = &kernel->reference};
    bench->problem = problem;
    tdb_instance_init(&reference.instance, kernel, &bench->job->provenance.device, problem);
    TDB_TRY(tdb_bench_load_fixture(bench, &reference.instance, error));
    TDB_TRY(lay_out(bench, &reference.instance, error));
    for (size_t number = 0; number < kernel->argument_count; number++) {
        TDB_TRY(has_copies(&kernel->arguments[number]) ? make_buffer(bench, number, error)
                                                       : TDB_OK);
    }
    return run_reference(bench, &reference, error);
}
