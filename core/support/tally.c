/* Counts by name. */
#include "support/tally.h"

tdb_status tdb_tally_add(tdb_tally *tally, const char *rule, uint64_t count, tdb_error *error) {
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&tally->rules, tdb_text_of(rule), &number, error));
    if (number == TDB_ITEM_COUNT(uint64_t, tally->counts)) {
        tdb_buffer_add(&tally->counts, &(uint64_t){0}, sizeof(uint64_t));
    }
    TDB_TRY(tdb_buffer_status(&tally->counts, error));
    TDB_ITEMS(uint64_t, tally->counts)[number] += count;
    return TDB_OK;
}

tdb_status tdb_tally_merge(tdb_tally *tally, const tdb_tally *other, tdb_error *error) {
    for (uint32_t rule = 0; rule < other->rules.count; rule++) {
        TDB_TRY(tdb_tally_add(tally, tdb_names_at(&other->rules, rule).start,
                              tdb_tally_count(other, rule), error));
    }
    return TDB_OK;
}

uint64_t tdb_tally_total(const tdb_tally *tally) {
    uint64_t total = 0;
    for (uint32_t rule = 0; rule < tally->rules.count; rule++) {
        total += tdb_tally_count(tally, rule);
    }
    return total;
}

void tdb_tally_free(tdb_tally *tally) {
    tdb_names_free(&tally->rules);
    tdb_buffer_free(&tally->counts);
}
