/* The steps of a hipBLASLt trail, and the details that they carry. */
#ifndef TDB_HIPBLASLT_LOOKUP_STEPS_H
#define TDB_HIPBLASLT_LOOKUP_STEPS_H

#include "libraries/hipblaslt/lookup/index.h"
#include "libraries/hipblaslt/lookup/rules.h"

enum {
    TDB_HIPBLASLT_NO_GEMM, /* about what the problem is instead */
    TDB_HIPBLASLT_OTHER_CALLER,
    TDB_HIPBLASLT_TABLE_ONLY, /* about the table */
    TDB_HIPBLASLT_ZERO_ALPHA,
    TDB_HIPBLASLT_ENCODING,
    TDB_HIPBLASLT_ANY_MULTIPLY,
    TDB_HIPBLASLT_NO_ARCH, /* about the arch */
    TDB_HIPBLASLT_OTHER_CUS,
    TDB_HIPBLASLT_OTHER_CHIP,
    TDB_HIPBLASLT_HARDWARE,
    TDB_HIPBLASLT_NO_TYPE,
    TDB_HIPBLASLT_OTHER_TYPE,
    TDB_HIPBLASLT_SWITCHED_OFF,
    TDB_HIPBLASLT_TIE, /* about the rival table */
    TDB_HIPBLASLT_POOL,
    TDB_HIPBLASLT_NO_ROW,
    TDB_HIPBLASLT_MODEL_DECIDES,
    TDB_HIPBLASLT_FOLDED,
    TDB_HIPBLASLT_KD_CRASH,
    TDB_HIPBLASLT_KD_OVERFLOW, /* about the table */
    TDB_HIPBLASLT_KD_EMPTY,
    TDB_HIPBLASLT_REJECTED,
    TDB_HIPBLASLT_MORE_REJECTED,
    TDB_HIPBLASLT_FOUND,
    TDB_HIPBLASLT_ROW,
    TDB_HIPBLASLT_DISTANCE,
    TDB_HIPBLASLT_ESTIMATED,
    TDB_HIPBLASLT_ASSUMED_CUS,
    TDB_HIPBLASLT_RETRY_F32,
    TDB_HIPBLASLT_ASSUMED,
    TDB_HIPBLASLT_NO_MASTER,
    TDB_HIPBLASLT_FALLBACK_TABLES,
    TDB_HIPBLASLT_CLOSED_GATE,
    TDB_HIPBLASLT_UNKNOWN_NODE,
    TDB_HIPBLASLT_UNKNOWN_PREDICATE,
    TDB_HIPBLASLT_UNREAD, /* about the file */
    TDB_HIPBLASLT_UNREADABLE,
    TDB_HIPBLASLT_UNTUNED,
    TDB_HIPBLASLT_DEFAULT_BIAS, /* about the type */
    TDB_HIPBLASLT_ASSUMED_CALL,
    TDB_HIPBLASLT_ASSUMED_OPERANDS,
    TDB_HIPBLASLT_MIXED_SOURCES,
    TDB_HIPBLASLT_FORWARDED,
    TDB_HIPBLASLT_FORWARDED_UNSEEN,
    TDB_HIPBLASLT_HANDED_BACK,
    TDB_HIPBLASLT_GEMV,
    TDB_HIPBLASLT_OVERRIDE,
    TDB_HIPBLASLT_STEP_COUNT,
};

typedef struct {
    const char *arch;
    bool uses_classic_tables;
} tdb_other_caller_step;

typedef struct {
    const char *arch;
    uint8_t type;
} tdb_encoding_step;

typedef struct {
    uint8_t type_a, type_b;
} tdb_any_multiply_step;

typedef struct {
    uint8_t operation_a, operation_b; /* 0 is N, 1 is T, 2 is C */
    uint8_t type_a, type_b, type_d;
    bool is_installed;
} tdb_no_type_step;

typedef struct {
    const tdb_branch *branches; /* all of the arch */
    uint32_t branch_count;
    uint32_t device_cus; /* 0 when unknown */
} tdb_other_cus_step;

/* Of TDB_HIPBLASLT_HARDWARE and TDB_HIPBLASLT_OTHER_CHIP. A count or chip of 0 is any, or unknown.
 */
typedef struct {
    const char *arch;
    uint32_t table_cus, device_cus;
    unsigned table_chips, device_chip;
    bool has_own_tables; /* for the device's CU count */
} tdb_hardware_step;

typedef struct {
    const char *table;
    tdb_trait trait; /* the first that does not fit */
    uint8_t offered, asked;
    uint32_t offered_bias_types;
    uint8_t asked_bias_type;
} tdb_other_type_step;

typedef struct {
    const char *table;
    unsigned purpose; /* 0 when it is the table's kind that is skipped */
} tdb_switched_off_step;

/* Of TDB_HIPBLASLT_POOL, _NO_ROW, _MODEL_DECIDES and _FOUND: the search of one table. */
typedef struct {
    const char *table;
    unsigned kind;
    uint32_t files, rows;
    uint32_t accepted, rejected; /* solutions */
    uint32_t earlier_candidates; /* from other tables */
    bool used_kd_tree;
    bool is_fallback; /* a model has decided already */
} tdb_searched_step;

typedef struct {
    int64_t batch;
    int64_t new_size;
    unsigned column;
} tdb_folded_step;

typedef struct {
    const char *table;
    int64_t m, n;
} tdb_kd_crash_step;

typedef struct {
    const char *table;
    uint32_t solution, row;
    tdb_verdict verdict;
    bool is_first;
    bool
        is_installed; /* so its position is an entry, and not what users call a solution's number */
} tdb_rejected_solution_step;

typedef struct {
    const char *origin;
    const tdb_logic_row *range; /* NULL unless the row is a Range's */
    uint32_t row, solution;
    int64_t line; /* 0 in an installed file */
} tdb_winning_row_step;

typedef struct {
    const tdb_problem *problem;
    int64_t tuned[TDB_LOGIC_COLUMNS];
} tdb_distance_step;

/* Of TDB_HIPBLASLT_ESTIMATED and TDB_HIPBLASLT_ASSUMED_CUS. */
typedef struct {
    uint32_t solution;
    uint32_t assumed_cus;
} tdb_uncertain_solution_step;

typedef struct {
    bool is_packed, has_ample_workspace, allows_atomics;
} tdb_assumed_step;

typedef struct {
    const char *file;
    tdb_verdict verdict;
    uint8_t asked; /* the trait or the bias type that the verdict is about */
} tdb_closed_gate_step;

/* Of TDB_HIPBLASLT_UNKNOWN_NODE, _UNKNOWN_PREDICATE, _UNREADABLE and _NO_MASTER. */
typedef struct {
    const char *file; /* or the arch that has none */
    const char *name; /* of the node or predicate, or the file's fault */
    bool is_classic;
    bool is_master;
    bool has_pick; /* from an earlier table */
} tdb_obstacle_step;

typedef struct {
    uint32_t solutions;
    uint32_t earlier_candidates;
} tdb_untuned_step;

typedef struct {
    uint64_t workspace;
    uint32_t release; /* 0 when it does not matter, or is known */
    bool has_default_workspace;
    bool has_default_atomics, allows_atomics;
    bool is_packed;
    bool has_overrides;
} tdb_assumed_call_step;

typedef enum {
    TDB_FILE_IS_IGNORED,
    TDB_FILE_IS_FOR_OTHER_ARCH,
    TDB_NO_ROW_MATCHES,
    TDB_ROW_HAS_OTHER_STRIDES,
    TDB_ROW_IS_DEFAULT,
    TDB_ROW_IS_TAKEN,
    TDB_ROW_IS_UNKNOWN,
    TDB_ROW_DOES_NOT_SUIT,
    TDB_ROW_NEEDS_TABLES,
    TDB_ROW_IS_NOT_TENSILES,
} tdb_override_outcome;

typedef struct {
    const char *file;
    tdb_override_header header;
    tdb_override_outcome outcome;
    uint8_t runner; /* these three are of the row, if there is one */
    uint32_t line;
    int64_t solution;
} tdb_override_step;

#endif
