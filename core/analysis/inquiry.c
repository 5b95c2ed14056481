/* Puts a problem into its library's order, asks it, and reads the answer's configs and trail. */
#include "analysis/inquiry.h"

#include "libraries/best/lookup/measured.h"
#include "libraries/database.h"
#include "model/answer.h"
#include "workloads/device_names.h"
#include "workloads/short_form.h"

enum {
    STEPS_BESIDES_CANDIDATES = 256,
    MOST_FROM_SEVERAL_TABLES = 1024,
};

tdb_status tdb_inquiry_init(tdb_inquiry *inquiry, const tdb_db *db, tdb_arena *arena,
                            tdb_error *error) {
    size_t longest = TDB_MAX_POOL + MOST_FROM_SEVERAL_TABLES;
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const size_t length = tdb_table_at(db, position)->config_count;
        longest = length > longest ? length : longest;
    }
    const size_t step_capacity = longest + STEPS_BESIDES_CANDIDATES;
    *inquiry = (tdb_inquiry){
        .db = db,
        .answer = {.candidates = TDB_NEW(arena, tdb_candidate, longest),
                   .candidate_capacity = longest,
                   .steps = TDB_NEW(arena, tdb_step, step_capacity),
                   .step_capacity = step_capacity},
        .assessments = TDB_NEW(arena, tdb_assessment, longest),
    };
    return inquiry->answer.candidates && inquiry->answer.steps && inquiry->assessments
               ? TDB_OK
               : TDB_FAIL_MEMORY(error);
}

static const char *find_owner(tdb_operation operation) {
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        if ((tools->own_operations & TDB_OPERATION_BIT(operation)) != 0) {
            return tools->name;
        }
    }
    return NULL;
}

void tdb_prefer_library(const tdb_db *db, const char *library, tdb_query *query) {
    if (query->library != NULL || query->kernel != NULL) {
        return;
    }
    library = library != NULL ? library : find_owner(query->problem->operation);
    if (library != NULL && tdb_db_library(db, library) != NULL) {
        query->library = library;
    }
}

tdb_query tdb_query_of_record(const tdb_db *db, tdb_query query, const tdb_record *record) {
    query.problem = &record->problem;
    query.caller = query.caller != NULL ? query.caller : record->caller;
    query.config = record->config != NULL ? record->config : query.config;
    query.sweep.for_migraphx |= record->is_of_migraphx;
    tdb_prefer_library(db, record->library, &query);
    return query;
}

const tdb_policy_info *tdb_inquiry_policy(const tdb_inquiry *inquiry) {
    const tdb_policy_info *policy = inquiry->tools->policies;
    while (policy->name != NULL && !tdb_same(policy->name, inquiry->answer.policy)) {
        policy++;
    }
    return policy;
}

const tdb_installable *tdb_inquiry_installable(const tdb_inquiry *inquiry) {
    const tdb_installable *kind = tdb_installable_find(inquiry->answer.policy);
    return kind != NULL && inquiry->problem.operation == TDB_GEMM &&
                   tdb_same(kind->library, inquiry->answer.library)
               ? kind
               : NULL;
}

static bool can_be_settled(const tdb_inquiry *inquiry) {
    return inquiry->answer.match == TDB_MATCH_UNDETERMINED &&
           inquiry->answer.route != TDB_ROUTE_OVERRIDE && tdb_inquiry_installable(inquiry) != NULL;
}

tdb_status tdb_inquiry_refer(const tdb_inquiry *inquiry, tdb_consultation *consultation,
                             tdb_error *error) {
    uint32_t number = 0;
    return can_be_settled(inquiry)
               ? tdb_consultation_add(consultation, tdb_inquiry_installable(inquiry),
                                      &inquiry->query, &number, error)
               : TDB_OK;
}

/* Names repeat, so the index counts too where both sides have one. */
static bool is_entry(const tdb_inquiry *inquiry, const tdb_candidate *entry,
                     tdb_replied_solution solution) {
    int64_t number = solution.index;
    if (solution.has_index) {
        tdb_number_candidate(&inquiry->tools->explaining, &inquiry->query, entry, &number);
    }
    return number == solution.index && tdb_text_is(solution.name, entry->config);
}

/* Gives the answer the table and position of the library's pick, where the sources have it. */
static void locate_pick(tdb_inquiry *inquiry, tdb_replied_solution solution) {
    tdb_answer *answer = &inquiry->answer;
    const tdb_installable *kind = tdb_inquiry_installable(inquiry);
    for (size_t position = 0; position < tdb_table_count(inquiry->db); position++) {
        const tdb_table_info *table = tdb_table_at(inquiry->db, position);
        const bool serves =
            tdb_is_table_of(kind, table) && tdb_same(table->arch, inquiry->query.device->arch);
        for (uint32_t index = 0; serves && index < table->config_count; index++) {
            const tdb_candidate entry = {tdb_table_config(tdb_table_of(table), index), index,
                                         .table = table};
            if (is_entry(inquiry, &entry, solution)) {
                answer->table = table;
                answer->pick_index = index;
                return;
            }
        }
    }
}

/* A crash or a refusal leaves the answer undetermined, and shows in the trail. */
static tdb_status settle(tdb_inquiry *inquiry, tdb_error *error) {
    uint32_t number = 0;
    TDB_TRY(tdb_consultation_add(inquiry->consultation, tdb_inquiry_installable(inquiry),
                                 &inquiry->query, &number, error));
    inquiry->reply = tdb_consultation_reply(inquiry->consultation, number);
    tdb_answer *answer = &inquiry->answer;
    if (inquiry->reply == NULL || inquiry->reply->kind > TDB_REPLY_NONE) {
        return TDB_OK;
    }
    tdb_text cells = inquiry->reply->cells;
    const tdb_replied_solution first = tdb_take_solution(&cells);
    answer->match = tdb_reply_has_solutions(*inquiry->reply) ? TDB_MATCH_ASKED : TDB_MATCH_NONE;
    answer->table = NULL;
    answer->pick_index = -1;
    answer->row = (tdb_table_row){.index = -1};
    tdb_text_copy(first.name, answer->pick, sizeof answer->pick);
    answer->has_solution_index = first.has_index;
    answer->solution_index = first.index;
    if (answer->match == TDB_MATCH_ASKED) {
        locate_pick(inquiry, first);
    }
    return TDB_OK;
}

static void adopt_problem(tdb_inquiry *inquiry, tdb_matrix_order order) {
    const tdb_loaded_library *loaded = tdb_db_choose_library(inquiry->db, &inquiry->query);
    const bool is_column_major = loaded != NULL && loaded->library->is_column_major;
    inquiry->problem = *inquiry->query.problem;
    inquiry->query.problem = &inquiry->problem;
    inquiry->query.library = loaded != NULL ? loaded->library->name : inquiry->query.library;
    inquiry->is_converted = tdb_problem_reorder(&inquiry->problem, order,
                                                is_column_major ? TDB_COLUMN_MAJOR : TDB_ROW_MAJOR);
}

static bool ignores_options(const tdb_inquiry *inquiry) {
    const tdb_table_info *table = inquiry->answer.table;
    return !tdb_db_library(inquiry->db, inquiry->answer.library)->library->depends_on_options &&
           tdb_problem_has_options(&inquiry->problem) &&
           (table == NULL || !tdb_table_has_options(tdb_table_of(table)));
}

static tdb_status check_device(const tdb_inquiry *inquiry, tdb_error *error) {
    const tdb_device *device = inquiry->query.device;
    if (device == NULL || tdb_has_arch(device)) {
        return TDB_OK;
    }
    const tdb_loaded_library *loaded = tdb_db_choose_library(inquiry->db, &inquiry->query);
    return loaded != NULL && loaded->library->goes_by_name ? TDB_OK
                                                           : tdb_require_arch(device, error);
}

tdb_status tdb_inquiry_ask(tdb_inquiry *inquiry, const tdb_query *query, tdb_matrix_order order,
                           tdb_error *error) {
    inquiry->query = *query;
    adopt_problem(inquiry, order);
    TDB_TRY(check_device(inquiry, error));
    TDB_TRY(tdb_pick(inquiry->db, &inquiry->query, &inquiry->answer, error));
    inquiry->answer.step_count =
        tdb_smaller(inquiry->answer.step_count, inquiry->answer.step_capacity);
    inquiry->tools = tdb_tools_find(inquiry->answer.library);
    inquiry->ignores_options = ignores_options(inquiry);
    inquiry->reply = NULL;
    if (inquiry->copies != NULL) {
        const tdb_answer *answer = &inquiry->answer;
        const bool uses_table = !answer->is_pending && answer->match > TDB_MATCH_NONE &&
                                answer->match < TDB_MATCH_DEFAULT;
        TDB_TRY(tdb_find_original(inquiry->copies, inquiry->db, uses_table ? answer->table : NULL,
                                  &inquiry->copy, error));
    }
    tdb_remark_on_device(&inquiry->remarks, inquiry->db, query->device, &inquiry->answer);
    return inquiry->consultation != NULL && can_be_settled(inquiry) ? settle(inquiry, error)
                                                                    : TDB_OK;
}

static void view_config(const tdb_inquiry *inquiry, const tdb_candidate *candidate,
                        tdb_config_view *view) {
    view->field_count = 0;
    view->tiling = (tdb_tiling){0};
    view->label[0] = '\0';
    if (candidate->config[0] == '\0') {
        return;
    }
    const bool needs_table = inquiry->tools->explaining.describe_entry != NULL;
    if (needs_table && candidate->table == NULL) {
        return;
    }
    if (needs_table) {
        inquiry->tools->explaining.describe_entry(candidate->table, candidate->index, view);
    } else {
        tdb_describe_config(&inquiry->tools->explaining, &inquiry->query, candidate->config, view);
    }
}

void tdb_inquiry_view_pick(const tdb_inquiry *inquiry, tdb_config_view *view) {
    const tdb_answer *answer = &inquiry->answer;
    view_config(
        inquiry,
        &(tdb_candidate){answer->pick, (uint32_t)answer->pick_index, .table = answer->table}, view);
}

void tdb_inquiry_view_candidate(const tdb_inquiry *inquiry, size_t position,
                                tdb_config_view *view) {
    view_config(inquiry, &inquiry->answer.candidates[position], view);
}

int64_t tdb_inquiry_padding(const tdb_inquiry *inquiry) {
    tdb_config_view view;
    tdb_inquiry_view_pick(inquiry, &view);
    return tdb_tiling_padding(view.tiling, tdb_problem_shape(&inquiry->problem, 0));
}

tdb_status tdb_inquiry_assess(tdb_inquiry *inquiry, tdb_error *error) {
    const tdb_answer *answer = &inquiry->answer;
    if (!answer->suggestion && inquiry->tools->explaining.assess != NULL) {
        return inquiry->tools->explaining.assess(&inquiry->query, answer, inquiry->assessments,
                                                 error);
    }
    const tdb_gemm_shape shape = tdb_problem_shape(inquiry->query.problem, 0);
    for (size_t rank = 0; rank < answer->candidate_count; rank++) {
        tdb_config_view view;
        tdb_inquiry_view_candidate(inquiry, rank, &view);
        inquiry->assessments[rank] = (tdb_assessment){
            .padding = tdb_tiling_padding(view.tiling, shape),
            .remark = answer->match == TDB_MATCH_UNDETERMINED ? "only a fallback" : NULL,
            .sweep = (int64_t)rank};
    }
    return TDB_OK;
}

size_t tdb_inquiry_step_count(const tdb_inquiry *inquiry) {
    return inquiry->answer.step_count + inquiry->is_converted + inquiry->ignores_options +
           tdb_device_remark_count(&inquiry->remarks) + (inquiry->reply != NULL);
}

const char *tdb_inquiry_step(const tdb_inquiry *inquiry, size_t position, tdb_buffer *text) {
    const size_t of_problem = (size_t)inquiry->is_converted + inquiry->ignores_options;
    const size_t own_count = of_problem + tdb_device_remark_count(&inquiry->remarks);
    const char *title = inquiry->tools->title;
    tdb_buffer_truncate(text, 0);
    if (position == own_count + inquiry->answer.step_count) {
        tdb_buffer_format(text, "Asked itself, on a stand-in for this GPU, %s replied with ",
                          tdb_inquiry_installable(inquiry)->title);
        tdb_describe_reply(*inquiry->reply, text);
        tdb_buffer_add_letter(text, '.');
        return "asked";
    }
    if (position >= own_count) {
        return inquiry->tools->explaining.describe_step(
            &inquiry->answer.steps[position - own_count], text);
    }
    if (position >= of_problem) {
        tdb_write_device_remark(&inquiry->remarks, position - of_problem, text);
        return "assumption";
    }
    if (position == 0 && inquiry->is_converted) {
        const bool by_columns =
            tdb_db_library(inquiry->db, inquiry->answer.library)->library->is_column_major;
        tdb_buffer_format(text,
                          "The line is %s-major, and was converted for %s to the same product in "
                          "%s-major order: m and n change places, as do A and B.",
                          by_columns ? "row" : "column", title, by_columns ? "column" : "row");
        return "converted";
    }
    tdb_buffer_format(text, "The tables of %s do not depend on", title);
    tdb_short_form_write_options(&inquiry->problem, text);
    tdb_buffer_add_string(text, ", which is left out.");
    return "assumption";
}

void tdb_inquiry_reason(const tdb_inquiry *inquiry, tdb_buffer *text) {
    for (size_t position = tdb_inquiry_step_count(inquiry); position > inquiry->is_converted;
         position--) {
        if (!tdb_same(tdb_inquiry_step(inquiry, position - 1, text), "assumption")) {
            return;
        }
    }
    tdb_buffer_truncate(text, 0);
    tdb_buffer_format(text, "%s has no table for this problem on %s.", inquiry->tools->title,
                      inquiry->query.device->arch);
}
