/* How a library's configs are tuned, and how measurements become its tables. */
#ifndef TDB_LIBRARIES_HOOKS_TUNING_H
#define TDB_LIBRARIES_HOOKS_TUNING_H

#include "libraries/hooks/arch_lists.h"
#include "libraries/hooks/rows.h"
#include "libraries/space.h"

/* One problem in a file for a library's own tuner. Problems whose files have one name share it. */
typedef struct {
    tdb_buffer name;
    tdb_buffer heading; /* the file's first lines, if it has any */
    tdb_buffer line;    /* empty when there is nothing to tune */
    tdb_buffer next_step;
} tdb_tuner_input;

/* Every member is optional. */
typedef struct {
    /* What tunes a file of untuned problems, which the word FILE stands for. It has a whole command
     * between backticks. */
    const char *next_step;
    /* In its place, for a library whose tuners take files of their own. */
    void (*write_untuned)(const tdb_query *query, const tdb_answer *answer, tdb_tuner_input *input);
    /* Adds the library's own tuning space, without the quick list. */
    tdb_status (*enumerate)(const tdb_space_request *request, tdb_space *space, tdb_error *error);
    /* Whether measurements of this config belong to the library. */
    bool (*owns_config)(const char *config);
    bool owns_other_configs; /* those that no library claims; true of exactly one */
    /* As the names of its generated tables have it; by default, as the short form does. */
    const char *(*spell_operation)(tdb_operation operation);
    tdb_arch_list_tools arch_lists;
    tdb_row_tools rows;
} tdb_tuning_tools;

#endif
