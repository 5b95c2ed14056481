/* Walks the rows of keyed tables. */
#include "libraries/keyed/tools/surveying.h"

#include "workloads/device_names.h"

/* Rows of one stem lie together. */
static size_t count_stems(const tdb_keyed_words *words, const tdb_keyed_table *table,
                          uint32_t class, const tdb_keyed_tables *counted) {
    size_t count = 0;
    uint64_t last = 0;
    for (size_t position = 0; position < table->row_count; position++) {
        const tdb_keyed_row row = tdb_keyed_row_at(table, position);
        if (row.stem == last || words->class_of_row(&row) != class) {
            continue;
        }
        bool is_new = true;
        for (size_t earlier = 0; is_new && earlier < counted->count; earlier++) {
            is_new = tdb_keyed_nearest(&counted->items[earlier], row.stem, 0).table == NULL;
        }
        count += is_new;
        last = row.stem;
    }
    return count;
}

void tdb_keyed_survey(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                      const tdb_query *query, tdb_service *survey, tdb_buffer *reason) {
    const uint32_t class = words->class_of_problem(query->problem);
    tdb_buffer used = {0};
    *survey = (tdb_service){.policy = query->library, .reach = TDB_REACH_LISTED};
    for (const tdb_keyed_table *table = tables->items; table < tables->items + tables->count;
         table++) {
        const tdb_table_use use = words->find_use(tables, table, query->device);
        const tdb_keyed_tables counted = {TDB_ITEMS(tdb_keyed_table, used),
                                          TDB_ITEM_COUNT(tdb_keyed_table, used)};
        const size_t count = use != TDB_UNUSED ? count_stems(words, table, class, &counted) : 0;
        if (count > 0) {
            survey->borrowed = use == TDB_LENT && (survey->table == NULL || survey->borrowed);
            survey->table = survey->table != NULL ? survey->table : tdb_keyed_info(table);
            survey->shape_count += count;
            tdb_buffer_add(&used, table, sizeof *table);
        }
    }
    const size_t file_count = TDB_ITEM_COUNT(tdb_keyed_table, used);
    if (survey->table == NULL) {
        tdb_buffer_format(reason, "No row is for this GPU. %s", words->on_miss);
    } else {
        tdb_buffer_format(reason, "%zu shape%s rows in %s%s, for %s. Any other is a miss. %s",
                          survey->shape_count, survey->shape_count == 1 ? " has" : "s have",
                          survey->table->origin, file_count > 1 ? " and other files" : "",
                          words->serves_any_size ? "any count of tokens" : "some sizes each",
                          words->on_miss);
    }
    reason->failed |= used.failed;
    tdb_buffer_free(&used);
}

static bool is_searched(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                        const tdb_keyed_table *table, const tdb_tuned_search *search) {
    return (search->table == NULL || search->table == tdb_keyed_info(table)) &&
           (search->device == NULL || words->find_use(tables, table, search->device) != TDB_UNUSED);
}

tdb_status tdb_keyed_visit_sizes(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                                 const tdb_tuned_search *search) {
    const uint32_t class = search->kind != NULL ? words->class_of_problem(search->kind) : 0;
    for (const tdb_keyed_table *table = tables->items; table < tables->items + tables->count;
         table++) {
        const size_t count = is_searched(words, tables, table, search) ? table->row_count : 0;
        for (size_t position = 0; position < count; position++) {
            const tdb_keyed_row row = tdb_keyed_row_at(table, position);
            tdb_record tuned = {.order = TDB_OWN_ORDER};
            if ((search->kind == NULL || words->class_of_row(&row) == class) &&
                words->read_problem(&row, &tuned.problem)) {
                TDB_TRY(search->visit(search->state, tdb_keyed_info(table), &tuned));
            }
        }
    }
    return TDB_OK;
}

static bool is_listed(const tdb_buffer *devices, const tdb_device *device) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_device, *devices); position++) {
        const tdb_device *other = &TDB_ITEMS(tdb_device, *devices)[position];
        if (tdb_same(other->arch, device->arch) && other->cus == device->cus) {
            return true;
        }
    }
    return false;
}

static bool has_own_table(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                          const tdb_device *device) {
    bool has_one = false;
    for (size_t position = 0; position < tables->count; position++) {
        has_one |= words->find_use(tables, &tables->items[position], device) != TDB_UNUSED;
    }
    return has_one;
}

void tdb_keyed_list_devices(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                            tdb_buffer *devices) {
    static const char *const usual[] = {
        "MI210",  "MI250X", "MI300A",      "MI300X",     "MI308X",       "MI325X",
        "MI350X", "MI355X", "RX 7900 XTX", "RX 9070 XT", "AI PRO R9700", "Radeon 8060S"};
    tdb_device device;
    for (size_t position = 0; position < TDB_COUNT(usual); position++) {
        tdb_device_init(&device, NULL, usual[position], 0, NULL);
        if (!words->goes_by_name || !has_own_table(words, tables, &device)) {
            tdb_buffer_add(devices, &device, sizeof device);
        }
    }
    for (size_t position = 0; position < tables->count; position++) {
        const tdb_table_info *table = tdb_keyed_info(&tables->items[position]);
        device = tdb_device_of_table(table);
        if (words->goes_by_name ? table->product[0] != '\0'
                                : table->cus != 0 && !is_listed(devices, &device)) {
            tdb_buffer_add(devices, &device, sizeof device);
        }
    }
}

static int compare_numbers(const void *left, const void *right) {
    return TDB_ORDER(((const tdb_keyed_row *)left)->number, ((const tdb_keyed_row *)right)->number);
}

void tdb_list_rows(const tdb_keyed_table *table, tdb_buffer *rows) {
    tdb_buffer_truncate(rows, 0);
    for (size_t position = 0; position < table->row_count; position++) {
        const tdb_keyed_row row = tdb_keyed_row_at(table, position);
        tdb_buffer_add(rows, &row, sizeof row);
    }
    tdb_buffer_sort(rows, sizeof(tdb_keyed_row), compare_numbers);
}

typedef struct {
    const tdb_keyed_words *words;
    const tdb_keyed_tables *tables;
    tdb_findings *findings;
    tdb_buffer rows;
    tdb_buffer message;
} checker;

static void run_check(checker *state, const tdb_row_check *check, const char *file) {
    tdb_findings *findings = state->findings;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_keyed_row, state->rows); position++) {
        const tdb_keyed_row *row = &TDB_ITEMS(tdb_keyed_row, state->rows)[position];
        tdb_buffer_truncate(&state->message, 0);
        check->find(state->tables, row, &state->message);
        if (state->message.size == 0) {
            continue;
        }
        tdb_question question = {.device = tdb_device_of_table(tdb_keyed_info(row->table))};
        tdb_findings_add(findings, &check->kind, file, row->line, "%s",
                         tdb_buffer_string(&state->message));
        if (state->words->read_problem(row, &question.problem)) {
            tdb_findings_pin(findings, &question);
        }
    }
}

tdb_status tdb_check_rows(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                          const tdb_row_check *checks, tdb_findings *findings, tdb_error *error) {
    checker state = {words, tables, .findings = findings};
    for (size_t position = 0; position < tables->count; position++) {
        const tdb_keyed_table *table = &tables->items[position];
        const char *file = tdb_findings_turn_to(findings, tdb_keyed_info(table));
        tdb_list_rows(table, &state.rows);
        for (const tdb_row_check *check = checks; check->find != NULL; check++) {
            run_check(&state, check, file);
        }
    }
    state.rows.failed |= state.message.failed;
    const tdb_status status = tdb_buffer_status(&state.rows, error);
    tdb_buffer_free(&state.rows);
    tdb_buffer_free(&state.message);
    return status;
}

static const tdb_finding_kind hole = {
    "hole", TDB_SEVERITY_NOTE,
    "`tunedb coverage` shows all holes, and `tunedb audit` those that a workload meets.", true};

/* Gives the device's first table, and the labels of what it lacks. */
static const tdb_table_info *find_holes(checker *state, const tdb_buffer *columns,
                                        const tdb_device *device) {
    const tdb_table_info *first = NULL;
    const char *group = "";
    tdb_buffer_truncate(&state->message, 0);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_coverage_column, *columns);
         position++) {
        const tdb_coverage_column *column = &TDB_ITEMS(tdb_coverage_column, *columns)[position];
        tdb_service service;
        tdb_buffer reason = {0};
        tdb_keyed_survey(state->words, state->tables,
                         &(tdb_query){device, .problem = &column->problem}, &service, &reason);
        state->message.failed |= reason.failed;
        tdb_buffer_free(&reason);
        first = first != NULL || service.borrowed ? first : service.table;
        if (service.table == NULL) {
            const bool is_new_group = !tdb_same(column->group, group);
            tdb_buffer_add_item(&state->message, is_new_group ? "; " : ",",
                                is_new_group ? column->group : "");
            tdb_buffer_format(&state->message, " %s", column->label);
            group = column->group;
        }
    }
    return first;
}

tdb_status tdb_check_holes(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                           tdb_column_lister list_columns, tdb_findings *findings,
                           tdb_error *error) {
    checker state = {words, tables, .findings = findings};
    tdb_buffer columns = {0};
    tdb_buffer devices = {0};
    tdb_buffer told = {0};
    const tdb_status status = list_columns(tables, &findings->arena, &columns, error);
    tdb_keyed_list_devices(words, tables, &devices);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_device, devices); position++) {
        const tdb_device *device = &TDB_ITEMS(tdb_device, devices)[position];
        const tdb_table_info *table = find_holes(&state, &columns, device);
        if (table != NULL && state.message.size > 0 && !is_listed(&told, device)) {
            tdb_findings_add(findings, &hole, tdb_findings_turn_to(findings, table), 0,
                             "no file has a row on %s with %u CUs for: %s", device->arch,
                             (unsigned)device->cus, tdb_buffer_string(&state.message));
            tdb_buffer_add(&told, device, sizeof *device);
        }
    }
    findings->items.failed |=
        columns.failed || devices.failed || told.failed || state.message.failed;
    tdb_buffer_free(&columns);
    tdb_buffer_free(&devices);
    tdb_buffer_free(&told);
    tdb_buffer_free(&state.message);
    return status;
}
