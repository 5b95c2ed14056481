/* Lays out a library's devices and kinds of problem, and finds what serves each pair. */
#include "analysis/coverage.h"

#include <stdlib.h>

#include "libraries/database.h"
#include "workloads/device_names.h"

const char *tdb_cell_state_name(tdb_cell_state state) {
    static const char *const names[TDB_CELL_STATE_COUNT] = {"own", "borrowed", "missing"};
    return names[state];
}

const char *tdb_reach_name(tdb_reach reach) {
    static const char *const names[] = {"all", "listed", "model"};
    return names[reach];
}

static void list_kinds(tdb_tables tables, const tdb_library_tools *tools, tdb_buffer *columns) {
    bool shown[TDB_OPERATION_COUNT][TDB_TYPE_COUNT] = {{false}};
    for (const tdb_problem_kind *kind = tools->coverage.usual_kinds;
         kind != NULL && kind->type != TDB_TYPE_UNSET; kind++) {
        shown[kind->operation][kind->type] = true;
    }
    for (size_t position = 0; position < tables.count; position++) {
        const tdb_table_info *table = &tables.tables[position].info;
        tdb_operation operation = TDB_GEMM;
        if (tdb_operation_parse(tdb_text_of(table->operation), &operation) &&
            tdb_tools_take(tools, operation)) {
            shown[operation][tdb_table_type(tdb_type_parse(tdb_text_of(table->type)))] = true;
        }
    }
    for (tdb_operation operation = 0; operation < TDB_OPERATION_COUNT; operation++) {
        for (tdb_type type = TDB_F32; type < TDB_TYPE_COUNT; type++) {
            if (shown[operation][type] && type != TDB_STRUCT &&
                tdb_types_include(tdb_operation_describe(operation)->types, type)) {
                tdb_coverage_column column = {.group = tdb_operation_name(operation),
                                              .label = tdb_type_name(type)};
                tdb_problem_make_typical(&column.problem, operation, type);
                tdb_buffer_add(columns, &column, sizeof column);
            }
        }
    }
}

static tdb_status choose_columns(const tdb_loaded_library *loaded, tdb_arena *arena,
                                 tdb_coverage *coverage, tdb_error *error) {
    tdb_buffer columns = {0};
    tdb_status status = TDB_OK;
    if (coverage->tools->coverage.list_columns != NULL) {
        status = coverage->tools->coverage.list_columns(loaded->index, arena, &columns, error);
    } else {
        list_kinds(loaded->tables, coverage->tools, &columns);
    }
    coverage->column_count = TDB_ITEM_COUNT(tdb_coverage_column, columns);
    coverage->columns = (void *)tdb_arena_take(arena, &columns);
    TDB_TRY(status);
    return coverage->columns != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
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

size_t tdb_sort_devices(tdb_device *devices, size_t count) {
    qsort(devices, count, sizeof *devices, compare_devices);
    size_t kept = 0;
    for (size_t position = 0; position < count; position++) {
        if (kept == 0 || compare_devices(&devices[kept - 1], &devices[position]) != 0) {
            devices[kept++] = devices[position];
        }
    }
    return kept;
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
    size_t product_count = 0;
    while (tdb_product_at(product_count) != NULL) {
        product_count++;
    }
    tdb_device *devices = coverage->devices =
        TDB_NEW(arena, tdb_device, arch_count + product_count + tables.count);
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
    for (size_t position = 0; coverage->tools->coverage.survey != NULL && position < product_count;
         position++) {
        if (tdb_product_at(position)->pci_id != 0) {
            add_device(coverage, NULL, tdb_product_at(position)->name, 0);
        }
    }
    coverage->device_count = tdb_sort_devices(devices, coverage->device_count);
    return TDB_OK;
}

static tdb_status take_listed_devices(const tdb_loaded_library *loaded, tdb_arena *arena,
                                      tdb_coverage *coverage, tdb_error *error) {
    tdb_buffer devices = {0};
    coverage->tools->coverage.list_devices(loaded->index, &devices);
    coverage->device_count =
        tdb_sort_devices(TDB_ITEMS(tdb_device, devices), TDB_ITEM_COUNT(tdb_device, devices));
    coverage->devices = (void *)tdb_arena_take(arena, &devices);
    return coverage->devices != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
}

static const char *gather_reason(const tdb_inquiry *inquiry, tdb_arena *arena) {
    tdb_buffer step = {0};
    tdb_buffer reason = {0};
    for (size_t position = 0; position < tdb_inquiry_step_count(inquiry); position++) {
        const char *kind = tdb_inquiry_step(inquiry, position, &step);
        if (tdb_text_names(tdb_text_of(kind), "device table abort")) {
            tdb_buffer_add_item(&reason, " ", tdb_buffer_string(&step));
        }
    }
    reason.failed |= step.failed;
    tdb_buffer_free(&step);
    return tdb_arena_take(arena, &reason);
}

/* The answer for one typical problem stands for all of its kind. */
static tdb_status survey_by_pick(tdb_inquiry *inquiry, const tdb_query *query, tdb_arena *arena,
                                 tdb_service *survey, tdb_cell *cell, tdb_error *error) {
    TDB_TRY(tdb_inquiry_ask(inquiry, query, TDB_OWN_ORDER, error));
    const tdb_answer *answer = &inquiry->answer;
    *survey = (tdb_service){answer->match != TDB_MATCH_NONE ? answer->table : NULL, answer->policy,
                            answer->borrowed, .reach = TDB_REACH_ALL};
    cell->evidence = answer->evidence;
    cell->reason = gather_reason(inquiry, arena);
    return TDB_OK;
}

static tdb_status fill_cell(tdb_inquiry *inquiry, const tdb_query *query, tdb_copies *copies,
                            tdb_arena *arena, tdb_coverage *coverage, tdb_cell *cell,
                            tdb_error *error) {
    tdb_service survey;
    if (coverage->tools->coverage.survey != NULL) {
        tdb_buffer reason = {0};
        const void *index = tdb_db_library(inquiry->db, query->library)->index;
        const tdb_status status =
            coverage->tools->coverage.survey(index, query, &survey, &reason, error);
        cell->reason = tdb_arena_take(arena, &reason);
        TDB_TRY(status);
    } else {
        TDB_TRY(survey_by_pick(inquiry, query, arena, &survey, cell, error));
    }
    const tdb_cell_state served = survey.borrowed ? TDB_CELL_BORROWED : TDB_CELL_OWN;
    cell->state = survey.table != NULL ? served : TDB_CELL_MISSING;
    cell->table = survey.table;
    cell->reach = survey.reach;
    cell->shape_count = survey.shape_count;
    const tdb_table_info *widest = survey.general != NULL ? survey.general : survey.table;
    TDB_TRY(tdb_find_original(copies, coverage->db, cell->state == TDB_CELL_OWN ? widest : NULL,
                              &cell->copy, error));
    coverage->copied += cell->copy != NULL;
    coverage->totals[cell->state]++;
    coverage->own_by_evidence[cell->evidence] += cell->state == TDB_CELL_OWN;
    coverage->listed_only += survey.table != NULL && survey.reach == TDB_REACH_LISTED;
    coverage->policy =
        survey.table != NULL || coverage->policy[0] == '\0' ? survey.policy : coverage->policy;
    return cell->reason ? TDB_OK : TDB_FAIL_MEMORY(error);
}

tdb_status tdb_coverage_fill(tdb_coverage *coverage, tdb_query query, tdb_copies *copies,
                             tdb_arena *arena, tdb_error *error) {
    tdb_inquiry inquiry;
    TDB_TRY(tdb_inquiry_init(&inquiry, coverage->db, arena, error));
    const size_t count = coverage->device_count * coverage->column_count;
    coverage->cells = TDB_NEW(arena, tdb_cell, count);
    if (coverage->cells == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t position = 0; position < count; position++) {
        query.device = &coverage->devices[position / coverage->column_count];
        query.problem = &coverage->columns[position % coverage->column_count].problem;
        TDB_TRY(fill_cell(&inquiry, &query, copies, arena, coverage, &coverage->cells[position],
                          error));
    }
    return TDB_OK;
}

tdb_status tdb_coverage_plan(const tdb_db *db, const tdb_query *query, tdb_arena *arena,
                             tdb_coverage *coverage, tdb_error *error) {
    const tdb_loaded_library *loaded = tdb_db_library(db, query->library);
    *coverage = (tdb_coverage){db, .tools = tdb_tools_find(query->library), .policy = ""};
    TDB_TRY(choose_columns(loaded, arena, coverage, error));
    TDB_TRY(query->device == NULL || loaded->library->goes_by_name
                ? TDB_OK
                : tdb_require_arch(query->device, error));
    if (query->device == NULL && coverage->tools->coverage.list_devices != NULL) {
        return take_listed_devices(loaded, arena, coverage, error);
    }
    return choose_devices(loaded->tables, query->device, arena, coverage, error);
}

tdb_status tdb_coverage_of_products(tdb_coverage *coverage, tdb_arena *arena, tdb_error *error) {
    size_t kept = 0;
    for (size_t column = 0; column < coverage->column_count; column++) {
        if (!coverage->columns[column].is_rare) {
            coverage->columns[kept++] = coverage->columns[column];
        }
    }
    coverage->column_count = kept;
    tdb_buffer devices = {0};
    for (size_t position = 0; tdb_product_at(position) != NULL; position++) {
        tdb_device device;
        TDB_TRY(tdb_device_init(&device, NULL, tdb_product_at(position)->name, 0, error));
        tdb_buffer_add(&devices, &device,
                       device.facts->family != TDB_FAMILY_NVIDIA ? sizeof device : 0);
    }
    coverage->device_count = TDB_ITEM_COUNT(tdb_device, devices);
    coverage->devices = (void *)tdb_arena_take(arena, &devices);
    return coverage->devices != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
}
