/* Finds and loads the library whose solutions are timed. */
#ifndef TDB_WORKER_BLAS_LOADING_H
#define TDB_WORKER_BLAS_LOADING_H

#include "blas/library.h"
#include "commands/command.h"
#include "runtime/vendor.h"

typedef struct {
    const tdb_timed_library *calls;
    tdb_installation installation; /* of a ROCm library; its kind is NULL for cuBLASLt */
    tdb_vendor vendor;             /* has the very runtime that the library uses */
    bool is_on_stand_in;
} tdb_found_library;

/* Takes the library of --library from the installation of --db, else from this machine's. Sets the
 * environment so that its own picks are those of its tables, and not of an earlier tuning. */
tdb_status tdb_find_timed_library(tdb_invocation *run, tdb_found_library *found);

/* Starts this program again, so that the library meets the stand-in. Returns only if that fails. */
tdb_status tdb_restart_on_stand_in(tdb_invocation *run, tdb_strings command_line);

/* Loads the library in a child, to see that it works. Adds its name and version, and marks its
 * build for this arch. */
tdb_status tdb_describe_build(const tdb_invocation *run, const tdb_found_library *found,
                              const char *arch, tdb_buffer *name, char mark[17]);

/* For a child. */
tdb_status tdb_load_timed_library(const tdb_found_library *found, void **library, tdb_error *error);

#endif
