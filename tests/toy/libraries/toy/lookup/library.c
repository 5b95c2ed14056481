/* The toy library's rule: the device's own table, and in it the first tile that divides M. */
#include "libraries/library.h"
#include "libraries/toy/lookup/steps.h"

static tdb_status open_tables(tdb_tables tables, tdb_arena *arena, const void **index,
                              tdb_error *error) {
    static const uint32_t no_parts[] = {0};
    for (size_t position = 0; position < tables.count; position++) {
        TDB_TRY(tdb_table_check_parts(&tables.tables[position], no_parts, error));
    }
    tdb_tables *kept = TDB_NEW(arena, tdb_tables, 1);
    TDB_TRY(kept != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    *kept = tables;
    *index = kept;
    return TDB_OK;
}

static const tdb_table *find_table(const tdb_tables *tables, const char *arch) {
    for (size_t position = 0; position < tables->count; position++) {
        if (tdb_same(tables->tables[position].info.arch, arch)) {
            return &tables->tables[position];
        }
    }
    return NULL;
}

static void choose_tile(const tdb_table *table, int64_t m, int64_t largest, tdb_answer *answer) {
    for (uint32_t index = 0; index < table->info.config_count; index++) {
        const char *config = tdb_table_config(table, index);
        tdb_text digits = tdb_text_of(config);
        int64_t tile = 0;
        tdb_text_take(&digits, '=');
        if (tdb_text_to_integer(digits, &tile) && tile > 0 && tile <= largest && m % tile == 0) {
            TDB_TRAIL_WITH(answer, TDB_TOY_DIVIDES, tdb_divides_step, .tile = tile, .m = m);
            answer->table = &table->info;
            answer->match = TDB_MATCH_GENERAL;
            answer->pick_index = index;
            tdb_text_copy(tdb_text_of(config), answer->pick, sizeof answer->pick);
            return;
        }
    }
    TDB_TRAIL_ABOUT(answer, TDB_TOY_NO_TILE, table->info.name);
}

static tdb_status answer_query(const void *index, const tdb_query *query, bool choose,
                               tdb_answer *answer, tdb_error *error) {
    (void)choose;
    const char *option = tdb_query_option(query, "largest-tile");
    int64_t largest = INT64_MAX;
    if (option != NULL && !tdb_text_to_integer(tdb_text_of(option), &largest)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "--largest-tile takes a number, not '%s'", option);
    }
    answer->policy = "divisor";
    const tdb_table *table = find_table(index, query->device->arch);
    if (table == NULL) {
        TDB_TRAIL_ABOUT(answer, TDB_TOY_NO_TABLE, query->device->arch);
    } else {
        choose_tile(table, query->problem->gemm.m, largest, answer);
    }
    return TDB_OK;
}

static const char *const option_names[] = {"largest-tile", NULL};

TDB_DEFINE_LIBRARY(toy, .operations = TDB_OPERATION_BIT(TDB_GEMM), .open = open_tables,
                   .answer = answer_query, .option_names = option_names)
