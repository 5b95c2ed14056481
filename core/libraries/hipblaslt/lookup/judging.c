/* Accepts or rejects the solutions that a search meets, and tells the trail of the first few. */
#include "libraries/hipblaslt/lookup/rules.h"
#include "libraries/hipblaslt/lookup/search.h"

static void tell_rejection(tdb_search *search, tdb_row_source source, tdb_verdict verdict) {
    const uint32_t key = tdb_solution_key(source);
    if (search->rejection_count > TDB_REJECTIONS_TOLD) {
        return;
    }
    for (uint32_t told = 0; told < search->rejection_count; told++) {
        if (search->rejected[told] == key) {
            return;
        }
    }
    if (search->rejection_count++ == TDB_REJECTIONS_TOLD) {
        TDB_TRAIL(search->answer, TDB_HIPBLASLT_MORE_REJECTED);
        return;
    }
    search->rejected[search->rejection_count - 1] = key;
    TDB_TRAIL_WITH(search->answer, TDB_HIPBLASLT_REJECTED, tdb_rejected_solution_step,
                   .table = search->branch->members[source.member].table->info.name,
                   .solution = source.solution, .row = source.position, .verdict = verdict,
                   .is_first = search->rejection_count == 1,
                   .is_installed = search->branch->members->is_installed);
}

static tdb_verdict verdict_on(const tdb_search *search, tdb_row_source source) {
    const tdb_logic_table *file = &search->branch->members[source.member];
    tdb_verdict verdict = {TDB_ACCEPTED, 0, 0};
    if (tdb_is_rejected_on_request(search->request, source.solution)) {
        verdict.rejection = TDB_REJECT_ON_REQUEST;
    } else if (search->judges && search->branch->member_count > 1 &&
               tdb_request_mismatch(search->request, &file->header) != TDB_TRAIT_COUNT) {
        verdict.rejection = TDB_REJECT_TYPE;
    } else if (search->judges) {
        verdict = tdb_judge_solution(file, source.solution, search->request);
    }
    return verdict;
}

bool tdb_search_judge(tdb_search *search, uint32_t row) {
    const tdb_row_source source = search->branch->sources[row];
    const tdb_verdict verdict = verdict_on(search, source);
    if (verdict.rejection == TDB_UNDECIDED) {
        search->unknown = tdb_logic_table_word(search->branch->members[source.member].table,
                                               (uint64_t)verdict.bound);
    } else if (verdict.rejection != TDB_ACCEPTED) {
        tell_rejection(search, source, verdict);
    }
    return !tdb_is_rejection(verdict);
}

uint32_t tdb_search_count_if_hopeless(const tdb_search *search) {
    uint32_t count = 0;
    for (uint32_t member = 0; member < search->branch->member_count; member++) {
        const uint32_t solutions = search->branch->members[member].table->info.config_count;
        for (uint32_t solution = 0; solution < solutions; solution++, count++) {
            const tdb_row_source source = {0, (uint16_t)solution, (uint16_t)member};
            if (!tdb_is_rejection(verdict_on(search, source))) {
                return 0;
            }
        }
    }
    return count;
}
