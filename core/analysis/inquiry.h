/* Asks a database one query after another, with room for every candidate and the whole trail. */
#ifndef TDB_ANALYSIS_INQUIRY_H
#define TDB_ANALYSIS_INQUIRY_H

#include "analysis/consultation.h"
#include "analysis/copies.h"
#include "analysis/device_remarks.h"
#include "workloads/record.h"

typedef struct {
    const tdb_db *db;
    tdb_query query;
    tdb_problem problem; /* the query's, in the order of the library that answered */
    bool is_converted;
    bool ignores_options; /* it has some, and the tables that answered do not depend on them */
    tdb_answer answer;
    const tdb_library_tools *tools; /* of the library that answered */
    tdb_assessment *assessments;    /* one for each candidate, after tdb_inquiry_assess */
    tdb_consultation *consultation; /* whose replies settle undetermined answers; or NULL */
    const tdb_reply *reply;         /* the library's own to this query; or NULL */
    tdb_copies *copies;             /* set to have copies noticed */
    const tdb_copy *copy;           /* then, for an answer from one; else NULL */
    tdb_device_remarks remarks;
} tdb_inquiry;

tdb_status tdb_inquiry_init(tdb_inquiry *inquiry, const tdb_db *db, tdb_arena *arena,
                            tdb_error *error);

/* The query's device and config must outlive the use of its answer. `order` is its problem's. */
tdb_status tdb_inquiry_ask(tdb_inquiry *inquiry, const tdb_query *query, tdb_matrix_order order,
                           tdb_error *error);

/* Has a query that names no library ask the one that a dialect implies, or else the one whose own
 * operation its problem is, if that is loaded. */
void tdb_prefer_library(const tdb_db *db, const char *library, tdb_query *query);

/* Has `query` ask about a record, which must outlive the result. */
tdb_query tdb_query_of_record(const tdb_db *db, tdb_query query, const tdb_record *record);

/* That of the answer. */
const tdb_policy_info *tdb_inquiry_policy(const tdb_inquiry *inquiry);

/* The installed library whose call the answer is about, or NULL. */
const tdb_installable *tdb_inquiry_installable(const tdb_inquiry *inquiry);

/* Adds the query to the consultation's questions, if its answer is undetermined. */
tdb_status tdb_inquiry_refer(const tdb_inquiry *inquiry, tdb_consultation *consultation,
                             tdb_error *error);

tdb_status tdb_inquiry_assess(tdb_inquiry *inquiry, tdb_error *error);

void tdb_inquiry_view_pick(const tdb_inquiry *inquiry, tdb_config_view *view);
void tdb_inquiry_view_candidate(const tdb_inquiry *inquiry, size_t position, tdb_config_view *view);

/* As in an assessment, of the pick. */
int64_t tdb_inquiry_padding(const tdb_inquiry *inquiry);

static inline bool tdb_row_has_size(const tdb_table_row *row) {
    return row->index >= 0 && (row->m | row->n | row->g | row->k) != 0;
}

/* The trail is the library's, after what was done to the problem, and before its own reply. */
size_t tdb_inquiry_step_count(const tdb_inquiry *inquiry);

/* Replaces `text` with why there is no pick: the trail's last step that is no assumption. */
void tdb_inquiry_reason(const tdb_inquiry *inquiry, tdb_buffer *text);

/* Replaces `text` with the step's sentence, and returns the name of its kind. */
const char *tdb_inquiry_step(const tdb_inquiry *inquiry, size_t position, tdb_buffer *text);

#endif
