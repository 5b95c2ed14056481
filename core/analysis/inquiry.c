#include "analysis/inquiry.h"

#include "libraries/best/lookup/features.h"
#include "model/answer.h"

enum {
    STEPS_BESIDES_CANDIDATES = 256
};

tdb_status tdb_inquiry_init(tdb_inquiry *inquiry, const tdb_db *db, tdb_arena *arena,
                            tdb_error *error) {
    size_t longest = TDB_MAX_POOL;
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const size_t length = tdb_table_at(db, position)->config_count;
        longest = length > longest ? length : longest;
    }
    const size_t step_capacity = longest + STEPS_BESIDES_CANDIDATES;
    *inquiry = (tdb_inquiry){
        .db = db,
        .answer = {.candidates = TDB_NEW(arena, tdb_candidate, longest),
                   .candidate_capacity = longest,
                   .steps = TDB_NEW(arena, tdb_step, step_capacity),
                   .step_capacity = step_capacity},
        .assessments = TDB_NEW(arena, tdb_assessment, longest),
    };
    return inquiry->answer.candidates && inquiry->answer.steps && inquiry->assessments
               ? TDB_OK
               : TDB_FAIL_MEMORY(error);
}

tdb_status tdb_inquiry_ask(tdb_inquiry *inquiry, const tdb_query *query, tdb_error *error) {
    inquiry->query = *query;
    TDB_TRY(tdb_pick(inquiry->db, query, &inquiry->answer, error));
    inquiry->answer.step_count =
        tdb_smaller(inquiry->answer.step_count, inquiry->answer.step_capacity);
    inquiry->tools = tdb_tools_find(inquiry->answer.library);
    return TDB_OK;
}

tdb_status tdb_inquiry_assess(tdb_inquiry *inquiry, tdb_error *error) {
    const tdb_answer *answer = &inquiry->answer;
    if (!answer->suggestion) {
        return inquiry->tools->assess(&inquiry->query, answer, inquiry->assessments, error);
    }
    const tdb_gemm_shape shape = tdb_problem_shape(inquiry->query.problem, 0);
    for (size_t rank = 0; rank < answer->candidate_count; rank++) {
        tdb_config_view view;
        inquiry->tools->describe_config(&inquiry->query, answer->candidates[rank].config, &view);
        inquiry->assessments[rank] = (tdb_assessment){
            .padding = tdb_tiling_padding(view.tiling, shape), .sweep = (int64_t)rank};
    }
    return TDB_OK;
}

const char *tdb_inquiry_step(const tdb_inquiry *inquiry, size_t position, tdb_buffer *text) {
    tdb_buffer_truncate(text, 0);
    return inquiry->tools->describe_step(&inquiry->answer.steps[position], text);
}
