/* Adds a ladder of sizes for each weight's shape, and refines it from what was measured. */
#include "job/ladder.h"

#include "workloads/order.h"

/* A batch of products is attention's, whose other sizes vary too. */
static bool has_ladder(const tdb_job *job, const tdb_problem *problem) {
    return job->range.size != '\0' && problem->operation == TDB_GEMM && problem->gemm.g == 1;
}

bool tdb_is_on_ladder(const tdb_job *job, const tdb_problem *problem) {
    const tdb_problem given = tdb_job_as_given(job, problem);
    return has_ladder(job, problem) && tdb_range_size_of(job->range, &given) >= job->range.first &&
           tdb_range_size_of(job->range, &given) <= job->range.last;
}

static tdb_problem in_job_order(tdb_problem problem) {
    tdb_problem_reorder(&problem, TDB_COLUMN_MAJOR, TDB_ROW_MAJOR);
    return tdb_problem_canonical(&problem);
}

static tdb_problem resize(const tdb_job *job, const tdb_problem *problem, int64_t size) {
    const tdb_problem given = tdb_job_as_given(job, problem);
    return in_job_order(tdb_range_resize(job->range, &given, size));
}

tdb_problem tdb_ladder_shape(const tdb_job *job, const tdb_problem *problem) {
    return has_ladder(job, problem) ? resize(job, problem, 1) : tdb_problem_canonical(problem);
}

/* The job's problems, numbered as in the job. */
typedef struct {
    tdb_job *job;
    tdb_names known;
    bool has_grown;
} problem_index;

static tdb_text key_of(const tdb_problem *canonical) {
    return (tdb_text){(const char *)canonical, sizeof *canonical};
}

static tdb_status open_index(problem_index *index) {
    for (size_t position = 0; position < tdb_job_problem_count(index->job); position++) {
        const tdb_problem problem = tdb_problem_canonical(tdb_job_problem(index->job, position));
        uint32_t number = 0;
        TDB_TRY(tdb_names_add(&index->known, key_of(&problem), &number, index->job->run->error));
    }
    return TDB_OK;
}

static tdb_status enter(problem_index *index, const tdb_problem *problem, uint32_t *number) {
    tdb_job *job = index->job;
    TDB_TRY(tdb_names_add(&index->known, key_of(problem), number, job->run->error));
    if (*number == TDB_MAX_PROBLEMS) {
        return TDB_FAIL(job->run->error, TDB_ERROR_LIMIT,
                        "the ladders have more than the limit of %d rungs", TDB_MAX_PROBLEMS);
    }
    if (*number == tdb_job_problem_count(job)) {
        index->has_grown = true;
        tdb_buffer_add(&job->problems, &(tdb_record){*problem, .order = TDB_ROW_MAJOR},
                       sizeof(tdb_record));
    }
    return tdb_buffer_status(&job->problems, job->run->error);
}

static tdb_status add_ladder(problem_index *index, tdb_problem problem) {
    const tdb_range range = index->job->range;
    for (int64_t size = range.first; size != 0; size = tdb_range_next_rung(range, size)) {
        const tdb_problem rung = resize(index->job, &problem, size);
        uint32_t number = 0;
        TDB_TRY(enter(index, &rung, &number));
    }
    return TDB_OK;
}

tdb_status tdb_add_rungs(tdb_job *job) {
    problem_index index = {.job = job};
    const size_t count = tdb_job_problem_count(job);
    size_t batched_count = 0;
    tdb_status status = open_index(&index);
    for (size_t position = 0; status == TDB_OK && position < count; position++) {
        const tdb_problem *problem = tdb_job_problem(job, position);
        batched_count += !has_ladder(job, problem);
        status = has_ladder(job, problem) ? add_ladder(&index, *problem) : TDB_OK;
    }
    tdb_names_free(&index.known);
    if (status == TDB_OK && batched_count > 0) {
        tdb_host_tell(job->run->host,
                      "tunedb: note: --range is not applied to %zu batched problem%s",
                      batched_count, tdb_plural(batched_count));
    }
    return status;
}

static tdb_status reach_entrants(tdb_job *job, uint32_t problem, tdb_entrants **entrants) {
    while (TDB_ITEM_COUNT(tdb_entrants, job->entrants) <= problem) {
        tdb_buffer_add(&job->entrants, &(tdb_entrants){0}, sizeof(tdb_entrants));
        TDB_TRY(tdb_buffer_status(&job->entrants, job->run->error));
    }
    *entrants = &TDB_ITEMS(tdb_entrants, job->entrants)[problem];
    return TDB_OK;
}

static tdb_status add_contender(problem_index *index, uint32_t problem, const char *solution) {
    tdb_entrants *entrants = NULL;
    bool is_new = false;
    TDB_TRY(reach_entrants(index->job, problem, &entrants));
    TDB_TRY(tdb_names_add_new(&entrants->contenders, tdb_text_of(solution), &is_new,
                              index->job->run->error));
    index->has_grown |= is_new;
    return TDB_OK;
}

/* Enters up to `most` of a neighbour's winners. */
static tdb_status add_contenders(problem_index *index, uint32_t problem, const tdb_verdict *from,
                                 size_t most) {
    for (size_t place = 0; place < tdb_smaller(most, from->winner_count); place++) {
        TDB_TRY(add_contender(index, problem, from->winners[place].solution));
    }
    return TDB_OK;
}

/* The file may hold other jobs' rows too. */
static bool is_own_rung(const problem_index *index, const tdb_verdict *verdict) {
    const tdb_job *job = index->job;
    const tdb_provenance *own = &job->provenance;
    const tdb_problem problem = in_job_order(verdict->problem);
    const tdb_problem first = resize(job, &problem, job->range.first);
    return tdb_same(verdict->library, own->kernel) && tdb_same(verdict->build, own->kernel_hash) &&
           tdb_same(verdict->device.product, own->device.product) &&
           verdict->device.cus == own->device.cus && tdb_is_on_ladder(job, &problem) &&
           tdb_names_find(&index->known, key_of(&first)) != TDB_NO_NAME;
}

static tdb_status enter_rung(problem_index *index, const tdb_problem *given, uint32_t *number) {
    const tdb_problem problem = in_job_order(*given);
    return enter(index, &problem, number);
}

/* The rungs that an earlier run added become the job's again, and so get finished. */
static tdb_status take_up_rungs(problem_index *index, const tdb_buffer *verdicts) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_verdict, *verdicts); position++) {
        const tdb_verdict *verdict = &TDB_ITEMS(tdb_verdict, *verdicts)[position];
        uint32_t number = 0;
        const bool is_wanted = verdict->range != NULL && is_own_rung(index, verdict);
        TDB_TRY(is_wanted ? enter_rung(index, &verdict->problem, &number) : TDB_OK);
    }
    return TDB_OK;
}

static tdb_status add_rung_in(problem_index *index, const tdb_gap *gap, int64_t size, size_t most,
                              uint32_t *number) {
    const tdb_problem between = tdb_range_resize(gap->range, &gap->lower->problem, size);
    TDB_TRY(enter_rung(index, &between, number));
    TDB_TRY(add_contenders(index, *number, gap->lower, most));
    return add_contenders(index, *number, gap->upper, most);
}

/* A round size flatters the kernels whose tiles divide it, and most sizes are not round. So the
 * winners that are to serve a gap are tried at the odd sizes just inside it. */
static tdb_status probe(problem_index *index, const tdb_gap *gap, const tdb_verdict *end,
                        int step) {
    const int64_t size = tdb_range_size_of(gap->range, &end->problem);
    if (gap->solution == NULL || size % 2 == 1) {
        return TDB_OK;
    }
    uint32_t number = 0;
    tdb_entrants *entrants = NULL;
    TDB_TRY(add_rung_in(index, gap, size + step, TDB_MAX_FINALISTS, &number));
    TDB_TRY(reach_entrants(index->job, number, &entrants));
    entrants->are_all = true;
    return add_contender(index, number, gap->solution);
}

static tdb_status refine_gap(problem_index *index, const tdb_gap *gap) {
    const int64_t middle = tdb_gap_is_settled(gap) ? 0 : tdb_gap_middle(gap);
    uint32_t number = 0;
    if (!tdb_gap_is_settled(gap)) {
        TDB_TRY(enter_rung(index, &gap->lower->problem, &number));
        TDB_TRY(add_contenders(index, number, gap->upper, 1));
        TDB_TRY(enter_rung(index, &gap->upper->problem, &number));
        TDB_TRY(add_contenders(index, number, gap->lower, 1));
    }
    if (middle != 0) {
        return add_rung_in(index, gap, middle, 1, &number);
    }
    TDB_TRY(probe(index, gap, gap->lower, 1));
    return probe(index, gap, gap->upper, -1);
}

tdb_status tdb_refine_ladders(tdb_job *job, const char *results, bool *has_grown) {
    const tdb_invocation *run = job->run;
    problem_index index = {.job = job};
    tdb_arena arena = {0};
    tdb_buffer verdicts = {0};
    tdb_buffer gaps = {0};
    tdb_status status =
        tdb_read_verdicts(run->host, &results, 1, true, &arena, &verdicts, run->error);
    status = status == TDB_OK ? tdb_find_gaps(&verdicts, &gaps, run->error) : status;
    status = status == TDB_OK ? open_index(&index) : status;
    status = status == TDB_OK ? take_up_rungs(&index, &verdicts) : status;
    for (size_t position = 0; status == TDB_OK && position < TDB_ITEM_COUNT(tdb_gap, gaps);
         position++) {
        const tdb_gap *gap = &TDB_ITEMS(tdb_gap, gaps)[position];
        const bool is_own = gap->range.size == job->range.size && is_own_rung(&index, gap->lower) &&
                            is_own_rung(&index, gap->upper);
        status = is_own ? refine_gap(&index, gap) : TDB_OK;
    }
    *has_grown = index.has_grown;
    tdb_names_free(&index.known);
    tdb_buffer_free(&gaps);
    tdb_buffer_free(&verdicts);
    tdb_arena_free(&arena);
    return status;
}
