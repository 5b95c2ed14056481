/* Writes one SARIF run, with a rule for each kind of finding in it. */
#include "commands/check_sarif.h"

#include "support/json.h"
#include "tunedb/tools.h"

static void write_message(const char *key, const char *text, tdb_buffer *out) {
    tdb_json_begin_object(out, key);
    tdb_json_string(out, "text", text);
    tdb_json_end_object(out);
}

static void write_rules(const tdb_findings *findings, tdb_buffer *out) {
    tdb_names codes = {0};
    tdb_json_begin_array(out, "rules");
    for (size_t position = 0; position < tdb_finding_count(findings); position++) {
        const tdb_finding_kind *kind = TDB_ITEMS(tdb_finding, findings->items)[position].kind;
        bool is_new = false;
        out->failed |= tdb_names_add_new(&codes, tdb_text_of(kind->code), &is_new, NULL) != TDB_OK;
        if (is_new) {
            tdb_json_begin_object(out, NULL);
            tdb_json_string(out, "id", kind->code);
            write_message("help", kind->remedy, out);
            tdb_json_end_object(out);
        }
    }
    tdb_json_end_array(out);
    tdb_names_free(&codes);
}

/* A relative path stays one, which tools take to start at the repository's root. */
static void write_uri(const char *path, tdb_buffer *text) {
    path += strncmp(path, "./", 2) == 0 ? 2 : 0;
    tdb_buffer_add_string(text, path[0] == '/' ? "file://" : "");
    for (; *path != '\0'; path++) {
        if (tdb_is_alphanumeric(*path) || strchr("/-._~", *path) != NULL) {
            tdb_buffer_add_letter(text, *path);
        } else {
            tdb_buffer_format(text, "%%%02X", (unsigned)(uint8_t)*path);
        }
    }
}

static void write_result(const tdb_finding *finding, tdb_buffer *text, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "ruleId", finding->kind->code);
    tdb_json_string(out, "level", tdb_severity_name(finding->kind->severity));
    tdb_write_finding_message(finding, text);
    write_message("message", tdb_buffer_string(text), out);
    tdb_json_begin_array(out, "locations");
    tdb_json_begin_object(out, NULL);
    tdb_json_begin_object(out, "physicalLocation");
    tdb_json_begin_object(out, "artifactLocation");
    tdb_buffer_truncate(text, 0);
    write_uri(finding->file, text);
    tdb_json_string(out, "uri", tdb_buffer_string(text));
    tdb_json_end_object(out);
    tdb_json_begin_object(out, "region");
    tdb_json_integer(out, "startLine", finding->line > 0 ? (int64_t)finding->line : 1);
    tdb_json_end_object(out);
    tdb_json_end_object(out);
    tdb_json_end_object(out);
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

void tdb_write_sarif(const tdb_check *check, tdb_buffer *out) {
    tdb_buffer text = {0};
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    tdb_json_string(out, "version", "2.1.0");
    tdb_json_begin_array(out, "runs");
    tdb_json_begin_object(out, NULL);
    tdb_json_begin_object(out, "tool");
    tdb_json_begin_object(out, "driver");
    tdb_json_string(out, "name", "tunedb");
    tdb_json_string(out, "version", tdb_version());
    write_rules(&check->findings, out);
    tdb_json_end_object(out);
    tdb_json_end_object(out);
    tdb_json_begin_array(out, "results");
    for (size_t position = 0; position < tdb_finding_count(&check->findings); position++) {
        write_result(&TDB_ITEMS(tdb_finding, check->findings.items)[position], &text, out);
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
    tdb_json_end_array(out);
    tdb_json_end_line(out);
    out->failed |= text.failed;
    tdb_buffer_free(&text);
}
