/* All that tunedb knows of an operation. Each has a file in model/operations/, and a line in
 * model/operations.c. */
#ifndef TDB_MODEL_OPERATION_H
#define TDB_MODEL_OPERATION_H

#include "model/field.h"
#include "model/gemm_shape.h"
#include "model/type.h"

#define TDB_OPERATION_COUNT (TDB_CONV3D + 1)
#define TDB_OPERATION_BIT(operation) ((uint32_t)1 << (operation))
#define TDB_MAX_FIELDS 48

/* Names that set several fields to one value. Both lists are blank-separated. */
typedef struct {
    const char *names;
    const char *fields;
} tdb_shorthand;

typedef struct {
    const char *name;
    const char *aliases;
    const char *help; /* what its example leaves unsaid; may be NULL */

    uint32_t types;            /* a TDB_TYPE_BIT for each that it takes */
    tdb_type quantised_output; /* of inputs of 8 bits or fewer, by default; unset: f32 or i32 */

    /* First the fields that make the problem. Then its options, which are 0 by default and which
     * only some tables depend on. Then those that are written as a part of its type. */
    const tdb_field *fields;
    size_t field_count, option_count, type_field_count;
    const tdb_shorthand *shorthands; /* ends with NULL names; may be NULL */
    const char *map_axes[2];         /* the fields across and up; NULL when sizes choose nothing */

    bool is_primitive;    /* it works on items of any C++ type, and its speed is read in GB/s */
    bool is_family;       /* each of its problems names its own algorithm */
    bool is_fused;        /* two products in one kernel, which loops over the tiles along M */
    bool sizes_are_shape; /* its sizes say nothing that its shape does not */

    /* The shape of one of its kernels. Its k is 0 when that has nothing to do, which kernel 0
     * never has. */
    tdb_gemm_shape (*shape)(const tdb_problem *problem, int64_t kernel);
    /* The work that a speed refers to. */
    double (*flops)(const tdb_problem *problem);
    /* The least that must be read and written. It gets a problem whose types are spelled out. */
    double (*bytes)(const tdb_problem *problem);

    /* The rest may be NULL. */

    /* Fails on what would make even a lookup unsafe. */
    tdb_status (*check_types)(const tdb_problem *problem, tdb_error *error);
    /* Fails unless the fields, each of which is in range, agree. */
    tdb_status (*check)(const tdb_problem *problem, tdb_error *error);
    /* Clears what a sound problem has by default or without effect, so that equal ones are equal.
     */
    void (*tidy)(tdb_problem *problem);
    /* NULL for 1. */
    int64_t (*kernel_count)(const tdb_problem *problem);
    /* Resizes a typical problem to the point `number` of a grid of small, odd and large ones, or
     * returns false past the last. Without it, the typical one is the only point. */
    bool (*resize)(tdb_problem *problem, size_t number);
} tdb_operation_info;

extern const tdb_operation_info *const tdb_operations[TDB_OPERATION_COUNT];

static inline const tdb_operation_info *tdb_operation_describe(tdb_operation operation) {
    return tdb_operations[operation];
}

static inline const char *tdb_operation_name(tdb_operation operation) {
    return tdb_operations[operation]->name;
}

static inline bool tdb_operation_is_primitive(tdb_operation operation) {
    return tdb_operations[operation]->is_primitive;
}

static inline bool tdb_operation_is_fused(tdb_operation operation) {
    return tdb_operations[operation]->is_fused;
}

/* The fields and options, which can be given by name. */
static inline size_t tdb_named_field_count(const tdb_operation_info *info) {
    return info->field_count + info->option_count;
}

static inline size_t tdb_total_field_count(const tdb_operation_info *info) {
    return tdb_named_field_count(info) + info->type_field_count;
}

static inline bool tdb_is_option(const tdb_operation_info *info, size_t position) {
    return position >= info->field_count && position < tdb_named_field_count(info);
}

/* Takes the next coordinate of a grid's point off its number. */
#define TDB_TAKE_COORDINATE(number, values) (values)[tdb_take_digit(number, TDB_COUNT(values))]

static inline size_t tdb_take_digit(size_t *number, size_t base) {
    const size_t digit = *number % base;
    *number /= base;
    return digit;
}

/* Finds an operation by name. The name of a family of operations is not accepted. */
bool tdb_operation_parse(tdb_text text, tdb_operation *operation);

/* The field with exactly this name, or NULL. */
const tdb_field *tdb_operation_field(tdb_operation operation, tdb_text name);

/* The field whose value this one takes by default, or NULL. */
const tdb_field *tdb_field_leader(tdb_operation operation, const tdb_field *field);

#endif
