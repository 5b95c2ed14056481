/* The conditions on the way to an installed table, and what they tell of it. */
#ifndef TDB_HIPBLASLT_GATE_H
#define TDB_HIPBLASLT_GATE_H

#include "libraries/hipblaslt/tools/draft.h"

/* The bytes of the condition at `row`, with those of its group. */
static inline size_t tdb_condition_size(const uint8_t *row) {
    return (size_t)(1 + (row[0] == TDB_GROUP ? tdb_load_u32(row + 2) : 0)) * TDB_CONDITION_SIZE;
}

static inline tdb_bytes tdb_rows_of(const tdb_buffer *rows) {
    return (tdb_bytes){TDB_ITEMS(const uint8_t, *rows), rows->size};
}

/* Whether `rows` has this very row outside any group. */
bool tdb_has_condition(tdb_bytes rows, const uint8_t *row);

/* Finds the value of the first condition of a kind. */
bool tdb_find_condition(tdb_bytes rows, unsigned kind, int64_t *value);

/* Whether no call can pass on this arch; an empty one is any. */
bool tdb_gate_is_shut(tdb_bytes gate, tdb_text arch);

/* Fills the header's traits, purpose and bias types, and the name's ending, from the draft's gate.
 * Returns whether that fixes the operation and the types. */
bool tdb_describe_gate(tdb_logic_draft *draft);

#endif
