/* Reads and writes the results of PyTorch's TunableOp, whose keys are compared as text. */
#include <inttypes.h>

#include "libraries/hipblaslt/tools/override_formats.h"
#include "libraries/hipblaslt/tools/placing.h"
#include "workloads/device_names.h"
#include "workloads/tunableop.h"
#include "workloads/validators.h"

#define ARCH_KEY "GCN_ARCH_NAME"

/* PyTorch gives hipBLASLt at least this, and takes only solutions that need less. */
#define LEAST_WORKSPACE ((uint64_t)32 << 20)

static const char *const solution_stems[] = {
    [TDB_RUN_BY_HIPBLASLT] = "Gemm_Hipblaslt_", [TDB_RUN_BY_ROCBLAS] = "Gemm_Rocblas_"};

static const tdb_finding_kind wrong_validators = {
    "validators", TDB_SEVERITY_ERROR,
    "Tune again with this PyTorch. If its libraries are the same builds, `tunedb export --python` "
    "writes its validators.",
    false};
static const tdb_finding_kind unknown_name = {
    "unknown-solution", TDB_SEVERITY_ERROR, "Take the row out, or tune its problem again.", false};
static const tdb_finding_kind unmodelled_row = {"unmodelled", TDB_SEVERITY_NOTE,
                                                "PyTorch may still take the row.", false};

/* NULL when there is one of each that PyTorch for ROCm demands. */
static const char *find_missing_validator(tdb_text lines) {
    static const char *const keys[] = {"PT_VERSION", "HIPBLASLT_VERSION", "ROCBLAS_VERSION",
                                       ARCH_KEY};
    tdb_text value;
    for (size_t position = 0; position < TDB_COUNT(keys); position++) {
        if (!tdb_find_validator(lines, keys[position], &value)) {
            return keys[position];
        }
    }
    const bool has_runtime = tdb_find_validator(lines, "HIP_VERSION", &value) ||
                             tdb_find_validator(lines, "ROCM_VERSION", &value);
    return has_runtime ? NULL : "HIP_VERSION";
}

static bool read_arch(tdb_text validators, tdb_device *device) {
    tdb_text name;
    tdb_error unwanted;
    return tdb_find_validator(validators, ARCH_KEY, &name) &&
           tdb_read_device_name(name, 0, device, &unwanted) == TDB_OK;
}

static void compare(tdb_override_draft *draft, const char *key, tdb_text given, tdb_text expected) {
    if (!tdb_text_equal(given, expected)) {
        tdb_set_file_fault(draft, TDB_IS_OF_OTHER_BUILD);
        TDB_NOTE_LINE(draft, &wrong_validators,
                      "PyTorch ignores the file, whose %s has '%.*s' in place of '%.*s'", key,
                      TDB_SHOWN(given), TDB_SHOWN(expected));
    }
}

static tdb_text value_of(tdb_text lines, const char *key) {
    tdb_text value;
    return tdb_find_validator(lines, key, &value) ? value : tdb_text_of("nothing");
}

/* Compares each validator that `keys` has, or only those that the user's PyTorch lacks. */
static void compare_each(tdb_override_draft *draft, tdb_text lines, tdb_text keys,
                         bool only_extra) {
    const tdb_text expected = draft->file->surroundings.validators;
    for (size_t count = 0; keys.length > 0 && count < TDB_MAX_VALIDATORS; count++) {
        tdb_text line = tdb_text_take(&keys, '\n');
        tdb_text_take(&line, ',');
        char key[64];
        tdb_text_copy(tdb_text_take(&line, ','), key, sizeof key);
        if (!only_extra || !tdb_find_validator(expected, key, &line)) {
            compare(draft, key, value_of(lines, key), value_of(expected, key));
        }
    }
}

static void compare_with_installation(tdb_override_draft *draft, tdb_text lines) {
    const tdb_build_stamps *stamps = &draft->stamps;
    tdb_text value;
    if (stamps->pytorch[0] != '\0' && tdb_find_validator(lines, "PT_VERSION", &value)) {
        compare(draft, "PT_VERSION", value, tdb_text_of(stamps->pytorch));
    }
    if (stamps->has_revision && tdb_find_validator(lines, "HIPBLASLT_VERSION", &value)) {
        tdb_text_take(&value, '-');
        compare(draft, "revision in HIPBLASLT_VERSION", value, tdb_text_of(stamps->revision));
    }
}

static void judge_validators(tdb_override_draft *draft, tdb_text lines) {
    const tdb_text expected = draft->file->surroundings.validators;
    const char *missing = find_missing_validator(lines);
    tdb_device device;
    if (read_arch(lines, &device)) {
        memcpy(draft->arch, device.arch, sizeof draft->arch);
    }
    draft->header.is_stamp_unchecked = expected.length == 0;
    if (missing != NULL) {
        tdb_set_file_fault(draft, TDB_LACKS_VALIDATORS);
        TDB_NOTE_LINE(draft, &wrong_validators,
                      "PyTorch for ROCm ignores the file, which lacks the validator %s", missing);
    } else if (expected.length > 0) {
        compare_each(draft, lines, expected, false);
        compare_each(draft, lines, lines, true);
    }
    if (expected.length == 0) {
        compare_with_installation(draft, lines);
    }
}

static tdb_status read_validators(tdb_override_draft *draft) {
    tdb_buffer lines = {0};
    if (tdb_gather_validators(draft->rest, &lines)) {
        tdb_set_file_fault(draft, TDB_HAS_CARRIAGE_RETURNS);
        TDB_NOTE_LINE(
            draft, &tdb_wrong_line_ends,
            "PyTorch ignores the file, as carriage returns become part of its validators");
    }
    judge_validators(draft, tdb_buffer_text(&lines));
    const tdb_status status = tdb_buffer_status(&lines, draft->file->error);
    tdb_buffer_free(&lines);
    return status;
}

static tdb_status keep_problem(void *problem, const tdb_record *record) {
    *(tdb_problem *)problem = record->problem;
    return TDB_OK;
}

/* The types of such a problem have their encodings, so any device will do. */
static bool make_key(const tdb_problem *problem, tdb_override_key *key) {
    const tdb_query query = {.device = &(tdb_device){.cus = 1}, .problem = problem};
    tdb_blas_request request;
    tdb_blas_request_init(&request, &query);
    return tdb_make_override_key(TDB_TUNABLEOP_RESULTS, &request, key);
}

/* `text` is the operator and its parameters, and `spelled` room to work in. */
static bool read_key(tdb_override_draft *draft, tdb_text text, tdb_buffer *spelled,
                     tdb_override_key *key) {
    tdb_problem problem = {.operation = TDB_SCAN};
    tdb_error cause;
    tdb_record_sink sink = {.arch = "", .visit = keep_problem, .state = &problem, .error = &cause};
    tdb_buffer_truncate(spelled, 0);
    const bool is_known = tdb_tunableop_dialect.read(text, &sink) == TDB_OK &&
                          tdb_tunableop_dialect.write(&problem, spelled) && make_key(&problem, key);
    if (!is_known || (problem.gemm.g == 1 && tdb_text_contains(text, "_B_"))) {
        TDB_NOTE_LINE(draft, &unmodelled_row, "tunedb has no problem for the key '%.*s'",
                      TDB_SHOWN(text));
        return false;
    }
    tdb_text expected = tdb_buffer_text(spelled);
    if (!tdb_text_contains(text, "_ld_")) {
        expected.length = tdb_text_find(expected, "_ld_");
        memset(key->leading, 0, sizeof key->leading);
    } else if (!tdb_text_contains(text, "_rw_")) {
        expected.length = tdb_text_find(expected, "_rw_");
    }
    if (!tdb_text_equal(text, expected) && !spelled->failed) {
        TDB_NOTE_LINE(draft, &tdb_unmatchable_key, "PyTorch would look this problem up as %.*s",
                      (int)expected.length, expected.start);
        return false;
    }
    return true;
}

/* PyTorch 2.4 has the transposes between the stem and the number. */
static bool read_solution(tdb_text name, tdb_runner *runner, int64_t *solution) {
    for (*runner = 0; *runner < TDB_COUNT(solution_stems); (*runner)++) {
        if (tdb_text_starts_with(name, solution_stems[*runner])) {
            name = tdb_text_from(name, strlen(solution_stems[*runner]));
            name = tdb_text_from(name, name.length > 3 && name.start[2] == '_' ? 3 : 0);
            return tdb_text_to_integer(name, solution) && *solution == (int32_t)*solution;
        }
    }
    return tdb_text_is(name, "Default");
}

static tdb_status read_row(tdb_override_draft *draft, tdb_text line, tdb_buffer *spelled) {
    tdb_fields fields;
    tdb_split_fields(line, &fields);
    if (fields.count < 3) {
        TDB_NOTE_LINE(draft, &tdb_ignored_row,
                      "PyTorch drops the line, which has fewer than three fields");
        return TDB_OK;
    }
    tdb_override_key key;
    tdb_runner runner = TDB_RUN_AS_USUAL;
    int64_t solution = 0;
    const tdb_text key_text = {line.start, fields.items[0].length + 1 + fields.items[1].length};
    if (!read_key(draft, key_text, spelled, &key)) {
        return tdb_buffer_status(spelled, draft->file->error);
    }
    if (!read_solution(fields.items[2], &runner, &solution)) {
        TDB_NOTE_LINE(draft, &unknown_name,
                      "PyTorch fails at this problem, as '%.*s' is no solution's name",
                      TDB_SHOWN(fields.items[2]));
        return TDB_OK;
    }
    return tdb_add_override_row(draft, &key, runner, solution);
}

tdb_status tdb_read_tunableop_results(tdb_override_draft *draft) {
    tdb_buffer spelled = {0};
    tdb_status status = read_validators(draft);
    for (tdb_text line; status == TDB_OK && tdb_take_override_line(draft, &line);) {
        line.length -= draft->header.fault != TDB_FILE_IS_OBEYED && tdb_text_ends_with(line, "\r");
        if (tdb_text_trim(line).length > 0 && !tdb_text_starts_with(line, TDB_VALIDATOR_LEAD)) {
            status = read_row(draft, line, &spelled);
        }
    }
    tdb_buffer_free(&spelled);
    return status;
}

/* PyTorch's own call may have more than the one that was measured, such as scales. */
static bool suits_own_call(const tdb_placing *placing, const tdb_placed_winner *placed,
                           const tdb_problem *problem) {
    tdb_query query = placing->job->query;
    query.problem = problem;
    if (!query.hipblaslt.has_workspace && !placed->request.is_classic) {
        query.hipblaslt.has_workspace = true;
        query.hipblaslt.workspace_bytes = LEAST_WORKSPACE - 1;
    }
    tdb_blas_request request;
    return tdb_settle_request(placing->job->index, &query, placed->request.is_classic, &request) &&
           tdb_find_solution(placing->job->index, &request, placed->index).suits;
}

static bool spell_key(const tdb_placed_winner *placed, tdb_problem *problem, tdb_buffer *out) {
    tdb_override_key key;
    if (!tdb_make_override_key(TDB_TUNABLEOP_RESULTS, &placed->request, &key) ||
        !tdb_problem_of_key(TDB_TUNABLEOP_RESULTS, &key, problem)) {
        return false;
    }
    const uint8_t compute = problem->gemm.blas.compute;
    return (compute == TDB_COMPUTE_DEFAULT || compute == TDB_COMPUTE_XF32) &&
           tdb_tunableop_dialect.write(problem, out);
}

static tdb_status write_winner(tdb_placing *placing, const tdb_placed_winner *placed) {
    tdb_buffer *out = placing->state;
    const size_t start = out->size;
    tdb_problem problem;
    bool is_new = false;
    if (!spell_key(placed, &problem, out)) {
        placing->left_out = "TunableOp has no key for such a call";
    } else if (!suits_own_call(placing, placed, &problem)) {
        placing->left_out = "the solution does not suit PyTorch's own call, whose workspace may be "
                            "only 32 MiB unless --workspace tells more";
    } else {
        TDB_TRY(tdb_buffer_status(out, placing->job->error));
        TDB_TRY(
            tdb_claim_key(placing, placed, tdb_text_from(tdb_buffer_text(out), start), &is_new));
    }
    if (!is_new) {
        tdb_buffer_truncate(out, start);
        return TDB_OK;
    }
    tdb_buffer_format(out, ",%s%" PRId64 ",", solution_stems[placed->request.is_classic],
                      placed->winner->solution);
    tdb_buffer_add_fixed(out, placed->winner->ns < 1e15 ? placed->winner->ns / 1e6 : 0, 6);
    tdb_buffer_add_letter(out, '\n');
    return TDB_OK;
}

static bool is_before_leading_dimensions(tdb_text version) {
    uint64_t major = 0;
    uint64_t minor = 0;
    return tdb_text_to_unsigned(tdb_text_take(&version, '.'), 10, &major) &&
           tdb_text_to_unsigned(tdb_text_take(&version, '.'), 10, &minor) && major == 2 &&
           minor < 7;
}

static tdb_status check_validators(const tdb_winner_job *job) {
    tdb_device device;
    if (job->validators.length == 0) {
        return TDB_FAIL(job->error, TDB_ERROR_USAGE,
                        "PyTorch takes a file only with its own validators. Give --python PROGRAM, "
                        "or --validators FILE with any results that it has written");
    }
    if (read_arch(job->validators, &device) && !tdb_same(device.arch, job->query.device->arch)) {
        return TDB_FAIL(job->error, TDB_ERROR_INPUT,
                        "the validators are of a PyTorch on %s, and the winners are for %s",
                        device.arch, job->query.device->arch);
    }
    const char *missing = find_missing_validator(job->validators);
    if (missing != NULL) {
        tdb_host_tell(job->host,
                      "tunedb: warning: the validators lack %s, so PyTorch for ROCm will ignore "
                      "the file",
                      missing);
    }
    if (is_before_leading_dimensions(value_of(job->validators, "PT_VERSION"))) {
        tdb_host_tell(job->host, "tunedb: warning: a PyTorch before 2.7 may have no leading "
                                 "dimensions in its keys, and then matches none of these rows");
    }
    return TDB_OK;
}

tdb_status tdb_write_tunableop_results(const tdb_winner_job *job, tdb_buffer *out) {
    TDB_TRY(check_validators(job));
    tdb_buffer_add_text(out, job->validators);
    return tdb_place_winners(&(tdb_placing){job, .write = write_winner, .state = out});
}
