/* Takes PyTorch's validators from a file, or from a Python that is asked for them. */
#include "commands/pytorch.h"

#include "support/lines.h"
#include "workloads/validators.h"

enum {
    MAX_REPLY_BYTES = 1 << 20
};

static const char script[] = "import torch\n"
                             "for key, value in torch.cuda.tunable.get_validators():\n"
                             "    print('\\n" TDB_VALIDATOR_LEAD "' + key + ',' + value)\n";

static tdb_status gather(void *state, const char *bytes, size_t size) {
    tdb_buffer *reply = state;
    tdb_buffer_add(reply, bytes, reply->size < MAX_REPLY_BYTES ? size : 0);
    return TDB_OK;
}

static tdb_status ask_python(const tdb_invocation *run, const char *program, tdb_buffer *lines) {
    const tdb_host *host = run->host;
    if (host->run_program == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_UNSUPPORTED,
                        "--python starts a program, which only the native tunedb can do. Give "
                        "--validators FILE");
    }
    const char *const arguments[] = {program, "-c", script, NULL};
    tdb_buffer reply = {0};
    const tdb_status status =
        host->run_program(host->context, arguments, gather, &reply, run->error);
    tdb_gather_validators(tdb_buffer_text(&reply), lines);
    lines->failed |= reply.failed;
    tdb_buffer_free(&reply);
    if (status != TDB_OK && run->error->message[0] == '\0') {
        return TDB_FAIL(run->error, status, "the program failed, and said nothing");
    }
    return status;
}

static tdb_status take_line(void *lines, const tdb_line *line) {
    tdb_gather_validators(tdb_text_trim(line->text), lines);
    return TDB_OK;
}

tdb_status tdb_read_validators(tdb_invocation *run, tdb_text *lines) {
    const char *file = tdb_argument(run, "validators");
    const char *python = tdb_argument(run, "python");
    *lines = tdb_text_of("");
    if (file == NULL && python == NULL) {
        return TDB_OK;
    }
    if (file != NULL && python != NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "give either --validators or --python");
    }
    tdb_buffer found = {0};
    tdb_status status = file != NULL
                            ? tdb_read_lines(run->host, file, take_line, &found, run->error)
                            : ask_python(run, python, &found);
    const size_t size = found.size;
    const char *kept = tdb_arena_take(&run->arena, &found);
    status = status == TDB_OK && kept == NULL ? TDB_FAIL_MEMORY(run->error) : status;
    if (status == TDB_OK && size == 0) {
        status = TDB_FAIL(run->error, TDB_ERROR_INPUT,
                          "no line of it starts with '" TDB_VALIDATOR_LEAD "', as PyTorch's do");
    }
    *lines = status == TDB_OK ? (tdb_text){kept, size} : *lines;
    return tdb_blame(status, run->error, file != NULL ? file : python, 0);
}
