/* Hands out memory from blocks that are freed together. */
#include "support/arena.h"

#include <stdlib.h>

struct tdb_arena_block {
    struct tdb_arena_block *previous;
    max_align_t payload[];
};

/* One block per allocation, so that sanitizers see every overrun. */
void *tdb_arena_allocate(tdb_arena *arena, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    struct tdb_arena_block *block = calloc(1, sizeof *block + count * item_size);
    if (block == NULL) {
        return NULL;
    }
    block->previous = arena->last;
    arena->last = block;
    return block->payload;
}

char *tdb_arena_copy(tdb_arena *arena, tdb_text text) {
    char *copy = TDB_NEW(arena, char, text.length + 1);
    if (copy != NULL) {
        tdb_text_copy(text, copy, text.length + 1);
    }
    return copy;
}

void tdb_arena_adopt(tdb_arena *arena, tdb_arena *other) {
    while (other->last != NULL) {
        struct tdb_arena_block *block = other->last;
        other->last = block->previous;
        block->previous = arena->last;
        arena->last = block;
    }
}

void tdb_arena_free(tdb_arena *arena) {
    while (arena->last != NULL) {
        struct tdb_arena_block *previous = arena->last->previous;
        free(arena->last);
        arena->last = previous;
    }
}
