/* What an installed library replied, as tunedb-ask prints it: a kind, and cells after tabs. */
#ifndef TDB_LIBRARIES_REPLIES_H
#define TDB_LIBRARIES_REPLIES_H

#include "support/names.h"

#define TDB_MAX_ASKED_TOP (1 << 20)

typedef enum {
    TDB_REPLY_SOLUTIONS, /* up to TDB_REPLY_BUILT_IN, each cell is a solution */
    TDB_REPLY_KERNEL,
    TDB_REPLY_FALLBACK,
    TDB_REPLY_GEMV,
    TDB_REPLY_FORWARDED,
    TDB_REPLY_BUILT_IN,
    TDB_REPLY_NONE,
    TDB_REPLY_NOTHING,
    TDB_REPLY_REFUSED, /* from here on, the one cell is a message */
    TDB_REPLY_UNASKED,
    TDB_REPLY_CRASHED,
    TDB_REPLY_HUNG,
    TDB_REPLY_KIND_COUNT,
} tdb_reply_kind;

typedef struct {
    tdb_reply_kind kind;
    tdb_text cells;
} tdb_reply;

typedef struct {
    int64_t index; /* as the library's users see it */
    bool has_index;
    tdb_text name; /* can be empty when there is an index */
} tdb_replied_solution;

bool tdb_reply_parse(tdb_text line, tdb_reply *reply);

static inline bool tdb_reply_has_solutions(tdb_reply reply) {
    return reply.kind <= TDB_REPLY_BUILT_IN && reply.cells.length > 0;
}

/* Takes the next solution off the front of a reply's cells. */
tdb_replied_solution tdb_take_solution(tdb_text *cells);

/* "solutions 12, 7", "the fallback kernel NAME", "crashed: aborted". */
void tdb_describe_reply(tdb_reply reply, tdb_buffer *text);

/* A library remembers its reply to a gemm without all that it depends on, such as the count and the
 * workspace. Adds what it surely tells apart to `sizes`: one process must be asked that only once.
 */
tdb_status tdb_note_asked_size(tdb_names *sizes, const tdb_problem *problem, bool *is_new,
                               tdb_error *error);

#endif
