/* Swaps columns in and out of a set that is one smaller than the best cover. A row grows heavier
 * for as long as it stays uncovered, which drives the walk out of local optima. */
#include "generate/cover_walk.h"

#include "support/random.h"

#define WORK_PER_ITEM 20000
#define MOST_WORK 150000000

typedef struct {
    const tdb_instance *instance;
    /* By column. A score is the weight that would be gained, or lost, by switching it. */
    int64_t *scores;
    uint64_t *switched_at;
    bool *is_member;
    /* By row. */
    int64_t *weights;
    uint32_t *times_covered;
    uint32_t *open_places;
    uint32_t *open_rows;
    uint32_t open_count;
    uint32_t *members;
    uint32_t member_count;
    uint64_t work;
    uint64_t random;
} walk;

static void credit_row(walk *state, uint32_t row, uint32_t except, int64_t change,
                       bool members_only) {
    TDB_FOR_ITEMS(column, state->instance->rows, row) {
        state->scores[*column] +=
            *column != except && (!members_only || state->is_member[*column]) ? change : 0;
    }
    state->work += tdb_set_size(&state->instance->rows, row);
}

static void switch_column(walk *state, uint32_t column) {
    state->is_member[column] = !state->is_member[column];
    state->scores[column] = -state->scores[column];
    state->work += tdb_set_size(&state->instance->columns, column);
    state->switched_at[column] = state->work;
}

static void add_member(walk *state, uint32_t column) {
    switch_column(state, column);
    state->members[state->member_count++] = column;
    TDB_FOR_ITEMS(row, state->instance->columns, column) {
        const uint32_t times = ++state->times_covered[*row];
        if (times == 1) {
            const uint32_t moved = state->open_rows[--state->open_count];
            state->open_rows[state->open_places[*row]] = moved;
            state->open_places[moved] = state->open_places[*row];
            credit_row(state, *row, column, -state->weights[*row], false);
        } else if (times == 2) {
            credit_row(state, *row, column, state->weights[*row], true);
        }
    }
}

static void open_row(walk *state, uint32_t row, uint32_t except) {
    state->open_places[row] = state->open_count;
    state->open_rows[state->open_count++] = row;
    credit_row(state, row, except, state->weights[row], false);
}

/* Ties go to the column that was last moved longer ago. */
static bool outranks(const walk *state, uint32_t column, uint32_t rival) {
    return state->scores[column] != state->scores[rival]
               ? state->scores[column] > state->scores[rival]
               : state->switched_at[column] < state->switched_at[rival];
}

/* Removes the member that is missed least, other than `spared`, and returns it. */
static uint32_t remove_member(walk *state, uint32_t spared) {
    uint32_t place = 0;
    for (uint32_t other = 1; other < state->member_count; other++) {
        if (state->members[place] == spared ||
            (state->members[other] != spared &&
             outranks(state, state->members[other], state->members[place]))) {
            place = other;
        }
    }
    const uint32_t column = state->members[place];
    state->work += state->member_count;
    state->members[place] = state->members[--state->member_count];
    switch_column(state, column);
    TDB_FOR_ITEMS(row, state->instance->columns, column) {
        const uint32_t times = --state->times_covered[*row];
        if (times == 0) {
            open_row(state, *row, column);
        } else if (times == 1) {
            credit_row(state, *row, column, -state->weights[*row], true);
        }
    }
    return column;
}

/* Covers a random open row with its best column other than `barred`, and returns that. */
static uint32_t cover_open_row(walk *state, uint32_t barred) {
    const uint32_t row = state->open_rows[tdb_random_bits(&state->random) % state->open_count];
    uint32_t best = barred;
    TDB_FOR_ITEMS(column, state->instance->rows, row) {
        if (*column != barred && (best == barred || outranks(state, *column, best))) {
            best = *column;
        }
    }
    add_member(state, best);
    for (uint32_t place = 0; place < state->open_count; place++) {
        state->weights[state->open_rows[place]]++;
        credit_row(state, state->open_rows[place], UINT32_MAX, 1, false);
    }
    return best;
}

static void wander(walk *state, uint32_t enough, uint32_t *chosen, uint32_t *count) {
    const tdb_sets *rows = &state->instance->rows;
    for (uint32_t row = 0; row < rows->count; row++) {
        state->weights[row] = 1;
        open_row(state, row, UINT32_MAX);
    }
    for (uint32_t position = 0; position < *count; position++) {
        add_member(state, chosen[position]);
    }
    const uint64_t scaled = (uint64_t)WORK_PER_ITEM * rows->starts[rows->count];
    for (uint32_t added = UINT32_MAX; state->work < (scaled < MOST_WORK ? scaled : MOST_WORK);) {
        if (state->open_count == 0) {
            *count = state->member_count;
            memcpy(chosen, state->members, *count * sizeof *chosen);
        }
        if (*count <= enough || *count == 1) {
            return;
        }
        const uint32_t removed = remove_member(state, added);
        if (state->open_count > 0 && state->member_count + 1 < *count) {
            added = cover_open_row(state, removed);
        }
    }
}

bool tdb_shrink_cover(const tdb_instance *instance, uint32_t enough, uint32_t *chosen,
                      uint32_t *count) {
    tdb_arena arena = {0};
    const size_t rows = instance->rows.count;
    const size_t columns = instance->columns.count;
    walk state = {
        .instance = instance,
        .scores = TDB_NEW(&arena, int64_t, columns),
        .switched_at = TDB_NEW(&arena, uint64_t, columns),
        .is_member = TDB_NEW(&arena, bool, columns),
        .weights = TDB_NEW(&arena, int64_t, rows),
        .times_covered = TDB_NEW(&arena, uint32_t, rows),
        .open_places = TDB_NEW(&arena, uint32_t, rows),
        .open_rows = TDB_NEW(&arena, uint32_t, rows),
        .members = TDB_NEW(&arena, uint32_t, *count),
    };
    const bool has_room = state.scores && state.switched_at && state.is_member && state.weights &&
                          state.times_covered && state.open_places && state.open_rows &&
                          state.members;
    if (has_room) {
        wander(&state, enough, chosen, count);
    }
    tdb_arena_free(&arena);
    return has_room;
}
