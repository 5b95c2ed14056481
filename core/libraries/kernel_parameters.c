/* Writes and reads the parameters of a table's kernels. Nothing validates optional parts, so the
 * readers take any bytes. */
#include "libraries/kernel_parameters.h"

enum {
    END_OF_LIST = 0xFFFF
};

tdb_status tdb_add_kernel_setting(tdb_parameter_parts *parts, tdb_text setting, tdb_error *error) {
    uint32_t number = tdb_names_find(&parts->seen, setting);
    if (number == TDB_NO_NAME && parts->seen.count < END_OF_LIST &&
        !tdb_text_has_controls(setting)) {
        TDB_TRY(tdb_names_add(&parts->seen, setting, &number, error));
        tdb_buffer_add_text(&parts->settings, setting);
        tdb_buffer_add_letter(&parts->settings, '\n');
    }
    if (number != TDB_NO_NAME) {
        tdb_buffer_add_u16(&parts->lists, (uint16_t)number);
    }
    return TDB_OK;
}

void tdb_end_kernel(tdb_parameter_parts *parts, uint64_t identity) {
    tdb_buffer_add_u16(&parts->lists, END_OF_LIST);
    tdb_buffer_add_u64(&parts->identities, identity);
}

void tdb_parameter_parts_free(tdb_parameter_parts *parts) {
    tdb_buffer_free(&parts->identities);
    tdb_buffer_free(&parts->settings);
    tdb_buffer_free(&parts->lists);
    tdb_names_free(&parts->seen);
}

bool tdb_kernel_identity(const tdb_table *table, uint32_t index, uint64_t *identity) {
    const tdb_bytes part = tdb_table_part(table, TDB_PART_IDENTITIES);
    const bool is_there = index < part.size / sizeof *identity;
    *identity = is_there ? tdb_load_u64(part.bytes + index * sizeof *identity) : 0;
    return is_there;
}

void tdb_write_kernel_settings(const tdb_table *table, uint32_t index, tdb_buffer *out) {
    const tdb_bytes lists = tdb_table_part(table, TDB_PART_SETTING_LISTS);
    tdb_buffer lines = {0};
    for (tdb_text rest = tdb_table_text(table, TDB_PART_SETTINGS); rest.length > 0;) {
        const tdb_text line = tdb_text_take(&rest, '\n');
        tdb_buffer_add(&lines, &line, sizeof line);
    }
    uint32_t config = 0;
    for (size_t offset = 0; offset + 2 <= lists.size && config <= index; offset += 2) {
        const uint16_t number = tdb_load_u16(lists.bytes + offset);
        config += number == END_OF_LIST;
        if (config == index && number < TDB_ITEM_COUNT(tdb_text, lines)) {
            tdb_buffer_add_text(out, TDB_ITEMS(tdb_text, lines)[number]);
            tdb_buffer_add_letter(out, '\n');
        }
    }
    out->failed |= lines.failed;
    tdb_buffer_free(&lines);
}
