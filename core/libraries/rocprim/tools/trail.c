/* The words of rocPRIM's steps and answers. */
#include "libraries/rocprim/tools/trail.h"

#include <inttypes.h>

#include "libraries/rocprim/lookup/steps.h"
#include "libraries/rocprim/tools/buckets.h"
#include "libraries/sentence.h"

static void describe_device(const tdb_step *step, tdb_buffer *text) {
    const tdb_seen_device_step seen = TDB_STEP_DETAILS(tdb_seen_device_step, step);
    const tdb_text generation =
        seen.generation.length > 0 ? seen.generation : tdb_text_of(TDB_UNKNOWN_TARGET);
    tdb_buffer_format(text, "rocPRIM sees generation %.*s, arch %s and GPU %s",
                      TDB_SHOWN(generation), seen.arch, seen.gpu[0] != '\0' ? seen.gpu : "generic");
    if (seen.gpu[0] == '\0') {
        tdb_buffer_add_string(text, seen.has_product ? ", as it does not know this product's name"
                                                     : ", as no product is given; --gpu names one");
    }
    tdb_buffer_add_letter(text, '.');
}

static void describe_candidate(const tdb_step *step, tdb_buffer *text) {
    const tdb_target_step target = TDB_STEP_DETAILS(tdb_target_step, step);
    const tdb_table_info *table = target.table;
    const bool has_arch = tdb_same(table->arch, target.arch);
    const char *reason = has_arch ? "has this arch" : "has this generation";
    if (tdb_same(table->product, target.gpu) && (table->product[0] != '\0' || !has_arch)) {
        reason = table->product[0] != '\0' ? "is for this GPU"
                                           : "names no GPU, and so captures every generic one";
    }
    tdb_buffer_format(text, "%s %s%s.", table->name, reason,
                      target.takes_over ? ", and takes over, as it is listed later" : "");
}

static void describe_forwarded(const tdb_step *step, tdb_buffer *text) {
    const tdb_forwarded_step forwarded = TDB_STEP_DETAILS(tdb_forwarded_step, step);
    tdb_buffer_format(text, "%s forwards to %s.", forwarded.from, forwarded.to);
}

static void describe_no_rows(const tdb_step *step, tdb_buffer *text) {
    const tdb_no_rows_step missing = TDB_STEP_DETAILS(tdb_no_rows_step, step);
    tdb_buffer_format(text,
                      "%s has no rows for %s. An arch that rocPRIM knows never gets another's "
                      "rows, nor those of `unknown`.",
                      missing.algorithm, missing.arch);
}

static void describe_row(const tdb_step *step, tdb_buffer *text) {
    const tdb_bucket_step found = TDB_STEP_DETAILS(tdb_bucket_step, step);
    const tdb_table *table = found.table;
    const tdb_bucket_row row = tdb_bucket_row_at(table, found.row);
    tdb_problem measured;
    tdb_problem_init(&measured, TDB_PRIMITIVE, TDB_TYPE_UNSET);
    tdb_bucket_represent(&row.bucket, (tdb_arity)tdb_target_facts_of(table).arity, &measured);
    tdb_buffer_format(text, "%s has a row for ", table->info.name);
    tdb_describe_bucket(&row.bucket, text);
    tdb_buffer_add_string(text, ", which ");
    tdb_write_problem_types(&measured, text);
    tdb_buffer_add_string(text, " stands for in tuning");
    if (row.line != 0) {
        tdb_buffer_format(text, " (%s:%" PRIu32 ")", table->info.origin, row.line);
    }
    tdb_buffer_add_letter(text, '.');
}

static void describe_filled(const tdb_step *step, tdb_buffer *text) {
    const char *config = tdb_step_subject(step);
    const char *comma = strrchr(config, ',');
    tdb_buffer_format(text, "The row is older than its last parameter, and takes the default: %s.",
                      comma != NULL ? comma + 1 : config);
}

static void describe_formula(const tdb_step *step, tdb_buffer *text) {
    const tdb_formula_step formula = TDB_STEP_DETAILS(tdb_formula_step, step);
    tdb_buffer_format(text,
                      "For %u byte%s, the default formula gives %u item%s a thread, as 16 / "
                      "ceil(%u / %u) and at least 1, in blocks of %u.",
                      TDB_COUNTED(formula.item_bytes), TDB_COUNTED(formula.items_per_thread),
                      formula.item_bytes, formula.step_bytes, formula.block_size);
}

static void describe_too_large(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(text,
                      "Items of %u bytes do not compile: 64 of them exceed the 32,768 bytes of LDS "
                      "that the default formula allows.",
                      TDB_STEP_DETAILS(tdb_formula_step, step).item_bytes);
}

#define NO_RELEASE                                                                                 \
    "config_types.hpp is not among the sources, so the archs that the newest release "

static const tdb_step_wording wordings[TDB_ROCPRIM_STEP_COUNT] = {
    [TDB_ROCPRIM_NEWEST] = {"assumption", NO_RELEASE "knows are assumed.", NULL},
    [TDB_ROCPRIM_NEWEST_OF_LAYOUT] = {"assumption",
                                      NO_RELEASE "of this layout, ROCm 7.2.4, knows are assumed.",
                                      NULL},
    [TDB_ROCPRIM_RESPELLED] =
        {"defect",
         "rocPRIM compares a device's arch letter for letter, up to the first colon, so this "
         "spelling is unknown to it. A real one reports {}: give that.",
         NULL},
    [TDB_ROCPRIM_UNKNOWN_ARCH] =
        {"device", "This release of rocPRIM does not know {}, and takes it for the arch `unknown`.",
         NULL},
    [TDB_ROCPRIM_DEVICE] = {"device", NULL, describe_device},
    [TDB_ROCPRIM_CANDIDATE] = {"table", NULL, describe_candidate},
    [TDB_ROCPRIM_NO_TARGET] = {"table", "No target has this GPU, arch or generation.", NULL},
    [TDB_ROCPRIM_FORWARDED] = {"table", NULL, describe_forwarded},
    [TDB_ROCPRIM_NO_ROWS] = {"table", NULL, describe_no_rows},
    [TDB_ROCPRIM_ONE_TYPE] = {"assumption", "The second type plays no part in {}'s rows.", NULL},
    [TDB_ROCPRIM_BUCKET] = {"table", NULL, describe_row},
    [TDB_ROCPRIM_NO_BUCKET] = {"table",
                               "{} has no row for this type, and no other target is tried.", NULL},
    [TDB_ROCPRIM_FILLED] = {"assumption", NULL, describe_filled},
    [TDB_ROCPRIM_FORMULA] = {"default", NULL, describe_formula},
    [TDB_ROCPRIM_TOO_LARGE] = {"abort", NULL, describe_too_large},
    [TDB_ROCPRIM_OTHER_FORMULA] =
        {"default", "{} has a default formula of its own, which tunedb does not model.", NULL},
};

const char *tdb_rocprim_describe_step(const tdb_step *step, tdb_buffer *text) {
    return tdb_word_step(&wordings[step->code], step, text);
}

void tdb_rocprim_describe_answer(const tdb_answer *answer, tdb_buffer *text) {
    if (answer->match == TDB_MATCH_NONE) {
        tdb_buffer_add_string(text, "rocPRIM would not compile for this type.");
    } else if (answer->table == NULL) {
        tdb_buffer_add_string(
            text, "rocPRIM has no tuned row for this, and would use its default formula.");
    } else {
        tdb_buffer_format(text, "rocPRIM would use row %" PRId64 " of %s%s.", answer->pick_index,
                          answer->table->name, answer->borrowed ? ", a borrowed table" : "");
    }
}
