/* The two searches of a GridBased table. */
#include "libraries/hipblaslt/lookup/search.h"

static inline bool is_listed(const tdb_search *search, uint32_t row) {
    const tdb_row_source *sources = search->branch->sources;
    for (uint32_t position = 0; position < search->count; position++) {
        if (tdb_solution_key(sources[search->rows[position]]) == tdb_solution_key(sources[row])) {
            return true;
        }
    }
    return false;
}

static int64_t distance_between(int64_t left, int64_t right) {
    return left > right ? left - right : right - left;
}

static void offer(tdb_search *search, uint32_t row) {
    if (!is_listed(search, row) && tdb_search_accepts(search, row)) {
        search->rows[search->count++] = row;
    }
}

/* Goes outwards from `wanted` until a solution is accepted. Of equally near rows the last wins. */
static uint32_t search_outwards(tdb_search *search, uint32_t first, uint32_t end, int64_t wanted) {
    const int64_t *k = search->branch->columns[TDB_LOGIC_K].values;
    uint32_t above = tdb_round_up(k, first, end, wanted);
    above += k[above] < wanted;
    for (uint32_t below = above; below > first || above < end;) {
        uint32_t lowest = below - 1;
        uint32_t row = below;
        if (above < end && (below == first || k[above] - wanted <= wanted - k[below - 1])) {
            for (lowest = above; above < end && k[above] == k[lowest];) {
                row = ++above;
            }
        } else {
            below--;
        }
        while (row > lowest) {
            if (tdb_search_accepts(search, --row)) {
                return row;
            }
        }
    }
    return TDB_NO_ROW;
}

/* Where a probe has landed: a run in each of the first three columns. */
typedef struct {
    uint32_t m, cell, batch;
} landing;

/* Rounds M, N and the batch up in turn, from a cell of the run `m` onwards. */
static landing land(const tdb_column *columns, uint32_t m, uint32_t cell, const int64_t *key) {
    const tdb_column *ms = &columns[TDB_LOGIC_M];
    const tdb_column *cells = &columns[TDB_LOGIC_N];
    m = tdb_round_up(ms->values, m, ms->count, key[TDB_LOGIC_M]);
    cell = cell > ms->starts[m] ? cell : ms->starts[m];
    cell = tdb_round_up(cells->values, cell, ms->starts[m + 1], key[TDB_LOGIC_N]);
    return (landing){m, cell,
                     tdb_round_up(columns[TDB_LOGIC_BATCH].values, cells->starts[cell],
                                  cells->starts[cell + 1], key[TDB_LOGIC_BATCH])};
}

static uint32_t best_row(tdb_search *search, landing place, const int64_t *key) {
    const uint32_t *starts = search->branch->columns[TDB_LOGIC_BATCH].starts;
    return search_outwards(search, starts[place.batch], starts[place.batch + 1], key[TDB_LOGIC_K]);
}

/* The trail tells of it only when the search starts again. */
static void fold_batch(tdb_search *search, int64_t *key, bool restarts) {
    const size_t column = key[TDB_LOGIC_M] > key[TDB_LOGIC_N] ? TDB_LOGIC_M : TDB_LOGIC_N;
    const int64_t batch = key[TDB_LOGIC_BATCH];
    const int64_t folded = tdb_product_of(key[column], batch);
    key[column] = folded < TDB_MAX_ROW_SIZE ? folded : TDB_MAX_ROW_SIZE;
    key[TDB_LOGIC_BATCH] = 1;
    if (restarts) {
        TDB_TRAIL_WITH(search->answer, TDB_HIPBLASLT_FOLDED, tdb_folded_step, .batch = batch,
                       .column = (unsigned)column, .new_size = key[column]);
    }
}

/* Folds the batch, and returns whether the search starts again: when it has hit a row of batch 1.
 * With no hit, upstream looks at the table's first row. */
static bool fold_after_probe(tdb_search *search, int64_t *key, landing place, uint32_t hit) {
    const bool restarts =
        search->branch->columns[TDB_LOGIC_BATCH].values[hit != TDB_NO_ROW ? place.batch : 0] == 1;
    fold_batch(search, key, restarts);
    return restarts;
}

/* Probes a triangle of cells: `width` of them in the first M, and one fewer in each next. With a
 * width of 0 or 1 it only ever goes on to the next cell. Returns the row that a walk back starts
 * before. */
static uint32_t probe_further(tdb_search *search, const int64_t *key, landing place,
                              uint32_t width) {
    const tdb_column *columns = search->branch->columns;
    const uint32_t *cells_of = columns[TDB_LOGIC_M].starts;
    for (uint32_t step = 1;
         place.batch + 1 < columns[TDB_LOGIC_BATCH].count && search->count < search->wanted;
         step++) {
        uint32_t cell = place.cell + 1;
        if (step == width && width != 1) {
            step = 0;
            width--;
            cell = cells_of[place.m + 1];
        }
        if (cell == columns[TDB_LOGIC_N].count) {
            return search->branch->row_count;
        }
        place = land(columns, place.m + (cell == cells_of[place.m + 1]), cell, key);
        const uint32_t row = best_row(search, place, key);
        if (row != TDB_NO_ROW && !is_listed(search, row)) {
            search->rows[search->count++] = row;
        }
    }
    return columns[TDB_LOGIC_BATCH].starts[place.batch];
}

/* Where no solution can be accepted, rows are visited only until the trail has its rejections. */
static bool gives_up(tdb_search *search) {
    const uint32_t count = search->count == 0 ? tdb_search_count_if_hopeless(search) : 0;
    for (uint32_t row = 0; row < search->branch->row_count && search->rejection_count < count &&
                           search->rejection_count <= TDB_REJECTIONS_TOLD;
         row++) {
        tdb_search_judge(search, row);
    }
    return count > 0;
}

__attribute__((noinline)) static void search_hierarchy(tdb_search *search) {
    int64_t key[TDB_LOGIC_COLUMNS];
    memcpy(key, search->request->size, sizeof key);
    landing place;
    uint32_t row = TDB_NO_ROW;
    bool has_restarted = false;
    for (;; has_restarted = true) {
        place = land(search->branch->columns, 0, 0, key);
        row = best_row(search, place, key);
        if (key[TDB_LOGIC_BATCH] == 1 || search->request->options->keep_batch ||
            !fold_after_probe(search, key, place, row)) {
            break;
        }
    }
    search->rows[0] = row;
    search->count = row != TDB_NO_ROW;
    if (search->count == search->wanted || gives_up(search)) {
        return;
    }
    uint32_t width = 0;
    while (!has_restarted && width * (width + 1) / 2 < search->wanted) {
        width++;
    }
    for (row = probe_further(search, key, place, width); row > 0 && search->count < search->wanted;
         row--) {
        offer(search, row - 1);
    }
}

/* The cell's row of batch 1 with the nearest K, the smaller on a tie; TDB_NO_ROW if it has none. */
static uint32_t single_row(const tdb_branch *branch, uint32_t cell, int64_t wanted) {
    const uint32_t *batches_of = branch->columns[TDB_LOGIC_N].starts;
    const tdb_column *batches = &branch->columns[TDB_LOGIC_BATCH];
    const int64_t *k = branch->columns[TDB_LOGIC_K].values;
    const uint32_t batch = tdb_round_up(batches->values, batches_of[cell], batches_of[cell + 1], 1);
    if (batches->values[batch] != 1) {
        return TDB_NO_ROW;
    }
    const uint32_t first = batches->starts[batch];
    const uint32_t row = tdb_round_up(k, first, batches->starts[batch + 1], wanted);
    const uint32_t before = row - (row > first);
    return k[row] - wanted >= wanted - k[before] ? before : row;
}

static void tell_crash(const tdb_search *search, uint32_t cell) {
    const tdb_column *columns = search->branch->columns;
    int64_t size[TDB_LOGIC_COLUMNS];
    tdb_branch_row(search->branch,
                   columns[TDB_LOGIC_BATCH].starts[columns[TDB_LOGIC_N].starts[cell]], size);
    TDB_TRAIL_WITH(search->answer, TDB_HIPBLASLT_KD_CRASH, tdb_kd_crash_step,
                   .table = search->branch->members->table->info.name, .m = size[TDB_LOGIC_M],
                   .n = size[TDB_LOGIC_N]);
}

/* Finds the nearest cells that are large enough. False when a size overflows. */
static bool find_cells(const tdb_search *search, const int64_t *size, tdb_kd_find *found,
                       size_t *count) {
    const tdb_kd_tree *tree = &search->branch->tree;
    if (tree->nodes == NULL ||
        (size[TDB_LOGIC_M] | size[TDB_LOGIC_N] | size[TDB_LOGIC_K]) > INT32_MAX) {
        TDB_TRAIL_ABOUT(search->answer, TDB_HIPBLASLT_KD_OVERFLOW,
                        search->branch->members->table->info.name);
        return false;
    }
    const int32_t place[] = {(int32_t)size[TDB_LOGIC_M], (int32_t)size[TDB_LOGIC_N]};
    const int32_t least[] = {place[0] > tree->top[0] ? 0 : place[0],
                             place[1] > tree->top[1] ? 0 : place[1]};
    *count = tdb_kd_tree_search(tree, place, least, search->wanted, found);
    return true;
}

/* The rows of a cell among which the early kd-tree looks for a batch. Past the cell's first batch,
 * they are the first row of the next larger one, and the rows of a batch that is just one less. */
static tdb_row_span early_rows(const tdb_branch *branch, uint32_t cell, int64_t wanted) {
    const uint32_t *batches_of = branch->columns[TDB_LOGIC_N].starts;
    const int64_t *batches = branch->columns[TDB_LOGIC_BATCH].values;
    const uint32_t *starts = branch->columns[TDB_LOGIC_BATCH].starts;
    const uint32_t run = tdb_round_up(batches, batches_of[cell], batches_of[cell + 1], wanted);
    if (batches[run] < wanted || run == batches_of[cell]) {
        return (tdb_row_span){starts[run], starts[run + (batches[run] <= wanted)]};
    }
    return (tdb_row_span){starts[run - (batches[run - 1] == batches[run] - 1)], starts[run] + 1};
}

/* The rows need not be in order of K, so this halves them exactly as upstream does. */
static uint32_t early_row(const int64_t *k, tdb_row_span rows, int64_t wanted) {
    uint32_t row = rows.first;
    for (uint32_t count = rows.end - rows.first; count > 0;) {
        const bool goes_up = k[row + count / 2] < wanted;
        row += goes_up ? count / 2 + 1 : 0;
        count = goes_up ? count - count / 2 - 1 : count / 2;
    }
    row -= row == rows.end;
    const uint32_t before = row - (row > rows.first);
    return distance_between(k[row], wanted) < distance_between(k[before], wanted) ? row : before;
}

static bool has_one_row(const tdb_branch *branch, uint32_t cell) {
    const uint32_t *batches_of = branch->columns[TDB_LOGIC_N].starts;
    const uint32_t *starts = branch->columns[TDB_LOGIC_BATCH].starts;
    return starts[batches_of[cell + 1]] - starts[batches_of[cell]] == 1;
}

/* The kd-tree of ROCm 7.1 and before also takes batches, and has no second try. It starts again
 * with the batch folded when it meets a cell of one row. False where its answer is undefined. */
__attribute__((noinline)) static bool search_early_tree(tdb_search *search) {
    const tdb_branch *branch = search->branch;
    int64_t key[TDB_LOGIC_COLUMNS];
    memcpy(key, search->request->size, sizeof key);
    tdb_kd_find found[TDB_MAX_TOP];
    size_t count = 0;
    bool is_defined = find_cells(search, key, found, &count);
    for (size_t next = 0; is_defined && next < count && search->count < search->wanted;) {
        const uint32_t cell = tdb_kd_cell(found[next++]);
        const tdb_row_span rows = early_rows(branch, cell, key[TDB_LOGIC_BATCH]);
        if (key[TDB_LOGIC_BATCH] > 1 && has_one_row(branch, cell)) {
            fold_batch(search, key, true);
            is_defined = find_cells(search, key, found, &count);
            next = 0;
        } else if (rows.first == rows.end) {
            tell_crash(search, cell);
            is_defined = false;
        } else {
            offer(search, early_row(branch->columns[TDB_LOGIC_K].values, rows, key[TDB_LOGIC_K]));
        }
    }
    search->count = is_defined ? search->count : 0;
    return is_defined;
}

__attribute__((noinline)) static void search_tree(tdb_search *search) {
    const tdb_kd_tree *tree = &search->branch->tree;
    const int64_t *size = search->request->size;
    tdb_kd_find found[TDB_MAX_TOP];
    size_t count = 0;
    if (!find_cells(search, size, found, &count)) {
        return;
    }
    const int32_t place[] = {(int32_t)size[TDB_LOGIC_M], (int32_t)size[TDB_LOGIC_N]};
    if (count == 0) {
        count =
            tdb_kd_tree_search(tree, place, (const int32_t[]){place[0], 0}, search->wanted, found);
    }
    for (size_t position = 0; position < count; position++) {
        const uint32_t row =
            single_row(search->branch, tdb_kd_cell(found[position]), size[TDB_LOGIC_K]);
        if (row == TDB_NO_ROW) {
            tell_crash(search, tdb_kd_cell(found[position]));
            search->count = 0;
            return;
        }
        offer(search, row);
    }
    if (search->count == 0) {
        TDB_TRAIL(search->answer, TDB_HIPBLASLT_KD_EMPTY);
    }
}

/* The hierarchical search's usual case, with no branch to mispredict: one answer for batch 1, whose
 * nearest row is accepted. The searches above stay out of line for its sake. */
static void search_map(tdb_search *search) {
    const int64_t *size = search->request->size;
    const int64_t *k = search->branch->columns[TDB_LOGIC_K].values;
    const int64_t wanted = size[TDB_LOGIC_K];
    const tdb_row_span rows =
        tdb_grid_map_find(&search->branch->map, size[TDB_LOGIC_M], size[TDB_LOGIC_N]);
    uint32_t row = tdb_round_up(k, rows.first, rows.end, wanted);
    const uint32_t before = row - (row > rows.first);
    row -= tdb_mask_if_less(wanted - k[before], k[row] - wanted) & (row - before);
    search->rows[0] = row;
    search->count = tdb_search_accepts(search, row);
}

void tdb_search_grid(tdb_search *search) {
    const tdb_branch *branch = search->branch;
    const tdb_choice choice = search->request->options->kd_tree;
    const bool has_tree =
        choice == TDB_AUTOMATIC ? branch->members->header.uses_kd_tree : choice == TDB_YES;
    const bool is_single = search->request->size[TDB_LOGIC_BATCH] == 1;
    if (has_tree && branch->members->place.has_early_kd_tree) {
        search->used_kd_tree = search_early_tree(search);
    } else if (is_single && has_tree) {
        search_tree(search);
        search->used_kd_tree = search->count > 0;
    } else if (is_single && search->wanted == 1 && branch->map.spans != NULL) {
        search_map(search);
    }
    if (search->count == 0 && !search->used_kd_tree) {
        search_hierarchy(search);
    }
}
