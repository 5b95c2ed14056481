/* Walks the branches in order until a request has its solutions. */
#include "libraries/hipblaslt/lookup/selection.h"

#include "libraries/hipblaslt/lookup/rules.h"

typedef struct {
    const tdb_blas_request *request;
    uint32_t wanted;
    bool judges;
    tdb_answer *answer;
    bool has_own_cus;        /* tables for the device's CU count were tried */
    bool is_blocked;         /* by something past which the search cannot see */
    const char *passed_file; /* the last installed one whose gate was closed */
} selection;

static const char *name_of(const tdb_branch *branch) {
    return branch->members->table->info.name;
}

static const char *file_of(const tdb_logic_table *file) {
    return tdb_path_name(file->table->info.origin);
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

static bool depends_on_operands(tdb_bytes conditions) {
    for (size_t offset = 0; offset < conditions.size; offset += TDB_CONDITION_SIZE) {
        const uint8_t *row = conditions.bytes + offset;
        if (row[0] == TDB_FACTOR_IS || (row[0] == TDB_MODE_IS && row[1] == TDB_MODE_IN_PLACE)) {
            return true;
        }
    }
    return false;
}

void tdb_settle_solution(const tdb_logic_table *file, uint32_t solution, tdb_answer *answer) {
    answer->table = &file->table->info;
    answer->pick_index = solution;
    tdb_text_copy(tdb_text_of(tdb_table_config(file->table, solution)), answer->pick,
                  sizeof answer->pick);
    if (depends_on_operands(tdb_solution_conditions(file, solution))) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_ASSUMED_OPERANDS);
    }
}

static void settle_pick(const tdb_search *search) {
    const tdb_row_source source = search->branch->sources[search->rows[0]];
    const tdb_logic_table *file = &search->branch->members[source.member];
    tdb_answer *answer = search->answer;
    answer->borrowed = search->judges && tdb_is_borrowed(file, search->request);
    if (file->header.kind == TDB_SINGLE) {
        answer->match = TDB_MATCH_GENERAL;
    } else {
        settle_row(search, file);
    }
    tdb_settle_solution(file, source.solution, answer);
    if (file->place.is_fallback) {
        answer->match = TDB_MATCH_DEFAULT;
        answer->route = TDB_ROUTE_FALLBACK;
    }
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

/* With no answer so far, the tables behind this one still offer theirs, as a fallback. */
static void leave_undetermined(selection *state, const tdb_logic_table *file) {
    tdb_answer *answer = state->answer;
    state->is_blocked = true;
    if (answer->match == TDB_MATCH_NONE) {
        answer->match = TDB_MATCH_UNDETERMINED;
        answer->table = &file->table->info;
        answer->borrowed = state->judges && tdb_is_borrowed(file, state->request);
    } else if (answer->match != TDB_MATCH_UNDETERMINED) {
        state->wanted = 0;
    }
}

static void tell_of_obstacle(const selection *state, uint32_t code, const tdb_logic_table *file,
                             const char *name) {
    TDB_TRAIL_WITH(state->answer, code, tdb_obstacle_step, .file = file_of(file), .name = name,
                   .is_classic = file->header.is_classic,
                   .is_master = tdb_load_u32(file->place.master_rank) == 0 &&
                                !tdb_is_tuned_file(file_of(file)),
                   .has_pick = state->answer->pick_index >= 0);
}

static void meet_unknown(selection *state, uint32_t code, const tdb_logic_table *file,
                         const char *name) {
    tell_of_obstacle(state, code, file, name);
    leave_undetermined(state, file);
}

static void stop(selection *state) {
    state->is_blocked = true;
    state->wanted = 0;
}

static void wait_for(selection *state, const tdb_logic_table *file) {
    tdb_answer *answer = state->answer;
    TDB_TRAIL_ABOUT(answer, TDB_HIPBLASLT_UNREAD, file_of(file));
    answer->is_pending = true;
    answer->match = TDB_MATCH_UNDETERMINED;
    answer->table = &file->table->info;
    answer->pick_index = -1;
    answer->pick[0] = '\0';
    answer->row.index = -1;
    stop(state);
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
    if (search.unknown != NULL) {
        meet_unknown(state, TDB_HIPBLASLT_UNKNOWN_PREDICATE, branch->members, search.unknown);
    }
    if (state->wanted == 0) {
        return;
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
        const bool serves =
            !state->judges || !tdb_is_rejection(tdb_judge_file(file, state->request));
        for (uint32_t solution = 0; serves && solution < file->table->info.config_count;
             solution++) {
            count += !state->judges ||
                     !tdb_is_rejection(tdb_judge_solution(file, solution, state->request));
        }
    }
    return count;
}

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
    leave_undetermined(state, branch->members);
}

static void try_branch(selection *state, const tdb_branch *branch) {
    const tdb_logic_table *file = branch->members;
    const unsigned kind = file->header.kind;
    if (kind == TDB_UNREAD || (branch->sources == NULL && branch->row_count > 0)) {
        wait_for(state, file);
    } else if (kind == TDB_UNREADABLE) {
        tell_of_obstacle(state, TDB_HIPBLASLT_UNREADABLE, file, tdb_logic_table_own_word(file));
        stop(state);
    } else if (kind == TDB_UNMODELLED) {
        meet_unknown(state, TDB_HIPBLASLT_UNKNOWN_NODE, file, tdb_logic_table_own_word(file));
    } else if (kind == TDB_PREDICTION ||
               ((kind == TDB_JSD || kind == TDB_RANDOM) && branch->row_count > 0)) {
        yield_to_model(state, branch);
    } else {
        search_rows(state, branch);
    }
}

static bool is_done(const selection *state) {
    return state->answer->candidate_count >= state->wanted;
}

tdb_verdict tdb_judge_branch(const tdb_branch *branch, const tdb_blas_request *request) {
    const tdb_verdict first = tdb_judge_file(branch->members, request);
    const bool others_may_serve = tdb_is_rejection(first) && first.index >= TDB_POOLED_TRAITS;
    for (uint32_t member = 1; others_may_serve && member < branch->member_count; member++) {
        const tdb_verdict verdict = tdb_judge_file(&branch->members[member], request);
        if (verdict.rejection == TDB_ACCEPTED) {
            return verdict;
        }
    }
    return first;
}

/* Whether it is for the request's operation, and for its types of A, B and D. */
static bool has_types_of(const tdb_logic_table *file, const tdb_blas_request *request) {
    return file->place.is_for_any_type ||
           memcmp(file->header.traits, request->traits, TDB_TRAIT_TYPE_C) == 0;
}

bool tdb_branch_is_asked(const tdb_branch *branch, const tdb_blas_request *request) {
    const tdb_logic_table *file = branch->members;
    return has_types_of(file, request) && tdb_request_fits_cus(request, file) &&
           tdb_request_fits_chip(request, file) && !tdb_is_switched_off(file, request->options) &&
           !tdb_is_rejection(tdb_judge_branch(branch, request));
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
            !tdb_is_rejection(tdb_judge_branch(rival, state->request))) {
            TDB_TRAIL_ABOUT(state->answer, TDB_HIPBLASLT_TIE, name_of(rival));
            return;
        }
    }
}

/* An installed file is told of once, however many tables it has. */
static void tell_of_refusal(selection *state, const tdb_logic_table *file, tdb_verdict verdict) {
    const tdb_blas_request *request = state->request;
    if (!file->is_installed) {
        TDB_TRAIL_WITH(state->answer, TDB_HIPBLASLT_OTHER_TYPE, tdb_other_type_step,
                       .table = file->table->info.name, .trait = verdict.index,
                       .offered = (uint8_t)verdict.bound, .asked = request->traits[verdict.index],
                       .offered_bias_types = tdb_load_u32(file->header.bias_types),
                       .asked_bias_type = request->bias);
        return;
    }
    const char *origin = file->table->info.origin;
    if (state->passed_file == NULL || !tdb_same(state->passed_file, origin)) {
        const bool is_trait = verdict.rejection == TDB_REJECT_CONDITION + TDB_TRAIT_SERVES;
        TDB_TRAIL_WITH(state->answer, TDB_HIPBLASLT_CLOSED_GATE, tdb_closed_gate_step,
                       .file = file_of(file), .verdict = verdict,
                       .asked = is_trait ? request->traits[verdict.index] : request->bias);
    }
    state->passed_file = origin;
}

static void try_type(selection *state, const tdb_branch *branch, const tdb_branch *end) {
    const tdb_logic_table *file = branch->members;
    const tdb_hipblaslt_options *options = state->request->options;
    const tdb_verdict verdict = tdb_judge_branch(branch, state->request);
    tdb_answer *answer = state->answer;
    if (tdb_is_rejection(verdict)) {
        tell_of_refusal(state, file, verdict);
    } else if (tdb_is_switched_off(file, options)) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_SWITCHED_OFF, tdb_switched_off_step,
                       .table = name_of(branch),
                       .purpose = tdb_is_for_other_calls(file, options) ? file->header.purpose : 0);
    } else if (verdict.rejection == TDB_UNDECIDED) {
        meet_unknown(state, TDB_HIPBLASLT_UNKNOWN_PREDICATE, file,
                     tdb_logic_table_word(file->table, (uint64_t)verdict.bound));
    } else {
        const bool had_none = answer->match == TDB_MATCH_NONE;
        try_branch(state, branch);
        if (had_none && answer->match != TDB_MATCH_NONE && !file->is_installed) {
            tell_of_tie(state, branch, end);
        }
    }
}

/* Returns whether any branch has the request's types of A, B and D. */
static bool try_types(selection *state, const tdb_branch *branch, const tdb_branch *end) {
    bool has_types = false;
    for (; branch < end && !is_done(state); branch++) {
        if (has_types_of(branch->members, state->request)) {
            has_types = true;
            try_type(state, branch, end);
        }
    }
    return has_types;
}

static void try_operations(selection *state, const tdb_branch *branches, uint32_t first) {
    const uint8_t *asked = state->request->traits;
    bool has_types = false;
    for (uint32_t next = first; next < branches[first].hardware_end && !is_done(state);
         next = branches[next].operation_end) {
        const tdb_logic_table *file = branches[next].members;
        if (file->place.is_for_any_type ||
            memcmp(file->header.traits, asked, TDB_TRAIT_TYPE_A) == 0) {
            has_types |= try_types(state, &branches[next], &branches[branches[next].operation_end]);
        }
    }
    if (!has_types) {
        TDB_TRAIL_WITH(state->answer, TDB_HIPBLASLT_NO_TYPE, tdb_no_type_step,
                       .operation_a = asked[0], .operation_b = asked[1], .type_a = asked[2],
                       .type_b = asked[3], .type_d = asked[4],
                       .is_installed = branches[first].members->is_installed);
    }
}

static void try_hardware(selection *state, const tdb_branch *branches, uint32_t first) {
    const tdb_blas_request *request = state->request;
    const tdb_logic_table *file = branches[first].members;
    const tdb_table_info *info = &file->table->info;
    if (!tdb_request_fits_chip(request, file)) {
        TDB_TRAIL_WITH(state->answer, TDB_HIPBLASLT_OTHER_CHIP, tdb_hardware_step,
                       .table_chips = file->header.chips, .device_chip = request->chip);
        return;
    }
    if (file->place.is_fallback) {
        TDB_TRAIL(state->answer, TDB_HIPBLASLT_FALLBACK_TABLES);
    } else {
        TDB_TRAIL_WITH(state->answer, TDB_HIPBLASLT_HARDWARE, tdb_hardware_step, .arch = info->arch,
                       .table_cus = info->cus, .table_chips = file->header.chips,
                       .device_cus = request->cus, .device_chip = request->chip,
                       .has_own_tables = state->has_own_cus);
    }
    state->has_own_cus |= info->cus != 0;
    try_operations(state, branches, first);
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

bool tdb_select(const tdb_hipblaslt_index *index, const tdb_blas_request *request, uint32_t wanted,
                tdb_answer *answer) {
    selection state = {request, wanted, .judges = true, .answer = answer};
    try_arch(&state, index, request->arch);
    if (!is_done(&state)) {
        try_arch(&state, index, TDB_FALLBACK_ARCH);
    }
    return !state.is_blocked;
}

void tdb_select_in(const tdb_branch *branch, const tdb_blas_request *request, uint32_t wanted,
                   tdb_answer *answer) {
    try_branch(&(selection){request, wanted, .answer = answer}, branch);
}
