/* Names a table after its traits. */
#include "libraries/hipblaslt/tools/names.h"

#include <inttypes.h>

#include "libraries/hipblaslt/lookup/request.h"

/* A word of a name, and the value of a trait that it stands for. */
static const struct {
    const char *word;
    uint8_t trait;
    uint8_t value;
    uint8_t type_trait; /* whose type may follow the word; 0 for none */
    bool is_binding;    /* upstream has always written it */
} words[] = {
    {"MX", TDB_TRAIT_XF32, 1, 0, true},
    {"MXA", TDB_TRAIT_BLOCK_SCALE_A, 1, 0, false},
    {"MXB", TDB_TRAIT_BLOCK_SCALE_B, 1, 0, false},
    {"STA", TDB_TRAIT_SWIZZLE_A, 1, 0, true},
    {"STB", TDB_TRAIT_SWIZZLE_B, 1, 0, true},
    {"Beta0", TDB_TRAIT_NO_BETA, 1, 0, false},
    {"Bias", TDB_TRAIT_BIAS, 1, 0, true},
    {"BiasSrcA", TDB_TRAIT_BIAS_SOURCE, 1, 0, true},
    {"BiasSrcB", TDB_TRAIT_BIAS_SOURCE, 2, 0, true},
    {"Aux", TDB_TRAIT_AUX, 1, TDB_TRAIT_AUX_TYPE, false},
    {"Grad", TDB_TRAIT_GRADIENT, 1, 0, false},
    {"AmaxD", TDB_TRAIT_AMAX, 1, 0, true},
    {"SPA", TDB_TRAIT_SPARSE, 1, 0, true},
    {"SPB", TDB_TRAIT_SPARSE, 2, 0, true},
    {"GG", TDB_TRAIT_GROUPED, 1, 0, true},
    {"GB", TDB_TRAIT_POINTER_ARRAY, 1, 0, false},
    {"A", TDB_TRAIT_ACTIVATION, 1, TDB_TRAIT_ACTIVATION_COMPUTE, false},
    {"HA", TDB_TRAIT_ACTIVATION, 2, TDB_TRAIT_ACTIVATION_COMPUTE, false},
    {"NG", TDB_TRAIT_NO_GUARD, 1, 0, false},
    {"SAB", TDB_TRAIT_SCALE_AB, TDB_SCALE_SCALAR, 0, true},
    {"SABV", TDB_TRAIT_SCALE_AB, TDB_SCALE_VECTOR, 0, true},
    {"SCD", TDB_TRAIT_SCALE_CD, 1, 0, true},
    {"SAV", TDB_TRAIT_ALPHA_VECTOR, 1, 0, true},
    {"UserArgs", TDB_TRAIT_USER_ARGUMENTS, 1, 0, false},
};

void tdb_write_chips(unsigned chips, const char *separator, tdb_buffer *out) {
    for (unsigned chip = 0; chip < TDB_CHIP_COUNT; chip++) {
        if ((chips >> chip & 1) != 0) {
            tdb_buffer_format(out, "%s%x", (chips & ((1U << chip) - 1)) != 0 ? separator : "",
                              tdb_chip_ids[chip]);
        }
    }
}

/* The type that is multiplied and, where they differ from it, those of the result and the sum. */
static void write_main_types(const uint8_t *traits, tdb_buffer *out) {
    const uint8_t multiplied = traits[TDB_TRAIT_MULTIPLY_A];
    tdb_write_type_code(multiplied, out);
    if (traits[TDB_TRAIT_MULTIPLY_B] != multiplied) {
        tdb_write_type_code(traits[TDB_TRAIT_MULTIPLY_B], out);
    }
    if (traits[TDB_TRAIT_TYPE_D] != multiplied || traits[TDB_TRAIT_COMPUTE] != multiplied) {
        tdb_write_type_code(traits[TDB_TRAIT_TYPE_D], out);
        tdb_write_type_code(traits[TDB_TRAIT_COMPUTE], out);
    }
}

static void write_types(const uint8_t *traits, tdb_buffer *out) {
    if (traits[TDB_TRAIT_TYPE_A] != traits[TDB_TRAIT_MULTIPLY_A] ||
        traits[TDB_TRAIT_TYPE_B] != traits[TDB_TRAIT_MULTIPLY_B]) {
        tdb_write_type_code(traits[TDB_TRAIT_TYPE_A], out);
        tdb_write_type_code(traits[TDB_TRAIT_TYPE_B], out);
        tdb_buffer_add_letter(out, '_');
    }
    write_main_types(traits, out);
    const bool is_wider = tdb_trait_type_bits(traits[TDB_TRAIT_COMPUTE]) >
                          tdb_trait_type_bits(traits[TDB_TRAIT_TYPE_A]);
    if (traits[TDB_TRAIT_WIDE_SUM] != is_wider) {
        tdb_buffer_add_string(out, is_wider ? "_NoHPA" : "_HPA");
    }
}

void tdb_write_table_name(const char *arch, uint32_t cus, const tdb_logic_header *header,
                          const tdb_table_place *place, tdb_buffer *out) {
    const uint8_t *traits = header->traits;
    tdb_buffer_add_string(out, arch);
    if (cus != 0) {
        tdb_buffer_format(out, "_%" PRIu32 "cu", cus);
    }
    tdb_buffer_add_string(out, header->chips != 0 ? "_id" : "");
    tdb_write_chips(header->chips, "-", out);
    static const char *const purposes[] = {"", "_StreamK", "_Fp16Alt", ""};
    tdb_buffer_format(out, "%s%s_%s", place != NULL && place->is_fallback ? "_fallback" : "",
                      purposes[header->purpose], tdb_kind_name(header->kind));
    if (place != NULL && place->is_for_any_type) {
        return;
    }
    tdb_buffer_format(out, "_%c%c_", "NTC"[traits[TDB_TRAIT_OPERATION_A]],
                      "NTC"[traits[TDB_TRAIT_OPERATION_B]]);
    write_types(traits, out);
    for (size_t each = 0; each < TDB_COUNT(words); each++) {
        if (traits[words[each].trait] != words[each].value) {
            continue;
        }
        tdb_buffer_format(out, "_%s", words[each].word);
        if (words[each].type_trait != 0) {
            tdb_write_type_code(traits[words[each].type_trait], out);
        }
    }
}

/* "Bias" may have its types behind it. */
static bool has_word(tdb_text name, const char *word) {
    while (name.length > 0) {
        const tdb_text piece = tdb_text_take(&name, '_');
        if (tdb_text_is(piece, word) ||
            (tdb_same(word, "Bias") && tdb_text_starts_with(piece, word))) {
            return true;
        }
    }
    return false;
}

/* Older names spell the fnuz types without their N. */
static void drop_letter_n(tdb_buffer *text) {
    size_t kept = 0;
    for (size_t offset = 0; offset < text->size; offset++) {
        text->bytes[kept] = text->bytes[offset];
        kept += text->bytes[offset] != 'N';
    }
    tdb_buffer_truncate(text, kept);
}

/* One of the first two pieces starts with the main types. A classic name has only the first. */
static bool names_types(tdb_text rest, const tdb_logic_header *header) {
    tdb_buffer expected = {0};
    tdb_buffer found = {0};
    if (header->is_classic) {
        tdb_write_type_code(header->traits[TDB_TRAIT_MULTIPLY_A], &expected);
    } else {
        write_main_types(header->traits, &expected);
    }
    tdb_buffer_add_text(&found, rest);
    drop_letter_n(&expected);
    drop_letter_n(&found);
    rest = tdb_buffer_text(&found);
    const tdb_text first = tdb_text_take(&rest, '_');
    const bool agrees = expected.failed || found.failed ||
                        tdb_text_starts_with(first, expected.bytes) ||
                        (header->traits[TDB_TRAIT_TYPE_A] != header->traits[TDB_TRAIT_TYPE_B] &&
                         tdb_text_starts_with(rest, expected.bytes)) ||
                        (header->traits[TDB_TRAIT_TYPE_A] != header->traits[TDB_TRAIT_MULTIPLY_A] &&
                         tdb_text_starts_with(rest, expected.bytes));
    tdb_buffer_free(&expected);
    tdb_buffer_free(&found);
    return agrees;
}

tdb_trait tdb_name_mismatch(const char *file_name, const tdb_logic_header *header) {
    static const char *const operands[2][3] = {{"Ailk", "Alik", "AlikC"},
                                               {"Bljk", "Bjlk", "BjlkC"}};
    tdb_text rest = tdb_text_of(file_name);
    rest = tdb_text_take(&rest, '.');
    rest = tdb_text_from(rest, tdb_text_find(rest, "Cijk_A"));
    if (tdb_text_take(&rest, '_').length == 0) {
        return TDB_TRAIT_COUNT;
    }
    for (tdb_trait side = TDB_TRAIT_OPERATION_A; side <= TDB_TRAIT_OPERATION_B; side++) {
        if (!tdb_text_is(tdb_text_take(&rest, '_'), operands[side][header->traits[side]])) {
            return side;
        }
    }
    if (rest.length > 0 && !names_types(rest, header)) {
        return TDB_TRAIT_TYPE_A;
    }
    for (size_t each = 0; rest.length > 0 && each < TDB_COUNT(words); each++) {
        const bool is_so = header->traits[words[each].trait] == words[each].value;
        const bool is_named = has_word(rest, words[each].word);
        if (is_named != is_so && (is_named || words[each].is_binding) &&
            words[each].type_trait == 0) {
            return words[each].trait;
        }
    }
    return TDB_TRAIT_COUNT;
}
