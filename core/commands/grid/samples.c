/* Reads measurements into a matrix of sizes and kernels, and holds some sizes out. */
#include "commands/grid/measured_grid.h"

#include "generate/debug_reader.h"
#include "generate/verdicts.h"
#include "support/hash.h"

enum {
    LEAST_SIZES = 30,
    LEAST_HELD_OUT = 16,
    MOST_PAIRS = 1 << 26,
};

/* False for a problem that no row of batch 1 is for. */
static bool split_subject(tdb_subject *subject, tdb_grid_point *point) {
    tdb_gemm *gemm = &subject->problem.gemm;
    if (subject->problem.operation != TDB_GEMM || gemm->g != 1) {
        return false;
    }
    tdb_problem_reorder(&subject->problem, TDB_ROW_MAJOR, TDB_COLUMN_MAJOR);
    *point = (tdb_grid_point){.size = {gemm->m, gemm->n, gemm->k}};
    gemm->m = gemm->n = gemm->k = 1;
    return true;
}

static tdb_status find_main_kind(tdb_invocation *run, tdb_measured_grid *grid, size_t *count) {
    const tdb_measurements *measurements = &grid->measurements;
    size_t *counts = TDB_NEW(&run->arena, size_t, measurements->subjects.count);
    tdb_names kinds = {0};
    tdb_status status = counts != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error);
    for (uint32_t number = 0;
         counts != NULL && status == TDB_OK && number < measurements->subjects.count; number++) {
        tdb_subject subject = tdb_subject_at(measurements, number);
        tdb_grid_point point;
        uint32_t kind = 0;
        if (!split_subject(&subject, &point)) {
            continue;
        }
        status = tdb_names_add(&kinds, (tdb_text){(const char *)&subject, sizeof subject}, &kind,
                               run->error);
        if (status == TDB_OK && ++counts[kind] > *count) {
            *count = counts[kind];
            memcpy(&grid->kind, &subject, sizeof subject);
        }
    }
    tdb_names_free(&kinds);
    return status;
}

static bool is_on_ladder(const tdb_grid_point *point) {
    bool is_on = true;
    for (size_t which = 0; which < TDB_COUNT(point->size); which++) {
        is_on &= (point->size[which] & (point->size[which] - 1)) == 0;
    }
    return is_on;
}

/* Beside a grid of powers of two, the sizes off it are held out. Else three in ten are, by a hash.
 */
static void assign_roles(const tdb_grid_point *points, size_t count, uint8_t *roles) {
    size_t off_count = 0;
    for (size_t sample = 0; sample < count; sample++) {
        off_count += !is_on_ladder(&points[sample]);
    }
    const bool has_ladder = off_count >= LEAST_HELD_OUT && 3 * off_count <= 2 * count;
    for (size_t sample = 0; sample < count; sample++) {
        const uint64_t hash = tdb_hash(points[sample].size, sizeof points[sample].size);
        const bool is_held_out = has_ladder ? !is_on_ladder(&points[sample]) : hash / 2 % 10 < 3;
        roles[sample] = (uint8_t)(is_held_out ? TDB_FOR_CHOOSING + hash % 2 : TDB_FOR_FITTING);
    }
}

/* `places` has the sample of each subject, or TDB_NO_NAME. */
static void fill_shares(const tdb_measured_grid *grid, const uint32_t *places, uint32_t *ranks,
                        float *shares) {
    const tdb_buffer *rows = &grid->measurements.rows;
    const size_t width = grid->samples.kernel_count;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_measurement, *rows); position++) {
        const tdb_measurement *row = &TDB_ITEMS(tdb_measurement, *rows)[position];
        const size_t cell = places[row->subject] * width + row->config;
        if (places[row->subject] != TDB_NO_NAME &&
            tdb_measurement_outranks(
                row, &(tdb_measurement){.precedence = ranks[cell], .tflops = shares[cell]})) {
            ranks[cell] = row->precedence;
            shares[cell] = (float)row->tflops;
        }
    }
    for (float *row = shares; row < shares + grid->samples.count * width; row += width) {
        float best = 0;
        for (size_t kernel = 0; kernel < width; kernel++) {
            best = row[kernel] > best ? row[kernel] : best;
        }
        /* Where nothing ran, no choice loses anything. */
        for (size_t kernel = 0; kernel < width; kernel++) {
            row[kernel] = best > 0 ? row[kernel] / best : 1;
        }
    }
}

static tdb_status make_samples(tdb_invocation *run, tdb_measured_grid *grid, size_t count) {
    const tdb_measurements *measurements = &grid->measurements;
    const size_t width = measurements->configs.count;
    tdb_grid_point *points = TDB_NEW(&run->arena, tdb_grid_point, count + 1);
    uint32_t *places = TDB_NEW(&run->arena, uint32_t, measurements->subjects.count);
    uint8_t *roles = TDB_NEW(&run->arena, uint8_t, count);
    uint32_t *ranks = TDB_NEW(&run->arena, uint32_t, count * width);
    float *shares = TDB_NEW(&run->arena, float, count *width);
    grid->is_allowed = TDB_NEW(&run->arena, bool, width);
    if (!points || !places || !roles || !ranks || !shares || !grid->is_allowed) {
        return TDB_FAIL_MEMORY(run->error);
    }
    for (uint32_t number = 0, next = 0; number < measurements->subjects.count; number++) {
        tdb_subject subject = tdb_subject_at(measurements, number);
        const bool is_of_kind =
            split_subject(&subject, &points[next]) &&
            tdb_text_equal((tdb_text){(const char *)&subject, sizeof subject},
                           (tdb_text){(const char *)&grid->kind, sizeof subject});
        places[number] = is_of_kind ? next++ : TDB_NO_NAME;
    }
    grid->own_pick = tdb_names_find(&measurements->configs, tdb_text_of(TDB_OWN_PICK));
    for (uint32_t kernel = 0; kernel < width; kernel++) {
        grid->is_allowed[kernel] = kernel != grid->own_pick;
    }
    assign_roles(points, count, roles);
    grid->samples = (tdb_grid_samples){points, roles, count, shares, width};
    fill_shares(grid, places, ranks, shares);
    return TDB_OK;
}

tdb_status tdb_read_grid_samples(tdb_invocation *run, tdb_strings paths, tdb_measured_grid *grid) {
    const tdb_debug_options options = {.allow_emulated =
                                           tdb_argument(run, "allow-emulated") != NULL};
    size_t count = 0;
    TDB_TRY(tdb_read_loss(run, &grid->allowed_loss));
    for (size_t position = 0; position < paths.count; position++) {
        TDB_TRY(tdb_read_debug_file(run->host, paths.items[position], options, &grid->measurements,
                                    run->error));
    }
    TDB_TRY(find_main_kind(run, grid, &count));
    const size_t kernel_count = grid->measurements.configs.count;
    if (kernel_count > TDB_MAX_CONFIGS || count * kernel_count > MOST_PAIRS) {
        return TDB_FAIL(run->error, TDB_ERROR_LIMIT,
                        "there are more than the limit of %d pairs of a size and a kernel",
                        MOST_PAIRS);
    }
    TDB_TRY(count >= LEAST_SIZES ? make_samples(run, grid, count) : TDB_OK);
    for (int role = 0; role < TDB_GRID_ROLE_COUNT; role++) {
        if (count < LEAST_SIZES || memchr(grid->samples.roles, role, count) == NULL) {
            return TDB_FAIL(run->error, TDB_ERROR_INPUT,
                            "%zu sizes of one kind of GEMM at batch 1 are too few to fit a grid "
                            "and to judge it. `tunedb tune --grid` times enough",
                            count);
        }
    }
    if (count < grid->measurements.subjects.count && !run->is_step) {
        tdb_host_tell(
            run->host,
            "tunedb: note: %zu problems are left out, of another type, layout, batch or GPU",
            grid->measurements.subjects.count - count);
    }
    return TDB_OK;
}
