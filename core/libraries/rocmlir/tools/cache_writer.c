/* Updates a user's problem cache: its keys stay as they are, and only solutions change. */
#include "libraries/rocmlir/tools/cache_choice.h"
#include "libraries/rocmlir/tools/writer.h"

typedef struct {
    const tdb_export *job;
    tdb_cache_versions versions;
    tdb_names wanted; /* the keys to write; none for all */
    tdb_names seen;
    tdb_buffer out;
    size_t counts[TDB_CHOICE_COUNT];
    size_t unread_count, dropped_count, saved_count;
    double expected_loss; /* summed over the predictions */
} cache_writer;

static const char *solution_of(const tdb_cache_entry *entry, char text[TDB_CONFIG_SIZE]) {
    tdb_text_copy(tdb_node_at(entry->pair, 1)->text, text, TDB_CONFIG_SIZE);
    return entry->has_solution ? text : "";
}

static tdb_status note_version(void *state, const tdb_cache_entry *entry) {
    cache_writer *writer = state;
    char text[TDB_CONFIG_SIZE];
    tdb_note_cache_version(&writer->versions,
                           tdb_is_mlir_entry(entry) ? solution_of(entry, text) : "");
    return TDB_OK;
}

static tdb_status count_prediction(cache_writer *writer, const tdb_migraphx_key *key,
                                   const tdb_cache_choice *choice) {
    size_t count = 0;
    TDB_TRY(tdb_count_cache_sweep(writer->job->db, key, &count, writer->job->error));
    writer->saved_count += count;
    writer->expected_loss += 1 - choice->expected;
    return TDB_OK;
}

/* `present` is empty for a key that has no solution yet. */
static tdb_status answer_key(cache_writer *writer, tdb_text text, const char *present,
                             bool *is_written) {
    const tdb_export *job = writer->job;
    tdb_migraphx_key key;
    if (!tdb_read_migraphx_key(text, &key)) {
        writer->unread_count++;
        return TDB_OK;
    }
    tdb_cache_choice choice = {0};
    tdb_status status =
        tdb_choose_for_cache(job->db, &writer->versions, &key, present, &choice, job->error);
    if (choice.verdict == TDB_CHOSE_PREDICTION && (!job->predicts || present[0] != '\0')) {
        choice.verdict = TDB_CHOSE_NOTHING;
    }
    if (status == TDB_OK && choice.verdict == TDB_CHOSE_PREDICTION) {
        status = count_prediction(writer, &key, &choice);
    }
    writer->counts[choice.verdict]++;
    *is_written = choice.verdict >= TDB_CHOSE_WINNER;
    if (*is_written) {
        tdb_write_cache_solution(text, tdb_buffer_string(&choice.config), &writer->out);
    }
    tdb_buffer_free(&choice.config);
    return status;
}

/* Of two equal keys MIGraphX takes the first. A null would keep its problem from being compiled. */
static tdb_status update_entry(void *state, const tdb_cache_entry *entry) {
    cache_writer *writer = state;
    const tdb_text key = entry->line.text;
    char present[TDB_CONFIG_SIZE];
    bool is_due = false;
    bool is_written = false;
    if (tdb_is_mlir_entry(entry) &&
        (writer->wanted.count == 0 || tdb_names_find(&writer->wanted, key) != TDB_NO_NAME)) {
        TDB_TRY(tdb_names_add_new(&writer->seen, key, &is_due, writer->job->error));
    }
    TDB_TRY(is_due ? answer_key(writer, key, solution_of(entry, present), &is_written) : TDB_OK);
    if (!is_written && entry->has_solution) {
        tdb_write_cache_entry(entry, &writer->out);
    }
    writer->dropped_count += !is_written && !entry->has_solution;
    return TDB_OK;
}

static void tell_count(const cache_writer *writer, size_t count, const char *what) {
    if (count > 0) {
        tdb_host_tell(writer->job->host, "  %zu %s", count, what);
    }
}

static void report_predictions(const cache_writer *writer) {
    const size_t count = writer->counts[TDB_CHOSE_PREDICTION];
    tdb_host_tell(writer->job->host,
                  "The predicted configs are expected to run %.1f%% below the best speed, on "
                  "average. They ran on this GPU, but for other problems.",
                  100 * writer->expected_loss / (double)count);
    if (writer->saved_count > 0) {
        tdb_host_tell(writer->job->host, "They spare MIGraphX compiling and timing %zu candidates.",
                      writer->saved_count);
    } else {
        tdb_host_tell(writer->job->host,
                      "Add rocMLIR's tables with --db to count the candidates that they save.");
    }
}

static void report(const cache_writer *writer) {
    const tdb_export *job = writer->job;
    const tdb_perfconfig *newest = writer->versions.newest;
    tdb_host_tell(job->host, "Wrote %s. Of its problems for rocMLIR:", job->path);
    tell_count(writer, writer->counts[TDB_CHOSE_WINNER], "got a measured winner");
    tell_count(writer, writer->counts[TDB_CHOSE_PRESENT], "had the winner already");
    tell_count(writer, writer->counts[TDB_CHOSE_PREDICTION], "got a predicted config");
    tell_count(writer, writer->counts[TDB_CHOSE_NOTHING],
               "stayed as they were, with no winner for that GPU");
    tell_count(writer, writer->counts[TDB_CHOSE_TOO_NEW],
               "stayed as they were, as their winners are too new for this cache's compiler");
    tell_count(writer, writer->unread_count,
               "stayed as they were, as their keys are not understood");
    if (writer->dropped_count > 0) {
        tdb_host_tell(job->host, "Removed %zu null%s, which would keep a problem from compiling.",
                      writer->dropped_count, tdb_plural(writer->dropped_count));
    }
    if (writer->counts[TDB_CHOSE_PREDICTION] > 0) {
        report_predictions(writer);
    }
    if (newest[TDB_PERFCONFIG_ACCEL].version + newest[TDB_PERFCONFIG_NON_ACCEL].version == 0) {
        tdb_host_tell(job->host,
                      "tunedb: warning: the cache does not show which perfconfig version its "
                      "compiler reads. Configs of a newer rocMLIR make the model fail");
    }
    tdb_host_tell(job->host, "Compile the model again. A MIGraphX that is still running will "
                             "overwrite the file when it ends.");
}

static tdb_status update(cache_writer *writer) {
    const tdb_export *job = writer->job;
    const bool exists = job->host->inspect(job->host->context, job->path) != TDB_PATH_MISSING;
    if (tdb_is_standard_output(job->path) || (!exists && job->keys == NULL)) {
        return TDB_FAIL(job->error, TDB_ERROR_USAGE,
                        "-o takes the cache to update, since only MIGraphX knows its keys. Compile "
                        "your model once with MIGRAPHX_PROBLEM_CACHE set, or give --keys");
    }
    if (job->keys != NULL) {
        TDB_TRY(tdb_read_migraphx_keys(job->host, job->keys, &writer->wanted, job->error));
    }
    if (exists) {
        TDB_TRY(tdb_visit_cache_file(job->host, job->path, note_version, writer, job->error));
        TDB_TRY(tdb_visit_cache_file(job->host, job->path, update_entry, writer, job->error));
    }
    for (uint32_t number = 0; number < writer->wanted.count; number++) {
        const tdb_text key = tdb_names_at(&writer->wanted, number);
        bool is_written = false;
        if (tdb_names_find(&writer->seen, key) == TDB_NO_NAME) {
            TDB_TRY(answer_key(writer, key, "", &is_written));
        }
    }
    tdb_end_problem_cache(&writer->out);
    TDB_TRY(tdb_host_save(job->host, job->path, &writer->out, job->error));
    report(writer);
    return TDB_OK;
}

tdb_status tdb_rocmlir_write_migraphx_cache(const tdb_export *job) {
    cache_writer writer = {.job = job};
    const tdb_status status = update(&writer);
    tdb_names_free(&writer.wanted);
    tdb_names_free(&writer.seen);
    tdb_buffer_free(&writer.out);
    return status;
}
