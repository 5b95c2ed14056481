/* Problems in every dialect. */
#include "workloads/problems.h"
#include "support/fixture.h"
#include "workloads/short_form.h"

#define GEMM "gemm f16 m=1024 n=77 k=64"
#define CONV_SIZES " -n 1 -c 4 -H 8 -W 8 -k 4 -y 3 -x 3"
#define ATTENTION_SIZES " -g 1 -seq_len_q 8 -seq_len_k 8 -head_dim_qk 8 -head_dim_v 8"

static tdb_buffer found;
static size_t found_count;
static tdb_error error;

static tdb_status note(void *state, const tdb_record *record) {
    (void)state;
    tdb_buffer_add_item(&found, "\n", "");
    tdb_short_form_write(&record->problem, &found);
    found_count++;
    return TDB_OK;
}

static const char *read_file(const char *arch, const char *contents) {
    tdb_record_sink sink = {.arch = arch, .visit = note, .error = &error, .may_drop = true};
    tdb_buffer_truncate(&found, 0);
    found_count = 0;
    fixture_put("problems", tdb_text_of(contents));
    return tdb_read_problem_file(&fixture_host, "problems", &sink) == TDB_OK
               ? tdb_buffer_string(&found)
               : error.message;
}

static void check_one_problem_many_ways(void) {
    static const char *const spellings[] = {
        GEMM,
        "  GEMM  FP16 K=64 N=77 M=1024  # a comment",
        "gemm m = 1024, n = 77, k = 64, type=half",
        "gemm f16 m=1,024;n=77;k=64 transA=N batch=1",
        "\xEF\xBB\xBF\"gemm f16\xC2\xA0m=1024 n=77 k=64\",,\r\n\r\n",
        "-t f16 -out_datatype f16 -transA false -transB False -g 1 -m 1024 -n 77 -k 64",
        "--t=f16 -TRANSA=0 -transB 0 -M 1024 -n 77 -k 64 -perf_priority 3",
        "type m n k\nf16 1024 77 64",
        "layer,type,m,n,k\nup,f16,1024,77,64\nTotal,,1024,77,64",
        "Layer,DataType,M (rows),N,K,notes\r\n\"q, proj\",f16,\"1,024\",77,64,\"say "
        "\"\"hi\"\"\"\r\n",
        "GEMM shapes of a model;;;\n;;;\nk;n;m;dtype\n64;77,0;1.024;f16\n;;;\n",
        "\ttype\tm\tn\tk\r0\tf16\t1024.0\t77\t64\r\ttype\tm\tn\tk\r",
        "```csv\nnote,type,m,n,k\n\"two,\n\nlines\",f16,1.024E+03,7.7e1,64\n```\n",
        "type;m;n;k\nf16;1\xC2\xA0"
        "024;77;64",
        "#,op,type,m,n,k\n1,gemm,f16,1024,77,64\n# done\n",
        "| type | m | n | k |\n|---|---:|---|---|\n| f16 | 1024 | 77 | 64 |\n",
    };
    for (size_t position = 0; position < TDB_COUNT(spellings); position++) {
        for (fixture.chunk_size = 0; fixture.chunk_size < 4; fixture.chunk_size++) {
            CHECK_TEXT(read_file("gfx942", spellings[position]), GEMM);
        }
    }
    fixture.chunk_size = 0;
}

static void check_short_form_round_trips(void) {
    static const char *const lines[] = {
        "gemm fp8_bf8 m=1 n=2 k=3 g=4 transA=true transB=true scaled=true out=f16",
        "conv i8 n=1 c=8 h=9 w=9 k=8 y=3 x=3 g=2 pad_h=1 pad_bottom=0 stride_w=2 in_layout=N01GC "
        "direction=wrw",
        "attention bf16 seq_len_q=1 seq_len_k=2 head_dim_qk=3 head_dim_v=4 num_heads_q=8 "
        "causal=true bias=true",
        "gemm+gemm f32 m=1 n=2 k=3 o=4 transC=true",
        "conv+gemm f16 n=1 c=8 h=9 w=9 k=8 y=3 x=3 o=5",
    };
    for (size_t position = 0; position < TDB_COUNT(lines); position++) {
        tdb_problem problem;
        char text[256];
        CHECK(tdb_problem_parse(lines[position], &problem, NULL) == TDB_OK);
        CHECK_NUMBER(tdb_problem_format(&problem, text, sizeof text), strlen(lines[position]));
        CHECK_TEXT(text, lines[position]);
    }
}

static void check_layouts(void) {
    const char *expected =
        "conv f16 n=1 c=4 h=8 w=8 k=4 y=3 x=3 fil_layout=GN01C in_layout=N01GC out_layout=N01GC";
    CHECK_TEXT(read_file("", "convfp16 -F 1 -f NHWC -I NHWC -O NHWC -m conv -t 1" CONV_SIZES),
               expected);
    CHECK_TEXT(
        read_file("",
                  "CONVFP16 -F 1 -F GN01C -I N01GC -O N01GC -N 1 -C 4 -H 8 -W 8 -K 4 -Y 3 -X 3"),
        expected);
    CHECK_TEXT(read_file("", "conv f16 n=1 c=4 h=8 w=8 k=4 y=3 x=3 layout=nhwc"), expected);
    CHECK_TEXT(read_file("", "DataType\tFilterLayout\tInputLayout\tOutputLayout\tN\tC\tH\tW\tK\tY\t"
                             "X\nf16\tgkyxc\tnhwgc\tn01gk\t1\t4\t8\t8\t4\t3\t3"),
               expected);
}

static void check_expansion(void) {
    static const struct {
        const char *arch, *line;
        size_t count;
    } cases[] = {
        {"gfx942", "-g 1 -m 1 -n 1 -k 1", 12},
        {"gfx942", "-t fp8 -transA true -g 1 -m 1 -n 1 -k 1", 2},
        {"gfx942", CONV_SIZES, 22},
        {"gfx942", "convint8" CONV_SIZES, 2},
        {"gfx942", "convint8 -F 2 -f NCHW -I NCHW -O NCHW" CONV_SIZES, 1},
        {"gfx942", "-F 4 -f NCHW" CONV_SIZES, 6},
        {"gfx942", ATTENTION_SIZES, 1024},
        {"gfx1100", ATTENTION_SIZES, 768},
        {"gfx942", "-t f32 -causal true" ATTENTION_SIZES, 128},
        {"gfx1100", "-t f32" ATTENTION_SIZES, 0},
        {"gfx942", "-g 1 -m 1 -n 1 -k 1 -gemmO 1", 48},
        {"gfx942", "-t f16 -gemmO 1" CONV_SIZES, 4},
    };
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        read_file(cases[position].arch, cases[position].line);
        CHECK_THAT(found_count == cases[position].count, "%s gave %zu", cases[position].line,
                   found_count);
    }
    CHECK_TEXT(
        read_file("", "-transA false -m 1 -n 2 -k 3"),
        "gemm f32 m=1 n=2 k=3\ngemm f32 m=1 n=2 k=3 transB=true\ngemm f16 m=1 n=2 k=3\n"
        "gemm f16 m=1 n=2 k=3 transB=true\ngemm i8 m=1 n=2 k=3\ngemm i8 m=1 n=2 k=3 transB=true");
}

static void check_refusals(void) {
    static const struct {
        const char *contents, *message;
        uint64_t line;
    } cases[] = {
        {GEMM "\r\n\r\ngemm f16 m=1 n=1", "no value for k", 3},
        {"a title\n" GEMM, "'a title' is not a problem", 1},
        {"gemm m=1 n=1 k=1", "has no type", 1},
        {"gemm f17 m=1 n=1 k=1", "'f17' is neither a type nor a field", 1},
        {GEMM " m=2", "m is given twice", 1},
        {GEMM " g", "g needs a value", 1},
        {GEMM " transA=maybe", "transA must be true or false", 1},
        {"gemm f16 m=0 n=1 k=1", "m is 0", 1},
        {"gemm f16 m=1.5 n=1 k=1", "whole number", 1},
        {"gemm f16 m=99999999999999999999 n=1 k=1", "whole number", 1},
        {"gemm f16 m=2147483648 n=2147483648 k=2147483648", "too large", 1},
        {"conv f16 n=1 c=3 h=8 w=8 k=4 y=3 x=3 g=2", "multiples of g=2", 1},
        {"conv f16 n=1 c=3 h=2 w=8 k=4 y=3 x=3", "filter is larger", 1},
        {"conv f16 n=1 c=3 h=8 w=8 k=4 y=3 x=3 layout=NCDHW", "2-D layout", 1},
        {"-t f16 -m 1 -n 1 -k 1 -frobnicate 2", "no flag -frobnicate", 1},
        {"-t f16 -m -n 1 -k 1", "-m needs a value", 1},
        {"type;m;n;k\nf16;4.000;1;1", "not '4.000'", 2},
        {"type,m,n,k\nf16,1,024,77,64", "5 cells", 2},
        {"type,m,n,k\nf16,1.02E+03,1,1", "not '1.02E+03'", 2},
        {"note,type,m,n,k\n\"open,f16,1,1,1\nx,f16,1,1,1", "never closes", 2},
        {"type m n k g\nf16 1 1 1", "4 cells", 2},
        {"op,type,m,n,k\nfft,f16,1,1,1", "'fft' is not an operation", 2},
    };
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        CHECK_CONTAINS(read_file("gfx942", cases[position].contents), cases[position].message);
        CHECK_NUMBER(error.line, cases[position].line);
        CHECK_TEXT(error.file, "problems");
    }
    tdb_problem problem;
    CHECK(tdb_problem_parse("-m 1 -n 1 -k 1", &problem, &error) == TDB_ERROR_INPUT);
    CHECK_CONTAINS(error.message, "12 problems");
}

int main(void) {
    check_one_problem_many_ways();
    check_short_form_round_trips();
    check_layouts();
    check_expansion();
    check_refusals();
    tdb_buffer_free(&found);
    return check_finish();
}
