/* Reads the files of --configs. */
#include "job/config_list.h"

#include "job/spelling.h"
#include "support/cells.h"
#include "support/lines.h"

enum {
    MAX_CONFIGS = 1000000,
};

typedef struct {
    tdb_job *job;
    tdb_buffer configs; /* each followed by a line break, until the file turns out to be sound */
    size_t line_count;  /* since the header, or the start */
    tdb_error first_failure;
    char separator;                   /* 0 before a header */
    const char *names[TDB_MAX_CELLS]; /* of each column's parameter; "" for whole configs */
    tdb_buffer config;
} list_reader;

static const char *column_meaning(const tdb_kernel *kernel, tdb_text name) {
    const tdb_parameter *parameter = kernel != NULL ? tdb_kernel_parameter(kernel, name) : NULL;
    if (parameter != NULL) {
        return parameter->name;
    }
    return tdb_text_names(name, "config configs PerfConfig") ? "" : NULL;
}

static bool read_header(list_reader *reader, tdb_text line) {
    const char separator = tdb_find_separator(line);
    const char *names[TDB_MAX_CELLS] = {0};
    bool is_header = false;
    tdb_row row;
    if (tdb_text_contains(line, "=") || tdb_split_row(line, separator, &row, NULL) != TDB_OK) {
        return false;
    }
    for (size_t cell = 0; cell < row.count; cell++) {
        names[cell] = column_meaning(reader->job->kernel, row.cells[cell]);
        is_header |= names[cell] != NULL;
    }
    /* "my configs" is a title, and "--config 3" a config. */
    if (!is_header || (separator == TDB_BLANKS && row.count > 1 && reader->job->kernel == NULL)) {
        return false;
    }
    memcpy(reader->names, names, sizeof names);
    reader->separator = (char)(row.count == 1 && names[0][0] == '\0' ? '\t' : separator);
    return true;
}

/* A spreadsheet quotes a config that has commas, and may add empty cells around it. */
static tdb_text unwrap(tdb_text line) {
    while (line.length > 0 && strchr(",;\t", line.start[0]) != NULL) {
        line = tdb_text_from(line, 1);
    }
    while (line.length > 0 && strchr(",;\t", line.start[line.length - 1]) != NULL) {
        line.length--;
    }
    const bool quoted =
        line.length >= 2 && line.start[0] == '"' && line.start[line.length - 1] == '"';
    const tdb_text inside = quoted ? (tdb_text){line.start + 1, line.length - 2} : line;
    /* "a" "b" is two quoted words. */
    return tdb_text_trim(tdb_text_contains(inside, "\" \"") ? line : inside);
}

static tdb_status gather_config(list_reader *reader, tdb_text line, tdb_error *error) {
    tdb_buffer_truncate(&reader->config, 0);
    if (reader->separator == 0) {
        tdb_buffer_add_text(&reader->config, unwrap(line));
        return TDB_OK;
    }
    tdb_row row;
    TDB_TRY(tdb_split_row(line, reader->separator, &row, error));
    for (size_t cell = 0; cell < row.count; cell++) {
        const char *name = reader->names[cell];
        if (name != NULL && row.cells[cell].length > 0) {
            tdb_buffer_add_item(&reader->config, " ", name);
            tdb_buffer_add_string(&reader->config, name[0] != '\0' ? "=" : "");
            tdb_buffer_add_text(&reader->config, unwrap(row.cells[cell]));
        }
    }
    return TDB_OK;
}

static tdb_status add_config(list_reader *reader, tdb_text line, tdb_error *error) {
    const tdb_job *job = reader->job;
    TDB_TRY(gather_config(reader, line, error));
    if (reader->config.size == 0) {
        return tdb_buffer_status(&reader->config, error);
    }
    if (!tdb_job_owns_config(job, reader->config.bytes)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "'%.*s' is no config of %s",
                        TDB_SHOWN(tdb_buffer_text(&reader->config)), job->library->title);
    }
    TDB_TRY(tdb_spell_config(job, tdb_buffer_text(&reader->config), "in --configs",
                             &reader->configs, error));
    tdb_buffer_add_letter(&reader->configs, '\n');
    return TDB_OK;
}

/* What stands above the first header is a title, however it reads. */
static tdb_status read_line(void *state, const tdb_line *line) {
    list_reader *reader = state;
    const tdb_text text = tdb_text_trim(line->text);
    /* In a table, #N/A and its kin are a spreadsheet's errors. */
    const bool is_comment =
        tdb_text_starts_with(text, "#") &&
        (reader->separator == 0 || text.length == 1 || tdb_lower(text.start[1]) == text.start[1]);
    if (tdb_is_empty_row(text) || is_comment) {
        return TDB_OK;
    }
    const bool may_be_title = reader->separator == 0 && reader->line_count < TDB_MAX_TITLE_LINES;
    if ((may_be_title || reader->separator != 0) && read_header(reader, line->text)) {
        tdb_buffer_truncate(&reader->configs, may_be_title ? 0 : reader->configs.size);
        reader->first_failure.status = TDB_OK;
        return TDB_OK;
    }
    tdb_error *error = &reader->first_failure;
    if (++reader->line_count > MAX_CONFIGS) {
        tdb_error_set(error, TDB_ERROR_LIMIT, "there are more than the limit of %d configs",
                      MAX_CONFIGS);
    } else if (error->status == TDB_OK) {
        tdb_blame(add_config(reader, line->text, error), error, line->file, line->number);
    }
    *reader->job->run->error = *error;
    return may_be_title ? TDB_OK : error->status;
}

static tdb_status read_list(list_reader *reader, const char *path) {
    tdb_invocation *run = reader->job->run;
    TDB_TRY(tdb_read_lines(run->host, path, read_line, reader, run->error));
    TDB_TRY(reader->first_failure.status);
    if (reader->configs.size == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_INPUT, "the file has no config");
    }
    for (tdb_text rest = tdb_buffer_text(&reader->configs); rest.length > 0;) {
        uint32_t number = 0;
        TDB_TRY(
            tdb_names_add(&reader->job->configs, tdb_text_take(&rest, '\n'), &number, run->error));
    }
    return TDB_OK;
}

tdb_status tdb_read_config_lists(tdb_job *job) {
    tdb_strings paths;
    TDB_TRY(tdb_all_arguments(job->run, "configs", false, &paths));
    for (size_t position = 0; position < paths.count; position++) {
        list_reader reader = {.job = job};
        const tdb_status status = read_list(&reader, paths.items[position]);
        tdb_buffer_free(&reader.configs);
        tdb_buffer_free(&reader.config);
        TDB_TRY(tdb_blame(status, job->run->error, paths.items[position], 0));
    }
    return TDB_OK;
}
