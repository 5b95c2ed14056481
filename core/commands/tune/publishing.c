/* Has `export` write the winners, and `verify` put the overlay to the libraries. */
#include <stdio.h>

#include "analysis/verification.h"
#include "commands/invocation.h"
#include "commands/tune/tuner.h"
#include "commands/tune/words.h"
#include "support/escape.h"
#include "support/json_parser.h"

#define FAILED_SCRIPT "echo 'tunedb: this tuning failed its check, so nothing is set' >&2\n"

/* Starts a step's arguments with the tables and the device. */
static tdb_words begin_step(const tdb_tuner *tuner) {
    tdb_words words = {.run = tuner->run};
    for (size_t library = 0; library < tuner->library_count; library++) {
        tdb_words_add(&words, "--db=%s", tuner->libraries[library].installation.tables);
    }
    tdb_words_add(&words, "--arch=%s", tuner->device.arch);
    tdb_words_add(&words, "--cus=%u", (unsigned)tuner->device.cus);
    tdb_words_pass_on(&words, "workspace");
    return words;
}

static tdb_status export_to(tdb_tuner *tuner, const char *format, const char *path,
                            const char *own_options) {
    tdb_words words = begin_step(tuner);
    tdb_words_add(&words, "--db=%s", tuner->results);
    tdb_words_add(&words, "--format=%s", format);
    tdb_words_add(&words, "--output=%s", path);
    tdb_words_pass_on(&words, "allow-emulated");
    tdb_words_pass_on(&words, own_options);
    if (tdb_argument(tuner->run, "grid") != NULL && tdb_argument(tuner->run, "loss") == NULL) {
        tdb_words_add(&words, "--loss=1");
    }
    return tdb_run_words(&words, &tdb_export_command, &tuner->run->out);
}

static tdb_status note_output(tdb_tuner *tuner, const char *path) {
    tdb_buffer_add(&tuner->outputs, &path, sizeof path);
    return tdb_buffer_status(&tuner->outputs, tuner->run->error);
}

/* The overlay is in place by now, so a file that cannot be made is no failure. An earlier run's
 * file is emptied, as it may be of another build. */
static tdb_status export_file(tdb_tuner *tuner, const char *format, const char *name, bool is_due) {
    const tdb_host *host = tuner->run->host;
    tdb_error *error = tuner->run->error;
    const char *path = NULL;
    TDB_TRY(tdb_path_in(tuner->run, tuner->folder, name, ".csv", &path));
    const tdb_status status = is_due ? export_to(tuner, format, path, "validators python") : TDB_OK;
    if (is_due && status == TDB_OK) {
        return note_output(tuner, path);
    }
    TDB_TRY(status == TDB_ERROR_MEMORY ? status : TDB_OK);
    if (is_due) {
        tdb_host_tell(host, "tunedb: warning: `tunedb export --format %s` wrote no %s: %s", format,
                      path, error->message);
    }
    return host->inspect(host->context, path) == TDB_PATH_FILE
               ? tdb_host_save(host, path, &(tdb_buffer){0}, error)
               : TDB_OK;
}

static tdb_status export_files(tdb_tuner *tuner) {
    for (size_t library = 0; library < tuner->library_count; library++) {
        char format[64];
        snprintf(format, sizeof format, "%s-override", tuner->libraries[library].name);
        TDB_TRY(export_file(tuner, format, format, tuner->libraries[library].has_winners));
    }
    /* PyTorch itself refuses such a file of another build. */
    const bool has_validators = tdb_argument(tuner->run, "validators") != NULL ||
                                tdb_argument(tuner->run, "python") != NULL;
    return has_validators ? export_file(tuner, "tunableop", "tunableop_results0", true) : TDB_OK;
}

static tdb_status count_agreements(tdb_tuner *tuner, tdb_text json) {
    const tdb_node *report = NULL;
    TDB_TRY(tdb_json_parse(json, "verify's report", &tuner->run->arena, &report, NULL,
                           tuner->run->error));
    const tdb_node *library = NULL;
    for (size_t position = 0;
         (library = tdb_node_at(tdb_node_get(report, "libraries"), position)) != NULL; position++) {
        const tdb_node *node = tdb_node_get(library, tdb_agreement_name(TDB_AGREES));
        int64_t count = 0;
        tuner->agreed_count += node != NULL && tdb_text_to_integer(node->text, &count) ? count : 0;
    }
    return TDB_OK;
}

static tdb_status fail_verification(const tdb_tuner *tuner, tdb_strings arguments) {
    tdb_buffer command = {0};
    for (size_t position = 0; position + 1 < arguments.count; position++) {
        tdb_buffer_add_letter(&command, ' ');
        tdb_escape_shell(&command, tdb_text_of(arguments.items[position]));
    }
    tdb_host_tell(tuner->run->host, "tunedb: note: this shows where: tunedb verify%s",
                  tdb_buffer_string(&command));
    tdb_buffer_free(&command);
    return TDB_FAIL(tuner->run->error, TDB_ERROR_INPUT,
                    "the library does not pick as expected under the overlay, so env.sh sets "
                    "nothing. The measurements are kept");
}

static tdb_status verify_overlay(tdb_tuner *tuner) {
    tdb_words words = begin_step(tuner);
    tdb_words_add(&words, "--db=%s", tuner->folder);
    tdb_words_add(&words, "--json");
    tdb_strings arguments;
    tdb_buffer json = {0};
    bool has_failed = false;
    TDB_TRY(tdb_words_finish(&words, &arguments));
    tdb_status status =
        tdb_run_step(tuner->run, &tdb_verify_command, arguments, &json, &has_failed);
    if (status == TDB_OK) {
        status = has_failed ? fail_verification(tuner, arguments)
                            : count_agreements(tuner, tdb_buffer_text(&json));
    }
    tdb_buffer_free(&json);
    return status;
}

static void disarm(const tdb_tuner *tuner, const char *script) {
    tdb_buffer text = {0};
    tdb_error unwanted;
    tdb_buffer_add_string(&text, FAILED_SCRIPT);
    tdb_host_save(tuner->run->host, script, &text, &unwanted);
    tdb_buffer_free(&text);
}

static tdb_status publish_overlay(tdb_tuner *tuner, const char *own_options) {
    const char *script = NULL;
    TDB_TRY(tdb_path_in(tuner->run, tuner->folder, "env", ".sh", &script));
    TDB_TRY(note_output(tuner, script));
    TDB_TRY(export_to(tuner, "overlay", tuner->folder, own_options));
    const tdb_status status = tdb_tuner_has_winners(tuner) ? verify_overlay(tuner) : TDB_OK;
    if (status != TDB_OK) {
        disarm(tuner, script);
    }
    return status;
}

tdb_status tdb_publish_winners(tdb_tuner *tuner) {
    if (tuner->libraries[0].installation.kind == NULL) {
        return TDB_OK;
    }
    TDB_TRY(publish_overlay(tuner, ""));
    return export_files(tuner);
}

tdb_status tdb_publish_grid(tdb_tuner *tuner) {
    if (tuner->libraries[0].installation.kind != NULL) {
        tuner->libraries[0].has_winners = true;
        return publish_overlay(tuner, "loss json");
    }
    tdb_words words = {.run = tuner->run};
    tdb_words_pass_on(&words, "loss json");
    tdb_words_add_path(&words, tuner->results);
    return tdb_run_words(&words, &tdb_grid_command, &tuner->run->out);
}
