#include "workloads/workload.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MAX_DEVICES = 256,
    MAX_WARNINGS = 200,
};

tdb_status tdb_workload_add_device(tdb_workload *workload, tdb_text name, uint32_t cus,
                                   uint32_t *number, tdb_error *error) {
    char text[128];
    tdb_device device;
    tdb_text_copy(name, text, sizeof text);
    if (tdb_device_init(&device, text, NULL, cus, NULL) != TDB_OK) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "'%s' is neither an arch nor a known GPU", text);
    }
    device.is_respelled = false;
    for (*number = 0; *number < TDB_ITEM_COUNT(tdb_device, workload->devices); ++*number) {
        const tdb_device *known = &TDB_ITEMS(tdb_device, workload->devices)[*number];
        if (tdb_same(known->arch, device.arch) && tdb_same(known->product, device.product) &&
            known->cus == device.cus) {
            return TDB_OK;
        }
    }
    if (*number == MAX_DEVICES) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "the files name more than the limit of %d devices",
                        MAX_DEVICES);
    }
    tdb_buffer_add(&workload->devices, &device, sizeof device);
    return tdb_buffer_status(&workload->devices, error);
}

void tdb_add_problem_key(tdb_buffer *key, const tdb_problem *problem) {
    tdb_identity identity;
    tdb_problem_identify(problem, &identity);
    tdb_buffer_add(key, &identity, tdb_identity_length(problem->operation) * sizeof(int64_t));
    if (problem->operation == TDB_GEMM) {
        tdb_buffer_add(key, &problem->gemm.blas, sizeof problem->gemm.blas);
    }
}

tdb_status tdb_workload_enter(tdb_workload *workload, const tdb_record *record, uint32_t device,
                              uint32_t *number, tdb_error *error) {
    uint32_t config = TDB_NO_NAME;
    TDB_TRY(record->config.length > 0
                ? tdb_names_add(&workload->configs, record->config, &config, error)
                : TDB_OK);
    tdb_buffer key = {0};
    tdb_buffer_add_u32(&key, config);
    tdb_buffer_add_u32(&key, device);
    tdb_buffer_add_u32(&key, record->order);
    tdb_add_problem_key(&key, &record->problem);
    tdb_buffer_add_string(&key, record->library != NULL ? record->library : "");
    tdb_buffer_add_string(&key, record->caller != NULL ? record->caller : "");
    const tdb_status status =
        key.failed ? TDB_FAIL_MEMORY(error)
                   : tdb_names_add(&workload->keys, tdb_buffer_text(&key), number, error);
    tdb_buffer_free(&key);
    TDB_TRY(status);
    if (*number == TDB_MAX_WORKLOAD_PROBLEMS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "there are more than the limit of %d distinct problems. Split the log",
                        TDB_MAX_WORKLOAD_PROBLEMS);
    }
    if (*number == tdb_workload_size(workload)) {
        const tdb_workload_entry entry = {
            record->problem, record->library, record->caller, record->order, device, config, 0};
        tdb_buffer_add(&workload->entries, &entry, sizeof entry);
    }
    return tdb_buffer_status(&workload->entries, error);
}

void tdb_workload_skip(tdb_workload *workload, const tdb_error *cause, tdb_text text,
                       uint64_t count) {
    workload->skipped = tdb_add_calls(workload->skipped, count);
    tdb_skip_example *example = workload->examples;
    while (example < workload->examples + workload->example_count &&
           !tdb_same(example->cause.message, cause->message)) {
        example++;
    }
    if (example == workload->examples + TDB_MAX_EXAMPLES) {
        return;
    }
    if (example == workload->examples + workload->example_count) {
        workload->example_count++;
        example->cause = *cause;
        tdb_text_copy(tdb_text_trim(text), example->text, sizeof example->text);
    }
    example->count = tdb_add_calls(example->count, count);
}

tdb_status tdb_workload_warn(tdb_workload *workload, tdb_error *error, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    uint32_t number = 0;
    const bool has_room = workload->warnings.count < MAX_WARNINGS;
    return tdb_names_add(&workload->warnings,
                         tdb_text_of(has_room ? text : "More warnings are left out."), &number,
                         error);
}

void tdb_workload_free(tdb_workload *workload) {
    tdb_buffer_free(&workload->entries);
    tdb_names_free(&workload->keys);
    tdb_names_free(&workload->configs);
    tdb_buffer_free(&workload->devices);
    tdb_names_free(&workload->warnings);
}
