/* The steps of the toy library's trail, and the details that they carry. */
#ifndef TDB_TOY_LOOKUP_STEPS_H
#define TDB_TOY_LOOKUP_STEPS_H

#include <stdint.h>

enum {
    TDB_TOY_NO_TABLE, /* about the arch */
    TDB_TOY_NO_TILE,  /* about the table */
    TDB_TOY_DIVIDES,
    TDB_TOY_STEP_COUNT,
};

typedef struct {
    int64_t tile, m;
} tdb_divides_step;

#endif
