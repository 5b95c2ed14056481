/* Draws the matrices of coverage for people. */
#include "commands/coverage_text.h"

#include "commands/describe.h"

static const tdb_style state_styles[TDB_CELL_STATE_COUNT] = {TDB_GOOD, TDB_DOUBTFUL, TDB_BAD};

void tdb_describe_lender(const tdb_device *device, const tdb_problem *column,
                         const tdb_table_info *table, tdb_buffer *text) {
    if (table->alias_of[0] != '\0' && tdb_same(table->arch, device->arch)) {
        tdb_buffer_add_string(text, "alias");
        return;
    }
    if (!tdb_same(table->arch, device->arch)) {
        tdb_buffer_add_string(text, table->arch);
    }
    if (!tdb_same(table->operation, tdb_problem_operation_name(column))) {
        tdb_buffer_add_item(text, "/", table->operation);
    }
    if (table->type[0] != '\0' && !tdb_same(table->type, tdb_type_name(column->type))) {
        tdb_buffer_add_item(text, "/", table->type);
    }
    if (text->size == 0) {
        tdb_buffer_add_string(text, table->product[0] != '\0' ? table->product : "other");
    }
}

static void write_cell_text(const tdb_coverage *coverage, size_t row, size_t column,
                            tdb_buffer *text, tdb_page *page) {

    const tdb_cell *cell = tdb_coverage_cell(coverage, row, column);
    tdb_buffer_truncate(text, 0);
    if (coverage->tools->coverage.layout == TDB_BY_SHAPES && cell->table != NULL) {
        tdb_page_cell(page, state_styles[cell->state], "%s%zu%s",
                      cell->state == TDB_CELL_BORROWED ? "<" : "", cell->shape_count,
                      cell->copy != NULL ? " copied" : "");
    } else if (cell->copy != NULL) {
        tdb_page_cell(page, TDB_DOUBTFUL, "copied");
    } else if (cell->table != NULL && cell->state == TDB_CELL_BORROWED) {
        tdb_describe_lender(&coverage->devices[row], &coverage->columns[column].problem,
                            cell->table, text);
        tdb_page_cell(page, state_styles[cell->state], "<%s", tdb_buffer_string(text));
    } else if (cell->state == TDB_CELL_OWN && cell->evidence == TDB_EVIDENCE_UNMEASURED) {
        tdb_page_cell(page, TDB_DOUBTFUL, "%s", tdb_evidence_name(cell->evidence));
    } else {
        tdb_page_cell(page, state_styles[cell->state], "%s", tdb_cell_state_name(cell->state));
    }
}

static size_t group_end(const tdb_coverage *coverage, size_t first) {
    size_t end = first;
    while (end < coverage->column_count &&
           tdb_same(coverage->columns[end].group, coverage->columns[first].group)) {
        end++;
    }
    return end;
}

static void write_labels(const tdb_coverage *coverage, const char *heading, size_t first,
                         tdb_page *page) {
    tdb_buffer_add_letter(page->out, '\n');
    tdb_page_cell(page, TDB_BOLD, "%s", heading);
    for (size_t column = first; column < group_end(coverage, first); column++) {
        tdb_page_cell(page, TDB_BOLD, "%s", coverage->columns[column].label);
    }
    tdb_page_end_row(page);
}

static const char *device_name(const tdb_coverage *coverage, size_t row, tdb_buffer *text) {
    tdb_buffer_truncate(text, 0);
    tdb_describe_device(&coverage->devices[row], text);
    return tdb_buffer_string(text);
}

static void write_by_operation(const tdb_coverage *coverage, tdb_buffer *text, tdb_page *page) {
    tdb_page_paragraph(page, TDB_FAINT, "",
                       coverage->tools->coverage.layout == TDB_BY_SHAPES
                           ? "A cell counts the shapes that have rows; any other shape is a miss. "
                             "< marks the file of another GPU."
                           : "<gfx1100/f32 is borrowed from the table of that arch and type. "
                             "`tunedb pick` tells why.");
    for (size_t first = 0, end = 0; first < coverage->column_count; first = end) {
        end = group_end(coverage, first);
        write_labels(coverage, coverage->columns[first].group, first, page);
        for (size_t row = 0; row < coverage->device_count; row++) {
            tdb_page_cell(page, TDB_PLAIN, "%s", device_name(coverage, row, text));
            for (size_t column = first; column < end; column++) {
                write_cell_text(coverage, row, column, text, page);
            }
            tdb_page_end_row(page);
        }
        tdb_page_end_table(page, 0);
    }
}

static bool serves_any(const tdb_coverage *coverage, size_t row, size_t first, size_t end) {
    while (first < end && tdb_coverage_cell(coverage, row, first)->table == NULL) {
        first++;
    }
    return first < end;
}

static void write_reach(const tdb_cell *cell, const tdb_device *device, tdb_page *page) {
    static const char *const words[] = {"grid", "listed only", "model"};
    if (cell->table == NULL) {
        tdb_page_cell(page, TDB_BAD, "%s", tdb_cell_state_name(cell->state));
        return;
    }
    const bool is_borrowed = cell->state == TDB_CELL_BORROWED;
    const bool is_doubtful = is_borrowed || cell->copy != NULL || cell->reach == TDB_REACH_LISTED;
    tdb_page_cell(page, is_doubtful ? TDB_DOUBTFUL : TDB_GOOD, "%s%s%s%s", is_borrowed ? "<" : "",
                  cell->copy != NULL ? "copied " : "", words[cell->reach],
                  cell->table->cus != device->cus ? "*" : "");
}

/* Writes a row for each group in which the device has a column. */
static void write_device(const tdb_coverage *coverage, size_t row, tdb_buffer *text,
                         tdb_page *page) {
    size_t widest = 0;
    for (size_t first = 0, end = 0; first < coverage->column_count; first = end) {
        end = group_end(coverage, first);
        const bool is_wider = end - first > group_end(coverage, widest) - widest;
        widest = is_wider && serves_any(coverage, row, first, end) ? first : widest;
    }
    write_labels(coverage, device_name(coverage, row, text), widest, page);
    for (size_t first = 0, end = 0; first < coverage->column_count; first = end) {
        end = group_end(coverage, first);
        if (!serves_any(coverage, row, first, end)) {
            continue;
        }
        tdb_page_cell(page, TDB_PLAIN, "  %s", coverage->columns[first].group);
        for (size_t column = first; column < end; column++) {
            write_reach(tdb_coverage_cell(coverage, row, column), &coverage->devices[row], page);
        }
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 0);
}

static void write_by_device(const tdb_coverage *coverage, tdb_buffer *text, tdb_page *page) {
    tdb_page_paragraph(
        page, TDB_FAINT, "",
        "grid: any size gets a kernel. listed only: there are only Equality or Range tables, so "
        "other "
        "sizes get an untuned one, or none. model: a Prediction table decides. *: none was tuned "
        "for this CU "
        "count. "
        "<: borrowed from another type or chip. A type or epilogue that is not shown is missing.");
    tdb_buffer bare = {0};
    for (size_t row = 0; row < coverage->device_count; row++) {
        if (serves_any(coverage, row, 0, coverage->column_count)) {
            write_device(coverage, row, text, page);
        } else {
            tdb_buffer_add_item(&bare, ", ", device_name(coverage, row, text));
        }
    }
    if (bare.size > 0) {
        tdb_buffer_add_letter(page->out, '\n');
        tdb_page_paragraph(page, TDB_BAD, "No tables: ", tdb_buffer_string(&bare));
    }
    page->out->failed |= bare.failed;
    tdb_buffer_free(&bare);
}

static bool fare_alike(const tdb_coverage *coverage, size_t row, size_t other, size_t first,
                       size_t end) {
    for (size_t column = first; column < end; column++) {
        const tdb_cell *left = tdb_coverage_cell(coverage, row, column);
        const tdb_cell *right = tdb_coverage_cell(coverage, other, column);
        if (left->state != right->state || (left->copy == NULL) != (right->copy == NULL) ||
            (left->state == TDB_CELL_BORROWED && left->table != right->table)) {
            return false;
        }
    }
    return true;
}

/* ", from gfx908_scan; missing int128_t". Returns the state of the cells that are not missing. */
static tdb_cell_state describe_outcome(const tdb_coverage *coverage, size_t row, size_t first,
                                       size_t end, tdb_buffer *text) {
    const tdb_cell *served = NULL;
    for (size_t column = first; column < end; column++) {
        const tdb_cell *cell = tdb_coverage_cell(coverage, row, column);
        served = cell->table != NULL ? cell : served;
    }
    if (served == NULL) {
        return TDB_CELL_MISSING;
    }
    if (served->state == TDB_CELL_BORROWED) {
        tdb_buffer_format(text, ", from %s", served->table->name);
    }
    if (served->copy != NULL) {
        tdb_buffer_format(text, ", copied from %s", served->copy->original);
    }
    const char *separator = "; missing ";
    for (size_t column = first; column < end; column++) {
        if (tdb_coverage_cell(coverage, row, column)->table == NULL) {
            tdb_buffer_format(text, "%s%s", separator, coverage->columns[column].label);
            separator = " ";
        }
    }
    return served->state;
}

static void write_outcome(const tdb_coverage *coverage, size_t row, size_t first,
                          tdb_cell_state wanted, tdb_buffer *text, tdb_page *page) {
    static const char *const leads[TDB_CELL_STATE_COUNT] = {"  own       ", "  borrowed  ",
                                                            "  missing   "};
    const size_t end = group_end(coverage, first);
    tdb_buffer_truncate(text, 0);
    for (size_t other = 0; other < coverage->device_count; other++) {
        const tdb_device *device = &coverage->devices[other];
        if (!fare_alike(coverage, row, other, first, end)) {
            continue;
        }
        if (other < row) {
            return;
        }
        tdb_buffer_add_item(text, " ", device->arch);
        if (device->product[0] != '\0') {
            tdb_buffer_format(text, " (%s)", device->product);
        }
    }
    if (describe_outcome(coverage, row, first, end, text) == wanted) {
        tdb_page_paragraph(page, state_styles[wanted], leads[wanted], tdb_buffer_string(text));
    }
}

static void write_by_outcome(const tdb_coverage *coverage, tdb_buffer *text, tdb_page *page) {
    tdb_page_paragraph(page, TDB_FAINT, "",
                       "What is missing gets a default formula. `tunedb pick` tells why.");
    for (size_t first = 0; first < coverage->column_count; first = group_end(coverage, first)) {
        tdb_buffer_truncate(text, 0);
        tdb_buffer_format(text, "%s, %zu types", coverage->columns[first].group,
                          group_end(coverage, first) - first);
        tdb_buffer_add_letter(page->out, '\n');
        tdb_page_paragraph(page, TDB_BOLD, "", tdb_buffer_string(text));
        for (tdb_cell_state state = 0; state < TDB_CELL_STATE_COUNT; state++) {
            for (size_t row = 0; row < coverage->device_count; row++) {
                write_outcome(coverage, row, first, state, text, page);
            }
        }
    }
}

void tdb_write_coverage_text(const tdb_coverage *coverage, tdb_buffer *text, tdb_page *page) {
    tdb_buffer_add_string(page->out, page->out->size > 0 ? "\n" : "");
    tdb_buffer_format(text, "%s under policy %s: %zu own, %zu borrowed, %zu missing",
                      coverage->tools->title, coverage->policy, coverage->totals[TDB_CELL_OWN],
                      coverage->totals[TDB_CELL_BORROWED], coverage->totals[TDB_CELL_MISSING]);
    if (coverage->copied > 0) {
        tdb_buffer_format(text, "; %zu of the own are copies", coverage->copied);
    }
    if (coverage->listed_only > 0 && coverage->tools->coverage.layout != TDB_BY_SHAPES) {
        tdb_buffer_format(text, "; %zu serve listed sizes only", coverage->listed_only);
    }
    tdb_page_paragraph(page, TDB_BOLD, "", tdb_buffer_string(text));
    void (*const writers[])(const tdb_coverage *, tdb_buffer *,
                            tdb_page *) = {[TDB_BY_OPERATION] = write_by_operation,
                                           [TDB_BY_DEVICE] = write_by_device,
                                           [TDB_BY_OUTCOME] = write_by_outcome,
                                           [TDB_BY_SHAPES] = write_by_operation};
    writers[coverage->tools->coverage.layout](coverage, text, page);
}
