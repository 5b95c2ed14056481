/* Runs the worker for each library within the budget, and collects what it found. */
#include "commands/tune/tuner.h"
#include "commands/tune/words.h"
#include "generate/debug_columns.h"
#include "machine/build_mark.h"
#include "support/json_parser.h"
#include "workloads/short_form.h"

/* Less than this is used up by loading a library. */
#define LEAST_USEFUL_S 1.0

const char *tdb_tuned_space(const tdb_tuner *tuner) {
    const char *given = tdb_argument(tuner->run, "space");
    return given != NULL ? given : "learned";
}

tdb_status tdb_save_in_folder(const tdb_tuner *tuner, const char *name, const char *ending,
                              const tdb_buffer *text, const char **path) {
    tdb_invocation *run = tuner->run;
    TDB_TRY(tdb_path_in(run, tuner->folder, name, ending, path));
    return tdb_host_save(run->host, *path, text, run->error);
}

static tdb_status save_problems(const tdb_tuner *tuner, size_t library, const char **path) {
    tdb_buffer text = {0};
    for (size_t position = 0; position < tdb_tuned_count(tuner); position++) {
        if (tdb_tuned_at(tuner, position)->library == library) {
            tdb_short_form_write(&tdb_tuned_at(tuner, position)->problem, &text);
            tdb_buffer_add_letter(&text, '\n');
        }
    }
    const tdb_status status =
        tdb_save_in_folder(tuner, tuner->libraries[library].name, "-problems.txt", &text, path);
    tdb_buffer_free(&text);
    return status;
}

tdb_words tdb_begin_worker_step(const tdb_tuner *tuner, const char *problems, const char *space,
                                double budget_s) {
    tdb_words words = {.run = tuner->run};
    tdb_words_add(&words, "--json");
    tdb_words_add(&words, "--problems=%s", problems);
    tdb_words_add(&words, "--output=%s", tuner->results);
    if (space != NULL) {
        tdb_words_add(&words, "--space=%s", space);
    }
    if (budget_s > 0) {
        /* In thousandths, since a point would depend on the locale. */
        tdb_words_add(&words, "--budget=%llde-3", (long long)(budget_s * 1000) + 1);
    }
    return words;
}

tdb_words tdb_begin_blas_step(const tdb_tuner *tuner, size_t library, const char *problems,
                              const char *space, double budget_s) {
    const tdb_tuned_library *timed = &tuner->libraries[library];
    tdb_words words = tdb_begin_worker_step(tuner, problems, space, budget_s);
    tdb_words_add(&words, "--backend=" TDB_BLAS_BACKEND);
    tdb_words_add(&words, "--library=%s", timed->name);
    tdb_words_pass_on(&words, "db arch gpu cus devices range workspace timeout retry stand-in");
    if (timed->installation.kind != NULL && !tdb_argument(tuner->run, "arch") &&
        !tdb_argument(tuner->run, "gpu")) {
        tdb_words_add(&words, "--arch=%s", tuner->device.arch);
    }
    return words;
}

const char *tdb_summary_text(const tdb_tuner *tuner, const tdb_node *object, const char *key) {
    const tdb_node *node = tdb_node_get(object, key);
    return tdb_node_is_null(node) ? NULL : tdb_arena_copy(&tuner->run->arena, node->text);
}

static double number_of(const tdb_node *object, const char *key) {
    const tdb_node *node = tdb_node_get(object, key);
    double value = 0;
    return node != NULL && tdb_text_to_real(node->text, &value) ? value : 0;
}

static void take_troubles(const tdb_tuner *tuner, size_t library, const tdb_node *entries) {
    const tdb_node *entry = NULL;
    for (size_t position = 0; (entry = tdb_node_at(entries, position)) != NULL; position++) {
        const char *text = tdb_summary_text(tuner, entry, "problem");
        tdb_problem problem;
        tdb_error unwanted;
        tdb_tuned_problem *listed =
            text != NULL && tdb_problem_parse(text, &problem, &unwanted) == TDB_OK
                ? tdb_find_on_agenda(tuner, library, &problem)
                : NULL;
        if (listed != NULL) {
            listed->trouble = tdb_summary_text(tuner, entry, "trouble");
        }
    }
}

static tdb_status take_summary(tdb_tuner *tuner, size_t library, const tdb_node *summary) {
    tdb_invocation *run = tuner->run;
    tdb_tuned_library *timed = &tuner->libraries[library];
    timed->toolchain = tdb_summary_text(tuner, summary, "toolchain");
    timed->is_done = tdb_node_is_null(tdb_node_get(summary, "stopped_by"));
    take_troubles(tuner, library, tdb_node_get(summary, "problems"));
    const char *arch = tdb_summary_text(tuner, summary, "arch");
    const char *product = tdb_summary_text(tuner, summary, "product");
    return tdb_debug_name_device(arch != NULL ? arch : "", product != NULL ? product : "",
                                 (uint32_t)number_of(summary, "cus"), &tuner->device, run->error);
}

static tdb_status gather(void *output, const char *bytes, size_t size) {
    tdb_buffer_add(output, bytes, size);
    return TDB_OK;
}

tdb_status tdb_run_tuning_worker(tdb_tuner *tuner, tdb_strings arguments,
                                 const tdb_node **summary) {
    tdb_invocation *run = tuner->run;
    tdb_buffer output = {0};
    bool was_stopped = false;
    const tdb_status status = run->host->run_worker(run->host->context, arguments.items, gather,
                                                    &output, &was_stopped, run->error);
    const char *json = tdb_arena_take(&run->arena, &output);
    tuner->stopped_by = was_stopped ? "signal" : NULL;
    TDB_TRY(status == TDB_OK && json == NULL ? TDB_FAIL_MEMORY(run->error) : status);
    if (was_stopped && json[0] == '\0') {
        return TDB_FAIL(run->error, TDB_ERROR_IO,
                        "stopped while the worker started. The same command goes on");
    }
    TDB_TRY(tdb_json_parse(tdb_text_of(json), "the worker's summary", &run->arena, summary, NULL,
                           run->error));
    tuner->spent_s += number_of(*summary, "seconds");
    return TDB_OK;
}

tdb_status tdb_run_blas_worker(tdb_tuner *tuner, size_t library, tdb_words *words) {
    tdb_strings arguments;
    const tdb_node *summary = NULL;
    TDB_TRY(tdb_words_finish(words, &arguments));
    TDB_TRY(tdb_run_tuning_worker(tuner, arguments, &summary));
    return take_summary(tuner, library, summary);
}

static tdb_status run_worker(tdb_tuner *tuner, size_t library, double budget_s) {
    const char *problems = NULL;
    TDB_TRY(save_problems(tuner, library, &problems));
    tdb_words words =
        tdb_begin_blas_step(tuner, library, problems, tdb_tuned_space(tuner), budget_s);
    return tdb_run_blas_worker(tuner, library, &words);
}

static bool has_work(const tdb_tuned_library *library) {
    return library->problem_count > 0 && !library->is_done;
}

/* Each library in turn gets its share of what is left of the budget. */
static tdb_status take_turns(tdb_tuner *tuner) {
    for (size_t library = 0; library < tuner->library_count && tuner->stopped_by == NULL;
         library++) {
        double waiting_us = 0;
        for (size_t later = library; later < tuner->library_count; later++) {
            waiting_us += has_work(&tuner->libraries[later]) ? tuner->libraries[later].time_us : 0;
        }
        const tdb_tuned_library *next = &tuner->libraries[library];
        const double left_s = tuner->budget_s - tuner->spent_s;
        const double share = waiting_us > 0 ? next->time_us / waiting_us : 1;
        const double given_s = share * left_s > LEAST_USEFUL_S ? share * left_s : LEAST_USEFUL_S;
        const bool has_time =
            tuner->budget_s == 0 || next->toolchain == NULL || left_s > LEAST_USEFUL_S;
        if (has_work(next) && has_time) {
            TDB_TRY(run_worker(tuner, library, tuner->budget_s > 0 ? given_s : 0));
        }
    }
    return TDB_OK;
}

/* The count of libraries for a verdict of another GPU, library, build or workspace. */
static size_t find_own_library(const tdb_tuner *tuner, const tdb_verdict *verdict) {
    const bool is_of_device = tdb_same(verdict->device.arch, tuner->device.arch) &&
                              verdict->device.cus == tuner->device.cus &&
                              tdb_same(verdict->device.product, tuner->device.product);
    size_t number = 0;
    for (; number < tuner->library_count; number++) {
        const tdb_tuned_library *library = &tuner->libraries[number];
        if (is_of_device && tdb_same(library->name, verdict->library) &&
            (library->toolchain == NULL || tdb_same(library->toolchain, verdict->toolchain)) &&
            (library->build[0] == '\0' || tdb_same(library->build, verdict->build))) {
            break;
        }
    }
    return number;
}

static tdb_status mark_builds(tdb_tuner *tuner) {
    for (size_t number = 0; number < tuner->library_count; number++) {
        tdb_tuned_library *library = &tuner->libraries[number];
        TDB_TRY(library->installation.kind != NULL
                    ? tdb_mark_build(tuner->run->host, library->installation.tables,
                                     tuner->device.arch, library->build, tuner->run->error)
                    : TDB_OK);
    }
    return TDB_OK;
}

static tdb_status collect_verdicts(tdb_tuner *tuner) {
    tdb_invocation *run = tuner->run;
    TDB_TRY(mark_builds(tuner));
    TDB_TRY(tdb_read_verdicts(run->host, &tuner->results, 1,
                              tdb_argument(run, "allow-emulated") != NULL, &run->arena,
                              &tuner->verdicts, run->error));
    tdb_verdict *verdicts = TDB_ITEMS(tdb_verdict, tuner->verdicts);
    size_t kept = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_verdict, tuner->verdicts); position++) {
        const size_t library = find_own_library(tuner, &verdicts[position]);
        if (library == tuner->library_count) {
            continue;
        }
        verdicts[kept] = verdicts[position];
        const tdb_verdict *verdict = &verdicts[kept++];
        tdb_tuned_problem *listed = tdb_find_on_agenda(tuner, library, &verdict->problem);
        if (listed != NULL && verdict->is_finished) {
            listed->verdict = verdict;
        }
        tuner->libraries[library].has_winners |= verdict->winner_count > 0;
        tuner->is_emulated |= verdict->is_emulated;
    }
    tdb_buffer_truncate(&tuner->verdicts, kept * sizeof *verdicts);
    return tdb_find_gaps(&tuner->verdicts, &tuner->gaps, run->error);
}

tdb_status tdb_time_agenda(tdb_tuner *tuner) {
    /* A second round gives one library the time that another has left over. */
    TDB_TRY(take_turns(tuner));
    TDB_TRY(take_turns(tuner));
    for (size_t library = 0; library < tuner->library_count; library++) {
        if (tuner->stopped_by == NULL && has_work(&tuner->libraries[library])) {
            tuner->stopped_by = "budget";
        }
    }
    return collect_verdicts(tuner);
}
