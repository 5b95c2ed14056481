/* Asks both sides of a diff one question, and records how their answers differ. */
#ifndef TDB_ANALYSIS_COMPARISON_H
#define TDB_ANALYSIS_COMPARISON_H

#include "analysis/changes.h"

typedef struct {
    tdb_diff *diff;
    tdb_inquiry inquiries[TDB_SIDES];
    const char *policies[TDB_SIDES]; /* the diff's, where the library has them */
    tdb_error refusal;               /* the latest */
    tdb_error *error;
    tdb_names pairs;        /* the marks of the pairs of picks that were compared */
    tdb_buffer differences; /* and the number of each one's text */
    const tdb_table_info *claiming[TDB_SIDES];
    tdb_buffer claims[TDB_SIDES]; /* the speeds of those tables' rows */
} tdb_comparison;

void tdb_comparison_free(tdb_comparison *comparison);

/* Counts in the device's tally and the total. The device is the next to be added to the diff. */
tdb_status tdb_compare_answers(tdb_comparison *comparison, const tdb_record *probe,
                               tdb_affected_device *device);

/* The new speed over the old; negative when it cannot be told. */
double tdb_speed_ratio(const tdb_pick_change *change, tdb_speed_kind kind);

/* The geometric mean of such ratios; negative when there is none. */
double tdb_mean_ratio(const tdb_speed_change *speeds);

#endif
