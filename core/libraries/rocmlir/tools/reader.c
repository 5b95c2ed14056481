/* Tells a monolith from a shard, and has it read. */
#include "libraries/rocmlir/tools/reader.h"

#include "support/lines.h"

typedef enum {
    LAYOUT_NONE,
    LAYOUT_MONOLITH,
    LAYOUT_SHARD,
    LAYOUT_PROBLEM_MAP,
} inc_layout;

static inc_layout layout_of_guard(tdb_text guard) {
    if (tdb_text_is(guard, "QUICK_TUNING_DB_ARRAYS") ||
        tdb_text_is(guard, "QUICK_TUNING_DB_ENTRIES")) {
        return LAYOUT_SHARD;
    }
    if (!tdb_text_ends_with(guard, "_DEFINITIONS_GEN") &&
        !tdb_text_ends_with(guard, "_LOOKUP_TABLE_GEN")) {
        return LAYOUT_NONE;
    }
    if (tdb_text_contains(guard, "_PER_PROBLEM_")) {
        return LAYOUT_PROBLEM_MAP;
    }
    const tdb_text section = tdb_text_take(&guard, '_');
    return tdb_text_names(section, "NonAccel Accel XDL Wmma GemmGemm Attn Gemm") ? LAYOUT_MONOLITH
                                                                                 : LAYOUT_NONE;
}

static inc_layout layout_of(tdb_text contents) {
    /* A checkout has thousands of other .inc files, and this spares splitting them into tokens. */
    if (!tdb_text_contains(contents, "QUICK_TUNING_DB_") && !tdb_text_contains(contents, "S_GEN") &&
        !tdb_text_contains(contents, "LOOKUP_TABLE_GEN")) {
        return LAYOUT_NONE;
    }
    inc_layout layout = LAYOUT_NONE;
    for (tdb_tokens tokens = tdb_tokens_start(contents);
         layout == LAYOUT_NONE && tokens.kind != TDB_TOKEN_END; tdb_tokens_next(&tokens)) {
        layout = layout_of_guard(tdb_inc_guard(&tokens));
    }
    return layout;
}

bool tdb_rocmlir_recognises(tdb_text contents) {
    return layout_of(contents) != LAYOUT_NONE;
}

bool tdb_rocmlir_is_monolith(tdb_text contents) {
    return layout_of(contents) == LAYOUT_MONOLITH;
}

tdb_status tdb_rocmlir_read(const tdb_source_file *file) {
    const inc_layout layout = layout_of(file->contents);
    TDB_TRY(tdb_require_text(file->contents, file->error));
    tdb_inc_outline outline = {0};
    tdb_status status = tdb_inc_outline_read(file->path, file->contents, &outline, file->error);
    if (status == TDB_OK) {
        status = layout != LAYOUT_MONOLITH ? tdb_rocmlir_read_shard(file, &outline)
                                           : tdb_rocmlir_read_monolith(file, &outline);
    }
    tdb_inc_outline_free(&outline);
    return status;
}
