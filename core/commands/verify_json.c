/* `verify` as JSON. */
#include "commands/describe.h"
#include "commands/verify_report.h"
#include "support/json.h"

static void write_library(const tdb_verification *verification, const tdb_verified_library *library,
                          tdb_buffer *out) {
    const tdb_installation *installation =
        tdb_first_installation(verification->consultation->installations, library->kind);
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "name", library->kind->name);
    tdb_json_string(out, "shared_library", installation->shared_library);
    tdb_json_string(out, "tables", installation->tables);
    for (tdb_agreement verdict = 0; verdict < TDB_AGREEMENT_COUNT; verdict++) {
        tdb_json_integer(out, tdb_agreement_name(verdict), (int64_t)library->counts[verdict]);
    }
    tdb_json_integer(out, "winners_asked", (int64_t)library->winners_asked);
    tdb_json_integer(out, "winners_run", (int64_t)library->winners_run);
    tdb_json_end_object(out);
}

static void write_discrepancy(const tdb_discrepancy *found, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "verdict", tdb_agreement_name(found->verdict));
    tdb_json_string(out, "library", found->kind->name);
    tdb_describe_problem_json("problem", &found->problem, out);
    tdb_json_string(out, "settings", found->settings);
    tdb_json_optional_string(out, "expected", found->expected);
    tdb_json_string(out, "replied", found->replied);
    tdb_json_end_object(out);
}

void tdb_write_verify_json(const tdb_verify_report *report, tdb_buffer *out) {
    const tdb_verification *all = &report->verification;
    tdb_json_begin_object(out, NULL);
    tdb_describe_device_json(report->device.arch, report->device.cus, report->device.product, out);
    tdb_json_optional_integer(out, "seed", report->seed, report->is_seeded);
    tdb_json_begin_array(out, "libraries");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_verified_library, all->libraries);
         position++) {
        write_library(all, &TDB_ITEMS(tdb_verified_library, all->libraries)[position], out);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "problems");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_discrepancy, all->discrepancies);
         position++) {
        write_discrepancy(&TDB_ITEMS(tdb_discrepancy, all->discrepancies)[position], out);
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
}
