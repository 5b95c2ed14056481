/* Reads and writes the file that HIPBLASLT_TUNING_OVERRIDE_FILE names. */
#include "libraries/hipblaslt/tools/override_formats.h"
#include "libraries/hipblaslt/tools/placing.h"
#include "workloads/blas/bench_writer.h"
#include "workloads/validators.h"

#define VERSION_LEAD "Git Version: "

enum {
    TRANSPOSE_A,
    TRANSPOSE_B,
    BATCH,
    SIZE_M,
    SIZE_N,
    SIZE_K,
    TYPE_A,
    TYPE_B,
    TYPE_C,
    COMPUTE,
    SOLUTION,
    COLUMN_COUNT,
    OLD_FIELD_COUNT = 37,
};

/* The names in their order, and the places in which releases before 1.0 expect the values. */
static const struct {
    const char *name;
    uint8_t old_place;
} columns[COLUMN_COUNT] = {
    {"transA", 0},
    {"transB", 1},
    {"batch_count", 3},
    {"m", 4},
    {"n", 5},
    {"k", 6},
    {"a_type", 17},
    {"b_type", 18},
    {"c_type", 19},
    {"compute_type", 21},
    {"solution_index", 34},
};

/* Where a key has the columns from BATCH on. */
static const uint8_t sizes[] = {TDB_LOGIC_BATCH, TDB_LOGIC_M, TDB_LOGIC_N, TDB_LOGIC_K};

static const tdb_finding_kind version_line = {
    "version-line", TDB_SEVERITY_ERROR,
    "Tune again on this build, as solution numbers mean nothing in another. If it is the same "
    "build, mend the line.",
    false};
static const tdb_finding_kind old_layout = {"old-layout", TDB_SEVERITY_WARNING,
                                            "`tunedb export` writes a file that all releases read.",
                                            false};

static void read_version_line(tdb_override_draft *draft) {
    tdb_text rest = draft->rest;
    const tdb_text line = tdb_text_take(&rest, '\n');
    const size_t start = tdb_text_find(line, VERSION_LEAD);
    const tdb_source_file *file = draft->file;
    draft->header.is_stamp_unchecked = !draft->stamps.has_revision;
    if (start == line.length) {
        tdb_set_file_fault(draft, TDB_LACKS_VERSION_LINE);
        tdb_findings_add(file->findings, &version_line, file->path, 1,
                         "hipBLASLt ignores the file, as its first line lacks '" VERSION_LEAD
                         "', with the blank");
        return;
    }
    tdb_text revision = tdb_text_from(line, start + strlen(VERSION_LEAD));
    if (tdb_text_contains(revision, "\r")) {
        tdb_set_file_fault(draft, TDB_HAS_CARRIAGE_RETURNS);
        tdb_findings_add(file->findings, &tdb_wrong_line_ends, file->path, 1,
                         "hipBLASLt ignores the file, as its first line has a carriage return");
        revision = tdb_text_take(&revision, '\r');
    }
    if (draft->stamps.has_revision && !tdb_text_is(revision, draft->stamps.revision)) {
        tdb_set_file_fault(draft, TDB_IS_OF_OTHER_BUILD);
        tdb_findings_add(file->findings, &version_line, file->path, 1,
                         "hipBLASLt ignores the file, as it is for the revision '%.*s', and the "
                         "installed one is '%s'",
                         TDB_SHOWN(revision), draft->stamps.revision);
    }
}

static tdb_compute read_compute(const tdb_override_draft *draft, tdb_text field) {
    for (tdb_compute compute = TDB_COMPUTE_F32; compute <= TDB_COMPUTE_F32_BF16; compute++) {
        if (compute != TDB_COMPUTE_F16 && tdb_text_is(field, tdb_spell_blas_compute(compute))) {
            return compute;
        }
    }
    TDB_NOTE_LINE(draft, &tdb_unmatchable_key,
                  "any compute_type that hipBLASLt does not know counts as f32_r, '%.*s' too",
                  TDB_SHOWN(field));
    return TDB_COMPUTE_F32;
}

/* Returns the first column that cannot be read, or COLUMN_COUNT. */
static size_t read_key(const tdb_text *values, tdb_override_key *key) {
    for (size_t column = BATCH; column <= SIZE_K; column++) {
        if (!tdb_read_key_number(values[column], key->sizes[sizes[column - BATCH]])) {
            return column;
        }
    }
    for (size_t column = TYPE_A; column <= TYPE_C; column++) {
        key->types[column - TYPE_A] = (uint8_t)tdb_read_blas_type(values[column]);
        if (key->types[column - TYPE_A] == TDB_TYPE_UNSET) {
            return column;
        }
    }
    return COLUMN_COUNT;
}

static tdb_status read_values(tdb_override_draft *draft, const tdb_text *values) {
    tdb_override_key key = {0};
    int64_t solution = 0;
    size_t wrong = read_key(values, &key);
    if (!tdb_read_field_number(values[SOLUTION], false, &solution) || solution <= 0) {
        wrong = SOLUTION;
    }
    if (wrong < COLUMN_COUNT) {
        TDB_NOTE_LINE(draft, &tdb_ignored_row, "hipBLASLt drops the row, whose %s is '%.*s'",
                      columns[wrong].name, TDB_SHOWN(values[wrong]));
        return TDB_OK;
    }
    key.compute = (uint8_t)read_compute(draft, values[COMPUTE]);
    tdb_read_key_transposes(draft, values, &key);
    return tdb_add_override_row(draft, &key, TDB_RUN_BY_HIPBLASLT, solution);
}

static tdb_status read_pair(tdb_override_draft *draft, tdb_text header) {
    tdb_text line = tdb_text_of("");
    tdb_take_override_line(draft, &line);
    tdb_fields names;
    tdb_fields fields;
    tdb_split_fields(tdb_without_indent(header), &names);
    tdb_split_fields(tdb_without_indent(line), &fields);
    tdb_text values[COLUMN_COUNT];
    size_t found = 0;
    for (size_t place = 0; place < tdb_smaller(names.count, fields.count); place++) {
        if (found < COLUMN_COUNT && tdb_text_is(names.items[place], columns[found].name)) {
            values[found++] = fields.items[place];
        }
    }
    if (found < COLUMN_COUNT) {
        TDB_NOTE_LINE(draft, &tdb_ignored_row,
                      "hipBLASLt drops the row, as it finds no %s in its place%s",
                      columns[found].name,
                      tdb_text_ends_with(header, "\r") ? ". The header has a carriage return" : "");
        return TDB_OK;
    }
    return read_values(draft, values);
}

static tdb_status read_old_row(tdb_override_draft *draft, tdb_text line) {
    tdb_fields fields;
    tdb_split_fields(tdb_without_indent(line), &fields);
    if (fields.count != OLD_FIELD_COUNT) {
        TDB_NOTE_LINE(draft, &tdb_ignored_row,
                      "hipBLASLt drops the row, which has neither a header nor %d fields",
                      OLD_FIELD_COUNT);
        return TDB_OK;
    }
    tdb_text values[COLUMN_COUNT];
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        values[column] = fields.items[columns[column].old_place];
    }
    return read_values(draft, values);
}

static void tell_of_old_layout(tdb_override_draft *draft) {
    const tdb_source_file *file = draft->file;
    if (draft->stamps.needs_headers) {
        tdb_set_file_fault(draft, TDB_HAS_OLD_LAYOUT);
    }
    tdb_findings_add(file->findings, &old_layout, file->path, 0,
                     "the rows have no headers, so hipBLASLt ignores them from version 1 on%s",
                     draft->stamps.needs_headers ? ", as the installed one does" : "");
}

tdb_status tdb_read_hipblaslt_overrides(tdb_override_draft *draft) {
    const bool is_old = !tdb_text_contains(draft->rest, columns[TRANSPOSE_A].name);
    draft->last_row_wins = is_old;
    read_version_line(draft);
    for (tdb_text line; tdb_take_override_line(draft, &line);) {
        if (tdb_text_contains(line, columns[TRANSPOSE_A].name)) {
            TDB_TRY(read_pair(draft, line));
        } else if (tdb_text_trim(line).length == 0 || tdb_text_contains(line, "Git Version")) {
            continue;
        } else if (is_old) {
            TDB_TRY(read_old_row(draft, line));
        } else {
            TDB_NOTE_LINE(draft, &tdb_ignored_row,
                          "hipBLASLt drops the row, as each needs a header of its own above it");
        }
    }
    if (is_old && draft->rows.size > 0) {
        tell_of_old_layout(draft);
    }
    return TDB_OK;
}

tdb_compute tdb_compute_of_class(const tdb_override_key *key) {
    const tdb_type type = key->types[TDB_MATRIX_A];
    const bool is_narrow =
        key->types[TDB_MATRIX_B] == type && (type == TDB_F16 || type == TDB_BF16);
    return is_narrow && key->compute == TDB_COMPUTE_F32 ? tdb_compute_of_inputs(type, type)
                                                        : key->compute;
}

static void write_value(const tdb_override_key *key, int64_t solution, size_t column,
                        tdb_buffer *out) {
    if (column <= TRANSPOSE_B) {
        tdb_buffer_add_letter(out, key->operations[column] ? 'T' : 'N');
    } else if (column <= SIZE_K) {
        tdb_buffer_add_integer(out, tdb_key_number(key->sizes[sizes[column - BATCH]]));
    } else if (column <= TYPE_C) {
        tdb_buffer_add_string(out, tdb_spell_blas_type(key->types[column - TYPE_A]));
    } else if (column == COMPUTE) {
        tdb_buffer_add_string(out, tdb_spell_blas_compute(key->compute));
    } else {
        tdb_buffer_add_integer(out, solution);
    }
}

/* With no key, it is the header. Each value is in its old place, so that all releases find it. */
static void write_line(const tdb_override_key *key, int64_t solution, tdb_buffer *out) {
    size_t column = 0;
    for (size_t place = 0; place < OLD_FIELD_COUNT; place++) {
        if (column == COLUMN_COUNT || columns[column].old_place != place) {
            tdb_buffer_add_letter(out, key != NULL ? '0' : '-');
        } else if (key != NULL) {
            write_value(key, solution, column++, out);
        } else {
            tdb_buffer_add_string(out, columns[column++].name);
        }
        tdb_buffer_add_letter(out, place + 1 < OLD_FIELD_COUNT ? ',' : '\n');
    }
}

static tdb_status write_pair(tdb_placing *placing, const tdb_placed_winner *placed,
                             const tdb_override_key *key) {
    bool is_new = false;
    TDB_TRY(tdb_claim_key(placing, placed, (tdb_text){(const char *)key, sizeof *key}, &is_new));
    if (is_new) {
        write_line(NULL, 0, placing->state);
        write_line(key, placed->index, placing->state);
    }
    return TDB_OK;
}

static tdb_status write_winner(tdb_placing *placing, const tdb_placed_winner *placed) {
    tdb_override_key key;
    if (!tdb_make_override_key(TDB_HIPBLASLT_OVERRIDES, &placed->request, &key) ||
        key.compute > TDB_COMPUTE_F32_BF16) {
        placing->left_out = "the file has no key for such a call";
        return TDB_OK;
    }
    if (placed->index == 0) {
        placing->left_out = "the file cannot name solution 0";
        return TDB_OK;
    }
    TDB_TRY(write_pair(placing, placed, &key));
    if (placing->left_out != NULL) {
        return TDB_OK;
    }
    key.compute = (uint8_t)tdb_compute_of_class(&key);
    const tdb_status status = write_pair(placing, placed, &key);
    placing->left_out = NULL;
    return status;
}

/* PyTorch's validator is the version, a dash and the revision. */
static tdb_status write_revision(const tdb_winner_job *job, tdb_buffer *out) {
    tdb_build_stamps stamps = {0};
    tdb_text validator;
    if (job->revision != NULL) {
        tdb_buffer_add_string(out, job->revision);
    } else if (tdb_find_validator(job->validators, "HIPBLASLT_VERSION", &validator)) {
        tdb_text_take(&validator, '-');
        tdb_buffer_add_text(out, validator);
    } else if (job->tables != NULL && tdb_find_stamps(job->host, job->tables, &stamps) &&
               stamps.has_revision) {
        tdb_buffer_add_string(out, stamps.revision);
    } else {
        return TDB_FAIL(job->error, TDB_ERROR_USAGE,
                        "the file must start with hipBLASLt's git revision, and no header beside "
                        "the library tells it. Give --python PROGRAM or --validators FILE to take "
                        "it from PyTorch, or --git-revision TEXT; an overlay needs none");
    }
    return TDB_OK;
}

tdb_status tdb_write_hipblaslt_overrides(const tdb_winner_job *job, tdb_buffer *out) {
    tdb_buffer_add_string(out, VERSION_LEAD);
    TDB_TRY(write_revision(job, out));
    tdb_buffer_add_letter(out, '\n');
    return tdb_place_winners(
        &(tdb_placing){job, tdb_hipblaslt_policy(false), .write = write_winner, .state = out});
}
