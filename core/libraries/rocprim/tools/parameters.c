/* Names the parameters of each algorithm that tunedb knows. */
#include "libraries/rocprim/tools/parameters.h"

#include "workloads/primitives.h"

static const tdb_rocprim_parameter block_size = {"block_size", "bs block_size_x", NULL, false};
static const tdb_rocprim_parameter items = {"items_per_thread", "ipt", NULL, false};
static const tdb_rocprim_parameter load = {"block_load_method", "load", "block_load_transpose",
                                           false};
static const tdb_rocprim_parameter store = {"block_store_method", "store", "block_store_transpose",
                                            false};
static const tdb_rocprim_parameter scan = {
    "block_scan_algo", "method block_scan_method block_scan_algorithm", "using_warp_scan", false};
static const tdb_rocprim_parameter reduce = {"block_reduce_algo",
                                             "method block_reduce_method block_reduce_algorithm",
                                             "using_warp_reduce", false};
static const tdb_rocprim_parameter alignment = {"lookback_scan_state_alignment", "alignment", "0",
                                                true};

static const tdb_signature signatures[] = {
    {"scan", TDB_ONE_TYPE, {&block_size, &items, &load, &store, &scan, &alignment}},
    {"scan_by_key", TDB_TWO_TYPES, {&block_size, &items, &load, &store, &scan}},
    {"reduce segmented_reduce", TDB_ONE_TYPE, {&block_size, &items, &reduce}},
    {"adjacent_difference adjacent_difference_inplace adjacent_find find_first_of partition_flag "
     "partition_predicate partition_three_way partition_two_way_flag partition_two_way_predicate "
     "select_flag select_predicate select_unique transform",
     TDB_ONE_TYPE,
     {&block_size, &items}},
    {"binary_search lower_bound upper_bound select_predicated_flag select_unique_by_key",
     TDB_TWO_TYPES,
     {&block_size, &items}},
    {"merge merge_sort_block_sort radix_sort_block_sort", TDB_OPTIONAL_TYPE, {&block_size, &items}},
};

const tdb_signature *tdb_signature_of(const char *algorithm) {
    for (size_t position = 0; position < TDB_COUNT(signatures); position++) {
        if (tdb_text_names(tdb_text_of(algorithm), signatures[position].algorithms)) {
            return &signatures[position];
        }
    }
    return NULL;
}

const tdb_rocprim_parameter *tdb_parameter_at(const tdb_signature *signature, char layout,
                                              size_t position) {
    if (signature == NULL || position >= TDB_COUNT(signature->parameters)) {
        return NULL;
    }
    const tdb_rocprim_parameter *parameter = signature->parameters[position];
    return parameter != NULL && parameter->is_late && layout == 'B' ? NULL : parameter;
}

size_t tdb_parameter_place(const tdb_signature *signature, tdb_text name) {
    const tdb_rocprim_parameter *parameter = NULL;
    for (size_t place = 0; (parameter = tdb_parameter_at(signature, 0, place)) != NULL; place++) {
        if (tdb_text_names(name, parameter->name) || tdb_text_names(name, parameter->aliases)) {
            return place;
        }
    }
    return TDB_MAX_ROW_VALUES;
}

const tdb_rocprim_parameter *tdb_late_parameter(const tdb_signature *signature) {
    const tdb_rocprim_parameter *parameter = NULL;
    size_t place = 0;
    while ((parameter = tdb_parameter_at(signature, 0, place)) != NULL && !parameter->is_late) {
        place++;
    }
    return parameter;
}

void tdb_write_row_config(const tdb_header *header, const tdb_header_row *row, tdb_buffer *out) {
    const tdb_signature *signature = tdb_signature_of(tdb_problem_operation_name(&header->problem));
    for (size_t position = 0; position < row->value_count; position++) {
        const tdb_rocprim_parameter *parameter =
            tdb_parameter_at(signature, header->layout, position);
        tdb_buffer_add_string(out, position > 0 ? "," : "");
        if (parameter != NULL) {
            tdb_buffer_format(out, "%s=", parameter->name);
        } else {
            tdb_buffer_format(out, "p%zu=", position);
        }
        for (tdb_tokens tokens = tdb_tokens_start(row->values[position]);
             !tdb_tokens_ended(&tokens); tdb_tokens_next(&tokens)) {
            tdb_buffer_add_text(out, tokens.text);
        }
    }
}

bool tdb_same_value(tdb_text left, tdb_text right) {
    bool flags[2];
    if (tdb_text_to_flag(left, &flags[0]) && tdb_text_to_flag(right, &flags[1])) {
        return flags[0] == flags[1];
    }
    tdb_tokens first = tdb_tokens_start(tdb_without_scope(left));
    tdb_tokens second = tdb_tokens_start(tdb_without_scope(right));
    while (!tdb_tokens_ended(&first) && tdb_text_equal(first.text, second.text)) {
        tdb_tokens_next(&first);
        tdb_tokens_next(&second);
    }
    return tdb_tokens_ended(&first) && tdb_tokens_ended(&second);
}

size_t tdb_place_of_entry(const tdb_signature *signature, const tdb_header_row *row,
                          const tdb_config_setting *entry, uint64_t claimed) {
    size_t place = tdb_parameter_place(signature, entry->name);
    if (place < TDB_MAX_ROW_VALUES || tdb_is_about_bucket(entry->name)) {
        return place;
    }
    for (place = 0; place < row->value_count; place++) {
        if ((claimed >> place & 1) == 0 && tdb_same_value(row->values[place], entry->value)) {
            return place;
        }
    }
    return TDB_MAX_ROW_VALUES;
}
