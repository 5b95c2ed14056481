/* The header and ProblemType of a logic file, as traits. */
#ifndef TDB_HIPBLASLT_PROBLEM_TYPE_H
#define TDB_HIPBLASLT_PROBLEM_TYPE_H

#include "libraries/hipblaslt/tools/logic.h"

tdb_status tdb_read_logic_header(const tdb_logic *logic, tdb_logic_header *header,
                                 tdb_error *error);

/* The id in an item of DeviceNames, such as "Device 75a0"; 0 when it has none. */
uint64_t tdb_device_name_id(tdb_text name);

/* Adds Tensile's code for a type, such as "H" or "F8N". */
void tdb_write_type_code(unsigned type, tdb_buffer *out);

/* The key of ProblemType that a trait comes from. */
const char *tdb_trait_key(tdb_trait trait);

#endif
