/* Loads the seeds of the fuzz targets from their folders. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/native.h"
#include "fuzz/targets.h"
#include "support/folder.h"
#include "support/host.h"

void fuzz_prepare(void) {
    static const char *const files[][2] = {
        {"rocmlir.tdb", FUZZ_SEEDS "/database/rocmlir.tdb"},
        {"logic.tdb", FUZZ_SEEDS "/database/logic.tdb"},
        {"installed.tdb", FUZZ_SEEDS "/database/installed.tdb"},
        {"rocprim.tdb", FUZZ_SEEDS "/database/revised.tdb"},
        {"tuned.tdb", FUZZ_SEEDS "/database/tuned.tdb"},
        {"keyed.tdb", FUZZ_SEEDS "/database/keyed.tdb"},
        {"serving.log", FUZZ_SEEDS "/workload/serving.log"},
        {"monolith.inc", FUZZ_SEEDS "/rocmlir/exported.inc"},
        {"grid.yaml", FUZZ_SEEDS "/logic/grid.yaml"},
        {"scan.hpp", FUZZ_SEEDS "/rocprim/layout-d.hpp"},
        {"a.debug", FUZZ_SEEDS "/measurements/upstream.debug"},
        {"cache.json", FUZZ_SEEDS "/measurements/kernel-tuner.txt"},
        {"log", FUZZ_SEEDS "/workload/shapes.csv"},
        {"sum.kernel", FUZZ_SEEDS "/kernel/sum.kernel"},
        {"sum.hip", FUZZ_SEEDS "/kernel/sum.hip"},
    };
    const tdb_host host = tdb_native_open();
    for (size_t position = 0; position < TDB_COUNT(files); position++) {
        tdb_text contents;
        if (tdb_host_map(&host, files[position][1], &contents, NULL) != TDB_OK) {
            abort();
        }
        fixture_put(files[position][0], contents);
    }
}

typedef struct {
    tdb_host host;
    const fuzz_target *target;
    fuzz_seed_visitor visit;
} seed_walk;

static bool is_any(const char *path) {
    (void)path;
    return true;
}

static tdb_status visit_file(void *context, const char *path) {
    const seed_walk *walk = context;
    tdb_text seed;
    TDB_TRY(tdb_host_map(&walk->host, path, &seed, NULL));
    char *copy = memcpy(malloc(seed.length), seed.start, seed.length);
    walk->visit(walk->target, path, (tdb_text){copy, seed.length});
    free(copy);
    tdb_host_unmap(&walk->host, seed);
    return TDB_OK;
}

void fuzz_visit_seeds(fuzz_seed_visitor visit) {
    fuzz_prepare();
    for (const fuzz_target *target = fuzz_targets; target->name != NULL; target++) {
        char folder[4096];
        tdb_error error;
        seed_walk walk = {tdb_native_open(), target, visit};
        snprintf(folder, sizeof folder, FUZZ_SEEDS "/%s", target->name);
        CHECK(tdb_walk_folder(&walk.host, folder, is_any, visit_file, &walk, &error) == TDB_OK);
    }
}
