/* The hierarchy of all logic files, flattened into the order in which it is searched. */
#ifndef TDB_HIPBLASLT_INDEX_H
#define TDB_HIPBLASLT_INDEX_H

#include "libraries/hipblaslt/lookup/grid_map.h"
#include "libraries/hipblaslt/lookup/kd_tree.h"
#include "libraries/hipblaslt/lookup/override_table.h"
#include "libraries/library.h"

/* The arch of files that serve any device, after its own. */
#define TDB_FALLBACK_ARCH "fallback"

/* The files that agree in hardware, operation, metric, problem type and kind, with their rows. */
typedef struct {
    const tdb_logic_table *members;
    uint32_t member_count;
    uint32_t row_count;
    uint32_t hardware_end;  /* the next branch for other hardware */
    uint32_t operation_end; /* the next for another operation */
    /* These two tell of the branches of its arch, from it onwards. */
    const tdb_logic_table *installed; /* one of the installed tables, or NULL */
    bool has_logic_files;
    tdb_row_source *sources;               /* NULL, as is the rest, until the branch is prepared */
    tdb_column columns[TDB_LOGIC_COLUMNS]; /* of Equality and GridBased tables */
    tdb_grid_map map;                      /* these two, of GridBased tables */
    tdb_kd_tree tree;
    tdb_logic_row *rows; /* of the other kinds */
} tdb_branch;

typedef struct {
    tdb_branch *branches;
    uint32_t branch_count; /* 0 when there are only overrides */
    tdb_override_table overrides[TDB_OVERRIDE_KIND_COUNT];
} tdb_hipblaslt_index;

tdb_status tdb_hipblaslt_index_open(tdb_tables tables, tdb_arena *arena, const void **index,
                                    tdb_error *error);

/* Unpacks the rows of the branches that are in the scope. */
tdb_status tdb_hipblaslt_index_prepare(const void *opened, tdb_table_scope scope, tdb_arena *arena,
                                       tdb_error *error);

/* The first branch of an arch; the branch count when it has none. */
uint32_t tdb_index_find(const tdb_hipblaslt_index *index, bool is_classic, const char *arch);

/* Whether there is a branch at this position, and of that arch. */
bool tdb_index_holds(const tdb_hipblaslt_index *index, uint32_t position, bool is_classic,
                     const char *arch);

/* Types that accept a request are tried by increasing weight. */
unsigned tdb_type_weight(const uint8_t *traits);

void tdb_branch_row(const tdb_branch *branch, uint32_t row, int64_t size[TDB_LOGIC_COLUMNS]);

#endif
