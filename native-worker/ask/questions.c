/* Reads the questions that are put to a library. */
#include "ask/questions.h"

#include "libraries/replies.h"
#include "support/lines.h"

typedef struct {
    tdb_buffer *questions;
    tdb_buffer problem;
    tdb_error *error;
} question_reader;

static bool apply_setting(tdb_text name, int64_t value, tdb_blas_question *question) {
    const bool is_flag = value == 0 || value == 1;
    if (tdb_text_is(name, "top") && value >= 1 && value <= TDB_MAX_ASKED_TOP) {
        question->top = (uint32_t)value;
    } else if (tdb_text_is(name, "workspace") && value >= 0) {
        question->request.has_workspace = true;
        question->request.workspace_bytes = (uint64_t)value;
    } else if (tdb_text_is(name, "deterministic") && is_flag) {
        question->request.is_deterministic = value != 0;
    } else if (tdb_text_is(name, "index") && is_flag) {
        question->wants_index = value != 0;
    } else {
        return false;
    }
    return true;
}

/* Takes the settings off the front of `line`. */
static tdb_status read_settings(tdb_text *line, tdb_blas_question *question, tdb_error *error) {
    for (;;) {
        tdb_text rest = *line;
        const tdb_text word = tdb_text_take_word(&rest);
        if (!tdb_text_contains(word, "=")) {
            return TDB_OK;
        }
        tdb_text text = word;
        const tdb_text name = tdb_text_take(&text, '=');
        int64_t value = 0;
        if (!tdb_text_to_integer(text, &value) || !apply_setting(name, value, question)) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "'%.*s' is no setting, or is out of range",
                            TDB_SHOWN(word));
        }
        *line = rest;
    }
}

static tdb_status read_question(void *state, const tdb_line *line) {
    question_reader *reader = state;
    tdb_blas_question question = {.top = 1};
    tdb_text text = line->text;
    TDB_TRY(read_settings(&text, &question, reader->error));
    tdb_buffer_truncate(&reader->problem, 0);
    tdb_buffer_add_text(&reader->problem, text);
    TDB_TRY(tdb_buffer_status(&reader->problem, reader->error));
    TDB_TRY(tdb_problem_parse(tdb_buffer_string(&reader->problem), &question.request.problem,
                              reader->error));
    if (question.request.problem.operation != TDB_GEMM) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT, "a BLAS library takes only a gemm");
    }
    tdb_buffer_add(reader->questions, &question, sizeof question);
    return tdb_buffer_status(reader->questions, reader->error);
}

tdb_status tdb_read_questions(const tdb_host *host, const char *path, tdb_buffer *questions,
                              tdb_error *error) {
    question_reader reader = {questions, .error = error};
    const tdb_status status = tdb_read_lines(host, path, read_question, &reader, error);
    tdb_buffer_free(&reader.problem);
    return status;
}
