#include "workloads/problems.h"

#include "support/lines.h"
#include "workloads/bench_lines.h"
#include "workloads/columns.h"
#include "workloads/primitives.h"
#include "workloads/rocmlir_configs.h"
#include "workloads/short_form.h"

enum {
    MAX_TITLE_LINES = 20,
    MAX_LINES_IN_A_ROW = 50,
};

static const struct {
    bool (*recognises)(tdb_text line);
    tdb_status (*read)(tdb_text line, tdb_record_sink *sink);
} dialects[] = {
    {tdb_bench_line_recognises, tdb_bench_line_read},
    {tdb_rocmlir_configs_recognises, tdb_rocmlir_configs_read},
    {tdb_short_form_recognises, tdb_short_form_read},
};

/* Removes a comment, and the quotes and empty cells that a spreadsheet adds to a line. */
static tdb_text bare_line(tdb_text line) {
    line = tdb_text_trim(tdb_text_take(&line, '#'));
    while (line.length > 0 && strchr(",;", line.start[line.length - 1]) != NULL) {
        line.length--;
    }
    const bool quoted = line.length >= 2 && (line.start[0] == '"' || line.start[0] == '\'') &&
                        line.start[line.length - 1] == line.start[0];
    return tdb_text_trim(quoted ? (tdb_text){line.start + 1, line.length - 2} : line);
}

tdb_status tdb_read_problem_line(tdb_text line, tdb_record_sink *sink) {
    line = bare_line(line);
    for (size_t position = 0; position < TDB_COUNT(dialects); position++) {
        if (dialects[position].recognises(line)) {
            return dialects[position].read(line, sink);
        }
    }
    tdb_text rest = line;
    if (tdb_is_algorithm(tdb_text_take_word(&rest), sink->algorithms)) {
        return tdb_short_form_read(line, sink);
    }
    return TDB_FAIL(sink->error, TDB_ERROR_INPUT,
                    "'%.*s' is not a problem. Write one like 'gemm f16 m=1024 n=1024 k=1024' or, "
                    "for an algorithm that the sources have, 'scan int'; a "
                    "hipblaslt-bench or rocblas-bench line, a line of a rocMLIR configs file, or a "
                    "table with columns such as m, n and k",
                    TDB_SHOWN(line));
}

typedef struct {
    tdb_record_sink *sink;
    tdb_columns columns;
    bool in_table;
    bool started;
    /* Lines that cannot be read are forgiven as titles if a header follows. */
    tdb_error first_title;
    size_t title_count;
    /* A row whose quoted cell has a line break in it, so far. */
    tdb_buffer open_row;
    tdb_line open_line;
} file_reader;

static tdb_status fail_title(const file_reader *reader) {
    *reader->sink->error = reader->first_title;
    return reader->first_title.status;
}

static tdb_status read_outside_table(file_reader *reader, const tdb_line *line) {
    const tdb_status status = tdb_read_problem_line(line->text, reader->sink);
    if (reader->started) {
        return status;
    }
    if (status != TDB_ERROR_INPUT) {
        reader->started = true;
        return reader->title_count > 0 ? fail_title(reader) : status;
    }
    if (reader->title_count++ == 0) {
        tdb_error_locate(reader->sink->error, line->file, line->number);
        reader->first_title = *reader->sink->error;
    }
    return reader->title_count > MAX_TITLE_LINES ? fail_title(reader) : TDB_OK;
}

static tdb_status keep_open(file_reader *reader, tdb_text line) {
    tdb_buffer_add_text(&reader->open_row, line);
    tdb_buffer_add_letter(&reader->open_row, ' ');
    return tdb_buffer_status(&reader->open_row, reader->sink->error);
}

static tdb_status read_cells(file_reader *reader, const tdb_row *row) {
    tdb_draft draft;
    TDB_TRY(tdb_columns_read_row(&reader->columns, row, &draft, reader->sink->error));
    return tdb_sink_draft(reader->sink, &draft, tdb_text_of(""));
}

static tdb_status fail_open_row(const file_reader *reader) {
    tdb_error *error = reader->sink->error;
    return tdb_blame(
        TDB_FAIL(error, TDB_ERROR_INPUT, "a quote opens in this row, and never closes"), error,
        reader->open_line.file, reader->open_line.number);
}

static tdb_status continue_row(file_reader *reader, const tdb_line *line) {
    if (line->number - reader->open_line.number > MAX_LINES_IN_A_ROW) {
        return fail_open_row(reader);
    }
    tdb_row row;
    TDB_TRY(keep_open(reader, line->text));
    TDB_TRY(tdb_split_row(tdb_buffer_text(&reader->open_row), reader->columns.separator, &row,
                          reader->sink->error));
    if (tdb_row_is_open(&row)) {
        return TDB_OK;
    }
    TDB_TRY(read_cells(reader, &row));
    tdb_buffer_truncate(&reader->open_row, 0);
    return TDB_OK;
}

static tdb_status read_line(void *state, const tdb_line *line) {
    file_reader *reader = state;
    if (reader->open_row.size > 0) {
        return continue_row(reader, line);
    }
    tdb_error *error = reader->sink->error;
    const tdb_text trimmed = tdb_text_trim(line->text);
    /* A first column may be named "#". */
    const bool is_comment = tdb_text_starts_with(trimmed, "#");
    if (tdb_is_empty_row(trimmed) ||
        (is_comment && (trimmed.length < 2 || trimmed.start[1] != tdb_find_separator(trimmed) ||
                        trimmed.start[1] == TDB_BLANKS))) {
        return TDB_OK;
    }
    tdb_row row;
    bool is_header = false;
    TDB_TRY(tdb_columns_read_header(line->text, &reader->columns, &row, &is_header, error));
    if (is_header) {
        reader->in_table = true;
        reader->title_count = 0;
    }
    if (is_header || is_comment) {
        return TDB_OK;
    }
    if (!reader->in_table) {
        return read_outside_table(reader, line);
    }
    TDB_TRY(tdb_split_row(line->text, reader->columns.separator, &row, error));
    reader->open_line = *line;
    return tdb_row_is_open(&row) ? keep_open(reader, line->text) : read_cells(reader, &row);
}

tdb_status tdb_read_problem_file(const tdb_host *host, const char *path, tdb_record_sink *sink) {
    file_reader reader = {.sink = sink};
    const tdb_status status = tdb_read_lines(host, path, read_line, &reader, sink->error);
    const bool is_open = reader.open_row.size > 0;
    tdb_buffer_free(&reader.open_row);
    TDB_TRY(status);
    if (is_open) {
        return fail_open_row(&reader);
    }
    return reader.title_count > 0 ? fail_title(&reader) : TDB_OK;
}

typedef struct {
    tdb_problem *problem;
    size_t count;
} single_problem;

static tdb_status keep_single(void *state, const tdb_record *record) {
    single_problem *single = state;
    *single->problem = record->problem;
    single->count++;
    return TDB_OK;
}

tdb_status tdb_problem_parse(const char *text, tdb_problem *problem, tdb_error *error) {
    single_problem single = {problem, 0};
    tdb_record_sink sink = {.arch = "", .visit = keep_single, .state = &single, .error = error};
    TDB_TRY(tdb_read_problem_line(tdb_text_of(text), &sink));
    if (single.count != 1) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the line stands for %zu problems. Give its type and every flag",
                        single.count);
    }
    return TDB_OK;
}
