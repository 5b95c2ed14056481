/* Validates a predictor's stored networks. */
#include "libraries/best/lookup/ensemble.h"

/* No sum of products of such numbers overflows in three layers. */
#define LARGEST_NUMBER 1e6F

static bool numbers_are_sound(const uint8_t *start, const uint8_t *end, float lowest,
                              float highest) {
    for (const uint8_t *number = start; number < end; number += sizeof(float)) {
        const float value = tdb_float_of_bits(tdb_load_u32(number));
        if (!(value >= lowest && value <= highest)) {
            return false;
        }
    }
    return true;
}

bool tdb_ensemble_open(tdb_bytes part, size_t feature_count, size_t pool_count,
                       size_t example_count, tdb_ensemble *ensemble) {
    ensemble->network_size = tdb_config_biases_at(feature_count, pool_count) * sizeof(float);
    const size_t scalings = sizeof ensemble->trust;
    const size_t networks = scalings + (TDB_PAIR_INPUTS + feature_count) * sizeof(tdb_scaling);
    const size_t merits = networks + TDB_NETWORK_COUNT * ensemble->network_size;
    if (part.size != merits + example_count * pool_count * sizeof(uint16_t)) {
        return false;
    }
    memcpy(ensemble->trust, part.bytes, sizeof ensemble->trust);
    ensemble->scalings = part.bytes + scalings;
    ensemble->networks = part.bytes + networks;
    ensemble->merits = part.bytes + merits;
    return numbers_are_sound(part.bytes, ensemble->scalings, 0, 1) &&
           numbers_are_sound(ensemble->scalings, ensemble->merits, -LARGEST_NUMBER, LARGEST_NUMBER);
}
