/* Tests the JSON parser on what the standard allows, and on what tuners write beyond it. */
#include "support/check.h"
#include "support/json_parser.h"

static tdb_arena arena;
static tdb_error error;

static const tdb_node *parse(const char *text, bool *is_cut) {
    const tdb_node *root = NULL;
    error = (tdb_error){0};
    return tdb_json_parse(tdb_text_of(text), "a.json", &arena, &root, is_cut, &error) == TDB_OK
               ? root
               : NULL;
}

static const char *first_text(const char *json) {
    const tdb_node *first = tdb_node_at(parse(json, NULL), 0);
    return first != NULL ? first->text.start : error.message;
}

static void test_values(void) {
    CHECK_TEXT(first_text("[\"\\ud83d\\ude80 \\u00e9\\/\"]"), "\xF0\x9F\x9A\x80 \xC3\xA9/");
    CHECK_TEXT(first_text("[\"\\ud83d\\\\u\\ude80\"]"), "\xEF\xBF\xBD\\u\xEF\xBF\xBD");
    CHECK_TEXT(first_text("\xEF\xBB\xBF\t[\r\n\t1.5e+300\r\n]"), "1.5e+300");
    CHECK_TEXT(first_text("[-Infinity, NaN]"), "-Infinity");
    CHECK_TEXT(first_text("[\"NaN,]\",\n]"), "NaN,]");
    CHECK(tdb_node_is(tdb_node_at(parse("[null]", NULL), 0), TDB_NODE_NULL));
    CHECK_NUMBER(tdb_node_at(parse("[1,\n\n{}]", NULL), 1)->line, 3);
}

/* The sizes are on both sides of the points at which YAJL's buffers double. */
static void test_long_keys(void) {
    for (size_t power = 1024; power <= 1 << 18; power *= 2) {
        for (size_t length = power - 3; length <= power + 1; length++) {
            tdb_buffer json = {0};
            tdb_buffer_format(&json, "{\"\\n%*s\": 1}", (int)length, "");
            const tdb_node *root = parse(json.bytes, NULL);
            CHECK(root != NULL && root->children->text.length == length + 1);
            tdb_buffer_truncate(&json, length);
            CHECK(parse(json.bytes, NULL) == NULL);
            tdb_buffer_free(&json);
        }
    }
}

static void test_errors(void) {
    CHECK_CONTAINS(first_text("[1,\n2\n3]"), "this is not valid JSON: after array element");
    CHECK_NUMBER(error.line, 3);
    CHECK_CONTAINS(first_text("[1] [2]"), "trailing garbage");
    CHECK_CONTAINS(first_text("[[1]"), "premature EOF");
    CHECK_CONTAINS(first_text(""), "premature EOF");
    char deep[TDB_MAX_JSON_DEPTH + 2] = "";
    memset(deep, '[', sizeof deep - 1);
    CHECK_CONTAINS(first_text(deep), "nested deeper than the limit of 64");
}

static void test_cut_anywhere(void) {
    static const char whole[] =
        "{\"gpu\": 1, \"cache\": {\"a\": {\"t\": [12]}, \"b\": {\"t\": [34]}}}";
    const size_t opened = (size_t)(strstr(whole, "\"a\"") - whole);
    const size_t first_end = (size_t)(strstr(whole, ", \"b\"") - whole);
    for (size_t length = opened; length < sizeof whole; length++) {
        char text[sizeof whole];
        bool is_cut = false;
        tdb_text_copy((tdb_text){whole, length}, text, sizeof text);
        const tdb_node *cache = tdb_node_get(parse(text, &is_cut), "cache");
        const size_t entries = (size_t)(length >= first_end) + (length >= strlen(whole) - 2);
        CHECK_THAT(cache != NULL && cache->count == 2 * entries, "%s", text);
        CHECK(is_cut == (length < strlen(whole)));
    }
}

int main(void) {
    test_values();
    test_long_keys();
    test_errors();
    test_cut_anywhere();
    tdb_arena_free(&arena);
    return check_finish();
}
