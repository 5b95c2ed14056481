/* A quick-tuning list: the fewest configs that cover every problem. All lives in the arena. */
#ifndef TDB_GENERATE_LIST_H
#define TDB_GENERATE_LIST_H

#include "generate/dataset.h"

#define TDB_DEFAULT_THRESHOLD 0.93

typedef struct {
    double threshold; /* a config covers a problem when it reaches this share of the best speed */
    uint32_t node_limit; /* of the search; 0 for the default */
} tdb_cover_options;

/* The first `length` configs of a table, which a new list must keep. {0} for none. */
typedef struct {
    const tdb_table *table;
    uint32_t length;
} tdb_seed;

typedef struct {
    const char **texts;
    uint32_t *configs; /* each entry's number in the matrix; TDB_NO_NAME when it has none */
    uint32_t length;
    uint32_t *seed_entries; /* where each of the seed's entries stands */
    uint32_t seed_length;
    uint32_t gap; /* how much shorter the list might be; 0 when it is proven shortest */
} tdb_list;

/* Appends to the seed what the problems need, those that cover most first, ties in bytewise order.
 */
tdb_status tdb_list_build(const tdb_matrix *matrix, tdb_seed seed, tdb_cover_options options,
                          tdb_arena *arena, tdb_list *list, tdb_error *error);

/* Reorders the list so that every start of it loses little speed. Entries that never ran go last.
 */
tdb_status tdb_list_order_as_portfolio(const tdb_matrix *matrix, tdb_list *list, tdb_arena *arena,
                                       tdb_error *error);

/* Gives one subset for each of the matrix's problems. */
tdb_status tdb_list_subsets(const tdb_matrix *matrix, const tdb_list *list, double threshold,
                            tdb_arena *arena, tdb_list_subset **subsets, tdb_error *error);

#endif
