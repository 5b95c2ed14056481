/* Writes the report of `gen`, for people or as JSON. */
#include "commands/gen_report.h"

#include <inttypes.h>

#include "commands/describe.h"
#include "generate/generator.h"
#include "libraries/settings.h"
#include "support/json.h"

static const char *const fate_names[] = {"added", "replaced", "confirmed", "within_noise",
                                         "uncompared"};

static void write_report_json(const tdb_list_report *report, tdb_buffer *out) {
    const tdb_table_info *table = &report->info;
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "library", table->library);
    tdb_json_string(out, "table", table->name);
    tdb_describe_device_json(table->arch, report->whole_arch ? 0 : table->cus,
                             report->whole_arch ? NULL : table->product, out);
    tdb_json_optional_string(out, "kernel", report->whole_arch ? NULL : table->kernel);
    tdb_json_integer(out, "problems", (int64_t)report->problem_count);
    tdb_json_optional_string(out, "base", report->seed_name);
    tdb_json_integer(out, "added", report->list.length - report->list.seed_length);
    tdb_json_integer(out, "gap", report->list.gap);
    tdb_json_begin_array(out, "cover");
    for (uint32_t entry = 0; entry < report->list.length; entry++) {
        tdb_json_string(out, NULL, report->list.texts[entry]);
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

static void write_report_row(const tdb_list_report *report, tdb_page *page) {
    const tdb_table_info *table = &report->info;
    const tdb_list *list = &report->list;
    tdb_page_cell(page, TDB_PLAIN, "%s", table->library);
    tdb_page_cell(page, TDB_BOLD, "%s %s", table->name, report->whole_arch ? "" : table->kernel);
    if (report->whole_arch || table->cus == 0) {
        tdb_page_cell(page, TDB_PLAIN, "%s", report->whole_arch ? "all" : table->product);
    } else {
        tdb_page_cell(page, TDB_PLAIN, "%" PRIu32 " CUs %s", table->cus, table->product);
    }
    tdb_page_figure(page, TDB_PLAIN, "%zu", report->problem_count);
    tdb_page_figure(page, TDB_BOLD, "%" PRIu32, list->length);
    if (list->gap == 0) {
        tdb_page_cell(page, TDB_GOOD, "smallest possible");
    } else {
        tdb_page_cell(page, TDB_DOUBTFUL, "at most %" PRIu32 " too long", list->gap);
    }
    if (report->seed_name != NULL) {
        tdb_page_cell(page, TDB_PLAIN, "%" PRIu32 " added to the base's %s",
                      list->length - list->seed_length, report->seed_name);
    }
    tdb_page_end_row(page);
}

static bool has_gain(const tdb_row_change *change) {
    return change->fate == TDB_ROW_REPLACED || change->fate == TDB_ROW_WITHIN_NOISE;
}

static void write_change_json(const tdb_row_change *change, tdb_buffer *out) {

    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "table", change->table);
    tdb_json_string(out, "problem", change->problem);
    tdb_json_string(out, "fate", fate_names[change->fate]);
    tdb_json_optional_string(out, "shipped", change->shipped);
    tdb_json_string(out, "winner", change->winner);
    if (has_gain(change)) {
        tdb_json_real(out, "gain_percent", 100 * change->gain);
        tdb_json_real(out, "needed_percent", 100 * change->needed_gain);
        tdb_json_flag(out, "noise_known", change->knows_noise);
    }
    tdb_json_end_object(out);
}

/* The winner's settings that the shipped row lacks. */
static void write_difference(const tdb_row_change *change, tdb_page *page) {
    tdb_buffer text = {0};
    for (tdb_text rest = tdb_text_of(change->winner); rest.length > 0;) {
        const tdb_config_setting setting = tdb_take_setting(&rest);
        const tdb_text old = tdb_find_setting(
            tdb_text_of(change->shipped != NULL ? change->shipped : ""), setting.name);
        if (old.start == NULL || !tdb_text_equal(old, setting.value)) {
            tdb_add_setting(&text, setting.name, setting.value);
        }
    }
    tdb_page_cell(page, TDB_PLAIN, "%s",
                  change->fate == TDB_ROW_CONFIRMED ? "" : tdb_buffer_string(&text));
    page->out->failed |= text.failed;
    tdb_buffer_free(&text);
}

static void write_change_row(const tdb_row_change *change, tdb_page *page) {
    static const char *const words[] = {"added", "replaced", "kept: it is the fastest",
                                        "kept: too small a gain", "kept: it was not timed"};

    tdb_page_cell(page, TDB_BOLD, "%s", change->table);
    tdb_page_cell(page, TDB_PLAIN, "%s", change->problem);
    const tdb_style kept = change->fate == TDB_ROW_UNCOMPARED ? TDB_DOUBTFUL : TDB_PLAIN;
    tdb_page_cell(page, change->fate <= TDB_ROW_REPLACED ? TDB_GOOD : kept, "%s",
                  words[change->fate]);
    if (has_gain(change)) {
        tdb_page_figure(page, TDB_PLAIN, "%+.1f%%", 100 * change->gain);
        tdb_page_figure(page, TDB_PLAIN, "%.1f%%%s", 100 * change->needed_gain,
                        change->knows_noise ? "" : "?");
    } else {
        tdb_page_figure(page, TDB_FAINT, "-");
        tdb_page_figure(page, TDB_FAINT, "-");
    }
    write_difference(change, page);
    tdb_page_end_row(page);
}

static void write_changes(const tdb_row_change *changes, size_t count, tdb_page *page) {
    bool lacks_noise = false;
    bool lacks_shipped = false;
    tdb_page_headings(page, "table|problem|row|>gain|>needed|winner's changes");
    for (size_t position = 0; position < count; position++) {
        write_change_row(&changes[position], page);
        lacks_noise |= has_gain(&changes[position]) && !changes[position].knows_noise;
        lacks_shipped |= changes[position].fate == TDB_ROW_UNCOMPARED;
    }
    tdb_page_end_table(page, 0);
    if (lacks_noise) {
        tdb_page_paragraph(
            page, TDB_FAINT, "",
            "?: a config was timed only once, so its noise counts as 0. --min-gain sets a floor.");
    }
    if (lacks_shipped) {
        tdb_page_paragraph(page, TDB_DOUBTFUL, "",
                           "A shipped row that was not timed cannot be beaten. Time it too, or "
                           "leave --base out to take every winner.");
    }
}

static void write_text(const tdb_buffer *reports, const tdb_buffer *changes, tdb_page *page) {
    if (reports->size > 0) {
        tdb_page_headings(page, "library|table|device|>problems|>cover");
    }
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_list_report, *reports); position++) {
        write_report_row(&TDB_ITEMS(tdb_list_report, *reports)[position], page);
    }
    tdb_page_end_table(page, 0);
    if (changes->size > 0) {
        tdb_buffer_add_string(page->out, reports->size > 0 ? "\n" : "");
        write_changes(TDB_ITEMS(tdb_row_change, *changes), TDB_ITEM_COUNT(tdb_row_change, *changes),
                      page);
    }
}

void tdb_write_gen_report(tdb_invocation *run, const tdb_buffer *reports, const tdb_buffer *changes,
                          size_t left_out_count) {
    tdb_buffer *out = &run->out;
    if (tdb_argument(run, "json") == NULL) {
        write_text(reports, changes, &(tdb_page){.out = out, .colour = run->host->colour});
        return;
    }
    tdb_json_begin_object(out, NULL);
    tdb_json_integer(out, "left_out", (int64_t)left_out_count);
    tdb_json_begin_array(out, "tables");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_list_report, *reports); position++) {
        write_report_json(&TDB_ITEMS(tdb_list_report, *reports)[position], out);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "rows");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_row_change, *changes); position++) {
        write_change_json(&TDB_ITEMS(tdb_row_change, *changes)[position], out);
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
}
