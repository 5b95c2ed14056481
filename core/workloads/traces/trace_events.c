/* Matches a trace's kernels with their launches, and those with the operators around them. */
#include "workloads/traces/trace_events.h"

#include "workloads/device_names.h"
#include "workloads/dialect.h"

typedef struct {
    tdb_trace_events *events;
    const char *file;
    tdb_workload *workload;
    tdb_error *error;
    tdb_traced_call *calls;
    size_t call_count;
    const tdb_device *device;
} collector;

/* An enclosing call comes before those in it. */
static int compare_calls(const void *left, const void *right) {
    const tdb_traced_call *first = left;
    const tdb_traced_call *second = right;
    if (first->thread != second->thread) {
        return TDB_ORDER(first->thread, second->thread);
    }
    if (first->start != second->start) {
        return TDB_ORDER(first->start, second->start);
    }
    return first->end != second->end ? TDB_ORDER(second->end, first->end)
                                     : TDB_ORDER(first->outer, second->outer);
}

static int compare_launches(const void *left, const void *right) {
    const tdb_traced_launch *first = left;
    const tdb_traced_launch *second = right;
    if (first->correlation != second->correlation) {
        return TDB_ORDER(first->correlation, second->correlation);
    }
    return first->start != second->start ? TDB_ORDER(first->start, second->start)
                                         : TDB_ORDER(first->thread, second->thread);
}

static int compare_kernels(const void *left, const void *right) {
    const tdb_traced_kernel *first = left;
    const tdb_traced_kernel *second = right;
    if (first->call != second->call) {
        return TDB_ORDER(first->call, second->call);
    }
    return first->name != second->name ? TDB_ORDER(first->name, second->name)
                                       : TDB_ORDER(first->duration, second->duration);
}

/* The innermost of this call and those around it that runs at this time on this thread. */
static uint32_t find_running(const collector *state, uint32_t call, uint64_t thread, double time) {
    while (call != TDB_NO_NAME &&
           (state->calls[call].thread != thread || state->calls[call].end < time)) {
        call = state->calls[call].outer;
    }
    return call;
}

static void nest_calls(collector *state) {
    /* Until now, `outer` holds the position in the file, which settles ties. */
    tdb_buffer_sort(&state->events->calls, sizeof(tdb_traced_call), compare_calls);
    for (uint32_t number = 0; number < state->call_count; number++) {
        tdb_traced_call *call = &state->calls[number];
        call->outer =
            number > 0 ? find_running(state, number - 1, call->thread, call->end) : TDB_NO_NAME;
    }
}

static uint32_t find_launcher(const collector *state, const tdb_traced_launch *launch) {
    size_t low = 0;
    for (size_t high = state->call_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const tdb_traced_call *call = &state->calls[middle];
        const bool is_earlier = call->thread != launch->thread ? call->thread < launch->thread
                                                               : call->start <= launch->start;
        low = is_earlier ? middle + 1 : low;
        high = is_earlier ? high : middle;
    }
    return low > 0 ? find_running(state, (uint32_t)low - 1, launch->thread, launch->start)
                   : TDB_NO_NAME;
}

static const tdb_traced_launch *find_launch(const tdb_buffer *launches, int64_t correlation) {
    const tdb_traced_launch *each = TDB_ITEMS(tdb_traced_launch, *launches);
    const size_t count = TDB_ITEM_COUNT(tdb_traced_launch, *launches);
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const bool is_earlier = each[middle].correlation < correlation;
        low = is_earlier ? middle + 1 : low;
        high = is_earlier ? high : middle;
    }
    return low < count && each[low].correlation == correlation ? &each[low] : NULL;
}

/* A kernel whose launch was not recorded may still have its operator's id. */
static tdb_status assign_kernels(collector *state) {
    tdb_trace_events *events = state->events;
    tdb_names ids = {0};
    tdb_buffer owners = {0};
    tdb_status status = TDB_OK;
    for (uint32_t call = 0; status == TDB_OK && call < state->call_count; call++) {
        bool is_new = false;
        status = tdb_names_add_new(
            &ids, (tdb_text){(const char *)&state->calls[call].external_id, sizeof(int64_t)},
            &is_new, state->error);
        tdb_buffer_add(&owners, &call, is_new ? sizeof call : 0);
    }
    status = status == TDB_OK ? tdb_buffer_status(&owners, state->error) : status;
    tdb_buffer_sort(&events->launches, sizeof(tdb_traced_launch), compare_launches);
    for (size_t number = 0;
         status == TDB_OK && number < TDB_ITEM_COUNT(tdb_traced_kernel, events->kernels);
         number++) {
        tdb_traced_kernel *kernel = &TDB_ITEMS(tdb_traced_kernel, events->kernels)[number];
        const tdb_traced_launch *launch = find_launch(&events->launches, kernel->correlation);
        const uint32_t id =
            tdb_names_find(&ids, (tdb_text){(const char *)&kernel->external_id, sizeof(int64_t)});
        const uint32_t owner = id != TDB_NO_NAME && kernel->external_id > 0
                                   ? TDB_ITEMS(uint32_t, owners)[id]
                                   : TDB_NO_NAME;
        kernel->call = launch != NULL ? find_launcher(state, launch) : owner;
    }
    tdb_names_free(&ids);
    tdb_buffer_free(&owners);
    tdb_buffer_sort(&events->kernels, sizeof(tdb_traced_kernel), compare_kernels);
    return status;
}

/* A trace that names a GPU which is not known can still be audited for the command line's. */
static tdb_status name_device(collector *state, tdb_device *device) {
    const tdb_trace_events *events = state->events;
    if (events->device_count == 0) {
        return TDB_OK;
    }
    const bool is_listed =
        events->busy_device >= 0 && (size_t)events->busy_device < events->device_count;
    const tdb_traced_device *traced = &events->devices[is_listed ? events->busy_device : 0];
    const uint32_t count = (uint32_t)traced->multiprocessors;
    if (tdb_read_device_name(tdb_text_of(traced->name), count, device, NULL) != TDB_OK) {
        return TDB_WARN(
            state->workload, state->error,
            "The trace's GPU, '%s' with %u multiprocessors, is not one that tunedb knows.",
            traced->name, count);
    }
    const uint32_t cus = count * tdb_cus_per_multiprocessor(device->facts);
    TDB_TRY(tdb_read_device_name(tdb_text_of(traced->name), cus, device, state->error));
    state->device = device;
    return TDB_OK;
}

static tdb_torch_operator operator_of(const collector *state, uint32_t call) {
    tdb_text rest = tdb_names_at(&state->events->descriptions, state->calls[call].description);
    tdb_torch_operator found;
    found.name = tdb_text_take(&rest, '\0');
    found.sizes = tdb_text_take(&rest, '\0');
    found.strides = tdb_text_take(&rest, '\0');
    found.types = tdb_text_take(&rest, '\0');
    found.values = rest;
    return found;
}

/* The kernels of one call. */
typedef struct {
    const tdb_traced_kernel *each;
    size_t count;
} kernel_run;

static tdb_text name_of(const collector *state, const tdb_traced_kernel *kernel) {
    return tdb_names_at(&state->events->kernel_names, kernel->name);
}

static tdb_status add_by_name(const collector *state, kernel_run kernels) {
    for (const tdb_traced_kernel *kernel = kernels.each; kernel < kernels.each + kernels.count;
         kernel++) {
        TDB_TRY(tdb_workload_add_kernel(state->workload, name_of(state, kernel),
                                        (tdb_call_time){1, kernel->duration}, state->error));
    }
    return TDB_OK;
}

/* The part of a kernel that belongs to one of a backward convolution's two problems. Most kernels
 * are named for their direction, and the others, such as transposes, are shared evenly. */
static double part_of(tdb_text name, bool is_of_weights) {
    if (tdb_has_word(name, "wrw") || tdb_has_word(name, "wgrad") ||
        tdb_has_word(name, "bwd_weight")) {
        return is_of_weights;
    }
    return tdb_has_word(name, "bwd") || tdb_has_word(name, "dgrad") ? !is_of_weights : 0.5;
}

/* A kernel of rocBLAS's own has no user arguments in its name. */
static void name_library(tdb_record *record) {
    const bool is_gemm = record->problem.operation == TDB_GEMM;
    const tdb_text ran = tdb_text_of(record->ran != NULL ? record->ran : "");
    const bool is_of_rocblas =
        (tdb_text_starts_with(ran, "Cijk_") && !tdb_text_contains(ran, "_UserArgs") &&
         !tdb_text_contains(ran, "_Bias")) ||
        tdb_text_contains(ran, "rocblas_");
    const tdb_arch *facts = record->device != NULL ? record->device->facts : NULL;
    record->order = is_gemm ? TDB_COLUMN_MAJOR : TDB_OWN_ORDER;
    if (facts != NULL && facts->family == TDB_FAMILY_NVIDIA) {
        record->library = is_gemm ? "cublas" : "cudnn";
        return;
    }
    record->library = is_gemm ? "hipblaslt" : "miopen";
    if (is_gemm) {
        record->caller = is_of_rocblas ? "rocblas" : "hipblaslt";
    }
}

static tdb_status add_problem(const collector *state, const tdb_problem *problem,
                              bool is_one_of_two, kernel_run kernels) {
    tdb_record record = {
        .problem = *problem, .device = state->device, .calls = 1, .time.calls = kernels.count > 0};
    double longest = 0;
    for (const tdb_traced_kernel *kernel = kernels.each; kernel < kernels.each + kernels.count;
         kernel++) {
        const tdb_text name = name_of(state, kernel);
        const double part =
            is_one_of_two ? part_of(name, problem->conv.direction == TDB_BACKWARD_WEIGHT) : 1;
        record.time.total_us += part * kernel->duration;
        /* Tensile's kernel is the GEMM, even where a copy before it takes longer. */
        const double weight =
            part * kernel->duration * (tdb_text_starts_with(name, "Cijk_A") ? 1e6 : 1);
        record.ran = weight > longest ? name.start : record.ran;
        longest = weight > longest ? weight : longest;
    }
    name_library(&record);
    return tdb_workload_add(state->workload, &record, state->error);
}

static void skip_call(const collector *state, tdb_error *cause, tdb_text name) {
    tdb_error_locate(cause, state->file, 0);
    tdb_workload_skip(state->workload, cause, name, 1);
}

static tdb_status add_call(const collector *state, uint32_t call, kernel_run kernels) {
    const tdb_torch_operator traced = operator_of(state, call);
    tdb_problem problems[TDB_MAX_OPERATOR_PROBLEMS];
    size_t count = 0;
    tdb_error cause;
    if (kernels.count == 0 && state->events->kernels.size > 0) {
        tdb_error_set(&cause, TDB_ERROR_INPUT,
                      "the operator ran no kernel on the GPU during the trace");
        skip_call(state, &cause, traced.name);
        return TDB_OK;
    }
    if (tdb_torch_problems(&traced, problems, &count, &cause) != TDB_OK) {
        skip_call(state, &cause, traced.name);
        return add_by_name(state, kernels);
    }
    for (size_t each = 0; each < count; each++) {
        TDB_TRY(add_problem(state, &problems[each], count > 1, kernels));
    }
    tdb_names *notes = &state->workload->notes;
    TDB_TRY(traced.strides.length == 0
                ? tdb_remark(notes, state->error,
                             "%s has no strides, so its tensors were taken as contiguous. A linear "
                             "layer's weights are then wrongly not transposed.",
                             state->file)
                : TDB_OK);
    return count > 1 ? tdb_remark(notes, state->error,
                                  "The time of a backward convolution was divided between its data "
                                  "and its weights by the names of its kernels.")
                     : TDB_OK;
}

/* An operator that only calls another has no kernel of its own, and is no problem. */
static tdb_status add_calls(const collector *state) {
    const tdb_buffer *kernels = &state->events->kernels;
    const tdb_traced_kernel *next = TDB_ITEMS(tdb_traced_kernel, *kernels);
    const tdb_traced_kernel *end = next + TDB_ITEM_COUNT(tdb_traced_kernel, *kernels);
    for (uint32_t call = 0; call < state->call_count; call++) {
        kernel_run own = {next, 0};
        for (; next < end && next->call == call; next++) {
            own.count++;
        }
        const bool is_outer = call + 1 < state->call_count && state->calls[call + 1].outer == call;
        TDB_TRY(is_outer ? add_by_name(state, own) : add_call(state, call, own));
    }
    return add_by_name(state, (kernel_run){next, (size_t)(end - next)});
}

static tdb_status warn_of_gaps(const collector *state) {
    const tdb_trace_events *events = state->events;
    if (events->graph_launches > 0) {
        TDB_TRY(TDB_WARN(
            state->workload, state->error,
            "%s replays graphs, whose kernels have no shapes. To get them, record with graphs off "
            "(vLLM's --enforce-eager, SGLang's --disable-cuda-graph), and with record_shapes=True.",
            state->file));
    }
    return events->kernels.size == 0
               ? TDB_WARN(
                     state->workload, state->error,
                     "%s has no kernels, and so no times. Record it with ProfilerActivity.CUDA.",
                     state->file)
               : TDB_OK;
}

tdb_status tdb_trace_events_collect(tdb_trace_events *events, const char *file,
                                    tdb_workload *workload, tdb_error *error) {
    collector state = {events,
                       file,
                       workload,
                       error,
                       TDB_ITEMS(tdb_traced_call, events->calls),
                       TDB_ITEM_COUNT(tdb_traced_call, events->calls),
                       NULL};
    for (size_t number = 0; number < TDB_ITEM_COUNT(tdb_traced_kernel, events->kernels); number++) {
        workload->gpu_time_us += TDB_ITEMS(tdb_traced_kernel, events->kernels)[number].duration;
    }
    tdb_device device;
    TDB_TRY(name_device(&state, &device));
    TDB_TRY(state.device != NULL ? tdb_workload_keep_device(workload, &state.device, error)
                                 : TDB_OK);
    nest_calls(&state);
    TDB_TRY(assign_kernels(&state));
    TDB_TRY(add_calls(&state));
    return warn_of_gaps(&state);
}

void tdb_trace_events_free(tdb_trace_events *events) {
    tdb_buffer_free(&events->calls);
    tdb_buffer_free(&events->launches);
    tdb_buffer_free(&events->kernels);
    tdb_names_free(&events->descriptions);
    tdb_names_free(&events->kernel_names);
}
