/* One logic file of hipBLASLt, in either vintage, or a classic one of rocBLAS. */
#ifndef TDB_HIPBLASLT_LOGIC_H
#define TDB_HIPBLASLT_LOGIC_H

#include "support/host.h"
#include "support/yaml.h"

enum {
    TDB_LOGIC_M,
    TDB_LOGIC_N,
    TDB_LOGIC_BATCH,
    TDB_LOGIC_K,
};

typedef struct {
    int64_t size[8];   /* a Range row has a lowest and a highest for each of the four */
    uint32_t solution; /* a position in the solutions */
    uint32_t line;
} tdb_logic_row;

/* Starts as {0}. */
typedef struct {
    const char *path;
    tdb_text text;
    tdb_arena arena;
    const tdb_yaml *root;
    const tdb_yaml *architecture; /* a list's third item; NULL in the dict vintage */
    const tdb_yaml *problem_type;
    const tdb_yaml *solutions;
    const tdb_yaml *defaults; /* may be NULL */
    tdb_text arch;
    uint32_t cus; /* 0 for any */
    bool uses_kd_tree;
    bool has_quoted_header; /* upstream then takes the arch from it, and nothing else */
    bool is_classic;
    const char *kind; /* the library type, or a classic file's distance */
    tdb_logic_row *rows;
    size_t row_count;
} tdb_logic;

/* Call tdb_logic_close whether or not this succeeds. */
tdb_status tdb_logic_open(const tdb_host *host, const char *path, tdb_logic *logic,
                          tdb_error *error);
void tdb_logic_close(const tdb_host *host, tdb_logic *logic);

const char *tdb_logic_vintage(const tdb_logic *logic);

/* The solution's own value, else the file's default, else NULL. */
const tdb_yaml *tdb_logic_parameter(const tdb_logic *logic, const tdb_yaml *solution,
                                    const char *key);

/* Leaves `flag` alone when the key is absent or null. */
tdb_status tdb_logic_flag(const tdb_logic *logic, const tdb_yaml *mapping, const char *key,
                          bool *flag, tdb_error *error);

#define TDB_FAIL_AT(logic, node, error, ...)                                                       \
    tdb_blame(TDB_FAIL(error, TDB_ERROR_INPUT, __VA_ARGS__), error, (logic)->path, (node)->line)

#endif
