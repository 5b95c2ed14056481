/* Writes records, and joins those of one key solver by solver. */
#include "libraries/miopen/tools/writer.h"

#include "libraries/keyed/tools/merging.h"
#include "libraries/miopen/lookup/files.h"
#include "libraries/miopen/lookup/records.h"

typedef struct {
    tdb_text solver;
    tdb_miopen_item item;
    float ms;
    const tdb_row_version *version;
} choice;

typedef struct {
    choice items[TDB_MIOPEN_MAX_ITEMS];
    size_t count;
} joined_record;

static void name_file(const tdb_keyed_tables *tables, const tdb_keyed_table *table,
                      tdb_buffer *name) {
    (void)tables;
    tdb_buffer_add_string(name, tdb_keyed_info(table)->name);
}

static bool is_perf(const tdb_row_version *version) {
    return (version->row.table->flags & TDB_MIOPEN_IS_PERF) != 0;
}

/* A time of 0 or less is no measurement. */
static bool is_faster(float ms, float other_ms) {
    return ms > 0 && (other_ms <= 0 || ms < other_ms);
}

static void offer(tdb_merge *merge, joined_record *record, choice offered) {
    choice *known = record->items;
    while (known < record->items + record->count &&
           !tdb_text_equal(known->solver, offered.solver)) {
        known++;
    }
    if (known == record->items + record->count) {
        if (record->count < TDB_MIOPEN_MAX_ITEMS) {
            record->items[record->count++] = offered;
        } else {
            tdb_report_conflict(merge, record->items->version, offered.version);
        }
        return;
    }
    if (known->version == offered.version) {
        return;
    }
    if (is_perf(offered.version) && !tdb_text_equal(known->item.values, offered.item.values)) {
        tdb_report_conflict(merge, offered.version, known->version);
    }
    *known = is_perf(offered.version) || is_faster(offered.ms, known->ms) ? offered : *known;
}

static void add_version(tdb_merge *merge, joined_record *record, const tdb_row_version *version) {
    tdb_miopen_item item;
    for (tdb_text items = tdb_miopen_items_of(version->row.text);
         tdb_miopen_take_item(&items, &item);) {
        tdb_miopen_timing timing = {.solver = item.id};
        if (is_perf(version) || tdb_miopen_read_timing(item, &timing)) {
            offer(merge, record, (choice){timing.solver, item, timing.ms, version});
        }
    }
}

/* A legacy item's id is its algorithm, of which a record has only one, so it gets the later form.
 */
static void write_item(const choice *chosen, tdb_buffer *out) {
    tdb_text values = chosen->item.values;
    tdb_buffer_add_text(out, chosen->solver);
    tdb_buffer_add_letter(out, ':');
    if (chosen->solver.start == chosen->item.id.start) {
        tdb_buffer_add_text(out, values);
        return;
    }
    tdb_text_take(&values, ',');
    for (size_t field = 0; field < 2; field++) {
        tdb_buffer_add_text(out, tdb_text_take(&values, ','));
        tdb_buffer_add_letter(out, ',');
    }
    tdb_buffer_add_text(out, chosen->item.id);
}

static void report_other_winners(tdb_merge *merge, const joined_record *record,
                                 tdb_row_versions versions) {
    const choice *best = record->items;
    for (const choice *each = record->items; each < record->items + record->count; each++) {
        best = tdb_miopen_is_before(each->ms, best->ms) ? each : best;
    }
    for (size_t position = 0; record->count > 0 && position < versions.count; position++) {
        tdb_miopen_ranking own;
        tdb_miopen_rank(versions.items[position].row.text, &own);
        if (own.count > 0 && !tdb_text_equal(own.items->solver, best->solver)) {
            tdb_report_conflict(merge, best->version, &versions.items[position]);
        }
    }
}

static bool is_repeat(tdb_row_versions versions, size_t position) {
    return position > 0 &&
           versions.items[position].row.table == versions.items[position - 1].row.table;
}

/* Within one file, the first record of a key is the only one that counts. */
static void write_record(tdb_merge *merge, tdb_row_versions versions) {
    const tdb_keyed_row *first = &versions.items->row;
    joined_record record = {.count = 0};
    if (versions.items[versions.count - 1].row.table == first->table) {
        tdb_buffer_add_string(&merge->out, first->text);
        for (size_t position = 1; position < versions.count; position++) {
            tdb_report_conflict(merge, versions.items, &versions.items[position]);
        }
        return;
    }
    for (size_t position = 0; position < versions.count; position++) {
        if (!is_repeat(versions, position)) {
            add_version(merge, &record, &versions.items[position]);
        }
    }
    tdb_buffer_add(&merge->out, first->text, strcspn(first->text, "="));
    for (size_t position = 0; position < record.count; position++) {
        tdb_buffer_add_letter(&merge->out, position == 0 ? '=' : ';');
        write_item(&record.items[position], &merge->out);
    }
    if (!is_perf(versions.items)) {
        report_other_winners(merge, &record, versions);
    }
}

static tdb_status write_file(tdb_merge *merge) {
    for (tdb_row_versions versions; tdb_take_versions(merge, &versions);) {
        write_record(merge, versions);
        tdb_buffer_add_letter(&merge->out, '\n');
    }
    return TDB_OK;
}

tdb_status tdb_miopen_export(const tdb_export *job) {
    static const tdb_keyed_format format = {
        "miopen",
        "Records of one key are joined. A solver keeps its least positive time, and the last "
        "parameters that were given.",
        ".txt", name_file, .write = write_file};
    return tdb_export_keyed(&format, job);
}
