/* One logic file of hipBLASLt, in either vintage, or a classic one of rocBLAS. */
#ifndef TDB_HIPBLASLT_LOGIC_H
#define TDB_HIPBLASLT_LOGIC_H

#include "libraries/hipblaslt/lookup/table.h"
#include "support/host.h"
#include "support/yaml.h"

/* The parts of a file, by their position in the list vintage. */
typedef enum {
    TDB_LOGIC_VERSION,
    TDB_LOGIC_SCHEDULE,
    TDB_LOGIC_ARCHITECTURE,
    TDB_LOGIC_DEVICES,
    TDB_LOGIC_PROBLEM_TYPE,
    TDB_LOGIC_SOLUTIONS,
    TDB_LOGIC_INDEX_ORDER,
    TDB_LOGIC_ROWS,
    TDB_LOGIC_RANGES,
    TDB_LOGIC_TILE_SELECTION,
    TDB_LOGIC_METRIC,
    TDB_LOGIC_LIBRARY_TYPE,
    TDB_LOGIC_DEFAULTS, /* in a classic file, the distance */
    TDB_LOGIC_PART_COUNT,
} tdb_logic_part;

/* Their keys in the dict vintage. */
extern const char *const tdb_logic_keys[TDB_LOGIC_PART_COUNT];

/* Starts as {0}. */
typedef struct {
    const char *path;
    const char *folder; /* its whole path, however `path` was typed; set by tdb_logic_locate */
    tdb_text text;
    bool is_mapped;
    tdb_arena arena;
    const tdb_node *root;
    const tdb_node *architecture; /* a list's third item; NULL in the dict vintage */
    const tdb_node *problem_type;
    const tdb_node *solutions;
    const tdb_node *defaults; /* may be NULL */
    tdb_text arch;
    uint32_t cus; /* 0 for any */
    bool uses_kd_tree;
    bool has_quoted_header; /* upstream then takes the arch from it, and nothing else */
    bool is_classic;
    tdb_logic_kind kind;   /* the library type, or a classic file's distance */
    const tdb_node *table; /* the rows as they are written; may be NULL */
    tdb_logic_row *rows;   /* in that order */
    size_t row_count;
} tdb_logic;

/* Call tdb_logic_close whether or not this succeeds. */
tdb_status tdb_logic_open(const tdb_host *host, const char *path, tdb_logic *logic,
                          tdb_error *error);
void tdb_logic_close(const tdb_host *host, tdb_logic *logic);

/* The same for a text that is there already. `needs` tells which keys of solutions are needed. */
tdb_status tdb_logic_read(const char *path, tdb_text text, tdb_yaml_filter needs, tdb_logic *logic,
                          tdb_error *error);

tdb_status tdb_logic_locate(const tdb_host *host, tdb_logic *logic, tdb_error *error);

/* Whether a file below a folder is one that upstream's build would read. */
bool tdb_is_logic_path(const char *path);

/* NULL when the file lacks it. */
const tdb_node *tdb_logic_get(const tdb_logic *logic, tdb_logic_part part);

static inline const tdb_node *tdb_logic_row_node(const tdb_logic *logic, const tdb_logic_row *row) {
    return &logic->table->children[row->source.position];
}

const char *tdb_kind_name(unsigned kind);
tdb_table_purpose tdb_logic_purpose(const tdb_logic *logic);
const char *tdb_logic_vintage(const tdb_logic *logic);

/* The solution's own value, else the file's default, else NULL. */
const tdb_node *tdb_logic_parameter(const tdb_logic *logic, const tdb_node *solution,
                                    const char *key);

/* Leaves `flag` alone when the key is absent or null. */
tdb_status tdb_logic_flag(const tdb_logic *logic, const tdb_node *mapping, const char *key,
                          bool *flag, tdb_error *error);

#define TDB_FAIL_AT(logic, node, error, ...)                                                       \
    tdb_blame(TDB_FAIL(error, TDB_ERROR_INPUT, __VA_ARGS__), error, (logic)->path, (node)->line)

#endif
