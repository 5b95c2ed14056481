/* The toy dialect: "toymul 64x96x32", and then perhaps the call's time in microseconds. */
#include <inttypes.h>

#include "workloads/dialect.h"

static tdb_status read_line(tdb_text text, tdb_record_sink *sink) {
    static const char *const names[] = {"m", "n", "k"};
    tdb_text_take_word(&text);
    tdb_text sizes = tdb_text_take_word(&text);
    tdb_draft draft;
    tdb_draft_init(&draft, TDB_GEMM);
    TDB_TRY(tdb_draft_set(&draft, TDB_SLOT_TYPE, tdb_text_of("f16"), sink->error));
    for (size_t position = 0; position < TDB_COUNT(names); position++) {
        const size_t slot = tdb_slot_find(TDB_GEMM, tdb_text_of(names[position]));
        TDB_TRY(tdb_draft_set(&draft, slot, tdb_text_take(&sizes, 'x'), sink->error));
    }
    tdb_record record = {.library = "toy"};
    record.time.calls = tdb_text_to_real(tdb_text_take_word(&text), &record.time.total_us);
    return tdb_sink_draft(sink, &draft, record);
}

static bool write_line(const tdb_problem *problem, tdb_buffer *out) {
    const tdb_gemm *gemm = &problem->gemm;
    tdb_buffer_format(out, "toymul %" PRId64 "x%" PRId64 "x%" PRId64, gemm->m, gemm->n, gemm->k);
    return problem->type == TDB_F16 && gemm->g == 1;
}

const tdb_dialect tdb_toy_dialect = {.marker = "toymul ", .read = read_line, .write = write_line};
