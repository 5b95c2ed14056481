/* Where a library finds its own files on a machine. */
#ifndef TDB_LIBRARIES_HOOKS_PLACES_H
#define TDB_LIBRARIES_HOOKS_PLACES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A variable that is set comes first. Of the other members, each of which may be NULL, the first
 * folder that exists counts. Lists of folders are blank-separated, and may have a '*'. */
typedef struct {
    const char *role; /* which its reader is told; NULL ends a list of places */
    const char *variable;
    bool is_list;               /* the variable has paths with colons between them */
    const char *below_variable; /* the folder that counts, below the variable's */
    const char *in_packages;    /* of the active Python environment */
    const char *in_rocm;
    const char *in_home;
    const char *version_of; /* Python packages, of which the first that is installed matters */
} tdb_place;

/* What a reader is told of a file's place. All is zero for a source that the user named. */
typedef struct {
    const char *library;
    const char *role;
    uint32_t rank;       /* in a variable's list */
    const char *version; /* of the package; NULL when none was found */
} tdb_placement;

typedef struct {
    const char *path;
    tdb_placement placement;
    const char *found_by;
    size_t file_count; /* that are worth opening */
} tdb_found_place;

typedef struct {
    tdb_found_place *items;
    size_t count;
} tdb_found_places;

#endif
