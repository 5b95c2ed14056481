/* Checks a header's tags and its list of targets. */
#include "libraries/rocprim/tools/header_checks.h"

#include "libraries/rocprim/tools/buckets.h"
#include "libraries/rocprim/tools/parameters.h"
#include "libraries/rocprim/tools/tags.h"
#include "workloads/primitives.h"

static const tdb_finding_kind tag_mismatch = {
    "tag-mismatch", TDB_SEVERITY_ERROR,
    "Make the tag and the code agree. The compiler and tunedb go by the code, but upstream's "
    "generator writes the header again from its tags.",
    false};
static const tdb_finding_kind basis_mismatch = {"comment-mismatch", TDB_SEVERITY_WARNING,
                                                "Mend the comment, or the condition.", true};
static const tdb_finding_kind undefined_target = {
    "undefined-target", TDB_SEVERITY_ERROR, "Write the target's function, or name another target.",
    false};
static const tdb_finding_kind unlisted_target = {
    "unlisted-target", TDB_SEVERITY_WARNING, "Add the target to the list at the end of the header.",
    false};

typedef struct {
    const tdb_header *header;
    const tdb_signature *signature;
    const char *path;
    tdb_findings *findings;
} checker;

#define FIND(state, kind, line, ...)                                                               \
    tdb_findings_add((state)->findings, kind, (state)->path, line, __VA_ARGS__)

/* A type that we cannot read is taken to fit. */
static bool bucket_holds(const tdb_header_row *row, const tdb_tag *tag) {
    tdb_problem problem;
    tdb_problem_init(&problem, TDB_PRIMITIVE, TDB_TYPE_UNSET);
    tdb_bucket_represent(&row->bucket, TDB_OPTIONAL_TYPE, &problem);
    tdb_primitive *primitive = &problem.primitive;
    for (const tdb_config_setting *entry = tag->entries; entry < tag->entries + tag->count;
         entry++) {
        bool is_read = true;
        if (tdb_text_equal(entry->name, row->type_names[0])) {
            is_read = tdb_item_type_parse(entry->value, &problem.type, &primitive->size);
        } else if (tdb_text_equal(entry->name, row->type_names[1])) {
            is_read = tdb_item_type_parse(entry->value, &problem.type_b, &primitive->size_b);
        } else if (tdb_text_names(entry->name, "channels active_channels")) {
            is_read = tdb_text_to_integer(entry->value, tdb_text_is(entry->name, "channels")
                                                            ? &primitive->channels
                                                            : &primitive->active_channels);
        }
        if (!is_read || (uint64_t)(primitive->size | primitive->size_b) > INT32_MAX) {
            return true;
        }
    }
    return tdb_bucket_holds(&row->bucket, &problem);
}

static void check_types(const checker *state, const tdb_header_row *row, const tdb_tag *tag,
                        const tdb_finding_kind *kind) {
    if (tag->count > 0 && !bucket_holds(row, tag)) {
        tdb_buffer words = {0};
        tdb_describe_bucket(&row->bucket, &words);
        FIND(state, kind, row->line,
             "the %s names a type that the condition does not hold; that is for %s",
             kind == &tag_mismatch ? "CONFIG tag" : "comment", tdb_buffer_string(&words));
        tdb_buffer_free(&words);
    }
}

/* The code's value at a place, or the default of a parameter that it leaves out. */
static tdb_text value_at(const checker *state, const tdb_header_row *row, size_t place) {
    if (place < row->value_count) {
        return row->values[place];
    }
    const char *fallback = tdb_parameter_at(state->signature, 0, place)->fallback;
    return tdb_text_of(fallback != NULL ? fallback : "none");
}

static void check_values(const checker *state, const tdb_header_row *row, const tdb_tag *tag) {
    uint64_t claimed = 0;
    for (const tdb_config_setting *entry = tag->entries; entry < tag->entries + tag->count;
         entry++) {
        const size_t place = tdb_place_of_entry(state->signature, row, entry, claimed);
        if (place < TDB_MAX_ROW_VALUES) {
            claimed |= (uint64_t)1 << place;
            const tdb_text value = value_at(state, row, place);
            if (!tdb_same_value(value, entry->value)) {
                FIND(state, &tag_mismatch, row->line,
                     "the CONFIG tag has %.*s %.*s, but the code has %.*s", TDB_SHOWN(entry->name),
                     TDB_SHOWN(tdb_without_scope(entry->value)), TDB_SHOWN(value));
            }
        } else if (!tdb_is_about_bucket(entry->name)) {
            FIND(state, &tag_mismatch, row->line,
                 "the CONFIG tag has %.*s %.*s, which is none of the code's values",
                 TDB_SHOWN(entry->name), TDB_SHOWN(entry->value));
        }
    }
    for (size_t place = 0; place < row->value_count; place++) {
        const tdb_rocprim_parameter *parameter = tdb_parameter_at(state->signature, 0, place);
        if (parameter != NULL && (claimed >> place & 1) == 0 &&
            (parameter->fallback == NULL ||
             !tdb_same_value(row->values[place], tdb_text_of(parameter->fallback)))) {
            FIND(state, &tag_mismatch, row->line,
                 "the code has %s %.*s, which the CONFIG tag lacks", parameter->name,
                 TDB_SHOWN(row->values[place]));
        }
    }
}

static bool read_tag(const checker *state, tdb_text comment, const char *label, uint32_t line,
                     tdb_tag *tag) {
    tdb_tag_read(comment, label, tag);
    if (tag->closer == NULL) {
        FIND(state, &tag_mismatch, line, "the %.6s tag is %s", label,
             tag->is_present ? "not closed" : "missing");
    }
    return tag->closer != NULL;
}

static void check_row(const checker *state, const tdb_header_row *row) {
    tdb_tag tag;
    if (state->header->layout != 'D') {
        tdb_basis_read(row->comment, &tag);
        check_types(state, row, &tag, &basis_mismatch);
    } else if (read_tag(state, row->comment, "CONFIG:", row->line, &tag)) {
        check_types(state, row, &tag, &tag_mismatch);
        check_values(state, row, &tag);
    }
}

static void check_target_tag(const checker *state, const tdb_header_target *target) {
    tdb_tag tag;
    if (!read_tag(state, target->comment, "TARGET:", target->line, &tag)) {
        return;
    }
    for (const tdb_config_setting *entry = tag.entries; entry < tag.entries + tag.count; entry++) {
        for (tdb_target_part part = 0; part < TDB_TARGET_PART_COUNT; part++) {
            if (tdb_text_is(entry->name, tdb_target_part_name(part)) &&
                !tdb_same_value(entry->value, target->name.parts[part])) {
                FIND(state, &tag_mismatch, target->line,
                     "the TARGET tag has %.*s %.*s, but the code has %.*s", TDB_SHOWN(entry->name),
                     TDB_SHOWN(entry->value), TDB_SHOWN(target->name.parts[part]));
            }
        }
    }
}

static bool is_defined(const tdb_header *header, const tdb_target_name *name) {
    for (size_t position = 0; position < tdb_header_target_count(header); position++) {
        const tdb_header_target *target = tdb_header_target_at(header, position);
        if (target->source.length > 0 && tdb_same_target(&target->name, name)) {
            return true;
        }
    }
    return false;
}

static void check_target(const checker *state, const tdb_header_target *target) {
    const bool forwards = target->forward.source.length > 0;
    const tdb_target_name *needed = forwards ? &target->forward : &target->name;
    if (!is_defined(state->header, needed)) {
        FIND(state, &undefined_target, target->line,
             "target %.*s/%.*s has no function, so the header does not compile",
             TDB_SHOWN(needed->parts[TDB_TARGET_ARCH]), TDB_SHOWN(needed->parts[TDB_TARGET_GPU]));
    }
    if (target->order == TDB_NOT_LISTED && !tdb_target_is_unknown(&target->name)) {
        FIND(state, &unlisted_target, target->line,
             "target %.*s/%.*s is not in the list of targets, so no GPU is matched to it",
             TDB_SHOWN(target->name.parts[TDB_TARGET_ARCH]),
             TDB_SHOWN(target->name.parts[TDB_TARGET_GPU]));
    }
    if (state->header->layout == 'D' && target->source.length > 0) {
        check_target_tag(state, target);
    }
}

void tdb_check_header(const tdb_header *header, const char *path, tdb_findings *findings) {
    const checker state = {header, tdb_signature_of(tdb_problem_operation_name(&header->problem)),
                           path, findings};
    for (size_t position = 0; header->layout != 'B' && position < tdb_header_target_count(header);
         position++) {
        check_target(&state, tdb_header_target_at(header, position));
    }
    for (size_t position = 0; position < tdb_header_row_count(header); position++) {
        check_row(&state, tdb_header_row_at(header, position));
    }
}
