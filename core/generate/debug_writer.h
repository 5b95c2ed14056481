/* Writes .debug rows: upstream's columns, and then what makes a row trustworthy and resumable. */
#ifndef TDB_GENERATE_DEBUG_WRITER_H
#define TDB_GENERATE_DEBUG_WRITER_H

#include "model/problem.h"
#include "support/buffer.h"

typedef enum {
    TDB_RAN_OK,
    TDB_RAN_INVALID,
    TDB_RAN_COMPILE_ERROR,
    TDB_RAN_WRONG,
    TDB_RAN_CRASHED,
    TDB_RAN_TIMEOUT,
    TDB_RAN_COUNT,
} tdb_run_status;

/* What became of one config on one problem. */
typedef struct {
    tdb_run_status status;
    bool verified;
    double median_ns; /* these three only when it is ok */
    double spread;    /* the interquartile range, as a share of the median */
    uint32_t samples;
    char note[200];
} tdb_outcome;

/* The Backend of rows that time a BLAS library's own solutions, on a GPU or on the stand-in. */
#define TDB_BLAS_BACKEND "blas"
#define TDB_STAND_IN_BACKEND "blas-stand-in"

/* What all rows of a run share. */
typedef struct {
    tdb_device device;
    char kernel[64];
    char kernel_hash[20];
    char backend[16];
    char toolchain[128];
    const char *parameters; /* as generate/declarations.h has them; NULL in most rows */
} tdb_provenance;

const char *tdb_run_status_name(tdb_run_status status);

/* TDB_RAN_COUNT for an unknown name. */
tdb_run_status tdb_run_status_parse(tdb_text name);

/* Fails unless a row gives the config back as it is. */
tdb_status tdb_debug_check_config(tdb_text config, tdb_error *error);

/* Problems with one number share a header: that of their operation, with or without its options. */
#define TDB_DEBUG_HEADER_COUNT (2 * TDB_OPERATION_COUNT)

static inline int tdb_debug_header_of(const tdb_problem *problem) {
    return 2 * (int)problem->operation + tdb_problem_has_options(problem);
}

void tdb_debug_write_header(int header, tdb_buffer *out);
void tdb_debug_write_row(const tdb_provenance *provenance, const tdb_problem *problem,
                         const char *config, uint32_t round, const tdb_outcome *outcome,
                         tdb_buffer *out);

#endif
