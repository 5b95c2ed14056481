/* Collects a target's rows, and stores them as a table. */
#include "libraries/rocprim/tools/target_draft.h"

#include <stdio.h>

#include "libraries/rocprim/lookup/target.h"
#include "libraries/settings.h"

/* "rx7900" is the "RX 7900" that devices have in their names. */
static void name_product(tdb_text gpu, tdb_target_draft *draft) {
    tdb_text_copy(tdb_text_is(gpu, "generic") ? tdb_text_of("") : gpu, draft->product,
                  sizeof draft->product);
    const char *known = NULL;
    for (size_t position = 0; (known = tdb_rocprim_gpu_at(position)) != NULL; position++) {
        if (tdb_text_names(tdb_text_of(known), draft->product)) {
            tdb_text_copy(tdb_text_of(known), draft->product, sizeof draft->product);
            return;
        }
    }
}

void tdb_target_draft_init(tdb_target_draft *draft, const char *algorithm,
                           const tdb_target_name *name, tdb_target_facts facts) {
    const tdb_text *parts = name->parts;
    *draft = (tdb_target_draft){.algorithm = algorithm, .facts = facts};
    tdb_text_copy(parts[TDB_TARGET_ARCH], draft->arch, sizeof draft->arch);
    const bool has_generation = !tdb_text_is(parts[TDB_TARGET_GENERATION], TDB_UNKNOWN_TARGET);
    const bool is_native = tdb_text_is(parts[TDB_TARGET_REPRESENTATION], "amdgcn");
    const tdb_text none = tdb_text_of("");
    const tdb_text generation = has_generation ? parts[TDB_TARGET_GENERATION] : none;
    const tdb_text representation = is_native ? none : parts[TDB_TARGET_REPRESENTATION];
    const bool shows_gpu = has_generation || !tdb_text_is(parts[TDB_TARGET_GPU], "generic");
    const tdb_text gpu = shows_gpu ? parts[TDB_TARGET_GPU] : none;
    snprintf(draft->generation, sizeof draft->generation, "%.*s%s%.*s", TDB_SHOWN(generation),
             is_native ? "" : " ", TDB_SHOWN(representation));
    snprintf(draft->name, sizeof draft->name, "%s%s%.*s%s%.*s_%s", draft->arch,
             shows_gpu ? "_" : "", TDB_SHOWN(gpu), is_native ? "" : "_", TDB_SHOWN(representation),
             algorithm);
    name_product(parts[TDB_TARGET_GPU], draft);
}

void tdb_target_draft_copy(tdb_target_draft *draft, const tdb_table *table) {
    const tdb_table_info *info = &table->info;
    *draft = (tdb_target_draft){
        .algorithm = info->operation, .origin = info->origin, .facts = tdb_target_facts_of(table)};
    tdb_text_copy(tdb_text_of(info->name), draft->name, sizeof draft->name);
    tdb_text_copy(tdb_text_of(info->arch), draft->arch, sizeof draft->arch);
    tdb_text_copy(tdb_text_of(info->product), draft->product, sizeof draft->product);
    tdb_text_copy(tdb_text_of(info->generation), draft->generation, sizeof draft->generation);
    for (uint32_t index = 0; index < info->config_count; index++) {
        const tdb_draft_row row = {tdb_bucket_row_at(table, index), tdb_table_config(table, index)};
        tdb_buffer_add(&draft->rows, &row, sizeof row);
    }
}

static void add_members(tdb_buffer *out, const void *members, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t member = 0;
        memcpy(&member, (const char *)members + offset, sizeof member);
        tdb_buffer_add_u32(out, member);
    }
}

static bool has_parameter(const char *config, const tdb_rocprim_parameter *parameter) {
    return tdb_find_setting(tdb_text_of(config), tdb_text_of(parameter->name)).start != NULL;
}

static bool fill_defaults(tdb_target_draft *draft, bool has_late, tdb_arena *arena) {
    const tdb_rocprim_parameter *late = tdb_late_parameter(tdb_signature_of(draft->algorithm));
    tdb_draft_row *rows = TDB_ITEMS(tdb_draft_row, draft->rows);
    const size_t count = late != NULL ? TDB_ITEM_COUNT(tdb_draft_row, draft->rows) : 0;
    for (size_t position = 0; position < count; position++) {
        has_late = has_late || has_parameter(rows[position].config, late);
    }
    for (size_t position = 0; has_late && position < count; position++) {
        if (!has_parameter(rows[position].config, late)) {
            tdb_buffer text = {0};
            tdb_buffer_format(&text, "%s,%s=%s", rows[position].config, late->name, late->fallback);
            rows[position].config = tdb_arena_take(arena, &text);
            rows[position].row.is_filled = true;
        }
        if (rows[position].config == NULL) {
            return false;
        }
    }
    return true;
}

static tdb_status store(tdb_target_draft *draft, tdb_text *configs, tdb_part parts[2],
                        tdb_builder *builder, tdb_error *error) {
    const size_t count = TDB_ITEM_COUNT(tdb_draft_row, draft->rows);
    bool is_measured = false;
    add_members(&parts[0].contents, &draft->facts, sizeof draft->facts);
    for (size_t position = 0; position < count; position++) {
        const tdb_draft_row *row = &TDB_ITEMS(tdb_draft_row, draft->rows)[position];
        configs[position] = tdb_text_of(row->config);
        is_measured = is_measured || row->row.is_measured;
        add_members(&parts[1].contents, &row->row, sizeof row->row);
    }
    const bool by_target = draft->facts.layout != 0 && draft->facts.layout != 'B';
    const tdb_table_draft table = {
        .info = {.library = TDB_ROCPRIM,
                 .name = draft->name,
                 .arch = draft->arch,
                 .product = draft->product,
                 .operation = draft->algorithm,
                 .generation = draft->generation,
                 .alias_of = draft->alias_of,
                 .policy = by_target ? TDB_TARGET_POLICY : TDB_ARCH_POLICY,
                 .origin = draft->origin,
                 .evidence = is_measured ? TDB_EVIDENCE_MEASURED : TDB_EVIDENCE_IMPORTED,
                 .config_count = (uint32_t)count},
        .configs = configs,
        .parts = parts,
        .part_count = 2};
    return tdb_builder_add(builder, &table, error);
}

tdb_status tdb_target_draft_store(tdb_target_draft *draft, bool has_late, tdb_builder *builder,
                                  tdb_error *error) {
    tdb_arena arena = {0};
    tdb_part parts[] = {{.tag = TDB_PART_TARGET}, {.tag = TDB_PART_BUCKETS}};
    tdb_text *configs = TDB_NEW(&arena, tdb_text, TDB_ITEM_COUNT(tdb_draft_row, draft->rows));
    const tdb_status status =
        configs != NULL && !draft->rows.failed && fill_defaults(draft, has_late, &arena)
            ? store(draft, configs, parts, builder, error)
            : TDB_FAIL_MEMORY(error);
    tdb_buffer_free(&parts[0].contents);
    tdb_buffer_free(&parts[1].contents);
    tdb_buffer_free(&draft->rows);
    tdb_arena_free(&arena);
    return status;
}
