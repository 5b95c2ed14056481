/* Splits Tensile's solution names and Triton's printed configs into fields. */
#include "libraries/custom/tools/spellings.h"

#include <stdio.h>

static void add_field(tdb_text name, const char *suffix, int64_t value, tdb_config_view *view) {
    if (view->field_count < TDB_MAX_CONFIG_FIELDS) {
        tdb_config_field *field = &view->fields[view->field_count++];
        snprintf(field->name, sizeof field->name, "%.*s%s", (int)tdb_smaller(name.length, 30),
                 name.start, suffix);
        field->value = value;
    }
}

/* Tensile writes -1 as n1. */
static bool take_number(tdb_text *rest, int64_t *value) {
    const size_t start = tdb_text_starts_with(*rest, "n");
    size_t end = start;
    while (end < rest->length && tdb_is_digit(rest->start[end])) {
        end++;
    }
    const bool ends_there =
        end == rest->length || rest->start[end] == '_' || rest->start[end] == 'x';
    if (!ends_there || !tdb_text_to_integer((tdb_text){rest->start + start, end - start}, value)) {
        return false;
    }
    *value = start > 0 ? -*value : *value;
    *rest = tdb_text_from(*rest, tdb_smaller(end + 1, rest->length));
    return true;
}

/* A parameter is its initials, which may start with a digit, and numbers joined by x or _. */
static void take_parameter(tdb_text *rest, tdb_config_view *view) {
    size_t length = 1;
    while (length < rest->length && rest->start[length] >= 'A' && rest->start[length] <= 'Z') {
        length++;
    }
    const tdb_text initials = {rest->start, length};
    int64_t values[10];
    size_t count = 0;
    *rest = tdb_text_from(*rest, length);
    while (count < TDB_COUNT(values) && take_number(rest, &values[count])) {
        count++;
    }
    for (size_t position = 0; position < count; position++) {
        const char suffix[] = {(char)(count > 1 ? '0' + position : 0), '\0'};
        add_field(initials, suffix, values[position], view);
    }
    if (count == 0) {
        tdb_text_take(rest, '_');
    }
}

bool tdb_view_tensile_name(tdb_text name, tdb_config_view *view) {
    const size_t start = tdb_text_starts_with(name, "MT") ? 0 : tdb_text_find(name, "_MT") + 1;
    if (start + 2 >= name.length || !tdb_is_digit(name.start[start + 2]) ||
        tdb_text_contains(name, "=")) {
        return false;
    }
    view->field_count = 0;
    for (tdb_text rest = tdb_text_from(name, start); rest.length > 0;) {
        take_parameter(&rest, view);
    }
    return true;
}

static bool is_wrapping(char letter) {
    return strchr(" {}\"'", letter) != NULL;
}

static tdb_text unwrap(tdb_text text) {
    while (text.length > 0 && is_wrapping(text.start[0])) {
        text = tdb_text_from(text, 1);
    }
    while (text.length > 0 && is_wrapping(text.start[text.length - 1])) {
        text.length--;
    }
    return text;
}

bool tdb_view_triton_config(tdb_text config, tdb_config_view *view) {
    if (!tdb_text_starts_with(config, "{") &&
        (!tdb_text_contains(config, ": ") || tdb_text_contains(config, "="))) {
        return false;
    }
    view->field_count = 0;
    while (config.length > 0) {
        tdb_text value = tdb_text_take(&config, ',');
        const tdb_text name = unwrap(tdb_text_take(&value, ':'));
        int64_t number = tdb_text_names(unwrap(value), "true");
        if (tdb_text_names(unwrap(value), "true false") ||
            tdb_text_to_integer(unwrap(value), &number)) {
            add_field(name, "", number, view);
        }
    }
    return true;
}
