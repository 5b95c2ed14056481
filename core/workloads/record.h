/* A problem and its context, as every dialect's reader gives it and every report keeps it. */
#ifndef TDB_WORKLOADS_RECORD_H
#define TDB_WORKLOADS_RECORD_H

#include "support/names.h"
#include "workloads/draft.h"
#include "workloads/order.h"

/* The total time of a record's timed calls. */
typedef struct {
    uint64_t calls;
    double total_us;
} tdb_call_time;

typedef struct tdb_dialect tdb_dialect;

/* What a program says of its own tables. It says so once, however often it makes the call. */
typedef enum {
    TDB_CLAIMS_NOTHING,
    TDB_CLAIMS_MISS,
    TDB_CLAIMS_HIT,
} tdb_claim;

/* Every pointer may be NULL. Of a record that a reader passes on, `config`, `ran` and `device` last
 * only for the visit. */
typedef struct {
    tdb_problem problem;
    tdb_matrix_order order;
    bool once;           /* its dialect drops repeats of a problem */
    bool is_tuned;       /* its file is one that gives the problem a tuned kernel */
    bool lacks_size;     /* its line has no count of tokens, so the problem's is made up */
    bool is_alternative; /* another record has the same work, for another library */
    bool is_of_migraphx; /* one of its keys */
    tdb_claim claim;
    const char *library;        /* that its dialect implies */
    const char *origin;         /* its dialect's library, where `library` has been set to another */
    const char *caller;         /* the BLAS library whose call it is */
    const char *kernel;         /* that it was measured with */
    const char *config;         /* that it brings along */
    const char *ran;            /* the name of the kernel that the GPU ran for it */
    const tdb_device *device;   /* that it names, and so the only one that it is asked of */
    const tdb_dialect *wording; /* writes it as it was logged, where its library has several ways */
    uint64_t calls;             /* that it stands for; 0 where the line does not say */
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
    const char *libraries;  /* whose tables can be asked; blank-separated, or NULL */
    const char *transposes; /* such as "TN", for the rows of tables that have none; or NULL */
    tdb_matrix_order order; /* of the rows of tables that do not show theirs */
    tdb_status (*visit)(void *state, const tdb_record *record);
    void *state;
    tdb_error *error;

    bool may_drop;              /* drop the lines that the dialect's own tools drop on this arch */
    uint32_t unused_operations; /* a bit for each that no loaded table is for */
    uint64_t dropped_lines;
    uint64_t other_calls;      /* the records of what no table decides, which may be dropped too */
    uint64_t other_lines;      /* of a log that is given as a file of problems */
    uint64_t announced_misses; /* records in which a program says that it runs untuned */
    bool is_lenient;           /* note the flags and words that are unknown, and go on */
    bool is_file;              /* records may be cut short or broken into */
    bool is_log;               /* lines may be prose, and records' calls, times and devices count */
    bool is_joined;            /* the record at hand was put together from several lines */
    tdb_names *notes;          /* gets what was not known and what was assumed. May be NULL */
    /* Gets each of a TunableOp file's validators. May be NULL. */
    tdb_status (*validate)(void *state, tdb_text key, tdb_text value);
    /* Gets the name of the device of the records that follow in the file. May be NULL. */
    tdb_status (*name_device)(void *state, tdb_text name);
} tdb_record_sink;

/* Adds a sentence to a list for the user, unless it is there. The list may be NULL. */
tdb_status tdb_remark(tdb_names *list, tdb_error *error, const char *format, ...) TDB_PRINTF(3);

#define TDB_NOTE(sink, ...) tdb_remark((sink)->notes, (sink)->error, __VA_ARGS__)

/* Notes an option or key that `owner` is not known to have. In a record that was joined, or when it
 * is no plain name, it is a sign of damage and so a failure. */
tdb_status tdb_sink_unknown(tdb_record_sink *sink, const char *owner, tdb_text name);

/* For a record that lacks its end. `missing` is the first thing that it should have had. */
tdb_status tdb_fail_cut(const char *missing, tdb_error *error);

/* For a record into which other output was written. */
tdb_status tdb_fail_broken(tdb_text stray, tdb_error *error);

/* Finishes the draft and passes it on: once, or without a type once for each of the sink's.
 * `rest` has the record's other members. */
tdb_status tdb_sink_draft(tdb_record_sink *sink, const tdb_draft *draft, tdb_record rest);

/* For a record of what no table decides: "axpy", "is no GEMM". */
tdb_status tdb_sink_refuse(tdb_record_sink *sink, tdb_text what, const char *why);

static inline bool tdb_sink_has_library(const tdb_record_sink *sink, const char *library) {
    return sink->libraries != NULL && tdb_text_names(tdb_text_of(library), sink->libraries);
}

/* For a claim of a library whose tables are not there. */
tdb_status tdb_sink_announce(tdb_record_sink *sink, const char *who, tdb_claim claim,
                             tdb_text layer);

/* Gives a log's record the device that its line names, unless that has no arch. */
tdb_status tdb_sink_device(tdb_record_sink *sink, const tdb_device *device, tdb_record *record);

/* Gives a record the config of this text, unless that is empty. */
tdb_status tdb_record_set_config(tdb_record *record, tdb_text text, char storage[TDB_CONFIG_SIZE],
                                 tdb_error *error);

#endif
