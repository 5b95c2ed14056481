/* rocMLIR's .inc files. */
#include "support/fixture.h"

/* The result is valid until the next call. */
static const char *replaced(const char *text, const char *from, const char *to) {
    static tdb_buffer result;
    tdb_buffer_truncate(&result, 0);
    for (const char *found = strstr(text, from); found != NULL; found = strstr(text, from)) {
        tdb_buffer_format(&result, "%.*s%s", (int)(found - text), text, to);
        text = found + strlen(from);
    }
    tdb_buffer_add_string(&result, text);
    return result.bytes;
}

static void check_reflowing(const char *original) {
    static const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {", ", ",\n\t"},
        {", ", ","},
        {"{", "{ /* { \" */ "},
        {"};", "} // };\n;"},
        {"\"v4:", "\"v4\"\n\":"},
        {"ULL", "ull"},
        {"[] =", "[\n] =\n"},
        {"#ifdef ", "# if defined "},
        {"::", " ::\n"},
        {"#ifdef QUICK_TUNING_DB_ARRAYS", "\xEF\xBB\xBF#ifdef QUICK_TUNING_DB_ARRAYS"},
    };
    tdb_buffer clean = {0};
    CHECK(fixture_load(original, NULL) != NULL);
    tdb_buffer_add_text(&clean, fixture_database_bytes());
    for (size_t position = 0; position < TDB_COUNT(changes); position++) {
        tdb_error error = {0};
        fixture_load(replaced(original, changes[position][0], changes[position][1]), &error);
        CHECK_THAT(tdb_text_equal(fixture_database_bytes(), tdb_buffer_text(&clean)),
                   "change %zu: %s", position, error.message);
    }
    tdb_buffer_free(&clean);
}

static void check_refusals(void) {
    static const struct {
        const char *original, *from, *to, *message;
        tdb_status status;
        uint64_t line;
    } cases[] = {
        {fixture_shard_with_map, "F16, 3, kI", "F16, 4, kI", "counts 4 configs", TDB_ERROR_INPUT,
         15},
        {fixture_shard_with_map, "{1, 2, 0}", "{1, 3, 0}", "index 3 is past the end",
         TDB_ERROR_INPUT, 7},
        {fixture_shard_with_map, "ULL, 2, 1", "ULL, 2, 2", "past the end", TDB_ERROR_INPUT, 10},
        {fixture_shard_with_map, "0xbfd6", "0x0fd6", "out of order", TDB_ERROR_INPUT, 10},
        {fixture_shard_with_map, "0xbfd6", "0xzfd6", "expected a number", TDB_ERROR_INPUT, 10},
        {fixture_shard_with_map, "\", kSetCover", "\", kOther", "which the file lacks",
         TDB_ERROR_INPUT, 14},
        {fixture_shard_with_map, "gfx942_gemm_f16", "gfx942", "is not like", TDB_ERROR_INPUT, 15},
        {fixture_shard_with_map, "1,1\",\n};", "1,1,\n};", "never ends", TDB_ERROR_INPUT, 5},
        {fixture_shard_with_map, "v4:64", "v4:\\n", "escape", TDB_ERROR_INPUT, 4},
        {fixture_monolith, "NonAccel_LOOKUP", "Other_LOOKUP", "Other_LOOKUP_TABLE_GEN",
         TDB_ERROR_UNSUPPORTED, 11},
        {fixture_monolith, "F16GemmGfx908[]", "F16GemmGfx942[]", "defined again; line 5",
         TDB_ERROR_INPUT, 7},
        {fixture_monolith, "#if", "if", "neither a .tdb file", TDB_ERROR_INPUT, 0},
    };
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        tdb_error error = {0};
        CHECK(fixture_load(
                  replaced(cases[position].original, cases[position].from, cases[position].to),
                  &error) == NULL);
        CHECK_CONTAINS(error.message, cases[position].message);
        CHECK_NUMBER(error.status, cases[position].status);
        CHECK_THAT(error.line == cases[position].line, "%s: line %d", error.message,
                   (int)error.line);
        CHECK_TEXT(error.file, "tables.inc");
    }
}

static void check_every_cut_is_refused(void) {
    tdb_buffer text = {0};
    tdb_buffer_add_text(&text, tdb_text_trim(tdb_text_of(fixture_shard_with_map)));
    while (text.size > 0) {
        tdb_buffer_truncate(&text, text.size - 1);
        CHECK_THAT(fixture_load(text.bytes, NULL) == NULL, "cut to %zu bytes", text.size);
    }
    tdb_buffer_free(&text);
}

int main(void) {
    check_reflowing(fixture_shard_with_map);
    check_reflowing(fixture_monolith);
    check_refusals();
    check_every_cut_is_refused();
    return check_finish();
}
