/* Collects the configs of a search space. */
#include "libraries/space.h"

tdb_status tdb_space_add(tdb_space *space, tdb_text config, tdb_error *error) {
    uint32_t number = 0;
    return tdb_names_add(&space->configs, config, &number, error);
}

void tdb_space_free(tdb_space *space) {
    tdb_names_free(&space->configs);
    tdb_tally_free(&space->removed);
}
