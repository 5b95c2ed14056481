/* Which tables and problems a search for tuned sizes takes. */
#include "libraries/hooks/coverage.h"

bool tdb_search_takes_table(const tdb_tuned_search *search, const tdb_table_info *table) {
    const tdb_device *device = search->device;
    return (search->table == NULL || search->table == table) &&
           (device == NULL || (tdb_same(table->arch, device->arch) &&
                               (table->cus == 0 || device->cus == 0 || table->cus == device->cus)));
}

bool tdb_search_takes_problem(const tdb_tuned_search *search, const tdb_problem *problem) {
    const tdb_problem *kind = search->kind;
    return kind == NULL ||
           (kind->operation == problem->operation &&
            tdb_table_type(kind->type) == tdb_table_type(problem->type) &&
            tdb_problem_type_out(kind) == tdb_problem_type_out(problem) &&
            (kind->operation != TDB_GEMM || (kind->gemm.trans_a == problem->gemm.trans_a &&
                                             kind->gemm.trans_b == problem->gemm.trans_b)));
}
