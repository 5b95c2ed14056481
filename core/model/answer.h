/* Filling in an answer, within the caller's storage. */
#ifndef TDB_MODEL_ANSWER_H
#define TDB_MODEL_ANSWER_H

#include "support/error.h"
#include "support/order.h"
#include "support/text.h"

/* Adds a step to the trail. The arguments after the code initialise the rest of a tdb_step, and
 * are evaluated only when the caller has room for it. */
#define TDB_TRAIL(answer, ...)                                                                     \
    do {                                                                                           \
        if ((answer)->step_count < (answer)->step_capacity) {                                      \
            (answer)->steps[(answer)->step_count] = (tdb_step){.code = __VA_ARGS__};               \
        }                                                                                          \
        (answer)->step_count++;                                                                    \
    } while (0)

static inline void tdb_answer_reset(tdb_answer *answer) {
    answer->candidate_count = 0;
    answer->step_count = 0;
    answer->library = NULL;
    answer->policy = NULL;
    answer->table = NULL;
    answer->match = TDB_MATCH_NONE;
    answer->borrowed = false;
    answer->evidence = TDB_EVIDENCE_IMPORTED;
    answer->suggestion = false;
    answer->pick_index = -1;
    answer->pick[0] = '\0';
    answer->row.index = -1;
}

/* Timings from another arch are no evidence for this one. */
static inline tdb_evidence tdb_evidence_on(const tdb_table_info *table, const tdb_device *device) {
    const bool foreign =
        table->evidence == TDB_EVIDENCE_MEASURED && !tdb_same(table->arch, device->arch);
    return foreign ? TDB_EVIDENCE_UNMEASURED : table->evidence;
}

#endif
