/* The MIOpenDriver commands that MIOpen logs. A line gives a record for each of its directions. */
#include "workloads/dialect.h"

#include "model/operations/convolution.h"
#include "workloads/flags.h"

/* What stands before the program's name in a line that MIOpen logs. */
#define LOGGED_FOLDER "] ./bin/"

static const struct {
    char letter;
    const char *name;
    const char *field;
} field_flags[] = {
    {'n', "batchsize", "n"},
    {'c', "in_channels", "c"},
    {'H', "in_h", "h"},
    {'W', "in_w", "w"},
    {'k', "out_channels", "k"},
    {'y', "fil_h", "y"},
    {'x', "fil_w", "x"},
    {'p', "pad_h", "pad_h"},
    {'q', "pad_w", "pad_w"},
    {'u', "conv_stride_h", "stride_h"},
    {'v', "conv_stride_w", "stride_w"},
    {'l', "dilation_h", "dilation_h"},
    {'j', "dilation_w", "dilation_w"},
    {'g', "group_count", "g"},
    {'I', "in_layout", "in_layout"},
    {'O', "out_layout", "out_layout"},
    {'f', "fil_layout", "fil_layout"},
    {'!', "in_d", "d"},
    {'@', "fil_d", "z"},
    {'$', "pad_d", "pad_d"},
    {'#', "conv_stride_d", "stride_d"},
    {'^', "dilation_d", "dilation_d"},
};

/* For each axis, the flag of a transposed conv's extra output, and the fields that give its size.
 */
static const struct {
    char letter;
    const char *name;
    const char *input, *filter, *stride, *dilation, *pad;
} axes[] = {
    {'Y', "trans_output_pad_h", "h", "y", "stride_h", "dilation_h", "pad_h"},
    {'X', "trans_output_pad_w", "w", "x", "stride_w", "dilation_w", "pad_w"},
    {'%', "trans_output_pad_d", "d", "z", "stride_d", "dilation_d", "pad_d"},
};

typedef struct {
    tdb_draft draft;
    bool keeps_case;     /* else the line was retyped, and -h is -H */
    uint64_t directions; /* a bit for each; 0 for all */
    uint64_t dimensions;
    bool is_transposed;
    bool is_timed; /* it has the flag with which MIOpen ends every line that it logs */
    tdb_text pad_mode;
    uint64_t output_pads[TDB_COUNT(axes)];
} driver_line;

static bool is_flag(const driver_line *line, tdb_text flag, char letter, const char *name) {
    if (flag.length != 2) {
        return tdb_text_names(flag, name);
    }
    return line->keeps_case ? flag.start[1] == letter
                            : tdb_lower(flag.start[1]) == tdb_lower(letter);
}

static tdb_status fail_value(tdb_text flag, tdb_text value, tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_INPUT, "%.*s cannot be '%.*s'", TDB_SHOWN(flag),
                    TDB_SHOWN(value));
}

static tdb_status read_number(tdb_text flag, tdb_text value, uint64_t highest, uint64_t *number,
                              tdb_error *error) {
    return tdb_text_to_unsigned(value, 10, number) && *number <= highest
               ? TDB_OK
               : fail_value(flag, value, error);
}

/* Flags that say how to fill, run, check or print. Each is its letter, and then its name. */
static const char harmless[] =
    "iiter Vverify Cverification_cache wwall ssearch Pprintconv odump_output "
    "din_data eweights ain_bias Ddout_data Ssolution rpad_val bbias "
    "Ggpualloc _spatial_dim Ytrans_output_pad_h Xtrans_output_pad_w "
    "%trans_output_pad_d";

static bool is_harmless(const driver_line *line, tdb_text flag) {
    for (tdb_text rest = tdb_text_of(harmless); rest.length > 0;) {
        char name[32];
        const tdb_text entry = tdb_text_take_word(&rest);
        tdb_text_copy(tdb_text_from(entry, 1), name, sizeof name);
        if (is_flag(line, flag, entry.start[0], name)) {
            return true;
        }
    }
    return false;
}

static tdb_status read_other_flag(driver_line *line, tdb_text flag, tdb_text value,
                                  tdb_record_sink *sink) {
    if (is_flag(line, flag, 'm', "mode")) {
        line->is_transposed = tdb_text_names(value, "trans");
        return tdb_text_names(value, "conv trans") ? TDB_OK : fail_value(flag, value, sink->error);
    }
    if (is_flag(line, flag, 'z', "pad_mode")) {
        line->pad_mode = value;
        return tdb_text_names(value, "default same valid") ? TDB_OK
                                                           : fail_value(flag, value, sink->error);
    }
    if (is_flag(line, flag, 't', "time")) {
        line->is_timed = true;
        return TDB_OK;
    }
    if (is_flag(line, flag, 'Z', "tensor_vect") || is_flag(line, flag, 'L', "vector_length") ||
        is_flag(line, flag, 'U', "in_cast_type") || is_flag(line, flag, 'R', "wei_cast_type") ||
        is_flag(line, flag, 'T', "out_cast_type")) {
        return TDB_NOTE(sink,
                        "%.*s of MIOpenDriver can change the kernel, but is no part of a problem, "
                        "and was not applied.",
                        TDB_SHOWN(flag));
    }
    return is_harmless(line, flag) ? TDB_OK : tdb_sink_unknown(sink, "MIOpenDriver", flag);
}

static tdb_status read_flag(driver_line *line, tdb_text flag, tdb_text value,
                            tdb_record_sink *sink) {
    tdb_error *error = sink->error;
    if (is_flag(line, flag, 'F', "forw") && value.length <= 1) {
        return read_number(flag, value, 7, &line->directions, error);
    }
    for (size_t position = 0; position < TDB_COUNT(field_flags); position++) {
        if (is_flag(line, flag, field_flags[position].letter, field_flags[position].name)) {
            /* The driver passes over the flags of a depth unless the line is 3-D. */
            const size_t slot = tdb_slot_find(line->draft.problem.operation,
                                              tdb_text_of(field_flags[position].field));
            return slot != TDB_NO_SLOT ? tdb_draft_set(&line->draft, slot, value, error) : TDB_OK;
        }
    }
    for (size_t axis = 0; axis < line->dimensions; axis++) {
        if (is_flag(line, flag, axes[axis].letter, axes[axis].name)) {
            return read_number(flag, value, TDB_MAX_CONV_STEP, &line->output_pads[axis], error);
        }
    }
    return read_other_flag(line, flag, value, sink);
}

static const tdb_field *field_of(const tdb_problem *problem, const char *name) {
    return tdb_operation_field(problem->operation, tdb_text_of(name));
}

static int64_t value_of(const tdb_problem *problem, const char *name) {
    return tdb_field_get(problem, field_of(problem, name));
}

/* The size of a transposed conv's output along an axis; 0 when its values are out of range. */
static int64_t widened(const driver_line *line, size_t axis) {
    const tdb_problem *problem = &line->draft.problem;
    const int64_t size = value_of(problem, axes[axis].input);
    const int64_t filter = value_of(problem, axes[axis].filter);
    const int64_t stride = value_of(problem, axes[axis].stride);
    const int64_t dilation = value_of(problem, axes[axis].dilation);
    const int64_t pad = value_of(problem, axes[axis].pad);
    const int64_t factors[] = {size, stride, pad < INT32_MAX ? pad + 1 : 0, dilation, filter};
    for (size_t position = 0; position < TDB_COUNT(factors); position++) {
        if (factors[position] < 1 || factors[position] > INT32_MAX) {
            return 0;
        }
    }
    return (size - 1) * stride - 2 * pad + dilation * (filter - 1) + 1 +
           (int64_t)line->output_pads[axis];
}

static void mark_given(driver_line *line, const char *field) {
    line->draft.given |= (uint64_t)1
                         << tdb_slot_find(line->draft.problem.operation, tdb_text_of(field));
}

/* A transposed conv is the backward-data pass of the conv that goes from its output to its input.
 */
static void untranspose(driver_line *line) {
    tdb_conv *conv = &line->draft.problem.conv;
    const tdb_conv given = *conv;
    conv->c = given.k;
    conv->k = given.c;
    for (size_t axis = 0; axis < line->dimensions; axis++) {
        tdb_field_set(&line->draft.problem, field_of(&line->draft.problem, axes[axis].input),
                      widened(line, axis));
    }
    memcpy(conv->input_layout, given.output_layout, sizeof conv->input_layout);
    memcpy(conv->output_layout, given.input_layout, sizeof conv->output_layout);
    mark_given(line, "in_layout");
    mark_given(line, "out_layout");
    line->directions =
        (line->directions & 4) | (line->directions & 1) << 1 | (line->directions & 2) >> 1;
}

/* The driver sets the padding itself only for a plain convolution that is not dilated. */
static void apply_pad_mode(driver_line *line) {
    tdb_problem *problem = &line->draft.problem;
    bool is_dilated = false;
    bool is_pointwise = true;
    for (size_t axis = 0; axis < line->dimensions; axis++) {
        is_dilated |= value_of(problem, axes[axis].dilation) != 1;
        is_pointwise &= value_of(problem, axes[axis].filter) == 1;
    }
    if (!tdb_text_names(line->pad_mode, "same valid") || line->is_transposed ||
        (is_dilated && !is_pointwise)) {
        return;
    }
    for (size_t axis = 0; axis < line->dimensions; axis++) {
        const int64_t stride = value_of(problem, axes[axis].stride);
        const int64_t size = value_of(problem, axes[axis].input);
        const int64_t filter = value_of(problem, axes[axis].filter);
        const int64_t last_step = stride > 0 && size > 0 ? (size - 1) % stride + 1 : filter;
        const bool is_padded = tdb_text_names(line->pad_mode, "same") && filter > last_step;
        tdb_field_set(problem, field_of(problem, axes[axis].pad),
                      is_padded ? (filter - last_step) / 2 : 0);
        mark_given(line, axes[axis].pad);
    }
}

/* The operation must be known before any other flag is read. */
static tdb_status read_dimensions(driver_line *line, tdb_text flags, tdb_error *error) {
    while (flags.length > 0) {
        tdb_text value;
        const tdb_text flag = tdb_take_flag(&flags, &value);
        if (tdb_is_flag(flag) && is_flag(line, flag, '_', "spatial_dim")) {
            TDB_TRY(read_number(flag, value, 9, &line->dimensions, error));
        }
    }
    return TDB_OK;
}

static tdb_status sink_directions(driver_line *line, tdb_record_sink *sink) {
    line->directions = line->directions != 0 ? line->directions : 7;
    apply_pad_mode(line);
    if (line->is_transposed) {
        untranspose(line);
    }
    for (int64_t direction = TDB_FORWARD; direction <= TDB_BACKWARD_WEIGHT; direction++) {
        if ((line->directions >> direction & 1) != 0) {
            tdb_draft draft = line->draft;
            draft.problem.conv.direction = direction;
            draft.given |= (uint64_t)1
                           << tdb_slot_find(draft.problem.operation, tdb_text_of("direction"));
            TDB_TRY(tdb_sink_draft(sink, &draft, (tdb_record){.library = "miopen"}));
        }
    }
    return TDB_OK;
}

static tdb_status read_flags(driver_line *line, tdb_text flags, tdb_record_sink *sink) {
    while (flags.length > 0) {
        tdb_text value;
        const tdb_text flag = tdb_take_flag(&flags, &value);
        TDB_TRY(tdb_is_flag(flag) ? read_flag(line, flag, value, sink)
                                  : tdb_fail_broken(flag, sink->error));
    }
    return TDB_OK;
}

/* MIOpen logs such a line's -k for one group, and never its extra output. */
static tdb_status mend_logged_transpose(driver_line *line, tdb_record_sink *sink) {
    tdb_conv *conv = &line->draft.problem.conv;
    conv->k = conv->groups > 1 && conv->k > 0 ? tdb_product_of(conv->k, conv->groups) : conv->k;
    return conv->stride_h > 1 || conv->stride_w > 1
               ? TDB_NOTE(sink, "MIOpen does not log the output padding of a transposed "
                                "convolution. It was taken as 0.")
               : TDB_OK;
}

static tdb_status read_command(tdb_text text, tdb_record_sink *sink) {
    const bool is_logged = tdb_text_starts_with(text, LOGGED_FOLDER);
    text = tdb_command_text(tdb_text_from(text, is_logged ? strlen(LOGGED_FOLDER) : 0));
    driver_line line = {.keeps_case =
                            tdb_text_starts_with(tdb_text_take_word(&text), "MIOpenDriver"),
                        .dimensions = 2};
    const tdb_text verb = tdb_text_take_word(&text);
    if (!tdb_is_conv_verb(verb)) {
        return tdb_sink_refuse(sink, verb, "is no convolution");
    }
    TDB_TRY(read_dimensions(&line, text, sink->error));
    if (line.dimensions != 2 && line.dimensions != 3) {
        return tdb_sink_refuse(sink, verb, "is neither 2-D nor 3-D here");
    }
    if (line.dimensions == 3 && sink->may_drop && !tdb_sink_has_library(sink, "miopen") &&
        (sink->unused_operations & TDB_OPERATION_BIT(TDB_CONV3D)) != 0) {
        return tdb_sink_refuse(sink, verb, "is 3-D here, and no loaded table is for that");
    }
    tdb_draft_init(&line.draft, line.dimensions == 3 ? TDB_CONV3D : TDB_CONV);
    TDB_TRY(tdb_draft_set(&line.draft, TDB_SLOT_TYPE, tdb_conv_verb_type(verb), sink->error));
    TDB_TRY(read_flags(&line, text, sink));
    if (is_logged && sink->is_file && !line.is_timed) {
        return tdb_fail_cut("-t", sink->error);
    }
    TDB_TRY(is_logged && line.is_transposed ? mend_logged_transpose(&line, sink) : TDB_OK);
    TDB_TRY(sink_directions(&line, sink));
    return sink->is_file && !tdb_has_word(text, "-f ") && !tdb_has_word(text, "--forw")
               ? TDB_NOTE(sink, "Where a line has no -F, it was taken as all three directions, as "
                                "MIOpenDriver does.")
               : TDB_OK;
}

static bool locate_command(const tdb_line_search *search, tdb_found_record *found) {
    const tdb_text before = {search->line.start, search->offset};
    const bool is_logged = tdb_text_ends_with(before, LOGGED_FOLDER);
    found->text =
        tdb_record_text(search->line, search->offset - (is_logged ? strlen(LOGGED_FOLDER) : 0));
    found->may_be_prose = !tdb_text_contains(found->text, " -");
    return true;
}

const tdb_dialect tdb_miopen_driver_dialect = {
    .marker = "miopendriver",
    .locate = locate_command,
    .join = tdb_join_command,
    .read = read_command,
};

static bool locate_search(const tdb_line_search *search, tdb_found_record *found) {
    found->text = tdb_text_of("LogCmdFindConvolution");
    return tdb_has_word(tdb_text_from(search->line, search->offset), "miopendriver");
}

static tdb_status refuse_search(tdb_text text, tdb_record_sink *sink) {
    return tdb_sink_refuse(sink, text, "is a search, and no call");
}

const tdb_dialect tdb_miopen_search_dialect = {
    .marker = "logcmdfind",
    .locate = locate_search,
    .is_tried_once = true,
    .read = refuse_search,
};
