/* The words of the steps of policy `best`. */
#include "libraries/best/tools/trail.h"

#include "libraries/sentence.h"
#include "workloads/short_form.h"

static void describe_no_table(const tdb_step *step, tdb_buffer *text) {
    const tdb_no_table_step missing = TDB_STEP_DETAILS(tdb_no_table_step, step);
    tdb_buffer_format(text, "There is no table for %s %s", tdb_operation_name(missing.operation),
                      tdb_type_name(missing.type));
    if (missing.unsuitable_tables > 0) {
        tdb_buffer_format(text, " whose configs %s can run: %u of other hardware cannot serve it",
                          missing.arch, missing.unsuitable_tables);
    }
    tdb_buffer_add_letter(text, '.');
}

static void describe_own_arch(const tdb_step *step, tdb_buffer *text) {
    const tdb_own_arch_step own = TDB_STEP_DETAILS(tdb_own_arch_step, step);
    if (own.measured_problems > 0) {
        tdb_buffer_format(text, "%s has %u problem%s measured on this arch", own.table->name,
                          TDB_COUNTED(own.measured_problems));
    } else {
        tdb_buffer_format(text, "%s is this arch's list", own.table->name);
    }
    if (own.table->cus != 0) {
        tdb_buffer_format(text, ", with %u CU%s", TDB_COUNTED(own.table->cus));
    }
    if (own.table->product[0] != '\0') {
        tdb_buffer_format(text, " (%s)", own.table->product);
    }
    tdb_buffer_add_letter(text, '.');
    if (own.device_cus != 0 && own.device_cus != own.table->cus) {
        tdb_buffer_format(text, " None was tuned for %u CU%s.", TDB_COUNTED(own.device_cus));
    }
}

static void describe_other_arch(const tdb_step *step, tdb_buffer *text) {
    const tdb_other_arch_step other = TDB_STEP_DETAILS(tdb_other_arch_step, step);
    tdb_buffer_format(
        text,
        "%s has no such table. Of those for waves of %d and %s, %s is of the nearest generation, "
        "with discrete GPUs before integrated ones.",
        other.arch, other.wave_size,
        other.unit == TDB_UNIT_NONE ? "no matrix units" : tdb_matrix_unit_name(other.unit),
        other.table);
}

static void describe_unusable(const tdb_step *step, tdb_buffer *text) {
    const tdb_unusable_step unusable = TDB_STEP_DETAILS(tdb_unusable_step, step);
    tdb_buffer_format(text, "Left out, as %s cannot run them: %u config%s.", unusable.arch,
                      TDB_COUNTED(unusable.configs));
}

static void describe_predicted(const tdb_step *step, tdb_buffer *text) {
    const tdb_predicted_step predicted = TDB_STEP_DETAILS(tdb_predicted_step, step);
    tdb_buffer_format(text,
                      "This problem was not measured. The predictor ranks a pool of %u config%s by "
                      "%u similar problem%s, allowing for padding and for how the tiles fill the "
                      "CUs. Each later candidate is the best hedge against those before it.",
                      TDB_COUNTED(predicted.pool_size), TDB_COUNTED(predicted.neighbours));
}

static void describe_neighbour(const tdb_step *step, tdb_buffer *text) {
    const tdb_neighbour_step neighbour = TDB_STEP_DETAILS(tdb_neighbour_step, step);
    const tdb_timings timings = tdb_measured_timings(neighbour.measured, neighbour.problem);
    const double best = tdb_timing_at(timings, 0).tflops;
    const double picked = tdb_timing_of(timings, neighbour.picked_config);
    tdb_problem problem;
    tdb_measured_problem(neighbour.measured, neighbour.problem, &problem);
    tdb_buffer_add_string(text, "On ");
    tdb_short_form_write(&problem, text);
    tdb_buffer_format(text, " (weight %u%%), the pick ", neighbour.weight_percent);
    if (picked == 0) {
        tdb_buffer_add_string(text, "has no timing.");
    } else {
        tdb_buffer_format(text, "reached %.4g TFLOP/s, %.1f%% of the best.", picked,
                          100 * picked / best);
    }
}

static void describe_subset(const tdb_step *step, tdb_buffer *text) {
    const tdb_part_of_list_step part = TDB_STEP_DETAILS(tdb_part_of_list_step, step);
    tdb_buffer_format(text, "Its problem map has this problem, with %u config%s.",
                      TDB_COUNTED(part.chosen));
}

static void describe_cover(const tdb_step *step, tdb_buffer *text) {
    const tdb_part_of_list_step part = TDB_STEP_DETAILS(tdb_part_of_list_step, step);
    tdb_buffer_format(text, "The candidates are %u of the %u config%s of its set cover.",
                      part.chosen, TDB_COUNTED(part.listed));
}

#define AT(code) [(code)-TDB_BEST_FIRST_STEP]
#define NO_TIMINGS "It holds no timings, so the configs that can run are listed "

static const tdb_step_wording wordings[TDB_BEST_STEP_END - TDB_BEST_FIRST_STEP] = {
    AT(TDB_BEST_NO_TABLE) = {"abort", NULL, describe_no_table},
    AT(TDB_BEST_OWN_ARCH) = {"table", NULL, describe_own_arch},
    AT(TDB_BEST_OTHER_ARCH) = {"table", NULL, describe_other_arch},
    AT(TDB_BEST_OTHER_PRODUCT) = {"table", "That is another product than {}.", NULL},
    AT(TDB_BEST_OTHER_TYPE) = {"table",
                               "It was tuned for another type, whose configs serve {} too.", NULL},
    AT(TDB_BEST_UNUSABLE) = {"rejected", NULL, describe_unusable},
    AT(TDB_BEST_MEASURED) =
        {"problem", "This problem was measured, so its fastest configs are listed, best first.",
         NULL},
    AT(TDB_BEST_PREDICTED) = {"problem", NULL, describe_predicted},
    AT(TDB_BEST_NEIGHBOUR) = {"neighbour", NULL, describe_neighbour},
    AT(TDB_BEST_LIST_SUBSET) = {"problem", NULL, describe_subset},
    AT(TDB_BEST_LIST_IN_ORDER) = {"pick", NO_TIMINGS "in its own order.", NULL},
    AT(TDB_BEST_LIST_BY_PADDING) = {"pick", NO_TIMINGS "with the least padding first.", NULL},
    AT(TDB_BEST_COVER) = {"problem", NULL, describe_cover},
    AT(TDB_BEST_STARTING_LIST) =
        {"pick",
         "It is a starting list that was never timed. Its order is kept, but configs that lose "
         "over a quarter more than others to padding and idle CUs come last.",
         NULL},
};

const char *tdb_best_describe_step(const tdb_step *step, tdb_buffer *text) {
    return tdb_word_step(&wordings[step->code - TDB_BEST_FIRST_STEP], step, text);
}
