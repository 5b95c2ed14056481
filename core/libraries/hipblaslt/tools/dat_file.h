/* The solutions, rows and tree of one .dat file of an installed library. */
#ifndef TDB_HIPBLASLT_DAT_FILE_H
#define TDB_HIPBLASLT_DAT_FILE_H

#include "libraries/hipblaslt/lookup/table.h"
#include "libraries/hipblaslt/tools/predicates.h"

#define TDB_MAX_DAT_SOLUTIONS 1000000

typedef struct {
    tdb_text name;
    uint32_t index;
    uint32_t first_condition, condition_count;
    int32_t values[TDB_SOLUTION_VALUE_COUNT];
    uint32_t last_table; /* that named it, counting from 1; and its position there */
    uint32_t position;
} tdb_dat_solution;

/* Starts as {0}, with the predicate reader set up. */
typedef struct {
    tdb_predicate_reader predicates;
    tdb_buffer values;    /* of tdb_packed; the first is the root */
    tdb_buffer solutions; /* of tdb_dat_solution, by index */
    tdb_buffer conditions;
    /* Of tdb_logic_row, with the key as it is written. A source has the solution's index for its
     * position, and the key's length for its member. */
    tdb_buffer rows;
    tdb_buffer scratch;
} tdb_dat_file;

/* The file borrows `contents`. Call tdb_dat_file_free whether or not this succeeds. */
tdb_status tdb_dat_file_parse(tdb_dat_file *file, tdb_text contents);

/* NULL when it has none of that index. */
tdb_dat_solution *tdb_dat_file_solution(const tdb_dat_file *file, int64_t index);

static inline const uint8_t *tdb_dat_conditions(const tdb_dat_file *file,
                                                const tdb_dat_solution *solution) {
    return TDB_ITEMS(const uint8_t, file->conditions) +
           (size_t)solution->first_condition * TDB_CONDITION_SIZE;
}

void tdb_dat_file_free(tdb_dat_file *file);

#endif
