/* `verify` for people: the problems that do not agree, and then the verdict. */
#include <inttypes.h>

#include "commands/describe.h"
#include "commands/local.h"
#include "commands/verify_report.h"
#include "workloads/short_form.h"

enum {
    MOST_EXAMPLES = 3
};

static const struct {
    const char *heading;
    const char *words; /* after a count */
    bool lists_all;
} verdicts[TDB_AGREEMENT_COUNT] = {
    [TDB_DIFFERS] = {"Differences", "with a difference", true},
    [TDB_FAULTED] = {"Crashes and hangs of the library", "with a crash or hang", true},
    [TDB_UNDETERMINED] = {"Not compared, as tunedb's answer is undetermined", "undetermined",
                          false},
    [TDB_UNASKED] = {"Not compared, as the library's API cannot say them", "not asked", false},
};

static void write_discrepancy(const tdb_discrepancy *found, tdb_buffer *text, tdb_page *page) {
    tdb_short_form_write(&found->problem, text);
    tdb_buffer_format(text, " (%s%s%s)", found->kind->title, found->settings[0] != '\0' ? ", " : "",
                      found->settings);
    tdb_page_composed(page, TDB_PLAIN, "  ", text);
    if (found->expected[0] != '\0') {
        tdb_page_paragraph(page, TDB_FAINT, "    tunedb   ", found->expected);
    }
    tdb_page_paragraph(page, TDB_FAINT, "    library  ", found->replied);
}

static void write_section(const tdb_verification *all, tdb_agreement verdict, tdb_buffer *text,
                          tdb_page *page) {
    size_t count = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_discrepancy, all->discrepancies);
         position++) {
        const tdb_discrepancy *found = &TDB_ITEMS(tdb_discrepancy, all->discrepancies)[position];
        if (found->verdict != verdict) {
            continue;
        }
        if (count++ == 0) {
            tdb_page_heading(page, "%s", verdicts[verdict].heading);
        }
        if (verdicts[verdict].lists_all || count <= MOST_EXAMPLES) {
            write_discrepancy(found, text, page);
        }
    }
    if (!verdicts[verdict].lists_all && count > MOST_EXAMPLES) {
        tdb_buffer_format(page->out, "  and %zu more, which --json lists\n", count - MOST_EXAMPLES);
    }
}

static void write_totals(const tdb_verify_report *report, const tdb_verified_library *library,
                         tdb_buffer *text, tdb_page *page) {
    const size_t *counts = library->counts;
    size_t total = 0;
    for (tdb_agreement verdict = 0; verdict < TDB_AGREEMENT_COUNT; verdict++) {
        total += counts[verdict];
    }
    tdb_name_installation(
        tdb_first_installation(report->verification.consultation->installations, library->kind),
        text);
    tdb_buffer_format(text, " agrees with tunedb on %zu of %zu problem%s", counts[TDB_AGREES],
                      total, tdb_plural(total));
    const char *separator = ". The rest: ";
    for (tdb_agreement verdict = TDB_DIFFERS; verdict < TDB_AGREEMENT_COUNT; verdict++) {
        if (counts[verdict] > 0) {
            tdb_buffer_format(text, "%s%zu %s", separator, counts[verdict],
                              verdicts[verdict].words);
            separator = ", ";
        }
    }
    tdb_buffer_add_letter(text, '.');
    if (library->winners_asked > 0) {
        tdb_buffer_format(text, " It runs %zu of the %zu winner%s among them.",
                          library->winners_run, library->winners_asked,
                          tdb_plural(library->winners_asked));
    }
    const tdb_style unless_failed = counts[TDB_AGREES] > 0 ? TDB_GOOD : TDB_DOUBTFUL;
    tdb_page_composed(page, counts[TDB_DIFFERS] + counts[TDB_FAULTED] > 0 ? TDB_BAD : unless_failed,
                      "  ", text);
}

void tdb_write_verify_text(const tdb_verify_report *report, tdb_page *page) {
    const tdb_verification *all = &report->verification;
    tdb_buffer text = {0};
    for (tdb_agreement verdict = TDB_DIFFERS; verdict < TDB_AGREEMENT_COUNT; verdict++) {
        write_section(all, verdict, &text, page);
    }
    tdb_describe_device(&report->device, &text);
    if (report->is_seeded) {
        tdb_buffer_format(&text, ", with random problems of seed %" PRIu32, report->seed);
    }
    tdb_page_heading(page, "On a stand-in for %s", tdb_buffer_string(&text));
    tdb_buffer_truncate(&text, 0);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_verified_library, all->libraries);
         position++) {
        write_totals(report, &TDB_ITEMS(tdb_verified_library, all->libraries)[position], &text,
                     page);
    }
    page->out->failed |= text.failed;
    tdb_buffer_free(&text);
}
