/* A quick-tuning list in the making. Starts as {0}. */
#ifndef TDB_ROCMLIR_LIST_DRAFT_H
#define TDB_ROCMLIR_LIST_DRAFT_H

#include "libraries/library_tools.h"
#include "libraries/rocmlir/lookup/index.h"
#include "libraries/rocmlir/tools/outline.h"

typedef struct {
    tdb_buffer key;
    tdb_buffer texts; /* the configs, each followed by a zero byte */
    uint32_t config_count;
    tdb_buffer lines;               /* the uint64_t line of each */
    const tdb_finding_kind *fault;  /* why reading its map failed, or NULL */
    tdb_buffer map;                 /* as TDB_PART_PROBLEM_MAP holds it */
    tdb_buffer indices;             /* as TDB_PART_PROBLEM_INDICES holds them */
    tdb_buffer cover, schema;       /* likewise, for rocmlirTriton */
    tdb_perfconfig_kind tuple_kind; /* of the array that is being read */
} tdb_list_draft;

/* Takes the `{"key",` that starts a row of either layout. */
tdb_status tdb_list_draft_read_key(tdb_list_draft *draft, tdb_tokens *row, tdb_error *error);

tdb_status tdb_list_draft_read_configs(tdb_list_draft *draft, const tdb_inc_outline *outline,
                                       uint32_t array, tdb_error *error);

/* The key supplies name, arch, operation and type, and the section unless `info` has one. */
tdb_status tdb_list_draft_store(const tdb_list_draft *draft, tdb_table_info info,
                                tdb_builder *builder, tdb_error *error);

/* The item under which the line of a list's key is marked. Its entries are the items from 0. */
#define TDB_KEY_ITEM SIZE_MAX

/* Marks where the key and each entry stand, for `check`. */
void tdb_list_draft_mark(const tdb_list_draft *draft, const tdb_source_file *file,
                         uint64_t key_line);

void tdb_list_draft_free(tdb_list_draft *draft);

#endif
