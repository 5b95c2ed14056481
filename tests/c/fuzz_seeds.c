/* Every fuzz target runs on its seeds, which are sound, and on the inputs that once broke it. */
#include "fuzz/targets.h"

static void replay(const fuzz_target *target, const char *path, tdb_text seed) {
    const bool is_taken = fuzz_run(target, seed, true);
    CHECK_THAT(is_taken || strstr(path, "/fault-"), "%s: %s", path, fixture.messages);
}

int main(void) {
    fuzz_visit_seeds(replay);
    return check_finish();
}
