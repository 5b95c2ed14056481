/* Ranks a cover's configs by the closest measured problem. */
#include "generate/nearest.h"

#include "libraries/best/lookup/arithmetic.h"

static void locate(const tdb_problem *problem, double point[TDB_NEAREST_AXES]) {
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    const bool is_gemm = problem->operation == TDB_GEMM || problem->operation == TDB_GEMM_GEMM;
    const double axes[TDB_NEAREST_AXES] = {
        is_gemm ? (double)problem->gemm.trans_a : 0,
        is_gemm ? (double)problem->gemm.trans_b : 0,
        tdb_log2((float)shape.g),
        tdb_log2((float)shape.m),
        tdb_log2((float)shape.n),
        tdb_log2((float)shape.k),
        (double)shape.m / (double)shape.n,
        (double)shape.m / (double)shape.k,
    };
    memcpy(point, axes, sizeof axes);
}

tdb_status tdb_nearest_fit(const tdb_matrix *matrix, tdb_arena *arena, tdb_nearest *nearest,
                           tdb_error *error) {
    *nearest =
        (tdb_nearest){.matrix = matrix,
                      .points = tdb_arena_allocate(arena, matrix->count, sizeof *nearest->points)};
    if (nearest->points == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t number = 0; number < matrix->count; number++) {
        locate(&matrix->samples[number].problem, nearest->points[number]);
    }
    for (size_t axis = 0; axis < TDB_NEAREST_AXES; axis++) {
        double sum = 0;
        double squares = 0;
        for (size_t number = 0; number < matrix->count; number++) {
            const double offset = nearest->points[number][axis] - nearest->points[0][axis];
            sum += offset;
            squares += offset * offset;
        }
        const double count = (double)matrix->count;
        const double variance = squares / count - sum * sum / (count * count);
        nearest->weights[axis] = variance > 0 ? 1 / variance : 1;
    }
    return TDB_OK;
}

static const tdb_sample *find_closest(const tdb_nearest *nearest, const tdb_problem *problem) {
    double point[TDB_NEAREST_AXES];
    locate(problem, point);
    const tdb_sample *closest = nearest->matrix->samples;
    double least = 0;
    for (size_t number = 0; number < nearest->matrix->count; number++) {
        double distance = 0;
        for (size_t axis = 0; axis < TDB_NEAREST_AXES; axis++) {
            const double difference = point[axis] - nearest->points[number][axis];
            distance += nearest->weights[axis] * difference * difference;
        }
        const tdb_sample *sample = &nearest->matrix->samples[number];
        if (number == 0 || distance < least ||
            (distance == least && sample->arrival < closest->arrival)) {
            closest = sample;
            least = distance;
        }
    }
    return closest;
}

size_t tdb_nearest_rank(const tdb_nearest *nearest, const tdb_problem *problem,
                        const tdb_list *cover, double threshold, size_t wanted, uint32_t *ranking) {
    const tdb_sample *closest = find_closest(nearest, problem);
    size_t count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t entry = 0; entry < cover->length && count < wanted; entry++) {
            if (tdb_covers(closest, tdb_sample_speed(closest, cover->configs[entry]), threshold) ==
                (pass == 0)) {
                ranking[count++] = cover->configs[entry];
            }
        }
    }
    return count;
}
