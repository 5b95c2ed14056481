/* Writes keyed tables back, and makes one file of all that have its name. */
#ifndef TDB_KEYED_TOOLS_MERGING_H
#define TDB_KEYED_TOOLS_MERGING_H

#include "libraries/hooks/export.h"
#include "libraries/keyed/lookup/table.h"

typedef struct {
    tdb_keyed_row row;
    size_t source;
    size_t arrival;
    uint32_t key; /* counts up in the order in which keys first come */
} tdb_row_version;

/* The rows that have one key, in the order of their sources and files. */
typedef struct {
    const tdb_row_version *items;
    size_t count;
} tdb_row_versions;

/* One file in the making. */
typedef struct {
    const tdb_export *job;
    const char *name;
    tdb_keyed_tables tables; /* that go into it */
    tdb_row_versions rest;
    size_t conflict_count; /* in all files so far */
    tdb_buffer out;
} tdb_merge;

typedef struct {
    const char *library;
    const char *rule;   /* a sentence on what is kept in a conflict */
    const char *ending; /* of an output that is one file, and no folder */
    /* Adds the path of the table's file below the output, or nothing to leave the table out. */
    void (*name_file)(const tdb_keyed_tables *tables, const tdb_keyed_table *table,
                      tdb_buffer *name);
    /* Adds what tells rows of one stem, size and kind apart. May be NULL. */
    void (*add_key)(const tdb_keyed_row *row, tdb_buffer *key);
    tdb_status (*write)(tdb_merge *merge);
} tdb_keyed_format;

/* False when none is left. */
bool tdb_take_versions(tdb_merge *merge, tdb_row_versions *versions);

void tdb_report_conflict(tdb_merge *merge, const tdb_row_version *kept,
                         const tdb_row_version *dropped);

tdb_status tdb_export_keyed(const tdb_keyed_format *format, const tdb_export *job);

#endif
