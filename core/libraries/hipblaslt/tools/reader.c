/* Recognises a logic file, and stores its rows and solutions as a table. */
#include "libraries/hipblaslt/tools/reader.h"

#include "libraries/hipblaslt/tools/file_checks.h"
#include "libraries/hipblaslt/tools/parameters.h"
#include "libraries/hipblaslt/tools/problem_type.h"
#include "libraries/hipblaslt/tools/solutions.h"
#include "support/hash.h"

enum {
    HEAD_BYTES = 1 << 16
};

static tdb_text take_line(tdb_text *rest) {
    tdb_text line = {rest->start, 0};
    while (line.length < rest->length && line.start[line.length] != '\n' &&
           line.start[line.length] != '\r') {
        line.length++;
    }
    *rest = tdb_text_from(*rest, line.length + (line.length < rest->length));
    return line;
}

static tdb_text without_openers(tdb_text line) {
    while (line.length > 0 && strchr("-[{'\" \t", line.start[0]) != NULL) {
        line = tdb_text_from(line, 1);
    }
    return line;
}

/* A list starts with its version, as a tuning run's results do, and a dict has the key of its arch
 * at the top level or in braces, which a tuning run's configuration does not. */
bool tdb_hipblaslt_recognises(tdb_text contents) {
    tdb_text rest =
        tdb_text_trim((tdb_text){contents.start, tdb_smaller(contents.length, HEAD_BYTES)});
    if (!tdb_text_contains(rest, "MinimumRequiredVersion") &&
        !tdb_text_contains(rest, "ArchitectureName")) {
        return false;
    }
    if (tdb_text_starts_with(rest, "{") && tdb_text_contains(rest, "ArchitectureName")) {
        return true;
    }
    for (bool is_first = true; rest.length > 0;) {
        const tdb_text line = take_line(&rest);
        const tdb_text bare = without_openers(line);
        if (bare.length == 0 || bare.start[0] == '#' || bare.start[0] == '%') {
            continue;
        }
        if (is_first && tdb_text_starts_with(bare, "MinimumRequiredVersion")) {
            return !tdb_text_starts_with(without_openers(tdb_text_trim(rest)), "ProblemSizes");
        }
        const bool is_at_top = strchr("\"'", line.start[0]) != NULL || line.start == bare.start;
        if (is_at_top && tdb_text_starts_with(bare, "ArchitectureName")) {
            return true;
        }
        is_first = false;
    }
    return false;
}

tdb_status tdb_hipblaslt_check_unrecognised(const tdb_source_file *file) {
    TDB_TRY(tdb_yaml_check_syntax(file->contents, file->path, file->error));
    if (tdb_text_trim(file->contents).length == 0) {
        return TDB_FAIL(file->error, TDB_ERROR_INPUT, "the file is empty");
    }
    return !tdb_text_contains(tdb_text_of(tdb_path_name(file->path)), "_Cijk_")
               ? TDB_OK
               : TDB_FAIL(file->error, TDB_ERROR_INPUT,
                          "this is named like a logic file, but does not start like one, with a "
                          "MinimumRequiredVersion");
}

static void write_lines(const tdb_logic *logic, tdb_buffer *out) {
    for (uint32_t position = 0; position < logic->row_count; position++) {
        const tdb_node *row = &logic->table->children[position];
        if (position == 0 || row->line != row[-1].line + 2) {
            tdb_buffer_add_u32(out, position);
            tdb_buffer_add_u32(out, row->line);
        }
    }
}

static void write_devices(const tdb_logic *logic, tdb_buffer *out) {
    const tdb_node *schedule = tdb_logic_get(logic, TDB_LOGIC_SCHEDULE);
    const tdb_node *devices = tdb_logic_get(logic, TDB_LOGIC_DEVICES);
    uint64_t hash = 0;
    const tdb_node *name = NULL;
    for (size_t position = 0; (name = tdb_node_at(devices, position)) != NULL; position++) {
        uint8_t id[4];
        tdb_store_u32(id, (uint32_t)tdb_device_name_id(name->text));
        hash += tdb_hash(id, sizeof id);
    }
    tdb_buffer_add_u64(out, schedule != NULL ? tdb_hash(schedule->text.start, schedule->text.length)
                                             : 0);
    tdb_buffer_add_u64(out, hash);
    tdb_buffer_add_u32(out, devices != NULL ? devices->line : 0);
}

static tdb_status convert(const tdb_source_file *file, tdb_logic *logic, tdb_logic_draft *draft) {
    const bool is_whole = file->surroundings.wants_parameters;
    TDB_TRY(tdb_logic_read(file->path, file->contents, is_whole ? NULL : tdb_solution_key_is_needed,
                           logic, file->error));
    TDB_TRY(is_whole ? tdb_store_parameters(logic, &draft->parameters, file->error) : TDB_OK);
    TDB_TRY(tdb_logic_locate(file->host, logic, file->error));
    TDB_TRY(tdb_read_logic_header(logic, &draft->header, file->error));
    for (size_t position = 0; position < logic->solutions->count; position++) {
        TDB_TRY(
            tdb_store_solution(logic, &logic->solutions->children[position], draft, file->error));
    }
    draft->arch = logic->arch;
    draft->multiprocessors = logic->cus;
    draft->rows = logic->rows;
    draft->row_count = logic->row_count;
    write_lines(logic, &draft->lines);
    write_devices(logic, &draft->devices);
    TDB_TRY(tdb_logic_draft_finish(draft, file->builder, file->error));
    tdb_logic_table stored;
    TDB_TRY(tdb_logic_table_open(
        tdb_builder_at(file->builder, tdb_builder_count(file->builder) - 1), &stored, file->error));
    return tdb_check_logic_file(logic, &stored, file->findings, file->error);
}

tdb_status tdb_hipblaslt_read(const tdb_source_file *file) {
    tdb_logic logic = {0};
    tdb_logic_draft draft = {.origin = file->origin};
    const tdb_status status = convert(file, &logic, &draft);
    tdb_logic_draft_free(&draft);
    tdb_logic_close(file->host, &logic);
    return status;
}
