/* A case on each side of every validity rule. */
#include <stdio.h>

#include "support/fixture.h"

typedef struct {
    const char *arch, *type, *config;
    const char *rule; /* NULL for a valid config */
} validity_case;

#define TAIL ",1,1,2,0,0,1,1"
#define DOUBLE_BUFFERED ",1,2,2,0,0,1,1"

// clang-format off
static const validity_case gemm_cases[] = {
    {"gfx1030", "f32", "v3:64,16,16,4,2,2,1,1,2", NULL},
    {"gfx1030", "f32", "v3:32,16,16,4,2,2,1,1,2", "block-size"},
    {"gfx1030", "f32", "v3:512,64,64,4,2,2,1,1,2", "block-size"},
    {"gfx1030", "f32", "v3:64,24,32,4,3,4,1,1,2", NULL},
    {"gfx1030", "f32", "v3:64,16,16,4,1,2,1,1,2", "thread-tile"},
    {"gfx1030", "f32", "v3:64,16,40,4,2,5,1,1,2", "thread-tile"},
    {"gfx1030", "f32", "v3:128,32,16,4,2,2,1,1,2", NULL},
    {"gfx1030", "f32", "v3:128,16,32,4,2,2,1,1,2", "thread-multiple"},
    {"gfx1030", "f32", "v3:256,32,32,4,2,2,1,1,2", NULL},
    {"gfx1030", "f32", "v3:256,32,16,4,2,2,1,1,2", "thread-multiple"},
    {"gfx1030", "f32", "v1:64,16,16,4,2,2", NULL},
    {"gfx1030", "f32", "v2:64,16,16,4,2,2,3", NULL},
    {"gfx1030", "f32", "v3:64,16,16,0,2,2,1,1,2", "range"},
    {"gfx1030", "f32", "v4:64,64,8,32,32,32,8" TAIL, "other-kind"},
    {"gfx942", "f32", "v3:64,16,16,4,2,2,1,1,2", "other-kind"},
    {"gfx942", "f16", "attn:v3:32,32,32,32,32,32,16,1,1,1,2,0,1", "other-kind"},
    {"gfx942", "f16", "v4:64,64,8,32,32,32,8,1,1,2,0,0,1", "malformed"},
    {"gfx942", "f16", "64,64,8,32,32,8,1,1", "malformed"},
    {"gfx942", "f16", "v4:64,64,8,32,32,32,x" TAIL, "malformed"},
    {"gfx942", "f16", "v4: 64, 64, 8, 32, 32, 32, 8" TAIL, NULL},
    {"gfx942", "f16", "v4:64,64,8,0,32,32,8" TAIL, "range"},
    {"gfx942", "f16", "v4:-64,64,8,32,32,32,8" TAIL, "range"},

    {"gfx942", "f16", "v4:128,128,8,32,32,32,8" TAIL, NULL},
    {"gfx942", "f16", "v4:256,128,8,32,32,32,8" TAIL, "workgroup-size"},
    {"gfx942", "f16", "v4:32,32,8,32,32,32,8" TAIL, NULL},
    {"gfx942", "f16", "v4:32,32,8,64,32,32,8" TAIL, "workgroup-size"},
    {"gfx942", "f16", "v4:64,64,8,16,32,32,8" TAIL, "instruction-multiple"},
    {"gfx942", "f16", "v4:64,64,8,32,16,32,8" TAIL, "instruction-multiple"},
    {"gfx942", "f16", "v4:96,64,8,48,32,16,8" TAIL, NULL},
    {"gfx942", "f16", "v4:80,64,8,32,32,16,8" TAIL, "wave-multiple"},
    {"gfx942", "f16", "v4:48,64,8,48,32,16,8" TAIL, "wave-multiple"},
    {"gfx942", "f16", "v4:64,64,8,32,32,32,8,1,1,2,0,0,7,1", NULL},
    {"gfx942", "f16", "v4:64,64,8,32,32,32,8,1,1,2,0,0,0,1", "force-unroll"},
    {"gfx942", "f32", "v4:32,32,6,32,32,16,1" TAIL, NULL},
    {"gfx942", "f32", "v4:32,32,6,16,32,16,1" TAIL, "k-multiple"},
    {"gfx942", "f32", "v4:32,32,3,32,32,32,1" TAIL, "k-multiple"},
    {"gfx942", "f32", "v4:32,32,2,32,32,32,1" TAIL, NULL},
    {"gfx942", "f32", "v4:64,32,2,32,32,32,1" TAIL, "copy-size"},
    {"gfx942", "f32", "v4:32,64,2,32,32,32,1" TAIL, "copy-size"},
    {"gfx942", "f16", "v4:64,64,8,64,64,64,8" TAIL, NULL},
    {"gfx942", "f16", "v4:128,128,8,128,128,128,8" TAIL, NULL},
    {"gfx942", "f16", "v4:64,64,8,32,32,8,8" TAIL, "no-instruction"},
    {"gfx942", "f16", "v4:96,96,8,48,48,48,8" TAIL, "no-instruction"},

    {"gfx942", "f16", "v4:32,32,4,32,32,16,4" TAIL, NULL},
    {"gfx942", "f16", "v4:32,32,2,32,32,16,4" TAIL, "incoherent"},
    {"gfx942", "f16", "v4:32,32,2,32,32,32,4" TAIL, NULL},
    {"gfx942", "f16", "v4:32,32,1,32,32,32,4" TAIL, "incoherent"},
    {"gfx942", "f16", "v4:32,32,16,32,32,16,1" TAIL, NULL},
    {"gfx942", "f16", "v4:32,32,8,32,32,16,1" TAIL, "incoherent"},
    {"gfx908", "bf16", "v4:32,32,4,32,32,16,2" TAIL, NULL},
    {"gfx90a", "bf16", "v4:32,32,4,32,32,16,2" TAIL, "incoherent"},
    {"gfx90a", "i8", "v4:32,32,4,32,32,16,4" TAIL, NULL},
    {"gfx942", "i8", "v4:32,32,4,32,32,16,4" TAIL, "incoherent"},
    {"gfx942", "fp8", "v4:32,32,4,32,32,16,8" TAIL, NULL},
    {"gfx950", "fp8", "v4:32,32,4,32,32,16,8" TAIL, NULL},
    {"gfx950", "fp4", "v4:32,32,4,32,32,16,32" TAIL, NULL},
    {"gfx950", "fp4", "v4:32,32,4,32,32,16,16" TAIL, "incoherent"},
    {"gfx950", "fp4", "v4:64,64,4,64,64,64,32" TAIL, "no-instruction"},

    {"gfx942", "i8", "v4:32,32,8,32,32,16,4" DOUBLE_BUFFERED, NULL},
    {"gfx942", "i8", "v4:32,32,8,32,32,16,4,1,4,2,0,0,1,1", NULL},
    {"gfx942", "i8", "v4:32,32,8,32,32,16,4,1,3,2,0,0,1,1", "incoherent"},
    {"gfx942", "i8", "v4:32,32,4,32,32,16,4" DOUBLE_BUFFERED, "incoherent"},
    {"gfx942", "i8", "v4:32,32,16,32,32,16,3" DOUBLE_BUFFERED, "incoherent"},

    {"gfx942", "f16", "v1:64,64,8,32,32,4,1,1", NULL},
    {"gfx942", "f16", "v2:256,256,8,32,16,4,1,1,0", NULL},
    {"gfx942", "f16", "v3:64,64,8,128,32,4,1,1,2,1,1", "malformed"},
    {"gfx942", "f16", "v3:64,64,8,0,32,4,1,1,2,1,1", "malformed"},
    {"gfx1100", "f16", "v3:64,64,8,32,32,4,1,1,2,1,1", NULL},
    {"gfx1100", "f16", "v3:64,64,8,128,32,4,1,1,2,1,1", "workgroup-size"},

    {"gfx1100", "f16", "v4:128,64,4,16,16,16,4" TAIL, NULL},
    {"gfx1100", "f16", "v4:128,128,4,16,16,16,4" TAIL, "workgroup-size"},
    {"gfx1100", "f16", "v4:64,64,4,32,32,32,4" TAIL, "wmma-size"},
    {"gfx1100", "f16", "v4:64,64,2,32,32,16,8" TAIL, NULL},
    {"gfx1100", "f16", "v4:64,64,2,16,32,16,8" TAIL, "kpack-per-block"},
    {"gfx1100", "f16", "v4:64,64,1,32,32,16,16" TAIL, "kpack-per-block"},
    {"gfx1100", "f16", "v4:64,64,2,32,32,16,4" TAIL, "vector-k"},
    {"gfx1201", "f16", "v4:64,64,2,32,32,16,4" TAIL, NULL},
    {"gfx1201", "f16", "v4:64,64,2,32,32,16,2" TAIL, "vector-k"},
    {"gfx1201", "f16", "v4:48,64,2,24,32,16,4" TAIL, "vector-wave"},
    {"gfx1201", "fp8", "v4:64,64,2,32,32,16,4" TAIL, NULL},
    {"gfx1201", "fp8_bf8", "v4:64,64,2,32,32,16,4" TAIL, "no-instruction"},
    {"gfx1250", "f16", "v4:64,64,2,32,32,16,4" TAIL, "vector-k"},
    {"gfx1250", "i8", "v4:64,64,4,32,32,16,8" TAIL, NULL},
    {"gfx1250", "i8", "v4:64,64,4,16,32,16,8" TAIL, "vector-wave"},
    {"gfx1250", "fp8", "v4:64,64,4,32,32,16,8" TAIL, NULL},
    {"gfx1250", "fp8", "v4:64,64,8,32,32,16,8" TAIL, "vector-wave"},
    {"gfx1250", "fp8", "v4:64,64,4,16,16,16,4" TAIL, NULL},
    {"gfx1250", "fp8_bf8", "v4:64,64,4,16,16,16,4" TAIL, "no-instruction"},
};

static const validity_case attention_cases[] = {
    {"gfx942", "f16", "attn:v3:32,64,32,8,32,32,16,8,1,1,2,0,1", NULL},
    {"gfx942", "f16", "attn:v3:32,64,32,8,32,32,16,8,1,1,2,1", NULL},
    {"gfx942", "f16", "attn:v1:32,64,128,8,32,16,8,1", NULL},
    {"gfx942", "f16", "attn:v2:32,64,128,8,32,16,8,1,1,2,1", NULL},
    {"gfx942", "f16", "attn:v3:32,48,32,8,32,32,16,8,1,1,2,0,1", "second-tile"},
    {"gfx942", "f16", "attn:v3:48,48,32,8,48,16,16,32,1,1,2,0,1", "kpack-multiple"},
    {"gfx942", "f16", "attn:v3:32,32,32,2,32,32,16,8,1,1,2,0,1", "incoherent"},
    {"gfx942", "f16", "attn:v3:32,32,32,8,32,32,16,16,1,1,2,0,1", "incoherent"},
    {"gfx942", "i8", "attn:v3:16,16,32,32,16,32,16,1,1,1,2,0,1", NULL},
    {"gfx942", "f16", "v4:64,64,8,32,32,32,8" TAIL, "other-kind"},
};
// clang-format on

static void check_cases(const tdb_db *db, const char *shape, const validity_case *cases,
                        size_t count) {
    for (const validity_case *item = cases; item < cases + count; item++) {
        char problem[256];
        char rejection[64];
        snprintf(problem, sizeof problem, "%s %s", shape, item->type);
        snprintf(rejection, sizeof rejection, "rule %s:", item->rule ? item->rule : "");
        const tdb_answer *answer =
            fixture_pick(db, item->arch, problem, (tdb_query){.config = item->config});
        const char *trail = fixture_trail(answer);
        const bool as_expected = item->rule
                                     ? answer->match == TDB_MATCH_NONE && strstr(trail, rejection)
                                     : tdb_same(answer->pick, item->config);
        CHECK_THAT(as_expected, "%s %s %s:\n%s", item->arch, item->type, item->config, trail);
    }
}

static void check_relaxation_switches_off(const tdb_db *db) {
    const tdb_query strict = {.config = "v4:32,32,8,32,32,16,4" DOUBLE_BUFFERED,
                              .rocmlir.strict_kpack = true};
    CHECK_CONTAINS(fixture_trail(fixture_pick(db, "gfx942", "gemm i8 m=1 n=1 k=1", strict)),
                   "rule incoherent");
    /* gfx950 then falls back to the narrower f16 instruction. */
    CHECK(fixture_pick(db, "gfx950", "gemm f16 m=1 n=1 k=1", strict)->match == TDB_MATCH_EXACT);
}

int main(void) {
    const tdb_db *db = fixture_load(fixture_shard_with_map, NULL);
    check_cases(db, "gemm m=64 n=64 k=64", gemm_cases, TDB_COUNT(gemm_cases));
    check_cases(db, "attention seq_len=64 head_dim=64", attention_cases,
                TDB_COUNT(attention_cases));
    check_relaxation_switches_off(db);
    return check_finish();
}
