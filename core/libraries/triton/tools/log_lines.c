/* The lines in which an engine names the file that it has found, or has not. */
#include "libraries/triton/tools/engine.h"

#define NOT_FOUND "Config file not found at "
#define DEFAULT "Using default"

enum {
    ASSUMED_TOKENS = 64
};

/* Of the line's first file. A device's name may have a slash in it. */
static tdb_text find_name(tdb_text line) {
    const size_t device = tdb_text_find(line, ",device_name=");
    size_t start = device;
    while (start > 0 && line.start[start - 1] != '/' && line.start[start - 1] != ' ') {
        start--;
    }
    const tdb_text rest = tdb_text_from(line, start);
    return (tdb_text){rest.start,
                      tdb_smaller(tdb_text_find(rest, ".json") + strlen(".json"), rest.length)};
}

/* Early releases of SGLang used vLLM's words. */
static const char *find_speaker(tdb_text line) {
    const tdb_text name = find_name(line);
    const char *engine =
        tdb_text_contains(line, "MoE kernel config") ? "sglang" : tdb_engine_of_name(name);
    if (engine == NULL && tdb_text_contains(line, "/sglang/srt/")) {
        return "sglang";
    }
    return engine != NULL ? engine : "vllm";
}

/* SGLang also says that a file is not found where it borrows another version's, which is a hit, and
 * where the second product has none of its own, which tells nothing new. */
bool tdb_triton_locate(const tdb_engine *engine, const tdb_line_search *search,
                       tdb_found_record *found) {
    static const char *const starts[] = {DEFAULT, "Using configuration from ",
                                         "Using MoE kernel config from ", NOT_FOUND};
    const tdb_text line = search->line;
    size_t start = line.length;
    for (size_t position = 0; position < TDB_COUNT(starts); position++) {
        start = tdb_smaller(start, tdb_text_find(line, starts[position]));
    }
    found->text = tdb_text_trim(tdb_text_from(line, start));
    return tdb_triton_is_file_name(find_name(found->text)) &&
           !tdb_text_contains(line, "down_moe=False") &&
           tdb_same(find_speaker(found->text), engine->name);
}

tdb_status tdb_triton_read_line(const tdb_engine *engine, tdb_text line, tdb_record_sink *sink) {
    const tdb_text name = find_name(line);
    tdb_record record = {.order = TDB_ROW_MAJOR,
                         .library = engine->name,
                         .claim =
                             tdb_text_starts_with(line, DEFAULT) ? TDB_CLAIMS_MISS : TDB_CLAIMS_HIT,
                         .lacks_size = true};
    tdb_triton_layer layer;
    if (!tdb_sink_has_library(sink, engine->name)) {
        return tdb_sink_announce(sink, engine->title, record.claim,
                                 (tdb_text){name.start, name.length - strlen(".json")});
    }
    const bool is_read = tdb_triton_read_name(name, &layer);
    layer.tokens = ASSUMED_TOKENS;
    if (!is_read || !tdb_triton_make_problem(engine, &layer, &record.problem)) {
        sink->announced_misses += record.claim == TDB_CLAIMS_MISS;
        return TDB_FAIL(sink->error, TDB_ERROR_INPUT, "the layer of the file %.*s is not known",
                        (int)tdb_smaller(name.length, TDB_TRITON_NAME_SIZE), name.start);
    }
    const tdb_device device = tdb_triton_device(layer.device);
    TDB_TRY(tdb_sink_device(sink, &device, &record));
    TDB_TRY(sink->visit(sink->state, &record));
    return TDB_NOTE(sink,
                    "%s logs a file once for each process, with no count of tokens. Its "
                    "layers were asked with %d%s.",
                    engine->title, ASSUMED_TOKENS,
                    sink->is_log ? ", and count as tuned if they have a file" : "");
}
