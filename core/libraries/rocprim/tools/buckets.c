/* Finds the types that stand for a bucket, and words it. */
#include "libraries/rocprim/tools/buckets.h"

#include <inttypes.h>

#include "support/names.h"
#include "workloads/primitives.h"

/* In the order of upstream's rows. Each bucket reaches down to the next of its kind. */
static const struct {
    tdb_type type;
    uint32_t above;
    const char *name;
} measured_types[] = {
    {TDB_F64, 4, "double"},        {TDB_F32, 2, "float"},
    {TDB_F16, 0, "rocprim::half"}, {TDB_I128, 8, "rocprim::int128_t"},
    {TDB_I64, 4, "int64_t"},       {TDB_I32, 2, "int"},
    {TDB_I16, 1, "short"},         {TDB_I8, 0, "int8_t"},
};

static bool find_range(bool is_floating, int64_t bytes, tdb_type_range *range) {
    for (size_t position = 0; position < TDB_COUNT(measured_types); position++) {
        const tdb_type type = measured_types[position].type;
        range->above = measured_types[position].above;
        range->up_to = tdb_type_bytes(type);
        if (tdb_type_is_floating(type) == is_floating && bytes > range->above &&
            bytes <= range->up_to) {
            return true;
        }
    }
    return false;
}

bool tdb_usual_bucket(const tdb_problem *problem, tdb_arity arity, tdb_bucket *bucket) {
    const bool is_floating = tdb_type_is_floating(problem->type);
    *bucket = (tdb_bucket){
        .types = {{.floating = is_floating ? TDB_YES : TDB_NO}, {.up_to = TDB_ANY_SIZE}}};
    tdb_type_range *second = &bucket->types[1];
    const int64_t second_bytes = tdb_item_bytes(problem, true);
    if (arity == TDB_OPTIONAL_TYPE && second_bytes <= 1) {
        second->empty = second_bytes == 0 ? TDB_YES : TDB_NO;
    }
    return find_range(is_floating, tdb_item_bytes(problem, false), &bucket->types[0]) &&
           (arity == TDB_ONE_TYPE || second->empty == TDB_YES ||
            find_range(false, second_bytes, second));
}

static void represent(const tdb_type_range *range, tdb_type *type, int64_t *size) {
    const uint32_t bytes = range->up_to != TDB_ANY_SIZE ? range->up_to : range->above + 1;
    *type = TDB_STRUCT;
    for (size_t position = 0; position < TDB_COUNT(measured_types); position++) {
        const tdb_type candidate = measured_types[position].type;
        if (tdb_type_bytes(candidate) == bytes &&
            tdb_type_is_floating(candidate) == (range->floating == TDB_YES)) {
            *type = candidate;
        }
    }
    *size = *type == TDB_STRUCT ? (int64_t)tdb_smaller(bytes + (bytes == 0), UINT16_MAX) : 0;
}

void tdb_bucket_represent(const tdb_bucket *bucket, tdb_arity arity, tdb_problem *problem) {
    tdb_primitive *primitive = &problem->primitive;
    represent(&bucket->types[0], &problem->type, &primitive->size);
    problem->type_b = TDB_TYPE_UNSET;
    primitive->size_b = 0;
    if (problem->operation != TDB_SCAN && arity != TDB_ONE_TYPE &&
        bucket->types[1].empty != TDB_YES) {
        represent(&bucket->types[1], &problem->type_b, &primitive->size_b);
    }
    primitive->channels = bucket->channels != 0 ? bucket->channels : 1;
    primitive->active_channels =
        bucket->active_channels != primitive->channels ? bucket->active_channels : 0;
}

static tdb_status add_problem(const tdb_problem *problem, tdb_names *seen, tdb_buffer *problems,
                              tdb_error *error) {
    const tdb_problem canonical = tdb_problem_canonical(problem);
    bool is_new = false;
    TDB_TRY(tdb_names_add_new(seen, (tdb_text){(const char *)&canonical, sizeof canonical}, &is_new,
                              error));
    tdb_buffer_add(problems, problem, is_new ? sizeof *problem : 0);
    return tdb_buffer_status(problems, error);
}

static tdb_status list_problems(const tdb_algorithm *algorithm, tdb_names *seen,
                                tdb_buffer *problems, tdb_error *error) {
    const tdb_arity arity = (tdb_arity)algorithm->targets->facts.arity;
    tdb_problem problem;
    if (!tdb_primitive_init(&problem, tdb_text_of(algorithm->name))) {
        return TDB_FAIL_DAMAGED(error, "a rocPRIM table has no algorithm's name");
    }
    bool is_plain = arity == TDB_ONE_TYPE;
    for (size_t position = 0; position < algorithm->count; position++) {
        const tdb_table *table = algorithm->targets[position].table;
        if (table->info.config_count > 0) {
            const tdb_bucket first = tdb_bucket_row_at(table, 0).bucket;
            is_plain = is_plain && first.channels == 0 && first.types[0].floating != TDB_AUTOMATIC;
        }
    }
    for (size_t position = 0; is_plain && position < TDB_COUNT(measured_types); position++) {
        problem.type = measured_types[position].type;
        TDB_TRY(add_problem(&problem, seen, problems, error));
    }
    for (size_t position = 0; position < algorithm->count; position++) {
        const tdb_table *table = algorithm->targets[position].table;
        for (uint32_t index = 0; index < table->info.config_count; index++) {
            const tdb_bucket_row row = tdb_bucket_row_at(table, index);
            tdb_bucket_represent(&row.bucket, arity, &problem);
            TDB_TRY(add_problem(&problem, seen, problems, error));
        }
    }
    return TDB_OK;
}

tdb_status tdb_list_bucket_problems(const tdb_algorithm *algorithm, tdb_buffer *problems,
                                    tdb_error *error) {
    tdb_names seen = {0};
    const tdb_status status = list_problems(algorithm, &seen, problems, error);
    tdb_names_free(&seen);
    return status;
}

static const char *cpp_name(tdb_type type) {
    for (size_t position = 0; position < TDB_COUNT(measured_types); position++) {
        if (measured_types[position].type == type) {
            return measured_types[position].name;
        }
    }
    return type == TDB_TYPE_UNSET ? "empty_type" : tdb_type_name(type);
}

void tdb_write_cpp_type(const tdb_problem *problem, bool second, tdb_buffer *out) {
    const tdb_type type = second ? problem->type_b : problem->type;
    tdb_buffer_add_string(out, cpp_name(type));
    if (type == TDB_STRUCT) {
        tdb_buffer_add_integer(out, tdb_item_bytes(problem, second));
    }
}

void tdb_write_problem_types(const tdb_problem *problem, tdb_buffer *out) {
    for (int second = 0; second <= (problem->type_b != TDB_TYPE_UNSET); second++) {
        const tdb_type type = second ? problem->type_b : problem->type;
        tdb_buffer_add_string(out, second ? "," : "");
        tdb_buffer_add_text(out, tdb_without_scope(tdb_text_of(cpp_name(type))));
        if (type == TDB_STRUCT) {
            tdb_buffer_add_integer(out, tdb_item_bytes(problem, second));
        }
    }
    const tdb_primitive *primitive = &problem->primitive;
    if (primitive->active_channels != 0) {
        tdb_buffer_format(out, " (%" PRId64 " of %" PRId64 " channels)", primitive->active_channels,
                          primitive->channels);
    } else if (primitive->channels > 1) {
        tdb_buffer_format(out, " (%" PRId64 " channels)", primitive->channels);
    }
}

static void describe_range(const tdb_type_range *range, tdb_buffer *out) {
    const char *kind = range->floating == TDB_YES ? "floats" : "types";
    tdb_buffer_add_string(out, range->floating == TDB_NO ? "types other than floats," : kind);
    if (range->up_to == TDB_ANY_SIZE) {
        tdb_buffer_format(out, " of more than %" PRIu32 " bytes", range->above);
    } else if (range->up_to == range->above + 1) {
        tdb_buffer_format(out, " of %" PRIu32 " byte%s", range->up_to, tdb_plural(range->up_to));
    } else {
        tdb_buffer_format(out, " of %" PRIu32 " to %" PRIu32 " bytes", range->above + 1,
                          range->up_to);
    }
}

void tdb_describe_bucket(const tdb_bucket *bucket, tdb_buffer *out) {
    const tdb_type_range *second = &bucket->types[1];
    describe_range(&bucket->types[0], out);
    if (second->empty == TDB_YES) {
        tdb_buffer_add_string(out, ", with no second type");
    } else if (second->above > 0 || second->up_to != TDB_ANY_SIZE) {
        tdb_buffer_add_string(out, ", with second ");
        describe_range(second, out);
    }
    if (bucket->channels != 0) {
        tdb_buffer_format(out, ", with %" PRIu32 " of %" PRIu32 " channels active",
                          bucket->active_channels, bucket->channels);
    }
}

static void write_range(const tdb_type_range *range, tdb_text name, const char *joint,
                        tdb_buffer *terms) {
    if (range->floating != TDB_AUTOMATIC) {
        tdb_buffer_format(terms, "%s%sbool(rocprim::is_floating_point<%.*s>::value)", joint,
                          range->floating == TDB_NO ? "!" : "", TDB_SHOWN(name));
    }
    if (range->up_to != TDB_ANY_SIZE) {
        tdb_buffer_format(terms, "%s(sizeof(%.*s) <= %" PRIu32 ")", joint, TDB_SHOWN(name),
                          range->up_to);
    }
    if (range->above > 0) {
        tdb_buffer_format(terms, "%s(sizeof(%.*s) > %" PRIu32 ")",
                          range->up_to != TDB_ANY_SIZE ? " && " : joint, TDB_SHOWN(name),
                          range->above);
    }
    if (range->empty != TDB_AUTOMATIC) {
        tdb_buffer_format(terms, "%s(%sstd::is_same<%.*s, rocprim::empty_type>::value)", joint,
                          range->empty == TDB_NO ? "!" : "", TDB_SHOWN(name));
    }
}

void tdb_write_condition(const tdb_bucket *bucket, const tdb_text type_names[2], const char *joint,
                         tdb_buffer *out) {
    tdb_buffer terms = {0};
    write_range(&bucket->types[0], type_names[0], joint, &terms);
    write_range(&bucket->types[1], type_names[1], joint, &terms);
    if (bucket->channels != 0) {
        tdb_buffer_format(&terms, "%s(channels == %" PRIu32 ")", joint, bucket->channels);
    }
    if (bucket->active_channels != 0) {
        tdb_buffer_format(&terms, "%s(active_channels == %" PRIu32 ")", joint,
                          bucket->active_channels);
    }
    tdb_buffer_format(out, "(%s)", terms.size > 0 ? terms.bytes + strlen(joint) : "true");
    out->failed |= terms.failed;
    tdb_buffer_free(&terms);
}
