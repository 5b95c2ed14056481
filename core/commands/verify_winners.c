/* Gathers the winners of the opened sources, and has each asked of its library. */
#include "commands/verify_winners.h"

#include <inttypes.h>

#include "analysis/overrides.h"
#include "commands/consulting.h"
#include "machine/overlay_record.h"

enum {
    /* The measured problems come first, and the sizes between a ladder's rungs last. */
    FIRST_WINNERS = 2000,
    MOST_WINNERS = 4000,
};

typedef struct {
    tdb_invocation *run;
    const tdb_query *query;
    tdb_buffer winners;
} gatherer;

static tdb_status collect(void *context, const tdb_winner *winner) {
    gatherer *state = context;
    return tdb_add_winner(&state->winners, winner, state->run->error);
}

static tdb_status check_readers(const tdb_db *db, tdb_error *error) {
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        tdb_override_facts facts;
        if (tdb_is_override(table, &facts) && facts.kind == NULL) {
            return TDB_FAIL(error, TDB_ERROR_USAGE,
                            "%s reads %s, and the libraries do not, so they cannot be asked about "
                            "it. `tunedb check` looks at such a file",
                            facts.reader, table->origin);
        }
    }
    return TDB_OK;
}

static tdb_status add_overlay(gatherer *state, const tdb_installation *asked) {
    tdb_invocation *run = state->run;
    tdb_path storage;
    const char *folder = asked->tables != NULL
                             ? tdb_find_overlay(run->host, asked->tables, asked->kind, &storage)
                             : NULL;
    if (folder == NULL) {
        return TDB_OK;
    }
    const size_t size = state->winners.size;
    tdb_overlay_record record = {.kind = asked->kind};
    tdb_strings sources;
    TDB_TRY(tdb_read_overlay_record(run->host, folder, &record, &state->winners, run->error));
    TDB_TRY(tdb_all_arguments(run, "db", false, &sources));
    TDB_TRY(tdb_check_overlay_base(run, sources, folder, &record));
    if (!tdb_overlay_serves(&record, state->query->device)) {
        tdb_host_tell(
            run->host,
            "tunedb: warning: the winners in %s are not asked. They are for %s with %" PRIu32
            " CUs, and other GPUs keep their picks",
            folder, record.device.arch, record.device.cus);
        tdb_buffer_truncate(&state->winners, size);
    }
    return TDB_OK;
}

static tdb_status add_sample(const gatherer *state, tdb_verification *verification) {
    tdb_invocation *run = state->run;
    const tdb_installable *named = tdb_installable_find(tdb_argument(run, "library"));
    const size_t count = TDB_ITEM_COUNT(tdb_winner, state->winners);
    for (size_t turn = 0; turn < tdb_smaller(count, MOST_WINNERS); turn++) {
        size_t position = turn;
        if (count > MOST_WINNERS && turn >= FIRST_WINNERS) {
            position = FIRST_WINNERS + (turn - FIRST_WINNERS) * (count - FIRST_WINNERS - 1) /
                                           (MOST_WINNERS - FIRST_WINNERS - 1);
        }
        const tdb_winner *winner = &TDB_ITEMS(tdb_winner, state->winners)[position];
        if (named == NULL || named == winner->kind) {
            TDB_TRY(tdb_verification_add_winner(verification, state->query, winner, run->error));
        }
    }
    if (count > MOST_WINNERS) {
        tdb_host_tell(run->host,
                      "tunedb: note: of %zu winners, the first %d and an even sample of %d more "
                      "are asked",
                      count, FIRST_WINNERS, MOST_WINNERS - FIRST_WINNERS);
    }
    return TDB_OK;
}

static tdb_status gather(gatherer *state, const tdb_db *db) {
    const tdb_installations asked = state->run->consultation.installations;
    TDB_TRY(check_readers(db, state->run->error));
    for (size_t position = 0; position < asked.count; position++) {
        TDB_TRY(add_overlay(state, &asked.items[position]));
    }
    return tdb_visit_overridden(db, state->query, collect, state, state->run->error);
}

tdb_status tdb_verify_winners(tdb_invocation *run, const tdb_db *db, const tdb_query *query,
                              tdb_verification *verification) {
    gatherer state = {run, .query = query};
    tdb_status status = gather(&state, db);
    status = status == TDB_OK && verification != NULL ? add_sample(&state, verification) : status;
    tdb_buffer_free(&state.winners);
    return status;
}
