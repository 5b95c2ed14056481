/* Reads a .kernel file. */
#include <inttypes.h>
#include <stdio.h>

#include "kernel/kernel.h"
#include "kernel/source.h"
#include "support/hash.h"
#include "support/lines.h"
#include "support/names.h"
#include "workloads/primitives.h"
#include "workloads/values.h"

typedef struct {
    const tdb_host *host;
    const char *path;
    tdb_arena *arena;
    tdb_error *error;
    tdb_kernel *kernel;
    bool has_formulas;
    int64_t point_count;
    size_t config_bytes; /* of the longest config */
    tdb_buffer hashed;
} description;

#define FAIL(reader, ...) TDB_FAIL((reader)->error, TDB_ERROR_INPUT, __VA_ARGS__)

static tdb_status need_room(const description *reader, size_t count, size_t limit,
                            const char *what) {
    return count < limit ? TDB_OK
                         : TDB_FAIL(reader->error, TDB_ERROR_LIMIT,
                                    "there are more than the limit of %zu %s", limit, what);
}

static tdb_status keep(const description *reader, tdb_text text, const char **copy) {
    *copy = tdb_arena_copy(reader->arena, text);
    return *copy ? TDB_OK : TDB_FAIL_MEMORY(reader->error);
}

/* Takes a C identifier, and any '=' after it. */
static tdb_status take_name(const description *reader, tdb_text *rest, const char **name) {
    *rest = tdb_text_trim(*rest);
    size_t length = 0;
    while (length < rest->length && tdb_is_name_letter(rest->start[length])) {
        length++;
    }
    if (length == 0 || length >= 40 || tdb_is_digit(rest->start[0])) {
        return FAIL(reader, "expected a name of up to 39 letters, digits and underscores at '%.*s'",
                    TDB_SHOWN(*rest));
    }
    TDB_TRY(keep(reader, (tdb_text){rest->start, length}, name));
    *rest = tdb_text_trim(tdb_text_from(*rest, length));
    *rest = tdb_text_from(*rest, tdb_text_starts_with(*rest, "="));
    return TDB_OK;
}

/* NULL for a slot that is not in use. */
static const char *slot_name(const tdb_kernel *kernel, size_t slot) {
    static const char *const built_in[] = {"cus", "wave_size", "nvidia", "type_bytes",
                                           "type_out_bytes"};
    const tdb_operation_info *info = tdb_operation_describe(kernel->operation);
    if (slot < TDB_SLOT_CUS) {
        return slot < info->field_count ? info->fields[slot]->name : NULL;
    }
    if (slot < TDB_SLOT_PARAMETERS) {
        return built_in[slot - TDB_SLOT_CUS];
    }
    if (slot < TDB_SLOT_FORMULAS) {
        return kernel->parameters[slot - TDB_SLOT_PARAMETERS].name;
    }
    return slot - TDB_SLOT_FORMULAS < kernel->formula_count
               ? kernel->formulas[slot - TDB_SLOT_FORMULAS].name
               : NULL;
}

/* The slot with this very name, or else one that is spelled alike; TDB_SLOT_COUNT for none. */
static size_t find_slot(const tdb_kernel *kernel, tdb_text name) {
    size_t alike = TDB_SLOT_COUNT;
    for (size_t slot = 0; slot < TDB_SLOT_COUNT; slot++) {
        const char *known = slot_name(kernel, slot);
        if (known != NULL && tdb_text_is(name, known)) {
            return slot;
        }
        alike =
            known != NULL && alike == TDB_SLOT_COUNT && tdb_text_names(name, known) ? slot : alike;
    }
    return alike;
}

static tdb_status resolve(void *state, tdb_text name, size_t *slot) {
    description *reader = state;
    *slot = find_slot(reader->kernel, name);
    if (*slot == TDB_SLOT_COUNT) {
        return FAIL(reader, "%.*s is neither a field of %s nor defined above", TDB_SHOWN(name),
                    tdb_operation_name(reader->kernel->operation));
    }
    reader->kernel->used_fields |= *slot < TDB_MAX_FIELDS ? 1U << *slot : 0;
    return TDB_OK;
}

static tdb_status parse(description *reader, tdb_text text, tdb_expression *expression) {
    reader->has_formulas = true;
    return tdb_expression_parse(text, resolve, reader, reader->arena, expression, reader->error);
}

/* Configs are read in any letter case, so a parameter's name must differ by more. */
static tdb_status take_new_name(const description *reader, tdb_text *rest, bool is_parameter,
                                const char **name) {
    const char *taken = NULL;
    TDB_TRY(take_name(reader, rest, &taken));
    const size_t slot = find_slot(reader->kernel, tdb_text_of(taken));
    if (slot < TDB_SLOT_COUNT &&
        (is_parameter || tdb_same(taken, slot_name(reader->kernel, slot)))) {
        return FAIL(reader, "the name %s is taken", taken);
    }
    *name = taken;
    return TDB_OK;
}

static tdb_status read_name(description *reader, tdb_text rest, int variant) {
    (void)variant;
    return keep(reader, tdb_text_trim(rest), &reader->kernel->name);
}

static tdb_status read_operation(description *reader, tdb_text rest, int variant) {
    (void)variant;
    if (reader->has_formulas) {
        return FAIL(reader, "`operation` must come before the first formula");
    }
    const tdb_text name = tdb_text_trim(rest);
    reader->kernel->operation = TDB_PRIMITIVE;
    return tdb_text_names(name, tdb_operation_name(TDB_PRIMITIVE)) ||
                   tdb_operation_parse(name, &reader->kernel->operation)
               ? TDB_OK
               : FAIL(reader, "'%.*s' is no operation. `tunedb problems` lists them",
                      TDB_SHOWN(name));
}

/* Words may be separated by commas too. */
static tdb_text take_item(tdb_text *rest) {
    while (rest->length > 0 && (tdb_is_blank(rest->start[0]) || rest->start[0] == ',')) {
        *rest = tdb_text_from(*rest, 1);
    }
    tdb_text item = {rest->start, 0};
    while (item.length < rest->length && !tdb_is_blank(item.start[item.length]) &&
           item.start[item.length] != ',') {
        item.length++;
    }
    *rest = tdb_text_from(*rest, item.length);
    return item;
}

static tdb_status read_types(description *reader, tdb_text rest, int variant) {
    (void)variant;
    for (tdb_text name = take_item(&rest); name.length > 0; name = take_item(&rest)) {
        tdb_type type = TDB_TYPE_UNSET;
        int64_t size = 0;
        if (!tdb_item_type_parse(name, &type, &size) || type == TDB_TYPE_UNSET) {
            return tdb_fail_unknown_type(name, reader->error);
        }
        reader->kernel->types |= 1U << type;
    }
    return TDB_OK;
}

/* A word is a formula too, so that rules can compare a parameter with it. */
static tdb_status enter_word(description *reader, tdb_text word, int64_t *value) {
    tdb_kernel *kernel = reader->kernel;
    const size_t slot = find_slot(kernel, word);
    if (slot >= TDB_SLOT_FORMULAS && slot < TDB_SLOT_COUNT &&
        kernel->formulas[slot - TDB_SLOT_FORMULAS].is_word) {
        *value = (int64_t)(slot - TDB_SLOT_FORMULAS);
        return TDB_OK;
    }
    TDB_TRY(need_room(reader, kernel->formula_count, TDB_MAX_FORMULAS, "formulas and words"));
    tdb_formula *formula = &kernel->formulas[kernel->formula_count];
    char number[24];
    snprintf(number, sizeof number, "%zu", kernel->formula_count);
    TDB_TRY(take_new_name(reader, &word, true, &formula->name));
    formula->is_word = true;
    *value = (int64_t)kernel->formula_count++;
    return tdb_expression_parse(tdb_text_of(number), resolve, reader, reader->arena,
                                &formula->value, reader->error);
}

static tdb_status read_parameter_item(description *reader, tdb_text item, tdb_text *rest,
                                      tdb_parameter *parameter) {
    if (tdb_text_names(item, "tile fine")) {
        parameter->role = tdb_text_names(item, "tile") ? TDB_ROLE_TILE : TDB_ROLE_FINE;
        return TDB_OK;
    }
    const bool is_default = tdb_text_names(item, "default");
    item = is_default ? take_item(rest) : item;
    int64_t value = 0;
    parameter->has_words =
        parameter->value_count == 0 ? tdb_is_identifier(item) : parameter->has_words;
    if (parameter->has_words ? !tdb_is_identifier(item)
                             : !tdb_text_to_integer(item, &value) || value == TDB_UNDEFINED) {
        return FAIL(reader, "expected a %s, `default`, `tile` or `fine`, not '%.*s'",
                    parameter->has_words ? "word" : "whole number", TDB_SHOWN(item));
    }
    TDB_TRY(parameter->has_words ? enter_word(reader, item, &value) : TDB_OK);
    parameter->fallback = is_default || parameter->value_count == 0 ? value : parameter->fallback;
    if (tdb_parameter_declares(parameter, value)) {
        return TDB_OK;
    }
    TDB_TRY(need_room(reader, parameter->value_count, TDB_MAX_VALUES, "values"));
    parameter->values[parameter->value_count++] = value;
    return TDB_OK;
}

static tdb_status read_parameter(description *reader, tdb_text rest, int variant) {
    (void)variant;
    tdb_kernel *kernel = reader->kernel;
    TDB_TRY(need_room(reader, kernel->parameter_count, TDB_MAX_PARAMETERS, "parameters"));
    tdb_parameter *parameter = &kernel->parameters[kernel->parameter_count++];
    TDB_TRY(take_new_name(reader, &rest, true, &parameter->name));
    for (tdb_text item = take_item(&rest); item.length > 0; item = take_item(&rest)) {
        TDB_TRY(read_parameter_item(reader, item, &rest, parameter));
    }
    if (parameter->value_count == 0) {
        return FAIL(reader, "the parameter has no values");
    }
    int digits = 0;
    for (size_t position = 0; position < parameter->value_count; position++) {
        const int64_t value = parameter->values[position];
        const int length = parameter->has_words ? (int)strlen(kernel->formulas[value].name)
                                                : snprintf(NULL, 0, "%" PRId64, value);
        digits = length > digits ? length : digits;
    }
    reader->config_bytes += strlen(parameter->name) + strlen("=,") + (size_t)digits;
    TDB_TRY(need_room(reader, reader->config_bytes - 2, TDB_CONFIG_SIZE - 1, "bytes in a config"));
    reader->point_count *= (int64_t)parameter->value_count;
    return need_room(reader, (size_t)reader->point_count - 1, TDB_MAX_POINTS,
                     "combinations of values");
}

static tdb_status read_formula(description *reader, tdb_text rest, int is_macro) {
    tdb_kernel *kernel = reader->kernel;
    TDB_TRY(need_room(reader, kernel->formula_count, TDB_MAX_FORMULAS, "formulas"));
    tdb_formula *formula = &kernel->formulas[kernel->formula_count];
    formula->strict = is_macro;
    TDB_TRY(take_new_name(reader, &rest, false, &formula->name));
    TDB_TRY(parse(reader, rest, &formula->value));
    kernel->formula_count++;
    return TDB_OK;
}

/* A rule with no name goes by its formula. */
static tdb_status read_rule(description *reader, tdb_text rest, int is_required) {
    tdb_kernel *kernel = reader->kernel;
    TDB_TRY(need_room(reader, kernel->rule_count, TDB_MAX_RULES, "rules"));
    tdb_formula *rule = &kernel->rules[kernel->rule_count++];
    rule->strict = is_required;
    const tdb_text name = tdb_text_contains(rest, ":") ? tdb_text_take(&rest, ':') : rest;
    TDB_TRY(keep(reader, tdb_text_trim(name), &rule->name));
    return parse(reader, rest, &rule->value);
}

static tdb_status read_shape(description *reader, tdb_text rest, int is_grid) {
    tdb_expression *sizes = is_grid ? reader->kernel->grid : reader->kernel->block;
    for (size_t axis = 0; axis == 0 || rest.length > 0; axis++) {
        size_t length = 0;
        for (int depth = 0; length < rest.length && (depth > 0 || rest.start[length] != ',');
             length++) {
            depth += (rest.start[length] == '(') - (rest.start[length] == ')');
        }
        TDB_TRY(need_room(reader, axis, 3, "dimensions"));
        TDB_TRY(parse(reader, (tdb_text){rest.start, length}, &sizes[axis]));
        rest = tdb_text_from(rest, length + (length < rest.length));
    }
    return TDB_OK;
}

static tdb_status read_amount(description *reader, tdb_text rest, int offset) {
    return parse(reader, rest, (tdb_expression *)(void *)((char *)reader->kernel + offset));
}

static tdb_status pass_argument(const description *reader, size_t position, tdb_program *program) {
    TDB_TRY(need_room(reader, program->argument_count, TDB_MAX_ARGUMENTS, "arguments"));
    program->arguments[program->argument_count++] = (uint8_t)position;
    return TDB_OK;
}

static tdb_status read_argument(description *reader, tdb_text rest, int kind) {
    tdb_kernel *kernel = reader->kernel;
    TDB_TRY(pass_argument(reader, kernel->argument_count, &kernel->tuned));
    tdb_kernel_argument *argument = &kernel->arguments[kernel->argument_count++];
    argument->kind = (tdb_argument_kind)kind;
    TDB_TRY(take_name(reader, &rest, &argument->name));
    tdb_text word = tdb_text_take_word(&rest);
    argument->cleared = tdb_text_names(word, "cleared") &&
                        (kind == TDB_ARGUMENT_OUTPUT || kind == TDB_ARGUMENT_SCRATCH);
    word = argument->cleared ? tdb_text_take_word(&rest) : word;
    argument->element = tdb_element_parse(word);
    const char *allowed = kind == TDB_ARGUMENT_VALUE ? "i32 i64 f32 f64"
                                                     : "type type_out f16 bf16 f32 f64 i8 i32 i64";
    if (!tdb_text_names(word, allowed)) {
        return FAIL(reader, "'%.*s' is none of the types that it can have: %s", TDB_SHOWN(word),
                    allowed);
    }
    return parse(reader, rest, &argument->amount);
}

/* The name of one of the kernel's arguments, or else a formula that is passed as an i32. */
static tdb_status read_reference_argument(description *reader, tdb_text word) {
    tdb_kernel *kernel = reader->kernel;
    for (size_t position = 0; position < kernel->argument_count; position++) {
        if (tdb_text_names(word, kernel->arguments[position].name)) {
            return pass_argument(reader, position, &kernel->reference);
        }
    }
    TDB_TRY(pass_argument(reader, kernel->argument_count, &kernel->reference));
    tdb_kernel_argument *argument = &kernel->arguments[kernel->argument_count++];
    *argument =
        (tdb_kernel_argument){.name = "", .kind = TDB_ARGUMENT_VALUE, .element = TDB_ELEMENT_I32};
    return parse(reader, word, &argument->amount);
}

static tdb_status read_program(description *reader, tdb_text rest, int is_reference) {
    tdb_program *program = is_reference ? &reader->kernel->reference : &reader->kernel->tuned;
    const char *file = NULL;
    if (program->entry != NULL) {
        return FAIL(reader, "there is such a line above already");
    }
    TDB_TRY(keep(reader, tdb_text_take_word(&rest), &file));
    TDB_TRY(take_name(reader, &rest, &program->entry));
    TDB_TRY(tdb_source_read(reader->host, reader->path, file, reader->arena, &program->source,
                            reader->error));
    tdb_buffer_add_string(&reader->hashed, is_reference ? "" : program->source);
    for (tdb_text word = take_item(&rest); word.length > 0; word = take_item(&rest)) {
        TDB_TRY(is_reference ? read_reference_argument(reader, word)
                             : FAIL(reader, "`source` takes a file and a function, and no more"));
    }
    return TDB_OK;
}

static tdb_status read_earlier_hashes(description *reader, tdb_text rest, int variant) {
    (void)variant;
    tdb_kernel *kernel = reader->kernel;
    for (tdb_text hash = take_item(&rest); hash.length > 0; hash = take_item(&rest)) {
        uint64_t number = 0;
        if (hash.length != 16 || !tdb_text_to_unsigned(hash, 16, &number)) {
            return FAIL(reader,
                        "`continues` takes a KernelHash of 16 hexadecimal digits, not '%.*s'",
                        TDB_SHOWN(hash));
        }
        TDB_TRY(need_room(reader, kernel->earlier_hash_count, TDB_MAX_EARLIER_HASHES,
                          "earlier hashes"));
        TDB_TRY(keep(reader, hash, &kernel->earlier_hashes[kernel->earlier_hash_count++]));
    }
    return TDB_OK;
}

/* Lines that only shape the search are not hashed, so that a space can grow over old results. */
static const struct {
    const char *keyword;
    tdb_status (*read)(description *reader, tdb_text rest, int variant);
    int variant;
    bool hashed;
} kinds_of_line[] = {
    {"name", read_name, 0, false},
    {"source", read_program, false, true},
    {"continues", read_earlier_hashes, 0, false},
    {"operation", read_operation, 0, false},
    {"types", read_types, 0, false},
    {"parameter", read_parameter, 0, false},
    {"let", read_formula, false, true},
    {"define", read_formula, true, true},
    {"require", read_rule, true, false},
    {"prefer", read_rule, false, false},
    {"occupancy", read_amount, offsetof(tdb_kernel, occupancy), false},
    {"spills", read_amount, offsetof(tdb_kernel, spills), false},
    {"block", read_shape, false, true},
    {"grid", read_shape, true, true},
    {"shared", read_amount, offsetof(tdb_kernel, shared), true},
    {"input", read_argument, TDB_ARGUMENT_INPUT, true},
    {"output", read_argument, TDB_ARGUMENT_OUTPUT, true},
    {"scratch", read_argument, TDB_ARGUMENT_SCRATCH, true},
    {"value", read_argument, TDB_ARGUMENT_VALUE, true},
    {"reference", read_program, true, false},
    {"tolerance", read_amount, offsetof(tdb_kernel, tolerance), false},
};

static tdb_status read_line(void *state, const tdb_line *line) {
    description *reader = state;
    tdb_text whole = line->text;
    tdb_text rest = tdb_text_trim(tdb_text_take(&whole, '#'));
    const tdb_text keyword = tdb_text_take_word(&rest);
    if (keyword.length == 0) {
        return TDB_OK;
    }
    for (size_t kind = 0; kind < TDB_COUNT(kinds_of_line); kind++) {
        if (!tdb_text_names(keyword, kinds_of_line[kind].keyword)) {
            continue;
        }
        for (tdb_text words = rest; kinds_of_line[kind].hashed && words.length > 0;) {
            tdb_buffer_add_text(&reader->hashed, tdb_text_take_word(&words));
        }
        return kinds_of_line[kind].read(reader, rest, kinds_of_line[kind].variant);
    }
    return FAIL(reader,
                "'%.*s' starts no line of a kernel's description, as source, parameter, block and "
                "grid do. --kernel takes the description, which names the HIP source",
                TDB_SHOWN(keyword));
}

/* A parameter's macro is its name in capitals. */
static tdb_status find_macros(const description *reader, tdb_program *program) {
    const tdb_kernel *kernel = reader->kernel;
    for (size_t slot = TDB_SLOT_PARAMETERS; program->entry && slot < TDB_SLOT_COUNT; slot++) {
        const bool is_parameter = slot < TDB_SLOT_FORMULAS;
        if (slot_name(kernel, slot) == NULL ||
            (!is_parameter && !kernel->formulas[slot - TDB_SLOT_FORMULAS].strict)) {
            continue;
        }
        char name[40];
        tdb_text_copy(tdb_text_of(slot_name(kernel, slot)), name, sizeof name);
        for (char *letter = name; is_parameter && *letter != '\0'; letter++) {
            *letter = tdb_upper(*letter);
        }
        if (tdb_source_mentions(program->source, name)) {
            tdb_macro *macro = &program->macros[program->macro_count++];
            macro->slot = slot;
            TDB_TRY(keep(reader, tdb_text_of(name), &macro->name));
        }
    }
    return TDB_OK;
}

static tdb_status read_description(description *reader) {
    tdb_kernel *kernel = reader->kernel;
    tdb_text file = tdb_text_of(tdb_path_name(reader->path));
    TDB_TRY(keep(reader, tdb_text_take(&file, '.'), &kernel->name));
    TDB_TRY(tdb_read_lines(reader->host, reader->path, read_line, reader, reader->error));
    if (kernel->parameter_count == 0) {
        return FAIL(reader, "the description has no `parameter`, so there is nothing to tune");
    }
    TDB_TRY(tdb_buffer_status(&reader->hashed, reader->error));
    kernel->hash = tdb_hash(tdb_buffer_string(&reader->hashed), reader->hashed.size);
    TDB_TRY(find_macros(reader, &kernel->tuned));
    return find_macros(reader, &kernel->reference);
}

tdb_status tdb_kernel_load(const tdb_host *host, const char *path, tdb_arena *arena,
                           const tdb_kernel **kernel, tdb_error *error) {
    description reader = {
        host, path, arena, error, TDB_NEW(arena, tdb_kernel, 1), .point_count = 1};
    const tdb_status status = reader.kernel ? read_description(&reader) : TDB_FAIL_MEMORY(error);
    tdb_buffer_free(&reader.hashed);
    *kernel = reader.kernel;
    return tdb_blame(status, error, path, 0);
}
