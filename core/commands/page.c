/* Wraps paragraphs and aligns tables for a terminal or for Markdown. */
#include "commands/page.h"

#include <stdarg.h>
#include <stdio.h>

#include "support/escape.h"

enum {
    PAGE_WIDTH = 100,
    COLUMN_GAP = 2,
    CELL_SIZE = 1024,
};

/* A stored cell is its alignment, '0' plus its style, its text and a tab. A row ends in '\n'. */
enum {
    LEFT = '<',
    RIGHT = '>',
};

static void add_styled(tdb_page *page, tdb_style style, tdb_text text) {
    static const char *const codes[] = {"",         "\x1B[1m",  "\x1B[2m",
                                        "\x1B[32m", "\x1B[33m", "\x1B[31m"};
    const bool styled = page->colour && style != TDB_PLAIN;
    if (page->is_markdown) {
        tdb_escape_markdown(page->out, text);
        return;
    }
    tdb_buffer_add_string(page->out, styled ? codes[style] : "");
    tdb_escape_terminal(page->out, text);
    tdb_buffer_add_string(page->out, styled ? "\x1B[0m" : "");
}

static void add_blanks(tdb_page *page, size_t count) {
    tdb_buffer_format(page->out, "%*s", (int)count, "");
}

static size_t width_of(tdb_text text) {
    size_t width = 0;
    for (size_t offset = 0; offset < text.length; offset++) {
        width += ((unsigned char)text.start[offset] & 0xC0) != 0x80;
    }
    return width;
}

void tdb_page_text(tdb_page *page, tdb_style style, const char *text) {
    add_styled(page, style, tdb_text_of(text));
}

/* Takes as many words as fit, and at least one. */
static tdb_text take_line(tdb_text *rest, size_t room) {
    tdb_text line = tdb_text_take_word(rest);
    for (;;) {
        tdb_text after = *rest;
        const tdb_text word = tdb_text_take_word(&after);
        const size_t length = (size_t)(word.start - line.start) + word.length;
        if (word.length == 0 || length > room) {
            return line;
        }
        line.length = length;
        *rest = after;
    }
}

void tdb_page_paragraph(tdb_page *page, tdb_style style, const char *lead, const char *text) {
    const size_t indent = strlen(lead);
    tdb_text rest = tdb_text_trim(tdb_text_of(text));
    if (page->is_markdown) {
        add_styled(page, style, rest);
        tdb_buffer_add_string(page->out, "\n\n");
        return;
    }
    tdb_page_text(page, TDB_FAINT, lead);
    do {
        add_styled(page, style, take_line(&rest, PAGE_WIDTH - indent));
        tdb_buffer_add_letter(page->out, '\n');
        add_blanks(page, rest.length > 0 ? indent : 0);
    } while (rest.length > 0);
}

void tdb_page_composed(tdb_page *page, tdb_style style, const char *lead, tdb_buffer *text) {
    tdb_page_paragraph(page, style, lead, tdb_buffer_string(text));
    tdb_buffer_truncate(text, 0);
}

void tdb_page_heading(tdb_page *page, const char *format, ...) {
    char text[CELL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (page->is_markdown) {
        tdb_buffer_add_string(page->out, "### ");
    } else if (page->out->size > 0) {
        tdb_buffer_add_letter(page->out, '\n');
    }
    tdb_page_paragraph(page, TDB_BOLD, "", text);
}

static void store_cell(tdb_page *page, char alignment, tdb_style style, tdb_text text) {
    if (page->column == TDB_MAX_GRID_COLUMNS) {
        return;
    }
    tdb_buffer_add_letter(&page->cells, alignment);
    tdb_buffer_add_letter(&page->cells, (char)('0' + style));
    const size_t start = page->cells.size;
    tdb_escape_terminal(&page->cells, text);
    const size_t width = width_of(tdb_text_from(tdb_buffer_text(&page->cells), start));
    tdb_buffer_add_letter(&page->cells, '\t');
    size_t *widest = &page->widths[page->column++];
    *widest = width > *widest ? width : *widest;
}

static void format_cell(tdb_page *page, char alignment, tdb_style style, const char *format,
                        va_list arguments) {
    char text[CELL_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    store_cell(page, alignment, style, tdb_text_of(text));
}

void tdb_page_cell(tdb_page *page, tdb_style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_cell(page, LEFT, style, format, arguments);
    va_end(arguments);
}

void tdb_page_figure(tdb_page *page, tdb_style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_cell(page, RIGHT, style, format, arguments);
    va_end(arguments);
}

void tdb_page_headings(tdb_page *page, const char *headings) {
    for (tdb_text rest = tdb_text_of(headings); rest.length > 0;) {
        const tdb_text heading = tdb_text_take(&rest, '|');
        const bool right = tdb_text_starts_with(heading, ">");
        store_cell(page, right ? RIGHT : LEFT, TDB_FAINT, tdb_text_from(heading, right));
    }
    tdb_page_end_row(page);
}

void tdb_page_end_row(tdb_page *page) {
    tdb_buffer_add_letter(&page->cells, '\n');
    page->column = 0;
}

static void write_row(tdb_page *page, tdb_text row, size_t indent) {
    /* Blanks are owed until text follows them, so that no line ends in any. */
    size_t owed = indent;
    for (size_t column = 0; row.length > 0; column++) {
        const tdb_text cell = tdb_text_take(&row, '\t');
        const tdb_text text = tdb_text_from(cell, 2);
        const size_t spare = page->widths[column] - width_of(text);
        owed += cell.start[0] == RIGHT ? spare : 0;
        if (text.length > 0) {
            add_blanks(page, owed);
            add_styled(page, (tdb_style)(cell.start[1] - '0'), text);
            owed = 0;
        }
        owed += COLUMN_GAP + (cell.start[0] == LEFT ? spare : 0);
    }
    tdb_buffer_add_letter(page->out, '\n');
}

static void write_markdown_row(tdb_page *page, tdb_text row, bool is_first) {
    for (tdb_text rest = row; rest.length > 0;) {
        tdb_buffer_add_string(page->out, "| ");
        tdb_escape_markdown(page->out, tdb_text_from(tdb_text_take(&rest, '\t'), 2));
        tdb_buffer_add_string(page->out, rest.length > 0 ? " " : " |\n");
    }
    for (tdb_text rest = row; is_first && rest.length > 0;) {
        const bool is_right = tdb_text_take(&rest, '\t').start[0] == RIGHT;
        tdb_buffer_format(page->out, "| %s %s", is_right ? "--:" : "---",
                          rest.length > 0 ? "" : "|\n");
    }
}

void tdb_page_end_table(tdb_page *page, size_t indent) {
    page->out->failed |= page->cells.failed;
    for (tdb_text rest = tdb_buffer_text(&page->cells); rest.length > 0 && !page->out->failed;) {
        const tdb_text row = tdb_text_take(&rest, '\n');
        if (page->is_markdown) {
            write_markdown_row(page, row, row.start == page->cells.bytes);
        } else {
            write_row(page, row, indent);
        }
    }
    tdb_buffer_add_string(page->out, page->is_markdown ? "\n" : "");
    tdb_buffer_free(&page->cells);
    memset(page->widths, 0, sizeof page->widths);
}
