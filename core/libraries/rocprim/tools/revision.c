/* Compares the results of each bucket, and revises its row. */
#include "libraries/rocprim/tools/revision.h"

#include "libraries/database.h"
#include "libraries/rocprim/tools/buckets.h"
#include "libraries/rocprim/tools/contenders.h"
#include "libraries/settings.h"
#include "support/statistics.h"
#include "workloads/short_form.h"

/* Two standard deviations, for 95% confidence. */
#define NOISE_FACTOR 1.96

/* The contenders for one row. Only those that are like `subject` are compared. */
typedef struct {
    tdb_revision *revision;
    tdb_target_draft *draft;
    const tdb_contender *first, *end;
    const tdb_result *subject;
} heat;

static bool is_like(const tdb_result *left, const tdb_result *right) {
    const tdb_problem first = tdb_problem_canonical(&left->problem);
    const tdb_problem second = tdb_problem_canonical(&right->problem);
    return tdb_problem_compare(&first, &second) == 0 && tdb_same(left->tuner, right->tuner) &&
           tdb_same(left->device.product, right->device.product);
}

/* The bucket's own type counts most, and then the longer input. */
static void choose_subject(heat *state) {
    tdb_problem usual = state->first->result->problem;
    tdb_bucket_represent(&state->first->bucket, (tdb_arity)state->draft->facts.arity, &usual);
    int64_t best_merit = -1;
    size_t others = 0;
    for (const tdb_contender *each = state->first; each < state->end; each++) {
        const tdb_problem *problem = &each->result->problem;
        const int64_t merit =
            problem->primitive.n +
            2 * TDB_MAX_SIZE * (problem->type == usual.type && problem->type_b == usual.type_b);
        state->subject = merit > best_merit ? each->result : state->subject;
        best_merit = merit > best_merit ? merit : best_merit;
    }
    for (const tdb_contender *each = state->first; each < state->end; each++) {
        others += !is_like(each->result, state->subject);
    }
    if (others > 0) {
        char text[256];
        tdb_problem_format(&state->subject->problem, text, sizeof text);
        tdb_host_tell(
            state->revision->host,
            "tunedb: warning: %s: %zu result%s of another type, length, variant, GPU or tuner "
            "cannot be compared with those of %s in %s, and %s left out",
            state->draft->name, others, tdb_plural(others), text, state->subject->origin,
            others == 1 ? "is" : "are");
    }
}

static tdb_text value_in(const char *config, const tdb_rocprim_parameter *parameter) {
    const tdb_text value = tdb_find_setting(tdb_text_of(config), tdb_text_of(parameter->name));
    return value.start != NULL
               ? value
               : tdb_text_of(parameter->fallback != NULL ? parameter->fallback : "");
}

static bool is_same_config(const tdb_signature *signature, const char *left, const char *right) {
    const tdb_rocprim_parameter *parameter = NULL;
    for (size_t place = 0; (parameter = tdb_parameter_at(signature, 0, place)) != NULL; place++) {
        if (!tdb_same_value(value_in(left, parameter), value_in(right, parameter))) {
            return false;
        }
    }
    return true;
}

/* The fastest that has this config, or with NULL any; of equals the first. NULL when none ran. */
static const tdb_contender *find_fastest(const heat *state, const char *config) {
    const tdb_signature *signature = tdb_signature_of(state->draft->algorithm);
    const tdb_contender *fastest = NULL;
    for (const tdb_contender *each = state->first; each < state->end; each++) {
        const bool fits = each->config[0] == '\0'
                              ? config != NULL && config[0] == '\0'
                              : config == NULL || is_same_config(signature, each->config, config);
        if (fits && each->score > (fastest != NULL ? fastest->score : 0) &&
            is_like(each->result, state->subject)) {
            fastest = each;
        }
    }
    return fastest;
}

static void judge(const heat *state, const tdb_contender *winner, tdb_row_change *change) {
    const tdb_contender *shipped = find_fastest(state, change->shipped);
    shipped = shipped != NULL ? shipped : find_fastest(state, "");
    if (is_same_config(tdb_signature_of(state->draft->algorithm), winner->config,
                       change->shipped)) {
        change->fate = TDB_ROW_CONFIRMED;
        return;
    }
    if (shipped == NULL) {
        change->fate = TDB_ROW_UNCOMPARED;
        return;
    }
    const double before = shipped->result->variation;
    const double after = winner->result->variation;
    const double noise = NOISE_FACTOR * tdb_square_root((before > 0 ? before * before : 0) +
                                                        (after > 0 ? after * after : 0));
    change->knows_noise = before >= 0 && after >= 0;
    change->needed_gain = noise > state->revision->least_gain ? noise : state->revision->least_gain;
    change->gain = (shipped->config[0] != '\0' ? winner->score / shipped->score
                                               : winner->result->speed / shipped->result->speed) -
                   1;
    change->fate = change->gain >= change->needed_gain ? TDB_ROW_REPLACED : TDB_ROW_WITHIN_NOISE;
    change->fate = change->gain > 0 ? change->fate : TDB_ROW_CONFIRMED;
}

/* Completes the winner's config with the shipped row's unnamed values. */
static const char *complete(const heat *state, const char *winner, const char *shipped) {
    const tdb_signature *signature = tdb_signature_of(state->draft->algorithm);
    tdb_buffer config = {0};
    tdb_buffer_add_string(&config, winner);
    for (tdb_text rest = tdb_text_of(shipped); rest.length > 0;) {
        const tdb_config_setting setting = tdb_take_setting(&rest);
        if (tdb_parameter_place(signature, setting.name) == TDB_MAX_ROW_VALUES) {
            tdb_add_setting(&config, setting.name, setting.value);
        }
    }
    return tdb_arena_take(state->revision->arena, &config);
}

static tdb_draft_row *find_row(const heat *state) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_draft_row, state->draft->rows);
         position++) {
        tdb_draft_row *row = &TDB_ITEMS(tdb_draft_row, state->draft->rows)[position];
        if (tdb_bucket_holds(&row->row.bucket, &state->subject->problem)) {
            return row;
        }
    }
    return NULL;
}

static void tell_of_default(const heat *state, const tdb_draft_row *shipped, const char *text) {
    const tdb_rocprim_parameter *late =
        tdb_late_parameter(tdb_signature_of(state->draft->algorithm));
    const tdb_text name = tdb_text_of(late != NULL ? late->name : "");
    size_t having = 0;
    size_t lacking = 0;
    for (const tdb_contender *each = state->first; late != NULL && each < state->end; each++) {
        const bool has = tdb_find_setting(tdb_text_of(each->config), name).start != NULL;
        having += has;
        lacking += !has && each->config[0] != '\0';
    }
    const bool row_has = shipped != NULL && !shipped->row.is_filled &&
                         tdb_find_setting(tdb_text_of(shipped->config), name).start != NULL;
    const bool row_lacks = shipped != NULL && !row_has;
    if (late != NULL && (having > 0 || row_has) && (lacking > 0 || row_lacks)) {
        tdb_host_tell(state->revision->host,
                      "tunedb: note: %s, %s: %s takes its default, %s, in %s%s%s",
                      state->draft->name, text, late->name, late->fallback,
                      row_lacks ? "the shipped row" : "", row_lacks && lacking > 0 ? " and " : "",
                      lacking > 0 ? "the results that lack it" : "");
    }
}

static tdb_status run_heat(heat *state) {
    tdb_revision *revision = state->revision;
    choose_subject(state);
    tdb_buffer problem = {0};
    tdb_short_form_write(&state->subject->problem, &problem);
    const char *text = tdb_arena_take(revision->arena, &problem);
    TDB_TRY(text != NULL ? TDB_OK : TDB_FAIL_MEMORY(revision->error));
    const tdb_contender *winner = find_fastest(state, NULL);
    if (winner == NULL) {
        tdb_host_tell(revision->host,
                      "tunedb: warning: %s: no named config ran for %s, so it is left out",
                      state->draft->name, text);
        return TDB_OK;
    }
    tdb_draft_row *row = find_row(state);
    tell_of_default(state, row, text);
    tdb_row_change change = {
        .table = tdb_arena_copy(revision->arena, tdb_text_of(state->draft->name)),
        .problem = text,
        .shipped = row != NULL ? row->config : NULL,
        .winner = complete(state, winner->config, row != NULL ? row->config : "")};
    TDB_TRY(change.table != NULL && change.winner != NULL ? TDB_OK
                                                          : TDB_FAIL_MEMORY(revision->error));
    if (row == NULL) {
        const tdb_draft_row added = {{winner->bucket, .is_measured = true}, change.winner};
        tdb_buffer_add(&state->draft->rows, &added, sizeof added);
    } else {
        judge(state, winner, &change);
        row->row.is_measured |= change.fate != TDB_ROW_UNCOMPARED;
        if (change.fate == TDB_ROW_REPLACED) {
            *row = (tdb_draft_row){{row->row.bucket, .is_measured = true}, change.winner};
        }
    }
    tdb_buffer_add(&revision->changes, &change, sizeof change);
    return tdb_buffer_status(&revision->changes, revision->error);
}

static void warn_of_new_target(const tdb_revision *revision, const tdb_destination *destination) {
    const tdb_target_draft *draft = &destination->draft;
    const size_t count = TDB_ITEM_COUNT(tdb_draft_row, draft->rows);
    if (destination->lender != NULL && destination->lender->info.config_count > count) {
        tdb_host_tell(revision->host,
                      "tunedb: warning: %s is new, and has %zu of the %zu rows that its GPU gets "
                      "from %s. Its other types fall to the default formula",
                      draft->name, count, (size_t)destination->lender->info.config_count,
                      destination->lender->info.name);
    }
    if (draft->facts.line == 0 && draft->facts.layout > 'B' && draft->product[0] == '\0') {
        tdb_host_tell(revision->host,
                      "tunedb: warning: %s names no GPU, and so captures GPUs of other archs. Name "
                      "one with --gpu",
                      draft->name);
    }
}

/* Where there is no header, unknown archs get gfx908's rows, as upstream's generator has it. */
static tdb_status store_unknown(const tdb_revision *revision, const tdb_target_draft *lender) {
    const tdb_target_name name =
        tdb_target_named(tdb_text_of(""), tdb_text_of(TDB_UNKNOWN_TARGET), tdb_text_of(""));
    tdb_target_draft draft;
    tdb_target_draft_init(&draft, lender->algorithm, &name, lender->facts);
    draft.origin = lender->origin;
    memcpy(draft.alias_of, lender->name, sizeof draft.alias_of);
    return tdb_target_draft_store(&draft, false, revision->builder, revision->error);
}

static tdb_status store(const tdb_revision *revision, tdb_destination *destination) {
    tdb_target_draft *draft = &destination->draft;
    if (draft->rows.size == 0 && !draft->rows.failed) {
        return TDB_OK;
    }
    warn_of_new_target(revision, destination);
    if (draft->facts.layout == 0 && tdb_same(draft->arch, "gfx908")) {
        TDB_TRY(store_unknown(revision, draft));
    }
    return tdb_target_draft_store(draft, false, revision->builder, revision->error);
}

static tdb_status run_contest(tdb_revision *revision, const tdb_contest *contest) {
    tdb_destination *destinations = TDB_ITEMS(tdb_destination, contest->destinations);
    const tdb_contender *contenders = TDB_ITEMS(tdb_contender, contest->contenders);
    const size_t count = TDB_ITEM_COUNT(tdb_contender, contest->contenders);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const tdb_contender *leader = &contenders[first];
        while (end < count && contenders[end].destination == leader->destination &&
               memcmp(&contenders[end].bucket, &leader->bucket, sizeof leader->bucket) == 0) {
            end++;
        }
        TDB_TRY(run_heat(&(heat){revision, &destinations[leader->destination].draft, leader,
                                 contenders + end, leader->result}));
        if (end == count || contenders[end].destination != leader->destination) {
            TDB_TRY(store(revision, &destinations[leader->destination]));
        }
    }
    return TDB_OK;
}

tdb_status tdb_rocprim_revise(tdb_revision *revision) {
    const tdb_loaded_library *loaded =
        revision->base != NULL ? tdb_db_library(revision->base, TDB_ROCPRIM) : NULL;
    tdb_contest contest = {0};
    tdb_status status =
        tdb_contest_prepare(revision, loaded != NULL ? loaded->index : NULL, &contest);
    status = status == TDB_OK ? run_contest(revision, &contest) : status;
    tdb_contest_free(&contest);
    return status;
}
