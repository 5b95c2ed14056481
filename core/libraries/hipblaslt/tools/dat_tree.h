/* Flattens the tree of a .dat file: a table for each leaf, whose gate is the way to it. */
#ifndef TDB_HIPBLASLT_DAT_TREE_H
#define TDB_HIPBLASLT_DAT_TREE_H

#include "libraries/hipblaslt/lookup/table.h"
#include "libraries/hooks/reading.h"

#define TDB_MAX_LEAVES 65535

/* Where a file's tree starts. */
typedef struct {
    const tdb_source_file *file;
    const char *name;                /* of the file, without ".zlib" */
    tdb_text arch;                   /* empty for a master of all archs */
    const tdb_logic_table *referrer; /* NULL for a master */
    tdb_table_place place;           /* of a master: only its release and never_forwards */
    bool is_classic;                 /* of a master: what its folder suggests */
} tdb_tree_root;

tdb_status tdb_read_dat_tree(const tdb_tree_root *root, tdb_text contents);

/* Adds the one table that stands for a file that cannot be read. */
tdb_status tdb_add_unreadable(const tdb_tree_root *root, const char *fault, tdb_error *error);

#endif
