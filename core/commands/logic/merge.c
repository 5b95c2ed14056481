/* `tunedb logic merge` pairs base and incremental files, and saves each merged one. */
#include <inttypes.h>

#include "commands/logic/logic.h"
#include "libraries/hipblaslt/tools/grid_scan.h"
#include "libraries/hipblaslt/tools/merge.h"
#include "libraries/hipblaslt/tools/merge_values.h"
#include "support/folder.h"
#include "support/json.h"

/* One file of the result. It has one source or both. */
typedef struct {
    const char *name; /* its path below the output folder; NULL when the output is a file */
    const char *sources[TDB_SIDE_COUNT];
    tdb_buffer merged;
    tdb_merge_counts counts;
} output;

typedef struct {
    tdb_invocation *run;
    tdb_merge_options options;
    const char *destination;
    size_t side; /* that is being listed */
    tdb_buffer outputs;
    tdb_names names; /* of the base's files, in the order of `outputs` */
    bool changes_vintage;
} merge_run;

static size_t output_count(const merge_run *state) {
    return TDB_ITEM_COUNT(output, state->outputs);
}

/* Whether one is the other below further folders, as Equality/a.yaml is a.yaml. */
static bool are_alike(const char *left, const char *right) {
    const tdb_text longer = tdb_text_of(strlen(left) > strlen(right) ? left : right);
    const char *shorter = longer.start == left ? right : left;
    return longer.length > strlen(shorter) && tdb_text_ends_with(longer, shorter) &&
           longer.start[longer.length - strlen(shorter) - 1] == '/';
}

static tdb_status find_partner(const merge_run *state, const char *name, output **partner) {
    output *outputs = TDB_ITEMS(output, state->outputs);
    const uint32_t number = tdb_names_find(&state->names, tdb_text_of(name));
    *partner = number != TDB_NO_NAME ? &outputs[number] : NULL;
    for (uint32_t each = 0; number == TDB_NO_NAME && each < state->names.count; each++) {
        if (!are_alike(outputs[each].name, name)) {
            continue;
        }
        if (*partner != NULL) {
            return TDB_FAIL(
                state->run->error, TDB_ERROR_USAGE,
                "both %s and %s have this name. Give the folder that is meant as the base",
                (*partner)->sources[TDB_BASE], outputs[each].sources[TDB_BASE]);
        }
        *partner = &outputs[each];
    }
    if (*partner != NULL && (*partner)->sources[TDB_INCREMENT] != NULL) {
        return TDB_FAIL(state->run->error, TDB_ERROR_USAGE,
                        "%s is for the same base file. Merge one after the other",
                        (*partner)->sources[TDB_INCREMENT]);
    }
    return TDB_OK;
}

static tdb_status note_file(void *context, const char *found) {
    merge_run *state = context;
    tdb_invocation *run = state->run;
    const char *root = run->operands.items[state->side];
    const char *path = tdb_arena_copy(&run->arena, tdb_text_of(found));
    TDB_TRY(path != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    output added = {.name =
                        tdb_same(path, root) ? tdb_path_name(path) : tdb_path_below(root, path)};
    output *partner = NULL;
    uint32_t number = 0;
    TDB_TRY(state->side == TDB_BASE
                ? tdb_names_add(&state->names, tdb_text_of(added.name), &number, run->error)
                : tdb_blame(find_partner(state, added.name, &partner), run->error, path, 0));
    (partner != NULL ? partner : &added)->sources[state->side] = path;
    tdb_buffer_add(&state->outputs, &added, partner != NULL ? 0 : sizeof added);
    return tdb_buffer_status(&state->outputs, run->error);
}

/* Files below Experimental are merged like any other. */
static bool is_yaml(const char *path) {
    return tdb_path_has_ending(path, ".yaml");
}

static tdb_status plan(merge_run *state) {
    tdb_invocation *run = state->run;
    const tdb_host *host = run->host;
    const char *const *inputs = run->operands.items;
    if (host->inspect(host->context, inputs[TDB_BASE]) != TDB_PATH_FOLDER) {
        const output only = {.sources = {inputs[TDB_BASE], inputs[TDB_INCREMENT]}};
        tdb_buffer_add(&state->outputs, &only, sizeof only);
        return tdb_buffer_status(&state->outputs, run->error);
    }
    if (tdb_is_standard_output(state->destination)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "folders are merged into a folder. Name it with -o");
    }
    for (state->side = 0; state->side < TDB_SIDE_COUNT; state->side++) {
        const char *input = inputs[state->side];
        TDB_TRY(host->inspect(host->context, input) == TDB_PATH_FOLDER
                    ? tdb_walk_folder(host, input, is_yaml, note_file, state, run->error)
                    : note_file(state, input));
    }
    for (size_t position = 0; position < output_count(state); position++) {
        if (TDB_ITEMS(output, state->outputs)[position].sources[TDB_INCREMENT] != NULL) {
            return TDB_OK;
        }
    }
    return tdb_blame(TDB_FAIL(run->error, TDB_ERROR_INPUT, "there is no .yaml file at any depth"),
                     run->error, inputs[TDB_INCREMENT], 0);
}

/* Reads the result back, which also shows that it is whole. */
static tdb_status check_result(const tdb_invocation *run, const output *file) {
    tdb_logic logic;
    tdb_grid_scan scan = {0};
    tdb_status status = tdb_logic_read(file->sources[TDB_BASE], tdb_buffer_text(&file->merged),
                                       NULL, &logic, run->error);
    if (status == TDB_OK && logic.uses_kd_tree && logic.kind == TDB_GRID_BASED) {
        status = tdb_scan_grid(&logic, &scan, run->error);
    }
    const tdb_logic_row *hole = TDB_ITEMS(tdb_logic_row, scan.holes);
    if (status == TDB_OK && scan.holes.size > 0) {
        tdb_host_tell(run->host,
                      "tunedb: warning: %s: the kd-tree is on, and can crash on the merged table's "
                      "cell M=%" PRId64 " N=%" PRId64 ", which has no batch-1 row",
                      file->sources[TDB_BASE], hole->size[TDB_LOGIC_M], hole->size[TDB_LOGIC_N]);
    }
    tdb_grid_scan_free(&scan);
    tdb_logic_close(run->host, &logic);
    return status;
}

static const char *find_differing_key(const tdb_logic *base, const tdb_logic *increment) {
    if (base->kind != increment->kind) {
        return "LibraryType";
    }
    if (tdb_logic_purpose(base) != tdb_logic_purpose(increment)) {
        return base->is_classic ? "fp16 variant" : "PerfMetric";
    }
    return base->cus != increment->cus && increment->cus != 0 ? "CUCount" : NULL;
}

static tdb_status merge_pair(merge_run *state, output *file, tdb_logic *base,
                             tdb_logic *increment) {
    const tdb_invocation *run = state->run;
    TDB_TRY(tdb_logic_open(run->host, file->sources[TDB_INCREMENT], increment, run->error));
    if (file->sources[TDB_BASE] == NULL) {
        return TDB_OK;
    }
    TDB_TRY(tdb_logic_open(run->host, file->sources[TDB_BASE], base, run->error));
    TDB_TRY(
        tdb_merge_logic(base, increment, state->options, &file->merged, &file->counts, run->error));
    const char *differing = find_differing_key(base, increment);
    if (differing != NULL) {
        tdb_host_tell(run->host, "tunedb: warning: %s: its %s is not that of %s, which is kept",
                      increment->path, differing, base->path);
    }
    state->changes_vintage |=
        base->architecture != NULL && !base->is_classic && !state->options.writes_list;
    return check_result(run, file);
}

static tdb_status save(const merge_run *state, const output *file, const char *path) {
    const tdb_invocation *run = state->run;
    if (file->merged.size > 0) {
        return tdb_host_save(run->host, path, &file->merged, run->error);
    }
    const char *source = file->sources[file->sources[TDB_BASE] != NULL ? TDB_BASE : TDB_INCREMENT];
    if (source == NULL || tdb_same(source, path)) {
        return TDB_OK;
    }
    tdb_text contents;
    TDB_TRY(tdb_host_map(run->host, source, &contents, run->error));
    const tdb_buffer copy = {.bytes = (char *)contents.start, .size = contents.length};
    const tdb_status status = tdb_host_save(run->host, path, &copy, run->error);
    tdb_host_unmap(run->host, contents);
    return status;
}

static void report_json(const output *file, const char *path, tdb_buffer *out) {
    const tdb_merge_counts *counts = &file->counts;
    const bool is_merged = file->merged.size > 0;
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "file", path);
    tdb_json_string(out, "action",
                    is_merged ? "merged" : (file->sources[TDB_BASE] != NULL ? "kept" : "added"));
    tdb_json_optional_integer(out, "added", (int64_t)counts->added, is_merged);
    tdb_json_optional_integer(out, "replaced", (int64_t)counts->replaced, is_merged);
    tdb_json_optional_integer(out, "declined", (int64_t)counts->declined, is_merged);
    tdb_json_optional_integer(out, "rows", (int64_t)counts->rows, is_merged);
    tdb_json_optional_integer(out, "solutions", (int64_t)counts->solutions, is_merged);
    tdb_json_end_object(out);
}

static void report_text(const tdb_host *host, const output *file, const char *path) {
    const tdb_merge_counts *counts = &file->counts;
    if (file->merged.size > 0) {
        tdb_host_tell(host,
                      "%s: %zu row%s added, %zu replaced, %zu declined as no faster; now %zu row%s "
                      "and %zu solution%s.",
                      path, counts->added, tdb_plural(counts->added), counts->replaced,
                      counts->declined, counts->rows, tdb_plural(counts->rows), counts->solutions,
                      tdb_plural(counts->solutions));
    } else if (file->sources[TDB_BASE] == NULL) {
        tdb_host_tell(host, "%s: new, and copied whole.", path);
    }
}

static tdb_status name_output(const merge_run *state, const output *file, tdb_buffer *path) {
    const bool has_slash =
        file->name == NULL || tdb_text_ends_with(tdb_text_of(state->destination), "/");
    tdb_buffer_truncate(path, 0);
    tdb_buffer_format(path, "%s%s%s", state->destination, has_slash ? "" : "/",
                      file->name != NULL ? file->name : "");
    return tdb_buffer_status(path, state->run->error);
}

static tdb_status save_all(const merge_run *state, tdb_buffer *path) {
    for (size_t position = 0; position < output_count(state); position++) {
        const output *file = &TDB_ITEMS(output, state->outputs)[position];
        TDB_TRY(name_output(state, file, path));
        TDB_TRY(save(state, file, path->bytes));
    }
    return TDB_OK;
}

static tdb_status report_all(const merge_run *state, tdb_buffer *path) {
    tdb_invocation *run = state->run;
    const bool as_json =
        tdb_argument(run, "json") != NULL && !tdb_is_standard_output(state->destination);
    if (as_json) {
        tdb_json_begin_object(&run->out, NULL);
        tdb_json_begin_array(&run->out, "files");
    }
    for (size_t position = 0; position < output_count(state); position++) {
        const output *file = &TDB_ITEMS(output, state->outputs)[position];
        TDB_TRY(name_output(state, file, path));
        if (as_json) {
            report_json(file, path->bytes, &run->out);
        } else {
            report_text(run->host, file, path->bytes);
        }
    }
    if (as_json) {
        tdb_json_end_array(&run->out);
        tdb_json_end_line(&run->out);
    }
    return TDB_OK;
}

static tdb_status read_options(merge_run *state) {
    tdb_invocation *run = state->run;
    const char *force = tdb_argument(run, "force-merge");
    const char *vintage = tdb_argument(run, "vintage");
    tdb_choice forces = TDB_YES;
    if (run->operands.count != TDB_SIDE_COUNT) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "logic merge takes a base and an increment, as two files or two folders");
    }
    if (vintage != NULL && !tdb_text_names(tdb_text_of(vintage), "list dict")) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--vintage takes list or dict, not '%s'",
                        vintage);
    }
    TDB_TRY(force != NULL ? tdb_option_choice("force-merge", force, &forces, run->error) : TDB_OK);
    state->options =
        (tdb_merge_options){forces == TDB_NO, tdb_argument(run, "no-eff") != NULL,
                            vintage != NULL && tdb_text_names(tdb_text_of(vintage), "list")};
    /* The base may be updated in place. */
    return tdb_output_argument(run, (tdb_strings){run->operands.items + TDB_INCREMENT, 1},
                               "merged.yaml", &state->destination);
}

/* Nothing is written until every pair has merged. */
static tdb_status merge_all(merge_run *state, tdb_buffer *path) {
    const tdb_host *host = state->run->host;
    TDB_TRY(read_options(state));
    TDB_TRY(plan(state));
    for (size_t position = 0; position < output_count(state); position++) {
        output *file = &TDB_ITEMS(output, state->outputs)[position];
        tdb_logic base = {0};
        tdb_logic increment = {0};
        tdb_host_progress(host, "%zu of %zu files merged", position, output_count(state));
        const tdb_status status = file->sources[TDB_INCREMENT] != NULL
                                      ? merge_pair(state, file, &base, &increment)
                                      : TDB_OK;
        tdb_logic_close(host, &base);
        tdb_logic_close(host, &increment);
        TDB_TRY(status);
    }
    if (state->changes_vintage && tdb_argument(state->run, "vintage") == NULL) {
        tdb_host_tell(host, "tunedb: note: merged files are of the dict vintage, as upstream's "
                            "are. For a hipBLASLt that reads only lists, give --vintage list");
    }
    tdb_host_hold_saves(host);
    TDB_TRY(tdb_host_release_saves(host, save_all(state, path), state->run->error));
    return report_all(state, path);
}

tdb_status tdb_logic_merge(tdb_invocation *run) {
    merge_run state = {.run = run};
    tdb_buffer path = {0};
    const tdb_status status = merge_all(&state, &path);
    for (size_t position = 0; position < output_count(&state); position++) {
        tdb_buffer_free(&TDB_ITEMS(output, state.outputs)[position].merged);
    }
    tdb_buffer_free(&state.outputs);
    tdb_names_free(&state.names);
    tdb_buffer_free(&path);
    return status;
}
