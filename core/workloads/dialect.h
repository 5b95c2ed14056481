/* One way to write problems. Each has a file, and a line in workloads/dialects.c. */
#ifndef TDB_WORKLOADS_DIALECT_H
#define TDB_WORKLOADS_DIALECT_H

#include "support/cells.h"
#include "workloads/record.h"

/* A line in which a dialect is to look for its record. */
typedef struct {
    tdb_text line;
    size_t offset;          /* of the dialect's marker; 0 when it has none */
    const char *algorithms; /* a sink's */
} tdb_line_search;

/* How a line goes on with the record in the line before it. */
typedef enum {
    TDB_APART,
    TDB_JOINED_DIRECTLY, /* the break was inside a word */
    TDB_JOINED_BY_BLANK,
} tdb_joint;

typedef struct {
    const tdb_dialect *dialect; /* NULL when the line has no record */
    tdb_text text;
    bool may_be_prose; /* if it cannot be read, it may be no record at all */
    tdb_text rest;     /* another record, where two processes wrote into one line; usually empty */
} tdb_found_record;

/* A table that is in a library's own format. `places` are the columns that its dialect reads. */
typedef struct {
    uint32_t kind;
    uint8_t places[32];
} tdb_claimed_table;

struct tdb_dialect {
    /* What each of its records holds, in lower case. Of the markers in a line the first wins,
     * whatever a launcher or a logger put before it. Dialects that have none are asked last. */
    const char *marker;
    /* Says whether there is a record, and where. NULL when one starts at each marker. */
    bool (*locate)(const tdb_line_search *search, tdb_found_record *found);
    bool is_tried_once; /* `locate` reads the whole line, so it gets only the first marker */
    bool is_fragment;   /* its lines are the remains of other dialects' records */
    bool is_setting;    /* its lines change what later ones mean, and hold no problem */

    /* Asked about a next line that has no marker. NULL when a record is always one line. */
    tdb_joint (*join)(tdb_text record, tdb_text next);

    tdb_status (*read)(tdb_text text, tdb_record_sink *sink);
    /* False when it cannot say all of the problem. NULL for a dialect that is only read. */
    bool (*write)(const tdb_problem *problem, tdb_buffer *out);

    /* For a library that also lists problems in tables of its own. Both may be NULL. */
    bool (*claim_table)(const char *file, const tdb_row *header, const tdb_record_sink *sink,
                        tdb_claimed_table *claimed);
    tdb_status (*read_table_row)(const tdb_claimed_table *claimed, const tdb_row *row,
                                 tdb_record record, tdb_record_sink *sink);
};

/* The line from `offset` on, without a comment, and the quotes and empty cells that a spreadsheet
 * adds. */
tdb_text tdb_record_text(tdb_text line, size_t offset);

/* A command's text up to a quote, the end of its cell, or one of the shell's operators. */
tdb_text tdb_command_text(tdb_text text);

/* The `join` of a command with flags. */
tdb_joint tdb_join_command(tdb_text record, tdb_text next);

/* As tdb_record_text, of a line that has nothing before its record but blanks and a quote. */
tdb_text tdb_whole_line_text(tdb_text line);

/* Whether the lower-case `word` stands at `offset`, in any case. */
static inline bool tdb_has_word_at(tdb_text line, size_t offset, const char *word) {
    while (*word != '\0' && offset < line.length && tdb_lower(line.start[offset]) == *word) {
        offset++;
        word++;
    }
    return *word == '\0';
}

bool tdb_has_word(tdb_text line, const char *word);

/* The start of the identifier that ends at `offset`. */
size_t tdb_word_start(tdb_text line, size_t offset);

#endif
