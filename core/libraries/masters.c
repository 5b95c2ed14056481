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

static bool is_installed(const tdb_table *table) {
    const tdb_library_tools *tools = tdb_tools_find(table->info.library);
    return tools != NULL && tools->reading.masters != NULL && tools->reading.masters->gave(table);
}

static void remove_rival_tables(tdb_builder *builder, const tdb_table_info *table) {
    for (size_t position = tdb_builder_count(builder); position-- > 0;) {
        const tdb_table rival = *tdb_builder_at(builder, position);
        if (are_rivals(&rival.info, table) && is_installed(&rival)) {
            tdb_builder_remove(builder, &rival.info);
        }
    }
}

static void outrank(tdb_reading *readings, size_t count, const tdb_table_info *table) {
    for (tdb_reading *rival = readings; rival < readings + count; rival++) {
        if (rival->is_database) {
            remove_rival_tables(&rival->builder, table);
        } else if (are_rivals(first_table(rival), table)) {
            tdb_reading_free(rival);
        }
    }
}

/* The tables of two builds never mix, even after they were imported. */
static void outrank_by_database(tdb_reading *readings, size_t count, const tdb_builder *database) {
    const tdb_table_info *last = NULL;
    for (size_t position = 0; position < tdb_builder_count(database); position++) {
        const tdb_table *table = tdb_builder_at(database, position);
        if (!are_rivals(last, &table->info) && is_installed(table)) {
            last = &table->info;
            outrank(readings, count, last);
        }
    }
}

tdb_status tdb_settle_masters(const tdb_host *host, tdb_reading *readings, size_t first, size_t end,
                              tdb_error *error) {
    for (size_t later = first; later < end; later++) {
        if (readings[later].is_database) {
            outrank_by_database(readings, first, &readings[later].builder);
        }
        const tdb_table_info *table = first_table(&readings[later]);
        for (size_t earlier = first; table != NULL && earlier < later; earlier++) {
            const tdb_reading *rival = &readings[earlier];
            if (are_rivals(first_table(rival), table) &&
                !are_one_file(host, rival->path, readings[later].path)) {
                return TDB_FAIL(
                    error, TDB_ERROR_USAGE,
                    "two installations of %s have tables for %s: %.300s and %.300s. Give "
                    "the folder of one",
                    table->policy, table->arch, rival->path, readings[later].path);
            }
        }
        if (table != NULL) {
            outrank(readings, later, table);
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
