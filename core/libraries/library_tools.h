/* What a library gives to the tools: reading its files, its options, and words for its answers. */
#ifndef TDB_LIBRARIES_LIBRARY_TOOLS_H
#define TDB_LIBRARIES_LIBRARY_TOOLS_H

#include "libraries/findings.h"
#include "model/gemm_shape.h"
#include "store/builder.h"
#include "support/host.h"

/* A library's own file on its way into a database. Several are read at once, so a reader prints
 * nothing. */
typedef struct {
    const tdb_host *host;
    const char *path;
    const char *origin; /* the path below its source */
    tdb_text contents;
    tdb_builder *builder;
    tdb_findings *findings;
    tdb_error *error;
} tdb_source_file;

typedef struct {
    const char *name;
    const char *help;
} tdb_policy_info;

/* A command-line option. A list of them ends with a NULL name. */
typedef struct {
    const char *name;
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *help;
    /* Only for an option that shapes a query. A switch gets an empty value. */
    tdb_status (*apply)(tdb_query *query, const char *value, tdb_error *error);
} tdb_option;

#define TDB_MAX_CONFIG_FIELDS 48

typedef struct {
    char name[40];
    int64_t value;
} tdb_config_field;

typedef struct {
    tdb_config_field fields[TDB_MAX_CONFIG_FIELDS];
    size_t field_count;
    tdb_tiling tiling;
    char label[96]; /* stands in for a config whose text is too long to read; else empty */
} tdb_config_view;

/* What becomes of one candidate. */
typedef struct {
    int64_t padding;    /* multiply-adds spent outside the problem; -1 when unknown */
    const char *rule;   /* the rule that rejects it, or NULL */
    const char *remark; /* why it is rejected, unchecked or left out of tuning, or NULL */
    int64_t sweep;      /* its turn in quick tuning, from 0; -1 when it has none */
} tdb_assessment;

typedef struct {
    tdb_operation operation;
    tdb_type type;
} tdb_problem_kind;

/* A column of coverage. */
typedef struct {
    tdb_problem problem;  /* a typical one */
    const char *group;    /* the operation; for a BLAS library, the types and the epilogue */
    const char *label;    /* the type; for a BLAS library, the transposes */
    const char *epilogue; /* NULL unless the library is one of BLAS */
} tdb_coverage_column;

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
} tdb_service;

/* The entries of a list that cover one problem. */
typedef struct {
    const tdb_problem *problem;
    const uint32_t *entries;
    size_t count;
} tdb_list_subset;

/* One arch's quick-tuning list for an operation and type, on its way into a database. */
typedef struct {
    tdb_table_info info;
    const char *const *configs;
    const tdb_list_subset *subsets;
    size_t subset_count;
    const tdb_table *seed; /* an earlier version of the list, whose problem map is kept; or NULL */
    const uint32_t *entries; /* where each of the seed's entries stands now */
} tdb_list_plan;

typedef struct {
    const tdb_host *host;
    const tdb_db *db; /* only the tables to write */
    const char *path;
    const char *arch; /* as the user spelled it, or NULL */
    tdb_error *error;
} tdb_export;

typedef struct {
    const char *name;
    const char *help;
    const char *file;  /* the usual name of what it writes */
    bool writes_lists; /* gets each arch's lists in place of the measured tables */
    tdb_status (*write)(const tdb_export *job);
    bool updates; /* changes a library's files in place */
} tdb_export_format;

/* One config's speed, for a library that keeps a single row for each kind of problem. */
typedef struct {
    tdb_device device;
    tdb_problem problem;
    const char *config; /* empty for the one that the library shipped */
    const char *tuner;  /* speeds of different tuners cannot be compared */
    const char *origin;
    double speed;     /* in any unit; 0 when it failed */
    double variation; /* the standard deviation over the mean; negative when unknown */
} tdb_result;

typedef enum {
    TDB_ROW_ADDED,
    TDB_ROW_REPLACED,
    TDB_ROW_CONFIRMED, /* the shipped row is the fastest */
    TDB_ROW_WITHIN_NOISE,
    TDB_ROW_UNCOMPARED, /* the shipped row was not timed, and stays */
} tdb_row_fate;

typedef struct {
    const char *table;
    const char *problem; /* in the short form */
    tdb_row_fate fate;
    const char *shipped; /* NULL when there is none */
    const char *winner;
    double gain, needed_gain; /* as shares; only when both were timed */
    bool knows_noise;
} tdb_row_change;

/* Results on their way into such a library's tables. Strings live in the arena. */
typedef struct {
    const tdb_host *host;
    const tdb_db *base; /* or NULL */
    const char *gpu;    /* the product of results that name none; or NULL */
    double least_gain;
    tdb_buffer results; /* of tdb_result */
    tdb_buffer changes; /* of tdb_row_change */
    tdb_arena *arena;
    tdb_builder *builder;
    tdb_error *error;
} tdb_revision;

/* A problem that a table was tuned for. */
typedef struct {
    const tdb_table_info *table;
    tdb_problem problem;
    const char *caller; /* as in a query */
} tdb_tuned_problem;

typedef struct {
    tdb_status (*visit)(void *state, const tdb_tuned_problem *tuned);
    void *state;
    /* Each of these narrows the search, unless it is NULL. */
    const tdb_device *device; /* to tables of its arch that are for its CU count, or for any */
    const tdb_table_info *table;
    const tdb_problem *kind; /* to its operation, types and transposes */
} tdb_tuned_search;

bool tdb_search_takes_table(const tdb_tuned_search *search, const tdb_table_info *table);
bool tdb_search_takes_problem(const tdb_tuned_search *search, const tdb_problem *problem);

typedef enum {
    TDB_BY_OPERATION, /* a matrix of devices and types for each */
    TDB_BY_DEVICE,    /* a matrix of groups and labels for each */
    TDB_BY_OUTCOME,   /* for each group, the devices that fare alike */
} tdb_coverage_layout;

typedef struct {
    const char *name;
    const char *title;
    const tdb_policy_info *policies; /* ends with a NULL name */
    const tdb_option *options;
    const tdb_problem_kind *usual_kinds; /* what coverage always shows; ends with no type */

    tdb_coverage_layout coverage_layout;
    bool has_one_candidate;

    const tdb_export_format *formats; /* ends with a NULL name */

    /* The first three are NULL for a library with no checkout. */
    const char *repository;
    const char *const *tuning_paths; /* git sparse-checkout patterns; ends with NULL */
    bool (*wants)(const char *path); /* whether a file below a folder is worth opening */
    bool (*recognises)(tdb_text contents);
    tdb_status (*read)(const tdb_source_file *file);

    /* Fails when a wanted file that was not recognised may be a damaged one. May be NULL. */
    tdb_status (*doubt)(const tdb_source_file *file);
    /* Adds what shows only in all tables together. May be NULL. */
    tdb_status (*check)(const void *index, tdb_findings *findings, tdb_error *error);

    /* For coverage that is more than one typical pick for each operation and type. The first adds
     * tdb_coverage_columns, and the second stands in for the pick. Either may be NULL. */
    tdb_status (*list_columns)(const void *index, tdb_arena *arena, tdb_buffer *columns,
                               tdb_error *error);
    tdb_status (*survey)(const void *index, const tdb_query *query, tdb_service *survey,
                         tdb_buffer *reason, tdb_error *error);

    /* Visits the sizes in tables of the library's own kind. NULL when they have none. */
    tdb_status (*visit_sizes)(const void *index, const tdb_tuned_search *search);

    /* Writes a problem in the library's dialect. NULL for the short form. */
    void (*write_problem)(const tdb_problem *problem, const char *policy, tdb_buffer *out);
    /* What tunes a file of such problems, which "FILE" stands for. */
    const char *next_step;

    /* Applies the variables that the library itself reads. May be NULL. */
    void (*read_environment)(const tdb_host *host, tdb_query *query);
    /* Adds the step's sentence to `text`, and returns the name of its kind. */
    const char *(*describe_step)(const tdb_step *step, tdb_buffer *text);
    /* Without a query, only the tiling is sure to be right. */
    void (*describe_config)(const tdb_query *query, const char *config, tdb_config_view *view);
    /* In its place, for a library whose tables know more of a config than its text. */
    void (*describe_entry)(const tdb_table_info *table, uint32_t index, tdb_config_view *view);
    /* The answer in a sentence. May be NULL. */
    void (*describe_answer)(const tdb_answer *answer, tdb_buffer *text);
    /* Fills one assessment for each of the answer's candidates, which must all be stored.
     * Only for the library's own policies. NULL when candidates are listed best first. */
    tdb_status (*assess)(const tdb_query *query, const tdb_answer *answer,
                         tdb_assessment *assessments, tdb_error *error);

    /* Adds the library's own tuning space, without the quick list. NULL when it defines none. */
    tdb_status (*enumerate)(const tdb_space_request *request, tdb_space *space, tdb_error *error);

    /* Whether measurements of this config belong to the library. NULL when none do. */
    bool (*owns_config)(const char *config);
    /* As the names of tables have it. */
    const char *(*spell_operation)(tdb_operation operation);
    /* These two are only for a library that has one list for all of an arch's devices. The first
     * gives the list that the table's arch uses for such a problem, its own or not, or NULL. */
    const tdb_table *(*find_list)(const tdb_db *db, const tdb_table_info *table,
                                  const tdb_problem *problem);
    tdb_status (*store_list)(const tdb_list_plan *plan, tdb_builder *builder, tdb_error *error);

    /* These two are only for a library with a single row for each kind of problem. The first adds
     * the results in a JSON file of its own tuners, and the second the tables that they change. */
    tdb_status (*read_results)(tdb_revision *revision, const char *path, tdb_text json);
    tdb_status (*revise)(tdb_revision *revision);
} tdb_library_tools;

/* NULL past the end. */
const tdb_library_tools *tdb_tools_at(size_t position);

/* Ignores case. NULL for an unknown name. */
const tdb_library_tools *tdb_tools_find(const char *name);

/* The library that measurements of this config belong to. */
const tdb_library_tools *tdb_tools_owning(const char *config);

/* Shows the settings of a name=value config that are whole numbers. One with no name takes the
 * next of the blank-separated `names`. */
void tdb_view_settings(tdb_text config, tdb_text names, tdb_config_view *view);

/* Reads an option's on or off, yes or no. */
tdb_status tdb_option_choice(const char *option, const char *text, tdb_choice *choice,
                             tdb_error *error);

/* Defines the `apply` of a switch that sets a member of a query's options for a library. */
#define TDB_DEFINE_SWITCH(library, member)                                                         \
    static tdb_status set_##member(tdb_query *query, const char *value, tdb_error *error) {        \
        (void)value;                                                                               \
        (void)error;                                                                               \
        query->library.member = true;                                                              \
        return TDB_OK;                                                                             \
    }

/* Reads an option's whole number, from `lowest` to `highest`. */
tdb_status tdb_option_number(const char *option, const char *text, uint32_t lowest,
                             uint32_t highest, uint32_t *number, tdb_error *error);

#endif
