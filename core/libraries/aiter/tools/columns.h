/* The names of AITER's files and columns, and its keys as text. */
#ifndef TDB_AITER_TOOLS_COLUMNS_H
#define TDB_AITER_TOOLS_COLUMNS_H

#include "libraries/aiter/lookup/key.h"
#include "libraries/hooks/places.h"
#include "support/buffer.h"
#include "support/cells.h"

typedef struct {
    const char *stem;    /* of its tuned files' names */
    const char *untuned; /* the name of its tuner's input */
    const char *tuner;   /* its path below csrc/, and the option that takes that input */
} tdb_aiter_files;

extern const tdb_aiter_files tdb_aiter_files_of[TDB_AITER_FAMILY_COUNT];

/* First the variable of each family, in their order. */
extern const tdb_place tdb_aiter_places[];

/* By the stem in a tuned or untuned file's name; TDB_AITER_FAMILY_COUNT for none. */
tdb_aiter_family tdb_aiter_family_of_name(tdb_text name);

const char *tdb_aiter_column_name(tdb_aiter_column column);

/* Gives the place of each of the family's columns. Returns the first that is missing, or
 * TDB_AITER_COLUMN_COUNT. */
tdb_aiter_column tdb_aiter_find_columns(tdb_aiter_family family, const tdb_row *header,
                                        uint8_t places[TDB_AITER_COLUMN_COUNT]);

bool tdb_aiter_is_size(tdb_aiter_column column);

/* Takes a value as a CSV file or Python prints it. */
tdb_status tdb_aiter_read_value(tdb_aiter_key *key, tdb_aiter_column column, tdb_text text,
                                tdb_error *error);

tdb_status tdb_aiter_read_key(tdb_aiter_key *key, const uint8_t *places, const tdb_row *row,
                              tdb_error *error);

void tdb_aiter_write_value(const tdb_aiter_key *key, tdb_aiter_column column, tdb_buffer *out);

/* A problem that has this key. */
tdb_status tdb_aiter_make_problem(const tdb_aiter_key *key, tdb_problem *problem, tdb_error *error);

/* The arch that AITER takes a CU count for, where a file names none. NULL for the running GPU's. */
const char *tdb_aiter_arch_of_cus(int64_t cus);

#endif
