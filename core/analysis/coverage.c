#include "analysis/coverage.h"

#include <stdlib.h>

#include "libraries/database.h"

const char *tdb_cell_state_name(tdb_cell_state state) {
    static const char *const names[TDB_CELL_STATE_COUNT] = {"own", "borrowed", "missing"};
    return names[state];
}

static void choose_columns(tdb_tables tables, tdb_coverage *coverage) {
    bool shown[TDB_OPERATION_COUNT][TDB_TYPE_COUNT] = {{false}};
    for (const tdb_problem_kind *kind = coverage->tools->usual_kinds; kind->type != TDB_TYPE_UNSET;
         kind++) {
        shown[kind->operation][kind->type] = true;
    }
    for (size_t position = 0; position < tables.count; position++) {
        const tdb_table_info *table = &tables.tables[position].info;
        tdb_operation operation = TDB_GEMM;
        if (tdb_operation_parse(tdb_text_of(table->operation), &operation)) {
            shown[operation][tdb_table_type(tdb_type_parse(tdb_text_of(table->type)))] = true;
        }
    }
    for (tdb_operation operation = 0; operation < TDB_OPERATION_COUNT; operation++) {
        for (tdb_type type = TDB_F32; type < TDB_TYPE_COUNT; type++) {
            if (shown[operation][type]) {
                tdb_problem_make_typical(&coverage->columns[coverage->column_count++], operation,
                                         type);
            }
        }
    }
}

static int compare_devices(const void *left, const void *right) {
    const tdb_device *first = left;
    const tdb_device *second = right;
    int order = TDB_ORDER(first->facts ? first->facts->family : UINT32_MAX,
                          second->facts ? second->facts->family : UINT32_MAX);
    order = order != 0 ? order : TDB_ORDER(strlen(first->arch), strlen(second->arch));
    order = order != 0 ? order : strcmp(first->arch, second->arch);
    order = order != 0 ? order : TDB_ORDER(first->cus, second->cus);
    return order != 0 ? order : strcmp(first->product, second->product);
}

static void add_device(tdb_coverage *coverage, const char *arch, const char *product,
                       uint32_t cus) {
    tdb_device *device = &coverage->devices[coverage->device_count];
    coverage->device_count += tdb_device_init(device, arch, product, cus, NULL) == TDB_OK;
}

static tdb_status choose_devices(tdb_tables tables, const tdb_device *only, tdb_arena *arena,
                                 tdb_coverage *coverage, tdb_error *error) {
    size_t arch_count = 0;
    while (tdb_arch_at(arch_count) != NULL) {
        arch_count++;
    }
    tdb_device *devices = coverage->devices = TDB_NEW(arena, tdb_device, arch_count + tables.count);
    if (devices == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    if (only != NULL) {
        devices[coverage->device_count++] = *only;
        return TDB_OK;
    }
    for (size_t position = 0; position < arch_count; position++) {
        if (tdb_arch_at(position)->kind != TDB_KIND_OTHER) {
            add_device(coverage, tdb_arch_at(position)->name, NULL, 0);
        }
    }
    for (size_t position = 0; position < tables.count; position++) {
        const tdb_table_info *table = &tables.tables[position].info;
        add_device(coverage, table->arch, table->product, table->cus);
    }
    qsort(devices, coverage->device_count, sizeof *devices, compare_devices);
    size_t kept = 0;
    for (size_t position = 0; position < coverage->device_count; position++) {
        if (kept == 0 || compare_devices(&devices[kept - 1], &devices[position]) != 0) {
            devices[kept++] = devices[position];
        }
    }
    coverage->device_count = kept;
    return TDB_OK;
}

static const char *gather_reason(const tdb_inquiry *inquiry, tdb_arena *arena) {
    tdb_buffer step = {0};
    tdb_buffer reason = {0};
    for (size_t position = 0; position < inquiry->answer.step_count; position++) {
        const char *kind = tdb_inquiry_step(inquiry, position, &step);
        if (tdb_text_names(tdb_text_of(kind), "device table abort")) {
            tdb_buffer_add_item(&reason, " ", tdb_buffer_string(&step));
        }
    }
    const char *copy =
        step.failed || reason.failed ? NULL : tdb_arena_copy(arena, tdb_buffer_text(&reason));
    tdb_buffer_free(&step);
    tdb_buffer_free(&reason);
    return copy;
}

static tdb_status fill_cell(tdb_inquiry *inquiry, const tdb_query *query, tdb_arena *arena,
                            tdb_cell *cell, tdb_error *error) {
    TDB_TRY(tdb_inquiry_ask(inquiry, query, error));
    const tdb_answer *answer = &inquiry->answer;
    *cell = (tdb_cell){TDB_CELL_MISSING, NULL, answer->evidence, gather_reason(inquiry, arena)};
    if (answer->table != NULL && answer->match != TDB_MATCH_NONE) {
        cell->state = answer->borrowed ? TDB_CELL_BORROWED : TDB_CELL_OWN;
        cell->table = answer->table;
    }
    return cell->reason ? TDB_OK : TDB_FAIL_MEMORY(error);
}

static tdb_status fill_cells(const tdb_db *db, tdb_query query, tdb_arena *arena,
                             tdb_coverage *coverage, tdb_error *error) {
    tdb_inquiry inquiry;
    TDB_TRY(tdb_inquiry_init(&inquiry, db, arena, error));
    const size_t count = coverage->device_count * coverage->column_count;
    coverage->cells = TDB_NEW(arena, tdb_cell, count);
    if (coverage->cells == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t position = 0; position < count; position++) {
        query.device = &coverage->devices[position / coverage->column_count];
        query.problem = &coverage->columns[position % coverage->column_count];
        TDB_TRY(fill_cell(&inquiry, &query, arena, &coverage->cells[position], error));
        coverage->totals[coverage->cells[position].state]++;
        coverage->policy = inquiry.answer.policy;
    }
    return TDB_OK;
}

tdb_status tdb_coverage_build(const tdb_db *db, const tdb_query *query, tdb_arena *arena,
                              tdb_coverage *coverage, tdb_error *error) {
    const tdb_tables tables = tdb_db_shelf(db, query->library)->tables;
    *coverage = (tdb_coverage){
        .tools = tdb_tools_find(query->library),
        .policy = "",
        .columns = TDB_NEW(arena, tdb_problem, (size_t)TDB_OPERATION_COUNT * TDB_TYPE_COUNT),
    };
    if (coverage->columns == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    choose_columns(tables, coverage);
    TDB_TRY(choose_devices(tables, query->device, arena, coverage, error));
    return fill_cells(db, *query, arena, coverage, error);
}
