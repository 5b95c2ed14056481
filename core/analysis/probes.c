#include "analysis/probes.h"

#include "workloads/workload.h"

tdb_status tdb_probes_add(tdb_probes *probes, const tdb_probe *probe, tdb_error *error) {
    tdb_buffer *key = &probes->key;
    tdb_buffer_truncate(key, 0);
    tdb_add_problem_key(key, &probe->problem);
    tdb_buffer_format(key, "%d %s %s ", probe->order, probe->caller ? probe->caller : "",
                      probe->kernel ? probe->kernel : "");
    if (tdb_names_find(&probes->keys, tdb_buffer_text(key)) != TDB_NO_NAME) {
        return tdb_buffer_status(key, error);
    }
    tdb_buffer_add_string(key, probe->arch ? probe->arch : "");
    bool is_new = false;
    TDB_TRY(tdb_buffer_status(key, error));
    TDB_TRY(tdb_names_add_new(&probes->keys, tdb_buffer_text(key), &is_new, error));
    if (is_new) {
        tdb_buffer_add(&probes->items, probe, sizeof *probe);
    }
    return tdb_buffer_status(&probes->items, error);
}

/* Each resizes a typical problem to the grid's point `number`, or returns false past the last. */

static bool resize_gemm(tdb_gemm *gemm, size_t number) {
    static const int64_t rows[] = {1, 77, 1024, 4096};
    static const int64_t columns[] = {64, 1000, 4096};
    static const int64_t depths[] = {100, 1024, 4096};
    gemm->k = depths[number % TDB_COUNT(depths)];
    number /= TDB_COUNT(depths);
    gemm->n = columns[number % TDB_COUNT(columns)];
    number /= TDB_COUNT(columns);
    gemm->m = rows[number % TDB_COUNT(rows)];
    return number < TDB_COUNT(rows);
}

static bool resize_conv(tdb_conv *conv, size_t number) {
    static const int64_t batches[] = {1, 32};
    static const struct {
        int64_t channels, filters, side, window;
    } layers[] = {
        {3, 64, 224, 7}, {64, 64, 56, 3}, {128, 256, 28, 3}, {100, 1000, 9, 1}, {512, 2048, 7, 1}};
    const size_t layer = number % TDB_COUNT(layers);
    conv->c = layers[layer].channels;
    conv->k = layers[layer].filters;
    conv->h = conv->w = layers[layer].side;
    conv->y = conv->x = layers[layer].window;
    conv->pad_top = conv->pad_left = conv->pad_bottom = conv->pad_right = conv->y / 2;
    number /= TDB_COUNT(layers);
    conv->n = batches[number % TDB_COUNT(batches)];
    return number < TDB_COUNT(batches);
}

static bool resize_attention(tdb_attention *attention, size_t number) {
    static const int64_t lengths[] = {77, 1024, 4096};
    static const int64_t heads[] = {64, 128};
    attention->seq_len_q = attention->seq_len_k = lengths[number % TDB_COUNT(lengths)];
    number /= TDB_COUNT(lengths);
    attention->head_dim_qk = attention->head_dim_v = heads[number % TDB_COUNT(heads)];
    return number < TDB_COUNT(heads);
}

static bool resize(tdb_problem *problem, size_t number) {
    if (tdb_operation_is_primitive(problem->operation)) {
        return number == 0;
    }
    if (problem->operation == TDB_ATTENTION) {
        return resize_attention(&problem->attention, number);
    }
    return tdb_operation_has_conv(problem->operation) ? resize_conv(&problem->conv, number)
                                                      : resize_gemm(&problem->gemm, number);
}

tdb_status tdb_probes_add_grid(tdb_probes *probes, const tdb_coverage *plan, tdb_error *error) {
    for (size_t column = 0; column < plan->column_count; column++) {
        tdb_probe probe = {plan->columns[column].problem, .order = TDB_OWN_ORDER};
        for (size_t number = 0; resize(&probe.problem, number); number++) {
            TDB_TRY(tdb_probes_add(probes, &probe, error));
        }
    }
    return TDB_OK;
}

void tdb_probes_free(tdb_probes *probes) {
    tdb_buffer_free(&probes->items);
    tdb_names_free(&probes->keys);
    tdb_buffer_free(&probes->key);
    *probes = (tdb_probes){0};
}
