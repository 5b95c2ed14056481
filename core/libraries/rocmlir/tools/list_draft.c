/* Collects a list's configs and problem map, and stores them as a table. */
#include "libraries/rocmlir/tools/list_draft.h"

#include "libraries/rocmlir/tools/conversion.h"

enum {
    KEY_SIZE = 256
};

typedef struct {
    char arch[KEY_SIZE];
    char operation[KEY_SIZE];
    char type[KEY_SIZE];
} key_parts;

static tdb_status split_key(tdb_text key, key_parts *parts, tdb_error *error) {
    tdb_text rest = key;
    tdb_text_copy(tdb_text_take(&rest, '_'), parts->arch, KEY_SIZE);
    tdb_text_copy(tdb_text_take(&rest, '_'), parts->operation, KEY_SIZE);
    tdb_text_copy(rest, parts->type, KEY_SIZE);
    if (key.length >= KEY_SIZE || parts->arch[0] == '\0' || parts->operation[0] == '\0' ||
        parts->type[0] == '\0') {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "the key '%.*s' is not like gfx942_gemm_f16",
                        TDB_SHOWN(key));
    }
    return TDB_OK;
}

tdb_status tdb_list_draft_read_key(tdb_list_draft *draft, tdb_tokens *row, tdb_error *error) {
    TDB_TRY(tdb_tokens_expect(row, '{', error));
    TDB_TRY(tdb_tokens_take_string(row, &draft->key, error));
    return tdb_tokens_expect(row, ',', error);
}

/* Takes a brace tuple, and adds it as a perfconfig of the draft's kind. */
static tdb_status take_tuple(tdb_list_draft *draft, tdb_tokens *tokens, tdb_error *error) {
    int32_t values[TDB_PERFCONFIG_FIELD_COUNT];
    size_t count = 0;
    for (tdb_tokens_next(tokens); count < TDB_COUNT(values) && !tdb_tokens_accept(tokens, '}');
         count++) {
        uint64_t value = tdb_tokens_at_word(tokens, "true");
        if (!tdb_tokens_accept_word(tokens, "true") && !tdb_tokens_accept_word(tokens, "false")) {
            TDB_TRY(tdb_tokens_take_number(tokens, &value, error));
        }
        values[count] = (int32_t)(value < INT32_MAX ? value : INT32_MAX);
        TDB_TRY(tdb_tokens_at(tokens, '}') ? TDB_OK : tdb_tokens_expect(tokens, ',', error));
    }
    tdb_perfconfig config = {.kind = draft->tuple_kind};
    config.order = tdb_perfconfig_order(config.kind, count, &config.version);
    if (config.order == NULL || config.version < 2) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "no vintage has tuples of %zu values in this section", count);
    }
    for (size_t position = 0; position < count; position++) {
        config.values[config.order[position]] = values[position];
    }
    /* Twelve values become today's fourteen. */
    config.order =
        config.version == 4 ? tdb_perfconfig_order(config.kind, 14, &config.version) : config.order;
    tdb_perfconfig_write(&config, &draft->texts);
    return TDB_OK;
}

static tdb_status read_config(void *state, tdb_tokens *tokens, tdb_error *error) {
    tdb_list_draft *draft = state;
    tdb_buffer_add(&draft->lines, &(uint64_t){tokens->line}, sizeof(uint64_t));
    TDB_TRY(tdb_buffer_status(&draft->lines, error));
    TDB_TRY(draft->tuple_kind != TDB_PERFCONFIG_MALFORMED && tdb_tokens_at(tokens, '{')
                ? take_tuple(draft, tokens, error)
                : tdb_tokens_take_string(tokens, &draft->texts, error));
    tdb_buffer_add_letter(&draft->texts, '\0');
    draft->config_count++;
    return tdb_buffer_status(&draft->texts, error);
}

tdb_status tdb_list_draft_read_configs(tdb_list_draft *draft, const tdb_inc_outline *outline,
                                       uint32_t array, tdb_error *error) {
    const tdb_text home = tdb_home_of(&TDB_ITEMS(tdb_inc_item, outline->arrays)[array]);
    draft->tuple_kind =
        tdb_text_names(home, "XDL Wmma") ? TDB_PERFCONFIG_ACCEL : TDB_PERFCONFIG_MALFORMED;
    draft->tuple_kind =
        tdb_text_is(home, "NonAccel") ? TDB_PERFCONFIG_NON_ACCEL : draft->tuple_kind;
    return tdb_inc_read_array(outline, array, read_config, draft, error);
}

tdb_status tdb_list_draft_store(const tdb_list_draft *draft, tdb_table_info info,
                                tdb_builder *builder, tdb_error *error) {
    key_parts key;
    TDB_TRY(split_key(tdb_buffer_text(&draft->key), &key, error));
    tdb_operation operation = TDB_GEMM;
    const bool known = tdb_operation_parse(tdb_text_of(key.operation), &operation);
    info.library = "rocmlir";
    info.name = tdb_buffer_string(&draft->key);
    info.arch = key.arch;
    info.operation = known ? tdb_operation_name(operation) : key.operation;
    info.type = key.type;
    info.config_count = draft->config_count;
    if (info.section == NULL) {
        info.section = tdb_rocmlir_section_name(tdb_rocmlir_usual_section(&info));
    }

    tdb_buffer configs = {0};
    tdb_text rest = tdb_buffer_text(&draft->texts);
    for (uint32_t index = 0; index < draft->config_count; index++) {
        const tdb_text config = tdb_text_take(&rest, '\0');
        tdb_buffer_add(&configs, &config, sizeof config);
    }
    const tdb_part parts[] = {{TDB_PART_PROBLEM_MAP, draft->map},
                              {TDB_PART_PROBLEM_INDICES, draft->indices},
                              {TDB_PART_COVER, draft->cover},
                              {TDB_PART_SCHEMA, draft->schema}};
    const tdb_table_draft table = {info, TDB_ITEMS(tdb_text, configs), parts,
                                   .part_count = TDB_COUNT(parts)};
    const tdb_status status =
        configs.failed ? TDB_FAIL_MEMORY(error) : tdb_builder_add(builder, &table, error);
    tdb_buffer_free(&configs);
    return status;
}

void tdb_list_draft_mark(const tdb_list_draft *draft, const tdb_source_file *file,
                         uint64_t key_line) {
    const char *key = tdb_buffer_string(&draft->key);
    tdb_findings_mark(file->findings, file->path, key, TDB_KEY_ITEM, key_line);
    for (size_t entry = 0; entry < TDB_ITEM_COUNT(uint64_t, draft->lines); entry++) {
        tdb_findings_mark(file->findings, file->path, key, entry,
                          TDB_ITEMS(uint64_t, draft->lines)[entry]);
    }
}

void tdb_list_draft_free(tdb_list_draft *draft) {
    tdb_buffer_free(&draft->lines);
    tdb_buffer_free(&draft->key);
    tdb_buffer_free(&draft->texts);
    tdb_buffer_free(&draft->map);
    tdb_buffer_free(&draft->indices);
    tdb_buffer_free(&draft->cover);
    tdb_buffer_free(&draft->schema);
    draft->config_count = 0;
}
