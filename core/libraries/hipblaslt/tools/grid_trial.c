/* Makes a database of one table with these rows, and asks it as any other. */
#include "libraries/hipblaslt/tools/grid_trial.h"

#include "libraries/hipblaslt/tools/draft.h"
#include "model/problem.h"

#define ANY_ARCH "gfx942"
#define MOST_TRIED 64

static tdb_status build_table(const tdb_grid_point *rows, size_t count, tdb_buffer *bytes,
                              tdb_error *error) {
    tdb_buffer stored = {0};
    tdb_builder builder = {0};
    tdb_logic_draft draft = {
        .header.kind = TDB_GRID_BASED, .arch = tdb_text_of(ANY_ARCH), .origin = "grid"};
    for (size_t position = 0; position < count; position++) {
        const int64_t *size = rows[position].size;
        const tdb_logic_row row = {
            {size[0], size[1], 1, size[2]},
            .source = {(uint32_t)position, (uint16_t)rows[position].kernel, 0}};
        tdb_buffer_add(&stored, &row, sizeof row);
        while (!draft.names.failed &&
               TDB_ITEM_COUNT(tdb_text, draft.names) <= row.source.solution) {
            tdb_logic_draft_add_solution(&draft, tdb_text_of(""),
                                         (int32_t[TDB_SOLUTION_VALUE_COUNT]){1, 1, 1});
        }
    }
    draft.rows = TDB_ITEMS(tdb_logic_row, stored);
    draft.row_count = TDB_ITEM_COUNT(tdb_logic_row, stored);
    tdb_status status = tdb_buffer_status(&stored, error);
    status = status == TDB_OK ? tdb_logic_draft_finish(&draft, &builder, error) : status;
    status = status == TDB_OK ? tdb_builder_finish(&builder, NULL, bytes, error) : status;
    tdb_logic_draft_free(&draft);
    tdb_builder_free(&builder);
    tdb_buffer_free(&stored);
    return status;
}

static tdb_status find_kernel(const tdb_db *db, tdb_query query, const float *shares,
                              uint32_t *kernel, tdb_error *error) {
    tdb_candidate candidates[MOST_TRIED];
    tdb_answer answer = {candidates, .candidate_capacity = MOST_TRIED};
    for (query.top = 1; query.top <= MOST_TRIED; query.top *= MOST_TRIED) {
        TDB_TRY(tdb_pick(db, &query, &answer, error));
        for (size_t rank = 0; rank < tdb_smaller(answer.candidate_count, MOST_TRIED); rank++) {
            *kernel = candidates[rank].index;
            if (shares[*kernel] > 0) {
                return TDB_OK;
            }
        }
    }
    return TDB_OK;
}

static tdb_status ask_table(const tdb_db *db, tdb_grid_questions asked, tdb_error *error) {
    tdb_device device;
    tdb_problem problem;
    const tdb_query query = {&device, &problem, TDB_HIPBLASLT, .table_only = true};
    TDB_TRY(tdb_device_init(&device, ANY_ARCH, NULL, 0, error));
    tdb_problem_init(&problem, TDB_GEMM, TDB_F32);
    for (size_t position = 0; position < asked.count; position++) {
        problem.gemm.m = asked.points[position].size[0];
        problem.gemm.n = asked.points[position].size[1];
        problem.gemm.k = asked.points[position].size[2];
        TDB_TRY(find_kernel(db, query, asked.shares + position * asked.kernel_count,
                            &asked.points[position].kernel, error));
    }
    return TDB_OK;
}

tdb_status tdb_try_grid(const tdb_grid_point *rows, size_t row_count, tdb_grid_questions asked,
                        tdb_error *error) {
    tdb_buffer bytes = {0};
    tdb_db *db = NULL;
    tdb_status status = build_table(rows, row_count, &bytes, error);
    status = status == TDB_OK ? tdb_open(bytes.bytes, bytes.size, &db, error) : status;
    status = status == TDB_OK ? ask_table(db, asked, error) : status;
    tdb_close(db);
    tdb_buffer_free(&bytes);
    return status;
}
