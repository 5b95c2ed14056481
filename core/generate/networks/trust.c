/* Counts how often a config was timed on an example, by how many of its neighbours timed it. */
#include "generate/networks/trust.h"

#define ENOUGH_PAIRS 300

typedef struct {
    double pairs;
    double timed;
} tally;

static void count_example(const tdb_examples *examples, const tdb_predictor *forest,
                          uint32_t example, tally *bins) {
    tdb_neighbour neighbours[TDB_MAX_NEIGHBOURS];
    const size_t count =
        tdb_find_neighbours(forest, examples->features[example], example, neighbours);
    float timed[TDB_MAX_POOL] = {0};
    for (const tdb_neighbour *neighbour = neighbours; neighbour < neighbours + count; neighbour++) {
        const float *shares = examples->shares[neighbour->example];
        for (size_t config = 0; config < TDB_MAX_POOL; config++) {
            timed[config] += shares[config] > 0 ? neighbour->weight : 0;
        }
    }
    for (size_t config = 0; config < examples->pool.count; config++) {
        tally *bin = &bins[tdb_trust_bin(timed[config])];
        bin->pairs += 1;
        bin->timed += examples->shares[example][config] > 0;
    }
}

/* The rising curve that lies nearest to the bins' shares of timed pairs. */
static double chance_in(const tally *bins, size_t bin) {
    double chance = 0;
    for (size_t first = 0; first <= bin; first++) {
        double lowest = 1;
        tally run = {0};
        for (size_t last = first; last < TDB_TRUST_BINS; last++) {
            run.pairs += bins[last].pairs;
            run.timed += bins[last].timed;
            lowest = last >= bin && run.timed / run.pairs < lowest ? run.timed / run.pairs : lowest;
        }
        chance = lowest > chance ? lowest : chance;
    }
    return chance;
}

/* A top bin with few pairs would set the scale by chance, so it takes those below it in. */
static double highest_chance(const tally *bins) {
    tally top = {0};
    for (size_t bin = TDB_TRUST_BINS; bin > 1 && top.pairs < ENOUGH_PAIRS; bin--) {
        top.pairs += bins[bin - 1].pairs;
        top.timed += bins[bin - 1].timed;
    }
    return top.timed / top.pairs;
}

void tdb_find_trust(const tdb_examples *examples, const tdb_predictor *forest,
                    float trust[TDB_TRUST_BINS]) {
    tally bins[TDB_TRUST_BINS];
    for (size_t bin = 0; bin < TDB_TRUST_BINS; bin++) {
        bins[bin] = (tally){1, (double)bin / (TDB_TRUST_BINS - 1)};
    }
    for (uint32_t example = 0; example < examples->count; example++) {
        count_example(examples, forest, example, bins);
    }
    for (size_t bin = 0; bin < TDB_TRUST_BINS; bin++) {
        trust[bin] = tdb_min((float)(chance_in(bins, bin) / highest_chance(bins)), 1);
    }
}
