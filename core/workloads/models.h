/* The GEMMs and MoE layers of one step of a language model, from its config.json alone. */
#ifndef TDB_WORKLOADS_MODELS_H
#define TDB_WORKLOADS_MODELS_H

#include "support/host.h"
#include "workloads/workload.h"

#define TDB_MAX_TOKEN_COUNTS 256

typedef struct {
    const char *path;
    const char *libraries; /* as in a sink: each gets the layers that it might run */
    int64_t ranks;         /* of tensor parallelism */
    int64_t tokens[TDB_MAX_TOKEN_COUNTS];
    size_t token_count;
} tdb_model_request;

/* Judges by a file's first bytes. */
bool tdb_is_model_config(tdb_text start);

/* Adds the problems of one rank, for one step at each count of tokens. */
tdb_status tdb_read_model(const tdb_host *host, const tdb_model_request *request,
                          tdb_workload *workload, tdb_error *error);

#endif
