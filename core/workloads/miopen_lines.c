#include "workloads/miopen_lines.h"

#include "model/gemm_shape.h"
#include "workloads/flags.h"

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
};

typedef struct {
    tdb_draft draft;
    bool keeps_case;     /* else the line was retyped, and -h is -H */
    uint64_t directions; /* a bit for each; 0 for all */
    uint64_t dimensions;
    bool is_transposed;
    uint64_t output_pads[2];
} driver_line;

static bool is_flag(const driver_line *line, tdb_text flag, char letter, const char *name) {
    if (flag.length != 2) {
        return tdb_text_names(flag, name);
    }
    return line->keeps_case ? flag.start[1] == letter
                            : tdb_lower(flag.start[1]) == tdb_lower(letter);
}

static tdb_status read_number(tdb_text flag, tdb_text value, uint64_t highest, uint64_t *number,
                              tdb_error *error) {
    return tdb_text_to_unsigned(value, 10, number) && *number <= highest
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "%.*s cannot be '%.*s'", TDB_SHOWN(flag),
                          TDB_SHOWN(value));
}

static tdb_status read_flag(driver_line *line, tdb_text flag, tdb_text value, tdb_error *error) {
    if (is_flag(line, flag, 'F', "forw") && value.length <= 1) {
        return read_number(flag, value, 7, &line->directions, error);
    }
    for (size_t position = 0; position < TDB_COUNT(field_flags); position++) {
        if (is_flag(line, flag, field_flags[position].letter, field_flags[position].name)) {
            return tdb_draft_set(&line->draft,
                                 tdb_slot_find(TDB_CONV, tdb_text_of(field_flags[position].field)),
                                 value, error);
        }
    }
    const bool pads_width = is_flag(line, flag, 'X', "trans_output_pad_w");
    if (pads_width || is_flag(line, flag, 'Y', "trans_output_pad_h")) {
        return read_number(flag, value, TDB_MAX_CONV_STEP, &line->output_pads[pads_width], error);
    }
    line->is_transposed |= is_flag(line, flag, 'm', "mode") && tdb_text_names(value, "trans");
    return is_flag(line, flag, '_', "spatial_dim")
               ? read_number(flag, value, 9, &line->dimensions, error)
               : TDB_OK;
}

static int64_t widened(int64_t size, int64_t stride, int64_t pad, int64_t dilation, int64_t filter,
                       uint64_t extra) {
    const int64_t factors[] = {size, stride, pad + 1, dilation, filter};
    for (size_t position = 0; position < TDB_COUNT(factors); position++) {
        if (factors[position] < 1 || factors[position] > INT32_MAX) {
            return 0;
        }
    }
    return (size - 1) * stride - 2 * pad + dilation * (filter - 1) + 1 + (int64_t)extra;
}

/* A transposed conv is the backward-data pass of the conv that goes from its output to its input.
 */
static void untranspose(driver_line *line) {
    tdb_conv *conv = &line->draft.problem.conv;
    const tdb_conv given = *conv;
    conv->c = given.k;
    conv->k = given.c;
    conv->h = widened(given.h, given.stride_h, given.pad_top, given.dilation_h, given.y,
                      line->output_pads[0]);
    conv->w = widened(given.w, given.stride_w, given.pad_left, given.dilation_w, given.x,
                      line->output_pads[1]);
    memcpy(conv->input_layout, given.output_layout, sizeof conv->input_layout);
    memcpy(conv->output_layout, given.input_layout, sizeof conv->output_layout);
    line->directions =
        (line->directions & 4) | (line->directions & 1) << 1 | (line->directions & 2) >> 1;
}

tdb_status tdb_miopen_line_read(tdb_text text, tdb_record_sink *sink) {
    driver_line line = {.keeps_case =
                            tdb_text_starts_with(tdb_text_take_word(&text), "MIOpenDriver"),
                        .dimensions = 2};
    const tdb_text verb = tdb_text_take_word(&text);
    if (!tdb_is_conv_verb(verb)) {
        return tdb_sink_refuse(sink, verb, "is no convolution");
    }
    tdb_draft_init(&line.draft, TDB_CONV);
    tdb_status status =
        tdb_draft_set(&line.draft, TDB_SLOT_TYPE, tdb_conv_verb_type(verb), sink->error);
    while (text.length > 0) {
        tdb_text value;
        const tdb_text flag = tdb_take_flag(&text, &value);
        const bool matters =
            tdb_is_flag(flag) && (status == TDB_OK || tdb_text_names(flag, "spatial_dim"));
        const tdb_status read = matters ? read_flag(&line, flag, value, sink->error) : TDB_OK;
        status = status != TDB_OK ? status : read;
    }
    if (line.dimensions != 2) {
        return tdb_sink_refuse(sink, verb,
                               "is not 2-D here, and tunedb models no other convolution");
    }
    TDB_TRY(status);
    line.directions = line.directions != 0 ? line.directions : 7;
    if (line.is_transposed) {
        untranspose(&line);
    }
    for (int64_t direction = TDB_FORWARD; direction <= TDB_BACKWARD_WEIGHT; direction++) {
        if ((line.directions >> direction & 1) != 0) {
            tdb_draft draft = line.draft;
            TDB_TRY(tdb_draft_set(&draft, tdb_slot_find(TDB_CONV, tdb_text_of("direction")),
                                  tdb_text_of(tdb_direction_name(direction)), sink->error));
            TDB_TRY(tdb_sink_draft(sink, &draft, (tdb_record){.config = tdb_text_of("")}));
        }
    }
    return TDB_OK;
}
