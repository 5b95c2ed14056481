/* Splits a pipe's chunks into lines for the log. What is passed on never waits for a line's end. */
#include "cli/tapping.h"

#include <errno.h>
#include <unistd.h>

#include "cli/native.h"

enum {
    CHUNK_BYTES = 1 << 16,
    LONGEST_LINE = 1 << 20,
};

static void log_bytes(tdb_tap_log *log, const char *bytes, size_t size) {
    if (log->failure == 0 && !tdb_native_write(log->descriptor, bytes, size)) {
        log->failure = errno;
    }
}

static void end_line(tdb_tap *tap, tdb_tap_log *log) {
    if (tap->line.size > 0) {
        log_bytes(log, tap->line.bytes, tap->line.size);
        log_bytes(log, "\n", tap->line.bytes[tap->line.size - 1] != '\n');
        log->call_count += tap->is_hidden;
    }
    log->failure = tap->line.failed ? ENOMEM : log->failure;
    tdb_buffer_truncate(&tap->line, 0);
}

/* Up to the end of a line, if the text has one. */
static tdb_text take_piece(tdb_text *rest) {
    const char *end = memchr(rest->start, '\n', rest->length);
    const tdb_text piece = {rest->start, end ? (size_t)(end + 1 - rest->start) : rest->length};
    *rest = tdb_text_from(*rest, piece.length);
    return piece;
}

/* A zero byte would make the log no text file. */
static void add_piece(tdb_tap *tap, tdb_text piece) {
    const size_t start = tap->line.size;
    tdb_buffer_add_text(&tap->line, piece);
    for (size_t offset = start; offset < tap->line.size; offset++) {
        if (tap->line.bytes[offset] == '\0') {
            tap->line.bytes[offset] = ' ';
        }
    }
}

void tdb_tap_pump(tdb_tap *tap, tdb_tap_log *log) {
    char chunk[CHUNK_BYTES];
    const ssize_t size = read(tap->from, chunk, sizeof chunk);
    bool is_open = size > 0 || (size < 0 && errno == EAGAIN);
    for (tdb_text rest = {chunk, size > 0 ? (size_t)size : 0}; rest.length > 0;) {
        const tdb_text piece = take_piece(&rest);
        if (tap->line.size == 0) {
            tap->is_hidden = tap->to < 0 || tdb_text_starts_with(piece, log->hidden_start);
        }
        if (!tap->is_hidden && !tdb_native_write(tap->to, piece.start, piece.length)) {
            is_open &= errno != EPIPE;
        }
        add_piece(tap, piece);
        if (tdb_text_ends_with(piece, "\n") || tap->line.size > LONGEST_LINE) {
            end_line(tap, log);
        }
    }
    if (!is_open) {
        tdb_tap_close(tap, log);
    }
}

void tdb_tap_close(tdb_tap *tap, tdb_tap_log *log) {
    end_line(tap, log);
    tdb_buffer_free(&tap->line);
    if (tap->from >= 0) {
        close(tap->from);
    }
    tap->from = -1;
}
