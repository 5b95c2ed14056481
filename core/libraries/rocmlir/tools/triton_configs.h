/* The perfconfigs of rocmlirTriton. */
#ifndef TDB_ROCMLIR_TRITON_CONFIGS_H
#define TDB_ROCMLIR_TRITON_CONFIGS_H

#include "libraries/settings.h"

bool tdb_is_triton_config(const char *text);

void tdb_view_triton_perfconfig(const char *text, tdb_config_view *view);

#endif
