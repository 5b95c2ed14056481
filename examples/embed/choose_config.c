/* Chooses a GEMM's config from tables that are compiled in: choose_config ARCH M N K. */
#include <stdio.h>
#include <stdlib.h>

#include <tunedb/lookup.h>

#include "tuned.h"

/* Only this library's rules are linked. tdb_open would link those of all. */
TDB_DECLARE_LIBRARY(custom);

int main(int count, char **arguments) {
    if (count != 5) {
        fputs("Usage: choose_config ARCH M N K\n", stderr);
        return 2;
    }
    tdb_problem problem;
    tdb_problem_init(&problem, TDB_GEMM, TDB_F16);
    problem.gemm.m = strtoll(arguments[2], NULL, 10);
    problem.gemm.n = strtoll(arguments[3], NULL, 10);
    problem.gemm.k = strtoll(arguments[4], NULL, 10);

    /* An application opens the database once, and picks before each launch. */
    const tdb_library *const libraries[] = {tdb_library_custom()};
    tdb_db *db = NULL;
    tdb_device device;
    tdb_error error;
    tdb_answer answer = {0};
    const tdb_query query = {.device = &device, .problem = &problem};
    const bool failed =
        tdb_open_with(libraries, 1, tuned_tdb, sizeof tuned_tdb, &db, &error) != TDB_OK ||
        tdb_device_init(&device, arguments[1], NULL, 0, &error) != TDB_OK ||
        tdb_pick(db, &query, &answer, &error) != TDB_OK;
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        printf("%s: %s\n", tdb_match_name(answer.match), answer.pick);
    }
    tdb_close(db);
    return failed;
}
