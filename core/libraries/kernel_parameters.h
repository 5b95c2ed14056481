/* Optional parts of a table whose configs are only names: what each kernel is made of. */
#ifndef TDB_LIBRARIES_KERNEL_PARAMETERS_H
#define TDB_LIBRARIES_KERNEL_PARAMETERS_H

#include "store/table.h"
#include "support/names.h"

/* A u64 for each config, which is equal for equal parameters. */
#define TDB_PART_IDENTITIES TDB_TAG('i', 'd', 'e', 'n')
/* The table's distinct settings, as lines of NAME=VALUE. */
#define TDB_PART_SETTINGS TDB_TAG('s', 'e', 't', 's')
/* For each config, the u16 numbers of its lines, and then 0xFFFF. */
#define TDB_PART_SETTING_LISTS TDB_TAG('s', 'l', 's', 't')

/* The contents of those parts. Starts as {0}. */
typedef struct {
    tdb_buffer identities, settings, lists;
    tdb_names seen;
} tdb_parameter_parts;

/* Adds a setting of the config at hand. Past 65,535 distinct ones, only identities tell them apart.
 */
tdb_status tdb_add_kernel_setting(tdb_parameter_parts *parts, tdb_text setting, tdb_error *error);
void tdb_end_kernel(tdb_parameter_parts *parts, uint64_t identity);
void tdb_parameter_parts_free(tdb_parameter_parts *parts);

/* False for a table without these parts. */
bool tdb_kernel_identity(const tdb_table *table, uint32_t index, uint64_t *identity);

/* Adds the config's lines. */
void tdb_write_kernel_settings(const tdb_table *table, uint32_t index, tdb_buffer *out);

#endif
