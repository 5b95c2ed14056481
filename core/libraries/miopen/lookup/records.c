/* Splits records into items, and ranks a find-db's by their times. */
#include "libraries/miopen/lookup/records.h"

#define ALGORITHM "miopenConvolution"

tdb_text tdb_miopen_items_of(const char *record) {
    tdb_text rest = tdb_text_of(record);
    tdb_text_take(&rest, '=');
    return rest;
}

bool tdb_miopen_take_item(tdb_text *items, tdb_miopen_item *item) {
    while (items->length > 0) {
        item->values = tdb_text_take(items, ';');
        const size_t length = item->values.length;
        item->id = tdb_text_take(&item->values, ':');
        if (item->id.length < length) {
            return true;
        }
    }
    return false;
}

tdb_text tdb_miopen_find_values(const char *record, tdb_text id) {
    tdb_miopen_item item;
    for (tdb_text items = tdb_miopen_items_of(record); tdb_miopen_take_item(&items, &item);) {
        if (tdb_text_equal(item.id, id)) {
            return item.values;
        }
    }
    return (tdb_text){0};
}

tdb_text tdb_miopen_solver_of(tdb_miopen_item item) {
    return tdb_text_starts_with(item.id, ALGORITHM) ? tdb_text_take(&item.values, ',') : item.id;
}

bool tdb_miopen_read_timing(tdb_miopen_item item, tdb_miopen_timing *timing) {
    const bool is_legacy = tdb_text_starts_with(item.id, ALGORITHM);
    timing->solver = is_legacy ? tdb_text_take(&item.values, ',') : item.id;
    const tdb_text time = tdb_text_take(&item.values, ',');
    const tdb_text workspace = tdb_text_take(&item.values, ',');
    const bool is_estimate = tdb_text_starts_with(time, "-");
    double ms = 0;
    if (item.values.length == 0 || !tdb_text_to_real(tdb_text_from(time, is_estimate), &ms) ||
        ms > 1e30 || !tdb_text_to_unsigned(workspace, 10, &timing->workspace)) {
        return false;
    }
    timing->ms = (float)(is_estimate ? -ms : ms);
    timing->algorithm = is_legacy ? item.id : tdb_text_take(&item.values, ',');
    return true;
}

bool tdb_miopen_is_before(float ms, float other_ms) {
    return ms < 0 || other_ms < 0 ? ms > other_ms : ms < other_ms;
}

void tdb_miopen_rank(const char *record, tdb_miopen_ranking *ranking) {
    tdb_text items = tdb_miopen_items_of(record);
    tdb_miopen_item item;
    ranking->count = 0;
    ranking->was_sorted = true;
    for (size_t taken = 0; taken < TDB_MIOPEN_MAX_ITEMS && tdb_miopen_take_item(&items, &item);
         taken++) {
        tdb_miopen_timing timing;
        if (tdb_miopen_find_values(record, item.id).start != item.values.start ||
            !tdb_miopen_read_timing(item, &timing)) {
            continue;
        }
        size_t place = ranking->count++;
        for (; place > 0 && tdb_miopen_is_before(timing.ms, ranking->items[place - 1].ms);
             place--) {
            ranking->items[place] = ranking->items[place - 1];
        }
        ranking->items[place] = timing;
        ranking->was_sorted &= place > 0 || ranking->count == 1;
    }
}
