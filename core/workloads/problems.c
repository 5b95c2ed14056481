/* Reads a problem, or a file of them, and fails on any line that is none. */
#include "workloads/problems.h"

#include "workloads/entries.h"
#include "workloads/problem_cache.h"
#include "workloads/table_reader.h"

static tdb_status read_records(const tdb_scanner *scanner, tdb_text line, tdb_found_record found,
                               tdb_record_sink *sink) {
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
    return read_records(&scanner, line, tdb_find_record(&scanner, line), sink);
}

typedef struct {
    tdb_record_sink *sink;
    tdb_scanner scanner;
    tdb_entry_reader entries;
    tdb_table_reader table;
    bool is_from_program; /* it has a library's records or table, and so may have other output */
    /* Lines with no record are forgiven in a program's output, and as titles above a header. */
    tdb_error first_other;
    size_t other_count;
    size_t record_count;
} file_reader;

static tdb_status read_outside_table(file_reader *reader, const tdb_entry *entry) {
    const tdb_found_record found = entry->found;
    tdb_record_sink *sink = reader->sink;
    const tdb_status status = read_records(&reader->scanner, entry->line.text, found, sink);
    if (status != TDB_ERROR_INPUT || (found.dialect != NULL && !found.may_be_prose)) {
        reader->is_from_program |= found.dialect != NULL && found.dialect->marker != NULL;
        reader->record_count++;
        return status;
    }
    if (reader->other_count++ == 0) {
        tdb_error_locate(sink->error, entry->line.file, entry->line.number);
        reader->first_other = *sink->error;
    }
    return TDB_OK;
}

static tdb_status read_entry(void *state, const tdb_entry *entry) {
    file_reader *reader = state;
    tdb_line_role role = TDB_LINE_OTHER;
    reader->sink->is_joined = entry->is_joined;
    if (!tdb_entry_is_record(entry) || reader->table.open_row.size > 0) {
        TDB_TRY(tdb_table_reader_take(&reader->table, &entry->line, reader->sink, &role));
    }
    if (role == TDB_LINE_HEADER) {
        reader->is_from_program |= reader->table.layout.caller != NULL;
        const bool are_titles =
            reader->record_count == 0 && reader->other_count <= TDB_MAX_TITLE_LINES;
        reader->other_count = are_titles ? 0 : reader->other_count;
    }
    return role == TDB_LINE_OTHER ? read_outside_table(reader, entry) : TDB_OK;
}

static tdb_status read_line(void *state, const tdb_line *line) {
    return tdb_entry_reader_take(state, line);
}

static tdb_status read_cache_entry(void *state, const tdb_cache_entry *entry) {
    file_reader *reader = state;
    tdb_record_sink *sink = reader->sink;
    if (!tdb_is_mlir_entry(entry)) {
        sink->other_calls++;
        return TDB_OK;
    }
    return tdb_blame(tdb_read_problem_line(entry->line.text, sink), sink->error, entry->line.file,
                     entry->line.number);
}

tdb_status tdb_read_problem_file(const tdb_host *host, const char *path, tdb_record_sink *sink) {
    file_reader reader = {.sink = sink,
                          .entries = {&reader.scanner, read_entry, &reader, .error = sink->error}};
    tdb_scanner_init(&reader.scanner, sink->algorithms);
    sink->is_file = true;
    tdb_buffer json = {0};
    const tdb_line_options options = {&json, .opening = TDB_PROBLEM_CACHE_OPENING};
    tdb_status status =
        tdb_read_lines_with(host, path, options, read_line, &reader.entries, sink->error);
    if (status == TDB_OK && json.size > 0) {
        status = tdb_read_problem_cache(tdb_buffer_text(&json), tdb_input_name(path),
                                        read_cache_entry, &reader, sink->error);
    }
    tdb_buffer_free(&json);
    status = tdb_entry_reader_end(&reader.entries, status);
    status = tdb_table_reader_end(&reader.table, status, sink->error);
    const bool is_first_fault = status == TDB_OK || status == TDB_ERROR_INPUT;
    if (reader.other_count > 0 && !reader.is_from_program && is_first_fault) {
        *sink->error = reader.first_other;
        return reader.first_other.status;
    }
    sink->other_lines += reader.other_count;
    return status;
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
