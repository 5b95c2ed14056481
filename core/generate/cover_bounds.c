/* Computes lower and upper bounds on the size of a set cover. */
#include "generate/cover_bounds.h"

/* Sets the costs and each row's subgradient, and returns the Lagrangian bound at the prices. */
static double evaluate(tdb_instance *instance, double *slopes) {
    double bound = 0;
    for (uint32_t row = 0; row < instance->rows.count; row++) {
        bound += instance->prices[row];
        slopes[row] = 1;
    }
    for (uint32_t column = 0; column < instance->columns.count; column++) {
        double cost = 1;
        TDB_FOR_ITEMS(row, instance->columns, column) {
            cost -= instance->prices[*row];
        }
        instance->costs[column] = cost;
        if (cost < 0) {
            bound += cost;
            TDB_FOR_ITEMS(row, instance->columns, column) {
                slopes[*row] -= 1;
            }
        }
    }
    return bound;
}

/* Returns false when the prices are already optimal. */
static bool move_prices(tdb_instance *instance, const double *slopes, double distance) {
    double length = 0;
    for (uint32_t row = 0; row < instance->rows.count; row++) {
        length += slopes[row] > 0 || instance->prices[row] > 0 ? slopes[row] * slopes[row] : 0;
    }
    for (uint32_t row = 0; length > 0 && row < instance->rows.count; row++) {
        const double price = instance->prices[row] + distance / length * slopes[row];
        instance->prices[row] = price > 0 ? price : 0;
    }
    return length > 0;
}

double tdb_lower_bound(tdb_instance *instance, uint32_t target, int steps,
                       const tdb_bound_scratch *scratch) {
    double *slopes = scratch->row_values[0];
    double *best_prices = scratch->row_values[1];
    const size_t size = instance->rows.count * sizeof *best_prices;
    const int patience = 2 + steps / 16;
    double best = 0;
    double pace = 1;
    for (int step = 0, stalled = 0; step < steps; step++) {
        const double bound = evaluate(instance, slopes);
        if (step == 0 || bound > best) {
            best = bound;
            stalled = 0;
            memcpy(best_prices, instance->prices, size);
        } else if (++stalled == patience) {
            pace /= 2;
            stalled = 0;
        }
        if (tdb_whole_bound(best) >= target ||
            !move_prices(instance, slopes, pace * (target - bound))) {
            break;
        }
    }
    memcpy(instance->prices, best_prices, size);
    return evaluate(instance, slopes);
}

static uint32_t cheapest_column(const tdb_instance *instance, const double *costs,
                                const uint32_t *open_counts) {
    uint32_t cheapest = UINT32_MAX;
    double least = 0;
    for (uint32_t column = 0; column < instance->columns.count; column++) {
        if (open_counts[column] == 0) {
            continue;
        }
        const double score = costs[column] > 0 ? costs[column] / open_counts[column]
                                               : costs[column] * open_counts[column];
        if (cheapest == UINT32_MAX || score < least) {
            cheapest = column;
            least = score;
        }
    }
    return cheapest;
}

static uint32_t drop_needless(const tdb_instance *instance, uint32_t *chosen, uint32_t count,
                              uint32_t *times_covered) {
    for (uint32_t left = count; left > 0; left--) {
        bool needed = false;
        TDB_FOR_ITEMS(row, instance->columns, chosen[left - 1]) {
            needed = needed || times_covered[*row] == 1;
        }
        if (!needed) {
            TDB_FOR_ITEMS(row, instance->columns, chosen[left - 1]) {
                times_covered[*row]--;
            }
            chosen[left - 1] = chosen[--count];
        }
    }
    return count;
}

uint32_t tdb_greedy_cover(const tdb_instance *instance, uint32_t *chosen,
                          const tdb_bound_scratch *scratch) {
    double *costs = scratch->column_values;
    uint32_t *open_counts = scratch->column_counts;
    uint32_t *times_covered = scratch->row_counts;
    memset(times_covered, 0, instance->rows.count * sizeof *times_covered);
    for (uint32_t column = 0; column < instance->columns.count; column++) {
        costs[column] = instance->costs[column];
        open_counts[column] = tdb_set_size(&instance->columns, column);
    }
    uint32_t count = 0;
    for (uint32_t next = cheapest_column(instance, costs, open_counts); next != UINT32_MAX;
         next = cheapest_column(instance, costs, open_counts)) {
        chosen[count++] = next;
        TDB_FOR_ITEMS(row, instance->columns, next) {
            if (times_covered[*row]++ > 0) {
                continue;
            }
            TDB_FOR_ITEMS(column, instance->rows, *row) {
                costs[*column] += instance->prices[*row];
                open_counts[*column]--;
            }
        }
    }
    return drop_needless(instance, chosen, count, times_covered);
}
