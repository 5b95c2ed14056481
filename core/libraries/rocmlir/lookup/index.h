/* rocMLIR's lists, with the relatives of every possible key worked out at open. */
#ifndef TDB_ROCMLIR_INDEX_H
#define TDB_ROCMLIR_INDEX_H

#include "libraries/best/lookup/best.h"
#include "libraries/rocmlir/lookup/list.h"
#include "libraries/rocmlir/lookup/policy.h"
#include "model/problem.h"

#define TDB_ROCMLIR_ENDING_SIZE 32
#define TDB_ROCMLIR_LIST_MAX 30 /* where `narrowing` cuts a list, unless it is told otherwise */

/* The compiler's operations are the first of tdb_operation. */
#define TDB_ROCMLIR_OPERATION_COUNT (TDB_CONV_GEMM + 1)

/* Where a search runs. The first three are the monolith's tables, and name a table's section. */
typedef enum {
    TDB_SECTION_NON_ACCEL,
    TDB_SECTION_ACCEL,
    TDB_SECTION_GEMM_GEMM,
    TDB_SECTION_ALL,  /* narrowing's one table */
    TDB_SECTION_GFX1, /* the part of it that serves non-accel queries */
    TDB_SECTION_COUNT,
} tdb_rocmlir_section;

typedef struct {
    uint64_t head; /* the key's first 8 bytes, big-endian, so that it sorts as the key does */
    const char *key;
    const tdb_rocmlir_list *list;
    bool regular;       /* the key is an arch shorter than 8 bytes, then the group's ending */
    bool other_kind;    /* its configs were tuned under another key or for another type */
    bool assumed_alias; /* an f16 list offered as bf16 */
} tdb_rocmlir_key;

/* The keys of a section that pass the compiler's test for one "_<op>_<dtype>" ending, sorted. */
typedef struct {
    const tdb_rocmlir_key *keys;
    size_t count;
    char ending[TDB_ROCMLIR_ENDING_SIZE];
} tdb_rocmlir_group;

/* The types that a key can name are those up to TDB_FP8, and TDB_FP4 in the place of "unset". */
#define TDB_ROCMLIR_TYPE_SLOTS (TDB_FP8 + 1)

static inline bool tdb_rocmlir_spells(tdb_type table_type) {
    return table_type <= TDB_FP8 || table_type == TDB_FP4;
}

static inline size_t tdb_rocmlir_type_slot(tdb_type table_type) {
    return table_type == TDB_FP4 ? 0 : (size_t)table_type;
}

typedef struct {
    tdb_rocmlir_policy default_policy;
    tdb_rocmlir_policy compiler_policy; /* the default if nothing had been generated */
    /* Every table, with its list as the context. The compiler's policies see no measured one. */
    const tdb_offer *offers;
    size_t offer_count;
    tdb_rocmlir_group groups[TDB_SECTION_COUNT][TDB_ROCMLIR_OPERATION_COUNT]
                            [TDB_ROCMLIR_TYPE_SLOTS];
    /* The bf16 groups of the monolith, had every f16 key without a twin an alias row. */
    tdb_rocmlir_group aliased[TDB_SECTION_ALL][TDB_ROCMLIR_OPERATION_COUNT];
} tdb_rocmlir_index;

tdb_status tdb_rocmlir_index_open(tdb_tables tables, tdb_arena *arena, const void **index,
                                  tdb_error *error);

const char *tdb_rocmlir_section_name(tdb_rocmlir_section section);

/* In place of an arch, in the key of a list that all GPUs with this unit share. */
const char *tdb_rocmlir_shared_arch(tdb_matrix_unit unit);

/* The operation as keys spell it. */
const char *tdb_rocmlir_operation_name(tdb_operation operation);

/* The monolith table in which upstream's generator puts a key. */
tdb_rocmlir_section tdb_rocmlir_usual_section(const tdb_table_info *table);

/* The first `length` bytes, or 8, of at least 8. */
static inline uint64_t tdb_rocmlir_head(const char *bytes, size_t length) {
    const uint64_t head = __builtin_bswap64(tdb_load_u64((const uint8_t *)bytes));
    return length < 8 ? head & ~(UINT64_MAX >> (8 * length)) : head;
}

#endif
