#include "workloads/record.h"

static tdb_status sink_typed(tdb_record_sink *sink, tdb_draft draft, tdb_type type,
                             tdb_record rest) {
    draft.problem.type = type;
    TDB_TRY(tdb_draft_finish(&draft, sink->error));
    rest.problem = draft.problem;
    rest.library = tdb_operation_is_primitive(draft.problem.operation) ? "rocprim" : NULL;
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
