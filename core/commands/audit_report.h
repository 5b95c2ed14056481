/* What `tunedb audit` has found, and the ways in which it is written. */
#ifndef TDB_COMMANDS_AUDIT_REPORT_H
#define TDB_COMMANDS_AUDIT_REPORT_H

#include "analysis/offenders.h"
#include "commands/command.h"

typedef struct {
    tdb_audit audit;
    tdb_buffer offenders; /* of tdb_offender */
    size_t untuned_count; /* lines that were written */
    tdb_names untuned_files;
    tdb_names next_steps;
} tdb_audit_report;

/* Saves the problems that are not exact, and adds the report's next steps. */
tdb_status tdb_save_untuned(tdb_invocation *run, tdb_audit_report *report, const char *path,
                            bool is_for_tunableop);

/* Adds a sentence if problems were put to another library than their own. */
void tdb_describe_what_if(const tdb_audit *audit, tdb_buffer *text);

/* Adds what the problem gets in place of a tuned kernel: "has a default kernel". */
void tdb_describe_why(const tdb_audited *problem, const tdb_offender *offender, tdb_buffer *text);

/* Adds the `tunedb tune` command for the same workload, if it has problems for that. */
void tdb_describe_tune_command(const tdb_invocation *run, const tdb_audit *audit, tdb_buffer *text);

void tdb_write_audit_summary(const tdb_invocation *run, const tdb_audit_report *report,
                             tdb_buffer *text, tdb_page *page);

tdb_status tdb_write_audit_text(tdb_invocation *run, tdb_audit_report *report);

/* Flushes as it goes. */
tdb_status tdb_write_audit_json(tdb_invocation *run, tdb_audit_report *report);

#endif
