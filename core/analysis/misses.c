/* Explains the misses that come from a CU count or from the way a log was made. */
#include "analysis/misses.h"

#include <inttypes.h>

#include "libraries/database.h"

enum {
    MAX_COUNTS = 32
};

/* One library's tables for one device's arch. */
typedef struct {
    const tdb_loaded_library *loaded;
    const tdb_device *device;
    uint32_t counts[MAX_COUNTS]; /* of CUs, other than the device's */
    size_t count;
    bool has_own_count;
    bool has_any_count; /* a table is for any */
    uint32_t helpful;   /* a bit for each count that would serve a problem that misses */
    uint64_t missed_calls;
} count_survey;

static void list_counts(count_survey *survey) {
    const tdb_tables tables = survey->loaded->tables;
    for (const tdb_table *table = tables.tables; table < tables.tables + tables.count; table++) {
        const uint32_t cus = table->info.cus;
        if (!tdb_same(table->info.arch, survey->device->arch)) {
            continue;
        }
        survey->has_any_count |= cus == 0;
        survey->has_own_count |= cus != 0 && cus == survey->device->cus;
        size_t position = 0;
        while (position < survey->count && survey->counts[position] != cus) {
            position++;
        }
        if (cus != 0 && cus != survey->device->cus && position == survey->count &&
            position < MAX_COUNTS) {
            survey->counts[survey->count++] = cus;
        }
    }
}

static bool is_same_device(const tdb_device *left, const tdb_device *right) {
    return tdb_same(left->arch, right->arch) && left->cus == right->cus;
}

/* Asks the inquiry's problem again for each other count. */
static void try_counts(count_survey *survey, const tdb_inquiry *inquiry, uint64_t calls) {
    tdb_device device = *survey->device;
    tdb_query query = inquiry->query;
    query.device = &device;
    uint32_t helpful = 0;
    for (size_t position = 0; position < survey->count; position++) {
        tdb_answer answer = {0};
        device.cus = survey->counts[position];
        if (tdb_pick(inquiry->db, &query, &answer, NULL) == TDB_OK &&
            answer.match != TDB_MATCH_NONE) {
            helpful |= 1U << position;
        }
    }
    const bool none_can_apply = !survey->has_any_count && !survey->has_own_count;
    survey->helpful |= none_can_apply ? UINT32_MAX : helpful;
    survey->missed_calls =
        tdb_add_calls(survey->missed_calls, helpful != 0 || none_can_apply ? calls : 0);
}

static tdb_status warn_of_counts(const tdb_audit *audit, const count_survey *survey,
                                 const char *title, tdb_error *error) {
    tdb_buffer text = {0};
    for (size_t position = 0; position < survey->count; position++) {
        if ((survey->helpful >> position & 1) != 0) {
            tdb_buffer_format(&text, "%s%" PRIu32, text.size > 0 ? ", " : "",
                              survey->counts[position]);
        }
    }
    if (survey->device->cus != 0) {
        tdb_buffer_format(&text, " CUs), and this %s has %" PRIu32 ".", survey->device->arch,
                          survey->device->cus);
    } else {
        tdb_buffer_format(&text, " CUs), and this %s's is not known. Give it with --cus or --gpu.",
                          survey->device->arch);
    }
    const tdb_status status =
        text.failed
            ? TDB_FAIL_MEMORY(error)
            : TDB_WARN(audit->workload, error,
                       "No table of %s can apply to %" PRIu64
                       " call%s: all that could are for another CU count (%s",
                       title, survey->missed_calls, tdb_plural(survey->missed_calls), text.bytes);
    tdb_buffer_free(&text);
    return status;
}

static tdb_status warn_of_workgroup_processors(const tdb_audit *audit, const count_survey *survey,
                                               const char *title, tdb_error *error) {
    const tdb_device *device = survey->device;
    const bool is_rdna = device->facts != NULL && device->facts->family == TDB_FAMILY_RDNA;
    for (size_t position = 0; is_rdna && !survey->has_own_count && position < survey->count;
         position++) {
        const uint64_t cus = survey->counts[position];
        if (cus == 2 * (uint64_t)device->cus || 2 * cus == device->cus) {
            return TDB_WARN(audit->workload, error,
                            "The CU count of %s is off by a factor of two: it is %" PRIu32
                            " here, and %" PRIu64
                            " in the tables of %s. On RDNA, HIP counts workgroup "
                            "processors of two CUs each. Try --cus %" PRIu64 ".",
                            device->arch, device->cus, cus, title, cus);
        }
    }
    return TDB_OK;
}

static tdb_status explain_counts(tdb_audit *audit, const tdb_loaded_library *loaded,
                                 const tdb_device *device, tdb_error *error) {
    count_survey survey = {loaded, .device = device};
    list_counts(&survey);
    bool is_asked = false;
    for (size_t position = 0; survey.count > 0 && position < tdb_audit_size(audit); position++) {
        const tdb_audited *problem = tdb_audit_at(audit, position);
        const tdb_inquiry *inquiry = &audit->inquiry;
        if (problem->grade == TDB_GRADE_EXACT && is_asked) {
            continue;
        }
        TDB_TRY(tdb_audit_ask(audit, problem->entry, error));
        const bool is_own = tdb_same(inquiry->answer.library, loaded->library->name) &&
                            is_same_device(inquiry->query.device, device);
        is_asked |= is_own;
        if (is_own && problem->grade == TDB_GRADE_NONE) {
            try_counts(&survey, inquiry, problem->calls);
        }
    }
    const char *title = tdb_tools_find(loaded->library->name)->title;
    TDB_TRY(survey.missed_calls > 0 ? warn_of_counts(audit, &survey, title, error) : TDB_OK);
    return is_asked ? warn_of_workgroup_processors(audit, &survey, title, error) : TDB_OK;
}

static tdb_status explain_logs(const tdb_audit *audit, tdb_error *error) {
    const uint64_t placeholders = audit->workload->placeholders;
    size_t doubled = 0;
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        doubled += tdb_audit_at(audit, position)->is_logged_twice;
    }
    if (placeholders > 0) {
        TDB_TRY(TDB_WARN(
            audit->workload, error,
            "The problem cache has %" PRIu64
            " null placeholder%s: tuning was begun and never finished, so MIGraphX has no config "
            "from it. Remove such entries, and tune again.",
            placeholders, tdb_plural(placeholders)));
    }
    if (audit->workload->has_doubled_calls) {
        TDB_TRY(TDB_WARN(audit->workload, error,
                         "One file has the same calls in two forms, such as bench lines and a "
                         "profile, and so counts them twice. Log with one mask or layer."));
    }
    return doubled == 0 ? TDB_OK
                        : TDB_WARN(audit->workload, error,
                                   "Both rocBLAS and hipBLASLt logged %zu problem%s. Calls that "
                                   "rocBLAS hands on to hipBLASLt are then counted twice.",
                                   doubled, tdb_plural(doubled));
}

static double time_of_unserved(const tdb_audit *audit) {
    double time_us = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(uint32_t, audit->unserved); position++) {
        const tdb_record *entry =
            tdb_workload_at(audit->workload, TDB_ITEMS(uint32_t, audit->unserved)[position]);
        time_us += entry->ran != NULL ? entry->time.total_us : 0;
    }
    return time_us;
}

/* The time of Tensile's kernels that is no problem's. */
static double time_of_unclaimed(const tdb_audit *audit) {
    const tdb_workload *workload = audit->workload;
    double time_us = 0;
    for (uint32_t number = 0; number < workload->kernel_names.count; number++) {
        if (tdb_text_contains(tdb_names_at(&workload->kernel_names, number), "Cijk_")) {
            time_us += TDB_ITEMS(tdb_call_time, workload->kernel_times)[number].total_us;
        }
    }
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        const tdb_audited *problem = tdb_audit_at(audit, position);
        time_us -= problem->time_source == TDB_TIME_OF_KERNEL ? problem->time_us : 0;
    }
    return time_us;
}

static tdb_status explain_trace(const tdb_audit *audit, tdb_error *error) {
    const double percent = audit->workload->gpu_time_us / 100;
    const double unserved = time_of_unserved(audit);
    const double unclaimed = time_of_unclaimed(audit);
    if (percent > 0 && unserved > 0) {
        TDB_TRY(
            TDB_WARN(audit->workload, error,
                     "Problems that no loaded table is for take another %.1f%% of the GPU's time.",
                     unserved / percent));
    }
    return percent > 0 && unclaimed >= percent / 10
               ? TDB_WARN(audit->workload, error,
                          "GEMM kernels whose shapes are not known take another %.1f%% of the "
                          "GPU's time. They were launched before the "
                          "trace began, by a graph or by compiled code, or they are not the picks "
                          "of these tables.",
                          unclaimed / percent)
               : TDB_OK;
}

static tdb_status explain_device(tdb_audit *audit, const tdb_device *device, tdb_error *error) {
    const tdb_db *db = audit->inquiry.db;
    for (size_t position = 0; device != NULL && position < db->library_count; position++) {
        TDB_TRY(explain_counts(audit, &db->libraries[position], device, error));
    }
    return TDB_OK;
}

tdb_status tdb_explain_misses(tdb_audit *audit, tdb_error *error) {
    for (size_t position = 0; position < tdb_workload_device_count(audit->workload); position++) {
        TDB_TRY(explain_device(audit, tdb_workload_device(audit->workload, position), error));
    }
    TDB_TRY(explain_device(audit, audit->usual_device, error));
    TDB_TRY(explain_trace(audit, error));
    return explain_logs(audit, error);
}
