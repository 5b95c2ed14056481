/* Settles which masters count, and plans the reading of the files that they name. */
#include "libraries/masters.h"

/* NULL unless it is a master that has any. */
static const tdb_table_info *first_table(const tdb_reading *reading) {
    const tdb_builder *builder =
        tdb_builder_count(&reading->referrals) > 0 ? &reading->referrals : &reading->builder;
    return reading->is_master && tdb_builder_count(builder) > 0 ? &tdb_builder_at(builder, 0)->info
                                                                : NULL;
}

static bool are_rivals(const tdb_table_info *left, const tdb_table_info *right) {
    return left != NULL && right != NULL && tdb_same(left->policy, right->policy) &&
           tdb_same(left->arch, right->arch);
}

static bool are_one_file(const tdb_host *host, const char *left, const char *right) {
    tdb_path paths[2];
    return tdb_same(tdb_host_resolve(host, left, &paths[0]),
                    tdb_host_resolve(host, right, &paths[1]));
}

tdb_status tdb_settle_masters(const tdb_host *host, tdb_reading *readings, size_t first, size_t end,
                              tdb_error *error) {
    for (size_t later = first; later < end; later++) {
        const tdb_table_info *table = first_table(&readings[later]);
        for (size_t earlier = 0; table != NULL && earlier < later; earlier++) {
            tdb_reading *rival = &readings[earlier];
            if (!are_rivals(first_table(rival), table)) {
                continue;
            }
            if (earlier >= first && !are_one_file(host, rival->path, readings[later].path)) {
                return TDB_FAIL(
                    error, TDB_ERROR_USAGE,
                    "two installations of %s have tables for %s: %.300s and %.300s. Give "
                    "the folder of one",
                    table->policy, table->arch, rival->path, readings[later].path);
            }
            tdb_reading_free(rival);
        }
    }
    return TDB_OK;
}

tdb_status tdb_plan_referrals(tdb_reading *master, tdb_arena *arena, tdb_buffer *readings,
                              tdb_error *error) {
    const size_t count = tdb_builder_count(&master->referrals);
    const tdb_text folder = {master->path, (size_t)(tdb_path_name(master->path) - master->path)};
    tdb_table *referrers = count > 0 ? TDB_NEW(arena, tdb_table, count) : NULL;
    TDB_TRY(count == 0 || referrers != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (size_t position = 0; position < count; position++) {
        referrers[position] = *tdb_builder_at(&master->referrals, position);
        tdb_buffer path = {0};
        tdb_buffer_add_text(&path, folder);
        tdb_buffer_add_string(&path, referrers[position].info.origin);
        const tdb_reading reading = {tdb_arena_take(arena, &path), referrers[position].info.origin,
                                     .is_deferred = true, .referrer = &referrers[position],
                                     .tools = master->tools};
        TDB_TRY(reading.path != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
        tdb_buffer_add(readings, &reading, sizeof reading);
    }
    tdb_arena_adopt(arena, &master->referrals.arena);
    tdb_builder_free(&master->referrals);
    return tdb_buffer_status(readings, error);
}

bool tdb_masters_stand_alone(const tdb_reading *readings, size_t count) {
    for (const tdb_reading *reading = readings; reading < readings + count; reading++) {
        const bool may_mix = reading->is_database ||
                             (reading->tools != NULL && reading->tools->reading.masters != NULL);
        if (may_mix && !reading->is_master && tdb_builder_count(&reading->builder) > 0) {
            return false;
        }
    }
    return true;
}
