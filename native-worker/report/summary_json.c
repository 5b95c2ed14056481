/* Writes a job's summary as JSON. */
#include "commands/describe.h"
#include "report/entry.h"
#include "support/json.h"

static void write_tally(const char *key, const tdb_tally *tally, tdb_buffer *out) {
    tdb_json_begin_array(out, key);
    for (uint32_t rule = 0; rule < tally->rules.count; rule++) {
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "rule", tdb_names_at(&tally->rules, rule).start);
        tdb_json_integer(out, "count", (int64_t)tdb_tally_count(tally, rule));
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_real(const char *key, double value, bool present, tdb_buffer *out) {
    if (present) {
        tdb_json_real(out, key, value);
    } else {
        tdb_json_null(out, key);
    }
}

static void write_entry(const tdb_job *job, const tdb_summary_entry *entry, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "problem", entry->text);
    tdb_json_flag(out, "finished", entry->is_finished);
    tdb_json_optional_string(out, "trouble", entry->trouble);
    tdb_json_integer(out, "removed", (int64_t)entry->removed);
    tdb_json_integer(out, "untimed", (int64_t)entry->untimed);
    tdb_json_begin_object(out, "candidates");
    for (tdb_run_status status = TDB_RAN_OK; status < TDB_RAN_COUNT; status++) {
        tdb_json_integer(out, tdb_run_status_name(status), entry->statuses[status]);
    }
    tdb_json_end_object(out);
    if (job->dry_run) {
        tdb_json_begin_array(out, "configs");
        for (const char **config = entry->survivors; *config != NULL; config++) {
            tdb_json_string(out, NULL, *config);
        }
        tdb_json_end_array(out);
    } else {
        const bool has_winner = entry->winner != NULL;
        tdb_json_optional_string(out, "winner", entry->winner);
        write_real("ns", entry->winner_ns, has_winner, out);
        write_real("tflops", tdb_entry_tflops(job, entry), has_winner, out);
        tdb_json_flag(out, "verified", entry->verified);
        tdb_json_optional_string(out, "pick", entry->pick);
        write_real("gain_percent", tdb_entry_gain_percent(entry), entry->pick_ns > 0, out);
    }
    tdb_json_end_object(out);
}

void tdb_summary_write_json(const tdb_summary *summary, const tdb_results *results,
                            double seconds) {
    const tdb_job *job = summary->job;
    const tdb_device *device = &job->provenance.device;
    tdb_buffer *out = &job->run->out;
    tdb_json_begin_object(out, NULL);
    tdb_describe_device_json(device->arch, device->cus, device->product, out);
    tdb_json_integer(out, "devices", (int64_t)job->device_count);
    tdb_json_optional_string(out, "toolchain", job->provenance.toolchain);
    tdb_json_optional_string(out, "output", results->path);
    tdb_json_optional_string(out, "stopped_by", summary->stop);
    tdb_json_fixed(out, "seconds", seconds, 3);
    tdb_json_integer(out, "rows", job->dry_run ? 0 : (int64_t)tdb_results_new_rows(results));
    write_tally("removed", &summary->removed, out);
    write_tally("pruned", &summary->pruned, out);
    tdb_json_begin_array(out, "problems");
    for (size_t number = 0; number < TDB_ITEM_COUNT(tdb_summary_entry, summary->entries);
         number++) {
        write_entry(job, &TDB_ITEMS(tdb_summary_entry, summary->entries)[number], out);
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
}
