/* Works out a kernel's values and launch for one config and problem. */
#include "kernel/instance.h"

#include "model/problem.h"

enum {
    MAX_NVIDIA_BLOCK_DEPTH = 64,
    MAX_BLOCK_THREADS = 1024,
    MAX_OUTER_GRID_SIZE = 65535,
};

int64_t tdb_instance_value(const tdb_instance *instance, tdb_expression expression,
                           int64_t fallback) {
    return tdb_expression_value(expression, instance->values, fallback);
}

static void evaluate(tdb_instance *instance) {
    const tdb_kernel *kernel = instance->kernel;
    for (size_t position = 0; position < kernel->formula_count; position++) {
        instance->values[TDB_SLOT_FORMULAS + position] =
            tdb_instance_value(instance, kernel->formulas[position].value, 0);
    }
}

void tdb_instance_take_defaults(tdb_instance *instance) {
    const tdb_kernel *kernel = instance->kernel;
    for (size_t position = 0; position < kernel->parameter_count; position++) {
        instance->values[TDB_SLOT_PARAMETERS + position] =
            kernel->parameters[position].default_value;
    }
    evaluate(instance);
}

void tdb_instance_init(tdb_instance *instance, const tdb_kernel *kernel, const tdb_device *device,
                       const tdb_problem *problem) {
    *instance = (tdb_instance){kernel, device, problem, {0}, 0};
    int64_t *values = instance->values;
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (size_t position = 0; position < info->field_count; position++) {
        values[position] = tdb_field_get(problem, &info->fields[position]);
    }
    values[TDB_SLOT_CUS] = tdb_device_likely_cus(device);
    values[TDB_SLOT_WAVE_SIZE] = device->facts->wave_size;
    values[TDB_SLOT_NVIDIA] = device->facts->family == TDB_FAMILY_NVIDIA;
    values[TDB_SLOT_TYPE_BYTES] = tdb_operation_is_primitive(problem->operation)
                                      ? tdb_item_bytes(problem, false)
                                      : tdb_type_bytes(problem->type);
    values[TDB_SLOT_TYPE_OUT_BYTES] =
        tdb_element_bytes(tdb_element_in(TDB_ELEMENT_OF_OUTPUT, problem));
    tdb_instance_take_defaults(instance);
}

static tdb_text take_token(tdb_text *rest) {
    static const char separators[] = " \t,;=\"";
    while (rest->length > 0 && strchr(separators, rest->start[0]) != NULL) {
        *rest = tdb_text_from(*rest, 1);
    }
    tdb_text token = {rest->start, 0};
    while (token.length < rest->length && strchr(separators, token.start[token.length]) == NULL) {
        token.length++;
    }
    *rest = tdb_text_from(*rest, token.length);
    return token;
}

tdb_status tdb_instance_read_config(tdb_instance *instance, tdb_text config, tdb_error *error) {
    const tdb_kernel *kernel = instance->kernel;
    instance->given = 0;
    for (tdb_text name = take_token(&config); name.length > 0; name = take_token(&config)) {
        const tdb_parameter *parameter = tdb_kernel_parameter(kernel, name);
        if (parameter == NULL) {
            return TDB_FAIL(error, TDB_ERROR_INPUT,
                            "kernel %s has no parameter '%.*s'. A config is written %s=VALUE,...",
                            kernel->name, TDB_SHOWN(name), kernel->parameters[0].name);
        }
        const size_t position = (size_t)(parameter - kernel->parameters);
        const tdb_text value = take_token(&config);
        if (!tdb_parameter_read(kernel, parameter, value,
                                &instance->values[TDB_SLOT_PARAMETERS + position])) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "%.*s must be %s, not '%.*s'", TDB_SHOWN(name),
                            parameter->has_words ? "one of its declared words" : "a whole number",
                            TDB_SHOWN(value));
        }
        if ((instance->given >> position & 1) != 0) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "%.*s is given twice", TDB_SHOWN(name));
        }
        instance->given |= 1U << position;
    }
    evaluate(instance);
    return TDB_OK;
}

void tdb_instance_write_setting(const tdb_instance *instance, size_t position, tdb_buffer *out) {
    const tdb_parameter *parameter = &instance->kernel->parameters[position];
    tdb_buffer_format(out, "%s=", parameter->name);
    tdb_parameter_write(instance->kernel, parameter,
                        instance->values[TDB_SLOT_PARAMETERS + position], out);
}

void tdb_instance_write_config(const tdb_instance *instance, tdb_buffer *out) {
    for (size_t position = 0; position < instance->kernel->parameter_count; position++) {
        tdb_buffer_add_string(out, position > 0 ? "," : "");
        tdb_instance_write_setting(instance, position, out);
    }
}

size_t tdb_instance_find_undeclared(const tdb_instance *instance) {
    const tdb_kernel *kernel = instance->kernel;
    size_t position = 0;
    while (position < kernel->parameter_count &&
           tdb_parameter_declares(&kernel->parameters[position],
                                  instance->values[TDB_SLOT_PARAMETERS + position])) {
        position++;
    }
    return position;
}

static bool arguments_fit(const tdb_instance *instance) {
    for (size_t position = 0; position < instance->kernel->argument_count; position++) {
        const tdb_kernel_argument *argument = &instance->kernel->arguments[position];
        const int64_t amount = tdb_instance_value(instance, argument->amount, 0);
        const bool fits = argument->kind != TDB_ARGUMENT_VALUE
                              ? amount >= 0 && amount <= TDB_MAX_SIZE
                          : argument->element == TDB_ELEMENT_I32 ? amount == (int32_t)amount
                                                                 : amount != TDB_UNDEFINED;
        if (!fits) {
            return false;
        }
    }
    return true;
}

static const char *launch_fault(const tdb_instance *instance) {
    const tdb_kernel *kernel = instance->kernel;
    const tdb_arch *facts = instance->device->facts;
    int64_t threads = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        const int64_t block = tdb_instance_value(instance, kernel->block[axis], 1);
        const int64_t grid = tdb_instance_value(instance, kernel->grid[axis], 1);
        const bool is_too_deep =
            facts->family == TDB_FAMILY_NVIDIA && axis == 2 && block > MAX_NVIDIA_BLOCK_DEPTH;
        if (block < 1 || block > MAX_BLOCK_THREADS / threads || is_too_deep) {
            return "workgroup-size";
        }
        threads *= block;
        /* HIP counts an axis in threads, and in 32 bits. */
        const int64_t most = facts->family == TDB_FAMILY_NVIDIA ? INT32_MAX : UINT32_MAX / block;
        if (grid < 1 || grid > (axis == 0 ? most : MAX_OUTER_GRID_SIZE)) {
            return "grid-size";
        }
    }
    const int64_t shared = tdb_instance_value(instance, kernel->shared, 0);
    if (shared < 0 || shared > facts->lds_bytes_per_workgroup) {
        return "lds";
    }
    return arguments_fit(instance) ? NULL : "argument-range";
}

const char *tdb_instance_fault(const tdb_instance *instance, bool searching) {
    const tdb_kernel *kernel = instance->kernel;
    if (!searching && tdb_instance_find_undeclared(instance) < kernel->parameter_count) {
        return TDB_UNDECLARED_RULE;
    }
    for (const tdb_formula *rule = kernel->rules; rule < kernel->rules + kernel->rule_count;
         rule++) {
        const int64_t holds =
            rule->is_required || searching ? tdb_instance_value(instance, rule->value, 1) : 1;
        if (holds == 0 || holds == TDB_UNDEFINED) {
            return rule->name;
        }
    }
    return launch_fault(instance);
}

tdb_launch tdb_instance_launch(const tdb_instance *instance) {
    const tdb_kernel *kernel = instance->kernel;
    tdb_launch launch = {.shared_bytes = (unsigned)tdb_instance_value(instance, kernel->shared, 0)};
    for (size_t axis = 0; axis < 3; axis++) {
        launch.grid[axis] = (unsigned)tdb_instance_value(instance, kernel->grid[axis], 1);
        launch.block[axis] = (unsigned)tdb_instance_value(instance, kernel->block[axis], 1);
    }
    return launch;
}

void tdb_instance_write_macros(const tdb_instance *instance, const tdb_program *program,
                               tdb_buffer *out) {
    const char *type = tdb_type_name(instance->problem->type);
    tdb_buffer_format(out,
                      "#define TDB_TYPE tdb_%s\n#define TDB_TYPE_OUT tdb_%s\n#define TDB_TYPE_",
                      type, tdb_type_name(tdb_problem_type_out(instance->problem)));
    for (; *type != '\0'; type++) {
        tdb_buffer_add_letter(out, tdb_upper(*type));
    }
    tdb_buffer_add_string(out, " 1\n");
    for (size_t position = 0; position < program->macro_count; position++) {
        const size_t slot = program->macros[position].slot;
        tdb_buffer_format(out, "#define %s ", program->macros[position].name);
        if (slot < TDB_SLOT_FORMULAS) {
            tdb_parameter_write(instance->kernel,
                                &instance->kernel->parameters[slot - TDB_SLOT_PARAMETERS],
                                instance->values[slot], out);
        } else {
            tdb_buffer_add_integer(out, instance->values[slot]);
        }
        tdb_buffer_add_letter(out, '\n');
    }
}

/* Steps to the next combination of values; false after the last. */
static bool advance(const tdb_kernel *kernel, size_t *choices) {
    for (size_t left = kernel->parameter_count; left > 0; left--) {
        if (++choices[left - 1] < kernel->parameters[left - 1].value_count) {
            return true;
        }
        choices[left - 1] = 0;
    }
    return false;
}

tdb_status tdb_instance_enumerate(tdb_instance *instance, tdb_space *space, tdb_error *error) {
    const tdb_kernel *kernel = instance->kernel;
    size_t choices[TDB_MAX_PARAMETERS] = {0};
    tdb_buffer text = {0};
    tdb_status status = TDB_OK;
    for (bool more = true; more && status == TDB_OK; more = advance(kernel, choices)) {
        for (size_t position = 0; position < kernel->parameter_count; position++) {
            instance->values[TDB_SLOT_PARAMETERS + position] =
                kernel->parameters[position].values[choices[position]];
        }
        evaluate(instance);
        const char *fault = tdb_instance_fault(instance, true);
        if (fault != NULL) {
            status = tdb_tally_add(&space->removed, fault, 1, error);
            continue;
        }
        tdb_buffer_truncate(&text, 0);
        tdb_instance_write_config(instance, &text);
        status = text.failed ? TDB_FAIL_MEMORY(error)
                             : tdb_space_add(space, tdb_buffer_text(&text), error);
    }
    tdb_buffer_free(&text);
    return status;
}
