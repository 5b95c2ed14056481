/* Threads that share a database get the answers that one thread gets. Runs under TSan too. */
#include <pthread.h>

#include "fuzz/targets.h"
#include "support/hash.h"

enum {
    THREAD_COUNT = 4,
    QUERY_COUNT = 3000,
};

typedef struct {
    const tdb_db *db;
    uint64_t digest;
    size_t pick_count;
} asker;

static void *ask_all(void *context) {
    static const char *const libraries[] = {"rocmlir", "hipblaslt", "rocprim", "custom"};
    static const char *const products[] = {"mi300x", "mi300a", "mi210", "rx7600"};
    asker *state = context;
    uint64_t random = 1;
    for (size_t number = 0; number < QUERY_COUNT; number++) {
        tdb_device device;
        tdb_problem problem;
        tdb_candidate candidates[8];
        tdb_step steps[32];
        tdb_answer answer = {candidates, TDB_COUNT(candidates), steps, TDB_COUNT(steps)};
        const tdb_query query = {&device, &problem, RANDOM_ITEM(&random, libraries), .top = 3};
        tdb_device_init(&device, NULL, RANDOM_ITEM(&random, products), 0, NULL);
        tdb_problem_parse(tdb_same(query.library, "rocprim") ? "scan int"
                                                             : "gemm f16 m=1 n=99 k=64",
                          &problem, NULL);
        problem.gemm.m = 1 + (int64_t)random_below(&random, 3000);
        tdb_pick(state->db, &query, &answer, NULL);
        state->digest = tdb_hash_pair(state->digest, tdb_hash(answer.pick, strlen(answer.pick)) +
                                                         answer.step_count);
        state->pick_count += answer.pick[0] != '\0';
    }
    return NULL;
}

int main(void) {
    tdb_db *db = NULL;
    fuzz_prepare();
    CHECK(fixture_run("import|rocmlir.tdb|logic.tdb|rocprim.tdb|tuned.tdb|-o|all.tdb", NULL) == 0);
    CHECK(tdb_open(fixture.saved, fixture.saved_size, &db, NULL) == TDB_OK);
    asker askers[THREAD_COUNT];
    pthread_t threads[THREAD_COUNT];
    for (size_t thread = 0; thread < THREAD_COUNT; thread++) {
        askers[thread] = (asker){db};
        CHECK(pthread_create(&threads[thread], NULL, ask_all, &askers[thread]) == 0);
    }
    asker alone = {db};
    ask_all(&alone);
    CHECK(alone.pick_count > QUERY_COUNT / 2);
    for (size_t thread = 0; thread < THREAD_COUNT; thread++) {
        pthread_join(threads[thread], NULL);
        CHECK(askers[thread].digest == alone.digest);
    }
    tdb_close(db);
    return check_finish();
}
