/* Turns a table's rows into records, with their calls, times and devices. */
#include "workloads/table_rows.h"

#include "workloads/blas/call.h"
#include "workloads/device_names.h"
#include "workloads/values.h"

static const char *const role_names[TDB_ROLE_COUNT] = {
    [TDB_ROLE_CALLS] = "calls count call_count num_calls repeats occurrences frequency weight",
    [TDB_ROLE_DEVICE] = "arch chip gpu gfx device device_name gpu_name gcnArchName",
    [TDB_ROLE_CUS] = "cus numCU numCUs cu_count cu_num num_cu compute_units",
    [TDB_ROLE_TIME] = "",
    [TDB_ROLE_TRANSPOSES] = "trans transpose transposes transAB layout",
    [TDB_ROLE_BIAS_TYPE] = "bias_type",
    [TDB_ROLE_AUX_TYPE] = "aux_type",
    [TDB_ROLE_SCALES] = "scaleAB",
};

/* What the bench programs print beside the problem and its time. */
static const char printed_columns[] = "hipblaslt-Gflops hipblaslt-GB/s rocblas-Gflops rocblas-GB/s "
                                      "CPU-Gflops CPU-us norm_error atol rtol "
                                      "rotating_buffer flush use_gpu_timer cold_iters hot_iters "
                                      "solution_index solution_name kernel_name "
                                      "scale_type lde stride_e function";

/* The microseconds in the unit of a column of the time of one call; 0 for any other column. */
static double find_time_unit(tdb_text name) {
    static const struct {
        const char *name;
        double microseconds;
    } units[] = {{"usec", 1},   {"us", 1},   {"\xC2\xB5s", 1}, {"\xCE\xBCs", 1},
                 {"msec", 1e3}, {"ms", 1e3}, {"ns", 1e-3}};
    name.length -= tdb_text_ends_with(name, ")") || tdb_text_ends_with(name, "]");
    for (size_t each = 0; each < TDB_COUNT(units); each++) {
        const size_t length = strlen(units[each].name);
        if (name.length < length ||
            !tdb_text_names(tdb_text_from(name, name.length - length), units[each].name)) {
            continue;
        }
        const tdb_text stem = tdb_without_note((tdb_text){name.start, name.length - length});
        const bool is_time = tdb_text_names(
            stem, "time latency duration elapsed avg mean avg_time mean_time kernel_time gpu_time");
        return stem.length == 0 || is_time ? units[each].microseconds : 0;
    }
    return 0;
}

static bool has_column(const tdb_row *header, const char *name) {
    return tdb_find_cell(header, name) < header->count;
}

static void find_format(tdb_table_layout *layout, const tdb_row *header, bool follows_version) {
    layout->transpose_column = tdb_find_cell(header, "transA");
    const bool has_transposes = layout->transpose_column < header->count;
    const bool has_solutions = has_transposes && has_column(header, "solution_index");
    const bool is_rocblas_override = has_solutions && has_column(header, "input_type");
    layout->is_override = is_rocblas_override || (has_solutions && follows_version);
    layout->counts_as_hip = has_column(header, "gcnArchName");
    layout->caller = NULL;
    if (is_rocblas_override || (has_transposes && has_column(header, "rocblas-Gflops"))) {
        layout->caller = "rocblas";
    } else if (layout->is_override || (has_transposes && has_column(header, "hipblaslt-Gflops"))) {
        layout->caller = "hipblaslt";
    }
}

static tdb_column_role find_role(const tdb_table_layout *layout, tdb_text name) {
    if (find_time_unit(name) > 0) {
        return TDB_ROLE_TIME;
    }
    const tdb_column_role end =
        layout->columns.operation == TDB_GEMM ? TDB_ROLE_COUNT : TDB_ROLE_TRANSPOSES;
    for (tdb_column_role role = 0; role < end; role++) {
        if (tdb_text_names(tdb_without_note(name), role_names[role])) {
            return role;
        }
    }
    return TDB_ROLE_COUNT;
}

static bool is_field(const tdb_columns *columns, size_t column) {
    bool is_taken = column == columns->operation_column;
    for (tdb_operation operation = 0; operation < TDB_OPERATION_COUNT; operation++) {
        const bool is_possible =
            operation == columns->operation || columns->operation_column != TDB_MAX_CELLS;
        is_taken |= is_possible && columns->slots[operation][column] != TDB_NO_SLOT;
    }
    return is_taken;
}

static bool is_owners(const tdb_table_layout *layout, size_t column) {
    const uint8_t *places = layout->claimed.places;
    return layout->owner != NULL &&
           memchr(places, (int)column, sizeof layout->claimed.places) != NULL;
}

tdb_status tdb_table_layout_finish(tdb_table_layout *layout, const tdb_row *header,
                                   bool follows_version, tdb_record_sink *sink) {
    find_format(layout, header, follows_version);
    layout->notes_given = 0;
    for (tdb_column_role role = 0; role < TDB_ROLE_COUNT; role++) {
        layout->places[role] = TDB_MAX_CELLS;
    }
    for (size_t column = 0; column < header->count; column++) {
        const tdb_text name = header->cells[column];
        if (name.length == 0 || is_field(&layout->columns, column)) {
            continue;
        }
        const tdb_column_role role = find_role(layout, name);
        if (role < TDB_ROLE_COUNT && layout->places[role] == TDB_MAX_CELLS) {
            layout->places[role] = column;
            layout->time_unit_us =
                role == TDB_ROLE_TIME ? find_time_unit(name) : layout->time_unit_us;
        } else if (!is_owners(layout, column) &&
                   (layout->caller == NULL || !tdb_text_names(name, printed_columns))) {
            TDB_TRY(TDB_NOTE(sink, "The column '%.*s' is not known, and was ignored.",
                             TDB_SHOWN(name)));
        }
    }
    return TDB_OK;
}

static tdb_text cell_of(const tdb_table_layout *layout, const tdb_row *row, tdb_column_role role) {
    return layout->places[role] < row->count ? row->cells[layout->places[role]] : tdb_text_of("");
}

/* An empty cell leaves the count alone. */
static tdb_status read_count(tdb_text cell, const char *name, int64_t highest, int64_t *count,
                             tdb_error *error) {
    if (cell.length > 0 &&
        (!tdb_parse_whole_number(cell, count) || *count < 0 || *count > highest)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the %s must be a whole number in plain digits, not '%.*s'", name,
                        TDB_SHOWN(cell));
    }
    return TDB_OK;
}

static bool is_total(const tdb_row *row) {
    size_t first = 0;
    while (first < row->count && row->cells[first].length == 0) {
        first++;
    }
    return first < row->count &&
           tdb_text_names(tdb_without_note(row->cells[first]), "total totals grand_total");
}

typedef enum {
    NO_TRANSPOSES,
    NO_ORDER,
    NO_TYPE,
    NO_TIME,
    NO_DEVICE,
} table_note;

static tdb_status note_once(tdb_table_layout *layout, table_note note, tdb_record_sink *sink) {
    static const char *const sentences[] = {
        [NO_TRANSPOSES] = "A table has no transposes, so its GEMMs were taken as NN. --trans gives "
                          "others, and a linear layer is --order row --trans NT.",
        [NO_ORDER] =
            "A table does not say whether it is row-major, as PyTorch is, or column-major, as BLAS "
            "is. It was taken in the asked library's own order. --order says which.",
        [NO_TYPE] = "The output of rocblas-bench has no types, so it was taken as f32. --data-type "
                    "gives another.",
        [NO_TIME] = "A table has times that are no positive numbers, which were ignored.",
        [NO_DEVICE] = "A table's columns for the device were not used: the given device was asked.",
    };
    const bool is_new = (layout->notes_given >> note & 1) == 0;
    layout->notes_given |= 1U << note;
    return is_new ? TDB_NOTE(sink, "%s", sentences[note]) : TDB_OK;
}

static size_t slot_of(const char *name) {
    return tdb_slot_find(TDB_GEMM, tdb_text_of(name));
}

static tdb_status set_transposes(tdb_table_layout *layout, tdb_text letters, tdb_draft *draft,
                                 tdb_record_sink *sink) {
    const size_t slots[] = {slot_of("transA"), slot_of("transB")};
    if (letters.length == 0 && (tdb_draft_has(draft, slots[0]) || tdb_draft_has(draft, slots[1]))) {
        return TDB_OK;
    }
    letters =
        letters.length == 0 && sink->transposes != NULL ? tdb_text_of(sink->transposes) : letters;
    if (letters.length == 0) {
        return note_once(layout, NO_TRANSPOSES, sink);
    }
    if (letters.length != 2) {
        return TDB_FAIL(sink->error, TDB_ERROR_INPUT,
                        "the transposes must be two letters such as TN, not '%.*s'",
                        TDB_SHOWN(letters));
    }
    TDB_TRY(tdb_draft_set(draft, slots[0], (tdb_text){letters.start, 1}, sink->error));
    return tdb_draft_set(draft, slots[1], tdb_text_from(letters, 1), sink->error);
}

/* An override file names only C's type, and one compute type for each of hipBLASLt's two APIs. */
static void apply_library_habits(const tdb_table_layout *layout, tdb_draft *draft) {
    tdb_problem *problem = &draft->problem;
    tdb_blas *blas = &problem->gemm.blas;
    if (!tdb_draft_has(draft, TDB_SLOT_TYPE_OUT) && blas->type_c != TDB_TYPE_UNSET) {
        problem->type_out = blas->type_c;
    }
    const bool is_own_type = (blas->compute == TDB_COMPUTE_F32_F16 && problem->type == TDB_F16) ||
                             (blas->compute == TDB_COMPUTE_F32_BF16 && problem->type == TDB_BF16);
    if (layout->is_override && is_own_type) {
        blas->compute = TDB_COMPUTE_DEFAULT;
    }
}

static tdb_status complete_gemm(tdb_table_layout *layout, const tdb_row *row, tdb_draft *draft,
                                tdb_record_sink *sink) {
    tdb_problem *problem = &draft->problem;
    const tdb_text scales = cell_of(layout, row, TDB_ROLE_SCALES);
    TDB_TRY(set_transposes(layout, cell_of(layout, row, TDB_ROLE_TRANSPOSES), draft, sink));
    TDB_TRY(tdb_blas_type_tensor(problem, "bias", cell_of(layout, row, TDB_ROLE_BIAS_TYPE),
                                 sink->error));
    TDB_TRY(
        tdb_blas_type_tensor(problem, "aux", cell_of(layout, row, TDB_ROLE_AUX_TYPE), sink->error));
    if (scales.length > 0) {
        TDB_TRY(tdb_draft_set(draft, slot_of("scaleA"), scales, sink->error));
        TDB_TRY(tdb_draft_set(draft, slot_of("scaleB"), scales, sink->error));
    }
    apply_library_habits(layout, draft);
    if (layout->caller == NULL) {
        return sink->order == TDB_OWN_ORDER ? note_once(layout, NO_ORDER, sink) : TDB_OK;
    }
    if (tdb_draft_has(draft, TDB_SLOT_TYPE) || sink->types[0] != TDB_TYPE_UNSET) {
        return TDB_OK;
    }
    TDB_TRY(tdb_draft_set(draft, TDB_SLOT_TYPE, tdb_text_of("f32"), sink->error));
    return note_once(layout, NO_TYPE, sink);
}

static tdb_status read_weight(tdb_table_layout *layout, const tdb_row *row, tdb_record *record,
                              tdb_record_sink *sink) {
    int64_t calls = 1;
    TDB_TRY(read_count(cell_of(layout, row, TDB_ROLE_CALLS), "count of calls", TDB_MAX_SIZE, &calls,
                       sink->error));
    record->calls = (uint64_t)calls;
    const tdb_text cell = cell_of(layout, row, TDB_ROLE_TIME);
    double time = 0;
    if (tdb_text_to_real(cell, &time) && time > 0 && time < 1e15) {
        record->time = (tdb_call_time){record->calls, time * layout->time_unit_us * (double)calls};
        return TDB_OK;
    }
    return cell.length > 0 ? note_once(layout, NO_TIME, sink) : TDB_OK;
}

/* A column named "device" may also hold an ordinal. */
static tdb_status read_device(const tdb_table_layout *layout, const tdb_row *row,
                              tdb_record *record, tdb_device *device, tdb_record_sink *sink) {
    const tdb_text name = cell_of(layout, row, TDB_ROLE_DEVICE);
    int64_t cus = 0;
    uint64_t ordinal = 0;
    TDB_TRY(read_count(cell_of(layout, row, TDB_ROLE_CUS), "CU count", INT32_MAX / 2, &cus,
                       sink->error));
    if (name.length == 0 || tdb_text_to_unsigned(name, 10, &ordinal) ||
        tdb_text_starts_with(name, "cuda")) {
        return cus != 0
                   ? TDB_NOTE(sink, "A table gives %d CUs but no arch, so its count was ignored.",
                              (int)cus)
                   : TDB_OK;
    }
    TDB_TRY(tdb_read_device_name(name, (uint32_t)cus, device, sink->error));
    if (layout->counts_as_hip) {
        device->cus = (uint32_t)cus * tdb_cus_per_multiprocessor(device->facts);
    }
    record->device = device;
    return TDB_OK;
}

/* Only a log's reader has a use for calls and devices, so no other fails on them. */
tdb_status tdb_table_read_row(tdb_table_layout *layout, const tdb_row *row, tdb_record_sink *sink) {
    if (is_total(row)) {
        return TDB_OK;
    }
    if (layout->caller != NULL && row->count < layout->columns.count) {
        return tdb_fail_cut("last column", sink->error);
    }
    tdb_draft draft;
    tdb_device device;
    tdb_record rest = {.calls = 1,
                       .order = sink->order,
                       .is_tuned = layout->is_override,
                       .caller = layout->caller};
    if (layout->caller != NULL) {
        rest.library = "hipblaslt";
        rest.order = TDB_COLUMN_MAJOR;
    }
    if (layout->owner == NULL) {
        TDB_TRY(tdb_columns_read_row(&layout->columns, row, &draft, sink->error));
        TDB_TRY(draft.problem.operation == TDB_GEMM ? complete_gemm(layout, row, &draft, sink)
                                                    : TDB_OK);
    }
    if (sink->is_log) {
        TDB_TRY(read_weight(layout, row, &rest, sink));
        TDB_TRY(rest.calls > 0 ? read_device(layout, row, &rest, &device, sink) : TDB_OK);
    } else if (cell_of(layout, row, TDB_ROLE_DEVICE).length > 0) {
        TDB_TRY(note_once(layout, NO_DEVICE, sink));
    }
    if (rest.calls == 0) {
        return TDB_OK;
    }
    return layout->owner != NULL ? layout->owner->read_table_row(&layout->claimed, row, rest, sink)
                                 : tdb_sink_draft(sink, &draft, rest);
}
