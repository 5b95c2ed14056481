/* A cache is of one algorithm, arch and set of types. Until its run ends, only its name tells
 * which. */
#include "libraries/rocprim/tools/results.h"
#include "libraries/settings.h"
#include "model/answer.h"
#include "support/statistics.h"
#include "workloads/primitives.h"

/* Takes the longest type off the front of "int64_t_empty_type". */
static tdb_text take_type(tdb_text *rest) {
    tdb_type type = TDB_TYPE_UNSET;
    int64_t size = 0;
    tdb_text name = *rest;
    while (name.length > 0 && ((name.length < rest->length && name.start[name.length] != '_') ||
                               !tdb_item_type_parse(name, &type, &size))) {
        name.length--;
    }
    *rest = tdb_text_from(*rest, name.length + (name.length > 0 && name.length < rest->length));
    return name;
}

/* "device_scan_by_key_gfx942_int_double_cache.json" */
static tdb_status identify_by_name(tdb_results_file *file, tdb_text *arch) {
    tdb_text rest = tdb_text_of(tdb_path_name(file->path));
    rest.length = tdb_text_find(rest, "_cache.");
    const tdb_text algorithm = {rest.start, tdb_text_find(rest, "_gfx")};
    rest = tdb_text_from(rest, algorithm.length + (algorithm.length < rest.length));
    *arch = tdb_text_take(&rest, '_');
    const tdb_text first = take_type(&rest);
    const tdb_node members[] = {tdb_node_plain(tdb_text_of("key_type")), tdb_node_plain(first),
                                tdb_node_plain(tdb_text_of("value_type")),
                                tdb_node_plain(take_type(&rest))};
    const tdb_node types = {
        .kind = TDB_NODE_MAPPING, .count = TDB_COUNT(members), .children = members};
    if (rest.length > 0 || !tdb_results_set_problem(file, algorithm, &types)) {
        return TDB_FAIL(
            file->revision->error, TDB_ERROR_INPUT,
            "the cache has no arch_name and algo_name, as its run did not end, and its name does "
            "not tell them. Name it as upstream does, such as device_scan_gfx942_int_cache.json");
    }
    return TDB_OK;
}

static tdb_status identify(tdb_results_file *file) {
    const tdb_node *root = file->root;
    tdb_text arch = tdb_member_text(root, "arch_name");
    if (arch.length == 0) {
        TDB_TRY(identify_by_name(file, &arch));
    } else if (!tdb_results_set_problem(file, tdb_member_text(root, "algo_name"), root)) {
        return TDB_FAIL(
            file->revision->error, TDB_ERROR_INPUT,
            "the cache needs an algo_name, and a value_type or key_type such as int or double");
    }
    const tdb_text gpu = tdb_member_text(root, "gpu");
    return tdb_results_set_device(file, arch,
                                  gpu.length > 0 ? gpu : tdb_member_text(root, "device_name"));
}

/* Without the cache's own list, all but its timings and rates is a parameter. */
static bool is_parameter(const tdb_node *listed, tdb_text key) {
    if (!tdb_node_is(listed, TDB_NODE_SEQUENCE)) {
        return !tdb_text_contains(key, "time") && !tdb_text_contains(key, "/") &&
               !tdb_text_starts_with(key, "__");
    }
    for (size_t position = 0; position < tdb_smaller(listed->count, TDB_MAX_CONFIG_FIELDS);
         position++) {
        if (tdb_text_equal(listed->children[position].text, key)) {
            return true;
        }
    }
    return false;
}

/* Kernel Tuner gives a failed config a word in place of its time, or the time 1e20. */
static void set_speed(const tdb_node *entry, tdb_result *result) {
    const double time = tdb_member_number(entry, "time", 0);
    result->speed =
        time > 1e-18 && tdb_node_is_null(tdb_node_get(entry, "__error__")) ? 1 / time : 0;
    const tdb_node *times = tdb_node_get(entry, "times");
    const tdb_node *sample = NULL;
    tdb_moments moments = {0};
    for (size_t position = 0; (sample = tdb_node_at(times, position)) != NULL; position++) {
        double each = 0;
        if (tdb_text_to_real(sample->text, &each) && each <= 1e18) {
            tdb_moments_add(&moments, each);
        }
    }
    result->variation = tdb_member_number(entry, "cv", tdb_moments_variation(&moments));
}

tdb_status tdb_read_kernel_tuner_cache(tdb_results_file *file) {
    TDB_TRY(identify(file));
    file->result.tuner = "Kernel Tuner";
    const tdb_node *listed = tdb_node_get(file->root, "tune_params_keys");
    const tdb_node *cache = tdb_node_get(file->root, "cache");
    for (size_t position = 1; position < cache->count; position += 2) {
        const tdb_node *entry = &cache->children[position];
        tdb_buffer config = {0};
        for (size_t member = 0; tdb_node_is(entry, TDB_NODE_MAPPING) && member < entry->count;
             member += 2) {
            if (is_parameter(listed, entry->children[member].text)) {
                tdb_add_setting(&config, entry->children[member].text,
                                tdb_without_scope(entry->children[member + 1].text));
            }
        }
        if (config.size == 0 && !config.failed) {
            tdb_error *error = file->revision->error;
            return tdb_blame(TDB_FAIL(error, TDB_ERROR_INPUT, "the entry names no parameter"),
                             error, file->path, entry->line);
        }
        set_speed(entry, &file->result);
        TDB_TRY(tdb_results_keep(file, &config));
    }
    return TDB_OK;
}
