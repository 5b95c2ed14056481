/* Orders a starting list by what each tile wastes on the problem. */
#include "libraries/custom/lookup/list.h"

#include "libraries/best/lookup/steps.h"

enum {
    TILE_ROW_SIZE = 16 /* m, n, k and split-K; 0 when unknown */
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

/* The multiply-adds of all workgroups, with CUs that get none counted as if they had one. */
static double cost_of(const tdb_offer *offer, uint32_t index, tdb_gemm_shape shape, double cus) {
    const uint8_t *row = (const uint8_t *)offer->context + (size_t)index * TILE_ROW_SIZE;
    const int64_t sizes[] = {shape.m, shape.n, shape.k};
    const int64_t split = tdb_load_u32(row + 12) > 0 ? tdb_load_u32(row + 12) : 1;
    double workgroups = (double)shape.g * (double)split;
    double work = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        const int64_t tile = tdb_load_u32(row + 4 * axis) > 0 ? tdb_load_u32(row + 4 * axis) : 1;
        const int64_t tiles = tdb_divide_up(sizes[axis], tile);
        workgroups *= axis < 2 ? (double)tiles : 1;
        work *= (double)tile * (axis < 2 ? 1 : (double)tdb_divide_up(tiles, split));
    }
    return work * (workgroups > cus ? workgroups : cus);
}

void tdb_custom_list_propose(const tdb_offer *offer, const tdb_query *query, tdb_answer *answer) {
    const uint32_t count = offer->table->info.config_count;
    const tdb_gemm_shape shape = tdb_problem_shape(query->problem, 0);
    const double cus = tdb_device_likely_cus(query->device);
    double least = 0;
    for (uint32_t index = 0; index < count; index++) {
        const double cost = cost_of(offer, index, shape, cus);
        least = index == 0 || cost < least ? cost : least;
    }
    for (int wasteful = 0; wasteful <= 1; wasteful++) {
        for (uint32_t index = 0; index < count; index++) {
            if ((cost_of(offer, index, shape, cus) > 1.25 * least) == wasteful &&
                (query->top == 0 || answer->candidate_count < query->top)) {
                tdb_best_propose(answer, offer->table, (tdb_candidate){.index = index});
            }
        }
    }
    TDB_TRAIL(answer, TDB_BEST_STARTING_LIST);
    answer->match = count > 0 ? TDB_MATCH_GENERAL : TDB_MATCH_NONE;
}
