/* Problems for which two files of measurements have different winners. */
#ifndef TDB_GENERATE_DISPUTES_H
#define TDB_GENERATE_DISPUTES_H

#include "generate/measurements.h"

#define TDB_DISPUTE_RULE                                                                           \
    "Of a config's rows the later round counts, and else the faster row. Then the fastest config " \
    "wins."

/* Gets one sentence about a subject, and the number of the later of its two files. */
typedef void (*tdb_dispute_visitor)(void *state, uint32_t subject, size_t file, const char *words);

/* The rows are in the order of their files, and `ends` has the count of rows after each. */
tdb_status tdb_visit_disputes(const tdb_measurements *measurements, const char *const *paths,
                              const size_t *ends, size_t file_count, tdb_dispute_visitor visit,
                              void *state, tdb_error *error);

#endif
