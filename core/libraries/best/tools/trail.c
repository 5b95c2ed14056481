#include "libraries/best/tools/trail.h"

#include "libraries/best/lookup/measured.h"
#include "libraries/sentence.h"
#include "workloads/short_form.h"

static void describe_no_table(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(text, "There is no table for %s %s",
                      tdb_operation_name((tdb_operation)step->numbers[0]),
                      tdb_type_name((tdb_type)step->numbers[1]));
    tdb_sentence(text, step,
                 step->numbers[2] > 0
                     ? " whose configs {w0} can run: {n2} of other hardware cannot serve it."
                     : ".");
}

static void describe_own_arch(const tdb_step *step, tdb_buffer *text) {
    const int64_t table_cus = step->numbers[0];
    const int64_t device_cus = step->numbers[1];
    tdb_sentence(text, step,
                 step->numbers[2] > 0 ? "{w0} has {n2} problem{s2} measured on this arch"
                                      : "{w0} is this arch's list");
    if (table_cus != 0) {
        tdb_sentence(text, step, ", with {n0} CU{s0}");
    }
    tdb_sentence(text, step, step->words[1][0] != '\0' ? " ({w1})." : ".");
    if (device_cus != 0 && device_cus != table_cus) {
        tdb_sentence(text, step, " None was tuned for {n1} CU{s1}.");
    }
}

static void describe_other_arch(const tdb_step *step, tdb_buffer *text) {
    const tdb_matrix_unit unit = (tdb_matrix_unit)step->numbers[0];
    tdb_sentence(text, step, "{w1} has no such table. Of those for waves of {n1} and ");
    tdb_buffer_add_string(text,
                          unit == TDB_UNIT_NONE ? "no matrix units" : tdb_matrix_unit_name(unit));
    tdb_sentence(text, step,
                 ", {w0} is of the nearest generation, with discrete GPUs before integrated ones.");
}

static void describe_other_type(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(text, "It was tuned for another type, whose configs serve %s too.",
                      tdb_type_name((tdb_type)step->numbers[0]));
}

static void describe_neighbour(const tdb_step *step, tdb_buffer *text) {
    const tdb_measured *measured = step->source;
    const tdb_timings timings = tdb_measured_timings(measured, (size_t)step->numbers[0]);
    const double best = tdb_timing_at(timings, 0).tflops;
    const double picked = tdb_timing_of(timings, (uint32_t)step->numbers[2]);
    tdb_problem problem;
    tdb_measured_problem(measured, (size_t)step->numbers[0], &problem);
    tdb_buffer_add_string(text, "On ");
    tdb_short_form_write(&problem, text);
    tdb_sentence(text, step, " (weight {n1}%), the pick ");
    if (picked == 0) {
        tdb_buffer_add_string(text, "has no timing.");
    } else {
        tdb_buffer_format(text, "reached %.4g TFLOP/s, %.1f%% of the best.", picked,
                          100 * picked / best);
    }
}

static void describe_list(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_add_string(text, "It holds no timings, so the configs that can run are listed ");
    tdb_buffer_add_string(text,
                          step->numbers[0] ? "with the least padding first." : "in its own order.");
}

#define AT(code) [(code)-TDB_BEST_FIRST_STEP]

static const tdb_step_wording wordings[TDB_BEST_STEP_END - TDB_BEST_FIRST_STEP] = {
    AT(TDB_BEST_NO_TABLE) = {"abort", NULL, describe_no_table},
    AT(TDB_BEST_OWN_ARCH) = {"table", NULL, describe_own_arch},
    AT(TDB_BEST_OTHER_ARCH) = {"table", NULL, describe_other_arch},
    AT(TDB_BEST_OTHER_PRODUCT) = {"table", "That is another product than {w0}.", NULL},
    AT(TDB_BEST_OTHER_TYPE) = {"table", NULL, describe_other_type},
    AT(TDB_BEST_UNUSABLE) = {"rejected", "Left out, as {w0} cannot run them: {n0} config{s0}.",
                             NULL},
    AT(TDB_BEST_MEASURED) =
        {"problem", "This problem was measured, so its fastest configs are listed, best first.",
         NULL},
    AT(TDB_BEST_PREDICTED) =
        {"problem",
         "This problem was not measured. The predictor ranks a pool of {n0} config{s0} by {n1} "
         "similar problem{s1}, allowing for padding and for how the tiles fill the CUs. Each later "
         "candidate is the best hedge against those before it.",
         NULL},
    AT(TDB_BEST_NEIGHBOUR) = {"neighbour", NULL, describe_neighbour},
    AT(TDB_BEST_LIST_SUBSET) = {"problem",
                                "Its problem map has this problem, with {n0} config{s0}.", NULL},
    AT(TDB_BEST_LIST) = {"pick", NULL, describe_list},
    AT(TDB_BEST_COVER) = {"problem",
                          "The candidates are {n0} of the {n1} config{s1} of its set cover.", NULL},
    AT(TDB_BEST_STARTING_LIST) =
        {"pick",
         "It is a starting list that was never timed. Its order is kept, but configs that lose "
         "over a quarter more than others to padding and idle CUs come last.",
         NULL},
};

const char *tdb_best_describe_step(const tdb_step *step, tdb_buffer *text) {
    return tdb_word_step(&wordings[step->code - TDB_BEST_FIRST_STEP], step, text);
}
