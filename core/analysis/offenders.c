/* Lists the heaviest untuned problems, each with the nearest size that was tuned. */
#include "analysis/offenders.h"

static tdb_status find_nearest(const tdb_inquiry *inquiry, tdb_nearest_tuned *nearest,
                               tdb_error *error) {
    const tdb_table_row *row = &inquiry->answer.row;
    if (!tdb_row_has_size(row) || inquiry->problem.operation != TDB_GEMM) {
        const tdb_tuned_search search = {.device = inquiry->query.device,
                                         .kind = &inquiry->problem};
        return tdb_find_nearest_tuned(tdb_db_library(inquiry->db, inquiry->answer.library), search,
                                      &inquiry->problem, inquiry, nearest, error);
    }
    *nearest = (tdb_nearest_tuned){true, inquiry->problem};
    tdb_gemm *gemm = &nearest->problem.gemm;
    gemm->m = row->m;
    gemm->n = row->n;
    gemm->g = row->g;
    gemm->k = row->k;
    return TDB_OK;
}

tdb_status tdb_find_offenders(tdb_audit *audit, size_t most, tdb_buffer *offenders,
                              tdb_error *error) {
    const tdb_inquiry *inquiry = &audit->inquiry;
    for (size_t position = 0;
         position < tdb_audit_size(audit) && TDB_ITEM_COUNT(tdb_offender, *offenders) < most;
         position++) {
        if (tdb_audit_at(audit, position)->grade == TDB_GRADE_EXACT) {
            continue;
        }
        TDB_TRY(tdb_audit_ask(audit, tdb_audit_at(audit, position)->entry, error));
        const bool has_size =
            !tdb_workload_at(audit->workload, tdb_audit_at(audit, position)->entry)->lacks_size;
        tdb_offender offender = {position, inquiry->problem, inquiry->query.device,
                                 .padding = has_size ? tdb_inquiry_padding(inquiry) : -1};
        tdb_config_view view;
        tdb_inquiry_view_pick(inquiry, &view);
        offender.tiling = view.tiling;
        TDB_TRY(has_size ? find_nearest(inquiry, &offender.nearest, error) : TDB_OK);
        tdb_buffer_add(offenders, &offender, sizeof offender);
        TDB_TRY(tdb_buffer_status(offenders, error));
    }
    return TDB_OK;
}
