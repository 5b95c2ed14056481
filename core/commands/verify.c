/* `tunedb verify`: does the installed library itself pick what tunedb says that it would? */
#include <inttypes.h>

#include "commands/consulting.h"
#include "commands/local.h"
#include "commands/opening.h"
#include "commands/problem_list.h"
#include "commands/query.h"
#include "commands/verify_report.h"
#include "commands/verify_winners.h"
#include "model/device.h"

enum {
    USUAL_COUNT = 1000,
    MAX_COUNT = 200000,
};

static tdb_status add_listed(tdb_invocation *run, const tdb_db *db, tdb_query query,
                             tdb_verification *verification) {
    tdb_buffer problems = {0};
    query.top += query.top == 0;
    tdb_status status = tdb_list_problems(run, db, query.device, &problems);
    for (size_t position = 0; status == TDB_OK && position < TDB_ITEM_COUNT(tdb_record, problems);
         position++) {
        const tdb_record *listed = &TDB_ITEMS(tdb_record, problems)[position];
        const tdb_query asked = tdb_query_of_record(db, query, listed);
        status = tdb_verification_add(verification, &asked, listed->order, run->error);
    }
    tdb_buffer_free(&problems);
    return status;
}

/* A table whose arch is no device's serves any. */
static bool has_tables_for(const tdb_db *db, const tdb_installable *kind,
                           const tdb_device *device) {
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        if (tdb_is_table_of(kind, table) &&
            (tdb_same(table->arch, device->arch) || tdb_arch_find(table->arch) == NULL)) {
            return true;
        }
    }
    return false;
}

static tdb_status add_seeded(tdb_invocation *run, const tdb_query *query,
                             tdb_verify_report *report) {
    uint32_t count = USUAL_COUNT;
    TDB_TRY(tdb_number_argument(run, "count", 1, MAX_COUNT, &count));
    TDB_TRY(tdb_number_argument(run, "seed", 0, UINT32_MAX, &report->seed));
    const tdb_installable *named = tdb_installable_find(tdb_argument(run, "library"));
    const tdb_installable *kind = NULL;
    for (size_t position = 0; (kind = tdb_installable_at(position)) != NULL; position++) {
        if (named != NULL && named != kind) {
            continue;
        }
        if (has_tables_for(report->verification.inquiry.db, kind, query->device)) {
            TDB_TRY(tdb_verification_add_seeded(&report->verification, kind, query, report->seed,
                                                count, run->error));
        } else if (!run->is_step) {
            tdb_host_tell(run->host,
                          "tunedb: note: %s is left out, as the sources have none of its tables "
                          "for %s",
                          kind->title, query->device->arch);
        }
    }
    return report->verification.cases.size > 0
               ? TDB_OK
               : TDB_FAIL(run->error, TDB_ERROR_USAGE,
                          "there is nothing to verify on %s. `tunedb doctor` lists the archs of "
                          "each installed library",
                          query->device->arch);
}

static tdb_status check_arguments(tdb_invocation *run, tdb_verify_report *report) {
    report->is_seeded = run->operands.count == 0 && tdb_argument(run, "problems") == NULL;
    if (!report->is_seeded && (tdb_argument(run, "count") || tdb_argument(run, "seed"))) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--count and --seed are for random problems, and problems are given");
    }
    return tdb_check_can_consult(run->host, "verify", run->error);
}

/* The stand-in must have a count, so both sides are given the same one. */
static tdb_status read_device(tdb_invocation *run, tdb_device *device) {
    TDB_TRY(tdb_choose_device(run, device));
    if (device->cus == 0) {
        device->cus = tdb_device_likely_cus(device);
        tdb_host_tell(run->host, "tunedb: note: with no --cus, %s is taken to have %" PRIu32 " CUs",
                      device->arch, device->cus);
    }
    return TDB_OK;
}

static tdb_status open_tables(tdb_invocation *run, const tdb_db **db) {
    static const char *const installed[] = {TDB_INSTALLED};
    if (tdb_argument(run, "db") != NULL || tdb_argument(run, "library") != NULL) {
        return tdb_open_sources(run, false, db);
    }
    TDB_TRY(tdb_open_named(run, installed, 1, &run->sources));
    *db = run->sources.db;
    return TDB_OK;
}

static tdb_status verify(tdb_invocation *run, tdb_verify_report *report) {
    const tdb_db *db = NULL;
    tdb_query query;
    TDB_TRY(check_arguments(run, report));
    TDB_TRY(read_device(run, &report->device));
    run->sources.arch = report->device.arch;
    TDB_TRY(open_tables(run, &db));
    TDB_TRY(tdb_read_query(run, db, &query));
    TDB_TRY(tdb_number_argument(run, "top", 1, TDB_MAX_ASKED_TOP, &query.top));
    query.device = &report->device;
    TDB_TRY(tdb_prepare_consultation(run, db));
    tdb_verification *verification = &report->verification;
    TDB_TRY(tdb_verification_init(verification, db, &run->consultation, &run->arena, run->error));
    TDB_TRY(tdb_verify_winners(run, db, &query, report->is_seeded ? verification : NULL));
    TDB_TRY(report->is_seeded ? add_seeded(run, &query, report)
                              : add_listed(run, db, query, verification));
    TDB_TRY(tdb_verification_run(verification, run->error));
    for (size_t position = 0;
         position < TDB_ITEM_COUNT(tdb_verified_library, verification->libraries); position++) {
        const size_t *counts =
            TDB_ITEMS(tdb_verified_library, verification->libraries)[position].counts;
        run->unanswered |= counts[TDB_DIFFERS] + counts[TDB_FAULTED] > 0;
    }
    return TDB_OK;
}

static tdb_status run_verify(tdb_invocation *run) {
    tdb_verify_report *report = TDB_NEW(&run->arena, tdb_verify_report, 1);
    TDB_TRY(report != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    const tdb_status status = verify(run, report);
    if (status == TDB_OK && tdb_argument(run, "json") != NULL) {
        tdb_write_verify_json(report, &run->out);
    } else if (status == TDB_OK) {
        tdb_write_verify_text(report, &(tdb_page){.out = &run->out, .colour = run->host->colour});
    }
    tdb_verification_free(&report->verification);
    return status;
}

static const tdb_option options[] = {
    {"db", "INSTALLATION",
     "a ROCm, site-packages or its tables (this machine's); then an overlay or override file",
     NULL},
    {"problems", "FILE", "problems in place of random ones; - is standard input", NULL},
    TDB_TABLE_OPTIONS,
    {"count", "N", "random problems for each library (1000)", NULL},
    {"seed", "N", "of the random problems (0)", NULL},
    {"top", "N", "compare the first N solutions (1; for random problems, 1 or 8)", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_verify_command = {
    .name = "verify",
    .usage = "[--db INSTALLATION] [--arch ARCH | --gpu NAME] [PROBLEM | --problems FILE]",
    .summary = "Check tunedb's picks against the installed library itself, with no GPU",
    .example = "tunedb verify --db /opt/rocm --gpu mi300x --count 5000",
    .options = options,
    .takes_query = true,
    .only_looks = true,
    .run = run_verify,
};
