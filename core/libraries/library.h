/* What a library gives to lookup. */
#ifndef TDB_LIBRARIES_LIBRARY_H
#define TDB_LIBRARIES_LIBRARY_H

#include "model/answer.h"
#include "model/problem.h"
#include "store/file.h"

/* One table, else those that serve an arch, else all. */
typedef struct {
    const tdb_table_info *table;
    const char *arch;
} tdb_table_scope;

static inline bool tdb_scope_holds(tdb_table_scope scope, const tdb_table_info *table) {
    return scope.table != NULL ? tdb_table_compare(scope.table, table) == 0
                               : scope.arch == NULL || tdb_same(scope.arch, table->arch);
}

struct tdb_library {
    const char *name;
    uint32_t operations; /* a TDB_OPERATION_BIT for each that it can be asked about */

    /* Validates the library's own parts of its tables, and builds whatever makes queries fast. */
    tdb_status (*open)(tdb_tables tables, tdb_arena *arena, const void **index, tdb_error *error);

    /* Fills a reset answer, without allocating. `choose` asks for the pick too. */
    tdb_status (*answer)(const void *index, const tdb_query *query, bool choose, tdb_answer *answer,
                         tdb_error *error);

    /* The rest is optional. */

    /* The slow part of `open`, for some tables. An answer that needs another one is pending. */
    tdb_status (*prepare)(const void *index, tdb_table_scope scope, tdb_arena *arena,
                          tdb_error *error);
    const char *const *option_names; /* that it reads with tdb_query_option; ends with NULL */
    bool is_column_major;            /* in its gemms */
    bool depends_on_options;         /* of a problem, such as a gemm's bias */
    bool has_long_configs;           /* of TDB_PICK_SIZE, in place of TDB_CONFIG_SIZE */
    bool is_asked_last; /* for a query that names no library, if another has the operation */
    bool goes_by_name;  /* of a GPU, whose arch may then be unknown */
};

/* Defines tdb_library_NAME() from the other members of its tdb_library. */
#define TDB_DEFINE_LIBRARY(library_name, ...)                                                      \
    TDB_DECLARE_LIBRARY(library_name);                                                             \
    const tdb_library *tdb_library_##library_name(void) {                                          \
        static const tdb_library library = {.name = #library_name, __VA_ARGS__};                   \
        return &library;                                                                           \
    }

static inline bool tdb_library_takes(const tdb_library *library, tdb_operation operation) {
    return (library->operations & TDB_OPERATION_BIT(operation)) != 0;
}

/* The value of a named option, or NULL when the query does not have it. */
static inline const char *tdb_query_option(const tdb_query *query, const char *name) {
    for (size_t left = query->option_count; left > 0; left--) {
        if (tdb_same(query->options[left - 1].name, name)) {
            return query->options[left - 1].value;
        }
    }
    return NULL;
}

#endif
