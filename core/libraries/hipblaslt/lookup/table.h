/* One logic file as a .tdb file holds it; docs/file-format.md has the parts. */
#ifndef TDB_HIPBLASLT_TABLE_H
#define TDB_HIPBLASLT_TABLE_H

#include "store/table.h"

#define TDB_PART_LOGIC TDB_TAG('L', 'O', 'G', 'I')
#define TDB_PART_SOLUTIONS TDB_TAG('S', 'O', 'L', 'S')
#define TDB_PART_CONDITIONS TDB_TAG('C', 'O', 'N', 'D')
#define TDB_PART_ROWS TDB_TAG('R', 'O', 'W', 'S')
#define TDB_PART_LINES TDB_TAG('l', 'i', 'n', 'e')

#define TDB_MAX_ROW_SIZE ((int64_t)1 << 60)
#define TDB_MAX_POOL_ROWS 10000000

/* The columns of a size. */
enum {
    TDB_LOGIC_M,
    TDB_LOGIC_N,
    TDB_LOGIC_BATCH,
    TDB_LOGIC_K,
    TDB_LOGIC_COLUMNS,
};

/* In the order in which the tables of one problem type are tried. */
typedef enum {
    TDB_EQUALITY,
    TDB_RANGE,
    TDB_PREDICTION,
    TDB_GRID_BASED,
    TDB_EUCLIDEAN,
    TDB_MANHATTAN,
    TDB_RATIO,
    TDB_JSD,
    TDB_RANDOM,
    TDB_FREE_SIZE,
    TDB_LOGIC_KIND_COUNT,
} tdb_logic_kind;

static inline bool tdb_kind_is_distance(unsigned kind) {
    return kind >= TDB_EUCLIDEAN && kind <= TDB_RANDOM;
}

static inline bool tdb_kind_has_rows(unsigned kind) {
    return kind != TDB_PREDICTION && kind != TDB_FREE_SIZE;
}

/* What a file is for, or a request asks: a byte each. Types are tdb_types. */
typedef enum {
    /* Equal on both sides. An operation is 0 for N, 1 for T and 2 for C. */
    TDB_TRAIT_OPERATION_A,
    TDB_TRAIT_OPERATION_B,
    TDB_TRAIT_TYPE_A,
    TDB_TRAIT_TYPE_B,
    TDB_TRAIT_TYPE_D,
    TDB_TRAIT_TYPE_C,
    TDB_TRAIT_XF32,
    TDB_TRAIT_MULTIPLY_A,
    TDB_TRAIT_MULTIPLY_B,
    TDB_TRAIT_WIDE_SUM, /* HighPrecisionAccumulate */
    TDB_TRAIT_GRADIENT,
    TDB_TRAIT_AUX,
    TDB_TRAIT_POINTER_ARRAY,
    TDB_TRAIT_GROUPED,
    TDB_TRAIT_SPARSE,
    TDB_TRAIT_SWIZZLE_A,
    TDB_TRAIT_SWIZZLE_B,
    TDB_TRAIT_NO_GUARD,
    TDB_TRAIT_BLOCK_SCALE_A,
    TDB_TRAIT_BLOCK_SCALE_B,
    /* A file may offer these beyond what is asked. */
    TDB_TRAIT_BIAS,
    TDB_TRAIT_SCALE_AB, /* a tdb_scale */
    TDB_TRAIT_SCALE_CD,
    TDB_TRAIT_ALPHA_VECTOR,
    TDB_TRAIT_ACTIVATION, /* 1 for the set `all`, 2 for `hipblaslt_all` */
    TDB_TRAIT_USER_ARGUMENTS,
    /* Files that differ only from here on are pooled. */
    TDB_TRAIT_COMPUTE,
    TDB_TRAIT_ACTIVATION_COMPUTE,
    TDB_TRAIT_AUX_TYPE,
    TDB_TRAIT_BIAS_SOURCE,
    TDB_TRAIT_AMAX,
    TDB_TRAIT_NO_BETA,
    TDB_TRAIT_COUNT,
    TDB_OFFERED_TRAITS = TDB_TRAIT_BIAS,
    TDB_POOLED_TRAITS = TDB_TRAIT_COMPUTE,
} tdb_trait;

/* Tensile's type number plus this stands for a type that no request can have. */
#define TDB_FOREIGN_TYPES 128

typedef enum {
    TDB_FOR_ANY_CALL,
    TDB_FOR_STREAM_K,       /* its metric is ExperimentalStreamK */
    TDB_FOR_ALTERNATE_FP16, /* rocBLAS takes it only for calls with a flag that is not modelled */
} tdb_table_purpose;

/* The LOGI part. */
typedef struct {
    uint8_t kind;
    uint8_t is_classic;
    uint8_t uses_kd_tree;
    uint8_t purpose; /* a tdb_table_purpose */
    uint8_t chips;   /* a bit for each of tdb_chip_ids; 0 for any */
    uint8_t traits[TDB_TRAIT_COUNT];
    uint8_t bias_types[4]; /* a bit for each tdb_type */
    uint8_t row_count[4];
} tdb_logic_header;

/* The PCI ids of gfx950, ascending. Every other one falls back to the first. */
#define TDB_CHIP_COUNT 8
extern const uint16_t tdb_chip_ids[TDB_CHIP_COUNT];

/* 0 for an unknown id. */
uint8_t tdb_chip_bit(uint64_t id);

/* What the SOLS part has of each solution, as 32-bit integers. */
typedef enum {
    TDB_SOLUTION_TILE_M,
    TDB_SOLUTION_TILE_N,
    TDB_SOLUTION_DEPTH,
    TDB_SOLUTION_INSTRUCTION, /* M, N, K and blocks */
    TDB_SOLUTION_WORKGROUP = TDB_SOLUTION_INSTRUCTION + 4,
    TDB_SOLUTION_SPLIT = TDB_SOLUTION_WORKGROUP + 3,
    TDB_SOLUTION_STREAM_K,
    TDB_SOLUTION_READ_WIDTH_A,
    TDB_SOLUTION_READ_WIDTH_B,
    TDB_SOLUTION_MULTIPLE_M,
    TDB_SOLUTION_MULTIPLE_N,
    TDB_SOLUTION_MULTIPLE_K,
    TDB_SOLUTION_XCC,
    TDB_SOLUTION_XCC_GROUP,
    TDB_SOLUTION_WORKSPACE_C,
    TDB_SOLUTION_WORKSPACE_BIAS,
    TDB_SOLUTION_FLAGS,
    TDB_SOLUTION_CONDITIONS_END, /* its conditions start where the previous solution's end */
    TDB_SOLUTION_VALUE_COUNT,
} tdb_solution_value;

enum {
    TDB_BUFFER_LOAD = 1,
    TDB_BUFFER_STORE = 2,
    TDB_ACCUMULATES = 4,     /* _GlobalAccumulation is set */
    TDB_MULTIPLE_BUFFER = 8, /* and is MultipleBuffer */
    TDB_STREAM_K_ATOMIC = 16,
    TDB_COUNTS_WORKGROUPS = 32, /* KernArgsVersion is 1 or more */
    TDB_IS_ESTIMATED = 64,      /* it has a condition that the file does not settle */
};

/* A row of the COND part: a byte for the kind, a byte for the index, and an i64 value. */
typedef enum {
    TDB_SIZE_EQUAL,
    TDB_SIZE_ABOVE,
    TDB_SIZE_BELOW,
    TDB_SIZE_MULTIPLE,
    TDB_STRIDE_EQUAL,                          /* one for each of A, B, C and D */
    TDB_INTENSITY_FROM = TDB_STRIDE_EQUAL + 4, /* these two count thousandths of a flop per byte */
    TDB_INTENSITY_UP_TO,
    TDB_CONDITION_KIND_COUNT,
} tdb_condition_kind;

#define TDB_CONDITION_SIZE 10

typedef struct {
    const tdb_table *table;
    tdb_logic_header header;
    tdb_bytes solutions;
    tdb_bytes conditions;
    const char *type_origin; /* the first origin among the files of its problem type */
} tdb_logic_table;

/* Validates all but the rows. */
tdb_status tdb_logic_table_open(const tdb_table *table, tdb_logic_table *logic, tdb_error *error);

static inline int32_t tdb_solution_get(const uint8_t *solutions, uint32_t solution,
                                       unsigned value) {
    return (int32_t)tdb_load_u32(solutions +
                                 4 * ((size_t)solution * TDB_SOLUTION_VALUE_COUNT + value));
}

/* Where a row is from. */
typedef struct {
    uint32_t position; /* in its file */
    uint16_t solution;
    uint16_t member; /* which file of the pool */
} tdb_row_source;

typedef struct {
    int64_t
        size[2 * TDB_LOGIC_COLUMNS]; /* a Range row has a lowest and a highest for each column */
    double speed;
    tdb_row_source source;
} tdb_logic_row;

static inline size_t tdb_row_width(unsigned kind) {
    return kind == TDB_RANGE ? 2 * TDB_LOGIC_COLUMNS : TDB_LOGIC_COLUMNS;
}

/* Decodes as many rows as the header counts. False when they are malformed. */
bool tdb_logic_table_rows(const tdb_logic_table *logic, uint16_t member, tdb_logic_row *rows);

/* The order in which a table of this kind is searched. */
int (*tdb_row_order(unsigned kind))(const void *, const void *);

/* The line of a row in its file; 0 when that is unknown. */
uint32_t tdb_logic_table_line(const tdb_table *table, uint32_t position);

#endif
