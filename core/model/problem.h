/* Problems, field by field. Readers, writers and comparisons all work from these tables. */
#ifndef TDB_MODEL_PROBLEM_H
#define TDB_MODEL_PROBLEM_H

#include "model/type.h"

#define TDB_OPERATION_COUNT (TDB_PRIMITIVE + 1)
#define TDB_MATRIX_OPERATION_COUNT (TDB_CONV_GEMM + 1)
#define TDB_MAX_FIELDS 32
#define TDB_MAX_SIZE ((int64_t)1 << 40)

typedef enum {
    TDB_FIELD_SIZE,   /* 1 to TDB_MAX_SIZE */
    TDB_FIELD_AMOUNT, /* 0 to TDB_MAX_SIZE */
    TDB_FIELD_FLAG,
    TDB_FIELD_DIRECTION,
    TDB_FIELD_LAYOUT, /* its value is its letters, the first in the lowest byte */
} tdb_field_kind;

typedef struct {
    const char *name;    /* in the short form */
    const char *aliases; /* other names, blank-separated; rocMLIR's column names are among them */
    const char *flag;    /* in rocMLIR's configs dialect; NULL when it has none */
    uint32_t offset;
    tdb_field_kind kind;
    int64_t fallback; /* 0 for a size that must be given */
} tdb_field;

typedef struct {
    const char *name;
    const char *aliases;
    const tdb_field *const *fields;
    size_t field_count;
} tdb_operation_info;

const tdb_operation_info *tdb_operation_describe(tdb_operation operation);
const char *tdb_operation_name(tdb_operation operation);
/* TDB_PRIMITIVE has no name that parses. */
bool tdb_operation_parse(tdb_text text, tdb_operation *operation);

/* The operation's name, or the algorithm's. */
static inline const char *tdb_problem_operation_name(const tdb_problem *problem) {
    return problem->operation == TDB_PRIMITIVE ? problem->primitive.algorithm
                                               : tdb_operation_name(problem->operation);
}

static inline bool tdb_operation_is_primitive(tdb_operation operation) {
    return operation == TDB_SCAN || operation == TDB_PRIMITIVE;
}

static inline bool tdb_operation_has_conv(tdb_operation operation) {
    return operation == TDB_CONV || operation == TDB_CONV_GEMM;
}

/* Attention and its kin: two products in one kernel. */
static inline bool tdb_operation_is_fused(tdb_operation operation) {
    return operation == TDB_ATTENTION || operation == TDB_GEMM_GEMM || operation == TDB_CONV_GEMM;
}

static inline bool tdb_field_is_required(const tdb_field *field) {
    return field->kind == TDB_FIELD_SIZE && field->fallback == 0;
}

int64_t tdb_field_get(const tdb_problem *problem, const tdb_field *field);
void tdb_field_set(tdb_problem *problem, const tdb_field *field, int64_t value);

/* The field whose value this one takes by default, as trailing padding takes the leading; or NULL.
 */
const tdb_field *tdb_field_leader(tdb_operation operation, const tdb_field *field);

/* The field's value when it is not given. */
int64_t tdb_field_default(const tdb_problem *problem, const tdb_field *field);

/* "fwd", "bwd" or "wrw". */
const char *tdb_direction_name(int64_t direction);

static inline tdb_type tdb_problem_type_b(const tdb_problem *problem) {
    return problem->type_b != TDB_TYPE_UNSET ? problem->type_b : problem->type;
}

/* The bytes of a primitive's first or second type; 0 when it has no second. */
static inline int64_t tdb_item_bytes(const tdb_problem *problem, bool second) {
    return second ? problem->primitive.size_b + tdb_type_bytes(problem->type_b)
                  : problem->primitive.size + tdb_type_bytes(problem->type);
}

static inline tdb_type tdb_problem_type_out(const tdb_problem *problem) {
    return problem->type_out != TDB_TYPE_UNSET ? problem->type_out
                                               : tdb_default_output_type(problem->type);
}

/* A problem of ordinary size, to stand for its operation and type. */
void tdb_problem_make_typical(tdb_problem *problem, tdb_operation operation, tdb_type type);

/* A problem but for its BLAS options: the operation, the three types, then the operation's fields
 * in order, a primitive's sizes and name, then zeros. */
enum {
    TDB_IDENTITY_FIELDS = 4,
    TDB_IDENTITY_LENGTH = TDB_IDENTITY_FIELDS + TDB_MAX_FIELDS,
};

typedef struct {
    int64_t values[TDB_IDENTITY_LENGTH];
} tdb_identity;

void tdb_problem_identify(const tdb_problem *problem, tdb_identity *identity);
void tdb_problem_of_identity(const tdb_identity *identity, tdb_problem *problem);

/* How many of an identity's values the operation uses. */
size_t tdb_identity_length(tdb_operation operation);

#endif
