/* Collects the problems of an operand or of --problems. */
#include "commands/problem_list.h"

#include <inttypes.h>

#include "commands/arguments.h"
#include "commands/local.h"
#include "commands/opening.h"
#include "libraries/database.h"
#include "support/names.h"
#include "workloads/problems.h"
#include "workloads/values.h"

typedef struct {
    tdb_invocation *run;
    tdb_buffer *problems;
    tdb_names seen;
    tdb_names notes;
    tdb_buffer key;
    uint64_t repeats;
} collector;

static tdb_status note_record(collector *state, const tdb_record *record, bool *is_new) {
    tdb_buffer_truncate(&state->key, 0);
    tdb_add_problem_key(&state->key, &record->problem);
    tdb_buffer_add_string(&state->key, record->config != NULL ? record->config : "");
    TDB_TRY(tdb_buffer_status(&state->key, state->run->error));
    return tdb_names_add_new(&state->seen, tdb_buffer_text(&state->key), is_new, state->run->error);
}

static tdb_status collect(void *context, const tdb_record *record) {
    collector *state = context;
    tdb_error *error = state->run->error;
    bool is_new = true;
    if (record->once) {
        TDB_TRY(note_record(state, record, &is_new));
    }
    if (!is_new) {
        state->repeats++;
        return TDB_OK;
    }
    if (TDB_ITEM_COUNT(tdb_record, *state->problems) == TDB_MAX_PROBLEMS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "there are more than the limit of %d problems. Split the file",
                        TDB_MAX_PROBLEMS);
    }
    tdb_record listed = *record;
    if (record->config != NULL) {
        listed.config = tdb_arena_copy(&state->run->arena, tdb_text_of(record->config));
        state->problems->failed |= listed.config == NULL;
    }
    tdb_buffer_add(state->problems, &listed, sizeof listed);
    return tdb_buffer_status(state->problems, error);
}

static tdb_status read_types(const tdb_invocation *run, tdb_record_sink *sink) {
    const char *option = tdb_argument(run, "data-type");
    uint32_t seen = 0;
    size_t count = 0;
    for (tdb_text rest = tdb_text_of(option ? option : ""); rest.length > 0;) {
        const tdb_text name = tdb_text_take(&rest, ',');
        const tdb_type type = tdb_type_parse(name);
        if (type == TDB_TYPE_UNSET) {
            return tdb_fail_unknown_type(name, run->error);
        }
        if ((seen >> type & 1) == 0) {
            sink->types[count++] = type;
        }
        seen |= 1U << type;
    }
    return TDB_OK;
}

/* With --table-only any type will do. */
static tdb_type only_type(const tdb_invocation *run, const tdb_db *db) {
    const size_t count = db != NULL ? tdb_table_count(db) : 0;
    for (size_t position = 1; position < count; position++) {
        if (!tdb_same(tdb_table_at(db, position)->type, tdb_table_at(db, 0)->type)) {
            return TDB_TYPE_UNSET;
        }
    }
    const tdb_type type = tdb_type_parse(tdb_text_of(count > 0 ? tdb_table_at(db, 0)->type : ""));
    return type == TDB_TYPE_UNSET && tdb_argument(run, "table-only") != NULL ? TDB_F32 : type;
}

static void list_algorithms(const tdb_db *db, tdb_buffer *names) {
    const char *last = "";
    for (size_t position = 0; db != NULL && position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        if (table->type[0] == '\0' && !tdb_same(table->operation, last)) {
            last = table->operation;
            tdb_buffer_add_item(names, " ", last);
        }
    }
}

static uint32_t find_unused_operations(const tdb_db *db) {
    uint32_t unused = UINT32_MAX;
    const char *last = "";
    for (size_t position = 0; db != NULL && position < tdb_table_count(db); position++) {
        const char *name = tdb_table_at(db, position)->operation;
        tdb_operation operation = TDB_GEMM;
        if (!tdb_same(name, last) && tdb_operation_parse(tdb_text_of(name), &operation)) {
            unused &= ~TDB_OPERATION_BIT(operation);
        }
        last = name;
    }
    return unused;
}

/* A problem whose quotes were forgotten arrives as several operands. */
static tdb_status read_operands(const tdb_invocation *run, tdb_record_sink *sink) {
    tdb_buffer line = {0};
    for (size_t position = 0; position < run->operands.count; position++) {
        tdb_buffer_add_item(&line, " ", run->operands.items[position]);
    }
    const tdb_status status = line.failed ? TDB_FAIL_MEMORY(run->error)
                                          : tdb_read_problem_line(tdb_buffer_text(&line), sink);
    tdb_buffer_free(&line);
    return status;
}

static tdb_status read_table_options(const tdb_invocation *run, tdb_record_sink *sink) {
    const char *order = tdb_argument(run, "order");
    sink->transposes = tdb_argument(run, "trans");
    if (sink->transposes != NULL &&
        (strlen(sink->transposes) != 2 || strspn(sink->transposes, "NTCntc") != 2)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--trans takes two letters such as TN, not '%s'", sink->transposes);
    }
    if (order == NULL) {
        return TDB_OK;
    }
    const bool is_by_rows = tdb_text_names(tdb_text_of(order), "row rows row_major");
    sink->order = is_by_rows ? TDB_ROW_MAJOR : TDB_COLUMN_MAJOR;
    return is_by_rows ||
                   tdb_text_names(tdb_text_of(order), "column columns col column_major col_major")
               ? TDB_OK
               : TDB_FAIL(run->error, TDB_ERROR_USAGE, "--order takes row or column, not '%s'",
                          order);
}

static void tell_notes(const tdb_host *host, const tdb_record_sink *sink) {
    for (uint32_t number = 0; number < sink->notes->count; number++) {
        tdb_host_tell(host, "tunedb: note: %s", tdb_names_at(sink->notes, number).start);
    }
    if (sink->other_lines > 0) {
        tdb_host_tell(host, "tunedb: note: %" PRIu64 " line%s of other output passed over",
                      sink->other_lines, tdb_plural(sink->other_lines));
    }
}

static tdb_status read_all(tdb_invocation *run, tdb_record_sink *sink) {
    tdb_strings files;
    TDB_TRY(tdb_all_arguments(run, "problems", false, &files));
    if ((files.count > 0) == (run->operands.count > 0)) {
        return TDB_FAIL(
            run->error, TDB_ERROR_USAGE,
            "give either a problem, such as 'gemm f16 m=1024 n=1024 k=1024', or --problems FILE");
    }
    sink->may_drop = files.count > 0;
    for (size_t position = 0; position < files.count; position++) {
        TDB_TRY(tdb_read_problem_file(run->host, files.items[position], sink));
    }
    return files.count > 0 ? TDB_OK : read_operands(run, sink);
}

static bool is_on_machine(const tdb_invocation *run, const char *library) {
    const tdb_installable *kind = tdb_first_installed_kind(run->installations);
    return tdb_has_place(run->places, library) ||
           (kind != NULL && tdb_same(kind->library, library));
}

static tdb_status list_libraries(tdb_invocation *run, const tdb_db *db, tdb_record_sink *sink) {
    const bool may_ask_machine = tdb_may_ask_machine(run, db);
    const char *only = tdb_argument(run, "library");
    tdb_buffer names = {0};
    const tdb_library_tools *tools = NULL;
    TDB_TRY(may_ask_machine ? tdb_find_local_places(run) : TDB_OK);
    TDB_TRY(may_ask_machine && run->places.count > 0 ? tdb_find_local_installations(run) : TDB_OK);
    for (size_t position = 0; run->asks_any_library && (tools = tdb_tools_at(position)) != NULL;
         position++) {
        const bool is_there = (db != NULL && tdb_db_library(db, tools->name) != NULL) ||
                              (may_ask_machine && is_on_machine(run, tools->name));
        if (is_there && (only == NULL || tdb_tools_find(only) == tools)) {
            tdb_buffer_add_item(&names, " ", tools->name);
        }
    }
    sink->libraries = tdb_arena_take(&run->arena, &names);
    return sink->libraries != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error);
}

tdb_status tdb_prepare_sink(tdb_invocation *run, const tdb_db *db, const tdb_device *device,
                            tdb_record_sink *sink) {
    tdb_buffer algorithms = {0};
    list_algorithms(db, &algorithms);
    *sink = (tdb_record_sink){.arch = device->arch,
                              .last_resort = only_type(run, db),
                              .unused_operations = find_unused_operations(db),
                              .algorithms = tdb_arena_take(&run->arena, &algorithms),
                              .error = run->error};
    TDB_TRY(sink->algorithms != NULL ? read_types(run, sink) : TDB_FAIL_MEMORY(run->error));
    TDB_TRY(list_libraries(run, db, sink));
    return read_table_options(run, sink);
}

tdb_status tdb_list_problems(tdb_invocation *run, const tdb_db *db, const tdb_device *device,
                             tdb_buffer *problems) {
    collector state = {.run = run, .problems = problems};
    tdb_record_sink sink;
    TDB_TRY(tdb_prepare_sink(run, db, device, &sink));
    sink.visit = collect;
    sink.state = &state;
    sink.notes = &state.notes;
    const tdb_status status = read_all(run, &sink);
    if (status == TDB_OK) {
        tell_notes(run->host, &sink);
    }
    tdb_names_free(&state.notes);
    tdb_names_free(&state.seen);
    tdb_buffer_free(&state.key);
    TDB_TRY(status);
    if (state.repeats > 0) {
        tdb_host_tell(run->host,
                      "tunedb: note: %" PRIu64
                      " repeated problem%s dropped, as the dialect's own runner does",
                      state.repeats, tdb_plural(state.repeats));
    }
    if (sink.dropped_lines > 0) {
        tdb_host_tell(run->host,
                      "tunedb: note: %" PRIu64
                      " line%s dropped, of a type that the dialect's own runner skips on %s",
                      sink.dropped_lines, tdb_plural(sink.dropped_lines), device->arch);
    }
    if (sink.other_calls > 0) {
        tdb_host_tell(run->host,
                      "tunedb: note: %" PRIu64
                      " call%s skipped, of functions that no loaded table is for",
                      sink.other_calls, tdb_plural(sink.other_calls));
    }
    if (problems->size == 0) {
        const char *file = tdb_argument(run, "problems");
        return tdb_blame(TDB_FAIL(run->error, TDB_ERROR_INPUT, "there is no problem to answer"),
                         run->error, file ? file : "", 0);
    }
    return TDB_OK;
}
