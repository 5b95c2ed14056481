/* Configs that are written as name=value,name=value. */
#ifndef TDB_LIBRARIES_SETTINGS_H
#define TDB_LIBRARIES_SETTINGS_H

#include "model/gemm_shape.h"
#include "support/buffer.h"

#define TDB_MAX_CONFIG_FIELDS 128

typedef struct {
    char name[40];
    int64_t value;
} tdb_config_field;

/* What reports show of a config. */
typedef struct {
    tdb_config_field fields[TDB_MAX_CONFIG_FIELDS];
    size_t field_count;
    tdb_tiling tiling;
    char label[96]; /* stands in for a config whose text is too long to read; else empty */
} tdb_config_view;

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

/* Shows the settings that are whole numbers. One with no name takes the next of the
 * blank-separated `names`. */
void tdb_view_settings(tdb_text config, tdb_text names, tdb_config_view *view);

#endif
