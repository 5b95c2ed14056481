/* Picks the operators, launches, kernels and devices out of the JSON of a trace. */
#include "workloads/traces/torch_trace.h"

#include <stdlib.h>

#include "support/hash.h"
#include "support/json_stream.h"
#include "support/lines.h"

#include "workloads/traces/trace_events.h"

/* How deep the members of an event or a device lie, and those of an event's "args". */
enum {
    ROOT_DEPTH = 1,
    ITEM_DEPTH = 3,
    ARGUMENT_DEPTH = 4,
    MAX_EVENTS = 100000000,
};

/* The members that are read. Each is kept as text until its item ends. */
typedef enum {
    CATEGORY,
    NAME,
    PROCESS,
    THREAD,
    START,
    DURATION,
    MULTIPROCESSORS,
    CORRELATION,
    EXTERNAL_ID,
    DEVICE,
    SIZES,
    STRIDES,
    TYPES,
    VALUES,
    MEMBER_COUNT,
} member;

#define KEY(text)                                                                                  \
    { text, sizeof(text) - 1 }

static const tdb_text keys[MEMBER_COUNT] = {
    KEY("cat"),         KEY("name"),
    KEY("pid"),         KEY("tid"),
    KEY("ts"),          KEY("dur"),
    KEY("numSms"),      KEY("correlation"),
    KEY("External id"), KEY("device"),
    KEY("Input Dims"),  KEY("Input Strides"),
    KEY("Input type"),  KEY("Concrete Inputs"),
};

typedef enum {
    OTHER_LIST,
    EVENT_LIST,
    DEVICE_LIST,
} list_kind;

typedef enum {
    UNSAID,
    OPERATOR,
    RUNTIME_CALL,
    KERNEL,
    UNWANTED,
} category;

struct tdb_torch_trace {
    tdb_json_stream stream;
    tdb_trace_events events;
    list_kind list;
    category kind;  /* of the item at hand */
    member current; /* whose value comes next; MEMBER_COUNT for none */
    tdb_buffer members[MEMBER_COUNT];
    tdb_buffer description;
    bool has_events;
};

bool tdb_is_torch_trace(tdb_text start) {
    return tdb_text_starts_with(tdb_text_trim(start), "{") &&
           (tdb_text_contains(start, "\"traceEvents\"") ||
            tdb_text_contains(start, "\"deviceProperties\""));
}

static tdb_text text_of(const tdb_torch_trace *trace, member which) {
    return tdb_buffer_text(&trace->members[which]);
}

static int64_t integer_of(const tdb_torch_trace *trace, member which) {
    int64_t value = 0;
    return tdb_text_to_integer(text_of(trace, which), &value) ? value : -1;
}

static double time_of(const tdb_torch_trace *trace, member which) {
    double time = 0;
    return tdb_text_to_real(text_of(trace, which), &time) && time < 1e18 ? time : 0;
}

/* Older traces name their threads. */
static uint64_t thread_of(const tdb_torch_trace *trace) {
    const tdb_text process = text_of(trace, PROCESS);
    const tdb_text thread = text_of(trace, THREAD);
    return tdb_hash_pair(tdb_hash(process.start, process.length),
                         tdb_hash(thread.start, thread.length));
}

static tdb_status add_operator(tdb_torch_trace *trace) {
    tdb_trace_events *events = &trace->events;
    tdb_buffer *description = &trace->description;
    tdb_buffer_truncate(description, 0);
    tdb_buffer_add_text(description, text_of(trace, NAME));
    for (member each = SIZES; each <= VALUES; each++) {
        tdb_buffer_add_letter(description, '\0');
        tdb_buffer_add_text(description, text_of(trace, each));
    }
    const double start = time_of(trace, START);
    tdb_traced_call call = {thread_of(trace), start, start + time_of(trace, DURATION),
                            integer_of(trace, EXTERNAL_ID),
                            .outer = (uint32_t)TDB_ITEM_COUNT(tdb_traced_call, events->calls)};
    TDB_TRY(tdb_buffer_status(description, trace->stream.error));
    TDB_TRY(tdb_names_add(&events->descriptions, tdb_buffer_text(description), &call.description,
                          trace->stream.error));
    tdb_buffer_add(&events->calls, &call, sizeof call);
    return tdb_buffer_status(&events->calls, trace->stream.error);
}

static tdb_status add_launch(tdb_torch_trace *trace) {
    tdb_trace_events *events = &trace->events;
    const tdb_traced_launch launch = {integer_of(trace, CORRELATION), thread_of(trace),
                                      time_of(trace, START)};
    events->graph_launches += tdb_text_contains(text_of(trace, NAME), "Graph");
    tdb_buffer_add(&events->launches, &launch, sizeof launch);
    return tdb_buffer_status(&events->launches, trace->stream.error);
}

static tdb_status add_kernel(tdb_torch_trace *trace) {
    tdb_trace_events *events = &trace->events;
    tdb_traced_kernel kernel = {integer_of(trace, CORRELATION), integer_of(trace, EXTERNAL_ID),
                                .duration = time_of(trace, DURATION)};
    events->busy_device =
        events->kernels.size == 0 ? integer_of(trace, DEVICE) : events->busy_device;
    TDB_TRY(tdb_names_add(&events->kernel_names, text_of(trace, NAME), &kernel.name,
                          trace->stream.error));
    tdb_buffer_add(&events->kernels, &kernel, sizeof kernel);
    return tdb_buffer_status(&events->kernels, trace->stream.error);
}

static void add_device(tdb_torch_trace *trace) {
    tdb_trace_events *events = &trace->events;
    if (events->device_count < TDB_MAX_TRACE_DEVICES) {
        tdb_traced_device *device = &events->devices[events->device_count++];
        const int64_t count = integer_of(trace, MULTIPROCESSORS);
        tdb_text_copy(text_of(trace, NAME), device->name, sizeof device->name);
        device->multiprocessors = count > 0 && count < INT32_MAX / 2 ? count : 0;
    }
}

static tdb_status add_item(tdb_torch_trace *trace) {
    for (member each = 0; each < MEMBER_COUNT; each++) {
        TDB_TRY(tdb_buffer_status(&trace->members[each], trace->stream.error));
    }
    if (trace->list == DEVICE_LIST) {
        add_device(trace);
        return TDB_OK;
    }
    if (TDB_ITEM_COUNT(tdb_traced_call, trace->events.calls) +
            TDB_ITEM_COUNT(tdb_traced_kernel, trace->events.kernels) >=
        MAX_EVENTS) {
        return TDB_FAIL(trace->stream.error, TDB_ERROR_LIMIT,
                        "the trace has more than the limit of %d kernels and operators",
                        MAX_EVENTS);
    }
    if (trace->kind == OPERATOR && tdb_torch_knows(text_of(trace, NAME))) {
        return add_operator(trace);
    }
    if (trace->kind == RUNTIME_CALL && tdb_text_contains(text_of(trace, NAME), "Launch")) {
        return add_launch(trace);
    }
    return trace->kind == KERNEL ? add_kernel(trace) : TDB_OK;
}

static tdb_status end_item(tdb_torch_trace *trace) {
    const tdb_status status = trace->kind != UNWANTED ? add_item(trace) : TDB_OK;
    for (member each = 0; each < MEMBER_COUNT; each++) {
        if (trace->members[each].size > 0) {
            tdb_buffer_truncate(&trace->members[each], 0);
        }
    }
    trace->kind = UNSAID;
    trace->current = MEMBER_COUNT;
    return status;
}

static category categorise(tdb_text name) {
    if (tdb_text_is(name, "cpu_op") || tdb_text_is(name, "Operator")) {
        return OPERATOR;
    }
    if (tdb_text_is(name, "kernel") || tdb_text_is(name, "Kernel")) {
        return KERNEL;
    }
    return tdb_text_is(name, "cuda_runtime") || tdb_text_is(name, "cuda_driver") ||
                   tdb_text_is(name, "Runtime")
               ? RUNTIME_CALL
               : UNWANTED;
}

static member find_member(tdb_text key, size_t depth) {
    const member end = depth == ITEM_DEPTH ? CORRELATION : MEMBER_COUNT;
    for (member each = depth == ITEM_DEPTH ? CATEGORY : CORRELATION; each < end; each++) {
        if (key.length == keys[each].length && tdb_text_equal(key, keys[each])) {
            return each;
        }
    }
    return MEMBER_COUNT;
}

/* A list of inputs becomes a line for each, with blanks between the numbers of an inner list. */
static void add_to_list(tdb_torch_trace *trace, tdb_json_event event, tdb_text text) {
    tdb_buffer *list = &trace->members[trace->current];
    const bool is_input = trace->stream.depth == ARGUMENT_DEPTH + 1;
    if (event == TDB_JSON_ARRAY || trace->stream.depth <= ARGUMENT_DEPTH ||
        list->size > TDB_MAX_LINE_BYTES) {
        return;
    }
    tdb_buffer_add_text(list, text);
    tdb_buffer_add_letter(list, is_input ? '\n' : ' ');
}

static void take_value(tdb_torch_trace *trace, tdb_json_event event, tdb_text text) {
    if (trace->current >= SIZES) {
        add_to_list(trace, event, text);
        return;
    }
    tdb_buffer_truncate(&trace->members[trace->current], 0);
    tdb_buffer_add_text(&trace->members[trace->current], text);
    if (trace->current == CATEGORY) {
        trace->kind = categorise(text);
    } else if (trace->current == NAME && trace->kind == OPERATOR && !tdb_torch_knows(text)) {
        trace->kind = UNWANTED;
    }
    trace->current = MEMBER_COUNT;
}

static tdb_status take_event(void *context, tdb_json_event event, tdb_text text) {
    tdb_torch_trace *trace = context;
    const size_t depth = trace->stream.depth;
    if (depth < ITEM_DEPTH) {
        if (event == TDB_JSON_KEY && depth == ROOT_DEPTH) {
            const list_kind other =
                tdb_text_is(text, "deviceProperties") ? DEVICE_LIST : OTHER_LIST;
            trace->list = tdb_text_is(text, "traceEvents") ? EVENT_LIST : other;
            trace->has_events |= trace->list == EVENT_LIST;
        }
        return event == TDB_JSON_END && depth == ITEM_DEPTH - 1 && trace->list != OTHER_LIST
                   ? end_item(trace)
                   : TDB_OK;
    }
    if (trace->kind == UNWANTED || trace->list == OTHER_LIST) {
        return TDB_OK;
    }
    if (event == TDB_JSON_KEY) {
        trace->current = depth <= ARGUMENT_DEPTH ? find_member(text, depth) : MEMBER_COUNT;
    } else if (trace->current != MEMBER_COUNT) {
        take_value(trace, event, text);
    }
    return TDB_OK;
}

/* The names of Python functions need not be UTF-8. */
tdb_status tdb_torch_trace_open(tdb_torch_trace **trace, tdb_error *error) {
    *trace = calloc(1, sizeof **trace);
    TDB_TRY(*trace != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    (*trace)->current = MEMBER_COUNT;
    (*trace)->stream = (tdb_json_stream){.visit = take_event,
                                         .state = *trace,
                                         .error = error,
                                         .longest_token = TDB_MAX_LINE_BYTES,
                                         .limits_tokens = true};
    return tdb_json_stream_open(&(*trace)->stream);
}

tdb_status tdb_torch_trace_push(tdb_torch_trace *trace, tdb_text bytes) {
    const bool has_mark =
        tdb_json_stream_offset(&trace->stream) == 0 && tdb_text_starts_with(bytes, "\xEF\xBB\xBF");
    return tdb_json_stream_push(&trace->stream, tdb_text_from(bytes, has_mark ? 3 : 0));
}

tdb_status tdb_torch_trace_finish(tdb_torch_trace *trace, const char *file,
                                  tdb_workload *workload) {
    tdb_error *error = trace->stream.error;
    if (!trace->has_events) {
        return tdb_blame(TDB_FAIL(error, TDB_ERROR_INPUT, "the trace has no traceEvents"), error,
                         file, 0);
    }
    if (trace->stream.depth > 0) {
        TDB_TRY(TDB_WARN(
            workload, error,
            "%s is cut short. Its whole events were read, but calls and times are missing.", file));
    }
    return tdb_trace_events_collect(&trace->events, file, workload, error);
}

void tdb_torch_trace_close(tdb_torch_trace *trace) {
    if (trace == NULL) {
        return;
    }
    for (member each = 0; each < MEMBER_COUNT; each++) {
        tdb_buffer_free(&trace->members[each]);
    }
    tdb_buffer_free(&trace->description);
    tdb_trace_events_free(&trace->events);
    tdb_json_stream_close(&trace->stream);
    free(trace);
}
