/* Draws a table, and then a size: one that it was tuned for, one near that, or any. */
#include "analysis/seeded.h"

#include "analysis/tuned.h"
#include "model/problem.h"
#include "support/random.h"

enum {
    SIZES_OF_A_TABLE = 64,
    USUAL_SIZE_BITS = 14,
    HUGE_SIZE_BITS = 27,
    BATCH_BITS = 8,
};

typedef struct {
    const tdb_table_info *table;
    tdb_problem problem;
    uint32_t seen; /* of its tuned sizes, of which `sizes` is an even sample */
    int64_t sizes[SIZES_OF_A_TABLE][4];
} table_sample;

static table_sample *find_sample(tdb_seeder *seeder, const tdb_table_info *table) {
    table_sample *samples = TDB_ITEMS(table_sample, seeder->samples);
    for (size_t left = TDB_ITEM_COUNT(table_sample, seeder->samples); left > 0; left--) {
        if (samples[left - 1].table == table) {
            return &samples[left - 1];
        }
    }
    return NULL;
}

static tdb_status sample_size(void *state, const tdb_table_info *table, const tdb_record *tuned) {
    tdb_seeder *seeder = state;
    if (tuned->problem.operation != TDB_GEMM || !tdb_is_table_of(seeder->kind, table)) {
        return TDB_OK;
    }
    if (find_sample(seeder, table) == NULL) {
        tdb_buffer_add(&seeder->samples, &(table_sample){table, .problem = tuned->problem},
                       sizeof(table_sample));
    }
    table_sample *sample = find_sample(seeder, table);
    if (sample == NULL) {
        return TDB_OK;
    }
    const tdb_gemm *gemm = &tuned->problem.gemm;
    const int64_t size[] = {gemm->m, gemm->n, gemm->k, gemm->g};
    const uint32_t place = sample->seen < SIZES_OF_A_TABLE
                               ? sample->seen
                               : tdb_random_below(&seeder->random, sample->seen + 1);
    sample->seen++;
    if (place < SIZES_OF_A_TABLE) {
        memcpy(sample->sizes[place], size, sizeof size);
    }
    return TDB_OK;
}

/* With no tables at all, the library's failure is what there is to compare. */
tdb_status tdb_seeder_open(tdb_seeder *seeder, const tdb_db *db, tdb_error *error) {
    const tdb_loaded_library *loaded = tdb_db_library(db, seeder->kind->library);
    const tdb_tuned_search search = {sample_size, seeder, .device = seeder->query.device};
    TDB_TRY(loaded != NULL ? tdb_visit_tuned(loaded, &search, error) : TDB_OK);
    if (seeder->samples.size == 0) {
        table_sample any = {0};
        tdb_problem_make_typical(&any.problem, TDB_GEMM, TDB_F32);
        tdb_buffer_add(&seeder->samples, &any, sizeof any);
    }
    return tdb_buffer_status(&seeder->samples, error);
}

void tdb_seeder_close(tdb_seeder *seeder) {
    tdb_buffer_free(&seeder->samples);
    tdb_names_free(&seeder->sizes);
}

/* Even over the powers of two, and as often as not a multiple of a tile's side. */
static int64_t draw_size(uint64_t *random, uint32_t bits) {
    const uint32_t floor = 1U << tdb_random_below(random, bits);
    const uint32_t size = floor + tdb_random_below(random, floor + 1);
    const uint32_t step = tdb_random_below(random, 2) ? 1 : 2U << tdb_random_below(random, 8);
    return size >= step ? size / step * step : size;
}

static void draw_sizes(uint64_t *random, const table_sample *sample, int64_t size[4]) {
    const uint32_t way = tdb_random_below(random, 20);
    const uint32_t axis = tdb_random_below(random, 3);
    if (way < 9 && sample->seen > 0) {
        const uint32_t count = sample->seen < SIZES_OF_A_TABLE ? sample->seen : SIZES_OF_A_TABLE;
        memcpy(size, sample->sizes[tdb_random_below(random, count)], sizeof sample->sizes[0]);
        size[axis] += way < 3 ? (int64_t)tdb_random_below(random, 65) - 32 : 0;
        size[axis] = size[axis] > 0 ? size[axis] : 1;
        return;
    }
    for (uint32_t each = 0; each < 3; each++) {
        size[each] =
            draw_size(random, way == 19 && each == axis ? HUGE_SIZE_BITS : USUAL_SIZE_BITS);
    }
    size[3] = tdb_random_below(random, 3) == 0 ? draw_size(random, BATCH_BITS) : 1;
}

static void draw(tdb_seeder *seeder, tdb_query *query, tdb_problem *problem) {
    const uint32_t count = (uint32_t)TDB_ITEM_COUNT(table_sample, seeder->samples);
    const table_sample *sample =
        &TDB_ITEMS(table_sample, seeder->samples)[tdb_random_below(&seeder->random, count)];
    int64_t size[4];
    draw_sizes(&seeder->random, sample, size);
    *problem = sample->problem;
    problem->gemm.m = size[0];
    problem->gemm.n = size[1];
    problem->gemm.k = size[2];
    problem->gemm.g = size[3];
    *query = seeder->query;
    query->problem = problem;
    seeder->kind->asking->vary(&seeder->random, query, problem);
    tdb_problem_tidy(problem);
}

tdb_status tdb_seeder_next(tdb_seeder *seeder, tdb_query *query, tdb_problem *problem,
                           tdb_error *error) {
    for (bool is_new = false; !is_new;) {
        draw(seeder, query, problem);
        TDB_TRY(tdb_note_asked_size(&seeder->sizes, problem, &is_new, error));
    }
    return TDB_OK;
}
