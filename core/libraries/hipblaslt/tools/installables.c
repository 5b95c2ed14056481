/* How hipBLASLt and rocBLAS lie on a machine. */
#include "libraries/hipblaslt/tools/installables.h"

#include "libraries/hipblaslt/tools/questions.h"
#include "model/device.h"

#define PREFIX "TensileLibrary"

/* Takes ".dat", ".dat.zlib" or ".yaml" off the end. */
static bool take_table_ending(tdb_text *name) {
    static const char *const endings[] = {".dat", ".dat.zlib", ".yaml"};
    for (size_t position = 0; position < TDB_COUNT(endings); position++) {
        if (tdb_text_ends_with(*name, endings[position])) {
            name->length -= strlen(endings[position]);
            return true;
        }
    }
    return false;
}

/* A library that is not lazy has all in one file, and only its code objects may name the archs. */
static unsigned roles_of(const char *file_name) {
    tdb_text name = tdb_text_of(file_name);
    if (!tdb_text_starts_with(name, PREFIX) || tdb_text_contains(name, "fallback")) {
        return 0;
    }
    if (!take_table_ending(&name)) {
        return tdb_text_ends_with(name, ".co") ? TDB_FILE_IS_TUNED : 0;
    }
    const tdb_text before_arch = {name.start, tdb_find_gfx(name)};
    if (tdb_text_is(before_arch, PREFIX "_lazy_") || tdb_text_is(name, PREFIX)) {
        return TDB_FILE_IS_ENTRY;
    }
    return TDB_FILE_IS_TUNED | (tdb_text_is(before_arch, PREFIX "_") ? TDB_FILE_IS_ENTRY : 0);
}

const tdb_installable tdb_hipblaslt_installable = {
    .name = "hipblaslt",
    .title = "hipBLASLt",
    .library = "hipblaslt",
    .tables_variable = "HIPBLASLT_TENSILE_LIBPATH",
    .override_variable = "HIPBLASLT_TUNING_OVERRIDE_FILE",
    .without_tables = "refuses every GEMM",
    .asking = &tdb_hipblaslt_asking,
    .roles_of = roles_of,
};

const tdb_installable tdb_rocblas_installable = {
    .name = "rocblas",
    .title = "rocBLAS",
    .library = "hipblaslt",
    .tables_variable = "ROCBLAS_TENSILE_LIBPATH",
    .override_variable = "ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH",
    .without_tables = "aborts the program at its first GEMM",
    .asking = &tdb_rocblas_asking,
    .roles_of = roles_of,
};
