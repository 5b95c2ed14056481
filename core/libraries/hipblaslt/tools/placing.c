/* Leaves out the winners that the library would never run, and counts them by reason. */
#include "libraries/hipblaslt/tools/placing.h"

#include "libraries/hipblaslt/lookup/call.h"
#include "support/tally.h"

bool tdb_settle_request(const tdb_hipblaslt_index *index, const tdb_query *query, bool is_classic,
                        tdb_blas_request *request) {
    tdb_blas_request_init(request, query);
    request->is_classic = is_classic;
    const tdb_logic_table *own = tdb_find_installed(index, request);
    if (own != NULL) {
        tdb_settle_call(query, &own->place, request);
        tdb_settle_tensor_types(request);
    }
    return own != NULL;
}

tdb_status tdb_claim_key(tdb_placing *placing, const tdb_placed_winner *placed, tdb_text key,
                         bool *is_new) {
    tdb_error *error = placing->job->error;
    const int64_t solution = 2 * placed->index + placed->request.is_classic;
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&placing->keys, key, &number, error));
    *is_new = number == TDB_ITEM_COUNT(int64_t, placing->solutions);
    if (*is_new) {
        tdb_buffer_add(&placing->solutions, &solution, sizeof solution);
    } else if (TDB_ITEMS(int64_t, placing->solutions)[number] != solution) {
        placing->left_out = "this format cannot tell the problem from an earlier one that has "
                            "another winner, which may then run both";
    }
    return tdb_buffer_status(&placing->solutions, error);
}

/* Both libraries repeat a request for xf32 as one for f32. */
static tdb_named_solution find(const tdb_hipblaslt_index *index, tdb_placed_winner *placed) {
    tdb_blas_request *request = &placed->request;
    const tdb_named_solution named = tdb_find_solution(index, request, placed->index);
    if (named.suits || !request->traits[TDB_TRAIT_XF32]) {
        return named;
    }
    request->traits[TDB_TRAIT_XF32] = 0;
    return tdb_find_solution(index, request, placed->index);
}

/* Returns why it cannot be placed, or NULL. */
static const char *place(const tdb_placing *placing, tdb_placed_winner *placed) {
    const tdb_hipblaslt_index *index = placing->job->index;
    const tdb_winner *winner = placed->winner;
    const bool is_classic = tdb_same(winner->kind->name, tdb_hipblaslt_policy(true));
    tdb_query query = placing->job->query;
    query.problem = &winner->problem;
    if (!tdb_settle_request(index, &query, is_classic, &placed->request)) {
        return "the sources have no tables of that library for this arch";
    }
    placed->request.options = &placing->job->query.hipblaslt;
    const tdb_logic_table *own = tdb_find_installed(index, &placed->request);
    if (is_classic && placing->library != NULL &&
        tdb_rocblas_forwards(&query, &own->place, &placed->request)) {
        return "rocBLAS hands such calls to hipBLASLt, and asks neither its tables nor its file";
    }
    placed->index = tdb_stored_index(&query, own, winner->solution);
    const tdb_named_solution named = find(index, placed);
    placed->file = named.file;
    placed->position = named.solution;
    if (named.file == NULL) {
        return "no installed table of this arch has the solution";
    }
    if (winner->is_grid_row) {
        return placing->takes_grids ? NULL : "this format cannot hold the rows of a grid";
    }
    return named.suits ? NULL : "the solution does not suit the problem, or needs more workspace";
}

const char *tdb_find_winners_file(const tdb_winner_job *job, const tdb_winner *winner) {
    tdb_placed_winner placed = {.winner = winner};
    place(&(tdb_placing){.job = job}, &placed);
    return placed.file != NULL ? placed.file->table->info.origin : NULL;
}

typedef struct {
    tdb_tally reasons;
    tdb_buffer firsts; /* the position of the first winner of each reason */
} omissions;

static tdb_status omit(omissions *omitted, const char *reason, size_t position, tdb_error *error) {
    TDB_TRY(tdb_tally_add(&omitted->reasons, reason, 1, error));
    if (TDB_ITEM_COUNT(size_t, omitted->firsts) < omitted->reasons.rules.count) {
        tdb_buffer_add(&omitted->firsts, &position, sizeof position);
    }
    return tdb_buffer_status(&omitted->firsts, error);
}

static void tell_omissions(const tdb_winner_job *job, const omissions *omitted) {
    for (uint32_t number = 0; number < omitted->reasons.rules.count; number++) {
        const tdb_winner *first = &job->winners[TDB_ITEMS(size_t, omitted->firsts)[number]];
        const size_t count = (size_t)tdb_tally_count(&omitted->reasons, number);
        char problem[512];
        tdb_problem_format(&first->problem, problem, sizeof problem);
        tdb_host_tell(job->host, "tunedb: warning: %zu winner%s left out, as %s. %s %s's %s", count,
                      count == 1 ? " is" : "s are",
                      tdb_names_at(&omitted->reasons.rules, number).start,
                      count == 1 ? "It is for" : "The first is for", first->kind->title, problem);
    }
}

static tdb_status place_all(tdb_placing *placing, omissions *omitted) {
    const tdb_winner_job *job = placing->job;
    for (size_t position = 0; position < job->winner_count; position++) {
        tdb_winner *winner = &job->winners[position];
        const bool is_foreign =
            placing->library != NULL && !tdb_same(winner->kind->name, placing->library);
        if (is_foreign && placing->leaves_others) {
            continue;
        }
        tdb_placed_winner placed = {.winner = winner};
        placing->left_out = is_foreign ? "this format is for the other library's solutions"
                                       : place(placing, &placed);
        TDB_TRY(placing->left_out == NULL ? placing->write(placing, &placed) : TDB_OK);
        winner->is_kept = placing->left_out == NULL;
        TDB_TRY(winner->is_kept ? TDB_OK : omit(omitted, placing->left_out, position, job->error));
    }
    tell_omissions(job, omitted);
    return TDB_OK;
}

tdb_status tdb_place_winners(tdb_placing *placing) {
    omissions omitted = {0};
    const tdb_status status = place_all(placing, &omitted);
    tdb_tally_free(&omitted.reasons);
    tdb_buffer_free(&omitted.firsts);
    tdb_names_free(&placing->keys);
    tdb_buffer_free(&placing->solutions);
    return status;
}
