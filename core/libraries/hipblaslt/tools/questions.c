/* Says a query in the terms of tunedb-ask, and compares its answer with the library's reply. */
#include "libraries/hipblaslt/tools/questions.h"

#include <inttypes.h>

#include "libraries/hipblaslt/tools/variations.h"

enum {
    /* When its tree gives too few, hipBLASLt tries every solution of the type, or of all types. */
    FILLING_COST = 20,
    FRUITLESS_COST = 600,
};

static tdb_status write_variables(const tdb_query *query, tdb_buffer *out, tdb_error *error) {
    const tdb_hipblaslt_options *options = &query->hipblaslt;
    if (query->table_only || options->reject_every != 0 || options->kd_tree == TDB_NO) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "the library itself cannot be asked under --table-only, --reject-every or "
                        "--kd-tree off");
    }
    tdb_buffer_add_string(out, options->kd_tree == TDB_YES ? " TENSILE_GRIDBASED_KDTREE=1" : "");
    tdb_buffer_add_string(out, options->keep_batch ? " TENSILE_GRIDBASED_BATCH_EXP=1" : "");
    tdb_buffer_add_string(out, options->prediction_first ? " TENSILE_PREDICTION_LIB=1" : "");
    tdb_buffer_add_string(out,
                          options->stream_k_tables ? " TENSILE_SOLUTION_SELECTION_METHOD=2" : "");
    return TDB_OK;
}

static void write_call_settings(const tdb_query *query, tdb_buffer *out) {
    if (query->hipblaslt.has_workspace) {
        const uint64_t bytes = query->hipblaslt.workspace_bytes;
        tdb_buffer_format(out, "workspace=%" PRIu64 " ", bytes < INT64_MAX ? bytes : INT64_MAX);
    }
    tdb_buffer_add_string(out, query->hipblaslt.deterministic ? "atomics=0 " : "");
}

static uint32_t top_of(const tdb_query *query) {
    return query->top < TDB_MAX_ASKED_TOP ? query->top + (query->top == 0) : TDB_MAX_ASKED_TOP;
}

static void write_hipblaslt_settings(const tdb_query *query, tdb_buffer *out) {
    if (top_of(query) > 1) {
        tdb_buffer_format(out, "top=%" PRIu32 " ", top_of(query));
    }
    write_call_settings(query, out);
}

static uint32_t estimate_hipblaslt_cost(const tdb_query *query, const tdb_answer *answer) {
    if (answer->match == TDB_MATCH_NONE) {
        return FRUITLESS_COST;
    }
    return answer->candidate_count < top_of(query) ? FILLING_COST : 1;
}

static uint32_t estimate_rocblas_cost(const tdb_query *query, const tdb_answer *answer) {
    (void)query;
    (void)answer;
    return 1;
}

static tdb_agreement judge(const tdb_query *query, const tdb_answer *answer, tdb_reply reply,
                           tdb_buffer *expected) {
    (void)query;
    if (answer->match == TDB_MATCH_UNDETERMINED) {
        return TDB_UNDETERMINED;
    }
    tdb_buffer_add_string(expected, answer->match == TDB_MATCH_NONE ? "no kernel" : answer->pick);
    if (!tdb_reply_has_solutions(reply)) {
        if (answer->match == TDB_MATCH_NONE && reply.kind != TDB_REPLY_HUNG) {
            return TDB_AGREES;
        }
        return reply.kind >= TDB_REPLY_CRASHED ? TDB_FAULTED : TDB_DIFFERS;
    }
    return answer->match != TDB_MATCH_NONE &&
                   tdb_text_is(tdb_take_solution(&reply.cells).name, answer->pick)
               ? TDB_AGREES
               : TDB_DIFFERS;
}

const tdb_asking_tools tdb_hipblaslt_asking = {
    .write_variables = write_variables,
    .write_settings = write_hipblaslt_settings,
    .vary = tdb_vary_for_hipblaslt,
    .estimate_cost = estimate_hipblaslt_cost,
    .judge = judge,
};

const tdb_asking_tools tdb_rocblas_asking = {
    .write_variables = write_variables,
    .write_settings = write_call_settings,
    .vary = tdb_vary_for_rocblas,
    .estimate_cost = estimate_rocblas_cost,
    .judge = judge,
};
