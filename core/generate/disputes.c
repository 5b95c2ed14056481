/* Finds each file's own winners, and compares them with those of the files before it. */
#include "generate/disputes.h"

#include <stdlib.h>

#include "workloads/short_form.h"

typedef struct {
    tdb_measurement row; /* with no speed until a file has a winner */
    size_t file;
    bool is_told;
} claim;

typedef struct {
    const tdb_measurements *measurements;
    const char *const *paths;
    tdb_dispute_visitor visit;
    void *state;
    claim *claims; /* by subject */
    tdb_buffer rows;
    tdb_buffer text;
} judge;

/* Of a config's rows, the one that counts comes first. */
static int compare_rows(const void *left, const void *right) {
    const tdb_measurement *first = left;
    const tdb_measurement *second = right;
    int order = TDB_ORDER(first->subject, second->subject);
    order = order != 0 ? order : TDB_ORDER(first->config, second->config);
    return order != 0
               ? order
               : tdb_measurement_outranks(second, first) - tdb_measurement_outranks(first, second);
}

static void add_claim(judge *state, const claim *each, const char *lead) {
    tdb_buffer_format(&state->text, "%s %s, at %.4g TFLOP/s, in %s", lead,
                      tdb_names_at(&state->measurements->configs, each->row.config).start,
                      each->row.tflops, state->paths[each->file]);
}

static void weigh(judge *state, const claim *later) {
    claim *earlier = &state->claims[later->row.subject];
    if (earlier->row.tflops == 0) {
        *earlier = *later;
    }
    if (earlier->row.config == later->row.config || earlier->is_told) {
        return;
    }
    const tdb_subject subject = tdb_subject_at(state->measurements, later->row.subject);
    earlier->is_told = true;
    tdb_buffer_truncate(&state->text, 0);
    tdb_short_form_write(&subject.problem, &state->text);
    tdb_buffer_format(&state->text, " on %s", subject.arch);
    add_claim(state, earlier, " has the winner");
    add_claim(state, later, ", but");
    state->visit(state->state, later->row.subject, later->file, tdb_buffer_string(&state->text));
}

static void judge_file(judge *state, size_t file) {
    const tdb_measurement *rows = TDB_ITEMS(tdb_measurement, state->rows);
    const size_t count = TDB_ITEM_COUNT(tdb_measurement, state->rows);
    claim best = {.file = file};
    for (size_t position = 0; position < count; position++) {
        const tdb_measurement *row = &rows[position];
        const bool counts =
            position == 0 || row[-1].subject != row->subject || row[-1].config != row->config;
        best.row = counts && row->tflops > best.row.tflops ? *row : best.row;
        if ((position + 1 == count || row[1].subject != row->subject) && best.row.tflops > 0) {
            weigh(state, &best);
            best.row.tflops = 0;
        }
    }
}

tdb_status tdb_visit_disputes(const tdb_measurements *measurements, const char *const *paths,
                              const size_t *ends, size_t file_count, tdb_dispute_visitor visit,
                              void *state, tdb_error *error) {
    if (file_count < 2 || measurements->rows.size == 0) {
        return TDB_OK;
    }
    judge own = {measurements, paths, visit, state,
                 .claims = calloc(measurements->subjects.count, sizeof(claim))};
    for (size_t file = 0; own.claims != NULL && file < file_count; file++) {
        const size_t first = file > 0 ? ends[file - 1] : 0;
        tdb_buffer_truncate(&own.rows, 0);
        tdb_buffer_add(&own.rows, TDB_ITEMS(tdb_measurement, measurements->rows) + first,
                       (ends[file] - first) * sizeof(tdb_measurement));
        tdb_buffer_sort(&own.rows, sizeof(tdb_measurement), compare_rows);
        judge_file(&own, file);
    }
    const bool has_failed = own.claims == NULL || own.rows.failed || own.text.failed;
    free(own.claims);
    tdb_buffer_free(&own.rows);
    tdb_buffer_free(&own.text);
    return has_failed ? TDB_FAIL_MEMORY(error) : TDB_OK;
}
