#include "libraries/rocprim/tools/trail.h"

#include <inttypes.h>

#include "libraries/rocprim/lookup/steps.h"
#include "libraries/rocprim/tools/buckets.h"
#include "libraries/sentence.h"

static void describe_newest(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(
        text, "config_types.hpp is not among the sources, so the archs that %s knows are assumed.",
        step->numbers[0] ? "the newest release" : "the newest release of this layout, ROCm 7.2.4,");
}

static void describe_device(const tdb_step *step, tdb_buffer *text) {
    const tdb_text generation = step->numbers[0] > 0
                                    ? (tdb_text){step->words[0], (size_t)step->numbers[0]}
                                    : tdb_text_of(TDB_UNKNOWN_TARGET);
    const char *gpu = step->words[2];
    tdb_buffer_format(text, "rocPRIM sees generation %.*s, arch %s and GPU %s",
                      TDB_SHOWN(generation), step->words[1], gpu[0] != '\0' ? gpu : "generic");
    if (gpu[0] == '\0') {
        tdb_buffer_add_string(text, step->numbers[1] ? ", as it does not know this product's name"
                                                     : ", as no product is given; --gpu names one");
    }
    tdb_buffer_add_letter(text, '.');
}

static void describe_candidate(const tdb_step *step, tdb_buffer *text) {
    const tdb_table_info *table = &((const tdb_table *)step->source)->info;
    const bool has_arch = tdb_same(table->arch, step->words[0]);
    const char *reason = has_arch ? "has this arch" : "has this generation";
    if (tdb_same(table->product, step->words[1]) && (table->product[0] != '\0' || !has_arch)) {
        reason = table->product[0] != '\0' ? "is for this GPU"
                                           : "names no GPU, and so captures every generic one";
    }
    tdb_buffer_format(text, "%s %s%s.", table->name, reason,
                      step->numbers[0] ? ", and takes over, as it is listed later" : "");
}

static void describe_row(const tdb_step *step, tdb_buffer *text) {
    const tdb_table *table = step->source;
    const tdb_bucket_row row = tdb_bucket_row_at(table, (uint32_t)step->numbers[0]);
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
    const char *comma = strrchr(step->words[0], ',');
    tdb_buffer_format(text, "The row is older than its last parameter, and takes the default: %s.",
                      comma != NULL ? comma + 1 : step->words[0]);
}

static const tdb_step_wording wordings[TDB_ROCPRIM_STEP_COUNT] = {
    [TDB_ROCPRIM_NEWEST] = {"assumption", NULL, describe_newest},
    [TDB_ROCPRIM_RESPELLED] =
        {"defect",
         "rocPRIM compares a device's arch letter for letter, up to the first colon, so this "
         "spelling is unknown to it. A real one reports {w0}: give that.",
         NULL},
    [TDB_ROCPRIM_UNKNOWN_ARCH] =
        {"device",
         "This release of rocPRIM does not know {w0}, and takes it for the arch `unknown`.", NULL},
    [TDB_ROCPRIM_DEVICE] = {"device", NULL, describe_device},
    [TDB_ROCPRIM_CANDIDATE] = {"table", NULL, describe_candidate},
    [TDB_ROCPRIM_NO_TARGET] = {"table", "No target has this GPU, arch or generation.", NULL},
    [TDB_ROCPRIM_FORWARDED] = {"table", "{w0} forwards to {w1}.", NULL},
    [TDB_ROCPRIM_NO_ROWS] = {"table",
                             "{w1} has no rows for {w0}. An arch that rocPRIM knows never gets "
                             "another's rows, nor those of `unknown`.",
                             NULL},
    [TDB_ROCPRIM_ONE_TYPE] = {"assumption", "The second type plays no part in {w0}'s rows.", NULL},
    [TDB_ROCPRIM_BUCKET] = {"table", NULL, describe_row},
    [TDB_ROCPRIM_NO_BUCKET] = {"table",
                               "{w0} has no row for this type, and no other target is tried.",
                               NULL},
    [TDB_ROCPRIM_FILLED] = {"assumption", NULL, describe_filled},
    [TDB_ROCPRIM_FORMULA] = {"default",
                             "For {n0} byte{s0}, the default formula gives {n2} item{s2} a thread, "
                             "as 16 / ceil({n0} / {n3}) and at least 1, in blocks of {n1}.",
                             NULL},
    [TDB_ROCPRIM_TOO_LARGE] = {"abort",
                               "Items of {n0} bytes do not compile: 64 of them exceed the 32,768 "
                               "bytes of LDS that the default formula allows.",
                               NULL},
    [TDB_ROCPRIM_OTHER_FORMULA] =
        {"default", "{w0} has a default formula of its own, which tunedb does not model.", NULL},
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
