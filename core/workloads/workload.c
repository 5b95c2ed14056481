/* Keeps a workload's distinct records, its devices, and examples of what was skipped. */
#include "workloads/workload.h"

enum {
    MAX_DEVICES = 256
};

tdb_status tdb_workload_keep_device(tdb_workload *workload, const tdb_device **device,
                                    tdb_error *error) {
    const size_t count = tdb_workload_device_count(workload);
    for (size_t position = 0; position < count; position++) {
        const tdb_device *known = tdb_workload_device(workload, position);
        if (tdb_same(known->arch, (*device)->arch) && tdb_same(known->name, (*device)->name) &&
            tdb_same(known->product, (*device)->product) && known->cus == (*device)->cus) {
            *device = known;
            return TDB_OK;
        }
    }
    if (count == MAX_DEVICES) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "the files name more than the limit of %d devices",
                        MAX_DEVICES);
    }
    tdb_device *copy = TDB_NEW(&workload->arena, tdb_device, 1);
    TDB_TRY(copy != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    *copy = **device;
    *device = copy;
    tdb_buffer_add(&workload->devices, &copy, sizeof(tdb_device *));
    return tdb_buffer_status(&workload->devices, error);
}

static tdb_status number_record(tdb_workload *workload, const tdb_record *record, uint32_t *number,
                                tdb_error *error) {
    tdb_buffer key = {0};
    tdb_buffer_add_u64(&key, (uintptr_t)record->device);
    tdb_buffer_add_u64(&key, (uintptr_t)record->wording);
    tdb_buffer_add_letter(&key, (char)record->order);
    tdb_buffer_add_letter(&key, (char)record->is_tuned);
    tdb_buffer_add_letter(&key, (char)record->claim);
    tdb_buffer_add_letter(&key, (char)record->is_alternative);
    tdb_add_problem_key(&key, &record->problem);
    const char *const names[] = {record->library, record->caller, record->config, record->ran};
    for (size_t position = 0; position < TDB_COUNT(names); position++) {
        tdb_buffer_add_string(&key, names[position] != NULL ? names[position] : "");
        tdb_buffer_add_letter(&key, '\0');
    }
    const tdb_status status =
        key.failed ? TDB_FAIL_MEMORY(error)
                   : tdb_names_add(&workload->keys, tdb_buffer_text(&key), number, error);
    tdb_buffer_free(&key);
    return status;
}

static const char *keep_string(tdb_workload *workload, const char *string) {
    const char *copy =
        string != NULL ? tdb_arena_copy(&workload->arena, tdb_text_of(string)) : NULL;
    workload->records.failed |= string != NULL && copy == NULL;
    return copy;
}

tdb_status tdb_workload_enter(tdb_workload *workload, tdb_record record, uint32_t *number,
                              tdb_error *error) {
    TDB_TRY(record.device != NULL ? tdb_workload_keep_device(workload, &record.device, error)
                                  : TDB_OK);
    TDB_TRY(number_record(workload, &record, number, error));
    if (*number == TDB_MAX_WORKLOAD_PROBLEMS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "there are more than the limit of %d distinct problems. Split the log",
                        TDB_MAX_WORKLOAD_PROBLEMS);
    }
    if (*number < tdb_workload_size(workload)) {
        return TDB_OK;
    }
    record.config = keep_string(workload, record.config);
    record.ran = keep_string(workload, record.ran);
    record.calls = 0;
    record.time = (tdb_call_time){0};
    tdb_buffer_add(&workload->records, &record, sizeof record);
    return tdb_buffer_status(&workload->records, error);
}

tdb_status tdb_workload_add(tdb_workload *workload, const tdb_record *record, tdb_error *error) {
    uint32_t number = 0;
    TDB_TRY(tdb_workload_enter(workload, *record, &number, error));
    tdb_record *kept = tdb_workload_at(workload, number);
    kept->calls = tdb_add_calls(kept->calls, record->calls);
    tdb_call_time_add(&kept->time, record->time, 1);
    return TDB_OK;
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

tdb_status tdb_workload_add_kernel(tdb_workload *workload, tdb_text name, tdb_call_time time,
                                   tdb_error *error) {
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&workload->kernel_names, name, &number, error));
    if (number == TDB_ITEM_COUNT(tdb_call_time, workload->kernel_times)) {
        tdb_buffer_add(&workload->kernel_times, &(tdb_call_time){0}, sizeof time);
        TDB_TRY(tdb_buffer_status(&workload->kernel_times, error));
    }
    tdb_call_time_add(&TDB_ITEMS(tdb_call_time, workload->kernel_times)[number], time, 1);
    return TDB_OK;
}

void tdb_workload_free(tdb_workload *workload) {
    tdb_buffer_free(&workload->records);
    tdb_names_free(&workload->keys);
    tdb_arena_free(&workload->arena);
    tdb_buffer_free(&workload->devices);
    tdb_names_free(&workload->warnings);
    tdb_names_free(&workload->notes);
    tdb_names_free(&workload->kernel_names);
    tdb_buffer_free(&workload->kernel_times);
}
