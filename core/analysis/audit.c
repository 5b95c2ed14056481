/* Answers and grades each problem of a workload, and adds up the grades' shares. */
#include "analysis/audit.h"

#include <inttypes.h>
#include <stdio.h>

#include "analysis/audit_times.h"
#include "analysis/estimates.h"
#include "libraries/database.h"
#include "model/device.h"

/* What is needed only while the problems are answered. */
typedef struct {
    tdb_names keys;
    tdb_buffer key;
    tdb_kernel_finder kernels;
} merger;

const char *tdb_grade_name(tdb_grade grade) {
    static const char *const names[TDB_GRADE_COUNT] = {
        "exact",   "nearest",  "predicted", "general",      "borrowed",
        "default", "fallback", "asked",     "undetermined", "none"};
    return names[grade];
}

static tdb_grade grade_of(const tdb_answer *answer) {
    static const tdb_grade grades[] = {
        [TDB_MATCH_NONE] = TDB_GRADE_NONE,       [TDB_MATCH_EXACT] = TDB_GRADE_EXACT,
        [TDB_MATCH_NEAREST] = TDB_GRADE_NEAREST, [TDB_MATCH_PREDICTED] = TDB_GRADE_PREDICTED,
        [TDB_MATCH_GENERAL] = TDB_GRADE_GENERAL, [TDB_MATCH_DEFAULT] = TDB_GRADE_DEFAULT,
        [TDB_MATCH_ASKED] = TDB_GRADE_ASKED,     [TDB_MATCH_UNDETERMINED] = TDB_GRADE_UNDETERMINED};
    const tdb_grade grade = grades[answer->match];
    if (grade == TDB_GRADE_DEFAULT && answer->route == TDB_ROUTE_FALLBACK) {
        return TDB_GRADE_FALLBACK;
    }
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
    return TDB_WARN(audit->workload, error,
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
    for (size_t position = 0; audit->query.device == NULL && position < tdb_workload_size(workload);
         position++) {
        if (tdb_workload_at(workload, position)->device != NULL) {
            continue;
        }
        if (audit->usual_device == NULL) {
            return TDB_FAIL(error, TDB_ERROR_USAGE,
                            "the log does not say which GPU it is from. Name it with --gpu, or "
                            "with --arch and --cus");
        }
        return tdb_remark(
            &audit->workload->notes, error,
            "Records that name no device were taken to be from the %s that others name.",
            audit->usual_device->arch);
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
    tdb_query query = tdb_query_of_record(audit->inquiry.db, audit->query, asked);
    query.device = asked->device != NULL ? asked->device : audit->usual_device;
    tdb_problem problem = asked->problem;
    problem.type = in_own_terms(problem.type, query.device);
    problem.type_b = in_own_terms(problem.type_b, query.device);
    problem.type_out = in_own_terms(problem.type_out, query.device);
    query.problem = &problem;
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

static const char *title_of(const char *library) {
    static const char *const titles[] = {"hipBLASLt", "rocBLAS", "MIOpen", "AITER",
                                         "vLLM",      "cuBLAS",  "cuDNN"};
    for (size_t each = 0; each < TDB_COUNT(titles); each++) {
        if (tdb_text_names(tdb_text_of(library), titles[each])) {
            return titles[each];
        }
    }
    return tdb_tools_find(library) != NULL ? tdb_tools_find(library)->title : library;
}

/* Two BLAS libraries share one kind of table, and each has a policy of its name. */
static void note_what_if(tdb_audit *audit, const tdb_record *entry) {
    const tdb_answer *answer = &audit->inquiry.answer;
    const char *implied = entry->origin != NULL ? entry->origin : entry->library;
    const char *own = entry->caller != NULL ? entry->caller : implied;
    if (own == NULL) {
        return;
    }
    const bool is_of_kind = entry->library != NULL && tdb_same(entry->library, answer->library);
    const char *asked = is_of_kind && entry->caller != NULL ? answer->policy : answer->library;
    if (!tdb_same(own, asked) && audit->what_if_count++ == 0) {
        audit->what_if_from = title_of(own);
        audit->what_if_to = title_of(asked);
    }
}

static tdb_status add_problem(tdb_audit *audit, uint32_t position, merger *state,
                              tdb_error *error) {
    const tdb_inquiry *inquiry = &audit->inquiry;
    const tdb_record *entry = tdb_workload_at(audit->workload, position);
    const tdb_device *device = inquiry->query.device;
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    tdb_audited added = {position, position, grade_of(&inquiry->answer), .kernel = TDB_NO_NAME,
                         .estimate_us = tdb_estimate_time(&inquiry->problem, view.tiling, device)};
    if (audit->workload->kernel_names.count > 0) {
        TDB_TRY(tdb_find_kernel(&state->kernels, audit->workload,
                                entry->ran != NULL ? entry->ran : inquiry->answer.pick,
                                &added.kernel, error));
    }
    note_what_if(audit, entry);
    if (device->cus == 0) {
        TDB_TRY(tdb_remark(&audit->workload->notes, error,
                           "The CU count of %s is not known, and was taken as %" PRIu32
                           " where one is needed. --cus or --gpu gives it.",
                           device->arch, tdb_device_likely_cus(device)));
    }
    tdb_buffer_add(&audit->problems, &added, sizeof added);
    return tdb_buffer_status(&audit->problems, error);
}

static void add_weight(tdb_audited *problem, const tdb_record *entry) {
    problem->calls = tdb_add_calls(problem->calls, entry->calls);
    tdb_call_time_add(&problem->time, entry->time, 1);
    problem->flops = (double)problem->calls * tdb_problem_flops(&entry->problem);
    problem->caller = problem->caller != NULL ? problem->caller : entry->caller;
    problem->is_logged_twice |= entry->caller != NULL && !tdb_same(entry->caller, problem->caller);
    problem->is_tuned_by_file |= entry->is_tuned;
    problem->grade = entry->is_tuned ? TDB_GRADE_EXACT : problem->grade;
    if (entry->ran != NULL && (problem->ran == NULL || entry->time.total_us > problem->ran_us)) {
        problem->ran = entry->ran;
        problem->ran_us = entry->time.total_us;
    }
}

static tdb_status merge_entry(tdb_audit *audit, uint32_t position, merger *state,
                              tdb_error *error) {
    const tdb_record *entry = tdb_workload_at(audit->workload, position);
    write_key(&audit->inquiry, &state->key);
    uint32_t number = 0;
    TDB_TRY(tdb_buffer_status(&state->key, error));
    TDB_TRY(tdb_names_add(&state->keys, tdb_buffer_text(&state->key), &number, error));
    TDB_TRY(number == tdb_audit_size(audit) ? add_problem(audit, position, state, error) : TDB_OK);
    tdb_audited *problem = &TDB_ITEMS(tdb_audited, audit->problems)[number];
    add_weight(problem, entry);
    if (entry->wording != tdb_workload_at(audit->workload, problem->entry)->wording) {
        problem->reworded_entry = position;
    }
    audit->traced_us += entry->ran != NULL ? entry->time.total_us : 0;
    note_device(audit, audit->inquiry.query.device);
    return TDB_OK;
}

/* A library has nothing to say of an operation that it has no table for, and is not expected to. */
static tdb_status check_served(const tdb_inquiry *inquiry, const tdb_record *entry,
                               tdb_error *error) {
    const char *operation = tdb_problem_operation_name(&inquiry->problem);
    const tdb_tables tables = tdb_db_library(inquiry->db, inquiry->answer.library)->tables;
    bool is_served = inquiry->answer.match != TDB_MATCH_NONE || entry->library == NULL ||
                     tdb_same(entry->library, inquiry->answer.library);
    for (const tdb_problem_kind *kind = inquiry->tools->coverage.usual_kinds;
         kind != NULL && kind->type != TDB_TYPE_UNSET; kind++) {
        is_served |= kind->operation == inquiry->problem.operation;
    }
    for (size_t position = 0; !is_served && position < tables.count; position++) {
        is_served = tdb_same(tables.tables[position].info.operation, operation);
    }
    return is_served ? TDB_OK
                     : TDB_FAIL(error, TDB_ERROR_USAGE,
                                "no loaded table is for %s. Give a source that has some, with --db",
                                operation);
}

static tdb_status skip_entry(tdb_workload *workload, const tdb_record *entry, tdb_error *cause) {
    char text[256];
    TDB_TRY(tdb_problem_format(&entry->problem, text, sizeof text) > 0 ? TDB_OK
                                                                       : TDB_FAIL_MEMORY(cause));
    tdb_workload_skip(workload, cause, tdb_text_of(text), entry->calls);
    return TDB_OK;
}

/* When no problem at all is taken, the options or sources are to blame. */
static tdb_status answer_all(tdb_audit *audit, merger *state, tdb_error *error) {
    tdb_status refusal = TDB_OK;
    for (uint32_t position = 0; position < tdb_workload_size(audit->workload); position++) {
        const tdb_record *entry = tdb_workload_at(audit->workload, position);
        if (entry->calls == 0) {
            continue;
        }
        tdb_status status = tdb_audit_ask(audit, position, error);
        refusal = status != TDB_OK ? status : refusal;
        status = status == TDB_OK ? check_served(&audit->inquiry, entry, error) : status;
        if (status == TDB_OK) {
            TDB_TRY(merge_entry(audit, position, state, error));
        } else if (status == TDB_ERROR_MEMORY) {
            return status;
        } else {
            TDB_TRY(skip_entry(audit->workload, entry, error));
            tdb_buffer_add(&audit->unserved, &position, sizeof position);
        }
    }
    return tdb_audit_size(audit) == 0 ? refusal : tdb_buffer_status(&audit->unserved, error);
}

/* A problem that fails here is skipped later. */
static tdb_status consult(tdb_audit *audit, tdb_error *error) {
    for (uint32_t position = 0; position < tdb_workload_size(audit->workload); position++) {
        if (tdb_audit_ask(audit, position, error) == TDB_OK) {
            TDB_TRY(tdb_inquiry_refer(&audit->inquiry, audit->consultation, error));
        }
    }
    audit->inquiry.consultation = audit->consultation;
    return tdb_consultation_run(audit->consultation, error);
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

static int compare_by_time(const void *left, const void *right) {
    const int order =
        TDB_ORDER(((const tdb_audited *)right)->time_us, ((const tdb_audited *)left)->time_us);
    return order != 0 ? order : compare_by_flops(left, right);
}

static void add_to_share(tdb_share *share, const tdb_audited *problem) {
    share->problems++;
    share->calls = tdb_add_calls(share->calls, problem->calls);
    share->flops += problem->flops;
    share->time_us += problem->time_us;
}

tdb_status tdb_audit_run(tdb_audit *audit, const tdb_db *db, tdb_arena *arena, tdb_error *error) {
    TDB_TRY(tdb_inquiry_init(&audit->inquiry, db, arena, error));
    TDB_TRY(settle_devices(audit, error));
    TDB_TRY(audit->consultation != NULL ? consult(audit, error) : TDB_OK);
    static int (*const orders[])(const void *, const void *) = {[TDB_BY_TIME] = compare_by_time,
                                                                [TDB_BY_FLOPS] = compare_by_flops,
                                                                [TDB_BY_CALLS] = compare_by_calls};
    merger state = {0};
    const tdb_status status = answer_all(audit, &state, error);
    tdb_names_free(&state.keys);
    tdb_buffer_free(&state.key);
    tdb_kernel_finder_free(&state.kernels);
    TDB_TRY(status);
    TDB_TRY(tdb_settle_times(audit->workload, &audit->problems, error));
    tdb_buffer_sort(&audit->problems, sizeof(tdb_audited), orders[audit->weight]);
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        const tdb_audited *problem = tdb_audit_at(audit, position);
        add_to_share(&audit->shares[problem->grade], problem);
        add_to_share(&audit->total, problem);
        audit->estimated_count += problem->time_source == TDB_TIME_ESTIMATED;
        audit->traced_us += problem->time_source == TDB_TIME_OF_KERNEL ? problem->time_us : 0;
    }
    return TDB_OK;
}

void tdb_audit_free(tdb_audit *audit) {
    tdb_buffer_free(&audit->problems);
    tdb_buffer_free(&audit->unserved);
}
