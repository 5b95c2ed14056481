/* Writes a workload's warnings, notes and skipped records. */
#include "commands/workload_report.h"

#include <inttypes.h>

#include "support/json.h"

void tdb_describe_time(double microseconds, tdb_buffer *out) {
    static const char *const units[] = {"us", "ms", "s"};
    size_t unit = 0;
    for (; microseconds >= 1000 && unit + 1 < TDB_COUNT(units); unit++) {
        microseconds /= 1000;
    }
    tdb_buffer_format(out, "%.*f %s", (microseconds < 10) + (microseconds < 100), microseconds,
                      units[unit]);
}

void tdb_write_time_cell(double microseconds, tdb_buffer *text, tdb_page *page) {
    tdb_buffer_truncate(text, 0);
    tdb_describe_time(microseconds, text);
    tdb_page_figure(page, microseconds > 0 ? TDB_PLAIN : TDB_FAINT, "%s",
                    microseconds > 0 ? tdb_buffer_string(text) : "-");
    tdb_buffer_truncate(text, 0);
}

void tdb_write_names_json(const char *key, const tdb_names *names, tdb_buffer *out) {
    tdb_json_begin_array(out, key);
    for (uint32_t number = 0; number < names->count; number++) {
        tdb_json_string(out, NULL, tdb_names_at(names, number).start);
    }
    tdb_json_end_array(out);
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

void tdb_write_workload_json(const tdb_workload *workload, tdb_buffer *out) {
    tdb_json_integer(out, "skipped", (int64_t)workload->skipped);
    tdb_json_integer(out, "other_lines", (int64_t)workload->other_lines);
    tdb_json_integer(out, "announced_misses", (int64_t)workload->announced_misses);
    if (workload->gpu_time_us > 0) {
        tdb_json_real(out, "gpu_time_us", workload->gpu_time_us);
    } else {
        tdb_json_null(out, "gpu_time_us");
    }
    tdb_write_names_json("warnings", &workload->warnings, out);
    tdb_write_names_json("notes", &workload->notes, out);
    write_examples(workload, out);
}

static void write_list(const char *heading, const tdb_names *items, tdb_style style,
                       tdb_page *page) {
    if (items->count > 0) {
        tdb_page_heading(page, "%s", heading);
    }
    for (uint32_t number = 0; number < items->count; number++) {
        tdb_page_paragraph(page, style, "  - ", tdb_names_at(items, number).start);
    }
}

void tdb_write_workload_text(const tdb_workload *workload, tdb_buffer *text, tdb_page *page) {
    write_list("Warnings", &workload->warnings, TDB_DOUBTFUL, page);
    write_list("Assumed or ignored", &workload->notes, TDB_PLAIN, page);
    if (workload->skipped + workload->other_lines == 0) {
        return;
    }
    tdb_page_heading(page, "%" PRIu64 " record%s skipped, and %" PRIu64 " line%s of other output",
                     workload->skipped, tdb_plural(workload->skipped), workload->other_lines,
                     tdb_plural(workload->other_lines));
    for (const tdb_skip_example *example = workload->examples;
         example < workload->examples + workload->example_count; example++) {
        tdb_buffer_truncate(text, 0);
        tdb_buffer_format(text, "%" PRIu64 ": %s", example->count, example->cause.message);
        if (example->cause.line != 0) {
            tdb_buffer_format(text, " (%s:%" PRIu64 ")", example->cause.file, example->cause.line);
        }
        tdb_page_composed(page, TDB_PLAIN, "  ", text);
        tdb_page_paragraph(page, TDB_FAINT, "      ", example->text);
    }
}

static void tell_all(const tdb_host *host, const char *kind, const tdb_names *sentences) {
    for (uint32_t number = 0; number < sentences->count; number++) {
        tdb_host_tell(host, "tunedb: %s: %s", kind, tdb_names_at(sentences, number).start);
    }
}

void tdb_tell_losses(const tdb_host *host, const tdb_workload *workload) {
    tell_all(host, "warning", &workload->warnings);
    tell_all(host, "note", &workload->notes);
    for (size_t position = 0; position < workload->example_count; position++) {
        tdb_host_report(host, "skipped", &workload->examples[position].cause);
    }
}
