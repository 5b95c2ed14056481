/* Writes a diff's report as JSON. */
#include "commands/describe.h"
#include "commands/diff_report.h"
#include "support/json.h"

static const char *const speed_keys[TDB_SPEED_KINDS] = {"speed", "tuned_speed", "claimed_speed"};

static void write_measure(const char *key, double value, tdb_buffer *out) {
    if (value >= 0) {
        tdb_json_real(out, key, value);
    } else {
        tdb_json_null(out, key);
    }
}

static void write_tally(const tdb_change_tally *tally, tdb_buffer *out) {
    tdb_json_integer(out, "compared", (int64_t)tally->asked);
    tdb_json_integer(out, "changed", (int64_t)tally->changed);
    tdb_json_integer(out, "picks_changed", (int64_t)tally->picks_changed);
    tdb_json_integer(out, "coverage_lost", (int64_t)tally->lost);
    tdb_json_integer(out, "coverage_gained", (int64_t)tally->gained);
    for (tdb_speed_kind kind = 0; kind < TDB_SPEED_KINDS; kind++) {
        const tdb_speed_change *speeds = &tally->speeds[kind];
        tdb_json_begin_object(out, speed_keys[kind]);
        tdb_json_integer(out, "measured", (int64_t)speeds->compared);
        tdb_json_integer(out, "faster", (int64_t)speeds->faster);
        tdb_json_integer(out, "slower", (int64_t)speeds->slower);
        write_measure("ratio", tdb_mean_ratio(speeds), out);
        tdb_json_end_object(out);
    }
}

static void write_table(const tdb_table_change *change, tdb_buffer *out) {
    const tdb_table_info *table = tdb_changed_table(change);
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "change", tdb_table_change_name(change));
    tdb_json_string(out, "library", table->library);
    tdb_json_string(out, "name", table->name);
    tdb_describe_variant_json(table, out);
    tdb_describe_device_json(table->arch, table->cus, table->product, out);
    tdb_json_optional_integer(out, "old_configs", change->configs_before, change->before != NULL);
    tdb_json_optional_integer(out, "new_configs", change->configs_after, change->after != NULL);
    tdb_json_end_object(out);
}

static void write_device(const tdb_affected_device *affected, tdb_buffer *out) {
    tdb_json_string(out, "library", affected->library);
    tdb_describe_device_json(affected->device.arch, affected->device.cus, affected->device.product,
                             out);
}

static void write_outcome(const tdb_diff *diff, const char *key, const tdb_side_answer *outcome,
                          tdb_buffer *out) {
    tdb_json_begin_object(out, key);
    tdb_json_optional_string(out, "policy", outcome->policy);
    tdb_json_optional_string(out, "table", outcome->table != NULL ? outcome->table->name : NULL);
    tdb_json_string(out, "match", tdb_match_name(outcome->match));
    tdb_json_flag(out, "borrowed", outcome->borrowed);
    tdb_json_optional_string(out, "pick", tdb_diff_text(diff, outcome->pick));
    tdb_json_optional_string(out, "label", tdb_diff_text(diff, outcome->label));
    tdb_json_optional_integer(out, "pick_index", outcome->pick_index, outcome->pick_index >= 0);
    tdb_json_integer(out, "candidate_count", outcome->candidate_count);
    write_measure("tflops", outcome->speeds[TDB_UNTUNED], out);
    write_measure("tuned_tflops", outcome->speeds[TDB_TUNED], out);
    tdb_json_end_object(out);
}

static void write_parameters(tdb_text lines, tdb_buffer *out) {
    static const char *const keys[] = {"name", "old", "new"};
    tdb_json_begin_array(out, "parameters");
    while (lines.length > 0) {
        tdb_text line = tdb_text_take(&lines, '\n');
        tdb_json_begin_object(out, NULL);
        for (size_t each = 0; each < TDB_COUNT(keys); each++) {
            char cell[TDB_CONFIG_SIZE];
            tdb_text_copy(tdb_text_take(&line, '\t'), cell, sizeof cell);
            tdb_json_optional_string(out, keys[each], cell);
        }
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_change(const tdb_diff *diff, const tdb_pick_change *change, tdb_buffer *out) {
    static const char *const coverages[] = {"lost", NULL, "gained"};
    tdb_json_begin_object(out, NULL);
    write_device(&TDB_ITEMS(tdb_affected_device, diff->devices)[change->device], out);
    tdb_json_string(out, "problem", tdb_diff_text(diff, change->problem));
    tdb_json_string(out, "change", tdb_change_kind_name(change->kind));
    tdb_json_optional_string(out, "coverage", coverages[change->coverage + 1]);
    tdb_json_flag(out, "through_fallback", change->is_indirect);
    write_measure("ratio", tdb_speed_ratio(change, TDB_UNTUNED), out);
    write_measure("claimed_ratio", tdb_speed_ratio(change, TDB_CLAIMED), out);
    write_parameters(tdb_text_of(tdb_diff_text(diff, change->parameters)), out);
    write_outcome(diff, "old", &change->sides[TDB_BEFORE], out);
    write_outcome(diff, "new", &change->sides[TDB_AFTER], out);
    tdb_json_end_object(out);
}

tdb_status tdb_write_diff_json(tdb_invocation *run, const tdb_diff *diff, size_t most) {
    tdb_buffer *out = &run->out;
    const tdb_affected_device *devices = TDB_ITEMS(tdb_affected_device, diff->devices);
    const size_t device_count = TDB_ITEM_COUNT(tdb_affected_device, diff->devices);
    tdb_json_begin_object(out, NULL);
    write_tally(&diff->total, out);
    tdb_json_begin_array(out, "tables");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_table_change, diff->tables);
         position++) {
        write_table(&TDB_ITEMS(tdb_table_change, diff->tables)[position], out);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "devices");
    for (size_t position = 0; position < device_count; position++) {
        tdb_json_begin_object(out, NULL);
        write_device(&devices[position], out);
        tdb_json_flag(out, "only_through_fallback", tdb_is_only_indirect(&devices[position].tally));
        write_tally(&devices[position].tally, out);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "changes");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_pick_change, diff->changes);
         position++) {
        const tdb_pick_change *change = &TDB_ITEMS(tdb_pick_change, diff->changes)[position];
        if (position - devices[change->device].first_change < most) {
            write_change(diff, change, out);
            TDB_TRY(tdb_flush_json(run));
        }
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
    return TDB_OK;
}
