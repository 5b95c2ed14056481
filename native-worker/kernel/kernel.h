/* A kernel, as its description and its source give it. docs/kernels.md has the format. */
#ifndef TDB_WORKER_KERNEL_KERNEL_H
#define TDB_WORKER_KERNEL_KERNEL_H

#include "kernel/expression.h"
#include "model/problem.h"
#include "support/buffer.h"
#include "tunedb/tools.h"

#define TDB_MAX_PARAMETERS 32
#define TDB_MAX_VALUES 64
#define TDB_MAX_FORMULAS 128
#define TDB_MAX_RULES 64
#define TDB_MAX_ARGUMENTS 32
#define TDB_MAX_EARLIER_HASHES 16
#define TDB_MAX_POINTS 10000000

/* A formula's variables: the problem's fields come first. */
enum {
    TDB_SLOT_CUS = TDB_MAX_FIELDS,
    TDB_SLOT_WAVE_SIZE,
    TDB_SLOT_NVIDIA,
    TDB_SLOT_TYPE_BYTES,
    TDB_SLOT_TYPE_OUT_BYTES,
    TDB_SLOT_PARAMETERS,
    TDB_SLOT_FORMULAS = TDB_SLOT_PARAMETERS + TDB_MAX_PARAMETERS,
    TDB_SLOT_COUNT = TDB_SLOT_FORMULAS + TDB_MAX_FORMULAS,
};

/* The phase of a greedy search that settles a parameter. */
typedef enum {
    TDB_ROLE_INNER,
    TDB_ROLE_TILE,
    TDB_ROLE_FINE,
} tdb_role;

typedef struct {
    const char *name;
    int64_t values[TDB_MAX_VALUES];
    size_t value_count;
    int64_t default_value;
    tdb_role role;
    bool has_words; /* each value is the position of the formula that is named after its word */
} tdb_parameter;

typedef struct {
    const char *name;
    tdb_expression value;
    bool is_macro;
    bool is_required; /* of a rule: it holds outside searches too */
    bool is_word;     /* stands for a parameter's value */
} tdb_formula;

/* The first seven are the cases of TDB_FOR_ELEMENT in kernels/support/harness.hip. */
typedef enum {
    TDB_ELEMENT_F32,
    TDB_ELEMENT_F16,
    TDB_ELEMENT_BF16,
    TDB_ELEMENT_F64,
    TDB_ELEMENT_I8,
    TDB_ELEMENT_I32,
    TDB_ELEMENT_I64,
    TDB_ELEMENT_OF_INPUT,
    TDB_ELEMENT_OF_OUTPUT,
    TDB_ELEMENT_COUNT,
} tdb_element;

typedef enum {
    TDB_ARGUMENT_INPUT,
    TDB_ARGUMENT_OUTPUT,
    TDB_ARGUMENT_SCRATCH,
    TDB_ARGUMENT_VALUE,
} tdb_argument_kind;

typedef struct {
    const char *name;
    tdb_argument_kind kind;
    tdb_element element;
    tdb_expression amount; /* a buffer's elements, or the value */
    bool cleared;          /* is zeroed before each launch, which is timed too */
} tdb_kernel_argument;

typedef struct {
    const char *name;
    size_t slot;
} tdb_macro;

/* One __global__ function. */
typedef struct {
    const char *entry;  /* NULL when the description has none */
    const char *source; /* with its includes in place */
    tdb_macro macros[TDB_MAX_PARAMETERS + TDB_MAX_FORMULAS]; /* those that the source mentions */
    size_t macro_count;
    uint8_t arguments[TDB_MAX_ARGUMENTS]; /* positions in the kernel's arguments */
    size_t argument_count;
} tdb_program;

typedef struct {
    const char *name;
    uint64_t hash;                                      /* of all that decides what a config runs */
    const char *earlier_hashes[TDB_MAX_EARLIER_HASHES]; /* whose rows count as its own */
    size_t earlier_hash_count;
    tdb_operation operation;
    uint32_t types;       /* a bit for each; 0 for any */
    uint64_t used_fields; /* a bit for each of the problem's fields that a formula reads */
    tdb_parameter parameters[TDB_MAX_PARAMETERS];
    size_t parameter_count;
    tdb_formula formulas[TDB_MAX_FORMULAS];
    size_t formula_count;
    tdb_formula rules[TDB_MAX_RULES];
    size_t rule_count;
    tdb_kernel_argument arguments[2 * TDB_MAX_ARGUMENTS];
    size_t argument_count;
    tdb_expression block[3], grid[3], shared;
    tdb_expression occupancy, spills, tolerance;
    tdb_program tuned, reference;
} tdb_kernel;

/* The path of a built-in kernel's description, or NULL. */
const char *tdb_kernel_find_built_in(const tdb_host *host, const char *name, tdb_arena *arena);

/* The description that a built-in kernel's name or a path stands for; NULL when there is none. */
const char *tdb_kernel_find(const tdb_host *host, const char *name, tdb_arena *arena);

/* Reads a description and its sources into the arena. */
tdb_status tdb_kernel_load(const tdb_host *host, const char *path, tdb_arena *arena,
                           const tdb_kernel **kernel, tdb_error *error);

/* Fails unless the description has all that it takes to compile and verify the kernel. */
tdb_status tdb_kernel_check_runnable(const tdb_kernel *kernel, tdb_error *error);

/* Fails when the kernel does not compute such a problem. */
tdb_status tdb_kernel_check_problem(const tdb_kernel *kernel, const tdb_problem *problem,
                                    tdb_error *error);

/* NULL when it has none of this name, in any letter case. */
const tdb_parameter *tdb_kernel_parameter(const tdb_kernel *kernel, tdb_text name);

bool tdb_parameter_declares(const tdb_parameter *parameter, int64_t value);

/* A number need not be declared, but a word must. */
bool tdb_parameter_read(const tdb_kernel *kernel, const tdb_parameter *parameter, tdb_text text,
                        int64_t *value);
void tdb_parameter_write(const tdb_kernel *kernel, const tdb_parameter *parameter, int64_t value,
                         tdb_buffer *out);

/* As generate/declarations.h has them. */
void tdb_kernel_declare(const tdb_kernel *kernel, tdb_buffer *out);

/* TDB_ELEMENT_COUNT for an unknown name. */
tdb_element tdb_element_parse(tdb_text name);

/* The element of an argument in this problem; TDB_ELEMENT_COUNT for a type that has none. */
tdb_element tdb_element_in(tdb_element element, const tdb_problem *problem);

int64_t tdb_element_bytes(tdb_element element);

#endif
