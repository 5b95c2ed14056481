/* Lists of configs that were never timed, in a text file that starts with its own title:
 *
 *     # tunedb starting lists
 *     [gfx942 gemm f16 KERNEL]
 *     one config a line
 */
#ifndef TDB_CUSTOM_STARTING_LISTS_H
#define TDB_CUSTOM_STARTING_LISTS_H

#include "libraries/library_tools.h"

bool tdb_starting_lists_recognise(tdb_text contents);
tdb_status tdb_starting_lists_read(const tdb_source_file *file);

#endif
