/* Checks an algorithm's tables against each other. */
#include "libraries/rocprim/tools/table_checks.h"

#include <inttypes.h>

#include "libraries/rocprim/tools/buckets.h"

enum {
    MOST_NAMED = 8
};

static const tdb_finding_kind missing_bucket = {
    "missing-bucket", TDB_SEVERITY_WARNING,
    "Tune these types on this target, and add their rows with `tunedb gen` and `tunedb export`.",
    true};
static const tdb_finding_kind shadowed_bucket = {
    "shadowed-bucket", TDB_SEVERITY_WARNING,
    "Remove one of the two rows. In layout B they do not compile together.", true};
static const tdb_finding_kind generic_target = {
    "generic-target", TDB_SEVERITY_WARNING,
    "Name the GPU that it was tuned on, as `tunedb gen --gpu` and upstream's --map-gfx do.", true};
static const tdb_finding_kind copied_rows = {
    "copied-rows", TDB_SEVERITY_NOTE,
    "If they were copied, they have never run on one of the two. Tune that one.", true};
static const tdb_finding_kind unknown_arch = {
    "unknown-arch", TDB_SEVERITY_ERROR,
    "Add the arch to config_types.hpp, or use the one of this header's release.", true};

typedef struct {
    const tdb_rocprim_index *index;
    const tdb_algorithm *algorithm;
    tdb_buffer problems; /* one for each of its buckets */
    tdb_buffer words;
    tdb_findings *findings;
} checker;

#define FIND(state, kind, table, line, ...)                                                        \
    tdb_findings_add((state)->findings, kind,                                                      \
                     tdb_findings_turn_to((state)->findings, &(table)->info), line, __VA_ARGS__)

/* Whether a message has room to name the next item of a list. If so, adds its separator. */
static bool names_next(checker *state, size_t *count) {
    if (*count == 0) {
        tdb_buffer_truncate(&state->words, 0);
    }
    tdb_buffer_add_string(&state->words, *count > 0 && *count < MOST_NAMED ? "; " : "");
    tdb_buffer_add_string(&state->words, *count == MOST_NAMED ? "; and more" : "");
    return ++*count <= MOST_NAMED;
}

/* Makes the latest finding one about this problem. */
static void pin(const checker *state, const tdb_table *table, const tdb_problem *problem) {
    tdb_question question = {.problem = *problem};
    if (tdb_device_init(&question.device, table->info.arch, table->info.product, 0, NULL) ==
        TDB_OK) {
        tdb_findings_pin(state->findings, &question);
    }
}

static void check_buckets(checker *state, const tdb_target_table *target) {
    const tdb_table *table = target->table;
    const tdb_problem *first = NULL;
    size_t missing = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_problem, state->problems); position++) {
        const tdb_problem *problem = &TDB_ITEMS(tdb_problem, state->problems)[position];
        if (tdb_find_bucket(table, problem) == table->info.config_count &&
            names_next(state, &missing)) {
            tdb_write_problem_types(problem, &state->words);
            first = first != NULL ? first : problem;
        }
    }
    if (first != NULL) {
        FIND(state, &missing_bucket, table, target->facts.line,
             "%s lacks %zu bucket%s, and gives the default formula for %s", table->info.name,
             missing, tdb_plural(missing), tdb_buffer_string(&state->words));
        pin(state, table, first);
    }
}

static void check_shadows(checker *state, const tdb_target_table *target) {
    const tdb_table *table = target->table;
    tdb_problem problem = *TDB_ITEMS(tdb_problem, state->problems);
    for (uint32_t index = 0; index < table->info.config_count; index++) {
        const tdb_bucket_row row = tdb_bucket_row_at(table, index);
        tdb_bucket_represent(&row.bucket, (tdb_arity)target->facts.arity, &problem);
        const uint32_t first = tdb_find_bucket(table, &problem);
        if (first < index) {
            FIND(state, &shadowed_bucket, table, row.line,
                 "the row at line %" PRIu32 " of %s already holds this row's type",
                 tdb_bucket_row_at(table, first).line, table->info.name);
            pin(state, table, &problem);
        }
    }
}

static void check_captures(checker *state, const tdb_target_table *target) {
    const tdb_table *table = target->table;
    const tdb_target own = tdb_target_of_table(&table->info);
    size_t captured = 0;
    const tdb_product *product = NULL;
    for (size_t position = 0; (product = tdb_product_at(position)) != NULL; position++) {
        tdb_device device;
        tdb_answer answer = {0};
        if (tdb_device_init(&device, NULL, product->name, 0, NULL) != TDB_OK ||
            device.facts->family == TDB_FAMILY_NVIDIA) {
            continue;
        }
        const tdb_target other = tdb_target_of_device(&device, state->index->release, true);
        if (!tdb_text_equal(other.generation, own.generation) &&
            tdb_choose_target(state->index, state->algorithm, &device, &answer) == table &&
            names_next(state, &captured)) {
            tdb_buffer_format(&state->words, "%s (%s)", product->name, product->arch);
        }
    }
    FIND(
        state, &generic_target, table, target->facts.line,
        "%s names no GPU, so it captures GPUs of other archs whose names rocPRIM does not know%s%s",
        table->info.name, captured > 0 ? ": " : "",
        captured > 0 ? tdb_buffer_string(&state->words) : "");
}

static bool has_same_rows(const checker *state, const tdb_table *left, const tdb_table *right) {
    bool same = left->info.config_count == right->info.config_count;
    for (size_t position = 0; same && position < TDB_ITEM_COUNT(tdb_problem, state->problems);
         position++) {
        const tdb_problem *problem = &TDB_ITEMS(tdb_problem, state->problems)[position];
        const uint32_t first = tdb_find_bucket(left, problem);
        const uint32_t second = tdb_find_bucket(right, problem);
        const bool has_row = first < left->info.config_count;
        same =
            has_row == (second < right->info.config_count) &&
            (!has_row || tdb_same(tdb_table_config(left, first), tdb_table_config(right, second)));
    }
    return same;
}

/* One row may agree by chance. Of two tables, the unknown target's or else the later is reported.
 */
static void check_copies(checker *state, const tdb_target_table *target) {
    const tdb_algorithm *algorithm = state->algorithm;
    const tdb_table *table = target->table;
    const tdb_target_table *end =
        table == algorithm->unknown ? algorithm->targets + algorithm->count : target;
    for (const tdb_target_table *other = algorithm->targets;
         table->info.config_count > 1 && other < end; other++) {
        if (other->table != algorithm->unknown &&
            !tdb_same(other->table->info.arch, table->info.arch) &&
            has_same_rows(state, table, other->table)) {
            FIND(state, &copied_rows, table, target->facts.line,
                 "all %" PRIu32 " rows of %s are identical to those of %s",
                 table->info.config_count, table->info.name, other->table->info.name);
            return;
        }
    }
}

static void check_arch(checker *state, const tdb_target_table *target) {
    const tdb_table *table = target->table;
    tdb_device device;
    if (state->index->release != NULL &&
        tdb_device_init(&device, table->info.arch, NULL, 0, NULL) == TDB_OK &&
        !tdb_same(tdb_target_of_device(&device, state->index->release, false).arch, device.arch)) {
        FIND(state, &unknown_arch, table, target->facts.line,
             "config_types.hpp does not know %s, so no device gets %s", device.arch,
             table->info.name);
    }
}

static void check_algorithm(checker *state) {
    const tdb_algorithm *algorithm = state->algorithm;
    for (const tdb_target_table *target = algorithm->targets;
         target < algorithm->targets + algorithm->count; target++) {
        const tdb_table_info *info = &target->table->info;
        if (info->config_count > 0) {
            check_buckets(state, target);
            check_shadows(state, target);
            check_copies(state, target);
        }
        if (algorithm->by_target && info->product[0] == '\0' && tdb_takes_part(algorithm, target)) {
            check_captures(state, target);
        }
        check_arch(state, target);
    }
}

tdb_status tdb_rocprim_check(const void *opened, tdb_findings *findings, tdb_error *error) {
    checker state = {.index = opened, .findings = findings};
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < state.index->count; position++) {
        state.algorithm = &state.index->algorithms[position];
        tdb_buffer_truncate(&state.problems, 0);
        status = tdb_list_bucket_problems(state.algorithm, &state.problems, error);
        if (status == TDB_OK && state.problems.bytes != NULL) {
            check_algorithm(&state);
        }
    }
    status = status == TDB_OK ? tdb_buffer_status(&state.words, error) : status;
    tdb_buffer_free(&state.problems);
    tdb_buffer_free(&state.words);
    return status;
}
