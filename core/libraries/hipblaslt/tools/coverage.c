/* Lists the columns of hipBLASLt's coverage, and finds what serves each. */
#include "libraries/hipblaslt/tools/coverage.h"

#include <inttypes.h>

#include "libraries/hipblaslt/lookup/call.h"
#include "libraries/hipblaslt/lookup/library.h"
#include "libraries/hipblaslt/tools/typical.h"
#include "model/blas.h"
#include "workloads/short_form.h"
#include "workloads/values.h"

typedef struct {
    tdb_arena *arena;
    tdb_buffer *columns;
    tdb_error *error;
    tdb_names groups;
    tdb_buffer text;
} column_lister;

/* The options' names, with their values where those say more. */
static void write_epilogue(const tdb_problem *problem, tdb_buffer *text) {
    const tdb_blas *blas = &problem->gemm.blas;
    const tdb_operation_info *info = tdb_operation_describe(TDB_GEMM);
    for (size_t position = info->field_count; position < tdb_named_field_count(info); position++) {
        const tdb_field *option = &info->fields[position];
        const int64_t value = tdb_field_get(problem, option);
        const tdb_text name = tdb_text_of(option->name);
        const bool is_paired =
            tdb_text_names(name, "scaleC scaleD") ||
            (tdb_text_names(name, "scaleA scaleB") && blas->scale_a == blas->scale_b);
        if (value == 0 || tdb_text_is(name, "compute") ||
            (is_paired && tdb_text_names(name, "scaleB scaleD"))) {
            continue;
        }
        tdb_buffer_format(text, " %s%s", option->name,
                          !is_paired ? "" : (tdb_text_is(name, "scaleA") ? "B" : "D"));
        if (option->kind == TDB_FIELD_CHOICE && !tdb_text_is(name, "activation") &&
            !(is_paired && value == TDB_SCALE_SCALAR)) {
            tdb_buffer_add_letter(text, '=');
            tdb_value_format(option, value, text);
        }
    }
}

static void add_transposes(const column_lister *state, tdb_coverage_column column) {
    static const char *const labels[] = {"NN", "NT", "TN", "TT", "NC", "TC", "CN", "CT", "CC"};
    tdb_gemm *gemm = &column.problem.gemm;
    for (size_t each = 0; each < (tdb_type_is_complex(column.problem.type) ? TDB_COUNT(labels) : 4);
         each++) {
        column.label = labels[each];
        gemm->trans_a = column.label[0] != 'N';
        gemm->trans_b = column.label[1] != 'N';
        gemm->blas.conjugate_a = column.label[0] == 'C';
        gemm->blas.conjugate_b = column.label[1] == 'C';
        tdb_buffer_add(state->columns, &column, sizeof column);
    }
}

/* What PyTorch's own operators ask for: a type with itself, and 8 bits into a wider type. */
static bool has_common_types(const tdb_problem *problem) {
    static const tdb_type pairs[][2] = {
        {TDB_F64, TDB_F64}, {TDB_F32, TDB_F32},  {TDB_F16, TDB_F16}, {TDB_BF16, TDB_BF16},
        {TDB_FP8, TDB_F16}, {TDB_FP8, TDB_BF16}, {TDB_I8, TDB_I32}};
    bool is_listed = false;
    for (size_t each = 0; each < TDB_COUNT(pairs); each++) {
        is_listed |=
            problem->type == pairs[each][0] && tdb_problem_type_out(problem) == pairs[each][1];
    }
    return is_listed && tdb_problem_type_b(problem) == problem->type &&
           problem->gemm.blas.compute == TDB_COMPUTE_DEFAULT;
}

static tdb_status add_group(column_lister *state, tdb_problem problem) {
    tdb_blas *blas = &problem.gemm.blas;
    tdb_buffer *text = &state->text;
    blas->conjugate_a = blas->conjugate_b = 0;
    tdb_problem_tidy(&problem);
    tdb_buffer_truncate(text, 0);
    tdb_short_form_write_types(&problem, text);
    if (tdb_problem_type_out(&problem) != problem.type) {
        tdb_buffer_format(text, " out=%s", tdb_type_name(tdb_problem_type_out(&problem)));
    }
    if (blas->compute != TDB_COMPUTE_DEFAULT) {
        tdb_buffer_add_string(text, " compute=");
        tdb_value_format(tdb_operation_field(TDB_GEMM, tdb_text_of("compute")), blas->compute,
                         text);
    }
    const size_t types_length = text->size;
    write_epilogue(&problem, text);
    bool is_new = false;
    TDB_TRY(tdb_buffer_status(text, state->error));
    TDB_TRY(tdb_names_add_new(&state->groups, tdb_buffer_text(text), &is_new, state->error));
    const char *group = is_new ? tdb_arena_copy(state->arena, tdb_buffer_text(text)) : NULL;
    if (group != NULL) {
        const bool has_epilogue = text->size > types_length;
        add_transposes(state, (tdb_coverage_column){
                                  problem, group, .epilogue = group + types_length + has_epilogue,
                                  .is_rare = has_epilogue || !has_common_types(&problem)});
    }
    return is_new && group == NULL ? TDB_FAIL_MEMORY(state->error)
                                   : tdb_buffer_status(state->columns, state->error);
}

static tdb_status add_groups(column_lister *state, const tdb_hipblaslt_index *index) {
    static const tdb_type usual_types[] = {TDB_F32, TDB_F16, TDB_BF16};
    tdb_problem problem;
    for (size_t each = 0; each < TDB_COUNT(usual_types); each++) {
        tdb_problem_make_typical(&problem, TDB_GEMM, usual_types[each]);
        TDB_TRY(add_group(state, problem));
    }
    for (const tdb_branch *branch = index->branches; branch < index->branches + index->branch_count;
         branch++) {
        for (size_t each = 0; each < 2 * (size_t)branch->member_count; each++) {
            const bool is_served =
                tdb_typical_problem(&branch->members[each / 2], each % 2, &problem);
            TDB_TRY(is_served ? add_group(state, problem) : TDB_OK);
        }
    }
    return TDB_OK;
}

static int compare_columns(const void *left, const void *right) {
    const tdb_coverage_column *first = left;
    const tdb_coverage_column *second = right;
    const tdb_problem *problems[] = {&first->problem, &second->problem};
    int order = TDB_ORDER(problems[0]->type, problems[1]->type);
    order = order != 0
                ? order
                : TDB_ORDER(tdb_problem_type_b(problems[0]), tdb_problem_type_b(problems[1]));
    order = order != 0 ? order
                       : TDB_ORDER(tdb_problem_type_out(problems[0]) != problems[0]->type,
                                   tdb_problem_type_out(problems[1]) != problems[1]->type);
    order = order != 0
                ? order
                : TDB_ORDER(tdb_problem_type_out(problems[0]), tdb_problem_type_out(problems[1]));
    order = order != 0 ? order
                       : TDB_ORDER(problems[0]->gemm.blas.compute, problems[1]->gemm.blas.compute);
    order = order != 0 ? order : strcmp(first->group, second->group);
    order = order != 0
                ? order
                : TDB_ORDER(strchr(first->label, 'C') != NULL, strchr(second->label, 'C') != NULL);
    return order != 0 ? order : strcmp(first->label, second->label);
}

tdb_status tdb_hipblaslt_list_columns(const void *index, tdb_arena *arena, tdb_buffer *columns,
                                      tdb_error *error) {
    column_lister state = {arena, columns, .error = error};
    const tdb_status status = add_groups(&state, index);
    tdb_names_free(&state.groups);
    tdb_buffer_free(&state.text);
    tdb_buffer_sort(columns, sizeof(tdb_coverage_column), compare_columns);
    return status;
}

static bool can_answer(const tdb_branch *branch, const tdb_blas_request *request) {
    const tdb_logic_table *file = branch->members;
    const bool has_content = file->header.kind == TDB_PREDICTION
                                 ? file->table->info.config_count > 0
                                 : branch->row_count > 0;
    return (has_content || file->header.kind == TDB_UNMODELLED) &&
           tdb_branch_is_asked(branch, request);
}

/* Goes as far as the first table that answers for any size. False when a file is in the way. */
static bool survey_arch(const tdb_hipblaslt_index *index, const tdb_blas_request *request,
                        const char *arch, tdb_service *survey, tdb_buffer *reason) {
    for (uint32_t next = tdb_index_find(index, request->is_classic, arch);
         survey->reach == TDB_REACH_LISTED &&
         tdb_index_holds(index, next, request->is_classic, arch);
         next++) {
        const tdb_branch *branch = &index->branches[next];
        const unsigned kind = branch->members->header.kind;
        if (kind == TDB_UNREADABLE && tdb_branch_is_asked(branch, request)) {
            tdb_buffer_format(reason, "%s%s cannot be read", survey->table == NULL ? "" : ", then ",
                              branch->members->table->info.origin);
            return false;
        }
        if (!can_answer(branch, request)) {
            continue;
        }
        tdb_buffer_format(reason, "%s%s", survey->table == NULL ? "Served by " : ", then ",
                          branch->members->table->info.name);
        if (tdb_kind_has_rows(kind)) {
            tdb_buffer_format(reason, " (%" PRIu32 " row%s)", branch->row_count,
                              tdb_plural(branch->row_count));
        }
        if (survey->table == NULL) {
            survey->table = &branch->members->table->info;
            survey->borrowed =
                tdb_is_borrowed(branch->members, request) || branch->members->place.is_fallback;
        }
        survey->general = kind > TDB_RANGE ? &branch->members->table->info : NULL;
        const bool is_model = kind == TDB_PREDICTION || kind == TDB_JSD || kind == TDB_RANDOM ||
                              kind == TDB_UNMODELLED;
        survey->reach =
            kind <= TDB_RANGE ? TDB_REACH_LISTED : (is_model ? TDB_REACH_MODEL : TDB_REACH_ALL);
    }
    return true;
}

tdb_status tdb_hipblaslt_survey(const void *index, const tdb_query *query, tdb_service *survey,
                                tdb_buffer *reason, tdb_error *error) {
    tdb_blas_request request;
    TDB_TRY(tdb_hipblaslt_request(index, query, &request, error));
    *survey = (tdb_service){.policy = tdb_hipblaslt_policy(request.is_classic),
                            .reach = TDB_REACH_LISTED};
    const tdb_logic_table *installed = tdb_find_installed(index, &request);
    if (installed != NULL) {
        tdb_settle_call(query, &installed->place, &request);
    }
    if (!survey_arch(index, &request, request.arch, survey, reason)) {
        tdb_buffer_add_string(reason, ", so the library fails the calls that come to it.");
        return TDB_OK;
    }
    survey_arch(index, &request, TDB_FALLBACK_ARCH, survey, reason);
    if (request.traits[TDB_TRAIT_XF32] && (!request.is_classic || installed != NULL)) {
        const bool has_own = survey->table != NULL;
        request.traits[TDB_TRAIT_XF32] = 0;
        survey_arch(index, &request, request.arch, survey, reason);
        survey_arch(index, &request, TDB_FALLBACK_ARCH, survey, reason);
        survey->borrowed |= !has_own;
    }
    if (survey->table == NULL) {
        tdb_buffer_add_string(reason, "No table serves this, so every size finds no kernel.");
        return TDB_OK;
    }
    tdb_buffer_add_letter(reason, '.');
    if (survey->reach == TDB_REACH_LISTED) {
        tdb_buffer_format(reason, " Only the sizes listed there are served; others %s.",
                          request.is_classic ? "find no kernel" : "get an untuned kernel at best");
    }
    if (request.cus != 0 && survey->table->cus == 0) {
        tdb_buffer_format(reason, " None was tuned for %" PRIu32 " CUs.", request.cus);
    }
    return TDB_OK;
}
