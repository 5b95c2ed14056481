/* What an application embeds: open a .tdb file, and ask which config a problem gets on a device.
 *
 * Nothing here does I/O or keeps global state. Only tdb_open allocates. An open database is
 * immutable, so any number of threads may query it at once.
 *
 * Zero always selects the default, so start each struct from `{0}` or from its init function. New
 * fields and options are set by name, and need no new members. Should a struct still grow, it grows
 * at its end, and that release gives the shared libraries a new soname. */
#ifndef TUNEDB_LOOKUP_H
#define TUNEDB_LOOKUP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The shared libraries export what is declared here, and nothing else. */
#pragma GCC visibility push(default)

/* Errors */

typedef enum {
    TDB_OK,
    TDB_ERROR_USAGE,       /* an argument or option is wrong */
    TDB_ERROR_INPUT,       /* a file or problem cannot be read as what it should be */
    TDB_ERROR_UNSUPPORTED, /* a format or version that is recognised but not handled */
    TDB_ERROR_DAMAGED,     /* a .tdb file fails validation */
    TDB_ERROR_LIMIT,       /* input is past a stated limit */
    TDB_ERROR_IO,
    TDB_ERROR_MEMORY,
} tdb_status;

/* Filled when a call fails. Every `error` argument may be NULL. */
typedef struct {
    tdb_status status;
    uint64_t line;  /* from 1; 0 when no line is to blame */
    char file[512]; /* empty when no file is to blame */
    char message[768];
} tdb_error;

/* "usage", "input" and so on. */
const char *tdb_status_name(tdb_status status);

/* Devices */

typedef struct tdb_arch tdb_arch;

typedef struct {
    char arch[32];         /* lower case, without triple or features: "gfx942" */
    char product[64];      /* "MI300X"; empty when unknown */
    uint32_t cus;          /* 0 when unknown */
    uint32_t chiplets;     /* 0 when unknown */
    const tdb_arch *facts; /* private; NULL for an arch of no known family */
    bool is_respelled; /* the arch was given in capitals or after a triple, as no GPU reports it */
    char name[64];     /* may be set to the driver's name, or to the arch with "xnack+" */
    char given_arch[32]; /* "gfx1030w", when that was read as another name; usually empty */
} tdb_device;

/* Describes a device by its arch ("amdgcn-amd-amdhsa:gfx942:sramecc+:xnack-"), its product name
 * ("AMD Instinct MI300X VF"), or both; either may be NULL. A known product supplies the arch, and
 * the CU count when `cus` is 0. */
tdb_status tdb_device_init(tdb_device *device, const char *arch, const char *product, uint32_t cus,
                           tdb_error *error);

/* Problems. The values of these enums are stored in .tdb files. */

typedef enum {
    TDB_GEMM,
    TDB_CONV,
    TDB_ATTENTION,
    TDB_GEMM_GEMM,
    TDB_CONV_GEMM,
    TDB_SCAN,      /* an inclusive sum */
    TDB_PRIMITIVE, /* any other of rocPRIM's algorithms, which the problem names */
    TDB_MOE,       /* a mixture-of-experts layer; all its fields are set by name */
    TDB_CONV3D,    /* `conv` holds its height and width; the fields of its depth are set by name */
} tdb_operation;

typedef enum {
    TDB_TYPE_UNSET,
    TDB_F32,
    TDB_F16,
    TDB_BF16,
    TDB_I8,
    TDB_FP8, /* e4m3 in the device's own encoding */
    TDB_BF8, /* e5m2 in the device's own encoding */
    TDB_FP8_FNUZ,
    TDB_BF8_FNUZ,
    TDB_FP8_OCP,
    TDB_BF8_OCP,
    TDB_FP4,
    TDB_F64,
    TDB_I32,
    TDB_F32_COMPLEX,
    TDB_F64_COMPLEX,
    TDB_FP6, /* e2m3 */
    TDB_BF6, /* e3m2 */
    TDB_I16, /* from here to TDB_STRUCT: only for scans and other primitives */
    TDB_I64,
    TDB_I128,
    TDB_F128,
    TDB_STRUCT, /* any other type that is no float; the problem gives its size */
    TDB_I4,     /* only for TDB_MOE */
} tdb_type;

typedef enum {
    TDB_FORWARD,
    TDB_BACKWARD_DATA,
    TDB_BACKWARD_WEIGHT,
} tdb_direction;

typedef enum {
    TDB_COMPUTE_DEFAULT, /* f64 for f64, i32 for i8, else f32 */
    TDB_COMPUTE_F32,
    TDB_COMPUTE_F64,
    TDB_COMPUTE_F16,
    TDB_COMPUTE_I32,
    TDB_COMPUTE_XF32,
    TDB_COMPUTE_F32_F16, /* from here on: f32, with the inputs converted before they multiply */
    TDB_COMPUTE_F32_BF16,
    TDB_COMPUTE_F32_FP8,
    TDB_COMPUTE_F32_BF8,
    TDB_COMPUTE_F32_FP8_BF8,
    TDB_COMPUTE_F32_BF8_FP8,
} tdb_compute;

typedef enum {
    TDB_SCALE_NONE,
    TDB_SCALE_SCALAR,
    TDB_SCALE_VECTOR,
    TDB_SCALE_BLOCK,
} tdb_scale;

typedef enum {
    TDB_ACTIVATION_NONE,
    TDB_ACTIVATION_RELU,
    TDB_ACTIVATION_GELU,
    TDB_ACTIVATION_SWISH,
    TDB_ACTIVATION_CLAMP,
    TDB_ACTIVATION_SIGMOID,
} tdb_activation;

/* In place of a tdb_type: whichever the kernel takes. */
#define TDB_ANY_TYPE 255

/* What a BLAS call has beyond the product. Only hipBLASLt's and rocBLAS's tables depend on it. */
typedef struct {
    int64_t leading[4]; /* the leading dimensions of A, B, C and D; 0: packed */
    int64_t strides[4]; /* from one batch to the next; 0: packed */
    int64_t split_k;    /* in place of the kernel's own */
    uint8_t conjugate_a, conjugate_b;
    uint8_t type_c;  /* a tdb_type; unset: the result's */
    uint8_t compute; /* a tdb_compute */
    uint8_t zero_alpha, nonzero_beta;
    uint8_t bias, aux;        /* each a tdb_type or TDB_ANY_TYPE; unset: there is none */
    uint8_t bias_source;      /* 0 is D, 1 is A, 2 is B */
    uint8_t activation;       /* a tdb_activation */
    uint8_t scale_a, scale_b; /* each a tdb_scale */
    uint8_t scale_c, scale_d, alpha_vector, amax, gradient;
    uint8_t swizzle_a, swizzle_b;
    uint8_t sparse; /* 1 is A, 2 is B */
    uint8_t grouped, pointer_array;
    uint8_t reserved[2];
} tdb_blas;

/* Also describes gemm+gemm, whose second product has `o` columns. */
typedef struct {
    int64_t m, n, k, g, o;
    int64_t trans_a, trans_b, trans_c, trans_o;
    int64_t scaled, trans_scale_a, trans_scale_b;
    tdb_blas blas;
} tdb_gemm;

/* Also describes conv+gemm. `c` and `k` are totals over all groups. A layout lists the dimensions
 * in memory order, padded with zero bytes: G groups, N batch or output channels, C channels,
 * 0 height, 1 width. */
typedef struct {
    int64_t direction; /* a tdb_direction */
    char filter_layout[8], input_layout[8], output_layout[8];
    int64_t n, c, h, w, k, y, x, groups;
    int64_t dilation_h, dilation_w, stride_h, stride_w;
    int64_t pad_top, pad_left, pad_bottom, pad_right;
    int64_t o, trans_c, trans_o;
} tdb_conv;

typedef struct {
    int64_t g, seq_len_q, seq_len_k, head_dim_qk, head_dim_v, num_heads_q, num_heads_kv, split_kv;
    int64_t trans_q, trans_k, trans_v, trans_o;
    int64_t causal, return_lse, scale, bias, trans_bias, sliding_window;
} tdb_attention;

/* A scan or another primitive. Its `type_b` is the second type, such as that of the values beside
 * keys; unset, there is none. */
typedef struct {
    int64_t n;                         /* items */
    int64_t channels, active_channels; /* of a histogram; 0 active ones means all */
    int64_t size, size_b;              /* the bytes of a TDB_STRUCT; else 0 */
    char algorithm[48];                /* "scan_by_key"; empty for TDB_SCAN */
} tdb_primitive;

/* Flags are 0 or 1. */
typedef struct {
    tdb_operation operation;
    tdb_type type;     /* of operand A, the filter or Q */
    tdb_type type_b;   /* unset: the same as `type` */
    tdb_type type_out; /* unset: i32 for i8, f32 for floats of up to 8 bits, else `type` */
    union {
        tdb_gemm gemm;
        tdb_conv conv;
        tdb_attention attention;
        tdb_primitive primitive;
    };
    int64_t named[16]; /* private: the fields that are set by name */
} tdb_problem;

/* Sets every field to its default. The caller then fills in the sizes. */
void tdb_problem_init(tdb_problem *problem, tdb_operation operation, tdb_type type);

/* These three reach any field by the name that `tunedb problems` gives it. A flag is 0 or 1, and a
 * choice is its position in that list. A trailing padding that equals the leading one follows it.
 */
tdb_status tdb_problem_set(tdb_problem *problem, const char *name, int64_t value, tdb_error *error);
tdb_status tdb_problem_choose(tdb_problem *problem, const char *name, const char *choice,
                              tdb_error *error);
tdb_status tdb_problem_get(const tdb_problem *problem, const char *name, int64_t *value,
                           tdb_error *error);

/* Fails unless every field is in range and the sizes agree. A query's problem must pass. */
tdb_status tdb_problem_check(const tdb_problem *problem, tdb_error *error);

/* Databases */

typedef struct tdb_db tdb_db;

/* Validates the whole file, then borrows `bytes`, which must stay unchanged until tdb_close and
 * need no alignment. On failure *db is NULL. */
tdb_status tdb_open(const void *bytes, size_t size, tdb_db **db, tdb_error *error);

/* The lookup rules of one library. TDB_DECLARE_LIBRARY(custom); declares tdb_library_custom(),
 * and likewise for any other name that `tunedb tables` shows. */
typedef struct tdb_library tdb_library;
#ifdef __cplusplus
#define TDB_DECLARE_LIBRARY(name)                                                                  \
    extern "C" __attribute__((visibility("default"))) const tdb_library *tdb_library_##name()
#else
#define TDB_DECLARE_LIBRARY(name)                                                                  \
    __attribute__((visibility("default"))) const tdb_library *tdb_library_##name(void)
#endif

/* As tdb_open, but with only these libraries, so that a program links no other. A file that has
 * tables of another is refused. */
tdb_status tdb_open_with(const tdb_library *const *libraries, size_t library_count,
                         const void *bytes, size_t size, tdb_db **db, tdb_error *error);

/* `db` may be NULL. */
void tdb_close(tdb_db *db);

/* Queries */

typedef enum {
    TDB_AUTOMATIC,
    TDB_YES,
    TDB_NO,
} tdb_choice;

/* What rocMLIR takes from its environment, its function attributes and its version. */
typedef struct {
    tdb_choice accel;  /* use the matrix units; automatic: as arch and type imply */
    bool has_list_max; /* false: `narrowing` keeps 30 entries */
    uint32_t list_max; /* ROCMLIR_QUICK_TUNING_LIST_MAX */
    bool strict_kpack; /* switch the kpack relaxation off */
    bool alias_bf16;   /* `monolith`: every f16 key without a bf16 twin serves bf16 too */
    bool fused_reduction;
    uint32_t schedule_version; /* 1 to 4; 0 means 1 */
} tdb_rocmlir_options;

/* What hipBLASLt takes from its environment, its caller and the device. */
typedef struct {
    tdb_choice kd_tree; /* automatic: as each file says */
    uint32_t chip_id;   /* a gfx950's PCI id; 0: the product's, else 0x75a0 */
    bool has_workspace; /* false: the default for installed tables, and ample for others */
    uint64_t workspace_bytes;
    bool deterministic;
    bool stream_k_tables;  /* TENSILE_SOLUTION_SELECTION_METHOD=2 */
    bool prediction_first; /* TENSILE_PREDICTION_LIB: Equality and Range tables are skipped */
    bool keep_batch;       /* TENSILE_GRIDBASED_BATCH_EXP: the batch is never folded */
    uint32_t reject_every; /* also reject solutions whose position is a multiple of this */
} tdb_hipblaslt_options;

/* Of rocMLIR's quick tuning. */
typedef struct {
    bool for_migraphx;    /* which times the whole sweep, and never takes the untuned pick */
    bool no_split_k;      /* `triton-maps`: the kernel cannot split K */
    bool no_problem_maps; /* ROCMLIR_DISABLE_PER_PROBLEM_QUICK_TUNING */
} tdb_sweep_options;

/* An option of a library that has no member above, as on the command line: {"NAME", "VALUE"}. A
 * switch has an empty value. */
typedef struct {
    const char *name;
    const char *value;
} tdb_named_option;

typedef struct {
    const tdb_device *device;
    const tdb_problem *problem;
    const char *library; /* NULL: the loaded library whose tables suit the query best */
    const char *policy;  /* NULL: the default of the library's tables */
    const char *config;  /* a config to validate and use in place of any table's; usually NULL */
    uint32_t top;        /* the most candidates wanted; 0: as many as the policy gives */
    tdb_rocmlir_options rocmlir;
    const char *kernel; /* library custom: whose tables to use; NULL for any */
    tdb_hipblaslt_options hipblaslt;
    const char *caller; /* "hipblaslt" or "rocblas": whose call the problem is; usually NULL */
    bool table_only;    /* search the library's one table, whatever the device and type */
    const tdb_named_option
        *options; /* of equal names the last counts; an unknown one is an error */
    size_t option_count;
    tdb_sweep_options sweep;
} tdb_query;

typedef enum {
    TDB_MATCH_NONE,         /* the library would fail */
    TDB_MATCH_EXACT,        /* this problem is in the table */
    TDB_MATCH_NEAREST,      /* another size's row */
    TDB_MATCH_PREDICTED,    /* tunedb's predictor ranked the candidates */
    TDB_MATCH_GENERAL,      /* the table's list for any problem */
    TDB_MATCH_DEFAULT,      /* a built-in constant or formula */
    TDB_MATCH_UNDETERMINED, /* the library decides by something that tunedb does not model */
    TDB_MATCH_ASKED,        /* under --ask-library: the installed library itself gave the pick */
} tdb_match;

typedef enum {
    TDB_EVIDENCE_IMPORTED,   /* from a library's files */
    TDB_EVIDENCE_MEASURED,   /* the database holds timings from this arch */
    TDB_EVIDENCE_UNMEASURED, /* never run on this arch */
} tdb_evidence;

const char *tdb_match_name(tdb_match match);
const char *tdb_evidence_name(tdb_evidence evidence);

/* What a table was made for. Strings are never NULL, and live as long as the database. */
typedef struct {
    const char *library;
    const char *name; /* "gfx942_gemm_f16" */
    const char *arch;
    const char *product; /* empty: any */
    const char *operation;
    const char *type;
    /* What tells tables of one name apart. Each library uses one of these names for it. */
    union {
        const char *variant;    /* whichever of the following the table has */
        const char *kernel;     /* that a measured table or a starting list is for */
        const char *section;    /* of rocMLIR's monolith: "Accel" */
        const char *vintage;    /* of a logic file: "classic" for rocBLAS's, else empty */
        const char *generation; /* of a rocPRIM target */
    };
    const char *alias_of; /* the table whose configs this one reuses; usually empty */
    const char *policy;   /* the policy that the table's source implies */
    const char *origin;   /* where the data came from */
    uint32_t cus;         /* 0: any */
    tdb_evidence evidence;
    uint32_t config_count;
    bool is_pooled; /* one of the files that make up the table of this name; its origin tells which
                     */
} tdb_table_info;

size_t tdb_table_count(const tdb_db *db);

/* NULL past the end. Tables are sorted by library and name. */
const tdb_table_info *tdb_table_at(const tdb_db *db, size_t position);

typedef struct {
    const char *config;          /* lives as long as the database */
    uint32_t index;              /* position in the table's list */
    float tflops;                /* as measured on this problem; 0 when it was not */
    float expected;              /* of a predicted candidate, its share of the best speed; else 0 */
    const tdb_table_info *table; /* NULL: the answer's */
} tdb_candidate;

/* One step of the trail, which can point into the query's device, problem and config.
 * Its members are private; tdb_step_describe in tools.h puts it into words. */
typedef struct {
    uint32_t code;
    const char *words[3];
    int64_t numbers[6];
    const void *source;
} tdb_step;

/* The row of a table of sizes that gave the pick. */
typedef struct {
    int64_t index;      /* in the order of the library's file; -1 when there is no such row */
    int64_t line;       /* in that file */
    int64_t m, n, g, k; /* what it was tuned for; all 0 when it holds a range of sizes */
} tdb_table_row;

/* The way by which a BLAS library comes to its pick. */
typedef enum {
    TDB_ROUTE_TABLES,
    TDB_ROUTE_UNTUNED,  /* no table answers, so hipBLASLt takes any solution that is accepted */
    TDB_ROUTE_FALLBACK, /* rocBLAS's compiled kernels, which are the same for every arch */
    TDB_ROUTE_OVERRIDE, /* a user's file names the solution, and the tables do not choose */
} tdb_route;

const char *tdb_route_name(tdb_route route);

/* Room for a config that lists parameters, and for any pick, which can be a kernel's long name. */
#define TDB_CONFIG_SIZE 512
#define TDB_PICK_SIZE 4096

typedef struct {
    /* The caller's storage, which a query leaves in place. A capacity may be 0. */
    tdb_candidate *candidates;
    size_t candidate_capacity;
    tdb_step *steps;
    size_t step_capacity;

    /* How many there are, which can be more than the storage took. */
    size_t candidate_count;
    size_t step_count;

    const char *library;
    const char *policy;
    const tdb_table_info *table; /* NULL when none applies */
    tdb_match match;
    bool borrowed; /* the table belongs to another arch, product or type */
    tdb_evidence evidence;
    bool suggestion;          /* the answer is tunedb's own, and not what a library would do */
    int64_t pick_index;       /* position in the table's list; -1 when the pick is not from it */
    char pick[TDB_PICK_SIZE]; /* what runs without tuning; empty when nothing does */
    tdb_table_row row;

    tdb_route route;
    bool has_solution_index; /* the pick is from an installed library's tables */
    int64_t solution_index;  /* its number in that library's logs and bench program */
    size_t untuned_count;    /* of the solutions from which hipBLASLt fills a short list */
    size_t ordered_count;    /* of the candidates before those, which come in no known order */
    bool is_forwarded;       /* rocBLAS hands the call to hipBLASLt */
    bool may_be_gemv;        /* rocBLAS may run a gemv in place of the pick */
    bool is_pending;         /* private: `table` has yet to be read. Never so after tdb_open */
} tdb_answer;

/* Finds the table and its candidates, and stops there: under rocMLIR's own policies `pick` stays
 * empty, and `match` describes the list. A problem with no answer is no failure; it has
 * TDB_MATCH_NONE. A query takes up to 32 KB of stack. */
tdb_status tdb_lookup(const tdb_db *db, const tdb_query *query, tdb_answer *answer,
                      tdb_error *error);

/* Does the same, checks the problem, and chooses the config that runs without tuning. */
tdb_status tdb_pick(const tdb_db *db, const tdb_query *query, tdb_answer *answer, tdb_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
