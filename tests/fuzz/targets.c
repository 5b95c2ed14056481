/* Lists the fuzz targets, and runs those that are commands of the core. */
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/native.h"
#include "libraries/hipblaslt/tools/tuned_master.h"
#include "libraries/library_tools.h"
#include "machine/overlay_record.h"
#include "store/file.h"
#include "support/hash.h"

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

fuzz_verdict fuzz_judge(tdb_status status, tdb_error *error) {
    const bool is_explained = error->status == status && error->message[0] != '\0';
    error->status = TDB_OK;
    if (status == TDB_OK) {
        return (fuzz_verdict){true};
    }
    return (fuzz_verdict){false, is_explained ? NULL : "refused without a reason"};
}

static fuzz_verdict judge_command(int exit_status, tdb_error *error) {
    check_saved();
    if (exit_status != 2) {
        return (fuzz_verdict){true};
    }
    if (error->status == TDB_OK || strstr(fixture.messages, "tunedb: error: ") == NULL) {
        return (fuzz_verdict){false, "refused in silence"};
    }
    return fuzz_judge(error->status, error);
}

static fuzz_verdict run_command(const char *command_line) {
    tdb_error error;
    return judge_command(fixture_run(command_line, &error), &error);
}

/* The size and the checksum are made right, so that the validator gets past them. */
static fuzz_verdict open_database(tdb_text input) {
    static char *repaired;
    if (input.length < TDB_HEADER_SIZE + TDB_CHECKSUM_SIZE) {
        return run_command("tables|input");
    }
    free(repaired);
    repaired = memcpy(malloc(input.length), input.start, input.length);
    const size_t checked = input.length - TDB_CHECKSUM_SIZE;
    memcpy(repaired + TDB_HEADER_FILE_SIZE, &(uint64_t){input.length}, sizeof(uint64_t));
    memcpy(repaired + checked, &(uint64_t){tdb_hash(repaired, checked)}, sizeof(uint64_t));
    fixture_put("input", (tdb_text){repaired, input.length});
    return run_command("tables|input");
}

static fuzz_verdict run_arguments(tdb_text input) {
    char *storage = calloc(input.length + 1, 1);
    const char *arguments[32];
    size_t count = 0;
    memcpy(storage, input.start, input.length);
    for (char *argument = strtok(storage, "\n"); argument != NULL && count < TDB_COUNT(arguments);
         argument = strtok(NULL, "\n")) {
        arguments[count++] = argument;
    }
    tdb_error error;
    const int exit_status = fixture_run_arguments(arguments, count, &error);
    free(storage);
    return judge_command(exit_status, &error);
}

/* What a request must at least have for the page to be served. */
static bool asks_for_page(tdb_text request) {
    const tdb_text method = tdb_text_take_word(&request);
    const tdb_text path = tdb_text_take_word(&request);
    return (tdb_text_is(method, "GET") || tdb_text_is(method, "HEAD")) &&
           (tdb_text_is(path, "/") || tdb_text_starts_with(path, "/?")) &&
           (tdb_text_contains(request, "localhost") || tdb_text_contains(request, "127.0.0.1"));
}

static fuzz_verdict answer_request(tdb_text input) {
    const char *refusal = tdb_native_refusal(input);
    if (refusal == NULL) {
        return (fuzz_verdict){true, asks_for_page(input) ? NULL : "served, and should not be"};
    }
    const bool has_reason = refusal[0] == '4' && strlen(refusal) > strlen("400 ");
    return (fuzz_verdict){false, has_reason ? NULL : "refused without a status and its reason"};
}

static fuzz_verdict read_overlay_record(tdb_text input) {
    tdb_overlay_record record = {.kind = tdb_installable_find("rocblas")};
    tdb_buffer winners = {0};
    tdb_error error = {0};
    fixture_put("tuned/rocblas" TDB_RECORD_ENDING, input);
    const tdb_status status =
        tdb_read_overlay_record(&fixture_host, "tuned", &record, &winners, &error);
    tdb_buffer_free(&winners);
    return fuzz_judge(status, &error);
}

/* An overlay's master is made from the bytes of the installed one, whatever those are. */
static fuzz_verdict edit_master(tdb_text input) {
    tdb_names owners = {0};
    tdb_buffer edited = {0};
    tdb_error error = {0};
    uint32_t number = 0;
    tdb_status status = tdb_names_add(&owners, tdb_text_of("input"), &number, &error);
    if (status == TDB_OK) {
        status = tdb_write_tuned_master(&(tdb_master_edit){input, &owners, "gfx942", 304}, &edited,
                                        &error);
    }
    const bool has_grown = tdb_text_contains(tdb_buffer_text(&edited), "Tuned_input");
    tdb_names_free(&owners);
    tdb_buffer_free(&edited);
    return status == TDB_OK && !has_grown ? (fuzz_verdict){true, "edited, but names no tuned file"}
                                          : fuzz_judge(status, &error);
}

#define IMPORT "import|input|-o|out.tdb"
#define QUERIES                                                                                    \
    "tables|input|--json", "check|input", "coverage|input|--arch=gfx942",                          \
        "pick|--db=input|--gpu=mi300x|--top=3|--explain|gemm f16 m=1024 n=1024 k=1024",            \
        "pick|--db=input|--arch=gfx942|--json|--explain|gemm f16 m=64 n=64 k=64 g=2",              \
        "pick|--db=input|--arch=gfx1100|--policy=best|conv f32 n=1 c=3 h=9 w=9 k=8 y=3 x=3",       \
        "pick|--db=input|--gpu=mi300x|--json|--explain|scan int",                                  \
        "audit|--db=input|--gpu=mi308x|log",                                                       \
        "map|--db=input|--gpu=mi300x|--side=3|--json|gemm f16 m=1 n=1 k=64"

/* These libraries read a file by its name. */
#define MOE_FILE "E=8,N=256,device_name=AMD_Instinct_MI300X.json"
#define BLOCK_FILE                                                                                 \
    "N=512,K=1024,device_name=AMD_Instinct_MI300X,dtype=fp8_w8a8,block_shape=[128, 128].json"
#define FIND_DB "gfx942130.HIP.fdb.txt"
#define PERF_DB "gfx942130.db.txt"
#define CONV "conv f16 n=2 c=64 h=56 w=56 k=64 y=3 x=3 pad=1"
#define KEYED(file)                                                                                \
    "check|" file "|--json", "coverage|" file, "diff|keyed.tdb|" file "|--gpu=mi300x",             \
        "audit|--db=" file "|--gpu=mi300x|--json|--explain|serving.log|--untuned-to=out"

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
        "export|--db=input|--format=aiter|-o|out",
        "export|--db=input|--format=sglang|-o|out",
        "export|--db=input|--format=miopen|-o|out",
        "audit|--db=input|--gpu=mi300x|serving.log|--untuned-to=out",
        "export|--db=input|--format=rocprim|-o|scan.hpp"}},
    {"rocmlir", NULL, {IMPORT, QUERIES,
        "export|--db=tuned.tdb|--format=rocmlir-monolith|-o|input",
        "export|--db=input|--format=rocmlir-shards|-o|out"}},
    {"logic", NULL, {IMPORT, QUERIES,
        "logic|scan|input",
        "coverage|input|--arch=gfx950|--json",
        "pick|--db=input|--gpu=mi355x|--top=2|--workspace=0|gemm fp8 m=64 n=64 k=64 out=f16",
        "diff|grid.yaml|input|--gpu=mi300x|--limit=1",
        "logic|scope|input|--cus=80|--kd-tree=on|-o|out",
        "logic|derive|input_Alik_Bjlk_ZB.yaml|-o|out",
        "logic|derive|input_Alik_Bjlk_ZB.yaml|--reference-tt=input|--reference-cc=grid.yaml|-o|out",
        "logic|merge|input|input|--vintage=list|-o|out",
        "logic|merge|grid.yaml|input|--force-merge=no|-o|out"}},
    {"installed", NULL, {IMPORT,
        "check|input",
        "coverage|input|--arch=gfx942",
        "pick|--db=input|--gpu=mi300x|--top=3|--explain|gemm f16 m=64 n=64 k=64 g=2 bias",
        "pick|--db=input|--gpu=mi300x|--json|--kd-tree=on|gemm f16 m=64 n=64 k=64 g=2",
        "pick|--db=input|--arch=gfx942|--json|gemm f32 m=1 n=64 k=64 beta=1",
        "audit|--db=input|--gpu=mi300x|log"}},
    {"master", edit_master},
    {"overlay", read_overlay_record},
    {"overrides", NULL, {IMPORT,
        "check|input",
        "check|installed.tdb|input|--json|--validators=input",
        "pick|--db=installed.tdb|--db=input|--gpu=mi300x|--top=3|--explain|gemm f16 m=64 n=64 k=64",
        "pick|--db=installed.tdb|--db=input|--gpu=mi300x|--json|gemm f32 m=64 n=64 k=64",
        "diff|installed.tdb|input|--overlay|--gpu=mi300x|--problems=log"}},
    {"rocprim", NULL, {IMPORT,
        "check|input",
        "coverage|input|--arch=gfx942",
        "pick|--db=input|--gpu=mi300x|--json|--explain|scan int",
        "pick|--db=input|--arch=gfx1100|scan_by_key int,double",
        "export|--db=input|--format=rocprim|-o|scan.hpp",
        "gen|cache.json|--base=input|-o|out.tdb",
        "export|--db=rocprim.tdb|--format=rocprim|-o|input"}},
    {"aiter", NULL, {IMPORT, KEYED("input"),
        "export|--db=input|--db=keyed.tdb|--format=aiter|-o|out"}},
    {"triton", NULL, {"import|" MOE_FILE "|" BLOCK_FILE "|-o|out.tdb", KEYED(MOE_FILE),
        "check|" BLOCK_FILE,
        "pick|--db=" BLOCK_FILE "|--gpu=mi300x|gemm fp8 m=9 n=512 k=1024",
        "export|--db=keyed.tdb|--db=" MOE_FILE "|--format=vllm|-o|out"}},
    {"miopen", NULL, {"import|" FIND_DB "|" PERF_DB "|-o|out.tdb", KEYED(FIND_DB),
        "pick|--db=keyed.tdb|--db=" PERF_DB "|--gpu=mi300x|" CONV,
        "export|--db=keyed.tdb|--db=" FIND_DB "|--db=" PERF_DB "|--format=miopen|-o|out"}},
    {"workload", NULL, {
        "audit|--db=logic.tdb|--db=rocmlir.tdb|--gpu=mi300x|input|--untuned-to=out",
        "pick|--db=tuned.tdb|--gpu=mi300x|--json|--explain|--problems=input",
        "pick|--db=logic.tdb|--gpu=mi300x|--problems=input",
        "audit|--db=rocprim.tdb|--db=rocmlir.tdb|--arch=gfx942|--json|input|log|--untuned-to=out",
        "audit|--db=keyed.tdb|input|--gpu=mi300x|--json|--untuned-to=out",
        "compare|input|input"}},
    {"model", NULL, {"audit|--db=rocmlir.tdb|--gpu=mi300x|--model=input|--tp=2|--tokens=3"}},
    {"measurements", NULL, {
        "gen|input|--base=rocprim.tdb|-o|out.tdb",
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

void fuzz_put_input(tdb_text input) {
    fixture.chunk_size = input.length % 2 * 61;
    fixture.messages[0] = '\0';
    fixture_put("input", input);
    fixture_put("input.dat", input); /* which a master's Placeholder can name */
    const char *const names[] = {"input_Alik_Bjlk_ZB.yaml", MOE_FILE, BLOCK_FILE, FIND_DB, PERF_DB};
    for (size_t position = 0; position < TDB_COUNT(names); position++) {
        fixture_put(names[position], input);
    }
}

fuzz_verdict fuzz_run(const fuzz_target *target, tdb_text input, bool runs_all) {
    fuzz_put_input(input);
    fuzz_verdict verdict =
        target->read != NULL ? target->read(input) : run_command(target->command_lines[0]);
    if (!verdict.is_taken) {
        return verdict;
    }
    size_t count = 0;
    while (target->command_lines[count] != NULL) {
        count++;
    }
    const size_t choice =
        input.length > 0 ? input.length + (uint8_t)input.start[input.length - 1] : 0;
    for (size_t position = target->read == NULL; position < count; position++) {
        if (runs_all || position == choice % count) {
            verdict = fuzz_join(verdict, run_command(target->command_lines[position]));
        }
    }
    return verdict;
}
