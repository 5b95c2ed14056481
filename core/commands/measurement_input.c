#include "commands/measurement_input.h"

#include <stdlib.h>

#include "generate/debug_reader.h"

tdb_status tdb_read_cover_options(const tdb_invocation *run, tdb_cover_options *options) {
    *options = (tdb_cover_options){.threshold = TDB_DEFAULT_THRESHOLD};
    const char *text = tdb_argument(run, "th");
    if (text != NULL && (!tdb_text_to_real(tdb_text_of(text), &options->threshold) ||
                         options->threshold <= 0 || options->threshold > 1)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--th takes a share above 0 and at most 1, such as 0.93, not '%s'", text);
    }
    return tdb_number_argument(run, "max-nodes", 1, UINT32_MAX, &options->node_limit);
}

static tdb_status read_all(tdb_invocation *run, const tdb_db *base, tdb_measurements *measurements,
                           tdb_dataset *dataset) {
    if (run->operands.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "give one or more .debug files; - is standard input");
    }
    const tdb_debug_options options = {.allow_emulated =
                                           tdb_argument(run, "allow-emulated") != NULL};
    qsort(run->operands.items, run->operands.count, sizeof *run->operands.items,
          tdb_compare_strings);
    for (size_t position = 0; position < run->operands.count; position++) {
        TDB_TRY(tdb_read_debug_file(run->host, run->operands.items[position], options, measurements,
                                    run->error));
    }
    if (base != NULL) {
        TDB_TRY(tdb_measurements_add_database(measurements, base, run->error));
    }
    return tdb_dataset_build(run->host, measurements, tdb_argument(run, "no-splitk") != NULL,
                             &run->arena, dataset, run->error);
}

tdb_status tdb_read_dataset(tdb_invocation *run, const tdb_db *base, tdb_dataset *dataset) {
    tdb_measurements measurements = {0};
    const tdb_status status = read_all(run, base, &measurements, dataset);
    tdb_measurements_free(&measurements);
    TDB_TRY(status);
    for (size_t position = 0; position < dataset->group_count; position++) {
        if (dataset->groups[position].has_new_rows) {
            return TDB_OK;
        }
    }
    return TDB_FAIL(run->error, TDB_ERROR_INPUT, "the files have no row of a config that ran");
}
