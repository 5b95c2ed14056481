/* Groups merged rows into the samples of each table. */
#include "generate/dataset.h"

#include "generate/merged_rows.h"
#include "libraries/best/lookup/best.h"

enum {
    MAX_REPORTED_PROBLEMS = 20,
    MAX_ORIGIN_BYTES = 1000,
};

typedef struct {
    const tdb_measurements *measurements;
    tdb_merged_rows merged;
    bool no_split_k;
    tdb_arena *arena;
    tdb_timing *next_timing;
    uint32_t *next_failure;
    tdb_buffer samples;
    tdb_buffer groups;
    bool *subject_ran;
    /* The origins of the group in the making. */
    uint32_t *origin_marks; /* the number of the last group that had each, plus 1 */
    tdb_buffer origins;     /* of strings */
    bool has_new_rows;
} grouper;

static void note_origin(grouper *state, const tdb_measurement *row) {
    const uint32_t mark = (uint32_t)TDB_ITEM_COUNT(tdb_group, state->groups) + 1;
    if (state->origin_marks[row->origin] != mark) {
        state->origin_marks[row->origin] = mark;
        const char *origin = tdb_names_at(&state->measurements->origins, row->origin).start;
        tdb_buffer_add(&state->origins, &origin, sizeof origin);
    }
}

/* Adds the subject's sample, if any config of the library ran on it. */
static void add_sample(grouper *state, size_t number, const tdb_library_tools *library) {
    const tdb_merged_subject *subject = &state->merged.subjects[number];
    const tdb_operation operation = subject->subject.problem.operation;
    if (!tdb_tools_take(library, operation)) {
        return;
    }
    tdb_sample sample = {.timings = state->next_timing,
                         .arrival = subject->arrival,
                         .failures = state->next_failure};
    for (size_t position = subject->first; position < subject->first + subject->count; position++) {
        const tdb_measurement *row = &state->merged.rows[state->merged.order[position]];
        const uint32_t rank = state->merged.config_ranks[row->config];
        const tdb_config *config = &state->merged.configs[rank];
        const bool is_own =
            config->library == library ||
            (library->tuning.owns_other_configs && !tdb_tools_take(config->library, operation));
        /* A new failure is news too: it ends a config's timing in the base. */
        state->has_new_rows |= is_own && row->precedence != TDB_FROM_DATABASE;
        if (is_own && row->tflops > 0 && !(state->no_split_k && config->tiling.split > 1)) {
            state->next_timing[sample.count++] = (tdb_timing){rank, row->tflops};
            sample.best = row->tflops > sample.best ? row->tflops : sample.best;
            note_origin(state, row);
        } else if (is_own) {
            state->next_failure[sample.failure_count++] = rank;
        }
    }
    if (sample.count > 0) {
        state->next_timing += sample.count;
        state->next_failure += sample.failure_count;
        state->subject_ran[number] = true;
        sample.problem = subject->subject.problem;
        tdb_buffer_add(&state->samples, &sample, sizeof sample);
    }
}

static const char *keep(grouper *state, tdb_text text) {
    const char *copy = tdb_arena_copy(state->arena, text);
    state->groups.failed |= copy == NULL;
    return copy;
}

static void join_origins(grouper *state, tdb_buffer *text) {
    tdb_buffer_sort(&state->origins, sizeof(const char *), tdb_compare_strings);
    const size_t count = TDB_ITEM_COUNT(const char *, state->origins);
    size_t position = 0;
    for (; position < count && text->size < MAX_ORIGIN_BYTES; position++) {
        tdb_buffer_add_item(text, "; ", TDB_ITEMS(const char *, state->origins)[position]);
    }
    tdb_buffer_truncate(text, (size_t)2 * MAX_ORIGIN_BYTES);
    if (position < count) {
        tdb_buffer_format(text, "; and %zu more", count - position);
    }
}

static void end_group(grouper *state, const tdb_subject *subject, const tdb_library_tools *library,
                      size_t sample_count) {
    const tdb_operation operation = subject->problem.operation;
    const char *spelled = library->tuning.spell_operation != NULL
                              ? library->tuning.spell_operation(operation)
                              : tdb_operation_name(operation);
    const char *type = tdb_type_name(tdb_table_type(subject->problem.type));
    tdb_buffer name = {0};
    tdb_buffer origin = {0};
    tdb_buffer_format(&name, "%s_%s_%s", subject->arch, spelled, type);
    join_origins(state, &origin);
    const tdb_group group = {
        .library = library,
        .info = {.library = library->name,
                 .name = keep(state, tdb_buffer_text(&name)),
                 .arch = keep(state, tdb_text_of(subject->arch)),
                 .product = keep(state, tdb_text_of(subject->product)),
                 .operation = tdb_operation_name(operation),
                 .type = type,
                 .kernel = keep(state, tdb_text_of(subject->kernel)),
                 .policy = TDB_BEST_POLICY,
                 .origin = keep(state, tdb_buffer_text(&origin)),
                 .cus = (uint32_t)subject->cus,
                 .evidence = TDB_EVIDENCE_MEASURED},
        .matrix = {NULL, sample_count, state->merged.configs, state->merged.config_count,
                   (uint32_t)subject->cus},
        .has_new_rows = state->has_new_rows,
    };
    state->groups.failed |= name.failed || origin.failed || state->origins.failed;
    tdb_buffer_add(&state->groups, &group, sizeof group);
    tdb_buffer_truncate(&state->origins, 0);
    tdb_buffer_free(&name);
    tdb_buffer_free(&origin);
}

static void add_groups(grouper *state, const tdb_library_tools *library) {
    const tdb_merged_subject *subjects = state->merged.subjects;
    size_t first_sample = TDB_ITEM_COUNT(tdb_sample, state->samples);
    for (size_t number = 0; number < state->merged.subject_count; number++) {
        add_sample(state, number, library);
        const size_t end = TDB_ITEM_COUNT(tdb_sample, state->samples);
        const bool is_last =
            number + 1 == state->merged.subject_count ||
            tdb_compare_tables_of(&subjects[number].subject, &subjects[number + 1].subject) != 0;
        if (is_last && end > first_sample) {
            end_group(state, &subjects[number].subject, library, end - first_sample);
            first_sample = end;
        }
        state->has_new_rows &= !is_last;
    }
}

static size_t report_left_out(const tdb_host *host, const grouper *state) {
    size_t count = 0;
    for (size_t number = 0; number < state->merged.subject_count; number++) {
        if (state->subject_ran[number] || state->merged.subjects[number].count == 0 ||
            ++count > MAX_REPORTED_PROBLEMS) {
            continue;
        }
        const tdb_subject *subject = &state->merged.subjects[number].subject;
        char text[512];
        tdb_problem_format(&subject->problem, text, sizeof text);
        tdb_host_tell(host, "tunedb: warning: nothing%s ran on %s for %s, so it is left out",
                      state->no_split_k ? " without split-K" : "", subject->arch, text);
    }
    if (count > MAX_REPORTED_PROBLEMS) {
        tdb_host_tell(host, "tunedb: warning: %zu more such problems are left out",
                      count - MAX_REPORTED_PROBLEMS);
    }
    return count;
}

static tdb_status build(const tdb_host *host, grouper *state, tdb_arena *scratch,
                        tdb_dataset *dataset, tdb_error *error) {
    TDB_TRY(tdb_merge_rows(state->measurements, state->arena, scratch, &state->merged, error));
    const size_t row_count = TDB_ITEM_COUNT(tdb_measurement, state->measurements->rows);
    state->next_timing = TDB_NEW(state->arena, tdb_timing, row_count);
    state->next_failure = TDB_NEW(state->arena, uint32_t, row_count);
    state->subject_ran = TDB_NEW(scratch, bool, state->merged.subject_count);
    state->origin_marks = TDB_NEW(scratch, uint32_t, state->measurements->origins.count);
    if (state->next_timing == NULL || state->next_failure == NULL || state->subject_ran == NULL ||
        state->origin_marks == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t position = 0; tdb_tools_at(position) != NULL; position++) {
        add_groups(state, tdb_tools_at(position));
    }
    const tdb_sample *samples =
        (void *)tdb_arena_copy(state->arena, tdb_buffer_text(&state->samples));
    dataset->groups = (void *)tdb_arena_copy(state->arena, tdb_buffer_text(&state->groups));
    dataset->group_count = TDB_ITEM_COUNT(tdb_group, state->groups);
    if (state->samples.failed || state->groups.failed || samples == NULL ||
        dataset->groups == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t position = 0; position < dataset->group_count; position++) {
        dataset->groups[position].matrix.samples = samples;
        samples += dataset->groups[position].matrix.count;
    }
    dataset->left_out_count = report_left_out(host, state);
    return TDB_OK;
}

tdb_status tdb_dataset_build(const tdb_host *host, const tdb_measurements *measurements,
                             bool no_split_k, tdb_arena *arena, tdb_dataset *dataset,
                             tdb_error *error) {
    grouper state = {.measurements = measurements, .no_split_k = no_split_k, .arena = arena};
    tdb_arena scratch = {0};
    const tdb_status status = build(host, &state, &scratch, dataset, error);
    tdb_arena_free(&scratch);
    tdb_buffer_free(&state.samples);
    tdb_buffer_free(&state.groups);
    tdb_buffer_free(&state.origins);
    return status;
}
