/* Finds the record in a line, in whichever dialect. */
#ifndef TDB_WORKLOADS_SCANNER_H
#define TDB_WORKLOADS_SCANNER_H

#include "workloads/dialect.h"

typedef struct {
    /* For each byte, the dialects whose marker has it first, and second. Dialect n has bit n % 32.
     */
    uint32_t first_letters[256], second_letters[256];
    uint32_t single_letters; /* those whose marker has no second */
    size_t dialect_count;
    const char *algorithms;
} tdb_scanner;

/* `algorithms` are a sink's. */
void tdb_scanner_init(tdb_scanner *scanner, const char *algorithms);

tdb_found_record tdb_find_record(const tdb_scanner *scanner, tdb_text line);
tdb_found_record tdb_find_next_record(const tdb_scanner *scanner, tdb_found_record found);

/* Replaces the contents of `copy` with the line, without its colour codes. */
void tdb_copy_without_colours(tdb_text line, tdb_buffer *copy);

#endif
