/* Checks rocMLIR's lists, and the fallbacks between them. */
#include "libraries/rocmlir/tools/checks.h"

#include <inttypes.h>

#include "libraries/rocmlir/lookup/fallback.h"
#include "libraries/rocmlir/lookup/triton.h"
#include "libraries/rocmlir/lookup/validity.h"
#include "libraries/rocmlir/tools/candidates.h"
#include "libraries/rocmlir/tools/list_draft.h"
#include "libraries/rocmlir/tools/map_probe.h"
#include "libraries/rocmlir/tools/reader.h"

static const tdb_finding_kind wrong_type = {
    "wrong-type-fallback", TDB_SEVERITY_WARNING,
    "Add a key for that operation and type. The search takes any key that is shorter than the "
    "ending it wants.",
    true};
static const tdb_finding_kind useless = {"useless-fallback", TDB_SEVERITY_WARNING,
                                         "Give those archs a list of their own.", true};
static const tdb_finding_kind doubtful = {
    "doubtful-fallback", TDB_SEVERITY_NOTE,
    "Fallback goes by the spelling of keys. Tune those archs, and give them a list of their own.",
    true};
static const tdb_finding_kind no_list = {
    "no-list", TDB_SEVERITY_NOTE, "Add keys for the operation, or tune it with the full space.",
    true};
static const tdb_finding_kind unreachable = {
    "unreachable-key", TDB_SEVERITY_WARNING,
    "Spell the key as the compiler does, as in gfx942_gemm_fp8, or remove the list.", true};
static const tdb_finding_kind capped = {
    "capped-list", TDB_SEVERITY_WARNING,
    "Shorten the list, put its most useful entries first, or raise ROCMLIR_QUICK_TUNING_LIST_MAX.",
    true};
static const tdb_finding_kind dead_map = {
    "dead-map", TDB_SEVERITY_WARNING,
    "`tunedb gen` and `tunedb export` write maps with the compiler's own keys.", true};
static const tdb_finding_kind other_schema = {
    "other-schema", TDB_SEVERITY_WARNING,
    "Generate the map again, with the compiler that is to use it.", true};
static const tdb_finding_kind invalid_entry = {"invalid-entry", TDB_SEVERITY_WARNING,
                                               "Remove the entry, or tune this arch again.", true};
static const tdb_finding_kind duplicate_entry = {"duplicate-entry", TDB_SEVERITY_WARNING,
                                                 "Remove the repeat.", true};
static const tdb_finding_kind dead_entry = {
    "dead-entry", TDB_SEVERITY_NOTE,
    "Quick tuning never times it. Keep it only if it is wanted as an untuned pick.", true};

static const tdb_type types[] = {TDB_F32, TDB_F16, TDB_BF16, TDB_I8, TDB_FP8, TDB_FP4};

/* A typical problem on an arch, and the list that it gets. */
typedef struct {
    tdb_device device;
    tdb_problem problem;
    tdb_rocmlir_policy policy;
    const tdb_rocmlir_list *list;
} request;

typedef struct {
    const tdb_rocmlir_index *index;
    tdb_rocmlir_policy policy;
    tdb_findings *findings;
    tdb_buffer requests; /* those of every arch on sale */
    tdb_buffer text;
    const tdb_rocmlir_list *list; /* in hand */
    const tdb_table_info *table;
    const char *file;
    uint64_t line;
} checker;

static tdb_rocmlir_target target_of(const request *asked) {
    return tdb_rocmlir_target_under(&(tdb_query){&asked->device, .problem = &asked->problem},
                                    asked->policy);
}

static request ask(const checker *state, const char *arch, tdb_operation operation, tdb_type type) {
    request asked = {.policy = state->policy};
    tdb_problem_make_typical(&asked.problem, operation, type);
    if (tdb_device_init(&asked.device, arch, NULL, 0, NULL) == TDB_OK) {
        const tdb_rocmlir_target target = target_of(&asked);
        const tdb_query query = {&asked.device, .problem = &asked.problem};
        asked.list = tdb_rocmlir_find_list(state->index, &query, &target, &(tdb_answer){0});
    }
    return asked;
}

static void survey_arch(checker *state, const tdb_arch *arch) {
    for (tdb_operation operation = 0; operation < TDB_ROCMLIR_OPERATION_COUNT; operation++) {
        for (const tdb_type *type = types; type < types + TDB_COUNT(types); type++) {
            const request asked = ask(state, arch->name, operation, *type);
            const bool has_type =
                *type == TDB_FP4
                    ? arch->fp4 && operation == TDB_GEMM
                    : *type != TDB_FP8 || (arch->fp8 != TDB_ENCODING_NONE && operation <= TDB_CONV);
            if (has_type && (operation <= TDB_CONV || target_of(&asked).unit != TDB_UNIT_NONE)) {
                tdb_buffer_add(&state->requests, &asked, sizeof asked);
            }
        }
    }
}

/* Kernels without matrix units share the f32 lists, and bf16 takes f16's, both by design. So is
 * whatever a compiler does that has no search through shorter keys. */
static bool gets_wrong_type(const checker *state, const request *asked) {
    if (state->policy > TDB_ROCMLIR_NARROWING && state->policy != TDB_ROCMLIR_KEYED) {
        return false;
    }
    const tdb_type listed = tdb_table_type(tdb_type_parse(tdb_text_of(state->table->type)));
    const tdb_type wanted = asked->problem.type;
    return !tdb_same(state->table->operation, tdb_operation_name(asked->problem.operation)) ||
           (listed != wanted && target_of(asked).unit != TDB_UNIT_NONE &&
            (wanted != TDB_BF16 || listed != TDB_F16));
}

static bool gets_nothing_valid(const checker *state, const request *asked) {
    const tdb_rocmlir_target target = target_of(asked);
    for (uint32_t entry = 0; entry < state->table->config_count; entry++) {
        if (tdb_rocmlir_validate(&state->list->configs[entry], &target) <=
            TDB_RULE_UNKNOWN_VERSION) {
            return false;
        }
    }
    return !tdb_same(asked->device.arch, state->table->arch) && !gets_wrong_type(state, asked);
}

static bool gets_unlike_arch(const checker *state, const request *asked) {
    const tdb_arch *owner = tdb_arch_find(state->table->arch);
    const bool is_unlike =
        owner == NULL || owner->kind == TDB_KIND_OTHER ||
        (owner->kind == TDB_KIND_INTEGRATED && asked->device.facts->kind == TDB_KIND_DISCRETE);
    return is_unlike && target_of(asked).unit != TDB_UNIT_NONE && !gets_wrong_type(state, asked);
}

/* Names in `text` who gets the list and passes the test: "gfx942 gemm (f16, bf16), gfx950 ...". */
static bool name_users(checker *state, bool (*test)(const checker *, const request *)) {
    const request *last = NULL;
    tdb_buffer_truncate(&state->text, 0);
    for (size_t position = 0; position < TDB_ITEM_COUNT(request, state->requests); position++) {
        const request *asked = &TDB_ITEMS(request, state->requests)[position];
        if (asked->list != state->list || !test(state, asked)) {
            continue;
        }
        if (last != NULL && last->device.facts == asked->device.facts &&
            last->problem.operation == asked->problem.operation) {
            tdb_buffer_add_string(&state->text, ", ");
        } else {
            tdb_buffer_format(&state->text, "%s%s %s (", last != NULL ? "), " : "",
                              asked->device.arch, tdb_operation_name(asked->problem.operation));
        }
        tdb_buffer_add_string(&state->text, tdb_type_name(asked->problem.type));
        last = asked;
    }
    tdb_buffer_add_letter(&state->text, ')');
    return last != NULL;
}

static void check_fallbacks(checker *state) {
    const char *key = state->table->name;
    if (name_users(state, gets_wrong_type)) {
        tdb_findings_add(state->findings, &wrong_type, state->file, state->line,
                         "%s is taken for another operation or type: %s", key,
                         tdb_buffer_string(&state->text));
    }
    if (name_users(state, gets_nothing_valid)) {
        tdb_findings_add(state->findings, &useless, state->file, state->line,
                         "%s has no entry that is valid for what borrows it: %s", key,
                         tdb_buffer_string(&state->text));
    }
    if (!tdb_rocmlir_is_flat(state->policy) && name_users(state, gets_unlike_arch)) {
        const tdb_arch *owner = tdb_arch_find(state->table->arch);
        tdb_findings_add(state->findings, &doubtful, state->file, state->line,
                         "%s is of %s, and serves %s", key,
                         owner != NULL && owner->kind == TDB_KIND_INTEGRATED ? "an integrated GPU"
                                                                             : "a placeholder arch",
                         tdb_buffer_string(&state->text));
    }
}

static void check_narrowing(const checker *state) {
    const tdb_table_info *table = state->table;
    char key[TDB_PROBE_KEY_SIZE];
    if (table->config_count > TDB_ROCMLIR_LIST_MAX) {
        tdb_findings_add(
            state->findings, &capped, state->file,
            tdb_findings_line_of(state->findings, state->file, table->name, TDB_ROCMLIR_LIST_MAX),
            "%s has %" PRIu32
            " entries, and a problem outside its map sees only the first %d, tuned or not",
            table->name, table->config_count, TDB_ROCMLIR_LIST_MAX);
    }
    if (state->list->map_count == 0) {
        return;
    }
    if (!tdb_text_names(tdb_text_of(table->operation), "gemm conv attention")) {
        tdb_findings_add(
            state->findings, &dead_map, state->file, state->line,
            "the map of %s can never hit: the compiler makes no key for this operation",
            table->name);
    } else if (tdb_same(table->operation, "conv") &&
               tdb_rocmlir_find_misspelled(state->list, key)) {
        tdb_findings_add(state->findings, &dead_map, state->file, state->line,
                         "the map of %s can never hit: it holds %s, but the compiler spells "
                         "layouts as kcyx_nchw_nkhw",
                         table->name, key);
    }
}

static const tdb_finding_kind *kind_of(const tdb_assessment *assessment,
                                       const tdb_perfconfig *config) {
    if (assessment->remark == NULL || config->kind == TDB_PERFCONFIG_UNKNOWN_VERSION) {
        return NULL;
    }
    if (assessment->rule != NULL) {
        return &invalid_entry;
    }
    const bool repeats = assessment->remark == tdb_rocmlir_repeat_remark ||
                         assessment->remark == tdb_rocmlir_retimed_remark;
    return repeats ? &duplicate_entry : &dead_entry;
}

static tdb_status check_entries(const checker *state, const request *user, tdb_arena *arena,
                                tdb_error *error) {
    const tdb_table_info *table = state->table;
    tdb_assessment *assessments = TDB_NEW(arena, tdb_assessment, table->config_count);
    TDB_TRY(assessments != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    const tdb_answer whole = {.candidates = (tdb_candidate *)state->list->candidates,
                              .candidate_count = table->config_count,
                              .policy = tdb_rocmlir_policy_name(state->policy)};
    TDB_TRY(tdb_rocmlir_assess(&(tdb_query){&user->device, .problem = &user->problem}, &whole,
                               assessments, error));
    for (uint32_t entry = 0; entry < table->config_count; entry++) {
        const tdb_finding_kind *kind = kind_of(&assessments[entry], &state->list->configs[entry]);
        if (kind != NULL) {
            tdb_findings_add(state->findings, kind, state->file,
                             tdb_findings_line_of(state->findings, state->file, table->name, entry),
                             "entry %" PRIu32 " of %s, %s, on %s: %s", entry, table->name,
                             whole.candidates[entry].config, user->device.arch,
                             assessments[entry].remark);
        }
    }
    return TDB_OK;
}

/* Who the list is for: its own arch, else the first that borrows it. Its `list` is NULL for none.
 */
static request find_user(const checker *state) {
    tdb_operation operation = TDB_GEMM;
    const tdb_type type = tdb_type_parse(tdb_text_of(state->table->type));
    if (tdb_operation_parse(tdb_text_of(state->table->operation), &operation) &&
        operation < TDB_ROCMLIR_OPERATION_COUNT && type != TDB_TYPE_UNSET &&
        type < TDB_MATRIX_TYPE_COUNT) {
        const request own = ask(state, state->table->arch, operation, type);
        if (own.list == state->list && own.device.facts != NULL) {
            return own;
        }
    }
    for (size_t position = 0; position < TDB_ITEM_COUNT(request, state->requests); position++) {
        const request *asked = &TDB_ITEMS(request, state->requests)[position];
        if (asked->list == state->list && !gets_wrong_type(state, asked)) {
            return *asked;
        }
    }
    return (request){0};
}

static void take_in_hand(checker *state, const tdb_rocmlir_list *list) {
    state->list = list;
    state->table = &list->table->info;
    state->file = tdb_findings_turn_to(state->findings, state->table);
    state->line =
        tdb_findings_line_of(state->findings, state->file, state->table->name, TDB_KEY_ITEM);
}

static void check_schema(const checker *state, const tdb_offer *offer) {
    if (!tdb_has_compilers_schema(offer)) {
        tdb_findings_add(state->findings, &other_schema, state->file, state->line,
                         "the problem map of %s states the hash of other fields than the "
                         "compiler's key has, so it is ignored",
                         state->table->name);
    }
}

static tdb_status check_list(checker *state, tdb_error *error) {
    check_fallbacks(state);
    const request user = find_user(state);
    /* What was generated on top of such a file goes into the list that its arch gets. */
    if (user.list == NULL && tdb_rocmlir_policy_named(state->table->policy) == TDB_ROCMLIR_BEST &&
        state->policy > TDB_ROCMLIR_NARROWING) {
        return TDB_OK;
    }
    if (user.list == NULL) {
        tdb_findings_add(state->findings, &unreachable, state->file, state->line,
                         "no problem of its operation and type gets %s, on any arch",
                         state->table->name);
        return TDB_OK;
    }
    if (state->policy == TDB_ROCMLIR_NARROWING) {
        check_narrowing(state);
    }
    tdb_arena arena = {0};
    const tdb_status status =
        state->table->alias_of[0] == '\0' ? check_entries(state, &user, &arena, error) : TDB_OK;
    tdb_arena_free(&arena);
    return status;
}

/* Said of the first attention list, as a source without any is hardly a whole one. */
static void check_kin_of_attention(const checker *state) {
    for (tdb_operation operation = TDB_GEMM_GEMM; operation <= TDB_CONV_GEMM; operation++) {
        bool is_served = false;
        for (size_t position = 0; position < TDB_ITEM_COUNT(request, state->requests); position++) {
            const request *asked = &TDB_ITEMS(request, state->requests)[position];
            is_served = is_served || (asked->problem.operation == operation && asked->list != NULL);
        }
        if (!is_served) {
            tdb_findings_add(
                state->findings, &no_list, state->file, state->line,
                "attention has lists, but %s has none on any arch, so its quick tuning aborts",
                tdb_operation_name(operation));
        }
    }
}

static tdb_status check_lists(checker *state, tdb_error *error) {
    bool has_met_attention = false;
    for (size_t position = 0; position < state->index->offer_count; position++) {
        const tdb_rocmlir_list *list = state->index->offers[position].context;
        /* A list for kernels without split-K is reached as its twin is. */
        if (tdb_table_is_measured(list->table) ||
            tdb_same(list->table->info.origin, TDB_BUILT_IN_ORIGIN) || tdb_forbids_split_k(list)) {
            continue;
        }
        take_in_hand(state, list);
        if (tdb_is_problem_map(state->table)) {
            check_schema(state, &state->index->offers[position]);
            continue;
        }
        TDB_TRY(check_list(state, error));
        if (!has_met_attention && tdb_same(state->table->operation, "attention")) {
            has_met_attention = true;
            check_kin_of_attention(state);
        }
    }
    return state->requests.failed || state->text.failed ? TDB_FAIL_MEMORY(error) : TDB_OK;
}

tdb_status tdb_rocmlir_check(const void *index, tdb_findings *findings, tdb_error *error) {
    checker state = {index, .findings = findings};
    state.policy = state.index->compiler_policy;
    for (size_t position = 0; tdb_arch_at(position) != NULL; position++) {
        if (tdb_arch_at(position)->kind != TDB_KIND_OTHER) {
            survey_arch(&state, tdb_arch_at(position));
        }
    }
    const tdb_status status = check_lists(&state, error);
    tdb_buffer_free(&state.requests);
    tdb_buffer_free(&state.text);
    return status;
}
