#include "libraries/library_tools.h"

#include "libraries/custom/tools/library.h"
#include "libraries/hipblaslt/tools/library.h"
#include "libraries/rocmlir/tools/library.h"
#include "libraries/rocprim/tools/library.h"

static const tdb_library_tools *const libraries[] = {
    &tdb_rocmlir_tools, &tdb_hipblaslt_tools, &tdb_rocprim_tools,
    &tdb_custom_tools, /* last, because it owns any config */
};

const tdb_library_tools *tdb_tools_at(size_t position) {
    return position < TDB_COUNT(libraries) ? libraries[position] : NULL;
}

const tdb_library_tools *tdb_tools_find(const char *name) {
    for (size_t position = 0; position < TDB_COUNT(libraries); position++) {
        if (tdb_text_names(tdb_text_of(name), libraries[position]->name)) {
            return libraries[position];
        }
    }
    return NULL;
}
