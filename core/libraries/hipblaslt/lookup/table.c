/* Validates a stored logic table, and unpacks its rows. */
#include "libraries/hipblaslt/lookup/table.h"

#include "model/type.h"

const uint16_t tdb_chip_ids[TDB_CHIP_COUNT] = {0x75a0, 0x75a2, 0x75a3, 0x75a8,
                                               0x75b0, 0x75b2, 0x75b3, 0x75b8};

uint8_t tdb_chip_bit(uint64_t id) {
    for (unsigned position = 0; position < TDB_CHIP_COUNT; position++) {
        if (tdb_chip_ids[position] == id) {
            return (uint8_t)(1U << position);
        }
    }
    return 0;
}

int64_t tdb_arch_key(tdb_text arch) {
    uint8_t letters[8] = {0};
    for (size_t offset = 0; offset < sizeof letters && offset + 3 < arch.length; offset++) {
        letters[offset] = (uint8_t)arch.start[offset + 3];
    }
    return (int64_t)tdb_load_u64(letters);
}

static bool rows_are_known(tdb_bytes conditions) {
    bool sound = conditions.size % TDB_CONDITION_SIZE == 0;
    for (size_t offset = 0; sound && offset < conditions.size; offset += TDB_CONDITION_SIZE) {
        const unsigned kind = conditions.bytes[offset];
        const unsigned others = kind == TDB_MODE_IS ? TDB_MODE_COUNT : TDB_LOGIC_COLUMNS;
        const unsigned index_count = kind == TDB_TRAIT_SERVES ? TDB_TRAIT_COUNT : others;
        sound = kind < TDB_CONDITION_KIND_COUNT && conditions.bytes[offset + 1] < index_count;
    }
    return sound;
}

static bool conditions_are_sound(const tdb_logic_table *logic) {
    uint64_t end = 0;
    for (uint32_t solution = 0; solution < logic->table->info.config_count; solution++) {
        const uint32_t next = (uint32_t)tdb_solution_get(logic->solutions.bytes, solution,
                                                         TDB_SOLUTION_CONDITIONS_END);
        if (next < end) {
            return false;
        }
        end = next;
    }
    return end * TDB_CONDITION_SIZE == logic->conditions.size && rows_are_known(logic->conditions);
}

static bool words_are_sound(tdb_text words) {
    bool sound = words.length == 0 || words.start[words.length - 1] == '\0';
    while (sound && words.length > 0) {
        sound = !tdb_text_has_controls(tdb_text_take(&words, '\0'));
    }
    return sound;
}

const char *tdb_logic_table_word(const tdb_table *table, uint64_t offset) {
    const tdb_text words = tdb_table_text(table, TDB_PART_WORDS);
    return offset < words.length ? words.start + offset : "";
}

static bool open_installed_parts(tdb_logic_table *logic) {
    const tdb_table *table = logic->table;
    const tdb_bytes place = tdb_table_part(table, TDB_PART_PLACE);
    logic->is_installed = place.size >= sizeof logic->place;
    if (logic->is_installed) {
        memcpy(&logic->place, place.bytes, sizeof logic->place);
        logic->gate = tdb_table_part(table, TDB_PART_GATE);
    }
    const size_t number_count = logic->is_installed ? table->info.config_count : 0;
    return tdb_table_part(table, TDB_PART_NUMBERS).size == 4 * number_count &&
           (logic->is_installed || (place.size == 0 && logic->header.kind < TDB_SINGLE)) &&
           rows_are_known(logic->gate) && words_are_sound(tdb_table_text(table, TDB_PART_WORDS));
}

tdb_status tdb_logic_table_open(const tdb_table *table, tdb_logic_table *logic, tdb_error *error) {
    static const uint32_t known[] = {TDB_PART_LOGIC,   TDB_PART_SOLUTIONS, TDB_PART_CONDITIONS,
                                     TDB_PART_ROWS,    TDB_PART_PLACE,     TDB_PART_GATE,
                                     TDB_PART_NUMBERS, TDB_PART_WORDS,     0};
    TDB_TRY(tdb_table_check_parts(table, known, error));
    const tdb_bytes header = tdb_table_part(table, TDB_PART_LOGIC);
    *logic = (tdb_logic_table){.table = table,
                               .solutions = tdb_table_part(table, TDB_PART_SOLUTIONS),
                               .conditions = tdb_table_part(table, TDB_PART_CONDITIONS)};
    if (header.size >= sizeof logic->header) {
        memcpy(&logic->header, header.bytes, sizeof logic->header);
    }
    const uint8_t *traits = logic->header.traits;
    const bool sound =
        header.size >= sizeof logic->header && logic->header.kind < TDB_LOGIC_KIND_COUNT &&
        logic->header.is_classic <= 1 && traits[TDB_TRAIT_OPERATION_A] <= 2 &&
        traits[TDB_TRAIT_OPERATION_B] <= 2 &&
        tdb_load_u32(logic->header.row_count) <= tdb_table_part(table, TDB_PART_ROWS).size / 6 &&
        logic->solutions.size == (size_t)table->info.config_count * 4 * TDB_SOLUTION_VALUE_COUNT &&
        conditions_are_sound(logic) && open_installed_parts(logic);
    return sound ? TDB_OK : TDB_FAIL_DAMAGED(error, "a logic table is malformed");
}

typedef struct {
    const uint8_t *next;
    const uint8_t *end;
    bool failed;
} cursor;

/* Seven bits a byte, lowest first; the top bit says that more follow. */
static uint64_t take_number(cursor *rest) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && rest->next < rest->end; shift += 7) {
        const uint8_t byte = *rest->next++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    rest->failed = true;
    return 0;
}

/* A difference has its sign in the lowest bit. */
static uint64_t take_difference(cursor *rest) {
    const uint64_t folded = take_number(rest);
    return folded >> 1 ^ (0 - (folded & 1));
}

bool tdb_logic_table_rows(const tdb_logic_table *logic, uint16_t member, tdb_logic_row *rows) {
    const tdb_bytes part = tdb_table_part(logic->table, TDB_PART_ROWS);
    const unsigned kind = logic->header.kind;
    const uint32_t count = tdb_load_u32(logic->header.row_count);
    cursor rest = {part.bytes, part.bytes + part.size, false};
    tdb_logic_row row = {.source.member = member};
    for (uint32_t done = 0; done < count && !rest.failed; done++) {
        for (size_t column = 0; column < tdb_row_width(kind); column++) {
            row.size[column] = (int64_t)((uint64_t)row.size[column] + take_difference(&rest));
            rest.failed |=
                row.size[column] < -(kind == TDB_RANGE) || row.size[column] > TDB_MAX_ROW_SIZE;
        }
        const uint64_t solution = take_number(&rest);
        row.source.solution = (uint16_t)solution;
        row.source.position += (uint32_t)take_difference(&rest);
        if (kind != TDB_GRID_BASED) {
            const uint64_t bits = take_number(&rest);
            memcpy(&row.speed, &bits, sizeof bits);
        }
        rest.failed |= solution >= logic->table->info.config_count || row.speed != row.speed;
        rows[done] = row;
    }
    return !rest.failed && rest.next == rest.end;
}

static int compare_rows(const tdb_logic_row *first, const tdb_logic_row *second, unsigned kind) {
    const int order = tdb_compare_row_keys(first, second, kind);
    if (order != 0) {
        return order;
    }
    if (first->source.member != second->source.member) {
        return first->source.member < second->source.member ? -1 : 1;
    }
    return (first->source.position > second->source.position) -
           (first->source.position < second->source.position);
}

static int compare_whole_rows(const void *left, const void *right) {
    return compare_rows(left, right, TDB_EQUALITY);
}

static int compare_rows_but_batch(const void *left, const void *right) {
    return compare_rows(left, right, TDB_EUCLIDEAN);
}

int (*tdb_row_order(unsigned kind))(const void *, const void *) {
    return tdb_kind_is_distance(kind) ? compare_rows_but_batch : compare_whole_rows;
}

/* The part lists the position and line of each row that is not two lines below the one before. */
uint32_t tdb_logic_table_line(const tdb_table *table, uint32_t position) {
    const tdb_bytes part = tdb_table_part(table, TDB_PART_LINES);
    size_t first = 0;
    for (size_t count = part.size / 8; count > 1; count -= count / 2) {
        first += tdb_load_u32(part.bytes + 8 * (first + count / 2)) <= position ? count / 2 : 0;
    }
    const uint8_t *mark = part.bytes + 8 * first;
    return part.size < 8 ? 0 : tdb_load_u32(mark + 4) + 2 * (position - tdb_load_u32(mark));
}
