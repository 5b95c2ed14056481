/* Every fuzz target runs on its seeds, which are sound, and on the inputs that once broke it. */
#include "fuzz/targets.h"

static void replay(const fuzz_target *target, const char *path, tdb_text seed) {
    const fuzz_verdict verdict = fuzz_run(target, seed, true);
    CHECK_THAT(verdict.is_taken || strstr(path, "/fault-"), "%s: %s", path, fixture.messages);
    CHECK_THAT(verdict.fault == NULL, "%s is %s", path, verdict.fault);
}

int main(void) {
    fuzz_visit_seeds(replay);
    return check_finish();
}
