/* A library that is installed with its tables: where it lies, and how it is asked itself. */
#ifndef TDB_LIBRARIES_HOOKS_INSTALLED_H
#define TDB_LIBRARIES_HOOKS_INSTALLED_H

#include "libraries/replies.h"
#include "support/host.h"

/* What a file among the tables is to the arch in its name. */
enum {
    TDB_FILE_IS_ENTRY = 1, /* the library starts from it */
    TDB_FILE_IS_TUNED = 2,
};

typedef enum {
    TDB_AGREES,
    TDB_DIFFERS,
    TDB_UNDETERMINED, /* tunedb names no pick to compare */
    TDB_UNASKED,      /* the library's API cannot say the problem */
    TDB_FAULTED,      /* the library crashed or hung, and tunedb did not foresee it */
    TDB_AGREEMENT_COUNT,
} tdb_agreement;

typedef struct {
    /* Adds the blank-separated variables, as NAME=VALUE or NAME to unset one, under which the
     * library does as the query's options say. Fails for an option that it cannot be given. */
    tdb_status (*write_variables)(const tdb_query *query, tdb_buffer *out, tdb_error *error);
    /* Adds the settings that stand before the problem in a question, each with a blank after it. */
    void (*write_settings)(const tdb_query *query, tdb_buffer *out);
    /* Gives a problem of the tables, and its query, some of all that a caller can ask for. */
    void (*vary)(uint64_t *random, tdb_query *query, tdb_problem *problem);
    /* About how many ordinary questions the library could answer in the time of this one. */
    uint32_t (*estimate_cost)(const tdb_query *query, const tdb_answer *answer);
    /* Compares an answer, whose candidates are all stored, with a reply. Where they differ, adds
     * what tunedb expected in the words of a reply. */
    tdb_agreement (*judge)(const tdb_query *query, const tdb_answer *answer, tdb_reply reply,
                           tdb_buffer *expected);
    const char *listing_option; /* has an answer list all that the reply may hold; or NULL */
} tdb_asking_tools;

typedef struct {
    const char *name; /* as a caller, in libNAME.so, and of the folder NAME/library beside that */
    const char *title;
    const char *library; /* under which tunedb keeps its tables, with NAME as their policy */
    const char *tables_variable;   /* names a folder in place of its own */
    const char *override_variable; /* names a file of picks that come before the tables' */
    const char *without_tables;    /* what it does on a GPU that has none: "aborts" */
    unsigned (*roles_of)(const char *file_name);
    const tdb_asking_tools *asking;
} tdb_installable;

static inline bool tdb_is_table_of(const tdb_installable *kind, const tdb_table_info *table) {
    return tdb_same(table->library, kind->library) && tdb_same(table->policy, kind->name);
}

/* In an overlay's folder of tables: a link to the installed folder that it lies over. */
#define TDB_INSTALLED_LINK ".installed"

/* The folder that an overlay lies over, or `tables` itself when it is no overlay. */
const char *tdb_tables_beneath(const tdb_host *host, const char *tables, tdb_path *storage);

#endif
