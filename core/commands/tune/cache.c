/* Takes a problem cache through the worker, `gen` and `export`. */
#include "commands/tune/cache.h"

#include "commands/tune/words.h"
#include "support/json.h"
#include "workloads/migraphx_keys.h"
#include "workloads/record.h"
#include "workloads/short_form.h"

typedef struct {
    tdb_tuner *tuner;
    const char *path;
    tdb_names keys; /* that are to be tuned */
    size_t other_count;
    tdb_names finished;  /* problems, in the short form */
    tdb_buffer problems; /* lines for the worker */
    tdb_buffer text;
    size_t unverified_count;
} cache_tuner;

static tdb_text spell(cache_tuner *state, const tdb_problem *problem) {
    const tdb_problem canonical = tdb_problem_canonical(problem);
    tdb_buffer_truncate(&state->text, 0);
    tdb_short_form_write(&canonical, &state->text);
    return tdb_buffer_text(&state->text);
}

static tdb_status take_entry(void *context, const tdb_cache_entry *entry) {
    cache_tuner *state = context;
    const tdb_device *device = &state->tuner->device;
    tdb_migraphx_key key;
    uint32_t number = 0;
    if (!tdb_is_mlir_entry(entry)) {
        return TDB_OK;
    }
    if (!tdb_read_migraphx_key(entry->line.text, &key) || key.problem.operation > TDB_ATTENTION ||
        !tdb_key_is_of_device(&key, device->arch, device->cus)) {
        state->other_count++;
        return TDB_OK;
    }
    tdb_buffer_add_text(&state->problems, spell(state, &key.problem));
    tdb_buffer_add_letter(&state->problems, '\n');
    return tdb_names_add(&state->keys, entry->line.text, &number, state->tuner->run->error);
}

static tdb_status read_cache(cache_tuner *state) {
    tdb_tuner *tuner = state->tuner;
    tdb_invocation *run = tuner->run;
    TDB_TRY(tdb_choose_tuned_device(tuner));
    TDB_TRY(tdb_visit_cache_file(run->host, state->path, take_entry, state, run->error));
    if (state->keys.count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_INPUT,
                        "%s has no gemm, conv or attention for a %s with %u CUs. Tune on the kind "
                        "of GPU that the model was compiled for",
                        state->path, tuner->device.arch, (unsigned)tuner->device.cus);
    }
    if (state->other_count > 0) {
        tdb_host_tell(run->host,
                      "tunedb: note: %zu problem%s left as they are: for another GPU, of another "
                      "operation, or not understood",
                      state->other_count, tdb_plural(state->other_count));
    }
    return TDB_OK;
}

/* The first run's copy stays, so that it is always MIGraphX's own. */
static tdb_status keep_original(cache_tuner *state) {
    static const char name[] = "original-cache.json";
    tdb_invocation *run = state->tuner->run;
    const char *copy = NULL;
    tdb_text json;
    TDB_TRY(tdb_path_in(run, state->tuner->folder, name, "", &copy));
    if (run->host->inspect(run->host->context, copy) != TDB_PATH_MISSING) {
        return TDB_OK;
    }
    TDB_TRY(tdb_host_map(run->host, state->path, &json, run->error));
    tdb_buffer_truncate(&state->text, 0);
    tdb_buffer_add_text(&state->text, json);
    tdb_host_unmap(run->host, json);
    return tdb_save_in_folder(state->tuner, name, "", &state->text, &copy);
}

static bool is_true(const tdb_node *entry, const char *key) {
    const tdb_node *node = tdb_node_get(entry, key);
    return node != NULL && tdb_text_is(node->text, "true");
}

static tdb_status note_finished(cache_tuner *state, const tdb_node *entry) {
    tdb_invocation *run = state->tuner->run;
    const char *text = tdb_summary_text(state->tuner, entry, "problem");
    const char *trouble = tdb_summary_text(state->tuner, entry, "trouble");
    tdb_problem problem;
    uint32_t number = 0;
    TDB_TRY(text != NULL ? tdb_problem_parse(text, &problem, run->error)
                         : TDB_FAIL_MEMORY(run->error));
    if (trouble != NULL) {
        run->unanswered = true;
        tdb_host_tell(run->host, "tunedb: warning: %s: %s", text, trouble);
    }
    if (trouble != NULL || !is_true(entry, "finished")) {
        return TDB_OK;
    }
    state->unverified_count += !is_true(entry, "verified");
    return tdb_names_add(&state->finished, spell(state, &problem), &number, run->error);
}

static tdb_status time_space(cache_tuner *state, const char *space, const tdb_node **entries) {
    tdb_tuner *tuner = state->tuner;
    const char *problems = NULL;
    const tdb_node *summary = NULL;
    tdb_strings arguments;
    TDB_TRY(tdb_save_in_folder(tuner, "problems", ".txt", &state->problems, &problems));
    tdb_words words = tdb_begin_worker_step(
        tuner, problems, space, tuner->budget_s > 0 ? tuner->budget_s - tuner->spent_s : 0);
    tdb_words_pass_on(&words, "rocmlir-build arch gpu cus devices timeout retry");
    tdb_words_add(&words, "--no-splitk");
    TDB_TRY(tdb_words_finish(&words, &arguments));
    TDB_TRY(tdb_run_tuning_worker(tuner, arguments, &summary));
    if (tuner->stopped_by == NULL) {
        tuner->stopped_by = tdb_summary_text(tuner, summary, "stopped_by");
    }
    *entries = tdb_node_get(summary, "problems");
    return TDB_OK;
}

/* The quick space comes first: it has MIGraphX's own choice, and the wider ones may not. Only a
 * problem that has been through all of a space gets a winner. */
static tdb_status time_problems(cache_tuner *state) {
    tdb_tuner *tuner = state->tuner;
    const char *space = tdb_tuned_space(tuner);
    const tdb_node *entries = NULL;
    TDB_TRY(time_space(state, "quick", &entries));
    const bool goes_on = tuner->stopped_by == NULL && !tdb_text_names(tdb_text_of(space), "quick");
    if (goes_on && tuner->budget_s > 0 && tuner->spent_s >= tuner->budget_s) {
        tuner->stopped_by = "budget";
    } else if (goes_on) {
        TDB_TRY(time_space(state, space, &entries));
    }
    for (size_t position = 0; tdb_node_at(entries, position) != NULL; position++) {
        TDB_TRY(note_finished(state, tdb_node_at(entries, position)));
    }
    return TDB_OK;
}

static tdb_status save_finished_keys(cache_tuner *state, const char **path) {
    tdb_buffer lines = {0};
    for (uint32_t number = 0; number < state->keys.count; number++) {
        const tdb_text text = tdb_names_at(&state->keys, number);
        tdb_migraphx_key key;
        tdb_read_migraphx_key(text, &key);
        if (tdb_names_find(&state->finished, spell(state, &key.problem)) != TDB_NO_NAME) {
            tdb_buffer_format(&lines, "%s\n", text.start);
        }
    }
    const tdb_status status =
        tdb_save_in_folder(state->tuner, "finished-keys", ".txt", &lines, path);
    tdb_buffer_free(&lines);
    return status;
}

static tdb_status publish(cache_tuner *state) {
    const tdb_tuner *tuner = state->tuner;
    const char *keys = NULL;
    TDB_TRY(keep_original(state));
    TDB_TRY(save_finished_keys(state, &keys));
    tdb_words words = {.run = tuner->run};
    tdb_words_add(&words, "--output=%s/tuned.tdb", tuner->folder);
    tdb_words_add_path(&words, tuner->results);
    TDB_TRY(tdb_run_words(&words, &tdb_gen_command, NULL));
    tdb_words_add(&words, "--db=%s/tuned.tdb", tuner->folder);
    tdb_words_add(&words, "--format=migraphx-cache");
    tdb_words_add(&words, "--keys=%s", keys);
    tdb_words_add(&words, "--output=%s", state->path);
    return tdb_run_words(&words, &tdb_export_command, NULL);
}

static void write_json(const cache_tuner *state, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "cache", state->path);
    tdb_json_string(out, "results", state->tuner->results);
    tdb_json_integer(out, "keys", state->keys.count);
    tdb_json_integer(out, "finished", state->finished.count);
    tdb_json_integer(out, "unverified", (int64_t)state->unverified_count);
    tdb_json_optional_string(out, "stopped_by", state->tuner->stopped_by);
    tdb_json_end_line(out);
}

static void write_text(const cache_tuner *state, tdb_buffer *out) {
    const tdb_tuner *tuner = state->tuner;
    tdb_buffer_format(out, "Tuned %u problem%s for the cache's %u keys. ",
                      (unsigned)state->finished.count, tdb_plural(state->finished.count),
                      (unsigned)state->keys.count);
    tdb_buffer_format(out,
                      state->finished.count > 0
                          ? "%s has the timings, and the cache as it was.\n"
                          : "The cache is unchanged, and %s has the timings.\n",
                      tuner->folder);
    if (state->unverified_count > 0) {
        tdb_buffer_format(out, "%zu of the winners ran, but their outputs are unverified.\n",
                          state->unverified_count);
    }
    if (tuner->stopped_by != NULL) {
        tdb_buffer_format(out, "The %s stopped it. The same command goes on.\n", tuner->stopped_by);
    }
}

static tdb_status tune_cache(cache_tuner *state) {
    tdb_invocation *run = state->tuner->run;
    TDB_TRY(read_cache(state));
    TDB_TRY(time_problems(state));
    TDB_TRY(state->finished.count > 0 ? publish(state) : TDB_OK);
    run->unanswered |= state->finished.count == 0;
    (tdb_argument(run, "json") != NULL ? write_json : write_text)(state, &run->out);
    return tdb_buffer_status(&state->text, run->error);
}

tdb_status tdb_tune_problem_cache(tdb_tuner *tuner) {
    cache_tuner state = {tuner, .path = tuner->run->operands.items[0]};
    const tdb_status status = tune_cache(&state);
    tdb_names_free(&state.keys);
    tdb_names_free(&state.finished);
    tdb_buffer_free(&state.problems);
    tdb_buffer_free(&state.text);
    return status;
}
