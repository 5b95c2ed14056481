#include "libraries/rocprim/tools/results.h"

#include "workloads/primitives.h"

tdb_text tdb_member_text(const tdb_yaml *object, const char *key) {
    const tdb_yaml *member = tdb_yaml_get(object, key);
    return tdb_yaml_is(member, TDB_YAML_SCALAR) ? tdb_text_trim(member->text) : tdb_text_of("");
}

double tdb_member_number(const tdb_yaml *object, const char *key, double fallback) {
    double number = 0;
    return tdb_text_to_real(tdb_member_text(object, key), &number) && number <= 1e18 ? number
                                                                                     : fallback;
}

tdb_status tdb_results_set_device(tdb_results_file *file, tdb_text arch, tdb_text product) {
    tdb_device *device = &file->result.device;
    char name[128];
    tdb_text_copy(arch, name, sizeof name);
    if (tdb_device_init(device, name, NULL, 0, NULL) != TDB_OK) {
        return TDB_FAIL(file->revision->error, TDB_ERROR_INPUT,
                        "the arch must be one such as gfx942, not '%s'", name);
    }
    tdb_text_copy(product, device->product, sizeof device->product);
    return TDB_OK;
}

bool tdb_results_set_problem(tdb_results_file *file, tdb_text algorithm, const tdb_yaml *object) {
    /* In the order of the headers' templates. */
    static const char *const keys[] = {"key_type",   "data_type", "input_type", "item_type",
                                       "value_type", "flag_type", "output_type"};
    tdb_problem *problem = &file->result.problem;
    bool is_known = tdb_primitive_init(problem, algorithm);
    size_t count = 0;
    for (size_t position = 0; is_known && count < 2 && position < TDB_COUNT(keys); position++) {
        const tdb_text name = tdb_member_text(object, keys[position]);
        if (name.length > 0) {
            is_known =
                count++ == 0
                    ? tdb_item_type_parse(name, &problem->type, &problem->primitive.size)
                    : tdb_item_type_parse(name, &problem->type_b, &problem->primitive.size_b);
        }
    }
    if (problem->operation == TDB_SCAN) {
        problem->type_b = TDB_TYPE_UNSET;
        problem->primitive.size_b = 0;
    }
    return is_known && tdb_problem_check(problem, NULL) == TDB_OK;
}

tdb_status tdb_results_keep(tdb_results_file *file, tdb_buffer *config) {
    tdb_revision *revision = file->revision;
    file->result.config = tdb_arena_take(revision->arena, config);
    revision->results.failed |= file->result.config == NULL;
    tdb_buffer_add(&revision->results, &file->result, sizeof file->result);
    return tdb_buffer_status(&revision->results, revision->error);
}

/* Both formats hold their entries in a collection in the root. If the root is never closed,
 * `closed` gets the text up to the last whole entry, and the brackets that it lacks. */
static void close_document(tdb_text json, tdb_buffer *closed) {
    size_t end = 0;
    size_t depth = 0;
    const char *closers = "";
    const char *open_closers = "";
    bool in_string = false;
    for (size_t offset = 0; offset < json.length; offset++) {
        const char letter = json.start[offset];
        const bool opens = !in_string && (letter == '{' || letter == '[');
        const bool closes = !in_string && (letter == '}' || letter == ']') && depth > 0;
        offset += in_string && letter == '\\';
        in_string = in_string != (letter == '"');
        depth = depth + opens - closes;
        open_closers = opens && depth == 2 ? (letter == '{' ? "}}" : "]}") : open_closers;
        if ((opens && depth == 2) || (closes && depth <= 2)) {
            end = offset + 1;
            closers = depth == 2 ? open_closers : "}";
        }
    }
    if (depth > 0 && end > 0) {
        tdb_buffer_add(closed, json.start, end);
        tdb_buffer_add_string(closed, closers);
    }
}

static tdb_status read_document(tdb_results_file *file, tdb_text json) {
    tdb_revision *revision = file->revision;
    TDB_TRY(tdb_yaml_parse(json, file->path, NULL, file->scratch, &file->root, revision->error));
    const size_t before = revision->results.size;
    if (tdb_yaml_is(tdb_yaml_get(file->root, "benchmarks"), TDB_YAML_SEQUENCE)) {
        TDB_TRY(tdb_read_google_benchmark(file));
    } else if (tdb_yaml_is(tdb_yaml_get(file->root, "cache"), TDB_YAML_MAPPING)) {
        TDB_TRY(tdb_read_kernel_tuner_cache(file));
    } else {
        return TDB_FAIL(
            revision->error, TDB_ERROR_INPUT,
            "this JSON has neither Google Benchmark's \"benchmarks\" nor Kernel Tuner's \"cache\"");
    }
    TDB_TRY(tdb_buffer_status(&revision->results, revision->error));
    if (revision->results.size == before) {
        tdb_host_tell(revision->host, "tunedb: warning: %s: the file has no result", file->path);
    }
    return TDB_OK;
}

tdb_status tdb_rocprim_read_results(tdb_revision *revision, const char *path, tdb_text json) {
    tdb_arena scratch = {0};
    tdb_buffer closed = {0};
    tdb_results_file file = {revision, path, .scratch = &scratch,
                             .result = {.origin = tdb_path_name(path)}};
    close_document(json, &closed);
    tdb_status status = tdb_buffer_status(&closed, revision->error);
    status = status == TDB_OK
                 ? read_document(&file, closed.size > 0 ? tdb_buffer_text(&closed) : json)
                 : status;
    if (status == TDB_OK && closed.size > 0) {
        tdb_host_tell(
            revision->host,
            "tunedb: note: %s: the file was never closed, and is read up to its last whole entry",
            path);
    }
    tdb_buffer_free(&closed);
    tdb_arena_free(&scratch);
    return tdb_blame(status, revision->error, path, 0);
}
