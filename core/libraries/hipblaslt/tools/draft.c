/* Writes a draft as a table. */
#include "libraries/hipblaslt/tools/draft.h"

#include "libraries/hipblaslt/lookup/gnu_sort.h"
#include "libraries/hipblaslt/lookup/library.h"
#include "libraries/hipblaslt/tools/names.h"

enum {
    MOST_BYTES_OF_A_ROW = 10 * (2 * TDB_LOGIC_COLUMNS + 3)
};

void tdb_add_condition(tdb_buffer *rows, unsigned kind, unsigned index, int64_t value) {
    uint8_t row[TDB_CONDITION_SIZE] = {(uint8_t)kind, (uint8_t)index};
    tdb_store_u32(row + 2, (uint32_t)value);
    tdb_store_u32(row + 6, (uint32_t)((uint64_t)value >> 32));
    tdb_buffer_add(rows, row, sizeof row);
}

void tdb_logic_draft_add_solution(tdb_logic_draft *draft, tdb_text name,
                                  const int32_t values[TDB_SOLUTION_VALUE_COUNT]) {
    uint8_t record[TDB_SOLUTION_VALUE_COUNT][4];
    for (size_t value = 0; value < TDB_SOLUTION_CONDITIONS_END; value++) {
        tdb_store_u32(record[value], (uint32_t)values[value]);
    }
    tdb_store_u32(record[TDB_SOLUTION_CONDITIONS_END],
                  (uint32_t)(draft->conditions.size / TDB_CONDITION_SIZE));
    tdb_buffer_add(&draft->solutions, record, sizeof record);
    name = name.length > 0 ? name : tdb_text_of("unnamed");
    tdb_buffer_add(&draft->names, &name, sizeof name);
}

static char *put_number(char *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        *out++ = (char)(value | 0x80);
    }
    *out = (char)value;
    return out + 1;
}

static char *put_difference(char *out, int64_t difference) {
    return put_number(out, (uint64_t)(difference < 0 ? -2 * difference - 1 : 2 * difference));
}

static bool is_before(const void *left, const void *right, unsigned kind) {
    return tdb_compare_row_keys(left, right, kind) < 0;
}

/* An installed library sorts its rows as they stand in its file, so their ties can be followed. */
static void sort_rows(const tdb_logic_draft *draft) {
    const unsigned kind = draft->header.kind;
    tdb_logic_row *rows = draft->rows;
    bool is_ascending = true;
    for (size_t row = 0; row < draft->row_count; row++) {
        rows[row].speed = kind == TDB_GRID_BASED ? 0 : rows[row].speed;
        is_ascending = is_ascending && (row == 0 || is_before(&rows[row - 1], &rows[row], kind));
    }
    if (!is_ascending && draft->place != NULL) {
        tdb_gnu_sort((tdb_sorter){(char *)rows, sizeof *rows, is_before, kind, tdb_row_order(kind)},
                     (uint32_t)draft->row_count);
    } else if (!is_ascending) {
        qsort(rows, draft->row_count, sizeof *rows, tdb_row_order(kind));
    }
}

static void write_rows(const tdb_logic_draft *draft, tdb_buffer *out) {
    const tdb_logic_row *previous = &(const tdb_logic_row){0};
    for (size_t position = 0; position < draft->row_count; position++) {
        const tdb_logic_row *row = &draft->rows[position];
        char *end = tdb_buffer_reserve(out, MOST_BYTES_OF_A_ROW);
        if (end == NULL) {
            return;
        }
        for (size_t column = 0; column < tdb_row_width(draft->header.kind); column++) {
            end = put_difference(end, row->size[column] - previous->size[column]);
        }
        end = put_number(end, row->source.solution);
        end = put_difference(end, (int64_t)row->source.position - previous->source.position);
        if (draft->header.kind != TDB_GRID_BASED) {
            uint64_t bits = 0;
            memcpy(&bits, &row->speed, sizeof bits);
            end = put_number(end, bits);
        }
        tdb_buffer_commit(out, end);
        previous = row;
    }
}

static tdb_status read_device(const tdb_logic_draft *draft, tdb_device *device, tdb_error *error) {
    if (!tdb_text_copy(draft->arch, device->arch, sizeof device->arch) || draft->arch.length == 0) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "'%.*s' is not an architecture",
                        TDB_SHOWN(draft->arch));
    }
    for (char *letter = device->arch; *letter != '\0'; letter++) {
        *letter = tdb_lower(*letter);
    }
    device->cus = draft->multiprocessors * tdb_cus_per_multiprocessor(tdb_arch_find(device->arch));
    return TDB_OK;
}

static tdb_buffer borrow(const void *bytes, size_t size) {
    return (tdb_buffer){.bytes = (char *)bytes, .size = bytes != NULL ? size : 0};
}

static tdb_status add_table(const tdb_logic_draft *draft, const tdb_device *device,
                            const char *name, tdb_buffer rows, tdb_builder *builder,
                            tdb_error *error) {
    const uint8_t type = draft->header.traits[TDB_TRAIT_TYPE_A];
    const tdb_part parts[] = {
        {TDB_PART_LOGIC, borrow(&draft->header, sizeof draft->header)},
        {TDB_PART_PLACE, borrow(draft->place, sizeof *draft->place)},
        {TDB_PART_ROWS, rows},
        {TDB_PART_SOLUTIONS, draft->solutions},
        {TDB_PART_CONDITIONS, draft->conditions},
        {TDB_PART_GATE, draft->gate},
        {TDB_PART_NUMBERS, draft->numbers},
        {TDB_PART_WORDS, draft->words},
        {TDB_PART_LINES, draft->lines},
        {TDB_PART_DEVICES, draft->devices},
        {TDB_PART_IDENTITIES, draft->parameters.identities},
        {TDB_PART_SETTINGS, draft->parameters.settings},
        {TDB_PART_SETTING_LISTS, draft->parameters.lists},
    };
    const bool is_known = type != TDB_TYPE_UNSET && type < TDB_MATRIX_TYPE_COUNT;
    const tdb_table_draft table = {
        .info = {.library = TDB_HIPBLASLT,
                 .name = name,
                 .arch = device->arch,
                 .operation = tdb_operation_name(TDB_GEMM),
                 .type = is_known ? tdb_type_name(tdb_table_type(type)) : "other",
                 .vintage = draft->header.is_classic ? "classic" : "",
                 .policy = tdb_hipblaslt_policy(draft->header.is_classic),
                 .origin = draft->origin,
                 .cus = device->cus,
                 .config_count = (uint32_t)TDB_ITEM_COUNT(tdb_text, draft->names),
                 .is_pooled = true},
        .configs = TDB_ITEMS(tdb_text, draft->names),
        .parts = parts,
        .part_count = TDB_COUNT(parts),
        .has_long_configs = true,
    };
    return tdb_builder_add(builder, &table, error);
}

tdb_status tdb_logic_draft_finish(tdb_logic_draft *draft, tdb_builder *builder, tdb_error *error) {
    tdb_device device = {0};
    TDB_TRY(read_device(draft, &device, error));
    tdb_store_u32(draft->header.row_count, (uint32_t)draft->row_count);
    tdb_buffer name = {0};
    tdb_buffer rows = {0};
    tdb_write_table_name(device.arch, device.cus, &draft->header, draft->place, &name);
    tdb_buffer_add_text(&name, tdb_buffer_text(&draft->name_ending));
    sort_rows(draft);
    write_rows(draft, &rows);
    const tdb_status status = name.failed || draft->name_ending.failed || draft->names.failed
                                  ? TDB_FAIL_MEMORY(error)
                                  : add_table(draft, &device, name.bytes, rows, builder, error);
    tdb_buffer_free(&name);
    tdb_buffer_free(&rows);
    return status;
}

void tdb_logic_draft_free(tdb_logic_draft *draft) {
    tdb_buffer *const buffers[] = {&draft->name_ending, &draft->names, &draft->solutions,
                                   &draft->conditions,  &draft->gate,  &draft->numbers,
                                   &draft->words,       &draft->lines, &draft->devices};
    for (size_t each = 0; each < TDB_COUNT(buffers); each++) {
        tdb_buffer_free(buffers[each]);
    }
    tdb_parameter_parts_free(&draft->parameters);
}
