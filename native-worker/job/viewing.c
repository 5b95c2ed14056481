/* Reads the fields and the tile of a candidate. */
#include "job/viewing.h"

#include "backends/backend.h"

/* A view has only numbers, so a kernel's words are read here. */
void tdb_view_candidate(const tdb_job *job, tdb_text config, tdb_config_view *view) {
    if (job->backend->view != NULL) {
        job->backend->view(job, config.start, view);
        return;
    }
    tdb_describe_config(&job->library->explaining, NULL, config.start, view);
    while (job->kernel != NULL && config.length > 0 && view->field_count < TDB_MAX_CONFIG_FIELDS) {
        const tdb_config_setting setting = tdb_take_setting(&config);
        const tdb_parameter *parameter = tdb_kernel_parameter(job->kernel, setting.name);
        tdb_config_field *field = &view->fields[view->field_count];
        if (parameter != NULL && parameter->has_words) {
            tdb_text_copy(setting.name, field->name, sizeof field->name);
            view->field_count +=
                tdb_parameter_read(job->kernel, parameter, setting.value, &field->value);
        }
    }
}
