/* Writes a grid as a logic file: the header of a file that has its solutions, those solutions with
 * all their parameters, and its rows. */
#include <inttypes.h>

#include "libraries/hipblaslt/tools/override_formats.h"
#include "libraries/hipblaslt/tools/parameters.h"
#include "libraries/hipblaslt/tools/solution_sources.h"

typedef struct {
    const tdb_winner_job *job;
    tdb_arena arena;
    tdb_names paths;      /* of the logic files that were opened */
    tdb_buffer files;     /* a tdb_logic for each */
    tdb_names indices;    /* of the installed solutions */
    tdb_buffer solutions; /* a node for each */
    tdb_buffer rows;      /* as YAML */
    uint32_t multiprocessors;
} logic_writer;

static tdb_status open_file(logic_writer *state, const tdb_table_info *table,
                            const tdb_logic **file) {
    const tdb_winner_job *job = state->job;
    const bool is_folder = job->host->inspect(job->host->context, job->logic) == TDB_PATH_FOLDER;
    tdb_buffer text = {0};
    tdb_buffer_format(&text, "%s%s%s", job->logic, is_folder ? "/" : "",
                      is_folder ? table->origin : "");
    const char *path = tdb_arena_take(&state->arena, &text);
    uint32_t number = 0;
    TDB_TRY(path != NULL ? tdb_names_add(&state->paths, tdb_text_of(path), &number, job->error)
                         : TDB_FAIL_MEMORY(job->error));
    if (number == TDB_ITEM_COUNT(tdb_logic, state->files)) {
        tdb_buffer_add(&state->files, &(tdb_logic){0}, sizeof(tdb_logic));
        TDB_TRY(tdb_buffer_status(&state->files, job->error));
        TDB_TRY(tdb_logic_open(job->host, path, &TDB_ITEMS(tdb_logic, state->files)[number],
                               job->error));
    }
    *file = &TDB_ITEMS(tdb_logic, state->files)[number];
    return TDB_OK;
}

static tdb_status parse(logic_writer *state, tdb_buffer *text, const tdb_node **node) {
    const char *kept = tdb_arena_take(&state->arena, text);
    return kept != NULL ? tdb_yaml_parse(tdb_text_of(kept), "the grid", NULL, &state->arena, node,
                                         state->job->error)
                        : TDB_FAIL_MEMORY(state->job->error);
}

static tdb_status make_number(logic_writer *state, uint32_t number, const tdb_node **node) {
    tdb_buffer text = {0};
    tdb_buffer_add_integer(&text, number);
    return parse(state, &text, node);
}

static tdb_status add_solution(logic_writer *state, const tdb_placed_winner *placed,
                               uint32_t number) {
    tdb_error *error = state->job->error;
    tdb_solution_source source;
    const tdb_logic *file = NULL;
    const tdb_node *index = NULL;
    TDB_TRY(tdb_find_solution_source(state->job->logic_tables, placed, &source, error));
    TDB_TRY(open_file(state, source.table, &file));
    TDB_TRY(make_number(state, number, &index));
    const tdb_node *stored = tdb_node_at(file->solutions, source.position);
    TDB_TRY(stored != NULL
                ? TDB_OK
                : TDB_FAIL(error, TDB_ERROR_INPUT, "a logic file has changed while it was read"));
    tdb_parameters parameters = {0};
    tdb_buffer entries = {0};
    tdb_node solution;
    tdb_status status =
        tdb_parameters_init(&parameters, (const tdb_logic *[]){file, file}, false, error);
    status = status == TDB_OK ? tdb_parameters_load(&parameters, TDB_BASE, stored, error) : status;
    tdb_parameters_write(&parameters, index, &entries);
    tdb_parameters_free(&parameters);
    TDB_TRY(tdb_node_collect(TDB_NODE_MAPPING, &entries, &state->arena, &solution, error));
    tdb_buffer_add(&state->solutions, &solution, sizeof solution);
    return status;
}

static tdb_status add_row(tdb_placing *placing, const tdb_placed_winner *placed) {
    logic_writer *state = placing->state;
    const int64_t *size = placed->request.size;
    if (!placed->winner->is_grid_row) {
        placing->left_out = "this format holds only the rows of a grid";
        return TDB_OK;
    }
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&state->indices,
                          (tdb_text){(const char *)&placed->index, sizeof placed->index}, &number,
                          state->job->error));
    if (number == TDB_ITEM_COUNT(tdb_node, state->solutions)) {
        TDB_TRY(add_solution(state, placed, number));
    }
    tdb_buffer_format(&state->rows,
                      "- - [%" PRId64 ", %" PRId64 ", 1, %" PRId64 "]\n  - [%" PRIu32 ", 0.0]\n",
                      size[TDB_LOGIC_M], size[TDB_LOGIC_N], size[TDB_LOGIC_K], number);
    state->multiprocessors = placed->request.likely_cus;
    return tdb_buffer_status(&state->solutions, state->job->error);
}

/* Replaces or adds a member among the children of a file's root. */
static void set_member(tdb_buffer *children, const char *key, const tdb_node *value) {
    tdb_node *nodes = TDB_ITEMS(tdb_node, *children);
    for (size_t child = 0; child < TDB_ITEM_COUNT(tdb_node, *children); child += 2) {
        if (tdb_text_is(nodes[child].text, key)) {
            nodes[child + 1] = *value;
            return;
        }
    }
    tdb_add_entry(children, key, value);
}

static tdb_status make_hardware(logic_writer *state, const tdb_logic *model,
                                const tdb_node **node) {
    if (model->architecture == NULL) {
        return make_number(state, state->multiprocessors, node);
    }
    tdb_buffer text = {0};
    tdb_buffer_format(&text, "{Architecture: %s, CUCount: %" PRIu32 "}",
                      state->job->query.device->arch, state->multiprocessors);
    return parse(state, &text, node);
}

static tdb_status write_file(logic_writer *state, tdb_buffer *out) {
    tdb_error *error = state->job->error;
    const tdb_logic *model = TDB_ITEMS(tdb_logic, state->files);
    const tdb_node kind = tdb_node_plain(tdb_text_of(tdb_kind_name(TDB_GRID_BASED)));
    const tdb_node no = tdb_node_plain(tdb_text_of("false"));
    tdb_node solutions;
    const tdb_node *parts[TDB_LOGIC_PART_COUNT] = {
        [TDB_LOGIC_SOLUTIONS] = &solutions, [TDB_LOGIC_LIBRARY_TYPE] = &kind};
    TDB_TRY(make_hardware(state, model, &parts[TDB_LOGIC_ARCHITECTURE]));
    TDB_TRY(parse(state, &state->rows, &parts[TDB_LOGIC_ROWS]));
    TDB_TRY(
        tdb_node_collect(TDB_NODE_SEQUENCE, &state->solutions, &state->arena, &solutions, error));
    tdb_buffer children = {0};
    tdb_buffer_add(&children, model->root->children, model->root->count * sizeof(tdb_node));
    for (size_t part = 0; part < TDB_LOGIC_PART_COUNT && !children.failed; part++) {
        if (parts[part] != NULL && model->architecture != NULL) {
            TDB_ITEMS(tdb_node, children)[part] = *parts[part];
        } else if (parts[part] != NULL) {
            set_member(&children, part == TDB_LOGIC_ARCHITECTURE ? "CUCount" : tdb_logic_keys[part],
                       parts[part]);
        }
    }
    /* The rows were judged by the other search. */
    if (model->architecture == NULL && model->uses_kd_tree) {
        set_member(&children, "UseKdTree", &no);
    }
    tdb_node root;
    TDB_TRY(tdb_node_collect(model->root->kind, &children, &state->arena, &root, error));
    return tdb_yaml_write(&root, out, error);
}

static tdb_status write_grid(logic_writer *state, tdb_buffer *out) {
    const tdb_winner_job *job = state->job;
    TDB_TRY(tdb_place_winners(
        &(tdb_placing){job, TDB_HIPBLASLT, .takes_grids = true, .write = add_row, .state = state}));
    return state->rows.size > 0
               ? write_file(state, out)
               : TDB_FAIL(job->error, TDB_ERROR_INPUT,
                          "the sources have no grid. `tunedb tune --grid` makes one");
}

tdb_status tdb_write_grid_logic(const tdb_winner_job *job, tdb_buffer *out) {
    logic_writer state = {.job = job};
    const tdb_status status = write_grid(&state, out);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_logic, state.files); position++) {
        tdb_logic_close(job->host, &TDB_ITEMS(tdb_logic, state.files)[position]);
    }
    tdb_arena_free(&state.arena);
    tdb_names_free(&state.paths);
    tdb_names_free(&state.indices);
    tdb_buffer_free(&state.files);
    tdb_buffer_free(&state.solutions);
    tdb_buffer_free(&state.rows);
    return status;
}
