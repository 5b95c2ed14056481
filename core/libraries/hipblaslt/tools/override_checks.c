/* Finds the rows whose solutions are not installed, or could not run their problems. */
#include "libraries/hipblaslt/tools/override_checks.h"

#include <inttypes.h>

#include "libraries/hipblaslt/lookup/call.h"
#include "libraries/hipblaslt/tools/override_formats.h"
#include "libraries/hipblaslt/tools/placing.h"
#include "libraries/hipblaslt/tools/typical.h"

#define TUNE_AGAIN "Tune again on this build and GPU: solution numbers mean nothing in another."

static const tdb_finding_kind unknown_solution = {"unknown-solution", TDB_SEVERITY_ERROR,
                                                  TUNE_AGAIN, true};
static const tdb_finding_kind unsuited_solution = {"unsuited-solution", TDB_SEVERITY_ERROR,
                                                   TUNE_AGAIN, true};
static const tdb_finding_kind unchecked_solutions = {
    "unchecked-solutions", TDB_SEVERITY_NOTE, "Give the installation too, as in --db installed.",
    true};
static const tdb_finding_kind unchecked_stamp = {
    "unchecked-build", TDB_SEVERITY_NOTE,
    "`tunedb verify` asks hipBLASLt itself, and --python or --validators tells PyTorch's.", true};

/* An installed solution. These sort by library and index. */
typedef struct {
    uint64_t name;
    uint32_t branch, position;
} entry;

typedef struct {
    const tdb_hipblaslt_index *index;
    tdb_findings *findings;
    tdb_buffer entries;
    const tdb_logic_table *examples[2]; /* an installed table of hipBLASLt, and one of rocBLAS */
} checker;

static uint64_t name_of(bool is_classic, int64_t stored_index) {
    return (uint64_t)stored_index << 1 | is_classic;
}

static void list_solutions(checker *state) {
    for (uint32_t branch = 0; branch < state->index->branch_count; branch++) {
        const tdb_logic_table *file = state->index->branches[branch].members;
        const tdb_bytes numbers = tdb_table_part(file->table, TDB_PART_NUMBERS);
        for (uint32_t position = 0; position < numbers.size / 4; position++) {
            const uint32_t stored = tdb_load_u32(numbers.bytes + 4 * (size_t)position);
            const entry added = {name_of(file->header.is_classic, stored), branch, position};
            tdb_buffer_add(&state->entries, &added, sizeof added);
            state->examples[file->header.is_classic] = file;
        }
    }
    tdb_buffer_sort(&state->entries, sizeof(entry), tdb_compare_u64);
}

static size_t find_first(const checker *state, uint64_t name) {
    size_t first = 0;
    for (size_t end = TDB_ITEM_COUNT(entry, state->entries); first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (TDB_ITEMS(entry, state->entries)[middle].name < name) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static bool suits(const checker *state, entry found, const tdb_problem *problem) {
    const tdb_branch *branch = &state->index->branches[found.branch];
    const tdb_device device = tdb_typical_device(branch->members);
    const tdb_query query = {&device, problem,
                             .hipblaslt = {.has_workspace = true, .workspace_bytes = UINT64_MAX}};
    tdb_blas_request request;
    return tdb_settle_request(state->index, &query, branch->members->header.is_classic, &request) &&
           tdb_branch_is_asked(branch, &request) &&
           !tdb_is_rejection(tdb_judge_solution(branch->members, found.position, &request));
}

/* A key leaves some of a call open, so the call may have whatever else the table is for. */
static bool could_suit(const checker *state, entry found, tdb_override_kind kind,
                       tdb_problem problem) {
    tdb_problem typical;
    const tdb_logic_table *file = state->index->branches[found.branch].members;
    if (kind == TDB_TUNABLEOP_RESULTS || !tdb_typical_problem(file, false, &typical)) {
        return suits(state, found, &problem);
    }
    tdb_blas *blas = &problem.gemm.blas;
    const tdb_blas keyed = *blas;
    *blas = typical.gemm.blas;
    memcpy(blas->leading, keyed.leading, sizeof keyed.leading);
    memcpy(blas->strides, keyed.strides, sizeof keyed.strides);
    blas->nonzero_beta = keyed.nonzero_beta;
    blas->compute =
        kind == TDB_ROCBLAS_OVERRIDES && keyed.compute != 0 ? keyed.compute : blas->compute;
    problem.named[TDB_GEMM_ATOMICS_ALLOWED] = 1;
    problem.named[TDB_GEMM_FLAGS] = typical.named[TDB_GEMM_FLAGS];
    return suits(state, found, &problem);
}

static bool is_of_arch(const checker *state, entry found, const char *arch) {
    const char *own = state->index->branches[found.branch].members->table->info.arch;
    return tdb_same(arch, TDB_ANY_ARCH) || tdb_same(own, TDB_FALLBACK_ARCH) || tdb_same(own, arch);
}

static void check_row(checker *state, const tdb_override_table *file, const tdb_override_row *row,
                      const char *path) {
    const bool is_classic = row->runner == TDB_RUN_BY_ROCBLAS;
    const int64_t number = tdb_override_solution(row);
    const int64_t stored =
        file->header.kind == TDB_TUNABLEOP_RESULTS
            ? tdb_stored_index(&(tdb_query){0}, state->examples[is_classic], number)
            : number - is_classic;
    tdb_problem problem;
    if (stored < 0 || !tdb_problem_of_key(file->header.kind, &row->key, &problem)) {
        return;
    }
    const entry *entries = TDB_ITEMS(entry, state->entries);
    const uint64_t name = name_of(is_classic, stored);
    const char *holder = NULL;
    for (size_t next = find_first(state, name);
         next < TDB_ITEM_COUNT(entry, state->entries) && entries[next].name == name; next++) {
        if (!is_of_arch(state, entries[next], file->table->info.arch)) {
            continue;
        }
        if (could_suit(state, entries[next], file->header.kind, problem)) {
            return;
        }
        const char *table = state->index->branches[entries[next].branch].members->table->info.name;
        holder = holder == NULL || strcmp(table, holder) < 0 ? table : holder;
    }
    tdb_findings_add(state->findings, holder != NULL ? &unsuited_solution : &unknown_solution, path,
                     tdb_load_u32(row->line), "%s's solution %" PRId64 " %s%s",
                     is_classic ? "rocBLAS" : "hipBLASLt", number,
                     holder != NULL ? "cannot run this problem. It is of "
                                    : "is in none of the installed tables for this GPU",
                     holder != NULL ? holder : "");
}

static void check_file(checker *state, const tdb_override_table *file) {
    const char *path = tdb_findings_turn_to(state->findings, &file->table->info);
    size_t unchecked = 0;
    for (const tdb_override_row *row = file->rows; row < file->rows + file->row_count; row++) {
        if (row->runner == TDB_RUN_AS_USUAL) {
            continue;
        }
        if (state->examples[row->runner == TDB_RUN_BY_ROCBLAS] != NULL) {
            check_row(state, file, row, path);
        } else {
            unchecked++;
        }
    }
    if (unchecked > 0) {
        tdb_findings_add(state->findings, &unchecked_solutions, path, 0,
                         "the solutions of %zu row%s are not checked, for lack of their tables",
                         unchecked, tdb_plural(unchecked));
    }
    if (file->header.is_stamp_unchecked && file->header.fault == TDB_FILE_IS_OBEYED) {
        tdb_findings_add(state->findings, &unchecked_stamp, path, 0,
                         "the sources do not tell whether the %s this build's",
                         file->header.kind == TDB_TUNABLEOP_RESULTS ? "validators are all"
                                                                    : "version line is");
    }
    state->findings->table = NULL;
}

tdb_status tdb_check_overrides(const tdb_hipblaslt_index *index, tdb_findings *findings,
                               tdb_error *error) {
    checker state = {index, .findings = findings};
    for (size_t kind = 0; kind < TDB_OVERRIDE_KIND_COUNT; kind++) {
        if (index->overrides[kind].row_count == 0) {
            continue;
        }
        if (state.entries.size == 0) {
            list_solutions(&state);
        }
        check_file(&state, &index->overrides[kind]);
    }
    const tdb_status status = tdb_buffer_status(&state.entries, error);
    tdb_buffer_free(&state.entries);
    return status;
}
