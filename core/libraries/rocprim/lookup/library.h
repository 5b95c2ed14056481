/* rocPRIM's tables, grouped by algorithm. */
#ifndef TDB_ROCPRIM_LIBRARY_H
#define TDB_ROCPRIM_LIBRARY_H

#include "libraries/library.h"
#include "libraries/rocprim/lookup/target.h"

typedef struct {
    const tdb_table *table;
    tdb_target_facts facts;
} tdb_target_table;

/* The tables of one algorithm, in the order of its list of targets. */
typedef struct {
    const char *name;
    const tdb_target_table *targets;
    size_t count;
    const tdb_table *unknown; /* NULL when no header was read */
    bool by_target;           /* as in layouts C and D */
} tdb_algorithm;

typedef struct {
    const tdb_algorithm *algorithms; /* by name */
    size_t count;
    const tdb_table *release; /* NULL without config_types.hpp */
} tdb_rocprim_index;

/* NULL when it has no tables. */
const tdb_algorithm *tdb_find_algorithm(const tdb_rocprim_index *index, const char *name);

/* Whether the algorithm's rule can choose the table. */
bool tdb_takes_part(const tdb_algorithm *algorithm, const tdb_target_table *target);

/* The table whose rows the device gets, or NULL. Sets the answer's `borrowed`, and adds to its
 * trail. */
const tdb_table *tdb_choose_target(const tdb_rocprim_index *index, const tdb_algorithm *algorithm,
                                   const tdb_device *device, tdb_answer *answer);

#define TDB_ROCPRIM_OPERATIONS (TDB_OPERATION_BIT(TDB_SCAN) | TDB_OPERATION_BIT(TDB_PRIMITIVE))

#endif
