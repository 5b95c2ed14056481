/* Chooses each exported list's key in the destination, and converts its configs. */
#include "libraries/rocmlir/tools/fitting.h"

#include <stdio.h>

#include "libraries/rocmlir/lookup/released.h"
#include "libraries/rocmlir/lookup/triton.h"
#include "libraries/rocmlir/tools/conversion.h"
#include "libraries/rocmlir/tools/reader.h"

typedef struct {
    const tdb_table *table;
    const char *section;
    tdb_matrix_unit unit;
    char key[TDB_KEY_SIZE];
    bool is_done;
} placed_list;

typedef struct {
    const tdb_export *job;
    const tdb_destination *to;
    tdb_buffer placed;
    tdb_builder builder;
} fitter;

static tdb_rocmlir_policy policy_of(const tdb_table_info *table) {
    return tdb_rocmlir_policy_named(table->policy);
}

static bool is_fused(const char *section) {
    return tdb_text_starts_with(tdb_text_of(section), "GemmGemm");
}

static const char *find_triton_objection(const tdb_destination *to, const tdb_table_info *table) {
    if (!tdb_rocmlir_is_triton(policy_of(table))) {
        return "rocmlirTriton cannot read rocMLIR's perfconfigs";
    }
    if (policy_of(table) == TDB_ROCMLIR_TRITON_SHARDS) {
        return to->vintage.policy == TDB_ROCMLIR_TRITON_SHARDS ? NULL
                                                               : "it takes --format triton-shards";
    }
    if (tdb_is_problem_map(table)) {
        return to->is_of_problem_maps ? NULL : "it takes --format triton-maps";
    }
    return to->vintage.policy == TDB_ROCMLIR_TRITON_MAPS && !to->is_of_problem_maps
               ? NULL
               : "it takes --format rocmlir-monolith";
}

/* Why the destination cannot hold the list, or NULL. */
static const char *find_objection(const tdb_destination *to, const placed_list *list) {
    const tdb_table_info *table = &list->table->info;
    const tdb_rocmlir_policy from = policy_of(table);
    const tdb_rocmlir_policy policy = to->vintage.policy;
    if (tdb_rocmlir_is_triton(policy)) {
        return find_triton_objection(to, table);
    }
    if (tdb_rocmlir_is_triton(from)) {
        return "it is rocmlirTriton's, and rocMLIR cannot read its perfconfigs";
    }
    if (tdb_rocmlir_is_flat(from) && !tdb_rocmlir_is_flat(policy)) {
        return "it is for no one arch, and the destination's lists are";
    }
    if (!is_fused(list->section) || (from == TDB_ROCMLIR_KEYED && policy == from)) {
        return NULL;
    }
    if (tdb_rocmlir_is_released(policy)) {
        return "a released compiler has its lists for attention in its code";
    }
    return from == TDB_ROCMLIR_KEYED ? "its perfconfigs are of a version that is no longer read"
                                     : NULL;
}

static const tdb_monolith_row *find_row(const fitter *state, const placed_list *list) {
    return state->to->monolith != NULL
               ? tdb_monolith_find(state->to->monolith, list->section, list->key)
               : NULL;
}

static void set_key(placed_list *list, const char *arch, const char *type) {
    snprintf(list->key, sizeof list->key, "%s_%s_%s", arch, list->table->info.operation, type);
}

static void choose_released_key(const fitter *state, placed_list *list) {
    const tdb_table_info *table = &list->table->info;
    const tdb_rocmlir_policy policy = state->to->vintage.policy;
    const bool is_keyed = policy == TDB_ROCMLIR_KEYED;
    const char *arch = is_keyed ? table->arch : tdb_released_arch(policy, table->arch, list->unit);
    if (policy_of(table) == policy) {
        return;
    }
    if (list->unit == TDB_UNIT_NONE && !is_keyed) {
        set_key(list, arch, "f32");
    } else if (tdb_text_names(tdb_text_of(table->type), "bf16 fp4")) {
        set_key(list, arch, table->type[0] == 'b' ? "f16" : "f4");
    } else {
        set_key(list, arch, table->type);
    }
    if (tdb_same(table->type, "fp8") && state->to->monolith != NULL && !find_row(state, list)) {
        set_key(list, arch, is_keyed ? "f8" : "i8");
        if (find_row(state, list) == NULL) {
            set_key(list, arch, "fp8");
        }
    }
}

static void place(fitter *state, const tdb_table *table) {
    const tdb_vintage vintage = state->to->vintage;
    placed_list list = {table, .section = tdb_monolith_section_of(&table->info)};
    list.unit = tdb_same(list.section, "NonAccel") ? TDB_UNIT_NONE : tdb_unit_of_list(&table->info);
    const bool fits = tdb_text_copy(tdb_text_of(table->info.name), list.key, sizeof list.key);
    const char *objection = fits ? find_objection(state->to, &list) : "its key is too long";
    if (objection == NULL && tdb_rocmlir_is_released(vintage.policy)) {
        choose_released_key(state, &list);
    }
    if (objection == NULL && !tdb_vintage_has_rows(vintage) && state->to->monolith != NULL &&
        find_row(state, &list) == NULL) {
        objection = "the file has no array for it, and its compiler would not use a new one";
    }
    if (objection == NULL) {
        tdb_buffer_add(&state->placed, &list, sizeof list);
    } else {
        tdb_host_tell(state->job->host, "tunedb: warning: %s is left out: %s", table->info.name,
                      objection);
    }
}

/* How many values the destination wants of a config; 0 when it takes the text as it is. */
static size_t wanted_length(tdb_vintage vintage, const tdb_perfconfig *config) {
    if (config->kind == TDB_PERFCONFIG_ATTENTION || config->order == NULL ||
        !tdb_rocmlir_is_released(vintage.policy)) {
        return 0;
    }
    if (config->kind == TDB_PERFCONFIG_ACCEL) {
        return vintage.accel_length;
    }
    return vintage.accel_length == TDB_V2_LENGTH ? TDB_V2_NON_ACCEL_LENGTH
                                                 : TDB_V3_NON_ACCEL_LENGTH;
}

static bool convert(const fitter *state, const placed_list *list, const char *text,
                    tdb_buffer *out) {
    tdb_perfconfig config;
    tdb_perfconfig converted;
    tdb_perfconfig_decode(text, &config);
    const size_t length = wanted_length(state->to->vintage, &config);
    const bool is_tuple =
        tdb_rocmlir_is_released(state->to->vintage.policy) && !is_fused(list->section);
    const tdb_perfconfig_kind kind =
        list->unit == TDB_UNIT_NONE ? TDB_PERFCONFIG_NON_ACCEL : TDB_PERFCONFIG_ACCEL;
    tdb_buffer_truncate(out, 0);
    if (is_tuple && config.kind != kind) {
        return false;
    }
    if (length == 0) {
        tdb_buffer_add_string(out, text);
        return true;
    }
    if (!tdb_perfconfig_convert(&config, list->unit, length, &converted)) {
        return false;
    }
    /* As the reader spells such a tuple. */
    if (length == TDB_V4_LENGTH) {
        tdb_perfconfig_convert(&config, list->unit, TDB_FULL_V4_LENGTH, &converted);
    }
    tdb_perfconfig_write(&converted, out);
    return true;
}

static bool has_config(const tdb_list_draft *draft, const char *config) {
    for (size_t offset = 0; offset < draft->texts.size;
         offset += strlen(draft->texts.bytes + offset) + 1) {
        if (tdb_same(draft->texts.bytes + offset, config)) {
            return true;
        }
    }
    return false;
}

static void add_configs(const fitter *state, placed_list *list, tdb_list_draft *draft) {
    const tdb_table *table = list->table;
    const bool is_own = tdb_same(table->info.name, list->key);
    tdb_buffer text = {0};
    size_t lost_count = 0;
    for (uint32_t index = 0; index < table->info.config_count; index++) {
        if (!convert(state, list, tdb_table_config(table, index), &text)) {
            lost_count++;
        } else if (is_own || !has_config(draft, tdb_buffer_string(&text))) {
            tdb_buffer_add(&draft->texts, tdb_buffer_string(&text), text.size + 1);
            draft->config_count++;
        }
    }
    draft->texts.failed |= text.failed;
    tdb_buffer_free(&text);
    list->is_done = true;
    if (lost_count > 0) {
        tdb_host_tell(state->job->host,
                      "tunedb: warning: %zu config%s of %s left out, which the destination's "
                      "perfconfig version cannot say",
                      lost_count, tdb_plural(lost_count), table->info.name);
    }
    if (!is_own) {
        tdb_host_tell(state->job->host, "tunedb: note: %s is added to %s, the list that it gets",
                      table->info.name, list->key);
    }
}

/* A list of the key's own name replaces the file's. Others are added, as other GPUs use it too. */
static tdb_status join_lists(fitter *state, placed_list *first, tdb_list_draft *draft) {
    placed_list *lists = TDB_ITEMS(placed_list, state->placed);
    const tdb_monolith_row *row = find_row(state, first);
    const bool is_own = tdb_same(first->table->info.name, first->key);
    tdb_buffer_add_string(&draft->key, first->key);
    if (!is_own && row != NULL) {
        TDB_TRY(
            tdb_list_draft_read_configs(draft, state->to->outline, row->array, state->job->error));
    }
    add_configs(state, first, draft);
    for (size_t position = 0; position < TDB_ITEM_COUNT(placed_list, state->placed); position++) {
        placed_list *other = &lists[position];
        if (!other->is_done && tdb_same(other->key, first->key) &&
            tdb_same(other->section, first->section)) {
            add_configs(state, other, draft);
        }
    }
    TDB_TRY(draft->key.failed || draft->texts.failed ? TDB_FAIL_MEMORY(state->job->error) : TDB_OK);
    const tdb_table_info info = {
        .section = first->section,
        .alias_of =
            is_own && tdb_vintage_has_rows(state->to->vintage) ? first->table->info.alias_of : NULL,
        .policy = tdb_rocmlir_policy_name(state->to->vintage.policy),
    };
    return draft->config_count > 0
               ? tdb_list_draft_store(draft, info, &state->builder, state->job->error)
               : TDB_OK;
}

static tdb_status store_list(fitter *state, placed_list *list) {
    if (!tdb_rocmlir_is_released(state->to->vintage.policy) &&
        !tdb_rocmlir_is_released(policy_of(&list->table->info))) {
        list->is_done = true;
        return tdb_builder_copy(&state->builder, list->table, state->job->error);
    }
    tdb_list_draft draft = {0};
    const tdb_status status = join_lists(state, list, &draft);
    tdb_list_draft_free(&draft);
    return status;
}

static tdb_status fit(fitter *state, tdb_fitted_lists *fitted) {
    const tdb_export *job = state->job;
    for (size_t position = 0; position < tdb_table_count(job->db); position++) {
        const tdb_table_info *table = tdb_table_at(job->db, position);
        if (!tdb_same(table->origin, TDB_BUILT_IN_ORIGIN)) {
            place(state, tdb_table_of(table));
        }
    }
    TDB_TRY(tdb_buffer_status(&state->placed, job->error));
    for (int pass = 0; pass < 2; pass++) {
        for (size_t position = 0; position < TDB_ITEM_COUNT(placed_list, state->placed);
             position++) {
            placed_list *list = &TDB_ITEMS(placed_list, state->placed)[position];
            const bool is_due = pass > 0 || tdb_same(list->key, list->table->info.name);
            TDB_TRY(is_due && !list->is_done ? store_list(state, list) : TDB_OK);
        }
    }
    *job->list_count = tdb_builder_count(&state->builder);
    if (*job->list_count == 0) {
        return TDB_FAIL(job->error, TDB_ERROR_INPUT,
                        "none of the lists suits this destination, so nothing is written");
    }
    TDB_TRY(tdb_builder_finish(&state->builder, NULL, &fitted->bytes, job->error));
    return tdb_open(fitted->bytes.bytes, fitted->bytes.size, &fitted->db, job->error);
}

tdb_status tdb_fit_lists(const tdb_export *job, const tdb_destination *destination,
                         tdb_fitted_lists *fitted) {
    fitter state = {job, .to = destination};
    const tdb_status status = fit(&state, fitted);
    tdb_buffer_free(&state.placed);
    tdb_builder_free(&state.builder);
    return status;
}

void tdb_fitted_lists_free(tdb_fitted_lists *fitted) {
    tdb_close(fitted->db);
    tdb_buffer_free(&fitted->bytes);
}

tdb_vintage tdb_vintage_of_tables(const tdb_db *db) {
    tdb_vintage found = {TDB_ROCMLIR_MONOLITH, TDB_V3_LENGTH};
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        const tdb_rocmlir_policy policy = policy_of(table);
        if (policy < found.policy || policy >= TDB_ROCMLIR_BEST ||
            policy == TDB_ROCMLIR_NARROWING || table->config_count == 0) {
            continue;
        }
        tdb_perfconfig config;
        tdb_perfconfig_decode(tdb_table_config(tdb_table_of(table), 0), &config);
        found.policy = tdb_rocmlir_is_triton(policy) ? TDB_ROCMLIR_TRITON_MAPS : policy;
        if (config.kind == TDB_PERFCONFIG_ACCEL && table->evidence == TDB_EVIDENCE_IMPORTED) {
            found.accel_length = tdb_smaller(tdb_perfconfig_length(&config), TDB_V4_LENGTH);
        }
    }
    found.accel_length = found.policy == TDB_ROCMLIR_FLAT_V2 ? TDB_V2_LENGTH : found.accel_length;
    return found;
}
