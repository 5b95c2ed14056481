/* Walks the branches in order until a request has its solutions. */
#include "libraries/hipblaslt/lookup/selection.h"

#include "libraries/hipblaslt/lookup/rules.h"

typedef struct {
    const tdb_blas_request *request;
    uint32_t wanted;
    bool judges;
    tdb_answer *answer;
    bool has_own_cus; /* tables for the device's CU count were tried */
} selection;

static const char *name_of(const tdb_branch *branch) {
    return branch->members->table->info.name;
}

static void settle_row(const tdb_search *search, const tdb_logic_table *file) {
    const uint32_t row = search->rows[0];
    const tdb_row_source source = search->branch->sources[row];
    const bool is_range = file->header.kind == TDB_RANGE;
    tdb_answer *answer = search->answer;
    int64_t size[TDB_LOGIC_COLUMNS] = {0};
    if (!is_range) {
        tdb_branch_row(search->branch, row, size);
    }
    answer->row =
        (tdb_table_row){source.position,       tdb_logic_table_line(file->table, source.position),
                        size[TDB_LOGIC_M],     size[TDB_LOGIC_N],
                        size[TDB_LOGIC_BATCH], size[TDB_LOGIC_K]};
    const bool is_exact = is_range || memcmp(size, search->request->size, sizeof size) == 0;
    answer->match = is_exact ? TDB_MATCH_EXACT : TDB_MATCH_NEAREST;
    TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_ROW, tdb_winning_row_step,
                   .origin = file->table->info.origin, .row = source.position,
                   .line = answer->row.line, .solution = source.solution,
                   .range = is_range ? &search->branch->rows[row] : NULL);
    if (!is_range) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_DISTANCE, tdb_distance_step,
                       .problem = search->request->problem,
                       .tuned = {size[0], size[1], size[2], size[3]});
    }
}

static void tell_of_doubts(const tdb_search *search, const uint8_t *solutions, uint32_t solution) {
    if ((tdb_solution_get(solutions, solution, TDB_SOLUTION_FLAGS) & TDB_IS_ESTIMATED) != 0) {
        TDB_TRAIL_WITH(search->answer, TDB_HIPBLASLT_ESTIMATED, tdb_uncertain_solution_step,
                       .solution = solution);
    }
    if (search->request->cus == 0 && tdb_solution_get(solutions, solution, TDB_SOLUTION_XCC) > 1 &&
        tdb_solution_get(solutions, solution, TDB_SOLUTION_XCC_GROUP) == -1) {
        TDB_TRAIL_WITH(search->answer, TDB_HIPBLASLT_ASSUMED_CUS, tdb_uncertain_solution_step,
                       .solution = solution, .assumed_cus = search->request->likely_cus);
    }
}

static void settle_pick(const tdb_search *search) {
    const tdb_row_source source = search->branch->sources[search->rows[0]];
    const tdb_logic_table *file = &search->branch->members[source.member];
    tdb_answer *answer = search->answer;
    answer->table = &file->table->info;
    answer->borrowed = search->judges && tdb_is_borrowed(file, search->request);
    answer->pick_index = source.solution;
    tdb_text_copy(tdb_text_of(tdb_table_config(file->table, source.solution)), answer->pick,
                  sizeof answer->pick);
    settle_row(search, file);
    if (search->judges) {
        tell_of_doubts(search, file->solutions.bytes, source.solution);
    }
}

static void list_candidates(const tdb_search *search) {
    tdb_answer *answer = search->answer;
    for (uint32_t position = 0; position < search->count; position++, answer->candidate_count++) {
        const tdb_row_source source = search->branch->sources[search->rows[position]];
        const tdb_table *table = search->branch->members[source.member].table;
        if (answer->candidate_count < answer->candidate_capacity) {
            answer->candidates[answer->candidate_count] = (tdb_candidate){
                tdb_table_config(table, source.solution), source.solution, .table = &table->info};
        }
    }
}

static void search_rows(selection *state, const tdb_branch *branch) {
    tdb_answer *answer = state->answer;
    const unsigned kind = branch->members->header.kind;
    uint32_t rows[TDB_MAX_TOP];
    tdb_search search = {branch,
                         state->request,
                         answer,
                         state->judges,
                         state->wanted - (uint32_t)answer->candidate_count,
                         .rows = rows};
    if (branch->member_count > 1) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_POOL, tdb_searched_step, .table = name_of(branch),
                       .files = branch->member_count);
    }
    if (branch->row_count > 0) {
        tdb_search_branch(&search);
    }
    if (search.count == 0) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_NO_ROW, tdb_searched_step, .table = name_of(branch),
                       .kind = kind, .rows = branch->row_count, .rejected = search.rejection_count);
        return;
    }
    TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_FOUND, tdb_searched_step, .table = name_of(branch),
                   .kind = kind, .rows = branch->row_count, .used_kd_tree = search.used_kd_tree,
                   .accepted = search.count,
                   .earlier_candidates = (uint32_t)answer->candidate_count,
                   .is_fallback = answer->match == TDB_MATCH_UNDETERMINED);
    if (answer->match == TDB_MATCH_NONE) {
        settle_pick(&search);
    }
    list_candidates(&search);
}

static uint32_t count_accepted(const selection *state, const tdb_branch *branch) {
    uint32_t count = 0;
    for (const tdb_logic_table *file = branch->members;
         file < branch->members + branch->member_count; file++) {
        const bool serves = !state->judges ||
                            tdb_request_mismatch(state->request, &file->header) == TDB_TRAIT_COUNT;
        for (uint32_t solution = 0; serves && solution < file->table->info.config_count;
             solution++) {
            count += !state->judges ||
                     tdb_judge_solution(file, solution, state->request).rejection == TDB_ACCEPTED;
        }
    }
    return count;
}

/* With no answer so far, the tables behind this one still offer theirs, as a fallback. */
static void yield_to_model(selection *state, const tdb_branch *branch) {
    tdb_answer *answer = state->answer;
    const unsigned kind = branch->members->header.kind;
    const uint32_t accepted = count_accepted(state, branch);
    if (accepted == 0) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_NO_ROW, tdb_searched_step, .table = name_of(branch),
                       .kind = kind, .rows = 1, .rejected = 1);
        return;
    }
    TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_MODEL_DECIDES, tdb_searched_step, .table = name_of(branch),
                   .kind = kind, .accepted = accepted,
                   .earlier_candidates = (uint32_t)answer->candidate_count);
    if (answer->match == TDB_MATCH_NONE) {
        answer->match = TDB_MATCH_UNDETERMINED;
        answer->table = &branch->members->table->info;
        answer->borrowed = state->judges && tdb_is_borrowed(branch->members, state->request);
    } else if (answer->match != TDB_MATCH_UNDETERMINED) {
        state->wanted = 0;
    }
}

static void try_branch(selection *state, const tdb_branch *branch) {
    const unsigned kind = branch->members->header.kind;
    if (kind == TDB_PREDICTION ||
        ((kind == TDB_JSD || kind == TDB_RANDOM) && branch->row_count > 0)) {
        yield_to_model(state, branch);
    } else {
        search_rows(state, branch);
    }
}

static bool is_done(const selection *state) {
    return state->answer->candidate_count >= state->wanted;
}

tdb_trait tdb_branch_mismatch(const tdb_branch *branch, const tdb_blas_request *request) {
    const tdb_trait first = tdb_request_mismatch(request, &branch->members->header);
    for (uint32_t member = 1; first >= TDB_POOLED_TRAITS && member < branch->member_count;
         member++) {
        if (tdb_request_mismatch(request, &branch->members[member].header) == TDB_TRAIT_COUNT) {
            return TDB_TRAIT_COUNT;
        }
    }
    return first;
}

/* Tells of another type of equal weight that would serve too. */
static void tell_of_tie(const selection *state, const tdb_branch *branch, const tdb_branch *end) {
    const tdb_logic_header *header = &branch->members->header;
    for (const tdb_branch *rival = branch + 1; rival < end; rival++) {
        const tdb_logic_header *other = &rival->members->header;
        if (tdb_type_weight(other->traits) != tdb_type_weight(header->traits) ||
            other->purpose != header->purpose) {
            return;
        }
        if (memcmp(other->traits, header->traits, TDB_POOLED_TRAITS) != 0 &&
            other->kind != TDB_FREE_SIZE &&
            tdb_branch_mismatch(rival, state->request) == TDB_TRAIT_COUNT) {
            TDB_TRAIL_ABOUT(state->answer, TDB_HIPBLASLT_TIE, name_of(rival));
            return;
        }
    }
}

/* Returns whether any branch has the request's types of A, B and D. */
static bool try_types(selection *state, const tdb_branch *branch, const tdb_branch *end) {
    const tdb_blas_request *request = state->request;
    tdb_answer *answer = state->answer;
    bool has_types = false;
    for (; branch < end && !is_done(state); branch++) {
        const tdb_logic_header *header = &branch->members->header;
        if (memcmp(header->traits, request->traits, TDB_TRAIT_TYPE_C) != 0) {
            continue;
        }
        has_types = true;
        const tdb_trait trait = tdb_branch_mismatch(branch, request);
        if (trait != TDB_TRAIT_COUNT) {
            TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_OTHER_TYPE, tdb_other_type_step,
                           .table = name_of(branch), .trait = trait,
                           .offered = header->traits[trait], .asked = request->traits[trait],
                           .offered_bias_types = tdb_load_u32(header->bias_types),
                           .asked_bias_type = request->problem->gemm.blas.bias);
        } else if (tdb_is_switched_off(header, request->options)) {
            TDB_TRAIL_WITH(
                answer, TDB_HIPBLASLT_SWITCHED_OFF, tdb_switched_off_step, .table = name_of(branch),
                .purpose = tdb_is_for_other_calls(header, request->options) ? header->purpose : 0);
        } else {
            const bool had_none = answer->match == TDB_MATCH_NONE;
            try_branch(state, branch);
            if (had_none && answer->match != TDB_MATCH_NONE) {
                tell_of_tie(state, branch, end);
            }
        }
    }
    return has_types;
}

static void try_hardware(selection *state, const tdb_branch *branches, uint32_t first) {
    const tdb_blas_request *request = state->request;
    const tdb_logic_table *file = branches[first].members;
    const tdb_table_info *info = &file->table->info;
    const uint8_t *asked = request->traits;

    if (!tdb_request_fits_chip(request, file)) {
        TDB_TRAIL_WITH(state->answer, TDB_HIPBLASLT_OTHER_CHIP, tdb_hardware_step,
                       .table_chips = file->header.chips, .device_chip = request->chip);
        return;
    }
    TDB_TRAIL_WITH(state->answer, TDB_HIPBLASLT_HARDWARE, tdb_hardware_step, .arch = info->arch,
                   .table_cus = info->cus, .table_chips = file->header.chips,
                   .device_cus = request->cus, .device_chip = request->chip,
                   .has_own_tables = state->has_own_cus);
    state->has_own_cus |= info->cus != 0;
    const uint32_t end = branches[first].hardware_end;
    while (first < end &&
           memcmp(branches[first].members->header.traits, asked, TDB_TRAIT_TYPE_A) != 0) {
        first = branches[first].operation_end;
    }
    if (first == end ||
        !try_types(state, &branches[first], &branches[branches[first].operation_end])) {
        TDB_TRAIL_WITH(state->answer, TDB_HIPBLASLT_NO_TYPE, tdb_no_type_step,
                       .operation_a = asked[0], .operation_b = asked[1], .type_a = asked[2],
                       .type_b = asked[3], .type_d = asked[4]);
    }
}

static void try_arch(selection *state, const tdb_hipblaslt_index *index, const char *arch) {
    const tdb_blas_request *request = state->request;
    const uint32_t first = tdb_index_find(index, request->is_classic, arch);
    uint32_t end = first;
    bool has_other_counts = false;
    for (; tdb_index_holds(index, end, request->is_classic, arch);
         end = index->branches[end].hardware_end) {
        has_other_counts |= !tdb_request_fits_cus(request, index->branches[end].members);
    }
    if (has_other_counts) {
        TDB_TRAIL_WITH(state->answer, TDB_HIPBLASLT_OTHER_CUS, tdb_other_cus_step,
                       .device_cus = request->cus, .branch_count = end - first,
                       .branches = &index->branches[first]);
    }
    if (first == end && arch == request->arch) {
        TDB_TRAIL_ABOUT(state->answer, TDB_HIPBLASLT_NO_ARCH, arch);
    }
    for (uint32_t next = first; next < end && !is_done(state);
         next = index->branches[next].hardware_end) {
        if (tdb_request_fits_cus(request, index->branches[next].members)) {
            try_hardware(state, index->branches, next);
        }
    }
}

void tdb_select(const tdb_hipblaslt_index *index, const tdb_blas_request *request, uint32_t wanted,
                tdb_answer *answer) {
    selection state = {request, wanted, .judges = true, .answer = answer};
    try_arch(&state, index, request->arch);
    if (!is_done(&state)) {
        try_arch(&state, index, TDB_FALLBACK_ARCH);
    }
}

void tdb_select_in(const tdb_branch *branch, const tdb_blas_request *request, uint32_t wanted,
                   tdb_answer *answer) {
    try_branch(&(selection){request, wanted, .answer = answer}, branch);
}
