/* A host whose files are strings, and short ways to load tables and ask them. */
#ifndef TDB_TESTS_FIXTURE_H
#define TDB_TESTS_FIXTURE_H

#include "support/buffer.h"
#include "support/check.h"
#include "tunedb/tools.h"

#define FIXTURE_TEXT_SIZE (1 << 18)

/* The host allocates nothing, so that tests can count and fail the core's allocations. */
typedef struct {
    struct {
        char path[128];
        tdb_text contents;
    } files[48];
    size_t file_count;
    size_t chunk_size;   /* of streams; 0 for whole files */
    size_t call_count;   /* of those that read or write a file or the output */
    size_t failing_call; /* from 1; 0 for none */
    char output[FIXTURE_TEXT_SIZE];
    char messages[FIXTURE_TEXT_SIZE];
    char saved[FIXTURE_TEXT_SIZE]; /* the latest file that a command wrote */
    size_t saved_size;
} fixture_state;

extern fixture_state fixture;
extern const tdb_host fixture_host;

/* Borrows the contents, and replaces any file of that path. */
void fixture_put(const char *path, tdb_text contents);

/* Runs a command line whose arguments are separated by '|', and returns its exit status. */
int fixture_run(const char *command_line, tdb_error *error);
int fixture_run_arguments(const char *const *arguments, size_t count, tdb_error *error);

/* Adds a shard. `configs` are separated by blanks. */
void fixture_add_shard(tdb_buffer *text, const char *key, const char *configs);

/* Imports one file into the fixture's database, which the next call replaces. NULL on failure. */
const tdb_db *fixture_load(const char *contents, tdb_error *error);
const tdb_db *fixture_load_shard(const char *key, const char *configs);
tdb_text fixture_database_bytes(void);

/* Both results are valid until the next call. */
const tdb_answer *fixture_pick(const tdb_db *db, const char *arch, const char *problem,
                               tdb_query query);
const char *fixture_trail(const tdb_answer *answer);

extern const char fixture_shard_with_map[];
extern const char fixture_monolith[];
extern const char fixture_measurements[];
extern const char *const fixture_logic_files[3];

#endif
