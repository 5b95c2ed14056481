/* Validates the parts that every table has, and orders tables. */
#include "store/table.h"

#include "support/text.h"

static size_t part_count(tdb_bytes whole) {
    return tdb_load_u32(whole.bytes);
}

static const uint8_t *part_row(tdb_bytes whole, size_t position) {
    return whole.bytes + TDB_TABLE_HEADER_SIZE + position * TDB_PART_ROW_SIZE;
}

/* Parts follow their directory back to back, in order of tag, and fill the table. */
static bool parts_fit(tdb_bytes whole) {
    if (whole.size < TDB_TABLE_HEADER_SIZE || part_count(whole) > TDB_MAX_PARTS) {
        return false;
    }
    uint64_t end = TDB_TABLE_HEADER_SIZE + part_count(whole) * TDB_PART_ROW_SIZE;
    uint32_t previous_tag = 0;
    for (size_t position = 0; position < part_count(whole) && end <= whole.size; position++) {
        const uint32_t tag = tdb_load_u32(part_row(whole, position));
        if (tag <= previous_tag) {
            return false;
        }
        previous_tag = tag;
        end += tdb_load_u32(part_row(whole, position) + 4);
    }
    return end == whole.size;
}

tdb_bytes tdb_table_part(const tdb_table *table, uint32_t tag) {
    const size_t count = part_count(table->whole);
    const uint8_t *start = part_row(table->whole, count);
    for (size_t position = 0; position < count; position++) {
        const uint8_t *row = part_row(table->whole, position);
        if (tdb_load_u32(row) == tag) {
            return (tdb_bytes){start, tdb_load_u32(row + 4)};
        }
        start += tdb_load_u32(row + 4);
    }
    return (tdb_bytes){start, 0};
}

/* Every string ends, is short, and has no control character. */
static bool strings_are_sound(tdb_bytes strings) {
    if (strings.size == 0 || strings.bytes[strings.size - 1] != '\0') {
        return false;
    }
    for (size_t offset = 0; offset < strings.size;) {
        const tdb_text string = tdb_text_of((const char *)strings.bytes + offset);
        if (string.length > TDB_MAX_STRING_BYTES || tdb_text_has_controls(string)) {
            return false;
        }
        offset += string.length + 1;
    }
    return true;
}

static bool offsets_fit(const uint8_t *offsets, size_t count, tdb_bytes strings) {
    for (size_t position = 0; position < count; position++) {
        if (tdb_load_u32(offsets + 4 * position) >= strings.size) {
            return false;
        }
    }
    return true;
}

static bool read_info(tdb_table *table) {
    const tdb_bytes part = tdb_table_part(table, TDB_PART_INFO);
    if (part.size < TDB_INFO_SIZE ||
        !offsets_fit(part.bytes, TDB_INFO_STRING_COUNT, table->strings) ||
        tdb_load_u32(part.bytes + TDB_INFO_EVIDENCE) > TDB_EVIDENCE_UNMEASURED) {
        return false;
    }
    const char **members[TDB_INFO_STRING_COUNT] = TDB_INFO_STRINGS(&table->info);
    for (size_t position = 0; position < TDB_INFO_STRING_COUNT; position++) {
        *members[position] =
            (const char *)table->strings.bytes + tdb_load_u32(part.bytes + 4 * position);
    }
    table->info.cus = tdb_load_u32(part.bytes + TDB_INFO_CUS);
    table->info.evidence = (tdb_evidence)tdb_load_u32(part.bytes + TDB_INFO_EVIDENCE);
    table->info.is_pooled = tdb_load_u32(part.bytes + TDB_INFO_POOLED) != 0;
    return true;
}

static bool read_configs(tdb_table *table) {
    const tdb_bytes part = tdb_table_part(table, TDB_PART_CONFIGS);
    const size_t count = part.size / 4;
    if (part.size % 4 != 0 || count > TDB_MAX_CONFIGS ||
        !offsets_fit(part.bytes, count, table->strings)) {
        return false;
    }
    table->config_offsets = part.bytes;
    table->info.config_count = (uint32_t)count;

    return true;
}

tdb_status tdb_table_open(tdb_bytes whole, tdb_table *table, tdb_error *error) {
    *table = (tdb_table){.whole = whole};
    if (!parts_fit(whole)) {
        return TDB_FAIL_DAMAGED(error, "a table's parts do not fit it");
    }
    table->strings = tdb_table_part(table, TDB_PART_STRINGS);
    if (!strings_are_sound(table->strings)) {
        return TDB_FAIL_DAMAGED(error, "a table has a malformed string");
    }
    if (!read_info(table)) {
        return TDB_FAIL_DAMAGED(error, "a table's description is malformed");
    }
    return read_configs(table) ? TDB_OK : TDB_FAIL_DAMAGED(error, "a list of configs is malformed");
}

static bool is_known(uint32_t tag, const uint32_t *known) {
    while (*known != 0 && *known != tag) {
        known++;
    }
    return *known != 0 || tag == TDB_PART_STRINGS || tag == TDB_PART_INFO ||
           tag == TDB_PART_CONFIGS;
}

tdb_status tdb_fail_newer(const tdb_table *table, const char *kind, tdb_text name,
                          tdb_error *error) {
    return TDB_FAIL(
        error, TDB_ERROR_UNSUPPORTED,
        "table %s needs the %s '%.*s', which this version cannot read. Use a newer tunedb",
        table->info.name, kind, TDB_SHOWN(name));
}

tdb_status tdb_table_check_parts(const tdb_table *table, const uint32_t *known, tdb_error *error) {
    for (size_t position = 0; position < part_count(table->whole); position++) {
        const uint8_t *row = part_row(table->whole, position);
        if (!is_known(tdb_load_u32(row), known) && !tdb_part_is_optional(tdb_load_u32(row))) {
            return tdb_fail_newer(table, "part", (tdb_text){(const char *)row, 4}, error);
        }
    }
    return TDB_OK;
}

int tdb_table_compare_pools(const tdb_table_info *left, const tdb_table_info *right) {
    int order = strcmp(left->library, right->library);
    order = order != 0 ? order : strcmp(left->name, right->name);
    order = order != 0 ? order : strcmp(left->variant, right->variant);
    order = order != 0 ? order : (left->cus > right->cus) - (left->cus < right->cus);
    return order != 0 ? order : strcmp(left->product, right->product);
}

int tdb_table_compare(const tdb_table_info *left, const tdb_table_info *right) {
    const int order = tdb_table_compare_pools(left, right);
    return order != 0
               ? order
               : strcmp(left->is_pooled ? left->origin : "", right->is_pooled ? right->origin : "");
}
