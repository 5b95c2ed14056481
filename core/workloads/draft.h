/* A problem being read, value by value, from any dialect. */
#ifndef TDB_WORKLOADS_DRAFT_H
#define TDB_WORKLOADS_DRAFT_H

#include "model/problem.h"
#include "support/buffer.h"

/* What a name in a line or a header sets. Numbers below TDB_MAX_FIELDS are the operation's fields.
 */
enum {
    TDB_SLOT_TYPE = TDB_MAX_FIELDS,
    TDB_SLOT_TYPE_B,
    TDB_SLOT_TYPE_OUT,
    TDB_SLOT_SHORTHANDS, /* from here on, names that set several fields at once */

    TDB_NO_SLOT = 63,
};

typedef struct {
    tdb_problem problem;
    uint64_t given; /* a bit for each slot */

} tdb_draft;

void tdb_draft_init(tdb_draft *draft, tdb_operation operation);

/* The same for an operation by its name. Any other identifier is taken for a primitive's. */
tdb_status tdb_draft_start(tdb_draft *draft, tdb_text name, tdb_error *error);

/* Ignores case, '_' and '-'. */
size_t tdb_slot_find(tdb_operation operation, tdb_text name);

/* The same among the operation's options alone. */
size_t tdb_option_slot(tdb_operation operation, tdb_text name);

/* The fields that a slot sets, a bit for each. */
uint64_t tdb_slot_fields(tdb_operation operation, size_t slot);

static inline bool tdb_draft_has(const tdb_draft *draft, size_t slot) {
    return (draft->given >> slot & 1) != 0;
}

/* Fails when the value is not of the slot's kind, or differs from one given before. */
tdb_status tdb_draft_set(tdb_draft *draft, size_t slot, tdb_text value, tdb_error *error);

/* Fills in defaults, and checks that the problem is whole and sound. */
tdb_status tdb_draft_finish(tdb_draft *draft, tdb_error *error);

#endif
