/* Follows a table's header and rows through the lines of a file. */
#include "workloads/table_reader.h"

#include "workloads/values.h"

enum {
    MAX_LINES_IN_A_ROW = 50
};

static tdb_status keep_open(tdb_table_reader *reader, tdb_text line, tdb_error *error) {
    tdb_buffer_add_text(&reader->open_row, line);
    tdb_buffer_add_letter(&reader->open_row, ' ');
    return tdb_buffer_status(&reader->open_row, error);
}

static tdb_text cell_at(const tdb_row *row, size_t column) {
    return column < row->count ? row->cells[column] : tdb_text_of("");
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
    return tdb_text_names(tdb_without_note(cell_at(row, first)), "total totals grand_total");
}

/* Only a log's reader has a use for calls and devices, so no other fails on them. */
static tdb_status read_cells(const tdb_table_reader *reader, const tdb_row *row,
                             tdb_record_sink *sink) {
    if (is_total(row)) {
        return TDB_OK;
    }
    tdb_draft draft;
    int64_t calls = 1;
    int64_t cus = 0;
    TDB_TRY(tdb_columns_read_row(&reader->columns, row, &draft, sink->error));
    if (sink->is_log) {
        TDB_TRY(read_count(cell_at(row, reader->calls_column), "count of calls", TDB_MAX_SIZE,
                           &calls, sink->error));
        TDB_TRY(
            read_count(cell_at(row, reader->cus_column), "CU count", INT32_MAX, &cus, sink->error));
    }
    tdb_record rest = {.calls = (uint64_t)calls};
    tdb_device device;
    const tdb_text arch = cell_at(row, reader->arch_column);
    if (sink->is_log && calls > 0 && arch.length > 0) {
        TDB_TRY(tdb_read_device_name(arch, (uint32_t)cus, &device, sink->error));
        rest.device = &device;
    }
    return calls > 0 ? tdb_sink_draft(sink, &draft, rest) : TDB_OK;
}

static tdb_status fail_open_row(tdb_table_reader *reader, tdb_error *error) {
    tdb_buffer_truncate(&reader->open_row, 0);
    return tdb_blame(
        TDB_FAIL(error, TDB_ERROR_INPUT, "a quote opens in this row, and never closes"), error,
        reader->open_line.file, reader->open_line.number);
}

static tdb_status continue_row(tdb_table_reader *reader, const tdb_line *line,
                               tdb_record_sink *sink) {
    if (line->number - reader->open_line.number > MAX_LINES_IN_A_ROW) {
        return fail_open_row(reader, sink->error);
    }
    tdb_row row;
    TDB_TRY(keep_open(reader, line->text, sink->error));
    TDB_TRY(tdb_split_row(tdb_buffer_text(&reader->open_row), reader->columns.separator, &row,
                          sink->error));
    if (tdb_row_is_open(&row)) {
        return TDB_OK;
    }
    const tdb_status status = read_cells(reader, &row, sink);
    tdb_buffer_truncate(&reader->open_row, 0);
    return status;
}

static size_t find_column(const tdb_row *header, const char *names) {
    for (size_t column = 0; column < header->count; column++) {
        if (tdb_text_names(tdb_without_note(header->cells[column]), names)) {
            return column;
        }
    }
    return TDB_MAX_CELLS;
}

static void start_table(tdb_table_reader *reader, const tdb_row *header) {
    reader->in_table = true;
    reader->has_rows = false;
    reader->calls_column = find_column(
        header, "calls count call_count num_calls repeats occurrences frequency weight");
    reader->arch_column = find_column(header, "arch chip gpu");
    reader->cus_column = find_column(header, "cus numCU numCUs cu_count");
}

tdb_status tdb_table_reader_take(tdb_table_reader *reader, const tdb_line *line,
                                 tdb_record_sink *sink, tdb_line_role *role) {
    *role = TDB_LINE_ROW;
    if (reader->open_row.size > 0) {
        return continue_row(reader, line, sink);
    }
    const tdb_text trimmed = tdb_text_trim(line->text);
    /* A first column may be named "#". */
    const bool is_comment = tdb_text_starts_with(trimmed, "#");
    if (tdb_is_empty_row(trimmed) ||
        (is_comment && (trimmed.length < 2 || trimmed.start[1] != tdb_find_separator(trimmed) ||
                        trimmed.start[1] == TDB_BLANKS))) {
        *role = TDB_LINE_EMPTY;
        return TDB_OK;
    }
    tdb_row row;
    bool is_header = false;
    TDB_TRY(tdb_columns_read_header(line->text, &reader->columns, &row, &is_header, sink->error));
    if (is_header) {
        start_table(reader, &row);
        *role = TDB_LINE_HEADER;
        return TDB_OK;
    }
    if (is_comment || !reader->in_table) {
        *role = is_comment ? TDB_LINE_EMPTY : TDB_LINE_OTHER;
        return TDB_OK;
    }
    TDB_TRY(tdb_split_row(line->text, reader->columns.separator, &row, sink->error));
    /* In a log, words between blanks such as "Sweeping M N K" may only look like a header. */
    if (sink->is_log && reader->columns.separator == TDB_BLANKS && !reader->has_rows &&
        (row.count != reader->columns.count || tdb_row_is_open(&row))) {
        *role = TDB_LINE_OTHER;
        return TDB_OK;
    }
    reader->has_rows = true;
    reader->open_line = *line;
    return tdb_row_is_open(&row) ? keep_open(reader, line->text, sink->error)
                                 : read_cells(reader, &row, sink);
}

tdb_status tdb_table_reader_end(tdb_table_reader *reader, tdb_status status, tdb_error *error) {
    status = status == TDB_OK && reader->open_row.size > 0 ? fail_open_row(reader, error) : status;
    tdb_buffer_free(&reader->open_row);
    return status;
}
