/* Sets a grid beside one row for every size, and beside the library's own picks. */
#include "commands/grid/report.h"

#include "commands/describe.h"
#include "commands/page.h"
#include "support/json.h"

static size_t count_role(const tdb_grid_samples *samples, tdb_grid_role role) {
    size_t count = 0;
    for (size_t sample = 0; sample < samples->count; sample++) {
        count += samples->roles[sample] == role;
    }
    return count;
}

static double own_loss(const tdb_measured_grid *grid) {
    const tdb_grid_samples *samples = &grid->samples;
    double sum = 0;
    for (size_t sample = 0; sample < samples->count; sample++) {
        if (samples->roles[sample] == TDB_FOR_JUDGING) {
            sum += 1 - samples->shares[sample * samples->kernel_count + grid->own_pick];
        }
    }
    return sum / (double)count_role(samples, TDB_FOR_JUDGING);
}

static void write_fit_json(const tdb_grid_fit *fit, tdb_buffer *out) {
    tdb_json_integer(out, "rows", (int64_t)TDB_ITEM_COUNT(tdb_grid_point, fit->rows));
    tdb_json_integer(out, "kernels", (int64_t)fit->kernel_count);
    tdb_json_fixed(out, "loss_percent", 100 * fit->losses[TDB_FOR_JUDGING], 3);
}

static void write_json(const tdb_measured_grid *grid, tdb_buffer *out) {
    const tdb_grid_samples *samples = &grid->samples;
    tdb_json_begin_object(out, NULL);
    tdb_describe_device_json(grid->kind.arch, (uint32_t)grid->kind.cus, grid->kind.product, out);
    write_fit_json(&grid->fit, out);
    tdb_json_fixed(out, "allowed_percent", 100 * grid->allowed_loss, 3);
    tdb_json_integer(out, "sizes", (int64_t)samples->count);
    if (grid->own_pick != TDB_NO_NAME) {
        tdb_json_fixed(out, "own_loss_percent", 100 * own_loss(grid), 3);
    }
    tdb_json_begin_object(out, "every_size");
    write_fit_json(&grid->plain, out);
    tdb_json_end_object(out);
    tdb_json_begin_array(out, "held_out");
    for (size_t sample = 0; sample < samples->count; sample++) {
        tdb_problem problem = grid->kind.problem;
        problem.gemm.m = samples->points[sample].size[0];
        problem.gemm.n = samples->points[sample].size[1];
        problem.gemm.k = samples->points[sample].size[2];
        if (samples->roles[sample] == TDB_FOR_JUDGING) {
            tdb_describe_problem_json(NULL, &problem, out);
        }
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
}

static void write_fit(const char *title, const tdb_grid_fit *fit, tdb_page *page) {
    tdb_page_cell(page, TDB_PLAIN, "%s", title);
    tdb_page_figure(page, TDB_PLAIN, "%zu", TDB_ITEM_COUNT(tdb_grid_point, fit->rows));
    tdb_page_figure(page, TDB_PLAIN, "%zu", fit->kernel_count);
    tdb_page_figure(page, TDB_PLAIN, "%.2f%%", 100 * fit->losses[TDB_FOR_JUDGING]);
    tdb_page_end_row(page);
}

static void write_text(const tdb_measured_grid *grid, tdb_page *page) {
    const tdb_grid_samples *samples = &grid->samples;
    tdb_buffer text = {0};
    tdb_page_headings(page, "table|>rows|>kernels|>loss");
    write_fit("this grid", &grid->fit, page);
    write_fit("a row for every size", &grid->plain, page);
    tdb_page_end_table(page, 0);
    tdb_buffer_format(
        &text,
        "The loss is the mean share of the best measured speed on %zu sizes that were "
        "held out. %zu others made the rows, and %zu chose among the tables.",
        count_role(samples, TDB_FOR_JUDGING), count_role(samples, TDB_FOR_FITTING),
        count_role(samples, TDB_FOR_CHOOSING));
    if (grid->own_pick != TDB_NO_NAME) {
        tdb_buffer_format(&text, " The library's own picks lose %.2f%% there.",
                          100 * own_loss(grid));
    }
    if (grid->fit.losses[TDB_FOR_JUDGING] > grid->allowed_loss) {
        tdb_buffer_format(&text, " The grid misses the %g%% that was asked for.",
                          100 * grid->allowed_loss);
    }
    tdb_page_composed(page, TDB_PLAIN, "", &text);
    page->out->failed |= text.failed;
    tdb_buffer_free(&text);
}

void tdb_write_grid_report(const tdb_measured_grid *grid, bool is_json, tdb_buffer *out) {
    if (is_json) {
        write_json(grid, out);
    } else {
        write_text(grid, &(tdb_page){.out = out});
    }
}
