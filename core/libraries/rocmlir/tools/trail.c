#include "libraries/rocmlir/tools/trail.h"

#include "libraries/best/tools/trail.h"
#include "libraries/rocmlir/lookup/index.h"
#include "libraries/rocmlir/lookup/steps.h"
#include "libraries/rocmlir/tools/rules.h"
#include "libraries/sentence.h"

static void describe_accel(const tdb_step *step, tdb_buffer *text) {
    const tdb_matrix_unit unit = (tdb_matrix_unit)step->numbers[0];
    tdb_buffer_add_string(text, tdb_type_name((tdb_type)step->numbers[1]));
    if (step->numbers[2] != step->numbers[1]) {
        tdb_buffer_format(text, " by %s", tdb_type_name((tdb_type)step->numbers[2]));
    }
    if (unit == TDB_UNIT_NONE) {
        tdb_buffer_format(text, " on %s runs without matrix units (non-accel)", step->words[0]);
    } else {
        tdb_buffer_format(text, " on %s runs on the matrix units (%s)", step->words[0],
                          tdb_matrix_unit_name(unit));
    }
    tdb_buffer_add_string(text, step->numbers[3] ? ", as --accel asks." : ".");
    if (unit == TDB_UNIT_NONE && step->numbers[1] != TDB_F32) {
        tdb_buffer_add_string(text, " Such kernels use the f32 lists for every type.");
    }
}

static void add_ending(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(text, "_%s_%s", tdb_rocmlir_operation_name((tdb_operation)step->numbers[0]),
                      tdb_type_name((tdb_type)step->numbers[1]));
}

static void add_missing_key(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(text, "There is no list %.*s", (int)strcspn(step->words[0], "-"),
                      step->words[0]);
    add_ending(step, text);
}

static void describe_fallback(const tdb_step *step, tdb_buffer *text) {
    add_missing_key(step, text);
    tdb_sentence(text, step, ". It falls back to {w1}, the closest key by spelling");
    if (step->words[2] == NULL) {
        tdb_buffer_add_string(text, ".");
    } else if (step->numbers[2] == step->numbers[3]) {
        tdb_sentence(
            text, step,
            ": {w2} shares the first {n2} characters too, and a tie goes to the later key.");
    } else {
        tdb_sentence(text, step, ": it shares the first {n2} characters, and {w2} only {n3}.");
    }
}

static void describe_no_relatives(const tdb_step *step, tdb_buffer *text) {
    add_missing_key(step, text);
    tdb_buffer_format(text, ", and no other key starts with %.4s and ends in ",
                      step->words[1] ? step->words[1] : step->words[0]);
    add_ending(step, text);
    tdb_buffer_add_string(text, ".");
}

static void describe_unknown_type(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(text, "Keys cannot name the type %s.",
                      tdb_type_name((tdb_type)step->numbers[0]));
}

static void describe_alias(const tdb_step *step, tdb_buffer *text) {
    tdb_sentence(text, step,
                 step->numbers[0] ? "{w0} is assumed to be an alias of {w1}, as --alias-bf16 asks."
                                  : "{w0} is an alias: its configs are those of {w1}.");
}

static void describe_abort(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_add_string(text, step->numbers[0] ? "Quick tuning would abort for want of a list."
                                                 : "The compiler aborts for want of a list.");
}

static void describe_shape(const tdb_step *step, tdb_buffer *text) {
    static const char *const directions[] = {"forward", "backward-data", "backward-weight"};
    tdb_buffer_format(text, "The %s convolution is a GEMM with ", directions[step->numbers[0]]);
    tdb_sentence(text, step, "M={n1}, N={n2}, K={n3}.");
    if (step->numbers[4] > 1) {
        tdb_sentence(text, step, " That is kernel 0 of up to {n4}, and each gets its own pick.");
    }
}

static void add_entry(const tdb_step *step, tdb_buffer *text) {
    tdb_sentence(text, step, step->numbers[0] < 0 ? "{w0}" : "Entry {n0} ({w0})");
}

static void describe_rejection(const tdb_step *step, tdb_buffer *text) {
    const tdb_rocmlir_rule rule = (tdb_rocmlir_rule)step->numbers[1];
    add_entry(step, text);
    tdb_buffer_format(text, " is rejected by rule %s: %s.", tdb_rocmlir_rule_name(rule),
                      tdb_rocmlir_rule_text(rule));
}

static void describe_unchecked(const tdb_step *step, tdb_buffer *text) {
    add_entry(step, text);
    tdb_buffer_add_string(text, " is of an unknown version, so it is not validated.");
    if (step->numbers[0] >= 0) {
        tdb_buffer_add_string(text, " A compiler that knows it might pick it.");
    }
}

static void describe_winner(const tdb_step *step, tdb_buffer *text) {
    const double padding = (double)step->numbers[1];
    if (step->numbers[1] == 0) {
        tdb_sentence(text, step, "Entry {n0} is the first valid one that needs no padding.");
        return;
    }
    tdb_sentence(text, step, "Of the valid entries, entry {n0} pads least: {n1} multiply-adds, ");
    tdb_buffer_format(text, "%.1f%% of the kernel's work.",
                      100 * padding / (padding + (double)step->numbers[2]));
    if (step->numbers[3] > 0) {
        tdb_sentence(text, step, " It comes before {n3} other{s3} with as little.");
    }
}

static void describe_nothing_valid(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_add_string(text, step->numbers[0] == 0 ? "The list is empty, so compiling fails."
                                                      : "No entry is valid, so compiling fails.");
}

static void describe_fused(const tdb_step *step, tdb_buffer *text) {
    const char *operation = tdb_operation_name((tdb_operation)step->numbers[0]);
    if (step->code == TDB_ROCMLIR_FUSED_DEFAULT) {
        tdb_buffer_format(text, "Untuned %s ignores the list and gets one built-in config.",
                          operation);
    } else {
        tdb_buffer_format(text, "Without matrix units, %s does not compile.", operation);
    }
}

static void describe_given(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_add_string(text, step->numbers[0]
                                    ? "A perfconfig together with a schedule_version is an error."
                                    : "The problem brings its own perfconfig, so no list is read.");
}

static const tdb_step_wording wordings[TDB_ROCMLIR_STEP_COUNT] = {
    [TDB_ROCMLIR_UNKNOWN_ARCH] =
        {"abort",
         "rocMLIR knows only the gfx9, gfx10, gfx11 and gfx12 families, and aborts on {w0}.", NULL},
    [TDB_ROCMLIR_GENERIC_ARCH] = {"assumption",
                                  "{w0} is a generic target, which rocMLIR's arch table lacks. Its "
                                  "family's facts are assumed.",
                                  NULL},
    [TDB_ROCMLIR_ACCEL] = {"device", NULL, describe_accel},
    [TDB_ROCMLIR_NO_FP4] =
        {"abort",
         "An fp4 gemm needs scaled matrix instructions, which {w0} lacks, so the compiler aborts.",
         NULL},
    [TDB_ROCMLIR_UNKNOWN_TYPE] = {"table", NULL, describe_unknown_type},
    [TDB_ROCMLIR_OWN_TABLE] = {"table", "The list {w0} exists, with {n0} config{s0}.", NULL},
    [TDB_ROCMLIR_FALLBACK] = {"table", NULL, describe_fallback},
    [TDB_ROCMLIR_NO_RELATIVES] = {"table", NULL, describe_no_relatives},
    [TDB_ROCMLIR_SHORT_KEY] = {"table",
                               "{w0} is for another operation. It counts only because the compiler "
                               "accepts any key that is shorter than the wanted ending.",
                               NULL},
    [TDB_ROCMLIR_TRY_F16] = {"table", "With no bf16 list in the family, f16 is tried.", NULL},
    [TDB_ROCMLIR_NO_BF16_ALIAS] = {"hint",
                                   "The monolith serves bf16 only through alias rows. --alias-bf16 "
                                   "assumes one for each f16 key.",
                                   NULL},
    [TDB_ROCMLIR_ALIAS] = {"table", NULL, describe_alias},
    [TDB_ROCMLIR_NO_MAP] = {"problem",
                            "It has no problem map, so every problem gets the same list.", NULL},
    [TDB_ROCMLIR_MAP_MISS] =
        {"problem",
         "Its map of {n1} problem{s1} lacks this one (hash {x0}), so the whole list applies.",
         NULL},
    [TDB_ROCMLIR_MAP_HIT] =
        {"problem", "Its map has this problem (hash {x0}), and narrows the list from {n2} to {n1}.",
         NULL},
    [TDB_ROCMLIR_CAP] = {"cap",
                         "The cap (ROCMLIR_QUICK_TUNING_LIST_MAX) cuts the list from {n1} to {n0}.",
                         NULL},
    [TDB_ROCMLIR_LIST_ABORTS] = {"abort", NULL, describe_abort},
    [TDB_ROCMLIR_SHAPE] = {"shape", NULL, describe_shape},
    [TDB_ROCMLIR_REJECTED] = {"rejected", NULL, describe_rejection},
    [TDB_ROCMLIR_UNCHECKED] = {"unchecked", NULL, describe_unchecked},
    [TDB_ROCMLIR_WINNER] = {"pick", NULL, describe_winner},
    [TDB_ROCMLIR_NOTHING_VALID] = {"abort", NULL, describe_nothing_valid},
    [TDB_ROCMLIR_OTHER_KERNEL] = {"kernel", "Kernel {n0} has K={n1} and gets entry {n2} ({w0}).",
                                  NULL},
    [TDB_ROCMLIR_SCHEDULE] =
        {"schedule", "After validating it, the compiler changes its schedule from {n0} to {n1}.",
         NULL},
    [TDB_ROCMLIR_NO_DIRECT_TO_LDS] =
        {"abort", "Schedule {n0} needs direct-to-LDS loads, which {w0} lacks, so compiling fails.",
         NULL},
    [TDB_ROCMLIR_ATOMICS] =
        {"assumption",
         "If the kernel uses atomics, K must also split into blocks. That is assumed.", NULL},
    [TDB_ROCMLIR_FUSED_DEFAULT] = {"pick", NULL, describe_fused},
    [TDB_ROCMLIR_FUSED_NON_ACCEL] = {"abort", NULL, describe_fused},
    [TDB_ROCMLIR_GIVEN] = {"pick", NULL, describe_given},
};

const char *tdb_rocmlir_describe_step(const tdb_step *step, tdb_buffer *text) {
    return step->code >= TDB_BEST_FIRST_STEP ? tdb_best_describe_step(step, text)
                                             : tdb_word_step(&wordings[step->code], step, text);
}
