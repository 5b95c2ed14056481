/* Writes an audit's report as JSON. */
#include "analysis/pick_map.h"
#include "commands/answer_json.h"
#include "commands/arguments.h"
#include "commands/audit_report.h"
#include "commands/describe.h"
#include "commands/workload_report.h"
#include "support/json.h"
#include "workloads/short_form.h"

static void write_shares(const tdb_audit *audit, const tdb_share *shares, const tdb_share *total,
                         tdb_buffer *out) {
    tdb_json_begin_object(out, "shares");
    for (tdb_grade grade = 0; grade < TDB_GRADE_COUNT; grade++) {
        const tdb_share *share = &shares[grade];
        if (grade == TDB_GRADE_ASKED && audit->consultation == NULL) {
            continue;
        }
        tdb_json_begin_object(out, tdb_grade_name(grade));
        tdb_json_integer(out, "problems", (int64_t)share->problems);
        tdb_json_integer(out, "calls", (int64_t)share->calls);
        tdb_json_real(out, "flops", share->flops);
        tdb_json_real(out, "time_us", share->time_us);
        tdb_json_fixed(out, "calls_percent",
                       tdb_percent((double)share->calls, (double)total->calls), 2);
        tdb_json_fixed(out, "flops_percent", tdb_percent(share->flops, total->flops), 2);
        tdb_json_fixed(out, "time_percent", tdb_percent(share->time_us, total->time_us), 2);
        tdb_json_end_object(out);
    }
    tdb_json_end_object(out);
}

static void write_libraries(const tdb_audit *audit, tdb_buffer *out) {
    tdb_json_begin_array(out, "libraries");
    for (size_t position = 0; position < tdb_audit_library_count(audit); position++) {
        const tdb_library_shares *own = tdb_audit_library(audit, position);
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "library", own->tools->name);
        tdb_json_string(out, "title", own->tools->title);
        tdb_json_integer(out, "problems", (int64_t)own->total.problems);
        tdb_json_integer(out, "calls", (int64_t)own->total.calls);
        tdb_json_real(out, "time_us", own->total.time_us);
        write_shares(audit, own->shares, &own->total, out);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_unserved(const tdb_audit *audit, tdb_buffer *out) {
    tdb_json_begin_array(out, "unserved");
    for (size_t position = 0; position < TDB_ITEM_COUNT(uint32_t, audit->unserved); position++) {
        const tdb_record *entry =
            tdb_workload_at(audit->workload, TDB_ITEMS(uint32_t, audit->unserved)[position]);
        tdb_json_begin_object(out, NULL);
        tdb_describe_problem_json("problem", &entry->problem, out);
        tdb_json_integer(out, "calls", (int64_t)entry->calls);
        if (entry->time.calls > 0) {
            tdb_json_real(out, "time_us", entry->time.total_us);
        } else {
            tdb_json_null(out, "time_us");
        }
        tdb_json_optional_string(out, "ran", entry->ran);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_composed(const char *key, tdb_buffer *text, tdb_buffer *out) {
    tdb_json_optional_string(out, key, tdb_buffer_string(text));
    out->failed |= text->failed;
    tdb_buffer_free(text);
}

static void write_padding(const tdb_problem *problem, int64_t padding, tdb_buffer *out) {
    if (padding >= 0) {
        tdb_json_fixed(out, "padding_percent", tdb_padding_percent(problem, padding), 1);
    } else {
        tdb_json_null(out, "padding_percent");
    }
}

static void write_offender(const tdb_audit *audit, const tdb_offender *offender, tdb_buffer *out) {
    tdb_buffer nearest = {0};
    tdb_buffer why = {0};
    tdb_describe_why(tdb_audit_at(audit, offender->position), offender, &why);
    if (offender->nearest.is_found) {
        tdb_short_form_write_sizes(&offender->nearest.problem, &nearest);
    }
    tdb_json_begin_object(out, NULL);
    tdb_json_integer(out, "index", (int64_t)offender->position);
    write_composed("nearest", &nearest, out);
    write_composed("why", &why, out);
    write_padding(&offender->problem, offender->padding, out);
    tdb_json_end_object(out);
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
    tdb_json_string(out, "policy", answer->policy);
    if (device->name[0] != '\0') {
        tdb_json_string(out, "device_name", device->name);
    }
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

static void write_time(const tdb_audit *audit, const tdb_audited *problem, tdb_buffer *out) {
    static const char *const sources[] = {[TDB_TIME_ESTIMATED] = "estimate",
                                          [TDB_TIME_OF_KERNEL] = "kernel",
                                          [TDB_TIME_MEASURED] = "measured"};
    tdb_json_real(out, "time_us", problem->time_us);
    tdb_json_fixed(out, "time_percent", tdb_percent(problem->time_us, audit->total.time_us), 4);
    tdb_json_string(out, "time_source", sources[problem->time_source]);
}

/* These members are left out where they have nothing to say. */
static void write_evidence(const tdb_inquiry *inquiry, const tdb_audited *problem,
                           tdb_buffer *out) {
    if (problem->ran != NULL) {
        tdb_json_string(out, "ran", problem->ran);
        tdb_json_flag(
            out, "ran_pick",
            tdb_kernel_is_of_pick(tdb_text_of(problem->ran), tdb_text_of(inquiry->answer.pick)));
    }
    if (problem->is_alternative) {
        tdb_json_flag(out, "alternative", true);
    }
    if (problem->is_tuned_by_file) {
        tdb_json_flag(out, "tuned_by_file", true);
    }
    if (problem->grade == TDB_GRADE_NONE) {
        tdb_buffer reason = {0};
        tdb_inquiry_reason(inquiry, &reason);
        write_composed("reason", &reason, out);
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
        write_time(audit, problem, out);
        write_evidence(&audit->inquiry, problem, out);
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
    tdb_json_real(out, "time_us", report->audit.total.time_us);
    tdb_json_real(out, "flops", report->audit.total.flops);
    if (workload->gpu_time_us > 0) {
        tdb_json_fixed(out, "gpu_time_percent",
                       tdb_percent(report->audit.traced_us, workload->gpu_time_us), 2);
    } else {
        tdb_json_null(out, "gpu_time_percent");
    }
    tdb_buffer what_if = {0};
    tdb_describe_what_if(&report->audit, &what_if);
    write_composed("what_if", &what_if, out);
    tdb_buffer command = {0};
    tdb_describe_tune_command(run, &report->audit, &command);
    write_composed("tune_command", &command, out);
    tdb_write_workload_json(workload, out);
    write_shares(&report->audit, report->audit.shares, &report->audit.total, out);
    write_libraries(&report->audit, out);
    tdb_json_integer(out, "logged_once", (int64_t)report->audit.claimed_count);
    write_unserved(&report->audit, out);
    tdb_json_integer(out, "untuned", (int64_t)report->untuned_count);
    tdb_write_names_json("untuned_files", &report->untuned_files, out);
    tdb_write_names_json("next_steps", &report->next_steps, out);
    tdb_json_begin_array(out, "offenders");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_offender, report->offenders);
         position++) {
        write_offender(&report->audit, &TDB_ITEMS(tdb_offender, report->offenders)[position], out);
    }
    tdb_json_end_array(out);
    TDB_TRY(write_problems(run, &report->audit));
    tdb_json_end_line(out);
    return TDB_OK;
}
