/* Every fuzz target runs on its seeds, which are sound, and on the inputs that once broke it. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/native.h"
#include "fuzz/targets.h"
#include "support/folder.h"
#include "support/host.h"

typedef struct {
    tdb_host host;
    const fuzz_target *target;
    size_t count;
} replay;

static bool is_any(const char *path) {
    (void)path;
    return true;
}

/* A copy of the exact size lets sanitizers see any read past the end. */
static tdb_status replay_file(void *context, const char *path) {
    replay *state = context;
    tdb_text seed;
    TDB_TRY(tdb_host_map(&state->host, path, &seed, NULL));
    char *copy = memcpy(malloc(seed.length), seed.start, seed.length);
    const bool is_taken = fuzz_run(state->target, (tdb_text){copy, seed.length}, true);
    CHECK_THAT(is_taken || strstr(tdb_path_name(path), "fault-"), "%s: %s", path, fixture.messages);
    free(copy);
    tdb_host_unmap(&state->host, seed);
    state->count++;
    return TDB_OK;
}

int main(void) {
    fuzz_prepare();
    for (const fuzz_target *target = fuzz_targets; target->name != NULL; target++) {
        char folder[4096];
        tdb_error error;
        replay state = {tdb_native_open(), target};
        snprintf(folder, sizeof folder, FUZZ_SEEDS "/%s", target->name);
        CHECK(tdb_walk_folder(&state.host, folder, is_any, replay_file, &state, &error) == TDB_OK);
        CHECK(state.count > 0);
    }
    return check_finish();
}
