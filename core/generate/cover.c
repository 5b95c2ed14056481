/* Reductions, then depth-first branch and bound with Lagrangian bounds. */
#include "generate/cover.h"

#include "generate/cover_bounds.h"
#include "support/buffer.h"

enum {
    MAX_REDUCTION_ROUNDS = 16,
    ROOT_ROUNDS = 6,
    ROOT_STEPS = 150,
    NODE_STEPS = 30,
    /* The default limit is this many nodes divided by the reduced instance's size. */
    NODES_TIMES_ITEMS = 100000000,
    MOST_NODES = 200000,
};

/* A node whose children each take one column of a row, and rule out those tried before. */
typedef struct {
    tdb_instance instance;
    uint32_t taken_count;
    uint32_t row;
    double bound; /* on the whole cover */
} node;

typedef struct {
    tdb_cover *best;
    uint32_t *taken; /* the columns on the path to the current node */
    uint32_t *chosen;
    tdb_bound_scratch scratch;
    tdb_buffer path; /* of nodes */
} search;

static bool take_essential_columns(search *state, node *current) {
    tdb_instance *instance = &current->instance;
    const uint32_t before = current->taken_count;
    for (uint32_t row = 0; row < instance->rows.count; row++) {
        if (!instance->row_gone[row] && tdb_set_size(&instance->rows, row) == 1) {
            const uint32_t column = instance->rows.items[instance->rows.starts[row]];
            state->taken[current->taken_count++] = instance->names[column];
            tdb_instance_take(instance, column);
        }
    }
    return current->taken_count > before;
}

static bool reduce(search *state, node *current) {
    for (int round = 0; round < MAX_REDUCTION_ROUNDS && !current->instance.has_empty_row &&
                        (take_essential_columns(state, current) ||
                         tdb_instance_mark_dominated(&current->instance));
         round++) {
        tdb_instance smaller;
        const bool done = tdb_instance_restrict(&current->instance, &smaller);
        tdb_arena_free(&current->instance.arena);
        current->instance = smaller;
        if (!done) {
            return false;
        }
    }
    return true;
}

static void try_greedy(search *state, const node *current) {
    const uint32_t count = tdb_greedy_cover(&current->instance, state->chosen, &state->scratch);
    if (current->taken_count + count >= state->best->size) {
        return;
    }
    state->best->size = current->taken_count + count;
    memcpy(state->best->columns, state->taken, current->taken_count * sizeof *state->taken);
    for (uint32_t position = 0; position < count; position++) {
        state->best->columns[current->taken_count + position] =
            current->instance.names[state->chosen[position]];
    }
}

static bool can_improve(const search *state, double bound) {
    return tdb_whole_bound(bound) < state->best->size;
}

/* Rules out the columns that cost more than the gap, and chooses the row with the fewest left. */
static void choose_row(const search *state, node *current) {
    tdb_instance *instance = &current->instance;
    for (uint32_t column = 0; column < instance->columns.count; column++) {
        instance->column_gone[column] =
            !can_improve(state, current->bound + instance->costs[column]);
    }
    uint32_t fewest = UINT32_MAX;
    for (uint32_t row = 0; row < instance->rows.count; row++) {
        uint32_t count = 0;
        TDB_FOR_ITEMS(column, instance->rows, row) {
            count += !instance->column_gone[*column];
        }
        if (count < fewest ||
            (count == fewest && instance->prices[row] > instance->prices[current->row])) {
            fewest = count;
            current->row = row;
        }
    }
}

/* Bounds a reduced node. Returns whether it is worth branching on. */
static bool examine(search *state, node *current, bool is_root) {
    tdb_instance *instance = &current->instance;
    current->bound = current->taken_count;
    if (instance->has_empty_row || !can_improve(state, current->bound)) {
        return false;
    }
    if (is_root || instance->rows.count == 0) {
        tdb_lower_bound(instance, UINT32_MAX, 1, &state->scratch);
        try_greedy(state, current);
    }
    for (int round = 0; round < (is_root ? ROOT_ROUNDS : 1) && can_improve(state, current->bound);
         round++) {
        const uint32_t target = state->best->size - current->taken_count;
        current->bound =
            current->taken_count +
            tdb_lower_bound(instance, target, is_root ? ROOT_STEPS : NODE_STEPS, &state->scratch);
        if (can_improve(state, current->bound)) {
            try_greedy(state, current);
        }
    }
    choose_row(state, current);
    return can_improve(state, current->bound);
}

/* Makes the node that `source`'s flags describe, and puts it on the path if it has children. */
static bool visit(search *state, const tdb_instance *source, uint32_t taken_count) {
    const bool is_root = state->path.size == 0;
    node current = {.taken_count = taken_count};
    const bool made = tdb_instance_restrict(source, &current.instance) && reduce(state, &current);
    const bool branches = made && examine(state, &current, is_root);
    if (branches) {
        tdb_buffer_add(&state->path, &current, sizeof current);
    }
    if (!branches || state->path.failed) {
        tdb_arena_free(&current.instance.arena);
    }
    return made && !state->path.failed;
}

static node *last_node(const search *state) {
    return &TDB_ITEMS(node, state->path)[TDB_ITEM_COUNT(node, state->path) - 1];
}

static void leave(search *state) {
    tdb_arena_free(&last_node(state)->instance.arena);
    tdb_buffer_truncate(&state->path, state->path.size - sizeof(node));
}

/* The cheapest column of the node's row that is still worth trying, or UINT32_MAX. */
static uint32_t next_branch(const search *state, const node *parent) {
    const tdb_instance *instance = &parent->instance;
    uint32_t next = UINT32_MAX;
    TDB_FOR_ITEMS(column, instance->rows, parent->row) {
        if (!instance->column_gone[*column] &&
            (next == UINT32_MAX || instance->costs[*column] < instance->costs[next])) {
            next = *column;
        }
    }
    return next != UINT32_MAX && can_improve(state, parent->bound) &&
                   can_improve(state, parent->bound + instance->costs[next])
               ? next
               : UINT32_MAX;
}

static bool branch_and_bound(search *state, uint32_t node_limit) {
    const node *root = last_node(state);
    const uint32_t root_bound = tdb_whole_bound(root->bound);
    const uint32_t scaled =
        NODES_TIMES_ITEMS / root->instance.rows.starts[root->instance.rows.count];
    uint32_t nodes_left =
        node_limit != 0 ? node_limit - 1 : (scaled < MOST_NODES ? scaled : MOST_NODES);
    while (state->path.size > 0 && root_bound < state->best->size) {
        node *parent = last_node(state);
        const uint32_t column = next_branch(state, parent);
        if (column == UINT32_MAX) {
            leave(state);
            continue;
        }
        if (nodes_left-- == 0) {
            state->best->bound = root_bound;
            break;
        }
        memset(parent->instance.row_gone, 0, parent->instance.rows.count * sizeof(bool));
        tdb_instance_take(&parent->instance, column);
        state->taken[parent->taken_count] = parent->instance.names[column];
        if (!visit(state, &parent->instance, parent->taken_count + 1)) {
            return false;
        }
    }
    return true;
}

static bool run_search(search *state, tdb_instance *whole, uint32_t node_limit) {
    tdb_arena *arena = &whole->arena;
    const uint32_t rows = whole->rows.count;
    const uint32_t columns = whole->columns.count;
    whole->names = TDB_NEW(arena, uint32_t, columns);
    whole->prices = TDB_NEW(arena, double, rows);
    whole->row_gone = TDB_NEW(arena, bool, rows);
    whole->column_gone = TDB_NEW(arena, bool, columns);
    state->taken = TDB_NEW(arena, uint32_t, rows);
    state->chosen = TDB_NEW(arena, uint32_t, rows);
    const tdb_bound_scratch scratch = {{TDB_NEW(arena, double, rows), TDB_NEW(arena, double, rows)},
                                       TDB_NEW(arena, double, columns),
                                       TDB_NEW(arena, uint32_t, rows),
                                       TDB_NEW(arena, uint32_t, columns)};
    if (!whole->names || !whole->prices || !whole->row_gone || !whole->column_gone ||
        !state->taken || !state->chosen || !scratch.row_values[0] || !scratch.row_values[1] ||
        !scratch.column_values || !scratch.row_counts || !scratch.column_counts) {
        return false;
    }
    state->scratch = scratch;
    for (uint32_t column = 0; column < columns; column++) {
        whole->names[column] = column;
    }
    return visit(state, whole, 0) && (state->path.size == 0 || branch_and_bound(state, node_limit));
}

tdb_status tdb_cover_solve(tdb_sets rows, uint32_t column_count, uint32_t node_limit,
                           tdb_arena *arena, tdb_cover *cover, tdb_error *error) {
    *cover = (tdb_cover){TDB_NEW(arena, uint32_t, rows.count), UINT32_MAX, UINT32_MAX};
    tdb_instance whole = {.rows = rows, .columns.count = column_count};
    search state = {.best = cover};
    const bool done = cover->columns != NULL && run_search(&state, &whole, node_limit);
    while (state.path.size > 0) {
        leave(&state);
    }
    tdb_buffer_free(&state.path);
    tdb_arena_free(&whole.arena);
    cover->bound = cover->bound < cover->size ? cover->bound : cover->size;
    return done ? TDB_OK : TDB_FAIL_MEMORY(error);
}
