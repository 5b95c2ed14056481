/* The fields, features and effects of format 1, in their order. */
#include "libraries/best/lookup/format_1.h"

#include "support/error.h"

#define GEMM_FLAGS "transA transB transO scaled transScaleA transScaleB"
#define GEMM_GEMM "m n k g transA transB transO o transC"
#define ANY_CONV                                                                                   \
    "n c h w k y x g pad_h pad_w pad_bottom pad_right stride_h stride_w dilation_h dilation_w "    \
    "fil_layout in_layout"
#define CONV ANY_CONV " out_layout direction"
#define CONV_GEMM ANY_CONV " o transC transO"
#define ATTENTION                                                                                  \
    "seq_len_q seq_len_k head_dim_qk head_dim_v g num_heads_q num_heads_kv split_kv transQ "       \
    "transK transV transO causal return_lse scale bias transBias sliding_window"

const char tdb_format_1_effects[] =
    "filled_tiles filled_depth idle_cus first_rounds later_rounds last_round short_loop long_loop "
    "area_by_size split_by_size split_by_depth step_by_depth step_by_size area_by_depth "
    "filled_by_rounds";

const char tdb_format_1_common_features[] =
    "aspect area short_side relative_depth volume shape_g shape_m shape_n shape_k outputs align_m "
    "align_n align_k type_a type_b type_out";

static const struct {
    const char *columns, *features;
} tables[] = {
    [TDB_GEMM] = {"m n k g " GEMM_FLAGS, GEMM_FLAGS}, [TDB_CONV] = {CONV, CONV},
    [TDB_ATTENTION] = {ATTENTION, ATTENTION},         [TDB_GEMM_GEMM] = {GEMM_GEMM, GEMM_GEMM},
    [TDB_CONV_GEMM] = {CONV_GEMM, CONV_GEMM},         [TDB_SCAN] = {"n size", "n"},
};

tdb_text tdb_format_1_columns(tdb_operation operation) {
    return tdb_text_of((size_t)operation < TDB_COUNT(tables) ? tables[operation].columns : "");
}

tdb_text tdb_format_1_field_features(tdb_operation operation) {
    return tdb_text_of((size_t)operation < TDB_COUNT(tables) ? tables[operation].features : "");
}
