/* Answers and grades each problem of a workload, and adds up the grades' shares. */
#include "analysis/audit.h"

#include <inttypes.h>
#include <stdio.h>

#include "libraries/database.h"

const char *tdb_grade_name(tdb_grade grade) {
    static const char *const names[TDB_GRADE_COUNT] = {
        "exact", "nearest", "predicted", "general", "borrowed", "default", "undetermined", "none"};
    return names[grade];
}

static tdb_grade grade_of(const tdb_answer *answer) {
    static const tdb_grade grades[] = {[TDB_MATCH_NONE] = TDB_GRADE_NONE,
                                       [TDB_MATCH_EXACT] = TDB_GRADE_EXACT,
                                       [TDB_MATCH_NEAREST] = TDB_GRADE_NEAREST,
                                       [TDB_MATCH_PREDICTED] = TDB_GRADE_PREDICTED,
                                       [TDB_MATCH_GENERAL] = TDB_GRADE_GENERAL,
                                       [TDB_MATCH_DEFAULT] = TDB_GRADE_DEFAULT,
                                       [TDB_MATCH_UNDETERMINED] = TDB_GRADE_UNDETERMINED};
    const tdb_grade grade = grades[answer->match];
    return answer->borrowed && grade < TDB_GRADE_BORROWED ? TDB_GRADE_BORROWED : grade;
}

/* Completes a device that a file names, with what the command line says of it. */
static tdb_status complete_device(const tdb_audit *audit, tdb_device *device, tdb_error *error) {
    const tdb_device *given = audit->query.device;
    if (given == NULL) {
        return TDB_OK;
    }
    const bool agrees = tdb_same(given->arch, device->arch) &&
                        (device->cus == 0 || given->cus == 0 || device->cus == given->cus);
    if (audit->ignores_named_devices || (agrees && (device->cus == 0 || given->cus != 0))) {
        *device = *given;
        return TDB_OK;
    }
    if (agrees) {
        return TDB_OK;
    }
    char count[32] = "";
    if (device->cus != 0) {
        snprintf(count, sizeof count, " with %" PRIu32 " CUs", device->cus);
    }
    return tdb_workload_warn(audit->workload, error,
                             "A file names %s%s, and its records are audited for that device. "
                             "--override-device takes the command line's instead.",
                             device->arch, count);
}

static tdb_status settle_devices(tdb_audit *audit, tdb_error *error) {
    const tdb_workload *workload = audit->workload;
    const size_t count = tdb_workload_device_count(workload);
    for (size_t position = 0; position < count; position++) {
        TDB_TRY(complete_device(audit, tdb_workload_device(workload, position), error));
    }
    audit->usual_device = audit->query.device == NULL && count == 1
                              ? tdb_workload_device(workload, 0)
                              : audit->query.device;
    for (size_t position = 0; audit->usual_device == NULL && position < tdb_workload_size(workload);
         position++) {
        if (tdb_workload_at(workload, position)->device == NULL) {
            return TDB_FAIL(error, TDB_ERROR_USAGE,
                            "the log does not say which GPU it is from. Name it with --gpu, or "
                            "with --arch and --cus");
        }
    }
    return TDB_OK;
}

/* An 8-bit float in the device's own encoding is one type, however a dialect spells it. */
static tdb_type in_own_terms(tdb_type type, const tdb_device *device) {
    const tdb_fp8_encoding own = device->facts != NULL ? device->facts->fp8 : TDB_ENCODING_NONE;
    if (type < TDB_FP8_FNUZ || type > TDB_BF8_OCP || tdb_type_encoding(type, own) != own) {
        return type;
    }
    return type == TDB_FP8_FNUZ || type == TDB_FP8_OCP ? TDB_FP8 : TDB_BF8;
}

tdb_status tdb_audit_ask(tdb_audit *audit, uint32_t entry, tdb_error *error) {
    const tdb_record *asked = tdb_workload_at(audit->workload, entry);
    tdb_query query = audit->query;
    query.device = asked->device != NULL ? asked->device : audit->usual_device;
    tdb_problem problem = asked->problem;
    problem.type = in_own_terms(problem.type, query.device);
    problem.type_b = in_own_terms(problem.type_b, query.device);
    problem.type_out = in_own_terms(problem.type_out, query.device);
    query.problem = &problem;
    query.caller = asked->caller;
    query.config = asked->config != NULL ? asked->config : query.config;
    tdb_prefer_library(audit->inquiry.db, asked->library, &query);
    return tdb_inquiry_ask(&audit->inquiry, &query, asked->order, error);
}

static void write_key(const tdb_inquiry *inquiry, tdb_buffer *key) {
    const tdb_device *device = inquiry->query.device;
    tdb_buffer_truncate(key, 0);
    tdb_add_problem_key(key, &inquiry->problem);
    tdb_buffer_format(key, "%s %s %s %" PRIu32 " %s %s", inquiry->answer.library,
                      inquiry->answer.policy, device->arch, device->cus, device->product,
                      inquiry->query.config ? inquiry->query.config : "");
}

static void note_device(tdb_audit *audit, const tdb_device *device) {
    const tdb_device *first = audit->first_device != NULL ? audit->first_device : device;
    audit->first_device = first;
    audit->has_several_devices |= !tdb_same(first->arch, device->arch) ||
                                  first->cus != device->cus ||
                                  !tdb_same(first->product, device->product);
}

static tdb_status merge_entry(tdb_audit *audit, uint32_t position, tdb_names *keys, tdb_buffer *key,
                              tdb_error *error) {
    const tdb_record *entry = tdb_workload_at(audit->workload, position);
    write_key(&audit->inquiry, key);
    uint32_t number = 0;
    TDB_TRY(tdb_buffer_status(key, error));
    TDB_TRY(tdb_names_add(keys, tdb_buffer_text(key), &number, error));
    if (number == tdb_audit_size(audit)) {
        const tdb_audited added = {.entry = position, .grade = grade_of(&audit->inquiry.answer)};
        tdb_buffer_add(&audit->problems, &added, sizeof added);
        TDB_TRY(tdb_buffer_status(&audit->problems, error));
    }
    tdb_audited *problem = &TDB_ITEMS(tdb_audited, audit->problems)[number];
    problem->calls = tdb_add_calls(problem->calls, entry->calls);
    tdb_call_time_add(&problem->time, entry->time, 1);
    problem->flops = (double)problem->calls * tdb_problem_flops(&entry->problem);
    problem->caller = problem->caller != NULL ? problem->caller : entry->caller;
    problem->is_logged_twice |= entry->caller != NULL && !tdb_same(entry->caller, problem->caller);
    note_device(audit, audit->inquiry.query.device);
    return TDB_OK;
}

static tdb_status skip_entry(tdb_workload *workload, const tdb_record *entry, tdb_error *cause) {
    char text[256];
    TDB_TRY(tdb_problem_format(&entry->problem, text, sizeof text) > 0 ? TDB_OK
                                                                       : TDB_FAIL_MEMORY(cause));
    tdb_workload_skip(workload, cause, tdb_text_of(text), entry->calls);
    return TDB_OK;
}

/* When no problem at all is taken, the options or sources are to blame. */
static tdb_status answer_all(tdb_audit *audit, tdb_names *keys, tdb_buffer *key, tdb_error *error) {
    tdb_status refusal = TDB_OK;
    for (uint32_t position = 0; position < tdb_workload_size(audit->workload); position++) {
        const tdb_record *entry = tdb_workload_at(audit->workload, position);
        if (entry->calls == 0) {
            continue;
        }
        const tdb_status status = tdb_audit_ask(audit, position, error);
        if (status == TDB_OK) {
            TDB_TRY(merge_entry(audit, position, keys, key, error));
        } else if (status == TDB_ERROR_MEMORY) {
            return status;
        } else {
            refusal = status;
            TDB_TRY(skip_entry(audit->workload, entry, error));
        }
    }
    return tdb_audit_size(audit) == 0 ? refusal : TDB_OK;
}

static int compare_by_flops(const void *left, const void *right) {
    const tdb_audited *first = left;
    const tdb_audited *second = right;
    return first->flops != second->flops ? TDB_ORDER(second->flops, first->flops)
                                         : TDB_ORDER(first->entry, second->entry);
}

static int compare_by_calls(const void *left, const void *right) {
    const int order =
        TDB_ORDER(((const tdb_audited *)right)->calls, ((const tdb_audited *)left)->calls);
    return order != 0 ? order : compare_by_flops(left, right);
}

static void add_to_share(tdb_share *share, const tdb_audited *problem) {
    share->problems++;
    share->calls = tdb_add_calls(share->calls, problem->calls);
    share->flops += problem->flops;
}

tdb_status tdb_audit_run(tdb_audit *audit, const tdb_db *db, tdb_arena *arena, tdb_error *error) {
    TDB_TRY(tdb_inquiry_init(&audit->inquiry, db, arena, error));
    TDB_TRY(settle_devices(audit, error));
    tdb_names keys = {0};
    tdb_buffer key = {0};
    const tdb_status status = answer_all(audit, &keys, &key, error);
    tdb_names_free(&keys);
    tdb_buffer_free(&key);
    TDB_TRY(status);
    tdb_buffer_sort(&audit->problems, sizeof(tdb_audited),
                    audit->by_calls ? compare_by_calls : compare_by_flops);
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        const tdb_audited *problem = tdb_audit_at(audit, position);
        add_to_share(&audit->shares[problem->grade], problem);
        add_to_share(&audit->total, problem);
    }
    return TDB_OK;
}
