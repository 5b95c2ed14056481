/* Chooses the devices and problems on which two databases are compared, and compares them. */
#include "analysis/diff.h"

#include "analysis/comparison.h"
#include "analysis/overrides.h"
#include "analysis/tuned.h"
#include "workloads/record.h"

/* The comparison of one library. */
typedef struct {
    tdb_comparison comparison;
    tdb_diff *diff;
    const tdb_library_tools *tools;
    tdb_probes probes;
    tdb_buffer devices; /* of tdb_device */
    tdb_names changed_archs;
    const tdb_device *last_arch; /* of the probes */
    bool switches_policy;
    tdb_arena *arena;
    tdb_error *error;
} survey;

const char *tdb_change_kind_name(tdb_change_kind kind) {
    static const char *const names[] = {"pick", "candidates", "table", "match"};
    return names[kind];
}

static const char *policy_if_known(const tdb_library_tools *tools, const char *name) {
    for (const tdb_policy_info *policy = tools->policies; name != NULL && policy->name != NULL;
         policy++) {
        if (tdb_text_names(tdb_text_of(name), policy->name)) {
            return policy->name;
        }
    }
    return NULL;
}

static tdb_status note_changed_archs(survey *state) {
    const tdb_buffer *tables = &state->diff->tables;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_table_change, *tables); position++) {
        const tdb_table_info *table =
            tdb_changed_table(&TDB_ITEMS(tdb_table_change, *tables)[position]);
        uint32_t number = 0;
        if (tdb_same(table->library, state->tools->name)) {
            TDB_TRY(tdb_names_add(&state->changed_archs, tdb_text_of(table->arch), &number,
                                  state->error));
        }
    }
    return TDB_OK;
}

/* Adds a probe that is asked only of the devices of this arch. */
static tdb_status add_for_arch(survey *state, tdb_record probe, const char *arch) {
    if (state->last_arch == NULL || !tdb_same(state->last_arch->arch, arch)) {
        tdb_device *device = TDB_NEW(state->arena, tdb_device, 1);
        TDB_TRY(device != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
        tdb_text_copy(tdb_text_of(arch), device->arch, sizeof device->arch);
        state->last_arch = device;
    }
    probe.device = state->last_arch;
    return tdb_probes_add(&state->probes, &probe, state->error);
}

/* Where no table is lent, a row matters only to its own arch, and only if something changed there.
 */
static tdb_status add_own_row(void *context, const tdb_table_info *table, const tdb_record *tuned) {
    survey *state = context;
    if (!state->tools->coverage.serves_only_own_arch) {
        return tdb_probes_add(&state->probes, tuned, state->error);
    }
    const bool matters =
        state->switches_policy ||
        tdb_names_find(&state->changed_archs, tdb_text_of(table->arch)) != TDB_NO_NAME;
    return matters ? add_for_arch(state, *tuned, table->arch) : TDB_OK;
}

static tdb_status add_overridden(void *context, const tdb_winner *winner) {
    survey *state = context;
    const tdb_record probe = {winner->problem, TDB_COLUMN_MAJOR, .caller = winner->kind->name};
    return tdb_same(winner->kind->library, state->tools->name)
               ? tdb_probes_add(&state->probes, &probe, state->error)
               : TDB_OK;
}

static tdb_status add_measured_problems(survey *state) {
    const tdb_measurements *measurements = &state->diff->speeds.measurements;
    for (uint32_t number = 0; number < measurements->subjects.count; number++) {
        const tdb_subject subject = tdb_subject_at(measurements, number);
        TDB_TRY(subject.kernel[0] == '\0'
                    ? add_for_arch(state, (tdb_record){.problem = subject.problem}, subject.arch)
                    : TDB_OK);
    }
    return TDB_OK;
}

/* The library that `pick` would ask, of either side. */
static const char *library_for(const tdb_diff *diff, const tdb_record *listed,
                               const tdb_device *device) {
    tdb_query query = diff->query;
    query.problem = &listed->problem;
    query.device = device;
    tdb_prefer_library(diff->dbs[TDB_BEFORE], listed->library, &query);
    tdb_prefer_library(diff->dbs[TDB_AFTER], listed->library, &query);
    if (query.library != NULL) {
        return query.library;
    }
    const tdb_library *library = tdb_db_choose_library(diff->dbs[TDB_BEFORE], &query)->library;
    return tdb_library_takes(library, listed->problem.operation)
               ? library->name
               : tdb_db_choose_library(diff->dbs[TDB_AFTER], &query)->library->name;
}

static tdb_status add_listed_problems(survey *state) {
    const tdb_buffer *listed = state->diff->listed;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_record, *listed); position++) {
        const tdb_record *item = &TDB_ITEMS(tdb_record, *listed)[position];
        if (tdb_same(library_for(state->diff, item, TDB_ITEMS(tdb_device, state->devices)),
                     state->tools->name)) {
            TDB_TRY(tdb_probes_add(&state->probes, item, state->error));
        }
    }
    return TDB_OK;
}

static tdb_status plan_side(survey *state, const tdb_db *db) {
    tdb_query query = state->diff->query;
    query.library = state->tools->name;
    tdb_coverage plan;
    TDB_TRY(tdb_coverage_plan(db, &query, state->arena, &plan, state->error));
    tdb_buffer_add(&state->devices, plan.devices, plan.device_count * sizeof(tdb_device));
    TDB_TRY(tdb_buffer_status(&state->devices, state->error));
    return state->diff->listed == NULL ? tdb_probes_add_grid(&state->probes, &plan, state->error)
                                       : TDB_OK;
}

static tdb_status plan(survey *state) {
    const tdb_diff *diff = state->diff;
    const tdb_loaded_library *loaded[TDB_SIDES];
    for (int side = 0; side < TDB_SIDES; side++) {
        loaded[side] = tdb_db_library(diff->dbs[side], state->tools->name);
        TDB_TRY(loaded[side] != NULL ? plan_side(state, diff->dbs[side]) : TDB_OK);
    }
    const size_t count = tdb_sort_devices(TDB_ITEMS(tdb_device, state->devices),
                                          TDB_ITEM_COUNT(tdb_device, state->devices));
    tdb_buffer_truncate(&state->devices, count * sizeof(tdb_device));
    if (diff->listed != NULL) {
        return add_listed_problems(state);
    }
    for (int side = 0; side < TDB_SIDES; side++) {
        TDB_TRY(loaded[side] != NULL
                    ? tdb_visit_tuned(loaded[side],
                                      &(tdb_tuned_search){add_own_row, .state = state},
                                      state->error)
                    : TDB_OK);
        TDB_TRY(tdb_visit_overridden(diff->dbs[side], &diff->query, add_overridden, state,
                                     state->error));
    }
    return add_measured_problems(state);
}

static tdb_status compare_device(survey *state, const tdb_device *device) {
    tdb_diff *diff = state->diff;
    tdb_host_progress(diff->host, "Comparing %s on %s", state->tools->name, device->arch);
    tdb_affected_device affected = {state->tools->name, *device,
                                    .first_change = TDB_ITEM_COUNT(tdb_pick_change, diff->changes)};
    for (size_t position = 0; position < tdb_probe_count(&state->probes); position++) {
        const tdb_record *probe = &TDB_ITEMS(tdb_record, state->probes.items)[position];
        if (probe->device == NULL || tdb_same(probe->device->arch, device->arch)) {
            TDB_TRY(tdb_compare_answers(&state->comparison, probe, &affected));
        }
    }
    if (affected.tally.changed > 0) {
        tdb_buffer_add(&diff->devices, &affected, sizeof affected);
    }
    return tdb_buffer_status(&diff->devices, state->error);
}

static tdb_status compare_library(survey *state) {

    for (int side = 0; side < TDB_SIDES; side++) {
        state->comparison.policies[side] =
            policy_if_known(state->tools, state->diff->policies[side]);
        TDB_TRY(tdb_inquiry_init(&state->comparison.inquiries[side], state->diff->dbs[side],
                                 state->arena, state->error));
    }
    state->switches_policy = state->comparison.policies[TDB_AFTER] != NULL;
    TDB_TRY(note_changed_archs(state));
    TDB_TRY(plan(state));
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_device, state->devices); position++) {
        TDB_TRY(compare_device(state, &TDB_ITEMS(tdb_device, state->devices)[position]));
    }
    return TDB_OK;
}

static bool is_compared(const tdb_diff *diff, const char *library) {
    return (diff->query.library == NULL || tdb_same(diff->query.library, library)) &&
           (tdb_db_library(diff->dbs[TDB_BEFORE], library) != NULL ||
            tdb_db_library(diff->dbs[TDB_AFTER], library) != NULL);
}

static tdb_status check_policy(const tdb_diff *diff, const char *policy, tdb_error *error) {
    bool is_known = policy == NULL;
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        is_known =
            is_known || (is_compared(diff, tools->name) && policy_if_known(tools, policy) != NULL);
    }
    return is_known ? TDB_OK
                    : TDB_FAIL(error, TDB_ERROR_USAGE,
                               "no library of these sources has a policy '%s'. `tunedb diff "
                               "--help` lists them",
                               policy);
}

tdb_status tdb_diff_run(tdb_diff *diff, tdb_arena *arena, tdb_error *error) {
    for (int side = 0; side < TDB_SIDES; side++) {
        TDB_TRY(check_policy(diff, diff->policies[side], error));
        TDB_TRY(tdb_measurements_add_database(&diff->speeds.measurements, diff->dbs[side], error));
    }
    TDB_TRY(tdb_speeds_index(&diff->speeds, error));
    tdb_find_table_changes(diff->dbs[TDB_BEFORE], diff->dbs[TDB_AFTER], diff->query.library,
                           &diff->tables);
    tdb_status status = tdb_buffer_status(&diff->tables, error);
    for (size_t position = 0; status == TDB_OK && tdb_tools_at(position) != NULL; position++) {
        const char *name = tdb_tools_at(position)->name;
        survey state = {.comparison = {diff, .error = error},
                        .diff = diff,
                        .tools = tdb_tools_at(position),
                        .arena = arena,
                        .error = error};
        status = is_compared(diff, name) ? compare_library(&state) : TDB_OK;
        tdb_comparison_free(&state.comparison);
        tdb_probes_free(&state.probes);
        tdb_buffer_free(&state.devices);
        tdb_names_free(&state.changed_archs);
    }
    tdb_host_end_progress(diff->host);
    return status;
}

void tdb_diff_free(tdb_diff *diff) {
    tdb_speeds_free(&diff->speeds);
    tdb_buffer_free(&diff->tables);
    tdb_buffer_free(&diff->devices);
    tdb_buffer_free(&diff->changes);
    tdb_names_free(&diff->texts);
}
