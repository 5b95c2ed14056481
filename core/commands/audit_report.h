#ifndef TDB_COMMANDS_AUDIT_REPORT_H
#define TDB_COMMANDS_AUDIT_REPORT_H

#include "analysis/offenders.h"
#include "commands/command.h"

typedef struct {
    tdb_audit audit;
    tdb_buffer offenders; /* of tdb_offender */
    size_t untuned_count; /* lines that were written */
    tdb_names next_steps;
} tdb_audit_report;

void tdb_write_audit_text(tdb_invocation *run, const tdb_audit_report *report);

/* Flushes as it goes. */
tdb_status tdb_write_audit_json(tdb_invocation *run, tdb_audit_report *report);

#endif
