/* Parses and formats numbers, flags, choices, layouts and types. */
#include "workloads/values.h"

#include "model/problem.h"

static size_t count_digits(tdb_text text) {
    size_t count = 0;
    while (count < text.length && tdb_is_digit(text.start[count])) {
        count++;
    }
    return count;
}

/* The length of the mark between groups of digits that `text` starts with, or 0. */
static size_t group_mark_length(tdb_text text) {
    static const char *const marks[] = {",", ".", " ", "'", "_", "\xC2\xA0", "\xE2\x80\xAF"};
    for (size_t position = 0; position < TDB_COUNT(marks); position++) {
        if (tdb_text_starts_with(text, marks[position])) {
            return strlen(marks[position]);
        }
    }
    return 0;
}

/* Digits in groups of three, with the same mark between all. */
static bool parse_grouped(tdb_text text, int64_t *value) {
    const size_t lead = count_digits(text);
    tdb_text rest = tdb_text_from(text, lead);
    const tdb_text mark = {rest.start, group_mark_length(rest)};
    if (lead < 1 || lead > 3 || mark.length == 0 || text.start[0] == '0') {
        return false;
    }
    tdb_text_to_integer((tdb_text){text.start, lead}, value);
    for (; rest.length > 0; rest = tdb_text_from(rest, mark.length + 3)) {
        int64_t group = 0;
        if (!tdb_text_equal((tdb_text){rest.start, group_mark_length(rest)}, mark) ||
            count_digits(tdb_text_from(rest, mark.length)) != 3 || *value > TDB_MAX_SIZE) {
            return false;
        }
        tdb_text_to_integer((tdb_text){rest.start + mark.length, 3}, &group);
        *value = *value * 1000 + group;
    }
    return true;
}

/* "1.024E+03", but not "1.02E+03", which a spreadsheet may have rounded. */
static bool parse_with_exponent(tdb_text text, int64_t *value) {
    const size_t letter = tdb_text_find(text, tdb_text_contains(text, "e") ? "e" : "E");
    const size_t lead = count_digits(text);
    int64_t exponent = 0;
    double real = 0;
    if (letter == text.length || !tdb_text_to_real(text, &real) || real > (double)TDB_MAX_SIZE ||
        !tdb_text_to_integer(tdb_text_from(text, letter + 1), &exponent)) {
        return false;
    }
    const int64_t decimals = letter > lead ? (int64_t)(letter - lead - 1) : 0;
    *value = (int64_t)real;
    return decimals >= exponent && (double)*value == real;
}

static bool parse_with_zero_fraction(tdb_text text, int64_t *value) {
    size_t end = text.length;
    while (end > 0 && text.start[end - 1] == '0') {
        end--;
    }
    return end > 0 && (text.start[end - 1] == '.' || text.start[end - 1] == ',') &&
           tdb_text_to_integer((tdb_text){text.start, end - 1}, value);
}

bool tdb_parse_whole_number(tdb_text text, int64_t *value) {
    if (tdb_text_to_integer(text, value) || parse_with_exponent(text, value)) {
        return true;
    }
    int64_t grouped = 0;
    const bool is_grouped = parse_grouped(text, &grouped);
    const bool has_fraction = parse_with_zero_fraction(text, value);
    *value = is_grouped ? grouped : *value;
    return is_grouped != has_fraction;
}

static bool parse_flag(tdb_text text, int64_t *value) {
    bool flag = false;
    if (!tdb_text_to_flag(text, &flag) && !tdb_text_names(text, "none")) {
        return tdb_parse_whole_number(text, value) && (*value == 0 || *value == 1);
    }
    *value = flag;
    return true;
}

static bool parse_factor(const tdb_field *field, tdb_text text, int64_t *value) {
    const bool has_sign = tdb_text_starts_with(text, "-") || tdb_text_starts_with(text, "+");
    double factor = 1;
    const bool is_number =
        tdb_text_to_real(tdb_text_from(text, has_sign), &factor) || tdb_text_names(text, "nan inf");
    return is_number && tdb_field_find_choice(field, tdb_text_of(factor == 0 ? "0" : "1"), value);
}

/* Python prints a type as "torch.bfloat16". */
static tdb_text without_module(tdb_text type) {
    tdb_text name = type;
    return tdb_text_names(tdb_text_take(&name, '.'), "torch") ? name : type;
}

static bool parse_type(tdb_text text, int64_t *value) {
    *value = tdb_type_parse(without_module(text));
    return *value != TDB_TYPE_UNSET;
}

static bool parse_tensor(tdb_text text, int64_t *value) {
    if (!parse_flag(text, value)) {
        return parse_type(text, value);
    }
    *value = *value != 0 ? TDB_ANY_TYPE : TDB_TYPE_UNSET;
    return true;
}

static bool has_depth(const tdb_field *layout) {
    return strchr((const char *)&layout->fallback, '2') != NULL;
}

/* Reads "NHWC", "NDHWC", "NGC01" and the compiler's "gkcyx". Without a G, the groups stand where
 * the compiler puts them: first in a filter, and before the channels elsewhere. */
static bool parse_layout(const tdb_field *field, tdb_text text, int64_t *value) {
    static const char spelled[] = "gnck012dzhywx";
    const bool is_filter = field->offset == offsetof(tdb_problem, conv.filter_layout);
    char meant[] = "GNCC012??0011";
    meant[strlen("gnc")] = is_filter ? 'N' : 'C';
    if (has_depth(field)) {
        memcpy(meant + strlen("gnck012"), "001122", sizeof "001122");
    }
    const size_t length = has_depth(field) ? 6 : 5;
    bool needs_groups = text.length == length - 1;
    uint64_t letters = 0;
    unsigned shift = 0;
    if (text.length != length && !needs_groups) {
        return false;
    }
    for (size_t offset = 0; offset < text.length; offset++) {
        const char *found = memchr(spelled, tdb_lower(text.start[offset]), sizeof spelled - 1);
        const uint64_t letter = found ? (uint64_t)meant[found - spelled] : '?';
        if (needs_groups && (is_filter || letter == 'C')) {
            letters |= (uint64_t)'G' << shift;
            shift += 8;
            needs_groups = false;
        }
        letters |= letter << shift;
        shift += 8;
    }
    *value = (int64_t)letters;
    return tdb_field_check(field, *value, NULL) == TDB_OK;
}

/* Gives NULL, or else what the field takes. */
static const char *parse_value(const tdb_field *field, tdb_text text, int64_t *value) {
    switch (field->kind) {
    case TDB_FIELD_NUMBER:
        return tdb_parse_whole_number(text, value) && *value >= 0 ? NULL : "a whole number from 0";
    case TDB_FIELD_FLAG:
        return parse_flag(text, value) ? NULL : "true or false";
    case TDB_FIELD_CHOICE:
        return tdb_field_find_choice(field, text, value) ? NULL : "one of";
    case TDB_FIELD_FACTOR:
        return parse_factor(field, text, value) ? NULL : "a number";
    case TDB_FIELD_TYPE:
        return parse_type(text, value) ? NULL : "a type";
    case TDB_FIELD_TENSOR:
        return parse_tensor(text, value) ? NULL : "true, false or a type";
    case TDB_FIELD_LAYOUT:
        if (parse_layout(field, text, value)) {
            return NULL;
        }
        return has_depth(field) ? "a 3-D layout such as NCDHW, NDHWC or NGC012"
                                : "a 2-D layout such as NCHW, NHWC or NGC01";
    default:
        return tdb_parse_whole_number(text, value) ? NULL : "a whole number in plain digits";
    }
}

tdb_status tdb_value_parse(const tdb_field *field, tdb_text text, int64_t *value,
                           tdb_error *error) {
    const char *wanted = parse_value(field, text, value);
    if (wanted == NULL) {
        return TDB_OK;
    }
    tdb_buffer choices = {0};
    for (size_t choice = 0;
         field->kind == TDB_FIELD_CHOICE && choice < tdb_field_choice_count(field); choice++) {
        tdb_buffer_add_string(&choices, choice == 0 ? " " : ", ");
        tdb_value_format(field, (int64_t)choice, &choices);
    }
    tdb_error_set(error, TDB_ERROR_INPUT, "%s must be %s%s, not '%.*s'", field->name, wanted,
                  tdb_buffer_string(&choices), TDB_SHOWN(text));
    tdb_buffer_free(&choices);
    return TDB_ERROR_INPUT;
}

void tdb_value_format(const tdb_field *field, int64_t value, tdb_buffer *out) {
    switch (field->kind) {
    case TDB_FIELD_FLAG:
        tdb_buffer_add_string(out, value ? "true" : "false");
        break;
    case TDB_FIELD_CHOICE:
    case TDB_FIELD_FACTOR:
        tdb_buffer_add_text(out, tdb_field_choice_name(field, value));
        break;
    case TDB_FIELD_TYPE:
    case TDB_FIELD_TENSOR:
        if (value == TDB_TYPE_UNSET || value == TDB_ANY_TYPE) {
            tdb_buffer_add_string(out, value == TDB_ANY_TYPE ? "true" : "false");
        } else {
            tdb_buffer_add_string(out, tdb_type_name((tdb_type)value));
        }
        break;
    case TDB_FIELD_LAYOUT:
        for (uint64_t letters = (uint64_t)value; letters != 0; letters >>= 8) {
            tdb_buffer_add_letter(out, (char)(letters & 0xFF));
        }
        break;
    default:
        tdb_buffer_add_integer(out, value);
    }
}

bool tdb_parse_type_pair(tdb_text text, tdb_type *type, tdb_type *type_b) {
    *type = tdb_type_parse(without_module(text));
    *type_b = TDB_TYPE_UNSET;
    if (*type != TDB_TYPE_UNSET) {
        return true;
    }
    *type = tdb_type_parse(tdb_text_take(&text, '_'));
    const tdb_type second = tdb_type_parse(text);
    *type_b = second == *type ? TDB_TYPE_UNSET : second;
    return *type != TDB_TYPE_UNSET && second != TDB_TYPE_UNSET;
}

tdb_status tdb_fail_unknown_type(tdb_text text, tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_INPUT,
                    "'%.*s' is not a type. Use one such as f32, f16, bf16, i8 or fp8; `tunedb "
                    "problems` lists them",
                    TDB_SHOWN(text));
}

void tdb_value_format_for_rocmlir(const tdb_field *field, int64_t value, tdb_buffer *out) {
    if (field->kind == TDB_FIELD_FLAG) {
        tdb_buffer_add_string(out, value ? "True" : "False");
        return;
    }
    if (field->kind != TDB_FIELD_LAYOUT) {
        tdb_value_format(field, value, out);
        return;
    }
    const bool is_filter = field->offset == offsetof(tdb_problem, conv.filter_layout);
    const bool is_output = field->offset == offsetof(tdb_problem, conv.output_layout);
    for (uint64_t letters = (uint64_t)value; letters != 0; letters >>= 8) {
        const char letter = (char)(letters & 0xFF);
        const bool is_k = (is_filter && letter == 'N') || (is_output && letter == 'C');
        tdb_buffer_add_letter(out, (char)(is_k ? 'k' : tdb_lower(letter)));
    }
}

const char *tdb_rocmlir_type_name(tdb_type type) {
    if (!tdb_type_is_fp8(type)) {
        return type == TDB_FP4 ? "f4E2M1FN" : tdb_type_name(type);
    }
    return type == TDB_BF8 || type == TDB_BF8_FNUZ || type == TDB_BF8_OCP ? "bf8" : "fp8";
}
