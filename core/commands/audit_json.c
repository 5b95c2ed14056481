/* Writes an audit's report as JSON. */
#include "analysis/pick_map.h"
#include "commands/answer_json.h"
#include "commands/arguments.h"
#include "commands/audit_report.h"
#include "commands/describe.h"
#include "support/json.h"
#include "workloads/short_form.h"

static void write_strings(const char *key, const tdb_names *items, tdb_buffer *out) {
    tdb_json_begin_array(out, key);
    for (uint32_t number = 0; number < items->count; number++) {
        tdb_json_string(out, NULL, tdb_names_at(items, number).start);
    }
    tdb_json_end_array(out);
}

static void write_shares(const tdb_audit *audit, tdb_buffer *out) {
    tdb_json_begin_object(out, "shares");
    for (tdb_grade grade = 0; grade < TDB_GRADE_COUNT; grade++) {
        const tdb_share *share = &audit->shares[grade];
        if (grade == TDB_GRADE_ASKED && audit->consultation == NULL) {
            continue;
        }
        tdb_json_begin_object(out, tdb_grade_name(grade));
        tdb_json_integer(out, "problems", (int64_t)share->problems);
        tdb_json_integer(out, "calls", (int64_t)share->calls);
        tdb_json_fixed(out, "calls_percent",
                       tdb_percent((double)share->calls, (double)audit->total.calls), 2);
        tdb_json_fixed(out, "flops_percent", tdb_percent(share->flops, audit->total.flops), 2);
        tdb_json_end_object(out);
    }
    tdb_json_end_object(out);
}

static void write_examples(const tdb_workload *workload, tdb_buffer *out) {
    tdb_json_begin_array(out, "skipped_examples");
    for (const tdb_skip_example *example = workload->examples;
         example < workload->examples + workload->example_count; example++) {
        tdb_json_begin_object(out, NULL);
        tdb_json_integer(out, "count", (int64_t)example->count);
        tdb_json_string(out, "reason", example->cause.message);
        tdb_json_optional_string(out, "file", example->cause.file);
        tdb_json_optional_integer(out, "line", (int64_t)example->cause.line,
                                  example->cause.line != 0);
        tdb_json_string(out, "text", example->text);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_padding(const tdb_problem *problem, int64_t padding, tdb_buffer *out) {
    if (padding >= 0) {
        tdb_json_fixed(out, "padding_percent", tdb_padding_percent(problem, padding), 1);
    } else {
        tdb_json_null(out, "padding_percent");
    }
}

static void write_offender(const tdb_offender *offender, tdb_buffer *out) {
    tdb_buffer nearest = {0};
    if (offender->nearest.is_found) {
        tdb_short_form_write_sizes(&offender->nearest.problem, &nearest);
    }
    tdb_json_begin_object(out, NULL);
    tdb_json_integer(out, "index", (int64_t)offender->position);
    tdb_json_optional_string(out, "nearest", tdb_buffer_string(&nearest));
    write_padding(&offender->problem, offender->padding, out);
    tdb_json_end_object(out);
    out->failed |= nearest.failed;
    tdb_buffer_free(&nearest);
}

static void write_brief_answer(const tdb_inquiry *inquiry, tdb_buffer *out) {
    const tdb_answer *answer = &inquiry->answer;
    const tdb_device *device = inquiry->query.device;
    const tdb_problem *problem = &inquiry->problem;
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    tdb_describe_problem_json("problem", problem, out);
    tdb_describe_device_json(device->arch, device->cus, device->product, out);
    tdb_json_string(out, "library", answer->library);
    tdb_json_string(out, "operation", tdb_problem_operation_name(problem));
    tdb_json_optional_string(out, "table", answer->table != NULL ? answer->table->name : NULL);
    tdb_json_optional_string(out, "label", view.label[0] != '\0' ? view.label : answer->pick);
    write_padding(problem, tdb_tiling_padding(view.tiling, tdb_problem_shape(problem, 0)), out);
    const tdb_field *axes[TDB_MAP_AXES];
    if (tdb_map_axes(problem->operation, axes)) {
        tdb_json_integer(out, "x", tdb_field_get(problem, axes[TDB_ACROSS]));
        tdb_json_integer(out, "y", tdb_field_get(problem, axes[TDB_UP]));
    }
}

/* Calls that were not timed count as the mean of those that were. */
static void write_time(const tdb_audited *problem, tdb_buffer *out) {
    const tdb_call_time time = problem->time;
    if (time.calls == 0) {
        tdb_json_null(out, "time_us");
    } else {
        tdb_json_real(out, "time_us", time.total_us / (double)time.calls * (double)problem->calls);
    }
}

static tdb_status write_problems(tdb_invocation *run, tdb_audit *audit) {
    const bool is_brief = tdb_argument(run, "brief") != NULL;
    const bool detailed = tdb_argument(run, "explain") != NULL;
    tdb_buffer *out = &run->out;
    tdb_json_begin_array(out, "problems");
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        const tdb_audited *problem = tdb_audit_at(audit, position);
        TDB_TRY(tdb_audit_ask(audit, problem->entry, run->error));
        tdb_json_begin_object(out, NULL);
        if (is_brief) {
            write_brief_answer(&audit->inquiry, out);
        } else {
            TDB_TRY(tdb_inquiry_assess(&audit->inquiry, run->error));
            tdb_write_answer_json(&audit->inquiry, detailed, out);
        }
        tdb_json_fixed(out, "flops_percent", tdb_percent(problem->flops, audit->total.flops), 4);
        tdb_json_integer(out, "calls", (int64_t)problem->calls);
        tdb_json_real(out, "flops", problem->flops);
        write_time(problem, out);
        tdb_json_string(out, "grade", tdb_grade_name(problem->grade));
        tdb_json_end_object(out);
        TDB_TRY(tdb_flush_json(run));
    }
    tdb_json_end_array(out);
    return TDB_OK;
}

tdb_status tdb_write_audit_json(tdb_invocation *run, tdb_audit_report *report) {
    const tdb_workload *workload = report->audit.workload;
    tdb_buffer *out = &run->out;
    tdb_json_begin_object(out, NULL);
    tdb_json_integer(out, "calls", (int64_t)report->audit.total.calls);
    tdb_json_integer(out, "skipped", (int64_t)workload->skipped);
    tdb_json_integer(out, "other_lines", (int64_t)workload->other_lines);
    write_strings("warnings", &workload->warnings, out);
    write_shares(&report->audit, out);
    write_examples(workload, out);
    tdb_json_integer(out, "untuned", (int64_t)report->untuned_count);
    write_strings("next_steps", &report->next_steps, out);
    tdb_json_begin_array(out, "offenders");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_offender, report->offenders);
         position++) {
        write_offender(&TDB_ITEMS(tdb_offender, report->offenders)[position], out);
    }
    tdb_json_end_array(out);
    TDB_TRY(write_problems(run, &report->audit));
    tdb_json_end_line(out);
    return TDB_OK;
}
