/* Draws a pick map in letters. */
#include <inttypes.h>

#include "commands/describe.h"
#include "commands/map_report.h"
#include "workloads/short_form.h"

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

enum {
    LETTER_COUNT = sizeof letters - 1,
    CELLS_PER_TICK = 4,
};

static const tdb_map_pick *pick_at(const tdb_pick_map *map, uint32_t number) {
    return &TDB_ITEMS(tdb_map_pick, map->picks)[number];
}

static bool is_larger(const tdb_pick_map *map, uint32_t first, uint32_t second) {
    const int order = TDB_ORDER(pick_at(map, first)->cell_count, pick_at(map, second)->cell_count);
    return order != 0 ? order > 0 : first < second;
}

static bool has_kernel(const tdb_pick_map *map, uint32_t number) {
    return tdb_names_at(&map->texts, pick_at(map, number)->config).length > 0;
}

/* The picks with the largest areas get a letter each. Returns how many. */
static size_t choose_lettered(const tdb_pick_map *map, uint32_t lettered[LETTER_COUNT + 1]) {
    size_t count = 0;
    for (uint32_t number = 0; number < TDB_ITEM_COUNT(tdb_map_pick, map->picks); number++) {
        if (!has_kernel(map, number) || pick_at(map, number)->cell_count == 0) {
            continue;
        }
        size_t place = count;
        for (; place > 0 && is_larger(map, number, lettered[place - 1]); place--) {
            lettered[place] = lettered[place - 1];
        }
        lettered[place] = number;
        count += count < LETTER_COUNT;
    }
    return count;
}

static char mark_of(const tdb_pick_map *map, size_t cell, const uint32_t *lettered, size_t count) {
    const tdb_map_region *region = &TDB_ITEMS(tdb_map_region, map->regions)[map->cells[cell]];
    const uint32_t pick = region->pick;
    for (size_t place = 0; place < count; place++) {
        if (lettered[place] == pick) {
            return letters[place];
        }
    }
    if (has_kernel(map, pick)) {
        return '+';
    }
    return region->match == TDB_MATCH_NONE ? '.' : '?';
}

static void write_plane(const tdb_pick_map *map, const uint32_t *lettered, size_t count,
                        tdb_buffer *out) {
    tdb_buffer_format(out, "\n%10s\n", map->axes[TDB_UP]->name);
    for (size_t row = map->side; row-- > 0;) {
        tdb_buffer_format(out, "%10" PRId64 " ", map->sizes[row]);
        for (size_t column = 0; column < map->side; column++) {
            tdb_buffer_format(out, " %c", mark_of(map, row * map->side + column, lettered, count));
        }
        tdb_buffer_add_letter(out, '\n');
    }
    tdb_buffer_format(out, "%12s", "");
    for (size_t column = 0; column < map->side; column += CELLS_PER_TICK) {
        tdb_buffer_format(out, "%-*" PRId64 " ", 2 * CELLS_PER_TICK - 1, map->sizes[column]);
    }
    tdb_buffer_format(out, "%s\n\n", map->axes[TDB_ACROSS]->name);
}

void tdb_write_map_text(const tdb_pick_map *map, tdb_page *page) {
    tdb_buffer title = {0};
    tdb_short_form_write(&map->inquiry.problem, &title);
    tdb_buffer_add_string(&title, " on ");
    tdb_describe_device(map->inquiry.query.device, &title);
    tdb_page_heading(page, "Picks over %s and %s, for %s", map->axes[TDB_ACROSS]->name,
                     map->axes[TDB_UP]->name, tdb_buffer_string(&title));
    page->out->failed |= title.failed;
    tdb_buffer_free(&title);

    uint32_t lettered[LETTER_COUNT + 1];
    const size_t count = choose_lettered(map, lettered);
    write_plane(map, lettered, count, page->out);
    for (size_t place = 0; place < count; place++) {
        const tdb_map_pick *pick = pick_at(map, lettered[place]);
        tdb_page_cell(page, TDB_BOLD, "%c", letters[place]);
        tdb_page_figure(page, TDB_PLAIN, "%.1f%%",
                        tdb_percent(pick->cell_count, (double)map->side * map->side));
        tdb_page_cell(page, TDB_PLAIN, "%s", tdb_names_at(&map->texts, pick->title).start);
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 2);
    tdb_page_paragraph(
        page, TDB_FAINT, "  ",
        "+ is another config, ? one that the tables do not determine, and . no kernel.");
}
