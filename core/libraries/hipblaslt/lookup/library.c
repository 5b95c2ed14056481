/* hipBLASLt's and rocBLAS's selection, from query to answer. */
#include "libraries/hipblaslt/lookup/library.h"

static bool has_tables(const tdb_hipblaslt_index *index, bool is_classic, const char *arch) {
    return tdb_index_find(index, is_classic, arch) < index->branch_count;
}

static bool is_rocblas(const char *name) {
    return name != NULL && tdb_same(name, tdb_hipblaslt_policy(true));
}

/* The caller's own tables, unless only the other library has any for the arch, or at all. */
static bool asks_classic(const tdb_hipblaslt_index *index, const tdb_query *query) {
    const bool first_is_classic = index->branches[0].members->header.is_classic;
    if (query->policy != NULL) {
        return is_rocblas(query->policy);
    }
    if (first_is_classic == index->branches[index->branch_count - 1].members->header.is_classic) {
        return first_is_classic;
    }
    const bool own = is_rocblas(query->caller);
    const char *arch = query->device->arch;
    return own != (!has_tables(index, own, arch) && has_tables(index, !own, arch));
}

tdb_status tdb_hipblaslt_request(const tdb_hipblaslt_index *index, const tdb_query *query,
                                 tdb_blas_request *request, tdb_error *error) {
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
    return TDB_OK;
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

static void answer_request(const tdb_hipblaslt_index *index, tdb_blas_request *request,
                           uint32_t wanted, tdb_answer *answer) {
    const int64_t *leading = request->problem->gemm.blas.leading;
    tdb_select(index, request, wanted, answer);
    if (answer->match == TDB_MATCH_NONE && request->traits[TDB_TRAIT_XF32] &&
        !request->is_classic) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_RETRY_F32);
        request->traits[TDB_TRAIT_XF32] = 0;
        tdb_select(index, request, wanted, answer);
        answer->borrowed = answer->match != TDB_MATCH_NONE;
    }
    if (answer->match != TDB_MATCH_NONE) {
        TDB_TRAIL_WITH(answer, TDB_HIPBLASLT_ASSUMED, tdb_assumed_step,
                       .is_packed = (leading[0] | leading[1] | leading[2] | leading[3]) == 0,
                       .has_ample_workspace = !request->options->has_workspace,
                       .allows_atomics = !request->options->deterministic);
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
    if (problem->gemm.blas.zero_alpha) {
        TDB_TRAIL(answer, TDB_HIPBLASLT_ZERO_ALPHA);
    }
    const uint32_t wanted = query->top != 0 ? query->top : 1;
    if (query->table_only) {
        TDB_TRAIL_ABOUT(answer, TDB_HIPBLASLT_TABLE_ONLY,
                        index->branches->members->table->info.name);
        tdb_select_in(index->branches, &request, wanted, answer);
    } else {
        tell_of_request(query, &request, answer);
        answer_request(index, &request, wanted, answer);
    }
    return TDB_OK;
}

/* It has nothing for any but the first, and its answer says so. */
#define OPERATIONS                                                                                 \
    (TDB_OPERATION_BIT(TDB_GEMM) | TDB_OPERATION_BIT(TDB_CONV) |                                   \
     TDB_OPERATION_BIT(TDB_ATTENTION) | TDB_OPERATION_BIT(TDB_GEMM_GEMM) |                         \
     TDB_OPERATION_BIT(TDB_CONV_GEMM))

TDB_DEFINE_LIBRARY(hipblaslt, .operations = OPERATIONS, .open = tdb_hipblaslt_index_open,
                   .answer = answer_query, .is_column_major = true, .depends_on_options = true,
                   .has_long_configs = true)
