/* A row is shadowed when the requests that it was tuned for are answered before it is reached. */
#include <inttypes.h>
#include <stdio.h>

#include "libraries/hipblaslt/lookup/rules.h"
#include "libraries/hipblaslt/lookup/selection.h"
#include "libraries/hipblaslt/tools/table_checks.h"
#include "libraries/hipblaslt/tools/typical.h"

static const tdb_finding_kind shadowed = {
    "shadowed-rows", TDB_SEVERITY_WARNING,
    "Merge these rows into the table that wins, or remove them.", true};
static const tdb_finding_kind partly_shadowed = {
    "partly-shadowed-rows", TDB_SEVERITY_NOTE,
    "If these rows are the faster, add their sizes to an Equality table of the winner's type and "
    "CU count.",
    true};

/* Stands for an open end. */
#define FAR_OUT (1 << 24)

typedef struct {
    const tdb_hipblaslt_index *index;
    const tdb_branch *branch;
    const tdb_logic_table *file;
    tdb_findings *findings;
    tdb_query query;
    tdb_device device;
    tdb_problem problem;
    tdb_answer answer;
} prober;

static unsigned kind_of(const tdb_table_info *table) {
    return tdb_table_part(tdb_table_of(table), TDB_PART_LOGIC)
        .bytes[offsetof(tdb_logic_header, kind)];
}

/* A table behind the row's own answers only because the row's solution was rejected. */
static bool is_asked_first(const prober *state, const tdb_table_info *table) {
    const tdb_logic_table *file = state->branch->members + state->branch->member_count;
    while (file > state->index->branches->members && &file[-1].table->info != table) {
        file--;
    }
    return file > state->index->branches->members && tdb_same(table->arch, state->device.arch);
}

/* The table that answers for this size in place of the row, or NULL. */
static const tdb_table_info *rival_at(prober *state, const int64_t *size, uint32_t row) {
    if (!tdb_resize_problem(&state->problem, size)) {
        return NULL;
    }
    tdb_blas_request request;
    tdb_blas_request_init(&request, &state->query);
    request.is_classic = state->file->header.is_classic;
    /* Such a row loses to no rival, and a search for one could visit every row. */
    if (tdb_judge_solution(state->file, state->branch->sources[row].solution, &request).rejection !=
        TDB_ACCEPTED) {
        return NULL;
    }
    tdb_answer *answer = &state->answer;
    tdb_answer_reset(answer);
    tdb_select(state->index, &request, 1, answer);
    const tdb_table_info *own = &state->file->table->info;
    if (answer->table == own) {
        const bool is_other_range = state->file->header.kind == TDB_RANGE &&
                                    answer->row.index != state->branch->sources[row].position;
        return is_other_range ? own : NULL;
    }
    return answer->table != NULL && is_asked_first(state, answer->table) ? answer->table : NULL;
}

/* A Range row must lose its lowest corner and each of its four far ends to one row. */
static const tdb_table_info *rival_of_range(prober *state, uint32_t row) {
    const int64_t *ends = state->branch->rows[row].size;
    int64_t lowest[TDB_LOGIC_COLUMNS];
    for (size_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
        lowest[column] = ends[2 * column] > 0 ? ends[2 * column] : 1;
    }
    const tdb_table_info *rival = rival_at(state, lowest, row);
    const int64_t winner = state->answer.row.index;
    for (size_t column = 0; rival != NULL && column < TDB_LOGIC_COLUMNS; column++) {
        int64_t far[TDB_LOGIC_COLUMNS];
        memcpy(far, lowest, sizeof far);
        far[column] = ends[2 * column + 1] != -1 ? ends[2 * column + 1] : lowest[column] + FAR_OUT;
        const bool loses = rival_at(state, far, row) == rival &&
                           (kind_of(rival) > TDB_RANGE || state->answer.row.index == winner);
        rival = loses ? rival : NULL;
    }
    return rival;
}

/* A row that serves its neighbours too does not lose to one that serves a single size. */
static const tdb_table_info *rival_of(prober *state, uint32_t row) {
    const unsigned kind = state->file->header.kind;
    if (kind == TDB_RANGE) {
        return rival_of_range(state, row);
    }
    int64_t size[TDB_LOGIC_COLUMNS];
    tdb_branch_row(state->branch, row, size);
    const tdb_table_info *rival = rival_at(state, size, row);
    if (rival == NULL || kind == TDB_EQUALITY) {
        return rival;
    }
    const bool is_pooled = tdb_same(rival->name, state->file->table->info.name);
    const bool is_twin = state->answer.match == TDB_MATCH_EXACT;
    return kind_of(rival) > TDB_RANGE && (!is_pooled || is_twin) ? rival : NULL;
}

/* The same, for every bias type that the file takes. */
static const tdb_table_info *rival_for_every_bias(prober *state, uint32_t row) {
    const uint32_t types = tdb_load_u32(state->file->header.bias_types);
    uint8_t *bias = &state->problem.gemm.blas.bias;
    const tdb_table_info *rival = rival_of(state, row);
    for (uint8_t type = 1; rival != NULL && *bias != 0 && type < TDB_MATRIX_TYPE_COUNT; type++) {
        *bias = type;
        rival = (types >> type & 1) != 0 ? rival_of(state, row) : rival;
        *bias = TDB_ANY_TYPE;
    }
    return rival;
}

/* The same, on every chip that the file lists. */
static const tdb_table_info *rival_on_every_chip(prober *state, uint32_t row) {
    const tdb_table_info *rival = NULL;
    unsigned chips = state->file->header.chips;
    do {
        state->query.hipblaslt.chip_id = chips != 0 ? tdb_chip_ids[__builtin_ctz(chips)] : 0;
        rival = rival_for_every_bias(state, row);
        chips &= chips - 1;
    } while (rival != NULL && chips != 0);
    return rival;
}

/* Reports the file's rows that lose to the present problem and device; returns how many do. */
static uint32_t report_losers(prober *state, const tdb_finding_kind *kind, const char *when,
                              uint32_t known) {
    const tdb_branch *branch = state->branch;
    const tdb_table_info *first_rival = NULL;
    uint32_t first = UINT32_MAX;
    uint32_t count = 0;
    tdb_question question = {.device = state->device};
    for (uint32_t row = 0; row < branch->row_count; row++) {
        const tdb_row_source source = branch->sources[row];
        const tdb_table_info *rival =
            &branch->members[source.member] == state->file ? rival_on_every_chip(state, row) : NULL;
        /* A size that was tuned again for a CU count is meant to win there. */
        if (rival == NULL || (rival->cus != state->file->table->info.cus &&
                              kind == &partly_shadowed && kind_of(rival) == TDB_EQUALITY)) {
            continue;
        }
        count++;
        if (source.position < first) {
            first_rival = rival;
            first = source.position;
            question.problem = state->problem;
        }
    }
    if (count > known && first_rival != NULL) {
        tdb_findings_add(state->findings, kind,
                         tdb_findings_file_of(state->findings, &state->file->table->info),
                         tdb_logic_table_line(state->file->table, first),
                         "%" PRIu32 " of %" PRIu32
                         " rows, this one first, can never win%s: %s%s is asked before them",
                         count, tdb_load_u32(state->file->header.row_count), when,
                         first_rival == &state->file->table->info ? "a wider row of " : "",
                         tdb_findings_file_of(state->findings, first_rival));
        tdb_problem_tidy(&question.problem);
        tdb_findings_pin(state->findings, &question);
    }
    return count;
}

static void check_other_counts(prober *state, uint32_t known) {
    const tdb_hipblaslt_index *index = state->index;
    const bool is_classic = state->file->header.is_classic;
    const char *arch = state->file->table->info.arch;
    uint32_t previous = 0;
    for (uint32_t next = tdb_index_find(index, is_classic, arch);
         tdb_index_holds(index, next, is_classic, arch);
         next = index->branches[next].hardware_end) {
        state->device.cus = index->branches[next].members->table->info.cus;
        if (state->device.cus != 0 && state->device.cus != previous) {
            char when[64];
            snprintf(when, sizeof when, " on a device with %" PRIu32 " CUs", state->device.cus);
            report_losers(state, &partly_shadowed, when, known);
        }
        previous = state->device.cus;
    }
}

static void check_file(prober *state) {
    const tdb_logic_header *header = &state->file->header;
    tdb_problem richest;
    const bool is_special = state->file->place.is_fallback || header->kind == TDB_SINGLE ||
                            (state->file->is_installed && header->purpose > TDB_FOR_STREAM_K);
    if (is_special || !tdb_typical_problem(state->file, true, &richest)) {
        return;
    }
    state->device = tdb_typical_device(state->file);
    state->query = (tdb_query){.device = &state->device, .problem = &state->problem};
    state->query.hipblaslt.stream_k_tables = header->purpose == TDB_FOR_STREAM_K;
    state->problem = richest;
    const uint32_t known = report_losers(state, &shadowed, "", 0);
    if (header->kind > TDB_RANGE) {
        return;
    }
    if (tdb_typical_problem(state->file, false, &state->problem)) {
        report_losers(state, &partly_shadowed, " for a call with no epilogue", known);
    }
    state->problem = richest;
    if (state->device.cus == 0) {
        check_other_counts(state, known);
    }
}

void tdb_check_shadows(const tdb_hipblaslt_index *index, tdb_findings *findings) {
    prober state = {.index = index, .findings = findings};
    for (state.branch = index->branches; state.branch < index->branches + index->branch_count;
         state.branch++) {
        for (uint32_t member = 0; member < state.branch->member_count; member++) {
            state.file = &state.branch->members[member];
            check_file(&state);
        }
    }
}
