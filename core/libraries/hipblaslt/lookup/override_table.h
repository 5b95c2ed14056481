/* A user's file of picks that come before the tables, as a .tdb file holds it; docs/file-format.md
 * has the parts. */
#ifndef TDB_HIPBLASLT_OVERRIDE_TABLE_H
#define TDB_HIPBLASLT_OVERRIDE_TABLE_H

#include "libraries/hipblaslt/lookup/request.h"

#define TDB_PART_OVERRIDES TDB_TAG('O', 'V', 'E', 'R')
#define TDB_PART_PICKS TDB_TAG('P', 'I', 'C', 'K')

/* The arch of the table of a file that names none. */
#define TDB_ANY_ARCH "any"

typedef enum {
    TDB_HIPBLASLT_OVERRIDES,
    TDB_ROCBLAS_OVERRIDES,
    TDB_TUNABLEOP_RESULTS,
    TDB_OVERRIDE_KIND_COUNT,
} tdb_override_kind;

/* Why its reader takes no row of a file. */
typedef enum {
    TDB_FILE_IS_OBEYED,
    TDB_LACKS_VERSION_LINE,
    TDB_HAS_CARRIAGE_RETURNS,
    TDB_LACKS_VALIDATORS,
    TDB_HAS_OLD_LAYOUT,
    TDB_IS_OF_OTHER_BUILD,
    TDB_FILE_FAULT_COUNT,
} tdb_file_fault;

/* The OVER part. */
typedef struct {
    uint8_t kind;
    uint8_t fault;
    uint8_t is_stamp_unchecked; /* its version line or validators are taken on trust */
} tdb_override_header;

/* What a kind of file does not compare is 0. Numbers are little-endian. */
typedef struct {
    uint8_t operations[2]; /* 0 for N, 1 for T or C */
    uint8_t types[3];      /* of A, B and C */
    uint8_t compute;       /* a tdb_compute; for rocBLAS, whether it is wider than A */
    uint8_t beta;          /* a tdb_factor_value */
    uint8_t bias;
    uint8_t scale;
    uint8_t sizes[TDB_LOGIC_COLUMNS][8];
    uint8_t leading[3][8];
    uint8_t strides[3][8];
} tdb_override_key;

typedef enum {
    TDB_RUN_BY_HIPBLASLT,
    TDB_RUN_BY_ROCBLAS,
    TDB_RUN_AS_USUAL, /* TunableOp's Default */
} tdb_runner;

/* The PICK part has these by the bytes of their keys, and then in the order in which they count. */
typedef struct {
    tdb_override_key key;
    uint8_t runner;
    uint8_t solution[4]; /* signed, as the file has it */
    uint8_t line[4];
} tdb_override_row;

typedef struct {
    const tdb_table *table; /* NULL where the sources have no file of a kind */
    tdb_override_header header;
    const tdb_override_row *rows;
    size_t row_count;
} tdb_override_table;

static inline bool tdb_is_override_table(const tdb_table *table) {
    return tdb_table_part(table, TDB_PART_OVERRIDES).size > 0;
}

tdb_status tdb_override_table_open(const tdb_table *table, tdb_override_table *opened,
                                   tdb_error *error);

static inline int64_t tdb_override_solution(const tdb_override_row *row) {
    return (int32_t)tdb_load_u32(row->solution);
}

static inline int64_t tdb_key_number(const uint8_t place[8]) {
    return (int64_t)tdb_load_u64(place);
}

void tdb_store_key_number(uint8_t place[8], int64_t number);

/* The key under which a kind of file has the request. rocBLAS's is that of gemm_ex and its batched
 * forms. False for a request that is never looked up in such a file. */
bool tdb_make_override_key(tdb_override_kind kind, const tdb_blas_request *request,
                           tdb_override_key *key);

/* The first row whose key starts with the same `size` bytes, or NULL. */
const tdb_override_row *tdb_find_override(const tdb_override_table *file,
                                          const tdb_override_key *key, size_t size);

#endif
