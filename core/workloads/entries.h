/* Turns the lines of a file into entries: without the wrapping that loggers and pagers add, and
 * with a record that goes over several lines as one. */
#ifndef TDB_WORKLOADS_ENTRIES_H
#define TDB_WORKLOADS_ENTRIES_H

#include "support/lines.h"
#include "workloads/scanner.h"

typedef struct {
    tdb_line line;          /* the first of those that were joined, with the text of all */
    uint64_t repeats;       /* the count that `uniq -c` put before it, or 1 */
    tdb_found_record found; /* the first in it */
    bool is_comment;
    bool is_joined; /* from lines with no backslash between them */
} tdb_entry;

/* Whether the entry is surely a record, and so no row of a table. */
static inline bool tdb_entry_is_record(const tdb_entry *entry) {
    const tdb_dialect *dialect = entry->found.dialect;
    return dialect != NULL && !dialect->is_fragment && !entry->found.may_be_prose;
}

/* Starts with its first four members set, and the rest zero. */
typedef struct {
    const tdb_scanner *scanner;
    tdb_status (*visit)(void *state, const tdb_entry *entry);
    void *state;
    tdb_error *error;

    tdb_entry held; /* a record that the next line may go on with */
    bool is_holding;
    size_t joined_lines;
    bool has_unnumbered_line;
    tdb_buffer held_text, text, unwrapped;
} tdb_entry_reader;

/* A visitor's failure is blamed on its entry's line. */
tdb_status tdb_entry_reader_take(tdb_entry_reader *reader, const tdb_line *line);

/* Passes on what is held, unless `status` is a failure. The reader is then free, and ready for
 * another file. */
tdb_status tdb_entry_reader_end(tdb_entry_reader *reader, tdb_status status);

#endif
