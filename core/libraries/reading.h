/* Reads the files of some sources, each on its own and so on all cores. */
#ifndef TDB_LIBRARIES_READING_H
#define TDB_LIBRARIES_READING_H

#include "libraries/library_tools.h"

typedef struct {
    const char *path;
    const char *origin; /* the path below its folder; of a file that was named, its name */
    bool is_named;
    bool is_deferred; /* a .tdb file in a folder, which is read only if no other file has tables */
    tdb_text mapped;  /* its contents, if they are there already: a pipe gives them only once */
    const char *arch; /* as in tdb_source_file, like the next three */
    tdb_surroundings surroundings;
    const tdb_table *referrer;
    tdb_placement place;

    tdb_status status;
    tdb_error error;
    const tdb_library_tools *tools; /* of the library that read it or found it damaged; else NULL */
    bool may_be_foreign;            /* it failed, but may be no library's file at all */
    bool is_database;
    bool is_master;
    tdb_builder builder;
    tdb_builder referrals;
    tdb_findings findings;
} tdb_reading;

/* Adds a reading for a file, or for each file of a folder that is worth opening. */
tdb_status tdb_plan_readings(const tdb_host *host, const char *path, tdb_arena *arena,
                             tdb_buffer *readings, tdb_error *error);

/* Lists the paths of the masters among the readings, in the arena. */
tdb_status tdb_list_masters(const tdb_reading *readings, size_t count, tdb_arena *arena,
                            tdb_surroundings *surroundings, tdb_error *error);

/* Whether a library takes the file by its name or its first lines. */
bool tdb_is_claimed(const tdb_host *host, const char *path);

/* Whether a file with this start is a source. Reads no table. If it is none but looks like a
 * damaged one, the reading says so with `may_be_foreign` and its error. */
bool tdb_recognise(const tdb_host *host, tdb_reading *reading, tdb_text start);

void tdb_read_one(const tdb_host *host, tdb_reading *reading);

/* Reads every file that is not deferred. */
void tdb_read_all(const tdb_host *host, tdb_reading *readings, size_t count);

/* May be called again. */
void tdb_reading_free(tdb_reading *reading);

#endif
