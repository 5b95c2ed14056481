/* The lists for attention that released compilers have in their code. */
#include "libraries/rocmlir/tools/reader.h"

/* The fields are those of attn:v1:, up to kpack. */
static const struct {
    const char *key;
    const char *configs;
} lists[] = {
    {"mfma_attention_f16", "32,128,128,32,32,32,4 64,64,32,16,32,16,4 32,64,64,16,32,16,4 "
                           "32,64,128,16,32,16,4 64,64,64,16,32,16,4 64,64,64,16,32,32,4"},
    {"mfma_attention_f32", "32,128,64,32,32,16,4 32,64,64,32,32,16,4 32,128,128,32,32,32,4 "
                           "64,64,32,16,32,16,4 32,64,64,16,32,16,4 32,64,128,16,32,32,4 "
                           "64,64,64,16,32,32,4"},
    {"wmma_attention_f16", "64,128,128,8,32,32,4 64,64,256,8,64,32,8 64,64,256,16,32,32,8 "
                           "64,64,32,8,32,32,4 32,64,128,8,32,32,8 64,64,128,8,64,32,8 "
                           "32,32,128,8,32,32,8 128,128,128,8,32,32,8"},
};

tdb_status tdb_store_built_in_lists(const tdb_source_file *file, tdb_rocmlir_policy policy) {
    const tdb_table_info info = {.policy = tdb_rocmlir_policy_name(policy),
                                 .origin = TDB_BUILT_IN_ORIGIN};
    for (size_t position = 0; position < TDB_COUNT(lists); position++) {
        tdb_list_draft draft = {0};
        tdb_buffer_add_string(&draft.key, lists[position].key);
        for (tdb_text rest = tdb_text_of(lists[position].configs); rest.length > 0;
             draft.config_count++) {
            const tdb_text values = tdb_text_take_word(&rest);
            tdb_buffer_format(&draft.texts, "attn:v1:%.*s,1", TDB_SHOWN(values));
            tdb_buffer_add_letter(&draft.texts, '\0');
        }
        const tdb_status status =
            draft.key.failed || draft.texts.failed
                ? TDB_FAIL_MEMORY(file->error)
                : tdb_list_draft_store(&draft, info, file->builder, file->error);
        tdb_list_draft_free(&draft);
        TDB_TRY(status);
    }
    return TDB_OK;
}
