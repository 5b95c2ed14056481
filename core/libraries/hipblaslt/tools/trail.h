/* hipBLASLt's answers in words. */
#ifndef TDB_HIPBLASLT_TRAIL_H
#define TDB_HIPBLASLT_TRAIL_H

#include "libraries/hipblaslt/lookup/rules.h"
#include "support/buffer.h"

const char *tdb_hipblaslt_describe_step(const tdb_step *step, tdb_buffer *text);
void tdb_hipblaslt_describe_answer(const tdb_answer *answer, tdb_buffer *text);

/* A clause, such as "K must be a multiple of 32". */
void tdb_describe_verdict(tdb_verdict verdict, tdb_buffer *text);

/* A clause for a TDB_HIPBLASLT_OTHER_TYPE step, such as "it has no bias". */
void tdb_describe_mismatch(const tdb_step *step, tdb_buffer *text);

static inline const char *tdb_column_name(int64_t column) {
    static const char *const names[TDB_LOGIC_COLUMNS] = {"M", "N", "batch", "K"};
    return names[column];
}

static inline const char *tdb_trait_type_name(int64_t type) {
    return type < TDB_MATRIX_TYPE_COUNT ? tdb_type_name((tdb_type)type)
                                        : "a type that tunedb does not know";
}

#endif
