/* Classifies how two answers to one question differ, and what that does to speed. */
#include "analysis/comparison.h"

#include "analysis/kernel_changes.h"
#include "libraries/best/lookup/arithmetic.h"
#include "libraries/database.h"
#include "model/answer.h"
#include "workloads/short_form.h"

/* Asks one of the two databases. A refusal counts as no answer, not as a failure. */
static bool ask(tdb_comparison *state, int side, tdb_query query, const char *policy,
                tdb_matrix_order order) {
    tdb_inquiry *inquiry = &state->inquiries[side];
    query.policy = policy;
    return tdb_inquiry_ask(inquiry, &query, order, &state->refusal) == TDB_OK;
}

static bool goes_with_files(const tdb_inquiry *inquiry) {
    return tdb_inquiry_policy(inquiry)->goes_with_files;
}

/* The new side follows the old one's policy, unless the two are the files of different compilers.
 */
static bool ask_as_before(tdb_comparison *state, const tdb_query *query, tdb_matrix_order order) {
    const tdb_inquiry *before = &state->inquiries[TDB_BEFORE];
    const tdb_inquiry *after = &state->inquiries[TDB_AFTER];
    if (ask(state, TDB_AFTER, *query, NULL, order) &&
        (tdb_same(before->answer.policy, after->answer.policy) || goes_with_files(after) ||
         (goes_with_files(before) && !after->answer.suggestion))) {
        return true;
    }
    return ask(state, TDB_AFTER, *query, before->answer.policy, order) ||
           ask(state, TDB_AFTER, *query, NULL, order);
}

static void ask_both(tdb_comparison *state, const tdb_query *query, tdb_matrix_order order,
                     bool *answered) {
    answered[TDB_BEFORE] = ask(state, TDB_BEFORE, *query, state->policies[TDB_BEFORE], order);
    const char *named = state->policies[TDB_AFTER];
    answered[TDB_AFTER] = named == NULL && answered[TDB_BEFORE]
                              ? ask_as_before(state, query, order)
                              : ask(state, TDB_AFTER, *query, named, order);
    for (int side = 0; side < TDB_SIDES; side++) {
        tdb_answer *answer = &state->inquiries[side].answer;
        if (!answered[side]) {
            tdb_answer_reset(answer);
        }
    }
}

static bool same_candidates(const tdb_inquiry *before, const tdb_inquiry *after) {
    bool same = before->answer.candidate_count == after->answer.candidate_count;
    for (size_t rank = 0; same && rank < before->answer.candidate_count; rank++) {
        same = tdb_list_same_kernel(before, after, rank);
    }
    return same;
}

static bool same_table(const tdb_table_info *before, const tdb_table_info *after) {
    return before == NULL || after == NULL
               ? before == after
               : tdb_same(before->name, after->name) && before->cus == after->cus;
}

/* Changed candidates count only for a library that tunes with its candidates. */
static tdb_change_kind classify(const tdb_library_tools *tools, const tdb_inquiry *sides) {
    const tdb_answer *before = &sides[TDB_BEFORE].answer;
    const tdb_answer *after = &sides[TDB_AFTER].answer;
    if (!tdb_pick_same_kernel(&sides[TDB_BEFORE], &sides[TDB_AFTER])) {
        return TDB_CHANGED_PICK;
    }
    if (tools->explaining.assess != NULL &&
        !same_candidates(&sides[TDB_BEFORE], &sides[TDB_AFTER])) {
        return TDB_CHANGED_CANDIDATES;
    }
    if (before->match == TDB_MATCH_NONE && after->match == TDB_MATCH_NONE) {
        return TDB_UNCHANGED;
    }
    if (!same_table(before->table, after->table)) {
        return TDB_CHANGED_TABLE;
    }
    return before->match != after->match ? TDB_CHANGED_MATCH : TDB_UNCHANGED;
}

typedef enum {
    NO_KERNEL,
    NO_TABLE,
    BORROWED_TABLE,
    OWN_TABLE,
    OWN_ROW,
} coverage_level;

static coverage_level level_of(const tdb_answer *answer) {
    if (answer->match == TDB_MATCH_NONE) {
        return NO_KERNEL;
    }
    if (answer->table == NULL || answer->match == TDB_MATCH_DEFAULT) {
        return NO_TABLE;
    }
    if (answer->borrowed) {
        return BORROWED_TABLE;
    }
    return answer->match == TDB_MATCH_EXACT ? OWN_ROW : OWN_TABLE;
}

/* Whether the answer owes nothing to a table of the device's arch. */
static bool is_foreign(const tdb_answer *answer, const tdb_device *device) {
    return answer->table == NULL || answer->match == TDB_MATCH_NONE ||
           !tdb_same(answer->table->arch, device->arch);
}

static tdb_status keep_outcome(tdb_comparison *state, int side, bool answered,
                               tdb_side_answer *outcome) {
    tdb_diff *diff = state->diff;
    tdb_inquiry *inquiry = &state->inquiries[side];
    const tdb_answer *answer = &inquiry->answer;
    *outcome = (tdb_side_answer){answer->table,
                                 answer->policy,
                                 .pick_index = (int32_t)answer->pick_index,
                                 .candidate_count = (uint32_t)answer->candidate_count,
                                 .match = answer->match,
                                 .borrowed = answer->borrowed,
                                 .speeds = {TDB_NOT_MEASURED, TDB_NOT_MEASURED, TDB_NOT_MEASURED}};
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    TDB_TRY(tdb_names_add(&diff->texts, tdb_text_of(answer->pick), &outcome->pick, state->error));
    TDB_TRY(tdb_names_add(&diff->texts,
                          tdb_text_of(view.label[0] != '\0' ? view.label : answer->pick),
                          &outcome->label, state->error));
    const uint32_t subject = answered ? tdb_speeds_find(&diff->speeds, inquiry) : TDB_NO_NAME;
    if (subject == TDB_NO_NAME) {
        return TDB_OK;
    }
    outcome->speeds[TDB_UNTUNED] = (float)tdb_speed_of_pick(&diff->speeds, subject, inquiry);
    if (inquiry->tools->explaining.assess != NULL) {
        TDB_TRY(tdb_inquiry_assess(inquiry, state->error));
        outcome->speeds[TDB_TUNED] = (float)tdb_speed_after_tuning(&diff->speeds, subject, inquiry);
    }
    return TDB_OK;
}

static float find_claim(tdb_comparison *state, int side) {
    const tdb_inquiry *inquiry = &state->inquiries[side];
    const tdb_answer *answer = &inquiry->answer;
    tdb_buffer *claims = &state->claims[side];
    if (answer->match != TDB_MATCH_EXACT || answer->table == NULL || answer->row.index < 0 ||
        inquiry->tools->coverage.list_speeds == NULL) {
        return TDB_NOT_MEASURED;
    }
    if (state->claiming[side] != answer->table) {
        state->claiming[side] = answer->table;
        tdb_buffer_truncate(claims, 0);
        inquiry->tools->coverage.list_speeds(tdb_db_library(inquiry->db, answer->library)->index,
                                             answer->table, claims);
    }
    const float speed = (size_t)answer->row.index < TDB_ITEM_COUNT(float, *claims)
                            ? TDB_ITEMS(float, *claims)[answer->row.index]
                            : 0;
    return speed > 1e-15F && speed < 1e15F ? speed : (float)TDB_NOT_MEASURED;
}

static tdb_status compare_kernels(tdb_comparison *state, tdb_pick_change *change) {
    const tdb_inquiry *sides = state->inquiries;
    if (tdb_speed_ratio(change, TDB_UNTUNED) < 0) {
        change->sides[TDB_BEFORE].speeds[TDB_CLAIMED] = find_claim(state, TDB_BEFORE);
        change->sides[TDB_AFTER].speeds[TDB_CLAIMED] = find_claim(state, TDB_AFTER);
    }
    const uint64_t mark = tdb_mark_of_picks(&sides[TDB_BEFORE], &sides[TDB_AFTER]);
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&state->pairs, (tdb_text){(const char *)&mark, sizeof mark}, &number,
                          state->error));
    if (number < TDB_ITEM_COUNT(uint32_t, state->differences)) {
        change->parameters = TDB_ITEMS(uint32_t, state->differences)[number];
        return TDB_OK;
    }
    tdb_buffer text = {0};
    tdb_write_changed_parameters(&sides[TDB_BEFORE], &sides[TDB_AFTER], &text);
    const tdb_status status = tdb_names_add(&state->diff->texts, tdb_buffer_text(&text),
                                            &change->parameters, state->error);
    tdb_buffer_add(&state->differences, &change->parameters, sizeof change->parameters);
    state->differences.failed |= text.failed;
    tdb_buffer_free(&text);
    return status == TDB_OK ? tdb_buffer_status(&state->differences, state->error) : status;
}

void tdb_comparison_free(tdb_comparison *comparison) {
    tdb_names_free(&comparison->pairs);
    tdb_buffer_free(&comparison->differences);
    tdb_buffer_free(&comparison->claims[TDB_BEFORE]);
    tdb_buffer_free(&comparison->claims[TDB_AFTER]);
}

double tdb_speed_ratio(const tdb_pick_change *change, tdb_speed_kind kind) {
    const double before = change->sides[TDB_BEFORE].speeds[kind];
    const double after = change->sides[TDB_AFTER].speeds[kind];
    return before > 0 && after >= 0 ? after / before : -1;
}

double tdb_mean_ratio(const tdb_speed_change *speeds) {
    return speeds->ratio_count > 0
               ? tdb_exp2((float)(speeds->log_sum / (double)speeds->ratio_count))
               : -1;
}

static void count_speed(tdb_speed_change *speeds, double before, double after) {
    if (before < 0 || after < 0) {
        return;
    }
    speeds->compared++;
    speeds->faster += after > before * (1 + TDB_SPEED_TOLERANCE);
    speeds->slower += after < before * (1 - TDB_SPEED_TOLERANCE);
    if (before > 0 && after > 0) {
        speeds->ratio_count++;
        speeds->log_sum += tdb_log2((float)(after / before));
    }
}

static void count_change(tdb_change_tally *tally, const tdb_pick_change *change) {
    tally->changed++;
    tally->picks_changed += change->kind == TDB_CHANGED_PICK;
    tally->indirect += change->is_indirect;
    tally->lost += change->coverage < 0;
    tally->gained += change->coverage > 0;
    for (tdb_speed_kind kind = 0; kind < TDB_SPEED_KINDS; kind++) {
        count_speed(&tally->speeds[kind], change->sides[TDB_BEFORE].speeds[kind],
                    change->sides[TDB_AFTER].speeds[kind]);
    }
}

static tdb_status keep_problem(tdb_comparison *state, const tdb_problem *problem,
                               uint32_t *number) {
    tdb_buffer text = {0};
    tdb_short_form_write(problem, &text);
    const tdb_status status =
        text.failed
            ? TDB_FAIL_MEMORY(state->error)
            : tdb_names_add(&state->diff->texts, tdb_buffer_text(&text), number, state->error);
    tdb_buffer_free(&text);
    return status;
}

tdb_status tdb_compare_answers(tdb_comparison *comparison, const tdb_record *probe,
                               tdb_affected_device *device) {
    tdb_diff *diff = comparison->diff;
    tdb_query query = diff->query;
    query.library = device->library;
    query.device = &device->device;
    query.problem = &probe->problem;
    query.caller = probe->caller;
    query.kernel = query.kernel != NULL ? query.kernel : probe->kernel;
    bool answered[TDB_SIDES];
    ask_both(comparison, &query, probe->order, answered);
    device->tally.asked += answered[TDB_BEFORE] || answered[TDB_AFTER];
    diff->total.asked += answered[TDB_BEFORE] || answered[TDB_AFTER];
    if (!answered[TDB_BEFORE] && !answered[TDB_AFTER] && diff->refused_count++ == 0) {
        diff->first_refusal = comparison->refusal;
    }

    const tdb_answer *before = &comparison->inquiries[TDB_BEFORE].answer;
    const tdb_answer *after = &comparison->inquiries[TDB_AFTER].answer;
    tdb_pick_change change = {
        .device = (uint32_t)TDB_ITEM_COUNT(tdb_affected_device, diff->devices),
        .kind = classify(tdb_tools_find(device->library), comparison->inquiries)};
    if (change.kind == TDB_UNCHANGED) {
        return TDB_OK;
    }
    change.coverage = TDB_ORDER(level_of(after), level_of(before));
    change.is_indirect = is_foreign(before, query.device) && is_foreign(after, query.device);
    TDB_TRY(keep_problem(comparison, &comparison->inquiries[answered[TDB_AFTER]].problem,
                         &change.problem));
    for (int side = 0; side < TDB_SIDES; side++) {
        TDB_TRY(keep_outcome(comparison, side, answered[side], &change.sides[side]));
    }
    TDB_TRY(change.kind == TDB_CHANGED_PICK ? compare_kernels(comparison, &change)
                                            : tdb_names_add(&diff->texts, tdb_text_of(""),
                                                            &change.parameters, comparison->error));
    count_change(&device->tally, &change);
    count_change(&diff->total, &change);
    tdb_buffer_add(&diff->changes, &change, sizeof change);
    return tdb_buffer_status(&diff->changes, comparison->error);
}
