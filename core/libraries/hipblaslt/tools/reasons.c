/* Words the verdicts on solutions, and the traits that keep a table from serving. */
#include <inttypes.h>

#include "libraries/hipblaslt/tools/problem_type.h"
#include "libraries/hipblaslt/tools/reasons.h"

static void describe_condition(tdb_verdict verdict, tdb_buffer *text) {
    static const char *const relations[] = {"", "above ", "below ", "a multiple of "};
    const unsigned kind = verdict.rejection - TDB_REJECT_CONDITION;
    if (kind < TDB_STRIDE_EQUAL) {
        tdb_buffer_format(text, "%s must be %s%" PRId64, tdb_column_name(verdict.index),
                          relations[kind], verdict.bound);
    } else if (kind < TDB_INTENSITY_FROM) {
        tdb_buffer_format(text, "stride %" PRIu32 " of %c must be %" PRId64, verdict.index,
                          "ABCD"[kind - TDB_STRIDE_EQUAL], verdict.bound);
    } else {
        tdb_buffer_format(text, "the problem must have at %s ",
                          kind == TDB_INTENSITY_FROM ? "least" : "most");
        tdb_buffer_add_fixed(text,
                             verdict.bound > 0 && verdict.bound < (int64_t)1e15
                                 ? (double)verdict.bound / 1000
                                 : 1e12,
                             1);
        tdb_buffer_add_string(text, " flops per byte");
    }
}

void tdb_describe_verdict(tdb_verdict verdict, tdb_buffer *text) {
    switch (verdict.rejection) {
    case TDB_REJECT_READ_WIDTH:
        tdb_buffer_format(text, "%s must be at least its read width, %" PRId64,
                          tdb_column_name(verdict.index), verdict.bound);
        break;
    case TDB_REJECT_SHALLOW_SPLIT:
        tdb_buffer_format(text, "K must be at least %" PRId64 ", 32 for each part of its split",
                          verdict.bound);
        break;
    case TDB_REJECT_WORKGROUPS:
        tdb_buffer_add_string(text, "it would launch more than 2^24 workgroups");
        break;
    case TDB_REJECT_XCC:
        tdb_buffer_format(text,
                          "its WorkGroupMappingXCC, %" PRId64
                          ", must be a power of two that divides %" PRIu32 " CUs",
                          verdict.bound, verdict.index);
        break;
    case TDB_REJECT_OFFSET:
        tdb_buffer_format(text, "a tile of %c would reach past the 4 GiB of a buffer instruction",
                          "ABCD"[verdict.index]);
        break;
    case TDB_REJECT_WORKSPACE:
        tdb_buffer_format(text, "its split needs a workspace of %" PRId64 " bytes, more than %s",
                          verdict.bound, verdict.index == 0 ? "the limit of 128 MiB" : "there is");
        break;
    case TDB_REJECT_DETERMINISM:
        tdb_buffer_add_string(text, "it sums atomically, which deterministic mode forbids");
        break;
    case TDB_REJECT_TYPE:
        tdb_buffer_add_string(text, "its file does not serve this epilogue");
        break;
    case TDB_REJECT_ON_REQUEST:
        tdb_buffer_add_string(text, "--reject-every says so");
        break;
    default:
        describe_condition(verdict, text);
    }
}

static void describe_bias(const tdb_other_type_step *mismatch, tdb_buffer *text) {
    if (mismatch->offered != mismatch->asked) {
        tdb_buffer_format(text, "its bias belongs to %c, not %c", "DAB"[mismatch->offered % 3],
                          "DAB"[mismatch->asked % 3]);
        return;
    }
    tdb_buffer_format(text, "it takes no %s bias, only",
                      tdb_trait_type_name(mismatch->asked_bias_type));
    for (unsigned type = 1; type < TDB_MATRIX_TYPE_COUNT; type++) {
        if ((mismatch->offered_bias_types >> type & 1) != 0) {
            tdb_buffer_format(text, " %s", tdb_type_name(type));
        }
    }
}

void tdb_describe_mismatch(const tdb_other_type_step *mismatch, tdb_buffer *text) {
    /* What a trait is about; for a type, what stands before it. */
    static const char *const subjects[TDB_TRAIT_COUNT] = {
        [TDB_TRAIT_TYPE_C] = "its C is",
        [TDB_TRAIT_XF32] = "xf32 math",
        [TDB_TRAIT_MULTIPLY_A] = "it multiplies in",
        [TDB_TRAIT_MULTIPLY_B] = "it multiplies B in",
        [TDB_TRAIT_WIDE_SUM] = "a sum that is wider than the inputs",
        [TDB_TRAIT_GRADIENT] = "gradients",
        [TDB_TRAIT_AUX] = "an auxiliary output",
        [TDB_TRAIT_POINTER_ARRAY] = "batches given as pointers",
        [TDB_TRAIT_GROUPED] = "grouped GEMM",
        [TDB_TRAIT_SPARSE] = "a sparse operand",
        [TDB_TRAIT_SWIZZLE_A] = "a swizzled A",
        [TDB_TRAIT_SWIZZLE_B] = "a swizzled B",
        [TDB_TRAIT_NO_GUARD] = "unguarded activations",
        [TDB_TRAIT_BLOCK_SCALE_A] = "block scales of A",
        [TDB_TRAIT_BLOCK_SCALE_B] = "block scales of B",
        [TDB_TRAIT_BIAS] = "a bias",
        [TDB_TRAIT_SCALE_AB] = "this kind of scales of A and B",
        [TDB_TRAIT_SCALE_CD] = "scales of C and D",
        [TDB_TRAIT_ALPHA_VECTOR] = "an alpha vector",
        [TDB_TRAIT_ACTIVATION] = "this activation",
        [TDB_TRAIT_USER_ARGUMENTS] = "the user arguments of a grouped GEMM",
        [TDB_TRAIT_ACTIVATION_COMPUTE] = "its activations do not use the compute type, but",
        [TDB_TRAIT_AUX_TYPE] = "its auxiliary output is",
        [TDB_TRAIT_AMAX] = "amax",
        [TDB_TRAIT_NO_BETA] = "a beta other than 0",
    };
    const tdb_trait trait = mismatch->trait;
    const bool is_type = trait == TDB_TRAIT_TYPE_C || trait == TDB_TRAIT_MULTIPLY_A ||
                         trait == TDB_TRAIT_MULTIPLY_B || trait == TDB_TRAIT_ACTIVATION_COMPUTE ||
                         trait == TDB_TRAIT_AUX_TYPE;
    if (trait == TDB_TRAIT_BIAS_SOURCE) {
        describe_bias(mismatch, text);
    } else if (is_type) {
        tdb_buffer_format(text, "%s %s", subjects[trait], tdb_trait_type_name(mismatch->offered));
    } else {
        const bool insists = mismatch->asked == 0 && trait != TDB_TRAIT_NO_BETA;
        tdb_buffer_format(text, "it is %s for %s (%s)", insists ? "only" : "not", subjects[trait],
                          tdb_trait_key(trait));
    }
}
