/* Pools logic tables into branches, and sorts those into the order of the search. */
#include "libraries/hipblaslt/lookup/index.h"

#include <stdlib.h>

#include "support/order.h"
#include "support/text.h"

/* The length that each feature adds to the name of a lazily loaded library. */
unsigned tdb_type_weight(const uint8_t *traits) {
    const unsigned activation = traits[TDB_TRAIT_ACTIVATION];
    const unsigned scale = traits[TDB_TRAIT_SCALE_AB];
    return (activation != 0 ? activation + 1 : 0) + (scale != 0 ? scale + 3 : 0) +
           5U * traits[TDB_TRAIT_BIAS] + 4U * traits[TDB_TRAIT_SCALE_CD] +
           4U * traits[TDB_TRAIT_ALPHA_VECTOR] + 3U * traits[TDB_TRAIT_USER_ARGUMENTS];
}

/* Sets with an id of their own, the smaller and then the higher first; then 75a0; then none. */
static unsigned chip_rank(unsigned chips) {
    if (chips <= 1) {
        return 0x10000 - chips;
    }
    unsigned rank = 0xFF - chips;
    for (; chips != 0; chips &= chips - 1) {
        rank += 0x100;
    }
    return rank;
}

static int compare_archs(const tdb_logic_table *table, bool is_classic, const char *arch) {
    const int order = TDB_ORDER(table->header.is_classic, is_classic);
    return order != 0 ? order : strcmp(table->table->info.arch, arch);
}

typedef enum {
    BY_HARDWARE,
    BY_OPERATION,
    BY_TYPE,
    BY_KIND,
    BY_FILE,
} level;

static int compare_types(const tdb_logic_table *first, const tdb_logic_table *second) {
    const uint8_t *traits[] = {first->header.traits, second->header.traits};
    int order = TDB_ORDER(second->header.purpose, first->header.purpose);
    order = order != 0 ? order : TDB_ORDER(tdb_type_weight(traits[0]), tdb_type_weight(traits[1]));
    order = order != 0 ? order : strcmp(first->type_origin, second->type_origin);
    return order != 0 ? order : memcmp(traits[0], traits[1], TDB_POOLED_TRAITS);
}

static uint64_t rank_of(const tdb_logic_table *file) {
    return (uint64_t)tdb_load_u32(file->place.master_rank) << 32 |
           tdb_load_u32(file->place.file_rank);
}

/* Installed tables go in their stored order, and are never pooled. */
static int compare_places(const void *left, const void *right) {
    const tdb_logic_table *first = left;
    const tdb_logic_table *second = right;
    if (!first->is_installed || !second->is_installed) {
        return TDB_ORDER(first->is_installed, second->is_installed);
    }
    const int order = TDB_ORDER(rank_of(first), rank_of(second));
    return order != 0 ? order : TDB_ORDER(first->table, second->table);
}

static int compare_down_to(const tdb_logic_table *first, const tdb_logic_table *second,
                           level last) {
    const tdb_table_info *infos[] = {&first->table->info, &second->table->info};
    int order = compare_archs(first, second->header.is_classic, infos[1]->arch);
    order = order != 0 ? order : TDB_ORDER(first->place.is_fallback, second->place.is_fallback);
    order = order != 0 ? order
                       : TDB_ORDER(chip_rank(first->header.chips), chip_rank(second->header.chips));
    order = order != 0 ? order : TDB_ORDER(infos[1]->cus, infos[0]->cus);
    if (order == 0 && last >= BY_OPERATION) {
        order = TDB_ORDER(first->place.is_for_any_type, second->place.is_for_any_type);
        order = order != 0 ? order
                           : memcmp(first->header.traits, second->header.traits, TDB_TRAIT_TYPE_A);
    }
    if (order == 0 && last >= BY_TYPE) {
        order = compare_types(first, second);
    }
    if (order == 0 && last >= BY_KIND) {
        order = TDB_ORDER(first->header.kind, second->header.kind);
        order = order != 0 ? order : compare_places(first, second);
    }
    if (order == 0 && last >= BY_FILE) {
        order = strcmp(infos[0]->origin, infos[1]->origin);
        order = order != 0 ? order : TDB_ORDER(infos[0], infos[1]);
    }
    return order;
}

static int compare_files(const void *left, const void *right) {
    return compare_down_to(left, right, BY_FILE);
}

static size_t run_end(const tdb_logic_table *files, size_t first, size_t count, level last) {
    size_t end = first + 1;
    while (end < count && compare_down_to(&files[first], &files[end], last) == 0) {
        end++;
    }
    return end;
}

/* Types of equal weight go in the order of their first files' paths. */
static void sort_files(tdb_logic_table *files, size_t count) {
    qsort(files, count, sizeof *files, compare_files);
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = run_end(files, first, count, BY_TYPE);
        const char *earliest = files[first].table->info.origin;
        for (size_t file = first; file < end; file++) {
            const char *origin = files[file].table->info.origin;
            earliest = strcmp(origin, earliest) < 0 ? origin : earliest;
        }
        for (size_t file = first; file < end; file++) {
            files[file].type_origin = earliest;
        }
    }
    qsort(files, count, sizeof *files, compare_files);
}

/* An arch that has logic files beside installed tables keeps the order that a rebuild would give.
 */
static void restore_installed_order(tdb_logic_table *files, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        const char *arch = files[first].table->info.arch;
        bool are_installed = true;
        for (; end < count && compare_archs(&files[end], files[first].header.is_classic, arch) == 0;
             end++) {
            are_installed &= files[end].is_installed;
        }
        if (are_installed) {
            qsort(&files[first], end - first, sizeof *files, compare_places);
        }
    }
}

static bool plant_tree(tdb_branch *branch, tdb_arena *arena) {
    const tdb_column *ms = &branch->columns[TDB_LOGIC_M];
    const tdb_column *cells = &branch->columns[TDB_LOGIC_N];
    tdb_kd_node *nodes = TDB_NEW(arena, tdb_kd_node, cells->count);
    uint64_t bits = 0;
    for (uint32_t cell = 0, run = 0; nodes != NULL && cell < cells->count; cell++) {
        run += cell == ms->starts[run + 1];
        bits |= (uint64_t)(ms->values[run] | cells->values[cell]);
        nodes[cell] = (tdb_kd_node){
            .place = {(int32_t)ms->values[run], (int32_t)cells->values[cell]}, .cell = cell};
    }
    if (nodes != NULL && bits <= INT32_MAX) {
        tdb_kd_tree_build(&branch->tree, nodes, cells->count);
    }
    return nodes != NULL;
}

static bool arrange_rows(tdb_branch *branch, const tdb_logic_row *rows, tdb_arena *arena) {
    const unsigned kind = branch->members->header.kind;
    branch->sources = TDB_NEW(arena, tdb_row_source, branch->row_count);
    if (branch->sources == NULL) {
        return false;
    }
    for (uint32_t row = 0; row < branch->row_count; row++) {
        branch->sources[row] = rows[row].source;
    }
    if (kind == TDB_EQUALITY || kind == TDB_GRID_BASED) {
        return tdb_columns_fill(branch->columns, rows, branch->row_count, arena) &&
               (kind == TDB_EQUALITY || (plant_tree(branch, arena) &&
                                         tdb_grid_map_build(&branch->map, branch->columns, arena)));
    }
    branch->rows = TDB_NEW(arena, tdb_logic_row, branch->row_count);
    return branch->rows != NULL && memcpy(branch->rows, rows, branch->row_count * sizeof *rows);
}

/* `rows` is room to work in. */
static tdb_status pool_rows(tdb_branch *branch, tdb_logic_row *rows, tdb_arena *arena,
                            tdb_error *error) {
    const unsigned kind = branch->members->header.kind;
    int (*const compare)(const void *, const void *) = tdb_row_order(kind);
    uint32_t count = 0;
    for (uint32_t member = 0; member < branch->member_count; member++) {
        if (!tdb_logic_table_rows(&branch->members[member], (uint16_t)member, rows + count)) {
            return TDB_FAIL_DAMAGED(error, "a logic table's rows are malformed");
        }
        count += tdb_load_u32(branch->members[member].header.row_count);
    }
    for (uint32_t row = 1; row < count; row++) {
        const bool is_installed = branch->members->is_installed;
        if (is_installed && tdb_compare_row_keys(&rows[row - 1], &rows[row], kind) > 0) {
            return TDB_FAIL_DAMAGED(error, "a logic table's rows are out of order");
        }
        if (!is_installed && compare(&rows[row - 1], &rows[row]) > 0) {
            qsort(rows, count, sizeof *rows, compare);
            break;
        }
    }
    return arrange_rows(branch, rows, arena) ? TDB_OK : TDB_FAIL_MEMORY(error);
}

static tdb_status count_rows(tdb_hipblaslt_index *index, tdb_error *error) {
    for (uint32_t position = 0; position < index->branch_count; position++) {
        tdb_branch *branch = &index->branches[position];
        uint64_t count = 0;
        for (uint32_t member = 0; member < branch->member_count; member++) {
            count += tdb_load_u32(branch->members[member].header.row_count);
        }
        if (count > TDB_MAX_POOL_ROWS || branch->member_count > UINT16_MAX) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT,
                            "%s is past the limit of %d rows or 65535 files",
                            branch->members->table->info.name, TDB_MAX_POOL_ROWS);
        }
        branch->row_count = (uint32_t)count;
    }
    return TDB_OK;
}

static bool needs_preparing(const tdb_branch *branch, tdb_table_scope scope) {
    const tdb_table_info *info = &branch->members->table->info;
    const bool serves_any_arch = scope.table == NULL && tdb_same(info->arch, TDB_FALLBACK_ARCH);
    return branch->sources == NULL && (serves_any_arch || tdb_scope_holds(scope, info));
}

tdb_status tdb_hipblaslt_index_prepare(const void *opened, tdb_table_scope scope, tdb_arena *arena,
                                       tdb_error *error) {
    const tdb_hipblaslt_index *index = opened;
    size_t most_rows = 0;
    for (uint32_t position = 0; position < index->branch_count; position++) {
        const tdb_branch *branch = &index->branches[position];
        if (branch->row_count > most_rows && needs_preparing(branch, scope)) {
            most_rows = branch->row_count;
        }
    }
    tdb_logic_row *rows = malloc((most_rows + 1) * sizeof *rows);
    tdb_status status = rows != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
    for (uint32_t position = 0; status == TDB_OK && position < index->branch_count; position++) {
        tdb_branch *branch = &index->branches[position];
        status = needs_preparing(branch, scope) ? pool_rows(branch, rows, arena, error) : TDB_OK;
    }
    free(rows);
    return status;
}

static void link_branches(tdb_hipblaslt_index *index) {
    for (uint32_t next = index->branch_count; next > 0; next--) {
        tdb_branch *branch = &index->branches[next - 1];
        const bool is_last = next == index->branch_count;
        const bool same_hardware =
            !is_last && compare_down_to(branch->members, branch[1].members, BY_HARDWARE) == 0;
        const bool same_operation =
            !is_last && compare_down_to(branch->members, branch[1].members, BY_OPERATION) == 0;
        branch->hardware_end = same_hardware ? branch[1].hardware_end : next;
        branch->operation_end = same_operation ? branch[1].operation_end : next;
        const tdb_logic_table *file = branch->members;
        const bool same_arch =
            tdb_index_holds(index, next, file->header.is_classic, file->table->info.arch);
        const tdb_logic_table *later = same_arch ? branch[1].installed : NULL;
        branch->installed = file->is_installed ? file : later;
        branch->has_logic_files = !file->is_installed || (same_arch && branch[1].has_logic_files);
    }
}

static tdb_status add_overrides(tdb_hipblaslt_index *index, const tdb_table *table,
                                tdb_error *error) {
    tdb_override_table opened;
    TDB_TRY(tdb_override_table_open(table, &opened, error));
    tdb_override_table *place = &index->overrides[opened.header.kind];
    if (place->table != NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "%s and %s are files of one kind, of which a program reads only one. "
                        "`tunedb export` merges them",
                        place->table->info.origin, table->info.origin);
    }
    *place = opened;
    return TDB_OK;
}

tdb_status tdb_hipblaslt_index_open(tdb_tables tables, tdb_arena *arena, const void **index,
                                    tdb_error *error) {
    tdb_hipblaslt_index *built = TDB_NEW(arena, tdb_hipblaslt_index, 1);
    tdb_logic_table *files = TDB_NEW(arena, tdb_logic_table, tables.count);
    tdb_branch *branches = TDB_NEW(arena, tdb_branch, tables.count);
    if (built == NULL || files == NULL || branches == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    size_t count = 0;
    for (const tdb_table *table = tables.tables; table < tables.tables + tables.count; table++) {
        if (tdb_is_override_table(table)) {
            TDB_TRY(add_overrides(built, table, error));
            continue;
        }
        TDB_TRY(tdb_logic_table_open(table, &files[count], error));
        files[count++].type_origin = "";
    }
    sort_files(files, count);
    restore_installed_order(files, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = run_end(files, first, count, BY_KIND);
        branches[built->branch_count].members = &files[first];
        branches[built->branch_count++].member_count = (uint32_t)(end - first);
    }
    built->branches = branches;
    link_branches(built);
    *index = built;
    return count_rows(built, error);
}

bool tdb_index_holds(const tdb_hipblaslt_index *index, uint32_t position, bool is_classic,
                     const char *arch) {
    return position < index->branch_count &&
           compare_archs(index->branches[position].members, is_classic, arch) == 0;
}

uint32_t tdb_index_find(const tdb_hipblaslt_index *index, bool is_classic, const char *arch) {
    uint32_t position = 0;
    while (position < index->branch_count && !tdb_index_holds(index, position, is_classic, arch)) {
        position = index->branches[position].hardware_end;
    }
    return position;
}

void tdb_branch_row(const tdb_branch *branch, uint32_t row, int64_t size[TDB_LOGIC_COLUMNS]) {
    if (branch->rows != NULL) {
        memcpy(size, branch->rows[row].size, TDB_LOGIC_COLUMNS * sizeof *size);
        return;
    }
    tdb_columns_row(branch->columns, row, size);
}
