/* Reads a file of starting lists into tables. */
#include "libraries/custom/tools/starting_lists.h"

#include <stdio.h>

#include "libraries/best/lookup/best.h"
#include "libraries/custom/lookup/list.h"
#include "libraries/custom/tools/configs.h"
#include "support/lines.h"

typedef struct {
    const tdb_source_file *file;
    tdb_device device; /* with an empty arch before the first heading */
    tdb_operation operation;
    tdb_type type;
    char kernel[64];
    tdb_buffer configs; /* of tdb_text */
    tdb_part tiles;
} list_reader;

static tdb_text take_line(tdb_text *rest) {
    size_t length = 0;
    while (length < rest->length && rest->start[length] != '\n' && rest->start[length] != '\r') {
        length++;
    }
    const tdb_text line = tdb_text_trim((tdb_text){rest->start, length});
    *rest = tdb_text_from(*rest, length);
    const size_t ending = tdb_text_starts_with(*rest, "\r\n") ? 2 : rest->length > 0;
    *rest = tdb_text_from(*rest, ending);
    return line;
}

bool tdb_starting_lists_recognise(tdb_text contents) {
    contents = tdb_text_trim(contents);
    contents.length = tdb_smaller(contents.length, 100);
    return tdb_text_names(take_line(&contents), "#tunedb_starting_lists");
}

static tdb_status end_list(list_reader *reader) {
    TDB_TRY(tdb_buffer_status(&reader->configs, reader->file->error));
    if (reader->configs.size == 0) {
        return TDB_OK;
    }
    const char *operation = tdb_operation_name(reader->operation);
    const char *type = tdb_type_name(tdb_table_type(reader->type));
    char name[96];
    snprintf(name, sizeof name, "%s_%s_%s", reader->device.arch, operation, type);
    const tdb_table_draft draft = {
        .info = {.library = "custom",
                 .name = name,
                 .arch = reader->device.arch,
                 .operation = operation,
                 .type = type,
                 .kernel = reader->kernel,
                 .policy = TDB_BEST_POLICY,
                 .origin = tdb_path_name(reader->file->path),
                 .evidence = TDB_EVIDENCE_UNMEASURED,
                 .config_count = (uint32_t)TDB_ITEM_COUNT(tdb_text, reader->configs)},
        .configs = TDB_ITEMS(tdb_text, reader->configs),
        .parts = &reader->tiles,
        .part_count = 1,
    };
    TDB_TRY(tdb_builder_add(reader->file->builder, &draft, reader->file->error));
    tdb_buffer_truncate(&reader->configs, 0);
    tdb_buffer_truncate(&reader->tiles.contents, 0);
    return TDB_OK;
}

static tdb_status start_list(list_reader *reader, tdb_text heading) {
    TDB_TRY(end_list(reader));
    char arch[64];
    tdb_text_copy(tdb_text_take_word(&heading), arch, sizeof arch);
    const bool has_operation =
        tdb_operation_parse(tdb_text_take_word(&heading), &reader->operation);
    reader->type = tdb_type_parse(tdb_text_take_word(&heading));
    if (!has_operation || reader->type == TDB_TYPE_UNSET ||
        !tdb_text_copy(tdb_text_trim(heading), reader->kernel, sizeof reader->kernel)) {
        return TDB_FAIL(reader->file->error, TDB_ERROR_INPUT,
                        "a heading names an arch, an operation, a type and a kernel, as in "
                        "[gfx942 gemm f16 my_kernel]");
    }
    return tdb_device_init(&reader->device, arch, NULL, 0, reader->file->error);
}

static tdb_status add_config(list_reader *reader, tdb_text line) {
    char config[TDB_CONFIG_SIZE];
    if (reader->device.arch[0] == '\0') {
        return TDB_FAIL(reader->file->error, TDB_ERROR_INPUT,
                        "a heading such as [gfx942 gemm f16 my_kernel] must come first");
    }
    if (!tdb_text_copy(line, config, sizeof config) ||
        TDB_ITEM_COUNT(tdb_text, reader->configs) == TDB_MAX_CONFIGS) {
        return TDB_FAIL(reader->file->error, TDB_ERROR_LIMIT,
                        "a list has at most %u configs of %d bytes each", TDB_MAX_CONFIGS,
                        TDB_CONFIG_SIZE - 1);
    }
    tdb_config_view view;
    tdb_custom_describe_config(NULL, config, &view);
    const int64_t sizes[] = {view.tiling.m, view.tiling.n, view.tiling.k, view.tiling.split};
    for (size_t axis = 0; axis < TDB_COUNT(sizes); axis++) {
        tdb_buffer_add_u32(&reader->tiles.contents,
                           tdb_is_tile_size(sizes[axis]) ? (uint32_t)sizes[axis] : 0);
    }
    tdb_buffer_add(&reader->configs, &line, sizeof line);
    return TDB_OK;
}

static tdb_status read_lists(list_reader *reader) {
    const tdb_source_file *file = reader->file;
    TDB_TRY(tdb_require_text(file->contents, file->error));
    tdb_text rest = file->contents;
    for (uint64_t number = 1; rest.length > 0; number++) {
        const tdb_text line = take_line(&rest);
        if (line.length == 0 || line.start[0] == '#') {
            continue;
        }
        const tdb_text bare = tdb_text_trim((tdb_text){line.start, tdb_text_find(line, "#")});
        const bool is_heading = line.start[0] == '[' && tdb_text_ends_with(bare, "]");
        const tdb_status status =
            is_heading ? start_list(reader, (tdb_text){line.start + 1, bare.length - 2})
                       : add_config(reader, line);
        TDB_TRY(tdb_blame(status, file->error, file->path, number));
    }
    return end_list(reader);
}

tdb_status tdb_starting_lists_read(const tdb_source_file *file) {
    list_reader reader = {.file = file, .tiles = {.tag = TDB_PART_TILES}};
    const tdb_status status = read_lists(&reader);
    tdb_buffer_free(&reader.configs);
    tdb_buffer_free(&reader.tiles.contents);
    return status;
}
