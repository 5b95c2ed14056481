/* Reads the tree of a predicate, and each of its leaves by a rule of its name. */
#include "libraries/hipblaslt/tools/predicates.h"

#include "libraries/hipblaslt/tools/draft.h"

enum {
    MAX_NESTING = 24 /* a group is judged on a stack of 32, of which a leaf can take 6 */
};

/* An And, an Or or a Not whose operands are being read. */
typedef struct {
    unsigned joint;
    const tdb_packed *next;
    uint32_t left;
    uint32_t done;
} junction;

/* False for a leaf. */
static bool open_junction(const tdb_packed *type, const tdb_packed *value, junction *opened) {
    const bool is_either = tdb_packed_says(type, "Or");
    if ((is_either || tdb_packed_says(type, "And")) && tdb_packed_is(value, TDB_PACKED_ARRAY)) {
        *opened = (junction){is_either ? TDB_EITHER : TDB_BOTH, value + 1, value->count, 0};
        return true;
    }
    const bool is_not = tdb_packed_says(type, "Not");
    *opened = (junction){is_not ? TDB_NOT : TDB_BOTH, value, 1, 0};
    return (is_not || tdb_packed_says(type, "AMDGPU")) && value != NULL;
}

typedef struct {
    tdb_predicate_reader *reader;
    tdb_buffer *rows;
    junction stack[MAX_NESTING + 1];
    size_t depth;
    size_t group_depth; /* of the outermost Or or Not; 0 outside one */
    size_t group_start;
} walker;

/* Within a group, every operand leaves one result. */
static void end_operand(walker *state) {
    junction *parent = &state->stack[state->depth - 1];
    if (state->group_depth != 0 && (parent->done++ > 0 || parent->joint == TDB_NOT)) {
        tdb_add_condition(state->rows, parent->joint, 0, 0);
    }
}

static void read_leaf(walker *state, const tdb_packed *predicate) {
    const size_t before = state->rows->size;
    tdb_read_leaf_predicate(state->reader, predicate, state->rows);
    const size_t count = (state->rows->size - before) / TDB_CONDITION_SIZE;
    if (state->group_depth != 0 && count == 0) {
        tdb_add_condition(state->rows, TDB_CONSTANT, 0, true);
    }
    for (size_t joined = 1; state->group_depth != 0 && joined < count; joined++) {
        tdb_add_condition(state->rows, TDB_BOTH, 0, 0);
    }
    end_operand(state);
}

static tdb_status enter(walker *state, const tdb_packed *predicate) {
    const tdb_packed *type = tdb_packed_get(predicate, "type");
    junction opened;
    if (!tdb_packed_is(type, TDB_PACKED_STRING)) {
        return TDB_FAIL(state->reader->error, TDB_ERROR_INPUT, "a predicate has no type");
    }
    if (!open_junction(type, tdb_packed_get(predicate, "value"), &opened)) {
        read_leaf(state, predicate);
        return TDB_OK;
    }
    if (state->depth > MAX_NESTING) {
        return TDB_FAIL(state->reader->error, TDB_ERROR_LIMIT,
                        "a predicate nests deeper than the limit of %d", MAX_NESTING);
    }
    state->stack[state->depth++] = opened;
    if (state->group_depth == 0 && opened.joint != TDB_BOTH) {
        state->group_depth = state->depth;
        state->group_start = state->rows->size;
        tdb_add_condition(state->rows, TDB_GROUP, 0, 0);
    }
    return TDB_OK;
}

static void leave(walker *state) {
    const junction *closed = &state->stack[state->depth - 1];
    if (state->group_depth != 0 && closed->done == 0) {
        tdb_add_condition(state->rows, TDB_CONSTANT, 0, closed->joint == TDB_BOTH);
    }
    if (state->group_depth == state->depth && !state->rows->failed) {
        const size_t count = (state->rows->size - state->group_start) / TDB_CONDITION_SIZE - 1;
        tdb_store_u32((uint8_t *)state->rows->bytes + state->group_start + 2, (uint32_t)count);
    }
    state->group_depth = state->group_depth == state->depth ? 0 : state->group_depth;
    if (--state->depth > 0) {
        end_operand(state);
    }
}

tdb_status tdb_read_predicate(tdb_predicate_reader *reader, const tdb_packed *predicate,
                              tdb_buffer *rows) {
    walker state = {reader, rows, .depth = 1};
    state.stack[0] = (junction){TDB_BOTH, predicate, predicate != NULL, 0};
    while (state.depth > 0) {
        junction *top = &state.stack[state.depth - 1];
        const tdb_packed *next = top->next;
        if (top->left == 0) {
            leave(&state);
            continue;
        }
        top->left--;
        top->next = tdb_packed_next(next);
        TDB_TRY(enter(&state, next));
    }
    return rows->size <= (size_t)TDB_MAX_CONDITIONS * TDB_CONDITION_SIZE
               ? tdb_buffer_status(rows, reader->error)
               : TDB_FAIL(reader->error, TDB_ERROR_LIMIT,
                          "a predicate has more than the limit of %d conditions",
                          TDB_MAX_CONDITIONS);
}
