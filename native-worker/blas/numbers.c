/* Makes and reads numbers by their bits, so that one rule serves every width of float. */
#include "blas/numbers.h"

#include <math.h>

#include "blas/request.h"
#include "support/random.h"

enum {
    EXPONENT_CHOICES = 4,
    LARGEST_INTEGER = 3,
};

/* An integer has no exponent, and neither has a type of under 8 bits, whose bytes are all finite.
 */
typedef struct {
    int exponent_bits, fraction_bits;
} float_format;

static float_format format_of(tdb_type type) {
    static const float_format formats[TDB_TYPE_COUNT] = {
        [TDB_F64] = {11, 52},        [TDB_F64_COMPLEX] = {11, 52}, [TDB_F32] = {8, 23},
        [TDB_F32_COMPLEX] = {8, 23}, [TDB_F16] = {5, 10},          [TDB_BF16] = {8, 7},
        [TDB_FP8] = {4, 3},          [TDB_FP8_FNUZ] = {4, 3},      [TDB_FP8_OCP] = {4, 3},
        [TDB_BF8] = {5, 2},          [TDB_BF8_FNUZ] = {5, 2},      [TDB_BF8_OCP] = {5, 2},
    };
    return formats[type];
}

static int bias_of(float_format format) {
    return (1 << (format.exponent_bits - 1)) - 1;
}

size_t tdb_number_bytes(tdb_type type) {
    return tdb_type_bytes(type) / (tdb_type_is_complex(type) ? 2 : 1);
}

static uint64_t make_bits(tdb_type type, uint64_t *random) {
    const float_format format = format_of(type);
    const uint64_t choice = tdb_random_bits(random);
    if (format.exponent_bits == 0) {
        return tdb_type_bits(type) < 8 ? choice
                                       : choice % (2 * LARGEST_INTEGER + 1) - LARGEST_INTEGER;
    }
    const uint64_t fraction = (uint64_t)tdb_random_bits(random) << 32 | choice;
    const uint64_t exponent = (uint64_t)bias_of(format) - 1 - choice % EXPONENT_CHOICES;
    const uint64_t sign = choice >> 31;
    return (sign << format.exponent_bits | exponent) << format.fraction_bits |
           fraction >> (64 - format.fraction_bits);
}

void tdb_make_random_numbers(tdb_type type, uint64_t *random, void *elements, size_t count) {
    const size_t size = tdb_number_bytes(type);
    for (size_t position = 0; position < count; position++) {
        const uint64_t bits = make_bits(type, random);
        memcpy((char *)elements + position * size, &bits, size);
    }
}

double tdb_number_at(tdb_type type, const void *elements, size_t position) {
    const float_format format = format_of(type);
    const size_t size = tdb_number_bytes(type);
    uint64_t bits = 0;
    memcpy(&bits, (const char *)elements + position * size, size);
    const uint64_t sign_bit = (uint64_t)1 << (8 * size - 1);
    const uint64_t rest = bits & ~sign_bit;
    if (format.exponent_bits == 0) {
        return (double)rest - (double)(bits & sign_bit);
    }
    const uint64_t one = (uint64_t)1 << format.fraction_bits;
    const int exponent = (int)(rest / one);
    const uint64_t digits = rest % one + (exponent > 0 ? one : 0);
    const double value = ldexp((double)digits, (exponent > 0 ? exponent : 1) - bias_of(format) -
                                                   format.fraction_bits);
    return bits & sign_bit ? -value : value;
}

/* Solutions sum in different orders, and some round partial sums to the result's type. */
double tdb_result_tolerance(const tdb_problem *problem) {
    const float_format result = format_of(tdb_problem_type_out(problem));
    const tdb_compute compute = tdb_blas_compute(problem);
    if (result.exponent_bits == 0) {
        return 0;
    }
    if (result.fraction_bits <= 3 || compute == TDB_COMPUTE_F16) {
        return 0.25;
    }
    const bool multiplies_coarsely =
        compute >= TDB_COMPUTE_XF32 || tdb_type_bits(problem->type) <= 8;
    const double rounding = ldexp(4, -result.fraction_bits);
    const double summing = compute == TDB_COMPUTE_F64 ? 1e-10 : 1e-3;
    return rounding + (multiplies_coarsely ? 0.03 : summing);
}
