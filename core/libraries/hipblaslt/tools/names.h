/* Tables are named after what they hold, in the words of upstream's file names. */
#ifndef TDB_HIPBLASLT_NAMES_H
#define TDB_HIPBLASLT_NAMES_H

#include "libraries/hipblaslt/tools/problem_type.h"

/* "gfx942_20cu_GridBased_NN_S_MX_Bias_HAS_SAV_UserArgs". `place` may be NULL. */
void tdb_write_table_name(const char *arch, uint32_t cus, const tdb_logic_header *header,
                          const tdb_table_place *place, tdb_buffer *out);

/* "75a0" and so on, with `separator` between them. */
void tdb_write_chips(unsigned chips, const char *separator, tdb_buffer *out);

/* The first trait about which a file's name and its ProblemType disagree, else TDB_TRAIT_COUNT.
 * A name that is not of upstream's form says nothing. */
tdb_trait tdb_name_mismatch(const char *file_name, const tdb_logic_header *header);

#endif
