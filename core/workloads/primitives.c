/* Reads and writes the algorithms and item types of primitives. */
#include "workloads/primitives.h"

#define PREFIX "device_"

static const struct {
    const char *names;
    tdb_type type;
    int64_t size;
} spellings[] = {
    {"empty_type empty none", TDB_TYPE_UNSET, 0},
    {"int8_t uint8_t uint8 u8 char signed_char unsigned_char bool", TDB_I8, 0},
    {"short unsigned_short int16_t uint16_t uint16 u16", TDB_I16, 0},
    {"int unsigned unsigned_int uint int32_t uint32_t uint32 u32", TDB_I32, 0},
    {"long long_long unsigned_long unsigned_long_long int64_t uint64_t uint64 u64 size_t", TDB_I64,
     0},
    {"int128_t uint128_t uint128 u128", TDB_I128, 0},
    {"hip_bfloat16", TDB_BF16, 0},
    {"long_double fp16byte", TDB_F128, 0},
    {"float_pair float2 int2", TDB_STRUCT, 8},
    {"double2 float4 int4", TDB_STRUCT, 16},
};

static bool has_prefix(tdb_text word) {
    return word.length > strlen(PREFIX) && word.start[strlen(PREFIX) - 1] == '_' &&
           tdb_text_names((tdb_text){word.start, strlen(PREFIX)}, PREFIX);
}

bool tdb_primitive_init(tdb_problem *problem, tdb_text algorithm) {
    algorithm = tdb_text_from(algorithm, has_prefix(algorithm) ? strlen(PREFIX) : 0);
    if (tdb_text_names(algorithm, tdb_operation_name(TDB_SCAN))) {
        tdb_problem_init(problem, TDB_SCAN, TDB_TYPE_UNSET);
        return true;
    }
    tdb_problem_init(problem, TDB_PRIMITIVE, TDB_TYPE_UNSET);
    char *name = problem->primitive.algorithm;
    bool sound = tdb_text_copy(algorithm, name, sizeof problem->primitive.algorithm) &&
                 tdb_is_letter(name[0]);
    for (; *name != '\0'; name++) {
        *name = (char)(*name == '-' ? '_' : tdb_lower(*name));
        sound = sound && (tdb_is_alphanumeric(*name) || *name == '_');
    }
    return sound;
}

bool tdb_is_algorithm(tdb_text word, const char *known) {
    return has_prefix(word) || tdb_text_names(word, "scan_by_key reduce") ||
           (known != NULL && tdb_text_names(word, known));
}

tdb_text tdb_item_type_take(tdb_text *list) {
    size_t length = 0;
    for (int depth = 0; length < list->length && (depth > 0 || list->start[length] != ',');
         length++) {
        depth += (list->start[length] == '<') - (list->start[length] == '>');
    }
    const tdb_text type = {list->start, length};
    *list = tdb_text_from(*list, length + (length < list->length));
    return tdb_text_trim(type);
}

tdb_text tdb_without_scope(tdb_text name) {
    while (tdb_text_contains(name, "::")) {
        name = tdb_text_from(name, tdb_text_find(name, "::") + 2);
    }
    return name;
}

static bool parse_plain(tdb_text text, tdb_type *type, int64_t *size) {
    text = tdb_without_scope(tdb_text_trim(text));
    for (size_t position = 0; position < TDB_COUNT(spellings); position++) {
        if (tdb_text_names(text, spellings[position].names)) {
            *type = spellings[position].type;
            *size = spellings[position].size;
            return true;
        }
    }
    const size_t length = strlen("struct");
    if (text.length > length && tdb_text_names((tdb_text){text.start, length}, "struct")) {
        *type = TDB_STRUCT;
        return tdb_text_to_integer(tdb_text_from(text, length), size);
    }
    *type = tdb_type_parse(text);
    *size = 0;
    return *type != TDB_TYPE_UNSET;
}

/* The size of a struct of plain members, with C's padding. */
static bool measure_members(tdb_text members, int64_t *size) {
    int64_t widest = 1;
    for (*size = 0; members.length > 0;) {
        tdb_type type = TDB_TYPE_UNSET;
        int64_t unused = 0;
        if (!parse_plain(tdb_item_type_take(&members), &type, &unused) ||
            tdb_type_bytes(type) == 0) {
            return false;
        }
        const int64_t bytes = tdb_type_bytes(type);
        *size = (*size + bytes - 1) / bytes * bytes + bytes;
        widest = bytes > widest ? bytes : widest;
    }
    *size = (*size + widest - 1) / widest * widest;
    return true;
}

bool tdb_item_type_parse(tdb_text text, tdb_type *type, int64_t *size) {
    if (!tdb_text_ends_with(text, ">")) {
        return parse_plain(text, type, size);
    }
    text.length--;
    *type = TDB_STRUCT;
    const tdb_text name = tdb_without_scope(tdb_text_take(&text, '<'));
    return tdb_text_names(name, "custom_type pair tuple") && measure_members(text, size);
}

static void write_type(tdb_type type, int64_t size, tdb_buffer *out) {
    tdb_buffer_add_string(out, tdb_type_name(type));
    if (type == TDB_STRUCT) {
        tdb_buffer_add_integer(out, size);
    }
}

void tdb_primitive_write_types(const tdb_problem *problem, tdb_buffer *out) {
    write_type(problem->type, problem->primitive.size, out);
    if (problem->type_b != TDB_TYPE_UNSET) {
        tdb_buffer_add_letter(out, ',');
        write_type(problem->type_b, problem->primitive.size_b, out);
    }
}
