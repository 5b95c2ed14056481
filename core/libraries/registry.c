/* The registry of lookup rules, and opening a database with all of them. */
#include "libraries/registry.h"

#include "libraries/database.h"

#define LIBRARIES(EACH)                                                                            \
    EACH(rocmlir)                                                                                  \
    EACH(hipblaslt)                                                                                \
    EACH(rocprim)                                                                                  \
    EACH(aiter)                                                                                    \
    EACH(vllm)                                                                                     \
    EACH(sglang)                                                                                   \
    EACH(miopen)                                                                                   \
    EACH(custom)

#define DECLARE(name) TDB_DECLARE_LIBRARY(name);
LIBRARIES(DECLARE)

#define LIST(name) tdb_library_##name(),

const tdb_library *tdb_library_find(const char *name) {
    const tdb_library *const libraries[] = {LIBRARIES(LIST)};
    for (size_t position = 0; position < TDB_COUNT(libraries); position++) {
        if (tdb_same(libraries[position]->name, name)) {
            return libraries[position];
        }
    }
    return NULL;
}

tdb_status tdb_open(const void *bytes, size_t size, tdb_db **db, tdb_error *error) {
    const tdb_library *const libraries[] = {LIBRARIES(LIST)};
    return tdb_open_with(libraries, TDB_COUNT(libraries), bytes, size, db, error);
}

tdb_status tdb_open_lazily(tdb_bytes file, tdb_db **db, tdb_error *error) {
    const tdb_library *const libraries[] = {LIBRARIES(LIST)};
    return tdb_open_unprepared(libraries, TDB_COUNT(libraries), file, db, error);
}
