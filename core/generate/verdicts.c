/* Reads the finals of each problem, and keeps the solutions that beat the library's own pick. */
#include "generate/verdicts.h"

#include <stdlib.h>

#include "generate/debug_reader.h"
#include "workloads/order.h"

/* A gain below this is not worth a change, however steady the clock. */
#define LEAST_GAIN 0.01

typedef struct {
    uint32_t config;
    double ns;
    double spread;
} lap;

/* One problem's latest finals. Only their rows are marked as verified. */
typedef struct {
    tdb_verdict verdict; /* its library is NULL until a row of the back end is met */
    uint32_t file;
    uint32_t round;
    lap laps[TDB_MAX_FINALISTS + 1];
    size_t lap_count;
} finals;

typedef struct {
    tdb_measurements names;
    tdb_buffer finals; /* by subject */
    tdb_arena *arena;
    tdb_error *error;
} verdict_reader;

static tdb_text cell_of(const tdb_debug_row *row, tdb_debug_column column) {
    return tdb_debug_cell(row->columns, row->cells, column);
}

static tdb_status keep(verdict_reader *reader, tdb_text text, const char **kept) {
    *kept = tdb_arena_copy(reader->arena, text);
    return *kept != NULL ? TDB_OK : TDB_FAIL_MEMORY(reader->error);
}

static bool is_stand_in_row(const tdb_debug_row *row) {
    return tdb_text_names(cell_of(row, TDB_COLUMN_BACKEND), TDB_STAND_IN_BACKEND);
}

static bool is_of_same_build(const tdb_verdict *verdict, const tdb_debug_row *row) {
    return verdict->library != NULL && verdict->is_emulated == is_stand_in_row(row) &&
           tdb_text_is(cell_of(row, TDB_COLUMN_KERNEL_HASH), verdict->build) &&
           tdb_text_is(cell_of(row, TDB_COLUMN_TOOLCHAIN), verdict->toolchain);
}

static tdb_status begin_build(verdict_reader *reader, const tdb_debug_row *row, finals *known) {
    const tdb_subject subject = tdb_subject_at(&reader->names, row->measurement.subject);
    *known = (finals){.verdict = {.is_emulated = is_stand_in_row(row)}};
    tdb_verdict *verdict = &known->verdict;
    tdb_problem problem = subject.problem;
    tdb_problem_reorder(&problem, TDB_ROW_MAJOR, TDB_COLUMN_MAJOR);
    verdict->problem = tdb_problem_canonical(&problem);
    TDB_TRY(tdb_debug_name_device(subject.arch, subject.product, (uint32_t)subject.cus,
                                  &verdict->device, reader->error));
    TDB_TRY(keep(reader, cell_of(row, TDB_COLUMN_KERNEL_HASH), &verdict->build));
    TDB_TRY(keep(reader, cell_of(row, TDB_COLUMN_TOOLCHAIN), &verdict->toolchain));
    return keep(reader, tdb_text_of(subject.kernel), &verdict->library);
}

static tdb_status add_lap(verdict_reader *reader, const tdb_debug_row *row, finals *known) {
    const uint32_t round = row->measurement.precedence;
    if (known->file != reader->names.file_count || round > known->round) {
        known->file = reader->names.file_count;
        known->round = round;
        known->lap_count = 0;
    }
    lap timed = {.config = row->measurement.config};
    if (!tdb_text_to_real(cell_of(row, TDB_COLUMN_MEDIAN), &timed.ns) || timed.ns <= 0) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT, "the row is ok, but has no MedianNs");
    }
    tdb_text_to_real(cell_of(row, TDB_COLUMN_SPREAD), &timed.spread);
    if (round == known->round && known->lap_count < TDB_COUNT(known->laps)) {
        known->laps[known->lap_count++] = timed;
    }
    return TDB_OK;
}

static tdb_status note_range(verdict_reader *reader, const tdb_debug_row *row, finals *known) {
    const tdb_text note = cell_of(row, TDB_COLUMN_NOTE);
    const size_t start = tdb_text_find(note, TDB_RUNG_NOTE);
    if (start == note.length) {
        return TDB_OK;
    }
    return keep(reader, tdb_text_from(note, start + strlen(TDB_RUNG_NOTE)), &known->verdict.range);
}

static tdb_status take_row(void *state, const tdb_debug_row *row) {
    verdict_reader *reader = state;
    if (!is_stand_in_row(row) &&
        !tdb_text_names(cell_of(row, TDB_COLUMN_BACKEND), TDB_BLAS_BACKEND)) {
        return TDB_OK;
    }
    const uint32_t subject = row->measurement.subject;
    if (tdb_subject_at(&reader->names, subject).problem.operation != TDB_GEMM) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT, "a row of back end blas must be a gemm");
    }
    while (TDB_ITEM_COUNT(finals, reader->finals) <= subject) {
        tdb_buffer_add(&reader->finals, &(finals){0}, sizeof(finals));
        TDB_TRY(tdb_buffer_status(&reader->finals, reader->error));
    }
    finals *known = &TDB_ITEMS(finals, reader->finals)[subject];
    TDB_TRY(is_of_same_build(&known->verdict, row) ? TDB_OK : begin_build(reader, row, known));
    TDB_TRY(note_range(reader, row, known));
    const bool is_lap = tdb_debug_row_status(row) == TDB_RAN_OK && tdb_debug_row_is_verified(row);
    return is_lap ? add_lap(reader, row, known) : TDB_OK;
}

static int compare_laps(const void *left, const void *right) {
    const lap *first = left;
    const lap *second = right;
    return first->ns != second->ns ? TDB_ORDER(first->ns, second->ns)
                                   : TDB_ORDER(first->config, second->config);
}

bool tdb_is_faster_beyond_noise(double ns, double spread, double own_ns, double own_spread) {
    return own_ns / ns - 1 > LEAST_GAIN + (spread + own_spread) / 2;
}

static tdb_status decide(verdict_reader *reader, finals *known) {
    const uint32_t own_pick = tdb_names_find(&reader->names.configs, tdb_text_of(TDB_OWN_PICK));
    qsort(known->laps, known->lap_count, sizeof(lap), compare_laps);
    const lap *own = known->laps;
    while (own < known->laps + known->lap_count && own->config != own_pick) {
        own++;
    }
    tdb_verdict *verdict = &known->verdict;
    verdict->is_finished = own < known->laps + known->lap_count;
    verdict->own_ns = verdict->is_finished ? own->ns : 0;
    for (const lap *rival = known->laps; verdict->is_finished && rival < own; rival++) {
        if (tdb_is_faster_beyond_noise(rival->ns, rival->spread, own->ns, own->spread)) {
            tdb_finalist *winner = &verdict->winners[verdict->winner_count++];
            winner->ns = rival->ns;
            TDB_TRY(keep(reader, tdb_names_at(&reader->names.configs, rival->config),
                         &winner->solution));
        }
    }
    return TDB_OK;
}

static tdb_status decide_all(verdict_reader *reader, tdb_buffer *verdicts) {
    for (size_t subject = 0; subject < TDB_ITEM_COUNT(finals, reader->finals); subject++) {
        finals *known = &TDB_ITEMS(finals, reader->finals)[subject];
        if (known->verdict.library != NULL) {
            TDB_TRY(decide(reader, known));
            tdb_buffer_add(verdicts, &known->verdict, sizeof known->verdict);
        }
    }
    return tdb_buffer_status(verdicts, reader->error);
}

tdb_status tdb_read_verdicts(const tdb_host *host, const char *const *paths, size_t path_count,
                             bool allow_emulated, tdb_arena *arena, tdb_buffer *verdicts,
                             tdb_error *error) {
    verdict_reader reader = {.arena = arena, .error = error};
    const tdb_debug_options options = {allow_emulated, take_row, &reader, NULL};
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < path_count; position++) {
        status = tdb_read_debug_file(host, paths[position], options, &reader.names, error);
    }
    status = status == TDB_OK ? decide_all(&reader, verdicts) : status;
    tdb_measurements_free(&reader.names);
    tdb_buffer_free(&reader.finals);
    return status;
}
