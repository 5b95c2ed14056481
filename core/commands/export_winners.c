/* Gathers the winners of results files, overlays and override files, and has a format write them.
 */
#include "commands/export_winners.h"

#include <inttypes.h>

#include "analysis/overrides.h"
#include "commands/consulting.h"
#include "commands/grid/report.h"
#include "commands/local.h"
#include "commands/measured_winners.h"
#include "commands/pytorch.h"
#include "commands/query.h"
#include "generate/verdicts.h"
#include "libraries/database.h"
#include "machine/archs.h"
#include "machine/outside.h"
#include "machine/overlay.h"
#include "machine/overlay_record.h"
#include "machine/overlay_script.h"
#include "support/folder.h"

const tdb_export_format tdb_overlay_format = {
    .name = "overlay",
    .help = "winners, first in a folder of links to the installed tables, with its env.sh",
    .file = "tuned/"};

typedef struct {
    tdb_invocation *run;
    const tdb_export_format *format;
    const char *path;
    tdb_strings results;
    tdb_strings others;              /* the overlays and override files, in their order */
    tdb_installation *installations; /* one for each installable, beneath any overlay */
    tdb_buffer verdicts;
    tdb_buffer winners;
    tdb_buffer out;
    tdb_device device;
    tdb_winner_job job;
    tdb_measured_grid grid;
    tdb_sources logic;
} exporter;

static tdb_status check_is_installation(tdb_invocation *run, const char *source) {
    tdb_installations found;
    tdb_supported_archs archs;
    const tdb_installation lone = {tdb_installable_at(0), .tables = source};
    TDB_TRY(tdb_find_installations_at(run->host, source, &run->arena, &found, run->error));
    TDB_TRY(tdb_list_supported_archs(run->host, &lone, &run->arena, &archs, run->error));
    return found.count > 0 || archs.count > 0
               ? TDB_OK
               : TDB_FAIL(run->error, TDB_ERROR_USAGE,
                          "%.500s holds neither an installed library nor an overlay. Name results "
                          "files one by one",
                          source);
}

static tdb_status sort_source(exporter *state, const char *source) {
    const tdb_host *host = state->run->host;
    tdb_override_facts facts;
    const bool is_folder = host->inspect(host->context, source) == TDB_PATH_FOLDER;
    if (is_folder && !tdb_has_overlay_tables(host, source) &&
        !tdb_has_overlay_script(host, source)) {
        return check_is_installation(state->run, source);
    }
    if (is_folder || (!tdb_path_has_ending(source, ".debug .gz") &&
                      tdb_identify_overrides(host, source, &facts))) {
        state->others.items[state->others.count++] = source;
    } else if (!tdb_means_installed(host, source)) {
        state->results.items[state->results.count++] = source;
    }
    return TDB_OK;
}

static tdb_status sort_sources(exporter *state, tdb_strings sources) {
    tdb_invocation *run = state->run;
    state->results.items = TDB_NEW(&run->arena, const char *, sources.count + 1);
    state->others.items = TDB_NEW(&run->arena, const char *, sources.count + 1);
    TDB_TRY(state->results.items && state->others.items ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    for (size_t position = 0; position < sources.count; position++) {
        TDB_TRY(sort_source(state, sources.items[position]));
    }
    return state->results.count + state->others.count > 0
               ? TDB_OK
               : TDB_FAIL(run->error, TDB_ERROR_USAGE,
                          "--format %s writes winners. Give the worker's results, an overlay or an "
                          "override file with --db",
                          state->format->name);
}

static tdb_status find_installations(exporter *state, tdb_strings sources) {
    tdb_invocation *run = state->run;
    state->installations = TDB_NEW(&run->arena, tdb_installation, tdb_installable_count());
    TDB_TRY(state->installations != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    for (size_t position = 0; position < tdb_installable_count(); position++) {
        tdb_installation *installation = &state->installations[position];
        TDB_TRY(tdb_choose_base(run, sources, tdb_installable_at(position), installation));
        TDB_TRY(tdb_check_is_outside(run->host, installation, state->path, run->error));
    }
    for (size_t position = 0; position < run->installations.count; position++) {
        TDB_TRY(tdb_check_is_outside(run->host, &run->installations.items[position], state->path,
                                     run->error));
    }
    return TDB_OK;
}

static tdb_status take_overlays_device(exporter *state, const char *source) {
    const tdb_host *host = state->run->host;
    for (size_t position = 0; position < tdb_installable_count(); position++) {
        tdb_path storage;
        tdb_overlay_record record = {.kind = tdb_installable_at(position)};
        const char *folder = tdb_find_overlay(host, source, record.kind, &storage);
        if (folder != NULL && state->device.cus == 0) {
            TDB_TRY(tdb_read_overlay_record(host, folder, &record, NULL, state->run->error));
            const bool agrees =
                state->device.arch[0] == '\0' || tdb_same(state->device.arch, record.device.arch);
            state->device = agrees ? record.device : state->device;
        }
    }
    return TDB_OK;
}

static tdb_status choose_device(exporter *state) {
    tdb_invocation *run = state->run;
    TDB_TRY(tdb_names_device(run) ? tdb_choose_device(run, &state->device) : TDB_OK);
    TDB_TRY(tdb_take_measured_device(run, &state->verdicts, &state->device));
    for (size_t position = 0; position < state->others.count; position++) {
        TDB_TRY(take_overlays_device(state, state->others.items[position]));
    }
    return state->device.arch[0] != '\0' ? TDB_OK : tdb_choose_device(run, &state->device);
}

/* Opens the installed tables, and `file` on top of them unless it is NULL. */
static tdb_status open_tables(exporter *state, const char *file) {
    tdb_invocation *run = state->run;
    const char **paths = TDB_NEW(&run->arena, const char *, tdb_installable_count() + 1);
    TDB_TRY(paths != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    size_t count = 0;
    for (size_t position = 0; position < tdb_installable_count(); position++) {
        paths[count] = state->installations[position].tables;
        count += paths[count] != NULL;
    }
    if (count == 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "winners are solutions of an installed library, and none is found here. "
                        "Name its folder with --db");
    }
    paths[count] = file;
    tdb_sources_close(run->host, &run->sources);
    run->sources = (tdb_sources){.arch = state->device.arch, .is_never_asked = true};
    return tdb_sources_open(run->host, paths, count + (file != NULL), &run->sources, run->error);
}

static tdb_status collect(void *context, const tdb_winner *winner) {
    exporter *state = context;
    return tdb_add_winner(&state->winners, winner, state->run->error);
}

static tdb_status add_override_file(exporter *state, const char *path) {
    tdb_error *error = state->run->error;
    TDB_TRY(open_tables(state, path));
    const tdb_db *db = state->run->sources.db;
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        tdb_override_facts facts;
        if (!tdb_is_override(table, &facts)) {
            continue;
        }
        const bool has_arch = tdb_text_starts_with(tdb_text_of(table->arch), "gfx");
        if (facts.is_of_other_build || (has_arch && !tdb_same(table->arch, state->device.arch))) {
            return TDB_FAIL(error, TDB_ERROR_INPUT,
                            "%.500s is for another %s, and its solution numbers mean nothing here",
                            path, facts.is_of_other_build ? "build" : "arch");
        }
    }
    return tdb_visit_overridden(db, &state->job.query, collect, state, error);
}

static tdb_status add_overlay(exporter *state, const char *source,
                              const tdb_installation *installation) {
    const tdb_host *host = state->run->host;
    tdb_error *error = state->run->error;
    tdb_path storage;
    tdb_overlay_record record = {.kind = installation->kind};
    const char *folder = tdb_find_overlay(host, source, record.kind, &storage);
    if (folder == NULL) {
        return TDB_OK;
    }
    TDB_TRY(tdb_read_overlay_record(host, folder, &record, &state->winners, error));
    if (!tdb_overlay_serves(&record, &state->device)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "the overlay in %.500s is for another GPU, %s with %" PRIu32 " CUs", source,
                        record.device.arch, record.device.cus);
    }
    const char *tables = installation->tables != NULL ? installation->tables : folder;
    return tdb_blame(tdb_check_overlay_build(host, &record, tables, error), error, source, 0);
}

static tdb_status add_other(exporter *state, const char *source) {
    const tdb_host *host = state->run->host;
    if (host->inspect(host->context, source) != TDB_PATH_FOLDER) {
        return add_override_file(state, source);
    }
    for (size_t position = 0; position < tdb_installable_count(); position++) {
        TDB_TRY(add_overlay(state, source, &state->installations[position]));
    }
    return TDB_OK;
}

/* `tune` writes a file for each library, so the other's winners are not lost. */
static void keep_readers_winners(exporter *state, const tdb_installable *reader) {
    tdb_winner *winners = TDB_ITEMS(tdb_winner, state->winners);
    size_t kept = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_winner, state->winners); position++) {
        if (winners[position].kind == reader) {
            winners[kept++] = winners[position];
        }
    }
    tdb_buffer_truncate(&state->winners, kept * sizeof *winners);
}

static tdb_status find_index(exporter *state) {
    const tdb_loaded_library *loaded =
        tdb_db_library(state->run->sources.db, tdb_installable_at(0)->library);
    if (loaded == NULL) {
        return TDB_FAIL(state->run->error, TDB_ERROR_INPUT, "the installation has no tables");
    }
    state->job.index = loaded->index;
    return TDB_OK;
}

/* The results' own winners have shown by now that they are of this build. */
static tdb_status replace_by_grid(exporter *state) {
    tdb_invocation *run = state->run;
    tdb_measured_grid *grid = &state->grid;
    TDB_TRY(tdb_read_grid_samples(run, state->results, grid));
    if (!tdb_same(grid->kind.arch, state->device.arch) || grid->kind.cus != state->device.cus) {
        return TDB_FAIL(run->error, TDB_ERROR_INPUT,
                        "most of the results are of another GPU. Give only this one's");
    }
    TDB_TRY(open_tables(state, NULL));
    TDB_TRY(find_index(state));
    TDB_TRY(tdb_fit_measured_grid(run, &state->job, grid));
    if (!tdb_is_standard_output(state->path)) {
        tdb_write_grid_report(grid, tdb_argument(run, "json") != NULL, &run->out);
    }
    tdb_buffer_truncate(&state->winners, 0);
    return tdb_add_grid_winners(grid, &state->winners, run->error);
}

static tdb_status gather_winners(exporter *state) {
    tdb_invocation *run = state->run;
    TDB_TRY(tdb_read_verdicts(run->host, state->results.items, state->results.count,
                              tdb_argument(run, "allow-emulated") != NULL, &run->arena,
                              &state->verdicts, run->error));
    if (state->results.count > 0 && state->verdicts.size == 0) {
        tdb_host_tell(run->host, "tunedb: warning: the results have no rows of the back end blas");
    }
    TDB_TRY(choose_device(state));
    TDB_TRY(tdb_add_measured_winners(run, &state->verdicts, &state->device, state->installations,
                                     &state->winners));
    const bool wants_grid = tdb_argument(run, "loss") != NULL || state->format->takes_logic;
    TDB_TRY(wants_grid && state->results.count > 0 ? replace_by_grid(state) : TDB_OK);
    for (size_t position = 0; position < state->others.count; position++) {
        TDB_TRY(add_other(state, state->others.items[position]));
    }
    if (run->is_step && state->format->reader != NULL) {
        keep_readers_winners(state, tdb_installable_find(state->format->reader));
    }
    state->job.winners = TDB_ITEMS(tdb_winner, state->winners);
    state->job.winner_count = TDB_ITEM_COUNT(tdb_winner, state->winners);
    return run->sources.db != NULL ? TDB_OK : open_tables(state, NULL);
}

static tdb_status open_logic(exporter *state) {
    const tdb_invocation *run = state->run;
    const char *path = state->job.logic;
    if (path == NULL || tdb_path_has_ending(path, ".tdb")) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--format logic needs --logic FOLDER, the logic files that the installed "
                        "library was built from");
    }
    state->logic = (tdb_sources){.is_never_asked = true, .wants_parameters = true};
    TDB_TRY(tdb_sources_open(run->host, &path, 1, &state->logic, run->error));
    state->job.logic_tables = state->logic.db;
    return TDB_OK;
}

static tdb_status read_settings(exporter *state) {
    tdb_invocation *run = state->run;
    tdb_winner_job *job = &state->job;
    *job = (tdb_winner_job){run->host, .revision = tdb_argument(run, "git-revision"),
                            .logic = tdb_argument(run, "logic"), .error = run->error};
    if (job->revision != NULL && tdb_text_has_controls(tdb_text_of(job->revision))) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--git-revision has a control character in it");
    }
    TDB_TRY(tdb_read_query(run, NULL, &job->query));
    job->query.device = &state->device;
    const char *workspace = tdb_argument(run, "workspace");
    tdb_hipblaslt_options *options = &job->query.hipblaslt;
    options->has_workspace = workspace != NULL;
    if (workspace != NULL &&
        !tdb_text_to_unsigned(tdb_text_of(workspace), 10, &options->workspace_bytes)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--workspace takes a number of bytes, not '%s'", workspace);
    }
    return tdb_read_validators(run, &job->validators);
}

static tdb_status write_file(exporter *state) {
    for (size_t position = 0; position < tdb_installable_count(); position++) {
        const tdb_installation *installation = &state->installations[position];
        if (installation->kind == tdb_installable_find(state->format->reader)) {
            state->job.tables = installation->tables;
        }
    }
    TDB_TRY(state->format->takes_logic ? open_logic(state) : TDB_OK);
    TDB_TRY(state->format->write_winners(&state->job, &state->out));
    return tdb_host_save(state->run->host, state->path, &state->out, state->run->error);
}

static void tell_use(const exporter *state, size_t kept) {
    const tdb_host *host = state->run->host;
    const tdb_installable *reader = tdb_installable_find(state->format->reader);
    const bool has_slash = tdb_text_ends_with(tdb_text_of(state->path), "/");
    tdb_host_tell(host, "Wrote %zu winner%s for %s to %s.", kept, tdb_plural(kept),
                  state->device.arch, state->path);
    if (kept == 0 || tdb_is_standard_output(state->path) || state->format->takes_logic) {
        return;
    }
    if (state->format == &tdb_overlay_format) {
        tdb_host_tell(host, "Source %s%s" TDB_SCRIPT_NAME " before your program starts.",
                      state->path, has_slash ? "" : "/");
    } else if (reader != NULL) {
        tdb_host_tell(host, "Name it in %s, on this build and kind of GPU only.",
                      reader->override_variable);
    } else {
        tdb_host_tell(host, "Set PYTORCH_TUNABLEOP_ENABLED=1 and PYTORCH_TUNABLEOP_TUNING=0. With "
                            "PYTORCH_TUNABLEOP_FILENAME=a.csv, GPU 0 reads a0.csv, GPU 1 a1.csv "
                            "and so on.");
    }
}

static tdb_status write_winners(exporter *state) {
    tdb_winner_job *job = &state->job;
    TDB_TRY(find_index(state));
    TDB_TRY(state->format == &tdb_overlay_format
                ? tdb_write_overlay(job, state->installations, state->path)
                : write_file(state));
    size_t kept = 0;
    for (size_t position = 0; position < job->winner_count; position++) {
        kept += job->winners[position].is_kept;
    }
    if (!state->run->is_step) {
        tell_use(state, kept);
    }
    return TDB_OK;
}

static tdb_status export_winners(exporter *state) {
    tdb_invocation *run = state->run;
    tdb_strings sources;
    tdb_strings validators;
    TDB_TRY(tdb_all_arguments(run, "db", true, &sources));
    TDB_TRY(tdb_all_arguments(run, "validators", false, &validators));
    /* An overlay may be updated in place. */
    const tdb_strings inputs = state->format == &tdb_overlay_format ? validators : sources;
    TDB_TRY(tdb_output_argument(run, inputs, "PATH", &state->path));
    TDB_TRY(tdb_check_is_no_input(run, validators, "the output", state->path));
    TDB_TRY(sort_sources(state, sources));
    TDB_TRY(find_installations(state, sources));
    TDB_TRY(read_settings(state));
    TDB_TRY(gather_winners(state));
    return write_winners(state);
}

tdb_status tdb_export_winners(tdb_invocation *run, const tdb_export_format *format) {
    exporter state = {run, .format = format};
    const tdb_status status = export_winners(&state);
    tdb_measured_grid_free(&state.grid);
    tdb_sources_close(run->host, &state.logic);
    tdb_buffer_free(&state.verdicts);
    tdb_buffer_free(&state.winners);
    tdb_buffer_free(&state.out);
    return status;
}
