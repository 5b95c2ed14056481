/* `tune` as JSON. */
#include "commands/describe.h"
#include "commands/tune/report.h"
#include "commands/workload_report.h"
#include "support/json.h"

static void write_verdict(const tdb_verdict *verdict, tdb_buffer *out) {
    if (verdict == NULL) {
        tdb_json_null(out, "before_us");
        tdb_json_null(out, "after_us");
    } else {
        tdb_json_real(out, "before_us", verdict->own_ns / 1000);
        tdb_json_real(out, "after_us", tdb_verdict_ns(verdict) / 1000);
    }
    const bool has_winner = verdict != NULL && verdict->winner_count > 0;
    tdb_json_optional_string(out, "solution", has_winner ? verdict->winners[0].solution : NULL);
}

static void write_problems(const tdb_tuner *tuner, tdb_buffer *out) {
    tdb_json_begin_array(out, "problems");
    for (size_t position = 0; position < tdb_tuned_count(tuner); position++) {
        const tdb_tuned_problem *problem = tdb_tuned_at(tuner, position);
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "library", tuner->libraries[problem->library].name);
        tdb_describe_problem_json("problem", &problem->problem, out);
        tdb_json_integer(out, "calls", (int64_t)problem->calls);
        tdb_json_fixed(out, "time_percent", tdb_percent(problem->time_us, tuner->time_us), 2);
        tdb_json_flag(out, "finished", problem->verdict != NULL);
        write_verdict(problem->verdict, out);
        tdb_json_optional_string(out, "trouble",
                                 problem->verdict == NULL ? problem->trouble : NULL);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_rungs(const tdb_tuner *tuner, tdb_buffer *out) {
    tdb_json_begin_array(out, "rungs");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_verdict, tuner->verdicts); position++) {
        const tdb_verdict *verdict = &TDB_ITEMS(tdb_verdict, tuner->verdicts)[position];
        if (verdict->is_finished && verdict->range != NULL) {
            tdb_json_begin_object(out, NULL);
            tdb_json_string(out, "library", verdict->library);
            tdb_describe_problem_json("problem", &verdict->problem, out);
            write_verdict(verdict, out);
            tdb_json_end_object(out);
        }
    }
    tdb_json_end_array(out);
}

static void write_gaps(const tdb_tuner *tuner, tdb_buffer *out) {
    tdb_json_begin_array(out, "between");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_gap, tuner->gaps); position++) {
        const tdb_gap *gap = &TDB_ITEMS(tdb_gap, tuner->gaps)[position];
        if (gap->solution != NULL) {
            tdb_json_begin_object(out, NULL);
            tdb_json_string(out, "library", gap->lower->library);
            tdb_describe_problem_json("lower", &gap->lower->problem, out);
            tdb_describe_problem_json("upper", &gap->upper->problem, out);
            tdb_json_string(out, "solution", gap->solution);
            tdb_json_end_object(out);
        }
    }
    tdb_json_end_array(out);
}

void tdb_write_tune_json(const tdb_tuner *tuner) {
    const tdb_tune_totals totals = tdb_add_up_tuning(tuner);
    tdb_buffer *out = &tuner->run->out;
    tdb_json_begin_object(out, NULL);
    tdb_describe_device_json(tuner->device.arch, tuner->device.cus, tuner->device.product, out);
    tdb_json_flag(out, "emulated", tuner->is_emulated);
    tdb_json_fixed(out, "seconds", tuner->spent_s, 3);
    tdb_json_optional_string(out, "stopped_by", tuner->stopped_by);
    tdb_json_real(out, "before_us", totals.before_us);
    tdb_json_real(out, "after_us", totals.after_us);
    tdb_json_integer(out, "left", (int64_t)totals.left_count);
    tdb_json_integer(out, "verified", tuner->agreed_count);
    tdb_json_string(out, "results", tuner->results);
    tdb_json_begin_array(out, "outputs");
    for (size_t position = 0; position < TDB_ITEM_COUNT(const char *, tuner->outputs); position++) {
        tdb_json_string(out, NULL, TDB_ITEMS(const char *, tuner->outputs)[position]);
    }
    tdb_json_end_array(out);
    write_problems(tuner, out);
    write_rungs(tuner, out);
    write_gaps(tuner, out);
    tdb_write_workload_json(&tuner->workload, out);
    tdb_json_end_line(out);
}
