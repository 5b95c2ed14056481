#include "libraries/hipblaslt/tools/trail.h"

#include <inttypes.h>

#include "libraries/hipblaslt/lookup/library.h"
#include "libraries/hipblaslt/tools/names.h"
#include "libraries/sentence.h"

static const char *title_of(bool is_classic) {
    return is_classic ? "rocBLAS" : "hipBLASLt";
}

static void other_caller(const tdb_step *step, tdb_buffer *text) {
    const bool is_classic = step->numbers[0] != 0;
    tdb_buffer_format(text, "No tables of %s are loaded for %s, so %s's answer. %s",
                      title_of(!is_classic), step->words[0], title_of(is_classic),
                      is_classic ? "hipBLASLt itself never uses them."
                                 : "rocBLAS uses them only when it hands a call over.");
}

static void encoding(const tdb_step *step, tdb_buffer *text) {
    const bool is_fnuz = step->numbers[0] == TDB_FP8_FNUZ || step->numbers[0] == TDB_BF8_FNUZ;
    tdb_buffer_format(text, "On %s, 8-bit floats are taken to be in the %s encoding.",
                      step->words[0], is_fnuz ? "fnuz" : "OCP");
}

static void any_multiply(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(text,
                      "The compute type does not say whether the inputs are multiplied as %s or as "
                      "%s, and releases "
                      "differ, so either is accepted.",
                      tdb_trait_type_name(step->numbers[0]), tdb_trait_type_name(step->numbers[1]));
}

static void other_cus(const tdb_step *step, tdb_buffer *text) {
    const tdb_branch *branches = step->source;
    const char *separator = "";
    uint32_t previous = 0;
    tdb_sentence(text, step, "The {w0} tables for ");
    for (const tdb_branch *branch = branches; branch < branches + step->numbers[1]; branch++) {
        const uint32_t cus = branch->members->table->info.cus;
        if (cus != 0 && cus != previous && cus != step->numbers[0]) {
            tdb_buffer_format(text, "%s%" PRIu32, separator, cus);
            separator = " or ";
            previous = cus;
        }
    }
    tdb_sentence(text, step,
                 step->numbers[0] != 0
                     ? " CUs are passed over: this device has {n0}, and only an equal count serves."
                     : " CUs are passed over: no CU count is given. --cus or --gpu gives one.");
}

static void other_chip(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_add_string(text, "The tables for chip id ");
    tdb_write_chips((unsigned)step->numbers[0], ", ", text);
    tdb_buffer_add_string(
        text, step->numbers[1] != 0
                  ? " are passed over: this device's is "
                  : " are passed over: without --chip-id, this device's is taken to be ");
    tdb_write_chips(step->numbers[1] != 0 ? (unsigned)step->numbers[1] : 1, "", text);
    tdb_buffer_add_letter(text, '.');
}

static void hardware(const tdb_step *step, tdb_buffer *text) {
    const unsigned chips = (unsigned)step->numbers[1];
    const unsigned own_chip = (unsigned)step->numbers[3];
    if (step->numbers[0] != 0) {
        tdb_sentence(text, step, "Trying the {w0} tables for {n0} CUs");
    } else if (step->numbers[2] != 0 && step->numbers[4] == 0) {
        tdb_sentence(
            text, step,
            "No table was tuned for {n2} CUs. Trying the generic {w0} tables, for any count");
    } else {
        tdb_sentence(text, step, "Trying the generic {w0} tables, for any CU count");
    }
    if (chips != 0) {
        tdb_buffer_add_string(text, " and chip id ");
        tdb_write_chips(chips, ", ", text);
    }
    if (chips != 0 && (chips & own_chip) == 0) {
        tdb_buffer_add_string(text, own_chip != 0 ? ", to which every id falls back"
                                                  : ", which is assumed without --chip-id");
    }
    tdb_buffer_add_letter(text, '.');
}

static void no_type(const tdb_step *step, tdb_buffer *text) {
    const int64_t *numbers = step->numbers;
    tdb_buffer_format(
        text, "None of them is for %c%c with %s times %s giving %s.%s", "NTC"[numbers[0]],
        "NTC"[numbers[1]], tdb_trait_type_name(numbers[2]), tdb_trait_type_name(numbers[3]),
        tdb_trait_type_name(numbers[4]),
        numbers[0] == 2 || numbers[1] == 2
            ? " C never falls back to T; `tunedb logic derive` writes the files for it."
            : "");
}

static void other_type(const tdb_step *step, tdb_buffer *text) {
    tdb_sentence(text, step, "{w0} is passed over: ");
    tdb_describe_mismatch(step, text);
    tdb_buffer_add_letter(text, '.');
}

static void switched_off(const tdb_step *step, tdb_buffer *text) {
    static const char *const sentences[] = {
        [TDB_FOR_ANY_CALL] = "{w0} is passed over, as TENSILE_PREDICTION_LIB is set.",
        [TDB_FOR_STREAM_K] =
            "{w0} is passed over: Stream-K tables need TENSILE_SOLUTION_SELECTION_METHOD=2.",
        [TDB_FOR_ALTERNATE_FP16] =
            "{w0} is passed over: it is for calls that ask for the alternate fp16."};
    tdb_sentence(text, step,
                 sentences[tdb_smaller((size_t)step->numbers[0], TDB_FOR_ALTERNATE_FP16)]);
}

static void no_row(const tdb_step *step, tdb_buffer *text) {
    const char *pattern = "{w0} gives nothing, as every solution that it matched is rejected.";
    if (step->numbers[0] == TDB_FREE_SIZE) {
        pattern =
            "{w0} has no table and never answers; its solutions can only be asked for by index.";
    } else if (step->numbers[1] == 0) {
        pattern = "{w0} has no rows.";
    } else if (step->numbers[2] == 0 && step->numbers[0] == TDB_EQUALITY) {
        pattern = "{w0} serves only its {n1} size{s1}, and does not have this one.";
    } else if (step->numbers[2] == 0) {
        pattern = "{w0} has {n1} row{s1}, and none holds this size.";
    }
    tdb_sentence(text, step, pattern);
}

static void model_decides(const tdb_step *step, tdb_buffer *text) {
    tdb_sentence(text, step,
                 step->numbers[0] == TDB_PREDICTION
                     ? "{w0} ranks {n1} solution{s1} by a model of the hardware, which tunedb does "
                       "not have. "
                     : "{w0} goes by a distance that tunedb does not compute. ");
    tdb_buffer_add_string(text, step->numbers[2] > 0
                                    ? "It would give the further candidates."
                                    : "It decides; what later tables offer is only a fallback.");
}

static void folded(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(
        text,
        "The search has met a row of batch 1, so it starts again with the batch of %" PRId64
        " folded into %s, which becomes %" PRId64 ".",
        step->numbers[0], tdb_column_name(step->numbers[1]), step->numbers[2]);
}

static void rejected(const tdb_step *step, tdb_buffer *text) {
    tdb_sentence(text, step, step->numbers[5] != 0 ? "In {w0}, solution " : "Solution ");
    tdb_sentence(text, step, "{n0}, of row {n1}, is rejected: ");
    tdb_describe_verdict((tdb_verdict){(tdb_rejection)step->numbers[2], (uint32_t)step->numbers[3],
                                       step->numbers[4]},
                         text);
    tdb_buffer_add_letter(text, '.');
}

static void found(const tdb_step *step, tdb_buffer *text) {
    const int64_t kind = step->numbers[0];
    if (step->numbers[4] > 0 || step->numbers[5] != 0) {
        tdb_sentence(text, step,
                     step->numbers[5] != 0 ? "{w0} offers {n3} candidate{s3} as a fallback."
                                           : "{w0} adds {n3} candidate{s3}.");
        return;
    }
    tdb_sentence(text, step, "{w0} answers from its {n1} row{s1}");
    if (kind == TDB_GRID_BASED) {
        tdb_buffer_add_string(
            text, step->numbers[2] != 0
                      ? ", by kd-tree: the nearest cell that is at least as large in M and N, then "
                        "the nearest K"
                      : ": it rounds M up, then N, then the batch, and takes the nearest K");
    } else if (tdb_kind_is_distance((unsigned)kind)) {
        tdb_buffer_format(text, ", by the least %s distance in M, N and K",
                          tdb_kind_name((unsigned)kind));
    }
    tdb_buffer_add_letter(text, '.');
}

static void winning_row(const tdb_step *step, tdb_buffer *text) {
    const tdb_logic_row *range = step->source;
    tdb_sentence(text, step, "Row {n0} wins, with solution {n2}. It is on line {n1} of {w0}");
    for (int64_t column = 0; range != NULL && column < TDB_LOGIC_COLUMNS; column++) {
        const int64_t *ends = &range->size[2 * column];
        tdb_buffer_format(
            text, "%s %s%s%" PRId64, column == 0 ? ", and holds" : ",", tdb_column_name(column),
            ends[0] == ends[1] && ends[0] != -1 ? "=" : " from ", ends[0] > 0 ? ends[0] : 0);
        if (ends[1] != -1 && ends[1] != ends[0]) {
            tdb_buffer_format(text, " to %" PRId64, ends[1]);
        }
    }
    tdb_buffer_add_letter(text, '.');
}

static void write_gap(int64_t asked, int64_t tuned, tdb_buffer *text) {
    tdb_buffer_format(text, " %" PRId64 " %s", asked > tuned ? asked - tuned : tuned - asked,
                      asked > tuned ? "larger" : "smaller");
    if (tuned > 0) {
        tdb_buffer_add_string(text, " (x");
        tdb_buffer_add_fixed(
            text, (double)asked / (double)tuned < 1e12 ? (double)asked / (double)tuned : 1e12, 2);
        tdb_buffer_add_letter(text, ')');
    }
}

static void distance(const tdb_step *step, tdb_buffer *text) {
    const tdb_gemm *gemm = &((const tdb_problem *)step->source)->gemm;
    const int64_t asked[] = {gemm->m, gemm->n, gemm->g, gemm->blas.zero_alpha ? 0 : gemm->k};
    tdb_sentence(text, step, "That row was tuned for M={n0} N={n1} batch={n2} K={n3}");
    bool differs = false;
    for (int64_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
        if (asked[column] != step->numbers[column]) {
            tdb_buffer_format(text, differs ? ", %s" : ". The request's %s is",
                              tdb_column_name(column));
            write_gap(asked[column], step->numbers[column], text);
            differs = true;
        }
    }
    tdb_buffer_add_string(text, differs ? "." : ", which is this size.");
}

static void assumed(const tdb_step *step, tdb_buffer *text) {
    static const char *const assumptions[] = {"packed leading dimensions", "an ample workspace",
                                              "deterministic mode off"};
    const char *separator = "Assumed: ";
    for (size_t each = 0; each < TDB_COUNT(assumptions); each++) {
        if (step->numbers[each] != 0) {
            tdb_buffer_format(text, "%s%s", separator, assumptions[each]);
            separator = ", ";
        }
    }
    tdb_buffer_format(text, "%sa lazily loaded build of these files.", separator);
}

static const tdb_step_wording wordings[TDB_HIPBLASLT_STEP_COUNT] = {
    [TDB_HIPBLASLT_NO_GEMM] = {"abort",
                               "Logic files are for BLAS's GEMM, and have nothing for a {w0}.",
                               NULL},
    [TDB_HIPBLASLT_OTHER_CALLER] = {"assumption", NULL, other_caller},
    [TDB_HIPBLASLT_TABLE_ONLY] =
        {"assumption", "Only {w0} is searched, with no conditions of device, type or solution.",
         NULL},
    [TDB_HIPBLASLT_ZERO_ALPHA] = {"problem", "Alpha is 0, so selection takes K to be 0.", NULL},
    [TDB_HIPBLASLT_ENCODING] = {"assumption", NULL, encoding},
    [TDB_HIPBLASLT_ANY_MULTIPLY] = {"assumption", NULL, any_multiply},
    [TDB_HIPBLASLT_NO_ARCH] = {"device",
                               "There are no tables for {w0}, and no other arch's can serve it.",
                               NULL},
    [TDB_HIPBLASLT_OTHER_CUS] = {"device", NULL, other_cus},
    [TDB_HIPBLASLT_OTHER_CHIP] = {"device", NULL, other_chip},
    [TDB_HIPBLASLT_HARDWARE] = {"device", NULL, hardware},
    [TDB_HIPBLASLT_NO_TYPE] = {"table", NULL, no_type},
    [TDB_HIPBLASLT_OTHER_TYPE] = {"table", NULL, other_type},
    [TDB_HIPBLASLT_SWITCHED_OFF] = {"table", NULL, switched_off},
    [TDB_HIPBLASLT_TIE] = {"assumption",
                           "{w1} serves this type too, and the two are a tie. A build takes "
                           "whichever it loads first; tunedb goes by path.",
                           NULL},
    [TDB_HIPBLASLT_POOL] = {"table", "{w0} pools the rows of {n0} files.", NULL},
    [TDB_HIPBLASLT_NO_ROW] = {"table", NULL, no_row},
    [TDB_HIPBLASLT_MODEL_DECIDES] = {"table", NULL, model_decides},
    [TDB_HIPBLASLT_FOLDED] = {"search", NULL, folded},
    [TDB_HIPBLASLT_KD_CRASH] = {"defect",
                                "The kd-tree of {w0} leads to the cell M={n0} N={n1}, which has no "
                                "batch-1 row. That is a defect of the table, on which hipBLASLt "
                                "can crash. The hierarchical search answers in its place.",
                                NULL},
    [TDB_HIPBLASLT_KD_OVERFLOW] =
        {"defect",
         "A size overflows the 32 bits of the kd-tree of {w0}, whose answer is then undefined. The "
         "hierarchical search answers in its place.",
         NULL},
    [TDB_HIPBLASLT_KD_EMPTY] =
        {"search", "The kd-tree gives no accepted solution, so the hierarchical search takes over.",
         NULL},
    [TDB_HIPBLASLT_REJECTED] = {"rejected", NULL, rejected},
    [TDB_HIPBLASLT_MORE_REJECTED] = {"rejected", "More of this table's solutions are rejected.",
                                     NULL},
    [TDB_HIPBLASLT_FOUND] = {"table", NULL, found},
    [TDB_HIPBLASLT_ROW] = {"row", NULL, winning_row},
    [TDB_HIPBLASLT_DISTANCE] = {"distance", NULL, distance},
    [TDB_HIPBLASLT_ESTIMATED] = {"assumption",
                                 "Solution {n0} has conditions that its file does not settle, so "
                                 "its acceptance is an estimate.",
                                 NULL},
    [TDB_HIPBLASLT_ASSUMED_CUS] =
        {"assumption", "Solution {n0} depends on the CU count, which is taken to be {n1}.", NULL},
    [TDB_HIPBLASLT_RETRY_F32] =
        {"retry", "Nothing was found for xf32, so the request is repeated as plain f32.", NULL},
    [TDB_HIPBLASLT_ASSUMED] = {"assumption", NULL, assumed},
};

const char *tdb_hipblaslt_describe_step(const tdb_step *step, tdb_buffer *text) {
    return tdb_word_step(&wordings[step->code], step, text);
}

static bool is_undefined(const tdb_answer *answer) {
    for (size_t position = 0; position < tdb_smaller(answer->step_count, answer->step_capacity);
         position++) {
        const uint32_t code = answer->steps[position].code;
        if (code == TDB_HIPBLASLT_KD_CRASH || code == TDB_HIPBLASLT_KD_OVERFLOW) {
            return true;
        }
    }
    return false;
}

void tdb_hipblaslt_describe_answer(const tdb_answer *answer, tdb_buffer *text) {
    const char *title = title_of(tdb_same(answer->policy, tdb_hipblaslt_policy(true)));
    const tdb_table_row *row = &answer->row;
    if (answer->match == TDB_MATCH_NONE) {
        tdb_buffer_format(text, "%s would find no kernel for this problem.", title);
        return;
    }
    if (answer->match == TDB_MATCH_UNDETERMINED) {
        tdb_buffer_format(text, "%s would choose from %s, by a rule that tunedb does not model.",
                          title, answer->table->name);
        return;
    }
    tdb_buffer_format(text,
                      is_undefined(answer)
                          ? "%s's kd-tree is undefined here, and can crash. Without it, it"
                          : "%s",
                      title);
    tdb_buffer_format(text, " would run solution %" PRId64 " of %s, %s", answer->pick_index,
                      answer->table->name, answer->borrowed ? "a borrowed table, " : "");
    if (answer->match == TDB_MATCH_EXACT) {
        tdb_buffer_add_string(text, row->m != 0 ? "tuned for this size."
                                                : "tuned for a range that holds this size.");
    } else {
        tdb_buffer_format(text, "tuned for m=%" PRId64 " n=%" PRId64 " k=%" PRId64, row->m, row->n,
                          row->k);
        tdb_buffer_format(text, row->g != 1 ? " g=%" PRId64 "." : ".", row->g);
    }
}
