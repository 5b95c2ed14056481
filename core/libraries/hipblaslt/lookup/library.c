/* hipBLASLt's and rocBLAS's selection, from query to answer. */
#include "libraries/hipblaslt/lookup/library.h"

#include "libraries/hipblaslt/lookup/call.h"
#include "libraries/hipblaslt/lookup/overrides.h"
#include "libraries/hipblaslt/lookup/untuned.h"

static bool has_tables(const tdb_hipblaslt_index *index, bool is_classic, const char *arch) {
    return tdb_index_find(index, is_classic, arch) < index->branch_count;
}

static bool is_rocblas(const char *name) {
    return name != NULL && tdb_same(name, tdb_hipblaslt_policy(true));
}

/* rocBLAS's branches are the last. */
static bool is_installed(const tdb_hipblaslt_index *index, bool is_classic) {
    const tdb_logic_table *file = index->branches[is_classic ? index->branch_count - 1 : 0].members;
    return file->is_installed && file->header.is_classic == is_classic;
}

/* The caller's own tables, unless only the other library has any for the arch, or at all. An
 * installed library has all that it will ever get, so its own calls stay with it. */
static bool asks_classic(const tdb_hipblaslt_index *index, const tdb_query *query) {
    const bool first_is_classic = index->branches[0].members->header.is_classic;
    if (query->policy != NULL) {
        return is_rocblas(query->policy);
    }
    if (first_is_classic == index->branches[index->branch_count - 1].members->header.is_classic) {
        return first_is_classic;
    }
    const bool own = is_rocblas(query->caller);
    if (query->caller != NULL && is_installed(index, own)) {
        return own;
    }
    const char *arch = query->device->arch;
    return own != (!has_tables(index, own, arch) && has_tables(index, !own, arch));
}

static tdb_status require_tables(const tdb_hipblaslt_index *index, tdb_error *error) {
    return index->branch_count > 0
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_USAGE,
                          "a file of overrides names the solutions of an installed library. Give "
                          "that too, as in --db installed");
}

tdb_status tdb_hipblaslt_request(const tdb_hipblaslt_index *index, const tdb_query *query,
                                 tdb_blas_request *request, tdb_error *error) {
    TDB_TRY(require_tables(index, error));
    if (query->policy != NULL && !is_rocblas(query->policy) &&
        !tdb_same(query->policy, tdb_hipblaslt_policy(false))) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "library hipblaslt has no policy '%s'. It has hipblaslt and rocblas",
                        query->policy);
    }
    tdb_blas_request_init(request, query);
    request->is_classic = asks_classic(index, query);
    return TDB_OK;
}

static tdb_status check_query(const tdb_hipblaslt_index *index, const tdb_query *query,
                              tdb_error *error) {
    TDB_TRY(require_tables(index, error));
    if (query->config != NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "library hipblaslt cannot validate a given config");
    }
    if (query->top > TDB_MAX_TOP) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "library hipblaslt lists at most %d solutions",
                        TDB_MAX_TOP);
    }
    if (query->table_only && index->branch_count > 1) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "--table-only searches one table, and there are %u. Give one logic file",
                        (unsigned)index->branch_count);
    }
    return tdb_check_call_options(query, error);
}

static void tell_of_request(const tdb_query *query, const tdb_blas_request *request,
                            tdb_answer *answer) {
    const tdb_problem *problem = query->problem;
    const uint8_t *traits = request->traits;
    if (query->policy == NULL && query->caller != NULL &&
        request->is_classic != is_rocblas(query->caller)) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_OTHER_CALLER, tdb_other_caller_step,
                       .arch = request->arch, .uses_classic_tables = request->is_classic);
    }
    const bool settles_a = traits[TDB_TRAIT_TYPE_A] != problem->type;
    if (settles_a || traits[TDB_TRAIT_TYPE_B] != tdb_problem_type_b(problem)) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_ENCODING, tdb_encoding_step, .arch = request->arch,
                       .type = traits[settles_a ? TDB_TRAIT_TYPE_A : TDB_TRAIT_TYPE_B]);
    }
    if (request->any_multiply) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_ANY_MULTIPLY, tdb_any_multiply_step,
                       .type_a = traits[TDB_TRAIT_TYPE_A], .type_b = traits[TDB_TRAIT_TYPE_B]);
    }
}

static uint32_t count_wanted(const tdb_query *query) {
    return query->top != 0 ? query->top : 1;
}

static void fill_list(const tdb_hipblaslt_index *index, const tdb_query *query,
                      const tdb_blas_request *request, tdb_answer *answer) {
    const size_t top = count_wanted(query);
    const bool lists_all = tdb_query_option(query, "all-untuned") != NULL;
    const size_t wanted =
        lists_all && answer->candidate_capacity > top ? answer->candidate_capacity : top;
    tdb_add_untuned(index, request, wanted, answer);
}

static void search_tables(const tdb_hipblaslt_index *index, const tdb_query *query,
                          const tdb_blas_request *request, bool retries, tdb_answer *answer) {
    const uint32_t wanted = count_wanted(query);
    bool has_seen_all = tdb_select(index, request, wanted, answer);
    if (has_seen_all && retries && answer->match == TDB_MATCH_NONE &&
        request->traits[TDB_TRAIT_XF32]) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_RETRY_F32);
        tdb_blas_request plain = *request;
        plain.traits[TDB_TRAIT_XF32] = 0;
        has_seen_all = tdb_select(index, &plain, wanted, answer);
        answer->borrowed = answer->match != TDB_MATCH_NONE;
    }
    answer->ordered_count = answer->candidate_count;
    if (has_seen_all && !request->is_classic && answer->candidate_count < wanted) {
        fill_list(index, query, request, answer);
    }
}

/* rocBLAS seeks one answer. hipBLASLt has its tables give the rest of a list. */
static void search_installed(const tdb_hipblaslt_index *index, const tdb_query *query,
                             const tdb_blas_request *request, tdb_answer *answer) {
    if (!tdb_obey_override(index, query, request, answer)) {
        search_tables(index, query, request, true, answer);
        return;
    }
    const uint32_t wanted = count_wanted(query);
    if (request->is_classic || wanted == 1) {
        return;
    }
    const bool has_seen_all = tdb_select(index, request, wanted, answer);
    tdb_drop_repeat_of_override(query, answer);
    answer->ordered_count = answer->candidate_count;
    if (has_seen_all && answer->candidate_count < wanted) {
        fill_list(index, query, request, answer);
    }
}

static bool has_overrides(const tdb_hipblaslt_index *index, bool is_classic) {
    return index->overrides[is_classic ? TDB_ROCBLAS_OVERRIDES : TDB_HIPBLASLT_OVERRIDES].table !=
           NULL;
}

static void ask_logic_files(const tdb_hipblaslt_index *index, const tdb_query *query,
                            tdb_blas_request *request, tdb_answer *answer) {
    if (request->size[TDB_LOGIC_K] == 0) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_ZERO_ALPHA);
    }
    search_tables(index, query, request, !request->is_classic, answer);
    if (answer->match != TDB_MATCH_NONE) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_ASSUMED, tdb_assumed_step,
                       .is_packed = tdb_is_packed(&request->problem->gemm.blas),
                       .has_ample_workspace = !request->options->has_workspace,
                       .allows_atomics = !request->options->deterministic);
    } else if (is_installed(index, request->is_classic) &&
               !has_tables(index, request->is_classic, request->arch)) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_NO_MASTER, tdb_obstacle_step, .file = request->arch,
                       .is_classic = request->is_classic);
    }
}

/* Returns whether the answer is settled. With no tables of hipBLASLt to look at, it is
 * undetermined, and rocBLAS's own offer a fallback. */
static bool forward(const tdb_hipblaslt_index *index, const tdb_query *query,
                    tdb_blas_request request, const tdb_logic_table *own, tdb_answer *answer) {
    answer->is_forwarded = true;
    if (!has_tables(index, false, request.arch)) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_FORWARDED_UNSEEN);
        answer->match = TDB_MATCH_UNDETERMINED;
        answer->table = &own->table->info;
        return false;
    }
    TDB_TRAIL(answer, TDB_HIPBLASLT_FORWARDED);
    request.is_classic = false;
    request.size[TDB_LOGIC_K] = request.problem->gemm.k;
    request.reads_c = true;
    search_installed(index, query, &request, answer);
    if (answer->match == TDB_MATCH_NONE) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_HANDED_BACK);
        answer->is_forwarded = false;
    }
    return answer->is_forwarded;
}

static void ask_installed(const tdb_hipblaslt_index *index, const tdb_query *query,
                          tdb_blas_request *request, const tdb_logic_table *own,
                          tdb_answer *answer) {
    const tdb_assumed_call_step assumed = tdb_settle_call(query, &own->place, request);
    if (!request->is_classic) {
        tdb_settle_tensor_types(request);
    }
    if (request->bias != request->problem->gemm.blas.bias) {
        TDB_TRAIL_ABOUT(answer, TDB_HIPBLASLT_DEFAULT_BIAS, tdb_type_name(request->bias));
    }
    if (request->size[TDB_LOGIC_K] == 0) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_ZERO_ALPHA);
    }
    if (index->branches[tdb_index_find(index, request->is_classic, request->arch)]
            .has_logic_files) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_MIXED_SOURCES);
    }
    if (request->is_classic && tdb_rocblas_may_run_gemv(query, &own->place, request)) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_GEMV);
        answer->may_be_gemv = true;
    }
    const bool forwards = request->is_classic && tdb_rocblas_forwards(query, &own->place, request);
    if (!forwards || !forward(index, query, *request, own, answer)) {
        search_installed(index, query, request, answer);
    }
    TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_ASSUMED_CALL, tdb_assumed_call_step, assumed.workspace,
                   assumed.release, assumed.has_default_workspace, assumed.has_default_atomics,
                   assumed.allows_atomics, assumed.is_packed,
                   has_overrides(index, request->is_classic && !answer->is_forwarded));
}

static void answer_request(const tdb_hipblaslt_index *index, const tdb_query *query,
                           tdb_blas_request *request, tdb_answer *answer) {
    if (query->table_only) {
        if (request->size[TDB_LOGIC_K] == 0) {
            TDB_TRAIL(answer, TDB_HIPBLASLT_ZERO_ALPHA);
        }
        TDB_TRAIL_ABOUT(answer, TDB_HIPBLASLT_TABLE_ONLY,
                        index->branches->members->table->info.name);
        tdb_select_in(index->branches, request, count_wanted(query), answer);
        answer->ordered_count = answer->candidate_count;
        return;
    }
    const tdb_logic_table *installed = tdb_find_installed(index, request);
    tell_of_request(query, request, answer);
    if (tdb_obey_tunableop(index, query, request, answer)) {
        return;
    }
    if (installed != NULL) {
        ask_installed(index, query, request, installed, answer);
    } else {
        ask_logic_files(index, query, request, answer);
    }
}

static tdb_status answer_query(const void *opened, const tdb_query *query, bool choose,
                               tdb_answer *answer, tdb_error *error) {
    const tdb_hipblaslt_index *index = opened;
    const tdb_problem *problem = query->problem;
    TDB_TRY(check_query(index, query, error));
    TDB_TRY(choose ? TDB_OK : tdb_problem_check(problem, error));
    if (problem->operation != TDB_GEMM || problem->gemm.trans_o != 0) {
        answer->policy = tdb_hipblaslt_policy(asks_classic(index, query));
        TDB_TRAIL_ABOUT(answer, TDB_HIPBLASLT_NO_GEMM,
                        problem->operation == TDB_GEMM ? "transposed result"
                                                       : tdb_operation_name(problem->operation));
        return TDB_OK;
    }
    tdb_blas_request request;
    TDB_TRY(tdb_hipblaslt_request(index, query, &request, error));
    answer->policy = tdb_hipblaslt_policy(request.is_classic);
    answer_request(index, query, &request, answer);
    answer->has_solution_index =
        answer->pick_index >= 0 &&
        tdb_solution_index(query, answer->table, (uint32_t)answer->pick_index,
                           &answer->solution_index);
    return TDB_OK;
}

static const char *const option_names[] = {"all-untuned",
                                           "rocm-release",
                                           "wgp-mode",
                                           "use-hipblaslt",
                                           "use-hipblaslt-batched",
                                           "default-atomics",
                                           "handle-memory",
                                           "experimental-selection",
                                           "force-valu",
                                           "typed-call",
                                           NULL};

/* It has nothing for any but the first, and its answer says so. */
#define OPERATIONS                                                                                 \
    (TDB_OPERATION_BIT(TDB_GEMM) | TDB_OPERATION_BIT(TDB_CONV) |                                   \
     TDB_OPERATION_BIT(TDB_ATTENTION) | TDB_OPERATION_BIT(TDB_GEMM_GEMM) |                         \
     TDB_OPERATION_BIT(TDB_CONV_GEMM))

TDB_DEFINE_LIBRARY(hipblaslt, .operations = OPERATIONS, .open = tdb_hipblaslt_index_open,
                   .answer = answer_query, .prepare = tdb_hipblaslt_index_prepare,
                   .option_names = option_names, .is_column_major = true,
                   .depends_on_options = true, .has_long_configs = true)
