#include <inttypes.h>

#include "libraries/best/lookup/measured.h"
#include "libraries/rocmlir/tools/writer.h"
#include "support/names.h"
#include "workloads/rocmlir_configs.h"

typedef struct {
    const tdb_export *job;
    tdb_names keys;
    tdb_buffer key;
    tdb_buffer out;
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
    return tdb_host_save(job->host, job->path, &writer->out, job->error);
}

tdb_status tdb_rocmlir_write_migraphx(const tdb_export *job) {
    migraphx_writer writer = {.job = job};
    const tdb_status status = write_file(&writer);
    tdb_names_free(&writer.keys);
    tdb_buffer_free(&writer.key);
    tdb_buffer_free(&writer.out);
    return status;
}
