/* What the parts of a merge share: its two sides, and how their values are compared. */
#ifndef TDB_HIPBLASLT_TOOLS_MERGE_VALUES_H
#define TDB_HIPBLASLT_TOOLS_MERGE_VALUES_H

#include "libraries/hipblaslt/tools/logic.h"

enum {
    TDB_BASE,
    TDB_INCREMENT,
    TDB_SIDE_COUNT,
};

/* Equal for values that Python takes for equal, such as true and 1. */
uint64_t tdb_value_hash(const tdb_node *value);

static inline void tdb_add_entry(tdb_buffer *mapping, const char *key, const tdb_node *value) {
    const tdb_node entry[] = {tdb_node_plain(tdb_text_of(key)), *value};
    tdb_buffer_add(mapping, entry, sizeof entry);
}

#endif
