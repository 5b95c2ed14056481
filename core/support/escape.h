/* Keeps text from files text, wherever it is written. Bytes that are not UTF-8 become U+FFFD. */
#ifndef TDB_SUPPORT_ESCAPE_H
#define TDB_SUPPORT_ESCAPE_H

#include "support/buffer.h"

/* Printable ASCII that stands for itself everywhere. */
static inline bool tdb_needs_no_escape(char letter) {
    return letter >= ' ' && letter < 0x7F && letter != '"' && letter != '\\';
}

/* The inside of a JSON string. */
void tdb_escape_json(tdb_buffer *out, tdb_text text);

/* For a terminal: control characters become U+FFFD too. */
void tdb_escape_terminal(tdb_buffer *out, tdb_text text);

/* For a line or a table's cell of Markdown, where it makes no markup, link or mention. */
void tdb_escape_markdown(tdb_buffer *out, tdb_text text);

/* One word of a shell command, in quotes if it needs them. */
void tdb_escape_shell(tdb_buffer *out, tdb_text text);

void tdb_escape_base64(tdb_buffer *out, const uint8_t *bytes, size_t size);

#endif
