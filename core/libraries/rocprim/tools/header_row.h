/* One row of a config header. Every text is a piece of its source. */
#ifndef TDB_ROCPRIM_TOOLS_HEADER_ROW_H
#define TDB_ROCPRIM_TOOLS_HEADER_ROW_H

#include "libraries/rocprim/lookup/table.h"
#include "support/tokens.h"

#define TDB_MAX_ROW_VALUES 32
#define TDB_MAX_HEADER_DEPTH 32

typedef struct {
    tdb_bucket bucket;
    size_t target;
    uint32_t line;
    tdb_text comment; /* all that stands between it and the code before */
    tdb_text source;  /* the specialisation, or the `if` */
    tdb_text arch;    /* only in layout B */
    tdb_text condition;
    tdb_text type_names[2];              /* "key_type"; empty for one that it lacks */
    tdb_text values[TDB_MAX_ROW_VALUES]; /* of nested lists too; names without their scope */
    size_t value_count;
} tdb_header_row;

#endif
