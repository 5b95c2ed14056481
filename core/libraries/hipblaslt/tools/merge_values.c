/* Compares the values of logic files as Python does. */
#include "libraries/hipblaslt/tools/merge_values.h"
#include "support/hash.h"

uint64_t tdb_value_hash(const tdb_node *value) {
    const bool is_plain = value->kind == TDB_NODE_SCALAR && !value->is_quoted;
    if (is_plain && value->text.length <= strlen("false") &&
        tdb_text_names(value->text, "true yes false no")) {
        return tdb_hash(tdb_text_names(value->text, "true yes") ? "1" : "0", 1);
    }
    return value->hash;
}
