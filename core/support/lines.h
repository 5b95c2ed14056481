/* Reads a text file line by line, in constant memory. */
#ifndef TDB_SUPPORT_LINES_H
#define TDB_SUPPORT_LINES_H

#include "support/host.h"

#define TDB_MAX_LINE_BYTES ((size_t)1 << 20)
#define TDB_MAX_DOCUMENT_BYTES ((size_t)256 << 20)

typedef struct {
    const char *file; /* as messages name it */
    uint64_t number;  /* from 1 */
    uint64_t offset;  /* of the line's first byte, after gzip is unpacked */
    tdb_text text;    /* without its end; valid during the visit */
    bool ended;       /* false for a last line that has no line end */
    bool is_too_long; /* and so only its start is given, with `forgives_damage` */
} tdb_line;

/* As messages name the file. */
static inline const char *tdb_input_name(const char *path) {
    return tdb_same(path, "-") ? "standard input" : path;
}

typedef tdb_status (*tdb_line_visitor)(void *state, const tdb_line *line);
typedef tdb_status (*tdb_chunk_visitor)(void *state, const char *bytes, size_t size);

/* Lines end in LF, CRLF or CR. A visitor's failure is blamed on its line. */
tdb_status tdb_read_lines(const tdb_host *host, const char *path, tdb_line_visitor visit,
                          void *state, tdb_error *error);

typedef struct {
    /* Unless NULL, gets the whole of a file that starts with `opening`. It must be empty. */
    tdb_buffer *document;
    const char *opening;
    /* A crash or a rotation leaves zero bytes in a log, and its line then starts after them. A line
     * past the limit is passed on as too long. */
    bool forgives_damage;
    /* Sees the file's first bytes. If it gives a function, that gets all of the file in place of
     * the visitor of lines, with the same state. May be NULL. */
    tdb_chunk_visitor (*divert)(void *state, tdb_text start);
} tdb_line_options;

tdb_status tdb_read_lines_with(const tdb_host *host, const char *path, tdb_line_options options,
                               tdb_line_visitor visit, void *state, tdb_error *error);

/* Takes a line that ends in LF, CRLF or CR off the front of `rest`. */
tdb_text tdb_take_line(tdb_text *rest);

tdb_status tdb_fail_long_line(tdb_error *error);

/* Fails on a zero byte, which binary files and UTF-16 text have. */
tdb_status tdb_require_text(tdb_text bytes, tdb_error *error);

#endif
