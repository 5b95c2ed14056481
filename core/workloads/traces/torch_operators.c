/* Works out the BLAS call or the convolution that PyTorch makes of an operator's inputs. */
#include "workloads/traces/torch_operators.h"

#include "model/blas.h"
#include "workloads/values.h"

#define PRODUCTS "aten::mm aten::bmm aten::_int_mm aten::_scaled_mm"
#define PRODUCTS_WITH_SUM "aten::addmm aten::addmm_ aten::baddbmm aten::_addmm_activation"
#define CONVOLUTIONS "aten::convolution aten::convolution_backward"

enum {
    MAX_RANK = 5
};

typedef struct {
    int64_t sizes[MAX_RANK], strides[MAX_RANK];
    size_t rank;
    tdb_type type;
} tensor;

static bool is_one_of(tdb_text name, const char *names) {
    for (tdb_text rest = tdb_text_of(names); rest.length > 0;) {
        if (tdb_text_equal(tdb_text_take_word(&rest), name)) {
            return true;
        }
    }
    return false;
}

bool tdb_torch_knows(tdb_text name) {
    return (tdb_text_contains(name, "mm") || tdb_text_contains(name, "conv")) &&
           is_one_of(name, PRODUCTS " " PRODUCTS_WITH_SUM " " CONVOLUTIONS);
}

static tdb_text line_at(tdb_text list, size_t position) {
    for (; position > 0; position--) {
        tdb_text_take(&list, '\n');
    }
    return tdb_text_trim(tdb_text_take(&list, '\n'));
}

/* Reads "2 3" or "[2, 3]", where True is 1. Gives 0 for anything else. */
static size_t read_numbers(tdb_text line, int64_t numbers[MAX_RANK]) {
    size_t count = 0;
    line = tdb_text_from(line, tdb_text_starts_with(line, "["));
    for (line = tdb_text_take(&line, ']'); line.length > 0; count++) {
        tdb_text word = tdb_text_take_word(&line);
        word = tdb_text_take(&word, ',');
        bool flag = false;
        if (count == MAX_RANK) {
            return 0;
        }
        if (!tdb_text_to_integer(word, &numbers[count])) {
            numbers[count] = tdb_text_to_flag(word, &flag) ? flag : -1;
        }
        if (numbers[count] < 0 || numbers[count] > TDB_MAX_SIZE) {
            return 0;
        }
    }
    return count;
}

/* A type goes by its C++ name in a list of types, and by its number among the values. */
static tdb_type parse_type(tdb_text name) {
    static const char *const names[][2] = {{"signed char", "i8"},
                                           {"int", "i32"},
                                           {"complex<float>", "f32c"},
                                           {"complex<double>", "f64c"},
                                           {"5", "f16"},
                                           {"6", "f32"},
                                           {"15", "bf16"},
                                           {"23", "bf8ocp"},
                                           {"24", "fp8ocp"},
                                           {"25", "bf8fnuz"},
                                           {"26", "fp8fnuz"}};
    name = tdb_text_from(name, tdb_text_starts_with(name, "c10::") ? strlen("c10::") : 0);
    for (size_t each = 0; each < TDB_COUNT(names); each++) {
        name = tdb_text_is(name, names[each][0]) ? tdb_text_of(names[each][1]) : name;
    }
    return tdb_type_parse(name);
}

/* An older trace has no strides, and its tensors are taken to be contiguous. */
static tensor tensor_at(const tdb_torch_operator *call, size_t position) {
    tensor found = {.type = parse_type(line_at(call->types, position))};
    found.rank = read_numbers(line_at(call->sizes, position), found.sizes);
    if (read_numbers(line_at(call->strides, position), found.strides) != found.rank) {
        int64_t stride = 1;
        for (size_t axis = found.rank; axis > 0; axis--) {
            found.strides[axis - 1] = stride;
            stride = tdb_product_of(stride, found.sizes[axis - 1]);
        }
    }
    return found;
}

static tdb_status fail_inputs(const tdb_torch_operator *call, tdb_error *error) {
    if (call->sizes.length == 0) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the trace has no shapes. Record it with record_shapes=True");
    }
    return TDB_FAIL(error, TDB_ERROR_INPUT, "the inputs of %.*s are not as tunedb knows them",
                    TDB_SHOWN(call->name));
}

/* BLAS reads a row-major operand as it is, and a column-major one transposed. PyTorch copies any
 * other into a packed row-major one. */
static void place_operand(const tensor *operand, tdb_blas_matrix matrix, int64_t *is_transposed,
                          tdb_blas *blas) {
    const int64_t rows = operand->sizes[operand->rank - 2];
    const int64_t columns = operand->sizes[operand->rank - 1];
    const int64_t down = operand->strides[operand->rank - 2];
    const int64_t across = operand->strides[operand->rank - 1];
    const bool is_by_rows = (across == 1 || columns == 1) && (down >= columns || rows == 1);
    *is_transposed = !is_by_rows && (down == 1 || rows == 1) && across >= rows;
    if (is_by_rows || *is_transposed) {
        const int64_t leading = is_by_rows ? down : across;
        blas->leading[matrix] = (is_by_rows ? rows : columns) > 1 ? leading : 0;
        blas->strides[matrix] = operand->rank == 3 ? operand->strides[0] : 0;
    }
}

static bool is_factor(tdb_text text, double wanted) {
    double factor = 0;
    return text.length == 0 ? wanted == 1 : tdb_text_to_real(text, &factor) && factor == wanted;
}

/* A vector that is added as it is becomes a bias. Anything else is copied into the result first. */
static void add_sum(const tdb_torch_operator *call, tdb_problem *problem) {
    tdb_blas *blas = &problem->gemm.blas;
    const tensor summand = tensor_at(call, 0);
    const tdb_text beta = line_at(call->values, 3);
    const bool is_bias = summand.rank == 1 && summand.sizes[0] == problem->gemm.m &&
                         is_factor(beta, 1) && problem->gemm.g == 1 && problem->gemm.m > 1 &&
                         problem->gemm.k > 1 && !tdb_text_contains(call->name, "bmm");
    blas->bias = is_bias ? (uint8_t)summand.type : TDB_TYPE_UNSET;
    blas->nonzero_beta = !is_bias && !is_factor(beta, 0);
    if (is_bias && tdb_text_ends_with(call->name, "activation")) {
        blas->activation = tdb_text_names(line_at(call->values, 5), "True") ? TDB_ACTIVATION_GELU
                                                                            : TDB_ACTIVATION_RELU;
    }
}

static uint8_t scale_of(tensor scale, const tensor *operand) {
    int64_t count = 1;
    for (size_t axis = 0; axis < scale.rank; axis++) {
        count = tdb_product_of(count, scale.sizes[axis]);
    }
    if (count == 1) {
        return TDB_SCALE_SCALAR;
    }
    const bool is_vector =
        scale.type == TDB_F32 && (count == operand->sizes[0] || count == operand->sizes[1]);
    return is_vector ? TDB_SCALE_VECTOR : TDB_SCALE_BLOCK;
}

/* Its inputs are the two operands, their scales, a bias, the result's scale and its type. */
static void add_scales(const tdb_torch_operator *call, const tensor operands[2],
                       tdb_problem *problem) {
    tdb_blas *blas = &problem->gemm.blas;
    const tdb_type result = parse_type(line_at(call->values, 6));
    blas->scale_b = scale_of(tensor_at(call, 2), &operands[0]);
    blas->scale_a = scale_of(tensor_at(call, 3), &operands[1]);
    blas->bias = (uint8_t)tensor_at(call, 4).type;
    problem->type_out = result != TDB_TYPE_UNSET ? result : operands[0].type;
}

/* BLAS computes the transposed product, so the second operand is its A. */
static tdb_status read_product(const tdb_torch_operator *call, tdb_problem *problem,
                               tdb_error *error) {
    const bool has_sum = is_one_of(call->name, PRODUCTS_WITH_SUM);
    const tensor operands[] = {tensor_at(call, has_sum), tensor_at(call, has_sum + 1U)};
    const size_t rank = tdb_text_contains(call->name, "bmm") ? 3 : 2;
    if (operands[0].rank != rank || operands[1].rank != rank ||
        operands[0].type == TDB_TYPE_UNSET || operands[1].type == TDB_TYPE_UNSET) {
        return fail_inputs(call, error);
    }
    tdb_problem_init(problem, TDB_GEMM, operands[1].type);
    tdb_gemm *gemm = &problem->gemm;
    problem->type_b = operands[0].type;
    gemm->g = rank == 3 ? operands[0].sizes[0] : 1;
    gemm->m = operands[1].sizes[rank - 1];
    gemm->n = operands[0].sizes[rank - 2];
    gemm->k = operands[0].sizes[rank - 1];
    place_operand(&operands[1], TDB_MATRIX_A, &gemm->trans_a, &gemm->blas);
    place_operand(&operands[0], TDB_MATRIX_B, &gemm->trans_b, &gemm->blas);
    if (has_sum) {
        add_sum(call, problem);
    } else if (tdb_text_contains(call->name, "scaled")) {
        add_scales(call, operands, problem);
    }
    TDB_TRY(tdb_problem_check(problem, error));
    tdb_problem_tidy(problem);
    return TDB_OK;
}

static tdb_status set_number(tdb_draft *draft, const char *name, int64_t value, tdb_error *error) {
    const size_t slot = tdb_slot_find(draft->problem.operation, tdb_text_of(name));
    const tdb_field *field = &tdb_operation_describe(draft->problem.operation)->fields[slot];
    TDB_TRY(tdb_field_check(field, value, error));
    tdb_field_set(&draft->problem, field, value);
    draft->given |= (uint64_t)1 << slot;
    return TDB_OK;
}

typedef struct {
    tensor input, filter;
    int64_t strides[MAX_RANK], pads[MAX_RANK], dilations[MAX_RANK], output_pads[MAX_RANK];
    int64_t is_transposed[MAX_RANK], groups[MAX_RANK];
} convolution;

/* One number stands for every axis. */
static bool read_setting(const tdb_torch_operator *call, size_t position, size_t axis_count,
                         int64_t numbers[MAX_RANK]) {
    const size_t count = read_numbers(line_at(call->values, position), numbers);
    for (size_t axis = 1; count == 1 && axis < axis_count; axis++) {
        numbers[axis] = numbers[0];
    }
    return count == 1 || count == axis_count;
}

/* The backward operator has the output's gradient before the inputs of the forward one. */
static bool read_convolution(const tdb_torch_operator *call, size_t first, convolution *conv) {
    conv->input = tensor_at(call, first);
    conv->filter = tensor_at(call, first + 1);
    if (conv->input.rank < 3 || conv->filter.rank != conv->input.rank ||
        conv->input.type == TDB_TYPE_UNSET) {
        return false;
    }
    const size_t axes = conv->input.rank - 2;
    return read_setting(call, first + 3, axes, conv->strides) &&
           read_setting(call, first + 4, axes, conv->pads) &&
           read_setting(call, first + 5, axes, conv->dilations) &&
           read_setting(call, first + 6, 1, conv->is_transposed) &&
           read_setting(call, first + 7, axes, conv->output_pads) &&
           read_setting(call, first + 8, 1, conv->groups);
}

/* A transposed convolution is described by the plain one that goes from its output to its input. */
static tdb_status set_axis(tdb_draft *draft, const convolution *conv, size_t axis,
                           tdb_error *error) {
    static const char *const names[][5] = {{"d", "z", "stride_d", "pad_d", "dilation_d"},
                                           {"h", "y", "stride_h", "pad_h", "dilation_h"},
                                           {"w", "x", "stride_w", "pad_w", "dilation_w"}};
    const int64_t filter = conv->filter.sizes[2 + axis];
    int64_t values[] = {conv->input.sizes[2 + axis], filter, conv->strides[axis], conv->pads[axis],
                        conv->dilations[axis]};
    if (conv->is_transposed[0] && (values[0] | filter | values[2] | values[4]) <= INT32_MAX / 2) {
        values[0] = (values[0] - 1) * values[2] - 2 * values[3] + values[4] * (filter - 1) + 1 +
                    conv->output_pads[axis];
    }
    for (size_t each = 0; each < TDB_COUNT(values); each++) {
        TDB_TRY(set_number(draft, names[MAX_RANK - conv->input.rank + axis][each], values[each],
                           error));
    }
    return TDB_OK;
}

static bool has_channels_last(const tensor *each) {
    return each->sizes[1] > 1 && each->strides[1] == 1 && each->strides[each->rank - 1] > 1;
}

static tdb_status draft_convolution(const convolution *conv, tdb_draft *draft, tdb_error *error) {
    const bool has_depth = conv->input.rank == MAX_RANK;
    tdb_draft_init(draft, has_depth ? TDB_CONV3D : TDB_CONV);
    draft->problem.type = conv->input.type;
    TDB_TRY(set_number(draft, "n", conv->input.sizes[0], error));
    TDB_TRY(set_number(draft, "g", conv->groups[0], error));
    TDB_TRY(set_number(draft, "c", tdb_product_of(conv->filter.sizes[1], conv->groups[0]), error));
    TDB_TRY(set_number(draft, "k", conv->filter.sizes[0], error));
    /* PyTorch runs a convolution along one axis as one in a plane of height 1. */
    TDB_TRY(set_number(draft, "h", 1, error));
    TDB_TRY(set_number(draft, "y", 1, error));
    for (size_t axis = 0; axis + 2 < conv->input.rank; axis++) {
        TDB_TRY(set_axis(draft, conv, axis, error));
    }
    if (conv->input.rank == 3 ||
        !(has_channels_last(&conv->input) || has_channels_last(&conv->filter))) {
        return TDB_OK;
    }
    const size_t layout = tdb_slot_find(draft->problem.operation, tdb_text_of("layout"));
    return tdb_draft_set(draft, layout, tdb_text_of(has_depth ? "NDHWC" : "NHWC"), error);
}

static tdb_status add_direction(tdb_draft draft, int64_t direction, tdb_problem *problems,
                                size_t *count, tdb_error *error) {
    TDB_TRY(set_number(&draft, "direction", direction, error));
    TDB_TRY(tdb_draft_finish(&draft, error));
    problems[(*count)++] = draft.problem;
    return TDB_OK;
}

static tdb_status read_convolutions(const tdb_torch_operator *call, tdb_problem *problems,
                                    size_t *count, tdb_error *error) {
    const bool is_backward = tdb_text_ends_with(call->name, "backward");
    convolution conv = {0};
    int64_t wanted[MAX_RANK] = {0};
    if (!read_convolution(call, is_backward, &conv) ||
        (is_backward && read_numbers(line_at(call->values, 10), wanted) != 3)) {
        return fail_inputs(call, error);
    }
    tdb_draft draft;
    TDB_TRY(draft_convolution(&conv, &draft, error));
    if (!is_backward || wanted[0]) {
        const bool is_forward = is_backward == (conv.is_transposed[0] != 0);
        TDB_TRY(add_direction(draft, is_forward ? TDB_FORWARD : TDB_BACKWARD_DATA, problems, count,
                              error));
    }
    return wanted[1] ? add_direction(draft, TDB_BACKWARD_WEIGHT, problems, count, error) : TDB_OK;
}

tdb_status tdb_torch_problems(const tdb_torch_operator *call,
                              tdb_problem problems[TDB_MAX_OPERATOR_PROBLEMS], size_t *count,
                              tdb_error *error) {
    *count = 0;
    if (is_one_of(call->name, CONVOLUTIONS)) {
        return read_convolutions(call, problems, count, error);
    }
    TDB_TRY(read_product(call, &problems[0], error));
    *count = 1;
    return TDB_OK;
}
