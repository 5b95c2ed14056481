/* Brings older rows in line with the parameters that their kernel has now. */
#include "generate/declarations.h"

#include <inttypes.h>

#include "libraries/settings.h"

typedef struct {
    char kernel[64];
    uint32_t file;
    uint32_t text;
} declaration;

static size_t declaration_count(const tdb_measurements *measurements) {
    return TDB_ITEM_COUNT(declaration, measurements->declarations);
}

static declaration *declaration_at(const tdb_measurements *measurements, size_t position) {
    return &TDB_ITEMS(declaration, measurements->declarations)[position];
}

static tdb_text text_at(const tdb_measurements *measurements, size_t position) {
    return tdb_names_at(&measurements->declared_texts,
                        declaration_at(measurements, position)->text);
}

tdb_status tdb_declare(tdb_measurements *measurements, tdb_text kernel, tdb_text parameters,
                       tdb_error *error) {
    declaration added = {.file = measurements->file_count};
    tdb_text_copy(kernel, added.kernel, sizeof added.kernel);
    TDB_TRY(tdb_names_add(&measurements->declared_texts, parameters, &added.text, error));
    for (size_t position = 0; position < declaration_count(measurements); position++) {
        declaration *known = declaration_at(measurements, position);
        if (known->file == added.file && tdb_same(known->kernel, added.kernel)) {
            *known = added;
            return TDB_OK;
        }
    }
    if (declaration_count(measurements) == TDB_MAX_DECLARATIONS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "the files declare kernels' parameters more than the limit of %d times. "
                        "Generate each kernel's tables apart",
                        TDB_MAX_DECLARATIONS);
    }
    tdb_buffer_add(&measurements->declarations, &added, sizeof added);
    return tdb_buffer_status(&measurements->declarations, error);
}

tdb_text tdb_declared(const tdb_measurements *measurements, const char *kernel) {
    for (size_t left = declaration_count(measurements); left > 0; left--) {
        if (tdb_same(declaration_at(measurements, left - 1)->kernel, kernel)) {
            return text_at(measurements, left - 1);
        }
    }
    return tdb_text_of("");
}

/* What becomes of one config of one kernel. */
typedef struct {
    uint32_t config; /* TDB_NO_NAME when it is left out */
    uint32_t remark; /* TDB_NO_NAME for none */
} verdict;

typedef struct {
    tdb_measurements *measurements;
    tdb_error *error;
    tdb_names pairs;     /* of a leading declaration and a config */
    tdb_buffer verdicts; /* one for each pair */
    tdb_tally remarks;
    tdb_buffer spelled, remark;
} applier;

static size_t count_parameters(tdb_text text) {
    size_t count = 0;
    for (; text.length > 0; count++) {
        tdb_take_setting(&text);
    }
    return count;
}

/* Of the files' declarations of a kernel, the one with the most parameters; or TDB_NO_NAME. */
static uint32_t find_leader(const tdb_measurements *measurements, const char *kernel) {
    uint32_t leader = TDB_NO_NAME;
    for (uint32_t position = 0; position < declaration_count(measurements); position++) {
        if (tdb_same(declaration_at(measurements, position)->kernel, kernel) &&
            (leader == TDB_NO_NAME || count_parameters(text_at(measurements, position)) >
                                          count_parameters(text_at(measurements, leader)))) {
            leader = position;
        }
    }
    return leader;
}

/* Whether any file declares the value. */
static bool is_declared(const tdb_measurements *measurements, const char *kernel,
                        tdb_config_setting setting) {
    for (size_t position = 0; position < declaration_count(measurements); position++) {
        const bool is_own = tdb_same(declaration_at(measurements, position)->kernel, kernel);
        for (tdb_text values = is_own
                                   ? tdb_find_setting(text_at(measurements, position), setting.name)
                                   : (tdb_text){0};
             values.length > 0;) {
            if (tdb_text_equal(tdb_text_take(&values, '|'), setting.value)) {
                return true;
            }
        }
    }
    return false;
}

/* Leaves `spelled` empty for a config that is left out. */
static void spell(applier *state, uint32_t leader, tdb_text config) {
    const char *kernel = declaration_at(state->measurements, leader)->kernel;
    const tdb_text declared = text_at(state->measurements, leader);
    for (tdb_text rest = config; rest.length > 0;) {
        const tdb_config_setting setting = tdb_take_setting(&rest);
        if (tdb_find_setting(declared, setting.name).start == NULL) {
            tdb_buffer_format(&state->remark,
                              "warning: kernel %s no longer has the parameter '%.*s', so rows with "
                              "it are left out",
                              kernel, TDB_SHOWN(setting.name));
            return;
        }
        if (!is_declared(state->measurements, kernel, setting)) {
            tdb_buffer_format(
                &state->remark,
                "warning: kernel %s no longer has %.*s=%.*s, so rows with it are left out", kernel,
                TDB_SHOWN(setting.name), TDB_SHOWN(setting.value));
            return;
        }
    }
    for (tdb_text rest = declared; rest.length > 0;) {
        tdb_config_setting parameter = tdb_take_setting(&rest);
        tdb_text value = tdb_find_setting(config, parameter.name);
        if (value.start == NULL) {
            value = tdb_text_take(&parameter.value, '|');
            if (state->remark.size == 0) {
                tdb_buffer_format(
                    &state->remark,
                    "note: rows of kernel %s that lack a parameter take its default:", kernel);
            }
            tdb_buffer_format(&state->remark, " %.*s=%.*s", TDB_SHOWN(parameter.name),
                              TDB_SHOWN(value));
        }
        tdb_add_setting(&state->spelled, parameter.name, value);
    }
}

static tdb_status judge(applier *state, uint32_t leader, uint32_t config) {
    tdb_names *configs = &state->measurements->configs;
    verdict found = {TDB_NO_NAME, TDB_NO_NAME};
    tdb_buffer_truncate(&state->spelled, 0);
    tdb_buffer_truncate(&state->remark, 0);
    spell(state, leader, tdb_names_at(configs, config));
    TDB_TRY(state->spelled.failed || state->remark.failed ? TDB_FAIL_MEMORY(state->error) : TDB_OK);
    if (state->spelled.size >= TDB_CONFIG_SIZE ||
        tdb_text_has_controls(tdb_buffer_text(&state->spelled))) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT,
                        "the Parameters of kernel %s give no valid config",
                        declaration_at(state->measurements, leader)->kernel);
    }
    if (state->spelled.size > 0) {
        TDB_TRY(
            tdb_names_add(configs, tdb_buffer_text(&state->spelled), &found.config, state->error));
    }
    if (state->remark.size > 0) {
        TDB_TRY(tdb_tally_add(&state->remarks, state->remark.bytes, 0, state->error));
        found.remark = tdb_names_find(&state->remarks.rules, tdb_buffer_text(&state->remark));
    }
    tdb_buffer_add(&state->verdicts, &found, sizeof found);
    return tdb_buffer_status(&state->verdicts, state->error);
}

static tdb_status find_verdict(applier *state, uint32_t leader, uint32_t config, verdict *found) {
    const uint32_t pair[] = {leader, config};
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&state->pairs, (tdb_text){(const char *)pair, sizeof pair}, &number,
                          state->error));
    TDB_TRY(number == TDB_ITEM_COUNT(verdict, state->verdicts) ? judge(state, leader, config)
                                                               : TDB_OK);
    *found = TDB_ITEMS(verdict, state->verdicts)[number];
    if (found->remark != TDB_NO_NAME) {
        TDB_ITEMS(uint64_t, state->remarks.counts)[found->remark]++;
    }
    return TDB_OK;
}

static tdb_status apply(applier *state, uint32_t *leaders, bool *changed_database) {
    tdb_measurements *measurements = state->measurements;
    for (uint32_t subject = 0; subject < measurements->subjects.count; subject++) {
        const tdb_subject found = tdb_subject_at(measurements, subject);
        leaders[subject] = find_leader(measurements, found.kernel);
    }
    tdb_measurement *rows = TDB_ITEMS(tdb_measurement, measurements->rows);
    size_t kept = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_measurement, measurements->rows);
         position++) {
        tdb_measurement row = rows[position];
        verdict found = {row.config, TDB_NO_NAME};
        TDB_TRY(leaders[row.subject] != TDB_NO_NAME
                    ? find_verdict(state, leaders[row.subject], row.config, &found)
                    : TDB_OK);
        *changed_database |= found.config != row.config && row.precedence == TDB_FROM_DATABASE;
        row.config = found.config;
        rows[kept] = row;
        kept += row.config != TDB_NO_NAME;
    }
    tdb_buffer_truncate(&measurements->rows, kept * sizeof *rows);
    return TDB_OK;
}

tdb_status tdb_apply_declarations(const tdb_host *host, tdb_measurements *measurements,
                                  bool *changed_database, tdb_error *error) {
    if (declaration_count(measurements) == 0) {
        return TDB_OK;
    }
    applier state = {measurements, .error = error};
    tdb_arena arena = {0};
    uint32_t *leaders = TDB_NEW(&arena, uint32_t, measurements->subjects.count);
    const tdb_status status =
        leaders != NULL ? apply(&state, leaders, changed_database) : TDB_FAIL_MEMORY(error);
    for (uint32_t number = 0; status == TDB_OK && number < state.remarks.rules.count; number++) {
        const uint64_t count = tdb_tally_count(&state.remarks, number);
        tdb_host_tell(host, "tunedb: %s (%" PRIu64 " row%s)",
                      tdb_names_at(&state.remarks.rules, number).start, count, tdb_plural(count));
    }
    tdb_arena_free(&arena);
    tdb_names_free(&state.pairs);
    tdb_buffer_free(&state.verdicts);
    tdb_tally_free(&state.remarks);
    tdb_buffer_free(&state.spelled);
    tdb_buffer_free(&state.remark);
    return status;
}
