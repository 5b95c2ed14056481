/* Reads a .debug file line by line, and forgives a last line that was cut. */
#include "generate/debug_reader.h"

#include <inttypes.h>

#include "generate/declarations.h"
#include "support/escape.h"
#include "support/lines.h"

typedef struct {
    const tdb_host *host;
    tdb_debug_options options;
    tdb_measurements *measurements;
    tdb_error *error;
    tdb_debug_columns columns;
    bool has_header;
    size_t title_count;
    tdb_row row;
    /* The shared cells of every row so far under this header, and what each stands for. */
    tdb_names keys;
    tdb_buffer meanings; /* of tdb_measurement */
    tdb_buffer key;
    char last_cell[64];  /* of the row before */
    tdb_line short_line; /* forgiven only if it turns out to be the last; number 0 for none */
} debug_reader;

tdb_run_status tdb_debug_row_status(const tdb_debug_row *row) {
    const tdb_run_status named =
        tdb_run_status_parse(tdb_debug_cell(row->columns, row->cells, TDB_COLUMN_STATUS));
    if (row->measurement.tflops > 0) {
        return TDB_RAN_OK;
    }
    return named == TDB_RAN_OK || named == TDB_RAN_COUNT ? TDB_RAN_INVALID : named;
}

bool tdb_debug_row_is_verified(const tdb_debug_row *row) {
    bool verified = false;
    tdb_text_to_flag(tdb_debug_cell(row->columns, row->cells, TDB_COLUMN_VERIFIED), &verified);
    return verified;
}

static tdb_status add_origin(debug_reader *reader, const tdb_line *line, uint32_t *origin) {
    tdb_text name = tdb_text_of(tdb_path_name(line->file));
    name.length -= tdb_text_ends_with(name, ".gz") ? strlen(".gz") : 0;
    tdb_buffer text = {0};
    tdb_escape_terminal(&text, name);
    for (tdb_debug_column column = TDB_COLUMN_BACKEND; column < TDB_COLUMN_COUNT; column++) {
        const tdb_text cell = tdb_debug_cell(&reader->columns, &reader->row, column);
        tdb_buffer_add_string(&text, cell.length > 0 ? ", " : "");
        tdb_escape_terminal(&text, cell);
    }
    const tdb_status status = text.failed
                                  ? TDB_FAIL_MEMORY(reader->error)
                                  : tdb_names_add(&reader->measurements->origins,
                                                  tdb_buffer_text(&text), origin, reader->error);
    tdb_buffer_free(&text);
    return status;
}

static tdb_status learn_key(debug_reader *reader, const tdb_line *line, uint32_t *number) {
    const tdb_text backend = tdb_debug_cell(&reader->columns, &reader->row, TDB_COLUMN_BACKEND);
    if (!reader->options.allow_emulated && tdb_text_names(backend, "cpu " TDB_STAND_IN_BACKEND)) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT,
                        "this row was %s, so its speed says nothing of a GPU. --allow-emulated "
                        "uses it anyway",
                        tdb_text_names(backend, "cpu") ? "emulated on a CPU"
                                                       : "timed by the stand-in's made-up clock");
    }
    tdb_measurement meaning = {0};
    TDB_TRY(tdb_debug_read_subject(&reader->columns, &reader->row, reader->measurements,
                                   &meaning.subject, reader->error));
    TDB_TRY(add_origin(reader, line, &meaning.origin));
    const tdb_text hash = tdb_debug_cell(&reader->columns, &reader->row, TDB_COLUMN_KERNEL_HASH);
    TDB_TRY(hash.length > 0 ? tdb_measurements_add_version(reader->measurements, meaning.subject,
                                                           hash, reader->error)
                            : TDB_OK);
    tdb_buffer_add(&reader->meanings, &meaning, sizeof meaning);
    TDB_TRY(tdb_buffer_status(&reader->meanings, reader->error));
    return tdb_names_add(&reader->keys, tdb_buffer_text(&reader->key), number, reader->error);
}

/* The number of the row's shared cells, or TDB_NO_NAME when they are new. */
static tdb_status find_key(debug_reader *reader, tdb_text line, uint32_t *number) {
    TDB_TRY(tdb_split_row(line, reader->columns.problem.separator, &reader->row, reader->error));
    tdb_buffer_truncate(&reader->key, 0);
    const uint8_t *shared = reader->columns.shared;
    const tdb_text *cells = reader->row.cells;
    for (size_t first = 0;
         first < reader->columns.shared_count && shared[first] < reader->row.count;) {
        /* Neighbouring cells go in as one piece. */
        size_t last = first;
        while (last + 1 < reader->columns.shared_count && shared[last + 1] == shared[last] + 1 &&
               shared[last + 1] < reader->row.count) {
            last++;
        }
        const char *start = cells[shared[first]].start;
        tdb_buffer_add(&reader->key, start,
                       (size_t)(cells[shared[last]].start - start) + cells[shared[last]].length);
        tdb_buffer_add_letter(&reader->key, '\n');
        first = last + 1;
    }
    *number = tdb_names_find(&reader->keys, tdb_buffer_text(&reader->key));
    return tdb_buffer_status(&reader->key, reader->error);
}

static tdb_status add_config(debug_reader *reader, uint32_t *number) {
    const tdb_text config = tdb_debug_cell(&reader->columns, &reader->row, TDB_COLUMN_CONFIG);
    const uint32_t known = reader->measurements->configs.count;
    TDB_TRY(tdb_names_add(&reader->measurements->configs, config, number, reader->error));
    if (*number == known && (config.length >= TDB_CONFIG_SIZE || tdb_text_has_controls(config))) {
        return TDB_FAIL(
            reader->error, TDB_ERROR_INPUT,
            "PerfConfig is longer than the limit of %d bytes, or has a control character",
            TDB_CONFIG_SIZE - 1);
    }
    return TDB_OK;
}

static tdb_status add_row(debug_reader *reader, const tdb_line *line, uint32_t key) {
    TDB_TRY(tdb_columns_check_width(&reader->columns.problem, &reader->row, reader->error));
    if (key == TDB_NO_NAME) {
        TDB_TRY(learn_key(reader, line, &key));
    }
    tdb_measurement measurement = TDB_ITEMS(tdb_measurement, reader->meanings)[key];
    TDB_TRY(tdb_debug_read_outcome(&reader->columns, &reader->row, &measurement, reader->error));
    if (measurement.tflops > 0 &&
        tdb_debug_cell(&reader->columns, &reader->row, TDB_COLUMN_CONFIG).length == 0) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT, "the row has a speed but no PerfConfig");
    }
    TDB_TRY(add_config(reader, &measurement.config));
    const tdb_text parameters =
        tdb_debug_cell(&reader->columns, &reader->row, TDB_COLUMN_PARAMETERS);
    if (parameters.length > 0) {
        TDB_TRY(tdb_declare(reader->measurements,
                            tdb_debug_cell(&reader->columns, &reader->row, TDB_COLUMN_KERNEL),
                            parameters, reader->error));
    }
    tdb_text_copy(reader->row.cells[reader->row.count - 1], reader->last_cell,
                  sizeof reader->last_cell);
    if (reader->options.visit != NULL) {
        const tdb_debug_row row = {measurement, &reader->columns, &reader->row, line->number};
        return reader->options.visit(reader->options.state, &row);
    }
    return tdb_measurements_add(reader->measurements, &measurement, reader->error);
}

static size_t decimals_of(tdb_text number) {
    const size_t point = tdb_text_find(number, tdb_text_contains(number, ".") ? "." : ",");
    return point < number.length ? number.length - point - 1 : 0;
}

/* Editors drop a file's last line end. Such a row is believed when it ends as the one before it
 * does: in the same text, or in a number with no fewer decimals. */
static bool looks_whole(const debug_reader *reader) {
    const tdb_text before = tdb_text_of(reader->last_cell);
    const tdb_text last = reader->row.cells[reader->row.count - 1];
    double number = 0;
    if (reader->row.count < reader->columns.problem.count) {
        return false;
    }
    if (!tdb_text_to_real(last, &number)) {
        return last.length > 0 && tdb_text_equal(last, before);
    }
    return decimals_of(last) > 0 && decimals_of(last) >= decimals_of(before);
}

static tdb_status pass_over_title(debug_reader *reader, tdb_text line) {
    if (tdb_text_contains(line, "testVector")) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT,
                        "this is tuningRunner's file of winners. Give the .debug file beside it, "
                        "which --debug writes");
    }
    if (!tdb_text_starts_with(line, "#") && ++reader->title_count > TDB_MAX_TITLE_LINES) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT,
                        "no header so far names a problem's sizes. A .debug file has columns such "
                        "as DataType, Chip, M, K, N, PerfConfig and TFlops");
    }
    return TDB_OK;
}

static tdb_status read_line(void *state, const tdb_line *line) {
    debug_reader *reader = state;
    if (tdb_is_empty_row(line->text)) {
        return TDB_OK;
    }
    if (reader->short_line.number != 0) {
        return tdb_blame(
            TDB_FAIL(reader->error, TDB_ERROR_INPUT,
                     "the row has too few cells for its header. Remove it if it was cut short"),
            reader->error, line->file, reader->short_line.number);
    }
    uint32_t key = TDB_NO_NAME;
    if (reader->has_header) {
        TDB_TRY(find_key(reader, line->text, &key));
    }
    const tdb_text trimmed = tdb_text_trim(line->text);
    if (reader->has_header && tdb_text_starts_with(trimmed, "#")) {
        return TDB_OK;
    }
    bool is_header = false;
    if (key == TDB_NO_NAME && line->ended) {
        TDB_TRY(tdb_debug_read_header(line->text, &reader->columns, &is_header, reader->error));
    }
    if (is_header) {
        reader->has_header = true;
        tdb_names_free(&reader->keys);
        tdb_buffer_truncate(&reader->meanings, 0);
        return TDB_OK;
    }
    if (!reader->has_header) {
        return pass_over_title(reader, trimmed);
    }
    if (reader->row.count < reader->columns.needed_count ||
        (!line->ended && !looks_whole(reader))) {
        reader->short_line = *line;
        return TDB_OK;
    }
    return add_row(reader, line, key);
}

tdb_status tdb_read_debug_file(const tdb_host *host, const char *path, tdb_debug_options options,
                               tdb_measurements *measurements, tdb_error *error) {
    debug_reader reader = {host, options, measurements, .error = error};
    measurements->file_count++;
    const tdb_status status = tdb_read_lines_with(
        host, path, (tdb_line_options){options.json, .opening = "{"}, read_line, &reader, error);
    tdb_names_free(&reader.keys);
    tdb_buffer_free(&reader.meanings);
    tdb_buffer_free(&reader.key);
    TDB_TRY(status);
    if (reader.short_line.number != 0) {
        tdb_host_tell(host,
                      "tunedb: warning: %s:%" PRIu64 ": the last line, at byte %" PRIu64
                      ", is cut short and left out. If it is whole, end it with a line break",
                      reader.short_line.file, reader.short_line.number, reader.short_line.offset);
    }
    if (!reader.has_header && reader.title_count > 0) {
        reader.title_count = TDB_MAX_TITLE_LINES;
        return tdb_blame(pass_over_title(&reader, tdb_text_of("")), error, path, 0);
    }
    if (!reader.has_header && (options.json == NULL || options.json->size == 0)) {
        tdb_host_tell(host, "tunedb: warning: %s: the file is empty", path);
    }
    return TDB_OK;
}
