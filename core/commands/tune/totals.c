/* Adds up what a tuning has gained and what it has left. */
#include "commands/tune/report.h"

static void add_problem(const tdb_tuned_problem *problem, tdb_tune_totals *totals) {
    const tdb_verdict *verdict = problem->verdict;
    if (verdict != NULL) {
        totals->finished_count++;
        totals->faster_count += verdict->winner_count > 0;
        totals->before_us += (double)problem->calls * verdict->own_ns / 1000;
        totals->after_us += (double)problem->calls * tdb_verdict_ns(verdict) / 1000;
    } else if (problem->trouble != NULL) {
        totals->troubled_count++;
    } else {
        totals->left_count++;
        totals->left_us += problem->time_us;
    }
}

tdb_tune_totals tdb_add_up_tuning(const tdb_tuner *tuner) {
    tdb_tune_totals totals = {0};
    for (size_t position = 0; position < tdb_tuned_count(tuner); position++) {
        add_problem(tdb_tuned_at(tuner, position), &totals);
    }
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_verdict, tuner->verdicts); position++) {
        const tdb_verdict *verdict = &TDB_ITEMS(tdb_verdict, tuner->verdicts)[position];
        totals.rung_count += verdict->is_finished && verdict->range != NULL;
    }
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_gap, tuner->gaps); position++) {
        totals.between_count += tdb_gap_served_count(&TDB_ITEMS(tdb_gap, tuner->gaps)[position]);
    }
    return totals;
}
