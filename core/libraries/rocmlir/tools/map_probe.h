/* A map holds only hashes, so the way that its problems were spelled shows only by trying some. */
#ifndef TDB_ROCMLIR_MAP_PROBE_H
#define TDB_ROCMLIR_MAP_PROBE_H

#include "libraries/rocmlir/lookup/list.h"

#define TDB_PROBE_KEY_SIZE 128

/* Finds a convolution of ResNet's shapes that the map holds with its layouts spelled as in .debug
 * files, which the compiler never asks for. */
bool tdb_rocmlir_find_misspelled(const tdb_rocmlir_list *list, char key[TDB_PROBE_KEY_SIZE]);

#endif
