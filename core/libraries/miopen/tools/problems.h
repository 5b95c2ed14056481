/* Convolutions from a find-db's keys, and as lines of MIOpenDriver. */
#ifndef TDB_MIOPEN_TOOLS_PROBLEMS_H
#define TDB_MIOPEN_TOOLS_PROBLEMS_H

#include "libraries/hooks/tuning.h"
#include "libraries/miopen/lookup/keys.h"

/* The kind of a row that is of no class. Any other's is its class. */
#define TDB_MIOPEN_NO_CLASS UINT16_MAX

bool tdb_miopen_read_key(tdb_text key, tdb_miopen_conv *conv);

/* Its direction, its first type, and whether it is 3-D, or else has the plain layout. */
uint16_t tdb_miopen_class_of(const tdb_miopen_conv *conv);

/* The convolution with the key's input, filter and steps. Its own key may differ. */
bool tdb_miopen_make_problem(const tdb_miopen_conv *conv, tdb_problem *problem);

void tdb_miopen_write_untuned(const tdb_query *query, const tdb_answer *answer,
                              tdb_tuner_input *input);

#endif
