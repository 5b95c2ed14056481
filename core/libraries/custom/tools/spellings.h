/* The fields of configs as other tools spell them. */
#ifndef TDB_CUSTOM_TOOLS_SPELLINGS_H
#define TDB_CUSTOM_TOOLS_SPELLINGS_H

#include "libraries/settings.h"

/* Reads "Cijk_Ailk_Bljk_HHS_BH_MT128x64x32_MI16x16x16x1_GSU2_WG32_8_1" as MT0=128, MT1=64 and so
 * on, with GSU=2 and WG0=32. False for a text with no such macro tile. */
bool tdb_view_tensile_name(tdb_text name, tdb_config_view *view);

/* Reads "BLOCK_M: 64, num_warps: 4", as Triton prints a config, and the same as a dictionary of
 * Python or JSON. False for a text of another form. */
bool tdb_view_triton_config(tdb_text config, tdb_config_view *view);

#endif
