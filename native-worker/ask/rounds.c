/* Asks in child processes, so that a crash or a hang of the library costs one question.
 * A process is asked about each size once, and a later question about it waits for the next round.
 */
#include "ask/rounds.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/native.h"
#include "libraries/replies.h"
#include "process/child.h"
#include "process/clock.h"

enum {
    MESSAGE_BYTES = 16 << 10,
    QUOTED_BYTES = 400,
};

typedef struct {
    size_t start, length; /* in the replies; a length of 0 is no reply yet */
} reply_place;

typedef struct {
    const tdb_asking *asking;
    tdb_buffer turns; /* of size_t: the questions of this round */
    size_t next_turn;
    tdb_buffer replies;
    reply_place *places;
    int printed; /* the file that takes what the library prints */
    tdb_error *error;
} round_state;

/* Adds the start of what the library printed, on one line. */
static void quote_printed(int descriptor, tdb_buffer *reply) {
    char text[QUOTED_BYTES];
    const ssize_t size = pread(descriptor, text, sizeof text, 0);
    tdb_text rest = {text, size > 0 ? (size_t)size : 0};
    const char *separator = ". It printed: ";
    for (tdb_text word; (word = tdb_text_take_word(&rest)).length > 0; separator = " ") {
        tdb_buffer_format(reply, "%s%.*s", separator, (int)word.length, word.start);
    }
}

static void ask_one(const tdb_asking *asking, const tdb_blas_question *question,
                    tdb_buffer *reply) {
    tdb_error error;
    const tdb_status status = asking->library->ask(question, asking->device, reply, &error);
    fflush(NULL);
    if (status != TDB_OK) {
        tdb_buffer_truncate(reply, 0);
        tdb_buffer_format(reply, "%s\t%s", status == TDB_ERROR_INPUT ? "refused" : "unasked",
                          error.message);
    }
    if (status == TDB_ERROR_INPUT && !asking->is_verbose) {
        quote_printed(STDERR_FILENO, reply);
    }
    tdb_buffer_add_letter(reply, '\n');
}

static bool send_reply(int channel, tdb_text reply) {
    while (reply.length > 0) {
        const size_t size = reply.length < MESSAGE_BYTES ? reply.length : MESSAGE_BYTES;
        if (!tdb_channel_send(channel, reply.start, size)) {
            return false;
        }
        reply = tdb_text_from(reply, size);
    }
    return true;
}

static void serve(const void *state, int channel) {
    const round_state *round = state;
    const tdb_asking *asking = round->asking;
    tdb_buffer reply = {0};
    for (size_t turn = round->next_turn; turn < TDB_ITEM_COUNT(size_t, round->turns); turn++) {
        if (!asking->is_verbose && ftruncate(STDERR_FILENO, 0) != 0) {
            break;
        }
        tdb_buffer_truncate(&reply, 0);
        ask_one(asking, &asking->questions[TDB_ITEMS(size_t, round->turns)[turn]], &reply);
        if (reply.failed || !send_reply(channel, tdb_buffer_text(&reply))) {
            break;
        }
    }
    tdb_buffer_free(&reply);
}

/* A child prints to the standard error that it inherits. */
static tdb_status start_child(const round_state *round, tdb_child *child) {
    const int messages = dup(STDERR_FILENO);
    if (!round->asking->is_verbose) {
        dup2(round->printed, STDERR_FILENO);
    }
    const tdb_status status = tdb_child_start(child, serve, round, round->error);
    dup2(messages, STDERR_FILENO);
    close(messages);
    return status;
}

typedef enum {
    REPLIED,
    ENDED,
    SILENT,
} outcome;

static outcome receive_reply(round_state *round, int channel) {
    char message[MESSAGE_BYTES];
    for (;;) {
        struct pollfd wanted = {channel, POLLIN, 0};
        /* Being woken for each reply would cost a quarter of the child's time. */
        if (poll(&wanted, 1, 0) == 0) {
            tdb_pause(0.002);
        }
        if (TEMP_FAILURE_RETRY(poll(&wanted, 1, (int)round->asking->timeout_s * 1000)) == 0) {
            return SILENT;
        }
        const ssize_t size = TEMP_FAILURE_RETRY(recv(channel, message, sizeof message, 0));
        if (size <= 0) {
            return ENDED;
        }
        tdb_buffer_add(&round->replies, message, (size_t)size);
        if (message[size - 1] == '\n') {
            return REPLIED;
        }
    }
}

static void write_fault(round_state *round, outcome fault, tdb_child *child) {
    char ending[64];
    tdb_describe_ending(tdb_child_stop(child), ending, sizeof ending);
    if (fault == SILENT) {
        tdb_buffer_format(&round->replies, "hung\tno reply in %u s",
                          (unsigned)round->asking->timeout_s);
    } else {
        tdb_buffer_format(&round->replies, "crashed\t%s", ending);
    }
    quote_printed(round->printed, &round->replies);
    tdb_buffer_add_letter(&round->replies, '\n');
}

static tdb_status run_round(round_state *round) {
    tdb_child child = {0};
    for (round->next_turn = 0; round->next_turn < TDB_ITEM_COUNT(size_t, round->turns);
         round->next_turn++) {
        TDB_TRY(child.pid == 0 ? start_child(round, &child) : TDB_OK);
        const size_t start = round->replies.size;
        const outcome result = receive_reply(round, child.channel);
        if (result != REPLIED) {
            tdb_buffer_truncate(&round->replies, start);
            write_fault(round, result, &child);
        }
        round->places[TDB_ITEMS(size_t, round->turns)[round->next_turn]] =
            (reply_place){start, round->replies.size - start};
    }
    tdb_child_stop(&child);
    return tdb_buffer_status(&round->replies, round->error);
}

/* Takes the first open question about each size. */
static tdb_status choose_turns(round_state *round) {
    tdb_names sizes = {0};
    tdb_status status = TDB_OK;
    tdb_buffer_truncate(&round->turns, 0);
    for (size_t number = 0; status == TDB_OK && number < round->asking->count; number++) {
        bool is_new = false;
        if (round->places[number].length == 0) {
            status = tdb_note_asked_size(&sizes, &round->asking->questions[number].request.problem,
                                         &is_new, round->error);
        }
        if (is_new) {
            tdb_buffer_add(&round->turns, &number, sizeof number);
        }
    }
    tdb_names_free(&sizes);
    return status == TDB_OK ? tdb_buffer_status(&round->turns, round->error) : status;
}

static tdb_status run_rounds(round_state *round, tdb_buffer *out) {
    if (round->printed < 0 || fcntl(round->printed, F_SETFL, O_APPEND) != 0) {
        return tdb_blame(tdb_native_fail(round->error), round->error, "a file in memory", 0);
    }
    TDB_TRY(choose_turns(round));
    while (round->turns.size > 0) {
        TDB_TRY(run_round(round));
        TDB_TRY(choose_turns(round));
    }
    for (size_t number = 0; number < round->asking->count; number++) {
        const reply_place place = round->places[number];
        tdb_buffer_add(out, round->replies.bytes + place.start, place.length);
    }
    return TDB_OK;
}

tdb_status tdb_ask_all(const tdb_asking *asking, tdb_buffer *out, tdb_error *error) {
    round_state round = {
        asking,
        .places = calloc(asking->count + 1, sizeof(reply_place)),
        .printed = memfd_create("printed", 0),
        .error = error,
    };
    const tdb_status status =
        round.places != NULL ? run_rounds(&round, out) : TDB_FAIL_MEMORY(error);
    close(round.printed);
    free(round.places);
    tdb_buffer_free(&round.turns);
    tdb_buffer_free(&round.replies);
    return status;
}
