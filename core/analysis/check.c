/* Runs every library's checks over its tables, and sorts and counts the findings. */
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

/* A finding that names no table is about the first of its file. */
static tdb_status assign_tables(const tdb_db *db, tdb_findings *findings, tdb_error *error) {
    tdb_names files = {0};
    const tdb_table_info **firsts =
        TDB_NEW(&findings->arena, const tdb_table_info *, tdb_table_count(db));
    tdb_status status = firsts != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
    for (size_t position = 0; status == TDB_OK && position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        uint32_t number = 0;
        status = tdb_names_add(&files, tdb_text_of(tdb_findings_file_of(findings, table)), &number,
                               error);
        firsts[number] = firsts[number] != NULL ? firsts[number] : table;
    }
    for (size_t position = 0; status == TDB_OK && position < tdb_finding_count(findings);
         position++) {
        tdb_finding *finding = &TDB_ITEMS(tdb_finding, findings->items)[position];
        const uint32_t number = tdb_names_find(&files, tdb_text_of(finding->file));
        finding->table =
            finding->table == NULL && number != TDB_NO_NAME ? firsts[number] : finding->table;
    }
    tdb_names_free(&files);
    return status;
}

static tdb_status check_copies(const tdb_db *db, tdb_copies *copies, tdb_findings *findings,
                               tdb_error *error) {
    static const tdb_finding_kind copied = {
        "copied-table", TDB_SEVERITY_NOTE,
        "Tune it on its own GPU. For hipBLASLt, `tunedb tune --grid` needs no rebuild.", true};
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        const tdb_copy *copy = NULL;
        TDB_TRY(tdb_find_original(copies, db, table, &copy, error));
        if (copy != NULL) {
            tdb_buffer text = {0};
            tdb_describe_copy(copy, &text);
            tdb_findings_add(findings, &copied, tdb_findings_turn_to(findings, table), 0, "%s %s",
                             table->name, tdb_buffer_string(&text));
            findings->items.failed |= text.failed;
            tdb_buffer_free(&text);
        }
    }
    findings->table = NULL;
    return TDB_OK;
}

void tdb_count_findings(tdb_check *check) {
    memset(check->totals, 0, sizeof check->totals);
    for (size_t position = 0; position < tdb_finding_count(&check->findings); position++) {
        const tdb_finding *finding = &TDB_ITEMS(tdb_finding, check->findings.items)[position];
        check->totals[finding->kind->severity] += 1 + finding->more;
    }
}

tdb_status tdb_check_tables(const tdb_db *db, tdb_copies *copies, tdb_check *check,
                            tdb_error *error) {
    tdb_findings *findings = &check->findings;
    for (size_t position = 0; db != NULL && position < db->library_count; position++) {
        const tdb_loaded_library *loaded = &db->libraries[position];
        const tdb_library_tools *tools = tdb_tools_find(loaded->library->name);
        TDB_TRY(tools->reading.check != NULL ? tools->reading.check(loaded->index, findings, error)
                                             : TDB_OK);
        findings->table = NULL;
    }
    TDB_TRY(db != NULL ? check_copies(db, copies, findings, error) : TDB_OK);
    TDB_TRY(db != NULL ? assign_tables(db, findings, error) : TDB_OK);
    TDB_TRY(tdb_buffer_status(&findings->items, error));
    tdb_buffer_sort(&findings->items, sizeof(tdb_finding), compare_findings);
    tdb_count_findings(check);
    return TDB_OK;
}
