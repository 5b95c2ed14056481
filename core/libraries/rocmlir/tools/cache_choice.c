/* Takes the best config that is safe in a cache, where one that fails to compile fails the model.
 */
#include "libraries/rocmlir/tools/cache_choice.h"

#include "libraries/database.h"
#include "libraries/rocmlir/lookup/index.h"
#include "libraries/rocmlir/lookup/target.h"
#include "libraries/rocmlir/tools/candidates.h"
#include "libraries/rocmlir/tools/conversion.h"
#include "model/device.h"

enum {
    MOST_CANDIDATES = 256
};

void tdb_note_cache_version(tdb_cache_versions *versions, const char *config) {
    tdb_perfconfig decoded;
    tdb_perfconfig_decode(config, &decoded);
    if (decoded.order != NULL && decoded.version > versions->newest[decoded.kind].version) {
        versions->newest[decoded.kind] = decoded;
    }
}

/* Kernels with and without matrix units count their versions together. 0 when unknown. */
static int newest_version(const tdb_cache_versions *versions, tdb_perfconfig_kind kind) {
    const int plain = versions->newest[TDB_PERFCONFIG_NON_ACCEL].version;
    const int accel = versions->newest[TDB_PERFCONFIG_ACCEL].version;
    const int of_products = plain > accel ? plain : accel;
    return kind == TDB_PERFCONFIG_ATTENTION ? versions->newest[kind].version : of_products;
}

static bool write_readably(const tdb_cache_versions *versions, const char *text,
                           tdb_matrix_unit unit, tdb_buffer *out) {
    tdb_perfconfig config;
    tdb_perfconfig converted;
    tdb_perfconfig_decode(text, &config);
    const tdb_perfconfig *example = &versions->newest[config.kind];
    const int newest = newest_version(versions, config.kind);
    if (config.order != NULL && (newest == 0 || config.version < newest ||
                                 (config.version == newest &&
                                  (example->order == NULL || example->order == config.order)))) {
        tdb_buffer_add_string(out, text);
        return true;
    }
    if (example->order == NULL ||
        !tdb_perfconfig_convert(&config, unit, tdb_perfconfig_length(example), &converted)) {
        return false;
    }
    tdb_perfconfig_write(&converted, out);
    return true;
}

static bool splits_k(const char *text) {
    tdb_perfconfig config;
    tdb_perfconfig_decode(text, &config);
    return config.order != NULL && config.values[TDB_SPLIT_K] > 1;
}

/* Split-K can cost a fused kernel a second launch, which no timing of the bare product shows. So it
 * is taken only where MIGraphX, which timed the fusion, took it too. */
static void choose_candidate(const tdb_cache_versions *versions, const tdb_query *query,
                             const tdb_answer *answer, const char *present,
                             tdb_cache_choice *choice) {
    const bool is_exact = answer->match == TDB_MATCH_EXACT;
    const tdb_matrix_unit unit = tdb_rocmlir_target_of(query).unit;
    for (size_t rank = 0; rank < tdb_smaller(answer->candidate_count, MOST_CANDIDATES); rank++) {
        const tdb_candidate *candidate = &answer->candidates[rank];
        if ((is_exact && candidate->tflops == 0) ||
            (splits_k(candidate->config) && !splits_k(present))) {
            continue;
        }
        if (!write_readably(versions, candidate->config, unit, &choice->config)) {
            choice->verdict = is_exact ? TDB_CHOSE_TOO_NEW : TDB_CHOSE_NOTHING;
            continue;
        }
        choice->verdict = is_exact ? TDB_CHOSE_WINNER : TDB_CHOSE_PREDICTION;
        choice->expected = candidate->expected;
        if (tdb_text_is(tdb_buffer_text(&choice->config), present)) {
            choice->verdict = TDB_CHOSE_PRESENT;
        }
        return;
    }
}

static bool was_timed(const tdb_answer *answer, const tdb_migraphx_key *key) {
    const tdb_table_info *table = answer->table;
    return table != NULL && answer->evidence == TDB_EVIDENCE_MEASURED &&
           (answer->match == TDB_MATCH_EXACT || answer->match == TDB_MATCH_PREDICTED) &&
           tdb_key_is_of_device(key, table->arch, table->cus) &&
           tdb_same(table->type, tdb_type_name(tdb_table_type(key->problem.type)));
}

tdb_status tdb_choose_for_cache(const tdb_db *db, const tdb_cache_versions *versions,
                                const tdb_migraphx_key *key, const char *present,
                                tdb_cache_choice *choice, tdb_error *error) {
    tdb_candidate candidates[MOST_CANDIDATES];
    tdb_answer answer = {candidates, .candidate_capacity = MOST_CANDIDATES};
    tdb_device device = key->device;
    const tdb_query query = {&device, &key->problem, "rocmlir", TDB_BEST_POLICY,
                             .top = MOST_CANDIDATES};
    /* ROCm 6.4, which speaks v2, probably counts the channels of one group. */
    if (key->problem.operation == TDB_CONV && key->problem.conv.groups > 1 &&
        newest_version(versions, TDB_PERFCONFIG_ACCEL) == 2) {
        return TDB_OK;
    }
    for (uint32_t factor = tdb_is_rdna(&device) ? 2 : 1; factor > 0; factor--) {
        device.cus = factor * key->device.cus;
        TDB_TRY(tdb_pick(db, &query, &answer, error));
        if (was_timed(&answer, key)) {
            choose_candidate(versions, &query, &answer, present, choice);
            break;
        }
    }
    return tdb_buffer_status(&choice->config, error);
}

static bool has_compiler_lists(const tdb_db *db) {
    bool has_any = false;
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        has_any |= tdb_table_at(db, position)->evidence == TDB_EVIDENCE_IMPORTED;
    }
    return has_any;
}

tdb_status tdb_count_cache_sweep(const tdb_db *db, const tdb_migraphx_key *key, size_t *count,
                                 tdb_error *error) {
    tdb_candidate candidates[MOST_CANDIDATES];
    tdb_assessment assessments[MOST_CANDIDATES];
    tdb_answer answer = {candidates, .candidate_capacity = MOST_CANDIDATES};
    const tdb_rocmlir_index *index = tdb_db_library(db, "rocmlir")->index;
    const tdb_query query = {&key->device, &key->problem, "rocmlir",
                             .policy = tdb_rocmlir_policy_name(index->compiler_policy)};
    *count = 0;
    if (!has_compiler_lists(db)) {
        return TDB_OK;
    }
    TDB_TRY(tdb_pick(db, &query, &answer, error));
    answer.candidate_count = tdb_smaller(answer.candidate_count, MOST_CANDIDATES);
    TDB_TRY(tdb_rocmlir_assess(&query, &answer, assessments, error));
    *count = tdb_rocmlir_sweep_length(&answer, assessments);
    return TDB_OK;
}
