/* Finds the product in a name such as "Instinct MI250X/MI250" or "Ryzen AI Max+ 395". */
#include "workloads/device_names.h"

enum {
    NAME_SIZE = 128
};

/* Processors and code names, without blanks and signs, and the GPUs in them. */
static const char *const marketing_names[][2] = {
    {"strixhalo", "Radeon 8060S"}, {"max395", "Radeon 8060S"}, {"maxpro395", "Radeon 8060S"},
    {"max392", "Radeon 8060S"},    {"max388", "Radeon 8060S"}, {"max390", "Radeon 8050S"},
    {"maxpro390", "Radeon 8050S"}, {"max385", "Radeon 8050S"}, {"maxpro385", "Radeon 8050S"},
    {"strixpoint", "Radeon 890M"}, {"hx370", "Radeon 890M"},   {"hx375", "Radeon 890M"},
    {"hxpro370", "Radeon 890M"},   {"ai9365", "Radeon 880M"},  {"krackan", "Radeon 860M"},
    {"ai7350", "Radeon 860M"},     {"mi325", "MI325X"},        {"mi355", "MI355X"},
    {"mi350", "MI350X"},           {"h100sxm", "H100"},        {"h200sxm", "H200"},
};

static const tdb_product *find_by_marketing_name(tdb_text name) {
    char letters[NAME_SIZE];
    tdb_text squeezed = {letters, 0};
    for (size_t offset = 0; offset < name.length && squeezed.length < sizeof letters; offset++) {
        if (tdb_is_alphanumeric(name.start[offset])) {
            letters[squeezed.length++] = tdb_lower(name.start[offset]);
        }
    }
    for (size_t each = 0; each < TDB_COUNT(marketing_names); each++) {
        if (tdb_text_contains(squeezed, marketing_names[each][0])) {
            return tdb_product_find(tdb_text_of(marketing_names[each][1]));
        }
    }
    return NULL;
}

/* lspci has the products in the last brackets, and a processor's name ends in "w/ Radeon 890M". */
static tdb_text products_in(tdb_text name) {
    const size_t graphics = tdb_text_find(name, " w/ ");
    if (graphics < name.length) {
        return tdb_text_from(name, graphics + strlen(" w/ "));
    }
    while (tdb_text_contains(name, "[")) {
        tdb_text_take(&name, '[');
    }
    return tdb_text_take(&name, ']');
}

/* Of several products, takes the one with `cus`. Gives NULL when the name is not known. */
static tdb_status find_product(tdb_text name, uint32_t cus, const tdb_product **found,
                               tdb_error *error) {
    *found = NULL;
    for (tdb_text rest = products_in(name); rest.length > 0;) {
        const tdb_product *product = tdb_product_find(tdb_text_take(&rest, '/'));
        if (product != NULL && *found != NULL && product->cus != (*found)->cus && cus == 0) {
            return TDB_FAIL(error, TDB_ERROR_USAGE,
                            "'%.*s' covers both the %s, with %d CUs, and the %s, with %d. Give the "
                            "count with --cus, or name one with --gpu",
                            TDB_SHOWN(name), (*found)->name, (*found)->cus, product->name,
                            product->cus);
        }
        if (product != NULL && (*found == NULL || product->cus == cus)) {
            *found = product;
        }
    }
    *found = *found != NULL ? *found : find_by_marketing_name(name);
    return TDB_OK;
}

/* Puts the product's own name in place of one that stands for it. */
static tdb_status respell(const char **name, uint32_t cus, const tdb_product **product,
                          tdb_error *error) {
    TDB_TRY(find_product(tdb_text_of(*name != NULL ? *name : ""), cus, product, error));
    *name = *product != NULL ? (*product)->name : *name;
    return TDB_OK;
}

static tdb_status init_by_names(tdb_device *device, const char *arch, const char *product,
                                uint32_t cus, tdb_error *error) {
    const tdb_product *as_arch = NULL;
    const tdb_product *named = NULL;
    TDB_TRY(respell(&arch, cus, &as_arch, error));
    TDB_TRY(respell(&product, cus, &named, error));
    const tdb_status status = tdb_device_init(device, arch, product, cus, error);
    if (status == TDB_OK || arch == NULL || as_arch != NULL || named == NULL) {
        return status;
    }
    TDB_TRY(tdb_device_init(device, arch, NULL, cus != 0 ? cus : named->cus, error));
    tdb_text_copy(tdb_text_of(named->name), device->product, sizeof device->product);
    return TDB_OK;
}

/* Files may be named by these. */
static void keep_name(tdb_device *device, const char *name) {
    if (name != NULL && (tdb_is_driver_name(name) || strstr(name, "xnack+") != NULL)) {
        tdb_text_copy(tdb_text_trim(tdb_text_of(name)), device->name, sizeof device->name);
    }
}

tdb_status tdb_device_by_names(tdb_device *device, const char *arch, const char *product,
                               uint32_t cus, tdb_error *error) {
    TDB_TRY(init_by_names(device, arch, product, cus, error));
    keep_name(device, arch);
    keep_name(device, product);
    return TDB_OK;
}

tdb_device tdb_device_of_table(const tdb_table_info *table) {
    tdb_device device;
    if (tdb_device_by_names(&device, table->arch, table->product, table->cus, NULL) != TDB_OK) {
        device = (tdb_device){.arch = TDB_UNKNOWN_ARCH};
    }
    tdb_text_copy(tdb_text_of(table->product), device.product, sizeof device.product);
    keep_name(&device, table->product);
    return device;
}

tdb_status tdb_require_arch(const tdb_device *device, tdb_error *error) {
    tdb_device unwanted;
    if (tdb_has_arch(device)) {
        return TDB_OK;
    }
    TDB_TRY(tdb_device_by_names(&unwanted, NULL, device->name, device->cus, error));
    return TDB_FAIL(error, TDB_ERROR_USAGE, "the GPU's arch is not known. Give it with --arch");
}

tdb_status tdb_read_device_name(tdb_text name, uint32_t cus, tdb_device *device, tdb_error *error) {
    char arch[NAME_SIZE];
    const size_t start = tdb_find_gfx(name);
    const tdb_product *product = NULL;
    const tdb_status status = find_product((tdb_text){name.start, start}, cus, &product, error);
    /* A name for several products still gives their arch. */
    tdb_text_copy(status != TDB_OK ? tdb_text_of(product->arch) : tdb_text_from(name, start), arch,
                  sizeof arch);
    const char *product_name = status == TDB_OK && product != NULL ? product->name : NULL;
    if (arch[0] == '\0' && product_name == NULL) {
        tdb_text_copy(name, arch, sizeof arch);
    }
    if (tdb_device_by_names(device, arch[0] != '\0' ? arch : NULL, product_name, cus, NULL) !=
        TDB_OK) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "'%.*s' is neither an arch nor a known GPU",
                        TDB_SHOWN(name));
    }
    device->is_respelled = false;
    device->name[0] = '\0';
    return TDB_OK;
}
