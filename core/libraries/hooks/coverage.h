/* What a library's tables cover, and which sizes they were tuned for. */
#ifndef TDB_LIBRARIES_HOOKS_COVERAGE_H
#define TDB_LIBRARIES_HOOKS_COVERAGE_H

#include "workloads/record.h"

typedef struct {
    tdb_operation operation;
    tdb_type type;
} tdb_problem_kind;

typedef struct {
    tdb_problem problem;  /* a typical one */
    const char *group;    /* the operation; for a BLAS library, the types and the epilogue */
    const char *label;    /* the type; for a BLAS library, the transposes */
    const char *epilogue; /* NULL unless the library is one of BLAS */
    bool is_rare;         /* few programs ask for it */
} tdb_coverage_column;

typedef enum {
    TDB_BY_OPERATION, /* a matrix of devices and types for each */
    TDB_BY_DEVICE,    /* a matrix of groups and labels for each */
    TDB_BY_OUTCOME,   /* for each group, the devices that fare alike */
    TDB_BY_SHAPES,    /* as by operation, with the count of shapes in each cell */
} tdb_coverage_layout;

typedef enum {
    TDB_REACH_ALL,    /* any size gets a config */
    TDB_REACH_LISTED, /* only the sizes in the tables do */
    TDB_REACH_MODEL,  /* any size does, by a rule that tunedb does not model */
} tdb_reach;

/* What serves a kind of problem, whatever its size. */
typedef struct {
    const tdb_table_info *table; /* the first; NULL when there is none */
    const char *policy;
    bool borrowed;
    tdb_reach reach;
    size_t shape_count;            /* that have rows, where the layout shows them */
    const tdb_table_info *general; /* a later table that serves the other sizes; or NULL */
} tdb_service;

/* A search for the problems that tables were tuned for. */
typedef struct {
    tdb_status (*visit)(void *state, const tdb_table_info *table, const tdb_record *tuned);
    void *state;
    /* Each of these narrows the search, unless it is NULL. */
    const tdb_device *device; /* to tables of its arch that are for its CU count, or for any */
    const tdb_table_info *table;
    const tdb_problem *kind; /* to its operation, types and transposes */
} tdb_tuned_search;

bool tdb_search_takes_table(const tdb_tuned_search *search, const tdb_table_info *table);
bool tdb_search_takes_problem(const tdb_tuned_search *search, const tdb_problem *problem);

/* What a table says, apart from the device that it is for. */
typedef struct {
    uint64_t outline;   /* cheap to make, and equal for tables that may be equal; 0 for no copy */
    size_t size;        /* its rows, or its configs */
    uint64_t contents;  /* these two only on request */
    double most_tflops; /* that a row claims; 0 when none does */
} tdb_fingerprint;

/* Adds tdb_coverage_columns. */
typedef tdb_status (*tdb_column_lister)(const void *index, tdb_arena *arena, tdb_buffer *columns,
                                        tdb_error *error);

/* All of it is optional. By default, coverage is one typical pick for each operation and type that
 * has a table. */
typedef struct {
    tdb_coverage_layout layout;
    const tdb_problem_kind *usual_kinds; /* shown even with no table; ends with no type */
    bool serves_only_own_arch;           /* no table is ever lent to another arch */
    tdb_column_lister list_columns;      /* in place of those of the kinds */
    /* Adds the tdb_devices to show, in place of all archs and the tables' devices. */
    void (*list_devices)(const void *index, tdb_buffer *devices);
    /* Stands in for the typical pick. */
    tdb_status (*survey)(const void *index, const tdb_query *query, tdb_service *survey,
                         tdb_buffer *reason, tdb_error *error);
    /* Visits the sizes in tables of the library's own kind. */
    tdb_status (*visit_sizes)(const void *index, const tdb_tuned_search *search);
    /* Adds a float for each row in the order of its file: the speed that it claims, or 0. */
    void (*list_speeds)(const void *index, const tdb_table_info *table, tdb_buffer *speeds);
    /* In place of a hash of the table's configs. False when memory runs out. */
    bool (*fingerprint)(const void *index, const tdb_table_info *table, bool is_whole,
                        tdb_fingerprint *print);
} tdb_coverage_tools;

#endif
