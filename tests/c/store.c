/* A damaged .tdb file is refused, or else safe to query. */
#include <stdlib.h>

#include "fuzz/targets.h"
#include "store/builder.h"
#include "support/hash.h"

static const char *const questions[][2] = {
    {"gfx942", "gemm f16 m=1024 n=1024 k=1024"},
    {"gfx908", "gemm bf16 m=100 n=7 k=3"},
    {"gfx942", "gemm f16 m=9 n=7 k=3 g=2"},
    {"gfx942", "scan int"},
};

static void ask(const tdb_db *db, const char *arch, const char *text) {
    tdb_device device;
    tdb_problem problem;
    tdb_step steps[64];
    tdb_answer answer = {.steps = steps, .step_capacity = TDB_COUNT(steps)};
    tdb_device_init(&device, arch, NULL, 0, NULL);
    tdb_problem_parse(text, &problem, NULL);
    if (tdb_pick(db, &(tdb_query){&device, &problem, .top = 3}, &answer, NULL) == TDB_OK) {
        fixture_trail(&answer);
    }
}

/* Opens an exact-size copy, so that sanitizers see any read past its end, and queries it. */
static tdb_status open_and_query(tdb_text file, tdb_error *error) {
    char *copy = malloc(file.length + (file.length == 0));
    memcpy(copy, file.start, file.length);
    tdb_db *db = NULL;
    const tdb_status status = tdb_open(copy, file.length, &db, error);
    for (size_t position = 0; status == TDB_OK && position < TDB_COUNT(questions); position++) {
        ask(db, questions[position][0], questions[position][1]);
    }
    tdb_close(db);
    free(copy);
    return status;
}

static void repair_checksum(tdb_buffer *file) {
    const size_t checked = file->size - TDB_CHECKSUM_SIZE;
    tdb_buffer_truncate(file, checked);
    tdb_buffer_add_u64(file, tdb_hash(file->bytes, checked));
}

static void check_damage(tdb_text original) {
    static const uint8_t changes[] = {0x01, 0x10, 0x80, 0xFF};
    CHECK(open_and_query(original, NULL) == TDB_OK);
    tdb_buffer file = {0};
    size_t refused_after_repair = 0;
    for (size_t offset = 0; offset < original.length; offset++) {
        CHECK(open_and_query((tdb_text){original.start, offset}, NULL) != TDB_OK);
        for (size_t change = 0; change < TDB_COUNT(changes); change++) {
            tdb_buffer_truncate(&file, 0);
            tdb_buffer_add_text(&file, original);
            file.bytes[offset] = (char)(file.bytes[offset] ^ changes[change]);
            CHECK(open_and_query(tdb_buffer_text(&file), NULL) != TDB_OK);
            repair_checksum(&file);
            refused_after_repair += open_and_query(tdb_buffer_text(&file), NULL) != TDB_OK;
        }
    }
    CHECK(refused_after_repair > 0);
    tdb_buffer_free(&file);
}

static void check_other_version(tdb_text original) {
    tdb_buffer file = {0};
    tdb_error error;
    tdb_buffer_add_text(&file, original);
    file.bytes[TDB_HEADER_VERSION] = 9;
    CHECK(open_and_query(tdb_buffer_text(&file), &error) == TDB_ERROR_UNSUPPORTED);
    CHECK_CONTAINS(error.message, "format version 9");
    tdb_buffer_free(&file);
}

static tdb_status open_with_part(const char *library, uint32_t tag) {
    tdb_part part = {.tag = tag};
    tdb_buffer_add_string(&part.contents, "from a later version");
    const tdb_table_draft draft = {
        .info = {.library = library, .name = "gfx942_gemm_f16"}, .parts = &part, .part_count = 1};
    tdb_builder builder = {0};
    tdb_buffer file = {0};
    CHECK(tdb_builder_add(&builder, &draft, NULL) == TDB_OK);
    CHECK(tdb_builder_finish(&builder, NULL, &file, NULL) == TDB_OK);
    const tdb_status status = open_and_query(tdb_buffer_text(&file), NULL);
    tdb_buffer_free(&part.contents);
    tdb_buffer_free(&file);
    tdb_builder_free(&builder);
    return status;
}

int main(void) {
    fixture_load(fixture_monolith, NULL);
    check_damage(fixture_database_bytes());
    fixture_load(fixture_shard_with_map, NULL);
    check_damage(fixture_database_bytes());
    check_other_version(fixture_database_bytes());
    for (size_t each = 0; each < TDB_COUNT(fixture_logic_files); each++) {
        CHECK(fixture_load(fixture_logic_files[each], NULL) != NULL);
        check_damage(fixture_database_bytes());
    }
    fixture_put("a.debug", tdb_text_of(fixture_measurements));
    CHECK(fixture_run("gen|a.debug|-o|tuned.tdb", NULL) == 0);
    check_damage((tdb_text){fixture.saved, fixture.saved_size});
    fuzz_prepare();
    CHECK(fixture_run("import|rocprim.tdb|rocmlir.tdb|-o|out.tdb", NULL) == 0);
    check_damage((tdb_text){fixture.saved, fixture.saved_size});
    CHECK(open_with_part("rocmlir", TDB_TAG('n', 'e', 'w', 's')) == TDB_OK);
    CHECK(open_with_part("rocmlir", TDB_TAG('N', 'E', 'W', 'S')) == TDB_ERROR_UNSUPPORTED);
    CHECK(open_with_part("later", TDB_TAG('n', 'e', 'w', 's')) == TDB_ERROR_UNSUPPORTED);
    return check_finish();
}
