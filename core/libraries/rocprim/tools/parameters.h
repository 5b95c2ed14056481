/* The parameters of the algorithms that we know. Any others go by position: p0, p1 and so on. */
#ifndef TDB_ROCPRIM_PARAMETERS_H
#define TDB_ROCPRIM_PARAMETERS_H

#include "libraries/rocprim/tools/header.h"
#include "libraries/rocprim/tools/tags.h"

typedef struct {
    const char *name;
    const char *aliases;  /* in tags and tuners' results */
    const char *fallback; /* NULL for one that must be given */
    bool is_late;         /* older rows lack it, and layout B has no place for it */
} tdb_rocprim_parameter;

typedef struct {
    const char *algorithms;
    tdb_arity arity;
    const tdb_rocprim_parameter *parameters[7]; /* in the order of a row's values; ends with NULL */
} tdb_signature;

/* NULL for an algorithm that we do not know. */
const tdb_signature *tdb_signature_of(const char *algorithm);

/* The parameter at this place of a row, or NULL. `signature` may be NULL. */
const tdb_rocprim_parameter *tdb_parameter_at(const tdb_signature *signature, char layout,
                                              size_t position);

/* The place of a parameter by any of its names; TDB_MAX_ROW_VALUES when there is none. */
size_t tdb_parameter_place(const tdb_signature *signature, tdb_text name);

/* The late parameter, or NULL. */
const tdb_rocprim_parameter *tdb_late_parameter(const tdb_signature *signature);

/* Writes a row's values as a config. */
void tdb_write_row_config(const tdb_header *header, const tdb_header_row *row, tdb_buffer *out);

/* Whether two values are the same but for scopes, blanks and the spelling of true and false. */
bool tdb_same_value(tdb_text left, tdb_text right);

/* The place of a tag's entry, or TDB_MAX_ROW_VALUES. A parameter that we do not know has the first
 * that holds its value, of those whose bits in `claimed` are clear. */
size_t tdb_place_of_entry(const tdb_signature *signature, const tdb_header_row *row,
                          const tdb_config_setting *entry, uint64_t claimed);

#endif
