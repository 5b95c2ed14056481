/* `tunedb eval` reports how well each way of ranking configs serves unseen problems. */
#include "commands/describe.h"
#include "commands/measurement_input.h"
#include "commands/page.h"
#include "generate/evaluation.h"
#include "support/json.h"

#define DEFAULT_LOSS_PERCENT 1.0

static const char *const method_names[TDB_METHOD_COUNT] = {"set-cover", "nearest", "portfolio",
                                                           "ours", "informed"};
static const char *const fold_names[TDB_FOLD_KIND_COUNT] = {"problem", "m"};
static const char *const fold_titles[TDB_FOLD_KIND_COUNT] = {"Standard folds, by problem",
                                                             "Harder folds, by M"};
static const size_t shown_lengths[] = {1, 2, 3, 5, 10, 30};

static void write_curve(const char *key, const double *values, tdb_buffer *out) {
    tdb_json_begin_array(out, key);
    for (size_t rank = 0; rank < TDB_LONGEST_RANKING; rank++) {
        tdb_json_fixed(out, NULL, values[rank], 4);
    }
    tdb_json_end_array(out);
}

static void write_method_json(size_t method, const tdb_evaluation *evaluation, double loss,
                              tdb_buffer *out) {
    const tdb_scores *scores = &evaluation->methods[method];
    const size_t shortest = tdb_shortest_ranking(scores, loss);
    tdb_json_begin_object(out, method_names[method]);
    write_curve("regret", scores->regret, out);
    write_curve("coverage", scores->coverage, out);
    tdb_json_optional_integer(out, "shortest", (int64_t)shortest, shortest > 0);
    tdb_json_end_object(out);
}

/* `methods` has only those that can be used as they are scored. */
static void write_folds_json(tdb_fold_kind kind, const tdb_evaluation *evaluation, double loss,
                             tdb_buffer *out) {
    const bool scored = evaluation->scored_count > 0;
    tdb_json_begin_object(out, fold_names[kind]);
    tdb_json_integer(out, "scored", (int64_t)evaluation->scored_count);
    tdb_json_begin_object(out, "methods");
    for (size_t method = 0; scored && method < TDB_METHOD_INFORMED; method++) {
        write_method_json(method, evaluation, loss, out);
    }
    tdb_json_end_object(out);
    if (scored) {
        write_method_json(TDB_METHOD_INFORMED, evaluation, loss, out);
    }
    if (evaluation->expected_count > 0) {
        tdb_json_real(out, "expected_error", evaluation->expected_error);
        tdb_json_real(out, "expected_bias", evaluation->expected_bias);
    }
    tdb_json_end_object(out);
}

static void write_json(const tdb_group *group, const tdb_evaluation *evaluations, double loss,
                       tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "library", group->info.library);
    tdb_json_string(out, "table", group->info.name);
    tdb_describe_device_json(group->info.arch, group->info.cus, group->info.product, out);
    tdb_json_optional_string(out, "kernel", group->info.kernel);
    tdb_json_string(out, "operation", group->info.operation);
    tdb_json_string(out, "type", group->info.type);
    tdb_json_integer(out, "problems", (int64_t)group->matrix.count);
    tdb_json_begin_object(out, "folds");
    for (tdb_fold_kind kind = 0; kind < TDB_FOLD_KIND_COUNT; kind++) {
        write_folds_json(kind, &evaluations[kind], loss, out);
    }
    tdb_json_end_object(out);
    tdb_json_end_object(out);
}

static void write_method_row(size_t method, const tdb_scores *scores, double loss, tdb_page *page) {
    const tdb_style style = method == TDB_METHOD_PREDICTOR ? TDB_BOLD : TDB_PLAIN;
    tdb_page_cell(page, style, "%s", method_names[method]);
    for (size_t position = 0; position < TDB_COUNT(shown_lengths); position++) {
        tdb_page_figure(page, style, "%.2f", scores->regret[shown_lengths[position] - 1]);
    }
    for (size_t position = 0; position < TDB_COUNT(shown_lengths); position++) {
        tdb_page_figure(page, style, "%.1f", scores->coverage[shown_lengths[position] - 1]);
    }
    const size_t shortest = tdb_shortest_ranking(scores, loss);
    tdb_page_figure(page, style, "%s%zu", shortest > 0 ? "" : "over ",
                    shortest > 0 ? shortest : TDB_LONGEST_RANKING);
    tdb_page_end_row(page);
}

static void write_text(const tdb_group *group, const tdb_evaluation *evaluations, double loss,
                       tdb_page *page) {
    const tdb_device device = tdb_measured_device(&group->info);
    tdb_buffer title = {0};
    tdb_buffer_format(&title, "%s%s%s on ", group->info.name,
                      group->info.kernel[0] != '\0' ? " of " : "", group->info.kernel);
    tdb_describe_device(&device, &title);
    tdb_buffer_format(&title, ": %zu problem%s", group->matrix.count,
                      tdb_plural(group->matrix.count));
    tdb_page_paragraph(page, TDB_BOLD, "", tdb_buffer_string(&title));
    page->out->failed |= title.failed;
    tdb_buffer_free(&title);
    for (tdb_fold_kind kind = 0; kind < TDB_FOLD_KIND_COUNT; kind++) {
        const bool scored = evaluations[kind].scored_count > 0;
        tdb_buffer_format(page->out, "\n%s%s\n", fold_titles[kind],
                          scored ? "" : ": all problems fall into one, so none can be scored");
        if (scored) {
            tdb_page_headings(page, "method|>regret@1|>@2|>@3|>@5|>@10|>@30|>  "
                                    "coverage@1|>@2|>@3|>@5|>@10|>@30|>  shortest");
        }
        for (size_t method = 0; scored && method < TDB_METHOD_COUNT; method++) {
            write_method_row(method, &evaluations[kind].methods[method], loss, page);
        }
        tdb_page_end_table(page, 2);
        if (evaluations[kind].expected_count > 0) {
            const double bias = evaluations[kind].expected_bias;
            tdb_buffer_format(
                page->out,
                "  The first pick's expected speed is off by %.2f points in the mean, "
                "and %.2f too %s overall.\n",
                evaluations[kind].expected_error, bias < 0 ? -bias : bias,
                bias < 0 ? "low" : "high");
        }
    }
    tdb_buffer_add_letter(page->out, '\n');
}

static tdb_status evaluate_group(tdb_invocation *run, const tdb_group *group,
                                 tdb_evaluator evaluator, double loss) {
    tdb_evaluation evaluations[TDB_FOLD_KIND_COUNT];
    evaluator.trainer.subject = group->info.name;
    tdb_host_progress(run->host, "Cross-validating %s", group->info.name);
    for (tdb_fold_kind kind = 0; kind < TDB_FOLD_KIND_COUNT; kind++) {
        TDB_TRY(tdb_evaluate(&evaluator, &group->matrix, kind, &evaluations[kind], run->error));
    }
    if (tdb_argument(run, "json") != NULL) {
        write_json(group, evaluations, loss, &run->out);
    } else {
        write_text(group, evaluations, loss,
                   &(tdb_page){.out = &run->out, .colour = run->host->colour});
    }
    return TDB_OK;
}

static tdb_status read_loss(const tdb_invocation *run, double *loss) {
    const char *text = tdb_argument(run, "loss");
    *loss = DEFAULT_LOSS_PERCENT;
    tdb_text number = tdb_text_of(text ? text : "");
    number.length -= tdb_text_ends_with(number, "%");
    if (text != NULL && (!tdb_text_to_real(number, loss) || *loss > 100)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--loss takes a percentage from 0 to 100, not '%s'", text);
    }
    return TDB_OK;
}

static tdb_status run_eval(tdb_invocation *run) {
    tdb_evaluator evaluator = {.trainer = {.host = run->host}};
    tdb_dataset dataset;
    double loss = 0;
    TDB_TRY(tdb_read_cover_options(run, &evaluator.cover));
    TDB_TRY(tdb_read_predictor_option(run, &evaluator.trainer.wants_forest_alone));
    TDB_TRY(read_loss(run, &loss));
    TDB_TRY(tdb_read_dataset(run, NULL, NULL, &dataset));
    const bool json = tdb_argument(run, "json") != NULL;
    if (json) {
        tdb_json_begin_object(&run->out, NULL);
        tdb_json_real(&run->out, "loss", loss);
        tdb_json_begin_array(&run->out, "tables");
    }
    for (size_t position = 0; position < dataset.group_count; position++) {
        TDB_TRY(evaluate_group(run, &dataset.groups[position], evaluator, loss));
    }
    if (json) {
        tdb_json_end_array(&run->out);
        tdb_json_end_line(&run->out);
    } else {
        tdb_buffer_format(
            &run->out,
            "regret@k: the mean loss of speed, in percent, of the best among the first k configs.\n"
            "coverage@k: the percentage of problems on which one of them reaches %g of the best "
            "speed.\n"
            "shortest: the fewest configs that keep the mean loss within %g%%.\n"
            "informed: ours, when it is told which configs were timed on the problem.\n",
            evaluator.cover.threshold, loss);
    }
    return TDB_OK;
}

static const tdb_option options[] = {
    {"loss", "PERCENT", "the mean loss that the shortest list must stay within (1)", NULL},
    TDB_MEASUREMENT_OPTIONS,
    TDB_JSON_OPTION,
    {0},
};

const tdb_command tdb_eval_command = {
    .name = "eval",
    .usage = "MEASUREMENTS... [--loss PERCENT]",
    .summary =
        "Cross-validate how much speed a short list loses on problems that were not measured",
    .example = "tunedb eval results/*.debug --loss 0.5",
    .options = options,
    .run = run_eval,
};
