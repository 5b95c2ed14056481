/* Collects findings, and remembers the file and line of what they are about. */
#include "libraries/findings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void tdb_findings_pin(tdb_findings *findings, const tdb_question *question) {
    if (findings->items.failed || findings->run_length > TDB_MAX_LIKE_FINDINGS) {
        return;
    }
    tdb_finding *last = &TDB_ITEMS(tdb_finding, findings->items)[tdb_finding_count(findings) - 1];
    last->question = (void *)tdb_arena_copy(&findings->arena,
                                            (tdb_text){(const char *)question, sizeof *question});
    findings->items.failed = last->question == NULL;
}

static void add(tdb_findings *findings, tdb_finding finding) {
    const size_t count = tdb_finding_count(findings);
    tdb_finding *last = count > 0 ? &TDB_ITEMS(tdb_finding, findings->items)[count - 1] : NULL;
    const bool continues =
        last != NULL && last->kind == finding.kind && tdb_same(last->file, finding.file);
    findings->run_length = continues ? findings->run_length + 1 : 1;
    if (continues && findings->run_length > TDB_MAX_LIKE_FINDINGS) {
        last->more += 1 + finding.more;
        return;
    }
    finding.file =
        continues ? last->file : tdb_arena_copy(&findings->arena, tdb_text_of(finding.file));
    finding.message = tdb_arena_copy(&findings->arena, tdb_text_of(finding.message));
    findings->items.failed |= finding.file == NULL || finding.message == NULL;
    tdb_buffer_add(&findings->items, &finding, sizeof finding);
    if (finding.question != NULL) {
        tdb_findings_pin(findings, finding.question);
    }
}

void tdb_findings_add(tdb_findings *findings, const tdb_finding_kind *kind, const char *file,
                      uint64_t line, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    add(findings, (tdb_finding){kind, file, line, message, 0, findings->table, NULL});
}

static void add_mark(tdb_findings *findings, tdb_text key, uint64_t line) {
    uint32_t number = 0;
    if (findings->items.failed || tdb_names_add(&findings->marks, key, &number, NULL) != TDB_OK) {
        findings->items.failed = true;
    } else if (number < TDB_ITEM_COUNT(uint64_t, findings->lines)) {
        TDB_ITEMS(uint64_t, findings->lines)[number] = line;
    } else {
        tdb_buffer_add(&findings->lines, &line, sizeof line);
        findings->items.failed = findings->lines.failed;
    }
}

static tdb_buffer mark_key(tdb_findings *findings, const char *file, const char *name,
                           size_t item) {
    tdb_buffer key = {0};
    tdb_buffer_format(&key, "%s\n%s\n%zu", file, name, item);
    findings->items.failed |= key.failed;
    return key;
}

void tdb_findings_mark(tdb_findings *findings, const char *file, const char *name, size_t item,
                       uint64_t line) {
    tdb_buffer key = mark_key(findings, file, name, item);
    add_mark(findings, tdb_buffer_text(&key), line);
    tdb_buffer_free(&key);
}

uint64_t tdb_findings_line_of(tdb_findings *findings, const char *file, const char *name,
                              size_t item) {
    tdb_buffer key = mark_key(findings, file, name, item);
    const uint32_t number = tdb_names_find(&findings->marks, tdb_buffer_text(&key));
    tdb_buffer_free(&key);
    return number < TDB_ITEM_COUNT(uint64_t, findings->lines)
               ? TDB_ITEMS(uint64_t, findings->lines)[number]
               : 0;
}

tdb_status tdb_findings_merge(tdb_findings *findings, const tdb_findings *other, tdb_error *error) {
    TDB_TRY(tdb_buffer_status(&other->items, error));
    for (size_t position = 0; position < tdb_finding_count(other); position++) {
        add(findings, TDB_ITEMS(tdb_finding, other->items)[position]);
    }
    for (uint32_t number = 0; number < other->marks.count; number++) {
        add_mark(findings, tdb_names_at(&other->marks, number),
                 TDB_ITEMS(uint64_t, other->lines)[number]);
    }
    TDB_TRY(tdb_tally_merge(&findings->counts, &other->counts, error));
    return tdb_buffer_status(&findings->items, error);
}

static void write_key(const tdb_table_info *table, tdb_buffer *key) {
    tdb_buffer_format(key, "%s\n%s\n%s", table->name, table->variant, table->origin);
}

tdb_status tdb_findings_place(tdb_findings *findings, const tdb_table_info *table, const char *path,
                              tdb_error *error) {
    tdb_buffer key = {0};
    write_key(table, &key);
    uint32_t number = 0;
    const char *copy = tdb_arena_copy(&findings->arena, tdb_text_of(path));
    const tdb_status status =
        key.failed || copy == NULL
            ? TDB_FAIL_MEMORY(error)
            : tdb_names_add(&findings->tables, tdb_buffer_text(&key), &number, error);
    tdb_buffer_free(&key);
    TDB_TRY(status);
    if (number < TDB_ITEM_COUNT(const char *, findings->paths)) {
        TDB_ITEMS(const char *, findings->paths)[number] = copy;
    } else {
        tdb_buffer_add(&findings->paths, &copy, sizeof copy);
    }
    return tdb_buffer_status(&findings->paths, error);
}

const char *tdb_findings_file_of(tdb_findings *findings, const tdb_table_info *table) {
    tdb_buffer key = {0};
    write_key(table, &key);
    const uint32_t number = tdb_names_find(&findings->tables, tdb_buffer_text(&key));
    findings->items.failed |= key.failed;
    tdb_buffer_free(&key);
    return number != TDB_NO_NAME ? TDB_ITEMS(const char *, findings->paths)[number] : table->origin;
}

const char *tdb_findings_turn_to(tdb_findings *findings, const tdb_table_info *table) {
    findings->table = table;
    return tdb_findings_file_of(findings, table);
}

void tdb_write_finding_message(const tdb_finding *finding, tdb_buffer *text) {
    tdb_buffer_truncate(text, 0);
    tdb_buffer_add_string(text, finding->message);
    if (finding->more > 0) {
        tdb_buffer_format(text, "; and %" PRIu64 " more like it in this file", finding->more);
    }
}

const char *tdb_severity_name(tdb_severity severity) {
    static const char *const names[TDB_SEVERITY_COUNT] = {"error", "warning", "note"};
    return names[severity];
}

void tdb_findings_free(tdb_findings *findings) {
    tdb_arena_free(&findings->arena);
    tdb_buffer_free(&findings->items);
    tdb_tally_free(&findings->counts);
    tdb_names_free(&findings->tables);
    tdb_buffer_free(&findings->paths);
    tdb_names_free(&findings->marks);
    tdb_buffer_free(&findings->lines);
}
