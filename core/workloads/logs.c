/* Reads logs into a workload, and remembers what each distinct record meant. */
#include "workloads/logs.h"

#include "model/problem.h"
#include "workloads/device_names.h"
#include "workloads/doubled_calls.h"
#include "workloads/entries.h"
#include "workloads/models.h"
#include "workloads/problem_cache.h"
#include "workloads/table_reader.h"
#include "workloads/traces/kernel_table.h"
#include "workloads/traces/torch_trace.h"
#include "workloads/validators.h"

enum {
    MAX_REMEMBERED_BYTES = 24 << 20,
    MAX_LINES_ABOVE_HEADER = 200,
};

/* One of the problems that a record stands for. */
typedef struct {
    uint32_t entry;
    uint64_t calls;
    tdb_call_time time;
} use;

/* What a record's text has been found to mean. Most lines repeat an earlier one. */
typedef struct {
    uint32_t first_use, use_count;
    uint32_t failure; /* among the messages; TDB_NO_NAME for none */
    bool is_joined;   /* which makes its reader stricter */
} meaning;

typedef struct {
    tdb_workload *workload;
    tdb_record_sink sink;
    tdb_scanner scanner;
    tdb_validators validators;
    tdb_names texts;
    tdb_buffer meanings; /* one for each text */
    tdb_buffer uses;
    tdb_names messages;
    tdb_entry_reader entries;
    /* Of the file at hand. */
    const tdb_line *line;
    const tdb_device *device; /* that a line has named, or NULL */
    tdb_table_reader table;
    const tdb_dialect *dialect; /* of the record at hand, or NULL */
    tdb_names calls;            /* for tdb_watch_call */
    bool has_solution;          /* the cache's entry at hand has one */
    tdb_kernel_table kernels;
    tdb_torch_trace *trace; /* NULL unless the file is one */
} log_reader;

static void forget(log_reader *reader) {
    tdb_names_free(&reader->texts);
    tdb_names_free(&reader->messages);
    tdb_buffer_truncate(&reader->meanings, 0);
    tdb_buffer_truncate(&reader->uses, 0);
}

static tdb_status note_use(void *context, const tdb_record *record) {
    log_reader *reader = context;
    tdb_error *error = reader->sink.error;
    tdb_record placed = *record;
    placed.device = record->device != NULL ? record->device : reader->device;
    placed.is_tuned |= reader->has_solution;
    use found = {.calls = record->calls != 0 ? record->calls : 1, .time = record->time};
    TDB_TRY(tdb_workload_enter(reader->workload, placed, &found.entry, error));
    TDB_TRY(tdb_watch_call(&reader->calls, record, reader->dialect,
                           &reader->workload->has_doubled_calls, error));
    tdb_buffer_add(&reader->uses, &found, sizeof found);
    return tdb_buffer_status(&reader->uses, error);
}

static tdb_status note_validator(void *context, tdb_text key, tdb_text value) {
    log_reader *reader = context;
    return tdb_validators_add(&reader->validators, reader->line->file, key, value, reader->workload,
                              reader->sink.error);
}

static tdb_status note_device(void *context, tdb_text name) {
    log_reader *reader = context;
    tdb_error *error = reader->sink.error;
    forget(reader);
    tdb_device named;
    const tdb_device *device = &named;
    TDB_TRY(tdb_read_device_name(name, 0, &named, error));
    TDB_TRY(tdb_workload_keep_device(reader->workload, &device, error));
    reader->device = device;
    return TDB_OK;
}

static void add_calls(const log_reader *reader, size_t first_use, size_t end, uint64_t repeats) {
    for (size_t position = first_use; position < end; position++) {
        const use *each = &TDB_ITEMS(use, reader->uses)[position];
        tdb_record *record = tdb_workload_at(reader->workload, each->entry);
        record->calls = tdb_add_calls(record->calls, tdb_repeat_calls(each->calls, repeats));
        tdb_call_time_add(&record->time, each->time, repeats);
    }
}

static void skip(const log_reader *reader, const char *message, uint64_t repeats) {
    tdb_error cause;
    tdb_error_set(&cause, TDB_ERROR_INPUT, "%s", message);
    tdb_error_locate(&cause, reader->line->file, reader->line->number);
    tdb_workload_skip(reader->workload, &cause, reader->line->text, repeats);
}

/* Whether the record itself is at fault, so that reading can go on after it. */
static bool is_fault_of_record(const log_reader *reader, tdb_status status) {
    return status == TDB_ERROR_INPUT ||
           (status == TDB_ERROR_LIMIT && reader->workload->keys.count <= TDB_MAX_WORKLOAD_PROBLEMS);
}

/* What a reader notes of a record counts only once the record has been taken. */
static tdb_status read_record(log_reader *reader, tdb_found_record found) {
    tdb_names notes = {0};
    reader->sink.notes = &notes;
    reader->dialect = found.dialect;
    tdb_status status = found.dialect->read(found.text, &reader->sink);
    reader->sink.notes = &reader->workload->notes;
    reader->dialect = NULL;
    for (uint32_t number = 0; status == TDB_OK && number < notes.count; number++) {
        status = TDB_NOTE(&reader->sink, "%s", tdb_names_at(&notes, number).start);
    }
    tdb_names_free(&notes);
    return status;
}

static tdb_status learn(log_reader *reader, tdb_found_record found, uint32_t *number) {
    tdb_error *error = reader->sink.error;
    if (reader->texts.bytes.size + reader->uses.size > MAX_REMEMBERED_BYTES) {
        forget(reader);
    }
    meaning learned = {(uint32_t)TDB_ITEM_COUNT(use, reader->uses), 0, TDB_NO_NAME,
                       reader->sink.is_joined};
    const tdb_status status = read_record(reader, found);
    if (is_fault_of_record(reader, status)) {
        TDB_TRY(
            tdb_names_add(&reader->messages, tdb_text_of(error->message), &learned.failure, error));
    } else {
        TDB_TRY(status);
        learned.use_count = (uint32_t)TDB_ITEM_COUNT(use, reader->uses) - learned.first_use;
    }
    tdb_buffer_add(&reader->meanings, &learned, sizeof learned);
    TDB_TRY(tdb_buffer_status(&reader->meanings, error));
    return tdb_names_add(&reader->texts, found.text, number, error);
}

static tdb_status take_record(log_reader *reader, tdb_found_record found, uint64_t repeats) {
    if (found.dialect->is_setting) {
        const tdb_status status = found.dialect->read(found.text, &reader->sink);
        if (is_fault_of_record(reader, status)) {
            skip(reader, reader->sink.error->message, 1);
        }
        return is_fault_of_record(reader, status) ? TDB_OK : status;
    }
    uint32_t number = tdb_names_find(&reader->texts, found.text);
    if (number != TDB_NO_NAME &&
        TDB_ITEMS(meaning, reader->meanings)[number].is_joined != reader->sink.is_joined) {
        forget(reader);
        number = TDB_NO_NAME;
    }
    TDB_TRY(number == TDB_NO_NAME ? learn(reader, found, &number) : TDB_OK);
    const meaning *known = &TDB_ITEMS(meaning, reader->meanings)[number];
    if (known->failure == TDB_NO_NAME) {
        add_calls(reader, known->first_use, (size_t)known->first_use + known->use_count, repeats);
    } else if (found.may_be_prose) {
        reader->workload->other_lines++;
    } else {
        skip(reader, tdb_names_at(&reader->messages, known->failure).start, repeats);
    }
    return TDB_OK;
}

static tdb_status take_table_line(log_reader *reader, tdb_line_role *role) {
    const size_t first_use = TDB_ITEM_COUNT(use, reader->uses);
    const tdb_status status =
        tdb_table_reader_take(&reader->table, reader->line, &reader->sink, role);
    if (status == TDB_OK) {
        add_calls(reader, first_use, TDB_ITEM_COUNT(use, reader->uses), 1);
    } else if (is_fault_of_record(reader, status)) {
        skip(reader, reader->sink.error->message, 1);
    }
    tdb_buffer_truncate(&reader->uses, first_use * sizeof(use));
    return is_fault_of_record(reader, status) ? TDB_OK : status;
}

/* rocBLAS logs last what matters least often, so a cut there leaves a line that looks whole. */
static tdb_status note_open_end(log_reader *reader, const tdb_entry *entry) {
    const bool may_be_cut =
        !entry->line.ended && tdb_text_starts_with(entry->found.text, "./rocblas-bench");
    return may_be_cut ? TDB_NOTE(&reader->sink,
                                 "The last line of %s has no line end. It was taken to be whole.",
                                 entry->line.file)
                      : TDB_OK;
}

static tdb_status take_records(log_reader *reader, const tdb_entry *entry) {
    reader->sink.is_joined = entry->is_joined;
    for (tdb_found_record each = entry->found; each.dialect != NULL;
         each = tdb_find_next_record(&reader->scanner, each)) {
        TDB_TRY(take_record(reader, each, entry->repeats));
    }
    reader->sink.is_joined = false;
    return note_open_end(reader, entry);
}

static tdb_status read_entry(void *context, const tdb_entry *entry) {
    log_reader *reader = context;
    const tdb_line *line = &entry->line;
    reader->line = line;
    if (line->is_too_long) {
        tdb_fail_long_line(reader->sink.error);
        skip(reader, reader->sink.error->message, 1);
        return TDB_OK;
    }
    const bool is_empty = entry->is_comment || tdb_text_trim(line->text).length == 0;
    tdb_line_role role = is_empty ? TDB_LINE_EMPTY : TDB_LINE_OTHER;
    const bool may_be_table =
        reader->table.in_table || line->number <= MAX_LINES_ABOVE_HEADER ||
        (entry->found.dialect == NULL && tdb_text_contains(line->text, "transA,transB,"));
    if (may_be_table && (!tdb_entry_is_record(entry) || reader->table.open_row.size > 0)) {
        TDB_TRY(take_table_line(reader, &role));
    }
    if (role != TDB_LINE_OTHER) {
        return TDB_OK;
    }
    reader->workload->other_lines += entry->found.dialect == NULL;
    return take_records(reader, entry);
}

static tdb_status read_line(void *context, const tdb_line *line) {
    log_reader *reader = context;
    if (line->number == 1) {
        tdb_kernel_table_start(&reader->kernels, line->text);
    }
    return reader->kernels.is_found
               ? tdb_kernel_table_take(&reader->kernels, line, reader->workload, reader->sink.error)
               : tdb_entry_reader_take(&reader->entries, line);
}

static tdb_status read_trace_chunk(void *context, const char *bytes, size_t size) {
    log_reader *reader = context;
    TDB_TRY(reader->trace == NULL ? tdb_torch_trace_open(&reader->trace, reader->sink.error)
                                  : TDB_OK);
    return tdb_torch_trace_push(reader->trace, (tdb_text){bytes, size});
}

static tdb_status refuse_model(void *context, const char *bytes, size_t size) {
    (void)bytes;
    (void)size;
    return TDB_FAIL(((log_reader *)context)->sink.error, TDB_ERROR_INPUT,
                    "this is a model's config, and no log. Give it with --model");
}

static tdb_chunk_visitor find_other_reader(void *context, tdb_text start) {
    (void)context;
    if (tdb_is_torch_trace(start)) {
        return read_trace_chunk;
    }
    return tdb_is_model_config(start) ? refuse_model : NULL;
}

/* The same text means another record with a solution than without, so it is not remembered. */
static tdb_status take_cache_entry(void *context, const tdb_cache_entry *entry) {
    log_reader *reader = context;
    tdb_found_record found = tdb_find_record(&reader->scanner, entry->line.text);
    reader->line = &entry->line;
    reader->workload->placeholders += entry->is_placeholder;
    if (!entry->has_problem || found.dialect == NULL) {
        skip(reader, "the cache's entry is no problem of rocMLIR's", 1);
        return TDB_OK;
    }
    found.may_be_prose = false;
    forget(reader);
    reader->has_solution = entry->has_solution;
    const tdb_status status = take_record(reader, found, 1);
    reader->has_solution = false;
    forget(reader);
    return status;
}

static tdb_status read_file(const tdb_host *host, const char *path, log_reader *reader) {
    tdb_error *error = reader->sink.error;
    tdb_buffer json = {0};
    if (reader->device != NULL) {
        forget(reader);
    }
    reader->device = NULL;
    reader->kernels.is_found = false;
    const tdb_line_options options = {&json, TDB_PROBLEM_CACHE_OPENING, true, find_other_reader};
    tdb_status status = tdb_read_lines_with(host, path, options, read_line, reader, error);
    status = tdb_entry_reader_end(&reader->entries, status);
    status = tdb_table_reader_end(&reader->table, status, error);
    if (status == TDB_OK && reader->trace != NULL) {
        status = tdb_torch_trace_finish(reader->trace, tdb_input_name(path), reader->workload);
    }
    tdb_torch_trace_close(reader->trace);
    reader->trace = NULL;
    tdb_names_free(&reader->calls);
    if (status == TDB_OK && json.size > 0) {
        status = tdb_read_problem_cache(tdb_buffer_text(&json), tdb_input_name(path),
                                        take_cache_entry, reader, error);
    }
    tdb_buffer_free(&json);
    return status == TDB_OK ? tdb_validators_end_file(&reader->validators, reader->workload, error)
                            : status;
}

tdb_status tdb_read_logs(const tdb_host *host, const char *const *paths, size_t path_count,
                         const tdb_record_sink *settings, tdb_workload *workload) {
    log_reader reader = {workload, .sink = *settings};
    tdb_scanner_init(&reader.scanner, settings->algorithms);
    reader.sink.visit = note_use;
    reader.sink.validate = note_validator;
    reader.sink.name_device = note_device;
    reader.sink.notes = &workload->notes;
    reader.sink.is_file = true;
    reader.sink.state = &reader;
    reader.entries =
        (tdb_entry_reader){&reader.scanner, read_entry, &reader, .error = settings->error};
    reader.sink.is_lenient = true;
    reader.sink.is_log = true;
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < path_count; position++) {
        status = read_file(host, paths[position], &reader);
    }
    tdb_host_end_progress(host);
    forget(&reader);
    tdb_buffer_free(&reader.meanings);
    tdb_buffer_free(&reader.uses);
    workload->announced_misses += reader.sink.announced_misses;
    return status;
}
