/* The words of hipBLASLt's steps and answers. */
#include "libraries/hipblaslt/tools/trail.h"

#include <inttypes.h>

#include "libraries/hipblaslt/lookup/library.h"
#include "libraries/hipblaslt/tools/names.h"
#include "libraries/hipblaslt/tools/override_trail.h"
#include "libraries/hipblaslt/tools/reasons.h"
#include "libraries/sentence.h"

static const char *title_of(bool is_classic) {
    return is_classic ? "rocBLAS" : "hipBLASLt";
}

static void other_caller(const tdb_step *step, tdb_buffer *text) {
    const tdb_other_caller_step other = TDB_STEP_DETAILS(tdb_other_caller_step, step);
    const bool is_classic = other.uses_classic_tables;
    tdb_buffer_format(text, "No tables of %s are loaded for %s, so %s's answer. %s",
                      title_of(!is_classic), other.arch, title_of(is_classic),
                      is_classic ? "hipBLASLt itself never uses them."
                                 : "rocBLAS uses them only when it hands a call over.");
}

static void encoding(const tdb_step *step, tdb_buffer *text) {
    const tdb_encoding_step settled = TDB_STEP_DETAILS(tdb_encoding_step, step);
    const bool is_fnuz = settled.type == TDB_FP8_FNUZ || settled.type == TDB_BF8_FNUZ;
    tdb_buffer_format(text, "On %s, 8-bit floats are taken to be in the %s encoding.", settled.arch,
                      is_fnuz ? "fnuz" : "OCP");
}

static void any_multiply(const tdb_step *step, tdb_buffer *text) {
    const tdb_any_multiply_step inputs = TDB_STEP_DETAILS(tdb_any_multiply_step, step);
    tdb_buffer_format(text,
                      "The compute type does not say whether the inputs are multiplied as %s or as "
                      "%s, and releases differ, so either is accepted.",
                      tdb_trait_type_name(inputs.type_a), tdb_trait_type_name(inputs.type_b));
}

static void other_cus(const tdb_step *step, tdb_buffer *text) {
    const tdb_other_cus_step other = TDB_STEP_DETAILS(tdb_other_cus_step, step);
    const char *separator = "";
    uint32_t previous = 0;
    tdb_buffer_format(text, "The %s tables for ", other.branches->members->table->info.arch);
    for (uint32_t branch = 0; branch < other.branch_count; branch++) {
        const uint32_t cus = other.branches[branch].members->table->info.cus;
        if (cus != 0 && cus != previous && cus != other.device_cus) {
            tdb_buffer_format(text, "%s%u", separator, cus);
            separator = " or ";
            previous = cus;
        }
    }
    tdb_buffer_add_string(text, " CUs are passed over: ");
    if (other.device_cus != 0) {
        tdb_buffer_format(text, "this device has %u, and only an equal count serves.",
                          other.device_cus);
    } else {
        tdb_buffer_add_string(text, "no CU count is given. --cus or --gpu gives one.");
    }
}

static void other_chip(const tdb_step *step, tdb_buffer *text) {
    const tdb_hardware_step other = TDB_STEP_DETAILS(tdb_hardware_step, step);
    tdb_buffer_add_string(text, "The tables for chip id ");
    tdb_write_chips(other.table_chips, ", ", text);
    tdb_buffer_add_string(
        text, other.device_chip != 0
                  ? " are passed over: this device's is "
                  : " are passed over: without --chip-id, this device's is taken to be ");
    tdb_write_chips(other.device_chip != 0 ? other.device_chip : 1, "", text);
    tdb_buffer_add_letter(text, '.');
}

static void hardware(const tdb_step *step, tdb_buffer *text) {
    const tdb_hardware_step tried = TDB_STEP_DETAILS(tdb_hardware_step, step);
    if (tried.table_cus != 0) {
        tdb_buffer_format(text, "Trying the %s tables for %u CUs", tried.arch, tried.table_cus);
    } else if (tried.device_cus != 0 && !tried.has_own_tables) {
        tdb_buffer_format(
            text, "No table was tuned for %u CUs. Trying the generic %s tables, for any count",
            tried.device_cus, tried.arch);
    } else {
        tdb_buffer_format(text, "Trying the generic %s tables, for any CU count", tried.arch);
    }
    if (tried.table_chips != 0) {
        tdb_buffer_add_string(text, " and chip id ");
        tdb_write_chips(tried.table_chips, ", ", text);
    }
    if (tried.table_chips != 0 && (tried.table_chips & tried.device_chip) == 0) {
        tdb_buffer_add_string(text, tried.device_chip != 0
                                        ? ", to which every id falls back"
                                        : ", which is assumed without --chip-id");
    }
    tdb_buffer_add_letter(text, '.');
}

static void no_type(const tdb_step *step, tdb_buffer *text) {
    const tdb_no_type_step asked = TDB_STEP_DETAILS(tdb_no_type_step, step);
    const char letter_a = "NTC"[asked.operation_a];
    const char letter_b = "NTC"[asked.operation_b];
    tdb_buffer_format(text, "None of them is for %c%c with %s times %s giving %s.", letter_a,
                      letter_b, tdb_trait_type_name(asked.type_a),
                      tdb_trait_type_name(asked.type_b), tdb_trait_type_name(asked.type_d));
    if ((letter_a == 'C' || letter_b == 'C') && !asked.is_installed) {
        tdb_buffer_add_string(
            text, " C never falls back to T; `tunedb logic derive` writes the files for it.");
    }
}

static void other_type(const tdb_step *step, tdb_buffer *text) {
    const tdb_other_type_step mismatch = TDB_STEP_DETAILS(tdb_other_type_step, step);
    tdb_buffer_format(text, "%s is passed over: ", mismatch.table);
    tdb_describe_mismatch(&mismatch, text);
    tdb_buffer_add_letter(text, '.');
}

static void switched_off(const tdb_step *step, tdb_buffer *text) {
    static const char *const reasons[] = {
        [TDB_FOR_ANY_CALL] = ", as TENSILE_PREDICTION_LIB is set",
        [TDB_FOR_STREAM_K] = ": Stream-K tables need TENSILE_SOLUTION_SELECTION_METHOD=2",
        [TDB_FOR_ALTERNATE_FP16] = ": it is for calls that ask for the alternate fp16"};
    const tdb_switched_off_step off = TDB_STEP_DETAILS(tdb_switched_off_step, step);
    tdb_buffer_format(text, "%s is passed over%s.", off.table,
                      reasons[tdb_smaller(off.purpose, TDB_FOR_ALTERNATE_FP16)]);
}

static void pool(const tdb_step *step, tdb_buffer *text) {
    const tdb_searched_step searched = TDB_STEP_DETAILS(tdb_searched_step, step);
    tdb_buffer_format(text, "%s pools the rows of %u files.", searched.table, searched.files);
}

static void no_row(const tdb_step *step, tdb_buffer *text) {
    const tdb_searched_step searched = TDB_STEP_DETAILS(tdb_searched_step, step);
    tdb_buffer_add_string(text, searched.table);
    if (searched.kind == TDB_FREE_SIZE) {
        tdb_buffer_add_string(
            text, " has no table and never answers; its solutions can only be asked for by index.");
    } else if (searched.rows == 0) {
        tdb_buffer_add_string(text, " has no rows.");
    } else if (searched.rejected > 0) {
        tdb_buffer_add_string(text,
                              " gives nothing, as every solution that it matched is rejected.");
    } else if (searched.kind == TDB_EQUALITY) {
        tdb_buffer_format(text, " serves only its %u size%s, and does not have this one.",
                          TDB_COUNTED(searched.rows));
    } else {
        tdb_buffer_format(text, " has %u row%s, and none holds this size.",
                          TDB_COUNTED(searched.rows));
    }
}

static void model_decides(const tdb_step *step, tdb_buffer *text) {
    const tdb_searched_step searched = TDB_STEP_DETAILS(tdb_searched_step, step);
    if (searched.kind == TDB_PREDICTION) {
        tdb_buffer_format(
            text, "%s ranks %u solution%s by a model of the hardware, which tunedb does not have. ",
            searched.table, TDB_COUNTED(searched.accepted));
    } else {
        tdb_buffer_format(text, "%s goes by a distance that tunedb does not compute. ",
                          searched.table);
    }
    tdb_buffer_add_string(text, searched.earlier_candidates > 0
                                    ? "It would give the further candidates."
                                    : "It decides; what later tables offer is only a fallback.");
}

static void folded(const tdb_step *step, tdb_buffer *text) {
    const tdb_folded_step fold = TDB_STEP_DETAILS(tdb_folded_step, step);
    tdb_buffer_format(
        text,
        "The search has met a row of batch 1, so it starts again with the batch of %" PRId64
        " folded into %s, which becomes %" PRId64 ".",
        fold.batch, tdb_column_name(fold.column), fold.new_size);
}

static void kd_crash(const tdb_step *step, tdb_buffer *text) {
    const tdb_kd_crash_step cell = TDB_STEP_DETAILS(tdb_kd_crash_step, step);
    tdb_buffer_format(text,
                      "The kd-tree of %s leads to the cell M=%" PRId64 " N=%" PRId64
                      ", which has no batch-1 row. That is a defect of the table, on which "
                      "hipBLASLt can crash. The hierarchical search answers in its place.",
                      cell.table, cell.m, cell.n);
}

static void rejected(const tdb_step *step, tdb_buffer *text) {
    const tdb_rejected_solution_step solution = TDB_STEP_DETAILS(tdb_rejected_solution_step, step);
    if (solution.is_first) {
        tdb_buffer_format(text, "In %s, %s ", solution.table,
                          solution.is_installed ? "entry" : "solution");
    } else {
        tdb_buffer_add_string(text, solution.is_installed ? "Entry " : "Solution ");
    }
    tdb_buffer_format(text, "%u, of row %u, is rejected: ", solution.solution, solution.row);
    tdb_describe_verdict(solution.verdict, text);
    tdb_buffer_add_letter(text, '.');
}

static void found(const tdb_step *step, tdb_buffer *text) {
    const tdb_searched_step searched = TDB_STEP_DETAILS(tdb_searched_step, step);
    if (searched.earlier_candidates > 0 || searched.is_fallback) {
        tdb_buffer_format(text,
                          searched.is_fallback ? "%s offers %u candidate%s as a fallback."
                                               : "%s adds %u candidate%s.",
                          searched.table, TDB_COUNTED(searched.accepted));
        return;
    }
    tdb_buffer_format(text, "%s answers from its %u row%s", searched.table,
                      TDB_COUNTED(searched.rows));
    if (searched.kind == TDB_GRID_BASED) {
        tdb_buffer_add_string(
            text, searched.used_kd_tree
                      ? ", by kd-tree: the nearest cell that is at least as large in M and N, then "
                        "the nearest K"
                      : ": it rounds M up, then N, then the batch, and takes the nearest K");
    } else if (tdb_kind_is_distance(searched.kind)) {
        tdb_buffer_format(text, ", by the least %s distance in M, N and K",
                          tdb_kind_name(searched.kind));
    }
    tdb_buffer_add_letter(text, '.');
}

static void winning_row(const tdb_step *step, tdb_buffer *text) {
    const tdb_winning_row_step winner = TDB_STEP_DETAILS(tdb_winning_row_step, step);
    if (winner.line > 0) {
        tdb_buffer_format(text, "Row %u wins, with solution %u. It is on line %" PRId64 " of %s",
                          winner.row, winner.solution, winner.line, winner.origin);
    } else {
        tdb_buffer_format(text, "Row %u wins, with entry %u. It is in %s", winner.row,
                          winner.solution, winner.origin);
    }
    for (int64_t column = 0; winner.range != NULL && column < TDB_LOGIC_COLUMNS; column++) {
        const int64_t *ends = &winner.range->size[2 * column];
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
    const tdb_distance_step row = TDB_STEP_DETAILS(tdb_distance_step, step);
    const tdb_gemm *gemm = &row.problem->gemm;
    const int64_t asked[] = {gemm->m, gemm->n, gemm->g, gemm->blas.zero_alpha ? 0 : gemm->k};
    tdb_buffer_add_string(text, "That row was tuned for");
    for (int64_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
        tdb_buffer_format(text, " %s=%" PRId64, tdb_column_name(column), row.tuned[column]);
    }
    bool differs = false;
    for (int64_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
        if (asked[column] != row.tuned[column]) {
            tdb_buffer_format(text, differs ? ", %s" : ". The request's %s is",
                              tdb_column_name(column));
            write_gap(asked[column], row.tuned[column], text);
            differs = true;
        }
    }
    tdb_buffer_add_string(text, differs ? "." : ", which is this size.");
}

static void estimated(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(text,
                      "Solution %u has conditions that its file does not settle, so its "
                      "acceptance is an estimate.",
                      TDB_STEP_DETAILS(tdb_uncertain_solution_step, step).solution);
}

static void assumed_cus(const tdb_step *step, tdb_buffer *text) {
    const tdb_uncertain_solution_step taken = TDB_STEP_DETAILS(tdb_uncertain_solution_step, step);
    tdb_buffer_format(text, "Solution %u depends on the CU count, which is taken to be %u.",
                      taken.solution, taken.assumed_cus);
}

static void assumed(const tdb_step *step, tdb_buffer *text) {
    const tdb_assumed_step call = TDB_STEP_DETAILS(tdb_assumed_step, step);
    tdb_buffer_format(text, "Assumed: %s%s%sa lazily loaded build of these files.",
                      call.is_packed ? "packed leading dimensions, " : "",
                      call.has_ample_workspace ? "an ample workspace, " : "",
                      call.allows_atomics ? "deterministic mode off, " : "");
}

static void no_master(const tdb_step *step, tdb_buffer *text) {
    const tdb_obstacle_step missing = TDB_STEP_DETAILS(tdb_obstacle_step, step);
    tdb_buffer_format(text, "The installed %s has no TensileLibrary_lazy_%s.dat. %s.",
                      title_of(missing.is_classic), missing.file,
                      tdb_describe_loss(true, missing.is_classic));
}

static void closed_gate(const tdb_step *step, tdb_buffer *text) {
    const tdb_closed_gate_step gate = TDB_STEP_DETAILS(tdb_closed_gate_step, step);
    tdb_buffer_format(text, "%s is passed over: ", gate.file);
    if (gate.verdict.rejection == TDB_REJECT_CONDITION + TDB_TRAIT_SERVES) {
        tdb_describe_mismatch(&(tdb_other_type_step){.trait = gate.verdict.index,
                                                     .offered = (uint8_t)gate.verdict.bound,
                                                     .asked = gate.asked},
                              text);
    } else if (gate.verdict.rejection == TDB_REJECT_CONDITION + TDB_BIAS_TYPE_IN) {
        tdb_describe_mismatch(
            &(tdb_other_type_step){.trait = TDB_TRAIT_BIAS_SOURCE,
                                   .offered_bias_types = (uint32_t)gate.verdict.bound,
                                   .asked_bias_type = gate.asked},
            text);
    } else {
        tdb_describe_verdict(gate.verdict, text);
    }
    tdb_buffer_add_letter(text, '.');
}

static void unknown(const tdb_step *step, tdb_buffer *text) {
    const tdb_obstacle_step met = TDB_STEP_DETAILS(tdb_obstacle_step, step);
    tdb_buffer_format(text, "In %s the search meets the %s '%s', which tunedb does not model. %s",
                      met.file, step->code == TDB_HIPBLASLT_UNKNOWN_NODE ? "node" : "predicate",
                      met.name,
                      met.has_pick ? "The further candidates depend on it."
                                   : "The pick depends on it; any candidates are only a fallback.");
}

static void unreadable(const tdb_step *step, tdb_buffer *text) {
    const tdb_obstacle_step met = TDB_STEP_DETAILS(tdb_obstacle_step, step);
    tdb_buffer_format(text, "The search %sneeds %s, but %s. %s.",
                      met.has_pick ? "for more candidates " : "", met.file, met.name,
                      tdb_describe_loss(met.is_master, met.is_classic));
}

static void untuned(const tdb_step *step, tdb_buffer *text) {
    const tdb_untuned_step fill = TDB_STEP_DETAILS(tdb_untuned_step, step);
    tdb_buffer_format(
        text,
        "%s, so hipBLASLt turns to all solutions of this type. The problem suits %u%s, "
        "which it takes in the order of their addresses in memory.",
        fill.earlier_candidates > 0 ? "The tables leave the list short" : "No table answers",
        fill.solutions, fill.earlier_candidates > 0 ? " more" : "");
}

static void assumed_call(const tdb_step *step, tdb_buffer *text) {
    const tdb_assumed_call_step call = TDB_STEP_DETAILS(tdb_assumed_call_step, step);
    const size_t start = text->size;
    tdb_buffer_add_string(text,
                          call.is_packed ? "Assumed: packed leading dimensions, " : "Assumed: ");
    if (call.has_default_workspace) {
        const bool is_round = call.workspace % (1 << 20) == 0;
        tdb_buffer_format(text, "a workspace of %" PRIu64 " %s, ",
                          call.workspace >> (is_round ? 20 : 0), is_round ? "MiB" : "bytes");
    }
    if (call.has_default_atomics) {
        tdb_buffer_format(text, "atomics %sallowed, ", call.allows_atomics ? "" : "not ");
    }
    if (call.release != 0) {
        tdb_buffer_format(text, "ROCm %u (the files do not tell; --rocm-release does), ",
                          call.release);
    }
    const bool has_any = text->size - start > strlen("Assumed: ");
    tdb_buffer_format(text, "%sno %soverride file.", has_any ? "and " : "",
                      call.has_overrides ? "other " : "");
}

static const tdb_step_wording wordings[TDB_HIPBLASLT_STEP_COUNT] = {
    [TDB_HIPBLASLT_NO_GEMM] = {"abort",
                               "Logic files are for BLAS's GEMM, and have nothing for a {}.", NULL},
    [TDB_HIPBLASLT_OTHER_CALLER] = {"assumption", NULL, other_caller},
    [TDB_HIPBLASLT_TABLE_ONLY] =
        {"assumption", "Only {} is searched, with no conditions of device, type or solution.",
         NULL},
    [TDB_HIPBLASLT_ZERO_ALPHA] = {"problem", "Alpha is 0, so selection takes K to be 0.", NULL},
    [TDB_HIPBLASLT_ENCODING] = {"assumption", NULL, encoding},
    [TDB_HIPBLASLT_ANY_MULTIPLY] = {"assumption", NULL, any_multiply},
    [TDB_HIPBLASLT_NO_ARCH] = {"device",
                               "There are no tables for {}, and no other arch's can serve it.",
                               NULL},
    [TDB_HIPBLASLT_OTHER_CUS] = {"device", NULL, other_cus},
    [TDB_HIPBLASLT_OTHER_CHIP] = {"device", NULL, other_chip},
    [TDB_HIPBLASLT_HARDWARE] = {"device", NULL, hardware},
    [TDB_HIPBLASLT_NO_TYPE] = {"table", NULL, no_type},
    [TDB_HIPBLASLT_OTHER_TYPE] = {"table", NULL, other_type},
    [TDB_HIPBLASLT_SWITCHED_OFF] = {"table", NULL, switched_off},
    [TDB_HIPBLASLT_TIE] = {"assumption",
                           "{} serves this type too, and the two are a tie. A build takes "
                           "whichever it loads first; tunedb goes by path.",
                           NULL},
    [TDB_HIPBLASLT_POOL] = {"table", NULL, pool},
    [TDB_HIPBLASLT_NO_ROW] = {"table", NULL, no_row},
    [TDB_HIPBLASLT_MODEL_DECIDES] = {"table", NULL, model_decides},
    [TDB_HIPBLASLT_FOLDED] = {"search", NULL, folded},
    [TDB_HIPBLASLT_KD_CRASH] = {"defect", NULL, kd_crash},
    [TDB_HIPBLASLT_KD_OVERFLOW] =
        {"defect",
         "A size overflows the 32 bits of the kd-tree of {}, whose answer is then undefined. The "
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
    [TDB_HIPBLASLT_ESTIMATED] = {"assumption", NULL, estimated},
    [TDB_HIPBLASLT_ASSUMED_CUS] = {"assumption", NULL, assumed_cus},
    [TDB_HIPBLASLT_RETRY_F32] =
        {"retry", "Nothing was found for xf32, so the request is repeated as plain f32.", NULL},
    [TDB_HIPBLASLT_ASSUMED] = {"assumption", NULL, assumed},
    [TDB_HIPBLASLT_NO_MASTER] = {"abort", NULL, no_master},
    [TDB_HIPBLASLT_FALLBACK_TABLES] = {"device",
                                       "Trying the fallback: compiled kernels that are the same "
                                       "for every arch, and tuned for none.",
                                       NULL},
    [TDB_HIPBLASLT_CLOSED_GATE] = {"table", NULL, closed_gate},
    [TDB_HIPBLASLT_UNKNOWN_NODE] = {"table", NULL, unknown},
    [TDB_HIPBLASLT_UNKNOWN_PREDICATE] = {"table", NULL, unknown},
    [TDB_HIPBLASLT_UNREAD] = {"table", "The search needs {}, which was not read.", NULL},
    [TDB_HIPBLASLT_UNREADABLE] = {"abort", NULL, unreadable},
    [TDB_HIPBLASLT_UNTUNED] = {"untuned", NULL, untuned},
    [TDB_HIPBLASLT_DEFAULT_BIAS] = {"assumption",
                                    "The bias has no type, so hipBLASLt takes it to be {}.", NULL},
    [TDB_HIPBLASLT_ASSUMED_CALL] = {"assumption", NULL, assumed_call},
    [TDB_HIPBLASLT_ASSUMED_OPERANDS] =
        {"assumption",
         "That solution depends on alpha, on beta or on C being D. A factor that is not 0 is taken "
         "to be 1 unless beta_value is given, and C to be D unless outofplace is.",
         NULL},
    [TDB_HIPBLASLT_MIXED_SOURCES] = {"assumption",
                                     "Logic files are loaded beside the installed tables, so all "
                                     "are asked in the order that a rebuild would give them.",
                                     NULL},
    [TDB_HIPBLASLT_FORWARDED] = {"forwarded",
                                 "rocBLAS hands this call to hipBLASLt, if it was built with it. "
                                 "--use-hipblaslt 0 shows its own pick.",
                                 NULL},
    [TDB_HIPBLASLT_FORWARDED_UNSEEN] =
        {"forwarded",
         "rocBLAS hands this call to hipBLASLt, if it was built with it, and no tables of that are "
         "loaded for this arch. Its own offer only a fallback; --use-hipblaslt 0 asks them alone.",
         NULL},
    [TDB_HIPBLASLT_HANDED_BACK] = {"retry",
                                   "hipBLASLt finds nothing, so rocBLAS asks its own tables.",
                                   NULL},
    [TDB_HIPBLASLT_GEMV] = {"gemv",
                            "M or N is 1, so from ROCm 7 on rocBLAS may run a gemv and never ask "
                            "its tables. That depends on the entry point and the revision.",
                            NULL},
    [TDB_HIPBLASLT_OVERRIDE] = {"override", NULL, tdb_describe_override_step},
};

const char *tdb_hipblaslt_describe_step(const tdb_step *step, tdb_buffer *text) {
    return tdb_word_step(&wordings[step->code], step, text);
}

static bool has_step(const tdb_answer *answer, uint32_t code) {
    for (size_t position = 0; position < tdb_smaller(answer->step_count, answer->step_capacity);
         position++) {
        if (answer->steps[position].code == code) {
            return true;
        }
    }
    return false;
}

static void describe_tuning(const tdb_answer *answer, tdb_buffer *text) {
    const tdb_table_row *row = &answer->row;
    if (answer->route == TDB_ROUTE_OVERRIDE) {
        tdb_buffer_add_string(text, "which a file of overrides names for this problem.");
    } else if (tdb_is_tuned_file(answer->table->origin)) {
        tdb_buffer_add_string(text, "which an overlay puts first for this size.");
    } else if (answer->route == TDB_ROUTE_FALLBACK) {
        tdb_buffer_add_string(text, "a compiled fallback kernel that was tuned for no GPU.");
    } else if (answer->route == TDB_ROUTE_UNTUNED) {
        tdb_buffer_add_string(text,
                              "untuned: no table has this size, and no other solution suits it.");
    } else if (answer->match == TDB_MATCH_GENERAL) {
        tdb_buffer_add_string(text, "which it has for any size.");
    } else if (answer->match == TDB_MATCH_EXACT) {
        tdb_buffer_add_string(text, row->m != 0 ? "tuned for this size."
                                                : "tuned for a range that holds this size.");
    } else {
        tdb_buffer_format(text, "tuned for m=%" PRId64 " n=%" PRId64 " k=%" PRId64, row->m, row->n,
                          row->k);
        tdb_buffer_format(text, row->g != 1 ? " g=%" PRId64 "." : ".", row->g);
    }
}

static void describe_choice(const tdb_answer *answer, const char *title, tdb_buffer *text) {
    if (answer->route == TDB_ROUTE_OVERRIDE && answer->match != TDB_MATCH_EXACT) {
        tdb_buffer_format(
            text,
            answer->match == TDB_MATCH_NONE
                ? "PyTorch would fail: %s cannot run the solution that its file names."
                : "PyTorch would have %s run a solution that is not in the sources.",
            title);
    } else if (answer->match == TDB_MATCH_NONE) {
        const bool lacks_file =
            has_step(answer, TDB_HIPBLASLT_NO_MASTER) || has_step(answer, TDB_HIPBLASLT_UNREADABLE);
        tdb_buffer_format(text,
                          lacks_file
                              ? "%s would fail: it cannot read a file that this problem needs."
                              : "%s would find no kernel for this problem.",
                          title);
    } else if (answer->match == TDB_MATCH_UNDETERMINED && answer->route == TDB_ROUTE_UNTUNED) {
        tdb_buffer_format(
            text, "%s would run an untuned kernel: one of these %zu, as no table has this size.",
            title, answer->untuned_count);
    } else if (has_step(answer, TDB_HIPBLASLT_FORWARDED_UNSEEN)) {
        tdb_buffer_format(text, "%s would choose from tables that are not loaded.", title);
    } else if (answer->match == TDB_MATCH_UNDETERMINED) {
        tdb_buffer_format(text, "%s would choose from %s, by a rule that tunedb does not model.",
                          title, answer->table->name);
    } else {
        const bool is_undefined =
            has_step(answer, TDB_HIPBLASLT_KD_CRASH) || has_step(answer, TDB_HIPBLASLT_KD_OVERFLOW);
        tdb_buffer_format(
            text,
            is_undefined ? "%s's kd-tree is undefined here, and can crash. Without it, it" : "%s",
            title);
        tdb_buffer_format(text,
                          answer->has_solution_index ? " would run solution index %" PRId64
                                                       ", of %s, %s"
                                                     : " would run solution %" PRId64 " of %s, %s",
                          answer->has_solution_index ? answer->solution_index : answer->pick_index,
                          answer->table->name, answer->borrowed ? "a borrowed table, " : "");
        describe_tuning(answer, text);
    }
}

void tdb_hipblaslt_describe_answer(const tdb_answer *answer, tdb_buffer *text) {
    const bool is_classic = tdb_same(answer->policy, tdb_hipblaslt_policy(true));
    tdb_buffer_add_string(text, answer->is_forwarded ? "rocBLAS would hand the call over. " : "");
    describe_choice(answer, title_of(is_classic && !answer->is_forwarded), text);
    tdb_buffer_add_string(text, answer->may_be_gemv ? " It may run a gemv instead." : "");
}
