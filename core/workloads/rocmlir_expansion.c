/* Expands a configs line into every type, direction, layout and flag that it leaves open. */
#include "workloads/rocmlir_expansion.h"

enum {
    MAX_TYPES = 6
};

static const struct {
    tdb_type types[MAX_TYPES];
    const char *flags; /* each false and then true, the first changing slowest */
} expansions[TDB_OPERATION_COUNT] = {
    [TDB_GEMM] = {{TDB_F32, TDB_F16, TDB_I8}, "transA transB"},
    [TDB_CONV] = {{TDB_F32, TDB_F16, TDB_BF16, TDB_FP8, TDB_I8}, ""},
    [TDB_ATTENTION] = {{TDB_I8, TDB_F32, TDB_F16, TDB_BF16},
                       "transQ transK transV transO causal return_lse scale bias"},
    [TDB_GEMM_GEMM] = {{TDB_F32, TDB_F16, TDB_BF16}, "transA transB transC transO"},
    [TDB_CONV_GEMM] = {{TDB_F32, TDB_F16, TDB_BF16}, "transC transO"},
};

typedef struct {
    tdb_record_sink *sink;
    tdb_record record; /* all but its problem */
} expansion;

static size_t slot_named(const tdb_draft *draft, tdb_text name) {
    return tdb_slot_find(draft->problem.operation, name);
}

static tdb_status emit(const expansion *state, tdb_draft draft) {
    TDB_TRY(tdb_draft_finish(&draft, state->sink->error));
    tdb_record record = state->record;
    record.problem = draft.problem;
    return state->sink->visit(state->sink->state, &record);
}

static tdb_status expand_flags(const expansion *state, tdb_draft draft) {
    const tdb_operation operation = draft.problem.operation;
    const tdb_field *missing[TDB_MAX_FIELDS];
    unsigned count = 0;
    for (tdb_text names = tdb_text_of(expansions[operation].flags); names.length > 0;) {
        const size_t slot = slot_named(&draft, tdb_text_take(&names, ' '));
        if (!tdb_draft_has(&draft, slot)) {
            missing[count++] = &tdb_operation_describe(operation)->fields[slot];
            draft.given |= (uint64_t)1 << slot;
        }
    }
    for (unsigned choice = 0; choice < 1U << count; choice++) {
        for (unsigned position = 0; position < count; position++) {
            tdb_field_set(&draft.problem, missing[position], choice >> (count - 1 - position) & 1);
        }
        TDB_TRY(emit(state, draft));
    }
    return TDB_OK;
}

static tdb_status expand_layouts(const expansion *state, const tdb_draft *draft) {
    static const char *const layouts[] = {"NHWC", "NCHW"};
    const uint64_t slots = tdb_slot_fields(TDB_CONV, slot_named(draft, tdb_text_of("layout")));
    const uint64_t missing = slots & ~draft->given;
    for (size_t layout = 0; layout < (missing != 0 ? TDB_COUNT(layouts) : 1); layout++) {
        tdb_draft filled = *draft;
        for (size_t slot = 0; slot < TDB_MAX_FIELDS; slot++) {
            if ((missing >> slot & 1) != 0) {
                TDB_TRY(
                    tdb_draft_set(&filled, slot, tdb_text_of(layouts[layout]), state->sink->error));
            }
        }
        TDB_TRY(emit(state, filled));
    }
    return TDB_OK;
}

static bool runs_attention(tdb_type type, const char *arch) {
    const bool takes_f32 = arch[0] == '\0' || tdb_text_starts_with(tdb_text_of(arch), "gfx9");
    return type == TDB_I8 || type == TDB_F16 || type == TDB_BF16 || (type == TDB_F32 && takes_f32);
}

/* Whether the runner would fill in this combination of type and direction. */
static bool is_filled_in(const tdb_problem *problem, const char *arch) {
    switch (problem->operation) {
    case TDB_GEMM:
        return problem->type != TDB_FP8 ||
               !tdb_text_names(tdb_text_of(arch), "gfx908 gfx90a gfx942 gfx1030 gfx1101");
    case TDB_CONV:
        return problem->conv.direction == TDB_FORWARD ||
               (problem->type != TDB_I8 && !tdb_type_is_fp8(problem->type));
    case TDB_ATTENTION:
        return runs_attention(problem->type, arch);
    default:
        return true;
    }
}

/* `whole` says that the line itself gave all that is_filled_in looks at. */
static tdb_status expand_types(const expansion *state, tdb_draft draft, bool whole) {
    const tdb_operation operation = draft.problem.operation;
    const tdb_type own[] = {draft.problem.type, TDB_TYPE_UNSET};
    const tdb_type *types = expansions[operation].types;
    if (tdb_draft_has(&draft, TDB_SLOT_TYPE)) {
        types = own;
    } else if (state->sink->types[0] != TDB_TYPE_UNSET) {
        types = state->sink->types;
    }
    for (; *types != TDB_TYPE_UNSET; types++) {
        draft.problem.type = *types;
        if (whole || is_filled_in(&draft.problem, state->sink->arch)) {
            TDB_TRY(operation == TDB_CONV ? expand_layouts(state, &draft)
                                          : expand_flags(state, draft));
        }
    }
    return TDB_OK;
}

tdb_status tdb_rocmlir_configs_expand(const tdb_draft *draft, tdb_text config,
                                      tdb_record_sink *sink) {
    expansion state = {sink, {.order = TDB_ROW_MAJOR, .once = true, .library = "rocmlir"}};
    char storage[TDB_CONFIG_SIZE];
    TDB_TRY(tdb_record_set_config(&state.record, config, storage, sink->error));
    const tdb_problem *problem = &draft->problem;
    const bool has_type = tdb_draft_has(draft, TDB_SLOT_TYPE);
    if (sink->may_drop && has_type && problem->operation == TDB_ATTENTION &&
        !runs_attention(problem->type, sink->arch)) {
        sink->dropped_lines++;
        return TDB_OK;
    }
    const size_t direction = slot_named(draft, tdb_text_of("direction"));
    if (direction == TDB_NO_SLOT || tdb_draft_has(draft, direction)) {
        return expand_types(&state, *draft, has_type);
    }
    tdb_draft filled = *draft;
    filled.given |= (uint64_t)1 << direction;
    for (int64_t choice = TDB_FORWARD; choice <= TDB_BACKWARD_WEIGHT; choice++) {
        filled.problem.conv.direction = choice;
        TDB_TRY(expand_types(&state, filled, false));
    }
    return TDB_OK;
}
