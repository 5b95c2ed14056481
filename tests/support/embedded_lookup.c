/* Prints the pick for one f16 GEMM, using nothing but tunedb::lookup: DATABASE ARCH M N K. */
#include <stdio.h>
#include <stdlib.h>

#include <tunedb/lookup.h>

int main(int count, char **arguments) {
    static char bytes[1 << 20];
    FILE *file = count == 6 ? fopen(arguments[1], "rb") : NULL;
    if (file == NULL) {
        return 2;
    }
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    tdb_problem problem;
    tdb_problem_init(&problem, TDB_GEMM, TDB_F16);
    problem.gemm.m = strtol(arguments[3], NULL, 10);
    problem.gemm.n = strtol(arguments[4], NULL, 10);
    problem.gemm.k = strtol(arguments[5], NULL, 10);

    tdb_db *db = NULL;
    tdb_device device;
    tdb_error error;
    tdb_answer answer = {0};
    const tdb_query query = {.device = &device, .problem = &problem};
    const bool failed = tdb_open(bytes, size, &db, &error) != TDB_OK ||
                        tdb_device_init(&device, arguments[2], NULL, 0, &error) != TDB_OK ||
                        tdb_pick(db, &query, &answer, &error) != TDB_OK;
    puts(failed ? error.message : answer.pick);
    tdb_close(db);
    return failed;
}
