/* Lists and runs the solutions of hipBLASLt, or of a library with its API. */
#include "blas/lt_solutions.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* Asking for more than there are lists them all. */
    FIRST_WANTED = 8192,
    MOST_WANTED = 1 << 19,
};

static struct {
    const tdb_lt_naming *naming;
    tdb_lt_call call;
    tdb_lt_algorithm own_pick, chosen;
    tdb_names names;
    tdb_buffer algorithms; /* one for each name */
} offer;

tdb_status tdb_lt_solutions_bind(const tdb_lt_naming *naming, void *library, tdb_error *error) {
    offer.naming = naming;
    return tdb_lt_bind(naming->dialect, library, error);
}

static tdb_status take_results(const char *results, int count, tdb_error *error) {
    const size_t size = offer.naming->dialect->result_bytes;
    for (const char *result = results; result < results + (size_t)count * size; result += size) {
        tdb_lt_algorithm algorithm = {0};
        char name[TDB_SOLUTION_NAME_SIZE];
        bool is_new = false;
        memcpy(&algorithm, result, size);
        offer.naming->name(&algorithm, name);
        TDB_TRY(tdb_names_add_new(&offer.names, tdb_text_of(name), &is_new, error));
        tdb_buffer_add(&offer.algorithms, &algorithm, is_new ? sizeof algorithm : 0);
    }
    return tdb_buffer_status(&offer.algorithms, error);
}

static tdb_status take_all(tdb_error *error) {
    for (int wanted = FIRST_WANTED; wanted <= MOST_WANTED; wanted *= 8) {
        char *results = calloc((size_t)wanted, offer.naming->dialect->result_bytes);
        int count = 0;
        tdb_status status = results != NULL
                                ? tdb_lt_choose(&offer.call, wanted, results, &count, error)
                                : TDB_FAIL_MEMORY(error);
        status = status == TDB_OK ? take_results(results, count, error) : status;
        free(results);
        if (status != TDB_OK || count < wanted) {
            return status;
        }
    }
    return TDB_FAIL(error, TDB_ERROR_LIMIT, "it has more than the limit of %d solutions",
                    MOST_WANTED);
}

/* The pick is asked for alone and first, as a program does, since the library remembers answers. */
tdb_status tdb_lt_solutions_open(const tdb_blas_request *request, const tdb_device *device,
                                 const tdb_blas_tensors *tensors, tdb_error *error) {
    tdb_lt_close(&offer.call);
    tdb_names_free(&offer.names);
    tdb_buffer_truncate(&offer.algorithms, 0);
    int count = 0;
    TDB_TRY(tdb_lt_open(&offer.call, request, device, tensors, error));
    TDB_TRY(tdb_lt_choose(&offer.call, 1, &offer.own_pick, &count, error));
    if (count == 0) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "%s has no solution for it",
                        offer.naming->dialect->title);
    }
    return take_all(error);
}

void tdb_lt_solutions_name_own_pick(char name[TDB_SOLUTION_NAME_SIZE]) {
    offer.naming->name(&offer.own_pick, name);
}

tdb_status tdb_lt_solutions_list(tdb_names *solutions, tdb_error *error) {
    for (uint32_t number = 0; number < offer.names.count; number++) {
        bool is_new = false;
        TDB_TRY(tdb_names_add_new(solutions, tdb_names_at(&offer.names, number), &is_new, error));
    }
    return TDB_OK;
}

/* hipBLASLt launches whatever it is given, so only what it has offered may be chosen. */
tdb_status tdb_lt_solutions_choose(const char *solution, tdb_error *error) {
    if (solution == NULL) {
        offer.chosen = offer.own_pick;
        return TDB_OK;
    }
    const uint32_t number = tdb_names_find(&offer.names, tdb_text_of(solution));
    if (number != TDB_NO_NAME) {
        offer.chosen = TDB_ITEMS(tdb_lt_algorithm, offer.algorithms)[number];
        return TDB_OK;
    }
    const bool is_made =
        offer.naming->make != NULL && offer.naming->make(&offer.call, solution, &offer.chosen);
    return is_made ? TDB_OK : TDB_FAIL_NOT_OFFERED(error);
}

int tdb_lt_solutions_launch(void *const matrices[TDB_MATRIX_COUNT]) {
    return tdb_lt_multiply(&offer.call, &offer.chosen, matrices);
}

static void name_by_index(const void *algorithm, char name[TDB_SOLUTION_NAME_SIZE]) {
    int32_t index = 0;
    memcpy(&index, algorithm, sizeof index);
    snprintf(name, TDB_SOLUTION_NAME_SIZE, "%d", (int)index);
}

static tdb_status bind_hipblaslt(void *library, tdb_error *error) {
    static const tdb_lt_naming naming = {&tdb_hipblaslt_dialect, name_by_index, NULL};
    return tdb_lt_solutions_bind(&naming, library, error);
}

const tdb_timed_library tdb_timed_hipblaslt = {
    .name = "hipblaslt",
    .bind = bind_hipblaslt,
    .open = tdb_lt_solutions_open,
    .name_own_pick = tdb_lt_solutions_name_own_pick,
    .list = tdb_lt_solutions_list,
    .choose = tdb_lt_solutions_choose,
    .launch = tdb_lt_solutions_launch,
};
