/* Follows a table's header and rows through the lines of a file. */
#include "workloads/table_reader.h"

#include "workloads/dialects.h"

enum {
    MAX_LINES_IN_A_ROW = 50
};

static tdb_status keep_open(tdb_table_reader *reader, tdb_text line, tdb_error *error) {
    tdb_buffer_add_text(&reader->open_row, line);
    tdb_buffer_add_letter(&reader->open_row, ' ');
    return tdb_buffer_status(&reader->open_row, error);
}

static tdb_status read_cells(tdb_table_reader *reader, const tdb_row *row, tdb_record_sink *sink) {
    return reader->repeats_a_problem
               ? TDB_NOTE(sink, "Where hipblaslt-bench timed several solutions of a problem, the "
                                "first was taken.")
               : tdb_table_read_row(&reader->layout, row, sink);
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
    TDB_TRY(tdb_split_row(tdb_buffer_text(&reader->open_row), reader->layout.columns.separator,
                          &row, sink->error));
    if (tdb_row_is_open(&row)) {
        return TDB_OK;
    }
    const tdb_status status = read_cells(reader, &row, sink);
    tdb_buffer_truncate(&reader->open_row, 0);
    return status;
}

/* hipblaslt-bench numbers the solutions that it times, as in "[0]:transA,transB". Gives the header
 * without that, and whether the solution is a later one. */
static tdb_text without_solution_number(tdb_text line, bool *is_later) {
    tdb_text rest = tdb_text_trim(line);
    const tdb_text mark = tdb_text_take(&rest, ':');
    uint64_t number = 0;
    const bool is_numbered =
        tdb_text_starts_with(mark, "[") && tdb_text_ends_with(mark, "]") &&
        tdb_text_to_unsigned((tdb_text){mark.start + 1, mark.length - 2}, 10, &number);
    *is_later = number > 0;
    return is_numbered ? rest : line;
}

static void find_owner(tdb_table_layout *layout, const char *file, const tdb_row *header,
                       const tdb_record_sink *sink) {
    layout->owner = NULL;
    for (const tdb_dialect *const *each = tdb_dialects; *each != NULL && !layout->owner; each++) {
        if ((*each)->claim_table != NULL &&
            (*each)->claim_table(file, header, sink, &layout->claimed)) {
            layout->owner = *each;
        }
    }
}

static tdb_status take_header(tdb_table_reader *reader, const tdb_line *line, tdb_record_sink *sink,
                              bool *is_header) {
    tdb_row header;
    bool is_later = false;
    TDB_TRY(tdb_columns_read_header(without_solution_number(line->text, &is_later),
                                    &reader->layout.columns, &header, is_header, sink->error));
    if (*is_header) {
        reader->in_table = true;
        reader->has_rows = false;
        reader->repeats_a_problem = is_later || reader->follows_winner;
        reader->follows_winner = false;
        find_owner(&reader->layout, line->file, &header, sink);
        TDB_TRY(tdb_table_layout_finish(&reader->layout, &header, reader->follows_version, sink));
    }
    return TDB_OK;
}

/* A first column may be named "#", and may label its rows "#1". */
static bool is_comment(const tdb_table_reader *reader, tdb_text line) {
    if (!tdb_text_starts_with(line, "#") || line.length < 2) {
        return tdb_text_is(line, "#");
    }
    const tdb_columns *columns = &reader->layout.columns;
    const bool has_labels =
        reader->in_table && columns->slots[columns->operation][0] == TDB_NO_SLOT;
    return !(has_labels && tdb_is_digit(line.start[1])) &&
           (line.start[1] != tdb_find_separator(line) || line.start[1] == TDB_BLANKS);
}

/* A program prints more than its table. In a log, words between blanks such as "Sweeping M N K" may
 * only look like a header. */
static bool is_other_output(const tdb_table_reader *reader, const tdb_row *row, bool is_log) {
    const tdb_columns *columns = &reader->layout.columns;
    if (reader->layout.caller != NULL) {
        const size_t column = reader->layout.transpose_column;
        return column >= row->count || !tdb_text_names(row->cells[column], "N T C");
    }
    return is_log && columns->separator == TDB_BLANKS && !reader->has_rows &&
           (row->count != columns->count || tdb_row_is_open(row));
}

static tdb_status take_row(tdb_table_reader *reader, const tdb_line *line, tdb_record_sink *sink,
                           tdb_line_role *role) {
    tdb_row row;
    TDB_TRY(tdb_split_row(line->text, reader->layout.columns.separator, &row, sink->error));
    if (is_other_output(reader, &row, sink->is_log)) {
        *role = TDB_LINE_OTHER;
        return TDB_OK;
    }
    reader->has_rows = true;
    reader->open_line = *line;
    return tdb_row_is_open(&row) ? keep_open(reader, line->text, sink->error)
                                 : read_cells(reader, &row, sink);
}

tdb_status tdb_table_reader_take(tdb_table_reader *reader, const tdb_line *line,
                                 tdb_record_sink *sink, tdb_line_role *role) {
    *role = TDB_LINE_ROW;
    if (reader->open_row.size > 0) {
        return continue_row(reader, line, sink);
    }
    const tdb_text trimmed = tdb_text_trim(line->text);
    if (tdb_is_empty_row(trimmed) || is_comment(reader, trimmed)) {
        *role = TDB_LINE_EMPTY;
        return TDB_OK;
    }
    reader->follows_version |= !reader->in_table && tdb_has_word(trimmed, "git version:");
    reader->follows_winner |= tdb_text_is(trimmed, "Winner:");
    bool is_header = false;
    TDB_TRY(take_header(reader, line, sink, &is_header));
    const bool is_labelled = trimmed.length > 1 && tdb_is_digit(trimmed.start[1]);
    if (is_header || (trimmed.start[0] == '#' && !is_labelled)) {
        *role = is_header ? TDB_LINE_HEADER : TDB_LINE_EMPTY;
        return TDB_OK;
    }
    *role = reader->in_table ? TDB_LINE_ROW : TDB_LINE_OTHER;
    return reader->in_table ? take_row(reader, line, sink, role) : TDB_OK;
}

tdb_status tdb_table_reader_end(tdb_table_reader *reader, tdb_status status, tdb_error *error) {
    status = status == TDB_OK && reader->open_row.size > 0 ? fail_open_row(reader, error) : status;
    tdb_buffer_free(&reader->open_row);
    reader->in_table = false;
    reader->follows_version = false;
    reader->follows_winner = false;
    return status;
}
