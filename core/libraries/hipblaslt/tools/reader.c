/* Recognises a logic file, and stores its rows and solutions as a table. */
#include "libraries/hipblaslt/tools/reader.h"

#include <stdlib.h>

#include "libraries/hipblaslt/lookup/library.h"
#include "libraries/hipblaslt/tools/file_checks.h"
#include "libraries/hipblaslt/tools/names.h"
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

enum {
    HEADER,
    SOLUTIONS,
    CONDITIONS,
    ROWS,
    LINES,
    DEVICES,
    PART_COUNT,
};

typedef struct {
    const tdb_source_file *file;
    tdb_logic logic;
    tdb_logic_header header;
    tdb_part parts[PART_COUNT];
    tdb_buffer name;
} table_writer;

static void add_number(tdb_buffer *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        tdb_buffer_add_letter(out, (char)(value | 0x80));
    }
    tdb_buffer_add_letter(out, (char)value);
}

static void add_difference(tdb_buffer *out, int64_t difference) {
    add_number(out, difference < 0 ? (uint64_t)(-2 * difference - 1) : (uint64_t)(2 * difference));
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

/* Leaves the rows in the order of the search. */
static void write_rows(tdb_logic *logic, tdb_buffer *out) {
    for (size_t position = 0; logic->kind == TDB_GRID_BASED && position < logic->row_count;
         position++) {
        logic->rows[position].speed = 0;
    }
    if (logic->row_count > 0) {
        qsort(logic->rows, logic->row_count, sizeof *logic->rows, tdb_row_order(logic->kind));
    }
    tdb_logic_row previous = {0};
    for (size_t position = 0; position < logic->row_count; position++) {
        const tdb_logic_row *row = &logic->rows[position];
        for (size_t column = 0; column < tdb_row_width(logic->kind); column++) {
            add_difference(out, row->size[column] - previous.size[column]);
        }
        add_number(out, row->source.solution);
        add_difference(out, (int64_t)row->source.position - previous.source.position);
        if (logic->kind != TDB_GRID_BASED) {
            uint64_t bits = 0;
            memcpy(&bits, &row->speed, sizeof bits);
            add_number(out, bits);
        }
        previous = *row;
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

static tdb_status write_solutions(table_writer *writer, tdb_text *names) {
    const tdb_logic *logic = &writer->logic;
    for (size_t position = 0; position < logic->solutions->count; position++) {
        const tdb_node *solution = &logic->solutions->children[position];
        TDB_TRY(tdb_store_solution(logic, &writer->header, solution,
                                   &writer->parts[SOLUTIONS].contents,
                                   &writer->parts[CONDITIONS].contents, writer->file->error));
        const tdb_text name = tdb_solution_name(solution);
        names[position] = name.length > 0 ? name : tdb_text_of("unnamed");
    }
    return TDB_OK;
}

static tdb_status add_table(table_writer *writer, const tdb_text *names) {
    const tdb_logic *logic = &writer->logic;
    const uint8_t type = writer->header.traits[TDB_TRAIT_TYPE_A];
    tdb_device device = {0};
    if (!tdb_text_copy(logic->arch, device.arch, sizeof device.arch) || logic->arch.length == 0) {
        return TDB_FAIL(writer->file->error, TDB_ERROR_INPUT, "'%.*s' is not an architecture",
                        TDB_SHOWN(logic->arch));
    }
    for (char *letter = device.arch; *letter != '\0'; letter++) {
        *letter = tdb_lower(*letter);
    }
    tdb_write_table_name(device.arch, logic->cus, &writer->header, &writer->name);
    TDB_TRY(tdb_buffer_status(&writer->name, writer->file->error));
    const tdb_table_draft draft = {
        .info = {.library = TDB_HIPBLASLT,
                 .name = writer->name.bytes,
                 .arch = device.arch,
                 .operation = tdb_operation_name(TDB_GEMM),
                 .type =
                     type < TDB_MATRIX_TYPE_COUNT ? tdb_type_name(tdb_table_type(type)) : "other",
                 .vintage = logic->is_classic ? "classic" : "",
                 .policy = tdb_hipblaslt_policy(logic->is_classic),
                 .origin = writer->file->origin,
                 .cus = logic->cus,
                 .config_count = logic->solutions->count,
                 .is_pooled = true},
        .configs = names,
        .parts = writer->parts,
        .part_count = PART_COUNT,
        .has_long_configs = true,
    };
    return tdb_builder_add(writer->file->builder, &draft, writer->file->error);
}

static tdb_status convert(table_writer *writer) {
    const tdb_source_file *file = writer->file;
    tdb_logic *logic = &writer->logic;
    TDB_TRY(
        tdb_logic_read(file->path, file->contents, tdb_solution_key_is_needed, logic, file->error));
    TDB_TRY(tdb_logic_locate(file->host, logic, file->error));
    TDB_TRY(tdb_read_logic_header(logic, &writer->header, file->error));
    tdb_text *names = TDB_NEW(&logic->arena, tdb_text, logic->solutions->count);
    TDB_TRY(names != NULL ? TDB_OK : TDB_FAIL_MEMORY(file->error));
    TDB_TRY(write_solutions(writer, names));
    tdb_buffer_add(&writer->parts[HEADER].contents, &writer->header, sizeof writer->header);
    write_lines(logic, &writer->parts[LINES].contents);
    write_rows(logic, &writer->parts[ROWS].contents);
    write_devices(logic, &writer->parts[DEVICES].contents);
    TDB_TRY(add_table(writer, names));
    tdb_logic_table stored;
    TDB_TRY(tdb_logic_table_open(
        tdb_builder_at(file->builder, tdb_builder_count(file->builder) - 1), &stored, file->error));
    return tdb_check_logic_file(logic, &stored, file->findings, file->error);
}

tdb_status tdb_hipblaslt_read(const tdb_source_file *file) {
    table_writer writer = {file, .parts = {{TDB_PART_LOGIC, {0}},
                                           {TDB_PART_SOLUTIONS, {0}},
                                           {TDB_PART_CONDITIONS, {0}},
                                           {TDB_PART_ROWS, {0}},
                                           {TDB_PART_LINES, {0}},
                                           {TDB_PART_DEVICES, {0}}}};
    const tdb_status status = convert(&writer);
    for (size_t part = 0; part < PART_COUNT; part++) {
        tdb_buffer_free(&writer.parts[part].contents);
    }
    tdb_buffer_free(&writer.name);
    tdb_logic_close(file->host, &writer.logic);
    return status;
}
