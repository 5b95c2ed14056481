/* Visits the problems that tables were tuned for, and finds the nearest to another. */
#include "analysis/tuned.h"

#include "libraries/best/lookup/arithmetic.h"
#include "libraries/best/lookup/measured.h"

static tdb_status visit_measured(const tdb_table *table, const tdb_tuned_search *search,
                                 tdb_error *error) {
    tdb_measured measured;
    TDB_TRY(tdb_measured_open(table, &measured, error));
    for (size_t number = 0; number < measured.problem_count; number++) {
        tdb_record tuned = {.kernel = table->info.kernel[0] != '\0' ? table->info.kernel : NULL};
        tdb_measured_problem(&measured, number, &tuned.problem);
        TDB_TRY(tdb_search_takes_problem(search, &tuned.problem)
                    ? search->visit(search->state, &table->info, &tuned)
                    : TDB_OK);
    }
    return TDB_OK;
}

tdb_status tdb_visit_tuned(const tdb_loaded_library *loaded, const tdb_tuned_search *search,
                           tdb_error *error) {
    for (size_t position = 0; position < loaded->tables.count; position++) {
        const tdb_table *table = &loaded->tables.tables[position];
        if (tdb_table_is_measured(table) && tdb_search_takes_table(search, &table->info)) {
            TDB_TRY(visit_measured(table, search, error));
        }
    }
    const tdb_library_tools *tools = tdb_tools_find(loaded->library->name);
    return tools->coverage.visit_sizes != NULL ? tools->coverage.visit_sizes(loaded->index, search)
                                               : TDB_OK;
}

typedef struct {
    tdb_gemm_shape wanted;
    tdb_nearest_tuned *nearest;
    float distance;
    const tdb_inquiry *asked;
} seeker;

/* A GEMM keeps its epilogue, and takes the sizes alone. */
static bool could_serve(const tdb_inquiry *asked, const tdb_problem *tuned) {
    tdb_problem resized = *tuned;
    if (tuned->operation == TDB_GEMM && asked->problem.operation == TDB_GEMM) {
        resized = asked->problem;
        resized.gemm.g = tuned->gemm.g;
        resized.gemm.m = tuned->gemm.m;
        resized.gemm.n = tuned->gemm.n;
        resized.gemm.k = tuned->gemm.k;
        memset(resized.gemm.blas.leading, 0, sizeof resized.gemm.blas.leading);
        memset(resized.gemm.blas.strides, 0, sizeof resized.gemm.blas.strides);
    }
    tdb_query query = asked->query;
    tdb_answer answer = {0};
    query.problem = &resized;
    return tdb_pick(asked->db, &query, &answer, NULL) == TDB_OK &&
           (answer.match == TDB_MATCH_EXACT || answer.match == TDB_MATCH_NEAREST);
}

static float log_of(int64_t size) {
    return tdb_log2((float)(size > 0 ? size : 1));
}

float tdb_squared_distance(tdb_gemm_shape first, tdb_gemm_shape second) {
    const int64_t pairs[][2] = {
        {first.g, second.g}, {first.m, second.m}, {first.n, second.n}, {first.k, second.k}};
    float distance = 0;
    for (size_t axis = 0; axis < TDB_COUNT(pairs); axis++) {
        const float apart = log_of(pairs[axis][0]) - log_of(pairs[axis][1]);
        distance += apart * apart;
    }
    return distance;
}

static tdb_status consider(void *context, const tdb_table_info *table, const tdb_record *tuned) {
    (void)table;
    seeker *state = context;
    const float distance =
        tdb_squared_distance(state->wanted, tdb_problem_shape(&tuned->problem, 0));
    const bool is_nearer = !state->nearest->is_found || distance < state->distance;
    if (is_nearer && (state->asked == NULL || could_serve(state->asked, &tuned->problem))) {
        *state->nearest = (tdb_nearest_tuned){true, tuned->problem};
        state->distance = distance;
    }
    return TDB_OK;
}

tdb_status tdb_find_nearest_tuned(const tdb_loaded_library *loaded, tdb_tuned_search search,
                                  const tdb_problem *problem, const tdb_inquiry *asked,
                                  tdb_nearest_tuned *nearest, tdb_error *error) {
    seeker state = {tdb_problem_shape(problem, 0), nearest, 0, asked};
    nearest->is_found = false;
    search.visit = consider;
    search.state = &state;
    return tdb_visit_tuned(loaded, &search, error);
}
