#include "model/problem_check.h"

#include <inttypes.h>

#include "model/blas.h"

bool tdb_layout_is_valid(int64_t layout) {
    static const char letters[] = "GNC01";
    unsigned seen = 0;
    uint64_t rest = (uint64_t)layout;
    for (size_t place = 0; place < sizeof letters - 1; place++) {
        const char *letter = memchr(letters, (int)(rest & 0xFF), sizeof letters - 1);
        seen |= letter ? 1U << (letter - letters) : 0;
        rest >>= 8;
    }
    return seen == 0x1F && rest == 0;
}

static tdb_status check_field(const tdb_field *field, int64_t value, tdb_error *error) {
    static const struct {
        int64_t lowest, highest;
    } ranges[] = {
        [TDB_FIELD_SIZE] = {1, TDB_MAX_SIZE},
        [TDB_FIELD_AMOUNT] = {0, TDB_MAX_SIZE},
        [TDB_FIELD_FLAG] = {0, 1},
        [TDB_FIELD_DIRECTION] = {TDB_FORWARD, TDB_BACKWARD_WEIGHT},
    };
    if (field->kind == TDB_FIELD_LAYOUT) {
        return tdb_layout_is_valid(value)
                   ? TDB_OK
                   : TDB_FAIL(error, TDB_ERROR_INPUT, "%s must have each of G, N, C, 0 and 1 once",
                              field->name);
    }
    if (value < ranges[field->kind].lowest || value > ranges[field->kind].highest) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "%s is %" PRId64 ", but must be from %" PRId64 " to %" PRId64, field->name,
                        value, ranges[field->kind].lowest, ranges[field->kind].highest);
    }
    return TDB_OK;
}

static tdb_status check_conv(const tdb_conv *conv, tdb_error *error) {
    if (conv->c % conv->groups != 0 || conv->k % conv->groups != 0) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "c=%" PRId64 " and k=%" PRId64 " are totals over all groups, so both must "
                        "be multiples of g=%" PRId64,
                        conv->c, conv->k, conv->groups);
    }
    const int64_t steps[] = {conv->y,        conv->x,          conv->stride_h,
                             conv->stride_w, conv->dilation_h, conv->dilation_w};
    for (size_t position = 0; position < TDB_COUNT(steps); position++) {
        if (steps[position] > TDB_MAX_CONV_STEP) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT,
                            "a filter size, stride or dilation is past the limit of 2^20");
        }
    }
    if (tdb_conv_output_size(conv, TDB_HEIGHT) < 1 || tdb_conv_output_size(conv, TDB_WIDTH) < 1) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "the filter is larger than the padded input");
    }
    return TDB_OK;
}

static bool has_fitting_size(tdb_type type, int64_t size) {
    return type == TDB_STRUCT ? size >= 1 && size <= TDB_MAX_ITEM_BYTES : size == 0;
}

tdb_status tdb_problem_check_primitive(const tdb_problem *problem, tdb_error *error) {
    const tdb_primitive *primitive = &problem->primitive;
    const bool is_scan = problem->operation == TDB_SCAN;
    if (!has_fitting_size(problem->type, primitive->size) ||
        !has_fitting_size(problem->type_b, primitive->size_b)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "a struct, and no other type, has a size of 1 to %d bytes",
                        TDB_MAX_ITEM_BYTES);
    }
    if (is_scan && problem->type_b != TDB_TYPE_UNSET) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "scan takes one type, and scan_by_key two");
    }
    if (primitive->algorithm[sizeof primitive->algorithm - 1] != '\0' ||
        is_scan != (primitive->algorithm[0] == '\0')) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "the primitive has no valid name");
    }
    return TDB_OK;
}

static bool is_tensor_type(uint8_t type) {
    return type < TDB_MATRIX_TYPE_COUNT || type == TDB_ANY_TYPE;
}

tdb_status tdb_problem_check_blas(const tdb_problem *problem, tdb_error *error) {
    if (!tdb_problem_has_blas_options(problem)) {
        return TDB_OK;
    }
    const tdb_blas *blas = &problem->gemm.blas;
    const unsigned flags = blas->conjugate_a | blas->conjugate_b | blas->zero_alpha |
                           blas->nonzero_beta | blas->scale_c | blas->scale_d | blas->alpha_vector |
                           blas->amax | blas->gradient | blas->swizzle_a | blas->swizzle_b |
                           blas->grouped | blas->pointer_array;
    const bool sound = flags <= 1 && blas->type_c < TDB_MATRIX_TYPE_COUNT &&
                       blas->compute <= TDB_COMPUTE_F32_BF8_FP8 && is_tensor_type(blas->bias) &&
                       is_tensor_type(blas->aux) && blas->bias_source <= 2 && blas->sparse <= 2 &&
                       blas->activation <= TDB_ACTIVATION_SIGMOID &&
                       (blas->scale_a | blas->scale_b) <= TDB_SCALE_BLOCK && blas->split_k >= 0;
    return sound ? TDB_OK : TDB_FAIL(error, TDB_ERROR_INPUT, "a BLAS option is out of range");
}

tdb_status tdb_problem_check(const tdb_problem *problem, tdb_error *error) {
    TDB_TRY(tdb_problem_check_kind(problem, error));
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (size_t position = 0; position < info->field_count; position++) {
        const tdb_field *field = info->fields[position];
        TDB_TRY(check_field(field, tdb_field_get(problem, field), error));
    }
    TDB_TRY(tdb_problem_check_blas(problem, error));
    if (tdb_operation_has_conv(problem->operation)) {
        TDB_TRY(check_conv(&problem->conv, error));
    }
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    if (tdb_product_of(tdb_product_of(shape.m, shape.n), shape.k) > TDB_MAX_VOLUME) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "the problem is too large: m x n x k is past the limit of 2^60");
    }
    return TDB_OK;
}
