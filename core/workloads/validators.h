/* Compares the validators of TunableOp files with those of the first that has any. Starts as {0}.
 */
#ifndef TDB_WORKLOADS_VALIDATORS_H
#define TDB_WORKLOADS_VALIDATORS_H

#include "workloads/workload.h"

#define TDB_MAX_VALIDATORS 16

typedef struct {
    char file[256];
    char keys[TDB_MAX_VALIDATORS][64];
    char values[TDB_MAX_VALIDATORS][128];
    size_t count;
} tdb_validator_set;

typedef struct {
    tdb_validator_set first, current;
} tdb_validators;

/* A repeated key starts the validators of the next file, as when files are joined. */
tdb_status tdb_validators_add(tdb_validators *validators, const char *file, tdb_text key,
                              tdb_text value, tdb_workload *workload, tdb_error *error);

/* Warns of each difference. */
tdb_status tdb_validators_end_file(tdb_validators *validators, tdb_workload *workload,
                                   tdb_error *error);

#define TDB_VALIDATOR_LEAD "Validator,"

/* Adds the lines of `contents` that PyTorch takes for validators, each ended by a line feed alone.
 * Returns whether one had a carriage return. */
bool tdb_gather_validators(tdb_text contents, tdb_buffer *lines);

/* Finds a key's value among such lines, of which the last counts. */
bool tdb_find_validator(tdb_text lines, const char *key, tdb_text *value);

#endif
