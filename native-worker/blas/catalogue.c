/* Finds a solution in the installed tables by its number. */
#include "blas/catalogue.h"

#include <stdlib.h>

#include "libraries/sources.h"

typedef struct {
    int64_t number;
    const tdb_table_info *table;
    uint32_t index;
} entry;

static struct {
    bool is_read;
    const tdb_explaining_tools *tools;
    const entry *entries; /* by number */
    size_t count;
} catalogue;

static int compare_entries(const void *left, const void *right) {
    return TDB_ORDER(((const entry *)left)->number, ((const entry *)right)->number);
}

static void list_entries(const tdb_db *db, const tdb_device *device, tdb_buffer *entries) {
    const tdb_query query = {.device = device};
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        entry added = {.table = tdb_table_at(db, position)};
        for (; added.index < added.table->config_count; added.index++) {
            if (catalogue.tools->number_entry(&query, added.table, added.index, &added.number)) {
                tdb_buffer_add(entries, &added, sizeof added);
            }
        }
    }
    tdb_buffer_sort(entries, sizeof(entry), compare_entries);
}

static void read_tables(tdb_invocation *run, const tdb_installation *installation,
                        const tdb_device *device) {
    tdb_error cause;
    run->sources.arch = device->arch;
    run->sources.is_never_asked = true;
    if (tdb_sources_open(run->host, &installation->tables, 1, &run->sources, &cause) != TDB_OK) {
        tdb_host_tell(run->host,
                      "tunedb: note: the search learns without knowing the solutions' tiles, as "
                      "the tables in %s cannot be read: %s",
                      installation->tables, cause.message);
        return;
    }
    tdb_buffer entries = {0};
    catalogue.tools = &tdb_tools_find(installation->kind->library)->explaining;
    list_entries(run->sources.db, device, &entries);
    const size_t count = TDB_ITEM_COUNT(entry, entries);
    catalogue.entries = (void *)tdb_arena_take(&run->arena, &entries);
    catalogue.count = catalogue.entries != NULL ? count : 0;
}

void tdb_view_solution(tdb_invocation *run, const tdb_found_library *library,
                       const tdb_device *device, const char *solution, tdb_config_view *view) {
    if (!catalogue.is_read && library->installation.kind != NULL) {
        read_tables(run, &library->installation, device);
    }
    catalogue.is_read = true;
    view->field_count = 0;
    view->tiling = (tdb_tiling){0};
    entry wanted = {0};
    const entry *found =
        catalogue.count > 0 && tdb_text_to_integer(tdb_text_of(solution), &wanted.number)
            ? bsearch(&wanted, catalogue.entries, catalogue.count, sizeof wanted, compare_entries)
            : NULL;
    if (found != NULL) {
        catalogue.tools->describe_entry(found->table, found->index, view);
    }
}
