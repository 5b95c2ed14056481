/* A logic file, or one table of an installed library, as a .tdb file holds it; docs/file-format.md
 * has the parts. */
#ifndef TDB_HIPBLASLT_TABLE_H
#define TDB_HIPBLASLT_TABLE_H

#include "store/table.h"

#define TDB_HIPBLASLT "hipblaslt"

/* The two policies: hipBLASLt's own files, or rocBLAS's classic ones. */
static inline const char *tdb_hipblaslt_policy(bool is_classic) {
    return is_classic ? "rocblas" : "hipblaslt";
}

/* How the name of a file that an overlay adds starts. */
#define TDB_TUNED_STEM "TensileLibrary_Tuned_"

static inline bool tdb_is_tuned_file(const char *name) {
    return tdb_text_starts_with(tdb_text_of(name), TDB_TUNED_STEM);
}

#define TDB_PART_LOGIC TDB_TAG('L', 'O', 'G', 'I')
#define TDB_PART_SOLUTIONS TDB_TAG('S', 'O', 'L', 'S')
#define TDB_PART_CONDITIONS TDB_TAG('C', 'O', 'N', 'D')
#define TDB_PART_ROWS TDB_TAG('R', 'O', 'W', 'S')
#define TDB_PART_PLACE TDB_TAG('P', 'L', 'A', 'C')
#define TDB_PART_GATE TDB_TAG('G', 'A', 'T', 'E')
#define TDB_PART_NUMBERS TDB_TAG('N', 'U', 'M', 'S')
#define TDB_PART_WORDS TDB_TAG('W', 'O', 'R', 'D')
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
    /* Only installed libraries have the rest. */
    TDB_SINGLE,
    TDB_UNMODELLED, /* a node that tunedb does not know */
    TDB_UNREAD,     /* stands for the tables of a file that has yet to be read */
    TDB_UNREADABLE, /* and for those of one that is missing or damaged */
    TDB_LOGIC_KIND_COUNT,
} tdb_logic_kind;

static inline bool tdb_kind_is_distance(unsigned kind) {
    return kind >= TDB_EUCLIDEAN && kind <= TDB_RANDOM;
}

static inline bool tdb_kind_has_rows(unsigned kind) {
    return kind != TDB_PREDICTION && kind != TDB_FREE_SIZE && kind <= TDB_SINGLE;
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
    TDB_FOR_SOME_CALLS,     /* an installed table whose gate asks for a mode */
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
    TDB_IS_REPEATED = 128,      /* an earlier table of its installed file has it too */
};

/* A row of the COND and GATE parts: a byte for the kind, a byte for the index, and an i64 value.
 * docs/file-format.md tells what each kind keeps in them. */
typedef enum {
    TDB_SIZE_EQUAL,
    TDB_SIZE_ABOVE,
    TDB_SIZE_BELOW,
    TDB_SIZE_MULTIPLE,
    TDB_STRIDE_EQUAL,                          /* one for each of A, B, C and D */
    TDB_INTENSITY_FROM = TDB_STRIDE_EQUAL + 4, /* these two count thousandths of a flop per byte */
    TDB_INTENSITY_UP_TO,
    /* The rest are only in installed tables. A logic file leaves them to its solutions' values. */
    TDB_WITHIN_REACH,
    TDB_SPLIT_DEPTH,
    TDB_WORKGROUP_COUNT,
    TDB_XCC_SUITS,
    TDB_SYNCHRONIZER_FITS,
    TDB_WORKSPACE_FITS,
    TDB_LAUNCH_FITS,
    TDB_SAME_STRIDES,
    TDB_FACTOR_IS,
    TDB_UNKNOWN_CONDITION,
    /* A group is one condition, made of the rows after it in postfix order. */
    TDB_GROUP,
    TDB_BOTH,
    TDB_EITHER,
    TDB_NOT,
    /* These depend on no size. */
    TDB_CONSTANT,
    TDB_TRAIT_SERVES,
    TDB_MODE_IS,
    TDB_BIAS_TYPE_IN,
    TDB_BIAS_SOURCE_IN,
    TDB_ACTIVATION_IN,
    TDB_ARCH_IS, /* from here on they are about the hardware */
    TDB_CUS_EQUAL,
    TDB_CHIP_IS,
    TDB_CONDITION_KIND_COUNT,
    TDB_ASSERTION_COUNT = TDB_WITHIN_REACH,
} tdb_condition_kind;

#define TDB_CONDITION_SIZE 10

/* What the caller, its environment or the device has switched on. */
typedef enum {
    TDB_MODE_DETERMINISTIC,
    TDB_MODE_IN_PLACE,
    TDB_MODE_ONLY_VALU,
    TDB_MODE_APU,
    TDB_MODE_STOCHASTIC_ROUNDING,
    TDB_MODE_ALTERNATE_FP16,
    TDB_MODE_ALTERNATE_ROUNDING,
    TDB_MODE_CU_EFFICIENCY,
    TDB_MODE_GRID_TABLES,
    TDB_MODE_DECISION_TREES,
    TDB_MODE_STREAM_K_TABLES,
    TDB_MODE_NETWORKS,
    TDB_MODE_COUNT,
} tdb_mode;

/* The index of TDB_WORKSPACE_FITS. */
typedef enum {
    TDB_WORKSPACE_OF_ROCBLAS,
    TDB_WORKSPACE_IN_TILES,
    TDB_WORKSPACE_IN_ELEMENTS,
} tdb_workspace_rule;

/* The value of TDB_ARCH_IS: the first eight letters after "gfx". */
int64_t tdb_arch_key(tdb_text arch);

/* The PLAC part, which only an installed library's table has. */
typedef struct {
    uint8_t master_rank[4];  /* the order in which tables are asked: of its leaf in the master */
    uint8_t file_rank[4];    /* and then within the file that the leaf names */
    uint8_t word[4];         /* where WORD has the name of an unmodelled node, or a file's fault */
    uint8_t is_fallback;     /* no condition on the way to it names an arch */
    uint8_t is_for_any_type; /* or none names the operation and the types */
    uint8_t release;         /* ROCm's major version; 0 when it is unknown */
    uint8_t never_forwards;  /* this rocBLAS was built without hipBLASLt */
    uint8_t has_early_kd_tree; /* its node is from before files could ask for the kd-tree */
} tdb_table_place;

typedef struct {
    const tdb_table *table;
    tdb_logic_header header;
    tdb_bytes solutions;
    tdb_bytes conditions;
    const char *type_origin; /* the first origin among the files of its problem type */
    bool is_installed;
    tdb_table_place place;
    tdb_bytes gate; /* the conditions under which an installed table is asked */
} tdb_logic_table;

/* A name in the WORD part; empty for an offset that it does not have. */
const char *tdb_logic_table_word(const tdb_table *table, uint64_t offset);

static inline const char *tdb_logic_table_own_word(const tdb_logic_table *file) {
    return tdb_logic_table_word(file->table, tdb_load_u32(file->place.word));
}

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

/* By key, and then the faster first. */
static inline int tdb_compare_row_keys(const tdb_logic_row *first, const tdb_logic_row *second,
                                       unsigned kind) {
    const size_t ignored = tdb_kind_is_distance(kind) ? TDB_LOGIC_BATCH : SIZE_MAX;
    for (size_t column = 0; column < TDB_COUNT(first->size); column++) {
        if (first->size[column] != second->size[column] && column != ignored) {
            return first->size[column] < second->size[column] ? -1 : 1;
        }
    }
    return (first->speed < second->speed) - (first->speed > second->speed);
}

/* The same, and then by source: the order in which a logic file's rows are searched. An installed
 * table keeps equal rows as it stores them. */
int (*tdb_row_order(unsigned kind))(const void *, const void *);

/* The line of a row in its file; 0 when that is unknown. */
uint32_t tdb_logic_table_line(const tdb_table *table, uint32_t position);

#endif
