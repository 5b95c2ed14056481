/* What a library gives to the tools: reading its files, its options, and words for its answers. */
#ifndef TDB_LIBRARIES_LIBRARY_TOOLS_H
#define TDB_LIBRARIES_LIBRARY_TOOLS_H

#include "model/problem.h"
#include "store/builder.h"
#include "support/host.h"

/* A library's own file on its way into a database. */
typedef struct {
    const tdb_host *host;
    const char *path;
    tdb_text contents;
    tdb_builder *builder;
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
    struct {
        char name[40];
        int64_t value;
    } fields[TDB_MAX_CONFIG_FIELDS];
    size_t field_count;
    int64_t tile_m, tile_n, tile_k; /* 0 when unknown */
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

typedef struct {
    const char *name;
    const char *title;
    const tdb_policy_info *policies; /* ends with a NULL name */
    const tdb_option *options;
    const tdb_problem_kind *usual_kinds; /* what coverage always shows; ends with no type */

    /* These five are NULL for a library with no files of its own. */
    const char *repository;
    const char *const *tuning_paths; /* git sparse-checkout patterns; ends with NULL */
    const char *file_ending;         /* which files of a folder are worth opening */
    bool (*recognises)(tdb_text contents);
    tdb_status (*read)(const tdb_source_file *file);

    /* Applies the variables that the library itself reads. May be NULL. */
    void (*read_environment)(const tdb_host *host, tdb_query *query);
    /* Adds the step's sentence to `text`, and returns the name of its kind. */
    const char *(*describe_step)(const tdb_step *step, tdb_buffer *text);
    void (*describe_config)(const tdb_query *query, const char *config, tdb_config_view *view);
    /* Fills one assessment for each of the answer's candidates, which must all be stored. */
    tdb_status (*assess)(const tdb_query *query, const tdb_answer *answer,
                         tdb_assessment *assessments, tdb_error *error);
} tdb_library_tools;

/* NULL past the end. */
const tdb_library_tools *tdb_tools_at(size_t position);

/* Ignores case. NULL for an unknown name. */
const tdb_library_tools *tdb_tools_find(const char *name);

/* Reads an option's whole number, from `lowest` to `highest`. */
tdb_status tdb_option_number(const char *option, const char *text, uint32_t lowest,
                             uint32_t highest, uint32_t *number, tdb_error *error);

#endif
