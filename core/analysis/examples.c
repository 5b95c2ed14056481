/* Finds a device and a problem that reach a given table. */
#include "analysis/examples.h"

#include "analysis/coverage.h"
#include "generate/measurements.h"

/* Finds the column of a table that serves several types. */
static tdb_status find_column(const tdb_db *db, const tdb_table_info *table, tdb_question *example,
                              bool *is_found, tdb_error *error) {
    tdb_arena arena = {0};
    tdb_coverage plan;
    const tdb_query query = {.device = &example->device, .library = table->library};
    const tdb_status status = tdb_coverage_plan(db, &query, &arena, &plan, error);
    for (size_t column = 0; status == TDB_OK && column < plan.column_count; column++) {
        const tdb_problem *problem = &plan.columns[column].problem;
        if (tdb_same(tdb_problem_operation_name(problem), table->operation) &&
            (!*is_found || (problem->type == TDB_I32 && example->problem.type != TDB_I32))) {
            example->problem = *problem;
            *is_found = true;
        }
    }
    tdb_arena_free(&arena);
    return status;
}

tdb_status tdb_table_example(const tdb_db *db, const tdb_table_info *table, tdb_question *example,
                             bool *is_found, tdb_error *error) {
    example->device = tdb_measured_device(table);
    *is_found = false;
    if (table->type[0] == '\0') {
        return find_column(db, table, example, is_found, error);
    }
    tdb_operation operation = TDB_GEMM;
    const tdb_type type = tdb_type_parse(tdb_text_of(table->type));
    const bool has_kind =
        tdb_operation_parse(tdb_text_of(table->operation), &operation) && type != TDB_TYPE_UNSET;
    tdb_problem_make_typical(&example->problem, operation, has_kind ? type : TDB_F16);
    tdb_nearest_tuned nearest;
    TDB_TRY(tdb_find_nearest_tuned(tdb_db_library(db, table->library),
                                   (tdb_tuned_search){.table = table}, &example->problem, NULL,
                                   &nearest, error));
    example->problem = nearest.is_found ? nearest.problem : example->problem;
    *is_found = nearest.is_found || has_kind;
    return TDB_OK;
}

static int appeal_of(const tdb_table_info *table) {
    const bool is_common = tdb_text_names(tdb_text_of(table->operation), "gemm") ||
                           (table->type[0] == '\0' && tdb_same(table->operation, "scan"));
    return 8 * (table->evidence == TDB_EVIDENCE_MEASURED) + 4 * is_common +
           2 * tdb_same(table->type, "f16") + tdb_same(table->arch, "gfx942");
}

const tdb_table_info *tdb_leading_table(const tdb_loaded_library *loaded) {
    const tdb_table_info *best = &loaded->tables.tables->info;
    for (size_t position = 1; position < loaded->tables.count; position++) {
        const tdb_table_info *table = &loaded->tables.tables[position].info;
        const int order = TDB_ORDER(appeal_of(table), appeal_of(best));
        best = order > 0 || (order == 0 && table->config_count > best->config_count) ? table : best;
    }
    return best;
}
