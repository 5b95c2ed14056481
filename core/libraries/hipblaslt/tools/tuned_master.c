/* Copies the way to each owner's Placeholder, so that its tuned file is asked under the same
 * conditions, and puts these ways first. */
#include "libraries/hipblaslt/tools/tuned_master.h"

#include "libraries/hipblaslt/lookup/table.h"
#include "support/pack_bytes.h"

enum {
    MAX_DEPTH = 32
};

/* A node whose children are being visited. */
typedef struct {
    tdb_text node;
    tdb_text rest; /* of its rows, or of its map's entries */
    bool has_rows;
    size_t way_size;
} level;

typedef struct {
    const tdb_master_edit *edit;
    level levels[MAX_DEPTH];
    size_t depth;
    tdb_buffer way;  /* nodes of one child each, up to the place of the node at hand */
    tdb_buffer rows; /* one for each way that ends at an owner */
    uint32_t row_count;
} finder;

void tdb_write_tuned_stem(tdb_text owner, tdb_buffer *out) {
    static const char usual_stem[] = "TensileLibrary_";
    const bool is_usual = tdb_text_starts_with(owner, usual_stem);
    tdb_buffer_add_string(out, TDB_TUNED_STEM);
    tdb_buffer_add_text(out, tdb_text_from(owner, is_usual ? strlen(usual_stem) : 0));
}

/* The value of the last of `count` entries is left for the caller to add. */
static void start_node(tdb_buffer *out, uint32_t count, const char *type, const char *key) {
    tdb_pack_add_map(out, count);
    tdb_pack_add_string(out, "type");
    tdb_pack_add_string(out, type);
    tdb_pack_add_string(out, key);
}

static void add_placeholder(finder *state, tdb_text owner) {
    tdb_buffer stem = {0};
    tdb_write_tuned_stem(owner, &stem);
    tdb_buffer_add_text(&state->rows, tdb_buffer_text(&state->way));
    start_node(&state->rows, 2, "Placeholder", "value");
    tdb_pack_add_text(&state->rows, tdb_buffer_text(&stem));
    state->rows.failed |= stem.failed || state->way.failed;
    state->row_count++;
    tdb_buffer_free(&stem);
}

static void enter(finder *state, tdb_text node) {
    const tdb_text owner = tdb_pack_string(tdb_pack_member(node, "value"));
    if (owner.length > 0 && tdb_names_find(state->edit->owners, owner) != TDB_NO_NAME) {
        add_placeholder(state, owner);
    } else if (state->depth < MAX_DEPTH) {
        const tdb_text rows = tdb_pack_member(node, "rows");
        const tdb_text children = rows.length > 0 ? rows : tdb_pack_member(node, "map");
        state->levels[state->depth++] =
            (level){node, tdb_pack_children(children), rows.length > 0, state->way.size};
    }
}

static void copy_member(tdb_text map, const char *key, tdb_buffer *out) {
    tdb_pack_add_string(out, key);
    tdb_buffer_add_text(out, tdb_pack_member(map, key));
}

/* Adds the node with only its next child to the way, and returns that child. The way starts at a
 * row of the root. */
static tdb_text take_child(finder *state, level *parent) {
    tdb_buffer *way = &state->way;
    const tdb_text first = tdb_pack_take(&parent->rest);
    tdb_buffer_truncate(way, parent->way_size);
    if (!parent->has_rows) {
        tdb_pack_add_map(way, 3);
        copy_member(parent->node, "type", way);
        copy_member(parent->node, "property", way);
        tdb_pack_add_string(way, "map");
        tdb_pack_add_map(way, 1);
        tdb_buffer_add_text(way, first);
        return tdb_pack_take(&parent->rest);
    }
    if (parent != state->levels) {
        tdb_pack_add_map(way, 2);
        copy_member(parent->node, "type", way);
        tdb_pack_add_string(way, "rows");
        tdb_pack_add_array(way, 1);
    }
    tdb_pack_add_map(way, 2);
    copy_member(first, "predicate", way);
    tdb_pack_add_string(way, "library");
    return tdb_pack_member(first, "library");
}

static void find_ways(finder *state, tdb_text root) {
    enter(state, root);
    while (state->depth > 0) {
        level *parent = &state->levels[state->depth - 1];
        if (parent->rest.length == 0) {
            state->depth--;
        } else {
            enter(state, take_child(state, parent));
        }
    }
}

static void write_tuned_row(const finder *state, tdb_buffer *out) {
    const tdb_master_edit *edit = state->edit;
    tdb_pack_add_map(out, 2);
    tdb_pack_add_string(out, "predicate");
    start_node(out, 2, "AMDGPU", "value");
    if (edit->multiprocessors != 0) {
        start_node(out, 2, "And", "value");
        tdb_pack_add_array(out, 2);
    }
    start_node(out, 2, "Processor", "value");
    tdb_pack_add_string(out, edit->arch);
    if (edit->multiprocessors != 0) {
        start_node(out, 2, "CUCount", "value");
        tdb_pack_add_natural(out, edit->multiprocessors);
    }
    tdb_pack_add_string(out, "library");
    start_node(out, 2, "Hardware", "rows");
    tdb_pack_add_array(out, state->row_count);
    tdb_buffer_add_text(out, tdb_buffer_text(&state->rows));
}

static uint32_t count_items(tdb_text array) {
    uint32_t count = 0;
    for (tdb_text rest = tdb_pack_children(array); rest.length > 0; count++) {
        tdb_pack_take(&rest);
    }
    return count;
}

tdb_status tdb_write_tuned_master(const tdb_master_edit *edit, tdb_buffer *out, tdb_error *error) {
    const tdb_text installed = edit->installed;
    const tdb_text root = tdb_pack_member(installed, "library");
    const tdb_text rows = tdb_pack_member(root, "rows");
    finder state = {.edit = edit};
    find_ways(&state, root);
    const bool is_found = rows.length > 0 && state.row_count >= edit->owners->count;
    if (is_found) {
        tdb_buffer_add(out, installed.start, (size_t)(rows.start - installed.start));
        tdb_pack_add_array(out, count_items(rows) + 1);
        write_tuned_row(&state, out);
        const size_t first_row = (size_t)(tdb_pack_children(rows).start - installed.start);
        tdb_buffer_add_text(out, tdb_text_from(installed, first_row));
    }
    out->failed |= state.rows.failed;
    tdb_buffer_free(&state.way);
    tdb_buffer_free(&state.rows);
    return is_found ? tdb_buffer_status(out, error)
                    : TDB_FAIL(error, TDB_ERROR_INPUT,
                               "the master does not name the files that hold the winners");
}
