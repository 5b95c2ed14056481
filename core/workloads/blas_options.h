/* The members of tdb_blas, as the short form and bench lines name them. */
#ifndef TDB_WORKLOADS_BLAS_OPTIONS_H
#define TDB_WORKLOADS_BLAS_OPTIONS_H

#include "model/blas.h"
#include "support/buffer.h"

/* As a type, these stand for f32 with compute=xf32. */
#define TDB_XF32_NAMES "xf32 tf32 xf32_r"

typedef enum {
    TDB_BLAS_NUMBER,
    TDB_BLAS_FLAG,
    TDB_BLAS_CHOICE,
    TDB_BLAS_TYPE,
    TDB_BLAS_TENSOR, /* false, true, or its type */
    TDB_BLAS_FACTOR, /* any number, of which only being zero matters */
} tdb_blas_option_kind;

typedef struct {
    const char *name;
    const char *aliases;
    size_t offset;
    tdb_blas_option_kind kind;
    /* Of a choice or a factor: each value's spellings, of which the first is written; then NULL. */
    const char *const *values;
} tdb_blas_option;

/* Ends with a NULL name. */
extern const tdb_blas_option tdb_blas_options[];

/* NULL for an unknown name. */
const tdb_blas_option *tdb_blas_option_find(tdb_text name);

int64_t tdb_blas_option_get(const tdb_blas *blas, const tdb_blas_option *option);
tdb_status tdb_blas_option_read(tdb_blas *blas, const tdb_blas_option *option, tdb_text text,
                                tdb_error *error);
void tdb_blas_option_format(const tdb_blas_option *option, int64_t value, tdb_buffer *out);

/* Clears what a sound problem has by default or without effect, so that equal calls are equal. */
void tdb_blas_tidy(tdb_problem *problem);

/* Adds " NAME=VALUE" for each option that is set. */
void tdb_blas_write(const tdb_problem *problem, tdb_buffer *out);

#endif
