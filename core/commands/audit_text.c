/* Writes an audit's report for people. */
#include <inttypes.h>

#include "commands/arguments.h"
#include "commands/audit_report.h"
#include "commands/describe.h"
#include "workloads/short_form.h"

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

static void write_headline(const tdb_audit *audit, tdb_buffer *text, tdb_page *page) {
    tdb_buffer_format(text, "%" PRIu64 " call%s of %zu problem%s on ", audit->total.calls,
                      tdb_plural(audit->total.calls), audit->total.problems,
                      tdb_plural(audit->total.problems));
    if (audit->has_several_devices) {
        tdb_buffer_add_string(text, "several devices");
    } else {
        tdb_describe_device(audit->first_device ? audit->first_device : audit->usual_device, text);
    }
    tdb_page_paragraph(page, TDB_BOLD, "", tdb_buffer_string(text));
}

static void write_shares(const tdb_audit *audit, tdb_page *page) {
    tdb_buffer_add_letter(page->out, '\n');
    tdb_page_headings(page, "|>calls|>FLOPs|>problems");
    for (tdb_grade grade = 0; grade < TDB_GRADE_COUNT; grade++) {
        const tdb_share *share = &audit->shares[grade];
        const tdb_style style = share->problems > 0 ? style_of(grade) : TDB_FAINT;
        if (share->problems == 0 && (grade == TDB_GRADE_PREDICTED || grade == TDB_GRADE_ASKED ||
                                     grade == TDB_GRADE_UNDETERMINED)) {
            continue;
        }
        tdb_page_cell(page, style, "%s", word_for(grade));
        tdb_page_figure(page, style, "%.1f%%",
                        tdb_percent((double)share->calls, (double)audit->total.calls));
        tdb_page_figure(page, style, "%.1f%%", tdb_percent(share->flops, audit->total.flops));
        tdb_page_figure(page, style, "%zu", share->problems);
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 2);
}

static void write_offender(const tdb_audit *audit, const tdb_offender *offender, tdb_buffer *text,
                           tdb_page *page) {
    const tdb_audited *problem = tdb_audit_at(audit, offender->position);
    tdb_page_figure(page, TDB_PLAIN, "%" PRIu64, problem->calls);
    tdb_page_figure(page, TDB_PLAIN, "%.1f%%", tdb_percent(problem->flops, audit->total.flops));
    tdb_page_cell(page, style_of(problem->grade), "%s", word_for(problem->grade));
    if (offender->padding >= 0) {
        tdb_page_figure(page, TDB_PLAIN, "%.1f%%",
                        tdb_padding_percent(&offender->problem, offender->padding));
    } else {
        tdb_page_figure(page, TDB_FAINT, "-");
    }
    tdb_buffer_truncate(text, 0);
    if (offender->nearest.is_found) {
        tdb_short_form_write_sizes(&offender->nearest.problem, text);
    }
    tdb_page_cell(page, offender->nearest.is_found ? TDB_PLAIN : TDB_FAINT, "%s",
                  offender->nearest.is_found ? tdb_buffer_string(text) : "-");
    tdb_buffer_truncate(text, 0);
    tdb_short_form_write(&offender->problem, text);
    if (audit->has_several_devices) {
        tdb_buffer_add_string(text, " on ");
        tdb_describe_device(offender->device, text);
    }
    tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(text));
    tdb_page_end_row(page);
}

static void write_offenders(const tdb_audit_report *report, tdb_buffer *text, tdb_page *page) {
    if (report->offenders.size == 0) {
        return;
    }
    tdb_page_heading(page, "Worst offenders, by %s", report->audit.by_calls ? "calls" : "FLOPs");
    tdb_page_headings(page, ">calls|>FLOPs|grade|>padding|nearest tuned|problem");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_offender, report->offenders);
         position++) {
        write_offender(&report->audit, &TDB_ITEMS(tdb_offender, report->offenders)[position], text,
                       page);
    }
    tdb_page_end_table(page, 2);
}

static void write_skipped(const tdb_workload *workload, tdb_buffer *text, tdb_page *page) {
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
        tdb_page_paragraph(page, TDB_PLAIN, "  ", tdb_buffer_string(text));
        tdb_page_paragraph(page, TDB_FAINT, "      ", example->text);
    }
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

void tdb_write_audit_text(tdb_invocation *run, const tdb_audit_report *report) {
    tdb_page page = {.out = &run->out, .colour = run->host->colour};
    tdb_buffer text = {0};
    write_headline(&report->audit, &text, &page);
    write_shares(&report->audit, &page);
    write_offenders(report, &text, &page);
    write_list("Warnings", &report->audit.workload->warnings, TDB_DOUBTFUL, &page);
    write_skipped(report->audit.workload, &text, &page);
    const char *path = tdb_argument(run, "untuned-to");
    if (path != NULL) {
        tdb_page_heading(&page, "Wrote %zu untuned problem%s to %s", report->untuned_count,
                         tdb_plural(report->untuned_count), path);
        for (uint32_t number = 0; number < report->next_steps.count; number++) {
            tdb_page_paragraph(&page, TDB_PLAIN, "  ",
                               tdb_names_at(&report->next_steps, number).start);
        }
    } else if (report->offenders.size > 0) {
        tdb_buffer_add_string(
            page.out,
            "\n--untuned-to FILE writes the untuned problems, and names the next step.\n");
    }
    run->out.failed |= text.failed;
    tdb_buffer_free(&text);
}
