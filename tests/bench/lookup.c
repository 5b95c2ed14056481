/* Times lookups against a plain reference, and prints JSON: DATABASE PROBLEMS ARCH... */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/timing.h"
#include "cli/native.h"
#include "libraries/database.h"
#include "libraries/rocmlir/lookup/list.h"
#include "libraries/sources.h"
#include "support/check.h"
#include "support/hash.h"
#include "workloads/problems.h"

enum {
    QUERY_COUNT = 20000,
    LIST_MAX = 30,
};

static tdb_query queries[QUERY_COUNT];
static const tdb_db *db;
static tdb_candidate candidates[LIST_MAX];
static tdb_answer answer = {.candidates = candidates, .candidate_capacity = LIST_MAX};

typedef struct {
    uint64_t hash;
    uint32_t offset, count;
} map_row;

/* The reference's own copy of the tables, as plain arrays. */
typedef struct {
    const char *key;
    const char **configs;
    size_t config_count;
    map_row *rows;
    size_t row_count;
    uint16_t *indices;
} plain_table;

static plain_table *plain_tables;
static size_t plain_count;

static void copy_tables(tdb_arena *arena) {
    plain_count = db->tables.count;
    plain_tables = TDB_NEW(arena, plain_table, plain_count);
    for (size_t position = 0; position < plain_count; position++) {
        const tdb_table *table = &db->tables.tables[position];
        const tdb_bytes map = tdb_table_part(table, TDB_PART_PROBLEM_MAP);
        const tdb_bytes indices = tdb_table_part(table, TDB_PART_PROBLEM_INDICES);
        plain_table *plain = &plain_tables[position];
        *plain = (plain_table){
            table->info.name,           TDB_NEW(arena, const char *, table->info.config_count),
            table->info.config_count,   tdb_arena_allocate(arena, map.size, 1),
            map.size / sizeof(map_row), tdb_arena_allocate(arena, indices.size, 1)};
        memcpy(plain->rows, map.bytes, map.size);
        memcpy(plain->indices, indices.bytes, indices.size);
        for (uint32_t index = 0; index < plain->config_count; index++) {
            plain->configs[index] = tdb_table_config(table, index);
        }
    }
}

static int compare_key(const void *key, const void *table) {
    return strcmp(key, ((const plain_table *)table)->key);
}

static int compare_hash(const void *hash, const void *row) {
    return TDB_ORDER(*(const uint64_t *)hash, ((const map_row *)row)->hash);
}

/* Formats the two keys and searches for each. It knows only gemm, and no fallback. */
static uint64_t by_reference(size_t number) {
    const tdb_query *query = &queries[number];
    char key[128];
    const tdb_gemm *gemm = &query->problem->gemm;
    snprintf(key, sizeof key, "%s_%s_%s", query->device->arch,
             tdb_operation_name(query->problem->operation), tdb_type_name(query->problem->type));
    const plain_table *table = bsearch(key, plain_tables, plain_count, sizeof *table, compare_key);
    if (table == NULL) {
        return 0;
    }
    const int length =
        snprintf(key, sizeof key, "%d_%d_%" PRId64 "_%" PRId64 "_%" PRId64 "_%" PRId64,
                 (int)gemm->trans_a, (int)gemm->trans_b, gemm->g, gemm->m, gemm->k, gemm->n);
    const uint64_t hash = tdb_hash(key, (size_t)length);
    const map_row *row = bsearch(&hash, table->rows, table->row_count, sizeof *row, compare_hash);
    const size_t count = tdb_smaller(row ? row->count : table->config_count, LIST_MAX);
    for (uint32_t position = 0; position < count; position++) {
        const uint32_t index = row ? table->indices[row->offset + position] : position;
        candidates[position] = (tdb_candidate){.config = table->configs[index], .index = index};
    }
    return count + candidates[0].index;
}

static uint64_t by_lookup(size_t number) {
    const tdb_query *query = &queries[number];
    tdb_lookup(db, query, &answer, NULL);
    return answer.candidate_count + candidates[0].index;
}

static uint64_t by_pick(size_t number) {
    const tdb_query *query = &queries[number];
    tdb_pick(db, query, &answer, NULL);
    return answer.candidate_count + candidates[0].index;
}

static tdb_status keep(void *problems, const tdb_record *record) {
    tdb_buffer_add(problems, &record->problem, sizeof record->problem);
    return TDB_OK;
}

int main(int count, char **arguments) {
    static tdb_device devices[16];
    const tdb_host host = tdb_native_open();
    tdb_sources sources = {0};
    tdb_buffer problems = {0};
    tdb_error error = {.message = "give a database, a file of problems and some archs"};
    tdb_record_sink sink = {.arch = "", .visit = keep, .state = &problems, .error = &error};
    if (count < 4 ||
        tdb_sources_open(&host, (const char *const *)&arguments[1], 1, &sources, &error) !=
            TDB_OK ||
        tdb_read_problem_file(&host, arguments[2], &sink) != TDB_OK) {
        tdb_host_report(&host, "error", &error);
        return 2;
    }
    db = sources.db;
    const size_t device_count = tdb_smaller((size_t)count - 3, TDB_COUNT(devices));
    for (size_t position = 0; position < device_count; position++) {
        tdb_device_init(&devices[position], arguments[3 + position], NULL, 0, NULL);
    }
    uint64_t seed = 1;
    for (size_t position = 0; position < QUERY_COUNT; position++) {
        queries[position].device = &devices[random_below(&seed, device_count)];
        queries[position].problem = &TDB_ITEMS(
            tdb_problem, problems)[random_below(&seed, TDB_ITEM_COUNT(tdb_problem, problems))];
    }
    tdb_arena arena = {0};
    copy_tables(&arena);
    timed_method methods[] = {
        {"reference", by_reference, 0, 0}, {"lookup", by_lookup, 0, 0}, {"pick", by_pick, 0, 0}};
    time_and_report(methods, TDB_COUNT(methods), QUERY_COUNT);
    tdb_arena_free(&arena);
    tdb_buffer_free(&problems);
    tdb_sources_close(&host, &sources);
    return 0;
}
