#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/native.h"
#include "store/file.h"
#include "support/hash.h"
#include "support/host.h"

/* Whatever comes in, a database that a command writes must open. */
static void check_saved(void) {
    tdb_db *db = NULL;
    tdb_error error;
    if (tdb_file_has_magic((tdb_bytes){(const uint8_t *)fixture.saved, fixture.saved_size}) &&
        tdb_open(fixture.saved, fixture.saved_size, &db, &error) != TDB_OK) {
        fprintf(stderr, "what was written does not open: %s\n", error.message);
        abort();
    }
    tdb_close(db);
}

static bool succeeds(const char *command_line) {
    const int status = fixture_run(command_line, NULL);
    check_saved();
    return status != 2;
}

/* The size and the checksum are made right, so that the validator gets past them. */
static bool open_database(tdb_text input) {
    static char *repaired;
    if (input.length < TDB_HEADER_SIZE + TDB_CHECKSUM_SIZE) {
        return succeeds("tables|input");
    }
    free(repaired);
    repaired = memcpy(malloc(input.length), input.start, input.length);
    const size_t checked = input.length - TDB_CHECKSUM_SIZE;
    memcpy(repaired + TDB_HEADER_FILE_SIZE, &(uint64_t){input.length}, sizeof(uint64_t));
    memcpy(repaired + checked, &(uint64_t){tdb_hash(repaired, checked)}, sizeof(uint64_t));
    fixture_put("input", (tdb_text){repaired, input.length});
    return succeeds("tables|input");
}

static bool import_source(tdb_text input) {
    (void)input;
    return succeeds("import|input|-o|out.tdb");
}

static bool audit_log(tdb_text input) {
    fixture.chunk_size = input.length % 2 * 61;
    return succeeds("audit|--db=logic.tdb|--db=rocmlir.tdb|--gpu=mi300x|input|--untuned-to=out");
}

static bool generate(tdb_text input) {
    (void)input;
    return succeeds("gen|input|--base=rocprim.tdb|-o|out.tdb");
}

static bool run_arguments(tdb_text input) {
    char *storage = calloc(input.length + 1, 1);
    const char *arguments[32];
    size_t count = 0;
    memcpy(storage, input.start, input.length);
    for (char *argument = strtok(storage, "\n"); argument != NULL && count < TDB_COUNT(arguments);
         argument = strtok(NULL, "\n")) {
        arguments[count++] = argument;
    }
    const int status = fixture_run_arguments(arguments, count, NULL);
    check_saved();
    free(storage);
    return status != 2;
}

static bool answer_request(tdb_text input) {
    return tdb_native_refusal(input) == NULL;
}

#define QUERIES                                                                                    \
    "tables|input|--json", "check|input", "coverage|input|--arch=gfx942",                          \
        "pick|--db=input|--gpu=mi300x|--top=3|--explain|gemm f16 m=1024 n=1024 k=1024",            \
        "pick|--db=input|--arch=gfx942|--json|--explain|gemm f16 m=64 n=64 k=64 g=2",              \
        "pick|--db=input|--arch=gfx1100|--policy=best|conv f32 n=1 c=3 h=9 w=9 k=8 y=3 x=3",       \
        "pick|--db=input|--gpu=mi300x|--json|--explain|scan int",                                  \
        "audit|--db=input|--gpu=mi308x|log",                                                       \
        "map|--db=input|--gpu=mi300x|--side=3|--json|gemm f16 m=1 n=1 k=64"

// clang-format off
const fuzz_target fuzz_targets[] = {
    {"database", open_database, {QUERIES,
        "pick|--db=input|--arch=gfx942|gemm f32 m=64 n=64 k=32",
        "pick|--db=input|--gpu=mi300x|--policy=narrowing|gemm f16 m=9 n=9 k=9",
        "diff|input|tuned.tdb|--gpu=mi300x|--problems=log|--markdown",
        "gen|a.debug|--base=input|-o|out.tdb",
        "gen|cache.json|--base=input|-o|out.tdb",
        "export|--db=input|--format=rocmlir-shards|--order=portfolio|-o|out",
        "export|--db=input|--format=rocmlir-monolith|-o|monolith.inc",
        "export|--db=input|--format=migraphx|-o|out",
        "export|--db=input|--format=rocprim|-o|scan.hpp"}},
    {"rocmlir", import_source, {QUERIES,
        "export|--db=tuned.tdb|--format=rocmlir-monolith|-o|input",
        "export|--db=input|--format=rocmlir-shards|-o|out"}},
    {"logic", import_source, {QUERIES,
        "logic|scan|input",
        "logic|scope|input|--cus=80|--kd-tree=on|-o|out",
        "logic|derive|input_Alik_Bjlk_ZB.yaml|-o|out",
        "logic|derive|input_Alik_Bjlk_ZB.yaml|--reference-tt=input|--reference-cc=grid.yaml|-o|out",
        "logic|merge|input|input|--vintage=list|-o|out",
        "logic|merge|grid.yaml|input|--force-merge=no|-o|out"}},
    {"rocprim", import_source, {
        "check|input",
        "coverage|input|--arch=gfx942",
        "pick|--db=input|--gpu=mi300x|--json|--explain|scan int",
        "gen|cache.json|--base=input|-o|out.tdb",
        "export|--db=rocprim.tdb|--format=rocprim|-o|input"}},
    {"workload", audit_log, {
        "pick|--db=tuned.tdb|--gpu=mi300x|--json|--explain|--problems=input",
        "pick|--db=logic.tdb|--gpu=mi300x|--problems=input",
        "audit|--db=rocprim.tdb|--db=rocmlir.tdb|--arch=gfx942|--json|input|log|--untuned-to=out"}},
    {"measurements", generate, {
        "timings|input|--json",
        "check|--measurements=input|--measurements=a.debug",
        "eval|input",
        "gen|input|a.debug|--base=tuned.tdb|--no-splitk|--json|-o|out.tdb",
        "diff|rocmlir.tdb|tuned.tdb|--gpu=mi300x|--problems=log|--measurements=input"}},
    {"arguments", run_arguments},
    {"request", answer_request},
    {"kernel", fuzz_kernel},
    {"configs", fuzz_configs},
    {"results", fuzz_results},
    {"code-object", fuzz_code_object},
    {"driver-output", fuzz_driver_output},
    {0},
};
// clang-format on

void fuzz_prepare(void) {
    static const char *const files[][2] = {
        {"rocmlir.tdb", FUZZ_SEEDS "/database/rocmlir.tdb"},
        {"logic.tdb", FUZZ_SEEDS "/database/logic.tdb"},
        {"rocprim.tdb", FUZZ_SEEDS "/database/revised.tdb"},
        {"tuned.tdb", FUZZ_SEEDS "/database/tuned.tdb"},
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

bool fuzz_run(const fuzz_target *target, tdb_text input, bool runs_all) {
    fixture.chunk_size = 0;
    fixture.messages[0] = '\0';
    fixture_put("input", input);
    fixture_put("input_Alik_Bjlk_ZB.yaml", input);
    if (!target->run(input)) {
        return false;
    }
    size_t count = 0;
    while (target->command_lines[count] != NULL) {
        count++;
    }
    const size_t choice =
        input.length > 0 ? input.length + (uint8_t)input.start[input.length - 1] : 0;
    for (size_t position = 0; position < count; position++) {
        if (runs_all || position == choice % count) {
            succeeds(target->command_lines[position]);
        }
    }
    return true;
}
