/* The parameters of the solutions of two files, with each file's own defaults filled in. */
#ifndef TDB_HIPBLASLT_PARAMETERS_H
#define TDB_HIPBLASLT_PARAMETERS_H

#include "libraries/hipblaslt/tools/merge_values.h"
#include "libraries/kernel_parameters.h"

/* A key that has a default in either file. */
typedef struct {
    tdb_node key;
    const tdb_node *values[TDB_SIDE_COUNT]; /* each may be NULL */
    const tdb_node *kept;                   /* the merged file's default, or NULL */
    tdb_node built_in;                      /* with no text when it is unknown */
    bool is_present;                        /* in the solution at hand */
} tdb_default;

/* Starts as {0}. */
typedef struct {
    tdb_names keys;
    tdb_buffer defaults; /* of tdb_default, one for each key */
    tdb_buffer entries;  /* the solution at hand: keys and values in turn */
} tdb_parameters;

/* With `keeps_defaults`, the merged file starts from the increment's defaults, else the base's. */
tdb_status tdb_parameters_init(tdb_parameters *parameters, const tdb_logic *const *files,
                               bool keeps_defaults, tdb_error *error);

/* Makes this the solution at hand. */
tdb_status tdb_parameters_load(tdb_parameters *parameters, size_t side, const tdb_node *solution,
                               tdb_error *error);

/* Equal for solutions that differ only in names, index and id. */
uint64_t tdb_parameters_identity(const tdb_parameters *parameters);

/* Gives up each default that would change the solution, whose own value is unknown. */
void tdb_parameters_drop_unsafe_defaults(tdb_parameters *parameters);

/* These add keys and values: of the solution where the defaults do not give them, and of those. */
void tdb_parameters_write(const tdb_parameters *parameters, const tdb_node *index,
                          tdb_buffer *mapping);
void tdb_parameters_write_defaults(const tdb_parameters *parameters, tdb_buffer *mapping);

/* Stores those of every solution of one file. */
tdb_status tdb_store_parameters(const tdb_logic *logic, tdb_parameter_parts *parts,
                                tdb_error *error);

void tdb_parameters_free(tdb_parameters *parameters);

#endif
