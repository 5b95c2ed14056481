/* What the fuzzer and the replay of its seeds can run. */
#ifndef TDB_TESTS_FUZZ_TARGETS_H
#define TDB_TESTS_FUZZ_TARGETS_H

#include "support/fixture.h"

typedef struct {
    bool is_taken;
    const char *fault; /* what the reader did wrong, such as to refuse without a reason; or NULL */
} fuzz_verdict;

typedef struct {
    const char *name; /* also its folder of seeds */
    /* NULL where the first command reads the input. */
    fuzz_verdict (*read)(tdb_text input);
    /* As fixture_run takes them, on the file "input". They run on an input that was taken. */
    const char *command_lines[24];
} fuzz_target;

/* Ends with a NULL name. */
extern const fuzz_target fuzz_targets[];

/* Gives the fixture the files that command lines name beside "input". */
void fuzz_prepare(void);

/* Makes these bytes, which it borrows, the fixture's file "input". */
void fuzz_put_input(tdb_text input);

typedef void (*fuzz_seed_visitor)(const fuzz_target *target, const char *path, tdb_text seed);

/* Prepares, and visits each seed of each target. Each is a copy of its exact size. */
void fuzz_visit_seeds(fuzz_seed_visitor visit);

/* To be quick it runs one command, which the input chooses, unless `runs_all`. */
fuzz_verdict fuzz_run(const fuzz_target *target, tdb_text input, bool runs_all);

/* A failure must have filled the error. This clears it, so that it can serve the next call. */
fuzz_verdict fuzz_judge(tdb_status status, tdb_error *error);

fuzz_verdict fuzz_kernel(tdb_text input);
fuzz_verdict fuzz_configs(tdb_text input);
fuzz_verdict fuzz_results(tdb_text input);
fuzz_verdict fuzz_code_object(tdb_text input);
fuzz_verdict fuzz_driver_output(tdb_text input);

/* The first verdict, with the second's fault if it has none itself. */
static inline fuzz_verdict fuzz_join(fuzz_verdict first, fuzz_verdict second) {
    return (fuzz_verdict){first.is_taken, first.fault != NULL ? first.fault : second.fault};
}

#endif
