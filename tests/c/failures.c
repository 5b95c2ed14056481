/* Whichever allocation, read or write fails, a command reports it or gives its usual result. */
#include "fuzz/targets.h"
#include "support/allocations.h"
#include "support/hash.h"

static const char *seed_path = "";

static uint64_t digest_of_results(void) {
    return tdb_hash_pair(tdb_hash(fixture.output, strlen(fixture.output)),
                         tdb_hash(fixture.saved, fixture.saved_size));
}

/* In its midst, a diff repeats the same few allocations for each of hundreds of questions. */
static size_t choose_step(const char *command_line, size_t number, size_t count) {
    const bool repeats = strncmp(command_line, "diff|", 5) == 0 && count > 1000;
    return repeats && number > 300 && number + 100 < count ? 11 : 1;
}

/* Fails the allocations or the host's calls in turn. Returns the usual exit status. */
static int check_failures(const char *command_line, size_t *count, size_t *failing,
                          tdb_status cause) {
    *count = 0;
    const int usual_status = fixture_run(command_line, NULL);
    const size_t usual_count = *count;
    const uint64_t usual = digest_of_results();
    for (size_t number = 1; number <= usual_count;
         number += choose_step(command_line, number, usual_count)) {
        tdb_error error;
        *count = 0;
        *failing = number;
        const int status = fixture_run(command_line, &error);
        *failing = 0;
        const bool as_usual = status == usual_status && digest_of_results() == usual;
        CHECK_THAT(as_usual || (status == 2 && error.status == cause), "%s %s, %s failure %zu: %s",
                   seed_path, command_line, tdb_status_name(cause), number, fixture.messages);
    }
    return usual_status;
}

static int check_command(const char *command_line) {
    check_failures(command_line, &fixture.call_count, &fixture.failing_call, TDB_ERROR_IO);
    return check_failures(command_line, &allocation_count, &failing_allocation, TDB_ERROR_MEMORY);
}

static void check_seed(const fuzz_target *target, const char *path, tdb_text seed) {
    seed_path = path;
    fuzz_put_input(seed);
    for (const char *const *line = target->command_lines; *line != NULL; line++) {
        check_command(*line);
    }
}

#define TARGET "comp_target<gen::cdna3, target_arch::gfx942, gpu::mi300x, rep::amdgcn>"

static const char scan_header[] =
    "// TARGET: {'arch': 'gfx942'}\ntemplate<class Target, class value_type> constexpr auto "
    "scan_config_picker() -> is_same<Target, " TARGET "> {\n"
    "// CONFIG: {'value_type': 'int', 'block_size_x': 256, 'ipt': 21}\n"
    "if constexpr(sizeof(value_type) == 4) { return params{{256, 21}, block_load_transpose, "
    "block_store_transpose, using_warp_scan}; } return base(); }\n"
    "using scan_targets = comp_targets<" TARGET ">;";

static const char scan_cache[] =
    "{\"arch_name\": \"gfx942\", \"algo_name\": \"scan\", \"value_type\": \"int\", \"cache\": {"
    "\"a\": {\"bs\": 256, \"ipt\": 21, \"time\": 2}, "
    "\"b\": {\"bs\": 64, \"ipt\": 2, \"alignment\": 64, \"time\": 1},";

static const char scan_sweep[] =
    "{\"context\": {\"hdp_gcn_arch_name\": \"gfx908\"}, \"benchmarks\": [{\"items_per_second\": 1, "
    "\"name\": "
    "\"{\\\"algo\\\":\\\"scan\\\",\\\"value_type\\\":\\\"short\\\",\\\"cfg\\\":{\\\"bs\\\":64,"
    "\\\"ipt\\\":2}}\"}]}";

static const char grown_rows[] = "DataType,Operation,Chip,PerfConfig,TFlops,Kernel,Parameters\n"
                                 "i32,scan,gfx942,a=1,1,mine,\n"
                                 "i32,scan,gfx942,a=9,3,mine,\n"
                                 "i32,scan,gfx942,\"a=1,b=2\",2,mine,\"a=1,b=0|2\"\n"
                                 "i32,scan,gfx942,\"bs=64,ipt=2\",2,rocprim,\n";

static const char log_lines[] =
    "Validator,GCN_ARCH_NAME,gfx942\n"
    "\x1B[0m 3 hipblaslt-bench -m 7\nhipblaslt-bench -m many\nGemmTunableOp_Half_NN,nn_1_2_3\n"
    "gfx90a\t104\t-t f16 -m 1 -n 2 -k 3\ntype,m,n,k,calls\nf16,4,5,6,7\n";

static const char problem_cache[] =
    "[[{\"problem\": \"gfx942\\t304\\t-t f16 -m 1 -n 2 -k 3\"}, null]]";

/* Generates a database, and puts it under `name`. `storage` must last. */
static void put_generated(const char *command_line, const char *name, char *storage) {
    CHECK(fixture_run(command_line, NULL) == 0);
    fixture_put(name,
                (tdb_text){memcpy(storage, fixture.saved, fixture.saved_size), fixture.saved_size});
}

int main(void) {
    static const char *const command_lines[] = {
        "import|shard.inc|monolith.inc|-o|out.tdb|--arch|gfx942",
        "pick|--db|shard.inc|--arch|gfx90a|gemm f16 m=1 n=2 k=3",
        "pick|--db|shard.inc|--gpu|mi300x|--problems|problems",
        "pick|--db|monolith.inc|--arch|gfx942|--json|--explain|--problems|problems",
        "coverage|monolith.inc|--arch|gfx908",
        "coverage|monolith.inc|--arch|gfx908|--json",
        "gen|a.debug|--predictor|forest|--base|tuned.tdb|--base|monolith.inc|-o|out.tdb",
        "gen|a.debug|--json|-o|out.tdb",
        "eval|a.debug|--predictor|forest",
        "pick|--db|tuned.tdb|--gpu|mi300x|gemm f16 m=1 n=2 k=3",
        "export|--db|tuned.tdb|--format|rocmlir-shards|--order|portfolio|-o|folder",
        "export|--db|tuned.tdb|--db|monolith.inc|--format|rocmlir-monolith|-o|new.inc",
        "export|--db|tuned.tdb|--format|migraphx|-o|out.tsv",
        "export|--db|tuned.tdb|--format|c-header|-o|out.h",
        "import|grid.yaml|range.yaml|-o|out.tdb",
        "pick|--db|grid.yaml|--gpu|mi300x|--top|2|hipblaslt-bench --bias_vector",
        "coverage|grid.yaml|--arch|gfx942",
        "check|grid.yaml|range.yaml|--json",
        "logic|merge|grid.yaml|grid.yaml|-o|out.yaml|--vintage|list",
        "logic|merge|range.yaml|range.yaml|-o|out.yaml",
        "pick|--db|scan.hpp|--gpu|mi300a|--json|scan int",
        "coverage|scan.hpp|--arch|gfx942",
        "check|scan.hpp|scan.tdb",
        "gen|cache.json|sweep.json|--base|scan.hpp|-o|out.tdb",
        "gen|grown.debug|--json|-o|out.tdb",
        "export|--db|scan.tdb|--format|rocprim|-o|old.hpp",
        "audit|--db|grid.yaml|--db|tuned.tdb|--gpu|mi300x|log|--untuned-to|untuned",
        "audit|--db|shard.inc|--gpu|mi300x|--json|log|migraphx.json",
        "check|shard.inc|monolith.inc|a.debug|a.debug",
        "diff|shard.inc|monolith.inc|--arch|gfx942|--problems|problems|--markdown",
        "diff|shard.inc|tuned.tdb|--overlay|--gpu|mi300x|--measurements|a.debug|--json|--limit|1",
        "map|--db|grid.yaml|--gpu|mi300x|--side|4|--json|hipblaslt-bench --bias_vector",
        "map|--db|tuned.tdb|--gpu|mi300x|--side|4|gemm f16 m=1 n=2 k=3",
        "check|grid.yaml|range.yaml|--baseline|range.yaml|--sarif",
        "diff|grid.yaml|range.yaml|--gpu|mi300x|--problems|problems",
        "gaps|--db|grid.yaml|--gpu|mi300x|log|-o|untuned",
        "timings|a.debug",
        "timings|a.debug|grown.debug|--json",
        "tables|--json|tuned.tdb|grid.yaml",
        "tables|monolith.inc",
        "devices",
        "problems",
        "pick|--help",
    };
    fixture_put("shard.inc", tdb_text_of(fixture_shard_with_map));
    fixture_put("monolith.inc", tdb_text_of(fixture_monolith));
    fixture_put("problems", tdb_text_of("-t f16 -m 1 -n 2 -k 3\ngemm f16 m=1 n=1 k=1 config=v9:1"));
    fixture_put("grid.yaml", tdb_text_of(fixture_logic_files[0]));
    fixture_put("range.yaml", tdb_text_of(fixture_logic_files[1]));
    static char tuned[FIXTURE_TEXT_SIZE];
    fixture_put("a.debug", tdb_text_of(fixture_measurements));
    put_generated("gen|a.debug|-o|tuned.tdb", "tuned.tdb", tuned);
    static char revised[FIXTURE_TEXT_SIZE];
    fixture_put("scan.hpp", tdb_text_of(scan_header));
    fixture_put("old.hpp", tdb_text_of(scan_header));
    fixture_put("cache.json", tdb_text_of(scan_cache));
    fixture_put("sweep.json", tdb_text_of(scan_sweep));
    fixture_put("grown.debug", tdb_text_of(grown_rows));
    put_generated("gen|cache.json|sweep.json|--base|scan.hpp|-o|scan.tdb", "scan.tdb", revised);
    fixture_put("log", tdb_text_of(log_lines));
    fixture_put("migraphx.json", tdb_text_of(problem_cache));
    fixture.chunk_size = 7;
    for (size_t position = 0; position < TDB_COUNT(command_lines); position++) {
        CHECK_THAT(check_command(command_lines[position]) != 2, "%s", command_lines[position]);
    }
    fuzz_visit_seeds(check_seed);
    return check_finish();
}
