/* Finds the tables that were not tuned for their GPU, but have the contents of another GPU's. */
#ifndef TDB_ANALYSIS_COPIES_H
#define TDB_ANALYSIS_COPIES_H

#include "libraries/sources.h"

/* How the original was told from the copy. */
typedef enum {
    TDB_BY_SPEED,
    TDB_BY_AGE,
    TDB_BY_SAMENESS,
} tdb_copy_evidence;

typedef struct {
    const char *original; /* its table's name */
    const char *device;   /* and its GPU, in a word or two */
    tdb_copy_evidence evidence;
    size_t size;
    double most_tflops;
} tdb_copy;

/* Remembers its findings. Starts as {0}, with `host` and `sources` set if those may have left other
 * archs' installed files unread. */
typedef struct {
    const tdb_host *host;
    const tdb_sources *sources;
    tdb_arena arena;
    tdb_names tables;
    tdb_buffer found; /* a pointer for each of those, or NULL */
    tdb_buffer key;
} tdb_copies;

/* Gives NULL for a table that is no copy, and for NULL. The result lives as long as `copies`. */
tdb_status tdb_find_original(tdb_copies *copies, const tdb_db *db, const tdb_table_info *table,
                             const tdb_copy **copy, tdb_error *error);

void tdb_copies_free(tdb_copies *copies);

const char *tdb_copy_evidence_name(tdb_copy_evidence evidence);

/* Adds what follows "This table " in a sentence or two, without the last full stop. */
void tdb_describe_copy(const tdb_copy *copy, tdb_buffer *text);

/* Adds the members "copy_of" and "copy_evidence", unless `copy` is NULL. */
void tdb_write_copy_json(const tdb_copy *copy, tdb_buffer *out);

#endif
