/* Finds a TunableOp file's validators, and warns where those of two files differ. */
#include "workloads/validators.h"

/* NULL when the set lacks the key. */
static const char *value_of(const tdb_validator_set *set, tdb_text key) {
    for (size_t position = 0; position < set->count; position++) {
        if (tdb_text_names(key, set->keys[position])) {
            return set->values[position];
        }
    }
    return NULL;
}

static tdb_status compare(const tdb_validators *validators, const char *key, tdb_workload *workload,
                          tdb_error *error) {
    const char *first = value_of(&validators->first, tdb_text_of(key));
    const char *current = value_of(&validators->current, tdb_text_of(key));
    if (first != NULL && current != NULL && tdb_same(first, current)) {
        return TDB_OK;
    }
    return TDB_WARN(workload, error,
                    "The validator %s is %s in %s, but %s in %s. PyTorch rejects a whole "
                    "file whose validators differ from its own.",
                    key, first != NULL ? first : "absent", validators->first.file,
                    current != NULL ? current : "absent", validators->current.file);
}

tdb_status tdb_validators_end_file(tdb_validators *validators, tdb_workload *workload,
                                   tdb_error *error) {
    const tdb_validator_set *first = &validators->first;
    tdb_validator_set *current = &validators->current;
    if (first->count == 0) {
        validators->first = *current;
    }
    for (size_t position = 0; current->count > 0 && position < first->count; position++) {
        TDB_TRY(compare(validators, first->keys[position], workload, error));
    }
    for (size_t position = 0; position < current->count; position++) {
        const char *key = current->keys[position];
        TDB_TRY(value_of(first, tdb_text_of(key)) == NULL
                    ? compare(validators, key, workload, error)
                    : TDB_OK);
    }
    current->count = 0;
    return TDB_OK;
}

tdb_status tdb_validators_add(tdb_validators *validators, const char *file, tdb_text key,
                              tdb_text value, tdb_workload *workload, tdb_error *error) {
    tdb_validator_set *current = &validators->current;
    TDB_TRY(value_of(current, key) != NULL ? tdb_validators_end_file(validators, workload, error)
                                           : TDB_OK);
    if (current->count == TDB_MAX_VALIDATORS) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "the file has more than the limit of %d validators",
                        TDB_MAX_VALIDATORS);
    }
    tdb_text_copy(tdb_text_of(file), current->file, sizeof current->file);
    tdb_text_copy(key, current->keys[current->count], sizeof current->keys[0]);
    tdb_text_copy(value, current->values[current->count++], sizeof current->values[0]);
    return TDB_OK;
}

bool tdb_gather_validators(tdb_text contents, tdb_buffer *lines) {
    bool has_returns = false;
    while (contents.length > 0) {
        tdb_text line = tdb_text_take(&contents, '\n');
        if (!tdb_text_starts_with(line, TDB_VALIDATOR_LEAD)) {
            continue;
        }
        tdb_text_take(&line, ',');
        const tdb_text key = tdb_text_take(&line, ',');
        tdb_text value = tdb_text_take(&line, ',');
        has_returns |= tdb_text_contains(value, "\r");
        tdb_buffer_add_string(lines, TDB_VALIDATOR_LEAD);
        tdb_buffer_add_text(lines, key);
        tdb_buffer_add_letter(lines, ',');
        tdb_buffer_add_text(lines, tdb_text_take(&value, '\r'));
        tdb_buffer_add_letter(lines, '\n');
    }
    return has_returns;
}

bool tdb_find_validator(tdb_text lines, const char *key, tdb_text *value) {
    bool is_found = false;
    while (lines.length > 0) {
        tdb_text line = tdb_text_take(&lines, '\n');
        tdb_text_take(&line, ',');
        if (tdb_text_is(tdb_text_take(&line, ','), key)) {
            *value = line;
            is_found = true;
        }
    }
    return is_found;
}
