/* Pairs the problems of two workloads, or their kernels, and adds up what changed. */
#include "analysis/timed_change.h"

#include "workloads/short_form.h"

typedef struct {
    tdb_timed_change *change;
    tdb_arena *arena;
    tdb_error *error;
    tdb_names names;
    tdb_buffer text;
} pairer;

static bool has_timed_problem(const tdb_workload *workload) {
    for (size_t position = 0; position < tdb_workload_size(workload); position++) {
        if (tdb_workload_at(workload, position)->time.calls > 0) {
            return true;
        }
    }
    return false;
}

bool tdb_workload_has_times(const tdb_workload *workload) {
    return workload->kernel_names.count > 0 || has_timed_problem(workload);
}

static tdb_status add_to_row(pairer *state, tdb_text name, size_t side, const tdb_record *record) {
    tdb_buffer *rows = &state->change->rows;
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&state->names, name, &number, state->error));
    if (number == TDB_ITEM_COUNT(tdb_timed_row, *rows)) {
        const tdb_timed_row added = {.name = tdb_arena_copy(state->arena, name)};
        rows->failed |= added.name == NULL;
        tdb_buffer_add(rows, &added, sizeof added);
        TDB_TRY(tdb_buffer_status(rows, state->error));
    }
    tdb_timed_row *row = &TDB_ITEMS(tdb_timed_row, *rows)[number];
    row->calls[side] = tdb_add_calls(row->calls[side], record->calls);
    tdb_call_time_add(&row->times[side], record->time, 1);
    if (record->ran != NULL && record->time.total_us > row->ran_us[side]) {
        row->ran[side] = record->ran;
        row->ran_us[side] = record->time.total_us;
    }
    return TDB_OK;
}

static tdb_status add_problem(pairer *state, const tdb_record *record, size_t side) {
    tdb_problem problem = record->problem;
    tdb_problem_reorder(&problem, record->order, TDB_COLUMN_MAJOR);
    tdb_buffer_truncate(&state->text, 0);
    tdb_short_form_write(&problem, &state->text);
    TDB_TRY(tdb_buffer_status(&state->text, state->error));
    return add_to_row(state, tdb_buffer_text(&state->text), side, record);
}

static tdb_status add_side(pairer *state, const tdb_workload *workload, size_t side) {
    const bool is_by_kernel = state->change->is_by_kernel;
    for (size_t position = 0; position < tdb_workload_size(workload); position++) {
        const tdb_record *record = tdb_workload_at(workload, position);
        if (record->time.calls > 0 && !is_by_kernel) {
            TDB_TRY(add_problem(state, record, side));
        } else if (record->time.calls > 0 && record->ran != NULL) {
            TDB_TRY(add_to_row(state, tdb_text_of(record->ran), side,
                               &(tdb_record){.calls = record->calls, .time = record->time}));
        }
    }
    for (uint32_t number = 0; is_by_kernel && number < workload->kernel_names.count; number++) {
        const tdb_call_time time = TDB_ITEMS(tdb_call_time, workload->kernel_times)[number];
        TDB_TRY(add_to_row(state, tdb_names_at(&workload->kernel_names, number), side,
                           &(tdb_record){.calls = time.calls, .time = time}));
    }
    return TDB_OK;
}

static double weight_of(const tdb_timed_row *row) {
    if (!tdb_is_timed_twice(row)) {
        return row->times[TDB_BEFORE].total_us + row->times[TDB_AFTER].total_us;
    }
    const double saved = tdb_saved_time(row);
    return saved < 0 ? -saved : saved;
}

static int compare_rows(const void *left, const void *right) {
    const tdb_timed_row *first = left;
    const tdb_timed_row *second = right;
    if (tdb_is_timed_twice(first) != tdb_is_timed_twice(second)) {
        return tdb_is_timed_twice(first) ? -1 : 1;
    }
    const int order = TDB_ORDER(weight_of(second), weight_of(first));
    return order != 0 ? order : strcmp(first->name, second->name);
}

static void add_to_totals(tdb_timed_change *change, const tdb_timed_row *row) {
    change->shared_count += tdb_is_timed_twice(row);
    for (size_t side = TDB_BEFORE; side <= TDB_AFTER; side++) {
        if (tdb_is_timed_twice(row)) {
            change->totals_us[side] += tdb_mean_time(row, side) * (double)row->calls[TDB_BEFORE];
        } else {
            change->alone_us[side] += row->times[side].total_us;
        }
    }
}

tdb_status tdb_find_timed_change(const tdb_workload workloads[2], tdb_arena *arena,
                                 tdb_timed_change *change, tdb_error *error) {
    pairer state = {change, arena, .error = error};
    change->is_by_kernel =
        !has_timed_problem(&workloads[TDB_BEFORE]) || !has_timed_problem(&workloads[TDB_AFTER]);
    tdb_status status = add_side(&state, &workloads[TDB_BEFORE], TDB_BEFORE);
    status = status == TDB_OK ? add_side(&state, &workloads[TDB_AFTER], TDB_AFTER) : status;
    tdb_names_free(&state.names);
    tdb_buffer_free(&state.text);
    TDB_TRY(status);
    tdb_buffer_sort(&change->rows, sizeof(tdb_timed_row), compare_rows);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_timed_row, change->rows); position++) {
        add_to_totals(change, &TDB_ITEMS(tdb_timed_row, change->rows)[position]);
    }
    return TDB_OK;
}
