/* The results of rocPRIM's two tuners: Google Benchmark's JSON, and Kernel Tuner's caches. */
#ifndef TDB_ROCPRIM_RESULTS_H
#define TDB_ROCPRIM_RESULTS_H

#include "libraries/library_tools.h"
#include "support/json_parser.h"

/* A file that was never closed is read up to its last whole entry. */
tdb_status tdb_rocprim_read_results(tdb_revision *revision, const char *path, tdb_text json);

/* What follows is shared by the two readers. */

typedef struct {
    tdb_revision *revision;
    const char *path;
    const tdb_node *root;
    tdb_arena *scratch;
    tdb_result result; /* in the making */
} tdb_results_file;

tdb_status tdb_read_google_benchmark(tdb_results_file *file);
tdb_status tdb_read_kernel_tuner_cache(tdb_results_file *file);

/* Empty for a member that is absent, or no scalar. */
tdb_text tdb_member_text(const tdb_node *object, const char *key);

/* `fallback` for one that is no number from 0 to 10^18. */
double tdb_member_number(const tdb_node *object, const char *key, double fallback);

/* `product` may be empty. */
tdb_status tdb_results_set_device(tdb_results_file *file, tdb_text arch, tdb_text product);

/* Sets the algorithm, and the types that the object's members name. False for a type that we do not
 * know. */
bool tdb_results_set_problem(tdb_results_file *file, tdb_text algorithm, const tdb_node *object);

/* Adds the result in the making with this config, which it frees. */
tdb_status tdb_results_keep(tdb_results_file *file, tdb_buffer *config);

#endif
