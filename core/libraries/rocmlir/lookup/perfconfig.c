/* Parses and formats perfconfigs. */
#include "libraries/rocmlir/lookup/perfconfig.h"

enum {
    MAX_VALUES = 14,
    WAVES_PER_LEGACY_BLOCK = 4,
};

typedef struct {
    const char *prefix;
    tdb_perfconfig_kind kind;
    uint8_t order[MAX_VALUES + 1];
} perfconfig_format;

// clang-format off
#define NON_ACCEL_TILES \
    TDB_BLOCK_SIZE, TDB_M_PER_BLOCK, TDB_N_PER_BLOCK, TDB_K_PER_BLOCK, TDB_M_PER_THREAD, TDB_N_PER_THREAD
#define GEMM_TILES TDB_M_PER_BLOCK, TDB_N_PER_BLOCK, TDB_KPACK_PER_BLOCK, TDB_M_PER_WAVE
#define ATTENTION_TILES \
    TDB_M_PER_BLOCK, TDB_M_PER_BLOCK_G1, TDB_N_PER_BLOCK, TDB_KPACK_PER_BLOCK, TDB_M_PER_WAVE
#define LEGACY_WAVE TDB_LEGACY_X, TDB_KPACK
#define WAVE TDB_N_PER_WAVE, TDB_MN_PER_XDL, TDB_KPACK
#define PIPELINE TDB_SPLIT_K, TDB_SCHEDULE, TDB_OUTPUT_SWIZZLE

static const perfconfig_format formats[] = {
    {"v1:", TDB_PERFCONFIG_NON_ACCEL, {NON_ACCEL_TILES}},
    {"v2:", TDB_PERFCONFIG_NON_ACCEL, {NON_ACCEL_TILES, TDB_SPLIT_K}},
    {"v3:", TDB_PERFCONFIG_NON_ACCEL, {NON_ACCEL_TILES, PIPELINE}},
    {"v1:", TDB_PERFCONFIG_ACCEL, {GEMM_TILES, LEGACY_WAVE, TDB_FORCE_UNROLL, TDB_IGNORED}},
    {"v2:", TDB_PERFCONFIG_ACCEL, {GEMM_TILES, LEGACY_WAVE, TDB_SPLIT_K, TDB_FORCE_UNROLL, TDB_IGNORED}},
    {"v3:", TDB_PERFCONFIG_ACCEL, {GEMM_TILES, LEGACY_WAVE, PIPELINE, TDB_FORCE_UNROLL, TDB_IGNORED}},
    {"v4:", TDB_PERFCONFIG_ACCEL,
     {GEMM_TILES, WAVE, PIPELINE, TDB_WAVES_PER_EU, TDB_GRID_GROUP_SIZE, TDB_FORCE_UNROLL, TDB_IGNORED}},
    {"v4:", TDB_PERFCONFIG_ACCEL, {GEMM_TILES, WAVE, PIPELINE, TDB_FORCE_UNROLL, TDB_IGNORED}},
    {"attn:v1:", TDB_PERFCONFIG_ATTENTION, {ATTENTION_TILES, LEGACY_WAVE, TDB_FORCE_UNROLL}},
    {"attn:v2:", TDB_PERFCONFIG_ATTENTION, {ATTENTION_TILES, LEGACY_WAVE, PIPELINE, TDB_FORCE_UNROLL}},
    {"attn:v3:", TDB_PERFCONFIG_ATTENTION, {ATTENTION_TILES, WAVE, PIPELINE, TDB_FORCE_UNROLL}},
    {"attn:v3:", TDB_PERFCONFIG_ATTENTION,
     {ATTENTION_TILES, WAVE, PIPELINE, TDB_WAVES_PER_EU, TDB_FORCE_UNROLL}},
};
// clang-format on

static int version_of(const perfconfig_format *format) {
    return format->prefix[strlen(format->prefix) - 2] - '0';
}

const uint8_t *tdb_perfconfig_order(tdb_perfconfig_kind kind, size_t count, int *version) {
    for (const perfconfig_format *format = formats; format < formats + TDB_COUNT(formats);
         format++) {
        if (format->kind == kind && strlen((const char *)format->order) == count) {
            *version = version_of(format);
            return format->order;
        }
    }
    return NULL;
}

size_t tdb_perfconfig_count_values(const char *text) {
    size_t count = 1;
    for (; *text != '\0'; text++) {
        count += *text == ',';
    }
    return count;
}

static bool read_values(tdb_text rest, tdb_perfconfig *config) {
    for (const uint8_t *field = config->order; *field != 0; field++) {
        int64_t value = 0;
        if (!tdb_text_to_integer(tdb_text_trim(tdb_text_take(&rest, ',')), &value) ||
            value < INT32_MIN || value > INT32_MAX) {
            return false;
        }
        config->values[*field] = (int32_t)value;
    }
    return true;
}

bool tdb_is_triton_attention(tdb_text text, size_t count) {
    return (tdb_text_starts_with(text, "attn:v1:") && (count == 11 || count == 12)) ||
           (tdb_text_starts_with(text, "attn:v2:") && count == 17);
}

void tdb_perfconfig_decode(const char *text, tdb_perfconfig *config) {
    const tdb_text whole = tdb_text_of(text);
    const size_t count = tdb_perfconfig_count_values(text);
    bool known_prefix = false;
    for (size_t position = 0; position < TDB_COUNT(formats); position++) {
        const perfconfig_format *format = &formats[position];
        if (!tdb_text_starts_with(whole, format->prefix)) {
            continue;
        }
        known_prefix = true;
        if (count > MAX_VALUES || format->order[count - 1] == 0 || format->order[count] != 0) {
            continue;
        }
        *config = (tdb_perfconfig){format->kind, format->order, TDB_PERFCONFIG_DEFAULTS,
                                   version_of(format)};
        if (read_values(tdb_text_from(whole, strlen(format->prefix)), config)) {
            return;
        }
    }
    const bool unknown =
        known_prefix ? tdb_is_triton_attention(whole, count) : strchr(text, ':') != NULL;
    *config = (tdb_perfconfig){.kind = unknown ? TDB_PERFCONFIG_UNKNOWN_VERSION
                                               : TDB_PERFCONFIG_MALFORMED};
}

static const uint8_t *find_field(const tdb_perfconfig *config, tdb_perfconfig_field field) {
    return config->order ? (const uint8_t *)strchr((const char *)config->order, (int)field) : NULL;
}

tdb_perfconfig tdb_perfconfig_for_unit(const tdb_perfconfig *config, tdb_matrix_unit unit) {
    tdb_perfconfig result = *config;
    if (find_field(config, TDB_LEGACY_X) == NULL) {
        return result;
    }
    int32_t *values = result.values;
    const int32_t legacy = values[TDB_LEGACY_X];
    values[TDB_LEGACY_X] = 0;
    if (unit == TDB_UNIT_WMMA) {
        values[TDB_N_PER_WAVE] = legacy;
        values[TDB_MN_PER_XDL] = 16;
        return result;
    }
    if (values[TDB_M_PER_WAVE] <= 0 || values[TDB_M_PER_WAVE] > values[TDB_M_PER_BLOCK]) {
        return (tdb_perfconfig){.kind = TDB_PERFCONFIG_MALFORMED};
    }
    const int32_t wanted = values[TDB_M_PER_BLOCK] / values[TDB_M_PER_WAVE];
    const int32_t m_waves = wanted < WAVES_PER_LEGACY_BLOCK ? wanted : WAVES_PER_LEGACY_BLOCK;
    const int32_t n_share = values[TDB_N_PER_BLOCK] / (WAVES_PER_LEGACY_BLOCK / m_waves);
    values[TDB_M_PER_WAVE] = values[TDB_M_PER_BLOCK] / m_waves;
    values[TDB_N_PER_WAVE] = n_share > legacy ? n_share : legacy;
    values[TDB_MN_PER_XDL] = legacy;
    return result;
}

bool tdb_perfconfig_reschedule(const char *text, const tdb_perfconfig *config, uint32_t schedule,
                               char result[TDB_CONFIG_SIZE]) {
    tdb_text rest = tdb_text_of(text);
    tdb_text_copy(rest, result, TDB_CONFIG_SIZE);
    const uint8_t *field = find_field(config, TDB_SCHEDULE);
    if (field == NULL) {
        return false;
    }
    for (const uint8_t *before = config->order; before < field; before++) {
        tdb_text_take(&rest, ',');
    }
    const tdb_text old = tdb_text_trim(tdb_text_take(&rest, ','));
    const size_t offset = (size_t)(old.start - text);
    result[offset] = (char)('0' + schedule);
    tdb_text_copy(tdb_text_of(old.start + old.length), result + offset + 1,
                  TDB_CONFIG_SIZE - offset - 1);
    return true;
}
