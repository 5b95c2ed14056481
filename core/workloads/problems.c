/* Reads a problem, or a file of them, and fails on any line that is none. */
#include "workloads/problems.h"

#include "support/lines.h"
#include "workloads/scanner.h"
#include "workloads/table_reader.h"

static tdb_status read_records(const tdb_scanner *scanner, tdb_text line, tdb_record_sink *sink) {
    const tdb_found_record found = tdb_find_record(scanner, line);
    for (tdb_found_record each = found; each.dialect != NULL;
         each = tdb_find_next_record(scanner, each)) {
        TDB_TRY(each.dialect->read(each.text, sink));
    }
    if (found.dialect != NULL) {
        return TDB_OK;
    }
    line = tdb_whole_line_text(line);
    return TDB_FAIL(sink->error, TDB_ERROR_INPUT,
                    "'%.*s' is not a problem. Write one like 'gemm f16 m=1024 n=1024 k=1024' or, "
                    "for an algorithm that the sources have, 'scan int'; a "
                    "hipblaslt-bench or rocblas-bench line, a line of a rocMLIR configs file, or a "
                    "table with columns such as m, n and k",
                    TDB_SHOWN(line));
}

tdb_status tdb_read_problem_line(tdb_text line, tdb_record_sink *sink) {
    tdb_scanner scanner;
    tdb_scanner_init(&scanner, sink->algorithms);
    return read_records(&scanner, line, sink);
}

typedef struct {
    tdb_record_sink *sink;
    tdb_scanner scanner;
    tdb_table_reader table;
    bool started;
    /* Lines that cannot be read are forgiven as titles if a header follows. */
    tdb_error first_title;
    size_t title_count;
} file_reader;

static tdb_status fail_title(const file_reader *reader) {
    *reader->sink->error = reader->first_title;
    return reader->first_title.status;
}

static bool may_be_title(const file_reader *reader, tdb_text line) {
    const tdb_found_record found = tdb_find_record(&reader->scanner, line);
    return found.dialect == NULL || found.may_be_prose;
}

static tdb_status read_outside_table(file_reader *reader, const tdb_line *line) {
    const tdb_status status = read_records(&reader->scanner, line->text, reader->sink);
    if (reader->started) {
        return status;
    }
    if (status != TDB_ERROR_INPUT || !may_be_title(reader, line->text)) {
        reader->started = true;
        return reader->title_count > 0 ? fail_title(reader) : status;
    }
    if (reader->title_count++ == 0) {
        tdb_error_locate(reader->sink->error, line->file, line->number);
        reader->first_title = *reader->sink->error;
    }
    return reader->title_count > TDB_MAX_TITLE_LINES ? fail_title(reader) : TDB_OK;
}

static tdb_status read_line(void *state, const tdb_line *line) {
    file_reader *reader = state;
    tdb_line_role role = TDB_LINE_OTHER;
    TDB_TRY(tdb_table_reader_take(&reader->table, line, reader->sink, &role));
    reader->title_count = role == TDB_LINE_HEADER ? 0 : reader->title_count;
    return role == TDB_LINE_OTHER ? read_outside_table(reader, line) : TDB_OK;
}

tdb_status tdb_read_problem_file(const tdb_host *host, const char *path, tdb_record_sink *sink) {
    file_reader reader = {.sink = sink};
    tdb_scanner_init(&reader.scanner, sink->algorithms);
    const tdb_status status = tdb_read_lines(host, path, read_line, &reader, sink->error);
    TDB_TRY(tdb_table_reader_end(&reader.table, status, sink->error));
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
