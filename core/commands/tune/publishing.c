/* Has `export` write the winners, and `verify` put the overlay to the libraries. */
#include <stdio.h>

#include "analysis/verification.h"
#include "commands/invocation.h"
#include "commands/tune/tuner.h"
#include "commands/tune/words.h"
#include "support/escape.h"
#include "support/json_parser.h"

#define FAILED_SCRIPT "echo 'tunedb: this tuning failed its check, so nothing is set' >&2\n"

/* Starts a step's arguments with the device, and the tables of one library or with NULL of all. */
static tdb_words begin_step(const tdb_tuner *tuner, const tdb_tuned_library *only) {
    tdb_words words = {.run = tuner->run};
    for (const tdb_tuned_library *library = tuner->libraries;
         library < tuner->libraries + tuner->library_count; library++) {
        if (only == NULL || only == library) {
            tdb_words_add(&words, "--db=%s", library->installation.tables);
        }
    }
    tdb_words_add(&words, "--arch=%s", tuner->device.arch);
    tdb_words_add(&words, "--cus=%u", (unsigned)tuner->device.cus);
    return words;
}

static tdb_status export_to(tdb_tuner *tuner, const tdb_tuned_library *only, const char *format,
                            const char *path, const char *own_options) {
    tdb_words words = begin_step(tuner, only);
    tdb_words_add(&words, "--db=%s", tuner->results);
    tdb_words_add(&words, "--format=%s", format);
    tdb_words_add(&words, "--output=%s", path);
    tdb_words_pass_on(&words, "allow-emulated");
    tdb_words_pass_on(&words, own_options);
    tdb_strings arguments;
    tdb_buffer printed = {0};
    bool is_unanswered = false;
    TDB_TRY(tdb_words_finish(&words, &arguments));
    const tdb_status status =
        tdb_run_step(tuner->run, &tdb_export_command, arguments, &printed, &is_unanswered);
    tdb_buffer_free(&printed);
    return status;
}

static tdb_status note_output(tdb_tuner *tuner, const char *name, const char *ending,
                              const char **path) {
    TDB_TRY(tdb_path_in(tuner->run, tuner->folder, name, ending, path));
    tdb_buffer_add(&tuner->outputs, path, sizeof *path);
    return tdb_buffer_status(&tuner->outputs, tuner->run->error);
}

static tdb_status export_files(tdb_tuner *tuner) {
    const char *path = NULL;
    for (const tdb_tuned_library *library = tuner->libraries;
         library < tuner->libraries + tuner->library_count; library++) {
        char format[64];
        snprintf(format, sizeof format, "%s-override", library->name);
        if (library->has_winners) {
            TDB_TRY(note_output(tuner, format, ".csv", &path));
            TDB_TRY(export_to(tuner, library, format, path, ""));
        }
    }
    if (tdb_argument(tuner->run, "validators") == NULL &&
        tdb_argument(tuner->run, "python") == NULL) {
        return TDB_OK;
    }
    TDB_TRY(note_output(tuner, "tunableop_results0", ".csv", &path));
    return export_to(tuner, NULL, "tunableop", path, "validators python");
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
    tdb_words words = begin_step(tuner, NULL);
    tdb_words_add(&words, "--db=%s", tuner->folder);
    tdb_words_pass_on(&words, "workspace");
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

tdb_status tdb_publish_winners(tdb_tuner *tuner) {
    if (tuner->libraries[0].installation.kind == NULL) {
        return TDB_OK;
    }
    const char *script = NULL;
    TDB_TRY(note_output(tuner, "env", ".sh", &script));
    TDB_TRY(export_to(tuner, NULL, "overlay", tuner->folder, ""));
    if (!tdb_tuner_has_winners(tuner)) {
        return TDB_OK;
    }
    const tdb_status status = verify_overlay(tuner);
    if (status != TDB_OK) {
        disarm(tuner, script);
        return status;
    }
    return export_files(tuner);
}
