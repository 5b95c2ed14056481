/* Validates a measured table, and finds a problem's timings in it. */
#include "libraries/best/lookup/measured.h"

static double load_double(const uint8_t *bytes) {
    const uint64_t bits = tdb_load_u64(bytes);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static size_t row_size(const tdb_measured *measured) {
    return 8 * tdb_stored_value_count(&measured->columns) + TDB_PROBLEM_TAIL_SIZE;
}

static const uint8_t *row_at(const tdb_measured *measured, size_t number) {
    return measured->problems + number * row_size(measured);
}

void tdb_measured_problem(const tdb_measured *measured, size_t number, tdb_problem *problem) {
    tdb_problem_of_row(&measured->columns, row_at(measured, number), problem);
}

static const uint8_t *row_tail(const tdb_measured *measured, size_t number) {
    return row_at(measured, number + 1) - TDB_PROBLEM_TAIL_SIZE;
}

tdb_timings tdb_measured_timings(const tdb_measured *measured, size_t number) {
    const uint8_t *tail = row_tail(measured, number);
    return (tdb_timings){measured->timings + (size_t)tdb_load_u32(tail) * TDB_TIMING_SIZE,
                         tdb_load_u16(tail + 4), tdb_load_u16(tail + 6)};
}

tdb_timing tdb_timing_at(tdb_timings timings, size_t position) {
    const uint8_t *row = timings.rows + position * TDB_TIMING_SIZE;
    return (tdb_timing){tdb_load_u16(row), load_double(row + 2)};
}

double tdb_timing_of(tdb_timings timings, uint32_t config) {
    for (size_t position = 0; position < timings.count; position++) {
        if (tdb_timing_at(timings, position).config == config) {
            return tdb_timing_at(timings, position).tflops;
        }
    }
    return 0;
}

static int compare_to_row(const tdb_measured *measured, const int64_t *values, size_t number) {
    const uint8_t *row = row_at(measured, number);
    for (size_t position = 0; position < tdb_stored_value_count(&measured->columns); position++) {
        const int64_t stored = (int64_t)tdb_load_u64(row + 8 * position);
        if (values[position] != stored) {
            return values[position] < stored ? -1 : 1;
        }
    }
    return 0;
}

size_t tdb_measured_find(const tdb_measured *measured, const tdb_problem *problem) {
    int64_t values[TDB_LEADING_COLUMNS + TDB_MAX_FIELDS];
    if (!tdb_stored_values_of(&measured->columns, problem, values)) {
        return measured->problem_count;
    }
    size_t low = 0;
    size_t high = measured->problem_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const int order = compare_to_row(measured, values, middle);
        if (order == 0) {
            return middle;
        }
        low = order > 0 ? middle + 1 : low;
        high = order < 0 ? middle : high;
    }
    return measured->problem_count;
}

static bool timings_are_sound(tdb_timings timings, uint32_t config_count) {
    double ceiling = TDB_MAX_TFLOPS;
    for (size_t position = 0; position < timings.count; position++) {
        const tdb_timing timing = tdb_timing_at(timings, position);
        if (timing.config >= config_count ||
            !(timing.tflops >= TDB_MIN_TFLOPS && timing.tflops <= ceiling)) {
            return false;
        }
        ceiling = timing.tflops;
    }
    return timings.ranked_count >= 1 && timings.ranked_count <= timings.count &&
           timings.count <= config_count;
}

/* A sound row is what its own problem would be stored as, and comes after the row before it. */
static bool problem_is_sound(const tdb_measured *measured, size_t number) {
    for (size_t position = 1; position < TDB_LEADING_COLUMNS; position++) {
        if (tdb_load_u64(row_at(measured, number) + 8 * position) >= TDB_TYPE_COUNT) {
            return false;
        }
    }
    tdb_problem problem;
    int64_t values[TDB_LEADING_COLUMNS + TDB_MAX_FIELDS];
    tdb_measured_problem(measured, number, &problem);
    return tdb_problem_check(&problem, NULL) == TDB_OK &&
           tdb_stored_values_of(&measured->columns, &problem, values) &&
           compare_to_row(measured, values, number) == 0 &&
           (number == 0 || compare_to_row(measured, values, number - 1) > 0);
}

/* The problems' timings lie back to back, and fill their part. */
static bool rows_are_sound(const tdb_measured *measured, size_t timing_count) {
    size_t next = 0;
    for (size_t number = 0; number < measured->problem_count; number++) {
        const uint8_t *tail = row_tail(measured, number);
        if (tdb_load_u32(tail) != next || tdb_load_u16(tail + 4) > timing_count - next ||
            !problem_is_sound(measured, number) ||
            !timings_are_sound(tdb_measured_timings(measured, number),
                               measured->table->info.config_count)) {
            return false;
        }
        next += tdb_load_u16(tail + 4);
    }
    return next == timing_count;
}

static bool read_parts(const tdb_table *table, tdb_measured *measured) {
    const tdb_bytes problems = tdb_table_part(table, TDB_PART_PROBLEMS);
    const tdb_bytes timings = tdb_table_part(table, TDB_PART_TIMINGS);
    if (problems.size < TDB_PROBLEMS_HEADER_SIZE) {
        return false;
    }
    measured->table = table;

    measured->list_length = tdb_load_u32(problems.bytes + 4);
    measured->threshold = load_double(problems.bytes + 8);
    measured->problems = problems.bytes + TDB_PROBLEMS_HEADER_SIZE;
    measured->problem_count = (problems.size - TDB_PROBLEMS_HEADER_SIZE) / row_size(measured);
    measured->timings = timings.bytes;
    return tdb_load_u32(problems.bytes) == tdb_stored_value_count(&measured->columns) &&
           measured->list_length <= table->info.config_count && measured->threshold > 0 &&
           measured->threshold <= 1 &&
           (problems.size - TDB_PROBLEMS_HEADER_SIZE) % row_size(measured) == 0 &&
           timings.size % TDB_TIMING_SIZE == 0 &&
           rows_are_sound(measured, timings.size / TDB_TIMING_SIZE);
}

bool tdb_table_has_options(const tdb_table *table) {
    tdb_stored_columns columns;
    return tdb_table_is_measured(table) &&
           tdb_stored_columns_open(table, &columns, NULL) == TDB_OK && columns.has_options;
}

tdb_status tdb_measured_open(const tdb_table *table, tdb_measured *measured, tdb_error *error) {
    static const uint32_t known_parts[] = {TDB_PART_PROBLEMS,
                                           TDB_PART_TIMINGS,
                                           TDB_PART_PREDICTOR,
                                           TDB_PART_COLUMNS,
                                           TDB_PART_MODEL,
                                           TDB_PART_NETWORKS,
                                           0};
    tdb_model model;
    TDB_TRY(tdb_table_check_parts(table, known_parts, error));
    TDB_TRY(tdb_stored_columns_open(table, &measured->columns, error));
    TDB_TRY(tdb_model_open(table, measured->columns.operation, &model, error));
    if (!read_parts(table, measured)) {
        return TDB_FAIL_DAMAGED(error, "a table's measurements are malformed");
    }
    if (!tdb_predictor_open(
            tdb_table_part(table, TDB_PART_PREDICTOR), tdb_table_part(table, TDB_PART_NETWORKS),
            &model, measured->problem_count, table->info.config_count, &measured->predictor)) {
        return TDB_FAIL_DAMAGED(error, "a table's predictor is malformed");
    }
    return TDB_OK;
}
