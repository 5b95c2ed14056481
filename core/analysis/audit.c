/* Answers and grades each problem of a workload, and adds up the grades' shares. */
#include "analysis/audit.h"

#include <inttypes.h>

#include "analysis/audit_devices.h"
#include "analysis/audit_times.h"
#include "analysis/estimates.h"
#include "libraries/database.h"
#include "workloads/device_names.h"

/* What is needed only while the problems are answered. */
typedef struct {
    tdb_names keys;
    tdb_buffer key;
    tdb_kernel_finder kernels;
} merger;

const char *tdb_grade_name(tdb_grade grade) {
    static const char *const names[TDB_GRADE_COUNT] = {
        "exact",   "nearest",  "predicted", "general",      "borrowed", "copied",
        "default", "fallback", "asked",     "undetermined", "none"};
    return names[grade];
}

static tdb_grade grade_of(const tdb_inquiry *inquiry, const tdb_record *entry) {
    const tdb_answer *answer = &inquiry->answer;
    static const tdb_grade grades[] = {
        [TDB_MATCH_NONE] = TDB_GRADE_NONE,       [TDB_MATCH_EXACT] = TDB_GRADE_EXACT,
        [TDB_MATCH_NEAREST] = TDB_GRADE_NEAREST, [TDB_MATCH_PREDICTED] = TDB_GRADE_PREDICTED,
        [TDB_MATCH_GENERAL] = TDB_GRADE_GENERAL, [TDB_MATCH_DEFAULT] = TDB_GRADE_DEFAULT,
        [TDB_MATCH_ASKED] = TDB_GRADE_ASKED,     [TDB_MATCH_UNDETERMINED] = TDB_GRADE_UNDETERMINED};
    const bool has_file = entry->lacks_size && answer->match == TDB_MATCH_NEAREST;
    const tdb_grade grade = has_file ? TDB_GRADE_EXACT : grades[answer->match];
    if (grade == TDB_GRADE_DEFAULT && answer->route == TDB_ROUTE_FALLBACK) {
        return TDB_GRADE_FALLBACK;
    }
    if (grade < TDB_GRADE_BORROWED && (answer->borrowed || inquiry->copy != NULL)) {
        return answer->borrowed ? TDB_GRADE_BORROWED : TDB_GRADE_COPIED;
    }
    return grade;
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

static void write_key(const tdb_inquiry *inquiry, const tdb_record *entry, tdb_buffer *key) {
    const tdb_device *device = inquiry->query.device;
    tdb_buffer_truncate(key, 0);
    tdb_add_problem_key(key, &inquiry->problem);
    tdb_buffer_format(key, "%s %s %s %" PRIu32 " %s %s %s %d", inquiry->answer.library,
                      inquiry->answer.policy, device->arch, device->cus, device->product,
                      inquiry->query.config ? inquiry->query.config : "",
                      tdb_db_library(inquiry->db, inquiry->answer.library)->library->goes_by_name
                          ? device->name
                          : "",
                      entry->is_alternative + 2 * entry->lacks_size);
}

static void note_device(tdb_audit *audit, const tdb_device *device) {
    const tdb_device *first = audit->first_device != NULL ? audit->first_device : device;
    audit->first_device = first;
    audit->has_several_devices |= !tdb_same(first->arch, device->arch) ||
                                  first->cus != device->cus ||
                                  !tdb_same(first->product, device->product);
}

static const char *title_of(const char *library) {
    static const char *const titles[] = {"rocBLAS", "cuBLAS", "cuDNN"};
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

static tdb_status add_notes(tdb_audit *audit, const tdb_audited *problem, tdb_error *error) {
    const char *note = problem->tools->explaining.undetermined_note;
    tdb_names *notes = &audit->workload->notes;
    TDB_TRY(problem->grade == TDB_GRADE_UNDETERMINED && note != NULL
                ? tdb_remark(notes, error, "%s", note)
                : TDB_OK);
    return problem->is_alternative
               ? tdb_remark(notes, error,
                            "A layer that several libraries might run is put to each. The totals "
                            "count only the first, and each library's row has all of its own.")
               : TDB_OK;
}

static tdb_status check_claim(tdb_audit *audit, const tdb_record *entry, tdb_error *error) {
    const tdb_answer *answer = &audit->inquiry.answer;
    const bool has_row = answer->table != NULL && answer->match != TDB_MATCH_NONE;
    if (entry->claim == TDB_CLAIMS_NOTHING || has_row == (entry->claim == TDB_CLAIMS_HIT)) {
        return TDB_OK;
    }
    return TDB_WARN(
        audit->workload, error,
        "%s logged a %s where its tables here give a %s. The grades are by these tables, "
        "which may not be the ones that it ran with.",
        audit->inquiry.tools->title, has_row ? "miss" : "hit", has_row ? "hit" : "miss");
}

static tdb_status add_problem(tdb_audit *audit, uint32_t position, merger *state,
                              tdb_error *error) {
    const tdb_inquiry *inquiry = &audit->inquiry;
    const tdb_record *entry = tdb_workload_at(audit->workload, position);
    const tdb_device *device = inquiry->query.device;
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    tdb_audited added = {position,
                         position,
                         grade_of(inquiry, entry),
                         .kernel = TDB_NO_NAME,
                         .tools = inquiry->tools,
                         .is_alternative = entry->is_alternative,
                         .estimate_us = tdb_estimate_time(&inquiry->problem, view.tiling, device)};
    if (audit->workload->kernel_names.count > 0) {
        TDB_TRY(tdb_find_kernel(&state->kernels, audit->workload,
                                entry->ran != NULL ? entry->ran : inquiry->answer.pick,
                                &added.kernel, error));
    }
    note_what_if(audit, entry);
    TDB_TRY(add_notes(audit, &added, error));
    if (device->cus == 0 && tdb_has_arch(device)) {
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
    write_key(&audit->inquiry, entry, &state->key);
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
    problem->is_claimed |= entry->claim != TDB_CLAIMS_NOTHING;
    return check_claim(audit, entry, error);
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
    TDB_TRY(tdb_buffer_status(&audit->unserved, error));
    return tdb_audit_size(audit) == 0 ? refusal : TDB_OK;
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

/* Alternatives come after all that counts, and equal weights go by FLOPs. */
static int compare_by(const tdb_audited *first, const tdb_audited *second, int by_weight) {
    int order = TDB_ORDER(first->is_alternative, second->is_alternative);
    order = order != 0 ? order : by_weight;
    order = order != 0 ? order : TDB_ORDER(second->flops, first->flops);
    return order != 0 ? order : TDB_ORDER(first->entry, second->entry);
}

static int compare_by_flops(const void *left, const void *right) {
    return compare_by(left, right, 0);
}

static int compare_by_calls(const void *left, const void *right) {
    return compare_by(
        left, right,
        TDB_ORDER(((const tdb_audited *)right)->calls, ((const tdb_audited *)left)->calls));
}

static int compare_by_time(const void *left, const void *right) {
    return compare_by(
        left, right,
        TDB_ORDER(((const tdb_audited *)right)->time_us, ((const tdb_audited *)left)->time_us));
}

static void add_to_share(tdb_share *share, const tdb_audited *problem) {
    share->problems++;
    share->calls = tdb_add_calls(share->calls, problem->calls);
    share->flops += problem->flops;
    share->time_us += problem->time_us;
}

static tdb_status add_to_library(tdb_audit *audit, const tdb_audited *problem, tdb_error *error) {
    size_t position = 0;
    while (position < tdb_audit_library_count(audit) &&
           tdb_audit_library(audit, position)->tools != problem->tools) {
        position++;
    }
    if (position == tdb_audit_library_count(audit)) {
        tdb_buffer_add(&audit->libraries, &(tdb_library_shares){.tools = problem->tools},
                       sizeof(tdb_library_shares));
        TDB_TRY(tdb_buffer_status(&audit->libraries, error));
    }
    add_to_share(&tdb_audit_library(audit, position)->shares[problem->grade], problem);
    add_to_share(&tdb_audit_library(audit, position)->total, problem);
    return TDB_OK;
}

tdb_status tdb_audit_run(tdb_audit *audit, const tdb_db *db, tdb_arena *arena, tdb_error *error) {
    TDB_TRY(tdb_inquiry_init(&audit->inquiry, db, arena, error));
    audit->inquiry.copies = audit->copies;
    const tdb_device_facts facts = {audit->workload, audit->query.device,
                                    audit->ignores_named_devices};
    TDB_TRY(tdb_settle_devices(&facts, &audit->usual_device, error));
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
        TDB_TRY(add_to_library(audit, problem, error));
        if (problem->is_alternative) {
            continue;
        }
        audit->claimed_count += problem->is_claimed;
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
    tdb_buffer_free(&audit->libraries);
}
