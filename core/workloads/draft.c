/* Sets a problem's types and fields from their names and texts. */
#include "workloads/draft.h"

#include "model/blas.h"
#include "workloads/primitives.h"
#include "workloads/values.h"

static const char *const type_slots[] = {"type dtype datatype t a_type precision",
                                         "type_b b_type type2",
                                         "out out_type out_datatype out_dtype"};

void tdb_draft_init(tdb_draft *draft, tdb_operation operation) {
    tdb_problem_init(&draft->problem, operation, TDB_TYPE_UNSET);
    draft->given = 0;
}

tdb_status tdb_draft_start(tdb_draft *draft, tdb_text name, tdb_error *error) {
    tdb_operation operation = TDB_PRIMITIVE;
    const bool is_named = tdb_operation_parse(name, &operation);
    tdb_draft_init(draft, operation);
    return is_named || tdb_primitive_init(&draft->problem, name)
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "'%.*s' is no algorithm's name", TDB_SHOWN(name));
}

uint64_t tdb_slot_fields(tdb_operation operation, size_t slot) {
    if (slot < TDB_SLOT_SHORTHANDS) {
        return (uint64_t)1 << slot;
    }

    const tdb_operation_info *info = tdb_operation_describe(operation);
    uint64_t fields = 0;
    for (size_t position = 0; position < info->field_count; position++) {
        const bool is_set = tdb_text_names(tdb_text_of(info->fields[position].name),
                                           info->shorthands[slot - TDB_SLOT_SHORTHANDS].fields);
        fields |= (uint64_t)is_set << position;
    }
    return fields;
}

static size_t find_field(const tdb_operation_info *info, size_t first, size_t end, tdb_text name) {
    for (size_t slot = first; slot < end; slot++) {
        if (tdb_text_names(name, info->fields[slot].name) ||
            tdb_text_names(name, tdb_field_aliases(&info->fields[slot]))) {
            return slot;
        }
    }
    return TDB_NO_SLOT;
}

size_t tdb_option_slot(tdb_operation operation, tdb_text name) {
    const tdb_operation_info *info = tdb_operation_describe(operation);
    return find_field(info, info->field_count, tdb_named_field_count(info), name);
}

size_t tdb_slot_find(tdb_operation operation, tdb_text name) {
    const tdb_operation_info *info = tdb_operation_describe(operation);
    for (size_t slot = 0; slot < info->field_count; slot++) {
        if (tdb_text_is(name, info->fields[slot].name)) {
            return slot;
        }
    }
    /* Only its case or its underscore tells the scale of D from `scaled`. */
    const bool is_scale_of_d =
        tdb_text_is(name, "scaleD") || tdb_text_is(name, "ScaleD") || tdb_text_is(name, "scale_d");
    const size_t field = is_scale_of_d ? TDB_NO_SLOT : find_field(info, 0, info->field_count, name);
    if (field != TDB_NO_SLOT) {
        return field;
    }
    /* Only its underscore tells the type of D from `dtype`. */
    if (name.length > 1 && name.start[1] == '_' && tdb_text_names(name, "d_type")) {
        return TDB_SLOT_TYPE_OUT;
    }
    for (size_t position = 0; position < TDB_COUNT(type_slots); position++) {
        if (tdb_text_names(name, type_slots[position])) {
            return TDB_SLOT_TYPE + position;
        }
    }
    for (size_t position = 0; info->shorthands != NULL && info->shorthands[position].names != NULL;
         position++) {
        if (tdb_text_names(name, info->shorthands[position].names)) {
            return TDB_SLOT_SHORTHANDS + position;
        }
    }
    return tdb_option_slot(operation, name);
}

static tdb_status fail_repeated(const char *name, tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_INPUT, "%s is given twice, with different values", name);
}

static tdb_status set_field(tdb_draft *draft, size_t slot, tdb_text text, tdb_error *error) {
    const tdb_field *field = &tdb_operation_describe(draft->problem.operation)->fields[slot];
    int64_t value = 0;
    const bool is_a = field->offset == offsetof(tdb_problem, gemm.trans_a);
    if (draft->problem.operation == TDB_GEMM && tdb_text_names(text, "C") &&
        (is_a || field->offset == offsetof(tdb_problem, gemm.trans_b))) {
        tdb_blas *blas = &draft->problem.gemm.blas;
        *(is_a ? &blas->conjugate_a : &blas->conjugate_b) = 1;
        text = tdb_text_of("T");
    }
    TDB_TRY(tdb_value_parse(field, text, &value, error));
    if (tdb_draft_has(draft, slot) && tdb_field_get(&draft->problem, field) != value) {
        return fail_repeated(field->name, error);
    }
    tdb_field_set(&draft->problem, field, value);
    draft->given |= (uint64_t)1 << slot;
    return TDB_OK;
}

static tdb_status set_type(tdb_draft *draft, size_t slot, tdb_text value, tdb_error *error) {
    tdb_problem *problem = &draft->problem;
    tdb_type *const members[] = {&problem->type, &problem->type_b, &problem->type_out};
    tdb_type *member = members[slot - TDB_SLOT_TYPE];
    tdb_type type = TDB_TYPE_UNSET;
    tdb_type type_b = TDB_TYPE_UNSET;
    const size_t compute = tdb_text_names(value, TDB_XF32_NAMES)
                               ? tdb_option_slot(problem->operation, tdb_text_of("compute"))
                               : TDB_NO_SLOT;
    if (compute != TDB_NO_SLOT) {
        TDB_TRY(set_field(draft, compute, value, error));
        value = tdb_text_of("f32");
    }
    if (!tdb_parse_type_pair(value, &type, &type_b)) {
        return tdb_fail_unknown_type(value, error);
    }
    if (tdb_draft_has(draft, slot) && *member != type) {
        return fail_repeated("the type", error);
    }
    *member = type;
    if (slot == TDB_SLOT_TYPE && type_b != TDB_TYPE_UNSET) {
        problem->type_b = type_b;
    }
    draft->given |= (uint64_t)1 << slot;
    return TDB_OK;
}

/* The first type may bring the second along, after a comma. */
static tdb_status set_item_types(tdb_draft *draft, size_t slot, tdb_text list, tdb_error *error) {
    tdb_problem *problem = &draft->problem;
    for (; list.length > 0; slot++) {
        const tdb_text name = tdb_item_type_take(&list);
        tdb_type type = TDB_TYPE_UNSET;
        int64_t size = 0;
        if (slot > TDB_SLOT_TYPE_B) {
            return TDB_FAIL(error, TDB_ERROR_INPUT,
                            "%s takes at most two types, and none for its output",
                            tdb_problem_operation_name(problem));
        }
        if (!tdb_item_type_parse(name, &type, &size)) {
            return TDB_FAIL(error, TDB_ERROR_INPUT,
                            "'%.*s' is not a type. Use one such as int, int64_t, half or double, "
                            "or struct12 for any other of 12 bytes",
                            TDB_SHOWN(name));
        }
        tdb_type *own_type = slot == TDB_SLOT_TYPE ? &problem->type : &problem->type_b;
        int64_t *own_size =
            slot == TDB_SLOT_TYPE ? &problem->primitive.size : &problem->primitive.size_b;
        if (tdb_draft_has(draft, slot) && (*own_type != type || *own_size != size)) {
            return fail_repeated("the type", error);
        }
        *own_type = type;
        *own_size = size;
        draft->given |= (uint64_t)1 << slot;
    }
    return TDB_OK;
}

tdb_status tdb_draft_set(tdb_draft *draft, size_t slot, tdb_text value, tdb_error *error) {
    if (slot < TDB_SLOT_TYPE) {
        return set_field(draft, slot, value, error);
    }
    if (slot < TDB_SLOT_SHORTHANDS) {
        return tdb_operation_is_primitive(draft->problem.operation)
                   ? set_item_types(draft, slot, value, error)
                   : set_type(draft, slot, value, error);
    }
    const tdb_operation_info *info = tdb_operation_describe(draft->problem.operation);
    /* A pair such as "3,0" would pass for a number with a decimal comma. */
    if (tdb_text_ends_with(value, ",0")) {
        return TDB_FAIL(
            error, TDB_ERROR_INPUT,
            "'%.*s' is given to %s, which takes one value for all axes. Set those one by one",
            TDB_SHOWN(value), info->shorthands[slot - TDB_SLOT_SHORTHANDS].names);
    }
    const uint64_t fields = tdb_slot_fields(draft->problem.operation, slot);
    for (size_t field = 0; field < TDB_MAX_FIELDS; field++) {
        if ((fields >> field & 1) != 0) {
            TDB_TRY(set_field(draft, field, value, error));
        }
    }
    return TDB_OK;
}

tdb_status tdb_draft_finish(tdb_draft *draft, tdb_error *error) {
    tdb_problem *problem = &draft->problem;
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (size_t slot = 0; slot < info->field_count; slot++) {
        const tdb_field *field = &info->fields[slot];
        if (tdb_draft_has(draft, slot)) {
            continue;
        }
        if (tdb_field_is_required(field)) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "the %s has no value for %s", info->name,
                            field->name);
        }
        tdb_field_set(problem, field, tdb_field_default(problem, field));
    }
    if (problem->type == TDB_TYPE_UNSET) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the %s has no type. Give one, as in '%s f16', in a column named type, or "
                        "with --data-type",
                        tdb_problem_operation_name(problem), tdb_problem_operation_name(problem));
    }
    TDB_TRY(tdb_problem_check(problem, error));
    tdb_problem_tidy(problem);
    return TDB_OK;
}
