/* Checks one logic file. */
#include "libraries/hipblaslt/tools/file_checks.h"

#include <inttypes.h>

#include "libraries/hipblaslt/tools/grid_scan.h"
#include "libraries/hipblaslt/tools/names.h"
#include "libraries/hipblaslt/tools/reasons.h"
#include "libraries/hipblaslt/tools/typical.h"

static const tdb_finding_kind quoted_architecture = {
    "quoted-architecture", TDB_SEVERITY_ERROR,
    "Remove the quotes, or run `tunedb logic scope --cus N`.", false};
static const tdb_finding_kind folder_cu_count = {
    "folder-cu-count", TDB_SEVERITY_WARNING,
    "Give it the count with `tunedb logic scope --cus N`, or move it.", false};
static const tdb_finding_kind folder_kind = {"folder-kind", TDB_SEVERITY_WARNING,
                                             "Correct LibraryType, or move the file.", false};
static const tdb_finding_kind name_mismatch = {
    "name-mismatch", TDB_SEVERITY_WARNING,
    "Rename the file, or correct ProblemType. Only ProblemType decides.", false};
static const tdb_finding_kind chip_ids = {"chip-ids", TDB_SEVERITY_ERROR,
                                          "Correct DeviceNames, or move the file.", false};
static const tdb_finding_kind solution_index = {
    "solution-index", TDB_SEVERITY_WARNING,
    "Number the solutions from 0, and see that each row names the position that was meant.", false};
static const tdb_finding_kind unused_solution = {
    "unused-solution", TDB_SEVERITY_WARNING,
    "Remove them and renumber, as `tunedb logic merge` does.", false};
static const tdb_finding_kind xcc_mapping = {
    "xcc-mapping", TDB_SEVERITY_ERROR, "Set it to -1, or to a power of two that divides the count.",
    true};
static const tdb_finding_kind kd_tree_crash = {
    "kd-tree-crash", TDB_SEVERITY_ERROR,
    "Tune those cells at batch 1, or run `tunedb logic scope --kd-tree off`.", false};
static const tdb_finding_kind missing_batch_1 = {
    "missing-batch-1", TDB_SEVERITY_WARNING,
    "Tune those cells at batch 1 before the kd-tree is switched on.", false};
static const tdb_finding_kind row_rejected = {"row-rejected", TDB_SEVERITY_WARNING,
                                              "Tune the size again, or remove the row.", false};
static const tdb_finding_kind repeated_size = {"repeated-size", TDB_SEVERITY_WARNING,
                                               "Keep one of the rows.", false};

typedef struct {
    const tdb_logic *logic;
    const tdb_logic_table *stored;
    tdb_findings *findings;
    tdb_error *error;
    /* What the folders of its path say; each 0 or empty when they do not. */
    uint64_t folder_cus;
    bool folder_binds; /* its name ends in _Ncu, which upstream's check goes by */
    uint64_t folder_chip;
    tdb_text folder_kind;
} checker;

#define FIND(state, kind, line, ...)                                                               \
    tdb_findings_add((state)->findings, &(kind), (state)->logic->path, line, __VA_ARGS__)

static void read_folder_name(checker *state, tdb_text name) {
    size_t start = name.length > 2 ? name.length - 2 : 0;
    const bool ends_in_cu = tdb_text_names(tdb_text_from(name, start), "cu");
    while (start > 0 && tdb_is_digit(name.start[start - 1])) {
        start--;
    }
    if (ends_in_cu && (start == 0 || name.start[start - 1] == '_') &&
        tdb_text_to_unsigned((tdb_text){name.start + start, name.length - 2 - start}, 10,
                             &state->folder_cus)) {
        state->folder_binds = start > 0;
    }
    if (tdb_text_starts_with(name, "gfx950_id")) {
        tdb_text_to_unsigned(tdb_text_from(name, strlen("gfx950_id")), 16, &state->folder_chip);
    }
    state->folder_kind = name;
}

static uint32_t line_of(const tdb_logic *logic, tdb_logic_part part) {
    const tdb_node *node = tdb_logic_get(logic, part);
    return node != NULL ? node->line : 1;
}

static void check_hardware(checker *state) {
    const tdb_logic *logic = state->logic;
    const uint32_t line = line_of(logic, TDB_LOGIC_ARCHITECTURE);
    if (logic->has_quoted_header) {
        FIND(state, quoted_architecture, line,
             "the architecture is a quoted string, so a build for named archs skips the file, and "
             "a build for all takes it for any %.*s, whatever its CUCount",
             TDB_SHOWN(logic->arch));
    } else if (state->folder_cus != 0 && logic->cus == 0) {
        FIND(state, folder_cu_count, line,
             "the folder is for %" PRIu64
             " CUs, but the file has no CUCount, and so serves every %.*s",
             state->folder_cus, TDB_SHOWN(logic->arch));
    } else if (state->folder_cus != 0 && logic->cus != state->folder_cus) {
        FIND(state, folder_cu_count, line,
             "the folder is for %" PRIu64 " CUs, but CUCount is %" PRIu32, state->folder_cus,
             logic->cus);
    }
}

static void check_names(checker *state) {
    const tdb_logic *logic = state->logic;
    const char *kind = tdb_kind_name(logic->kind);
    if (tdb_text_names(state->folder_kind, "Equality GridBased Range FreeSize") &&
        !tdb_text_names(state->folder_kind, kind)) {
        FIND(state, folder_kind, line_of(logic, TDB_LOGIC_LIBRARY_TYPE),
             "the folder is named %.*s, but the file is searched as %s",
             TDB_SHOWN(state->folder_kind), kind);
    }
    const tdb_trait trait = tdb_name_mismatch(tdb_path_name(logic->path), &state->stored->header);
    if (trait != TDB_TRAIT_COUNT) {
        const char *key = trait == TDB_TRAIT_TYPE_A ? "DataType" : tdb_trait_key(trait);
        const tdb_node *node = tdb_node_get(logic->problem_type, key);
        FIND(state, name_mismatch, (node != NULL ? node : logic->problem_type)->line,
             "the file's name and its ProblemType disagree about %s; by its contents it is %s", key,
             state->stored->table->info.name);
    }
}

static void check_chips(checker *state) {
    const tdb_node *devices = tdb_logic_get(state->logic, TDB_LOGIC_DEVICES);
    const uint32_t line = line_of(state->logic, TDB_LOGIC_DEVICES);
    const uint8_t chips = state->stored->header.chips;
    const tdb_node *name = NULL;
    for (size_t position = 0; (name = tdb_node_at(devices, position)) != NULL; position++) {
        if (tdb_chip_bit(tdb_device_name_id(name->text)) == 0) {
            FIND(state, chip_ids, name->line, "'%.*s' is no id of a gfx950, and is dropped",
                 TDB_SHOWN(name->text));
        }
    }
    if (tdb_node_at(devices, 0) == NULL) {
        FIND(state, chip_ids, line, "a gfx950 file must list a device id, and this one lists none");
    }
    if (state->folder_chip == tdb_chip_ids[0]) {
        FIND(state, chip_ids, line,
             "75a0 is the default id, whose files belong in gfx950 and not in gfx950_id75a0");
    } else if (state->folder_chip != 0 && (chips & tdb_chip_bit(state->folder_chip)) == 0) {
        FIND(state, chip_ids, line,
             "the folder is for id %" PRIx64 ", which DeviceNames does not list",
             state->folder_chip);
    } else if (state->folder_chip != 0 && (chips & 1) != 0) {
        FIND(state, chip_ids, line, "a file in the folder for id %" PRIx64 " must not list 75a0",
             state->folder_chip);
    }
}

static void check_indices(checker *state) {
    const tdb_node *solutions = state->logic->solutions;
    for (uint32_t position = 0; position < solutions->count; position++) {
        const tdb_node *index = tdb_node_get(&solutions->children[position], "SolutionIndex");
        uint64_t value = 0;
        if (index != NULL &&
            !(tdb_text_to_unsigned(index->text, 10, &value) && value == position)) {
            FIND(state, solution_index, index->line,
                 "SolutionIndex is %.*s, but rows go by position, and this solution's is %" PRIu32,
                 TDB_SHOWN(index->text), position);
        }
    }
}

static void check_use(checker *state) {
    const tdb_logic *logic = state->logic;
    uint8_t used[(TDB_MAX_CONFIGS + 7) / 8] = {0};
    for (size_t position = 0; position < logic->row_count; position++) {
        const uint16_t solution = logic->rows[position].source.solution;
        used[solution / 8] |= (uint8_t)(1U << solution % 8);
    }
    for (uint32_t solution = 0;
         tdb_kind_has_rows(logic->kind) && solution < logic->solutions->count; solution++) {
        if ((used[solution / 8] >> solution % 8 & 1) == 0) {
            FIND(state, unused_solution, logic->solutions->children[solution].line,
                 "no row uses solution %" PRIu32 ", which is built all the same", solution);
        }
    }
}

static tdb_status check_mappings(checker *state) {
    const tdb_node *solutions = state->logic->solutions;
    uint32_t rejected = 0;
    for (uint32_t solution = 0; state->folder_binds && solution < solutions->count; solution++) {
        const int32_t xcc =
            tdb_solution_get(state->stored->solutions.bytes, solution, TDB_SOLUTION_XCC);
        const tdb_node *own = tdb_node_get(&solutions->children[solution], "WorkGroupMappingXCC");
        if (!tdb_xcc_suits(xcc, (int64_t)state->folder_cus)) {
            rejected++;
            FIND(state, xcc_mapping, (own != NULL ? own : &solutions->children[solution])->line,
                 "solution %" PRIu32 " has WorkGroupMappingXCC %" PRId32
                 ", which upstream's check rejects for %" PRIu64 " CUs",
                 solution, xcc, state->folder_cus);
        }
    }
    tdb_tally *counts = &state->findings->counts;
    TDB_TRY(tdb_tally_add(counts, "solutions", solutions->count, state->error));
    TDB_TRY(tdb_tally_add(counts, "kept", solutions->count - rejected, state->error));
    return tdb_tally_add(counts, "rejected", rejected, state->error);
}

/* Makes the latest finding one about a row's size. */
static void pin_row(const checker *state, const tdb_logic_row *row) {
    tdb_question question = {.device = tdb_typical_device(state->stored)};
    if (state->logic->kind != TDB_RANGE &&
        tdb_typical_problem(state->stored, false, &question.problem) &&
        tdb_resize_problem(&question.problem, row->size)) {
        tdb_problem_tidy(&question.problem);
        tdb_findings_pin(state->findings, &question);
    }
}

static tdb_status check_cells(checker *state) {
    const tdb_logic *logic = state->logic;
    tdb_grid_scan scan = {0};
    const tdb_status status =
        logic->kind == TDB_GRID_BASED ? tdb_scan_grid(logic, &scan, state->error) : TDB_OK;
    const size_t count = TDB_ITEM_COUNT(tdb_logic_row, scan.holes);
    if (status == TDB_OK && count > 0) {
        const tdb_logic_row *first = TDB_ITEMS(tdb_logic_row, scan.holes);
        tdb_findings_add(state->findings, logic->uses_kd_tree ? &kd_tree_crash : &missing_batch_1,
                         logic->path, tdb_logic_row_node(logic, first)->line,
                         "%zu of %zu cells, such as M=%" PRId64 " N=%" PRId64
                         " here, %s no batch-1 row, on which the kd-tree %s",
                         count, scan.cell_count, first->size[TDB_LOGIC_M], first->size[TDB_LOGIC_N],
                         count == 1 ? "has" : "have",
                         logic->uses_kd_tree ? "can crash" : "would crash if it were switched on");
        pin_row(state, first);
    }
    tdb_grid_scan_free(&scan);
    return status;
}

static void check_repeats(checker *state) {
    const tdb_logic *logic = state->logic;
    for (const tdb_logic_row *row = logic->rows;
         row != NULL && row + 1 < logic->rows + logic->row_count; row++) {
        if (memcmp(row->size, row[1].size, sizeof row->size) == 0) {
            FIND(state, repeated_size, tdb_logic_row_node(logic, row + 1)->line,
                 "the row has the size of the one on line %" PRIu32 ", and %s",
                 tdb_logic_row_node(logic, row)->line,
                 logic->kind == TDB_GRID_BASED ? "upstream leaves open which of them wins"
                                               : "can never win");
            pin_row(state, row);
        }
    }
}

/* Rejections by device, layout or workspace depend on more than the row. */
static void check_own_sizes(checker *state) {
    const tdb_logic *logic = state->logic;
    const tdb_device device = tdb_typical_device(state->stored);
    tdb_problem problem;
    if (logic->rows == NULL || logic->kind == TDB_RANGE ||
        !tdb_typical_problem(state->stored, false, &problem)) {
        return;
    }
    tdb_blas_request request;
    tdb_blas_request_init(&request, &(tdb_query){.device = &device, .problem = &problem});
    request.options = &(const tdb_hipblaslt_options){0};
    tdb_buffer reason = {0};
    for (size_t position = 0; position < logic->row_count; position++) {
        const tdb_logic_row *row = &logic->rows[position];
        memcpy(request.size, row->size, sizeof request.size);
        const tdb_verdict verdict =
            tdb_resize_problem(&problem, row->size)
                ? tdb_judge_solution(state->stored, row->source.solution, &request)
                : (tdb_verdict){TDB_ACCEPTED, 0, 0};
        if (verdict.rejection >= TDB_REJECT_CONDITION &&
            verdict.rejection < TDB_REJECT_CONDITION + TDB_STRIDE_EQUAL) {
            tdb_buffer_truncate(&reason, 0);
            tdb_describe_verdict(verdict, &reason);
            FIND(state, row_rejected, tdb_logic_row_node(logic, row)->line,
                 "solution %u refuses this row's own size, as %s%s", row->source.solution,
                 tdb_buffer_string(&reason),
                 logic->kind == TDB_EQUALITY ? ", so the row can never be chosen" : "");
            pin_row(state, row);
        }
    }
    state->findings->items.failed |= reason.failed;
    tdb_buffer_free(&reason);
}

tdb_status tdb_check_logic_file(const tdb_logic *logic, const tdb_logic_table *stored,
                                tdb_findings *findings, tdb_error *error) {
    checker state = {logic, stored, findings, error, .folder_kind = tdb_text_of("")};
    for (tdb_text rest = tdb_text_of(logic->folder); rest.length > 0;) {
        read_folder_name(&state, tdb_text_take(&rest, '/'));
    }
    check_hardware(&state);
    check_names(&state);
    if (!logic->is_classic && tdb_same(stored->table->info.arch, "gfx950")) {
        check_chips(&state);
    }
    check_indices(&state);
    check_use(&state);
    check_repeats(&state);
    check_own_sizes(&state);
    TDB_TRY(check_cells(&state));
    return check_mappings(&state);
}
