/* A problem as hipBLASLt hands it to selection, and the conditions that it must meet. */
#ifndef TDB_HIPBLASLT_REQUEST_H
#define TDB_HIPBLASLT_REQUEST_H

#include "libraries/hipblaslt/lookup/table.h"
#include "model/blas.h"

typedef struct {
    const tdb_problem *problem;
    const tdb_hipblaslt_options *options;
    const char *arch;
    uint32_t cus;        /* as tables for it state them; 0 when unknown */
    uint32_t likely_cus; /* as HIP counts them; never 0 */
    uint8_t chip;        /* a bit of tdb_chip_ids */
    bool is_classic;     /* asks rocBLAS's tables */
    int64_t size[TDB_LOGIC_COLUMNS];
    uint8_t traits[TDB_TRAIT_COUNT];
    bool any_multiply; /* inputs of unlike types may be multiplied in either */
    uint8_t bias;      /* as in tdb_blas */
    bool reads_c;
    uint8_t foreign_trait; /* one that an installed rocBLAS does not have at all; else 0 */
    uint32_t modes;        /* a bit for each tdb_mode */
    uint64_t workspace;    /* in bytes */
} tdb_blas_request;

/* The request borrows the query's device, problem and options. */
void tdb_blas_request_init(tdb_blas_request *request, const tdb_query *query);

/* 0 for a type that no request can have. */
static inline unsigned tdb_trait_type_bits(unsigned type) {
    return type < TDB_MATRIX_TYPE_COUNT ? tdb_type_bits((tdb_type)type) : 0;
}

static inline bool tdb_request_fits_cus(const tdb_blas_request *request,
                                        const tdb_logic_table *file) {
    return file->table->info.cus == 0 || file->table->info.cus == request->cus;
}

/* Every gfx950 falls back to the files for the first id. */
static inline bool tdb_request_fits_chip(const tdb_blas_request *request,
                                         const tdb_logic_table *file) {
    return file->header.chips == 0 || (file->header.chips & (request->chip | 1)) != 0;
}

static inline bool tdb_request_has_mode(const tdb_blas_request *request, tdb_mode mode) {
    return (request->modes >> mode & 1) != 0;
}

static inline void tdb_request_set_mode(tdb_blas_request *request, tdb_mode mode, bool is_on) {
    request->modes |= (uint32_t)is_on << mode;
}

/* Whether a table that has this value of a trait serves the request. */
bool tdb_request_takes(const tdb_blas_request *request, tdb_trait trait, uint8_t offered);

/* `types` has a bit for each tdb_type. */
static inline bool tdb_request_takes_biases(const tdb_blas_request *request, uint32_t types) {
    return request->bias == 0 || request->bias == TDB_ANY_TYPE || (types >> request->bias & 1) != 0;
}

/* The first trait in which a file does not serve the request; TDB_TRAIT_COUNT when it does. */
tdb_trait tdb_request_mismatch(const tdb_blas_request *request, const tdb_logic_header *header);

#endif
