/* The three kinds of file that name an installed library's solutions. */
#ifndef TDB_HIPBLASLT_OVERRIDE_FORMATS_H
#define TDB_HIPBLASLT_OVERRIDE_FORMATS_H

#include "libraries/hipblaslt/tools/override_draft.h"

tdb_status tdb_read_hipblaslt_overrides(tdb_override_draft *draft);
tdb_status tdb_read_rocblas_overrides(tdb_override_draft *draft);
tdb_status tdb_read_tunableop_results(tdb_override_draft *draft);

tdb_status tdb_write_hipblaslt_overrides(const tdb_winner_job *job, tdb_buffer *out);
tdb_status tdb_write_rocblas_overrides(const tdb_winner_job *job, tdb_buffer *out);
tdb_status tdb_write_tunableop_results(const tdb_winner_job *job, tdb_buffer *out);

/* The compute type under which hipBLASLt's C++ class looks for a key of its C call. The same one
 * where they agree. */
tdb_compute tdb_compute_of_class(const tdb_override_key *key);

/* A grid as a logic file, for upstream. */
tdb_status tdb_write_grid_logic(const tdb_winner_job *job, tdb_buffer *out);

#endif
