/* `tunedb map` shows the picks over a plane of two sizes. */
#include "commands/map_report.h"
#include "commands/opening.h"
#include "commands/problem_list.h"
#include "commands/query.h"

enum {
    TEXT_SIDE = 32,
    JSON_SIDE = 256,
    USUAL_HIGHEST = 65536,
};

static tdb_status read_plane(const tdb_invocation *run, tdb_pick_map *map) {
    map->side = tdb_argument(run, "json") != NULL ? JSON_SIDE : TEXT_SIDE;
    map->lowest = 1;
    map->highest = USUAL_HIGHEST;
    TDB_TRY(tdb_number_argument(run, "side", 2, TDB_MAX_MAP_SIDE, &map->side));
    TDB_TRY(tdb_number_argument(run, "from", 1, INT32_MAX, &map->lowest));
    TDB_TRY(tdb_number_argument(run, "to", 2, INT32_MAX, &map->highest));
    return map->lowest < map->highest
               ? TDB_OK
               : TDB_FAIL(run->error, TDB_ERROR_USAGE, "--from must be below --to");
}

static tdb_status draw(tdb_invocation *run, tdb_device *device, tdb_buffer *problems,
                       tdb_pick_map *map) {
    const tdb_db *db = NULL;
    tdb_query query;
    TDB_TRY(read_plane(run, map));
    TDB_TRY(tdb_choose_device(run, device));
    run->sources.arch = device->arch;
    TDB_TRY(tdb_open_any_sources(run, false, &db));
    TDB_TRY(tdb_read_query(run, db, &query));
    TDB_TRY(run->operands.count > 0
                ? TDB_OK
                : TDB_FAIL(run->error, TDB_ERROR_USAGE,
                           "give a problem, such as 'gemm f16 m=1024 n=1024 k=1024'"));
    TDB_TRY(tdb_list_problems(run, db, device, problems));
    TDB_TRY(tdb_open_sources_for(run, problems, &db));
    const tdb_record *listed = TDB_ITEMS(tdb_record, *problems);
    const size_t count = TDB_ITEM_COUNT(tdb_record, *problems);
    if (count > 1) {
        tdb_host_tell(run->host,
                      "tunedb: note: the line stands for %zu problems, and the map is of the first",
                      count);
    }
    query.device = device;
    query.problem = &listed->problem;
    query.caller = query.caller != NULL ? query.caller : listed->caller;
    tdb_prefer_library(db, listed->library, &query);
    TDB_TRY(tdb_pick_map_build(map, db, &query, listed->order, &run->arena, run->error));
    if (tdb_argument(run, "json") != NULL) {
        tdb_write_map_json(map, &run->out);
    } else {
        tdb_write_map_text(map, &(tdb_page){.out = &run->out, .colour = run->host->colour});
    }
    return TDB_OK;
}

static tdb_status run_map(tdb_invocation *run) {
    tdb_device device;
    tdb_buffer problems = {0};
    tdb_pick_map map = {0};
    const tdb_status status = draw(run, &device, &problems, &map);
    tdb_buffer_free(&problems);
    tdb_pick_map_free(&map);
    return status;
}

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"from", "N", "the smallest size on both axes (1)", NULL},
    {"to", "N", "the largest (64K, which is 65536)", NULL},
    {"side", "N", "the cells along each axis (32; with --json, 256)", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_map_command = {
    .name = "map",
    .usage = "[--db SOURCE]... [--arch ARCH | --gpu NAME] PROBLEM",
    .summary = "Show the picks over all M and N, with a problem's other fields fixed",
    .example = "tunedb map --db hipblaslt.tdb --gpu mi300x 'gemm f16 m=1 n=1 k=4096'",
    .options = options,
    .takes_query = true,
    .asks_any_library = true,
    .only_looks = true,
    .run = run_map,
};
