/* Filling in an answer, within the caller's storage. */
#ifndef TDB_MODEL_ANSWER_H
#define TDB_MODEL_ANSWER_H

#include "support/error.h"
#include "support/order.h"
#include "support/text.h"

/* Each of these three adds a step to the trail. Its arguments are evaluated only when the caller
 * has room for it. */

#define TDB_TRAIL(answer, step_code) TDB_TRAIL_ABOUT(answer, step_code, NULL)

/* A step that only names something. */
#define TDB_TRAIL_ABOUT(answer, step_code, subject)                                                \
    do {                                                                                           \
        if ((answer)->step_count < (answer)->step_capacity) {                                      \
            (answer)->steps[(answer)->step_count] =                                                \
                (tdb_step){.code = (step_code), .words = {subject}};                               \
        }                                                                                          \
        (answer)->step_count++;                                                                    \
    } while (0)

/* A step with details: a struct of this type, which the last arguments initialise. */
#define TDB_TRAIL_WITH(answer, step_code, type, ...)                                               \
    do {                                                                                           \
        _Static_assert(sizeof(type) <= sizeof(answer)->steps->numbers, "the details must fit");    \
        if ((answer)->step_count < (answer)->step_capacity) {                                      \
            tdb_step_fill(&(answer)->steps[(answer)->step_count], step_code, &(type){__VA_ARGS__}, \
                          sizeof(type));                                                           \
        }                                                                                          \
        (answer)->step_count++;                                                                    \
    } while (0)

void tdb_step_fill(tdb_step *step, uint32_t code, const void *details, size_t size);

/* The details of a step that was added with this type. */
#define TDB_STEP_DETAILS(type, step) (*(type *)memcpy(&(type){0}, (step)->numbers, sizeof(type)))

static inline const char *tdb_step_subject(const tdb_step *step) {
    return step->words[0];
}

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
    answer->route = TDB_ROUTE_TABLES;
    answer->has_solution_index = false;
    answer->solution_index = 0;
    answer->untuned_count = 0;
    answer->ordered_count = 0;
    answer->is_forwarded = false;
    answer->may_be_gemv = false;
    answer->is_pending = false;
}

/* Timings from another arch are no evidence for this one. */
static inline tdb_evidence tdb_evidence_on(const tdb_table_info *table, const tdb_device *device) {
    const bool foreign =
        table->evidence == TDB_EVIDENCE_MEASURED && !tdb_same(table->arch, device->arch);
    return foreign ? TDB_EVIDENCE_UNMEASURED : table->evidence;
}

#endif
