/* Writes new and changed rows into a header's text. */
#include "libraries/rocprim/tools/row_edits.h"

#include "libraries/rocprim/tools/buckets.h"
#include "libraries/rocprim/tools/tags.h"
#include "workloads/primitives.h"

static tdb_text end_of(tdb_text piece) {
    return (tdb_text){piece.start + piece.length, 0};
}

static const char *line_start(const tdb_header_style *style, const char *place) {
    while (place > style->header->text.start && place[-1] != '\n' && place[-1] != '\r') {
        place--;
    }
    return place;
}

void tdb_break_line_as(const tdb_header_style *style, const char *place, tdb_buffer *out) {
    tdb_buffer_add_string(out, style->line_end);
    for (const char *letter = line_start(style, place); letter < place; letter++) {
        tdb_buffer_add_letter(out, *letter == '\t' ? '\t' : ' ');
    }
}

/* A config's values by place. Those that it lacks are empty. */
typedef struct {
    tdb_text values[TDB_MAX_ROW_VALUES];
    size_t count;
} placed_config;

static tdb_status place_setting(const tdb_header_style *style, const tdb_header_row *row,
                                tdb_config_setting setting, placed_config *placed) {
    const size_t place = placed->count++;
    const tdb_rocprim_parameter *named =
        tdb_parameter_at(style->signature, 0, tdb_parameter_place(style->signature, setting.name));
    const bool is_late = named != NULL && named->is_late;
    if (is_late && tdb_text_is(setting.value, named->fallback) &&
        (place >= row->value_count || style->header->layout == 'B')) {
        return TDB_OK;
    }
    if (is_late && style->header->layout == 'B') {
        return TDB_FAIL(style->error, TDB_ERROR_INPUT,
                        "layout B has no place for %s=%.*s. With this header as its --base, "
                        "`tunedb gen` leaves such configs out",
                        named->name, TDB_SHOWN(setting.value));
    }
    if (place >= row->value_count + is_late || place >= TDB_MAX_ROW_VALUES ||
        named != tdb_parameter_at(style->signature, style->header->layout, place)) {
        return TDB_FAIL(style->error, TDB_ERROR_INPUT,
                        "the header's row has no place for %.*s. Is it of another release?",
                        TDB_SHOWN(setting.name));
    }
    uint64_t number = 0;
    const bool is_kept =
        place < row->value_count && tdb_same_value(row->values[place], setting.value);
    if (!is_kept && !tdb_is_identifier(setting.value) &&
        !tdb_text_to_unsigned(setting.value, 10, &number)) {
        return TDB_FAIL(style->error, TDB_ERROR_INPUT,
                        "'%.*s' is neither a number nor a name, and is not written",
                        TDB_SHOWN(setting.value));
    }
    placed->values[place] = is_kept ? row->values[place] : setting.value;
    return TDB_OK;
}

static tdb_status place_config(const tdb_header_style *style, const tdb_header_row *row,
                               const char *config, placed_config *placed) {
    *placed = (placed_config){0};
    for (tdb_text rest = tdb_text_of(config); rest.length > 0;) {
        TDB_TRY(place_setting(style, row, tdb_take_setting(&rest), placed));
    }
    const tdb_rocprim_parameter *last =
        tdb_parameter_at(style->signature, style->header->layout, row->value_count - 1);
    if (last != NULL && last->is_late && placed->values[row->value_count - 1].length == 0) {
        placed->values[row->value_count - 1] = tdb_text_of(last->fallback);
    }
    return TDB_OK;
}

static bool differs(const tdb_header_row *row, const placed_config *placed, size_t place) {
    return placed->values[place].length > 0 &&
           (place >= row->value_count ||
            !tdb_same_value(row->values[place], placed->values[place]));
}

static void edit_code(const tdb_header_style *style, const tdb_header_row *row,
                      const placed_config *placed, tdb_edits *edits) {
    for (size_t place = 0; place < row->value_count; place++) {
        if (differs(row, placed, place)) {
            tdb_buffer_add_text(tdb_edits_replace(edits, row->values[place]),
                                placed->values[place]);
        }
    }
    if (row->value_count < TDB_MAX_ROW_VALUES && differs(row, placed, row->value_count)) {
        const tdb_text last = row->values[row->value_count - 1];
        const char *start = line_start(style, last.start);
        const tdb_text line =
            tdb_text_trim((tdb_text){start, (size_t)(last.start + last.length - start)});
        tdb_buffer *out = tdb_edits_replace(edits, end_of(last));
        tdb_buffer_add_letter(out, ',');
        if (tdb_text_contains(line, ",")) {
            tdb_buffer_add_letter(out, ' ');
        } else {
            tdb_break_line_as(style, line.start, out);
        }
        tdb_buffer_add_text(out, placed->values[row->value_count]);
    }
}

static void edit_tag(const tdb_header_style *style, const tdb_header_row *row, const tdb_tag *tag,
                     const placed_config *placed, tdb_edits *edits) {
    uint64_t claimed = 0;
    for (const tdb_config_setting *entry = tag->entries; entry < tag->entries + tag->count;
         entry++) {
        const size_t place = tdb_place_of_entry(style->signature, row, entry, claimed);
        claimed |= (uint64_t)1 << place;
        if (place < TDB_MAX_ROW_VALUES && placed->values[place].length > 0 &&
            !tdb_same_value(entry->value, placed->values[place])) {
            tdb_buffer_add_text(tdb_edits_replace(edits, tdb_without_scope(entry->value)),
                                placed->values[place]);
        }
    }
    const tdb_rocprim_parameter *parameter = NULL;
    for (size_t place = 0;
         tag->closer != NULL && (parameter = tdb_parameter_at(style->signature, 0, place)) != NULL;
         place++) {
        if (parameter->is_late && (claimed >> place & 1) == 0 && placed->values[place].length > 0) {
            tdb_buffer_format(tdb_edits_replace(edits, (tdb_text){tag->closer, 0}), ", '%s': %.*s",
                              parameter->name, TDB_SHOWN(placed->values[place]));
        }
    }
}

tdb_status tdb_edit_row(const tdb_header_style *style, const tdb_header_row *row,
                        const char *config, tdb_edits *edits, bool *changed) {
    placed_config placed;
    TDB_TRY(place_config(style, row, config, &placed));
    *changed = false;
    for (size_t place = 0; place < TDB_MAX_ROW_VALUES; place++) {
        *changed = *changed || differs(row, &placed, place);
    }
    if (*changed) {
        tdb_tag tag;
        tdb_tag_read(row->comment, "CONFIG:", &tag);
        edit_code(style, row, &placed, edits);
        edit_tag(style, row, &tag, &placed, edits);
    }
    return TDB_OK;
}

static void edit_types(const tdb_header_row *row, const tdb_tag *tag, const tdb_bucket *bucket,
                       tdb_edits *edits) {
    tdb_problem problem;
    tdb_problem_init(&problem, TDB_PRIMITIVE, TDB_TYPE_UNSET);
    const tdb_type_range *second = &bucket->types[1];
    const bool has_second = second->empty == TDB_YES || second->up_to != TDB_ANY_SIZE;
    tdb_bucket_represent(bucket, has_second ? TDB_OPTIONAL_TYPE : TDB_ONE_TYPE, &problem);
    for (const tdb_config_setting *entry = tag->entries; entry < tag->entries + tag->count;
         entry++) {
        const bool is_second = has_second && tdb_text_equal(entry->name, row->type_names[1]);
        if (is_second || tdb_text_equal(entry->name, row->type_names[0])) {
            tdb_write_cpp_type(&problem, is_second, tdb_edits_replace(edits, entry->value));
        } else if (tdb_text_names(entry->name, "channels active_channels")) {
            tdb_buffer_add_integer(tdb_edits_replace(edits, entry->value),
                                   tdb_text_is(entry->name, "channels") ? bucket->channels
                                                                        : bucket->active_channels);
        }
    }
}

/* From the start of the line of its tag or "Based on" comment, if it has one, to its end. */
static tdb_text whole_row(const tdb_header_style *style, const tdb_header_row *row,
                          const tdb_tag *tag) {
    const char *start =
        line_start(style, tag->count > 0 ? tag->entries[0].name.start : row->source.start);
    start = start > row->comment.start ? start : row->comment.start;
    return (tdb_text){start, (size_t)(row->source.start + row->source.length - start)};
}

tdb_status tdb_write_new_row(const tdb_header_style *style, const tdb_header_row *model,
                             const tdb_bucket *bucket, const char *config, tdb_text arch,
                             tdb_buffer *out) {
    placed_config placed;
    TDB_TRY(place_config(style, model, config, &placed));
    tdb_edits edits = {0};
    tdb_tag tag;
    if (style->header->layout == 'D') {
        tdb_tag_read(model->comment, "CONFIG:", &tag);
        edit_tag(style, model, &tag, &placed, &edits);
    } else {
        tdb_basis_read(model->comment, &tag);
    }
    edit_types(model, &tag, bucket, &edits);
    edit_code(style, model, &placed, &edits);
    tdb_buffer joint = {0};
    tdb_break_line_as(style, model->condition.start, &joint);
    tdb_buffer_add_string(&joint, " && ");
    tdb_write_condition(bucket, model->type_names, tdb_buffer_string(&joint),
                        tdb_edits_replace(&edits, model->condition));
    tdb_buffer_add_string(out, style->line_end);
    if (style->header->layout == 'B') {
        tdb_buffer_add_text(tdb_edits_replace(&edits, model->arch), arch);
        tdb_buffer_add_string(out, style->line_end);
    }
    tdb_edits_apply(&edits, whole_row(style, model, &tag), out);
    out->failed |= joint.failed;
    tdb_buffer_free(&joint);
    tdb_edits_free(&edits);
    return TDB_OK;
}

void tdb_write_for_target(tdb_text piece, const tdb_target_name *old, const tdb_target_name *name,
                          tdb_buffer *out) {
    tdb_buffer_add(out, piece.start, (size_t)(old->source.start - piece.start));
    const tdb_text *parts = name->parts;
    tdb_buffer_format(out, "comp_target<gen::%.*s, target_arch::%.*s, gpu::%.*s, rep::%.*s>",
                      TDB_SHOWN(parts[TDB_TARGET_GENERATION]), TDB_SHOWN(parts[TDB_TARGET_ARCH]),
                      TDB_SHOWN(parts[TDB_TARGET_GPU]),
                      TDB_SHOWN(parts[TDB_TARGET_REPRESENTATION]));
    tdb_buffer_add_text(
        out, tdb_text_from(piece, (size_t)(old->source.start - piece.start) + old->source.length));
}
