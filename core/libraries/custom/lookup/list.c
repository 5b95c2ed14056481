#include "libraries/custom/lookup/list.h"

#include "libraries/best/lookup/steps.h"

enum {
    TILE_ROW_SIZE = 12 /* m, n and k; 0 when unknown */
};

tdb_status tdb_custom_list_open(tdb_offer *offer, tdb_error *error) {
    static const uint32_t known[] = {TDB_PART_TILES, 0};
    TDB_TRY(tdb_table_check_parts(offer->table, known, error));
    const tdb_bytes tiles = tdb_table_part(offer->table, TDB_PART_TILES);
    offer->context = tiles.bytes;
    return tiles.size == (size_t)offer->table->info.config_count * TILE_ROW_SIZE
               ? TDB_OK
               : TDB_FAIL_DAMAGED(error, "a custom table has neither measurements nor tiles");
}

static double padded_work(const tdb_offer *offer, uint32_t index, tdb_gemm_shape shape) {
    const uint8_t *row = (const uint8_t *)offer->context + (size_t)index * TILE_ROW_SIZE;
    const tdb_tiling tiling = {tdb_load_u32(row), tdb_load_u32(row + 4), tdb_load_u32(row + 8), 1};
    const int64_t padding = tdb_tiling_padding(tiling, shape);
    return (double)(shape.m * shape.n * shape.k) + (double)(padding > 0 ? padding : 0);
}

void tdb_custom_list_propose(const tdb_offer *offer, const tdb_query *query, tdb_answer *answer) {
    const uint32_t count = offer->table->info.config_count;
    const tdb_gemm_shape shape = tdb_problem_shape(query->problem, 0);
    double least = 0;
    for (uint32_t index = 0; index < count; index++) {
        const double work = padded_work(offer, index, shape);
        least = index == 0 || work < least ? work : least;
    }
    for (int wasteful = 0; wasteful <= 1; wasteful++) {
        for (uint32_t index = 0; index < count; index++) {
            if ((padded_work(offer, index, shape) > 1.25 * least) == wasteful &&
                (query->top == 0 || answer->candidate_count < query->top)) {
                tdb_best_propose(answer, offer->table, (tdb_candidate){.index = index});
            }
        }
    }
    TDB_TRAIL(answer, TDB_BEST_STARTING_LIST, {0}, {0});
    answer->match = count > 0 ? TDB_MATCH_GENERAL : TDB_MATCH_NONE;
}
