/* Makes records, tells them apart, and passes them on. */
#include "workloads/record.h"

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
        return sink_typed(sink, *draft, sink->last_resort, rest);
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

tdb_status tdb_record_set_config(tdb_record *record, tdb_text text, char storage[TDB_CONFIG_SIZE],
                                 tdb_error *error) {
    record->config = text.length > 0 ? storage : NULL;
    return text.length == 0 || tdb_text_copy(text, storage, TDB_CONFIG_SIZE)
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_LIMIT, "the config is longer than the limit of %d bytes",
                          TDB_CONFIG_SIZE - 1);
}

tdb_status tdb_read_device_name(tdb_text name, uint32_t cus, tdb_device *device, tdb_error *error) {
    char text[128];
    tdb_text_copy(name, text, sizeof text);
    if (tdb_device_init(device, text, NULL, cus, NULL) != TDB_OK) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "'%s' is neither an arch nor a known GPU", text);
    }
    device->is_respelled = false;
    return TDB_OK;
}
