/* Writes an audit's report for people. */
#include <inttypes.h>

#include "commands/arguments.h"
#include "commands/audit_report.h"
#include "commands/describe.h"
#include "commands/workload_report.h"
#include "workloads/short_form.h"

enum {
    MAX_UNSERVED_SHOWN = 10
};

static tdb_style style_of(tdb_grade grade) {
    if (grade == TDB_GRADE_NONE) {
        return TDB_BAD;
    }
    if (grade == TDB_GRADE_EXACT) {
        return TDB_GOOD;
    }
    return grade >= TDB_GRADE_BORROWED ? TDB_DOUBTFUL : TDB_PLAIN;
}

static const char *word_for(tdb_grade grade) {
    return grade == TDB_GRADE_NONE ? "no kernel" : tdb_grade_name(grade);
}

static void write_shares(const tdb_audit *audit, tdb_page *page) {
    tdb_buffer_add_letter(page->out, '\n');
    tdb_page_headings(page, "|>time|>calls|>FLOPs|>problems");
    for (tdb_grade grade = 0; grade < TDB_GRADE_COUNT; grade++) {
        const tdb_share *share = &audit->shares[grade];
        const tdb_style style = share->problems > 0 ? style_of(grade) : TDB_FAINT;
        if (share->problems == 0 && (grade == TDB_GRADE_PREDICTED ||
                                     (grade > TDB_GRADE_DEFAULT && grade < TDB_GRADE_NONE))) {
            continue;
        }
        tdb_page_cell(page, style, "%s", word_for(grade));
        tdb_page_figure(page, style, "%.1f%%", tdb_percent(share->time_us, audit->total.time_us));
        tdb_page_figure(page, style, "%.1f%%",
                        tdb_percent((double)share->calls, (double)audit->total.calls));
        tdb_page_figure(page, style, "%.1f%%", tdb_percent(share->flops, audit->total.flops));
        tdb_page_figure(page, style, "%zu", share->problems);
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 2);
}

static void write_libraries(const tdb_audit *audit, tdb_buffer *text, tdb_page *page) {
    if (tdb_audit_library_count(audit) < 2) {
        return;
    }
    tdb_page_heading(page, "By library");
    tdb_page_headings(page, "|>tuned time|>calls|problems");
    for (size_t position = 0; position < tdb_audit_library_count(audit); position++) {
        const tdb_library_shares *own = tdb_audit_library(audit, position);
        tdb_buffer_truncate(text, 0);
        for (tdb_grade grade = 0; grade < TDB_GRADE_COUNT; grade++) {
            if (own->shares[grade].problems > 0) {
                tdb_buffer_format(text, "%s%zu %s", text->size > 0 ? ", " : "",
                                  own->shares[grade].problems, word_for(grade));
            }
        }
        tdb_page_cell(page, TDB_PLAIN, "%s", own->tools->title);
        tdb_page_figure(page, TDB_PLAIN, "%.1f%%",
                        tdb_percent(own->shares[TDB_GRADE_EXACT].time_us, own->total.time_us));
        tdb_page_figure(page, TDB_PLAIN, "%" PRIu64, own->total.calls);
        tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(text));
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 2);
}

static void write_kernels(const tdb_audited *problem, const tdb_offender *offender,
                          tdb_page *page) {
    const tdb_tiling tile = offender->tiling;
    if (tile.m > 0) {
        tdb_page_cell(page, TDB_PLAIN, "MT%" PRId64 "x%" PRId64 "x%" PRId64, tile.m, tile.n,
                      tile.k);
    } else {
        tdb_page_cell(page, TDB_FAINT, "-");
    }
    const tdb_text label = tdb_kernel_label(problem->ran != NULL ? problem->ran : "-");
    tdb_page_cell(page, problem->ran != NULL ? TDB_PLAIN : TDB_FAINT, "%.*s", TDB_SHOWN(label));
}

static void write_offender(const tdb_audit *audit, const tdb_offender *offender, bool shows_kernels,
                           tdb_buffer *text, tdb_page *page) {
    const tdb_audited *problem = tdb_audit_at(audit, offender->position);
    tdb_page_figure(page, TDB_PLAIN, "%s%.1f%%",
                    problem->time_source == TDB_TIME_ESTIMATED ? "~" : "",
                    tdb_percent(problem->time_us, audit->total.time_us));
    tdb_page_figure(page, TDB_PLAIN, "%" PRIu64, problem->calls);
    tdb_page_figure(page, TDB_PLAIN, "%.1f%%", tdb_percent(problem->flops, audit->total.flops));
    tdb_page_cell(page, style_of(problem->grade), "%s", word_for(problem->grade));
    if (offender->padding >= 0) {
        tdb_page_figure(page, TDB_PLAIN, "%.1f%%",
                        tdb_padding_percent(&offender->problem, offender->padding));
    } else {
        tdb_page_figure(page, TDB_FAINT, "-");
    }
    if (shows_kernels) {
        write_kernels(problem, offender, page);
    }
    tdb_buffer_truncate(text, 0);
    if (offender->nearest.is_found) {
        tdb_short_form_write_sizes(&offender->nearest.problem, text);
    }
    tdb_page_cell(page, offender->nearest.is_found ? TDB_PLAIN : TDB_FAINT, "%s",
                  offender->nearest.is_found ? tdb_buffer_string(text) : "-");
    tdb_buffer_truncate(text, 0);
    if (tdb_audit_library_count(audit) > 1) {
        tdb_buffer_format(text, "%s: ", problem->tools->title);
    }
    tdb_short_form_write(&offender->problem, text);
    if (audit->has_several_devices) {
        tdb_buffer_add_string(text, " on ");
        tdb_describe_device(offender->device, text);
    }
    tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(text));
    tdb_page_end_row(page);
}

static void write_offenders(const tdb_audit_report *report, tdb_buffer *text, tdb_page *page) {
    static const char *const weights[] = {
        [TDB_BY_TIME] = "time", [TDB_BY_FLOPS] = "FLOPs", [TDB_BY_CALLS] = "calls"};
    const tdb_audit *audit = &report->audit;
    const tdb_offender *first = TDB_ITEMS(tdb_offender, report->offenders);
    const tdb_offender *end = first + TDB_ITEM_COUNT(tdb_offender, report->offenders);
    bool shows_kernels = false;
    for (const tdb_offender *each = first; each < end; each++) {
        shows_kernels |= tdb_audit_at(audit, each->position)->ran != NULL;
    }
    if (first == end) {
        return;
    }
    tdb_page_heading(page, "Worst offenders, by %s%s", weights[audit->weight],
                     audit->estimated_count > 0 ? " (~ marks an estimate)" : "");
    tdb_page_headings(page,
                      shows_kernels
                          ? ">time|>calls|>FLOPs|grade|>padding|our pick|ran|nearest tuned|problem"
                          : ">time|>calls|>FLOPs|grade|>padding|nearest tuned|problem");
    for (const tdb_offender *each = first; each < end; each++) {
        write_offender(audit, each, shows_kernels, text, page);
    }
    tdb_page_end_table(page, 2);
}

/* Gives each reason once, with the heaviest problem that has it. */
static tdb_status write_reasons(tdb_audit *audit, tdb_names *reasons, tdb_buffer *text,
                                tdb_page *page, tdb_error *error) {
    for (size_t position = 0; position < tdb_audit_size(audit) && reasons->count < TDB_MAX_EXAMPLES;
         position++) {
        bool is_new = false;
        if (tdb_audit_at(audit, position)->grade != TDB_GRADE_NONE) {
            continue;
        }
        TDB_TRY(tdb_audit_ask(audit, tdb_audit_at(audit, position)->entry, error));
        tdb_inquiry_reason(&audit->inquiry, text);
        TDB_TRY(tdb_names_add_new(reasons, tdb_buffer_text(text), &is_new, error));
        if (is_new && reasons->count == 1) {
            tdb_page_heading(page, "Why there is no kernel");
        }
        if (is_new) {
            tdb_page_composed(page, TDB_PLAIN, "  - ", text);
            tdb_short_form_write(&audit->inquiry.problem, text);
            tdb_page_composed(page, TDB_FAINT, "      ", text);
        }
    }
    return TDB_OK;
}

static void write_unserved(const tdb_audit *audit, tdb_buffer *text, tdb_page *page) {
    const size_t count = TDB_ITEM_COUNT(uint32_t, audit->unserved);
    if (count == 0) {
        return;
    }
    tdb_page_heading(page, "Problems that no loaded table is for");
    tdb_page_headings(page, ">calls|>time|problem");
    for (size_t position = 0; position < tdb_smaller(count, MAX_UNSERVED_SHOWN); position++) {
        const tdb_record *entry =
            tdb_workload_at(audit->workload, TDB_ITEMS(uint32_t, audit->unserved)[position]);
        tdb_page_figure(page, TDB_PLAIN, "%" PRIu64, entry->calls);
        tdb_write_time_cell(entry->time.total_us, text, page);
        tdb_short_form_write(&entry->problem, text);
        tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(text));
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 2);
    if (count > MAX_UNSERVED_SHOWN) {
        tdb_buffer_format(page->out, "  And %zu more, which --json lists.\n",
                          count - MAX_UNSERVED_SHOWN);
    }
}

static void write_next_steps(const tdb_audit_report *report, tdb_page *page) {
    const tdb_names *files = &report->untuned_files;
    if (files->count == 1) {
        tdb_page_heading(page, "Wrote %zu untuned problem%s to %s", report->untuned_count,
                         tdb_plural(report->untuned_count), tdb_names_at(files, 0).start);
    } else {
        tdb_page_heading(page, "Wrote %zu untuned problems to %" PRIu32 " files",
                         report->untuned_count, files->count);
    }
    for (uint32_t number = 0; number < report->next_steps.count; number++) {
        tdb_buffer_add_string(page->out, "  ");
        tdb_page_text(page, TDB_PLAIN, tdb_names_at(&report->next_steps, number).start);
        tdb_buffer_add_letter(page->out, '\n');
    }
}

tdb_status tdb_write_audit_text(tdb_invocation *run, tdb_audit_report *report) {
    tdb_page page = {.out = &run->out, .colour = run->host->colour};
    tdb_buffer text = {0};
    tdb_names reasons = {0};
    tdb_write_audit_summary(run, report, &text, &page);
    write_shares(&report->audit, &page);
    write_libraries(&report->audit, &text, &page);
    write_offenders(report, &text, &page);
    const tdb_status status = write_reasons(&report->audit, &reasons, &text, &page, run->error);
    write_unserved(&report->audit, &text, &page);
    tdb_write_workload_text(report->audit.workload, &text, &page);
    if (tdb_argument(run, "untuned-to") != NULL) {
        write_next_steps(report, &page);
    }
    run->out.failed |= text.failed;
    tdb_buffer_free(&text);
    tdb_names_free(&reasons);
    return status;
}
