/* The words, names and formulas within a description's lines. */
#include "kernel/description.h"

tdb_status tdb_description_need_room(const tdb_description *reader, size_t count, size_t limit,
                                     const char *what) {
    return count < limit ? TDB_OK
                         : TDB_FAIL(reader->error, TDB_ERROR_LIMIT,
                                    "there are more than the limit of %zu %s", limit, what);
}

tdb_status tdb_description_keep(const tdb_description *reader, tdb_text text, const char **copy) {
    *copy = tdb_arena_copy(reader->arena, text);
    return *copy ? TDB_OK : TDB_FAIL_MEMORY(reader->error);
}

tdb_status tdb_description_take_name(const tdb_description *reader, tdb_text *rest,
                                     const char **name) {
    *rest = tdb_text_trim(*rest);
    size_t length = 0;
    while (length < rest->length && tdb_is_name_letter(rest->start[length])) {
        length++;
    }
    if (length == 0 || length >= 40 || tdb_is_digit(rest->start[0])) {
        return TDB_FAIL_DESCRIPTION(
            reader, "expected a name of up to 39 letters, digits and underscores at '%.*s'",
            TDB_SHOWN(*rest));
    }
    TDB_TRY(tdb_description_keep(reader, (tdb_text){rest->start, length}, name));
    *rest = tdb_text_trim(tdb_text_from(*rest, length));
    *rest = tdb_text_from(*rest, tdb_text_starts_with(*rest, "="));
    return TDB_OK;
}

const char *tdb_kernel_slot_name(const tdb_kernel *kernel, size_t slot) {
    static const char *const built_in[] = {"cus", "wave_size", "nvidia", "type_bytes",
                                           "type_out_bytes"};
    const tdb_operation_info *info = tdb_operation_describe(kernel->operation);
    if (slot < TDB_SLOT_CUS) {
        return slot < info->field_count ? info->fields[slot].name : NULL;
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

size_t tdb_kernel_find_slot(const tdb_kernel *kernel, tdb_text name) {
    size_t alike = TDB_SLOT_COUNT;
    for (size_t slot = 0; slot < TDB_SLOT_COUNT; slot++) {
        const char *known = tdb_kernel_slot_name(kernel, slot);
        if (known != NULL && tdb_text_is(name, known)) {
            return slot;
        }
        alike =
            known != NULL && alike == TDB_SLOT_COUNT && tdb_text_names(name, known) ? slot : alike;
    }
    return alike;
}

static tdb_status resolve(void *state, tdb_text name, size_t *slot) {
    tdb_description *reader = state;
    *slot = tdb_kernel_find_slot(reader->kernel, name);
    if (*slot == TDB_SLOT_COUNT) {
        return TDB_FAIL_DESCRIPTION(reader, "%.*s is neither a field of %s nor defined above",
                                    TDB_SHOWN(name), tdb_operation_name(reader->kernel->operation));
    }
    reader->kernel->used_fields |= *slot < TDB_MAX_FIELDS ? (uint64_t)1 << *slot : 0;
    return TDB_OK;
}

tdb_status tdb_description_parse(tdb_description *reader, tdb_text text,
                                 tdb_expression *expression) {
    reader->has_formulas = true;
    return tdb_expression_parse(text, resolve, reader, reader->arena, expression, reader->error);
}

tdb_status tdb_description_take_new_name(const tdb_description *reader, tdb_text *rest,
                                         bool is_parameter, const char **name) {
    const char *taken = NULL;
    TDB_TRY(tdb_description_take_name(reader, rest, &taken));
    const size_t slot = tdb_kernel_find_slot(reader->kernel, tdb_text_of(taken));
    if (slot < TDB_SLOT_COUNT &&
        (is_parameter || tdb_same(taken, tdb_kernel_slot_name(reader->kernel, slot)))) {
        return TDB_FAIL_DESCRIPTION(reader, "the name %s is taken", taken);
    }
    *name = taken;
    return TDB_OK;
}

tdb_text tdb_description_take_item(tdb_text *rest) {
    while (rest->length > 0 && (tdb_is_blank(rest->start[0]) || rest->start[0] == ',')) {
        *rest = tdb_text_from(*rest, 1);
    }
    tdb_text item = {rest->start, 0};
    for (int depth = 0; item.length < rest->length; item.length++) {
        const char letter = item.start[item.length];
        if (depth <= 0 && (tdb_is_blank(letter) || letter == ',')) {
            break;
        }
        depth += (letter == '(') - (letter == ')');
    }
    *rest = tdb_text_from(*rest, item.length);
    return item;
}
