#include "libraries/library_tools.h"

#include <inttypes.h>
#include <stdio.h>

#include "libraries/settings.h"

const tdb_library_tools *tdb_tools_owning(const char *config) {
    size_t position = 0;
    while (tdb_tools_at(position)->owns_config == NULL ||
           !tdb_tools_at(position)->owns_config(config)) {
        position++;
    }
    return tdb_tools_at(position);
}

tdb_status tdb_option_choice(const char *option, const char *text, tdb_choice *choice,
                             tdb_error *error) {
    bool flag = false;
    if (!tdb_text_to_flag(tdb_text_of(text), &flag)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "--%s takes yes or no, or on or off, not '%s'",
                        option, text);
    }
    *choice = flag ? TDB_YES : TDB_NO;
    return TDB_OK;
}

tdb_status tdb_option_number(const char *option, const char *text, uint32_t lowest,
                             uint32_t highest, uint32_t *number, tdb_error *error) {
    uint64_t value = 0;
    if (!tdb_text_to_unsigned(tdb_text_trim(tdb_text_of(text)), 10, &value) || value < lowest ||
        value > highest) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "--%s takes a whole number from %" PRIu32 " to %" PRIu32 ", not '%s'",
                        option, lowest, highest, text);
    }
    *number = (uint32_t)value;
    return TDB_OK;
}

const char *tdb_step_describe(const tdb_answer *answer, const tdb_step *step, char *text,
                              size_t capacity) {
    tdb_buffer sentence = {0};
    const char *kind = tdb_tools_find(answer->library)->describe_step(step, &sentence);
    tdb_text_copy(tdb_buffer_text(&sentence), text, capacity);
    tdb_buffer_free(&sentence);
    return kind;
}

void tdb_view_settings(tdb_text config, tdb_text names, tdb_config_view *view) {
    view->field_count = 0;
    for (size_t position = 0; config.length > 0 && view->field_count < TDB_MAX_CONFIG_FIELDS;
         position++) {
        const tdb_config_setting setting = tdb_take_setting(&config);
        const tdb_text usual = tdb_text_take_word(&names);
        const tdb_text name = setting.name.length > 0 ? setting.name : usual;
        tdb_config_field *field = &view->fields[view->field_count];
        if (name.length > 0) {
            tdb_text_copy(name, field->name, sizeof field->name);
        } else {
            snprintf(field->name, sizeof field->name, "field%zu", position);
        }
        view->field_count += tdb_text_to_integer(setting.value, &field->value);
    }
}

bool tdb_search_takes_table(const tdb_tuned_search *search, const tdb_table_info *table) {
    const tdb_device *device = search->device;
    return (search->table == NULL || search->table == table) &&
           (device == NULL || (tdb_same(table->arch, device->arch) &&
                               (table->cus == 0 || device->cus == 0 || table->cus == device->cus)));
}

bool tdb_search_takes_problem(const tdb_tuned_search *search, const tdb_problem *problem) {
    const tdb_problem *kind = search->kind;
    return kind == NULL ||
           (kind->operation == problem->operation &&
            tdb_table_type(kind->type) == tdb_table_type(problem->type) &&
            tdb_problem_type_out(kind) == tdb_problem_type_out(problem) &&
            (kind->operation != TDB_GEMM || (kind->gemm.trans_a == problem->gemm.trans_a &&
                                             kind->gemm.trans_b == problem->gemm.trans_b)));
}
