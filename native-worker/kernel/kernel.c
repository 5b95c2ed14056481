/* Finds and loads a kernel, and says which problems it takes. */
#include "kernel/kernel.h"

#include "kernel/source.h"
#include "support/buffer.h"

static const struct {
    const char *name;
    int64_t bytes;
} elements[TDB_ELEMENT_COUNT + 1] = {
    {"f32", 4}, {"f16", 2}, {"bf16", 2}, {"f64", 8},      {"i8", 1},
    {"i32", 4}, {"i64", 8}, {"type", 0}, {"type_out", 0}, {"", 1},
};

tdb_element tdb_element_parse(tdb_text name) {
    const tdb_type type = tdb_type_parse(name);
    name = type != TDB_TYPE_UNSET ? tdb_text_of(tdb_type_name(type)) : name;
    tdb_element element = 0;
    while (element < TDB_ELEMENT_COUNT && !tdb_text_names(name, elements[element].name)) {
        element++;
    }
    return element;
}

tdb_element tdb_element_in(tdb_element element, const tdb_problem *problem) {
    if (element < TDB_ELEMENT_OF_INPUT) {
        return element;
    }
    const tdb_type type =
        element == TDB_ELEMENT_OF_INPUT ? problem->type : tdb_problem_type_out(problem);
    return tdb_element_parse(tdb_text_of(tdb_type_name(type)));
}

int64_t tdb_element_bytes(tdb_element element) {
    return elements[element].bytes;
}

const char *tdb_kernel_find_built_in(const tdb_host *host, const char *name, tdb_arena *arena) {
    tdb_buffer file = {0};
    tdb_buffer_format(&file, "%s.kernel", name);
    const char *built_in =
        strchr(name, '/') ? NULL : tdb_built_in_file(host, tdb_buffer_string(&file), arena);
    tdb_buffer_free(&file);
    return built_in;
}

const char *tdb_kernel_find(const tdb_host *host, const char *name, tdb_arena *arena) {
    const char *built_in = tdb_kernel_find_built_in(host, name, arena);
    if (built_in != NULL) {
        return built_in;
    }
    return host->inspect(host->context, name) == TDB_PATH_FILE ? name : NULL;
}

tdb_status tdb_kernel_check_runnable(const tdb_kernel *kernel, tdb_error *error) {
    bool has_output = false;
    for (size_t position = 0; position < kernel->reference.argument_count; position++) {
        has_output |=
            kernel->arguments[kernel->reference.arguments[position]].kind == TDB_ARGUMENT_OUTPUT;
    }
    const struct {
        bool present;
        const char *line;
    } needs[] = {
        {kernel->tuned.entry != NULL, "`source FILE FUNCTION`"},
        {kernel->block[0].length > 0, "`block THREADS`"},
        {kernel->grid[0].length > 0, "`grid BLOCKS`"},
        {has_output, "`reference FILE FUNCTION ARGUMENTS` that is passed an `output`"},
    };
    for (size_t position = 0; position < TDB_COUNT(needs); position++) {
        if (!needs[position].present) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "to be run, kernel %s needs a line %s",
                            kernel->name, needs[position].line);
        }
    }
    return TDB_OK;
}

static tdb_status check_fields(const tdb_kernel *kernel, const tdb_problem *problem,
                               tdb_error *error) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (size_t position = 0; position < info->field_count; position++) {
        const tdb_field *field = &info->fields[position];
        if ((kernel->used_fields >> position & 1) == 0 && !tdb_field_is_required(field) &&
            tdb_field_get(problem, field) != tdb_field_default(problem, field)) {
            return TDB_FAIL(error, TDB_ERROR_INPUT,
                            "kernel %s does not read %s, and would compute another problem",
                            kernel->name, field->name);
        }
    }
    return TDB_OK;
}

tdb_status tdb_kernel_check_problem(const tdb_kernel *kernel, const tdb_problem *problem,
                                    tdb_error *error) {
    if (problem->operation != kernel->operation) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "kernel %s computes %s only. Name another with --kernel, or use "
                        "another --backend",
                        kernel->name, tdb_operation_name(kernel->operation));
    }
    const bool compiled = kernel->tuned.entry != NULL;
    const bool has_elements = tdb_element_in(TDB_ELEMENT_OF_INPUT, problem) < TDB_ELEMENT_COUNT &&
                              tdb_element_in(TDB_ELEMENT_OF_OUTPUT, problem) < TDB_ELEMENT_COUNT &&
                              tdb_problem_type_b(problem) == problem->type;
    if ((kernel->types != 0 && (kernel->types >> problem->type & 1) == 0) ||
        (compiled && !has_elements)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "kernel %s does not take these types",
                        kernel->name);
    }
    return compiled ? check_fields(kernel, problem, error) : TDB_OK;
}
