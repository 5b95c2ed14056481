/* Writes a diff's report for people, plain or in Markdown. */
#include <inttypes.h>

#include "commands/describe.h"
#include "commands/diff_report.h"
#include "model/answer.h"

enum {
    USUAL_TABLES = 100,
    USUAL_PARAMETERS = 8,
};

typedef struct {
    const tdb_diff *diff;
    tdb_page *page;
    tdb_buffer text;
    bool has_speeds[TDB_SPEED_KINDS];
} writer;

static const char *const speed_titles[TDB_SPEED_KINDS] = {"Untuned", "After quick tuning",
                                                          "As the files claim"};

static const char *fresh_device_text(writer *state, const tdb_device *device) {
    tdb_buffer_truncate(&state->text, 0);
    tdb_describe_device(device, &state->text);
    return tdb_buffer_string(&state->text);
}

static void write_paragraph(writer *state, tdb_style style) {
    tdb_page_paragraph(state->page, style, "", tdb_buffer_string(&state->text));
    tdb_buffer_truncate(&state->text, 0);
}

static void write_speed_summary(writer *state, tdb_speed_kind kind) {
    const tdb_speed_change *speeds = &state->diff->total.speeds[kind];
    tdb_buffer_format(&state->text, "%s: of %zu %s on both sides, %zu faster and %zu slower",
                      speed_titles[kind], speeds->compared,
                      kind == TDB_CLAIMED ? "with a row's speed" : "measured", speeds->faster,
                      speeds->slower);
    if (speeds->ratio_count > 0) {
        tdb_buffer_format(&state->text, "; %+.1f%% in the geometric mean",
                          100 * (tdb_mean_ratio(speeds) - 1));
    }
    tdb_buffer_add_letter(&state->text, '.');
    write_paragraph(state, speeds->slower > 0 ? TDB_DOUBTFUL : TDB_PLAIN);
}

static void write_summary(writer *state) {
    const tdb_diff *diff = state->diff;
    const tdb_change_tally *total = &diff->total;
    const size_t devices = TDB_ITEM_COUNT(tdb_affected_device, diff->devices);
    if (total->changed == 0) {
        tdb_page_heading(state->page, "None of %zu answer%s changes", total->asked,
                         tdb_plural(total->asked));
        return;
    }
    tdb_page_heading(state->page, "%zu of %zu answer%s changed, on %zu device%s", total->changed,
                     total->asked, tdb_plural(total->asked), devices, tdb_plural(devices));
    tdb_buffer_format(&state->text, "Another pick: %zu. Coverage lost: %zu. Coverage gained: %zu.",
                      total->picks_changed, total->lost, total->gained);
    write_paragraph(state, total->lost > 0 ? TDB_BAD : TDB_PLAIN);
    for (tdb_speed_kind kind = 0; kind < TDB_SPEED_KINDS; kind++) {
        if (state->has_speeds[kind]) {
            write_speed_summary(state, kind);
        }
    }
    if (diff->speeds.measurements.file_count > 0 && !state->has_speeds[TDB_UNTUNED] &&
        !state->has_speeds[TDB_TUNED]) {
        tdb_page_paragraph(
            state->page, TDB_DOUBTFUL, "",
            "The measurements have both sides of no change, so speed is not compared.");
    }
}

static void write_count(tdb_page *page, tdb_style style, size_t count, bool is_present) {
    if (is_present) {
        tdb_page_figure(page, style, "%zu", count);
    } else {
        tdb_page_figure(page, TDB_FAINT, "-");
    }
}

static void write_rest(writer *state, size_t count, const char *what) {
    if (count > 0) {
        tdb_buffer_truncate(&state->text, 0);
        tdb_buffer_format(&state->text, "And %zu more %s%s, which --limit or --json lists.", count,
                          what, tdb_plural(count));
        tdb_page_paragraph(state->page, TDB_FAINT, "  ", tdb_buffer_string(&state->text));
    }
}

static void write_tables(writer *state, size_t most) {
    tdb_page *page = state->page;
    const size_t count = TDB_ITEM_COUNT(tdb_table_change, state->diff->tables);
    if (count == 0) {
        return;
    }
    tdb_page_heading(page, "Tables");
    tdb_page_headings(page, "change|library|table|for|>old configs|>new configs");
    for (size_t position = 0; position < count && position < most; position++) {
        const tdb_table_change *change =
            &TDB_ITEMS(tdb_table_change, state->diff->tables)[position];
        const tdb_table_info *table = tdb_changed_table(change);
        const tdb_device device = tdb_measured_device(table);
        tdb_page_cell(page, change->after == NULL ? TDB_BAD : TDB_PLAIN, "%s",
                      tdb_table_change_name(change));
        tdb_page_cell(page, TDB_PLAIN, "%s", table->library);
        tdb_page_cell(page, TDB_PLAIN, "%s%s%s", table->name, table->variant[0] != '\0' ? " " : "",
                      table->variant);
        tdb_page_cell(page, TDB_PLAIN, "%s", fresh_device_text(state, &device));
        write_count(page, TDB_PLAIN, change->configs_before, change->before != NULL);
        write_count(page, TDB_PLAIN, change->configs_after, change->after != NULL);
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 2);
    write_rest(state, count - tdb_smaller(count, most), "table");
}

static void write_ratio(tdb_page *page, double ratio) {
    if (ratio <= 0) {
        tdb_page_figure(page, ratio < 0 ? TDB_FAINT : TDB_BAD, ratio < 0 ? "-" : "fails");
        return;
    }
    tdb_page_figure(page, ratio < 1 - TDB_SPEED_TOLERANCE ? TDB_BAD : TDB_PLAIN, "%+.1f%%",
                    100 * (ratio - 1));
}

/* Starts a table whose first columns are followed by those of the speeds that were measured. */
static void write_headings(writer *state, const char *first, const char *last) {
    tdb_buffer_truncate(&state->text, 0);
    tdb_buffer_format(&state->text, "%s%s%s%s%s", first,
                      state->has_speeds[TDB_UNTUNED] ? "|>untuned" : "",
                      state->has_speeds[TDB_TUNED] ? "|>tuned" : "",
                      state->has_speeds[TDB_CLAIMED] ? "|>claimed" : "", last);
    tdb_page_headings(state->page, tdb_buffer_string(&state->text));
}

static void write_device(writer *state, const tdb_affected_device *affected) {
    tdb_page *page = state->page;
    const tdb_change_tally *tally = &affected->tally;
    tdb_page_cell(page, TDB_PLAIN, "%s", fresh_device_text(state, &affected->device));
    tdb_page_cell(page, TDB_PLAIN, "%s", affected->library);
    tdb_page_figure(page, TDB_PLAIN, "%zu of %zu", tally->changed, tally->asked);
    write_count(page, TDB_PLAIN, tally->picks_changed, tally->picks_changed > 0);
    write_count(page, TDB_BAD, tally->lost, tally->lost > 0);
    write_count(page, TDB_GOOD, tally->gained, tally->gained > 0);
    for (tdb_speed_kind kind = 0; kind < TDB_SPEED_KINDS; kind++) {
        if (state->has_speeds[kind]) {
            write_ratio(page, tdb_mean_ratio(&tally->speeds[kind]));
        }
    }
    tdb_page_end_row(page);
}

static void write_devices(writer *state, bool indirect) {
    bool has_begun = false;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_affected_device, state->diff->devices);
         position++) {
        const tdb_affected_device *affected =
            &TDB_ITEMS(tdb_affected_device, state->diff->devices)[position];
        if (tdb_is_only_indirect(&affected->tally) != indirect) {
            continue;
        }
        if (!has_begun) {
            tdb_page_heading(state->page,
                             indirect ? "Devices affected only through fallback" : "Devices");
            write_headings(state, "device|library|>changed|>picks|>lost|>gained", "");
        }
        has_begun = true;
        write_device(state, affected);
    }
    if (has_begun) {
        tdb_page_end_table(state->page, 2);
    }
}

static void write_outcome(writer *state, const char *side, const tdb_side_answer *outcome) {
    tdb_page *page = state->page;
    tdb_page_cell(page, TDB_FAINT, "%s", side);
    tdb_page_cell(page, outcome->match == TDB_MATCH_NONE ? TDB_BAD : TDB_PLAIN, "%s%s",
                  tdb_match_name(outcome->match), outcome->borrowed ? ", borrowed" : "");
    tdb_page_cell(page, TDB_PLAIN, "%s", outcome->table != NULL ? outcome->table->name : "-");
    tdb_page_figure(page, TDB_PLAIN, "%" PRIu32, outcome->candidate_count);
}

static void write_change(writer *state, const tdb_pick_change *change) {
    tdb_page *page = state->page;
    const tdb_diff *diff = state->diff;
    for (int side = 0; side < TDB_SIDES; side++) {
        const tdb_device *device =
            &TDB_ITEMS(tdb_affected_device, diff->devices)[change->device].device;
        tdb_page_cell(page, side == TDB_BEFORE ? TDB_BOLD : TDB_PLAIN, "%s",
                      side == TDB_BEFORE ? fresh_device_text(state, device)
                                         : tdb_diff_text(diff, change->problem));
        write_outcome(state, side == TDB_BEFORE ? "old" : "new", &change->sides[side]);
        for (tdb_speed_kind kind = 0; kind < TDB_SPEED_KINDS; kind++) {
            if (state->has_speeds[kind] && side == TDB_AFTER) {
                write_ratio(page, tdb_speed_ratio(change, kind));
            } else if (state->has_speeds[kind]) {
                tdb_page_figure(page, TDB_PLAIN, "%s", "");
            }
        }
        tdb_page_cell(page, TDB_PLAIN, "%s", tdb_diff_text(diff, change->sides[side].label));
        tdb_page_end_row(page);
    }
}

typedef struct {
    const tdb_pick_change *change;
    double worst_ratio; /* 1 unless it is slower */
    size_t turn;        /* among its device's changes */
} ranked_change;

static int compare_ranked(const void *left, const void *right) {
    const ranked_change *first = left;
    const ranked_change *second = right;
    int order = TDB_ORDER(second->change->coverage < 0, first->change->coverage < 0);
    order = order != 0 ? order : TDB_ORDER(first->worst_ratio, second->worst_ratio);
    order = order != 0 ? order : TDB_ORDER(first->change->kind, second->change->kind);
    order = order != 0 ? order : TDB_ORDER(first->turn, second->turn);
    return order != 0 ? order : TDB_ORDER(first->change, second->change);
}

static void rank_changes(const tdb_diff *diff, tdb_buffer *ranking) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_pick_change, diff->changes);
         position++) {
        const tdb_pick_change *change = &TDB_ITEMS(tdb_pick_change, diff->changes)[position];
        ranked_change ranked = {
            change, 1,
            position - TDB_ITEMS(tdb_affected_device, diff->devices)[change->device].first_change};
        for (tdb_speed_kind kind = 0; kind < TDB_SPEED_KINDS; kind++) {
            const double ratio = tdb_speed_ratio(change, kind);
            ranked.worst_ratio =
                ratio >= 0 && ratio < ranked.worst_ratio ? ratio : ranked.worst_ratio;
        }
        tdb_buffer_add(ranking, &ranked, sizeof ranked);
    }
    tdb_buffer_sort(ranking, sizeof(ranked_change), compare_ranked);
}

static void write_parameters(writer *state, const tdb_pick_change *change) {
    tdb_text rest = tdb_text_of(tdb_diff_text(state->diff, change->parameters));
    tdb_buffer *text = &state->text;
    tdb_buffer_truncate(text, 0);
    tdb_buffer_format(text, "%s: ", tdb_diff_text(state->diff, change->problem));
    for (size_t count = 0; rest.length > 0 && count < USUAL_PARAMETERS; count++) {
        tdb_text line = tdb_text_take(&rest, '\n');
        const tdb_text name = tdb_text_take(&line, '\t');
        const tdb_text before = tdb_text_take(&line, '\t');
        tdb_buffer_format(text, "%s%.*s %.*s%s to %.*s%s", count > 0 ? "; " : "", TDB_SHOWN(name),
                          TDB_SHOWN(before), before.length > 0 ? "" : "unset", TDB_SHOWN(line),
                          line.length > 0 ? "" : "unset");
    }
    tdb_buffer_add_string(text, rest.length > 0 ? "; and more, which --json lists." : ".");
    tdb_page_composed(state->page, TDB_PLAIN, "- ", text);
}

/* Each pair of kernels once, under the first of the listed answers that has it. */
static void write_changed_parameters(writer *state, const ranked_change *ranked, size_t count) {
    tdb_names told = {0};
    for (size_t position = 0; position < count; position++) {
        const tdb_pick_change *change = ranked[position].change;
        const tdb_text text = tdb_text_of(tdb_diff_text(state->diff, change->parameters));
        bool is_new = false;
        state->text.failed |=
            text.length > 0 && tdb_names_add_new(&told, text, &is_new, NULL) != TDB_OK;
        if (is_new && told.count == 1) {
            tdb_page_heading(state->page, "Parameters that differ");
        }
        if (is_new) {
            write_parameters(state, change);
        }
    }
    tdb_names_free(&told);
}

static void write_changes(writer *state, size_t most) {
    tdb_buffer ranking = {0};
    rank_changes(state->diff, &ranking);
    const size_t count = TDB_ITEM_COUNT(ranked_change, ranking);
    if (count > 0 && most > 0) {
        tdb_page_heading(state->page, "Answers, the worst first");
        write_headings(state, "device and problem|side|match|table|>candidates", "|pick");
        for (size_t position = 0; position < count && position < most; position++) {
            write_change(state, TDB_ITEMS(ranked_change, ranking)[position].change);
        }
        tdb_page_end_table(state->page, 2);
        write_rest(state, count - tdb_smaller(count, most), "answer");
        write_changed_parameters(state, TDB_ITEMS(ranked_change, ranking),
                                 tdb_smaller(count, most));
    }
    state->page->out->failed |= ranking.failed;
    tdb_buffer_free(&ranking);
}

void tdb_write_diff_page(const tdb_diff *diff, size_t most, tdb_page *page) {
    writer state = {diff, .page = page};
    for (tdb_speed_kind kind = 0; kind < TDB_SPEED_KINDS; kind++) {
        state.has_speeds[kind] = diff->total.speeds[kind].compared > 0;
    }
    write_summary(&state);
    write_tables(&state, most > USUAL_TABLES ? most : USUAL_TABLES);
    write_devices(&state, false);
    write_devices(&state, true);
    write_changes(&state, most);
    page->out->failed |= state.text.failed;
    tdb_buffer_free(&state.text);
}
