/* Tells whose a file is, and reads its entries. */
#include "libraries/triton/tools/reader.h"

#include <stdlib.h>

#include "libraries/keyed/tools/draft.h"
#include "libraries/settings.h"
#include "model/operations/moe.h"
#include "support/json_parser.h"

#define VERSION_FOLDER "triton_"

enum {
    HEAD_BYTES = 4096,
    MAX_FILE_BYTES = 16 << 20,
};

static const tdb_finding_kind fatal_key = {
    "fatal-key", TDB_SEVERITY_ERROR, "Every key must be a count of tokens. Take the other out.",
    false};
static const tdb_finding_kind marked = {"not-as-read", TDB_SEVERITY_ERROR,
                                        "Save the file as UTF-8 with no byte-order mark.", false};
static const tdb_finding_kind other_loader = {
    "other-loader", TDB_SEVERITY_NOTE, "tunedb reads only the configs of the Triton kernels.",
    true};
static const tdb_finding_kind wrong_folder = {
    "wrong-folder", TDB_SEVERITY_WARNING,
    "Copy the file into the engine's own folder of such configs.", false};

typedef struct {
    const tdb_engine *engine;
    const tdb_source_file *file;
    tdb_keyed_row row; /* what all have in common */
    tdb_keyed_draft draft;
    tdb_arena arena;
    tdb_names counts;
    tdb_buffer entries; /* for each count, its last key, which stands before its value */
    tdb_buffer text, config;
} reader;

uint32_t tdb_triton_class_of(const tdb_problem *problem) {
    const tdb_type weights = tdb_table_type(tdb_problem_type_b(problem));
    const bool is_moe = problem->operation == TDB_MOE;
    const bool has_blocks = is_moe && (problem->named[TDB_MOE_BLOCK_N] != 0 ||
                                       problem->named[TDB_MOE_QUANT] >= TDB_QUANT_1X128);
    const int kind = (tdb_type_bits(problem->type) == 8) | is_moe << 1 | has_blocks << 2;
    return (weights == TDB_F16 ? TDB_BF16 : weights) | (uint32_t)kind << 8;
}

bool tdb_triton_wants(const char *path) {
    return tdb_triton_is_file_name(tdb_plain_name(path));
}

/* A name with no block shape suits both engines, so its folder and the other sources decide. */
static const char *find_owner(const tdb_source_file *file) {
    tdb_path storage;
    const tdb_text path = tdb_text_of(tdb_host_resolve(file->host, file->path, &storage));
    const tdb_text parent = tdb_parent_name(path);
    const char *const votes[] = {file->place.library,
                                 tdb_text_starts_with(parent, VERSION_FOLDER) ? "sglang" : NULL,
                                 tdb_text_is(parent, "configs") ? tdb_engine_of_path(path) : NULL,
                                 tdb_engine_of_name(tdb_plain_name(file->path)),
                                 tdb_engine_of_path(tdb_text_of(
                                     file->surroundings.library ? file->surroundings.library : "")),
                                 tdb_engine_of_path(path)};
    const char *owner = NULL;
    for (size_t position = 0; owner == NULL && position < TDB_COUNT(votes); position++) {
        owner = votes[position];
    }
    for (size_t source = 0; owner == NULL && source < file->surroundings.source_count; source++) {
        owner = tdb_engine_of_path(tdb_text_of(file->surroundings.sources[source]));
    }
    return owner != NULL ? owner : "vllm";
}

bool tdb_triton_claims(const tdb_engine *engine, const tdb_source_file *file) {
    const tdb_text head = {file->contents.start, tdb_smaller(file->contents.length, HEAD_BYTES)};
    const bool looks_so = file->is_named && tdb_text_starts_with(tdb_text_trim(head), "{") &&
                          tdb_text_contains(head, "\"BLOCK_SIZE_M\"");
    return (looks_so || tdb_triton_wants(file->path)) && tdb_same(find_owner(file), engine->name);
}

static tdb_status fail_at(const reader *state, const tdb_node *node, const char *what) {
    tdb_error *error = state->file->error;
    return tdb_blame(TDB_FAIL(error, TDB_ERROR_INPUT, "%s", what), error, state->file->path,
                     node->line);
}

static int compare_names(const void *left, const void *right) {
    const tdb_node *first = *(const tdb_node *const *)left;
    const tdb_node *second = *(const tdb_node *const *)right;
    const int order = tdb_text_compare(first->text, second->text);
    return order != 0 ? order : TDB_ORDER(first, second);
}

static void add_setting(const tdb_node *key, tdb_buffer *out) {
    const tdb_node *value = key + 1;
    const char *quote = value->is_quoted ? "\"" : "";
    const tdb_text text = value->kind == TDB_NODE_NULL ? tdb_text_of("null") : value->text;
    tdb_buffer_format(out, "%s%.*s=%s%.*s%s", out->size > 0 ? "," : "", (int)key->text.length,
                      key->text.start, quote, (int)text.length, text.start, quote);
}

/* The text has the settings in the file's order, and the config in that of their names. */
static tdb_status write_settings(reader *state, const tdb_node *entry) {
    const tdb_node *keys[TDB_MAX_CONFIG_FIELDS];
    const size_t count = entry->count / 2;
    if (entry->kind != TDB_NODE_MAPPING || count == 0 || count > TDB_COUNT(keys)) {
        return fail_at(state, entry, "an entry must be an object with 1 to 48 settings");
    }
    tdb_buffer_truncate(&state->text, 0);
    tdb_buffer_truncate(&state->config, 0);
    for (size_t position = 0; position < count; position++) {
        const tdb_node *key = keys[position] = &entry->children[2 * position];
        if (!tdb_is_identifier(key->text) || key[1].kind > TDB_NODE_SCALAR ||
            (key[1].is_quoted && !tdb_is_identifier(key[1].text))) {
            return fail_at(state, key,
                           "a setting must have a plain name, and a number, a flag or a word");
        }
        add_setting(key, &state->text);
    }
    qsort((void *)keys, count, sizeof(const tdb_node *), compare_names);
    for (size_t position = 0; position < count; position++) {
        if (position + 1 == count ||
            !tdb_text_equal(keys[position]->text, keys[position + 1]->text)) {
            add_setting(keys[position], &state->config);
        }
    }
    state->config.failed |= state->text.failed;
    return tdb_buffer_status(&state->config, state->file->error);
}

/* Python keeps a repeated key's first place and its last value. */
static tdb_status note_key(reader *state, const tdb_node *key) {
    const tdb_source_file *file = state->file;
    int64_t count = 0;
    uint32_t number = 0;
    if (!tdb_text_to_integer(tdb_text_trim(key->text), &count)) {
        state->draft.flags |= TDB_TRITON_IS_FATAL;
        tdb_findings_add(file->findings, &fatal_key, file->path, key->line,
                         "%s fails as it loads the key '%.*s'", state->engine->title,
                         TDB_SHOWN(key->text));
        return TDB_OK;
    }
    if (count < 0 || count > UINT32_MAX) {
        return fail_at(state, key, "a count of tokens must be from 0 to 2^32");
    }
    TDB_TRY(tdb_names_add(&state->counts, (tdb_text){(const char *)&count, sizeof count}, &number,
                          file->error));
    if (number < TDB_ITEM_COUNT(const tdb_node *, state->entries)) {
        TDB_ITEMS(const tdb_node *, state->entries)[number] = key;
    } else {
        tdb_buffer_add(&state->entries, (const void *)&key, sizeof(const tdb_node *));
    }
    return tdb_buffer_status(&state->entries, file->error);
}

static tdb_status add_entry(reader *state, uint32_t number) {
    tdb_error *error = state->file->error;
    const tdb_node *key = TDB_ITEMS(const tdb_node *, state->entries)[number];
    tdb_keyed_row row = state->row;
    row.size = tdb_load_u32((const uint8_t *)tdb_names_at(&state->counts, number).start);
    row.number = number;
    row.line = key->line;
    TDB_TRY(write_settings(state, key + 1));
    TDB_TRY(tdb_draft_config(&state->draft, tdb_buffer_text(&state->config), &row.config, error));
    return tdb_draft_row(&state->draft, row, tdb_buffer_text(&state->text), error);
}

static tdb_status read_entries(reader *state, const char *dropped_key) {
    const tdb_source_file *file = state->file;
    const tdb_node *root = NULL;
    if (file->contents.length > MAX_FILE_BYTES) {
        return TDB_FAIL(file->error, TDB_ERROR_LIMIT, "the file is past the limit of 16 MiB");
    }
    TDB_TRY(tdb_json_parse(file->contents, file->path, &state->arena, &root, NULL, file->error));
    if (root->kind != TDB_NODE_MAPPING) {
        return fail_at(state, root,
                       "the file must hold an object from counts of tokens to configs");
    }
    if (tdb_text_starts_with(file->contents, "\xEF\xBB\xBF")) {
        tdb_findings_add(file->findings, &marked, file->path, 1,
                         "Python's JSON reader fails at the file's byte-order mark");
    }
    for (const tdb_node *key = root->children; key < root->children + root->count; key += 2) {
        TDB_TRY(dropped_key != NULL && tdb_text_is(key->text, dropped_key) ? TDB_OK
                                                                           : note_key(state, key));
    }
    for (uint32_t number = 0; number < state->counts.count; number++) {
        TDB_TRY(add_entry(state, number));
    }
    return TDB_OK;
}

/* "triton_3_1_0" is for Triton 3.1.0. */
static void read_version(tdb_text folder, char *version, size_t capacity) {
    const bool has_one = tdb_text_starts_with(folder, VERSION_FOLDER);
    tdb_text_copy(tdb_text_from(folder, has_one ? strlen(VERSION_FOLDER) : folder.length), version,
                  capacity);
    for (char *letter = version; (letter = strchr(letter, '_')) != NULL;) {
        *letter = '.';
    }
}

static tdb_status add_table(reader *state, const char *name, const tdb_triton_layer *layer,
                            const char *dropped_key) {
    const tdb_source_file *file = state->file;
    tdb_path storage;
    const tdb_text folder =
        tdb_parent_name(tdb_text_of(tdb_host_resolve(file->host, file->path, &storage)));
    const tdb_device device = tdb_triton_device(layer->device);
    tdb_problem problem = {.type = TDB_BF16};
    char version[32];
    read_version(folder, version, sizeof version);
    tdb_triton_make_problem(state->engine, layer, &problem);
    state->row.stem = tdb_triton_stem(layer);
    state->row.kind = tdb_triton_is_asked_for(state->engine, name)
                          ? (uint16_t)tdb_triton_class_of(&problem)
                          : TDB_TRITON_NO_CLASS;
    state->draft.rank = file->place.library != NULL
                            ? !tdb_same(file->place.role, TDB_TRITON_USER_ROLE)
                            : tdb_text_is(folder, "configs");
    tdb_draft_heading(&state->draft, tdb_text_of(file->place.version ? file->place.version : ""));
    const tdb_table_info info = {.library = state->engine->name,
                                 .name = name,
                                 .arch = device.arch,
                                 .product = layer->device,
                                 .operation = layer->is_moe ? "moe" : "gemm",
                                 .type = tdb_type_name(problem.type),
                                 .variant = version};
    return tdb_draft_end(&state->draft, read_entries(state, layer->is_moe ? dropped_key : NULL),
                         info, file);
}

tdb_status tdb_triton_read(const tdb_engine *engine, const char *dropped_key,
                           const tdb_source_file *file) {
    char name[TDB_TRITON_NAME_SIZE];
    tdb_triton_layer layer;
    tdb_text_copy(tdb_plain_name(file->path), name, sizeof name);
    if (strstr(name, ",backend=") != NULL && !file->is_named) {
        tdb_findings_add(file->findings, &other_loader, file->path, 0,
                         "another kernel than Triton's reads the file");
        return TDB_OK;
    }
    if (!tdb_triton_wants(name) || !tdb_triton_read_name(tdb_text_of(name), &layer)) {
        return TDB_FAIL(file->error, TDB_ERROR_UNSUPPORTED,
                        "the name of a file of Triton configs tells its layer and GPU, as in "
                        "E=8,N=7168,device_name=AMD_Instinct_MI300X.json, and this one does not");
    }
    if (!layer.is_moe && file->place.role != NULL &&
        tdb_same(file->place.role, TDB_TRITON_USER_ROLE)) {
        tdb_findings_add(file->findings, &wrong_folder, file->path, 0,
                         "%s looks only for MoE files in this folder", engine->title);
        return TDB_OK;
    }
    reader state = {engine, .file = file};
    const tdb_status status = add_table(&state, name, &layer, dropped_key);
    tdb_arena_free(&state.arena);
    tdb_names_free(&state.counts);
    tdb_buffer_free(&state.entries);
    tdb_buffer_free(&state.text);
    tdb_buffer_free(&state.config);
    return status;
}
