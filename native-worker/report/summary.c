/* Records what became of each problem. */
#include "report/summary.h"

#include "backends/backend.h"
#include "report/entry.h"
#include "search/duel.h"

static const char *keep(tdb_summary *summary, const char *text) {
    const char *copy = tdb_arena_copy(&summary->job->run->arena, tdb_text_of(text));
    summary->entries.failed |= copy == NULL;
    return copy;
}

static void list_survivors(tdb_summary *summary, const tdb_ledger *ledger,
                           tdb_summary_entry *entry) {
    const char **next = entry->survivors =
        TDB_NEW(&summary->job->run->arena, const char *, entry->statuses[TDB_RAN_OK] + 1);
    summary->entries.failed |= next == NULL;
    for (uint32_t number = 0; next != NULL && number < ledger->configs.count; number++) {
        if (tdb_trial_is_ok(tdb_ledger_trial(ledger, number))) {
            *next++ = keep(summary, tdb_ledger_config(ledger, number));
        }
    }
}

static void describe_winner(tdb_summary *summary, const tdb_plan *plan, tdb_summary_entry *entry) {
    const bool is_duel = plan->job->backend->times_library && tdb_has_had_finals(plan);
    const uint32_t best = is_duel ? tdb_duel_winner(plan) : tdb_ledger_best(plan->ledger);
    if (best != TDB_NO_NAME) {
        entry->winner = keep(summary, tdb_ledger_config(plan->ledger, best));
        entry->winner_ns = tdb_ledger_trial(plan->ledger, best)->ns;
        entry->verified = tdb_ledger_trial(plan->ledger, best)->verified;
    }
    if (plan->pick != TDB_NO_NAME) {
        const tdb_trial *pick = tdb_ledger_trial(plan->ledger, plan->pick);
        entry->pick = keep(summary, tdb_ledger_config(plan->ledger, plan->pick));
        entry->pick_ns = tdb_trial_is_ok(pick) ? pick->ns : 0;
    }
}

static uint64_t count_untimed(const tdb_plan *plan) {
    uint64_t count = 0;
    for (uint32_t candidate = 0; candidate < plan->pool.configs.count; candidate++) {
        const uint32_t number =
            tdb_names_find(&plan->ledger->configs, tdb_names_at(&plan->pool.configs, candidate));
        count += number == TDB_NO_NAME || tdb_ledger_trial(plan->ledger, number)->round == 0;
    }
    return count;
}

tdb_status tdb_summary_add(tdb_summary *summary, const tdb_tuning *tuning) {
    const tdb_job *job = summary->job;
    const tdb_plan *plan = &tuning->plan;
    char text[512];
    const tdb_problem given = tdb_job_as_given(job, tdb_job_problem(job, plan->problem));
    tdb_problem_format(&given, text, sizeof text);
    tdb_summary_entry entry = {plan->problem, keep(summary, text), .is_finished = plan->is_done,
                               .removed = tdb_tally_total(&plan->pool.removed)};
    entry.untimed = plan->is_guided && plan->is_done ? count_untimed(plan) : 0;
    for (uint32_t number = 0; number < plan->ledger->configs.count; number++) {
        const tdb_trial *trial = tdb_ledger_trial(plan->ledger, number);
        entry.statuses[trial->status] += trial->round > 0;
    }
    if (!job->dry_run) {
        describe_winner(summary, plan, &entry);
    } else if (tdb_argument(job->run, "json") != NULL) {
        list_survivors(summary, plan->ledger, &entry);
    }
    if (tuning->is_abandoned || (plan->is_done && entry.statuses[TDB_RAN_OK] == 0)) {
        entry.trouble = keep(summary, tuning->trouble[0] != '\0' ? tuning->trouble : "nothing ran");
    } else if (plan->is_done && job->verifies_winners && !entry.verified) {
        entry.trouble = "too many winners failed their verification";
    } else if (plan->is_done && job->backend->times_library && !tdb_has_had_finals(plan)) {
        entry.trouble = "the library's own pick fails, so nothing can be compared with it";
    }
    job->run->unanswered |= entry.trouble != NULL;
    tdb_buffer_add(&summary->entries, &entry, sizeof entry);
    TDB_TRY(tdb_tally_merge(&summary->removed, &plan->pool.removed, job->run->error));
    TDB_TRY(tdb_tally_merge(&summary->pruned, &tuning->pruned, job->run->error));
    return tdb_buffer_status(&summary->entries, job->run->error);
}

static int compare_entries(const void *left, const void *right) {
    return TDB_ORDER(((const tdb_summary_entry *)left)->problem,
                     ((const tdb_summary_entry *)right)->problem);
}

void tdb_summary_write(tdb_summary *summary, const tdb_results *results, double seconds) {
    tdb_buffer_sort(&summary->entries, sizeof(tdb_summary_entry), compare_entries);
    if (tdb_argument(summary->job->run, "json") != NULL) {
        tdb_summary_write_json(summary, results, seconds);
    } else {
        tdb_summary_write_text(summary, results, seconds);
    }
}

void tdb_summary_free(tdb_summary *summary) {
    tdb_buffer_free(&summary->entries);
    tdb_tally_free(&summary->removed);
    tdb_tally_free(&summary->pruned);
}
