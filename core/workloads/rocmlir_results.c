/* A configs line after its device and before its result, as in MIGraphX's tuning databases and
 * problem caches, and in tuningRunner's result files: "gfx942 304 [8] PROBLEM [CONFIG ...]". */
#include "workloads/device_names.h"
#include "workloads/rocmlir_configs.h"

#define SEPARATORS " \t,;\""

static bool separates(char letter) {
    return strchr(SEPARATORS, letter) != NULL;
}

static tdb_text take_last_cell(tdb_text *text) {
    while (text->length > 0 && separates(text->start[text->length - 1])) {
        text->length--;
    }
    const size_t end = text->length;
    while (text->length > 0 && !separates(text->start[text->length - 1])) {
        text->length--;
    }
    return (tdb_text){text->start + text->length, end - text->length};
}

static bool locate(const tdb_line_search *search, tdb_found_record *found) {
    tdb_text before = {search->line.start, tdb_rocmlir_configs_start(search->line)};
    if (before.length == search->line.length) {
        return false;
    }
    uint64_t number = 0;
    tdb_text cell = take_last_cell(&before);
    for (int count = 0; count < 2 && tdb_text_to_unsigned(cell, 10, &number); count++) {
        cell = take_last_cell(&before);
    }
    const size_t offset = tdb_find_gfx(cell);
    found->text = tdb_record_text(search->line, (size_t)(cell.start - search->line.start) + offset);
    return offset < cell.length;
}

static tdb_text take_cell(tdb_text *rest, const char *stops) {
    tdb_text cell = {rest->start, 0};
    while (cell.length < rest->length && strchr(stops, cell.start[cell.length]) == NULL) {
        cell.length++;
    }
    *rest = tdb_text_from(*rest, cell.length);
    while (rest->length > 0 && separates(rest->start[0])) {
        *rest = tdb_text_from(*rest, 1);
    }
    return cell;
}

typedef struct {
    tdb_record_sink *sink;
    tdb_text arch;
    uint64_t cus;
    bool has_winner;
    bool is_bare_key;
} forwarder;

static tdb_status forward(void *context, const tdb_record *found) {
    const forwarder *state = context;
    tdb_record record = *found;
    tdb_device device;
    record.is_tuned |= state->has_winner;
    record.is_of_migraphx = state->is_bare_key;
    if (state->sink->is_log) {
        TDB_TRY(
            tdb_read_device_name(state->arch, (uint32_t)state->cus, &device, state->sink->error));
        record.device = &device;
    }
    return state->sink->visit(state->sink->state, &record);
}

static tdb_status read_line(tdb_text text, tdb_record_sink *sink) {
    forwarder state = {sink, take_cell(&text, SEPARATORS), .cus = 0};
    for (size_t count = 0; text.length > 0 && tdb_is_digit(text.start[0]); count++) {
        const tdb_text number = take_cell(&text, SEPARATORS);
        if (count == 0 &&
            (!tdb_text_to_unsigned(number, 10, &state.cus) || state.cus > INT32_MAX)) {
            return TDB_FAIL(sink->error, TDB_ERROR_INPUT, "'%.*s' is no CU count",
                            TDB_SHOWN(number));
        }
    }
    tdb_record_sink inner = *sink;
    inner.visit = forward;
    inner.state = &state;
    inner.is_lenient = true;
    inner.may_drop = false;
    const tdb_text problem = take_cell(&text, "\t,;\"");
    state.is_bare_key =
        state.cus != 0 && !tdb_text_contains(text, ":") && !tdb_text_starts_with(text, "None");
    /* A config starts with its version, as in "v4:". A tuner that failed writes none. */
    state.has_winner = tdb_text_contains(take_cell(&text, SEPARATORS), ":");
    return tdb_rocmlir_configs_dialect.read(problem, &inner);
}

const tdb_dialect tdb_rocmlir_result_dialect = {.locate = locate, .read = read_line};
