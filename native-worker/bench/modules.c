/* The code objects that are loaded on the device. */
#include "bench/bench.h"
#include "compile/compiler.h"

static void unload(const tdb_bench *bench, tdb_loaded_module *loaded) {
    if (loaded->object.size > 0) {
        bench->hip.unload_module(loaded->module);
    }
    tdb_buffer_free(&loaded->object);
}

static tdb_status load(const tdb_bench *bench, const tdb_instance *instance, bool fixture,
                       tdb_loaded_module *loaded, tdb_error *error) {
    tdb_outcome outcome = {.status = TDB_RAN_OK};
    tdb_compiler_obtain(bench->job->compiler, instance, fixture, &loaded->object, &outcome);
    const tdb_status status =
        outcome.status == TDB_RAN_OK
            ? tdb_hip_check(&bench->hip,
                            bench->hip.load_module(&loaded->module, loaded->object.bytes),
                            "loading the code object", error)
            : TDB_FAIL(error, TDB_ERROR_IO, "%s", outcome.note);
    if (status != TDB_OK) {
        tdb_buffer_free(&loaded->object);
    }
    return status;
}

tdb_status tdb_bench_find_module(tdb_bench *bench, const tdb_instance *instance, tdb_module *module,
                                 tdb_error *error) {
    const uint64_t key = tdb_compiler_key(bench->job->compiler, instance, false);
    for (size_t position = 0; position < bench->module_count; position++) {
        if (bench->modules[position].key == key) {
            *module = bench->modules[position].module;
            return TDB_OK;
        }
    }
    if (bench->module_count == TDB_MAX_MODULES) {
        while (bench->module_count > 0) {
            unload(bench, &bench->modules[--bench->module_count]);
        }
    }
    tdb_loaded_module *loaded = &bench->modules[bench->module_count];
    TDB_TRY(load(bench, instance, false, loaded, error));
    loaded->key = key;
    *module = loaded->module;
    bench->module_count++;
    return TDB_OK;
}

tdb_status tdb_bench_load_fixture(tdb_bench *bench, const tdb_instance *instance,
                                  tdb_error *error) {
    unload(bench, &bench->fixture);
    TDB_TRY(load(bench, instance, true, &bench->fixture, error));
    tdb_module module = bench->fixture.module;
    TDB_HIP_TRY(bench, get_function(&bench->fill, module, "tdb_fill"), "tdb_fill");
    TDB_HIP_TRY(bench, get_function(&bench->compare, module, "tdb_compare"), "tdb_compare");
    if (bench->cache_bytes > 0) {
        TDB_HIP_TRY(bench, get_function(&bench->hold, module, "tdb_hold"), "tdb_hold");
    }
    return TDB_OK;
}
