/* What the fuzzer and the replay of its seeds can run. */
#ifndef TDB_TESTS_FUZZ_TARGETS_H
#define TDB_TESTS_FUZZ_TARGETS_H

#include "support/fixture.h"

typedef struct {
    const char *name; /* also its folder of seeds */
    /* Runs on the fixture's file "input". Returns whether that was taken. */
    bool (*run)(tdb_text input);
    /* As fixture_run takes them. They run on an input that was taken. */
    const char *command_lines[20];
} fuzz_target;

/* Ends with a NULL name. */
extern const fuzz_target fuzz_targets[];

/* Gives the fixture the files that command lines name beside "input". */
void fuzz_prepare(void);

/* Aborts on a fault. To be quick it runs one command, which the input chooses, unless `runs_all`.
 */
bool fuzz_run(const fuzz_target *target, tdb_text input, bool runs_all);

bool fuzz_kernel(tdb_text input);
bool fuzz_configs(tdb_text input);
bool fuzz_results(tdb_text input);
bool fuzz_code_object(tdb_text input);
bool fuzz_driver_output(tdb_text input);

#endif
