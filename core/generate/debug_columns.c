/* Finds the columns of a .debug file, and reads a row's subject and outcome. */
#include "generate/debug_columns.h"

#include "libraries/best/lookup/measured.h"
#include "workloads/values.h"

static const char *const column_names[TDB_COLUMN_COUNT] = {
    "PerfConfig", "TFlops",  "Status",     "Round",     "Verified",   "MedianNs",
    "Spread",     "Samples", "Parameters", "Note",      "Chip arch",  "numCU numCUs",
    "Product",    "Kernel",  "Backend",    "Toolchain", "KernelHash",
};

static tdb_status place_columns(const tdb_row *header, tdb_debug_columns *columns,
                                tdb_error *error) {
    for (size_t column = 0; column < TDB_COLUMN_COUNT; column++) {
        size_t *place = &columns->places[column];
        *place = TDB_MAX_CELLS;
        for (size_t cell = 0; cell < header->count; cell++) {
            if (!tdb_text_names(header->cells[cell], column_names[column])) {
                continue;
            }
            if (*place != TDB_MAX_CELLS) {
                return TDB_FAIL(error, TDB_ERROR_INPUT, "the header has two columns for %.*s",
                                TDB_SHOWN(header->cells[cell]));
            }
            *place = cell;
        }
        const bool needed =
            column == TDB_COLUMN_CONFIG || column == TDB_COLUMN_TFLOPS || column == TDB_COLUMN_CHIP;
        if (needed && *place == TDB_MAX_CELLS) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "the header has no column %.*s",
                            (int)strcspn(column_names[column], " "), column_names[column]);
        }
    }
    return TDB_OK;
}

static bool is_shared(const tdb_debug_columns *columns, size_t cell) {
    bool shared = cell == columns->problem.operation_column;
    for (size_t operation = 0; operation < TDB_OPERATION_COUNT; operation++) {
        const bool possible = operation == columns->problem.operation ||
                              columns->problem.operation_column != TDB_MAX_CELLS;
        shared = shared || (possible && columns->problem.slots[operation][cell] != TDB_NO_SLOT);
    }
    for (size_t column = TDB_COLUMN_CHIP; column < TDB_COLUMN_COUNT; column++) {
        shared = shared || columns->places[column] == cell;
    }
    return shared;
}

tdb_status tdb_debug_read_header(tdb_text line, tdb_debug_columns *columns, bool *is_header,
                                 tdb_error *error) {
    tdb_row header;
    TDB_TRY(tdb_columns_read_header(line, &columns->problem, &header, is_header, error));
    if (!*is_header) {
        return TDB_OK;
    }
    TDB_TRY(place_columns(&header, columns, error));
    columns->shared_count = 0;
    columns->needed_count = 0;
    for (size_t cell = 0; cell < header.count; cell++) {
        if (is_shared(columns, cell)) {
            columns->shared[columns->shared_count++] = (uint8_t)cell;
        }
        if (cell == columns->places[TDB_COLUMN_CONFIG] ||
            cell == columns->places[TDB_COLUMN_CHIP] ||
            columns->problem.slots[columns->problem.operation][cell] != TDB_NO_SLOT) {
            columns->needed_count = cell + 1;
        }
    }
    return TDB_OK;
}

/* Leaves `number` alone when the cell is empty. */
static tdb_status read_count(tdb_text cell, const char *name, uint32_t *number, tdb_error *error) {
    int64_t value = *number;
    if (cell.length > 0 &&
        (!tdb_parse_whole_number(cell, &value) || value < 0 || value > INT32_MAX)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "%s must be a whole number, not '%.*s'", name,
                        TDB_SHOWN(cell));
    }
    *number = (uint32_t)value;
    return TDB_OK;
}

tdb_status tdb_debug_name_device(const char *arch, const char *product, uint32_t cus,
                                 tdb_device *device, tdb_error *error) {
    if (tdb_device_init(device, arch, NULL, cus, NULL) != TDB_OK) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "Chip must be an arch such as gfx942, not '%s'",
                        arch);
    }
    tdb_device named;
    if (tdb_device_init(&named, arch, product, cus, NULL) == TDB_OK) {
        *device = named;
    } else {
        /* HSA_OVERRIDE_GFX_VERSION makes a product report another arch than its own. */
        tdb_text_copy(tdb_text_of(product), device->product, sizeof device->product);
    }
    return TDB_OK;
}

static tdb_status read_device(const tdb_debug_columns *columns, const tdb_row *row,
                              tdb_device *device, tdb_error *error) {
    char chip[128];
    char product[sizeof device->product];
    uint32_t cus = 0;
    tdb_text_copy(tdb_debug_cell(columns, row, TDB_COLUMN_CHIP), chip, sizeof chip);
    tdb_text_copy(tdb_debug_cell(columns, row, TDB_COLUMN_PRODUCT), product, sizeof product);
    TDB_TRY(read_count(tdb_debug_cell(columns, row, TDB_COLUMN_CUS), "numCU", &cus, error));
    return tdb_debug_name_device(chip, product, cus, device, error);
}

tdb_status tdb_debug_read_subject(const tdb_debug_columns *columns, const tdb_row *row,
                                  tdb_measurements *measurements, uint32_t *subject,
                                  tdb_error *error) {
    tdb_device device;
    tdb_draft draft;
    TDB_TRY(tdb_columns_read_row(&columns->problem, row, &draft, error));
    if (!tdb_draft_has(&draft, TDB_SLOT_TYPE)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "the row has no DataType");
    }
    TDB_TRY(tdb_draft_finish(&draft, error));
    TDB_TRY(read_device(columns, row, &device, error));
    return tdb_measurements_add_subject(measurements, &device,
                                        tdb_debug_cell(columns, row, TDB_COLUMN_KERNEL),
                                        &draft.problem, subject, error);
}

static tdb_status read_speed(tdb_text cell, double *tflops, tdb_error *error) {
    if (tdb_text_to_real(cell, tflops) && *tflops <= TDB_MAX_TFLOPS) {
        *tflops = *tflops >= TDB_MIN_TFLOPS ? *tflops : 0;
        return TDB_OK;
    }
    *tflops = 0;
    if (cell.length == 0 || tdb_text_names(cell, "nan inf N/A #N/A NA None null")) {
        return TDB_OK;
    }
    return TDB_FAIL(error, TDB_ERROR_INPUT,
                    "TFlops must be a number from 0 to 10^9, or empty, not '%.*s'",
                    TDB_SHOWN(cell));
}

tdb_status tdb_debug_read_outcome(const tdb_debug_columns *columns, const tdb_row *row,
                                  tdb_measurement *measurement, tdb_error *error) {
    TDB_TRY(
        read_speed(tdb_debug_cell(columns, row, TDB_COLUMN_TFLOPS), &measurement->tflops, error));
    const tdb_text status = tdb_debug_cell(columns, row, TDB_COLUMN_STATUS);
    if (status.length > 0 && !tdb_text_names(status, "ok Measured")) {
        measurement->tflops = 0;
    }
    const tdb_text round = tdb_debug_cell(columns, row, TDB_COLUMN_ROUND);
    measurement->precedence = 0;
    TDB_TRY(read_count(round, "Round", &measurement->precedence, error));
    measurement->precedence += round.length > 0 ? TDB_FIRST_ROUND : TDB_WITHOUT_ROUND;
    return TDB_OK;
}
