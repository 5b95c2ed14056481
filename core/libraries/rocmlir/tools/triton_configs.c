/* Reads the fields of rocmlirTriton's perfconfigs, which are listed by position or by name. */
#include "libraries/rocmlir/tools/triton_configs.h"

#include "libraries/rocmlir/lookup/perfconfig.h"

#define LATER_FIELDS                                                                               \
    " kPerBlock kpack numCTAs numWaves matrixInstrNonkdim splitKFactor numStages wavesPerEU "      \
    "gridGroupSize useAsyncCopy useBlockPingpong useInThreadTranspose useBufferOps "               \
    "useBufferAtomics scheduleHint"

bool tdb_is_triton_config(const char *text) {
    const tdb_text config = tdb_text_of(text);
    return tdb_text_starts_with(config, "gemm:") ||
           (tdb_text_starts_with(config, "attn:") && tdb_text_contains(config, "=")) ||
           tdb_is_triton_attention(config, tdb_perfconfig_count_values(text));
}

static int64_t field_among(const tdb_config_view *view, const char *names, int64_t otherwise) {
    for (size_t position = 0; position < view->field_count; position++) {
        if (tdb_text_names(tdb_text_of(view->fields[position].name), names)) {
            return view->fields[position].value;
        }
    }
    return otherwise;
}

void tdb_view_triton_perfconfig(const char *text, tdb_config_view *view) {
    const char *of_attention = tdb_perfconfig_count_values(text) == 12
                                   ? "mPerBlockG0 mPerBlockG1 nPerBlockG0" LATER_FIELDS
                                   : "mPerBlockG0 nPerBlockG0" LATER_FIELDS;
    const char *names = text[0] == 'g' ? "mPerBlock nPerBlock" LATER_FIELDS : of_attention;
    tdb_view_settings(tdb_text_of(strrchr(text, ':') + 1), tdb_text_of(names), view);
    view->tiling =
        (tdb_tiling){field_among(view, "mPerBlock mPerBlockG0", 0),
                     field_among(view, "nPerBlock nPerBlockG0", 0),
                     field_among(view, "kPerBlock", 0), field_among(view, "splitKFactor", 1)};
}
