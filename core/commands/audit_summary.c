/* Writes the five lines with which an audit's report starts: how much is tuned, what matters most
 * and why, and the command to run next. */
#include <inttypes.h>

#include "commands/arguments.h"
#include "commands/audit_report.h"
#include "commands/describe.h"
#include "commands/local.h"
#include "commands/query.h"
#include "support/escape.h"
#include "workloads/short_form.h"

enum {
    MIDDLE_LINES = 3
};

/* Long lines are not wrapped, so that a command can be copied. */
static void end_line(tdb_style style, tdb_buffer *text, tdb_page *page) {
    tdb_page_text(page, style, tdb_buffer_string(text));
    tdb_buffer_add_letter(page->out, '\n');
    tdb_buffer_truncate(text, 0);
}

static void describe_share(const tdb_audit *audit, tdb_buffer *text) {
    const tdb_share *total = &audit->total;
    tdb_buffer_format(text, "%" PRIu64 " call%s of %zu problem%s on ", total->calls,
                      tdb_plural(total->calls), total->problems, tdb_plural(total->problems));
    if (audit->has_several_devices) {
        tdb_buffer_add_string(text, "several devices");
    } else {
        tdb_describe_device(audit->first_device ? audit->first_device : audit->usual_device, text);
    }
    if (total->problems == 0) {
        tdb_buffer_add_string(text, ": nothing could be audited.");
        return;
    }
    const char *mixed = audit->estimated_count > 0 ? "partly estimated" : "measured";
    tdb_buffer_format(text, ": %.1f%% of their %s time is tuned.",
                      tdb_percent(audit->shares[TDB_GRADE_EXACT].time_us, total->time_us),
                      audit->estimated_count == total->problems ? "estimated" : mixed);
}

void tdb_describe_what_if(const tdb_audit *audit, tdb_buffer *text) {
    if (audit->what_if_count > 0) {
        tdb_buffer_format(
            text, "This is a what-if: %zu problem%s of %s %s put to %s, which did not run %s.",
            audit->what_if_count, tdb_plural(audit->what_if_count), audit->what_if_from,
            audit->what_if_count == 1 ? "was" : "were", audit->what_if_to,
            audit->what_if_count == 1 ? "it" : "them");
    }
}

/* What the share above leaves out. */
static void describe_gaps(const tdb_audit *audit, tdb_buffer *text) {
    const tdb_workload *workload = audit->workload;
    if (workload->gpu_time_us > 0 && audit->traced_us > 0) {
        tdb_buffer_format(text, "They are %.1f%% of the trace's GPU time. ",
                          tdb_percent(audit->traced_us, workload->gpu_time_us));
    }
    if (audit->claimed_count > 0) {
        tdb_buffer_format(text,
                          "That is only a guide: %zu problem%s logged once, whatever %s calls, and "
                          "tuned ones may not be logged at all. ",
                          audit->claimed_count, audit->claimed_count == 1 ? " is" : "s are",
                          audit->claimed_count == 1 ? "its" : "their");
    }
    if (workload->announced_misses > 0) {
        tdb_buffer_format(text,
                          "The log also announces %" PRIu64 " untuned layer%s, not counted here. ",
                          workload->announced_misses, tdb_plural(workload->announced_misses));
    }
    if (workload->skipped > workload->announced_misses) {
        const uint64_t skipped = workload->skipped - workload->announced_misses;
        tdb_buffer_format(text, "%" PRIu64 " record%s skipped, as told below. ", skipped,
                          skipped == 1 ? " was" : "s were");
    }
    tdb_buffer_truncate(text, text->size - (text->size > 0));
}

void tdb_describe_why(const tdb_audited *problem, const tdb_offender *offender, tdb_buffer *text) {
    static const char *const reasons[TDB_GRADE_COUNT] = {
        [TDB_GRADE_NEAREST] = "has the kernel of another size",
        [TDB_GRADE_PREDICTED] = "has a predicted kernel",
        [TDB_GRADE_GENERAL] = "has a kernel that is for any size",
        [TDB_GRADE_BORROWED] = "has a kernel of a borrowed table",
        [TDB_GRADE_COPIED] = "has a kernel of a table that is a copy of another GPU's",
        [TDB_GRADE_DEFAULT] = "has a default kernel",
        [TDB_GRADE_FALLBACK] = "has a fallback kernel, which is tuned for no GPU",
        [TDB_GRADE_ASKED] = "has a kernel that the library chooses as it runs",
        [TDB_GRADE_UNDETERMINED] = "has a kernel that the tables do not determine",
        [TDB_GRADE_NONE] = "has no kernel",
    };
    const char *own_words = problem->tools->explaining.undetermined_words;
    if (problem->grade == TDB_GRADE_UNDETERMINED && own_words != NULL) {
        tdb_buffer_add_string(text, own_words);
    } else if (problem->grade == TDB_GRADE_NEAREST && offender->nearest.is_found) {
        tdb_buffer_add_string(text, "has the kernel of ");
        tdb_short_form_write_sizes(&offender->nearest.problem, text);
    } else {
        tdb_buffer_add_string(text, reasons[problem->grade] != NULL ? reasons[problem->grade]
                                                                    : "is not tuned");
    }
}

static void describe_offender(const tdb_audit *audit, const tdb_offender *offender,
                              tdb_buffer *text) {
    const tdb_audited *problem = tdb_audit_at(audit, offender->position);
    tdb_buffer_format(text, "%5.1f%%  %s %s ", tdb_percent(problem->time_us, audit->total.time_us),
                      tdb_problem_operation_name(&offender->problem),
                      tdb_type_name(offender->problem.type));
    tdb_short_form_write_sizes(&offender->problem, text);
    tdb_buffer_add_letter(text, ' ');
    tdb_describe_why(problem, offender, text);
    if (tdb_audit_library_count(audit) > 1) {
        tdb_buffer_format(text, " in %s", problem->tools->title);
    }
}

static void add_word(tdb_buffer *text, const char *word) {
    tdb_buffer_add_letter(text, ' ');
    tdb_escape_shell(text, tdb_text_of(word));
}

static void add_operands(const tdb_invocation *run, tdb_buffer *text) {
    for (size_t position = 0; position < run->operands.count; position++) {
        const char *operand = run->operands.items[position];
        tdb_buffer_add_string(text, operand[0] == '-' && operand[1] != '\0' ? " ./" : " ");
        tdb_escape_shell(text, tdb_text_of(operand));
    }
}

/* The command at hand, and a file for its untuned problems. */
static void describe_own_command(const tdb_invocation *run, tdb_buffer *text) {
    tdb_buffer_add_string(text, "tunedb audit");
    for (const tdb_setting *each = run->settings; each < run->settings + run->setting_count;
         each++) {
        tdb_buffer_format(text, " --%s", each->option->name);
        if (each->option->value != NULL) {
            add_word(text, each->value);
        }
    }
    tdb_buffer_add_string(text, " --untuned-to untuned.txt");
    add_operands(run, text);
}

static const tdb_audited *first_untuned(const tdb_audit *audit) {
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        if (tdb_audit_at(audit, position)->grade != TDB_GRADE_EXACT) {
            return tdb_audit_at(audit, position);
        }
    }
    return NULL;
}

/* Whether the problem is of this machine's own BLAS, on its own GPU, and can be read again. */
static bool can_tune_here(const tdb_invocation *run, const tdb_audited *problem) {
    const tdb_installable *kind = tdb_first_installed_kind(run->installations);
    const char *source = tdb_argument(run, "db");
    for (size_t position = 0; position < run->operands.count; position++) {
        kind = tdb_same(run->operands.items[position], "-") ? NULL : kind;
    }
    return kind != NULL && tdb_same(kind->library, problem->tools->name) &&
           !tdb_names_device(run) && (source == NULL || tdb_means_installed(run->host, source));
}

static bool has_tunable_problem(const tdb_audit *audit) {
    for (size_t position = 0; position < tdb_audit_library_count(audit); position++) {
        const tdb_library_shares *own = tdb_audit_library(audit, position);
        if (tdb_installable_find(own->tools->name) != NULL &&
            own->shares[TDB_GRADE_EXACT].problems < own->total.problems) {
            return true;
        }
    }
    return false;
}

void tdb_describe_tune_command(const tdb_invocation *run, const tdb_audit *audit,
                               tdb_buffer *text) {
    if (!has_tunable_problem(audit) && !tdb_installable_find(audit->what_if_from)) {
        return;
    }
    tdb_buffer_add_string(text, "tunedb tune");
    add_operands(run, text);
    for (const tdb_setting *each = run->settings; each < run->settings + run->setting_count;
         each++) {
        if (tdb_text_names(tdb_text_of(each->option->name),
                           "model tp tokens data-type trans order")) {
            tdb_buffer_format(text, " --%s", each->option->name);
            add_word(text, each->value);
        }
    }
    tdb_buffer_add_string(text, " -o tuned/");
}

/* A step has its command between its first two backticks. */
static void describe_next(const tdb_invocation *run, const tdb_audit_report *report,
                          tdb_buffer *text) {
    if (report->audit.total.problems == 0) {
        return;
    }
    if (first_untuned(&report->audit) == NULL) {
        tdb_buffer_add_string(text, "None of these problems is left to tune.");
    } else if (report->next_steps.count > 0) {
        tdb_text step = tdb_names_at(&report->next_steps, 0);
        tdb_text_take(&step, '`');
        tdb_buffer_add_string(text, "Next: ");
        tdb_buffer_add_text(text, tdb_text_take(&step, '`'));
    } else if (can_tune_here(run, first_untuned(&report->audit))) {
        tdb_buffer_add_string(text, "Next: ");
        tdb_describe_tune_command(run, &report->audit, text);
    } else if (tdb_argument(run, "untuned-to") == NULL) {
        tdb_buffer_add_string(text, "Next: ");
        describe_own_command(run, text);
    }
}

static size_t end_line_if_any(tdb_style style, tdb_buffer *text, tdb_page *page) {
    const bool has_text = text->size > 0;
    if (has_text) {
        end_line(style, text, page);
    }
    return has_text;
}

void tdb_write_audit_summary(const tdb_invocation *run, const tdb_audit_report *report,
                             tdb_buffer *text, tdb_page *page) {
    const tdb_audit *audit = &report->audit;
    describe_share(audit, text);
    end_line(TDB_BOLD, text, page);
    tdb_describe_what_if(audit, text);
    size_t lines = end_line_if_any(TDB_DOUBTFUL, text, page);
    describe_gaps(audit, text);
    lines += end_line_if_any(TDB_PLAIN, text, page);
    const size_t count =
        tdb_smaller(TDB_ITEM_COUNT(tdb_offender, report->offenders), MIDDLE_LINES - lines);
    for (size_t position = 0; position < count; position++) {
        describe_offender(audit, &TDB_ITEMS(tdb_offender, report->offenders)[position], text);
        end_line(TDB_PLAIN, text, page);
    }
    describe_next(run, report, text);
    end_line_if_any(TDB_BOLD, text, page);
}
