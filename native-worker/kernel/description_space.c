/* The lines of a description that make its search space. */
#include <inttypes.h>
#include <stdio.h>

#include "kernel/description.h"

/* A word is a formula too, so that rules can compare a parameter with it. */
static tdb_status enter_word(tdb_description *reader, tdb_text word, int64_t *value) {
    tdb_kernel *kernel = reader->kernel;
    const size_t slot = tdb_kernel_find_slot(kernel, word);
    if (slot >= TDB_SLOT_FORMULAS && slot < TDB_SLOT_COUNT &&
        kernel->formulas[slot - TDB_SLOT_FORMULAS].is_word) {
        *value = (int64_t)(slot - TDB_SLOT_FORMULAS);
        return TDB_OK;
    }
    TDB_TRY(tdb_description_need_room(reader, kernel->formula_count, TDB_MAX_FORMULAS,
                                      "formulas and words"));
    tdb_formula *formula = &kernel->formulas[kernel->formula_count];
    char number[24];
    snprintf(number, sizeof number, "%zu", kernel->formula_count);
    TDB_TRY(tdb_description_take_new_name(reader, &word, true, &formula->name));
    formula->is_word = true;
    *value = (int64_t)kernel->formula_count++;
    return tdb_expression_parse(tdb_text_of(number), NULL, NULL, reader->arena, &formula->value,
                                reader->error);
}

tdb_status tdb_description_enter_truth(tdb_description *reader) {
    int64_t value = 0;
    TDB_TRY(enter_word(reader, tdb_text_of("false"), &value));
    return enter_word(reader, tdb_text_of("true"), &value);
}

static tdb_status read_parameter_item(tdb_description *reader, tdb_text item, tdb_text *rest,
                                      tdb_parameter *parameter) {
    if (tdb_text_names(item, "tile fine")) {
        parameter->role = tdb_text_names(item, "tile") ? TDB_ROLE_TILE : TDB_ROLE_FINE;
        return TDB_OK;
    }
    const bool is_default = tdb_text_names(item, "default");
    item = is_default ? tdb_description_take_item(rest) : item;
    int64_t value = 0;
    parameter->has_words =
        parameter->value_count == 0 ? tdb_is_identifier(item) : parameter->has_words;
    if (parameter->has_words ? !tdb_is_identifier(item)
                             : !tdb_text_to_integer(item, &value) || value == TDB_UNDEFINED) {
        return TDB_FAIL_DESCRIPTION(
            reader, "expected a %s, `default`, `tile` or `fine`, not '%.*s'",
            parameter->has_words ? "word" : "whole number", TDB_SHOWN(item));
    }
    TDB_TRY(parameter->has_words ? enter_word(reader, item, &value) : TDB_OK);
    parameter->default_value =
        is_default || parameter->value_count == 0 ? value : parameter->default_value;
    if (tdb_parameter_declares(parameter, value)) {
        return TDB_OK;
    }
    TDB_TRY(tdb_description_need_room(reader, parameter->value_count, TDB_MAX_VALUES, "values"));
    parameter->values[parameter->value_count++] = value;
    return TDB_OK;
}

tdb_status tdb_description_read_parameter(tdb_description *reader, tdb_text rest, int variant) {
    (void)variant;
    tdb_kernel *kernel = reader->kernel;
    TDB_TRY(tdb_description_need_room(reader, kernel->parameter_count, TDB_MAX_PARAMETERS,
                                      "parameters"));
    tdb_parameter *parameter = &kernel->parameters[kernel->parameter_count++];
    TDB_TRY(tdb_description_take_new_name(reader, &rest, true, &parameter->name));
    for (tdb_text item = tdb_description_take_item(&rest); item.length > 0;
         item = tdb_description_take_item(&rest)) {
        TDB_TRY(read_parameter_item(reader, item, &rest, parameter));
    }
    if (parameter->value_count == 0) {
        return TDB_FAIL_DESCRIPTION(reader, "the parameter has no values");
    }
    int digits = 0;
    for (size_t position = 0; position < parameter->value_count; position++) {
        const int64_t value = parameter->values[position];
        const int length = parameter->has_words ? (int)strlen(kernel->formulas[value].name)
                                                : snprintf(NULL, 0, "%" PRId64, value);
        digits = length > digits ? length : digits;
    }
    reader->config_bytes += strlen(parameter->name) + strlen("=,") + (size_t)digits;
    TDB_TRY(tdb_description_need_room(reader, reader->config_bytes - 2, TDB_CONFIG_SIZE - 1,
                                      "bytes in a config"));
    reader->point_count *= (int64_t)parameter->value_count;
    return tdb_description_need_room(reader, (size_t)reader->point_count - 1, TDB_MAX_POINTS,
                                     "combinations of values");
}

tdb_status tdb_description_read_formula(tdb_description *reader, tdb_text rest, int is_macro) {
    tdb_kernel *kernel = reader->kernel;
    TDB_TRY(tdb_description_need_room(reader, kernel->formula_count, TDB_MAX_FORMULAS, "formulas"));
    tdb_formula *formula = &kernel->formulas[kernel->formula_count];
    formula->is_macro = is_macro;
    TDB_TRY(tdb_description_take_new_name(reader, &rest, false, &formula->name));
    TDB_TRY(tdb_description_parse(reader, rest, &formula->value));
    kernel->formula_count++;
    return TDB_OK;
}

tdb_status tdb_description_read_rule(tdb_description *reader, tdb_text rest, int is_required) {
    tdb_kernel *kernel = reader->kernel;
    TDB_TRY(tdb_description_need_room(reader, kernel->rule_count, TDB_MAX_RULES, "rules"));
    tdb_formula *rule = &kernel->rules[kernel->rule_count++];
    rule->is_required = is_required;
    const tdb_text name = tdb_text_contains(rest, ":") ? tdb_text_take(&rest, ':') : rest;
    if (tdb_text_contains(name, "?")) {
        return TDB_FAIL_DESCRIPTION(reader,
                                    "formulas have no `?`. Write if(condition, then, else)");
    }
    TDB_TRY(tdb_description_keep(reader, tdb_text_trim(name), &rule->name));
    return tdb_description_parse(reader, rest, &rule->value);
}
