/* Why a table or a solution does not serve a request, as the clauses of a sentence. */
#ifndef TDB_HIPBLASLT_TOOLS_REASONS_H
#define TDB_HIPBLASLT_TOOLS_REASONS_H

#include "libraries/hipblaslt/lookup/steps.h"
#include "support/buffer.h"

/* Such as "K must be a multiple of 32". */
void tdb_describe_verdict(tdb_verdict verdict, tdb_buffer *text);

/* Such as "it is not for a bias". */
void tdb_describe_mismatch(const tdb_other_type_step *mismatch, tdb_buffer *text);

/* What a library does without a file, as a sentence with no full stop. */
const char *tdb_describe_loss(bool is_master, bool is_classic);

static inline const char *tdb_column_name(int64_t column) {
    static const char *const names[TDB_LOGIC_COLUMNS] = {"M", "N", "batch", "K"};
    return names[column];
}

static inline const char *tdb_trait_type_name(int64_t type) {
    return type < TDB_MATRIX_TYPE_COUNT ? tdb_type_name((tdb_type)type)
                                        : "a type that tunedb does not know";
}

#endif
