/* Words devices, problems and answers for all reports. */
#include "commands/describe.h"

#include <inttypes.h>

#include "libraries/best/lookup/measured.h"
#include "model/problem.h"
#include "support/json.h"
#include "workloads/short_form.h"

void tdb_describe_device(const tdb_device *device, tdb_buffer *text) {
    tdb_buffer_add_string(text, device->arch);
    if (device->cus != 0) {
        tdb_buffer_format(text, " (%s%s%" PRIu32 " CU%s)", device->product,
                          device->product[0] != '\0' ? ", " : "", device->cus,
                          tdb_plural(device->cus));
    } else if (device->product[0] != '\0') {
        tdb_buffer_format(text, " (%s)", device->product);
    }
}

void tdb_describe_device_json(const char *arch, uint32_t cus, const char *product,
                              tdb_buffer *out) {
    tdb_json_string(out, "arch", arch);
    tdb_json_optional_integer(out, "cus", cus, cus != 0);
    tdb_json_optional_string(out, "product", product);
}

void tdb_describe_problem_json(const char *key, const tdb_problem *problem, tdb_buffer *out) {
    tdb_buffer text = {0};
    tdb_short_form_write(problem, &text);
    tdb_json_string(out, key, tdb_buffer_string(&text));
    out->failed |= text.failed;
    tdb_buffer_free(&text);
}

void tdb_describe_question_json(const char *key, const tdb_question *question, tdb_buffer *out) {
    if (question == NULL) {
        tdb_json_null(out, key);
        return;
    }
    tdb_json_begin_object(out, key);
    tdb_describe_device_json(question->device.arch, question->device.cus, question->device.product,
                             out);
    tdb_describe_problem_json("problem", &question->problem, out);
    tdb_json_end_object(out);
}

static void describe_suggestion(const tdb_answer *answer, tdb_buffer *text) {
    if (answer->match == TDB_MATCH_NONE) {
        tdb_buffer_add_string(text, "tunedb has no config to suggest for this problem.");
        return;
    }
    const char *basis = answer->match == TDB_MATCH_PREDICTED ? "by prediction from" : "from";
    if (answer->match == TDB_MATCH_EXACT && tdb_same(answer->policy, "best") &&
        answer->candidates[0].tflops > 0) {
        basis = "the measured winner in";
    }
    tdb_buffer_format(text, "tunedb suggests entry %" PRId64 ", %s %s%s.", answer->pick_index,
                      basis, answer->table->name, answer->borrowed ? ", a borrowed table" : "");
}

static void describe_choice(const tdb_inquiry *inquiry, tdb_buffer *text) {
    const tdb_answer *answer = &inquiry->answer;
    const char *title = inquiry->tools->title;
    const tdb_explaining_tools *explaining = &inquiry->tools->explaining;
    if (explaining->describe_sweep != NULL &&
        explaining->describe_sweep(&inquiry->query, answer, text)) {
        return;
    }
    if (inquiry->reply != NULL && answer->match != TDB_MATCH_UNDETERMINED) {
        tdb_buffer_format(text, "The installed %s was asked, and %s.",
                          tdb_inquiry_installable(inquiry)->title,
                          answer->match == TDB_MATCH_NONE ? "has no kernel" : "gave this pick");
    } else if (inquiry->tools->explaining.describe_answer != NULL) {
        inquiry->tools->explaining.describe_answer(answer, text);
    } else if (answer->suggestion) {
        describe_suggestion(answer, text);
    } else if (answer->match == TDB_MATCH_NONE) {
        tdb_buffer_format(text, "%s has no config for this problem, and would fail.", title);
    } else if (answer->match == TDB_MATCH_UNDETERMINED) {
        tdb_buffer_format(
            text, "What %s would pick depends on something that tunedb does not model.", title);
    } else if (answer->match == TDB_MATCH_DEFAULT) {
        tdb_buffer_format(text, "Untuned, %s would use its built-in default.", title);
    } else if (answer->table == NULL) {
        tdb_buffer_format(text, "%s would use the config that the problem brings.", title);
    } else {
        tdb_buffer_format(text, "Untuned, %s would pick entry %" PRId64 " of %s%s.", title,
                          answer->pick_index, answer->table->name,
                          answer->borrowed ? ", a borrowed table" : "");
    }
}

void tdb_describe_answer(const tdb_inquiry *inquiry, tdb_buffer *text) {
    describe_choice(inquiry, text);
    if (inquiry->copy != NULL) {
        tdb_buffer_add_string(text, " But the table ");
        tdb_describe_copy(inquiry->copy, text);
        tdb_buffer_add_letter(text, '.');
    }
}

double tdb_padding_percent(const tdb_problem *problem, int64_t padding) {
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    return 100 * (double)padding / ((double)padding + (double)(shape.m * shape.n * shape.k));
}

void tdb_describe_variant_json(const tdb_table_info *table, tdb_buffer *out) {
    const char *name = tdb_tools_find(table->library)->explaining.variant_name;
    const bool is_kernel = name == NULL || tdb_table_is_measured(tdb_table_of(table));
    tdb_json_optional_string(out, "variant", table->variant);
    if (table->variant[0] != '\0') {
        tdb_json_string(out, is_kernel ? "kernel" : name, table->variant);
    }
}
