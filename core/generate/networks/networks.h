/* Trains a predictor's networks. */
#ifndef TDB_GENERATE_NETWORKS_NETWORKS_H
#define TDB_GENERATE_NETWORKS_NETWORKS_H

#include "generate/examples.h"
#include "support/host.h"

/* Writes their part. `forest` is the predictor without them. Progress names the subject, and is not
 * told if that is NULL. */
tdb_status tdb_train_networks(const tdb_host *host, const char *subject,
                              const tdb_examples *examples, const tdb_predictor *forest,
                              tdb_buffer *part, tdb_error *error);

#endif
