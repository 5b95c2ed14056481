/* Gathers a problem's candidates from the database, the library or the kernel. */
#include "search/candidates.h"

#include "analysis/inquiry.h"
#include "backends/backend.h"
#include "job/spelling.h"
#include "libraries/best/lookup/best.h"
#include "libraries/database.h"

const char *tdb_excluded_by(const tdb_job *job, const char *config) {
    if (job->split_k) {
        return NULL;
    }
    tdb_config_view view;
    tdb_describe_config(&job->library->explaining, NULL, config, &view);
    return view.tiling.split > 1 ? "no-splitk" : NULL;
}

static tdb_query query_for(const tdb_job *job, size_t problem) {
    return (tdb_query){.device = &job->provenance.device,
                       .problem = tdb_job_problem(job, problem),
                       .library = job->library->name,
                       .kernel = job->provenance.kernel};
}

/* Leaves `spelled` empty for a config that the kernel no longer has, or that no row can hold. */
static void spell(const tdb_job *job, const char *config, char spelled[TDB_CONFIG_SIZE]) {
    tdb_buffer text = {0};
    tdb_adopt_config(job, tdb_text_of(config), config[0] != '\0' ? "in the database" : NULL, &text);
    const bool writable = tdb_debug_check_config(tdb_buffer_text(&text), NULL) == TDB_OK;
    tdb_text_copy(writable ? tdb_buffer_text(&text) : tdb_text_of(""), spelled, TDB_CONFIG_SIZE);
    tdb_buffer_free(&text);
}

static tdb_status take_list(const tdb_job *job, const tdb_inquiry *inquiry, tdb_arena *arena,
                            tdb_space *list) {
    const tdb_answer *answer = &inquiry->answer;
    tdb_error *error = job->run->error;
    const char **in_order = TDB_NEW(arena, const char *, answer->candidate_count + 1);
    TDB_TRY(in_order != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (size_t rank = 0; rank < answer->candidate_count; rank++) {
        const tdb_assessment *assessment = &inquiry->assessments[rank];
        if (assessment->sweep >= 0) {
            in_order[assessment->sweep] = answer->candidates[rank].config;
        } else {
            TDB_TRY(tdb_tally_add(&list->removed,
                                  assessment->rule ? assessment->rule : "not-worth-timing", 1,
                                  error));
        }
    }
    for (; *in_order != NULL && (job->top == 0 || list->configs.count < job->top); in_order++) {
        char config[TDB_CONFIG_SIZE];
        spell(job, *in_order, config);
        const char *rule = config[0] != '\0' ? tdb_excluded_by(job, config) : "outdated";
        TDB_TRY(rule != NULL ? tdb_tally_add(&list->removed, rule, 1, error)
                             : tdb_space_add(list, tdb_text_of(config), error));
    }
    return TDB_OK;
}

static tdb_status ask_database(const tdb_job *job, size_t problem, tdb_arena *arena,
                               tdb_advice *advice) {
    tdb_error *error = job->run->error;
    tdb_query query = query_for(job, problem);
    tdb_inquiry inquiry;
    TDB_TRY(tdb_inquiry_init(&inquiry, job->db, arena, error));
    TDB_TRY(tdb_inquiry_ask(&inquiry, &query, TDB_OWN_ORDER, error));
    /* A suggestion has only as many candidates as are asked for. */
    if (inquiry.answer.suggestion && job->top != 0) {
        query.top = job->split_k ? job->top : TDB_MAX_POOL;
        TDB_TRY(tdb_inquiry_ask(&inquiry, &query, TDB_OWN_ORDER, error));
    }
    TDB_TRY(tdb_inquiry_assess(&inquiry, error));
    if (inquiry.answer.pick[0] != '\0') {
        spell(job, inquiry.answer.pick, advice->pick);
    }
    advice->has_table = inquiry.answer.table != NULL;
    return take_list(job, &inquiry, arena, &advice->list);
}

tdb_status tdb_ask_advice(const tdb_job *job, size_t problem, tdb_advice *advice) {
    if (job->backend->times_library) {
        tdb_text_copy(tdb_text_of(TDB_OWN_PICK), advice->pick, sizeof advice->pick);
        return TDB_OK;
    }
    tdb_arena arena = {0};
    const bool has_tables = job->db != NULL && tdb_db_library(job->db, job->library->name) != NULL;
    const tdb_status status = has_tables ? ask_database(job, problem, &arena, advice) : TDB_OK;
    tdb_arena_free(&arena);
    const char *brought = TDB_ITEMS(tdb_record, job->problems)[problem].config;
    if (brought != NULL && job->kernel == NULL && tdb_job_owns_config(job, brought)) {
        spell(job, brought, advice->pick);
    } else if (advice->pick[0] == '\0' && job->kernel != NULL && job->configs.count == 0) {
        /* With no values given, this is the default config. */
        spell(job, "", advice->pick);
    }
    return status;
}

bool tdb_library_enumerates(const tdb_job *job) {
    return job->library->tuning.enumerate != NULL && job->kernel == NULL &&
           job->backend->list == NULL;
}

tdb_status tdb_ask_library(const tdb_job *job, size_t problem, int phase, const char *best,
                           tdb_space *space) {
    const tdb_query query = query_for(job, problem);
    const tdb_space_request request = {&query, job->space, job->split_k, phase, best};
    return job->library->tuning.enumerate(&request, space, job->run->error);
}

static tdb_status enumerate(const tdb_job *job, const tdb_problem *problem, tdb_space *space) {
    if (job->backend->list != NULL) {
        return job->backend->list(job, problem, space);
    }
    if (job->kernel == NULL) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                        "nothing says which configs to time. List them with --configs FILE, "
                        "describe them with --kernel FILE, or give a table with --db");
    }
    tdb_instance instance;
    tdb_instance_init(&instance, job->kernel, &job->provenance.device, problem);
    return tdb_instance_enumerate(&instance, space, job->run->error);
}

tdb_status tdb_whole_space(const tdb_job *job, size_t problem, tdb_space *space) {
    tdb_error *error = job->run->error;
    tdb_space all = {0};
    tdb_status status = enumerate(job, tdb_job_problem(job, problem), &all);
    status = status == TDB_OK ? tdb_tally_merge(&space->removed, &all.removed, error) : status;
    for (uint32_t number = 0; status == TDB_OK && number < all.configs.count; number++) {
        const tdb_text config = tdb_names_at(&all.configs, number);
        const char *rule = tdb_excluded_by(job, config.start);
        status = rule != NULL ? tdb_tally_add(&space->removed, rule, 1, error)
                              : tdb_space_add(space, config, error);
    }
    tdb_space_free(&all);
    return status;
}
