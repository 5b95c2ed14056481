/* Fills in, compares and writes the parameters of solutions for a merge. */
#include "libraries/hipblaslt/tools/parameters.h"

#include "libraries/hipblaslt/tools/solutions.h"
#include "support/hash.h"

static size_t default_count(const tdb_parameters *parameters) {
    return TDB_ITEM_COUNT(tdb_default, parameters->defaults);
}

/* NULL for a key that has no default in either file. */
static tdb_default *default_of(const tdb_parameters *parameters, tdb_text key) {
    const uint32_t number = tdb_names_find(&parameters->keys, key);
    return number != TDB_NO_NAME ? &TDB_ITEMS(tdb_default, parameters->defaults)[number] : NULL;
}

static tdb_status add_default(tdb_parameters *parameters, size_t side, const tdb_node *key,
                              tdb_error *error) {
    const char *built_in = tdb_built_in_default(key->text);
    const tdb_default added = {
        *key, .built_in = tdb_node_plain(tdb_text_of(built_in != NULL ? built_in : ""))};
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&parameters->keys, key->text, &number, error));
    tdb_buffer_add(&parameters->defaults, &added,
                   number == default_count(parameters) ? sizeof added : 0);
    TDB_TRY(tdb_buffer_status(&parameters->defaults, error));
    TDB_ITEMS(tdb_default, parameters->defaults)[number].values[side] = key + 1;
    return TDB_OK;
}

tdb_status tdb_parameters_init(tdb_parameters *parameters, const tdb_logic *const *files,
                               bool keeps_defaults, tdb_error *error) {
    const size_t leader = files[TDB_INCREMENT]->defaults != NULL ? TDB_INCREMENT : TDB_BASE;
    for (size_t turn = 0; turn < TDB_SIDE_COUNT; turn++) {
        const size_t side = turn == 0 ? leader : 1 - leader;
        const tdb_node *defaults = files[side]->defaults;
        for (size_t child = 0; defaults != NULL && child < defaults->count; child += 2) {
            TDB_TRY(add_default(parameters, side, &defaults->children[child], error));
        }
    }
    for (size_t number = 0; keeps_defaults && number < default_count(parameters); number++) {
        tdb_default *each = &TDB_ITEMS(tdb_default, parameters->defaults)[number];
        each->kept = each->values[leader];
    }
    return TDB_OK;
}

/* With no stagger, these three have no effect. */
static void zero_stagger(tdb_parameters *parameters) {
    const tdb_node solution = {.kind = TDB_NODE_MAPPING,
                               .count = (uint32_t)TDB_ITEM_COUNT(tdb_node, parameters->entries),
                               .children = TDB_ITEMS(tdb_node, parameters->entries)};
    const tdb_node *stagger = tdb_node_get(&solution, "StaggerU");
    for (size_t child = 0;
         stagger != NULL && tdb_text_is(stagger->text, "0") && child < solution.count; child += 2) {
        const tdb_text key = solution.children[child].text;
        if (tdb_text_is(key, "StaggerUMapping") || tdb_text_is(key, "StaggerUStride") ||
            tdb_text_is(key, "_staggerStrideShift")) {
            TDB_ITEMS(tdb_node, parameters->entries)[child + 1] = *stagger;
        }
    }
}

tdb_status tdb_parameters_load(tdb_parameters *parameters, size_t side, const tdb_node *solution,
                               tdb_error *error) {
    tdb_default *defaults = TDB_ITEMS(tdb_default, parameters->defaults);
    tdb_buffer_truncate(&parameters->entries, 0);
    tdb_buffer_add(&parameters->entries, solution->children, solution->count * sizeof *solution);
    for (size_t number = 0; number < default_count(parameters); number++) {
        defaults[number].is_present = false;
    }
    for (size_t child = 0; child < solution->count; child += 2) {
        tdb_default *overridden = default_of(parameters, solution->children[child].text);
        if (overridden != NULL) {
            overridden->is_present = true;
        }
    }
    for (size_t number = 0; number < default_count(parameters); number++) {
        tdb_default *each = &defaults[number];
        const bool needs_built_in = each->kept != NULL && each->built_in.text.length > 0;
        if (!each->is_present && (each->values[side] != NULL || needs_built_in)) {
            const tdb_node entry[] = {each->key, each->values[side] != NULL ? *each->values[side]
                                                                            : each->built_in};
            tdb_buffer_add(&parameters->entries, entry, sizeof entry);
            each->is_present = true;
        }
    }
    TDB_TRY(tdb_buffer_status(&parameters->entries, error));
    zero_stagger(parameters);
    return TDB_OK;
}

/* `entry` is a key, which its value follows. */
static bool tells_kernels_apart(const tdb_node *entry) {
    const char *built_in = tdb_built_in_default(entry->text);
    const tdb_node usual = tdb_node_plain(tdb_text_of(built_in != NULL ? built_in : ""));
    return !tdb_is_label_key(entry->text) &&
           (built_in == NULL || tdb_value_hash(entry + 1) != tdb_value_hash(&usual));
}

uint64_t tdb_parameters_identity(const tdb_parameters *parameters) {
    const tdb_node *entries = TDB_ITEMS(tdb_node, parameters->entries);
    uint64_t identity = 0;
    for (size_t child = 0; child < TDB_ITEM_COUNT(tdb_node, parameters->entries); child += 2) {
        if (tells_kernels_apart(&entries[child])) {
            identity += tdb_hash_pair(entries[child].hash, tdb_value_hash(&entries[child + 1]));
        }
    }
    return identity;
}

/* A collection in a collection is rare, and shows as its hash. */
static void write_value(const tdb_node *value, tdb_buffer *out) {
    tdb_buffer_add_text(out, value->text);
    for (uint32_t child = 0; child < value->count; child++) {
        const tdb_node *item = &value->children[child];
        const bool follows_key = value->kind == TDB_NODE_MAPPING && child % 2 == 1;
        tdb_buffer_add_string(out, child == 0 ? "[" : (follows_key ? ": " : ", "));
        tdb_buffer_add_text(out, item->text);
        if (item->count > 0) {
            tdb_buffer_format(out, "#%x", (unsigned)item->hash);
        }
    }
    tdb_buffer_add_string(out, value->count > 0 ? "]" : "");
}

static tdb_status store_solution(const tdb_parameters *parameters, tdb_buffer *text,
                                 tdb_parameter_parts *parts, tdb_error *error) {
    const tdb_node *entries = TDB_ITEMS(tdb_node, parameters->entries);
    for (size_t child = 0; child < TDB_ITEM_COUNT(tdb_node, parameters->entries); child += 2) {
        if (!tdb_is_label_key(entries[child].text)) {
            tdb_buffer_truncate(text, 0);
            tdb_buffer_add_text(text, entries[child].text);
            tdb_buffer_add_letter(text, '=');
            write_value(&entries[child + 1], text);
            TDB_TRY(tdb_add_kernel_setting(parts, tdb_buffer_text(text), error));
        }
    }
    tdb_end_kernel(parts, tdb_parameters_identity(parameters));
    return tdb_buffer_status(text, error);
}

tdb_status tdb_store_parameters(const tdb_logic *logic, tdb_parameter_parts *parts,
                                tdb_error *error) {
    tdb_parameters parameters = {0};
    tdb_buffer text = {0};
    tdb_status status =
        tdb_parameters_init(&parameters, (const tdb_logic *[]){logic, logic}, false, error);
    for (size_t position = 0; status == TDB_OK && position < logic->solutions->count; position++) {
        status = tdb_parameters_load(&parameters, TDB_BASE, &logic->solutions->children[position],
                                     error);
        status = status == TDB_OK ? store_solution(&parameters, &text, parts, error) : status;
    }
    tdb_parameters_free(&parameters);
    tdb_buffer_free(&text);
    return status;
}

void tdb_parameters_drop_unsafe_defaults(tdb_parameters *parameters) {
    for (size_t number = 0; number < default_count(parameters); number++) {
        tdb_default *each = &TDB_ITEMS(tdb_default, parameters->defaults)[number];
        each->kept = each->is_present ? each->kept : NULL;
    }
}

void tdb_parameters_write(const tdb_parameters *parameters, const tdb_node *index,
                          tdb_buffer *mapping) {
    const tdb_node *entries = TDB_ITEMS(tdb_node, parameters->entries);
    bool has_index = false;
    for (size_t child = 0; child < TDB_ITEM_COUNT(tdb_node, parameters->entries); child += 2) {
        const tdb_default *fallback = default_of(parameters, entries[child].text);
        if (tdb_text_is(entries[child].text, "SolutionIndex")) {
            tdb_add_entry(mapping, "SolutionIndex", index);
            has_index = true;
        } else if (fallback == NULL || fallback->kept == NULL ||
                   tdb_value_hash(fallback->kept) != tdb_value_hash(&entries[child + 1])) {
            tdb_buffer_add(mapping, &entries[child], 2 * sizeof *entries);
        }
    }
    if (!has_index) {
        tdb_add_entry(mapping, "SolutionIndex", index);
    }
}

void tdb_parameters_write_defaults(const tdb_parameters *parameters, tdb_buffer *mapping) {
    for (size_t number = 0; number < default_count(parameters); number++) {
        const tdb_default *each = &TDB_ITEMS(tdb_default, parameters->defaults)[number];
        if (each->kept != NULL) {
            tdb_buffer_add(mapping, (tdb_node[]){each->key, *each->kept}, 2 * sizeof(tdb_node));
        }
    }
}

void tdb_parameters_free(tdb_parameters *parameters) {
    tdb_names_free(&parameters->keys);
    tdb_buffer_free(&parameters->defaults);
    tdb_buffer_free(&parameters->entries);
}
