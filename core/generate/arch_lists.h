/* The lists that an export writes: one for each arch, operation and type. */
#ifndef TDB_GENERATE_ARCH_LISTS_H
#define TDB_GENERATE_ARCH_LISTS_H

#include "generate/list.h"

typedef struct {
    const tdb_host *host;
    const tdb_db *db; /* the tables of one library that has arch lists */
    bool by_device;   /* start from the devices' own lists, and not from their arch's */
    bool portfolio_order;
    tdb_builder *builder;
    tdb_error *error;
} tdb_arch_list_job;

/* Adds every list to the builder, extended where it does not cover all measured devices. */
tdb_status tdb_make_arch_lists(const tdb_arch_list_job *job);

#endif
