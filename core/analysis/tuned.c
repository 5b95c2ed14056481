#include "analysis/tuned.h"

#include "libraries/best/lookup/measured.h"

static tdb_status visit_measured(const tdb_table *table, tdb_tuned_visitor visit, void *state,
                                 tdb_error *error) {
    tdb_measured measured;
    TDB_TRY(tdb_measured_open(table, &measured, error));
    for (size_t number = 0; number < measured.problem_count; number++) {
        tdb_tuned_problem tuned = {.table = &table->info};
        tdb_measured_problem(&measured, number, &tuned.problem);
        TDB_TRY(visit(state, &tuned));
    }
    return TDB_OK;
}

tdb_status tdb_visit_tuned(const tdb_shelf *shelf, tdb_tuned_visitor visit, void *state,
                           tdb_error *error) {
    for (size_t position = 0; position < shelf->tables.count; position++) {
        const tdb_table *table = &shelf->tables.tables[position];
        TDB_TRY(tdb_table_is_measured(table) ? visit_measured(table, visit, state, error) : TDB_OK);
    }
    const tdb_library_tools *tools = tdb_tools_find(shelf->library->name);
    return tools->visit_sizes != NULL ? tools->visit_sizes(shelf->index, visit, state) : TDB_OK;
}
