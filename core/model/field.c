/* Reads, writes and checks one field of a problem. */
#include "model/field.h"

#include <inttypes.h>

#include "model/type.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a layout's value is its bytes");

void tdb_field_set(tdb_problem *problem, const tdb_field *field, int64_t value) {
    uint8_t *bytes = (uint8_t *)problem + field->offset;
    if (field->width == sizeof value) {
        memcpy(bytes, &value, sizeof value);
    } else {
        *bytes = (uint8_t)value;
    }
}

int64_t tdb_field_default(const tdb_problem *problem, const tdb_field *field) {
    if (field->leader == 0) {
        return field->fallback;
    }
    int64_t value = 0;
    memcpy(&value, (const char *)problem + field->leader, sizeof value);
    return value;
}

size_t tdb_field_choice_count(const tdb_field *field) {
    size_t count = 0;
    for (const char *rest = field->choices; rest != NULL; rest = strchr(rest + 1, ',')) {
        count++;
    }
    return count;
}

tdb_text tdb_field_choice_spellings(const tdb_field *field, int64_t value) {
    tdb_text rest = tdb_text_of(field->choices);
    for (; value > 0; value--) {
        tdb_text_take(&rest, ',');
    }
    return tdb_text_take(&rest, ',');
}

tdb_text tdb_field_choice_name(const tdb_field *field, int64_t value) {
    tdb_text spellings = tdb_field_choice_spellings(field, value);
    return tdb_text_take_word(&spellings);
}

bool tdb_field_find_choice(const tdb_field *field, tdb_text spelling, int64_t *value) {
    /* Names are compared without their dashes, so -1 would pass for 1. */
    if (field->choices == NULL || tdb_text_starts_with(spelling, "-")) {
        return false;
    }
    tdb_text rest = tdb_text_of(field->choices);
    for (int64_t choice = 0; rest.length > 0; choice++) {
        char spellings[128];
        tdb_text_copy(tdb_text_trim(tdb_text_take(&rest, ',')), spellings, sizeof spellings);
        if (tdb_text_names(spelling, spellings)) {
            *value = choice;
            return true;
        }
    }
    return false;
}

static tdb_status check_layout(const tdb_field *field, int64_t value, tdb_error *error) {
    const char *letters = (const char *)&field->fallback;
    const size_t count = strlen(letters);
    bool is_sound = (uint64_t)value >> (8 * count) == 0;
    for (size_t place = 0; place < count; place++) {
        is_sound = is_sound && memchr(&value, letters[place], count) != NULL;
    }
    return is_sound ? TDB_OK
                    : TDB_FAIL(error, TDB_ERROR_INPUT, "%s must have each of G, N, C, %s once",
                               field->name, strchr(letters, '2') ? "0, 1 and 2" : "0 and 1");
}

static int64_t highest_value(const tdb_field *field) {
    switch (field->kind) {
    case TDB_FIELD_SIZE:
    case TDB_FIELD_AMOUNT:
        return TDB_MAX_SIZE;
    case TDB_FIELD_NUMBER:
        return INT64_MAX;
    case TDB_FIELD_FLAG:
        return 1;
    case TDB_FIELD_TYPE:
    case TDB_FIELD_TENSOR:
        return TDB_MATRIX_TYPE_COUNT - 1;
    default:
        return (int64_t)tdb_field_choice_count(field) - 1;
    }
}

tdb_status tdb_field_check(const tdb_field *field, int64_t value, tdb_error *error) {
    if (field->kind == TDB_FIELD_LAYOUT) {
        return check_layout(field, value, error);
    }
    const int64_t lowest = field->kind == TDB_FIELD_SIZE;
    const int64_t highest = highest_value(field);
    if ((value >= lowest && value <= highest) ||
        (field->kind == TDB_FIELD_TENSOR && value == TDB_ANY_TYPE)) {
        return TDB_OK;
    }
    return TDB_FAIL(error, TDB_ERROR_INPUT,
                    "%s is %" PRId64 ", but must be from %" PRId64 " to %" PRId64, field->name,
                    value, lowest, highest);
}
