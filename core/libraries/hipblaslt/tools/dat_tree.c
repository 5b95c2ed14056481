/* Walks the tree of a .dat file in the order in which its library asks the nodes. */
#include "libraries/hipblaslt/tools/dat_tree.h"

#include <inttypes.h>
#include <stdio.h>

#include "libraries/hipblaslt/lookup/index.h"
#include "libraries/hipblaslt/tools/leaves.h"
#include "libraries/hipblaslt/tools/names.h"

static const tdb_finding_kind unmodelled = {
    "unmodelled", TDB_SEVERITY_NOTE,
    "Answers that depend on it are undetermined. --ask-library settles them.", true};

/* A node that has yet to be visited, with the predicate or the operation that leads to it. */
typedef struct {
    const tdb_packed *node;
    const tdb_packed *predicate;
    const tdb_packed *operation;
    size_t gate_size; /* at its parent */
} visit;

typedef struct {
    const tdb_tree_root *root;
    tdb_error *error;
    tdb_dat_file dat;
    bool is_classic;
    tdb_buffer gate;
    tdb_buffer visits;
    tdb_buffer what;
    tdb_names added; /* the name and origin of each table */
    uint32_t leaf_count;
    uint32_t added_count;
    uint32_t referral_count;
    tdb_table_place place; /* these two are of the table in the making */
    char arch[12];
} walker;

static void start_walker(walker *state, const tdb_tree_root *root, tdb_error *error) {
    const tdb_logic_table *referrer = root->referrer;
    char arch[sizeof((tdb_device *)0)->arch];
    tdb_text_copy(root->arch, arch, sizeof arch);
    const tdb_arch *facts = tdb_arch_find(arch);
    *state = (walker){root, error,
                      .is_classic = referrer ? referrer->header.is_classic : root->is_classic};
    state->dat.predicates =
        (tdb_predicate_reader){.fp8_is_fnuz = facts != NULL && facts->fp8 == TDB_ENCODING_FNUZ,
                               .is_of_hipblaslt = referrer != NULL && !state->is_classic,
                               .error = error};
    if (referrer != NULL) {
        tdb_buffer_add(&state->gate, referrer->gate.bytes, referrer->gate.size);
        tdb_buffer_add_text(&state->dat.predicates.words,
                            tdb_table_text(referrer->table, TDB_PART_WORDS));
    }
}

static void free_walker(walker *state) {
    tdb_dat_file_free(&state->dat);
    tdb_buffer_free(&state->gate);
    tdb_buffer_free(&state->visits);
    tdb_buffer_free(&state->what);
    tdb_names_free(&state->added);
}

/* A group may name archs or chips too. */
static bool names_hardware(tdb_bytes gate) {
    for (size_t offset = 0; offset < gate.size; offset += TDB_CONDITION_SIZE) {
        if (gate.bytes[offset] >= TDB_ARCH_IS) {
            return true;
        }
    }
    return false;
}

/* The way to a table tells whose it is; its solutions' own predicates do not. */
static void start_draft(walker *state, tdb_logic_draft *draft) {
    const tdb_tree_root *root = state->root;
    const tdb_bytes gate = tdb_rows_of(&state->gate);
    tdb_table_place *place = &state->place;
    *place = root->referrer != NULL ? root->referrer->place : root->place;
    tdb_store_u32(root->referrer != NULL ? place->file_rank : place->master_rank,
                  state->leaf_count);
    place->is_fallback = state->is_classic && gate.size > 0 && !names_hardware(gate);
    int64_t key = 0;
    int64_t count = 0;
    const bool names_arch = tdb_find_condition(gate, TDB_ARCH_IS, &key);
    snprintf(state->arch, sizeof state->arch, "gfx%.8s", (const char *)&key);
    const char *arch = names_arch ? state->arch : TDB_FALLBACK_ARCH;
    *draft = (tdb_logic_draft){
        .header.is_classic = state->is_classic,
        .place = place,
        .arch = root->arch.length > 0 ? root->arch : tdb_text_of(arch),
        .multiprocessors = tdb_find_condition(gate, TDB_CUS_EQUAL, &count) ? (uint32_t)count : 0,
        .origin = root->name};
    tdb_buffer_add_text(&draft->gate, tdb_buffer_text(&state->gate));
}

/* Tables of one name and origin would replace each other. */
static tdb_status make_name_unique(walker *state, tdb_logic_draft *draft) {
    tdb_buffer key = {0};
    bool is_new = false;
    tdb_write_table_name(draft->origin, draft->multiprocessors, &draft->header, draft->place, &key);
    tdb_buffer_add_text(&key, draft->arch);
    tdb_buffer_add_text(&key, tdb_buffer_text(&draft->name_ending));
    const tdb_status status =
        key.failed ? TDB_FAIL_MEMORY(state->error)
                   : tdb_names_add_new(&state->added, tdb_buffer_text(&key), &is_new, state->error);
    tdb_buffer_free(&key);
    const tdb_logic_table *referrer = state->root->referrer;
    const char *inherited = referrer != NULL ? strchr(referrer->table->info.name, '~') : NULL;
    tdb_buffer_add_string(&draft->name_ending, inherited != NULL ? inherited : "");
    if (!is_new) {
        tdb_buffer_format(&draft->name_ending, "~%" PRIu32, state->leaf_count);
    }
    return status;
}

/* `word` is the name of an unmodelled node, or a file's fault; else empty. */
static tdb_status add_table(walker *state, tdb_logic_draft *draft, tdb_text word) {
    const tdb_source_file *file = state->root->file;
    draft->place->is_for_any_type = !tdb_describe_gate(draft);
    tdb_buffer_add_text(&draft->words, tdb_buffer_text(&state->dat.predicates.words));
    tdb_store_u32(draft->place->word,
                  word.length > 0 ? tdb_add_word(&draft->words, word) : UINT32_MAX);
    TDB_TRY(tdb_buffer_status(&state->gate, state->error));
    TDB_TRY(make_name_unique(state, draft));
    const bool refers = draft->header.kind == TDB_UNREAD;
    return tdb_logic_draft_finish(draft, refers ? file->referrals : file->builder, state->error);
}

static tdb_status add_referral(walker *state, tdb_logic_draft *draft, tdb_text name) {
    if (name.length == 0 || memchr(name.start, '/', name.length) != NULL ||
        tdb_text_has_controls(name)) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT, "a Placeholder names no file of its folder");
    }
    /* One table is enough to show that the library has an arch that nobody asks about. */
    const char *wanted = state->root->file->arch;
    const tdb_text arch = state->root->arch;
    if (state->referral_count++ > 0 && wanted != NULL && arch.length > 0 &&
        !tdb_text_is(arch, wanted)) {
        tdb_buffer_truncate(&state->visits, 0);
        return TDB_OK;
    }
    tdb_buffer_add_text(&state->what, name);
    tdb_buffer_add_string(&state->what, ".dat");
    TDB_TRY(tdb_buffer_status(&state->what, state->error));
    draft->origin = state->what.bytes;
    draft->header.kind = TDB_UNREAD;
    return add_table(state, draft, tdb_text_of(""));
}

static tdb_status fill_leaf(walker *state, const tdb_packed *node, tdb_logic_draft *draft) {
    const tdb_source_file *file = state->root->file;
    if (tdb_packed_says(tdb_packed_get(node, "type"), "Placeholder") &&
        state->root->referrer == NULL) {
        return add_referral(state, draft, tdb_packed_text(tdb_packed_get(node, "value")));
    }
    if (tdb_packed_get(node, "solutions_blob") != NULL) {
        draft->header.kind = TDB_UNMODELLED;
        tdb_buffer_add_string(&state->what, "solutions_blob");
    } else {
        TDB_TRY(tdb_read_leaf(&state->dat, node, state->leaf_count, draft, &state->what));
    }
    TDB_TRY(tdb_buffer_status(&state->what, state->error));
    if (draft->header.kind != TDB_UNMODELLED) {
        return add_table(state, draft, tdb_text_of(""));
    }
    if (tdb_finding_count(file->findings) == 0) {
        tdb_findings_add(file->findings, &unmodelled, file->path, 0,
                         "tunedb does not model the node '%.*s'",
                         TDB_SHOWN(tdb_buffer_text(&state->what)));
    }
    return add_table(state, draft, tdb_buffer_text(&state->what));
}

static tdb_status add_leaf(walker *state, const tdb_packed *node) {
    /* An overlay's files come first, and leave the ranks of the installed ones as they are. */
    const bool is_added =
        tdb_text_starts_with(tdb_packed_text(tdb_packed_get(node, "value")), TDB_TUNED_STEM);
    state->leaf_count += !is_added;
    state->added_count += is_added;
    if (state->leaf_count + state->added_count > TDB_MAX_LEAVES) {
        return TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                        "the file has more than the limit of %d tables", TDB_MAX_LEAVES);
    }
    tdb_logic_draft draft;
    start_draft(state, &draft);
    tdb_buffer_truncate(&state->what, 0);
    const tdb_status status = fill_leaf(state, node, &draft);
    tdb_logic_draft_free(&draft);
    return status;
}

/* Visits are taken from the end, so the first child goes last. */
static tdb_status plan_children(walker *state, const tdb_packed *children) {
    const size_t size = (size_t)children->count * sizeof(visit);
    visit *planned = (void *)tdb_buffer_reserve(&state->visits, size);
    TDB_TRY(planned != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    const tdb_packed *child = children + 1;
    for (uint32_t left = children->count; left > 0; left--, child = tdb_packed_next(child)) {
        visit *next = &planned[left - 1];
        *next = (visit){.gate_size = state->gate.size};
        if (children->kind == TDB_PACKED_MAP) {
            next->operation = child;
            next->node = child = tdb_packed_next(child);
        } else {
            next->predicate = tdb_packed_get(child, "predicate");
            next->node = tdb_packed_get(child, "library");
        }
    }
    tdb_buffer_commit(&state->visits, (char *)planned + size);
    return TDB_OK;
}

static tdb_status take_visit(walker *state, visit next) {
    tdb_buffer_truncate(&state->gate, next.gate_size);
    if (next.operation != NULL) {
        tdb_read_operation(tdb_packed_text(next.operation), &state->gate);
    }
    TDB_TRY(tdb_read_predicate(&state->dat.predicates, next.predicate, &state->gate));
    const tdb_packed *type = tdb_packed_get(next.node, "type");
    if (!tdb_packed_is(type, TDB_PACKED_STRING)) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT, "a node of the file's tree has no type");
    }
    if (tdb_gate_is_shut(tdb_rows_of(&state->gate), state->root->arch)) {
        return TDB_OK;
    }
    if (tdb_packed_says(type, "Hardware") || tdb_packed_says(type, "Problem")) {
        const tdb_packed *rows = tdb_packed_get(next.node, "rows");
        return tdb_packed_is(rows, TDB_PACKED_ARRAY)
                   ? plan_children(state, rows)
                   : TDB_FAIL(state->error, TDB_ERROR_INPUT,
                              "a node of the file's tree has no rows");
    }
    const tdb_packed *map = tdb_packed_get(next.node, "map");
    const tdb_packed *property = tdb_packed_get(tdb_packed_get(next.node, "property"), "type");
    const bool maps_operations = tdb_packed_says(type, "ProblemMap") &&
                                 tdb_packed_is(map, TDB_PACKED_MAP) &&
                                 tdb_packed_says(property, "OperationIdentifier");
    return maps_operations ? plan_children(state, map) : add_leaf(state, next.node);
}

/* Only hipBLASLt's types list the one that is multiplied. */
static void recognise_library(walker *state, const tdb_packed *root) {
    for (const tdb_packed *value = root; value < tdb_packed_next(root); value++) {
        if (tdb_packed_says(tdb_packed_get(value, "type"), "TypesEqual")) {
            state->is_classic = tdb_packed_length(tdb_packed_get(value, "value")) <= 4;
            return;
        }
    }
}

static void report_unknown_predicates(const walker *state) {
    const tdb_source_file *file = state->root->file;
    const tdb_logic_table *referrer = state->root->referrer;
    const tdb_buffer *words = &state->dat.predicates.words;
    for (size_t offset = referrer != NULL ? tdb_table_part(referrer->table, TDB_PART_WORDS).size
                                          : 0;
         offset < words->size; offset += strlen(words->bytes + offset) + 1) {
        tdb_findings_add(file->findings, &unmodelled, file->path, 0,
                         "tunedb does not model the predicate '%s'", words->bytes + offset);
    }
}

static tdb_status walk(walker *state, tdb_text contents) {
    TDB_TRY(tdb_dat_file_parse(&state->dat, contents));
    const tdb_packed *root = TDB_ITEMS(tdb_packed, state->dat.values);
    const tdb_packed *tree = tdb_packed_get(root, "library");
    if (tree == NULL) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT,
                        "the file has no tree under the key 'library'");
    }
    if (state->root->referrer == NULL) {
        if (!tdb_packed_says(tdb_packed_get(tree, "type"), "Hardware")) {
            return TDB_FAIL(state->error, TDB_ERROR_INPUT,
                            "this is only a part of an installed library. Give its folder, or its "
                            "master, TensileLibrary_lazy_<arch>.dat");
        }
        recognise_library(state, root);
    }
    if (tdb_packed_get(root, "solutions_blob") != NULL &&
        tdb_packed_get(root, "solutions") == NULL && state->root->referrer != NULL) {
        return add_leaf(state, root);
    }
    TDB_TRY(take_visit(state, (visit){tree, .gate_size = state->gate.size}));
    while (state->visits.size > 0) {
        const visit next =
            TDB_ITEMS(visit, state->visits)[TDB_ITEM_COUNT(visit, state->visits) - 1];
        tdb_buffer_truncate(&state->visits, state->visits.size - sizeof next);
        TDB_TRY(take_visit(state, next));
    }
    report_unknown_predicates(state);
    return tdb_buffer_status(&state->dat.predicates.words, state->error);
}

tdb_status tdb_read_dat_tree(const tdb_tree_root *root, tdb_text contents) {
    walker state;
    start_walker(&state, root, root->file->error);
    const tdb_status status = walk(&state, contents);
    free_walker(&state);
    return status;
}

tdb_status tdb_add_unreadable(const tdb_tree_root *root, const char *fault, tdb_error *error) {
    walker state;
    start_walker(&state, root, error);
    tdb_logic_draft draft;
    start_draft(&state, &draft);
    draft.header.kind = TDB_UNREADABLE;
    const tdb_status status = add_table(&state, &draft, tdb_text_of(fault));
    tdb_logic_draft_free(&draft);
    free_walker(&state);
    return status;
}
