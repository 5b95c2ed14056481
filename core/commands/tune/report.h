/* The report with which `tunedb tune` ends. */
#ifndef TDB_COMMANDS_TUNE_REPORT_H
#define TDB_COMMANDS_TUNE_REPORT_H

#include "commands/tune/tuner.h"

typedef struct {
    size_t finished_count, faster_count, troubled_count, left_count;
    double before_us, after_us; /* of all calls of the finished problems */
    double left_us;             /* by the audit */
    size_t rung_count;
    int64_t between_count; /* of sizes that a neighbour's winner serves */
} tdb_tune_totals;

tdb_tune_totals tdb_add_up_tuning(const tdb_tuner *tuner);

static inline double tdb_verdict_ns(const tdb_verdict *verdict) {
    return verdict->winner_count > 0 ? verdict->winners[0].ns : verdict->own_ns;
}

tdb_status tdb_write_tune_text(const tdb_tuner *tuner);
void tdb_write_tune_json(const tdb_tuner *tuner);

#endif
