#include "analysis/offenders.h"

#include "analysis/tuned.h"
#include "libraries/best/lookup/arithmetic.h"

static float distance_between(const tdb_problem *left, const tdb_problem *right) {
    const tdb_gemm_shape first = tdb_problem_shape(left, 0);
    const tdb_gemm_shape second = tdb_problem_shape(right, 0);
    const int64_t pairs[][2] = {
        {first.g, second.g}, {first.m, second.m}, {first.n, second.n}, {first.k, second.k}};
    float sum = 0;
    for (size_t axis = 0; axis < TDB_COUNT(pairs); axis++) {
        const float apart = tdb_log2((float)(pairs[axis][0] | (pairs[axis][0] == 0))) -
                            tdb_log2((float)(pairs[axis][1] | (pairs[axis][1] == 0)));
        sum += apart * apart;
    }
    return sum;
}

static bool is_of_kind(const tdb_problem *left, const tdb_problem *right) {
    return left->operation == right->operation &&
           tdb_table_type(left->type) == tdb_table_type(right->type) &&
           tdb_problem_type_out(left) == tdb_problem_type_out(right) &&
           (left->operation != TDB_GEMM || (left->gemm.trans_a == right->gemm.trans_a &&
                                            left->gemm.trans_b == right->gemm.trans_b));
}

static tdb_status consider(void *context, const tdb_tuned_problem *tuned) {
    const tdb_buffer *offenders = context;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_offender, *offenders); position++) {
        tdb_offender *offender = &TDB_ITEMS(tdb_offender, *offenders)[position];
        const tdb_table_info *table = tuned->table;
        const tdb_device *device = offender->device;
        if (offender->distance < 0 || !is_of_kind(&offender->problem, &tuned->problem) ||
            !tdb_same(table->arch, device->arch) || !tdb_same(table->library, offender->library) ||
            (table->cus != 0 && device->cus != 0 && table->cus != device->cus)) {
            continue;
        }
        const float distance = distance_between(&offender->problem, &tuned->problem);
        if (!offender->has_nearest || distance < offender->distance) {
            offender->has_nearest = true;
            offender->nearest = tuned->problem;
            offender->distance = distance;
        }
    }
    return TDB_OK;
}

/* A negative distance says that the answer itself names the row. */
static tdb_offender describe(const tdb_inquiry *inquiry, size_t position) {
    const tdb_table_row *row = &inquiry->answer.row;
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    tdb_offender offender = {
        position,
        inquiry->problem,
        inquiry->query.device,
        inquiry->answer.library,
        .padding = tdb_tiling_padding(view.tiling, tdb_problem_shape(&inquiry->problem, 0)),
        .nearest = inquiry->problem};
    if (row->index >= 0 && (row->m | row->n | row->g | row->k) != 0 &&
        inquiry->problem.operation == TDB_GEMM) {
        tdb_gemm *gemm = &offender.nearest.gemm;
        gemm->m = row->m;
        gemm->n = row->n;
        gemm->g = row->g;
        gemm->k = row->k;
        offender.has_nearest = true;
        offender.distance = -1;
    }
    return offender;
}

tdb_status tdb_find_offenders(tdb_audit *audit, size_t most, tdb_buffer *offenders,
                              tdb_error *error) {
    bool needs_search = false;
    for (size_t position = 0;
         position < tdb_audit_size(audit) && TDB_ITEM_COUNT(tdb_offender, *offenders) < most;
         position++) {
        if (tdb_audit_at(audit, position)->grade != TDB_GRADE_EXACT) {
            TDB_TRY(tdb_audit_ask(audit, tdb_audit_at(audit, position)->entry, error));
            const tdb_offender offender = describe(&audit->inquiry, position);
            needs_search |= !offender.has_nearest;
            tdb_buffer_add(offenders, &offender, sizeof offender);
            TDB_TRY(tdb_buffer_status(offenders, error));
        }
    }
    const tdb_db *db = audit->inquiry.db;
    for (size_t shelf = 0; needs_search && shelf < db->shelf_count; shelf++) {
        TDB_TRY(tdb_visit_tuned(&db->shelves[shelf], consider, offenders, error));
    }
    return TDB_OK;
}
