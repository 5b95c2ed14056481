/* Cuts a stream of chunks into lines. */
#include "support/lines.h"

#include <inttypes.h>

#define PROGRESS_INTERVAL_BYTES ((uint64_t)32 << 20)

typedef struct {
    const tdb_host *host;
    tdb_line_visitor visit;
    void *state;
    tdb_error *error;
    tdb_line line;
    tdb_buffer unfinished; /* the start of a line that goes on in the next chunk */
    uint64_t chunk_offset;
    bool after_carriage_return;
    bool forgives_damage;
    tdb_chunk_visitor (*divert)(void *state, tdb_text start);
    tdb_chunk_visitor diverted;
    const char *opening;
    tdb_buffer *document; /* NULL once the file is known to be lines */
} line_reader;

static tdb_status fail_not_text(tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_INPUT,
                    "this is not UTF-8 text: it has zero bytes, as binary files and UTF-16 do. "
                    "Save it as UTF-8");
}

tdb_status tdb_require_text(tdb_text bytes, tdb_error *error) {
    const bool has_zero = bytes.length > 0 && memchr(bytes.start, '\0', bytes.length) != NULL;
    return has_zero ? fail_not_text(error) : TDB_OK;
}

static bool has_utf16_mark(tdb_text line) {
    return tdb_text_starts_with(line, "\xFF\xFE") || tdb_text_starts_with(line, "\xFE\xFF");
}

static tdb_status refuse_compressed(tdb_text start, tdb_error *error) {
    static const char *const formats[][2] = {{"\x28\xB5\x2F\xFD", "zstd"},
                                             {"\xFD"
                                              "7zXZ",
                                              "xz"},
                                             {"BZh91AY", "bzip2"},
                                             {"PK\x03\x04", "zip"},
                                             {"\x04\x22\x4D\x18", "lz4"},
                                             {"7z\xBC\xAF", "7z"}};
    for (size_t each = 0; each < TDB_COUNT(formats); each++) {
        if (tdb_text_starts_with(start, formats[each][0])) {
            return TDB_FAIL(error, TDB_ERROR_INPUT,
                            "this file is compressed with %s, and only gzip is read. Unpack it "
                            "first, and save a spreadsheet as CSV",
                            formats[each][1]);
        }
    }
    return TDB_OK;
}

/* Cuts the piece where it would take the line past the limit, if that is forgiven. */
static tdb_status check_length(line_reader *reader, tdb_text *piece) {
    const size_t room = TDB_MAX_LINE_BYTES - reader->unfinished.size;
    if (piece->length <= room) {
        return TDB_OK;
    }
    piece->length = room;
    reader->line.is_too_long = true;
    return reader->forgives_damage ? TDB_OK : tdb_fail_long_line(reader->error);
}

tdb_status tdb_fail_long_line(tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_LIMIT, "the line is longer than the limit of 1 MiB");
}

static tdb_status keep(line_reader *reader, tdb_text piece) {
    TDB_TRY(check_length(reader, &piece));
    tdb_buffer_add_text(&reader->unfinished, piece);
    return tdb_buffer_status(&reader->unfinished, reader->error);
}

/* In the first line, a zero after text is left in: it tells a binary file or UTF-16. */
static tdb_text after_zeros(tdb_text line, bool is_first) {
    const char *zero = line.length > 0 ? memchr(line.start, '\0', line.length) : NULL;
    while (zero != NULL && (!is_first || zero == line.start)) {
        line = tdb_text_from(line, (size_t)(zero - line.start) + 1);
        zero = memchr(line.start, '\0', line.length);
    }
    return line;
}

static tdb_status finish_line(line_reader *reader, tdb_text piece, bool ended) {
    TDB_TRY(check_length(reader, &piece));
    if (reader->unfinished.size > 0) {
        TDB_TRY(keep(reader, piece));
        piece = tdb_buffer_text(&reader->unfinished);
    }
    reader->line.text =
        reader->forgives_damage ? after_zeros(piece, reader->line.number == 1) : piece;
    reader->line.ended = ended;
    TDB_TRY(reader->line.number == 1 && has_utf16_mark(piece)
                ? fail_not_text(reader->error)
                : tdb_require_text(reader->line.text, reader->error));
    TDB_TRY(reader->visit(reader->state, &reader->line));
    tdb_buffer_truncate(&reader->unfinished, 0);
    reader->line.number++;
    reader->line.is_too_long = false;
    return TDB_OK;
}

static const char *find_or_end(const char *start, const char *end, char letter) {
    const char *found = memchr(start, letter, (size_t)(end - start));
    return found ? found : end;
}

static tdb_status split_chunk(line_reader *reader, const char *bytes, const char *end) {
    /* Each search is kept until it is passed, so that either kind of line end costs one scan. */
    const char *line_feed = find_or_end(bytes, end, '\n');
    const char *carriage_return = find_or_end(bytes, end, '\r');
    for (const char *start = bytes; start < end;) {
        line_feed = line_feed < start ? find_or_end(start, end, '\n') : line_feed;
        carriage_return = carriage_return < start ? find_or_end(start, end, '\r') : carriage_return;
        const char *stop = line_feed < carriage_return ? line_feed : carriage_return;
        const tdb_text piece = {start, (size_t)(stop - start)};
        const bool completes_crlf = reader->after_carriage_return && *start == '\n';
        reader->after_carriage_return = stop < end && *stop == '\r';
        if (stop == end) {
            return keep(reader, piece);
        }
        if (!completes_crlf) {
            TDB_TRY(finish_line(reader, piece, true));
        }
        start = stop + 1;
        reader->line.offset = reader->chunk_offset + (uint64_t)(start - bytes);
    }
    return TDB_OK;
}

static tdb_status add_to_document(const line_reader *reader, tdb_text chunk) {
    if (chunk.length > TDB_MAX_DOCUMENT_BYTES - reader->document->size) {
        return TDB_FAIL(reader->error, TDB_ERROR_LIMIT,
                        "the JSON is longer than the limit of 256 MiB");
    }
    tdb_buffer_add_text(reader->document, chunk);
    return tdb_buffer_status(reader->document, reader->error);
}

/* Blanks may stand between the letters of `opening`. */
static bool starts_json(tdb_text text, const char *opening) {
    for (; *opening != '\0' && text.length > 0 && text.start[0] == *opening; opening++) {
        text = tdb_text_trim(tdb_text_from(text, 1));
    }
    return *opening == '\0';
}

static tdb_status push_chunk(void *state, const char *bytes, size_t size) {
    line_reader *reader = state;
    if (reader->chunk_offset == 0 && (reader->document == NULL || reader->document->size == 0)) {
        const tdb_text start = {bytes, size};
        TDB_TRY(refuse_compressed(start, reader->error));
        reader->diverted = reader->divert != NULL ? reader->divert(reader->state, start) : NULL;
    }
    if (reader->document != NULL && reader->diverted == NULL) {
        const tdb_text trimmed = tdb_text_trim((tdb_text){bytes, size});
        if (reader->document->size > 0 || starts_json(trimmed, reader->opening)) {
            return add_to_document(reader, (tdb_text){bytes, size});
        }
        reader->document = trimmed.length > 0 ? NULL : reader->document;
    }
    const tdb_status status = reader->diverted != NULL
                                  ? reader->diverted(reader->state, bytes, size)
                                  : split_chunk(reader, bytes, bytes + size);
    const uint64_t before = reader->chunk_offset;
    reader->chunk_offset += size;
    if (reader->chunk_offset / PROGRESS_INTERVAL_BYTES != before / PROGRESS_INTERVAL_BYTES) {
        tdb_host_progress(reader->host, "%" PRIu64 " MiB read from %s", reader->chunk_offset >> 20,
                          tdb_path_name(reader->line.file));
    }
    return tdb_blame(status, reader->error, reader->line.file,
                     reader->diverted != NULL ? 0 : reader->line.number);
}

tdb_status tdb_read_lines(const tdb_host *host, const char *path, tdb_line_visitor visit,
                          void *state, tdb_error *error) {
    return tdb_read_lines_with(host, path, (tdb_line_options){0}, visit, state, error);
}

tdb_status tdb_read_lines_with(const tdb_host *host, const char *path, tdb_line_options options,
                               tdb_line_visitor visit, void *state, tdb_error *error) {
    const char *file = tdb_input_name(path);
    line_reader reader = {host,
                          visit,
                          state,
                          error,
                          .line = {.file = file, .number = 1},
                          .opening = options.opening,
                          .forgives_damage = options.forgives_damage,
                          .divert = options.divert,
                          .document = options.document};
    tdb_status status = host->stream(host->context, path, push_chunk, &reader, error);
    status = tdb_blame(status, error, file, 0);
    if (status == TDB_OK && reader.unfinished.size > 0) {
        status = finish_line(&reader, tdb_text_of(""), false);
        status = tdb_blame(status, error, file, reader.line.number);
    }
    tdb_buffer_free(&reader.unfinished);
    return status;
}

tdb_text tdb_take_line(tdb_text *rest) {
    /* Searching a stretch at a time keeps a file that has only one kind of line end linear. */
    enum {
        STRETCH = 1024
    };
    for (size_t offset = 0; offset < rest->length; offset += STRETCH) {
        const char *start = rest->start + offset;
        const size_t length = tdb_smaller(STRETCH, rest->length - offset);
        const char *feed = memchr(start, '\n', length);
        const char *carriage = memchr(start, '\r', feed != NULL ? (size_t)(feed - start) : length);
        if (feed != NULL || carriage != NULL) {
            const tdb_text line = {rest->start,
                                   (size_t)((carriage != NULL ? carriage : feed) - rest->start)};
            *rest = tdb_text_from(*rest, line.length);
            *rest = tdb_text_from(*rest, 1 + tdb_text_starts_with(*rest, "\r\n"));
            return line;
        }
    }
    const tdb_text line = *rest;
    *rest = tdb_text_from(line, line.length);
    return line;
}
