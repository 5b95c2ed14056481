/* The two forms of `verify`'s report. */
#ifndef TDB_COMMANDS_VERIFY_REPORT_H
#define TDB_COMMANDS_VERIFY_REPORT_H

#include "analysis/verification.h"
#include "commands/page.h"

typedef struct {
    tdb_verification verification;
    tdb_device device;
    bool is_seeded;
    uint32_t seed;
} tdb_verify_report;

void tdb_write_verify_text(const tdb_verify_report *report, tdb_page *page);
void tdb_write_verify_json(const tdb_verify_report *report, tdb_buffer *out);

#endif
