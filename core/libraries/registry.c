#include "libraries/library.h"

#include "libraries/custom/lookup/library.h"
#include "libraries/hipblaslt/lookup/library.h"
#include "libraries/rocmlir/lookup/library.h"
#include "libraries/rocprim/lookup/library.h"

static const tdb_library *const libraries[] = {
    &tdb_rocmlir_library,
    &tdb_hipblaslt_library,
    &tdb_rocprim_library,
    &tdb_custom_library,
};

const tdb_library *tdb_library_find(const char *name) {
    for (size_t position = 0; position < TDB_COUNT(libraries); position++) {
        if (tdb_same(libraries[position]->name, name)) {
            return libraries[position];
        }
    }
    return NULL;
}
