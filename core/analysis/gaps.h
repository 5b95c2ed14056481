/* Ranks an audit's problems by what tuning them might gain. The figures only rank: no timing is
 * behind them. */
#ifndef TDB_ANALYSIS_GAPS_H
#define TDB_ANALYSIS_GAPS_H

#include "analysis/offenders.h"

typedef struct {
    tdb_offender offender;
    double distance; /* from the nearest tuned size, in doublings; negative when there is none */
    double waste;    /* the share of the kernel's work that is padding */
    double gain_us;
} tdb_tuning_gap;

/* Adds a tdb_tuning_gap for each of the heaviest problems that are not tuned, the largest gain
 * first. */
tdb_status tdb_rank_gaps(tdb_audit *audit, tdb_buffer *gaps, tdb_error *error);

/* Adds the linear layers of some common language models, at several counts of tokens. */
tdb_status tdb_add_common_layers(tdb_workload *workload, tdb_type type, tdb_error *error);

#endif
