/* Logarithms and powers from IEEE basic operations alone, so that every platform gives the same
 * bits. They are good to about five digits, and have no branches, so that loops vectorise. */
#ifndef TDB_BEST_ARITHMETIC_H
#define TDB_BEST_ARITHMETIC_H

#include <stdint.h>
#include <string.h>

static inline float tdb_float_of_bits(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t tdb_bits_of_float(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float tdb_min(float left, float right) {
    return left < right ? left : right;
}

static inline float tdb_max(float left, float right) {
    return left > right ? left : right;
}

static inline float tdb_clamp(float value, float lowest, float highest) {
    return tdb_min(tdb_max(value, lowest), highest);
}

/* For a positive, normal number. Exact for powers of two. */
static inline float tdb_log2(float value) {
    const uint32_t bits = tdb_bits_of_float(value);
    const float mantissa = tdb_float_of_bits((bits & 0x007FFFFF) | 0x3F800000);
    const float ratio = (mantissa - 1) / (mantissa + 1);
    const float square = ratio * ratio;
    const float series =
        2.88539008F + square * (0.96179669F + square * (0.57707802F + square * 0.45F));
    return (float)((int32_t)(bits >> 23) - 127) + ratio * series;
}

/* For any whole number: 0 for 0, and negative for a negative one. */
static inline float tdb_signed_log2(float value) {
    return value < 0 ? -tdb_log2(1 - value) : tdb_log2(1 + value);
}

/* The exponent is held to -60..60. */
static inline float tdb_exp2(float exponent) {
    const float held = tdb_clamp(exponent, -60, 60);
    const int32_t biased = (int32_t)(held + 127.5F);
    const float rest = held - (float)(biased - 127);
    const float series =
        0.69314718F + rest * (0.24022651F + rest * (0.05550411F + rest * 0.00961813F));
    return tdb_float_of_bits((uint32_t)biased << 23) * (1 + rest * series);
}

/* Rounds a positive number up. From 2^23 on, every float is whole. */
static inline float tdb_ceiling(float value) {
    const float whole = (float)(int32_t)tdb_min(value, 8388608);
    return tdb_max(whole + (float)(whole < value), value);
}

#endif
