/* Whichever allocation fails, a command reports it or gives its usual result. */
#include "support/allocations.h"
#include "support/fixture.h"

static void check_command(const char *command_line) {
    static fixture_state usual;
    allocation_count = 0;
    const int usual_status = fixture_run(command_line, NULL);
    const size_t count = allocation_count;
    usual = fixture;
    CHECK_THAT(usual_status != 2, "%s: %s", command_line, fixture.messages);
    for (size_t failing = 1; failing <= count; failing++) {
        tdb_error error;
        allocation_count = 0;
        failing_allocation = failing;
        const int status = fixture_run(command_line, &error);
        failing_allocation = 0;
        const bool as_usual = status == usual_status && tdb_same(fixture.output, usual.output) &&
                              fixture.saved_size == usual.saved_size &&
                              memcmp(fixture.saved, usual.saved, usual.saved_size) == 0;
        CHECK_THAT(as_usual || (status == 2 && error.status == TDB_ERROR_MEMORY),
                   "%s, allocation %zu: %s", command_line, failing, fixture.messages);
    }
}

int main(void) {
    static const char *const command_lines[] = {
        "import|shard.inc|monolith.inc|-o|out.tdb|--arch|gfx942",
        "pick|--db|shard.inc|--arch|gfx90a|gemm f16 m=1 n=2 k=3",
        "pick|--db|shard.inc|--gpu|mi300x|--problems|problems",
        "pick|--db|monolith.inc|--arch|gfx942|--json|--explain|--problems|problems",
        "coverage|monolith.inc|--arch|gfx908",
        "coverage|monolith.inc|--arch|gfx908|--json",
        "gen|a.debug|--base|tuned.tdb|--base|monolith.inc|-o|out.tdb",
        "gen|a.debug|--json|-o|out.tdb",
        "eval|a.debug",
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
    CHECK(fixture_run("gen|a.debug|-o|tuned.tdb", NULL) == 0);
    fixture_put("tuned.tdb",
                (tdb_text){memcpy(tuned, fixture.saved, fixture.saved_size), fixture.saved_size});
    fixture.chunk_size = 7;
    for (size_t position = 0; position < TDB_COUNT(command_lines); position++) {
        check_command(command_lines[position]);
    }
    return check_finish();
}
