/* Writes and reads an overlay's list of winners. */
#include "machine/overlay_record.h"

#include <inttypes.h>
#include <stdio.h>

#include "libraries/library_tools.h"
#include "machine/build_mark.h"
#include "model/problem.h"
#include "support/lines.h"
#include "workloads/short_form.h"

#define BUILD_WORD "build"
#define GRID_WORD "grid "

static void name_record(const char *folder, const tdb_installable *kind, tdb_path *path) {
    snprintf(path->text, sizeof path->text, "%.4000s/%.32s" TDB_RECORD_ENDING, folder, kind->name);
}

static bool has_record(const tdb_host *host, const char *folder, const tdb_installable *kind) {
    tdb_path path;
    name_record(folder, kind, &path);
    return host->inspect(host->context, path.text) == TDB_PATH_FILE;
}

const char *tdb_find_overlay(const tdb_host *host, const char *source, const tdb_installable *kind,
                             tdb_path *storage) {
    if (has_record(host, source, kind)) {
        return source;
    }
    const bool has_slash = tdb_text_ends_with(tdb_text_of(source), "/");
    snprintf(storage->text, sizeof storage->text, "%.4000s%s%.32s", source, has_slash ? "" : "/",
             kind->name);
    return has_record(host, storage->text, kind) ? storage->text : NULL;
}

bool tdb_has_overlay_tables(const tdb_host *host, const char *source) {
    tdb_path storage;
    for (size_t position = 0; position < tdb_installable_count(); position++) {
        const tdb_installable *kind = tdb_installable_at(position);
        if (has_record(host, source, kind) ||
            tdb_find_overlay(host, source, kind, &storage) == storage.text) {
            return true;
        }
    }
    return false;
}

void tdb_write_overlay_record(const tdb_overlay_record *record, const tdb_winner *winners,
                              size_t count, tdb_buffer *out) {
    tdb_buffer_format(out,
                      "# The build's mark, arch and CU count, and then each winner's solution, "
                      "nanoseconds and problem.\n" BUILD_WORD " %s %s %" PRIu32 "\n",
                      record->mark, record->device.arch, record->device.cus);
    for (const tdb_winner *winner = winners; winner < winners + count; winner++) {
        if (winner->kind == record->kind && winner->is_kept) {
            tdb_buffer_format(out, "%s%" PRId64 " ", winner->is_grid_row ? GRID_WORD : "",
                              winner->solution);
            tdb_buffer_add_fixed(out, winner->ns < 1e12 ? winner->ns : 0, 1);
            tdb_buffer_add_letter(out, ' ');
            tdb_short_form_write(&winner->problem, out);
            tdb_buffer_add_letter(out, '\n');
        }
    }
}

tdb_status tdb_add_winner(tdb_buffer *winners, const tdb_winner *winner, tdb_error *error) {
    if (TDB_ITEM_COUNT(tdb_winner, *winners) == TDB_MAX_WINNERS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "there are more than the limit of %d winners",
                        TDB_MAX_WINNERS);
    }
    tdb_buffer_add(winners, winner, sizeof *winner);
    return tdb_buffer_status(winners, error);
}

typedef struct {
    tdb_overlay_record *record;
    tdb_buffer *winners;
    tdb_error *error;
} record_reader;

static tdb_status fail_damaged(tdb_error *error) {
    return TDB_FAIL(error, TDB_ERROR_INPUT,
                    "the overlay's list of winners is damaged. Export the overlay again");
}

static tdb_status read_build(const record_reader *reader, tdb_text rest) {
    tdb_overlay_record *record = reader->record;
    char arch[sizeof record->device.arch];
    uint64_t cus = 0;
    const bool is_whole =
        tdb_text_is(tdb_text_take_word(&rest), BUILD_WORD) &&
        tdb_text_copy(tdb_text_take_word(&rest), record->mark, sizeof record->mark) &&
        tdb_text_copy(tdb_text_take_word(&rest), arch, sizeof arch) &&
        tdb_text_to_unsigned(tdb_text_take_word(&rest), 10, &cus) && cus <= UINT32_MAX;
    return is_whole ? tdb_device_init(&record->device, arch, NULL, (uint32_t)cus, reader->error)
                    : fail_damaged(reader->error);
}

static tdb_status read_winner(const record_reader *reader, tdb_text rest) {
    tdb_winner winner = {.kind = reader->record->kind,
                         .is_grid_row = tdb_text_starts_with(rest, GRID_WORD)};
    rest = tdb_text_from(rest, winner.is_grid_row ? strlen(GRID_WORD) : 0);
    char problem[1024];
    if (!tdb_text_to_integer(tdb_text_take_word(&rest), &winner.solution) ||
        winner.solution != (int32_t)winner.solution ||
        !tdb_text_to_real(tdb_text_take_word(&rest), &winner.ns) ||
        !tdb_text_copy(rest, problem, sizeof problem)) {
        return fail_damaged(reader->error);
    }
    TDB_TRY(tdb_problem_parse(problem, &winner.problem, reader->error));
    return winner.problem.operation == TDB_GEMM
               ? tdb_add_winner(reader->winners, &winner, reader->error)
               : fail_damaged(reader->error);
}

static tdb_status read_line(void *state, const tdb_line *line) {
    const record_reader *reader = state;
    const tdb_text text = tdb_text_trim(line->text);
    if (text.length == 0 || text.start[0] == '#') {
        return TDB_OK;
    }
    if (reader->record->device.arch[0] == '\0') {
        return read_build(reader, text);
    }
    return reader->winners != NULL ? read_winner(reader, text) : TDB_OK;
}

tdb_status tdb_read_overlay_record(const tdb_host *host, const char *folder,
                                   tdb_overlay_record *record, tdb_buffer *winners,
                                   tdb_error *error) {
    tdb_path path;
    name_record(folder, record->kind, &path);
    record->device = (tdb_device){0};
    TDB_TRY(tdb_read_lines(host, path.text, read_line, &(record_reader){record, winners, error},
                           error));
    return record->device.arch[0] != '\0' ? TDB_OK
                                          : tdb_blame(fail_damaged(error), error, path.text, 0);
}

tdb_status tdb_check_overlay_build(const tdb_host *host, const tdb_overlay_record *record,
                                   const char *tables, tdb_error *error) {
    char mark[sizeof record->mark] = "";
    const tdb_status status = tdb_mark_build(host, tables, record->device.arch, mark, error);
    if (status != TDB_OK && status != TDB_ERROR_INPUT) {
        return status;
    }
    tdb_path beneath;
    return tdb_same(mark, record->mark)
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT,
                          "the overlay was made for another build of %s than the one in %.400s, "
                          "where its solution numbers mean nothing. Tune again",
                          record->kind->title, tdb_tables_beneath(host, tables, &beneath));
}
