/* A generated config header of layout B, C or D. Every text is a piece of its source. */
#ifndef TDB_ROCPRIM_HEADER_H
#define TDB_ROCPRIM_HEADER_H

#include "libraries/rocprim/tools/header_row.h"

#define TDB_MAX_HEADER_TARGETS 256
#define TDB_MAX_HEADER_ROWS 8192

typedef enum {
    TDB_TARGET_GENERATION,
    TDB_TARGET_ARCH,
    TDB_TARGET_GPU,
    TDB_TARGET_REPRESENTATION,
    TDB_TARGET_PART_COUNT,
} tdb_target_part;

/* The enumerators of a comp_target. Layout B has only the arch, and the rest are their defaults. */
typedef struct {
    tdb_text parts[TDB_TARGET_PART_COUNT];
    tdb_text source;
} tdb_target_name;

typedef struct {
    tdb_target_name name;
    uint32_t line;
    uint32_t order; /* as in tdb_target_facts */
    /* The rest only in layouts C and D. */
    tdb_text comment;
    tdb_text source;         /* its function; empty for a target that is only in the list */
    tdb_text listing;        /* its entry in the list */
    tdb_target_name forward; /* with an empty source when it forwards to none */
} tdb_header_target;

/* Starts as {0}. */
typedef struct {
    tdb_text text;
    char layout;
    tdb_problem problem; /* names the algorithm */
    tdb_buffer targets;  /* of tdb_header_target; the unknown one is always among them */
    tdb_buffer rows;     /* of tdb_header_row */
} tdb_header;

/* Whether the text defines default configs, in any layout. */
bool tdb_header_recognises(tdb_text text);

/* Layout A fails as unsupported. Call tdb_header_free whether or not this succeeds. */
tdb_status tdb_header_parse(tdb_text text, const char *path, tdb_header *header, tdb_error *error);

void tdb_header_free(tdb_header *header);

static inline size_t tdb_header_row_count(const tdb_header *header) {
    return TDB_ITEM_COUNT(tdb_header_row, header->rows);
}

static inline const tdb_header_row *tdb_header_row_at(const tdb_header *header, size_t position) {
    return &TDB_ITEMS(tdb_header_row, header->rows)[position];
}

static inline size_t tdb_header_target_count(const tdb_header *header) {
    return TDB_ITEM_COUNT(tdb_header_target, header->targets);
}

static inline tdb_header_target *tdb_header_target_at(const tdb_header *header, size_t position) {
    return &TDB_ITEMS(tdb_header_target, header->targets)[position];
}

/* "gen", "arch", "gpu" or "rep", as tags name it. */
const char *tdb_target_part_name(tdb_target_part part);

/* With empty texts for the generation and the GPU, they are the unknown and the generic one. */
tdb_target_name tdb_target_named(tdb_text generation, tdb_text arch, tdb_text gpu);

bool tdb_same_target(const tdb_target_name *left, const tdb_target_name *right);
bool tdb_target_is_unknown(const tdb_target_name *name);

#endif
