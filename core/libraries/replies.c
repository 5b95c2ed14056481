/* Reads the replies of an installed library, and puts them into words. */
#include "libraries/replies.h"

#include "model/type.h"

static const struct {
    const char *name;
    const char *words;
} kinds[TDB_REPLY_KIND_COUNT] = {
    {"solutions", "solution"},
    {"kernel", "the kernel"},
    {"fallback", "the compiled fallback kernel"},
    {"gemv", "the gemv"},
    {"forwarded", "another library's kernel"},
    {"built-in", "the built-in kernel"},
    {"none", "no kernel"},
    {"nothing", "no launch"},
    {"refused", "a refusal:"},
    {"unasked", "no question:"},
    {"crashed", "a crash:"},
    {"hung", "a hang:"},
};

bool tdb_reply_parse(tdb_text line, tdb_reply *reply) {
    const tdb_text name = tdb_text_take(&line, '\t');
    for (tdb_reply_kind kind = 0; kind < TDB_REPLY_KIND_COUNT; kind++) {
        if (tdb_text_is(name, kinds[kind].name)) {
            *reply = (tdb_reply){kind, line};
            return true;
        }
    }
    return false;
}

tdb_replied_solution tdb_take_solution(tdb_text *cells) {
    tdb_replied_solution solution = {.name = tdb_text_take(cells, '\t')};
    solution.has_index = tdb_text_to_integer(tdb_text_take(&solution.name, ' '), &solution.index);
    return solution;
}

void tdb_describe_reply(tdb_reply reply, tdb_buffer *text) {
    tdb_buffer_add_string(text, kinds[reply.kind].words);
    if (reply.kind >= TDB_REPLY_REFUSED) {
        tdb_buffer_format(text, " %.*s", (int)reply.cells.length, reply.cells.start);
        return;
    }
    const bool is_list = tdb_text_contains(reply.cells, "\t");
    tdb_buffer_add_string(text, is_list ? "s" : "");
    for (const char *separator = " "; reply.cells.length > 0; separator = ", ") {
        const tdb_replied_solution solution = tdb_take_solution(&reply.cells);
        tdb_buffer_add_string(text, separator);
        if (solution.has_index) {
            tdb_buffer_add_integer(text, solution.index);
        }
        if (!is_list && solution.name.length > 0) {
            tdb_buffer_add_string(text, solution.has_index ? ", " : "");
            tdb_buffer_add_text(text, solution.name);
        }
    }
}

tdb_status tdb_note_asked_size(tdb_names *sizes, const tdb_problem *problem, bool *is_new,
                               tdb_error *error) {
    const tdb_gemm *gemm = &problem->gemm;
    const int64_t size[] = {
        gemm->m,       gemm->n,       gemm->blas.zero_alpha ? 0 : gemm->k, gemm->g,
        gemm->trans_a, gemm->trans_b, tdb_type_bytes(problem->type)};
    return tdb_names_add_new(sizes, (tdb_text){(const char *)size, sizeof size}, is_new, error);
}
