/* Reads a find-db's keys, and writes the driver's lines. */
#include "libraries/miopen/tools/problems.h"

#include <inttypes.h>

#include "model/operations/convolution.h"
#include "workloads/dialect.h"
#include "workloads/values.h"

typedef struct {
    tdb_text rest;
    bool is_sound;
} key_reader;

static int64_t take_number(key_reader *reader, char end) {
    uint64_t number = 0;
    reader->is_sound &=
        tdb_text_to_unsigned(tdb_text_take(&reader->rest, end), 10, &number) && number <= INT32_MAX;
    return reader->is_sound ? (int64_t)number : 1;
}

/* `flat` is the depth's value in the plane. */
static void take_axes(key_reader *reader, bool has_depth, char between, int64_t flat,
                      int64_t *values) {
    values[0] = has_depth ? take_number(reader, between) : flat;
    values[1] = take_number(reader, between);
    values[2] = take_number(reader, '-');
}

static tdb_type take_type(tdb_text *names) {
    static const tdb_type types[] = {TDB_F32, TDB_F16, TDB_BF16, TDB_I8,
                                     TDB_I32, TDB_F64, TDB_FP8,  TDB_BF8};
    for (size_t position = 0; position < TDB_COUNT(types); position++) {
        const char *name = tdb_miopen_type_name(types[position]);
        if (tdb_text_starts_with(*names, name)) {
            *names = tdb_text_from(*names, strlen(name));
            return types[position];
        }
    }
    return TDB_TYPE_UNSET;
}

/* One layout or type stands for all three. */
static void take_layouts_and_types(key_reader *reader, tdb_miopen_tensor *tensors) {
    tdb_text field = tdb_text_take(&reader->rest, '-');
    const bool has_three =
        tdb_text_starts_with(reader->rest, "N") || tdb_text_starts_with(reader->rest, "C");
    for (size_t tensor = 0; tensor < TDB_MIOPEN_TENSORS; tensor++) {
        field = tensor > 0 && has_three ? tdb_text_take(&reader->rest, '-') : field;
        reader->is_sound &= tdb_text_copy(field, tensors[tensor].layout, sizeof tensors->layout);
    }
    field = tdb_text_take(&reader->rest, '-');
    for (size_t tensor = 0; tensor < TDB_MIOPEN_TENSORS; tensor++) {
        tensors[tensor].type = tensor > 0 && field.length == 0 ? tensors->type : take_type(&field);
        reader->is_sound &= tensors[tensor].type != TDB_TYPE_UNSET;
    }
}

static bool has_depth(tdb_text key) {
    for (size_t field = 0; field < 3; field++) {
        tdb_text_take(&key, '-');
    }
    return !tdb_text_contains(tdb_text_take(&key, '-'), "x");
}

bool tdb_miopen_read_key(tdb_text key, tdb_miopen_conv *conv) {
    key_reader reader = {key, true};
    tdb_miopen_tensor *tensors = conv->tensors;
    conv->has_depth = has_depth(key);
    tensors[TDB_MIOPEN_IN].channels = take_number(&reader, '-');
    take_axes(&reader, conv->has_depth, '-', 1, tensors[TDB_MIOPEN_IN].sizes);
    take_axes(&reader, conv->has_depth, 'x', 1, tensors[TDB_MIOPEN_FILTER].sizes);
    tensors[TDB_MIOPEN_OUT].channels = take_number(&reader, '-');
    take_axes(&reader, conv->has_depth, '-', 1, tensors[TDB_MIOPEN_OUT].sizes);
    tensors[TDB_MIOPEN_IN].count = tensors[TDB_MIOPEN_OUT].count = take_number(&reader, '-');
    take_axes(&reader, conv->has_depth, 'x', 0, conv->pads);
    take_axes(&reader, conv->has_depth, 'x', 1, conv->strides);
    take_axes(&reader, conv->has_depth, 'x', 1, conv->dilations);
    const bool has_bias = take_number(&reader, '-') != 0;
    take_layouts_and_types(&reader, tensors);
    const tdb_text direction = tdb_text_take(&reader.rest, '_');
    static const char letters[] = {'F', 'B', 'W'};
    const char *letter =
        direction.length == 1 ? memchr(letters, direction.start[0], sizeof letters) : NULL;
    conv->direction = letter != NULL ? (tdb_direction)(letter - letters) : TDB_FORWARD;
    conv->groups = 1;
    if (tdb_text_starts_with(reader.rest, "g")) {
        reader.rest = tdb_text_from(reader.rest, 1);
        conv->groups = take_number(&reader, '_');
    }
    return reader.is_sound && !has_bias && letter != NULL && reader.rest.length == 0;
}

uint16_t tdb_miopen_class_of(const tdb_miopen_conv *conv) {
    const tdb_miopen_tensor *filter = &conv->tensors[TDB_MIOPEN_FILTER];
    const bool is_plain = conv->has_depth || conv->tensors->layout[1] == 'C';
    const int kind = (int)conv->direction | conv->has_depth << 2 | is_plain << 3;
    return (uint16_t)((int)tdb_table_type(filter->type) | kind << 8);
}

static bool set_layout(tdb_problem *problem, const char *name, const char *layout) {
    const tdb_field *field = tdb_operation_field(problem->operation, tdb_text_of(name));
    int64_t value = 0;
    const bool is_read = tdb_value_parse(field, tdb_text_of(layout), &value, NULL) == TDB_OK;
    tdb_field_set(problem, field, value);
    return is_read;
}

static void set_axes(const tdb_miopen_conv *conv, const tdb_miopen_tensor *input,
                     tdb_problem *problem) {
    tdb_conv_axis axes[TDB_MIOPEN_AXES];
    for (size_t axis = 0; axis < TDB_MIOPEN_AXES; axis++) {
        axes[axis] =
            (tdb_conv_axis){input->sizes[axis],  conv->tensors[TDB_MIOPEN_FILTER].sizes[axis],
                            conv->strides[axis], conv->dilations[axis],
                            conv->pads[axis],    conv->pads[axis]};
    }
    tdb_conv *plane = &problem->conv;
    plane->h = axes[1].input;
    plane->w = axes[2].input;
    plane->y = axes[1].filter;
    plane->x = axes[2].filter;
    plane->stride_h = axes[1].stride;
    plane->stride_w = axes[2].stride;
    plane->dilation_h = axes[1].dilation;
    plane->dilation_w = axes[2].dilation;
    plane->pad_top = plane->pad_bottom = axes[1].pad_before;
    plane->pad_left = plane->pad_right = axes[2].pad_before;
    if (conv->has_depth) {
        tdb_conv_set_depth(problem, axes[0]);
    }
}

bool tdb_miopen_make_problem(const tdb_miopen_conv *conv, tdb_problem *problem) {
    const bool is_forward = conv->direction == TDB_FORWARD;
    const tdb_miopen_tensor *input = &conv->tensors[is_forward ? TDB_MIOPEN_IN : TDB_MIOPEN_OUT];
    const tdb_miopen_tensor *result = &conv->tensors[is_forward ? TDB_MIOPEN_OUT : TDB_MIOPEN_IN];
    const tdb_miopen_tensor *filter = &conv->tensors[TDB_MIOPEN_FILTER];
    tdb_problem_init(problem, conv->has_depth ? TDB_CONV3D : TDB_CONV, filter->type);
    problem->type_b = input->type;
    problem->type_out = result->type;
    problem->conv.direction = conv->direction;
    problem->conv.n = input->count;
    problem->conv.c = input->channels;
    problem->conv.k = result->channels;
    problem->conv.groups = conv->groups;
    set_axes(conv, input, problem);
    return set_layout(problem, "in_layout", input->layout) &&
           set_layout(problem, "fil_layout", filter->layout) &&
           set_layout(problem, "out_layout", result->layout) &&
           tdb_problem_check(problem, NULL) == TDB_OK;
}

/* Under MIOPEN_WARN_SEARCH, a search logs its key. */
static tdb_status read_search(tdb_text line, tdb_record_sink *sink) {
    tdb_text rest = tdb_text_from(line, tdb_text_find(line, ":") + 1);
    const tdb_text key = tdb_text_take_word(&rest);
    tdb_miopen_conv conv;
    tdb_record record = {.library = "miopen"};
    return tdb_miopen_read_key(key, &conv) && tdb_miopen_make_problem(&conv, &record.problem)
               ? sink->visit(sink->state, &record)
               : TDB_FAIL(sink->error, TDB_ERROR_INPUT, "'%.*s' is no key of MIOpen's find-db",
                          TDB_SHOWN(key));
}

const tdb_dialect tdb_miopen_key_dialect = {.marker = "find start: ", .read = read_search};

static void write_layout(const char *flag, const char *layout, bool has_depth, tdb_buffer *line) {
    char name[8];
    tdb_miopen_name_layout(layout, has_depth, name);
    if (!tdb_same(name, has_depth ? "NCDHW" : "NCHW")) {
        tdb_buffer_format(line, " --%s_layout %s", flag, name);
    }
}

static void write_command(const tdb_problem *problem, const char *verb, tdb_buffer *line) {
    const tdb_conv *conv = &problem->conv;
    const tdb_conv_axis depth = tdb_conv_depth(problem);
    const bool has_depth = problem->operation == TDB_CONV3D;
    const struct {
        const char *flag;
        int64_t value;
    } flags[] = {{"-n", conv->n},
                 {"-c", conv->c},
                 {"-H", conv->h},
                 {"-W", conv->w},
                 {"-k", conv->k},
                 {"-y", conv->y},
                 {"-x", conv->x},
                 {"-p", conv->pad_top},
                 {"-q", conv->pad_left},
                 {"-u", conv->stride_h},
                 {"-v", conv->stride_w},
                 {"-l", conv->dilation_h},
                 {"-j", conv->dilation_w},
                 {"-g", conv->groups},
                 {"--in_d", depth.input},
                 {"--fil_d", depth.filter},
                 {"--pad_d", depth.pad_before},
                 {"--conv_stride_d", depth.stride},
                 {"--dilation_d", depth.dilation},
                 {"--spatial_dim", 3}};
    tdb_buffer_format(line, "MIOpenDriver %s", verb);
    for (size_t position = 0; position < TDB_COUNT(flags); position++) {
        if (has_depth || flags[position].flag[1] != '-') {
            tdb_buffer_format(line, " %s %" PRId64, flags[position].flag, flags[position].value);
        }
    }
    write_layout("in", conv->input_layout, has_depth, line);
    write_layout("fil", conv->filter_layout, has_depth, line);
    write_layout("out", conv->output_layout, has_depth, line);
    tdb_buffer_format(line, " -m conv -F %d -t 1 -V 0", 1 << conv->direction);
}

void tdb_miopen_write_untuned(const tdb_query *query, const tdb_answer *answer,
                              tdb_tuner_input *input) {
    static const char *const verbs[TDB_TYPE_COUNT] = {[TDB_F32] = "conv",
                                                      [TDB_F16] = "convfp16",
                                                      [TDB_BF16] = "convbfp16",
                                                      [TDB_I8] = "convint8",
                                                      [TDB_FP8] = "convfp8"};
    const char *verb = verbs[tdb_table_type(query->problem->type)];
    if (answer->match == TDB_MATCH_NONE || verb == NULL) {
        return;
    }
    write_command(query->problem, verb, &input->line);
    tdb_buffer_add_string(&input->name, "miopen.sh");
    tdb_buffer_add_string(
        &input->next_step,
        "run `MIOPEN_FIND_ENFORCE=3 sh FILE` on the GPU, with the MIOpenDriver of "
        "the MIOpen that your program loads. The records go to ~/.config/miopen, "
        "or to MIOPEN_USER_DB_PATH, where your program then finds them.");
}
