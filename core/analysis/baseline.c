/* Matches findings by their code, their file below its source, and their words. */
#include "analysis/baseline.h"

/* 0 when the text starts with no root. */
static size_t root_length(tdb_checked_sources sources, tdb_text text) {
    size_t longest = 0;
    for (size_t position = 0; position < sources.root_count; position++) {
        tdb_text root = tdb_text_of(sources.roots[position]);
        root.length -= tdb_text_ends_with(root, "/");
        const bool fits =
            text.length >= root.length && memcmp(text.start, root.start, root.length) == 0 &&
            (text.length == root.length || strchr("/:,; ", text.start[root.length]) != NULL);
        longest = fits && root.length > longest ? root.length : longest;
    }
    return longest;
}

/* A number after one of these moves when something is added above it. */
static bool is_position(tdb_text before) {
    static const char *const leads[] = {"line ",     "lines ",    "row ",      "entry ",
                                        "solution ", "Solution ", "position ", ":"};
    bool is_after_lead = false;
    for (size_t each = 0; each < TDB_COUNT(leads); each++) {
        is_after_lead |= tdb_text_ends_with(before, leads[each]);
    }
    return is_after_lead;
}

static void add_lasting_words(tdb_checked_sources sources, const char *words, tdb_buffer *key) {
    const tdb_text text = tdb_text_of(words);
    for (size_t offset = 0; offset < text.length;) {
        const bool may_be_path = offset == 0 || words[offset - 1] == ' ';
        size_t skipped = may_be_path ? root_length(sources, tdb_text_from(text, offset)) : 0;
        if (skipped == 0 && tdb_is_digit(words[offset]) && is_position((tdb_text){words, offset})) {
            skipped = strspn(words + offset, "0123456789");
        }
        tdb_buffer_add(key, words + offset, skipped == 0);
        offset += skipped > 0 ? skipped : 1;
    }
}

/* Without its words, the key stands for the findings of a run that are not listed. */
static const char *write_key(tdb_checked_sources sources, const tdb_finding *finding,
                             bool has_words, tdb_buffer *key) {
    tdb_buffer_truncate(key, 0);
    tdb_buffer_format(key, "%s\n", finding->kind->code);
    add_lasting_words(sources, finding->file, key);
    tdb_buffer_add_letter(key, '\n');
    add_lasting_words(sources, has_words ? finding->message : "", key);
    return tdb_buffer_string(key);
}

typedef struct {
    tdb_tally known, taken;
    tdb_buffer key;
    tdb_error *error;
} matcher;

static uint64_t count_of(const tdb_tally *tally, const char *key) {
    const uint32_t number = tdb_names_find(&tally->rules, tdb_text_of(key));
    return number != TDB_NO_NAME ? tdb_tally_count(tally, number) : 0;
}

/* Lowers `count` by as many as the baseline still has under this key. */
static tdb_status take_known(matcher *state, const char *key, uint64_t *count) {
    const uint64_t left = count_of(&state->known, key) - count_of(&state->taken, key);
    const uint64_t taken = left < *count ? left : *count;
    *count -= taken;
    return tdb_tally_add(&state->taken, key, taken, state->error);
}

static tdb_status match(matcher *state, tdb_checked_sources baseline, tdb_checked_sources present) {
    for (size_t position = 0; position < tdb_finding_count(&baseline.check->findings); position++) {
        const tdb_finding *old = &TDB_ITEMS(tdb_finding, baseline.check->findings.items)[position];
        TDB_TRY(tdb_tally_add(&state->known, write_key(baseline, old, true, &state->key), 1,
                              state->error));
        TDB_TRY(tdb_tally_add(&state->known, write_key(baseline, old, false, &state->key),
                              old->more, state->error));
    }
    tdb_check *check = present.check;
    tdb_finding *findings = TDB_ITEMS(tdb_finding, check->findings.items);
    size_t kept = 0;
    for (size_t position = 0; position < tdb_finding_count(&check->findings); position++) {
        tdb_finding finding = findings[position];
        uint64_t listed = 1;
        check->known_count += 1 + finding.more;
        TDB_TRY(take_known(state, write_key(present, &finding, true, &state->key), &listed));
        TDB_TRY(take_known(state, write_key(present, &finding, false, &state->key), &finding.more));
        check->known_count -= listed + finding.more;
        if (listed == 0 && finding.more > 0) {
            finding = (tdb_finding){finding.kind,
                                    finding.file,
                                    0,
                                    "the file has more findings of this kind than it had",
                                    finding.more - 1,
                                    .table = finding.table};
            listed = 1;
        }
        findings[kept] = finding;
        kept += listed;
    }
    tdb_buffer_truncate(&check->findings.items, kept * sizeof *findings);
    tdb_count_findings(check);
    check->has_baseline = true;
    return tdb_buffer_status(&state->key, state->error);
}

tdb_status tdb_drop_known_findings(tdb_checked_sources baseline, tdb_checked_sources present,
                                   tdb_error *error) {
    matcher state = {.error = error};
    const tdb_status status = match(&state, baseline, present);
    tdb_tally_free(&state.known);
    tdb_tally_free(&state.taken);
    tdb_buffer_free(&state.key);
    return status;
}
