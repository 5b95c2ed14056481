#include "analysis/check.h"

#include "libraries/database.h"

static int compare_findings(const void *left, const void *right) {
    const tdb_finding *first = left;
    const tdb_finding *second = right;
    int order = strcmp(first->file, second->file);
    order = order != 0 ? order : TDB_ORDER(first->kind->severity, second->kind->severity);
    order = order != 0 ? order : strcmp(first->kind->code, second->kind->code);
    order = order != 0 ? order : TDB_ORDER(first->line, second->line);
    return order != 0 ? order : strcmp(first->message, second->message);
}

tdb_status tdb_check_tables(const tdb_db *db, tdb_check *check, tdb_error *error) {
    tdb_findings *findings = &check->findings;
    for (size_t position = 0; db != NULL && position < db->shelf_count; position++) {
        const tdb_shelf *shelf = &db->shelves[position];
        const tdb_library_tools *tools = tdb_tools_find(shelf->library->name);
        TDB_TRY(tools->check != NULL ? tools->check(shelf->index, findings, error) : TDB_OK);
    }
    TDB_TRY(tdb_buffer_status(&findings->items, error));
    tdb_buffer_sort(&findings->items, sizeof(tdb_finding), compare_findings);
    for (size_t position = 0; position < tdb_finding_count(findings); position++) {
        const tdb_finding *finding = &TDB_ITEMS(tdb_finding, findings->items)[position];
        check->totals[finding->kind->severity] += 1 + finding->more;
    }
    return TDB_OK;
}
