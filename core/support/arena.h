/* Allocations that end together. Starts as {0}. */
#ifndef TDB_SUPPORT_ARENA_H
#define TDB_SUPPORT_ARENA_H

#include "support/text.h"

typedef struct {
    struct tdb_arena_block *last;
} tdb_arena;

/* Zeroed memory for `count` items; NULL only when memory runs out. */
void *tdb_arena_allocate(tdb_arena *arena, size_t count, size_t item_size);

#define TDB_NEW(arena, type, count) ((type *)tdb_arena_allocate(arena, count, sizeof(type)))

/* A terminated copy, or NULL. */
char *tdb_arena_copy(tdb_arena *arena, tdb_text text);

/* Makes the other's allocations this one's, and leaves the other empty. */
void tdb_arena_adopt(tdb_arena *arena, tdb_arena *other);

void tdb_arena_free(tdb_arena *arena);

#endif
