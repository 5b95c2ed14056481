/* A lookup in a keyed table allocates nothing, on a hit or on a miss with its trail. */
#include "fuzz/targets.h"
#include "support/allocations.h"

static void check_pick(const tdb_db *db, const char *library, const char *text, tdb_match match) {
    tdb_device device;
    tdb_problem problem;
    tdb_step steps[16];
    tdb_answer answer = {.steps = steps, .step_capacity = TDB_COUNT(steps)};
    const tdb_query query = {&device, &problem, .library = library};
    CHECK(tdb_device_init(&device, NULL, "AMD Instinct MI300X", 0, NULL) == TDB_OK);
    CHECK(tdb_problem_parse(text, &problem, NULL) == TDB_OK);
    const size_t before = allocation_count;
    CHECK(tdb_pick(db, &query, &answer, NULL) == TDB_OK);
    CHECK_NUMBER(answer.match, match);
    CHECK_NUMBER(allocation_count, before);
}

int main(void) {
    tdb_db *db = NULL;
    const void *bytes = NULL;
    size_t size = 0;
    fuzz_prepare();
    CHECK(fixture_host.map(fixture_host.context, "keyed.tdb", &bytes, &size, NULL) == TDB_OK);
    CHECK(tdb_open(bytes, size, &db, NULL) == TDB_OK);
    check_pick(db, "aiter", "gemm fp8 m=9 n=512 k=1024 scaled", TDB_MATCH_NEAREST);
    check_pick(db, "aiter", "gemm fp8 m=999 n=512 k=1024 scaled", TDB_MATCH_DEFAULT);
    check_pick(db, "vllm", "moe bf16 tokens=1 experts=8 inter=256", TDB_MATCH_EXACT);
    check_pick(db, "sglang", "moe bf16 tokens=1 experts=9 inter=256", TDB_MATCH_DEFAULT);
    check_pick(db, "miopen", "conv f16 n=2 c=64 h=56 w=56 k=64 y=3 x=3 pad=1", TDB_MATCH_EXACT);
    check_pick(db, "miopen", "conv f16 n=3 c=64 h=56 w=56 k=64 y=3 x=3", TDB_MATCH_UNDETERMINED);
    tdb_close(db);
    fixture_host.unmap(fixture_host.context, bytes, size);
    return check_finish();
}
