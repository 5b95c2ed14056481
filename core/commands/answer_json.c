/* Writes an answer as JSON. */
#include "commands/answer_json.h"

#include "commands/describe.h"
#include "model/blas.h"
#include "support/json.h"
#include "workloads/short_form.h"
#include "workloads/values.h"

/* Writes what was composed in `text`, and empties it. */
static void write_composed(tdb_buffer *out, const char *key, tdb_buffer *text) {
    tdb_json_string(out, key, tdb_buffer_string(text));
    tdb_buffer_truncate(text, 0);
}

static void write_config_view(const tdb_config_view *view, tdb_buffer *out) {
    if (view->label[0] != '\0') {
        tdb_json_string(out, "label", view->label);
    }
    tdb_json_begin_object(out, "fields");
    for (size_t position = 0; position < view->field_count; position++) {
        tdb_json_integer(out, view->fields[position].name, view->fields[position].value);
    }
    tdb_json_end_object(out);
    if (view->tiling.m <= 0) {
        tdb_json_null(out, "tile");
        return;
    }
    tdb_json_begin_object(out, "tile");
    tdb_json_integer(out, "m", view->tiling.m);
    tdb_json_integer(out, "n", view->tiling.n);
    tdb_json_integer(out, "k", view->tiling.k);
    tdb_json_end_object(out);
}

const char *tdb_remark_on(const tdb_inquiry *inquiry, size_t position) {
    const tdb_answer *answer = &inquiry->answer;
    return answer->untuned_count > 0 && position >= answer->ordered_count
               ? "untuned, in no known order"
               : inquiry->assessments[position].remark;
}

static void write_candidate(const tdb_inquiry *inquiry, size_t position, bool detailed,
                            tdb_buffer *out) {
    const tdb_candidate *candidate = &inquiry->answer.candidates[position];
    const tdb_assessment *assessment = &inquiry->assessments[position];
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "config", candidate->config);
    tdb_json_integer(out, "index", candidate->index);
    int64_t number = 0;
    if (tdb_number_candidate(&inquiry->tools->explaining, &inquiry->query, candidate, &number)) {
        tdb_json_integer(out, "solution_index", number);
    }
    if (candidate->table != NULL) {
        tdb_json_string(out, "table", candidate->table->name);
    }
    tdb_json_optional_integer(out, "padding", assessment->padding, assessment->padding >= 0);
    tdb_json_optional_integer(out, "sweep", assessment->sweep, assessment->sweep >= 0);
    if (candidate->tflops > 0) {
        tdb_json_real(out, "tflops", candidate->tflops);
    }
    if (inquiry->answer.match == TDB_MATCH_PREDICTED) {
        tdb_json_fixed(out, "expected", candidate->expected, 4);
    }
    if (assessment->rule != NULL) {
        tdb_json_string(out, "rejected", assessment->rule);
    }
    if (tdb_remark_on(inquiry, position) != NULL) {
        tdb_json_string(out, "remark", tdb_remark_on(inquiry, position));
    }
    if (detailed && assessment->padding >= 0) {
        tdb_json_fixed(out, "padding_percent",
                       tdb_padding_percent(inquiry->query.problem, assessment->padding), 1);
    }
    if (detailed) {
        tdb_config_view view;
        tdb_inquiry_view_candidate(inquiry, position, &view);
        write_config_view(&view, out);
    }
    tdb_json_end_object(out);
}

void tdb_write_row_json(const tdb_table_info *table, const tdb_table_row *row, tdb_buffer *out) {
    if (table == NULL || row->index < 0) {
        return;
    }
    const bool has_size = tdb_row_has_size(row);
    tdb_json_begin_object(out, "row");
    tdb_json_integer(out, "index", row->index);
    tdb_json_string(out, "file", table->origin);
    tdb_json_integer(out, "line", row->line);
    tdb_json_optional_integer(out, "m", row->m, has_size);
    tdb_json_optional_integer(out, "n", row->n, has_size);
    tdb_json_optional_integer(out, "batch", row->g, has_size);
    tdb_json_optional_integer(out, "k", row->k, has_size);
    tdb_json_end_object(out);
}

static void write_extent(const char *key, int64_t size, int64_t tile, tdb_buffer *out) {
    tdb_json_begin_object(out, key);
    tdb_json_integer(out, "size", size);
    tdb_json_integer(out, "tile", tile);
    tdb_json_integer(out, "tiles", tdb_divide_up(size, tile));
    tdb_json_integer(out, "padded", tdb_divide_up(size, tile) * tile);
    tdb_json_end_object(out);
}

static void write_tiling(const tdb_problem *problem, tdb_tiling tiling, tdb_buffer *out) {
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    const int64_t padding = tdb_tiling_padding(tiling, shape);
    if (padding < 0 || tiling.k <= 0 || tdb_operation_is_primitive(problem->operation)) {
        return;
    }
    tdb_json_begin_object(out, "tiling");
    write_extent("m", shape.m, tiling.m, out);
    write_extent("n", shape.n, tiling.n, out);
    write_extent("k", shape.k, tiling.k, out);
    tdb_json_integer(out, "batch", shape.g);
    tdb_json_fixed(out, "padding_percent", tdb_padding_percent(problem, padding), 1);
    tdb_json_end_object(out);
}

static void write_trail(const tdb_inquiry *inquiry, tdb_buffer *text, tdb_buffer *out) {
    tdb_json_begin_array(out, "trail");
    for (size_t position = 0; position < tdb_inquiry_step_count(inquiry); position++) {
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "step", tdb_inquiry_step(inquiry, position, text));
        write_composed(out, "text", text);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_values(const tdb_problem *problem, size_t first, size_t end, tdb_buffer *text,
                         tdb_buffer *out) {
    const tdb_field *fields = tdb_operation_describe(problem->operation)->fields;
    for (const tdb_field *field = fields + first; field < fields + end; field++) {
        if (!tdb_field_is_default(problem, field)) {
            tdb_value_format(field, tdb_field_get(problem, field), text);
            write_composed(out, field->name, text);
        }
    }
}

static void write_problem_fields(const tdb_problem *problem, tdb_buffer *text, tdb_buffer *out) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    tdb_json_begin_object(out, "problem_fields");
    const bool is_primitive = tdb_operation_is_primitive(problem->operation);
    tdb_json_string(out, "operation", tdb_problem_operation_name(problem));
    if (is_primitive) {
        tdb_short_form_write_types(problem, text);
    } else {
        tdb_buffer_add_string(text, tdb_type_name(problem->type));
    }
    write_composed(out, "type", text);
    tdb_json_begin_object(out, "values");
    write_values(problem, 0, info->field_count, text, out);
    if (!is_primitive && tdb_problem_type_b(problem) != problem->type) {
        tdb_json_string(out, "type_b", tdb_type_name(problem->type_b));
    }
    if (tdb_problem_type_out(problem) != tdb_problem_default_output(problem)) {
        tdb_json_string(out, "out", tdb_type_name(problem->type_out));
    }
    write_values(problem, info->field_count, tdb_named_field_count(info), text, out);
    tdb_json_end_object(out);
    tdb_json_end_object(out);
}

void tdb_write_problem_fields_json(const tdb_problem *problem, tdb_buffer *out) {
    tdb_buffer text = {0};
    write_problem_fields(problem, &text, out);
    out->failed |= text.failed;
    tdb_buffer_free(&text);
}

/* Each of these is left out where it has nothing to say. */
static void write_route(const tdb_answer *answer, tdb_buffer *out) {
    if (answer->has_solution_index) {
        tdb_json_integer(out, "solution_index", answer->solution_index);
    }
    if (answer->route == TDB_ROUTE_OVERRIDE) {
        tdb_json_flag(out, "is_overridden", true);
    } else if (answer->route != TDB_ROUTE_TABLES) {
        tdb_json_string(out, "route", tdb_route_name(answer->route));
    }
    if (answer->untuned_count > 0) {
        tdb_json_integer(out, "ordered_count", (int64_t)answer->ordered_count);
        tdb_json_integer(out, "untuned_count", (int64_t)answer->untuned_count);
    }
    if (answer->is_forwarded) {
        tdb_json_flag(out, "is_forwarded", true);
    }
    if (answer->may_be_gemv) {
        tdb_json_flag(out, "may_be_gemv", true);
    }
}

void tdb_write_answer_json(const tdb_inquiry *inquiry, bool detailed, tdb_buffer *out) {
    const tdb_answer *answer = &inquiry->answer;
    const tdb_device *device = inquiry->query.device;
    tdb_buffer text = {0};
    tdb_short_form_write(inquiry->query.problem, &text);
    write_composed(out, "problem", &text);
    tdb_describe_device_json(device->arch, device->cus, device->product, out);
    tdb_json_string(out, "library", answer->library);
    tdb_json_string(out, "policy", answer->policy);
    tdb_json_optional_string(out, "table", answer->table ? answer->table->name : NULL);
    tdb_json_string(out, "match", tdb_match_name(answer->match));
    tdb_json_flag(out, "borrowed", answer->borrowed);
    tdb_json_string(out, "evidence", tdb_evidence_name(answer->evidence));
    tdb_json_flag(out, "suggestion", answer->suggestion);
    tdb_json_optional_string(out, "pick", answer->pick);
    tdb_json_optional_integer(out, "pick_index", answer->pick_index, answer->pick_index >= 0);
    write_route(answer, out);
    tdb_write_copy_json(inquiry->copy, out);
    tdb_describe_answer(inquiry, &text);
    write_composed(out, "summary", &text);
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    write_config_view(&view, out);
    tdb_write_row_json(answer->table, &answer->row, out);
    tdb_json_begin_array(out, "candidates");
    for (size_t position = 0; position < answer->candidate_count; position++) {
        write_candidate(inquiry, position, detailed, out);
    }
    tdb_json_end_array(out);
    write_trail(inquiry, &text, out);
    if (detailed) {
        write_problem_fields(inquiry->query.problem, &text, out);
        write_tiling(inquiry->query.problem, view.tiling, out);
    }
    out->failed |= text.failed;
    tdb_buffer_free(&text);
}
