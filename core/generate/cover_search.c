/* Searches for a smallest set cover by branch and bound. */
#include "generate/cover_search.h"

#include "generate/cover_bounds.h"
#include "generate/cover_walk.h"
#include "support/buffer.h"

enum {
    ROOT_ROUNDS = 4,
    ROOT_STEPS = 150,
    NODE_STEPS = 30,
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

/* Keeps the node's taken columns and the first `count` chosen ones, if they are the best cover yet.
 */
static void offer(search *state, const node *current, uint32_t count) {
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

static void raise_bound(search *state, node *current, int steps) {
    const uint32_t target = state->best->size - current->taken_count;
    current->bound =
        current->taken_count + tdb_lower_bound(&current->instance, target, steps, &state->scratch);
}

/* Finds a good first cover and a strong bound. False when memory runs out. */
static bool examine_root(search *state, node *root) {
    raise_bound(state, root, 1);
    offer(state, root, tdb_greedy_cover(&root->instance, state->chosen, &state->scratch));
    for (int round = 0; round < ROOT_ROUNDS && can_improve(state, root->bound); round++) {
        raise_bound(state, root, ROOT_STEPS);
    }
    if (!can_improve(state, root->bound)) {
        return true;
    }
    uint32_t count = tdb_greedy_cover(&root->instance, state->chosen, &state->scratch);
    if (!tdb_shrink_cover(&root->instance, tdb_whole_bound(root->bound) - root->taken_count,
                          state->chosen, &count)) {
        return false;
    }
    offer(state, root, count);
    return true;
}

/* Bounds a reduced node. Returns whether it is worth branching on. */
static bool examine(search *state, node *current) {
    if (current->instance.has_empty_row || current->taken_count >= state->best->size) {
        return false;
    }
    if (current->instance.rows.count == 0) {
        offer(state, current, 0);
        return false;
    }
    raise_bound(state, current, NODE_STEPS);
    choose_row(state, current);
    return can_improve(state, current->bound);
}

/* Makes the node that `source`'s flags describe, and puts it on the path if it has children. */
static bool visit(search *state, const tdb_instance *source, uint32_t taken_count) {
    const bool is_root = state->path.size == 0;
    node current = {.taken_count = taken_count};
    const bool made =
        tdb_instance_reduce(source, &current.instance, state->taken, &current.taken_count) &&
        (!is_root || examine_root(state, &current));
    const bool branches = made && examine(state, &current);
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
    const uint32_t root_bound = tdb_whole_bound(last_node(state)->bound);
    uint32_t nodes_left = node_limit - 1;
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

static bool allocate(search *state, size_t rows, size_t columns, tdb_arena *arena) {
    state->taken = TDB_NEW(arena, uint32_t, rows);
    state->chosen = TDB_NEW(arena, uint32_t, rows);
    const tdb_bound_scratch scratch = {{TDB_NEW(arena, double, rows), TDB_NEW(arena, double, rows)},
                                       TDB_NEW(arena, double, columns),
                                       TDB_NEW(arena, uint32_t, rows),
                                       TDB_NEW(arena, uint32_t, columns)};
    state->scratch = scratch;
    return state->taken && state->chosen && scratch.row_values[0] && scratch.row_values[1] &&
           scratch.column_values && scratch.row_counts && scratch.column_counts;
}

bool tdb_search_cover(const tdb_instance *instance, uint32_t node_limit, tdb_cover *cover) {
    tdb_arena arena = {0};
    search state = {.best = cover};
    cover->size = UINT32_MAX;
    cover->bound = UINT32_MAX;
    const bool done = allocate(&state, instance->rows.count, instance->columns.count, &arena) &&
                      visit(&state, instance, 0) &&
                      (state.path.size == 0 || branch_and_bound(&state, node_limit));
    while (state.path.size > 0) {
        leave(&state);
    }
    tdb_buffer_free(&state.path);
    tdb_arena_free(&arena);
    cover->bound = cover->bound < cover->size ? cover->bound : cover->size;
    return done;
}
