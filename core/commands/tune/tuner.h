/* What the steps of `tunedb tune` share. */
#ifndef TDB_COMMANDS_TUNE_TUNER_H
#define TDB_COMMANDS_TUNE_TUNER_H

#include "analysis/audit.h"
#include "commands/tune/words.h"
#include "generate/ladders.h"
#include "support/tree.h"

/* The one library that can be timed, and has no tables to edit. */
#define TDB_CUBLASLT "cublaslt"
#define TDB_MAX_TUNED_LIBRARIES 4

typedef struct {
    size_t library;      /* among the tuner's */
    tdb_problem problem; /* canonical, in column-major order */
    uint64_t calls;
    double time_us;             /* of all calls, as the audit has it */
    const char *trouble;        /* that the worker had with it; or NULL */
    const tdb_verdict *verdict; /* NULL until it is finished */
} tdb_tuned_problem;

typedef struct {
    const char *name, *title;
    tdb_installation installation; /* its kind is NULL for cuBLASLt */
    double time_us;                /* of its problems; 0 when it has none */
    size_t problem_count;
    const char *toolchain; /* that the worker's rows have; NULL until it has run */
    char build[17];        /* its mark; empty for cuBLASLt */
    bool is_done;
    bool has_winners;
} tdb_tuned_library;

typedef struct {
    tdb_invocation *run;
    const char *folder;  /* without a slash at its end */
    const char *results; /* in it */
    double budget_s;     /* 0 for none */
    tdb_device device;

    tdb_workload workload;
    tdb_audit audit;
    tdb_tuned_library libraries[TDB_MAX_TUNED_LIBRARIES];
    size_t library_count;
    tdb_buffer problems; /* of tdb_tuned_problem, the heaviest first */
    tdb_names keys;      /* of those, in the same order */
    double time_us;      /* of those */

    double spent_s;
    const char *stopped_by; /* "budget" or "signal"; NULL when the work ran to its end */
    tdb_buffer verdicts;    /* of this device and these builds */
    tdb_buffer gaps;
    bool is_emulated;

    tdb_buffer outputs;   /* of strings: the paths that were written */
    int64_t agreed_count; /* of the problems that the libraries were asked under the overlay */
} tdb_tuner;

static inline size_t tdb_tuned_count(const tdb_tuner *tuner) {
    return TDB_ITEM_COUNT(tdb_tuned_problem, tuner->problems);
}

static inline tdb_tuned_problem *tdb_tuned_at(const tdb_tuner *tuner, size_t position) {
    return &TDB_ITEMS(tdb_tuned_problem, tuner->problems)[position];
}

static inline bool tdb_tuner_has_winners(const tdb_tuner *tuner) {
    bool has_any = false;
    for (size_t library = 0; library < tuner->library_count; library++) {
        has_any |= tuner->libraries[library].has_winners;
    }
    return has_any;
}

/* The one that the options name, or else this machine's first. */
tdb_status tdb_choose_tuned_device(tdb_tuner *tuner);

/* Those of --library, or all installed ones that have kernels for the device. */
tdb_status tdb_find_tuned_libraries(tdb_tuner *tuner);

/* The space that --space names, or the usual one. */
const char *tdb_tuned_space(const tdb_tuner *tuner);

/* Saves a file in the tuner's folder, and gives its path. */
tdb_status tdb_save_in_folder(const tdb_tuner *tuner, const char *name, const char *ending,
                              const tdb_buffer *text, const char **path);

/* The arguments that every run of the worker has. A budget of 0 is none, and so is a space of NULL.
 */
tdb_words tdb_begin_worker_step(const tdb_tuner *tuner, const char *problems, const char *space,
                                double budget_s);

/* The same with those of the back end `blas`, for one of the tuner's libraries. */
tdb_words tdb_begin_blas_step(const tdb_tuner *tuner, size_t library, const char *problems,
                              const char *space, double budget_s);
tdb_status tdb_run_blas_worker(tdb_tuner *tuner, size_t library, tdb_words *words);

/* Gives the worker's summary, and notes the time that it took and any signal. */
tdb_status tdb_run_tuning_worker(tdb_tuner *tuner, tdb_strings arguments, const tdb_node **summary);

/* A member of that summary; NULL for one that is null. */
const char *tdb_summary_text(const tdb_tuner *tuner, const tdb_node *object, const char *key);

/* Audits the workload, and lists the problems of each library by their share of time. */
tdb_status tdb_make_agenda(tdb_tuner *tuner);

/* NULL when it is not on the agenda. */
tdb_tuned_problem *tdb_find_on_agenda(const tdb_tuner *tuner, size_t library,
                                      const tdb_problem *problem);

/* Has the worker time them, as far as the budget goes, and reads its verdicts. */
tdb_status tdb_time_agenda(tdb_tuner *tuner);

/* Exports the winners in each format, and has the libraries confirm the overlay. */
tdb_status tdb_publish_winners(tdb_tuner *tuner);

/* The same for a grid, whose report goes to the output. */
tdb_status tdb_publish_grid(tdb_tuner *tuner);

#endif
