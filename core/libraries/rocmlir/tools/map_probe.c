/* Tries spellings of problems against a map's hashes. */
#include "libraries/rocmlir/tools/map_probe.h"

#include <stdio.h>

#include "model/problem.h"
#include "support/hash.h"

static const char *const layouts[] = {"gkc01_ngc01_ngk01", "gk01c_n01gc_n01gk",
                                      "k01gc_n01gc_n01gk"};
static const int batches[] = {1, 32, 64, 128, 256};
static const int channels[] = {3, 64, 128, 256, 512, 1024, 2048};
static const int images[] = {7, 14, 28, 56, 224};
static const int filters[] = {1, 3, 7};

/* Takes one digit of a number in a mixed base. */
static size_t take(size_t *number, size_t base) {
    const size_t digit = *number % base;
    *number /= base;
    return digit;
}

/* False past the last probe. */
static bool spell_probe(size_t number, char key[TDB_PROBE_KEY_SIZE]) {
    const int inputs = channels[take(&number, TDB_COUNT(channels))];
    const int outputs = channels[take(&number, TDB_COUNT(channels))];
    const int image = images[take(&number, TDB_COUNT(images))];
    const int filter = filters[take(&number, TDB_COUNT(filters))];
    const int stride = 1 + (int)take(&number, 2);
    const int batch = batches[take(&number, TDB_COUNT(batches))];
    const char *layout = layouts[take(&number, TDB_COUNT(layouts))];
    snprintf(key, TDB_PROBE_KEY_SIZE, "fwd_%s_%d_%d_%d_%d_%d_%d_%d_1_1_%d_%d_%d_%d", layout, batch,
             inputs, image, image, outputs, filter, filter, stride, stride, filter / 2, filter / 2);
    return number == 0;
}

bool tdb_rocmlir_find_misspelled(const tdb_rocmlir_list *list, char key[TDB_PROBE_KEY_SIZE]) {
    for (size_t number = 0; spell_probe(number, key); number++) {
        if (tdb_rocmlir_list_subset(list, tdb_hash(key, strlen(key))).count > 0) {
            return true;
        }
    }
    return false;
}
