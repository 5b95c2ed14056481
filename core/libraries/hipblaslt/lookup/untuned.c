/* Fills a short list from all solutions of the tables that serve the request. */
#include "libraries/hipblaslt/lookup/untuned.h"

typedef struct {
    const tdb_blas_request *request;
    size_t wanted;
    tdb_answer *answer;
    const tdb_logic_table *first_file;
    uint32_t first_solution;
    bool is_sure; /* of the first: it has no unknown condition */
} filler;

static int64_t stored_index(const tdb_table *table, uint32_t solution) {
    const tdb_bytes numbers = tdb_table_part(table, TDB_PART_NUMBERS);
    return solution < numbers.size / 4 ? (int64_t)tdb_load_u32(numbers.bytes + 4 * (size_t)solution)
                                       : -1;
}

/* An overlay or an override takes an installed solution from another table than the first. */
static bool is_same(const tdb_table_info *table, uint32_t entry, const tdb_logic_table *file,
                    uint32_t solution) {
    return table == &file->table->info
               ? entry == solution
               : file->is_installed && stored_index(tdb_table_of(table), entry) ==
                                           stored_index(file->table, solution);
}

static bool is_listed(const tdb_answer *answer, const tdb_logic_table *file, uint32_t solution) {
    const size_t count = tdb_smaller(answer->ordered_count, answer->candidate_capacity);
    bool is_found = answer->pick_index >= 0 &&
                    is_same(answer->table, (uint32_t)answer->pick_index, file, solution);
    for (size_t position = 0; position < count && !is_found; position++) {
        const tdb_candidate *candidate = &answer->candidates[position];
        is_found = is_same(candidate->table, candidate->index, file, solution);
    }
    return is_found;
}

static void add_solution(filler *state, const tdb_logic_table *file, uint32_t solution) {
    tdb_answer *answer = state->answer;
    const int32_t flags = tdb_solution_get(file->solutions.bytes, solution, TDB_SOLUTION_FLAGS);
    const tdb_verdict verdict = tdb_judge_solution(file, solution, state->request);
    if ((flags & TDB_IS_REPEATED) != 0 || tdb_is_rejection(verdict) ||
        tdb_is_rejected_on_request(state->request, solution) || is_listed(answer, file, solution)) {
        return;
    }
    if (answer->untuned_count++ == 0) {
        state->first_file = file;
        state->first_solution = solution;
        state->is_sure = verdict.rejection == TDB_ACCEPTED;
    }
    if (answer->candidate_count < tdb_smaller(state->wanted, answer->candidate_capacity)) {
        answer->candidates[answer->candidate_count] = (tdb_candidate){
            tdb_table_config(file->table, solution), solution, .table = &file->table->info};
    }
    answer->candidate_count += answer->candidate_count < state->wanted;
}

static void add_branch(filler *state, const tdb_branch *branch) {
    for (const tdb_logic_table *file = branch->members;
         file < branch->members + branch->member_count; file++) {
        const bool serves = !tdb_is_tuned_file(file->table->info.origin) &&
                            !tdb_is_rejection(tdb_judge_file(file, state->request));
        for (uint32_t solution = 0; serves && solution < file->table->info.config_count;
             solution++) {
            add_solution(state, file, solution);
        }
    }
}

static void add_arch(filler *state, const tdb_hipblaslt_index *index, const char *arch) {
    for (uint32_t first = tdb_index_find(index, false, arch);
         tdb_index_holds(index, first, false, arch); first = index->branches[first].hardware_end) {
        for (uint32_t next = first; next < index->branches[first].hardware_end; next++) {
            if (tdb_branch_is_asked(&index->branches[next], state->request)) {
                add_branch(state, &index->branches[next]);
            }
        }
    }
}

void tdb_add_untuned(const tdb_hipblaslt_index *index, const tdb_blas_request *request,
                     size_t wanted, tdb_answer *answer) {
    filler state = {request, wanted, .answer = answer};
    add_arch(&state, index, request->arch);
    add_arch(&state, index, TDB_FALLBACK_ARCH);
    if (state.first_file == NULL) {
        return;
    }
    TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_UNTUNED, tdb_untuned_step,
                   .solutions = (uint32_t)answer->untuned_count,
                   .earlier_candidates = (uint32_t)answer->ordered_count);
    if (answer->match != TDB_MATCH_NONE) {
        return;
    }
    answer->route = TDB_ROUTE_UNTUNED;
    answer->table = &state.first_file->table->info;
    answer->borrowed = tdb_is_borrowed(state.first_file, request);
    answer->match = TDB_MATCH_UNDETERMINED;
    if (answer->untuned_count == 1 && state.is_sure) {
        answer->match = TDB_MATCH_DEFAULT;
        tdb_settle_solution(state.first_file, state.first_solution, answer);
    }
}
