/* rocMLIR's tuning spaces. */
#include "libraries/library_tools.h"
#include "libraries/rocmlir/lookup/validity.h"
#include "support/check.h"
#include "support/twister.h"

#define GEMM "gemm f16 m=1024 n=1024 k=1024"
#define ATTENTION "attention f16 g=512 seq_len=512 head_dim=64"

static tdb_space enumerate(const char *gpu, const char *text, tdb_space_request request) {
    tdb_device device;
    tdb_problem problem;
    tdb_space space = {0};
    CHECK(tdb_device_init(&device, gpu, NULL, 0, NULL) == TDB_OK);
    CHECK(tdb_problem_parse(text, &problem, NULL) == TDB_OK);
    const tdb_query query = {.device = &device, .problem = &problem};
    request.query = &query;
    CHECK(tdb_tools_find("rocmlir")->tuning.enumerate(&request, &space, NULL) == TDB_OK);
    const tdb_rocmlir_target target = tdb_rocmlir_target_of(&query);
    size_t invalid = 0;
    for (uint32_t number = 0; number < space.configs.count; number++) {
        tdb_perfconfig config;
        tdb_perfconfig_decode(tdb_names_at(&space.configs, number).start, &config);
        invalid += tdb_rocmlir_validate(&config, &target) != TDB_RULE_VALID;
    }
    CHECK_NUMBER(invalid, 0);
    return space;
}

static bool has(const tdb_space *space, const char *config) {
    return tdb_names_find(&space->configs, tdb_text_of(config)) != TDB_NO_NAME;
}

static uint64_t removed_by(const tdb_space *space, const char *rule) {
    const uint32_t number = tdb_names_find(&space->removed.rules, tdb_text_of(rule));
    return number != TDB_NO_NAME ? tdb_tally_count(&space->removed, number) : 0;
}

/* Checks how many points the ranges have, valid or not, and frees the space. */
static void check_points(tdb_space space, int expected) {
    CHECK_NUMBER(space.configs.count + tdb_tally_total(&space.removed), expected);
    tdb_space_free(&space);
}

static void ranges_have_the_specified_sizes(void) {
    const tdb_space_request exhaustive = {.kind = TDB_SPACE_EXHAUSTIVE};
    const tdb_space_request full = {.kind = TDB_SPACE_FULL};
    /* The five tiles have 1 to 5 wave sizes, 15 in all; `full` lacks the one of 256. */
    check_points(enumerate("mi300x", GEMM, exhaustive), 15 * 15 * 4 * 2 * 5 * 4 * 2);
    check_points(enumerate("mi250", GEMM, exhaustive), 15 * 15 * 4 * 2 * 5 * 2 * 2);
    check_points(enumerate("mi300x", GEMM, full), 14 * 14 * 4 * 2 * 5 * 2);
    check_points(enumerate("mi300x", "gemm i8 m=64 n=64 k=64", full), 14 * 14 * 4 * 2 * 4 * 2);
    check_points(enumerate("gfx1100", GEMM, exhaustive), 15 * 15 * 4 * 3 * 2 * 2);
    check_points(enumerate("gfx1030", GEMM, exhaustive), 3 * 9 * 3 * 4);
    check_points(
        enumerate("gfx1030", GEMM, (tdb_space_request){.kind = TDB_SPACE_GREEDY, .phase = 1}),
        3 * 9 * 3 * 4);
    /* Tiles of 16 to 256 have 16, 8, 4, 2 and 1 second tiles. */
    check_points(enumerate("gfx1100", ATTENTION, exhaustive),
                 (16 + 8 * 2 + 4 * 3 + 2 * 4 + 5) * 15 * 6 * 3 * 2);
    check_points(enumerate("gfx1030", ATTENTION, exhaustive), 0);
}

static void split_k_is_tried_where_it_evens_out_the_grid(void) {
    const tdb_space_request request = {.kind = TDB_SPACE_FULL, .split_k = true};
    tdb_space space = enumerate("mi300x", GEMM, request);
    /* 64 workgroups on 304 CUs gain threefold and fourfold; 256 are out by less than 1.2. */
    CHECK(has(&space, "v4:128,128,4,64,64,32,8,3,1,2,0,0,1,1"));
    CHECK(has(&space, "v4:128,128,4,64,64,32,8,4,1,2,0,0,1,1"));
    CHECK(has(&space, "v4:64,64,4,32,32,32,8,1,1,2,0,0,1,1"));
    CHECK(!has(&space, "v4:64,64,4,32,32,32,8,3,1,2,0,0,1,1"));
    tdb_space_free(&space);
}

static void the_occupancy_filter_is_for_attention_on_rdna(void) {
    const tdb_space_request request = {.kind = TDB_SPACE_FULL};
    tdb_space rdna = enumerate("gfx1201", ATTENTION, request);
    tdb_space cdna = enumerate("gfx942", ATTENTION, request);
    tdb_space gemm = enumerate("gfx1201", GEMM, request);
    CHECK(removed_by(&rdna, "rdna-occupancy") > 0);
    CHECK(has(&rdna, "attn:v3:64,64,64,8,32,32,16,8,1,1,2,0,1"));
    CHECK(!has(&rdna, "attn:v3:64,64,32,8,32,32,16,8,1,1,2,0,1"));
    CHECK(has(&cdna, "attn:v3:64,64,32,8,32,32,16,8,1,1,2,0,1"));
    CHECK(has(&gemm, "v4:32,32,4,32,32,16,8,1,1,2,0,0,1,1"));
    tdb_space_free(&rdna);
    tdb_space_free(&cdna);
    tdb_space_free(&gemm);
}

static void greedy_phases_narrow_down(void) {
    tdb_space_request request = {.kind = TDB_SPACE_GREEDY, .phase = 1};
    tdb_space space = enumerate("mi300x", GEMM, request);
    int per_tile[17][17] = {{0}};
    for (uint32_t number = 0; number < space.configs.count; number++) {
        tdb_perfconfig config;
        tdb_perfconfig_decode(tdb_names_at(&space.configs, number).start, &config);
        const int32_t *values = config.values;
        CHECK(++per_tile[values[TDB_M_PER_BLOCK] / 16][values[TDB_N_PER_BLOCK] / 16] <= 50);
    }
    CHECK(per_tile[6][12] > 0 && per_tile[16][16] > 0);
    tdb_space_free(&space);

    request.best = "v4:64,128,4,32,64,32,8,1,2,2,0,0,1,1";
    request.phase = 2;
    space = enumerate("mi300x", GEMM, request);
    CHECK(has(&space, "v4:64,128,8,16,128,16,4,1,4,2,0,0,1,1"));
    check_points(space, 4 * 3 * 4 * 2 * 5 * 4 * 2);

    request.phase = 3;
    space = enumerate("mi300x", GEMM, request);
    CHECK(has(&space, "v4:64,128,4,32,64,32,8,1,2,0,8,64,1,1"));
    check_points(space, 2 * 5 * 6);
    request.best = "attn:v3:64,64,32,8,32,32,16,8,1,1,2,0,1";
    space = enumerate("gfx1201", ATTENTION, request);
    CHECK_NUMBER(space.configs.count, 2 * 6);
    tdb_space_free(&space);
}

/* The C++ standard gives this value for std::mt19937. */
static void the_twister_is_the_standard_one(void) {
    tdb_twister twister;
    tdb_twister_seed(&twister, 5489);
    for (int draw = 1; draw < 10000; draw++) {
        tdb_twister_draw(&twister);
    }
    CHECK_NUMBER(tdb_twister_draw(&twister), 4123659995U);
}

int main(void) {
    ranges_have_the_specified_sizes();
    split_k_is_tried_where_it_evens_out_the_grid();
    the_occupancy_filter_is_for_attention_on_rdna();
    greedy_phases_narrow_down();
    the_twister_is_the_standard_one();
    return check_finish();
}
