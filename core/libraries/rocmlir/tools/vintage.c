/* Tells a monolith's vintage, and goes between keys and the names of released compilers' arrays. */
#include "libraries/rocmlir/tools/vintage.h"

#include <stdio.h>

#include "libraries/rocmlir/lookup/index.h"
#include "libraries/rocmlir/tools/triton_configs.h"
#include "libraries/rocmlir/tools/writer.h"

/* Of an array's first element; 0 when that is no tuple. */
static size_t tuple_length(tdb_tokens tokens) {
    size_t length = 0;
    tdb_tokens_next(&tokens);
    if (!tdb_tokens_at(&tokens, '{')) {
        return 0;
    }
    for (; !tdb_tokens_at(&tokens, '}') && !tdb_tokens_ended(&tokens); tdb_tokens_next(&tokens)) {
        length += tokens.kind == TDB_TOKEN_WORD;
    }
    return length;
}

static bool starts_with_triton_config(tdb_tokens tokens) {
    char text[TDB_CONFIG_SIZE];
    tdb_tokens_next(&tokens);
    tdb_text_copy(tokens.text, text, sizeof text);
    return tokens.kind == TDB_TOKEN_STRING && tdb_is_triton_config(text);
}

tdb_vintage tdb_find_vintage(const tdb_inc_outline *outline) {
    tdb_vintage found = {TDB_ROCMLIR_MONOLITH, 0};
    bool names_archs = false;
    bool is_all_triton = outline->array_names.count > 0;
    for (uint32_t number = 0; number < outline->array_names.count; number++) {
        const tdb_inc_item *array = &TDB_ITEMS(tdb_inc_item, outline->arrays)[number];
        const size_t length = tuple_length(array->start);
        const size_t implied = length == TDB_V2_NON_ACCEL_LENGTH ? TDB_V2_LENGTH : TDB_V3_LENGTH;
        if (length > 0 && !tdb_text_is(tdb_home_of(array), "NonAccel")) {
            found.accel_length = length;
        } else if (length > 0 && found.accel_length == 0) {
            found.accel_length = implied;
        }
        names_archs |= tdb_text_contains(tdb_names_at(&outline->array_names, number), "Gfx");
        is_all_triton &=
            tdb_text_is(tdb_home_of(array), "Gemm") || starts_with_triton_config(array->start);
    }
    if (found.accel_length == 0) {
        found.policy = is_all_triton ? TDB_ROCMLIR_TRITON_MAPS : TDB_ROCMLIR_MONOLITH;
    } else if (outline->rows.size > 0 || found.accel_length == TDB_V4_LENGTH) {
        found.policy = TDB_ROCMLIR_KEYED;
    } else if (names_archs) {
        found.policy = TDB_ROCMLIR_PER_ARCH;
    } else {
        found.policy =
            found.accel_length == TDB_V2_LENGTH ? TDB_ROCMLIR_FLAT_V2 : TDB_ROCMLIR_FLAT_V3;
    }
    return found;
}

/* How names start, and how the keys end. The first that fits counts, in both directions. */
static const char *const starts[][2] = {
    {"Gemm", "_gemm_f32"},           {"Conv", "_conv_f32"},
    {"Attention", "_attention_f32"}, {"Fp16Gemm", "_gemm_f16"},
    {"Fp16Conv", "_conv_f16"},       {"Fp16Attention", "_attention_f16"},
    {"I8Gemm", "_gemm_i8"},          {"ForwardI8Conv", "_conv_i8"},
    {"Forward8BitConv", "_conv_i8"}, {"I8Attention", "_attention_i8"},
    {"Fp8Gemm", "_gemm_fp8"},        {"ForwardFp8Conv", "_conv_fp8"},
    {"Fp8Gemm", "_gemm_f8"},         {"ForwardFp8Conv", "_conv_f8"},
    {"F4Gemm", "_gemm_f4"},
};

static const char *shared_arch_of(tdb_text home) {
    if (tdb_text_is(home, "NonAccel")) {
        return tdb_rocmlir_shared_arch(TDB_UNIT_NONE);
    }
    return tdb_rocmlir_shared_arch(tdb_text_is(home, "Wmma") ? TDB_UNIT_WMMA : TDB_UNIT_MFMA);
}

bool tdb_key_of_array(tdb_text name, tdb_text home, char key[TDB_KEY_SIZE]) {
    static const char prefix[] = "initParameters";
    name =
        tdb_text_from(name, tdb_smaller(tdb_text_find(name, prefix) + strlen(prefix), name.length));
    const size_t arch_start = tdb_text_find(name, "Gfx");
    const tdb_text arch = arch_start < name.length ? tdb_text_from(name, arch_start)
                                                   : tdb_text_of(shared_arch_of(home));
    for (size_t position = 0; position < TDB_COUNT(starts); position++) {
        if (tdb_text_is((tdb_text){name.start, arch_start}, starts[position][0])) {
            snprintf(key, TDB_KEY_SIZE, "%.*s%s", (int)tdb_smaller(arch.length, 32), arch.start,
                     starts[position][1]);
            key[0] = tdb_lower(key[0]);
            return true;
        }
    }
    return false;
}

void tdb_add_released_array_name(const char *key, bool has_fp8, tdb_buffer *out) {
    const tdb_text arch = {key, strcspn(key, "_")};
    size_t position = 0;
    while (position < TDB_COUNT(starts) && !tdb_same(key + arch.length, starts[position][1])) {
        position++;
    }
    if (position == TDB_COUNT(starts)) {
        tdb_inc_add_camel_case(out, tdb_text_of(key + arch.length));
    } else {
        tdb_buffer_add_string(
            out, starts[position + (!has_fp8 && tdb_same(starts[position][1], "_conv_i8"))][0]);
    }
    tdb_inc_add_camel_case(out, tdb_text_starts_with(arch, "gfx") ? arch : tdb_text_of(""));
}
