/* Merges the rows and solutions of two logic files. */
#include "libraries/hipblaslt/tools/merge.h"

#include "libraries/hipblaslt/tools/merged_header.h"
#include "libraries/hipblaslt/tools/parameters.h"

enum {
    LEADING_DIMENSIONS = 4
};

/* Solutions with equal parameters are one. */
typedef struct {
    size_t side;
    const tdb_node *node; /* the first of them */
    bool is_used;
    uint32_t position; /* in the merged file */
} solution;

typedef struct {
    size_t side;
    const tdb_logic_row *row;
    uint32_t solution;
} merged_row;

typedef struct {
    const tdb_logic *files[TDB_SIDE_COUNT];
    tdb_merge_options options;
    tdb_merge_counts *counts;
    tdb_error *error;
    tdb_arena arena;
    tdb_parameters parameters;
    tdb_names identities;
    tdb_buffer solutions;
    uint32_t *numbers[TDB_SIDE_COUNT]; /* of each file's solutions, among `solutions` */
    tdb_names sizes[TDB_SIDE_COUNT];
    tdb_buffer rows[TDB_SIDE_COUNT]; /* one for each size; the base's become the merged ones */
    tdb_buffer scratch;
    tdb_buffer items;
} merger;

static tdb_status number_solutions(merger *state, size_t side) {
    const tdb_node *listed = state->files[side]->solutions;
    uint32_t *numbers = state->numbers[side] = TDB_NEW(&state->arena, uint32_t, listed->count);
    TDB_TRY(numbers != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    for (size_t position = 0; position < listed->count; position++) {
        TDB_TRY(tdb_parameters_load(&state->parameters, side, &listed->children[position],
                                    state->error));
        const uint64_t identity = tdb_parameters_identity(&state->parameters);
        TDB_TRY(tdb_names_add(&state->identities,
                              (tdb_text){(const char *)&identity, sizeof identity},
                              &numbers[position], state->error));
        if (numbers[position] == TDB_ITEM_COUNT(solution, state->solutions)) {
            const solution added = {side, &listed->children[position],
                                    !tdb_kind_has_rows(state->files[side]->kind), 0};
            tdb_buffer_add(&state->solutions, &added, sizeof added);
        }
        TDB_TRY(tdb_buffer_status(&state->solutions, state->error));
    }
    return TDB_OK;
}

/* A row's size without its leading dimensions. All eight numbers of a Range row count. */
static tdb_node size_of(const tdb_logic *file, const tdb_logic_row *row) {
    tdb_node size = tdb_logic_row_node(file, row)->children[0];
    if (file->kind != TDB_RANGE && size.count >= TDB_LOGIC_COLUMNS + LEADING_DIMENSIONS) {
        size.count -= LEADING_DIMENSIONS;
    }
    return size;
}

/* Finds the row's size among a side's, and adds the row when it is new. */
static tdb_status place_row(merger *state, size_t side, merged_row row, merged_row **known) {
    const tdb_node size = size_of(state->files[row.side], row.row);
    tdb_buffer_truncate(&state->scratch, 0);
    tdb_buffer_add(&state->scratch, row.row->size, sizeof row.row->size);
    for (size_t more = tdb_row_width(state->files[row.side]->kind); more < size.count; more++) {
        tdb_buffer_add_u64(&state->scratch, size.children[more].hash);
    }
    uint32_t number = 0;
    TDB_TRY(tdb_buffer_status(&state->scratch, state->error));
    TDB_TRY(tdb_names_add(&state->sizes[side], tdb_buffer_text(&state->scratch), &number,
                          state->error));
    const bool is_new = number == TDB_ITEM_COUNT(merged_row, state->rows[side]);
    tdb_buffer_add(&state->rows[side], &row, is_new ? sizeof row : 0);
    *known = is_new ? NULL : &TDB_ITEMS(merged_row, state->rows[side])[number];
    return tdb_buffer_status(&state->rows[side], state->error);
}

/* A repeated size keeps its first position and its last value. */
static tdb_status gather_rows(merger *state, size_t side) {
    const tdb_logic *file = state->files[side];
    for (size_t position = 0; position < file->row_count; position++) {
        const merged_row row = {side, &file->rows[position],
                                state->numbers[side][file->rows[position].source.solution]};
        merged_row *known = NULL;
        TDB_TRY(place_row(state, side, row, &known));
        if (known != NULL) {
            *known = row;
        }
    }
    return TDB_OK;
}

static tdb_status lay_over(merger *state) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(merged_row, state->rows[TDB_INCREMENT]);
         position++) {
        const merged_row row = TDB_ITEMS(merged_row, state->rows[TDB_INCREMENT])[position];
        merged_row *known = NULL;
        TDB_TRY(place_row(state, TDB_BASE, row, &known));
        if (known == NULL) {
            state->counts->added++;
        } else if (!state->options.keeps_faster || row.row->speed > known->row->speed) {
            state->counts->replaced++;
            *known = row;
        } else {
            state->counts->declined++;
        }
    }
    state->counts->rows = TDB_ITEM_COUNT(merged_row, state->rows[TDB_BASE]);
    solution *solutions = TDB_ITEMS(solution, state->solutions);
    const merged_row *rows = TDB_ITEMS(merged_row, state->rows[TDB_BASE]);
    for (size_t position = 0; solutions != NULL && rows != NULL && position < state->counts->rows;
         position++) {
        solutions[rows[position].solution].is_used = true;
    }
    return TDB_OK;
}

static tdb_status make_number(merger *state, uint32_t number, tdb_node *node) {
    tdb_buffer digits = {0};
    tdb_buffer_add_integer(&digits, number);
    const char *text = tdb_arena_take(&state->arena, &digits);
    *node = tdb_node_plain(tdb_text_of(text != NULL ? text : ""));
    return text != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error);
}

static tdb_status add_item(merger *state, tdb_node_kind kind) {
    tdb_node item;
    TDB_TRY(tdb_node_collect(kind, &state->scratch, &state->arena, &item, state->error));
    tdb_buffer_add(&state->items, &item, sizeof item);
    return TDB_OK;
}

static tdb_status make_solutions(merger *state, tdb_node *made) {
    solution *solutions = TDB_ITEMS(solution, state->solutions);
    const size_t count = TDB_ITEM_COUNT(solution, state->solutions);
    for (size_t number = 0; number < count; number++) {
        if (solutions[number].is_used) {
            solutions[number].position = (uint32_t)state->counts->solutions++;
            TDB_TRY(tdb_parameters_load(&state->parameters, solutions[number].side,
                                        solutions[number].node, state->error));
            tdb_parameters_drop_unsafe_defaults(&state->parameters);
        }
    }
    tdb_buffer_free(&state->scratch);
    for (size_t number = 0; number < count; number++) {
        tdb_node index;
        if (solutions[number].is_used) {
            TDB_TRY(make_number(state, solutions[number].position, &index));
            TDB_TRY(tdb_parameters_load(&state->parameters, solutions[number].side,
                                        solutions[number].node, state->error));
            tdb_parameters_write(&state->parameters, &index, &state->scratch);
            TDB_TRY(add_item(state, TDB_NODE_MAPPING));
        }
    }
    return tdb_node_collect(TDB_NODE_SEQUENCE, &state->items, &state->arena, made, state->error);
}

/* Whatever else the row holds is kept. */
static tdb_status make_row(merger *state, merged_row row) {
    const tdb_node *node = tdb_logic_row_node(state->files[row.side], row.row);
    const tdb_node *old = &node->children[1];
    tdb_node *values = TDB_NEW(&state->arena, tdb_node, old->count);
    TDB_TRY(values != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    memcpy(values, old->children, old->count * sizeof *values);
    TDB_TRY(make_number(state, TDB_ITEMS(solution, state->solutions)[row.solution].position,
                        &values[0]));
    if (row.side == TDB_INCREMENT && state->options.drops_speeds && old->count > 1) {
        values[1] = tdb_node_plain(tdb_text_of("0.0"));
    }
    tdb_node parts[] = {size_of(state->files[row.side], row.row), *old};
    parts[0].is_flow = parts[1].is_flow = true;
    parts[1].children = values;
    tdb_buffer_add(&state->scratch, parts, sizeof parts);
    tdb_buffer_add(&state->scratch, node->children + 2, (node->count - 2) * sizeof *node);
    return add_item(state, TDB_NODE_SEQUENCE);
}

/* The comments above the document, such as a licence. */
static void write_preamble(tdb_text text, tdb_buffer *out) {
    for (text = tdb_text_trim(text); tdb_text_starts_with(text, "#"); text = tdb_text_trim(text)) {
        tdb_text line = tdb_text_take(&(tdb_text){text.start, text.length}, '\n');
        line = tdb_text_take(&line, '\r');
        tdb_buffer_add_text(out, line);
        tdb_buffer_add_letter(out, '\n');
        text = tdb_text_from(text, line.length);
    }
}

static tdb_status write_merged(merger *state, tdb_buffer *out) {
    tdb_node solutions;
    tdb_node defaults;
    tdb_node rows;
    tdb_node root;
    TDB_TRY(make_solutions(state, &solutions));
    tdb_parameters_write_defaults(&state->parameters, &state->items);
    TDB_TRY(
        tdb_node_collect(TDB_NODE_MAPPING, &state->items, &state->arena, &defaults, state->error));
    for (size_t position = 0; position < state->counts->rows; position++) {
        TDB_TRY(make_row(state, TDB_ITEMS(merged_row, state->rows[TDB_BASE])[position]));
    }
    TDB_TRY(tdb_node_collect(TDB_NODE_SEQUENCE, &state->items, &state->arena, &rows, state->error));
    const tdb_node *made[TDB_LOGIC_PART_COUNT] = {[TDB_LOGIC_SOLUTIONS] = &solutions,
                                                  [TDB_LOGIC_ROWS] = rows.count > 0 ? &rows : NULL,
                                                  [TDB_LOGIC_DEFAULTS] =
                                                      defaults.count > 0 ? &defaults : NULL};
    TDB_TRY(tdb_assemble_logic(state->files, made, state->options.writes_list, &state->arena, &root,
                               state->error));
    write_preamble(state->files[TDB_BASE]->text, out);
    return tdb_yaml_write(&root, out, state->error);
}

static tdb_status merge(merger *state, tdb_buffer *out) {
    TDB_TRY(tdb_check_mergeable(state->files, state->error));
    TDB_TRY(tdb_parameters_init(&state->parameters, state->files, !state->options.writes_list,
                                state->error));
    for (size_t side = 0; side < TDB_SIDE_COUNT; side++) {
        TDB_TRY(number_solutions(state, side));
        TDB_TRY(gather_rows(state, side));
    }
    TDB_TRY(lay_over(state));
    return write_merged(state, out);
}

tdb_status tdb_merge_logic(const tdb_logic *base, const tdb_logic *increment,
                           tdb_merge_options options, tdb_buffer *out, tdb_merge_counts *counts,
                           tdb_error *error) {
    options.writes_list |= base->is_classic;
    *counts = (tdb_merge_counts){0};
    merger state = {{base, increment}, options, counts, .error = error};
    const tdb_status status = merge(&state, out);
    tdb_arena_free(&state.arena);
    tdb_parameters_free(&state.parameters);
    tdb_names_free(&state.identities);
    tdb_buffer_free(&state.solutions);
    for (size_t side = 0; side < TDB_SIDE_COUNT; side++) {
        tdb_names_free(&state.sizes[side]);
        tdb_buffer_free(&state.rows[side]);
    }
    tdb_buffer_free(&state.scratch);
    tdb_buffer_free(&state.items);
    return tdb_blame(status, error, increment->path, 0);
}
