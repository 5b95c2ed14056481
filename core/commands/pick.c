/* `tunedb pick` answers each given problem. */
#include "commands/answer_json.h"
#include "commands/answer_text.h"
#include "commands/consulting.h"
#include "commands/opening.h"
#include "commands/problem_list.h"
#include "commands/query.h"
#include "libraries/database.h"
#include "support/json.h"

enum {
    FLUSH_BYTES = 1 << 16,
    FEW_PROBLEMS = 4,
    MOST_ROUNDS = 16,
    MATCH_COUNT = TDB_MATCH_ASKED + 1,
};

typedef enum {
    AS_JSON,
    AS_DETAILED_JSON,
    IN_FULL,
    AS_ROWS,
} presentation;

typedef struct {
    tdb_invocation *run;
    tdb_inquiry inquiry;
    tdb_page page;
    presentation shown;
    size_t answered;
    size_t matches[MATCH_COUNT];
    size_t borrowed;
} picker;

static tdb_status present(picker *state) {
    tdb_invocation *run = state->run;
    if (state->shown == AS_ROWS) {
        tdb_write_answer_row(&state->inquiry, &state->page);
        return TDB_OK;
    }
    TDB_TRY(tdb_inquiry_assess(&state->inquiry, run->error));
    if (state->shown == IN_FULL) {
        tdb_buffer_add_string(&run->out, state->answered > 1 ? "\n\n" : "");
        tdb_write_answer_text(&state->inquiry, &state->page);
    } else {
        tdb_json_begin_object(&run->out, NULL);
        tdb_write_answer_json(&state->inquiry, state->shown == AS_DETAILED_JSON, &run->out);
        tdb_json_end_line(&run->out);
    }
    return run->out.size < FLUSH_BYTES ? TDB_OK : tdb_host_flush(run->host, &run->out, run->error);
}

static tdb_status ask(picker *state, const tdb_query *query, const tdb_record *listed) {
    const tdb_query asked = tdb_query_of_record(state->inquiry.db, *query, listed);
    state->inquiry.copies = tdb_copies_of(state->run);
    return tdb_inquiry_ask(&state->inquiry, &asked, listed->order, state->run->error);
}

/* Has the library settle all undetermined answers in one go. A problem that fails stops the
 * command later, in its turn. */
static tdb_status consult(picker *state, const tdb_query *query, const tdb_buffer *problems) {
    tdb_invocation *run = state->run;
    tdb_consultation *consultation = NULL;
    TDB_TRY(tdb_read_ask_library(run, state->inquiry.db, &consultation));
    if (consultation == NULL) {
        return TDB_OK;
    }
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_record, *problems); position++) {
        if (ask(state, query, &TDB_ITEMS(tdb_record, *problems)[position]) == TDB_OK) {
            TDB_TRY(tdb_inquiry_refer(&state->inquiry, consultation, run->error));
        }
    }
    state->inquiry.consultation = consultation;
    return tdb_consultation_run(consultation, run->error);
}

static tdb_status answer_one(picker *state, const tdb_query *query, const tdb_record *listed) {
    TDB_TRY(ask(state, query, listed));
    state->answered++;
    state->matches[state->inquiry.answer.match]++;
    state->borrowed += state->inquiry.answer.borrowed;
    return present(state);
}

static void write_totals(const picker *state) {
    tdb_buffer *out = &state->run->out;
    tdb_buffer_format(out, "\n%zu problems", state->answered);
    const char *separator = ": ";
    for (size_t step = 1; step <= MATCH_COUNT; step++) {
        const tdb_match match = (tdb_match)(step % MATCH_COUNT);
        if (state->matches[match] > 0) {
            tdb_buffer_format(out, "%s%zu %s", separator, state->matches[match],
                              tdb_match_name(match));
            separator = ", ";
        }
    }
    tdb_buffer_format(out, "; %zu from borrowed tables. --explain gives the reasons.\n",
                      state->borrowed);
}

static presentation choose_presentation(const tdb_invocation *run, size_t problem_count) {
    const bool explain = tdb_argument(run, "explain") != NULL;
    if (tdb_argument(run, "json") != NULL) {
        return explain ? AS_DETAILED_JSON : AS_JSON;
    }
    return explain || problem_count == 1 ? IN_FULL : AS_ROWS;
}

static void tell_stop(const tdb_host *host, const tdb_problem *problem, size_t position,
                      size_t count) {
    char text[512];
    tdb_problem_format(problem, text, sizeof text);
    tdb_host_tell(host, "tunedb: note: stopped at problem %zu of %zu: %s", position + 1, count,
                  text);
}

static tdb_status answer_all(tdb_invocation *run, const tdb_db *db, const tdb_query *query,
                             const tdb_buffer *problems) {
    const size_t count = TDB_ITEM_COUNT(tdb_record, *problems);
    picker state = {run, .page = {.out = &run->out, .colour = run->host->colour},
                    .shown = choose_presentation(run, count)};
    tdb_status status = tdb_inquiry_init(&state.inquiry, db, &run->arena, run->error);
    status = status == TDB_OK ? consult(&state, query, problems) : status;
    if (state.shown == AS_ROWS) {
        tdb_page_headings(&state.page, TDB_ANSWER_HEADINGS);
    }
    for (size_t position = 0; status == TDB_OK && position < count; position++) {
        const tdb_record *listed = &TDB_ITEMS(tdb_record, *problems)[position];
        status = answer_one(&state, query, listed);
        if (status != TDB_OK && status != TDB_ERROR_IO && count > 1) {
            tell_stop(run->host, &listed->problem, position, count);
        }
    }
    tdb_page_end_table(&state.page, 0);
    if (state.shown == AS_ROWS) {
        write_totals(&state);
    }
    run->unanswered = state.matches[TDB_MATCH_NONE] > 0;
    return status;
}

/* A few problems need only the tables that they reach. One that is refused is left to its answer.
 */
static tdb_status read_reached(tdb_invocation *run, const tdb_query *query,
                               const tdb_buffer *problems, const tdb_db **db) {
    const size_t count = TDB_ITEM_COUNT(tdb_record, *problems);
    if (count > FEW_PROBLEMS || tdb_argument(run, "ask-library") != NULL) {
        return tdb_reach_tables(run, NULL, db);
    }
    size_t position = 0;
    for (size_t round = 0; position < count && round < MOST_ROUNDS; round++) {
        const tdb_record *listed = &TDB_ITEMS(tdb_record, *problems)[position];
        picker probe = {run, .inquiry = {.db = *db}};
        const tdb_answer *answer = &probe.inquiry.answer;
        const bool is_pending = ask(&probe, query, listed) == TDB_OK && answer->is_pending;
        TDB_TRY(is_pending ? tdb_reach_tables(run, answer->table, db) : TDB_OK);
        position += !is_pending;
    }
    return position < count ? tdb_reach_tables(run, NULL, db) : TDB_OK;
}

static tdb_status run_pick(tdb_invocation *run) {
    tdb_device device;
    const tdb_db *db = NULL;
    tdb_query query;
    const bool has_device = tdb_names_device(run) || tdb_argument(run, "table-only") == NULL;
    TDB_TRY(has_device ? tdb_choose_device(run, &device) : TDB_OK);
    run->sources.is_lazy = has_device;
    run->sources.arch = has_device ? device.arch : NULL;
    TDB_TRY(tdb_open_any_sources(run, false, &db));
    TDB_TRY(tdb_read_query(run, db, &query));
    if (!has_device) {
        const tdb_table_info *table = &tdb_db_library(db, query.library)->tables.tables->info;
        device = (tdb_device){.cus = table->cus};
        tdb_text_copy(tdb_text_of(table->arch), device.arch, sizeof device.arch);
    }
    TDB_TRY(tdb_number_argument(run, "top", 1, UINT32_MAX, &query.top));
    query.device = &device;
    query.config = tdb_argument(run, "config");
    tdb_buffer problems = {0};
    tdb_status status = tdb_list_problems(run, db, &device, &problems);
    status = status == TDB_OK ? tdb_open_sources_for(run, &problems, &db) : status;
    status = status == TDB_OK ? read_reached(run, &query, &problems, &db) : status;
    status = status == TDB_OK ? answer_all(run, db, &query, &problems) : status;
    tdb_buffer_free(&problems);
    return status;
}

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"problems", "FILE", "problems, one a line or as a table; - is standard input", NULL},
    TDB_TABLE_OPTIONS,
    {"top", "N", "list at most N candidates", NULL},
    {"config", "CONFIG", "validate this config in place of reading a table", NULL},
    TDB_ASK_LIBRARY_OPTION,
    {"explain", NULL, "every answer in full; with --json, every candidate's fields", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_pick_command = {
    .name = "pick",
    .usage = "[--db SOURCE]... [--arch ARCH | --gpu NAME] (PROBLEM | --problems FILE)",
    .summary = "Show the config that a problem gets on a device, and why",
    .example = "tunedb pick --db rocmlir.tdb --gpu mi300x 'gemm f16 m=1 n=768 k=768'",
    .options = options,
    .takes_query = true,
    .asks_any_library = true,
    .only_looks = true,
    .run = run_pick,
};
