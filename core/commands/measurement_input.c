/* Reads the files of `gen` and `eval`, and sends each row to its library. */
#include "commands/measurement_input.h"

#include <stdlib.h>

#include "generate/debug_reader.h"
#include "generate/declarations.h"
#include "generate/disputes.h"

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

tdb_status tdb_read_predictor_option(const tdb_invocation *run, bool *wants_forest_alone) {
    const char *name = tdb_argument(run, "predictor");
    *wants_forest_alone = name != NULL && tdb_text_names(tdb_text_of(name), "forest");
    if (name != NULL && !tdb_text_names(tdb_text_of(name), "networks network forest")) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--predictor takes networks or forest, not '%s'", name);
    }
    return TDB_OK;
}

typedef struct {
    tdb_invocation *run;
    tdb_revision *revision;
    tdb_measurements measurements;
    const char *path;
    tdb_buffer json;
    uint32_t plain_subject; /* the last that was found to be no such library's */
    /* The worker's rows for that library: each subject and config, and its latest_row. */
    tdb_names pairs;
    tdb_buffer latest;
} input;

typedef struct {
    size_t result;
    tdb_measurement measurement;
} latest_row;

/* A normal distribution's interquartile range, in standard deviations. */
#define SPREAD_IN_DEVIATIONS 1.349

static tdb_status need_revision(const input *state) {
    return state->revision != NULL ? TDB_OK
                                   : TDB_FAIL(state->run->error, TDB_ERROR_INPUT,
                                              "%s has one row for each type, and no lists to "
                                              "evaluate. `tunedb gen` takes its results",
                                              tdb_revising_tools()->title);
}

static tdb_result result_of(const input *state, const tdb_debug_row *row,
                            const tdb_subject *subject) {
    tdb_result result = {
        .config = tdb_arena_copy(&state->run->arena, tdb_names_at(&state->measurements.configs,
                                                                  row->measurement.config)),
        .tuner = "tunedb-worker",
        .origin = tdb_path_name(state->path),
        .speed = row->measurement.tflops,
        .variation = -1};
    tdb_debug_name_device(subject->arch, subject->product, 0, &result.device, NULL);
    result.problem = subject->problem;
    double spread = 0;
    if (tdb_text_to_real(tdb_debug_cell(row->columns, row->cells, TDB_COLUMN_SPREAD), &spread) &&
        spread < 1e6) {
        result.variation = spread / SPREAD_IN_DEVIATIONS;
    }
    return result;
}

static tdb_status add_result(input *state, const tdb_debug_row *row, const tdb_subject *subject) {
    tdb_error *error = state->run->error;
    TDB_TRY(need_revision(state));
    tdb_buffer *results = &state->revision->results;
    const uint32_t pair[] = {row->measurement.subject, row->measurement.config};
    uint32_t number = 0;
    TDB_TRY(
        tdb_names_add(&state->pairs, (tdb_text){(const char *)pair, sizeof pair}, &number, error));
    const tdb_result result = result_of(state, row, subject);
    if (number == TDB_ITEM_COUNT(latest_row, state->latest)) {
        tdb_buffer_add(&state->latest,
                       &(latest_row){TDB_ITEM_COUNT(tdb_result, *results), row->measurement},
                       sizeof(latest_row));
        tdb_buffer_add(results, &result, sizeof result);
    }
    TDB_TRY(result.config == NULL || state->latest.failed || results->failed
                ? TDB_FAIL_MEMORY(error)
                : TDB_OK);
    latest_row *latest = &TDB_ITEMS(latest_row, state->latest)[number];
    if (tdb_measurement_outranks(&row->measurement, &latest->measurement)) {
        latest->measurement = row->measurement;
        TDB_ITEMS(tdb_result, *results)[latest->result] = result;
    }
    return TDB_OK;
}

/* Only rows whose Kernel is the library's name are timings of that library. */
static tdb_status take_row(void *context, const tdb_debug_row *row) {
    input *state = context;
    if (row->measurement.subject != state->plain_subject) {
        const tdb_subject subject = tdb_subject_at(&state->measurements, row->measurement.subject);
        const tdb_operation operation = subject.problem.operation;
        const char *library = tdb_revising_tools()->name;
        if (tdb_operation_is_primitive(operation) &&
            tdb_text_names(tdb_text_of(subject.kernel), library)) {
            return add_result(state, row, &subject);
        }
        if (tdb_operation_describe(operation)->is_family) {
            return TDB_FAIL(state->run->error, TDB_ERROR_INPUT,
                            "only Kernel %s has rows of this operation", library);
        }
        state->plain_subject = row->measurement.subject;
    }
    return tdb_measurements_add(&state->measurements, &row->measurement, state->run->error);
}

static tdb_status read_file(input *state, const char *path) {
    tdb_invocation *run = state->run;
    const tdb_debug_options options = {tdb_argument(run, "allow-emulated") != NULL, take_row, state,
                                       &state->json};
    state->path = path;
    tdb_buffer_truncate(&state->json, 0);
    TDB_TRY(tdb_read_debug_file(run->host, path, options, &state->measurements, run->error));
    if (state->json.size == 0) {
        return TDB_OK;
    }
    TDB_TRY(tdb_blame(need_revision(state), run->error, path, 0));
    return tdb_revising_tools()->tuning.rows.read_results(state->revision, path,
                                                          tdb_buffer_text(&state->json));
}

typedef struct {
    const tdb_host *host;
    size_t count;
} dispute_teller;

static void tell_dispute(void *context, uint32_t subject, size_t file, const char *words) {
    (void)subject;
    (void)file;
    dispute_teller *teller = context;
    if (teller->count++ == 0) {
        tdb_host_tell(teller->host, "tunedb: warning: %s. " TDB_DISPUTE_RULE, words);
    }
}

static tdb_status read_files(input *state) {
    tdb_invocation *run = state->run;
    dispute_teller teller = {run->host, 0};
    size_t *ends = TDB_NEW(&run->arena, size_t, run->operands.count);
    TDB_TRY(ends != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    for (size_t position = 0; position < run->operands.count; position++) {
        TDB_TRY(read_file(state, run->operands.items[position]));
        ends[position] = TDB_ITEM_COUNT(tdb_measurement, state->measurements.rows);
    }
    TDB_TRY(tdb_visit_disputes(&state->measurements, run->operands.items, ends, run->operands.count,
                               tell_dispute, &teller, run->error));
    if (teller.count > 1) {
        tdb_host_tell(
            run->host,
            "tunedb: warning: the files differ on %zu winners in all, which `tunedb check` lists",
            teller.count);
    }
    return TDB_OK;
}

static tdb_status read_all(input *state, const tdb_db *base, tdb_dataset *dataset) {
    tdb_invocation *run = state->run;
    if (run->operands.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "give one or more files of measurements; - is standard input");
    }
    qsort(run->operands.items, run->operands.count, sizeof *run->operands.items,
          tdb_compare_strings);
    TDB_TRY(read_files(state));
    if (tdb_measurements_mix_versions(&state->measurements)) {
        tdb_host_tell(
            run->host,
            "tunedb: warning: rows of one problem and device differ in KernelHash, so timings of "
            "different versions of a kernel compete. Leave out the outdated rows");
    }
    if (base != NULL) {
        TDB_TRY(tdb_measurements_add_database(&state->measurements, base, run->error));
    }
    dataset->outdates_base = false;
    TDB_TRY(tdb_apply_declarations(run->host, &state->measurements, &dataset->outdates_base,
                                   run->error));
    return tdb_dataset_build(run->host, &state->measurements,
                             tdb_argument(run, "no-splitk") != NULL, &run->arena, dataset,
                             run->error);
}

tdb_status tdb_read_dataset(tdb_invocation *run, const tdb_db *base, tdb_revision *revision,
                            tdb_dataset *dataset) {
    input state = {run, revision, .plain_subject = TDB_NO_NAME};
    const tdb_status status = read_all(&state, base, dataset);
    tdb_measurements_free(&state.measurements);
    tdb_buffer_free(&state.json);
    tdb_names_free(&state.pairs);
    tdb_buffer_free(&state.latest);
    TDB_TRY(status);
    bool has_news = revision != NULL && revision->results.size > 0;
    for (size_t position = 0; position < dataset->group_count; position++) {
        has_news = has_news || dataset->groups[position].has_new_rows;
    }
    return has_news ? TDB_OK
                    : TDB_FAIL(run->error, TDB_ERROR_INPUT,
                               "the files have no row of a config that ran");
}
