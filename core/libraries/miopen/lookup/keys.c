/* Writes a convolution's keys. */
#include "libraries/miopen/lookup/keys.h"

#include <inttypes.h>
#include <stdio.h>

#include "model/operations/convolution.h"
#include "support/hash.h"

#define DIMENSIONS "NCDHW"

const char *tdb_miopen_type_name(tdb_type type) {
    static const char *const names[TDB_TYPE_COUNT] = {
        [TDB_F32] = "FP32",     [TDB_F16] = "FP16",    [TDB_BF16] = "BF16",
        [TDB_I8] = "INT8",      [TDB_I32] = "INT32",   [TDB_F64] = "FP64",
        [TDB_FP8] = "FP8",      [TDB_BF8] = "BF8",     [TDB_FP8_FNUZ] = "FP8",
        [TDB_BF8_FNUZ] = "BF8", [TDB_FP8_OCP] = "FP8", [TDB_BF8_OCP] = "BF8"};
    return names[type];
}

void tdb_miopen_name_layout(const char *layout, bool has_depth, char name[8]) {
    const char *axes = has_depth ? "DHW" : "HW";
    size_t length = 0;
    for (size_t position = 0; position < 7 && layout[position] != '\0'; position++) {
        const char letter = layout[position];
        if (letter != 'G') {
            name[length++] = (char)(tdb_is_digit(letter) ? axes[letter - '0'] : letter);
        }
    }
    name[length] = '\0';
}

static size_t dimension_of(char letter) {
    return (size_t)(strchr(DIMENSIONS, letter) - DIMENSIONS);
}

/* Whether a packed tensor's strides never grow in the order of this layout. */
static bool fits(const tdb_miopen_tensor *tensor, const char *layout) {
    const int64_t lengths[] = {tensor->count, tensor->channels, tensor->sizes[0], tensor->sizes[1],
                               tensor->sizes[2]};
    int64_t strides[TDB_COUNT(lengths)] = {0};
    int64_t stride = 1;
    for (size_t left = strlen(tensor->layout); left > 0; left--) {
        const size_t dimension = dimension_of(tensor->layout[left - 1]);
        strides[dimension] = stride;
        stride = tdb_product_of(stride, lengths[dimension]);
    }
    for (; layout[1] != '\0'; layout++) {
        if (strides[dimension_of(layout[0])] < strides[dimension_of(layout[1])]) {
            return false;
        }
    }
    return true;
}

static void unify_layouts(tdb_miopen_conv *conv) {
    static const char *const layouts[] = {"NCHW", "NHWC", "CHWN", "NCDHW"};
    tdb_miopen_tensor *tensors = conv->tensors;
    for (size_t position = 0; position < TDB_COUNT(layouts); position++) {
        const char *layout = layouts[position];
        if (strlen(layout) == strlen(tensors->layout) && fits(&tensors[0], layout) &&
            fits(&tensors[1], layout) && fits(&tensors[2], layout)) {
            for (size_t tensor = 0; tensor < TDB_MIOPEN_TENSORS; tensor++) {
                memcpy(tensors[tensor].layout, layout, strlen(layout));
            }
            return;
        }
    }
}

/* MIOpenDriver gives all three tensors one type, but for the sums of integers. */
static tdb_type type_of_result(const tdb_problem *problem) {
    return problem->type_out == TDB_TYPE_UNSET && problem->type != TDB_I8
               ? problem->type
               : tdb_problem_type_out(problem);
}

bool tdb_miopen_describe(const tdb_problem *problem, tdb_miopen_conv *conv) {
    const tdb_conv *given = &problem->conv;
    const tdb_conv_axis axes[TDB_MIOPEN_AXES] = {
        tdb_conv_depth(problem),
        {given->h, given->y, given->stride_h, given->dilation_h, given->pad_top, given->pad_bottom},
        {given->w, given->x, given->stride_w, given->dilation_w, given->pad_left,
         given->pad_right}};
    *conv = (tdb_miopen_conv){.has_depth = problem->operation == TDB_CONV3D,
                              .groups = given->groups,
                              .direction = (tdb_direction)given->direction};
    const bool is_forward = conv->direction == TDB_FORWARD;
    tdb_miopen_tensor *input = &conv->tensors[is_forward ? TDB_MIOPEN_IN : TDB_MIOPEN_OUT];
    tdb_miopen_tensor *result = &conv->tensors[is_forward ? TDB_MIOPEN_OUT : TDB_MIOPEN_IN];
    tdb_miopen_tensor *filter = &conv->tensors[TDB_MIOPEN_FILTER];
    *input = (tdb_miopen_tensor){given->n, given->c, .type = tdb_problem_type_b(problem)};
    *result = (tdb_miopen_tensor){given->n, given->k, .type = type_of_result(problem)};
    *filter = (tdb_miopen_tensor){given->k, given->c / given->groups, .type = problem->type};
    bool is_sound = true;
    for (size_t axis = 0; axis < TDB_MIOPEN_AXES; axis++) {
        input->sizes[axis] = axes[axis].input;
        filter->sizes[axis] = axes[axis].filter;
        result->sizes[axis] = tdb_conv_output_size(axes[axis]);
        conv->pads[axis] = axes[axis].pad_before;
        conv->strides[axis] = axes[axis].stride;
        conv->dilations[axis] = axes[axis].dilation;
        is_sound &= axes[axis].pad_before == axes[axis].pad_after &&
                    tdb_miopen_type_name(conv->tensors[axis].type) != NULL;
    }
    tdb_miopen_name_layout(given->input_layout, conv->has_depth, input->layout);
    tdb_miopen_name_layout(given->output_layout, conv->has_depth, result->layout);
    tdb_miopen_name_layout(given->filter_layout, conv->has_depth, filter->layout);
    unify_layouts(conv);
    return is_sound;
}

/* No key is longer than its room: it has at most 27 numbers, of 13 digits each. */
static void add_text(char **end, const char *text) {
    memcpy(*end, text, strlen(text) + 1);
    *end += strlen(text);
}

static void add_number(char **end, int64_t number, char after) {
    *end += snprintf(*end, 24, "%" PRId64 "%c", number, after);
}

static void add_axes(char **end, const tdb_miopen_conv *conv, const int64_t *values, char between) {
    for (size_t axis = !conv->has_depth; axis < TDB_MIOPEN_AXES; axis++) {
        add_number(end, values[axis], (char)(axis + 1 < TDB_MIOPEN_AXES ? between : '-'));
    }
}

static void add_types_and_direction(char **end, const tdb_miopen_conv *conv, const char *between) {
    static const char *const directions[] = {"F", "B", "W"};
    const char *names[TDB_MIOPEN_TENSORS];
    for (size_t tensor = 0; tensor < TDB_MIOPEN_TENSORS; tensor++) {
        names[tensor] = tdb_miopen_type_name(conv->tensors[tensor].type);
    }
    const bool agree = tdb_same(names[0], names[1]) && tdb_same(names[0], names[2]);
    add_text(end, between);
    for (size_t tensor = 0; tensor < (agree ? 1 : TDB_MIOPEN_TENSORS); tensor++) {
        add_text(end, names[tensor]);
    }
    add_text(end, between);
    add_text(end, directions[conv->direction]);
}

void tdb_miopen_write_find_key(const tdb_miopen_conv *conv, char key[TDB_MIOPEN_KEY_SIZE]) {
    const tdb_miopen_tensor *tensors = conv->tensors;
    const char *plain = conv->has_depth ? "NCDHW" : "NCHW";
    const bool is_plain = tdb_same(tensors[0].layout, plain) &&
                          tdb_same(tensors[1].layout, plain) && tdb_same(tensors[2].layout, plain);
    add_number(&key, tensors[TDB_MIOPEN_IN].channels, '-');
    add_axes(&key, conv, tensors[TDB_MIOPEN_IN].sizes, '-');
    add_axes(&key, conv, tensors[TDB_MIOPEN_FILTER].sizes, 'x');
    add_number(&key, tensors[TDB_MIOPEN_OUT].channels, '-');
    add_axes(&key, conv, tensors[TDB_MIOPEN_OUT].sizes, '-');
    add_number(&key, tensors[TDB_MIOPEN_IN].count, '-');
    add_axes(&key, conv, conv->pads, 'x');
    add_axes(&key, conv, conv->strides, 'x');
    add_axes(&key, conv, conv->dilations, 'x');
    add_text(&key, "0");
    for (size_t tensor = 0; tensor < (is_plain ? 1 : TDB_MIOPEN_TENSORS); tensor++) {
        add_text(&key, "-");
        add_text(&key, tensors[tensor].layout);
    }
    add_types_and_direction(&key, conv, "-");
    if (conv->groups != 1) {
        add_text(&key, "_g");
        add_number(&key, conv->groups, '\0');
    }
}

static void add_depth_last(char **end, const int64_t *values, bool has_depth) {
    add_number(end, values[1], 'x');
    add_number(end, values[2], 'x');
    add_number(end, has_depth ? values[0] : 0, 'x');
}

void tdb_miopen_write_perf_key(const tdb_miopen_conv *conv, char key[TDB_MIOPEN_KEY_SIZE]) {
    const tdb_miopen_tensor *tensors = conv->tensors;
    add_number(&key, 2 + conv->has_depth, 'x');
    add_number(&key, tensors[TDB_MIOPEN_IN].channels, 'x');
    add_depth_last(&key, tensors[TDB_MIOPEN_IN].sizes, true);
    add_depth_last(&key, tensors[TDB_MIOPEN_FILTER].sizes, true);
    add_number(&key, tensors[TDB_MIOPEN_OUT].channels, 'x');
    add_number(&key, tensors[TDB_MIOPEN_IN].count, 'x');
    add_depth_last(&key, conv->pads, conv->has_depth);
    add_depth_last(&key, conv->strides, conv->has_depth);
    add_depth_last(&key, conv->dilations, conv->has_depth);
    add_number(&key, 0, 'x');
    add_number(&key, conv->groups, 'x');
    add_text(&key, tensors[TDB_MIOPEN_IN].layout);
    add_types_and_direction(&key, conv, "x");
}

/* A find-db's key is 2-D if its fourth field is the filter. */
static tdb_text find_batch(tdb_text key, bool is_perf) {
    tdb_text field = {key.start, 0};
    size_t count = 10;
    for (size_t position = 0; position < count; position++) {
        field = tdb_text_take(&key, is_perf ? 'x' : '-');
        count = !is_perf && position == 3 && tdb_text_contains(field, "x") ? 8 : count;
    }
    return field;
}

void tdb_miopen_place_key(tdb_text key, bool is_perf, tdb_keyed_row *row) {
    const tdb_text batch = find_batch(key, is_perf);
    uint64_t size = 0;
    if (key.length >= TDB_MIOPEN_KEY_SIZE || !tdb_text_to_unsigned(batch, 10, &size) ||
        batch.start[0] == '0' || size > UINT32_MAX) {
        row->stem = tdb_hash(key.start, key.length);
        row->size = 0;
        return;
    }
    char stem[TDB_MIOPEN_KEY_SIZE];
    const size_t before = (size_t)(batch.start - key.start);
    memcpy(stem, key.start, before);
    memcpy(stem + before, batch.start + batch.length, key.length - before - batch.length);
    row->stem = tdb_hash(stem, key.length - batch.length);
    row->size = (uint32_t)size;
}
