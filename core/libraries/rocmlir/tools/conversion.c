/* Converts a perfconfig between versions, and writes it. */
#include "libraries/rocmlir/tools/conversion.h"

bool tdb_perfconfig_convert(const tdb_perfconfig *config, tdb_matrix_unit unit, size_t count,
                            tdb_perfconfig *result) {
    *result = (tdb_perfconfig){.kind = config->kind, .values = TDB_PERFCONFIG_DEFAULTS};
    result->order = tdb_perfconfig_order(config->kind, count, &result->version);
    const tdb_perfconfig meant = tdb_perfconfig_for_unit(config, unit);
    if (result->order == NULL || meant.order == NULL) {
        return false;
    }
    const bool stays_legacy = tdb_perfconfig_has(config->order, TDB_LEGACY_X) &&
                              tdb_perfconfig_has(result->order, TDB_LEGACY_X);
    tdb_perfconfig source = stays_legacy ? *config : meant;
    if (!stays_legacy) {
        source.values[TDB_LEGACY_X] =
            meant.values[unit == TDB_UNIT_WMMA ? TDB_N_PER_WAVE : TDB_MN_PER_XDL];
    }
    for (const uint8_t *field = result->order; *field != 0; field++) {
        result->values[*field] = source.values[*field];
    }
    const tdb_perfconfig read_back = tdb_perfconfig_for_unit(result, unit);
    return memcmp(read_back.values, meant.values, sizeof meant.values) == 0;
}

static void write_values(const tdb_perfconfig *config, bool spells_flags, tdb_buffer *out) {
    for (const uint8_t *field = config->order; *field != 0; field++) {
        tdb_buffer_add_string(out, field > config->order ? "," : "");
        if (spells_flags && *field >= TDB_FORCE_UNROLL) {
            tdb_buffer_add_string(out, config->values[*field] != 0 ? "true" : "false");
        } else {
            tdb_buffer_add_integer(out, config->values[*field]);
        }
    }
}

void tdb_perfconfig_write(const tdb_perfconfig *config, tdb_buffer *out) {
    tdb_buffer_format(out, "%sv%d:", config->kind == TDB_PERFCONFIG_ATTENTION ? "attn:" : "",
                      config->version);
    write_values(config, false, out);
}

void tdb_perfconfig_write_tuple(const tdb_perfconfig *config, tdb_buffer *out) {
    tdb_buffer_add_letter(out, '{');
    write_values(config, true, out);
    tdb_buffer_add_letter(out, '}');
}
