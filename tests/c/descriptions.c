/* Tests that a measured table is read by the names that it stores, and not by compiled counts. */
#include "libraries/best/lookup/measured.h"
#include "store/builder.h"
#include "support/fixture.h"

static const char measurements[] = "DataType\tChip\tM\tN\tK\tPerfConfig\tTFlops\n"
                                   "f16\tgfx942\t8\t64\t32\ttile_m=8\t2\n"
                                   "f16\tgfx942\t8\t64\t32\ttile_m=64\t1\n"
                                   "f16\tgfx942\t64\t64\t32\ttile_m=8\t1\n"
                                   "f16\tgfx942\t64\t64\t32\ttile_m=64\t2\n";

static tdb_db *generated;
static tdb_db *changed;
static tdb_buffer changed_file;
static tdb_error error;

/* Opens the generated table again, with the first `old` in one of its parts replaced. */
static tdb_status reopen(uint32_t tag, const char *old, const char *new) {
    static const uint32_t tags[] = {TDB_PART_PROBLEMS, TDB_PART_TIMINGS, TDB_PART_PREDICTOR,
                                    TDB_PART_COLUMNS, TDB_PART_MODEL};
    const tdb_table *table = tdb_table_of(tdb_table_at(generated, 0));
    const tdb_text configs[] = {tdb_text_of(tdb_table_config(table, 0)),
                                tdb_text_of(tdb_table_config(table, 1))};
    tdb_part parts[TDB_COUNT(tags)] = {{0}};
    for (size_t part = 0; part < TDB_COUNT(tags); part++) {
        const tdb_text text = tdb_table_text(table, tags[part]);
        const size_t place = tags[part] == tag ? tdb_text_find(text, old) : text.length;
        parts[part].tag = tags[part];
        tdb_buffer_add(&parts[part].contents, text.start, place);
        if (place < text.length) {
            tdb_buffer_add_string(&parts[part].contents, new);
            tdb_buffer_add_text(&parts[part].contents, tdb_text_from(text, place + strlen(old)));
        }
    }
    tdb_builder builder = {0};
    const tdb_table_draft draft = {table->info, configs, parts, .part_count = TDB_COUNT(parts)};
    tdb_close(changed);
    tdb_buffer_truncate(&changed_file, 0);
    CHECK(tdb_builder_add(&builder, &draft, NULL) == TDB_OK);
    CHECK(tdb_builder_finish(&builder, NULL, &changed_file, NULL) == TDB_OK);
    tdb_builder_free(&builder);
    for (size_t part = 0; part < TDB_COUNT(parts); part++) {
        tdb_buffer_free(&parts[part].contents);
    }
    return tdb_open(changed_file.bytes, changed_file.size, &changed, &error);
}

static bool is_exact(const tdb_db *db, const char *problem) {
    return fixture_pick(db, "gfx942", problem, (tdb_query){0})->match == TDB_MATCH_EXACT;
}

static void test_missing_fields_have_their_defaults(void) {
    const tdb_table *table = tdb_table_of(tdb_table_at(generated, 0));
    CHECK(tdb_text_is(tdb_table_text(table, TDB_PART_COLUMNS), "m n k"));
    CHECK(is_exact(generated, "gemm f16 m=8 n=64 k=32 g=1"));
    CHECK(!is_exact(generated, "gemm f16 m=8 n=64 k=32 g=2"));
    CHECK(!is_exact(generated, "gemm f16 m=8 n=64 k=32 transB"));
}

static void test_names_give_the_meaning(void) {
    CHECK(reopen(TDB_PART_COLUMNS, "n k", "k n") == TDB_OK);
    CHECK(is_exact(changed, "gemm f16 m=8 n=32 k=64"));
    CHECK(!is_exact(changed, "gemm f16 m=8 n=64 k=32"));
    CHECK(reopen(TDB_PART_MODEL, "transScaleB", "bias") == TDB_OK);
    CHECK_TEXT(fixture_pick(changed, "gfx942", "gemm f16 m=7 n=64 k=32", (tdb_query){0})->pick,
               "tile_m=8");
}

static void check_needs_newer(uint32_t tag, const char *old, const char *new, const char *message) {
    CHECK(reopen(tag, old, new) == TDB_ERROR_UNSUPPORTED);
    CHECK_CONTAINS(error.message, message);
}

static void test_later_names_are_no_damage(void) {
    check_needs_newer(TDB_PART_COLUMNS, "k", "warp", "needs the field 'warp'");
    check_needs_newer(TDB_PART_MODEL, "forest-1", "net-9", "needs the predictor 'net-9'");
    check_needs_newer(TDB_PART_MODEL, "idle_cus", "heat", "needs the effect 'heat'");
    check_needs_newer(TDB_PART_MODEL, "aspect", "colour", "needs the feature 'colour'");
    CHECK(reopen(TDB_PART_COLUMNS, "k", "n") == TDB_ERROR_DAMAGED);
    CHECK(reopen(TDB_PART_COLUMNS, "k", "k g") == TDB_ERROR_DAMAGED);
    CHECK(reopen(TDB_PART_MODEL, " area ", " ") == TDB_ERROR_DAMAGED);
}

int main(void) {
    fixture_put("a.debug", tdb_text_of(measurements));
    CHECK(fixture_run("gen|a.debug|-o|a.tdb", NULL) == 0);
    CHECK(tdb_open(fixture.saved, fixture.saved_size, &generated, NULL) == TDB_OK);
    test_missing_fields_have_their_defaults();
    test_names_give_the_meaning();
    test_later_names_are_no_damage();
    tdb_close(generated);
    tdb_close(changed);
    tdb_buffer_free(&changed_file);
    return check_finish();
}
