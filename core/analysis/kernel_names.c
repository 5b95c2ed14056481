/* Compares the names of kernels and picks, part by part. */
#include "analysis/kernel_names.h"

enum {
    LABEL_LENGTH = 32
};

bool tdb_kernel_is_of_pick(tdb_text kernel, tdb_text pick) {
    if (2 * kernel.length < pick.length || pick.length == 0) {
        return false;
    }
    while (kernel.length > 0) {
        const tdb_text wanted = tdb_text_take(&kernel, '_');
        do {
            if (pick.length == 0) {
                return false;
            }
        } while (!tdb_text_equal(tdb_text_take(&pick, '_'), wanted));
    }
    return true;
}

tdb_status tdb_find_kernel(tdb_kernel_finder *finder, const tdb_workload *workload,
                           const char *pick, uint32_t *kernel, tdb_error *error) {
    const tdb_names *names = &workload->kernel_names;
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&finder->picks, tdb_text_of(pick), &number, error));
    if (number == TDB_ITEM_COUNT(uint32_t, finder->kernels)) {
        uint32_t found = tdb_names_find(names, tdb_text_of(pick));
        for (uint32_t each = 0; found == TDB_NO_NAME && each < names->count; each++) {
            found =
                tdb_kernel_is_of_pick(tdb_names_at(names, each), tdb_text_of(pick)) ? each : found;
        }
        tdb_buffer_add(&finder->kernels, &found, sizeof found);
        TDB_TRY(tdb_buffer_status(&finder->kernels, error));
    }
    *kernel = TDB_ITEMS(uint32_t, finder->kernels)[number];
    return TDB_OK;
}

void tdb_kernel_finder_free(tdb_kernel_finder *finder) {
    tdb_names_free(&finder->picks);
    tdb_buffer_free(&finder->kernels);
}

tdb_text tdb_kernel_label(const char *name) {
    tdb_text text = tdb_text_of(name);
    const size_t tile = tdb_text_find(text, "_MT");
    if (tile < text.length) {
        text = tdb_text_from(text, tile + 1);
        return tdb_text_take(&text, '_');
    }
    text = tdb_text_from(text, tdb_text_starts_with(text, "void ") ? strlen("void ") : 0);
    return (tdb_text){text.start, tdb_smaller(text.length, LABEL_LENGTH)};
}
