/* Tests what every operation must describe, and the figures of the newer ones. */
#include "model/problem.h"
#include "support/fixture.h"

static tdb_problem parse(const char *text) {
    tdb_problem problem = {0};
    tdb_error error = {0};
    CHECK_THAT(tdb_problem_parse(text, &problem, &error) == TDB_OK, "%s: %s", text, error.message);
    return problem;
}

static const char *format(const tdb_problem *problem) {
    static char text[1024];
    tdb_problem_format(problem, text, sizeof text);
    return text;
}

static void check_reads_as(const char *text, const char *expected) {
    const tdb_problem problem = parse(text);
    CHECK_TEXT(format(&problem), expected);
}

static void check_refused(const char *text, const char *cause) {
    tdb_problem problem;
    tdb_error error = {0};
    CHECK(tdb_problem_parse(text, &problem, &error) != TDB_OK);
    CHECK_CONTAINS(error.message, cause);
}

static void check_fields(tdb_operation operation) {
    const tdb_operation_info *info = tdb_operation_describe(operation);
    CHECK(tdb_total_field_count(info) <= TDB_MAX_FIELDS);
    for (size_t position = 0; position < tdb_total_field_count(info); position++) {
        const tdb_field *field = &info->fields[position];
        CHECK(tdb_operation_field(operation, tdb_text_of(field->name)) == field);
        CHECK(field->name[sizeof field->name - 1] == '\0');
        CHECK(position < info->field_count || field->fallback == 0);
        for (size_t other = 0; other < position; other++) {
            CHECK_THAT(info->fields[other].offset != field->offset, "%s", field->name);
        }
    }
    for (size_t axis = 0; info->map_axes[0] != NULL && axis < 2; axis++) {
        CHECK(tdb_operation_field(operation, tdb_text_of(info->map_axes[axis])) != NULL);
    }
}

static void check_sound(const tdb_problem *problem) {
    const tdb_problem written = parse(format(problem));
    const tdb_problem pair[] = {tdb_problem_canonical(problem), tdb_problem_canonical(&written)};
    CHECK_THAT(tdb_problem_compare(&pair[0], &pair[1]) == 0, "%s", format(problem));
    CHECK(tdb_problem_flops(problem) > 0 && tdb_problem_bytes(problem) > 0);
    CHECK(tdb_shape_volume(tdb_problem_shape(problem, 0)) > 0);
}

static void test_every_operation(void) {
    for (tdb_operation operation = 0; operation < TDB_OPERATION_COUNT; operation++) {
        const tdb_operation_info *info = tdb_operation_describe(operation);
        tdb_problem problem;
        check_fields(operation);
        tdb_problem_make_typical(&problem, operation, TDB_F16);
        check_sound(&problem);
        for (size_t number = 0; info->resize != NULL && info->resize(&problem, number); number++) {
            check_sound(&problem);
        }
    }
}

static void check_work(const char *text, int64_t flops, int64_t bytes) {
    const tdb_problem problem = parse(text);
    CHECK_NUMBER(tdb_problem_flops(&problem), flops);
    CHECK_NUMBER(tdb_problem_bytes(&problem), bytes);
}

static void test_work(void) {
    check_work("gemm f16 m=2 n=3 k=5 g=7", 420, 434);
    check_work("gemm fp4 m=2 n=4 k=8 beta=1", 128, 88);
    check_work("gemm+gemm f32 m=2 n=3 k=5 o=7", 144, 240);
    check_work("conv f32 n=2 c=4 h=5 w=5 k=6 y=3 x=3 g=2", 3888, 1664);
    check_work("conv+gemm f32 n=1 c=2 h=3 w=3 k=4 y=3 x=3 o=5", 184, 460);
    check_work("attention f16 seq_q=2 seq_k=3 head_dim=4 heads_q=2", 192, 112);
    check_work("scan_by_key int,double n=10", 10, 240);
    check_work("conv3d f16 n=1 c=2 d=4 h=4 w=4 k=3 z=3 y=3 x=3", 2592, 628);
    /* Of 8 experts, one token reaches 2, and each of those has three matrices of 16 by 32. */
    check_work("moe bf16 tokens=1 experts=8 inter=32 hidden=16 topk=2", 6144, 6208);
    check_work("moe bf16_i4 tokens=64 experts=8 inter=32 hidden=16 topk=2 gated=no", 262144, 8192);
}

static void test_moe(void) {
    check_reads_as("moe bf16 tokens=41 experts=8 inter=7168",
                   "moe bf16 tokens=41 experts=8 inter=7168");
    check_reads_as("FMoE fp8 token=16 expert=256 inter_dim=256 model_dim=7168 top_k=8 "
                   "act_type=ActivationType.Gelu per_1x128 block=128 out=bf16",
                   "moe fp8 tokens=16 experts=256 inter=256 hidden=7168 topk=8 activation=gelu "
                   "quant=per_1x128 block_n=128 block_k=128");
    check_refused("moe bf16 tokens=41 experts=8", "no value for inter");
    check_refused("moe bf16 tokens=1 experts=2 inter=8 topk=3", "topk is more than the experts");
    check_refused("moe bf16 tokens=1 experts=2 inter=8 quant=x", "one of none, per_tensor");
    check_refused("gemm i4 m=1 n=1 k=1", "no type that its operation takes");
}

#define DRIVER                                                                                     \
    "MIOpenDriver convbfp16 -n 1 -c 32 --in_d 8 -H 20 -W 20 -k 16 --fil_d 3 -y 3 -x 3 "            \
    "--conv_stride_d 2 -F 1 "

static void test_conv3d(void) {
    check_reads_as("conv3d f16 n=1 c=4 d=8 h=9 w=9 k=4 z=3 y=3 x=3 pad=1 layout=NDHWC wrw",
                   "conv3d f16 n=1 c=4 h=9 w=9 k=4 y=3 x=3 pad_h=1 pad_w=1 fil_layout=GN012C "
                   "in_layout=N012GC d=8 z=3 pad_d=1 out_layout=N012GC direction=wrw");
    check_reads_as(DRIVER "--spatial_dim 3",
                   "conv3d bf16 n=1 c=32 h=20 w=20 k=16 y=3 x=3 d=8 z=3 stride_d=2");
    check_reads_as(DRIVER "--spatial_dim 3 -m trans --trans_output_pad_d 1",
                   "conv3d bf16 n=1 c=16 h=22 w=22 k=32 y=3 x=3 d=18 z=3 stride_d=2 direction=bwd");
    check_reads_as(DRIVER, "conv bf16 n=1 c=32 h=20 w=20 k=16 y=3 x=3");
    check_refused("conv3d f16 n=1 c=1 d=2 h=9 w=9 k=1 z=3 y=3 x=3", "filter is larger");
    check_refused("conv3d f16 n=1 c=1 d=3 h=3 w=3 k=1 z=3 y=3 x=3 layout=NHWC", "a 3-D layout");
    check_refused("conv f16 n=1 c=1 h=3 w=3 k=1 y=3 x=3 layout=NDHWC", "a 2-D layout");
    const tdb_problem strided =
        parse("conv3d f16 n=1 c=1 d=8 h=8 w=8 k=1 z=3 y=3 x=3 stride=2 bwd");
    CHECK_NUMBER(tdb_problem_kernel_count(&strided), 8);
    CHECK_NUMBER(tdb_problem_shape(&strided, 0).k, 8);
    CHECK_NUMBER(tdb_problem_shape(&strided, 7).k, 1);
}

static void test_fields_by_name(void) {
    tdb_problem problem;
    tdb_error error;
    int64_t value = 0;
    tdb_problem_init(&problem, TDB_MOE, TDB_BF16);
    CHECK(tdb_problem_set(&problem, "tokens", 41, NULL) == TDB_OK);
    CHECK(tdb_problem_set(&problem, "experts", 8, NULL) == TDB_OK);
    CHECK(tdb_problem_check(&problem, NULL) == TDB_ERROR_INPUT);
    CHECK(tdb_problem_set(&problem, "inter", 7168, NULL) == TDB_OK);
    CHECK(tdb_problem_choose(&problem, "activation", "gelu", NULL) == TDB_OK);
    CHECK(tdb_problem_set(&problem, "gated", 2, NULL) == TDB_ERROR_INPUT);
    CHECK(tdb_problem_choose(&problem, "activation", "tanh", NULL) == TDB_ERROR_INPUT);
    CHECK(tdb_problem_set(&problem, "m", 1, &error) == TDB_ERROR_USAGE);
    CHECK_CONTAINS(error.message, "moe has no field 'm'");
    CHECK_TEXT(format(&problem), "moe bf16 tokens=41 experts=8 inter=7168 activation=gelu");

    tdb_problem_init(&problem, TDB_CONV3D, TDB_F16);
    CHECK(tdb_problem_set(&problem, "pad_d", 2, NULL) == TDB_OK);
    CHECK(tdb_problem_get(&problem, "pad_back", &value, NULL) == TDB_OK && value == 2);
}

static void test_unknown_option(void) {
    const tdb_db *db = fixture_load(fixture_monolith, NULL);
    const tdb_problem problem = parse("gemm f16 m=1 n=1 k=1");
    tdb_device device;
    tdb_answer answer = {0};
    tdb_error error;
    tdb_device_init(&device, "gfx942", NULL, 0, NULL);
    const tdb_query query = {&device, &problem, .options = &(tdb_named_option){"speed", "high"},
                             .option_count = 1};
    CHECK(tdb_pick(db, &query, &answer, &error) == TDB_ERROR_USAGE);
    CHECK_CONTAINS(error.message, "no library takes an option 'speed'");
}

int main(void) {
    test_every_operation();
    test_work();
    test_moe();
    test_conv3d();
    test_fields_by_name();
    test_unknown_option();
    return check_finish();
}
