/* Gives each result its table, its bucket and its whole config. */
#include "libraries/rocprim/tools/contenders.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "libraries/rocprim/tools/buckets.h"
#include "libraries/rocprim/tools/destination.h"
#include "libraries/settings.h"
#include "support/statistics.h"

typedef struct {
    tdb_revision *revision;
    const tdb_rocprim_index *base;
    tdb_contest *contest;
    tdb_tally remarks;
    const tdb_result *previous; /* the last that was given a destination */
    uint32_t destination;
} preparer;

/* Counts a remark. Each is reported once, with the number of results that it is about. */
static tdb_status remark(preparer *state, const char *format, ...) TDB_PRINTF(2);

static tdb_status remark(preparer *state, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return tdb_tally_add(&state->remarks, text, 1, state->revision->error);
}

static bool has_same_source(const tdb_result *left, const tdb_result *right) {
    return tdb_same(left->device.arch, right->device.arch) &&
           tdb_same(left->device.product, right->device.product) &&
           tdb_same(tdb_problem_operation_name(&left->problem),
                    tdb_problem_operation_name(&right->problem));
}

static tdb_status find_destination(preparer *state, const tdb_result *result) {
    if (state->previous != NULL && has_same_source(state->previous, result)) {
        return TDB_OK;
    }
    state->previous = result;
    tdb_buffer *all = &state->contest->destinations;
    tdb_destination chosen;
    TDB_TRY(tdb_choose_destination(state->revision, state->base, result, &chosen));
    const size_t count = TDB_ITEM_COUNT(tdb_destination, *all);
    state->destination = 0;
    while (state->destination < count &&
           !tdb_same(TDB_ITEMS(tdb_destination, *all)[state->destination].draft.name,
                     chosen.draft.name)) {
        state->destination++;
    }
    tdb_buffer_add(all, &chosen, state->destination == count ? sizeof chosen : 0);
    if (state->destination < count || all->failed) {
        tdb_buffer_free(&chosen.draft.rows);
    }
    return tdb_buffer_status(all, state->revision->error);
}

static bool is_fit_value(const tdb_rocprim_parameter *parameter, tdb_text value) {
    uint64_t number = 0;
    if (parameter->fallback == NULL || tdb_is_digit(parameter->fallback[0])) {
        return tdb_text_to_unsigned(value, 10, &number) && number <= INT32_MAX;
    }
    return tdb_is_identifier(value) && value.length < 64;
}

/* Puts each setting in its place. `is_whole` is false, after a remark, when one has none. */
static tdb_status place_settings(preparer *state, const tdb_result *result,
                                 tdb_text values[TDB_MAX_ROW_VALUES], bool *is_whole) {
    const char *algorithm = tdb_problem_operation_name(&result->problem);
    const tdb_signature *signature = tdb_signature_of(algorithm);
    *is_whole = false;
    for (tdb_text rest = tdb_text_of(result->config); rest.length > 0;) {
        tdb_config_setting setting = tdb_take_setting(&rest);
        /* A cache that has been through a data frame has 256.0 for 256. */
        setting.value.length -= tdb_text_ends_with(setting.value, ".0") ? strlen(".0") : 0;
        const size_t place = tdb_parameter_place(signature, setting.name);
        if (place == TDB_MAX_ROW_VALUES) {
            return remark(state, "warning: left out, as %s has no parameter '%.*s'", algorithm,
                          TDB_SHOWN(setting.name));
        }
        if (!is_fit_value(tdb_parameter_at(signature, 0, place), setting.value)) {
            return remark(state, "warning: left out, as %.*s cannot be '%.*s'",
                          TDB_SHOWN(setting.name), TDB_SHOWN(setting.value));
        }
        values[place] = setting.value;
    }
    *is_whole = true;
    return TDB_OK;
}

/* Leaves `config` empty, after a remark, for one that the table cannot hold. */
static tdb_status spell_config(preparer *state, const tdb_result *result, uint32_t layout,
                               tdb_buffer *config) {
    const tdb_signature *signature = tdb_signature_of(tdb_problem_operation_name(&result->problem));
    tdb_text values[TDB_MAX_ROW_VALUES] = {{0}};
    bool is_whole = false;
    TDB_TRY(place_settings(state, result, values, &is_whole));
    const tdb_rocprim_parameter *parameter = NULL;
    for (size_t place = 0; is_whole && (parameter = tdb_parameter_at(signature, 0, place)) != NULL;
         place++) {
        const bool is_given = values[place].length > 0;
        const bool has_no_place = parameter->is_late && layout == 'B';
        if (parameter->fallback == NULL
                ? !is_given
                : has_no_place && is_given && !tdb_text_is(values[place], parameter->fallback)) {
            tdb_buffer_truncate(config, 0);
            return remark(
                state,
                is_given
                    ? "warning: left out, as the base is of layout B, which has no place for %s"
                    : "warning: left out for lack of %s",
                parameter->name);
        }
        if (!is_given && !parameter->is_late) {
            TDB_TRY(remark(state, "note: %s is not given, and takes its default, %s",
                           parameter->name, parameter->fallback));
        }
        if (!parameter->is_late || (is_given && !has_no_place)) {
            tdb_add_setting(config, tdb_text_of(parameter->name),
                            is_given ? values[place] : tdb_text_of(parameter->fallback));
        }
    }
    return TDB_OK;
}

/* A larger sorted block saves merging later, which a block sort's own speed does not show. */
static double weigh(const tdb_result *result, const char *config) {
    int64_t sizes[2] = {1, 1};
    if (tdb_text_ends_with(tdb_text_of(tdb_problem_operation_name(&result->problem)),
                           "_block_sort")) {
        tdb_text rest = tdb_text_of(config);
        tdb_text_to_integer(tdb_take_setting(&rest).value, &sizes[0]);
        tdb_text_to_integer(tdb_take_setting(&rest).value, &sizes[1]);
    }
    return result->speed * tdb_square_root(tdb_square_root((double)sizes[0] * (double)sizes[1]));
}

static tdb_status add_contender(preparer *state, const tdb_result *result) {
    const char *algorithm = tdb_problem_operation_name(&result->problem);
    if (tdb_signature_of(algorithm) == NULL) {
        return remark(state,
                      "warning: left out, as tunedb does not know the places of %s's parameters",
                      algorithm);
    }
    TDB_TRY(find_destination(state, result));
    const tdb_target_facts facts =
        TDB_ITEMS(tdb_destination, state->contest->destinations)[state->destination].draft.facts;
    tdb_contender contender = {result, "", .destination = state->destination};
    if (!tdb_usual_bucket(&result->problem, (tdb_arity)facts.arity, &contender.bucket)) {
        return remark(state, "warning: left out, as no bucket of %s holds the types", algorithm);
    }
    if (result->config[0] != '\0') {
        tdb_buffer config = {0};
        const tdb_status status = spell_config(state, result, facts.layout, &config);
        contender.config = tdb_arena_take(state->revision->arena, &config);
        TDB_TRY(contender.config != NULL ? status : TDB_FAIL_MEMORY(state->revision->error));
        if (contender.config[0] == '\0') {
            return TDB_OK;
        }
    }
    contender.score = weigh(result, contender.config);
    tdb_buffer_add(&state->contest->contenders, &contender, sizeof contender);
    return tdb_buffer_status(&state->contest->contenders, state->revision->error);
}

/* Upstream's order: floats first, and the larger first. */
static int compare_ranges(const tdb_type_range *left, const tdb_type_range *right) {
    int order = TDB_ORDER(left->floating, right->floating);
    order = order != 0 ? order : TDB_ORDER(left->empty == TDB_YES, right->empty == TDB_YES);
    return order != 0 ? order : TDB_ORDER(right->up_to, left->up_to);
}

static int compare_contenders(const void *left, const void *right) {
    const tdb_contender *first = left;
    const tdb_contender *second = right;
    int order = TDB_ORDER(first->destination, second->destination);
    order = order != 0 ? order : compare_ranges(&first->bucket.types[0], &second->bucket.types[0]);
    order = order != 0 ? order : compare_ranges(&first->bucket.types[1], &second->bucket.types[1]);
    return order != 0 ? order : TDB_ORDER(first->result, second->result);
}

tdb_status tdb_contest_prepare(tdb_revision *revision, const tdb_rocprim_index *base,
                               tdb_contest *contest) {
    preparer state = {revision, base, .contest = contest};
    tdb_status status = TDB_OK;
    for (size_t position = 0;
         status == TDB_OK && position < TDB_ITEM_COUNT(tdb_result, revision->results); position++) {
        status = add_contender(&state, &TDB_ITEMS(tdb_result, revision->results)[position]);
    }
    for (uint32_t number = 0; status == TDB_OK && number < state.remarks.rules.count; number++) {
        const uint64_t count = tdb_tally_count(&state.remarks, number);
        tdb_host_tell(revision->host, "tunedb: %s (%" PRIu64 " result%s)",
                      tdb_names_at(&state.remarks.rules, number).start, count, tdb_plural(count));
    }
    tdb_tally_free(&state.remarks);
    tdb_buffer_sort(&contest->contenders, sizeof(tdb_contender), compare_contenders);
    return status;
}

void tdb_contest_free(tdb_contest *contest) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_destination, contest->destinations);
         position++) {
        tdb_buffer_free(&TDB_ITEMS(tdb_destination, contest->destinations)[position].draft.rows);
    }
    tdb_buffer_free(&contest->destinations);
    tdb_buffer_free(&contest->contenders);
}
