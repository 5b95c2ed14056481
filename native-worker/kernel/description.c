/* Reads a .kernel file. */
#include "kernel/description.h"

#include "kernel/source.h"
#include "support/hash.h"
#include "support/lines.h"
#include "support/names.h"
#include "workloads/primitives.h"
#include "workloads/values.h"

static tdb_status read_name(tdb_description *reader, tdb_text rest, int variant) {
    (void)variant;
    return tdb_description_keep(reader, tdb_text_trim(rest), &reader->kernel->name);
}

static tdb_status read_operation(tdb_description *reader, tdb_text rest, int variant) {
    (void)variant;
    if (reader->has_formulas) {
        return TDB_FAIL_DESCRIPTION(reader, "`operation` must come before the first formula");
    }
    const tdb_text name = tdb_text_trim(rest);
    reader->kernel->operation = TDB_PRIMITIVE;
    return tdb_text_names(name, tdb_operation_name(TDB_PRIMITIVE)) ||
                   tdb_operation_parse(name, &reader->kernel->operation)
               ? TDB_OK
               : TDB_FAIL_DESCRIPTION(reader,
                                      "'%.*s' is no operation. `tunedb problems` lists them",
                                      TDB_SHOWN(name));
}

static tdb_status read_types(tdb_description *reader, tdb_text rest, int variant) {
    (void)variant;
    for (tdb_text name = tdb_description_take_item(&rest); name.length > 0;
         name = tdb_description_take_item(&rest)) {
        tdb_type type = TDB_TYPE_UNSET;
        int64_t size = 0;
        if (!tdb_item_type_parse(name, &type, &size) || type == TDB_TYPE_UNSET) {
            return tdb_fail_unknown_type(name, reader->error);
        }
        reader->kernel->types |= 1U << type;
    }
    return TDB_OK;
}

static tdb_status read_shape(tdb_description *reader, tdb_text rest, int is_grid) {
    tdb_expression *sizes = is_grid ? reader->kernel->grid : reader->kernel->block;
    for (size_t axis = 0; axis == 0 || rest.length > 0; axis++) {
        size_t length = 0;
        for (int depth = 0; length < rest.length && (depth > 0 || rest.start[length] != ',');
             length++) {
            depth += (rest.start[length] == '(') - (rest.start[length] == ')');
        }
        TDB_TRY(tdb_description_need_room(reader, axis, 3, "dimensions"));
        TDB_TRY(tdb_description_parse(reader, (tdb_text){rest.start, length}, &sizes[axis]));
        rest = tdb_text_from(rest, length + (length < rest.length));
    }
    return TDB_OK;
}

static tdb_status read_amount(tdb_description *reader, tdb_text rest, int offset) {
    return tdb_description_parse(reader, rest,
                                 (tdb_expression *)(void *)((char *)reader->kernel + offset));
}

static tdb_status pass_argument(const tdb_description *reader, size_t position,
                                tdb_program *program) {
    TDB_TRY(
        tdb_description_need_room(reader, program->argument_count, TDB_MAX_ARGUMENTS, "arguments"));
    program->arguments[program->argument_count++] = (uint8_t)position;
    return TDB_OK;
}

static tdb_status read_argument(tdb_description *reader, tdb_text rest, int kind) {
    tdb_kernel *kernel = reader->kernel;
    TDB_TRY(pass_argument(reader, kernel->argument_count, &kernel->tuned));
    tdb_kernel_argument *argument = &kernel->arguments[kernel->argument_count++];
    argument->kind = (tdb_argument_kind)kind;
    TDB_TRY(tdb_description_take_name(reader, &rest, &argument->name));
    tdb_text word = tdb_text_take_word(&rest);
    argument->cleared = tdb_text_names(word, "cleared") &&
                        (kind == TDB_ARGUMENT_OUTPUT || kind == TDB_ARGUMENT_SCRATCH);
    word = argument->cleared ? tdb_text_take_word(&rest) : word;
    argument->element = tdb_element_parse(word);
    const char *allowed = kind == TDB_ARGUMENT_VALUE ? "i32 i64 f32 f64"
                                                     : "type type_out f16 bf16 f32 f64 i8 i32 i64";
    if (!tdb_text_names(word, allowed)) {
        return TDB_FAIL_DESCRIPTION(reader, "'%.*s' is none of the types that it can have: %s",
                                    TDB_SHOWN(word), allowed);
    }
    return tdb_description_parse(reader, rest, &argument->amount);
}

/* The name of one of the kernel's arguments, or else a formula that is passed as an i32. */
static tdb_status read_reference_argument(tdb_description *reader, tdb_text word) {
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
    return tdb_description_parse(reader, word, &argument->amount);
}

static tdb_status read_program(tdb_description *reader, tdb_text rest, int is_reference) {
    tdb_program *program = is_reference ? &reader->kernel->reference : &reader->kernel->tuned;
    const char *file = NULL;
    if (program->entry != NULL) {
        return TDB_FAIL_DESCRIPTION(reader, "there is such a line above already");
    }
    TDB_TRY(tdb_description_keep(reader, tdb_text_take_word(&rest), &file));
    TDB_TRY(tdb_description_take_name(reader, &rest, &program->entry));
    TDB_TRY(tdb_source_read(reader->host, reader->path, file, reader->arena, &program->source,
                            reader->error));
    tdb_buffer_add_string(&reader->hashed, is_reference ? "" : program->source);
    for (tdb_text word = tdb_description_take_item(&rest); word.length > 0;
         word = tdb_description_take_item(&rest)) {
        TDB_TRY(is_reference ? read_reference_argument(reader, word)
                             : TDB_FAIL_DESCRIPTION(
                                   reader, "`source` takes a file and a function, and no more"));
    }
    return TDB_OK;
}

static tdb_status read_earlier_hashes(tdb_description *reader, tdb_text rest, int variant) {
    (void)variant;
    tdb_kernel *kernel = reader->kernel;
    for (tdb_text hash = tdb_description_take_item(&rest); hash.length > 0;
         hash = tdb_description_take_item(&rest)) {
        uint64_t number = 0;
        if (hash.length != 16 || !tdb_text_to_unsigned(hash, 16, &number)) {
            return TDB_FAIL_DESCRIPTION(
                reader, "`continues` takes a KernelHash of 16 hexadecimal digits, not '%.*s'",
                TDB_SHOWN(hash));
        }
        TDB_TRY(tdb_description_need_room(reader, kernel->earlier_hash_count,
                                          TDB_MAX_EARLIER_HASHES, "earlier hashes"));
        TDB_TRY(tdb_description_keep(reader, hash,
                                     &kernel->earlier_hashes[kernel->earlier_hash_count++]));
    }
    return TDB_OK;
}

/* Lines that only shape the search are not hashed, so that a space can grow over old results. */
static const struct {
    const char *keyword;
    tdb_status (*read)(tdb_description *reader, tdb_text rest, int variant);
    int variant;
    bool hashed;
} kinds_of_line[] = {
    {"name", read_name, 0, false},
    {"source", read_program, false, true},
    {"continues", read_earlier_hashes, 0, false},
    {"operation", read_operation, 0, false},
    {"types", read_types, 0, false},
    {"parameter", tdb_description_read_parameter, 0, false},
    {"let", tdb_description_read_formula, false, true},
    {"define", tdb_description_read_formula, true, true},
    {"require", tdb_description_read_rule, true, false},
    {"prefer", tdb_description_read_rule, false, false},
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
    tdb_description *reader = state;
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
    return TDB_FAIL_DESCRIPTION(
        reader,
        "'%.*s' starts no line of a kernel's description, as source, parameter, block and "
        "grid do. --kernel takes the description, which names the HIP source",
        TDB_SHOWN(keyword));
}

/* A parameter's macro is its name in capitals. */
static tdb_status find_macros(const tdb_description *reader, tdb_program *program) {
    const tdb_kernel *kernel = reader->kernel;
    for (size_t slot = TDB_SLOT_PARAMETERS; program->entry && slot < TDB_SLOT_COUNT; slot++) {
        const bool is_parameter = slot < TDB_SLOT_FORMULAS;
        if (tdb_kernel_slot_name(kernel, slot) == NULL ||
            (!is_parameter && !kernel->formulas[slot - TDB_SLOT_FORMULAS].is_macro)) {
            continue;
        }
        char name[40];
        tdb_text_copy(tdb_text_of(tdb_kernel_slot_name(kernel, slot)), name, sizeof name);
        for (char *letter = name; is_parameter && *letter != '\0'; letter++) {
            *letter = tdb_upper(*letter);
        }
        if (tdb_source_mentions(program->source, name)) {
            tdb_macro *macro = &program->macros[program->macro_count++];
            macro->slot = slot;
            TDB_TRY(tdb_description_keep(reader, tdb_text_of(name), &macro->name));
        }
    }
    return TDB_OK;
}

static tdb_status read_description(tdb_description *reader) {
    tdb_kernel *kernel = reader->kernel;
    tdb_text file = tdb_text_of(tdb_path_name(reader->path));
    TDB_TRY(tdb_description_keep(reader, tdb_text_take(&file, '.'), &kernel->name));
    TDB_TRY(tdb_description_enter_truth(reader));
    TDB_TRY(tdb_read_lines(reader->host, reader->path, read_line, reader, reader->error));
    if (kernel->parameter_count == 0) {
        return TDB_FAIL_DESCRIPTION(
            reader, "the description has no `parameter`, so there is nothing to tune");
    }
    TDB_TRY(tdb_buffer_status(&reader->hashed, reader->error));
    kernel->hash = tdb_hash(tdb_buffer_string(&reader->hashed), reader->hashed.size);
    TDB_TRY(find_macros(reader, &kernel->tuned));
    return find_macros(reader, &kernel->reference);
}

tdb_status tdb_kernel_load(const tdb_host *host, const char *path, tdb_arena *arena,
                           const tdb_kernel **kernel, tdb_error *error) {
    tdb_description reader = {
        host, path, arena, error, TDB_NEW(arena, tdb_kernel, 1), .point_count = 1};
    const tdb_status status = reader.kernel ? read_description(&reader) : TDB_FAIL_MEMORY(error);
    tdb_buffer_free(&reader.hashed);
    *kernel = reader.kernel;
    return tdb_blame(status, error, path, 0);
}
