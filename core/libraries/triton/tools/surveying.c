/* Tells coverage of the engines' files, and finds those that are never read. */
#include "libraries/keyed/lookup/answering.h"
#include "libraries/triton/tools/engine.h"

#define GENERIC_NAME "AMD_Radeon_Graphics"

static const tdb_finding_kind unreachable_name = {
    "unreachable-name", TDB_SEVERITY_WARNING,
    "`tunedb pick` tells the name that the engine looks for. Rename the file, or take it out.",
    true};
static const tdb_finding_kind hidden_name = {"hidden-device-name", TDB_SEVERITY_WARNING,
                                             "Put that name into the file's.", true};
static const tdb_finding_kind generic_name = {
    "generic-device-name", TDB_SEVERITY_WARNING,
    "Tune the layer on your own GPU, unless you know that the file was made on one like it.", true};
static const tdb_finding_kind empty_file = {"empty-file", TDB_SEVERITY_WARNING,
                                            "Tune the layer again, or take the file out.", true};
static const tdb_finding_kind unsorted_keys = {
    "unsorted-keys", TDB_SEVERITY_NOTE,
    "A count of tokens halfway between two keys gets the first in the file. Sort the keys.", true};

tdb_table_use tdb_triton_find_use(const tdb_engine *engine, const tdb_keyed_tables *tables,
                                  const tdb_keyed_table *table, const tdb_device *device) {
    const tdb_table_info *info = tdb_keyed_info(table);
    tdb_triton_layer layer = {.is_moe = tdb_same(info->operation, "moe")};
    tdb_triton_name_device(engine, device, &layer);
    if (!tdb_same(layer.device, info->product)) {
        return TDB_UNUSED;
    }
    const tdb_query query = {.device = device};
    return engine->choose_file(tdb_keyed_named(*tables, info->name), &query, NULL) == table
               ? TDB_USED
               : TDB_UNUSED;
}

uint32_t tdb_triton_class_of_row(const tdb_keyed_row *row) {
    return row->kind;
}

bool tdb_triton_read_problem(const tdb_engine *engine, const tdb_keyed_row *row,
                             tdb_problem *problem) {
    tdb_triton_layer layer;
    const bool is_read =
        tdb_triton_read_name(tdb_text_of(tdb_keyed_info(row->table)->name), &layer);
    layer.tokens = row->size;
    return is_read && tdb_triton_make_problem(engine, &layer, problem);
}

tdb_status tdb_triton_list_columns(const void *index, tdb_arena *arena, tdb_buffer *columns,
                                   tdb_error *error) {
    (void)index;
    (void)arena;
    static const struct {
        const char *label, *name;
    } kinds[] = {
        {"MoE 16-bit", "E=8,N=7168,device_name="},
        {"MoE fp8", "E=8,N=7168,device_name=,dtype=fp8_w8a8"},
        {"MoE fp8 blocks", "E=256,N=256,device_name=,dtype=fp8_w8a8,block_shape=[128,128]"},
        {"MoE int8", "E=8,N=7168,device_name=,dtype=int8_w8a16"},
        {"MoE int4", "E=8,N=7168,device_name=,dtype=int4_w4a16"},
        {"GEMM fp8 blocks", "N=7168,K=2048,device_name=,dtype=fp8_w8a8,block_shape=[128,128]"},
    };
    for (size_t position = 0; position < TDB_COUNT(kinds); position++) {
        tdb_coverage_column column = {.group = "layer", .label = kinds[position].label};
        tdb_triton_layer layer;
        tdb_triton_read_name(tdb_text_of(kinds[position].name), &layer);
        layer.tokens = 64;
        tdb_triton_make_problem(&(tdb_engine){.columns_of_int4 = 1}, &layer, &column.problem);
        tdb_buffer_add(columns, &column, sizeof column);
    }
    return tdb_buffer_status(columns, error);
}

static const char *explain_name(const tdb_engine *engine, const tdb_table_info *table) {
    const char *speller = tdb_engine_of_name(tdb_text_of(table->name));
    if (table->product[0] == '\0') {
        return "its device name is empty";
    }
    if (speller != NULL && !tdb_same(speller, engine->name)) {
        return "it is spelled as the other engine spells it";
    }
    return strstr(table->name, ",dtype=") != NULL && strstr(table->name, ",dtype=fp8_w8a8") == NULL
               ? "it has a dtype that the engine never asks for"
               : "it is not spelled as the engine spells it";
}

static void check_name(const tdb_engine *engine, const tdb_table_info *table, const char *file,
                       tdb_findings *findings) {
    const char *own = engine->name_product != NULL ? engine->name_product(table->product) : NULL;
    if (!tdb_triton_is_asked_for(engine, table->name)) {
        tdb_findings_add(findings, &unreachable_name, file, 0, "%s never looks for this name: %s",
                         engine->title, explain_name(engine, table));
    } else if (own != NULL && !tdb_same(own, table->product)) {
        tdb_findings_add(findings, &hidden_name, file, 0,
                         "%s names this GPU %s, by its PCI id, and so never looks for %s",
                         engine->title, own, table->product);
    } else if (tdb_same(table->product, GENERIC_NAME)) {
        tdb_findings_add(findings, &generic_name, file, 0,
                         "any GPU that its driver calls " GENERIC_NAME " would load the file");
    }
}

static void check_order(const tdb_keyed_table *table, const char *file, tdb_findings *findings) {
    for (size_t position = 0; position < table->row_count; position++) {
        const tdb_keyed_row row = tdb_keyed_row_at(table, position);
        if (row.number != position) {
            tdb_findings_add(findings, &unsorted_keys, file, row.line,
                             "the key %u comes after a larger one", (unsigned)row.size);
            return;
        }
    }
}

tdb_status tdb_triton_check(const tdb_engine *engine, const tdb_keyed_tables *tables,
                            tdb_findings *findings, tdb_error *error) {
    for (const tdb_keyed_table *table = tables->items; table < tables->items + tables->count;
         table++) {
        const char *file = tdb_findings_turn_to(findings, tdb_keyed_info(table));
        check_name(engine, tdb_keyed_info(table), file, findings);
        check_order(table, file, findings);
        if (table->row_count == 0 && (table->flags & TDB_TRITON_IS_FATAL) == 0) {
            tdb_findings_add(findings, &empty_file, file, 0,
                             "the file has no entry, so the default runs");
        }
    }
    return tdb_buffer_status(&findings->items, error);
}
