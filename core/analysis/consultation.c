/* Turns queries into runs of tunedb-ask, one for each library and device, and reads its replies. */
#include "analysis/consultation.h"

#include <inttypes.h>

#include "model/device.h"
#include "workloads/short_form.h"

tdb_status tdb_check_can_consult(const tdb_host *host, const char *what, tdb_error *error) {
    return host->ask_library != NULL
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                          "%s loads the installed library, which only the native tunedb program "
                          "can do. Build that with `./run build`, or install its package",
                          what);
}

/* Each argument ends in a zero byte. */
static void add_argument(tdb_buffer *key, const char *option, tdb_text value) {
    tdb_buffer_add_string(key, option);
    tdb_buffer_add_text(key, value);
    tdb_buffer_add_letter(key, '\0');
}

static void add_number(tdb_buffer *key, const char *option, uint32_t value) {
    tdb_buffer_format(key, "%s%" PRIu32, option, value);
    tdb_buffer_add_letter(key, '\0');
}

static tdb_status write_arguments(const tdb_installation *installation, const tdb_query *query,
                                  tdb_buffer *key, tdb_error *error) {
    const tdb_device *device = query->device;
    const tdb_product *product = tdb_product_find(tdb_text_of(device->product));
    add_argument(key, "--arch=", tdb_text_of(device->arch));
    add_number(key, "--cus=", tdb_device_likely_cus(device));
    if (product != NULL) {
        add_argument(key, "--gpu=", tdb_text_of(product->name));
    }
    if (query->hipblaslt.chip_id != 0) {
        add_number(key, "--pci-id=", query->hipblaslt.chip_id);
    }
    if (installation->is_redirected) {
        add_argument(key, "--tables=", tdb_text_of(installation->tables));
    } else {
        add_argument(key, "--set=", tdb_text_of(installation->kind->tables_variable));
    }
    tdb_buffer_format(key, "--set=%s", installation->kind->override_variable);
    const char *overrides = installation->override_file;
    add_argument(key, overrides != NULL ? "=" : "",
                 tdb_text_of(overrides != NULL ? overrides : ""));
    tdb_buffer variables = {0};
    const tdb_status status = installation->kind->asking->write_variables(query, &variables, error);
    for (tdb_text rest = tdb_buffer_text(&variables); rest.length > 0;) {
        add_argument(key, "--set=", tdb_text_take_word(&rest));
    }
    add_argument(key, "--", tdb_text_of(""));
    add_argument(key, "", tdb_text_of(installation->shared_library));
    key->failed |= variables.failed;
    tdb_buffer_free(&variables);
    return status == TDB_OK ? tdb_buffer_status(key, error) : status;
}

static void tell_once(tdb_consultation *consultation, const tdb_installation *installation) {
    const uint32_t bit = 1U << (installation - consultation->installations.items);
    if ((consultation->told & bit) == 0) {
        tdb_host_tell(consultation->host, "tunedb: note: asking %s, on the tables in %s",
                      installation->shared_library, installation->tables);
    }
    consultation->told |= bit;
}

tdb_status tdb_consultation_add(tdb_consultation *consultation, const tdb_installable *kind,
                                const tdb_query *query, uint32_t *number, tdb_error *error) {
    const tdb_installation *installation =
        tdb_first_installation(consultation->installations, kind);
    if (installation == NULL || installation->shared_library == NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "no lib%s.so was found to ask. Name its installation with --db or "
                        "ROCM_PATH; `tunedb doctor` lists what is found",
                        kind->name);
    }
    tell_once(consultation, installation);
    tdb_buffer *key = &consultation->key;
    uint32_t run = 0;
    tdb_buffer_truncate(key, 0);
    TDB_TRY(write_arguments(installation, query, key, error));
    TDB_TRY(tdb_names_add(&consultation->runs, tdb_buffer_text(key), &run, error));
    tdb_buffer_truncate(key, 0);
    tdb_buffer_add(key, &run, sizeof run);
    kind->asking->write_settings(query, key);
    tdb_short_form_write(query->problem, key);
    TDB_TRY(tdb_buffer_status(key, error));
    return tdb_names_add(&consultation->questions, tdb_buffer_text(key), number, error);
}

/* One run of the helper. */
typedef struct {
    tdb_buffer arguments; /* of strings */
    tdb_buffer numbers;   /* of uint32_t: its questions */
    tdb_buffer input, output;
    const char *library; /* the last argument */
} helper_run;

static tdb_status prepare(const tdb_consultation *consultation, uint32_t run_number, uint32_t first,
                          helper_run *run, tdb_error *error) {
    for (tdb_text rest = tdb_names_at(&consultation->runs, run_number); rest.length > 0;) {
        run->library = tdb_text_take(&rest, '\0').start;
        tdb_buffer_add(&run->arguments, &run->library, sizeof run->library);
    }
    tdb_buffer_add(&run->arguments, &(const char *){NULL}, sizeof(const char *));
    for (uint32_t number = first; number < consultation->questions.count; number++) {
        const tdb_text question = tdb_names_at(&consultation->questions, number);
        if (memcmp(question.start, &run_number, sizeof run_number) == 0) {
            tdb_buffer_add(&run->numbers, &number, sizeof number);
            tdb_buffer_add_text(&run->input, tdb_text_from(question, sizeof run_number));
            tdb_buffer_add_letter(&run->input, '\n');
        }
    }
    run->input.failed |= run->arguments.failed || run->numbers.failed;
    return tdb_buffer_status(&run->input, error);
}

static tdb_status gather(void *output, const char *bytes, size_t size) {
    tdb_buffer_add(output, bytes, size);
    return TDB_OK;
}

static tdb_status take_replies(tdb_consultation *consultation, helper_run *run, tdb_error *error) {
    const size_t size = run->output.size;
    tdb_text rest = {tdb_arena_take(&consultation->arena, &run->output), size};
    TDB_TRY(rest.start != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (size_t position = 0; position < TDB_ITEM_COUNT(uint32_t, run->numbers); position++) {
        const uint32_t number = TDB_ITEMS(uint32_t, run->numbers)[position];
        const tdb_text line = tdb_text_take(&rest, '\n');
        if (!tdb_reply_parse(line, &TDB_ITEMS(tdb_reply, consultation->replies)[number])) {
            return TDB_FAIL(error, TDB_ERROR_IO, "tunedb-ask printed '%.*s' in place of a reply",
                            TDB_SHOWN(line));
        }
    }
    return TDB_OK;
}

static tdb_status put_questions(tdb_consultation *consultation, helper_run *run, tdb_error *error) {
    const tdb_host *host = consultation->host;
    tdb_host_progress(host, "Asking %s about %zu problems", tdb_path_name(run->library),
                      TDB_ITEM_COUNT(uint32_t, run->numbers));
    tdb_status status =
        host->ask_library(host->context, TDB_ITEMS(const char *, run->arguments), run->input.bytes,
                          run->input.size, gather, &run->output, error);
    tdb_host_end_progress(host);
    status = status == TDB_OK ? take_replies(consultation, run, error) : status;
    return tdb_blame(status, error, run->library, 0);
}

tdb_status tdb_consultation_run(tdb_consultation *consultation, tdb_error *error) {
    const uint32_t first = (uint32_t)TDB_ITEM_COUNT(tdb_reply, consultation->replies);
    for (uint32_t number = first; number < consultation->questions.count; number++) {
        tdb_buffer_add(&consultation->replies, &(tdb_reply){0}, sizeof(tdb_reply));
    }
    tdb_status status = tdb_buffer_status(&consultation->replies, error);
    for (uint32_t number = 0; status == TDB_OK && number < consultation->runs.count; number++) {
        helper_run run = {0};
        status = prepare(consultation, number, first, &run, error);
        if (status == TDB_OK && run.numbers.size > 0) {
            status = put_questions(consultation, &run, error);
        }
        tdb_buffer_free(&run.arguments);
        tdb_buffer_free(&run.numbers);
        tdb_buffer_free(&run.input);
        tdb_buffer_free(&run.output);
    }
    return status;
}

const tdb_reply *tdb_consultation_reply(const tdb_consultation *consultation, uint32_t number) {
    return number < TDB_ITEM_COUNT(tdb_reply, consultation->replies)
               ? &TDB_ITEMS(tdb_reply, consultation->replies)[number]
               : NULL;
}

void tdb_consultation_free(tdb_consultation *consultation) {
    tdb_names_free(&consultation->runs);
    tdb_names_free(&consultation->questions);
    tdb_buffer_free(&consultation->replies);
    tdb_buffer_free(&consultation->key);
    tdb_arena_free(&consultation->arena);
}
