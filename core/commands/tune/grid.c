/* Searches each size of a grid, and then times the kernels that won anywhere at all of them. */
#include "commands/tune/grid.h"

#include <inttypes.h>

#include "commands/grid/measured_grid.h"
#include "generate/verdicts.h"
#include "libraries/best/lookup/arithmetic.h"
#include "support/escape.h"
#include "support/hash.h"
#include "workloads/short_form.h"

enum {
    USUAL_LARGEST = 8192,
    SMALLEST = 8,
    SMALLEST_K = 64,
};

static void add_size(tdb_problem problem, const int64_t size[3], tdb_buffer *text) {
    problem.gemm.m = size[0];
    problem.gemm.n = size[1];
    problem.gemm.k = size[2];
    tdb_short_form_write(&problem, text);
    tdb_buffer_add_letter(text, '\n');
}

/* Even in logarithms, a multiple of 8 as models' sizes are, and the same in every run. */
static int64_t draw_size(uint64_t seed, int64_t smallest, int64_t largest) {
    const float share = (float)(tdb_hash(&seed, sizeof seed) % 4096) / 4096;
    const float doublings = share * tdb_log2((float)largest / (float)smallest);
    return ((int64_t)((float)smallest * tdb_exp2(doublings)) + 7) / 8 * 8;
}

/* Half as many sizes again lie between the grid's points, to be held out. */
static void write_sizes(const tdb_problem *kind, int64_t largest, tdb_buffer *text) {
    uint64_t count = 0;
    for (int64_t m = SMALLEST; m <= largest; m *= 2) {
        for (int64_t n = SMALLEST; n <= largest; n *= 2) {
            for (int64_t k = SMALLEST_K; k <= largest; k *= 4, count++) {
                add_size(*kind, (int64_t[]){m, n, k}, text);
            }
        }
    }
    for (uint64_t seed = 0; seed < 3 * (count / 2); seed += 3) {
        add_size(*kind,
                 (int64_t[]){draw_size(seed, SMALLEST, largest),
                             draw_size(seed + 1, SMALLEST, largest),
                             draw_size(seed + 2, SMALLEST_K, largest)},
                 text);
    }
}

static bool is_gemm_without_sizes(tdb_text words) {
    bool is_kind = tdb_text_names(tdb_text_take_word(&words), "gemm");
    while (tdb_text_trim(words).length > 0) {
        tdb_text word = tdb_text_take_word(&words);
        is_kind &= !tdb_text_names(tdb_text_take(&word, '='), "m n k g batch lda ldb ldc ldd");
    }
    return is_kind;
}

static tdb_status read_kind(tdb_invocation *run, tdb_problem *kind) {
    const char *given = tdb_argument(run, "grid");
    if (!is_gemm_without_sizes(tdb_text_of(given))) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--grid takes a kind of GEMM with no sizes, such as 'gemm bf16 transA'");
    }
    tdb_buffer text = {0};
    tdb_buffer_format(&text, "%s m=1 n=1 k=1", given);
    const char *line = tdb_arena_take(&run->arena, &text);
    return line != NULL ? tdb_problem_parse(line, kind, run->error) : TDB_FAIL_MEMORY(run->error);
}

/* Frees the text. */
static tdb_status save_list(const tdb_tuner *tuner, const char *name, tdb_buffer *text,
                            const char **path) {
    const tdb_status status = tdb_save_in_folder(tuner, name, ".txt", text, path);
    tdb_buffer_free(text);
    return status;
}

static tdb_status list_kernels(const tdb_tuner *tuner, const char **path) {
    tdb_measured_grid grid = {0};
    tdb_buffer text = {0};
    uint32_t kernels[TDB_MAX_GRID_KERNELS] = {0};
    double unwanted = 0;
    const char *results = tuner->results;
    const tdb_status status = tdb_read_grid_samples(tuner->run, (tdb_strings){&results, 1}, &grid);
    const size_t count = status == TDB_OK ? tdb_choose_grid_kernels(&grid.samples, grid.is_allowed,
                                                                    kernels, &unwanted)
                                          : 0;
    for (size_t position = 0; position < count; position++) {
        tdb_buffer_format(&text, "%s\n",
                          tdb_names_at(&grid.measurements.configs, kernels[position]).start);
    }
    tdb_measured_grid_free(&grid);
    return status == TDB_OK ? save_list(tuner, "grid-kernels", &text, path) : status;
}

/* With `kernels` NULL, it searches. */
static tdb_status time_sizes(tdb_tuner *tuner, const char *sizes, const char *kernels) {
    const char *space = tdb_tuned_space(tuner);
    const double left_s = tuner->budget_s - tuner->spent_s;
    if (tuner->budget_s > 0 && left_s <= 0) {
        tuner->stopped_by = "budget";
        return TDB_OK;
    }
    tdb_words words = tdb_begin_blas_step(tuner, 0, sizes, kernels == NULL ? space : NULL,
                                          tuner->budget_s > 0 ? left_s : 0);
    if (kernels != NULL) {
        tdb_words_add(&words, "--configs=%s", kernels);
    }
    TDB_TRY(tdb_run_blas_worker(tuner, 0, &words));
    tuner->stopped_by =
        tuner->stopped_by == NULL && !tuner->libraries[0].is_done ? "budget" : tuner->stopped_by;
    return TDB_OK;
}

static tdb_status time_grid(tdb_tuner *tuner) {
    tdb_invocation *run = tuner->run;
    tdb_problem kind;
    tdb_buffer text = {0};
    uint32_t largest = USUAL_LARGEST;
    const char *sizes = NULL;
    const char *kernels = NULL;
    double unwanted = 0;
    TDB_TRY(read_kind(run, &kind));
    TDB_TRY(tdb_read_loss(run, &unwanted));
    TDB_TRY(tdb_number_argument(run, "largest", 256, 65536, &largest));
    TDB_TRY(tdb_choose_tuned_device(tuner));
    TDB_TRY(tdb_find_tuned_libraries(tuner));
    if (!tdb_text_names(tdb_text_of(tuner->libraries[0].name), "hipblaslt " TDB_CUBLASLT)) {
        return TDB_FAIL(
            run->error, TDB_ERROR_USAGE,
            "--grid is for hipBLASLt, with kernels for this GPU. rocBLAS asks no grid by default");
    }
    tuner->library_count = 1;
    write_sizes(&kind, largest, &text);
    TDB_TRY(save_list(tuner, "grid-sizes", &text, &sizes));
    TDB_TRY(time_sizes(tuner, sizes, NULL));
    if (tuner->stopped_by != NULL) {
        return TDB_OK;
    }
    TDB_TRY(list_kernels(tuner, &kernels));
    return time_sizes(tuner, sizes, kernels);
}

static void write_next_step(const tdb_tuner *tuner, tdb_buffer *out) {
    if (tdb_argument(tuner->run, "stand-in") != NULL) {
        tdb_buffer_add_string(
            out, "These times are the stand-in's made-up ones, and say nothing of a GPU.\n");
    }
    if (tuner->outputs.size > 0) {
        tdb_buffer_format(
            out,
            "\nAsked about %" PRId64 " problems under the overlay, the installed code "
            "picked as expected.\nTo use the grid, start your program after:\n  source ",
            tuner->agreed_count);
        tdb_escape_shell(out, tdb_text_of(TDB_ITEMS(const char *, tuner->outputs)[0]));
        tdb_buffer_add_letter(out, '\n');
    }
}

tdb_status tdb_tune_grid(tdb_tuner *tuner) {
    tdb_invocation *run = tuner->run;
    const bool is_json = tdb_argument(run, "json") != NULL;
    TDB_TRY(time_grid(tuner));
    if (tuner->stopped_by != NULL) {
        run->unanswered = true;
        tdb_buffer_format(
            &run->out,
            is_json ? "{\"stopped_by\":\"%s\"}\n"
                    : "The %s stopped it before the grid was timed. The same command goes on.\n",
            tuner->stopped_by);
        return TDB_OK;
    }
    TDB_TRY(tdb_publish_grid(tuner));
    if (!is_json) {
        write_next_step(tuner, &run->out);
    }
    return TDB_OK;
}
