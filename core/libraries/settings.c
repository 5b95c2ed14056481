/* Reads and writes the settings of a name=value config. */
#include "libraries/settings.h"

#include <stdio.h>

tdb_config_setting tdb_take_setting(tdb_text *config) {
    tdb_config_setting setting = {tdb_text_of(""), tdb_text_take(config, ',')};
    if (tdb_text_contains(setting.value, "=")) {
        setting.name = tdb_text_trim(tdb_text_take(&setting.value, '='));
    }
    setting.value = tdb_text_trim(setting.value);
    return setting;
}

tdb_text tdb_find_setting(tdb_text config, tdb_text name) {
    char wanted[64];
    tdb_text_copy(name, wanted, sizeof wanted);
    while (config.length > 0) {
        const tdb_config_setting setting = tdb_take_setting(&config);
        if (tdb_text_names(setting.name, wanted)) {
            return setting.value;
        }
    }
    return (tdb_text){0};
}

void tdb_add_setting(tdb_buffer *config, tdb_text name, tdb_text value) {
    tdb_buffer_add_string(config, config->size > 0 ? "," : "");
    tdb_buffer_add_text(config, name);
    tdb_buffer_add_letter(config, '=');
    tdb_buffer_add_text(config, value);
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
