/* Says a query in the terms of tunedb-ask, and compares its answer with the library's reply. */
#include "libraries/hipblaslt/tools/questions.h"

#include <inttypes.h>

#include "libraries/hipblaslt/lookup/call.h"
#include "libraries/hipblaslt/tools/variations.h"
#include "libraries/library.h"
#include "model/answer.h"

enum {
    /* When its tree gives too few, hipBLASLt tries every solution of the type, or of all types. */
    FILLING_COST = 20,
    FRUITLESS_COST = 600,
};

static tdb_status write_variables(const tdb_query *query, tdb_buffer *out, tdb_error *error) {
    const tdb_hipblaslt_options *options = &query->hipblaslt;
    if (query->table_only || options->reject_every != 0 || options->kd_tree == TDB_NO ||
        tdb_query_option(query, "typed-call") != NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "the library itself cannot be asked under --table-only, --reject-every, "
                        "--typed-call or --kd-tree off");
    }
    tdb_buffer_add_string(out, options->kd_tree == TDB_YES ? " TENSILE_GRIDBASED_KDTREE=1" : "");
    tdb_buffer_add_string(out, options->keep_batch ? " TENSILE_GRIDBASED_BATCH_EXP=1" : "");
    tdb_buffer_add_string(out, options->prediction_first ? " TENSILE_PREDICTION_LIB=1" : "");
    tdb_buffer_add_string(out,
                          options->stream_k_tables ? " TENSILE_SOLUTION_SELECTION_METHOD=2" : "");
    const char *forwarding = tdb_query_option(query, "use-hipblaslt");
    if (forwarding != NULL) {
        tdb_buffer_format(out, " ROCBLAS_USE_HIPBLASLT=%d", forwarding[0] == '1');
    }
    return TDB_OK;
}

static void write_call_settings(const tdb_query *query, tdb_buffer *out) {
    if (query->hipblaslt.has_workspace) {
        const uint64_t bytes = query->hipblaslt.workspace_bytes;
        tdb_buffer_format(out, "workspace=%" PRIu64 " ", bytes < INT64_MAX ? bytes : INT64_MAX);
    }
    tdb_buffer_add_string(out, query->hipblaslt.deterministic ? "deterministic=1 " : "");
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

static size_t count_ordered(const tdb_answer *answer) {
    return answer->untuned_count > 0 ? answer->ordered_count : answer->candidate_count;
}

static uint32_t estimate_hipblaslt_cost(const tdb_query *query, const tdb_answer *answer) {
    if (answer->match == TDB_MATCH_NONE) {
        return FRUITLESS_COST;
    }
    return count_ordered(answer) < top_of(query) ? FILLING_COST : 1;
}

static uint32_t estimate_rocblas_cost(const tdb_query *query, const tdb_answer *answer) {
    (void)query;
    (void)answer;
    return 1;
}

/* For a reply that has no solution. rocBLAS aborts where it has no tables. */
static tdb_agreement judge_failure(const tdb_answer *answer, tdb_reply reply) {
    const bool is_fault = reply.kind >= TDB_REPLY_CRASHED;
    const bool is_abort = is_fault && tdb_text_starts_with(reply.cells, "aborted");
    if (answer->match == TDB_MATCH_NONE && (!is_fault || is_abort)) {
        return TDB_AGREES;
    }
    return is_fault ? TDB_FAULTED : TDB_DIFFERS;
}

/* A logic file's solutions have no index, and are told by their names. */
static bool is_candidate(const tdb_query *query, const tdb_candidate *candidate,
                         tdb_replied_solution solution) {
    int64_t index = 0;
    if (tdb_solution_index(query, candidate->table, candidate->index, &index)) {
        return index == solution.index &&
               (solution.name.length == 0 || tdb_text_is(solution.name, candidate->config));
    }
    return tdb_text_is(solution.name, candidate->config);
}

/* The ordered candidates must come in their order, and the rest may be any of the untuned ones. */
static bool has_same_list(const tdb_query *query, const tdb_answer *answer, tdb_text cells) {
    const size_t ordered = count_ordered(answer);
    const size_t stored = tdb_smaller(answer->candidate_count, answer->candidate_capacity);
    size_t count = 0;
    for (; cells.length > 0; count++) {
        const tdb_replied_solution solution = tdb_take_solution(&cells);
        const size_t end = count < ordered ? tdb_smaller(count + 1, stored) : stored;
        size_t position = tdb_smaller(count, ordered);
        while (position < end && !is_candidate(query, &answer->candidates[position], solution)) {
            position++;
        }
        if (position >= end) {
            return false;
        }
    }
    return count == tdb_smaller(top_of(query), ordered + answer->untuned_count);
}

static void describe_list(const tdb_query *query, const tdb_answer *answer, tdb_buffer *text) {
    const size_t count = tdb_smaller(count_ordered(answer), answer->candidate_capacity);
    for (size_t position = 0; position < count; position++) {
        const tdb_candidate *candidate = &answer->candidates[position];
        int64_t index = 0;
        tdb_buffer_format(text, position > 0 ? ", " : "solution%s ", tdb_plural(count));
        const bool has_index =
            tdb_solution_index(query, candidate->table, candidate->index, &index);
        if (has_index) {
            tdb_buffer_format(text, "%" PRId64 "%s", index, count == 1 ? ", " : "");
        }
        tdb_buffer_add_string(text, count == 1 || !has_index ? candidate->config : "");
    }
    if (answer->untuned_count > 0) {
        tdb_buffer_format(text, "%sany of %zu untuned solution%s", count > 0 ? ", and then " : "",
                          answer->untuned_count, tdb_plural(answer->untuned_count));
    }
    tdb_buffer_add_string(text, answer->match == TDB_MATCH_NONE ? "no kernel" : "");
}

static tdb_agreement judge_hipblaslt(const tdb_query *query, const tdb_answer *answer,
                                     tdb_reply reply, tdb_buffer *expected) {
    if (answer->match == TDB_MATCH_UNDETERMINED && answer->route != TDB_ROUTE_UNTUNED) {
        return reply.kind >= TDB_REPLY_CRASHED ? TDB_FAULTED : TDB_UNDETERMINED;
    }
    describe_list(query, answer, expected);
    if (!tdb_reply_has_solutions(reply)) {
        return judge_failure(answer, reply);
    }
    return has_same_list(query, answer, reply.cells) ? TDB_AGREES : TDB_DIFFERS;
}

/* hipBLASLt's kernels are not named as its solutions are, so of a forwarded call only that is
 * compared. */
static tdb_agreement judge_rocblas(const tdb_query *query, const tdb_answer *answer,
                                   tdb_reply reply, tdb_buffer *expected) {
    (void)query;
    if ((answer->may_be_gemv && reply.kind == TDB_REPLY_GEMV) ||
        (answer->is_forwarded && reply.kind == TDB_REPLY_FORWARDED)) {
        return TDB_AGREES;
    }
    if (answer->match == TDB_MATCH_UNDETERMINED) {
        return reply.kind >= TDB_REPLY_CRASHED ? TDB_FAULTED : TDB_UNDETERMINED;
    }
    if (answer->is_forwarded || answer->match == TDB_MATCH_NONE) {
        tdb_buffer_add_string(expected, answer->is_forwarded ? "a call of hipBLASLt" : "no kernel");
    } else {
        tdb_buffer_format(expected, "the kernel %s", answer->pick);
    }
    if (!tdb_reply_has_solutions(reply)) {
        return judge_failure(answer, reply);
    }
    return !answer->is_forwarded && tdb_text_is(tdb_take_solution(&reply.cells).name, answer->pick)
               ? TDB_AGREES
               : TDB_DIFFERS;
}

const tdb_asking_tools tdb_hipblaslt_asking = {
    .write_variables = write_variables,
    .write_settings = write_hipblaslt_settings,
    .vary = tdb_vary_for_hipblaslt,
    .estimate_cost = estimate_hipblaslt_cost,
    .judge = judge_hipblaslt,
    .listing_option = "all-untuned",
};

const tdb_asking_tools tdb_rocblas_asking = {
    .write_variables = write_variables,
    .write_settings = write_call_settings,
    .vary = tdb_vary_for_rocblas,
    .estimate_cost = estimate_rocblas_cost,
    .judge = judge_rocblas,
};
