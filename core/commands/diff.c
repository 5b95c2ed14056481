/* `tunedb diff` opens two sources, has them compared, and sets the exit status. */
#include "analysis/overrides.h"
#include "commands/diff_report.h"
#include "commands/opening.h"
#include "commands/problem_list.h"
#include "commands/query.h"
#include "generate/debug_reader.h"
#include "machine/overlay_script.h"
#include "support/folder.h"

enum {
    USUAL_CHANGES = 12
};

enum {
    ON_LOST_COVERAGE = 1,
    ON_SLOWER = 2,
    ON_ANY = 4,
};

typedef struct {
    tdb_invocation *run;
    tdb_sources sides[TDB_SIDES];
    tdb_device device;
    tdb_buffer listed;
    tdb_diff diff;
} differ;

static tdb_status read_conditions(tdb_invocation *run, unsigned *conditions) {
    static const char *const names[] = {"lostcoverage", "slower", "any"};
    tdb_strings values;
    TDB_TRY(tdb_all_arguments(run, "fail-on", false, &values));
    for (size_t position = 0; position < values.count; position++) {
        tdb_text rest = tdb_text_of(values.items[position]);
        do {
            const tdb_text word = tdb_text_take(&rest, ',');
            size_t bit = 0;
            while (bit < TDB_COUNT(names) && !tdb_text_names(word, names[bit])) {
                bit++;
            }
            if (bit == TDB_COUNT(names)) {
                return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                                "--fail-on takes lost-coverage, slower or any, not '%.*s'",
                                TDB_SHOWN(word));
            }
            *conditions |= 1U << bit;
        } while (rest.length > 0);
    }
    return TDB_OK;
}

static tdb_status read_format(const tdb_invocation *run, bool *is_json, bool *is_markdown) {
    const char *given = tdb_argument(run, "format");
    const tdb_text format = tdb_text_of(given != NULL ? given : "text");
    *is_json = tdb_argument(run, "json") != NULL || tdb_text_names(format, "json");
    *is_markdown = tdb_argument(run, "markdown") != NULL || tdb_text_names(format, "markdown md");
    if (!tdb_text_names(format, "text json markdown md")) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--format takes text, json or markdown, not '%s'", given);
    }
    return *is_json && *is_markdown
               ? TDB_FAIL(run->error, TDB_ERROR_USAGE, "choose either JSON or Markdown")
               : TDB_OK;
}

/* Such a source has meaning only with the tables beneath it. */
static bool lies_on_top(const tdb_host *host, const char *source) {
    tdb_override_facts facts;
    return tdb_has_overlay_script(host, source) ||
           (tdb_path_has_ending(source, TDB_OVERRIDE_ENDINGS) &&
            tdb_identify_overrides(host, source, &facts));
}

static tdb_status open_sides(differ *state) {
    tdb_invocation *run = state->run;
    const char *const *paths = run->operands.items;
    if (run->operands.count != TDB_SIDES) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "give two sources, the old and the new: each a .tdb file, a library's own "
                        "file or a checkout");
    }
    const bool is_overlay =
        tdb_argument(run, "overlay") != NULL || lies_on_top(run->host, paths[TDB_AFTER]);
    state->sides[TDB_AFTER].is_overlay = is_overlay;
    state->sides[TDB_BEFORE].wants_parameters = true;
    state->sides[TDB_AFTER].wants_parameters = true;
    TDB_TRY(tdb_open_named(run, paths, 1, &state->sides[TDB_BEFORE]));
    TDB_TRY(tdb_open_named(run, is_overlay ? paths : paths + 1, is_overlay ? 2 : 1,
                           &state->sides[TDB_AFTER]));
    for (int side = 0; side < TDB_SIDES; side++) {
        state->diff.dbs[side] = state->sides[side].db;
        if (tdb_table_count(state->diff.dbs[side]) == 0) {
            return tdb_blame(TDB_FAIL(run->error, TDB_ERROR_INPUT, "this source has no tables"),
                             run->error, paths[side], 0);
        }
    }
    return TDB_OK;
}

static tdb_status read_questions(differ *state) {
    tdb_invocation *run = state->run;
    tdb_diff *diff = &state->diff;
    const char *named = tdb_argument(run, "library");
    const tdb_library_tools *tools = named != NULL ? tdb_tools_find(named) : NULL;
    const bool is_only_old =
        tools != NULL && tdb_db_library(diff->dbs[TDB_AFTER], tools->name) == NULL;
    TDB_TRY(tdb_read_query(run, diff->dbs[is_only_old ? TDB_BEFORE : TDB_AFTER], &diff->query));
    diff->policies[TDB_BEFORE] = tdb_argument(run, "old-policy");
    diff->policies[TDB_AFTER] = diff->query.policy;
    if (tdb_names_device(run)) {
        TDB_TRY(tdb_read_device(run, &state->device));
        diff->query.device = &state->device;
    }
    if (tdb_argument(run, "problems") == NULL) {
        return TDB_OK;
    }
    run->operands.count = 0;
    diff->listed = &state->listed;
    return tdb_list_problems(run, diff->dbs[TDB_AFTER], &state->device, &state->listed);
}

static tdb_status read_measurements(differ *state) {
    tdb_invocation *run = state->run;
    tdb_strings paths;
    TDB_TRY(tdb_all_arguments(run, "measurements", false, &paths));
    for (size_t position = 0; position < paths.count; position++) {
        TDB_TRY(tdb_read_debug_file(run->host, paths.items[position], (tdb_debug_options){0},
                                    &state->diff.speeds.measurements, run->error));
    }
    return TDB_OK;
}

/* A changed table can serve problems that the grid lacks, as a problem map does. */
static bool has_any_change(const tdb_diff *diff) {
    const bool asks_everything = diff->listed == NULL && diff->query.device == NULL;
    return diff->total.changed > 0 || (asks_everything && diff->tables.size > 0);
}

static void warn_of_unasked_counts(const tdb_host *host, const tdb_diff *diff) {
    const tdb_device *device = diff->query.device;
    if (device == NULL || device->cus != 0) {
        return;
    }
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_table_change, diff->tables);
         position++) {
        const tdb_table_change *change = &TDB_ITEMS(tdb_table_change, diff->tables)[position];
        const tdb_table_info *table = tdb_changed_table(change);
        if (table->cus != 0 && tdb_same(table->arch, device->arch)) {
            tdb_host_tell(
                host,
                "tunedb: warning: tables for a %s with %u CUs have changed, but no CU count is "
                "given, so the answers may not show that. --cus or --gpu gives one",
                table->arch, (unsigned)table->cus);
            return;
        }
    }
}

static void judge(tdb_invocation *run, const tdb_diff *diff, unsigned conditions) {
    const tdb_change_tally *total = &diff->total;
    const tdb_speed_change *speeds = total->speeds;
    const size_t slower =
        speeds[TDB_UNTUNED].slower + speeds[TDB_TUNED].slower + speeds[TDB_CLAIMED].slower;
    const unsigned met = (total->lost > 0 ? ON_LOST_COVERAGE : 0) | (slower > 0 ? ON_SLOWER : 0) |
                         (has_any_change(diff) ? ON_ANY : 0);
    run->unanswered = (conditions & met) != 0;
    if ((conditions & ON_SLOWER) != 0 && total->changed > 0 &&
        speeds[TDB_UNTUNED].compared + speeds[TDB_TUNED].compared + speeds[TDB_CLAIMED].compared ==
            0) {
        tdb_host_tell(run->host, "tunedb: warning: --fail-on slower has nothing to go by: no "
                                 "change is measured on both sides. Give --measurements");
    }
}

static tdb_status compare(differ *state) {
    tdb_invocation *run = state->run;
    tdb_page page = {.out = &run->out};
    bool is_json = false;
    unsigned conditions = 0;
    TDB_TRY(read_format(run, &is_json, &page.is_markdown));
    uint32_t most = is_json ? UINT32_MAX : USUAL_CHANGES;
    TDB_TRY(tdb_number_argument(run, "limit", 0, UINT32_MAX, &most));
    TDB_TRY(read_conditions(run, &conditions));
    TDB_TRY(open_sides(state));
    TDB_TRY(read_questions(state));
    TDB_TRY(read_measurements(state));
    TDB_TRY(tdb_diff_run(&state->diff, &run->arena, run->error));
    if (state->diff.listed != NULL && state->diff.refused_count > 0) {
        tdb_host_tell(run->host,
                      "tunedb: warning: neither side takes %zu question%s. The first: %s",
                      state->diff.refused_count, tdb_plural(state->diff.refused_count),
                      state->diff.first_refusal.message);
    }
    warn_of_unasked_counts(run->host, &state->diff);
    judge(run, &state->diff, conditions);
    if (is_json) {
        return tdb_write_diff_json(run, &state->diff, most);
    }
    page.colour = run->host->colour;
    tdb_write_diff_page(&state->diff, most, &page);
    return TDB_OK;
}

static tdb_status run_diff(tdb_invocation *run) {
    differ state = {run, .diff = {.host = run->host}};
    const tdb_status status = compare(&state);
    tdb_diff_free(&state.diff);
    tdb_buffer_free(&state.listed);
    for (int side = 0; side < TDB_SIDES; side++) {
        tdb_sources_close(run->host, &state.sides[side]);
    }
    return status;
}

static const tdb_option options[] = {
    {"overlay", NULL, "lay NEW over OLD, as when NEW has only the changed tables", NULL},
    {"problems", "FILE", "compare these, in place of the tables' own rows and a grid of sizes",
     NULL},
    {"measurements", "FILE", "timings from which to tell the change in speed; may be repeated",
     NULL},
    {"old-policy", "NAME", "OLD's lookup rule; --policy is NEW's, and without it NEW takes OLD's",
     NULL},
    {"fail-on", "WHAT", "exit with 1 on lost-coverage, slower or any; may be repeated", NULL},
    {"limit", "N", "list this many changed answers (12); with --json, of each device (all)", NULL},
    TDB_TABLE_OPTIONS,
    {"format", "FORMAT", "text, json or markdown", NULL},
    {"markdown", NULL, "print Markdown, for a pull request", NULL},
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_diff_command = {
    .name = "diff",
    .usage = "OLD NEW [--overlay] [--problems FILE] [--measurements FILE]... [--fail-on WHAT]",
    .summary = "Show which picks a change of tables alters, and on which devices",
    .example = "tunedb diff rocmlir.tdb tuned.tdb --overlay --markdown --fail-on lost-coverage",
    .options = options,
    .takes_query = true,
    .asks_any_library = true,
    .run = run_diff,
};
