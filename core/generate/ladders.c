/* Lays out the rungs of a range, and decides what serves the sizes between them. */
#include "generate/ladders.h"

#include "model/blas.h"

/* A solution that is this close to a rung's fastest is as good as that one. */
#define AS_GOOD 1.02

enum {
    /* A gap is left alone once it is no wider than this part of its lower end. */
    FINEST_PART = 8
};

tdb_status tdb_range_parse(const char *text, tdb_range *range, tdb_error *error) {
    tdb_text rest = tdb_text_of(text);
    const tdb_text name = tdb_text_trim(tdb_text_take(&rest, '='));
    const size_t dots = tdb_text_find(rest, "..");
    const bool is_read =
        tdb_text_names(name, "m n k") && dots < rest.length &&
        tdb_text_to_integer(tdb_text_trim((tdb_text){rest.start, dots}), &range->first) &&
        tdb_text_to_integer(tdb_text_trim(tdb_text_from(rest, dots + 2)), &range->last);
    if (!is_read || name.length != 1 || range->first < 1 || range->first >= range->last ||
        range->last > TDB_MAX_RANGE_END) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "a range is m, n or k and two rising sizes from 1 to %d, as in n=1..8192, "
                        "not '%s'",
                        TDB_MAX_RANGE_END, text);
    }
    range->size = tdb_lower(name.start[0]);
    return TDB_OK;
}

static int64_t *size_in(tdb_range range, tdb_gemm *gemm) {
    if (range.size == 'm') {
        return &gemm->m;
    }
    return range.size == 'n' ? &gemm->n : &gemm->k;
}

int64_t tdb_range_size_of(tdb_range range, const tdb_problem *problem) {
    tdb_gemm gemm = problem->gemm;
    return *size_in(range, &gemm);
}

/* A matrix whose extent varies is taken as packed in that direction. */
tdb_problem tdb_range_resize(tdb_range range, const tdb_problem *problem, int64_t value) {
    tdb_problem resized = *problem;
    tdb_gemm *gemm = &resized.gemm;
    *size_in(range, gemm) = 0;
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        const tdb_extent extent = tdb_matrix_extent(gemm, matrix);
        if (extent.rows == 0) {
            gemm->blas.leading[matrix] = 0;
        }
        if (extent.rows == 0 || extent.columns == 0) {
            gemm->blas.strides[matrix] = 0;
        }
    }
    *size_in(range, gemm) = value;
    return tdb_problem_canonical(&resized);
}

int64_t tdb_range_next_rung(tdb_range range, int64_t value) {
    if (value < range.first || value >= range.last) {
        return value < range.first ? range.first : 0;
    }
    int64_t power = 1;
    while (power <= value) {
        power *= 2;
    }
    return power < range.last ? power : range.last;
}

typedef struct {
    uint32_t shape;
    int64_t size;
    const tdb_verdict *verdict;
} rung;

typedef struct {
    tdb_names shapes;
    tdb_buffer ranges; /* by shape */
    tdb_buffer rungs;
    tdb_buffer key;
} ladders;

static tdb_text shape_of(ladders *found, const tdb_verdict *verdict, char size) {
    const tdb_problem shape = tdb_range_resize((tdb_range){.size = size}, &verdict->problem, 1);
    tdb_buffer_truncate(&found->key, 0);
    tdb_buffer_format(&found->key, "%c %s %s %s %u ", size, verdict->library, verdict->build,
                      verdict->device.arch, (unsigned)verdict->device.cus);
    tdb_buffer_add(&found->key, &shape, sizeof shape);
    return tdb_buffer_text(&found->key);
}

/* A shape that was measured for several ranges has all that they span. */
static tdb_status add_shape(ladders *found, const tdb_verdict *verdict, tdb_error *error) {
    tdb_range range;
    uint32_t shape = 0;
    TDB_TRY(tdb_range_parse(verdict->range, &range, error));
    TDB_TRY(tdb_names_add(&found->shapes, shape_of(found, verdict, range.size), &shape, error));
    if (shape == TDB_ITEM_COUNT(tdb_range, found->ranges)) {
        tdb_buffer_add(&found->ranges, &range, sizeof range);
        return tdb_buffer_status(&found->ranges, error);
    }
    tdb_range *known = &TDB_ITEMS(tdb_range, found->ranges)[shape];
    known->first = range.first < known->first ? range.first : known->first;
    known->last = range.last > known->last ? range.last : known->last;
    return TDB_OK;
}

static void add_rung(ladders *found, const tdb_verdict *verdict, char size) {
    const uint32_t shape = tdb_names_find(&found->shapes, shape_of(found, verdict, size));
    if (shape == TDB_NO_NAME) {
        return;
    }
    const tdb_range range = TDB_ITEMS(tdb_range, found->ranges)[shape];
    const int64_t value = tdb_range_size_of(range, &verdict->problem);
    const tdb_problem on_ladder = tdb_range_resize(range, &verdict->problem, value);
    if (value >= range.first && value <= range.last &&
        tdb_problem_compare(&on_ladder, &verdict->problem) == 0) {
        tdb_buffer_add(&found->rungs, &(rung){shape, value, verdict}, sizeof(rung));
    }
}

static int compare_rungs(const void *left, const void *right) {
    const rung *first = left;
    const rung *second = right;
    if (first->shape != second->shape) {
        return TDB_ORDER(first->shape, second->shape);
    }
    return first->size != second->size ? TDB_ORDER(first->size, second->size)
                                       : TDB_ORDER(first->verdict, second->verdict);
}

static tdb_status list_rungs(const tdb_buffer *verdicts, ladders *found, tdb_error *error) {
    const tdb_verdict *first = TDB_ITEMS(tdb_verdict, *verdicts);
    const tdb_verdict *end = first + TDB_ITEM_COUNT(tdb_verdict, *verdicts);
    for (const tdb_verdict *verdict = first; verdict < end; verdict++) {
        TDB_TRY(verdict->range != NULL ? add_shape(found, verdict, error) : TDB_OK);
    }
    for (const tdb_verdict *verdict = first; found->shapes.count > 0 && verdict < end; verdict++) {
        for (const char *size = "mnk"; *size != '\0'; size++) {
            add_rung(found, verdict, *size);
        }
    }
    tdb_buffer_sort(&found->rungs, sizeof(rung), compare_rungs);
    TDB_TRY(tdb_buffer_status(&found->key, error));
    return tdb_buffer_status(&found->rungs, error);
}

/* 0 unless it is one of the winners. */
static double time_of(const tdb_verdict *verdict, const char *solution) {
    for (size_t place = 0; place < verdict->winner_count; place++) {
        if (tdb_same(verdict->winners[place].solution, solution)) {
            return verdict->winners[place].ns;
        }
    }
    return 0;
}

/* Of those that win at both ends, the one whose smaller gain is the largest. */
static const char *find_common_winner(const tdb_verdict *lower, const tdb_verdict *upper) {
    const char *chosen = NULL;
    double chosen_gain = 0;
    for (size_t place = 0; place < lower->winner_count; place++) {
        const tdb_finalist *winner = &lower->winners[place];
        const double upper_ns = time_of(upper, winner->solution);
        const double lower_gain = lower->own_ns / winner->ns;
        const double upper_gain = upper_ns > 0 ? upper->own_ns / upper_ns : 0;
        const double gain = lower_gain < upper_gain ? lower_gain : upper_gain;
        if (gain > chosen_gain) {
            chosen = winner->solution;
            chosen_gain = gain;
        }
    }
    return chosen;
}

/* Where a rung between two is missing, as when the budget ran out, they are no neighbours. */
static bool are_neighbours(tdb_range range, const rung *lower, const rung *upper) {
    return lower->shape == upper->shape && lower->verdict->is_finished &&
           upper->verdict->is_finished && upper->size > lower->size + 1 &&
           upper->size <= tdb_range_next_rung(range, lower->size);
}

tdb_status tdb_find_gaps(const tdb_buffer *verdicts, tdb_buffer *gaps, tdb_error *error) {
    ladders found = {0};
    const tdb_status status = list_rungs(verdicts, &found, error);
    for (size_t position = 1; status == TDB_OK && position < TDB_ITEM_COUNT(rung, found.rungs);
         position++) {
        const rung *upper = &TDB_ITEMS(rung, found.rungs)[position];
        const rung *lower = upper - 1;
        const tdb_range range = TDB_ITEMS(tdb_range, found.ranges)[lower->shape];
        if (are_neighbours(range, lower, upper)) {
            const tdb_gap gap = {range, lower->verdict, upper->verdict,
                                 find_common_winner(lower->verdict, upper->verdict)};
            tdb_buffer_add(gaps, &gap, sizeof gap);
        }
    }
    tdb_names_free(&found.shapes);
    tdb_buffer_free(&found.ranges);
    tdb_buffer_free(&found.rungs);
    tdb_buffer_free(&found.key);
    return status == TDB_OK ? tdb_buffer_status(gaps, error) : status;
}

/* `solution` is NULL for the library's own pick. */
static bool is_as_good_as_any(const tdb_verdict *verdict, const char *solution) {
    const double ns = solution != NULL ? time_of(verdict, solution) : verdict->own_ns;
    return verdict->winner_count == 0 || ns <= AS_GOOD * verdict->winners[0].ns;
}

bool tdb_gap_is_settled(const tdb_gap *gap) {
    return is_as_good_as_any(gap->lower, gap->solution) &&
           is_as_good_as_any(gap->upper, gap->solution);
}

int64_t tdb_gap_middle(const tdb_gap *gap) {
    const int64_t lower = tdb_range_size_of(gap->range, &gap->lower->problem);
    const int64_t upper = tdb_range_size_of(gap->range, &gap->upper->problem);
    if ((upper - lower) * FINEST_PART <= lower) {
        return 0;
    }
    /* The roundest size near the middle, since many kernels want a multiple of their tile. */
    int64_t step = 1;
    while (step * 4 <= upper - lower) {
        step *= 2;
    }
    return ((lower + upper) / 2 + step / 2) / step * step;
}

static tdb_status visit_gap(const tdb_gap *gap, tdb_verdict_visitor visit, void *state) {
    tdb_verdict between = *gap->lower;
    between.is_between = true;
    between.own_ns = 0;
    between.winners[0] = (tdb_finalist){gap->solution, 0};
    between.winner_count = 1;
    const int64_t end = tdb_range_size_of(gap->range, &gap->upper->problem);
    for (int64_t size = tdb_range_size_of(gap->range, &between.problem) + 1; size < end; size++) {
        between.problem = tdb_range_resize(gap->range, &gap->lower->problem, size);
        TDB_TRY(visit(state, &between));
    }
    return TDB_OK;
}

int64_t tdb_gap_served_count(const tdb_gap *gap) {
    const int64_t lower = tdb_range_size_of(gap->range, &gap->lower->problem);
    const int64_t upper = tdb_range_size_of(gap->range, &gap->upper->problem);
    return gap->solution != NULL ? upper - lower - 1 : 0;
}

static tdb_status visit_gaps(const tdb_buffer *gaps, tdb_verdict_visitor visit, void *state,
                             tdb_error *error) {
    const tdb_gap *first = TDB_ITEMS(tdb_gap, *gaps);
    const tdb_gap *end = first + TDB_ITEM_COUNT(tdb_gap, *gaps);
    int64_t count = 0;
    for (const tdb_gap *gap = first; gap < end; gap++) {
        count += tdb_gap_served_count(gap);
    }
    if (count > TDB_MAX_SIZES_BETWEEN) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "the ranges hold more than the limit of %d sizes between their rungs",
                        TDB_MAX_SIZES_BETWEEN);
    }
    for (const tdb_gap *gap = first; gap < end; gap++) {
        TDB_TRY(gap->solution != NULL ? visit_gap(gap, visit, state) : TDB_OK);
    }
    return TDB_OK;
}

tdb_status tdb_visit_winners(const tdb_buffer *verdicts, tdb_verdict_visitor visit, void *state,
                             tdb_error *error) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_verdict, *verdicts); position++) {
        const tdb_verdict *verdict = &TDB_ITEMS(tdb_verdict, *verdicts)[position];
        TDB_TRY(verdict->winner_count > 0 ? visit(state, verdict) : TDB_OK);
    }
    tdb_buffer gaps = {0};
    tdb_status status = tdb_find_gaps(verdicts, &gaps, error);
    status = status == TDB_OK ? visit_gaps(&gaps, visit, state, error) : status;
    tdb_buffer_free(&gaps);
    return status;
}
