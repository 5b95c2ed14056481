/* Keeps the verdicts that hold for one GPU and one build of each library. */
#include "commands/measured_winners.h"

#include <inttypes.h>
#include <stdio.h>

#include "generate/ladders.h"
#include "machine/build_mark.h"
#include "machine/overlay_record.h"
#include "support/tally.h"

static bool is_on(const tdb_verdict *verdict, const tdb_device *device) {
    return device->arch[0] == '\0' || (tdb_same(verdict->device.arch, device->arch) &&
                                       (device->cus == 0 || verdict->device.cus == device->cus));
}

tdb_status tdb_take_measured_device(const tdb_invocation *run, const tdb_buffer *verdicts,
                                    tdb_device *device) {
    const tdb_verdict *first = NULL;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_verdict, *verdicts); position++) {
        const tdb_verdict *verdict = &TDB_ITEMS(tdb_verdict, *verdicts)[position];
        if (!is_on(verdict, device) || tdb_installable_find(verdict->library) == NULL) {
            continue;
        }
        first = first != NULL ? first : verdict;
        if (!is_on(verdict, &first->device)) {
            return TDB_FAIL(
                run->error, TDB_ERROR_USAGE,
                "the results are of %s with %" PRIu32 " CUs and of %s with %" PRIu32
                ", and an output serves one GPU. Choose with --gpu, or --arch and --cus",
                first->device.arch, first->device.cus, verdict->device.arch, verdict->device.cus);
        }
    }
    if (first != NULL && device->cus == 0) {
        *device = first->device;
    }
    return TDB_OK;
}

typedef struct {
    const tdb_invocation *run;
    const tdb_device *device;
    const tdb_installation *installations;
    char marks[32][17]; /* of each, once it is needed */
    tdb_tally omitted;
    char reason[640];
} sieve;

/* Leaves the reason empty for a verdict that holds. */
static tdb_status judge_build(sieve *state, const tdb_verdict *verdict,
                              const tdb_installable *kind) {
    size_t position = 0;
    while (tdb_installable_at(position) != kind) {
        position++;
    }
    const char *tables = state->installations[position].tables;
    char *mark = state->marks[position];
    if (tables == NULL) {
        snprintf(state->reason, sizeof state->reason,
                 "of %s, which is neither among the sources nor installed here", kind->title);
        return TDB_OK;
    }
    if (mark[0] == '\0') {
        TDB_TRY(
            tdb_mark_build(state->run->host, tables, state->device->arch, mark, state->run->error));
    }
    if (!tdb_same(mark, verdict->build)) {
        snprintf(state->reason, sizeof state->reason,
                 "of another build of %s than the one in %.400s, where their solution numbers mean "
                 "nothing",
                 kind->title, tables);
    }
    return TDB_OK;
}

static tdb_status judge(sieve *state, const tdb_verdict *verdict) {
    const tdb_installable *kind = tdb_installable_find(verdict->library);
    state->reason[0] = '\0';
    if (kind == NULL) {
        snprintf(state->reason, sizeof state->reason,
                 "of %.64s, which has no tables or override file to put winners in",
                 verdict->library);
    } else if (!is_on(verdict, state->device)) {
        snprintf(state->reason, sizeof state->reason, "of another GPU, %s with %" PRIu32 " CUs",
                 verdict->device.arch, verdict->device.cus);
    } else {
        return judge_build(state, verdict, kind);
    }
    return TDB_OK;
}

static tdb_status sift(sieve *state, tdb_buffer *verdicts) {
    tdb_error *error = state->run->error;
    tdb_verdict *items = TDB_ITEMS(tdb_verdict, *verdicts);
    size_t kept = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_verdict, *verdicts); position++) {
        TDB_TRY(judge(state, &items[position]));
        if (state->reason[0] == '\0') {
            items[kept++] = items[position];
        } else {
            TDB_TRY(tdb_tally_add(&state->omitted, state->reason, 1, error));
        }
    }
    tdb_buffer_truncate(verdicts, kept * sizeof *items);
    const tdb_names *reasons = &state->omitted.rules;
    const bool fails = kept == 0 && reasons->count > 0;
    for (uint32_t number = fails; number < reasons->count; number++) {
        const size_t count = (size_t)tdb_tally_count(&state->omitted, number);
        tdb_host_tell(state->run->host,
                      "tunedb: warning: the rows of %zu problem%s are left out. They are %s", count,
                      tdb_plural(count), tdb_names_at(reasons, number).start);
    }
    return fails ? TDB_FAIL(error, TDB_ERROR_INPUT, "the results are %s",
                            tdb_names_at(reasons, 0).start)
                 : TDB_OK;
}

typedef struct {
    tdb_buffer *winners;
    tdb_error *error;
} collector;

static tdb_status collect(void *context, const tdb_verdict *verdict) {
    const collector *state = context;
    const tdb_finalist *best = &verdict->winners[0];
    tdb_winner winner = {tdb_installable_find(verdict->library), verdict->problem, .ns = best->ns};
    if (!tdb_text_to_integer(tdb_text_of(best->solution), &winner.solution) ||
        winner.solution != (int32_t)winner.solution) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT,
                        "the results have the winner '%.80s', which is no solution's number",
                        best->solution);
    }
    return tdb_add_winner(state->winners, &winner, state->error);
}

tdb_status tdb_add_measured_winners(const tdb_invocation *run, tdb_buffer *verdicts,
                                    const tdb_device *device, const tdb_installation *installations,
                                    tdb_buffer *winners) {
    sieve state = {run, device, .installations = installations};
    const tdb_status status = sift(&state, verdicts);
    tdb_tally_free(&state.omitted);
    TDB_TRY(status);
    return tdb_visit_winners(verdicts, collect, &(collector){winners, run->error}, run->error);
}
