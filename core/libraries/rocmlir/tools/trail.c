/* The words of rocMLIR's steps. */
#include "libraries/rocmlir/tools/trail.h"

#include <inttypes.h>

#include "libraries/best/tools/trail.h"
#include "libraries/rocmlir/lookup/index.h"
#include "libraries/rocmlir/lookup/steps.h"
#include "libraries/rocmlir/tools/rules.h"
#include "libraries/sentence.h"

static void describe_accel(const tdb_step *step, tdb_buffer *text) {
    const tdb_accel_step accel = TDB_STEP_DETAILS(tdb_accel_step, step);
    tdb_buffer_add_string(text, tdb_type_name(accel.type));
    if (accel.type_b != accel.type) {
        tdb_buffer_format(text, " by %s", tdb_type_name(accel.type_b));
    }
    if (accel.unit == TDB_UNIT_NONE) {
        tdb_buffer_format(text, " on %s runs without matrix units (non-accel)", accel.arch);
    } else {
        tdb_buffer_format(text, " on %s runs on the matrix units (%s)", accel.arch,
                          tdb_matrix_unit_name(accel.unit));
    }
    tdb_buffer_add_string(text, accel.is_forced ? ", as --accel asks." : ".");
    if (accel.unit == TDB_UNIT_NONE && accel.type != TDB_F32) {
        tdb_buffer_add_string(text, " Such kernels use the f32 lists for every type.");
    }
}

static void describe_own_table(const tdb_step *step, tdb_buffer *text) {
    const tdb_found_key_step found = TDB_STEP_DETAILS(tdb_found_key_step, step);
    tdb_buffer_format(text, "The list %s exists, with %u config%s.", found.key,
                      TDB_COUNTED(found.length));
}

static void add_ending(const tdb_missing_key_step *missing, tdb_buffer *text) {
    tdb_buffer_format(text, "_%s_%s", tdb_rocmlir_operation_name(missing->operation),
                      tdb_type_name(missing->type));
}

static void add_missing_key(const tdb_missing_key_step *missing, tdb_buffer *text) {
    tdb_buffer_format(text, "There is no list %.*s", (int)strcspn(missing->arch, "-"),
                      missing->arch);
    add_ending(missing, text);
}

static void describe_fallback(const tdb_step *step, tdb_buffer *text) {
    const tdb_missing_key_step missing = TDB_STEP_DETAILS(tdb_missing_key_step, step);
    add_missing_key(&missing, text);
    tdb_buffer_format(text, ". It falls back to %s, the closest key by spelling", missing.chosen);
    if (missing.rival == NULL) {
        tdb_buffer_add_string(text, ".");
    } else if (missing.chosen_prefix == missing.rival_prefix) {
        tdb_buffer_format(
            text, ": %s shares the first %u characters too, and a tie goes to the later key.",
            missing.rival, missing.chosen_prefix);
    } else {
        tdb_buffer_format(text, ": it shares the first %u characters, and %s only %u.",
                          missing.chosen_prefix, missing.rival, missing.rival_prefix);
    }
}

static void describe_no_relatives(const tdb_step *step, tdb_buffer *text) {
    const tdb_missing_key_step missing = TDB_STEP_DETAILS(tdb_missing_key_step, step);
    add_missing_key(&missing, text);
    tdb_buffer_format(text, ", and no other key starts with %.4s and ends in ",
                      missing.family != NULL ? missing.family : missing.arch);
    add_ending(&missing, text);
    tdb_buffer_add_string(text, ".");
}

static void describe_no_array(const tdb_step *step, tdb_buffer *text) {
    const tdb_missing_key_step missing = TDB_STEP_DETAILS(tdb_missing_key_step, step);
    add_missing_key(&missing, text);
    tdb_buffer_add_string(text,
                          ", which this compiler would use. A whole file of this vintage has it.");
}

static void describe_problem_hit(const tdb_step *step, tdb_buffer *text) {
    const tdb_narrowing_step map = TDB_STEP_DETAILS(tdb_narrowing_step, step);
    tdb_buffer_format(text,
                      step->code == TDB_ROCMLIR_BESTS_FIRST
                          ? "The shard has this problem (hash %016" PRIx64
                            "), so its %u best config%s come first, and then the cover."
                          : "The problem map has this problem (hash %016" PRIx64
                            "), with %u config%s of its own.",
                      map.hash, TDB_COUNTED(map.length_after));
}

static void describe_alias(const tdb_step *step, tdb_buffer *text) {
    const tdb_found_key_step alias = TDB_STEP_DETAILS(tdb_found_key_step, step);
    tdb_buffer_format(text,
                      alias.is_assumed ? "%s is assumed to be an alias of %s, as --alias-bf16 asks."
                                       : "%s is an alias: its configs are those of %s.",
                      alias.key, alias.owner);
}

static void describe_map_miss(const tdb_step *step, tdb_buffer *text) {
    const tdb_narrowing_step map = TDB_STEP_DETAILS(tdb_narrowing_step, step);
    tdb_buffer_format(text,
                      "Its map of %u problem%s lacks this one (hash %016" PRIx64
                      "), so the whole list applies.",
                      TDB_COUNTED(map.mapped_problems), map.hash);
}

static void describe_map_hit(const tdb_step *step, tdb_buffer *text) {
    const tdb_narrowing_step map = TDB_STEP_DETAILS(tdb_narrowing_step, step);
    tdb_buffer_format(
        text, "Its map has this problem (hash %016" PRIx64 "), and narrows the list from %u to %u.",
        map.hash, map.length_before, map.length_after);
}

static void describe_cap(const tdb_step *step, tdb_buffer *text) {
    const tdb_narrowing_step cap = TDB_STEP_DETAILS(tdb_narrowing_step, step);
    tdb_buffer_format(text, "The cap (ROCMLIR_QUICK_TUNING_LIST_MAX) cuts the list from %u to %u.",
                      cap.length_before, cap.length_after);
}

static void describe_shape(const tdb_step *step, tdb_buffer *text) {
    static const char *const directions[] = {"forward", "backward-data", "backward-weight"};
    const tdb_conv_shape_step conv = TDB_STEP_DETAILS(tdb_conv_shape_step, step);
    tdb_buffer_format(
        text, "The %s convolution is a GEMM with M=%" PRId64 ", N=%" PRId64 ", K=%" PRId64 ".",
        directions[conv.direction], conv.shape.m, conv.shape.n, conv.shape.k);
    if (conv.kernel_count > 1) {
        tdb_buffer_format(text,
                          " That is kernel 0 of up to %" PRId64 ", and each gets its own pick.",
                          conv.kernel_count);
    }
}

static void add_entry(const tdb_entry_step *entry, tdb_buffer *text) {
    if (entry->index < 0) {
        tdb_buffer_add_string(text, entry->config);
    } else {
        tdb_buffer_format(text, "Entry %" PRId64 " (%s)", entry->index, entry->config);
    }
}

static void describe_rejection(const tdb_step *step, tdb_buffer *text) {
    const tdb_entry_step entry = TDB_STEP_DETAILS(tdb_entry_step, step);
    add_entry(&entry, text);
    tdb_buffer_format(text, " is rejected by rule %s: %s.", tdb_rocmlir_rule_name(entry.rule),
                      tdb_rocmlir_rule_text(entry.rule));
}

static void describe_unchecked(const tdb_step *step, tdb_buffer *text) {
    const tdb_entry_step entry = TDB_STEP_DETAILS(tdb_entry_step, step);
    add_entry(&entry, text);
    tdb_buffer_add_string(text, " is of an unknown version, so it is not validated.");
    if (entry.index >= 0) {
        tdb_buffer_add_string(text, " A compiler that knows it might pick it.");
    }
}

static void describe_winner(const tdb_step *step, tdb_buffer *text) {
    const tdb_winner_step winner = TDB_STEP_DETAILS(tdb_winner_step, step);
    const double padding = (double)winner.padding;
    if (winner.padding == 0) {
        tdb_buffer_format(text, "Entry %" PRId64 " is the first valid one that needs no padding.",
                          winner.index);
        return;
    }
    tdb_buffer_format(text,
                      "Of the valid entries, entry %" PRId64 " pads least: %" PRId64
                      " multiply-adds, %.1f%% of the kernel's work.",
                      winner.index, winner.padding,
                      100 * padding / (padding + (double)winner.volume));
    if (winner.ties > 0) {
        tdb_buffer_format(text, " It comes before %u other%s with as little.",
                          TDB_COUNTED(winner.ties));
    }
}

static void describe_other_kernel(const tdb_step *step, tdb_buffer *text) {
    const tdb_other_kernel_step other = TDB_STEP_DETAILS(tdb_other_kernel_step, step);
    tdb_buffer_format(text, "Kernel %" PRId64 " has K=%" PRId64 " and gets entry %" PRId64 " (%s).",
                      other.kernel, other.k, other.index, other.config);
}

static void describe_schedule(const tdb_step *step, tdb_buffer *text) {
    const tdb_schedule_step schedule = TDB_STEP_DETAILS(tdb_schedule_step, step);
    tdb_buffer_format(text,
                      "After validating it, the compiler changes its schedule from %" PRId64
                      " to %" PRId64 ".",
                      schedule.listed, schedule.used);
}

static void describe_no_direct_loads(const tdb_step *step, tdb_buffer *text) {
    const tdb_schedule_step schedule = TDB_STEP_DETAILS(tdb_schedule_step, step);
    tdb_buffer_format(
        text, "Schedule %" PRId64 " needs direct-to-LDS loads, which %s lacks, so compiling fails.",
        schedule.used, schedule.arch);
}

static const tdb_step_wording wordings[TDB_ROCMLIR_STEP_COUNT] = {
    [TDB_ROCMLIR_UNKNOWN_ARCH] =
        {"abort", "rocMLIR knows only the gfx9, gfx10, gfx11 and gfx12 families, and aborts on {}.",
         NULL},
    [TDB_ROCMLIR_GENERIC_ARCH] = {"assumption",
                                  "{} is a generic target, which rocMLIR's arch table lacks. Its "
                                  "family's facts are assumed.",
                                  NULL},
    [TDB_ROCMLIR_ACCEL] = {"device", NULL, describe_accel},
    [TDB_ROCMLIR_NO_FP4] =
        {"abort",
         "An fp4 gemm needs scaled matrix instructions, which {} lacks, so the compiler aborts.",
         NULL},
    [TDB_ROCMLIR_UNKNOWN_TYPE] = {"table", "Keys cannot name the type {}.", NULL},
    [TDB_ROCMLIR_OWN_TABLE] = {"table", NULL, describe_own_table},
    [TDB_ROCMLIR_FALLBACK] = {"table", NULL, describe_fallback},
    [TDB_ROCMLIR_NO_RELATIVES] = {"table", NULL, describe_no_relatives},
    [TDB_ROCMLIR_SHORT_KEY] = {"table",
                               "{} is for another operation. It counts only because the compiler "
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
    [TDB_ROCMLIR_MAP_MISS] = {"problem", NULL, describe_map_miss},
    [TDB_ROCMLIR_MAP_HIT] = {"problem", NULL, describe_map_hit},
    [TDB_ROCMLIR_CAP] = {"cap", NULL, describe_cap},
    [TDB_ROCMLIR_COMPILER_ABORTS] = {"abort", "The compiler aborts for want of a list.", NULL},
    [TDB_ROCMLIR_TUNING_ABORTS] = {"abort", "Quick tuning would abort for want of a list.", NULL},
    [TDB_ROCMLIR_SHAPE] = {"shape", NULL, describe_shape},
    [TDB_ROCMLIR_REJECTED] = {"rejected", NULL, describe_rejection},
    [TDB_ROCMLIR_UNCHECKED] = {"unchecked", NULL, describe_unchecked},
    [TDB_ROCMLIR_WINNER] = {"pick", NULL, describe_winner},
    [TDB_ROCMLIR_EMPTY_LIST] = {"abort", "The list is empty, so compiling fails.", NULL},
    [TDB_ROCMLIR_NOTHING_VALID] = {"abort", "No entry is valid, so compiling fails.", NULL},
    [TDB_ROCMLIR_OTHER_KERNEL] = {"kernel", NULL, describe_other_kernel},
    [TDB_ROCMLIR_SCHEDULE] = {"schedule", NULL, describe_schedule},
    [TDB_ROCMLIR_NO_DIRECT_TO_LDS] = {"abort", NULL, describe_no_direct_loads},
    [TDB_ROCMLIR_ATOMICS] =
        {"assumption",
         "If the kernel uses atomics, K must also split into blocks. That is assumed.", NULL},
    [TDB_ROCMLIR_FUSED_DEFAULT] = {"pick",
                                   "Untuned {} ignores the list and gets one built-in config.",
                                   NULL},
    [TDB_ROCMLIR_FUSED_NON_ACCEL] = {"abort", "Without matrix units, {} does not compile.", NULL},
    [TDB_ROCMLIR_GIVEN] = {"pick", "The problem brings its own perfconfig, so no list is read.",
                           NULL},
    [TDB_ROCMLIR_GIVEN_WITH_SCHEDULE] =
        {"pick", "A perfconfig together with a schedule_version is an error.", NULL},
    [TDB_ROCMLIR_VINTAGE] = {"assumption",
                             "The rules are those of vintage {}. They were read near the commit "
                             "that a release pins, and are unconfirmed for the release itself.",
                             NULL},
    [TDB_ROCMLIR_KEYED_RULES] = {"assumption",
                                 "The rules are those of vintage keyed. Its validity and its sweep "
                                 "are unconfirmed, and taken to be those of the vintage before.",
                                 NULL},
    [TDB_ROCMLIR_SHARED_LIST] =
        {"table",
         "This compiler gives the list {} to every GPU with such units, whatever its arch.", NULL},
    [TDB_ROCMLIR_LIST_BY_ARCH] =
        {"table", "By the start of the arch's name, this compiler takes the list {}.", NULL},
    [TDB_ROCMLIR_BUILT_IN_LIST] =
        {"table",
         "The list {} is built into the compiler, and is not in its file. From ROCm 7.1 on it may "
         "be printed as attn:v2, which is unconfirmed.",
         NULL},
    [TDB_ROCMLIR_LISTED_AS] = {"table", "This type takes the lists of {}.", NULL},
    [TDB_ROCMLIR_FP8_BY_NAME] =
        {"assumption", "That fp8 takes this list follows only from its name, and is unconfirmed.",
         NULL},
    [TDB_ROCMLIR_NO_ARRAY] = {"table", NULL, describe_no_array},
    [TDB_ROCMLIR_NO_LIST_FOR_TYPE] = {"table",
                                      "With these units, the compiler's list for {} is empty.",
                                      NULL},
    [TDB_ROCMLIR_KIN_OF_ATTENTION] =
        {"assumption",
         "ROCm 6.4 has no {}. That later compilers give it attention's list is unconfirmed.", NULL},
    [TDB_ROCMLIR_TRITON] = {"assumption",
                            "The rules are rocmlirTriton's, read on branches whose merging is "
                            "unconfirmed. Its validity and its untuned pick are not modelled.",
                            NULL},
    [TDB_ROCMLIR_OTHER_OPERATION] = {"table",
                                     "An operation with no list of its own takes attention's.",
                                     NULL},
    [TDB_ROCMLIR_NO_PROBLEM_KEY] =
        {"assumption",
         "tunedb cannot spell the compiler's key for such a problem, and takes it to be in no map.",
         NULL},
    [TDB_ROCMLIR_BESTS_FIRST] = {"problem", NULL, describe_problem_hit},
    [TDB_ROCMLIR_OWN_PROBLEM_LIST] = {"problem", NULL, describe_problem_hit},
    [TDB_ROCMLIR_OTHER_SCHEMA] =
        {"defect",
         "The problem map of {} was made for other fields than the compiler's, and is ignored.",
         NULL},
    [TDB_ROCMLIR_MAPS_OFF] =
        {"problem", "ROCMLIR_DISABLE_PER_PROBLEM_QUICK_TUNING switches the problem maps off.",
         NULL},
    [TDB_ROCMLIR_COARSE_KEY] =
        {"assumption",
         "The key leaves out groups, trailing padding and the output's type. Later revisions pass "
         "over the map for such a problem, by rules that are unconfirmed.",
         NULL},
    [TDB_ROCMLIR_OTHER_SPLIT_TABLE] =
        {"table",
         "Only the table for kernels that differ in split-K has this key, so that one serves.",
         NULL},
};

const char *tdb_rocmlir_describe_step(const tdb_step *step, tdb_buffer *text) {
    return step->code >= TDB_BEST_FIRST_STEP ? tdb_best_describe_step(step, text)
                                             : tdb_word_step(&wordings[step->code], step, text);
}
