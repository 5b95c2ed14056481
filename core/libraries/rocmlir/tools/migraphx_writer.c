/* Writes measured winners as a tuning database of MIGraphX. */
#include <inttypes.h>

#include "libraries/best/lookup/measured.h"
#include "libraries/rocmlir/tools/writer.h"
#include "model/device.h"
#include "support/lines.h"
#include "support/names.h"
#include "workloads/rocmlir_flags.h"

typedef struct {
    const tdb_export *job;
    tdb_names keys;
    tdb_buffer key;
    tdb_buffer out;
    tdb_buffer kept;
    size_t left_out_count;
} migraphx_writer;

/* MIGraphX knows no quoting, and a spreadsheet must find no formula. */
static tdb_status check_cell(const char *text, tdb_error *error) {
    return tdb_is_letter(text[0]) ? TDB_OK
                                  : TDB_FAIL(error, TDB_ERROR_INPUT,
                                             "'%s' starts with no letter, as every arch and "
                                             "perfconfig does, and is not written",
                                             text);
}

static tdb_status add_problem(migraphx_writer *writer, const tdb_measured *measured,
                              size_t number) {
    const tdb_table_info *table = &measured->table->info;
    /* MIGraphX compares whole keys, and its arch has the device's features in it. */
    const char *arch =
        writer->job->arch && strchr(writer->job->arch, ':') ? writer->job->arch : table->arch;
    tdb_problem problem;
    tdb_measured_problem(measured, number, &problem);
    tdb_buffer_truncate(&writer->key, 0);
    tdb_buffer_format(&writer->key, "%s\t%" PRIu32 "\t", arch, table->cus);
    bool is_new = false;
    if (tdb_rocmlir_configs_write(&problem, &writer->key) && table->cus != 0) {
        TDB_TRY(tdb_buffer_status(&writer->key, writer->job->error));
        TDB_TRY(tdb_names_add_new(&writer->keys, tdb_buffer_text(&writer->key), &is_new,
                                  writer->job->error));
    }
    if (is_new) {
        const uint32_t winner = tdb_timing_at(tdb_measured_timings(measured, number), 0).config;
        const char *config = tdb_table_config(measured->table, winner);
        TDB_TRY(check_cell(arch, writer->job->error));
        TDB_TRY(check_cell(config, writer->job->error));
        tdb_buffer_format(&writer->out, "%s\t%s\n", writer->key.bytes, config);
    }
    writer->left_out_count += !is_new;
    return TDB_OK;
}

/* A line is a key of three fields or more, and then its perfconfig. */
static tdb_status keep_line(void *state, const tdb_line *line) {
    migraphx_writer *writer = state;
    const tdb_text text = tdb_text_trim(line->text);
    tdb_text key = text;
    while (key.length > 0 && key.start[key.length - 1] != '\t') {
        key.length--;
    }
    key = tdb_text_trim(key);
    if (text.length > 0 && text.start[0] != '#' && tdb_find_gfx(key) == key.length) {
        return TDB_FAIL(writer->job->error, TDB_ERROR_INPUT,
                        "this is no line of a tuning database, so the file is not updated. Choose "
                        "another name");
    }
    if (text.length > 0 && tdb_names_find(&writer->keys, key) == TDB_NO_NAME) {
        tdb_buffer_add_text(&writer->kept, text);
        tdb_buffer_add_letter(&writer->kept, '\n');
    }
    return TDB_OK;
}

/* An existing database keeps its other entries. */
static tdb_status save(migraphx_writer *writer) {
    const tdb_export *job = writer->job;
    if (!tdb_is_standard_output(job->path) &&
        job->host->inspect(job->host->context, job->path) == TDB_PATH_FILE) {
        TDB_TRY(tdb_read_lines(job->host, job->path, keep_line, writer, job->error));
    }
    TDB_TRY(tdb_buffer_status(&writer->out, job->error));
    tdb_buffer_add_text(&writer->kept, tdb_buffer_text(&writer->out));
    return tdb_host_save(job->host, job->path, &writer->kept, job->error);
}

static tdb_status write_file(migraphx_writer *writer) {
    const tdb_export *job = writer->job;
    for (size_t position = 0; position < tdb_table_count(job->db); position++) {
        const tdb_table *table = tdb_table_of(tdb_table_at(job->db, position));
        tdb_measured measured = {.problem_count = 0};
        if (tdb_table_is_measured(table)) {
            TDB_TRY(tdb_measured_open(table, &measured, job->error));
        }
        for (size_t number = 0; number < measured.problem_count; number++) {
            TDB_TRY(add_problem(writer, &measured, number));
        }
    }
    if (writer->left_out_count > 0) {
        tdb_host_tell(job->host,
                      "tunedb: warning: %zu problem%s left out: a key needs a CU count and "
                      "symmetric padding, and cannot tell products apart",
                      writer->left_out_count, tdb_plural(writer->left_out_count));
    }
    if (writer->keys.count == 0) {
        return TDB_FAIL(
            job->error, TDB_ERROR_INPUT,
            "the sources have no measured winners to export. Make some with `tunedb gen`");
    }
    tdb_host_tell(job->host,
                  "tunedb: warning: the MIGraphX of ROCm 6.4 to 7.2 ignores this file. It obeys "
                  "the one of --format migraphx-cache");
    return save(writer);
}

tdb_status tdb_rocmlir_write_migraphx(const tdb_export *job) {
    migraphx_writer writer = {.job = job};
    const tdb_status status = write_file(&writer);
    tdb_names_free(&writer.keys);
    tdb_buffer_free(&writer.key);
    tdb_buffer_free(&writer.out);
    tdb_buffer_free(&writer.kept);
    return status;
}
