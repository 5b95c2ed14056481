/* Sums up the four transposes of each common type, and joins the products that fare alike. */
#include "commands/coverage_overview.h"

enum {
    TRANSPOSES = 4, /* the columns of a common type: NN, NT, TN and TT */
    OF_LINEAR_LAYERS = 2,
    MOST_NAMES = 2,
};

typedef enum {
    TUNED,
    COPIED,
    FALLBACK,
    MISSING,
} standing;

static standing standing_of(const tdb_cell *cell) {
    if (cell->table == NULL) {
        return MISSING;
    }
    if (cell->state == TDB_CELL_BORROWED || cell->reach == TDB_REACH_LISTED) {
        return FALLBACK;
    }
    return cell->copy != NULL ? COPIED : TUNED;
}

static bool fare_alike(const tdb_coverage *coverage, size_t row, size_t other) {
    bool is_alike = tdb_same(coverage->devices[row].arch, coverage->devices[other].arch);
    for (size_t column = 0; is_alike && column < coverage->column_count; column++) {
        is_alike = standing_of(tdb_coverage_cell(coverage, row, column)) ==
                   standing_of(tdb_coverage_cell(coverage, other, column));
    }
    return is_alike;
}

/* False when an earlier row has named them. */
static bool name_products(const tdb_coverage *coverage, size_t row, tdb_buffer *text) {
    size_t count = 0;
    tdb_buffer_truncate(text, 0);
    for (size_t other = 0; other < coverage->device_count; other++) {
        if (!fare_alike(coverage, row, other)) {
            continue;
        }
        if (other < row) {
            return false;
        }
        if (count++ < MOST_NAMES) {
            tdb_buffer_add_item(text, ", ", coverage->devices[other].product);
        }
    }
    if (count > MOST_NAMES) {
        tdb_buffer_format(text, " and %zu more", count - MOST_NAMES);
    }
    return true;
}

static void write_type(const tdb_cell *cells, tdb_page *page) {
    static const char *const words[] = {"tuned", "copied", "fallback", "missing"};
    static const tdb_style styles[] = {TDB_GOOD, TDB_DOUBTFUL, TDB_DOUBTFUL, TDB_BAD};
    const standing shown = standing_of(&cells[OF_LINEAR_LAYERS]);
    bool varies = false;
    for (size_t each = 0; each < TRANSPOSES; each++) {
        varies |= standing_of(&cells[each]) != shown;
    }
    tdb_page_cell(page, styles[shown], "%s%s", words[shown], varies ? "*" : "");
}

static bool has_any_table(const tdb_coverage *coverage, size_t row) {
    bool has_any = false;
    for (size_t column = 0; column < coverage->column_count; column++) {
        has_any |= tdb_coverage_cell(coverage, row, column)->table != NULL;
    }
    return has_any;
}

void tdb_write_coverage_overview(const tdb_coverage *coverage, tdb_buffer *text, tdb_page *page) {
    tdb_buffer bare = {0};
    tdb_page_heading(page, "%s under policy %s, for the common types", coverage->tools->title,
                     coverage->policy);
    tdb_page_cell(page, TDB_BOLD, "arch");
    tdb_page_cell(page, TDB_BOLD, "products");
    for (size_t column = 0; column < coverage->column_count; column += TRANSPOSES) {
        tdb_page_cell(page, TDB_BOLD, "%s", coverage->columns[column].group);
    }
    tdb_page_end_row(page);
    for (size_t row = 0; row < coverage->device_count; row++) {
        if (!name_products(coverage, row, text)) {
            continue;
        }
        if (!has_any_table(coverage, row)) {
            tdb_buffer_add_item(&bare, ", ", coverage->devices[row].arch);
            continue;
        }
        tdb_page_cell(page, TDB_PLAIN, "%s", coverage->devices[row].arch);
        tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(text));
        for (size_t column = 0; column < coverage->column_count; column += TRANSPOSES) {
            write_type(tdb_coverage_cell(coverage, row, column), page);
        }
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 0);
    tdb_buffer_add_letter(page->out, '\n');
    if (bare.size > 0) {
        tdb_page_composed(page, TDB_BAD, "No tables for these types: ", &bare);
    }
    tdb_page_paragraph(
        page, TDB_FAINT, "",
        "Each cell is for TN, as linear layers ask; * marks that other transposes "
        "differ. A copied table has another GPU's rows. A fallback is borrowed, or "
        "serves only listed sizes. --gpu NAME or --all shows every type, and `tunedb "
        "gaps` where tuning would pay.");
    page->out->failed |= bare.failed;
    tdb_buffer_free(&bare);
}
