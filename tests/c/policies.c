/* What the compiler's policies do around key resolution: accel, maps, the cap, and the pick. */
#include <stdio.h>

#include "libraries/rocmlir/lookup/problem_key.h"
#include "support/allocations.h"
#include "support/fixture.h"

#define PLAIN ((tdb_query){0})
#define SMALL "v4:16,16,8,16,16,16,8,1,2,2,0,0,1,1"
#define LARGE "v4:128,128,8,64,64,16,8,1,1,2,0,0,1,1"
#define INVALID_SMALL "v4:16,16,8,16,16,16,8,1,1,2,0,0,0,1"

static void check_accel(void) {
    static const char *const cases[][3] = {
        {"gfx908", "f32", "MFMA"},
        {"gfx906", "f16", "non-accel"},
        {"gfx940", "f16", "non-accel"},
        {"gfx1030", "f16", "non-accel"},
        {"gfx1100", "f32", "non-accel"},
        {"gfx1100", "bf16", "WMMA"},
        {"gfx1100", "fp8", "non-accel"},
        {"gfx1201", "fp8", "WMMA"},
        {"gfx1201", "fp8fnuz", "non-accel"},
        {"gfx90a", "fp8", "non-accel"},
        {"gfx942", "fp8_bf8", "MFMA"},
        {"gfx942", "fp8ocp", "non-accel"},
        {"gfx950", "fp8ocp", "MFMA"},
        {"gfx950", "fp8ocp_bf8fnuz", "non-accel"},
        {"gfx942", "f16_i8", "non-accel"},
        {"gfx11-generic", "f16", "WMMA"},
        {"gfx803", "f32", "aborts on gfx803"},
        {"gfx1300", "f16", "aborts on gfx1300"},
        {"gfx942", "fp4", "fp4 gemm needs"},
        {"gfx942", "f64", "cannot name the type f64"},
    };
    const tdb_db *db = fixture_load(fixture_monolith, NULL);
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        char problem[64];
        snprintf(problem, sizeof problem, "gemm %s m=8 n=8 k=8", cases[position][1]);
        CHECK_CONTAINS(fixture_trail(fixture_pick(db, cases[position][0], problem, PLAIN)),
                       cases[position][2]);
    }
}

static void check_aliases(void) {
    const tdb_db *db = fixture_load(fixture_monolith, NULL);
    const tdb_answer *answer = fixture_pick(db, "gfx942", "gemm f16 m=8 n=8 k=8", PLAIN);
    CHECK_TEXT(answer->policy, "monolith");
    CHECK(!answer->borrowed);
    answer = fixture_pick(db, "gfx942", "gemm bf16 m=8 n=8 k=8", PLAIN);
    CHECK_TEXT(answer->table->alias_of, "gfx942_gemm_f16");
    CHECK(answer->borrowed);
    CHECK_TEXT(fixture_pick(db, "gfx908", "gemm bf16 m=8 n=8 k=8", PLAIN)->table->name,
               "gfx942_gemm_bf16");
    const tdb_query aliased = {.rocmlir.alias_bf16 = true};
    CHECK_TEXT(fixture_pick(db, "gfx908", "gemm bf16 m=8 n=8 k=8", aliased)->table->name,
               "gfx908_gemm_f16");
    CHECK_TEXT(fixture_pick(db, "gfx942", "gemm bf16 m=8 n=8 k=8", aliased)->table->name,
               "gfx942_gemm_bf16");
    CHECK(fixture_pick(db, "gfx1100", "gemm f64 m=8 n=8 k=8", PLAIN)->match == TDB_MATCH_GENERAL);

    db = fixture_load_shard("gfx942_gemm_f16", LARGE);
    CHECK(fixture_pick(db, "gfx942", "gemm bf16 m=8 n=8 k=8", PLAIN)->borrowed);
    answer = fixture_pick(db, "gfx942", "gemm bf16 m=8 n=8 k=8", (tdb_query){.policy = "monolith"});
    CHECK(answer->match == TDB_MATCH_NONE);
    CHECK_CONTAINS(fixture_trail(answer), "--alias-bf16");
}

static void check_problem_keys(void) {
    static const struct {
        const char *problem;
        uint64_t hash;
    } cases[] = {
        {"gemm f16 m=1024 n=1024 k=1024", 0x8bb71834a431cbdd},
        {"gemm i8 transA transB m=64 k=128 n=256", 0xbfd6ccd314ca3040},
        {"conv f16 n=1 c=64 h=14 w=14 k=128 y=3 x=3 pad=1", 0xa6f3626951158d16},
        {"conv f16 n=1 c=64 h=14 w=14 k=128 y=3 x=3 pad=1 g=4 pad_right=0", 0xa6f3626951158d16},
        {"conv f16 bwd n=1 c=64 h=14 w=14 k=128 y=3 x=3 pad=1", 0x61dcf2c43198890d},
        {"conv f16 wrw n=1 c=64 h=14 w=14 k=128 y=3 x=3 pad=1", 0xdb5c922433670198},
        {"attention f16 seq_len=256 heads=8 head_dim=64", 0xc75f3355ee11cd53},
        {"attention f16 seq_len=256 heads=8 head_dim=64 scale", 0x24a5c1c837083eab},
        {"attention f16 seq_len=256 heads=8 head_dim=64 bias", 0x24a5c1c837083eab},
    };
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        tdb_problem problem;
        uint64_t hash = 0;
        CHECK(tdb_problem_parse(cases[position].problem, &problem, NULL) == TDB_OK &&
              tdb_rocmlir_problem_hash(&problem, &hash));
        CHECK_THAT(hash == cases[position].hash, "%s", cases[position].problem);
    }
}

static void check_narrowing(void) {
    const char *mapped = "gemm f16 m=1024 n=1024 k=1024";
    const tdb_db *db = fixture_load(fixture_shard_with_map, NULL);
    const tdb_answer *answer = fixture_pick(db, "gfx942", mapped, PLAIN);
    CHECK(answer->match == TDB_MATCH_EXACT && answer->candidate_count == 2);
    CHECK(answer->candidates[0].index == 1 && answer->candidates[1].index == 2 &&
          answer->pick_index == 1);
    answer = fixture_pick(db, "gfx90a", mapped, PLAIN);
    CHECK(answer->match == TDB_MATCH_EXACT && answer->borrowed);
    answer = fixture_pick(db, "gfx942", "gemm f16 m=1024 n=1024 k=1023", PLAIN);
    CHECK(answer->match == TDB_MATCH_GENERAL && answer->candidate_count == 3);
    answer = fixture_pick(db, "gfx942", mapped,
                          (tdb_query){.policy = "monolith", .rocmlir = {.has_list_max = true}});
    CHECK(answer->match == TDB_MATCH_GENERAL && answer->candidate_count == 3);
    CHECK_NUMBER(fixture_pick(db, "gfx942", mapped,
                              (tdb_query){.rocmlir = {.has_list_max = true, .list_max = 1}})
                     ->candidate_count,
                 1);
    CHECK(fixture_pick(db, "gfx942", mapped, (tdb_query){.rocmlir.has_list_max = true})->match ==
          TDB_MATCH_NONE);
    answer = fixture_pick(db, "gfx942", "gemm f16 m=1 n=1 k=1", (tdb_query){.top = 1});
    CHECK(answer->candidate_count == 1 && answer->pick_index == 2);
}

static void check_cap_changes_the_pick(void) {
    tdb_buffer configs = {0};
    for (int copy = 0; copy < 30; copy++) {
        tdb_buffer_add_string(&configs, LARGE " ");
    }
    tdb_buffer_add_string(&configs, SMALL);
    const tdb_db *db = fixture_load_shard("gfx942_gemm_f16", configs.bytes);
    CHECK_NUMBER(fixture_pick(db, "gfx942", "gemm f16 m=1 n=1 k=1", PLAIN)->pick_index, 0);
    CHECK_NUMBER(
        fixture_pick(db, "gfx942", "gemm f16 m=1 n=1 k=1", (tdb_query){.policy = "monolith"})
            ->pick_index,
        30);
    tdb_buffer_free(&configs);
}

static void check_untuned_pick(void) {
    const tdb_db *db = fixture_load_shard("gfx942_gemm_f16", LARGE
                                          " " INVALID_SMALL " v9:1,2 " SMALL " " INVALID_SMALL);
    const tdb_answer *answer = fixture_pick(db, "gfx942", "gemm f16 m=16 n=16 k=60", PLAIN);
    CHECK_NUMBER(answer->pick_index, 3);
    CHECK_TEXT(answer->pick, "v4:16,16,8,16,16,16,8,1,1,2,0,0,1,1");
    const char *trail = fixture_trail(answer);
    CHECK_CONTAINS(trail, "Entry 1 (" INVALID_SMALL ") is rejected by rule force-unroll");
    CHECK_CONTAINS(trail, "Entry 2 (v9:1,2) is of an unknown version");
    CHECK_CONTAINS(trail, "entry 3 pads least: 1024 multiply-adds");
    CHECK(strstr(trail, "Entry 4") == NULL);
    const tdb_query direct = {.rocmlir.schedule_version = 4};
    CHECK_TEXT(fixture_pick(db, "gfx942", "gemm f16 m=16 n=16 k=64", direct)->pick,
               "v4:16,16,8,16,16,16,8,1,4,2,0,0,1,1");
    CHECK(fixture_pick(db, "gfx90a", "gemm f16 m=16 n=16 k=64", direct)->match == TDB_MATCH_NONE);

    CHECK(fixture_pick(fixture_load_shard("gfx942_gemm_f16", INVALID_SMALL), "gfx942",
                       "gemm f16 m=1 n=1 k=1", PLAIN)
              ->match == TDB_MATCH_NONE);
    answer = fixture_pick(fixture_load_shard("gfx942_gemm_f16", "v5:1,2,3"), "gfx942",
                          "gemm f16 m=1 n=1 k=1", PLAIN);
    CHECK(answer->match == TDB_MATCH_UNDETERMINED && answer->pick[0] == '\0' &&
          answer->candidate_count == 1);
}

static void check_attention(void) {
    const tdb_db *db =
        fixture_load_shard("gfx942_attention_f16", "attn:v3:64,64,64,8,32,32,16,8,1,1,2,0,1");
    const tdb_answer *answer =
        fixture_pick(db, "gfx942", "attention f16 seq_len=64 head_dim=64", PLAIN);
    CHECK(answer->match == TDB_MATCH_DEFAULT && answer->pick_index == -1 &&
          answer->candidate_count == 1);
    CHECK_TEXT(answer->pick, "attn:v3:32,32,32,32,32,32,16,1,1,1,2,0,1");
    answer = fixture_pick(db, "gfx942", "gemm+gemm f32 m=1 n=1 k=1 o=1", PLAIN);
    CHECK(answer->match == TDB_MATCH_DEFAULT && answer->table == NULL);
    answer = fixture_pick(db, "gfx942", "gemm+gemm f32 m=1 n=1 k=1 o=1",
                          (tdb_query){.policy = "monolith"});
    CHECK_CONTAINS(fixture_trail(answer), "gfx942_attention_f16 is for another operation");
    CHECK(fixture_pick(db, "gfx1100", "attention f32 seq_len=64 head_dim=64", PLAIN)->match ==
          TDB_MATCH_NONE);
}

static void check_conv_shapes(void) {
    static const char *const cases[][2] = {
        {"conv f16 n=2 c=6 h=10 w=9 k=8 y=3 x=2 g=2 pad_h=1 stride_h=2", "M=4, N=80, K=18."},
        {"conv f16 wrw n=2 c=6 h=10 w=9 k=8 y=3 x=2 g=2 pad_h=1 stride_h=2", "M=4, N=18, K=80."},
        {"conv f16 n=1 c=1 h=10 w=10 k=1 y=3 x=3 dilation=2 pad_bottom=3", "M=1, N=54, K=9."},
        {"conv f16 bwd n=2 c=16 h=14 w=14 k=32 y=3 x=3 pad=1", "M=16, N=392, K=288."},
        {"conv f16 bwd n=1 c=16 h=56 w=56 k=32 y=3 x=3 pad=1 stride=2",
         "M=16, N=841, K=128. That is kernel 0 of up to 4"},
        {"conv f16 bwd n=1 c=16 h=56 w=56 k=32 y=3 x=3 pad=1 stride=2", "Kernel 3 has K=32"},
        {"conv f16 bwd n=1 c=16 h=8 w=8 k=32 y=3 x=3 stride=2 dilation=2", "M=16, N=16, K=288.\n"},
    };
    const tdb_db *db = fixture_load_shard("gfx942_conv_f16", SMALL);
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        CHECK_CONTAINS(fixture_trail(fixture_pick(db, "gfx942", cases[position][0], PLAIN)),
                       cases[position][1]);
    }
}

static void check_caller_storage(void) {
    const tdb_db *db = fixture_load(fixture_shard_with_map, NULL);
    tdb_device device;
    tdb_problem problem;
    tdb_candidate only;
    tdb_answer answer = {.candidates = &only, .candidate_capacity = 1};
    tdb_query query = {.device = &device, .problem = &problem};
    tdb_device_init(&device, "gfx90a", NULL, 0, NULL);
    tdb_problem_parse("gemm f16 m=1 n=1 k=1", &problem, NULL);
    const size_t before = allocation_count;
    CHECK(tdb_lookup(db, &query, &answer, NULL) == TDB_OK && answer.pick[0] == '\0');
    CHECK(tdb_pick(db, &query, &answer, NULL) == TDB_OK && answer.pick_index == 2);
    CHECK(answer.candidate_count == 3 && only.index == 0);
    CHECK_NUMBER(allocation_count, before);
    query.policy = "newest";
    CHECK(tdb_pick(db, &query, &answer, NULL) == TDB_ERROR_USAGE);
    problem.gemm.m = 0;
    CHECK(tdb_pick(db, &query, &answer, NULL) == TDB_ERROR_INPUT);
}

int main(void) {
    check_accel();
    check_aliases();
    check_problem_keys();
    check_narrowing();
    check_cap_changes_the_pick();
    check_untuned_pick();
    check_attention();
    check_conv_shapes();
    check_caller_storage();
    return check_finish();
}
