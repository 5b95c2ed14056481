/* Text for people: styles, wrapped paragraphs and aligned tables. All text is escaped. */
#ifndef TDB_COMMANDS_PAGE_H
#define TDB_COMMANDS_PAGE_H

#include "support/buffer.h"

typedef enum {
    TDB_PLAIN,
    TDB_BOLD,
    TDB_FAINT,
    TDB_GOOD,
    TDB_DOUBTFUL,
    TDB_BAD,
} tdb_style;

#define TDB_MAX_GRID_COLUMNS 80

/* Starts with `out` and `colour` set. */
typedef struct {
    tdb_buffer *out;
    bool colour;
    bool is_markdown; /* then a table starts with its headings */
    /* The table in the making. */
    tdb_buffer cells;
    size_t widths[TDB_MAX_GRID_COLUMNS];
    size_t column;
} tdb_page;

void tdb_page_text(tdb_page *page, tdb_style style, const char *text);

/* Writes `lead` and then the text, wrapped so that it stays beside the lead. */
void tdb_page_paragraph(tdb_page *page, tdb_style style, const char *lead, const char *text);

/* Writes a heading, after an empty line unless it is the first thing on the page. */
void tdb_page_heading(tdb_page *page, const char *format, ...) TDB_PRINTF(2);

void tdb_page_cell(tdb_page *page, tdb_style style, const char *format, ...) TDB_PRINTF(3);

/* A cell aligned to the right. */
void tdb_page_figure(tdb_page *page, tdb_style style, const char *format, ...) TDB_PRINTF(3);

/* A whole row of headings, separated by '|'. One that starts with '>' is aligned to the right. */
void tdb_page_headings(tdb_page *page, const char *headings);

void tdb_page_end_row(tdb_page *page);

/* Writes the table, and releases its memory. */
void tdb_page_end_table(tdb_page *page, size_t indent);

#endif
