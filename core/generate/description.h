/* Chooses and names what a measured table stores: its problems' fields, and its predictor's
 * features. */
#ifndef TDB_GENERATE_DESCRIPTION_H
#define TDB_GENERATE_DESCRIPTION_H

#include "generate/dataset.h"
#include "libraries/best/lookup/model.h"

/* The fields that are not at their default in some problem. */
tdb_stored_columns tdb_choose_columns(const tdb_matrix *matrix);

/* Every effect, and the features that can tell the matrix's problems from others. */
tdb_model tdb_choose_model(const tdb_matrix *matrix);

void tdb_write_columns(const tdb_stored_columns *columns, tdb_buffer *part);
void tdb_write_model(const tdb_model *model, tdb_operation operation, tdb_buffer *part);

#endif
