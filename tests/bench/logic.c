/* Times the searches of a GridBased table against a linear scan, and prints JSON:
 * LOGIC_FILE PROBLEMS. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/timing.h"
#include "cli/native.h"
#include "libraries/database.h"
#include "libraries/hipblaslt/lookup/library.h"
#include "libraries/sources.h"
#include "workloads/problems.h"

static const tdb_db *db;
static const tdb_branch *branch;
static double (*table)[TDB_LOGIC_COLUMNS];
static tdb_buffer problems;
static tdb_device device;
static tdb_answer answer;
static tdb_query queries[2]; /* with the kd-tree off, and on */
static int64_t (*sizes)[TDB_LOGIC_COLUMNS];
static tdb_blas_request requests[2];

static uint64_t by_scan(size_t query) {
    double key[TDB_LOGIC_COLUMNS];
    for (size_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
        key[column] = (double)sizes[query][column];
    }
    double least = DBL_MAX;
    uint32_t nearest = 0;
    for (uint32_t row = 0; row < branch->row_count; row++) {
        double distance = 0;
        for (size_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
            distance += (key[column] - table[row][column]) * (key[column] - table[row][column]);
        }
        if (distance < least) {
            least = distance;
            nearest = row;
        }
    }
    return branch->sources[nearest].solution;
}

static uint64_t by_search(size_t query, bool by_tree) {
    uint32_t row = 0;
    memcpy(requests[by_tree].size, sizes[query], sizeof sizes[query]);
    tdb_search_branch(
        &(tdb_search){branch, &requests[by_tree], &answer, .wanted = 1, .rows = &row});
    return branch->sources[row].solution;
}

static uint64_t by_hierarchy(size_t query) {
    return by_search(query, false);
}

static uint64_t by_tree(size_t query) {
    return by_search(query, true);
}

static uint64_t by_pick(size_t query) {
    queries[0].problem = &TDB_ITEMS(tdb_problem, problems)[query];
    tdb_pick(db, &queries[0], &answer, NULL);
    return (uint64_t)answer.pick_index;
}

static tdb_status keep(void *state, const tdb_record *record) {
    tdb_buffer_add(state, &record->problem, sizeof record->problem);
    return TDB_OK;
}

static void prepare(size_t count, tdb_arena *arena) {
    branch = ((const tdb_hipblaslt_index *)db->libraries[0].index)->branches;
    table = tdb_arena_allocate(arena, branch->row_count, sizeof *table);
    sizes = tdb_arena_allocate(arena, count, sizeof *sizes);
    for (uint32_t row = 0; row < branch->row_count; row++) {
        int64_t size[TDB_LOGIC_COLUMNS];
        tdb_branch_row(branch, row, size);
        for (size_t column = 0; column < TDB_LOGIC_COLUMNS; column++) {
            table[row][column] = (double)size[column];
        }
    }
    tdb_device_init(&device, branch->members->table->info.arch, NULL, 96, NULL);
    for (size_t query = 0; query < count; query++) {
        tdb_query *each = &queries[query % 2];
        *each = (tdb_query){&device, &TDB_ITEMS(tdb_problem, problems)[query],
                            .hipblaslt.kd_tree = query % 2 == 1 ? TDB_YES : TDB_NO};
        tdb_blas_request_init(&requests[query % 2], each);
        memcpy(sizes[query], requests[query % 2].size, sizeof *sizes);
    }
}

int main(int count, char **arguments) {
    const tdb_host host = tdb_native_open();
    tdb_sources sources = {0};
    tdb_error error = {.message = "give a logic file and a file of problems"};
    tdb_record_sink sink = {.arch = "", .visit = keep, .state = &problems, .error = &error};
    if (count != 3 ||
        tdb_sources_open(&host, (const char *const *)&arguments[1], 1, &sources, &error) !=
            TDB_OK ||
        tdb_read_problem_file(&host, arguments[2], &sink) != TDB_OK) {
        tdb_host_report(&host, "error", &error);
        return 2;
    }
    db = sources.db;
    tdb_arena arena = {0};
    prepare(TDB_ITEM_COUNT(tdb_problem, problems), &arena);
    timed_method methods[] = {{"hierarchy", by_hierarchy, 0, 0},
                              {"pick", by_pick, 0, 0},
                              {"kd_tree", by_tree, 0, 0},
                              {"scan", by_scan, 0, 0}};
    time_and_report(methods, TDB_COUNT(methods), TDB_ITEM_COUNT(tdb_problem, problems));
    tdb_arena_free(&arena);
    tdb_buffer_free(&problems);
    tdb_sources_close(&host, &sources);
    return 0;
}
