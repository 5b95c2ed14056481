/* The conditions that each of an installed library's simple predicates stands for. */
#ifndef TDB_HIPBLASLT_PREDICATE_RULES_H
#define TDB_HIPBLASLT_PREDICATE_RULES_H

#include "support/pack.h"

typedef struct {
    bool fp8_is_fnuz;     /* the arch has no other, so older files do not say so */
    bool is_of_hipblaslt; /* set by a predicate that rocBLAS does not have */
    tdb_buffer words;     /* as in the WORD part */
    size_t last_found;    /* predicates come in much the same order each time */
    tdb_error *error;
} tdb_predicate_reader;

/* Adds up to six rows. One whose name or value is not known becomes TDB_UNKNOWN_CONDITION. */
void tdb_read_leaf_predicate(tdb_predicate_reader *reader, const tdb_packed *predicate,
                             tdb_buffer *rows);

/* Adds rows for an identifier such as "Contraction_l_Alik_Bljk_Cijk_Dijk". */
void tdb_read_operation(tdb_text identifier, tdb_buffer *rows);

/* Returns its offset in `words`. */
uint32_t tdb_add_word(tdb_buffer *words, tdb_text word);

#endif
