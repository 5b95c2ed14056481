/* Finds timings that contradict each other or are too noisy to rank. */
#include "analysis/measurement_checks.h"

#include <inttypes.h>

#include "generate/debug_reader.h"
#include "generate/disputes.h"
#include "workloads/short_form.h"

/* As a share of the faster: two speeds that differ by more conflict, and a wider spread is noise.
 */
#define TOLERANCE 0.1

static const tdb_finding_kind conflicting = {
    "conflicting-measurements", TDB_SEVERITY_WARNING,
    "Time it again on an idle GPU, or leave out the older file. `tunedb gen` believes the later "
    "round, and else the faster row.",
    true};
static const tdb_finding_kind noisy = {
    "noisy-measurement", TDB_SEVERITY_WARNING,
    "It competes for the best speed, so time it again on an idle GPU.", true};

static const tdb_finding_kind disputed = {"different-winners", TDB_SEVERITY_WARNING,
                                          TDB_DISPUTE_RULE, true};

typedef struct {
    tdb_measurement measurement;
    uint64_t line;
    uint32_t file;
    float spread;
} timing;

/* Of the rows of one subject and config that have equal standing. The fastest counts. */
typedef struct {
    timing slowest, fastest;
} extremes;

typedef struct {
    const char *const *paths;
    tdb_findings *findings;
    tdb_error *error;
    uint32_t file; /* being read */
    tdb_measurements measurements;
    tdb_buffer timings; /* of extremes, for each subject, config and file */
    tdb_names keys;
    tdb_buffer text;
    tdb_question question;
} checker;

/* Also keeps the row's question. */
static const char *describe(checker *state, const timing *row) {
    const tdb_subject subject = tdb_subject_at(&state->measurements, row->measurement.subject);
    state->question = tdb_subject_question(&subject);
    tdb_buffer_truncate(&state->text, 0);
    tdb_buffer_format(&state->text, "%s on %s, for ",
                      tdb_names_at(&state->measurements.configs, row->measurement.config).start,
                      subject.arch);
    tdb_short_form_write(&state->question.problem, &state->text);
    return tdb_buffer_string(&state->text);
}

static void add_outcome(tdb_buffer *text, const timing *row) {
    if (row->measurement.tflops > 0) {
        tdb_buffer_format(text, "ran at %.4g TFLOP/s", row->measurement.tflops);
    } else {
        tdb_buffer_add_string(text, "failed");
    }
}

static bool report_conflict(checker *state, const timing *earlier, const timing *later) {
    const double first = earlier->measurement.tflops;
    const double second = later->measurement.tflops;
    if (first >= second * (1 - TOLERANCE) && second >= first * (1 - TOLERANCE)) {
        return false;
    }
    describe(state, later);
    tdb_buffer_add_string(&state->text, ", ");
    add_outcome(&state->text, later);
    tdb_buffer_format(&state->text, " at %s:%" PRIu64 ", but ", state->paths[later->file],
                      later->line);
    add_outcome(&state->text, earlier);
    tdb_findings_add(state->findings, &conflicting, state->paths[later->file], later->line,
                     "%s at %s:%" PRIu64, tdb_buffer_string(&state->text),
                     state->paths[earlier->file], earlier->line);
    tdb_findings_pin(state->findings, &state->question);
    return true;
}

static void compare(checker *state, extremes *known, const timing *row) {
    if (!report_conflict(state, &known->fastest, row)) {
        report_conflict(state, &known->slowest, row);
    }
    if (row->measurement.tflops > known->fastest.measurement.tflops) {
        known->fastest = *row;
    } else if (row->measurement.tflops < known->slowest.measurement.tflops) {
        known->slowest = *row;
    }
}

static const timing *counting_row(const checker *state, size_t position) {
    return &TDB_ITEMS(extremes, state->timings)[position].fastest;
}

/* Within a file, a later round only refines an earlier one. */
static tdb_status take_row(void *context, const tdb_debug_row *row) {
    checker *state = context;
    double spread = 0;
    const bool has_spread =
        tdb_text_to_real(tdb_debug_cell(row->columns, row->cells, TDB_COLUMN_SPREAD), &spread) &&
        spread > 0 && spread < 1e6;
    const timing taken = {row->measurement, row->line, state->file, has_spread ? (float)spread : 0};
    const uint32_t key[] = {row->measurement.subject, row->measurement.config, state->file};
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&state->keys, (tdb_text){(const char *)key, sizeof key}, &number,
                          state->error));
    const extremes alone = {taken, taken};
    if (number >= TDB_ITEM_COUNT(extremes, state->timings)) {
        tdb_buffer_add(&state->timings, &alone, sizeof alone);
        return tdb_buffer_status(&state->timings, state->error);
    }
    extremes *known = &TDB_ITEMS(extremes, state->timings)[number];
    if (taken.measurement.precedence == known->fastest.measurement.precedence) {
        compare(state, known, &taken);
    } else if (taken.measurement.precedence > known->fastest.measurement.precedence) {
        *known = alone;
    }
    return TDB_OK;
}

static tdb_status compare_files(checker *state, tdb_arena *arena) {
    const size_t count = TDB_ITEM_COUNT(extremes, state->timings);
    extremes *seen = TDB_NEW(arena, extremes, count);
    TDB_TRY(seen != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    tdb_names_free(&state->keys);
    for (size_t position = 0; position < count; position++) {
        const timing *row = counting_row(state, position);
        const uint32_t key[] = {row->measurement.subject, row->measurement.config};
        uint32_t number = 0;
        TDB_TRY(tdb_names_add(&state->keys, (tdb_text){(const char *)key, sizeof key}, &number,
                              state->error));
        if (seen[number].fastest.line == 0) {
            seen[number] = (extremes){*row, *row};
        }
        compare(state, &seen[number], row);
    }
    return TDB_OK;
}

/* Noise matters only where it could change which config is best. */
static tdb_status find_noise(checker *state, tdb_arena *arena) {
    const size_t count = TDB_ITEM_COUNT(extremes, state->timings);
    double *bests = TDB_NEW(arena, double, state->measurements.subjects.count);
    TDB_TRY(bests != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    for (size_t position = 0; position < count; position++) {
        const tdb_measurement *row = &counting_row(state, position)->measurement;
        bests[row->subject] = row->tflops > bests[row->subject] ? row->tflops : bests[row->subject];
    }
    for (size_t position = 0; position < count; position++) {
        const timing *row = counting_row(state, position);
        const double speed = row->measurement.tflops;
        if (row->spread > TOLERANCE && speed > 0 &&
            speed * (1 + row->spread) >= bests[row->measurement.subject]) {
            tdb_findings_add(state->findings, &noisy, state->paths[row->file], row->line,
                             "%s, has samples that spread by %.0f%% of their median",
                             describe(state, row), 100.0 * row->spread);
            tdb_findings_pin(state->findings, &state->question);
        }
    }
    return tdb_buffer_status(&state->text, state->error);
}

static void report_dispute(void *context, uint32_t number, size_t file, const char *words) {
    checker *state = context;
    const tdb_subject subject = tdb_subject_at(&state->measurements, number);
    state->question = tdb_subject_question(&subject);
    tdb_findings_add(state->findings, &disputed, state->paths[file], 0, "%s", words);
    tdb_findings_pin(state->findings, &state->question);
}

static tdb_status compare_winners(checker *state, size_t path_count, tdb_arena *arena) {
    size_t *ends = TDB_NEW(arena, size_t, path_count);
    TDB_TRY(ends != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    const size_t count = TDB_ITEM_COUNT(extremes, state->timings);
    for (size_t file = 0, position = 0; file < path_count; ends[file++] = position) {
        for (; position < count && counting_row(state, position)->file == file; position++) {
            TDB_TRY(tdb_measurements_add(
                &state->measurements, &counting_row(state, position)->measurement, state->error));
        }
    }
    return tdb_visit_disputes(&state->measurements, state->paths, ends, path_count, report_dispute,
                              state, state->error);
}

static tdb_status check_files(checker *state, const tdb_host *host, size_t path_count,
                              tdb_arena *arena) {
    const tdb_debug_options options = {true, take_row, .state = state};
    for (; state->file < path_count; state->file++) {
        TDB_TRY(tdb_read_debug_file(host, state->paths[state->file], options, &state->measurements,
                                    state->error));
    }
    TDB_TRY(path_count > 1 ? compare_files(state, arena) : TDB_OK);
    TDB_TRY(path_count > 1 ? compare_winners(state, path_count, arena) : TDB_OK);
    return find_noise(state, arena);
}

tdb_status tdb_check_measurements(const tdb_host *host, const char *const *paths, size_t path_count,
                                  tdb_findings *findings, tdb_error *error) {
    checker state = {paths, findings, .error = error};
    tdb_arena arena = {0};
    const tdb_status status = check_files(&state, host, path_count, &arena);
    tdb_arena_free(&arena);
    tdb_measurements_free(&state.measurements);
    tdb_buffer_free(&state.timings);
    tdb_names_free(&state.keys);
    tdb_buffer_free(&state.text);
    return status;
}
