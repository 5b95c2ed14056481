/* A problem and its context, as every dialect's reader gives it and every report keeps it. */
#ifndef TDB_WORKLOADS_RECORD_H
#define TDB_WORKLOADS_RECORD_H

#include "workloads/draft.h"
#include "workloads/order.h"

/* The total time of a record's timed calls. */
typedef struct {
    uint64_t calls;
    double total_us;
} tdb_call_time;

/* Every pointer may be NULL. Of a record that a reader passes on, `config` and `device` last only
 * for the visit. */
typedef struct {
    tdb_problem problem;
    tdb_matrix_order order;
    bool once;                /* its dialect drops repeats of a problem */
    const char *library;      /* that its dialect implies */
    const char *caller;       /* the BLAS library whose call it is */
    const char *kernel;       /* that it was measured with */
    const char *config;       /* that it brings along */
    const tdb_device *device; /* that it names, and so the only one that it is asked of */
    uint64_t calls; /* that it stands for; a reader leaves 0 where the line does not say */
    tdb_call_time time;
} tdb_record;

/* Stops at INT64_MAX. */
static inline uint64_t tdb_add_calls(uint64_t calls, uint64_t more) {
    return more > INT64_MAX - calls ? INT64_MAX : calls + more;
}

/* Stops there too. */
static inline uint64_t tdb_repeat_calls(uint64_t calls, uint64_t repeats) {
    return (uint64_t)tdb_product_of((int64_t)calls, (int64_t)repeats);
}

static inline void tdb_call_time_add(tdb_call_time *time, tdb_call_time more, uint64_t repeats) {
    time->calls = tdb_add_calls(time->calls, tdb_repeat_calls(more.calls, repeats));
    time->total_us += more.total_us * (double)repeats;
}

/* Adds all that tells one problem from another, its options too. */
void tdb_add_problem_key(tdb_buffer *key, const tdb_problem *problem);

/* Where a reader puts its records, and what it needs to know. */
typedef struct {
    const char *arch;               /* some dialects expand differently by arch; may be empty */
    tdb_type types[TDB_TYPE_COUNT]; /* for problems that name none; ends with TDB_TYPE_UNSET */
    tdb_type last_resort;           /* when they name none, nor does their dialect, nor `types` */
    const char *algorithms; /* of primitives, beside the usual ones; blank-separated, or NULL */
    tdb_status (*visit)(void *state, const tdb_record *record);
    void *state;
    tdb_error *error;

    bool may_drop;              /* drop the lines that the dialect's own tools drop on this arch */
    uint32_t unused_operations; /* a bit for each that no loaded table is for */
    uint64_t dropped_lines;
    uint64_t other_calls; /* the records of what no table decides, which may be dropped too */
    bool is_lenient;      /* pass over flags and words that are unknown */
    bool is_log; /* lines may be cut short or be prose, and records' calls and devices count */
    /* Gets each of a TunableOp file's validators. May be NULL. */
    tdb_status (*validate)(void *state, tdb_text key, tdb_text value);
} tdb_record_sink;

/* Finishes the draft and passes it on: once, or without a type once for each of the sink's.
 * `rest` has the record's other members. */
tdb_status tdb_sink_draft(tdb_record_sink *sink, const tdb_draft *draft, tdb_record rest);

/* For a record of what no table decides: "axpy", "is no GEMM". */
tdb_status tdb_sink_refuse(tdb_record_sink *sink, tdb_text what, const char *why);

/* Gives a record the config of this text, unless that is empty. */
tdb_status tdb_record_set_config(tdb_record *record, tdb_text text, char storage[TDB_CONFIG_SIZE],
                                 tdb_error *error);

/* Reads the arch or product that a file names. */
tdb_status tdb_read_device_name(tdb_text name, uint32_t cus, tdb_device *device, tdb_error *error);

#endif
