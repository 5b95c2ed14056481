/* Tells whether two answers pick one kernel, and which parameters differ if not. */
#ifndef TDB_ANALYSIS_KERNEL_CHANGES_H
#define TDB_ANALYSIS_KERNEL_CHANGES_H

#include "analysis/inquiry.h"

/* Goes by parameters where both sides have them, and else by name. */
bool tdb_pick_same_kernel(const tdb_inquiry *before, const tdb_inquiry *after);

/* The same for the candidates of one rank. */
bool tdb_list_same_kernel(const tdb_inquiry *before, const tdb_inquiry *after, size_t rank);

/* Equal for pairs of picks whose differences are the same. */
uint64_t tdb_mark_of_picks(const tdb_inquiry *before, const tdb_inquiry *after);

/* Adds a line "NAME <tab> OLD <tab> NEW" for each parameter that differs. One that a side lacks is
 * empty there. */
void tdb_write_changed_parameters(const tdb_inquiry *before, const tdb_inquiry *after,
                                  tdb_buffer *out);

#endif
