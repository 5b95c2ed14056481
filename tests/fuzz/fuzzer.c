/* libFuzzer's entry. TUNEDB_FUZZ_TARGET names the target. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/targets.h"

static const fuzz_target *choose_target(void) {
    const char *name = getenv("TUNEDB_FUZZ_TARGET");
    for (const fuzz_target *target = fuzz_targets; name != NULL && target->name != NULL; target++) {
        if (tdb_same(target->name, name)) {
            fuzz_prepare();
            return target;
        }
    }
    fputs("TUNEDB_FUZZ_TARGET must name a folder of " FUZZ_SEEDS "\n", stderr);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const fuzz_target *target;
    target = target != NULL ? target : choose_target();
    fuzz_run(target, (tdb_text){(const char *)bytes, size}, false);
    return 0;
}
