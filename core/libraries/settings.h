/* Configs that are written as name=value,name=value. */
#ifndef TDB_LIBRARIES_SETTINGS_H
#define TDB_LIBRARIES_SETTINGS_H

#include "support/buffer.h"

typedef struct {
    tdb_text name; /* empty when the config gives none */
    tdb_text value;
} tdb_config_setting;

/* Takes the first setting off a config. */
tdb_config_setting tdb_take_setting(tdb_text *config);

/* The value of the setting with this name, in any letter case; its start is NULL when there is
 * none. */
tdb_text tdb_find_setting(tdb_text config, tdb_text name);

void tdb_add_setting(tdb_buffer *config, tdb_text name, tdb_text value);

#endif
