/* What the readers of both tuners' files use to make a result. */
#include "libraries/rocprim/tools/results.h"

#include "workloads/primitives.h"

tdb_text tdb_member_text(const tdb_node *object, const char *key) {
    const tdb_node *member = tdb_node_get(object, key);
    return tdb_node_is(member, TDB_NODE_SCALAR) ? tdb_text_trim(member->text) : tdb_text_of("");
}

double tdb_member_number(const tdb_node *object, const char *key, double fallback) {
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

bool tdb_results_set_problem(tdb_results_file *file, tdb_text algorithm, const tdb_node *object) {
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
