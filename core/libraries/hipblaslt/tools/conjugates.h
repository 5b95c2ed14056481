/* The files for conjugated operands, which differ from those for transposed ones in a few lines. */
#ifndef TDB_HIPBLASLT_CONJUGATES_H
#define TDB_HIPBLASLT_CONJUGATES_H

#include "libraries/hipblaslt/tools/logic.h"
#include "support/names.h"

/* Sets of operands. */
enum {
    TDB_OPERAND_A = 1,
    TDB_OPERAND_B = 2,
    TDB_BOTH_OPERANDS = 3,
};

/* Fails unless the file is of a complex type. */
tdb_status tdb_logic_operands(const tdb_logic *logic, unsigned *transposed, unsigned *conjugated,
                              tdb_error *error);

/* Writes a file's or a kernel's name for conjugated operands. False when it does not name them. */
bool tdb_conjugate_name(tdb_text name, unsigned operands, tdb_buffer *out);

/* Adds the edits of the problem types and the names. */
void tdb_conjugate(const tdb_logic *logic, unsigned operands, tdb_edits *edits);

/* Conjugating both operands takes more registers, so tight solutions need three other values. A TT
 * file and its CC file show which. Starts as {0}. */
typedef struct {
    const tdb_logic *conjugated;
    tdb_names keys;
    tdb_buffer positions; /* of uint32_t: each key's solution in the CC file */
} tdb_overrides;

tdb_status tdb_overrides_learn(tdb_overrides *overrides, const tdb_logic *transposed,
                               const tdb_logic *conjugated, tdb_error *error);

typedef enum {
    TDB_OVERRIDE_UNMATCHED,
    TDB_OVERRIDE_UNNEEDED,
    TDB_OVERRIDE_APPLIED,
} tdb_override_result;

tdb_override_result tdb_overrides_apply(const tdb_overrides *overrides, const tdb_logic *logic,
                                        const tdb_node *solution, tdb_edits *edits);

void tdb_overrides_free(tdb_overrides *overrides);

#endif
