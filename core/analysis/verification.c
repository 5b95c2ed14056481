/* Answers each problem, has the library answer it too, and keeps what does not agree. */
#include "analysis/verification.h"

#include <inttypes.h>

#include "analysis/seeded.h"

enum {
    /* Slow problems together may cost this many ordinary ones for each that is wanted. */
    SLOW_BUDGET = 1,
    DRAWS_FOR_EACH = 50,
    MOST_CANDIDATES = 1 << 16,
};

typedef struct {
    tdb_query query;
    tdb_problem problem; /* in the library's order */
    const tdb_installable *kind;
    uint32_t question;
    bool has_winner;
    int64_t winner;
} verified_case;

const char *tdb_agreement_name(tdb_agreement verdict) {
    static const char *const names[TDB_AGREEMENT_COUNT] = {"agrees", "differs", "undetermined",
                                                           "unasked", "faulted"};
    return names[verdict];
}

tdb_status tdb_verification_init(tdb_verification *verification, const tdb_db *db,
                                 tdb_consultation *consultation, tdb_arena *arena,
                                 tdb_error *error) {
    *verification = (tdb_verification){.consultation = consultation, .arena = arena};
    TDB_TRY(tdb_inquiry_init(&verification->inquiry, db, arena, error));
    tdb_answer *answer = &verification->inquiry.answer;
    answer->candidate_capacity = MOST_CANDIDATES;
    answer->candidates = TDB_NEW(arena, tdb_candidate, MOST_CANDIDATES);
    return answer->candidates != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
}

void tdb_verification_free(tdb_verification *verification) {
    tdb_buffer_free(&verification->cases);
    tdb_buffer_free(&verification->options);
    tdb_buffer_free(&verification->libraries);
    tdb_buffer_free(&verification->discrepancies);
}

/* Adds the query that the inquiry has just answered. */
static tdb_status add_answered(tdb_verification *verification, tdb_error *error) {
    const tdb_inquiry *inquiry = &verification->inquiry;
    verified_case added = {inquiry->query, inquiry->problem,
                           .kind = tdb_inquiry_installable(inquiry)};
    if (added.kind == NULL) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "only a gemm that an installed library's tables answer can be verified");
    }
    TDB_TRY(tdb_consultation_add(verification->consultation, added.kind, &inquiry->query,
                                 &added.question, error));
    tdb_buffer_add(&verification->cases, &added, sizeof added);
    return tdb_buffer_status(&verification->cases, error);
}

tdb_status tdb_verification_add(tdb_verification *verification, const tdb_query *query,
                                tdb_matrix_order order, tdb_error *error) {
    TDB_TRY(tdb_inquiry_ask(&verification->inquiry, query, order, error));
    return add_answered(verification, error);
}

tdb_status tdb_verification_add_winner(tdb_verification *verification, const tdb_query *query,
                                       const tdb_winner *winner, tdb_error *error) {
    tdb_query asked = *query;
    asked.problem = &winner->problem;
    asked.library = winner->kind->library;
    asked.caller = winner->kind->name;
    asked.policy = winner->kind->name;
    asked.top = 1;
    TDB_TRY(tdb_verification_add(verification, &asked, TDB_COLUMN_MAJOR, error));
    verified_case *added = &TDB_ITEMS(
        verified_case, verification->cases)[TDB_ITEM_COUNT(verified_case, verification->cases) - 1];
    added->has_winner = true;
    added->winner = winner->solution;
    return TDB_OK;
}

/* A draw that is no valid problem, or is too slow for what is left of the budget, is drawn again.
 * Where little else can be drawn, the budget gives way. */
static tdb_status draw_cases(tdb_verification *verification, tdb_seeder *seeder, uint32_t count,
                             tdb_error *error) {
    const tdb_asking_tools *asking = seeder->kind->asking;
    uint64_t budget = (uint64_t)count * SLOW_BUDGET;
    for (uint32_t added = 0, draws = 0; added < count; draws++) {
        tdb_query query;
        tdb_problem problem;
        TDB_TRY(tdb_seeder_next(seeder, &query, &problem, error));
        const bool must_take = draws >= DRAWS_FOR_EACH;
        const tdb_status status =
            tdb_inquiry_ask(&verification->inquiry, &query, TDB_COLUMN_MAJOR, error);
        if (status == TDB_ERROR_INPUT && !must_take) {
            continue;
        }
        TDB_TRY(status);
        const uint32_t extra = asking->estimate_cost(&query, &verification->inquiry.answer) - 1;
        if (extra <= budget || must_take) {
            TDB_TRY(add_answered(verification, error));
            budget -= extra < budget ? extra : budget;
            added++;
            draws = 0;
        }
    }
    return TDB_OK;
}

tdb_status tdb_verification_add_seeded(tdb_verification *verification, const tdb_installable *kind,
                                       const tdb_query *query, uint32_t seed, uint32_t count,
                                       tdb_error *error) {
    tdb_seeder seeder = {kind, *query, .random = seed};
    seeder.query.library = kind->library;
    seeder.query.caller = kind->name;
    tdb_status status = tdb_seeder_open(&seeder, verification->inquiry.db, error);
    status = status == TDB_OK ? draw_cases(verification, &seeder, count, error) : status;
    tdb_seeder_close(&seeder);
    return status;
}

static void count_verdict(tdb_verification *verification, const verified_case *asked,
                          tdb_agreement verdict) {
    tdb_buffer *libraries = &verification->libraries;
    size_t position = 0;
    while (position < TDB_ITEM_COUNT(tdb_verified_library, *libraries) &&
           TDB_ITEMS(tdb_verified_library, *libraries)[position].kind != asked->kind) {
        position++;
    }
    if (position == TDB_ITEM_COUNT(tdb_verified_library, *libraries)) {
        tdb_buffer_add(libraries, &(tdb_verified_library){.kind = asked->kind},
                       sizeof(tdb_verified_library));
    }
    if (!libraries->failed) {
        tdb_verified_library *library = &TDB_ITEMS(tdb_verified_library, *libraries)[position];
        library->counts[verdict]++;
        library->winners_asked += asked->has_winner;
        library->winners_run += asked->has_winner && verdict == TDB_AGREES;
    }
}

/* To agree with tunedb is not enough where both pass the winner over. */
static tdb_agreement hold_to_winner(const tdb_answer *answer, const verified_case *asked,
                                    tdb_agreement verdict, tdb_buffer *expected) {
    const bool is_expected = answer->has_solution_index && answer->solution_index == asked->winner;
    if (!asked->has_winner || is_expected || verdict == TDB_UNASKED || verdict == TDB_FAULTED) {
        return verdict;
    }
    tdb_buffer_truncate(expected, 0);
    tdb_buffer_format(expected,
                      "the winner, solution %" PRId64 "; `tunedb pick` tells why it is passed over",
                      asked->winner);
    return TDB_DIFFERS;
}

static tdb_agreement judge(const tdb_inquiry *inquiry, const tdb_installable *kind, tdb_reply reply,
                           tdb_buffer *expected) {
    return reply.kind == TDB_REPLY_UNASKED
               ? TDB_UNASKED
               : kind->asking->judge(&inquiry->query, &inquiry->answer, reply, expected);
}

static tdb_status answer_in_full(tdb_verification *verification, const verified_case *asked,
                                 tdb_error *error) {
    const tdb_named_option listing = {asked->kind->asking->listing_option, ""};
    tdb_buffer *options = &verification->options;
    tdb_query query = asked->query;
    tdb_buffer_truncate(options, 0);
    tdb_buffer_add(options, query.options, query.option_count * sizeof listing);
    tdb_buffer_add(options, &listing, listing.name != NULL ? sizeof listing : 0);
    TDB_TRY(tdb_buffer_status(options, error));
    query.problem = &asked->problem;
    query.options = TDB_ITEMS(tdb_named_option, *options);
    query.option_count = TDB_ITEM_COUNT(tdb_named_option, *options);
    return tdb_inquiry_ask(&verification->inquiry, &query, TDB_COLUMN_MAJOR, error);
}

static tdb_status judge_case(tdb_verification *verification, const verified_case *asked,
                             tdb_error *error) {
    TDB_TRY(answer_in_full(verification, asked, error));
    const tdb_reply reply = *tdb_consultation_reply(verification->consultation, asked->question);
    tdb_buffer text = {0};
    tdb_discrepancy found = {judge(&verification->inquiry, asked->kind, reply, &text), asked->kind,
                             .problem = asked->problem};
    found.verdict = hold_to_winner(&verification->inquiry.answer, asked, found.verdict, &text);
    count_verdict(verification, asked, found.verdict);
    if (found.verdict == TDB_AGREES) {
        tdb_buffer_free(&text);
        return tdb_buffer_status(&verification->libraries, error);
    }
    found.expected = tdb_arena_take(verification->arena, &text);
    tdb_describe_reply(reply, &text);
    found.replied = tdb_arena_take(verification->arena, &text);
    asked->kind->asking->write_settings(&verification->inquiry.query, &text);
    tdb_buffer_truncate(&text, text.size - (text.size > 0));
    found.settings = tdb_arena_take(verification->arena, &text);
    tdb_buffer_add(&verification->discrepancies, &found, sizeof found);
    return found.expected && found.replied && found.settings && !verification->libraries.failed
               ? tdb_buffer_status(&verification->discrepancies, error)
               : TDB_FAIL_MEMORY(error);
}

tdb_status tdb_verification_run(tdb_verification *verification, tdb_error *error) {
    TDB_TRY(tdb_consultation_run(verification->consultation, error));
    for (size_t position = 0; position < TDB_ITEM_COUNT(verified_case, verification->cases);
         position++) {
        TDB_TRY(judge_case(verification, &TDB_ITEMS(verified_case, verification->cases)[position],
                           error));
    }
    return TDB_OK;
}
