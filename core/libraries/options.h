/* Command-line options, which commands and libraries both have. */
#ifndef TDB_LIBRARIES_OPTIONS_H
#define TDB_LIBRARIES_OPTIONS_H

#include "support/error.h"

/* One option of a library. A list of options ends with a NULL name. */
typedef struct {
    const char *name;
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *help;
    /* Sets a member of the query; a switch gets an empty value. A library's option that has none
     * is passed on by name. */
    tdb_status (*apply)(tdb_query *query, const char *value, tdb_error *error);
} tdb_option;

/* Defines the `apply` of a switch that sets a member of a query's options for a library. */
#define TDB_DEFINE_SWITCH(library, member)                                                         \
    static tdb_status set_##member(tdb_query *query, const char *value, tdb_error *error) {        \
        (void)value;                                                                               \
        (void)error;                                                                               \
        query->library.member = true;                                                              \
        return TDB_OK;                                                                             \
    }

/* Reads an option's on or off, yes or no. */
tdb_status tdb_option_choice(const char *option, const char *text, tdb_choice *choice,
                             tdb_error *error);

/* Reads an option's whole number, from `lowest` to `highest`. */
tdb_status tdb_option_number(const char *option, const char *text, uint32_t lowest,
                             uint32_t highest, uint32_t *number, tdb_error *error);

#endif
