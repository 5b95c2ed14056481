/* Where things stand in one of rocMLIR's .inc files: its guarded sections, arrays and key rows. */
#ifndef TDB_ROCMLIR_OUTLINE_H
#define TDB_ROCMLIR_OUTLINE_H

#include "support/names.h"
#include "support/tokens.h"

#define TDB_MAX_INC_ROWS 4096

typedef struct {
    tdb_tokens start;
    tdb_text guard; /* of the enclosing #ifdef */
    tdb_text whole; /* braces and all; a constant's value */
    tdb_text name;  /* of a constant */
} tdb_inc_item;

/* The section of an item's guard: "XDL" of XDL_DEFINITIONS_GEN. */
static inline tdb_text tdb_home_of(const tdb_inc_item *item) {
    tdb_text guard = item->guard;
    return tdb_text_take(&guard, '_');
}

/* Starts as {0}. */
typedef struct {
    const char *path;
    tdb_names array_names; /* "Class::name", or the bare name */
    /* These hold tdb_inc_item values. */
    tdb_buffer arrays; /* by the number of their name */
    tdb_buffer rows;
    tdb_buffer constants;
    tdb_buffer ends; /* each #endif */
} tdb_inc_outline;

/* The macro that an #ifdef or #if defined token tests; empty for any other token. */
tdb_text tdb_inc_guard(const tdb_tokens *tokens);

/* Call tdb_inc_outline_free whether or not this succeeds. */
tdb_status tdb_inc_outline_read(const char *path, tdb_text contents, tdb_inc_outline *outline,
                                tdb_error *error);
void tdb_inc_outline_free(tdb_inc_outline *outline);

/* Takes an array's name from `row`, and gives the array's number. */
tdb_status tdb_inc_take_array(const tdb_inc_outline *outline, tdb_tokens *row, uint32_t *array,
                              tdb_error *error);

/* The constant of this name that is declared for the array's section, or NULL. */
const tdb_inc_item *tdb_inc_find_constant(const tdb_inc_outline *outline, uint32_t array,
                                          tdb_text name);

typedef tdb_status (*tdb_inc_element_reader)(void *state, tdb_tokens *tokens, tdb_error *error);

/* Calls `read` at the start of each element of an array, which it must take whole. */
tdb_status tdb_inc_read_array(const tdb_inc_outline *outline, uint32_t array,
                              tdb_inc_element_reader read, void *state, tdb_error *error);

#endif
