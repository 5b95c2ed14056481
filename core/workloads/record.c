#include "workloads/record.h"

static tdb_status sink_typed(tdb_record_sink *sink, tdb_draft draft, tdb_type type,
                             tdb_text config) {
    draft.problem.type = type;
    TDB_TRY(tdb_draft_finish(&draft, sink->error));
    const tdb_record record = {
        .problem = draft.problem,
        .config = config,
        .library = tdb_operation_is_primitive(draft.problem.operation) ? "rocprim" : NULL};
    return sink->visit(sink->state, &record);
}

tdb_status tdb_sink_draft(tdb_record_sink *sink, const tdb_draft *draft, tdb_text config) {
    if (tdb_draft_has(draft, TDB_SLOT_TYPE)) {
        return sink_typed(sink, *draft, draft->problem.type, config);
    }
    if (sink->types[0] == TDB_TYPE_UNSET) {
        return sink_typed(sink, *draft, sink->last_resort, config);
    }
    for (const tdb_type *type = sink->types; *type != TDB_TYPE_UNSET; type++) {
        TDB_TRY(sink_typed(sink, *draft, *type, config));
    }
    return TDB_OK;
}
