/* Writes a pick map as JSON. */
#include "commands/answer_json.h"
#include "commands/describe.h"
#include "commands/map_report.h"
#include "support/json.h"

static void write_picks(const tdb_pick_map *map, tdb_buffer *out) {
    tdb_json_begin_array(out, "picks");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_map_pick, map->picks); position++) {
        const tdb_map_pick *pick = &TDB_ITEMS(tdb_map_pick, map->picks)[position];
        tdb_json_begin_object(out, NULL);
        tdb_json_optional_string(out, "pick", tdb_names_at(&map->texts, pick->config).start);
        tdb_json_optional_string(out, "label", tdb_names_at(&map->texts, pick->label).start);
        tdb_json_string(out, "title", tdb_names_at(&map->texts, pick->title).start);
        tdb_json_integer(out, "cell_count", pick->cell_count);
        tdb_json_fixed(out, "area_percent",
                       tdb_percent(pick->cell_count, (double)map->side * map->side), 2);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_regions(const tdb_pick_map *map, tdb_buffer *out) {
    tdb_json_begin_array(out, "regions");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_map_region, map->regions); position++) {
        const tdb_map_region *region = &TDB_ITEMS(tdb_map_region, map->regions)[position];
        tdb_json_begin_object(out, NULL);
        tdb_json_integer(out, "pick", region->pick);
        tdb_json_optional_string(out, "table", region->table != NULL ? region->table->name : NULL);
        tdb_json_string(out, "match", tdb_match_name(region->match));
        tdb_json_flag(out, "borrowed", region->borrowed);
        tdb_write_row_json(region->table, &region->row, out);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
}

static void write_point(const char *key, const tdb_map_point *point, tdb_buffer *out) {
    tdb_json_begin_object(out, key);
    tdb_json_integer(out, "x", point->sizes[TDB_ACROSS]);
    tdb_json_integer(out, "y", point->sizes[TDB_UP]);
    tdb_json_fixed(out, "distance", point->distance, 2);
    tdb_json_integer(out, "region", point->region);
    tdb_json_end_object(out);
}

static void write_points(const tdb_pick_map *map, tdb_buffer *out) {
    write_point("asked", &map->asked, out);
    tdb_json_begin_array(out, "points");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_map_point, map->points); position++) {
        write_point(NULL, &TDB_ITEMS(tdb_map_point, map->points)[position], out);
    }
    tdb_json_end_array(out);
}

static void write_cells(const tdb_pick_map *map, tdb_buffer *out) {
    const size_t count = (size_t)map->side * map->side;
    tdb_json_begin_array(out, "sizes");
    for (uint32_t step = 0; step < map->side; step++) {
        tdb_json_integer(out, NULL, map->sizes[step]);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "cells");
    for (size_t cell = 0; cell < count; cell++) {
        tdb_json_integer(out, NULL, map->cells[cell]);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "distances");
    for (size_t cell = 0; map->distances != NULL && cell < count; cell++) {
        tdb_json_integer(out, NULL, (int64_t)map->distances[cell]);
    }
    tdb_json_end_array(out);
}

void tdb_write_map_json(const tdb_pick_map *map, tdb_buffer *out) {
    const tdb_inquiry *inquiry = &map->inquiry;
    const tdb_device *device = inquiry->query.device;
    tdb_json_begin_object(out, NULL);
    tdb_describe_problem_json("problem", &inquiry->problem, out);
    tdb_write_problem_fields_json(&inquiry->problem, out);
    tdb_describe_device_json(device->arch, device->cus, device->product, out);
    tdb_json_string(out, "library", inquiry->answer.library);
    tdb_json_string(out, "policy", inquiry->answer.policy);
    tdb_json_string(out, "x", map->axes[TDB_ACROSS]->name);
    tdb_json_string(out, "y", map->axes[TDB_UP]->name);
    tdb_json_integer(out, "from", map->lowest);
    tdb_json_integer(out, "to", map->highest);
    write_picks(map, out);
    write_regions(map, out);
    write_points(map, out);
    write_cells(map, out);
    tdb_json_end_line(out);
}
