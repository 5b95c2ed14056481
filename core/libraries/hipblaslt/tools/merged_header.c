/* The header of a merged file, which is the base's, in either vintage. */
#include "libraries/hipblaslt/tools/merged_header.h"
#include "libraries/hipblaslt/tools/problem_type.h"
#include "support/names.h"

#define FIRST_DICT_VERSION "5.0.0"

static tdb_status fail_type(const tdb_logic *const *files, tdb_text key, tdb_error *error) {
    return TDB_FAIL_AT(
        files[TDB_INCREMENT], files[TDB_INCREMENT]->problem_type, error,
        "its ProblemType differs from that of %s in %.*s, so the two are not one table",
        files[TDB_BASE]->path, TDB_SHOWN(key));
}

static bool is_modelled(tdb_text key) {
    for (tdb_trait trait = 0; trait < TDB_TRAIT_COUNT; trait++) {
        if (tdb_text_is(key, tdb_trait_key(trait))) {
            return true;
        }
    }
    return tdb_text_names(key, "DataType Activation BiasDataTypeList");
}

/* What tunedb models is compared after its defaults; any other key, where both files have it. */
static tdb_status check_types(const tdb_logic *const *files, tdb_error *error) {
    tdb_logic_header headers[TDB_SIDE_COUNT];
    TDB_TRY(tdb_read_logic_header(files[TDB_BASE], &headers[TDB_BASE], error));
    TDB_TRY(tdb_read_logic_header(files[TDB_INCREMENT], &headers[TDB_INCREMENT], error));
    for (tdb_trait trait = 0; trait < TDB_TRAIT_COUNT; trait++) {
        if (headers[TDB_BASE].traits[trait] != headers[TDB_INCREMENT].traits[trait]) {
            return fail_type(files, tdb_text_of(tdb_trait_key(trait)), error);
        }
    }
    if (tdb_load_u32(headers[TDB_BASE].bias_types) !=
        tdb_load_u32(headers[TDB_INCREMENT].bias_types)) {
        return fail_type(files, tdb_text_of("BiasDataTypeList"), error);
    }
    const tdb_node *type = files[TDB_INCREMENT]->problem_type;
    for (const tdb_node *key = type->children; key < type->children + type->count; key += 2) {
        const tdb_node *other = tdb_node_find(files[TDB_BASE]->problem_type, key->text);
        if (other != NULL && tdb_value_hash(other) != tdb_value_hash(key + 1) &&
            !is_modelled(key->text)) {
            return fail_type(files, key->text, error);
        }
    }
    return TDB_OK;
}

/* Tuning writes any kind of table of sizes, and the base's folder tells what was meant. */
static bool kinds_agree(const tdb_logic *base, const tdb_logic *increment) {
    const char *folder = tdb_path_name(base->folder);
    const bool is_named = tdb_same(folder, "Equality") || tdb_same(folder, "GridBased");
    const bool have_sizes = base->kind != TDB_RANGE && increment->kind != TDB_RANGE &&
                            tdb_kind_has_rows(base->kind) && tdb_kind_has_rows(increment->kind);
    return base->kind == increment->kind || (have_sizes && !is_named);
}

tdb_status tdb_check_mergeable(const tdb_logic *const *files, tdb_error *error) {
    const tdb_logic *base = files[TDB_BASE];
    const tdb_logic *increment = files[TDB_INCREMENT];
    if (base->has_quoted_header) {
        return TDB_FAIL_AT(
            base, tdb_logic_get(base, TDB_LOGIC_ARCHITECTURE), error,
            "the architecture is a quoted string. Mend it first, with `tunedb logic scope`");
    }
    if (!tdb_text_equal(base->arch, increment->arch)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "it is for %.*s, but %s is for %.*s",
                        TDB_SHOWN(increment->arch), base->path, TDB_SHOWN(base->arch));
    }
    if (base->is_classic != increment->is_classic) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "it is of the %s vintage and %s of the %s one, and rocBLAS's solutions are "
                        "not hipBLASLt's",
                        tdb_logic_vintage(increment), base->path, tdb_logic_vintage(base));
    }
    if (!kinds_agree(base, increment)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "its LibraryType is %s, but that of %s is %s",
                        tdb_kind_name(increment->kind), base->path, tdb_kind_name(base->kind));
    }
    return check_types(files, error);
}

/* Keys and values, of which each key's first stays. */
typedef struct {
    tdb_names seen;
    tdb_buffer entries;
    tdb_error *error;
} union_mapping;

static tdb_status exclude(union_mapping *mapping, const char *key) {
    uint32_t number = 0;
    return tdb_names_add(&mapping->seen, tdb_text_of(key), &number, mapping->error);
}

static tdb_status unite(union_mapping *mapping, const tdb_node *other) {
    for (size_t child = 0; tdb_node_is(other, TDB_NODE_MAPPING) && child < other->count;
         child += 2) {
        bool is_new = false;
        TDB_TRY(tdb_names_add_new(&mapping->seen, other->children[child].text, &is_new,
                                  mapping->error));
        tdb_buffer_add(&mapping->entries, &other->children[child], is_new ? 2 * sizeof *other : 0);
    }
    return TDB_OK;
}

static tdb_status finish(union_mapping *mapping, tdb_status status, tdb_arena *arena,
                         tdb_node *node) {
    tdb_names_free(&mapping->seen);
    if (status != TDB_OK) {
        tdb_buffer_free(&mapping->entries);
        return status;
    }
    return tdb_node_collect(TDB_NODE_MAPPING, &mapping->entries, arena, node, mapping->error);
}

/* The header's keys that are no part of their own: the base's CUCount and UseKdTree, and any
 * that tunedb does not know. */
static tdb_status gather_extras(const tdb_logic *const *files, union_mapping *extras) {
    TDB_TRY(exclude(extras, "Architecture"));
    for (tdb_logic_part part = 0; part < TDB_LOGIC_PART_COUNT; part++) {
        TDB_TRY(exclude(extras, tdb_logic_keys[part]));
    }
    for (size_t side = 0; side < TDB_SIDE_COUNT; side++) {
        TDB_TRY(unite(extras, files[side]->architecture));
        TDB_TRY(unite(extras, tdb_node_at(files[side]->root, TDB_LOGIC_VERSION)));
        TDB_TRY(unite(extras, files[side]->root));
        TDB_TRY(exclude(extras, "CUCount"));
        TDB_TRY(exclude(extras, "UseKdTree"));
    }
    return TDB_OK;
}

static tdb_node version_of(const tdb_logic *const *files, bool as_list) {
    for (size_t side = 0; side < TDB_SIDE_COUNT; side++) {
        const tdb_node *part = tdb_logic_get(files[side], TDB_LOGIC_VERSION);
        const tdb_node *inner = tdb_node_get(part, tdb_logic_keys[TDB_LOGIC_VERSION]);
        if (part != NULL && (as_list || files[side]->architecture == NULL)) {
            return inner != NULL ? *inner : *part;
        }
    }
    return tdb_node_plain(tdb_text_of(FIRST_DICT_VERSION));
}

static void write_dict(const tdb_node *const *parts, const tdb_node *extras, tdb_buffer *items) {
    for (tdb_logic_part part = 0; part < TDB_LOGIC_DEFAULTS; part++) {
        if (part == TDB_LOGIC_SOLUTIONS && parts[TDB_LOGIC_DEFAULTS] != NULL) {
            tdb_add_entry(items, tdb_logic_keys[TDB_LOGIC_DEFAULTS], parts[TDB_LOGIC_DEFAULTS]);
        }
        tdb_add_entry(items, tdb_logic_keys[part], parts[part]);
        tdb_buffer_add(items, extras->children,
                       part == TDB_LOGIC_ARCHITECTURE ? extras->count * sizeof *extras : 0);
    }
}

/* A list's first item is a mapping, and so is its third once it has more than the arch. */
static tdb_status wrap(const char *key, const tdb_node *value, const tdb_node *extras,
                       tdb_arena *arena, tdb_node *node, tdb_error *error) {
    tdb_buffer entries = {0};
    tdb_add_entry(&entries, key, value);
    for (size_t child = 0; extras != NULL && child < extras->count; child += 2) {
        const bool is_absent = tdb_node_is_null(&extras->children[child + 1]) &&
                               tdb_text_is(extras->children[child].text, "CUCount");
        tdb_buffer_add(&entries, &extras->children[child], is_absent ? 0 : 2 * sizeof *extras);
    }
    TDB_TRY(tdb_node_collect(TDB_NODE_MAPPING, &entries, arena, node, error));
    node->is_flow = true;
    *node = extras != NULL && node->count == 2 ? *value : *node;
    return TDB_OK;
}

static tdb_status write_list(const tdb_logic *base, const tdb_node *const *parts,
                             const tdb_node *extras, tdb_arena *arena, tdb_buffer *items,
                             tdb_error *error) {
    tdb_node head[TDB_LOGIC_DEFAULTS];
    for (tdb_logic_part part = 0; part < TDB_LOGIC_DEFAULTS; part++) {
        head[part] = *parts[part];
    }
    TDB_TRY(wrap(tdb_logic_keys[TDB_LOGIC_VERSION], parts[TDB_LOGIC_VERSION], NULL, arena,
                 &head[TDB_LOGIC_VERSION], error));
    TDB_TRY(wrap("Architecture", parts[TDB_LOGIC_ARCHITECTURE], extras, arena,
                 &head[TDB_LOGIC_ARCHITECTURE], error));
    const size_t count = base->architecture != NULL ? base->root->count : TDB_LOGIC_DEFAULTS;
    for (size_t position = 0; position < count; position++) {
        const tdb_node *item =
            position < TDB_LOGIC_DEFAULTS ? &head[position] : &base->root->children[position];
        const tdb_node written_in = {.kind = TDB_NODE_MAPPING};
        tdb_buffer_add(items, item == base->defaults ? &written_in : item, sizeof *item);
    }
    return TDB_OK;
}

tdb_status tdb_assemble_logic(const tdb_logic *const *files,
                              const tdb_node *made[TDB_LOGIC_PART_COUNT], bool as_list,
                              tdb_arena *arena, tdb_node *root, tdb_error *error) {
    const tdb_logic *base = files[TDB_BASE];
    if (!as_list && tdb_node_at(base->root, TDB_LOGIC_PART_COUNT) != NULL) {
        return TDB_FAIL_AT(base, &base->root->children[TDB_LOGIC_PART_COUNT], error,
                           "the dict vintage has no key for this item. Give --vintage list");
    }
    tdb_node type;
    tdb_node extras;
    union_mapping types = {.error = error};
    union_mapping others = {.error = error};
    tdb_status status = unite(&types, base->problem_type);
    TDB_TRY(finish(&types,
                   status == TDB_OK ? unite(&types, files[TDB_INCREMENT]->problem_type) : status,
                   arena, &type));
    TDB_TRY(finish(&others, gather_extras(files, &others), arena, &extras));
    const tdb_node version = version_of(files, as_list);
    const tdb_node arch = tdb_node_plain(base->arch);
    const tdb_node null = tdb_node_plain(tdb_text_of("null"));
    made[TDB_LOGIC_VERSION] = &version;
    made[TDB_LOGIC_ARCHITECTURE] = &arch;
    made[TDB_LOGIC_PROBLEM_TYPE] = &type;
    const tdb_node *parts[TDB_LOGIC_PART_COUNT] = {[TDB_LOGIC_DEFAULTS] = made[TDB_LOGIC_DEFAULTS]};
    for (tdb_logic_part part = 0; part < TDB_LOGIC_DEFAULTS; part++) {
        parts[part] = made[part] != NULL ? made[part] : tdb_logic_get(base, part);
        parts[part] = parts[part] != NULL ? parts[part] : &null;
    }
    tdb_buffer items = {0};
    if (as_list) {
        TDB_TRY(write_list(base, parts, &extras, arena, &items, error));
    } else {
        write_dict(parts, &extras, &items);
    }
    return tdb_node_collect(as_list ? TDB_NODE_SEQUENCE : TDB_NODE_MAPPING, &items, arena, root,
                            error);
}
