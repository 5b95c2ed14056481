/* What a library gives to the tools: its names and options, and a small table for each job. */
#ifndef TDB_LIBRARIES_LIBRARY_TOOLS_H
#define TDB_LIBRARIES_LIBRARY_TOOLS_H

#include "libraries/hooks/coverage.h"
#include "libraries/hooks/explaining.h"
#include "libraries/hooks/export.h"
#include "libraries/hooks/installed.h"
#include "libraries/hooks/overrides.h"
#include "libraries/hooks/reading.h"
#include "libraries/hooks/tuning.h"
#include "libraries/options.h"
#include "workloads/dialect.h"

typedef struct {
    const char *name;
    const char *help;
    const tdb_dialect *dialect; /* that its library's tuner reads; NULL for the short form */
    /* For a policy that stands for a library of its own: its name, and its `tuning.next_step`. */
    const char *title, *next_step;
    bool goes_with_files; /* it is one compiler's, and makes no sense for another's tables */
} tdb_policy_info;

/* An environment variable that gives a named option its value, unless the command line does. */
typedef struct {
    const char *variable;
    const char *option;
} tdb_option_variable;

typedef struct {
    const char *name;
    const char *title;
    const tdb_policy_info *policies; /* ends with a NULL name */
    tdb_reading_tools reading;
    tdb_explaining_tools explaining;

    /* The rest is optional. */
    const tdb_option *options;
    const tdb_option_variable *variables; /* ends with a NULL variable */
    /* Applies the variables that set the query's own members. */
    void (*read_environment)(const tdb_host *host, tdb_query *query);
    uint32_t own_operations; /* a problem of these asks this library, if its dialect names none */
    tdb_coverage_tools coverage;
    tdb_tuning_tools tuning;
    tdb_export_tools export;
    tdb_override_tools overrides;
} tdb_library_tools;

/* NULL past the end. */
const tdb_library_tools *tdb_tools_at(size_t position);

/* Ignores case. NULL for an unknown name. */
const tdb_library_tools *tdb_tools_find(const char *name);

/* The library that measurements of this config belong to. For NULL, the one that takes those that
 * no other claims. */
const tdb_library_tools *tdb_tools_owning(const char *config);

/* The tools of the library whose tables are revised row by row. */
const tdb_library_tools *tdb_revising_tools(void);

/* Whether the library can be asked about this operation. */
bool tdb_tools_take(const tdb_library_tools *tools, tdb_operation operation);

size_t tdb_installable_count(void);

/* NULL past the end. */
const tdb_installable *tdb_installable_at(size_t position);

/* Ignores case. NULL for an unknown name, and for NULL. */
const tdb_installable *tdb_installable_find(const char *name);

#endif
