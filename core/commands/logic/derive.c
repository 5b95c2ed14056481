/* `tunedb logic derive` writes the logic files for conjugated operands. */
#include "commands/logic/logic.h"
#include "libraries/hipblaslt/tools/conjugates.h"
#include "support/json.h"

typedef struct {
    tdb_invocation *run;
    const char *folder;
    bool as_json;
    tdb_logic references[2];
    tdb_overrides overrides;
    tdb_names written;
    tdb_buffer path;
    tdb_buffer unmatched; /* of uint32_t */
} deriver;

static tdb_status open_reference(deriver *state, const char *path, bool is_conjugated) {
    tdb_invocation *run = state->run;
    tdb_logic *logic = &state->references[is_conjugated];
    unsigned transposed = 0;
    unsigned conjugated = 0;
    TDB_TRY(tdb_logic_open(run->host, path, logic, run->error));
    TDB_TRY(tdb_logic_operands(logic, &transposed, &conjugated, run->error));
    return transposed == TDB_BOTH_OPERANDS && conjugated == (is_conjugated ? transposed : 0)
               ? TDB_OK
               : TDB_FAIL_AT(logic, logic->problem_type, run->error, "this is not a %s file",
                             is_conjugated ? "CC" : "TT");
}

static tdb_status read_references(deriver *state) {
    tdb_invocation *run = state->run;
    const char *transposed = tdb_argument(run, "reference-tt");
    const char *conjugated = tdb_argument(run, "reference-cc");
    if (transposed == NULL && conjugated == NULL) {
        return TDB_OK;
    }
    if (transposed == NULL || conjugated == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "give both --reference-tt and --reference-cc");
    }
    TDB_TRY(open_reference(state, transposed, false));
    TDB_TRY(open_reference(state, conjugated, true));
    return tdb_overrides_learn(&state->overrides, &state->references[0], &state->references[1],
                               run->error);
}

static tdb_status name_output(deriver *state, const tdb_logic *logic, unsigned operands) {
    tdb_error *error = state->run->error;
    bool is_new = false;
    tdb_buffer_truncate(&state->path, 0);
    tdb_buffer_format(&state->path, "%s%s", state->folder,
                      tdb_text_ends_with(tdb_text_of(state->folder), "/") ? "" : "/");
    if (!tdb_conjugate_name(tdb_text_of(tdb_path_name(logic->path)), operands, &state->path)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the file's name lacks the _Alik_ or _Bjlk_ of its transposed operands, so "
                        "the new files cannot be named after it");
    }
    TDB_TRY(tdb_buffer_status(&state->path, error));
    TDB_TRY(tdb_names_add_new(&state->written, tdb_buffer_text(&state->path), &is_new, error));
    return is_new ? TDB_OK
                  : TDB_FAIL(error, TDB_ERROR_USAGE,
                             "another input has this name too. Derive each into its own folder");
}

static size_t override_all(deriver *state, const tdb_logic *logic, tdb_edits *edits) {
    size_t changed = 0;
    for (uint32_t position = 0; position < logic->solutions->count; position++) {
        const tdb_override_result result = tdb_overrides_apply(
            &state->overrides, logic, &logic->solutions->children[position], edits);
        changed += result == TDB_OVERRIDE_APPLIED;
        tdb_buffer_add(&state->unmatched, &position,
                       result == TDB_OVERRIDE_UNMATCHED ? sizeof position : 0);
    }
    return changed;
}

static void report(const deriver *state, bool overrides, size_t changed) {
    tdb_buffer *out = &state->run->out;
    const uint32_t *unmatched = TDB_ITEMS(uint32_t, state->unmatched);
    const size_t count = TDB_ITEM_COUNT(uint32_t, state->unmatched);
    if (state->as_json) {
        tdb_json_begin_object(out, NULL);
        tdb_json_string(out, "file", state->path.bytes);
        tdb_json_optional_integer(out, "overridden", (int64_t)changed, overrides);
        tdb_json_begin_array(out, "unmatched");
        for (size_t position = 0; position < count; position++) {
            tdb_json_integer(out, NULL, unmatched[position]);
        }
        tdb_json_end_array(out);
        tdb_json_end_object(out);
        return;
    }
    tdb_page_text(&(tdb_page){.out = out}, TDB_PLAIN, state->path.bytes);
    if (overrides) {
        tdb_buffer_format(out, "\n  %zu solution%s overridden", changed, tdb_plural(changed));
    }
    for (size_t position = 0; position < count; position++) {
        tdb_buffer_add_string(out, position == 0 ? "; with no match in the reference: " : ", ");
        tdb_buffer_add_integer(out, unmatched[position]);
    }
    tdb_buffer_add_letter(out, '\n');
}

static tdb_status derive_one(deriver *state, const tdb_logic *logic, unsigned operands) {
    tdb_invocation *run = state->run;
    const bool overrides = operands == TDB_BOTH_OPERANDS && state->overrides.conjugated != NULL;
    TDB_TRY(name_output(state, logic, operands));
    tdb_edits edits = {0};
    tdb_conjugate(logic, operands, &edits);
    tdb_buffer_truncate(&state->unmatched, 0);
    const size_t changed = overrides ? override_all(state, logic, &edits) : 0;
    TDB_TRY(tdb_logic_save(run, logic, &edits, state->path.bytes));
    report(state, overrides, changed);
    if (operands == TDB_BOTH_OPERANDS && !overrides) {
        tdb_host_tell(
            run->host,
            "tunedb: note: the CC file has no overrides, so its tightest solutions may not "
            "build. --reference-tt and --reference-cc supply them");
    }
    return tdb_buffer_status(&state->unmatched, run->error);
}

static tdb_status derive_file(deriver *state, const char *path, tdb_logic *logic) {
    tdb_invocation *run = state->run;
    unsigned transposed = 0;
    unsigned conjugated = 0;
    TDB_TRY(tdb_logic_open(run->host, path, logic, run->error));
    TDB_TRY(tdb_logic_operands(logic, &transposed, &conjugated, run->error));
    if (transposed == 0 || conjugated != 0) {
        tdb_host_tell(run->host, "tunedb: note: %s is no NT, TN or TT file, and is passed over",
                      path);
        return TDB_OK;
    }
    for (unsigned operands = TDB_OPERAND_A; operands <= TDB_BOTH_OPERANDS; operands++) {
        TDB_TRY((operands & ~transposed) == 0 ? derive_one(state, logic, operands) : TDB_OK);
    }
    return TDB_OK;
}

static tdb_status derive_all(deriver *state) {
    tdb_invocation *run = state->run;
    TDB_TRY(tdb_output_argument(run, run->operands, "FOLDER", &state->folder));
    if (tdb_is_standard_output(state->folder)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "logic derive writes into a folder. Name it with -o");
    }
    TDB_TRY(read_references(state));
    if (state->as_json) {
        tdb_json_begin_object(&run->out, NULL);
        tdb_json_begin_array(&run->out, "files");
    }
    for (size_t position = 0; position < run->operands.count; position++) {
        tdb_logic logic = {0};
        const tdb_status status = derive_file(state, run->operands.items[position], &logic);
        tdb_logic_close(run->host, &logic);
        TDB_TRY(tdb_blame(status, run->error, run->operands.items[position], 0));
    }
    if (state->as_json) {
        tdb_json_end_array(&run->out);
        tdb_json_end_line(&run->out);
    }
    return state->written.count > 0 ? TDB_OK
                                    : TDB_FAIL(run->error, TDB_ERROR_INPUT,
                                               "there is no NT, TN or TT file to derive from");
}

tdb_status tdb_logic_derive(tdb_invocation *run) {
    deriver state = {run, .as_json = tdb_argument(run, "json") != NULL};
    tdb_host_hold_saves(run->host);
    const tdb_status status = tdb_host_release_saves(run->host, derive_all(&state), run->error);
    tdb_logic_close(run->host, &state.references[0]);
    tdb_logic_close(run->host, &state.references[1]);
    tdb_overrides_free(&state.overrides);
    tdb_names_free(&state.written);
    tdb_buffer_free(&state.path);
    tdb_buffer_free(&state.unmatched);
    return status;
}
