/* Each benchmark's name holds JSON that names its algorithm, types and config. */
#include "libraries/rocprim/tools/results.h"
#include "libraries/settings.h"
#include "support/statistics.h"
#include "workloads/primitives.h"

/* The repetitions and aggregates of one name. A negative figure is not given. */
typedef struct {
    tdb_moments runs;
    double mean, deviation, variation;
    uint32_t line;
    bool has_failed; /* in any repetition */
} benchmark;

static tdb_text braced_part(tdb_text name) {
    name = tdb_text_from(name, tdb_text_find(name, "{"));
    while (name.length > 0 && name.start[name.length - 1] != '}') {
        name.length--;
    }
    return name;
}

static void note_entry(const tdb_node *entry, benchmark *found) {
    const tdb_text name = tdb_member_text(entry, "name");
    const double speed = tdb_member_number(entry, "items_per_second", 0);
    if (tdb_text_ends_with(name, "_mean")) {
        found->mean = speed;
    } else if (tdb_text_ends_with(name, "_stddev")) {
        found->deviation = speed;
    } else if (tdb_text_ends_with(name, "_cv")) {
        found->variation =
            tdb_member_number(entry, "items_per_second", tdb_member_number(entry, "real_time", -1));
    } else if (!tdb_text_ends_with(name, "_median") &&
               !tdb_text_is(tdb_member_text(entry, "run_type"), "aggregate")) {
        tdb_moments_add(&found->runs, speed);
        found->has_failed |= speed <= 0;
        found->variation = tdb_member_number(entry, "cv", found->variation);
    }
}

static tdb_status gather(const tdb_results_file *file, tdb_names *names, tdb_buffer *benchmarks) {
    tdb_error *error = file->revision->error;
    const tdb_node *entries = tdb_node_get(file->root, "benchmarks");
    for (const tdb_node *entry = entries->children;
         entry != NULL && entry < entries->children + entries->count; entry++) {
        const tdb_text name = braced_part(tdb_member_text(entry, "name"));
        if (name.length == 0) {
            return tdb_blame(
                TDB_FAIL(error, TDB_ERROR_INPUT,
                         "the benchmark's name holds no JSON. Run it with --name_format json"),
                error, file->path, entry->line);
        }
        uint32_t number = 0;
        TDB_TRY(tdb_names_add(names, name, &number, error));
        if (number == TDB_ITEM_COUNT(benchmark, *benchmarks)) {
            tdb_buffer_add(benchmarks, &(benchmark){{0}, -1, -1, -1, .line = entry->line},
                           sizeof(benchmark));
        }
        if (benchmarks->failed || benchmarks->bytes == NULL) {
            return TDB_FAIL_MEMORY(error);
        }
        note_entry(entry, &TDB_ITEMS(benchmark, *benchmarks)[number]);
    }
    return TDB_OK;
}

static void set_speed(const benchmark *found, tdb_result *result) {
    result->speed = found->mean >= 0 ? found->mean : found->runs.mean;
    result->speed = found->has_failed ? 0 : result->speed;
    result->variation =
        found->runs.count > 1 ? tdb_moments_variation(&found->runs) : found->variation;
    if (result->variation < 0 && found->deviation >= 0 && result->speed > 0) {
        result->variation = found->deviation / result->speed;
    }
}

static bool set_problem(tdb_results_file *file, const tdb_node *name) {
    tdb_buffer algorithm = {0};
    tdb_buffer_add_text(&algorithm, tdb_member_text(name, "algo"));
    if (tdb_member_text(name, "subalgo").length > 0) {
        tdb_buffer_add_letter(&algorithm, '_');
        tdb_buffer_add_text(&algorithm, tdb_member_text(name, "subalgo"));
    }
    const tdb_text level = tdb_member_text(name, "lvl");
    const bool is_known = (level.length == 0 || tdb_text_names(level, "device")) &&
                          tdb_results_set_problem(file, tdb_buffer_text(&algorithm), name);
    file->revision->results.failed |= algorithm.failed;
    tdb_buffer_free(&algorithm);
    return is_known;
}

/* Benchmarks that differ in these do different work, and so count as different tuners. */
static tdb_status set_tuner(tdb_results_file *file, const tdb_node *name) {
    static const char *const keys[] = {"size", "exclusive", "max_segment_length"};
    tdb_buffer tuner = {0};
    tdb_buffer_add_string(&tuner, "Google Benchmark");
    for (size_t position = 0; position < TDB_COUNT(keys); position++) {
        const tdb_text value = tdb_member_text(name, keys[position]);
        tdb_buffer_add_letter(&tuner, ',');
        tdb_buffer_add_text(&tuner, tdb_text_names(value, "false") ? tdb_text_of("") : value);
    }
    file->result.tuner = tdb_arena_take(file->revision->arena, &tuner);
    return file->result.tuner != NULL ? TDB_OK : TDB_FAIL_MEMORY(file->revision->error);
}

/* A benchmark with no config of its own, or "default_config", ran the shipped one. */
static tdb_status add_benchmark(tdb_results_file *file, tdb_text text, const benchmark *found,
                                size_t *left_out) {
    tdb_error *error = file->revision->error;
    const tdb_node *name = NULL;
    const tdb_status status = tdb_json_parse(text, file->path, file->scratch, &name, NULL, error);
    if (status != TDB_OK) {
        error->line = found->line;
        return status;
    }
    if (!set_problem(file, name)) {
        ++*left_out;
        return TDB_OK;
    }
    TDB_TRY(set_tuner(file, name));
    const tdb_node *settings = tdb_node_get(name, "cfg");
    tdb_buffer config = {0};
    for (size_t position = 0; tdb_node_is(settings, TDB_NODE_MAPPING) && position < settings->count;
         position += 2) {
        tdb_add_setting(&config, settings->children[position].text,
                        tdb_without_scope(settings->children[position + 1].text));
    }
    set_speed(found, &file->result);
    return tdb_results_keep(file, &config);
}

tdb_status tdb_read_google_benchmark(tdb_results_file *file) {
    const tdb_node *context = tdb_node_get(file->root, "context");
    const tdb_text arch = tdb_member_text(context, "hdp_gcn_arch_name");
    if (arch.length == 0) {
        return TDB_FAIL(file->revision->error, TDB_ERROR_INPUT,
                        "the context has no hdp_gcn_arch_name, which rocPRIM's benchmarks write");
    }
    TDB_TRY(tdb_results_set_device(file, arch, tdb_member_text(context, "hdp_name")));
    tdb_names names = {0};
    tdb_buffer benchmarks = {0};
    size_t left_out = 0;
    tdb_status status = gather(file, &names, &benchmarks);
    for (uint32_t number = 0; status == TDB_OK && number < TDB_ITEM_COUNT(benchmark, benchmarks);
         number++) {
        status = add_benchmark(file, tdb_names_at(&names, number),
                               &TDB_ITEMS(benchmark, benchmarks)[number], &left_out);
    }
    if (left_out > 0) {
        tdb_host_tell(file->revision->host,
                      "tunedb: warning: %s: %zu benchmark%s left out, of no device algorithm or of "
                      "a type that tunedb does not know",
                      file->path, left_out, tdb_plural(left_out));
    }
    tdb_names_free(&names);
    tdb_buffer_free(&benchmarks);
    return status;
}
