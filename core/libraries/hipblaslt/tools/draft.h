/* A logic table in the making, which the readers of YAML and of installed files both fill. */
#ifndef TDB_HIPBLASLT_DRAFT_H
#define TDB_HIPBLASLT_DRAFT_H

#include "libraries/hipblaslt/lookup/table.h"
#include "libraries/kernel_parameters.h"
#include "store/builder.h"

/* Hashes of the ScheduleName and of the set of device ids, which only `check` needs. */
#define TDB_PART_DEVICES TDB_TAG('d', 'e', 'v', 's')

/* Starts as {0}. */
typedef struct {
    tdb_logic_header header;
    tdb_table_place *place; /* NULL unless it is installed */
    tdb_text arch;
    uint32_t multiprocessors; /* its CUCount, which is HIP's; 0 for any */
    const char *origin;
    tdb_buffer name_ending;
    tdb_logic_row *rows; /* borrowed, and sorted when the table is added */
    size_t row_count;
    tdb_buffer names; /* a tdb_text for each solution */
    /* The contents of the parts of these names. */
    tdb_buffer solutions, conditions, gate, numbers, words, lines, devices;
    tdb_parameter_parts parameters;
} tdb_logic_draft;

void tdb_add_condition(tdb_buffer *rows, unsigned kind, unsigned index, int64_t value);

/* Its conditions are those that were added to the draft since the solution before. */
void tdb_logic_draft_add_solution(tdb_logic_draft *draft, tdb_text name,
                                  const int32_t values[TDB_SOLUTION_VALUE_COUNT]);

tdb_status tdb_logic_draft_finish(tdb_logic_draft *draft, tdb_builder *builder, tdb_error *error);

void tdb_logic_draft_free(tdb_logic_draft *draft);

#endif
