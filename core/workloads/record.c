/* Makes records, tells them apart, and passes them on. */
#include "workloads/record.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MAX_REMARKS = 200
};

/* Most values are their fields' fallbacks, and leaving those out keeps large sets of keys small. */
void tdb_add_problem_key(tdb_buffer *key, const tdb_problem *problem) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    const uint8_t kind[] = {
        (uint8_t)problem->operation, (uint8_t)problem->type,
        (uint8_t)(info->is_primitive ? problem->type_b : tdb_problem_type_b(problem)),
        (uint8_t)tdb_problem_type_out(problem)};
    tdb_buffer_add(key, kind, sizeof kind);
    for (size_t position = 0; position < tdb_total_field_count(info); position++) {
        const int64_t value = tdb_field_get(problem, &info->fields[position]);
        if (value != info->fields[position].fallback) {
            tdb_buffer_add_letter(key, (char)position);
            tdb_buffer_add(key, &value, sizeof value);
        }
    }
    tdb_buffer_add_letter(key, TDB_MAX_FIELDS);
    tdb_buffer_add_string(key, info->is_family ? problem->primitive.algorithm : "");
    tdb_buffer_add_letter(key, '\0');
}

static tdb_status sink_typed(tdb_record_sink *sink, tdb_draft draft, tdb_type type,
                             tdb_record rest) {
    draft.problem.type = type;
    TDB_TRY(tdb_draft_finish(&draft, sink->error));
    rest.problem = draft.problem;
    return sink->visit(sink->state, &rest);
}

tdb_status tdb_sink_draft(tdb_record_sink *sink, const tdb_draft *draft, tdb_record rest) {
    if (tdb_draft_has(draft, TDB_SLOT_TYPE)) {
        return sink_typed(sink, *draft, draft->problem.type, rest);
    }
    if (sink->types[0] == TDB_TYPE_UNSET) {
        TDB_TRY(sink_typed(sink, *draft, sink->last_resort, rest));
        return sink->is_file ? TDB_NOTE(sink,
                                        "Problems with no type were taken as %s, the one type of "
                                        "the tables. --data-type gives another.",
                                        tdb_type_name(sink->last_resort))
                             : TDB_OK;
    }
    for (const tdb_type *type = sink->types; *type != TDB_TYPE_UNSET; type++) {
        TDB_TRY(sink_typed(sink, *draft, *type, rest));
    }
    return TDB_OK;
}

tdb_status tdb_sink_refuse(tdb_record_sink *sink, tdb_text what, const char *why) {
    sink->other_calls++;
    return sink->may_drop ? TDB_OK
                          : TDB_FAIL(sink->error, TDB_ERROR_INPUT, "%.*s %s", TDB_SHOWN(what), why);
}

tdb_status tdb_sink_announce(tdb_record_sink *sink, const char *who, tdb_claim claim,
                             tdb_text layer) {
    sink->announced_misses += claim == TDB_CLAIMS_MISS;
    sink->other_calls++;
    return sink->may_drop
               ? TDB_OK
               : TDB_FAIL(sink->error, TDB_ERROR_INPUT,
                          "%s says that it has %s tuned config for %.*s, and its tables are not "
                          "read. Give them with --db",
                          who, claim == TDB_CLAIMS_MISS ? "no" : "a", TDB_SHOWN(layer));
}

tdb_status tdb_sink_device(tdb_record_sink *sink, const tdb_device *device, tdb_record *record) {
    if (device->arch[0] == '\0' || sink->is_log) {
        record->device = device->arch[0] != '\0' ? device : NULL;
        return TDB_OK;
    }
    return TDB_NOTE(sink, "The GPU that a line names was left aside for the command's own. "
                          "`tunedb audit` takes the line's.");
}

tdb_status tdb_record_set_config(tdb_record *record, tdb_text text, char storage[TDB_CONFIG_SIZE],
                                 tdb_error *error) {
    record->config = text.length > 0 ? storage : NULL;
    return text.length == 0 || tdb_text_copy(text, storage, TDB_CONFIG_SIZE)
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_LIMIT, "the config is longer than the limit of %d bytes",
                          TDB_CONFIG_SIZE - 1);
}

tdb_status tdb_remark(tdb_names *list, tdb_error *error, const char *format, ...) {
    if (list == NULL) {
        return TDB_OK;
    }
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const bool has_room =
        list->count < MAX_REMARKS || tdb_names_find(list, tdb_text_of(text)) != TDB_NO_NAME;
    uint32_t number = 0;
    return tdb_names_add(list, tdb_text_of(has_room ? text : "More are left out."), &number, error);
}

tdb_status tdb_fail_cut(const char *missing, tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_INPUT, "the record ends before its %s. Was it cut short?",
                    missing);
}

tdb_status tdb_fail_broken(tdb_text stray, tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_INPUT,
                    "'%.*s' does not belong in the record. Did other output break into it?",
                    TDB_SHOWN(stray));
}

static bool is_plain_name(tdb_text name) {
    for (size_t offset = 0; offset < name.length; offset++) {
        if (!tdb_is_alphanumeric(name.start[offset]) && strchr("_-", name.start[offset]) == NULL) {
            return false;
        }
    }
    return name.length > 0;
}

tdb_status tdb_sink_unknown(tdb_record_sink *sink, const char *owner, tdb_text name) {
    if (sink->is_joined || !is_plain_name(name)) {
        return tdb_fail_broken(name, sink->error);
    }
    return TDB_NOTE(sink, "%.*s is not known as an option of %s, and was ignored.", TDB_SHOWN(name),
                    owner);
}
