/* A parameter's values, which are whole numbers or words. */
#include "kernel/kernel.h"
#include "workloads/values.h"

const tdb_parameter *tdb_kernel_parameter(const tdb_kernel *kernel, tdb_text name) {
    for (size_t position = 0; position < kernel->parameter_count; position++) {
        if (tdb_text_names(name, kernel->parameters[position].name)) {
            return &kernel->parameters[position];
        }
    }
    return NULL;
}

bool tdb_parameter_declares(const tdb_parameter *parameter, int64_t value) {
    for (size_t position = 0; position < parameter->value_count; position++) {
        if (parameter->values[position] == value) {
            return true;
        }
    }
    return false;
}

bool tdb_parameter_read(const tdb_kernel *kernel, const tdb_parameter *parameter, tdb_text text,
                        int64_t *value) {
    if (!parameter->has_words) {
        return tdb_parse_whole_number(text, value);
    }
    for (size_t position = 0; position < parameter->value_count; position++) {
        if (tdb_text_names(text, kernel->formulas[parameter->values[position]].name)) {
            *value = parameter->values[position];
            return true;
        }
    }
    return false;
}

void tdb_parameter_write(const tdb_kernel *kernel, const tdb_parameter *parameter, int64_t value,
                         tdb_buffer *out) {
    if (parameter->has_words) {
        tdb_buffer_add_string(out, kernel->formulas[value].name);
    } else {
        tdb_buffer_add_integer(out, value);
    }
}

void tdb_kernel_declare(const tdb_kernel *kernel, tdb_buffer *out) {
    for (size_t position = 0; position < kernel->parameter_count; position++) {
        const tdb_parameter *parameter = &kernel->parameters[position];
        tdb_buffer_format(out, "%s%s=", position > 0 ? "," : "", parameter->name);
        tdb_parameter_write(kernel, parameter, parameter->default_value, out);
        for (size_t each = 0; each < parameter->value_count; each++) {
            if (parameter->values[each] != parameter->default_value) {
                tdb_buffer_add_letter(out, '|');
                tdb_parameter_write(kernel, parameter, parameter->values[each], out);
            }
        }
    }
}
