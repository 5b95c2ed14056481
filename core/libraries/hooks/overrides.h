/* Tuning an installed library with no rebuild: the picks that come before those of its tables. */
#ifndef TDB_LIBRARIES_HOOKS_OVERRIDES_H
#define TDB_LIBRARIES_HOOKS_OVERRIDES_H

#include "libraries/hooks/installed.h"
#include "libraries/hooks/reading.h"

#define TDB_MAX_WINNERS 500000

/* One exact problem, and the solution that is to run it. */
typedef struct {
    const tdb_installable *kind;
    tdb_problem problem; /* in column-major order */
    int64_t solution;    /* as the library's users number it */
    double ns;           /* 0 when it is unknown */
    bool is_kept;        /* by the format that has written it */
    bool is_grid_row;    /* it also serves the sizes around it, and was not timed at its own */
} tdb_winner;

/* M, N and K at batch 1, in column-major order, and the number of a kernel. */
typedef struct {
    int64_t size[3];
    uint32_t kernel;
} tdb_grid_point;

/* Sizes to put to a grid. `shares` has a row for each, in which a kernel that cannot run it has 0.
 */
typedef struct {
    tdb_grid_point *points;
    size_t count;
    const float *shares;
    size_t kernel_count;
} tdb_grid_questions;

/* Gives each size the first kernel that can run it, of those that the library's search finds in a
 * GridBased table of these rows. */
typedef tdb_status (*tdb_grid_search)(const tdb_grid_point *rows, size_t row_count,
                                      tdb_grid_questions asked, tdb_error *error);

/* Gets a winner that lives only during the call. */
typedef tdb_status (*tdb_winner_visitor)(void *state, const tdb_winner *winner);

/* The writing of winners, the most important first. Whatever is left out is told to the user. */
typedef struct {
    const tdb_host *host;
    const void *index; /* of the installed tables */
    tdb_query query;   /* with the device, and no problem */
    tdb_winner *winners;
    size_t winner_count;
    const char *tables;   /* the installed folder of the library that reads the output; or NULL */
    const char *revision; /* of that library, where the user gives it; or NULL */
    tdb_text validators;  /* TunableOp's lines; empty when there are none */
    const char *logic; /* the library's logic files, for a format that takes solutions from them */
    const tdb_db *logic_tables; /* theirs, with the kernels' parameters */
    tdb_error *error;
} tdb_winner_job;

/* A file that an overlay has beside, or in place of, the installed ones. */
typedef struct {
    const char *name;
    tdb_text contents;
    /* The overlay needs each installed file whose name starts with `model` under `stem` too, but
     * for the files of tables. NULL for none. */
    const char *model, *stem;
} tdb_table_edit;

/* What a table that was read from a user's file of picks says of that file. */
typedef struct {
    const tdb_installable *kind; /* that reads the file; NULL when another program does */
    const char *reader;          /* "PyTorch" */
    bool is_of_other_build;
} tdb_override_facts;

/* Optional. */
typedef struct {
    /* False for the contents of any other file. Tells only who reads it. */
    bool (*identify)(tdb_text contents, tdb_override_facts *facts);
    /* False for any other table. */
    bool (*describe)(const tdb_table_info *table, tdb_override_facts *facts);
    /* Reads a file that it has identified. */
    tdb_status (*read)(const tdb_source_file *file);
    /* Visits the picks of such a table in the order of its file, whether or not its reader would
     * take the file. Rows that other rows hide are left out. */
    tdb_status (*visit)(const void *index, const tdb_table_info *table, const tdb_query *query,
                        tdb_winner_visitor visit, void *state, tdb_error *error);
    /* Adds a tdb_table_edit for each file that puts the winners of one library first. The job's
     * `tables` are the folder that holds the arch's files. */
    tdb_status (*edit_tables)(const tdb_winner_job *job, const tdb_installable *kind,
                              tdb_arena *arena, tdb_buffer *edits);
    tdb_grid_search search_grid;
    /* The name of the installed file that has the winner's solution, or NULL. */
    const char *(*find_file)(const tdb_winner_job *job, const tdb_winner *winner);
} tdb_override_tools;

#endif
