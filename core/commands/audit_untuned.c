/* Writes an audit's untuned problems for their tuners, and words the steps that tune them. */
#include "commands/arguments.h"
#include "commands/audit_report.h"
#include "model/device.h"
#include "support/escape.h"
#include "workloads/short_form.h"
#include "workloads/tunableop.h"

#define TUNABLEOP_STEP                                                                             \
    "run `PYTORCH_TUNABLEOP_ENABLED=1 python -c 'import sys, torch; "                              \
    "torch.cuda.tunable.tune_gemm_in_file(sys.argv[1])' FILE` on the GPU, and then your program "  \
    "with "                                                                                        \
    "PYTORCH_TUNABLEOP_ENABLED=1 in the same folder."

/* The problems for one tuner. Those of libraries that read lines of a dialect have no name. */
typedef struct {
    const char *name, *heading;
    tdb_names lines;
    tdb_names steps; /* with the word FILE in them */
} tuner_file;

typedef struct {
    tdb_invocation *run;
    tdb_audit_report *report;
    const char *path;
    bool is_for_tunableop;
    tdb_buffer files; /* of tuner_file, in the order of their heaviest problems */
    tdb_tuner_input input;
    tdb_buffer text;
    size_t unwritten_count; /* of problems that their tuner cannot be given */
} lister;

static size_t file_count(const lister *state) {
    return TDB_ITEM_COUNT(tuner_file, state->files);
}

static tdb_status find_file(lister *state, tuner_file **file) {
    const tdb_tuner_input *input = &state->input;
    size_t position = 0;
    while (position < file_count(state) &&
           !tdb_same(TDB_ITEMS(tuner_file, state->files)[position].name,
                     tdb_buffer_string(&input->name))) {
        position++;
    }
    if (position == file_count(state)) {
        const tuner_file added = {
            tdb_arena_copy(&state->run->arena, tdb_buffer_text(&input->name)),
            .heading = tdb_arena_copy(&state->run->arena, tdb_buffer_text(&input->heading))};
        state->files.failed |= added.name == NULL || added.heading == NULL;
        tdb_buffer_add(&state->files, &added, sizeof added);
    }
    state->files.failed |= input->name.failed || input->heading.failed || input->line.failed ||
                           input->next_step.failed;
    *file = &TDB_ITEMS(tuner_file, state->files)[position];
    return tdb_buffer_status(&state->files, state->run->error);
}

/* A dialect may leave out what tells two problems apart, so a line is written once. */
static tdb_status add_line(lister *state, const char *title, const char *step) {
    tdb_error *error = state->run->error;
    tuner_file *file = NULL;
    uint32_t number = 0;
    TDB_TRY(find_file(state, &file));
    TDB_TRY(tdb_names_add(&file->lines, tdb_buffer_text(&state->input.line), &number, error));
    return step != NULL ? tdb_remark(&file->steps, error, "For %s, %s", title, step) : TDB_OK;
}

/* PyTorch stops at a line that it does not know, so any other problem is left out. */
static tdb_status list_for_tunableop(lister *state, const tdb_inquiry *inquiry) {
    tdb_problem problem = inquiry->problem;
    const bool is_column_major =
        tdb_db_library(inquiry->db, inquiry->answer.library)->library->is_column_major;
    tdb_problem_reorder(&problem, is_column_major ? TDB_COLUMN_MAJOR : TDB_ROW_MAJOR,
                        TDB_COLUMN_MAJOR);
    problem.type_out = tdb_type_on(tdb_problem_type_out(&problem), inquiry->query.device);
    problem.type_b = tdb_type_on(tdb_problem_type_b(&problem), inquiry->query.device);
    problem.type = tdb_type_on(problem.type, inquiry->query.device);
    if (!tdb_tunableop_dialect.write(&problem, &state->input.line)) {
        state->unwritten_count++;
        return TDB_OK;
    }
    return add_line(state, "TunableOp", TUNABLEOP_STEP);
}

static tdb_status list_in_dialect(lister *state, const tdb_inquiry *inquiry,
                                  const tdb_dialect *wording) {
    tdb_buffer *line = &state->input.line;
    const tdb_policy_info *policy = tdb_inquiry_policy(inquiry);
    const tdb_dialect *dialect = policy->dialect;
    if (wording != NULL && dialect != NULL && dialect->marker != NULL &&
        tdb_same(wording->marker, dialect->marker)) {
        dialect = wording;
    }
    if (dialect == NULL || !dialect->write(&inquiry->problem, line)) {
        state->unwritten_count += dialect != NULL && dialect->marker != NULL;
        tdb_buffer_truncate(line, 0);
        tdb_short_form_write(&inquiry->problem, line);
    }
    return policy->next_step != NULL
               ? add_line(state, policy->title, policy->next_step)
               : add_line(state, inquiry->tools->title, inquiry->tools->tuning.next_step);
}

static void free_input(tdb_tuner_input *input) {
    tdb_buffer_free(&input->name);
    tdb_buffer_free(&input->heading);
    tdb_buffer_free(&input->line);
    tdb_buffer_free(&input->next_step);
}

static tdb_status list_entry(lister *state, uint32_t entry) {
    tdb_audit *audit = &state->report->audit;
    const tdb_inquiry *inquiry = &audit->inquiry;
    tdb_tuner_input *input = &state->input;
    TDB_TRY(tdb_audit_ask(audit, entry, state->run->error));
    free_input(input);
    if (state->is_for_tunableop) {
        return list_for_tunableop(state, inquiry);
    }
    if (inquiry->tools->tuning.write_untuned == NULL) {
        return list_in_dialect(state, inquiry, tdb_workload_at(audit->workload, entry)->wording);
    }
    inquiry->tools->tuning.write_untuned(&inquiry->query, &inquiry->answer, input);
    return input->line.size > 0 || input->line.failed
               ? add_line(state, inquiry->tools->title, tdb_buffer_string(&input->next_step))
               : tdb_remark(&audit->workload->notes, state->run->error,
                            "Some problems of %s are left out of the untuned ones, as tuning would "
                            "give them no other row.",
                            inquiry->tools->title);
}

/* Of several files, the one with no name has the given path, and the others lie beside it. */
static const char *choose_path(lister *state, const tuner_file *file) {
    const tdb_host *host = state->run->host;
    const tdb_text given = tdb_text_of(state->path);
    const char *dot = strrchr(tdb_path_name(state->path), '.');
    const bool has_slash = tdb_text_ends_with(given, "/");
    tdb_buffer path = {0};
    if (has_slash || host->inspect(host->context, state->path) == TDB_PATH_FOLDER) {
        tdb_buffer_format(&path, "%s%s%s", state->path, has_slash ? "" : "/",
                          file->name[0] != '\0' ? file->name : "untuned.txt");
    } else if (file->name[0] == '\0' || file_count(state) == 1 ||
               tdb_is_standard_output(state->path)) {
        tdb_buffer_add_text(&path, given);
    } else {
        tdb_buffer_add(&path, given.start,
                       dot != NULL ? (size_t)(dot - given.start) : given.length);
        tdb_buffer_format(&path, ".%s", file->name);
    }
    return tdb_arena_take(&state->run->arena, &path);
}

static tdb_status note_steps(lister *state, const tuner_file *file, const char *path) {
    for (uint32_t position = 0; position < file->steps.count; position++) {
        const tdb_text step = tdb_names_at(&file->steps, position);
        const size_t place = tdb_text_find(step, " FILE") + 1;
        uint32_t number = 0;
        tdb_buffer_truncate(&state->text, 0);
        tdb_buffer_add(&state->text, step.start, place);
        tdb_escape_shell(&state->text, tdb_text_of(tdb_is_standard_output(path) ? "FILE" : path));
        tdb_buffer_add_text(&state->text, tdb_text_from(step, place + strlen("FILE")));
        TDB_TRY(tdb_buffer_status(&state->text, state->run->error));
        TDB_TRY(tdb_names_add(&state->report->next_steps, tdb_buffer_text(&state->text), &number,
                              state->run->error));
    }
    return TDB_OK;
}

static tdb_status save_file(lister *state, const tuner_file *file) {
    tdb_invocation *run = state->run;
    tdb_buffer *text = &state->text;
    uint32_t number = 0;
    const char *path = choose_path(state, file);
    TDB_TRY(path != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    TDB_TRY(tdb_check_is_no_input(run, run->operands, "--untuned-to", path));
    TDB_TRY(note_steps(state, file, path));
    tdb_buffer_truncate(text, 0);
    if (tdb_is_standard_output(path) && file_count(state) > 1) {
        tdb_buffer_format(text, "# %s\n", file->name[0] != '\0' ? file->name : "untuned.txt");
    }
    tdb_buffer_format(text, "%s%s", file->heading, file->heading[0] != '\0' ? "\n" : "");
    for (uint32_t line = 0; line < file->lines.count; line++) {
        tdb_buffer_add_text(text, tdb_names_at(&file->lines, line));
        tdb_buffer_add_letter(text, '\n');
    }
    state->report->untuned_count += file->lines.count;
    TDB_TRY(tdb_names_add(&state->report->untuned_files, tdb_text_of(path), &number, run->error));
    return tdb_host_save(run->host, path, text, run->error);
}

static tdb_status list_and_save(lister *state) {
    tdb_audit *audit = &state->report->audit;
    for (size_t position = 0; position < tdb_audit_size(audit); position++) {
        const tdb_audited *problem = tdb_audit_at(audit, position);
        if (problem->grade != TDB_GRADE_EXACT) {
            TDB_TRY(list_entry(state, problem->entry));
            TDB_TRY(problem->reworded_entry != problem->entry
                        ? list_entry(state, problem->reworded_entry)
                        : TDB_OK);
        }
    }
    if (state->unwritten_count > 0) {
        TDB_TRY(
            TDB_WARN(audit->workload, state->run->error,
                     "%s cannot run %zu of the untuned problems, which %s.",
                     state->is_for_tunableop ? "TunableOp" : "The library's bench program",
                     state->unwritten_count,
                     state->is_for_tunableop ? "are left out" : "are written in the short form"));
    }
    for (size_t position = 0; position < file_count(state); position++) {
        TDB_TRY(save_file(state, &TDB_ITEMS(tuner_file, state->files)[position]));
    }
    return file_count(state) > 0 ? TDB_OK : save_file(state, &(tuner_file){"", .heading = ""});
}

tdb_status tdb_save_untuned(tdb_invocation *run, tdb_audit_report *report, const char *path,
                            bool is_for_tunableop) {
    lister state = {run, report, path, .is_for_tunableop = is_for_tunableop};
    tdb_host_hold_saves(run->host);
    const tdb_status status = tdb_host_release_saves(run->host, list_and_save(&state), run->error);
    for (size_t position = 0; position < file_count(&state); position++) {
        tdb_names_free(&TDB_ITEMS(tuner_file, state.files)[position].lines);
        tdb_names_free(&TDB_ITEMS(tuner_file, state.files)[position].steps);
    }
    tdb_buffer_free(&state.files);
    free_input(&state.input);
    tdb_buffer_free(&state.text);
    return status;
}
