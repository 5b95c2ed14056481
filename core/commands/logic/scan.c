/* `tunedb logic scan` finds the cells on which the kd-tree can crash. */
#include <inttypes.h>

#include "commands/logic/logic.h"
#include "libraries/hipblaslt/tools/grid_scan.h"
#include "support/folder.h"
#include "support/json.h"

enum {
    MAX_SHOWN_BATCHES = 6
};

typedef struct {
    tdb_invocation *run;
    bool as_json;
    tdb_page page;
    size_t folder_length; /* of the folder being walked; 0 for a file that was named */
    size_t file_count;
    size_t unreadable_count;
} scanner;

static void write_json(const tdb_logic *logic, const tdb_grid_scan *scan, const char *arch,
                       tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "file", logic->path);
    tdb_json_string(out, "vintage", tdb_logic_vintage(logic));
    tdb_json_string(out, "arch", arch);
    tdb_json_optional_integer(out, "cus", logic->cus, logic->cus != 0);
    tdb_json_string(out, "kind", tdb_kind_name(logic->kind));
    tdb_json_flag(out, "kd_tree", logic->uses_kd_tree);
    tdb_json_integer(out, "solutions", logic->solutions->count);
    tdb_json_integer(out, "rows", (int64_t)logic->row_count);
    tdb_json_integer(out, "cells", (int64_t)scan->cell_count);
    tdb_json_begin_array(out, "batches");
    for (size_t position = 0; position < TDB_ITEM_COUNT(int64_t, scan->batches); position++) {
        tdb_json_integer(out, NULL, TDB_ITEMS(int64_t, scan->batches)[position]);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "cells_without_batch_1");
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_logic_row, scan->holes); position++) {
        const tdb_logic_row *row = &TDB_ITEMS(tdb_logic_row, scan->holes)[position];
        tdb_json_begin_object(out, NULL);
        tdb_json_integer(out, "m", row->size[TDB_LOGIC_M]);
        tdb_json_integer(out, "n", row->size[TDB_LOGIC_N]);
        tdb_json_integer(out, "line", tdb_logic_row_node(logic, row)->line);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

static void write_batches(const tdb_grid_scan *scan, tdb_page *page) {
    const size_t count = TDB_ITEM_COUNT(int64_t, scan->batches);
    tdb_buffer text = {0};
    for (size_t position = 0; position < count && count <= MAX_SHOWN_BATCHES; position++) {
        tdb_buffer_format(&text, "%s%" PRId64, position > 0 ? "," : "",
                          TDB_ITEMS(int64_t, scan->batches)[position]);
    }
    if (count > MAX_SHOWN_BATCHES) {
        tdb_buffer_format(&text, "%zu values", count);
    }
    tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(&text));
    page->out->failed |= text.failed;
    tdb_buffer_free(&text);
}

static void write_row(scanner *state, const tdb_logic *logic, const tdb_grid_scan *scan,
                      const char *arch) {
    tdb_page *page = &state->page;
    const size_t holes = TDB_ITEM_COUNT(tdb_logic_row, scan->holes);
    const bool matters = holes > 0 && logic->kind == TDB_GRID_BASED;
    const char *name = logic->path + state->folder_length;
    tdb_page_cell(page, TDB_PLAIN, "%s", arch);
    tdb_page_figure(page, TDB_PLAIN, logic->cus != 0 ? "%" PRIu32 : "any", logic->cus);
    tdb_page_cell(page, TDB_PLAIN, "%s%s", tdb_kind_name(logic->kind),
                  logic->uses_kd_tree ? ", kd-tree" : "");
    tdb_page_figure(page, TDB_PLAIN, "%zu", logic->row_count);
    tdb_page_figure(page, TDB_PLAIN, "%zu", scan->cell_count);
    write_batches(scan, page);
    tdb_page_figure(page, matters ? TDB_BAD : TDB_FAINT, "%zu", holes);
    tdb_page_cell(page, TDB_BOLD, "%s", name + (state->folder_length > 0 && name[0] == '/'));
    tdb_page_end_row(page);
}

static void warn_of_defects(const tdb_host *host, const tdb_logic *logic,
                            const tdb_grid_scan *scan) {
    if (logic->has_quoted_header) {
        tdb_host_tell(host,
                      "tunedb: warning: %s: the architecture is a quoted string, so a build skips "
                      "the file or ignores its CUCount. `tunedb logic scope` rewrites it",
                      logic->path);
    }
    if (logic->uses_kd_tree && scan->holes.size > 0 && logic->kind == TDB_GRID_BASED) {
        tdb_host_tell(host,
                      "tunedb: warning: %s:%" PRIu32
                      ": the kd-tree is on, and can crash on this cell, which has no batch-1 row",
                      logic->path,
                      tdb_logic_row_node(logic, TDB_ITEMS(tdb_logic_row, scan->holes))->line);
    }
}

static tdb_status scan_file(void *context, const char *path) {
    scanner *state = context;
    tdb_invocation *run = state->run;
    tdb_host_progress(run->host, "%zu files scanned", state->file_count++);
    tdb_logic logic;
    tdb_grid_scan scan = {0};
    tdb_status status = tdb_logic_open(run->host, path, &logic, run->error);
    status = status == TDB_OK ? tdb_scan_grid(&logic, &scan, run->error) : status;
    if (status == TDB_OK) {
        char arch[64];
        tdb_text_copy(logic.arch, arch, sizeof arch);
        warn_of_defects(run->host, &logic, &scan);
        if (state->as_json) {
            write_json(&logic, &scan, arch, &run->out);
        } else {
            write_row(state, &logic, &scan, arch);
        }
    } else if (status != TDB_ERROR_MEMORY &&
               (state->folder_length > 0 || run->operands.count > 1)) {
        tdb_host_report(run->host, "error", run->error);
        state->unreadable_count++;
        status = TDB_OK;
    }
    tdb_grid_scan_free(&scan);
    tdb_logic_close(run->host, &logic);
    return status;
}

static tdb_status scan_all(scanner *state) {
    tdb_invocation *run = state->run;
    for (size_t position = 0; position < run->operands.count; position++) {
        const char *path = run->operands.items[position];
        const bool is_folder = run->host->inspect(run->host->context, path) == TDB_PATH_FOLDER;
        state->folder_length = is_folder ? strlen(path) : 0;
        TDB_TRY(is_folder ? tdb_walk_folder(run->host, path, tdb_is_logic_path, scan_file, state,
                                            run->error)
                          : scan_file(state, path));
    }
    return state->file_count > 0
               ? TDB_OK
               : TDB_FAIL(run->error, TDB_ERROR_INPUT, "there is no .yaml file at any depth");
}

tdb_status tdb_logic_scan(tdb_invocation *run) {
    scanner state = {run, tdb_argument(run, "json") != NULL,
                     .page = {.out = &run->out, .colour = run->host->colour}};
    if (state.as_json) {
        tdb_json_begin_object(&run->out, NULL);
        tdb_json_begin_array(&run->out, "tables");
    } else {
        tdb_page_headings(&state.page, "arch|>CUs|kind|>rows|>cells|batches|>no batch 1|file");
    }
    const tdb_status status = scan_all(&state);
    tdb_host_end_progress(run->host);
    if (state.as_json) {
        tdb_json_end_array(&run->out);
        tdb_json_end_line(&run->out);
    } else {
        tdb_page_end_table(&state.page, 0);
    }
    TDB_TRY(status);
    TDB_TRY(tdb_host_flush(run->host, &run->out, run->error));
    return state.unreadable_count == 0
               ? TDB_OK
               : TDB_FAIL(run->error, TDB_ERROR_INPUT, "%zu of %zu files could not be read",
                          state.unreadable_count, state.file_count);
}
