/* What the fuzzer and the replay of its seeds can run. */
#ifndef TDB_TESTS_FUZZ_TARGETS_H
#define TDB_TESTS_FUZZ_TARGETS_H

#include "support/fixture.h"

typedef struct {
    const char *name; /* also its folder of seeds */
    /* Reads the input, and returns whether it was taken. NULL where the first command does. */
    bool (*read)(tdb_text input);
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

/* Aborts on a fault. To be quick it runs one command, which the input chooses, unless `runs_all`.
 */
bool fuzz_run(const fuzz_target *target, tdb_text input, bool runs_all);

bool fuzz_kernel(tdb_text input);
bool fuzz_configs(tdb_text input);
bool fuzz_results(tdb_text input);
bool fuzz_code_object(tdb_text input);
bool fuzz_driver_output(tdb_text input);

#endif
