/* What selection needs of a logic file's solutions, as the parts of a table. */
#ifndef TDB_HIPBLASLT_SOLUTIONS_H
#define TDB_HIPBLASLT_SOLUTIONS_H

#include "libraries/hipblaslt/tools/draft.h"
#include "libraries/hipblaslt/tools/logic.h"

/* Whether a solution's key is read here, or by the checks. */
bool tdb_solution_key_is_needed(tdb_text key);

/* The draft must have its header. */
tdb_status tdb_store_solution(const tdb_logic *logic, const tdb_node *solution,
                              tdb_logic_draft *draft, tdb_error *error);

/* Whether a key only names or numbers a solution, or repeats its file's ProblemType. */
bool tdb_is_label_key(tdb_text key);

/* Empty when it has none. */
tdb_text tdb_solution_name(const tdb_node *solution);

/* The tool's own default of a parameter that selection depends on; NULL for any other. */
const char *tdb_built_in_default(tdb_text key);

#endif
