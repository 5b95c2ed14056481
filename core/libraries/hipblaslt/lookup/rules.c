/* Judges tables and solutions. A logic file's solution gets the conditions that a build would
 * derive from its values. */
#include "libraries/hipblaslt/lookup/rules.h"

enum {
    DEPTH_OF_A_PART = 32
};

static const tdb_verdict accepted = {TDB_ACCEPTED, 0, 0};

tdb_verdict tdb_judge_file(const tdb_logic_table *file, const tdb_blas_request *request) {
    static const uint8_t no_values[4 * TDB_SOLUTION_VALUE_COUNT] = {0};
    const bool is_foreign =
        file->is_installed && file->header.is_classic && request->foreign_trait != 0;
    if (file->is_installed && !is_foreign) {
        return tdb_judge_conditions((tdb_trial){request, no_values}, file->gate);
    }
    const tdb_trait trait =
        is_foreign ? request->foreign_trait : tdb_request_mismatch(request, &file->header);
    return trait == TDB_TRAIT_COUNT ? accepted
                                    : (tdb_verdict){TDB_REJECT_CONDITION + TDB_TRAIT_SERVES, trait,
                                                    file->header.traits[trait]};
}

static bool has_flag(tdb_trial trial, int64_t flag) {
    return (tdb_trial_value(trial, TDB_SOLUTION_FLAGS) & flag) != 0;
}

/* Whether an operand's tile dimension, and not K, is the contiguous one. */
static bool tile_is_contiguous(tdb_trial trial, tdb_blas_matrix operand) {
    return (trial.request->traits[TDB_TRAIT_OPERATION_A + operand] == 0) ==
           (operand == TDB_MATRIX_A);
}

static tdb_verdict judge_multiples(tdb_trial trial) {
    tdb_verdict verdict = accepted;
    for (unsigned each = 0; each < 3 && verdict.rejection == TDB_ACCEPTED; each++) {
        const int64_t multiple = tdb_trial_value(trial, TDB_SOLUTION_MULTIPLE_M + each);
        if (multiple > 1) {
            verdict = tdb_judge_condition(trial, TDB_SIZE_MULTIPLE, each < 2 ? each : TDB_LOGIC_K,
                                          multiple);
        }
    }
    return verdict;
}

static tdb_verdict judge_sizes(tdb_trial trial) {
    for (tdb_blas_matrix operand = TDB_MATRIX_A; operand <= TDB_MATRIX_B; operand++) {
        const int64_t width = tdb_trial_value(trial, TDB_SOLUTION_READ_WIDTH_A + operand);
        if (tile_is_contiguous(trial, operand) && trial.request->size[operand] < width) {
            return (tdb_verdict){TDB_REJECT_READ_WIDTH, operand, width};
        }
    }
    const int64_t split = tdb_trial_value(trial, TDB_SOLUTION_SPLIT);
    const bool streams = tdb_trial_value(trial, TDB_SOLUTION_STREAM_K) != 0;
    tdb_verdict verdict = accepted;
    if (!streams && has_flag(trial, TDB_ACCUMULATES)) {
        verdict = tdb_judge_condition(trial, TDB_SPLIT_DEPTH, 0, tdb_pair(DEPTH_OF_A_PART, split));
    }
    if (!streams && has_flag(trial, TDB_COUNTS_WORKGROUPS) && verdict.rejection == TDB_ACCEPTED) {
        verdict = tdb_judge_condition(trial, TDB_WORKGROUP_COUNT, 0, split);
    }
    return verdict;
}

static tdb_verdict judge_device(tdb_trial trial) {
    const tdb_verdict verdict =
        tdb_judge_condition(trial, TDB_XCC_SUITS, 0,
                            tdb_pair(tdb_trial_value(trial, TDB_SOLUTION_XCC),
                                     tdb_trial_value(trial, TDB_SOLUTION_XCC_GROUP)));
    const int64_t split = tdb_trial_value(trial, TDB_SOLUTION_SPLIT);
    const bool is_atomic = ((split > 1 || split == -1) && !has_flag(trial, TDB_MULTIPLE_BUFFER)) ||
                           has_flag(trial, TDB_STREAM_K_ATOMIC);
    return is_atomic && verdict.rejection == TDB_ACCEPTED
               ? tdb_judge_condition(trial, TDB_MODE_IS, TDB_MODE_DETERMINISTIC, 0)
               : verdict;
}

/* The lines of a tile of the matrix, and the elements by which its pointer is shifted. */
static int64_t reach_of(tdb_trial trial, tdb_blas_matrix matrix) {
    if (matrix > TDB_MATRIX_B || !tile_is_contiguous(trial, matrix)) {
        const unsigned side = matrix == TDB_MATRIX_A ? TDB_SOLUTION_TILE_M : TDB_SOLUTION_TILE_N;
        return tdb_pair(tdb_trial_value(trial, side), 0);
    }
    const int64_t width = tdb_trial_value(trial, TDB_SOLUTION_READ_WIDTH_A + matrix);
    const bool shifts =
        width > 0 && tdb_trial_value(trial, TDB_SOLUTION_MULTIPLE_M + matrix) < width;
    return tdb_pair(tdb_trial_value(trial, TDB_SOLUTION_DEPTH), shifts ? width : 0);
}

static tdb_verdict judge_offsets(tdb_trial trial) {
    tdb_verdict verdict = accepted;
    for (tdb_blas_matrix matrix = TDB_MATRIX_A;
         matrix < TDB_MATRIX_COUNT && verdict.rejection == TDB_ACCEPTED; matrix++) {
        if (has_flag(trial, matrix == TDB_MATRIX_D ? TDB_BUFFER_STORE : TDB_BUFFER_LOAD)) {
            verdict = tdb_judge_condition(trial, TDB_WITHIN_REACH, matrix, reach_of(trial, matrix));
        }
    }
    return verdict;
}

tdb_bytes tdb_solution_conditions(const tdb_logic_table *file, uint32_t solution) {
    const uint8_t *solutions = file->solutions.bytes;
    const size_t first = solution == 0 ? 0
                                       : (uint32_t)tdb_solution_get(solutions, solution - 1,
                                                                    TDB_SOLUTION_CONDITIONS_END);
    const size_t end = (uint32_t)tdb_solution_get(solutions, solution, TDB_SOLUTION_CONDITIONS_END);
    return (tdb_bytes){file->conditions.bytes + first * TDB_CONDITION_SIZE,
                       (end - first) * TDB_CONDITION_SIZE};
}

tdb_verdict tdb_judge_solution(const tdb_logic_table *file, uint32_t solution,
                               const tdb_blas_request *request) {
    const tdb_trial trial = {request, file->solutions.bytes +
                                          (size_t)solution * 4 * TDB_SOLUTION_VALUE_COUNT};
    const tdb_bytes stored = tdb_solution_conditions(file, solution);
    if (file->is_installed) {
        return tdb_judge_conditions(trial, stored);
    }
    tdb_verdict verdict = judge_multiples(trial);
    verdict = verdict.rejection != TDB_ACCEPTED ? verdict : tdb_judge_conditions(trial, stored);
    verdict = verdict.rejection != TDB_ACCEPTED ? verdict : judge_sizes(trial);
    verdict = verdict.rejection != TDB_ACCEPTED ? verdict : judge_device(trial);
    verdict = verdict.rejection != TDB_ACCEPTED ? verdict : judge_offsets(trial);
    return verdict.rejection != TDB_ACCEPTED
               ? verdict
               : tdb_judge_condition(trial, TDB_WORKSPACE_FITS, TDB_WORKSPACE_IN_ELEMENTS, 0);
}
