/* Writes an answer for people. */
#include "commands/answer_text.h"

#include <inttypes.h>
#include <stdio.h>

#include "commands/answer_json.h"
#include "commands/describe.h"
#include "workloads/short_form.h"

static tdb_style style_of(const tdb_answer *answer) {
    if (answer->match == TDB_MATCH_NONE) {
        return TDB_BAD;
    }
    return answer->borrowed || answer->match == TDB_MATCH_DEFAULT ||
                   answer->match == TDB_MATCH_UNDETERMINED
               ? TDB_DOUBTFUL
               : TDB_GOOD;
}

static const char *shown_config(const tdb_config_view *view, const char *config) {
    return view->label[0] != '\0' ? view->label : config;
}

static void write_pick(const tdb_inquiry *inquiry, tdb_buffer *text, tdb_page *page) {
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    tdb_page_paragraph(page, TDB_BOLD, "  pick      ", shown_config(&view, inquiry->answer.pick));
    if (view.label[0] != '\0') {
        tdb_page_paragraph(page, TDB_FAINT, "  name      ", inquiry->answer.pick);
    }
    if (inquiry->answer.has_solution_index) {
        tdb_buffer_add_integer(text, inquiry->answer.solution_index);
        tdb_page_composed(page, TDB_PLAIN, "  index     ", text);
    }
    for (size_t position = 0; position < view.field_count; position++) {
        tdb_buffer_format(text, "%s=%" PRId64 " ", view.fields[position].name,
                          view.fields[position].value);
    }
    if (view.field_count > 0) {
        tdb_page_composed(page, TDB_PLAIN, "  fields    ", text);
    }
}

static void write_verdict(const tdb_inquiry *inquiry, tdb_buffer *text, tdb_page *page) {
    const tdb_answer *answer = &inquiry->answer;
    tdb_short_form_write(inquiry->query.problem, text);
    tdb_buffer_add_string(text, " on ");
    tdb_describe_device(inquiry->query.device, text);
    tdb_page_composed(page, TDB_BOLD, "", text);
    tdb_describe_answer(inquiry, text);
    tdb_page_composed(page, style_of(answer), "", text);
    tdb_buffer_add_letter(page->out, '\n');
    if (answer->pick[0] != '\0') {
        write_pick(inquiry, text, page);
    }
    if (answer->route != TDB_ROUTE_TABLES) {
        tdb_buffer_format(text, "%s, ", tdb_route_name(answer->route));
    }
    tdb_buffer_format(text, "match %s, %sevidence %s, policy %s", tdb_match_name(answer->match),
                      answer->borrowed ? "borrowed, " : "", tdb_evidence_name(answer->evidence),
                      answer->policy);
    tdb_page_composed(page, TDB_PLAIN, "  answer    ", text);
}

static void write_heading(tdb_page *page, const char *heading) {
    tdb_buffer_add_letter(page->out, '\n');
    tdb_page_paragraph(page, TDB_BOLD, "", heading);
}

static void write_trail(const tdb_inquiry *inquiry, tdb_buffer *text, tdb_page *page) {
    write_heading(page, "Why");
    for (size_t position = 0; position < tdb_inquiry_step_count(inquiry); position++) {
        char lead[32];
        snprintf(lead, sizeof lead, "%3zu. ", position + 1);
        const bool aborts =
            tdb_text_names(tdb_text_of(tdb_inquiry_step(inquiry, position, text)), "abort defect");
        tdb_page_composed(page, aborts ? TDB_BAD : TDB_PLAIN, lead, text);
    }
}

static void write_candidate(const tdb_inquiry *inquiry, size_t position, tdb_page *page) {
    const tdb_candidate *candidate = &inquiry->answer.candidates[position];
    const tdb_assessment *assessment = &inquiry->assessments[position];
    const bool is_foreign = candidate->table != NULL && candidate->table != inquiry->answer.table;
    const bool picked = candidate->index == inquiry->answer.pick_index && !is_foreign;
    const tdb_style unpicked = assessment->remark ? TDB_FAINT : TDB_PLAIN;
    const tdb_style style = picked ? TDB_GOOD : unpicked;
    tdb_config_view view;
    tdb_inquiry_view_candidate(inquiry, position, &view);
    tdb_page_figure(page, style, "%s%" PRIu32, picked ? "> " : "", candidate->index);
    tdb_page_cell(page, style, "%s", shown_config(&view, candidate->config));
    if (assessment->padding >= 0) {
        tdb_page_cell(page, style, "%" PRId64 "x%" PRId64 "x%" PRId64, view.tiling.m, view.tiling.n,
                      view.tiling.k);
        tdb_page_figure(page, style, "%.1f%%",
                        tdb_padding_percent(inquiry->query.problem, assessment->padding));
    } else {
        tdb_page_cell(page, style, "-");
        tdb_page_figure(page, style, "-");
    }
    int64_t number = 0;
    if (tdb_number_candidate(&inquiry->tools->explaining, &inquiry->query, candidate, &number)) {
        tdb_page_cell(page, style, "%s, index %" PRId64, candidate->table->name, number);
    } else if (candidate->table != NULL) {
        tdb_page_cell(page, style, "%s", candidate->table->name);
    } else if (candidate->tflops > 0) {
        tdb_page_figure(page, style, "%.4g",
                        tdb_speed_in_unit(inquiry->query.problem, candidate->tflops));
    } else if (inquiry->answer.match == TDB_MATCH_PREDICTED) {
        tdb_page_figure(page, style, "%.1f%%", 100 * (double)candidate->expected);
    } else if (assessment->sweep >= 0) {
        tdb_page_figure(page, style, "%" PRId64, assessment->sweep);
    } else {
        tdb_page_figure(page, style, "-");
    }
    const char *remark = tdb_remark_on(inquiry, position);
    tdb_page_cell(page, style, "%s%s", assessment->rule ? "rejected: " : "", remark ? remark : "");
    tdb_page_end_row(page);
}

static void write_candidate_headings(const tdb_inquiry *inquiry, tdb_page *page) {
    const tdb_answer *answer = &inquiry->answer;
    const char *figure = answer->match == TDB_MATCH_PREDICTED ? "expected" : "sweep";
    figure = answer->candidates[0].tflops > 0 ? tdb_speed_unit(inquiry->query.problem) : figure;
    const bool names_tables = answer->candidates[0].table != NULL;
    char headings[64];
    snprintf(headings, sizeof headings, ">entry|config|tile|>padding|%s%s", names_tables ? "" : ">",
             names_tables ? "table" : figure);
    tdb_page_headings(page, headings);
}

void tdb_write_answer_text(const tdb_inquiry *inquiry, tdb_page *page) {
    tdb_buffer text = {0};
    write_verdict(inquiry, &text, page);
    write_trail(inquiry, &text, page);
    /* A library that has one row for a problem has nothing to list beside its pick. */
    const size_t count =
        inquiry->tools->explaining.has_one_candidate ? 0 : inquiry->answer.candidate_count;
    if (count > 0) {
        write_heading(page, "Candidates");
        write_candidate_headings(inquiry, page);
    }
    for (size_t position = 0; position < count; position++) {
        write_candidate(inquiry, position, page);
    }
    tdb_page_end_table(page, 2);
    page->out->failed |= text.failed;
    tdb_buffer_free(&text);
}

void tdb_write_answer_row(const tdb_inquiry *inquiry, tdb_page *page) {
    const tdb_answer *answer = &inquiry->answer;
    tdb_page_cell(page, style_of(answer), "%s",
                  answer->route != TDB_ROUTE_TABLES ? tdb_route_name(answer->route)
                                                    : tdb_match_name(answer->match));
    tdb_page_cell(page, answer->borrowed ? TDB_DOUBTFUL : TDB_PLAIN, "%s%s",
                  answer->table ? answer->table->name : "-", answer->borrowed ? " (borrowed)" : "");
    if (answer->has_solution_index) {
        tdb_page_figure(page, TDB_PLAIN, "index %" PRId64, answer->solution_index);
    } else if (answer->pick_index >= 0) {
        tdb_page_figure(page, TDB_PLAIN, "%" PRId64, answer->pick_index);
    } else {
        tdb_page_figure(page, TDB_PLAIN, "-");
    }
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    tdb_page_cell(page, TDB_PLAIN, "%s",
                  answer->pick[0] != '\0' ? shown_config(&view, answer->pick) : "-");
    tdb_buffer problem = {0};
    tdb_short_form_write(inquiry->query.problem, &problem);
    tdb_page_cell(page, TDB_PLAIN, "%s", tdb_buffer_string(&problem));
    page->out->failed |= problem.failed;
    tdb_buffer_free(&problem);
    tdb_page_end_row(page);
}
