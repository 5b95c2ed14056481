/* What the writers of rocMLIR's files share. */
#include "libraries/rocmlir/tools/writer.h"

tdb_status tdb_inc_check_key(const char *key, tdb_error *error) {
    if (key[strspn(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] !=
        '\0') {
        return TDB_FAIL(
            error, TDB_ERROR_INPUT,
            "table '%s' cannot be written as C++: a key has only letters, digits and '_'", key);
    }
    return TDB_OK;
}

void tdb_inc_add_camel_case(tdb_buffer *out, tdb_text key) {
    while (key.length > 0) {
        const tdb_text part = tdb_text_take(&key, '_');
        if (part.length > 0) {
            tdb_buffer_add_letter(out, tdb_upper(part.start[0]));
            tdb_buffer_add_text(out, tdb_text_from(part, 1));
        }
    }
}

void tdb_inc_add_configs(tdb_buffer *out, const tdb_table *table, const char *line_end) {
    for (uint32_t index = 0; index < table->info.config_count; index++) {
        tdb_buffer_add_string(out, "    \"");
        for (const char *letter = tdb_table_config(table, index); *letter != '\0'; letter++) {
            /* A question mark could start a trigraph. */
            tdb_buffer_add_string(out, strchr("\"\\?", *letter) ? "\\" : "");
            tdb_buffer_add_letter(out, *letter);
        }
        tdb_buffer_format(out, "\"%s%s", index + 1 < table->info.config_count ? "," : "", line_end);
    }
}
