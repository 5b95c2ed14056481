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

static void describe_mode(tdb_verdict verdict, tdb_buffer *text) {
    static const char *const calls[TDB_MODE_COUNT] = {
        [TDB_MODE_DETERMINISTIC] = "deterministic mode",
        [TDB_MODE_IN_PLACE] = "calls whose C is their D",
        [TDB_MODE_ONLY_VALU] = "ROCBLAS_INTERNAL_FORCE_VALU_FOR_DGEMM",
        [TDB_MODE_APU] = "an APU",
        [TDB_MODE_STOCHASTIC_ROUNDING] = "stochastic rounding",
        [TDB_MODE_ALTERNATE_FP16] = "the alternate fp16 (flag 4)",
        [TDB_MODE_ALTERNATE_ROUNDING] = "the alternate fp16's rounding (flag 16)",
        [TDB_MODE_CU_EFFICIENCY] = "CU efficiency (flag 2)",
        [TDB_MODE_GRID_TABLES] = "TENSILE_EXPERIMENTAL_SELECTION=1",
        [TDB_MODE_DECISION_TREES] = "TENSILE_EXPERIMENTAL_SELECTION=2",
        [TDB_MODE_STREAM_K_TABLES] = "TENSILE_SOLUTION_SELECTION_METHOD=2",
        [TDB_MODE_NETWORKS] = "the experimental selection by a network",
    };
    if (verdict.index == TDB_MODE_DETERMINISTIC && verdict.bound == 0) {
        tdb_buffer_add_string(text, "it sums atomically, which deterministic mode forbids");
    } else {
        tdb_buffer_format(text, "it is %s for %s", verdict.bound ? "only" : "not",
                          calls[verdict.index]);
    }
}

/* False for a kind that is about more than the call. */
static bool describe_call(unsigned kind, tdb_verdict verdict, tdb_buffer *text) {
    static const char *const factors[] = {"1", "-1", "other than 0, 1 and -1", "0"};
    static const char *const clauses[TDB_CONDITION_KIND_COUNT] = {
        [TDB_SYNCHRONIZER_FITS] = "it has too many tiles for the synchronizer of its split",
        [TDB_LAUNCH_FITS] = "it would launch 2^32 work-items or more",
        [TDB_SAME_STRIDES] = "C and D must have the same strides",
        [TDB_GROUP] = "its predicate of Or or Not does not hold",
        [TDB_CONSTANT] = "its predicate holds for no call that tunedb can describe",
        [TDB_BIAS_TYPE_IN] = "it takes no bias of this type",
        [TDB_BIAS_SOURCE_IN] = "its bias belongs to another matrix",
        [TDB_ACTIVATION_IN] = "it does not have this activation",
        [TDB_ARCH_IS] = "it is for another arch",
        [TDB_CUS_EQUAL] = "it is for another CU count",
        [TDB_CHIP_IS] = "it is for another chip id",
    };
    if (kind == TDB_MODE_IS) {
        describe_mode(verdict, text);
    } else if (kind == TDB_FACTOR_IS) {
        tdb_buffer_format(text, "%s must be %s", verdict.index ? "beta" : "alpha",
                          factors[verdict.bound & 3]);
    } else if (kind == TDB_TRAIT_SERVES) {
        tdb_buffer_format(text, "the call does not suit its %s", tdb_trait_key(verdict.index));
    } else if (clauses[kind] != NULL) {
        tdb_buffer_add_string(text, clauses[kind]);
    } else {
        return false;
    }
    return true;
}

static void describe_limit(unsigned kind, tdb_verdict verdict, tdb_buffer *text) {
    switch (kind) {
    case TDB_SPLIT_DEPTH:
        tdb_buffer_format(text, "K must be at least %" PRId64 ", 32 for each part of its split",
                          verdict.bound);
        break;
    case TDB_WORKGROUP_COUNT:
        tdb_buffer_add_string(text, "it would launch more than 2^24 workgroups");
        break;
    case TDB_XCC_SUITS:
        tdb_buffer_format(text,
                          "its WorkGroupMappingXCC, %" PRId64
                          ", must be a power of two that divides %" PRIu32 " CUs",
                          verdict.bound, verdict.index);
        break;
    case TDB_WITHIN_REACH:
        tdb_buffer_format(text, "a tile of %c would reach past the 4 GiB of a buffer instruction",
                          "ABCD"[verdict.index]);
        break;
    case TDB_WORKSPACE_FITS:
        tdb_buffer_format(text, "its split needs a workspace of %" PRId64 " bytes, more than %s",
                          verdict.bound, verdict.index == 0 ? "the limit of 128 MiB" : "there is");
        break;
    default:
        describe_condition(verdict, text);
    }
}

void tdb_describe_verdict(tdb_verdict verdict, tdb_buffer *text) {
    const unsigned kind = verdict.rejection - TDB_REJECT_CONDITION;
    if (verdict.rejection == TDB_REJECT_READ_WIDTH) {
        tdb_buffer_format(text, "%s must be at least its read width, %" PRId64,
                          tdb_column_name(verdict.index), verdict.bound);
    } else if (verdict.rejection == TDB_REJECT_TYPE) {
        tdb_buffer_add_string(text, "its file does not serve this epilogue");
    } else if (verdict.rejection == TDB_REJECT_ON_REQUEST) {
        tdb_buffer_add_string(text, "--reject-every says so");
    } else if (!describe_call(kind, verdict, text)) {
        describe_limit(kind, verdict, text);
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
    if (trait != TDB_TRAIT_BIAS_SOURCE && subjects[trait] == NULL) {
        tdb_buffer_format(text, "its %s differs", tdb_trait_key(trait));
    } else if (trait == TDB_TRAIT_BIAS_SOURCE) {
        describe_bias(mismatch, text);
    } else if (is_type) {
        tdb_buffer_format(text, "%s %s", subjects[trait], tdb_trait_type_name(mismatch->offered));
    } else {
        const bool insists = mismatch->asked == 0 && trait != TDB_TRAIT_NO_BETA;
        tdb_buffer_format(text, "it is %s for %s (%s)", insists ? "only" : "not", subjects[trait],
                          tdb_trait_key(trait));
    }
}

const char *tdb_describe_loss(bool is_master, bool is_classic) {
    if (is_master) {
        return is_classic ? "rocBLAS aborts the process at its first GEMM"
                          : "hipBLASLt prints 'Cannot read', and its heuristic returns status 3";
    }
    return is_classic ? "rocBLAS crashes at a call that needs it"
                      : "hipBLASLt crashes at a call that needs it";
}
