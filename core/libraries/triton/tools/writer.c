/* Writes the engines' JSON files, and the scripts that run their tuners. */
#include <inttypes.h>

#include "libraries/settings.h"
#include "libraries/triton/tools/engine.h"

/* SGLang's folder is laid out as SGLANG_MOE_CONFIG_DIR wants it. */
static void name_file(const tdb_keyed_tables *tables, const tdb_keyed_table *table,
                      tdb_buffer *name) {
    const tdb_table_info *info = tdb_keyed_info(table);
    const tdb_keyed_tables files = tdb_keyed_named(*tables, info->name);
    for (const tdb_keyed_table *other = files.items; other < table; other++) {
        if (other->rank < table->rank && tdb_same(tdb_keyed_info(other)->variant, info->variant)) {
            return;
        }
    }
    if (info->variant[0] != '\0') {
        tdb_buffer_add_string(name, "configs/triton_");
        for (const char *letter = info->variant; *letter != '\0'; letter++) {
            tdb_buffer_add_letter(name, (char)(*letter == '.' ? '_' : *letter));
        }
        tdb_buffer_add_letter(name, '/');
    }
    tdb_buffer_add_string(name, info->name);
}

static void write_entry(const tdb_keyed_row *row, bool is_first, tdb_buffer *out) {
    tdb_buffer_format(out, "%s\n    \"%" PRIu32 "\": {", is_first ? "" : ",", row->size);
    for (tdb_text rest = tdb_text_of(row->text); rest.length > 0;) {
        const tdb_config_setting setting = tdb_take_setting(&rest);
        tdb_buffer_format(out, "\n        \"%.*s\": %.*s%s", (int)setting.name.length,
                          setting.name.start, (int)setting.value.length, setting.value.start,
                          rest.length > 0 ? "," : "");
    }
    tdb_buffer_add_string(out, "\n    }");
}

static int compare_sizes(const void *left, const void *right) {
    return TDB_ORDER(((const tdb_keyed_row *)left)->size, ((const tdb_keyed_row *)right)->size);
}

/* The order of keys settles ties, so a file that is merged with no other keeps its own. */
static tdb_status write_file(tdb_merge *merge) {
    tdb_buffer rows = {0};
    for (tdb_row_versions versions; tdb_take_versions(merge, &versions);) {
        const tdb_row_version *last = &versions.items[versions.count - 1];
        for (const tdb_row_version *other = versions.items; other < last; other++) {
            if (!tdb_same(tdb_keyed_config(&other->row), tdb_keyed_config(&last->row))) {
                tdb_report_conflict(merge, last, other);
            }
        }
        tdb_buffer_add(&rows, &last->row, sizeof last->row);
    }
    if (merge->tables.count > 1) {
        tdb_buffer_sort(&rows, sizeof(tdb_keyed_row), compare_sizes);
    }
    tdb_buffer_add_letter(&merge->out, '{');
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_keyed_row, rows); position++) {
        write_entry(&TDB_ITEMS(tdb_keyed_row, rows)[position], position == 0, &merge->out);
    }
    tdb_buffer_add_string(&merge->out, rows.size > 0 ? "\n}\n" : "}\n");
    merge->out.failed |= rows.failed;
    tdb_buffer_free(&rows);
    return TDB_OK;
}

tdb_status tdb_triton_export(const tdb_engine *engine, const tdb_export *job) {
    const tdb_keyed_format format = {engine->name,
                                     "The files have no times, so of entries for one count of "
                                     "tokens the last that was given is kept.",
                                     ".json", name_file, .write = write_file};
    return tdb_export_keyed(&format, job);
}

bool tdb_triton_start_untuned(const tdb_engine *engine, const tdb_query *query,
                              const tdb_answer *answer, tdb_triton_layer *layer,
                              tdb_tuner_input *input) {
    const bool has_own_file =
        answer->table != NULL && !answer->borrowed && answer->match != TDB_MATCH_NONE;
    if (has_own_file || !tdb_triton_make_layer(engine, query->problem, layer)) {
        return false;
    }
    tdb_buffer_format(&input->name, "%s.sh", engine->name);
    tdb_buffer_add_string(&input->heading, "set -eu\nmkdir -p tuned");
    return true;
}
