/* Looks up archs and products in the compiled-in db/devices.txt. */
#include "model/device.h"

#define YES true
#define NO false

static const tdb_arch archs[] = {
#define ARCH(name, family, generation, kind, unit, wave, waves, vgprs, lds, group_lds, cus,        \
             chiplets, fp8, direct_to_lds, fp4)                                                    \
    {name,                                                                                         \
     TDB_FAMILY_##family,                                                                          \
     generation,                                                                                   \
     TDB_KIND_##kind,                                                                              \
     TDB_UNIT_##unit,                                                                              \
     wave,                                                                                         \
     waves,                                                                                        \
     vgprs,                                                                                        \
     lds,                                                                                          \
     group_lds,                                                                                    \
     cus,                                                                                          \
     chiplets,                                                                                     \
     TDB_ENCODING_##fp8,                                                                           \
     direct_to_lds,                                                                                \
     fp4},
#define PRODUCT(...)
#include "devices.inc"
#undef ARCH
#undef PRODUCT
};

static const tdb_product products[] = {
#define ARCH(...)
#define PRODUCT(name, arch, cus, chiplets, pci_id) {name, #arch, cus, chiplets, pci_id},
#include "devices.inc"
};

const tdb_arch *tdb_arch_at(size_t position) {
    return position < TDB_COUNT(archs) ? &archs[position] : NULL;
}

const tdb_product *tdb_product_at(size_t position) {
    return position < TDB_COUNT(products) ? &products[position] : NULL;
}

const tdb_arch *tdb_arch_find(const char *name) {
    for (size_t position = 0; position < TDB_COUNT(archs); position++) {
        const char *pattern = archs[position].name;
        const size_t fixed = strcspn(pattern, "*");
        if (pattern[fixed] == '*' ? strncmp(name, pattern, fixed) == 0 : tdb_same(name, pattern)) {
            return &archs[position];
        }
    }
    return NULL;
}

/* Removes brand words from the front of `model`, and packaging words from its end. */
static tdb_text strip_branding(tdb_text model) {
    static const char brands[][9] = {"amd", "instinct", "radeon", "tm",
                                     "ai",  "pro",      "rx",     "nvidia"};
    static const char endings[][12] = {"graphics", "accelerator", "vf",      "hf",
                                       "oam",      "apu",         "80gbhbm3"};
    for (size_t brand = 0; brand < TDB_COUNT(brands); brand++) {
        if (tdb_text_starts_with(model, brands[brand])) {
            model = tdb_text_from(model, strlen(brands[brand]));
        }
    }
    for (size_t ending = 0; ending < TDB_COUNT(endings); ending++) {
        if (tdb_text_ends_with(model, endings[ending])) {
            model.length -= strlen(endings[ending]);
        }
    }
    return model;
}

enum {
    MODEL_SIZE = 96
};

/* "AMD Instinct MI250X/MI250" gives "mi250x". */
static tdb_text model_of(tdb_text name, char storage[MODEL_SIZE]) {
    name = tdb_text_take(&name, '/');
    size_t length = 0;
    for (size_t offset = 0; offset < name.length && length < MODEL_SIZE; offset++) {
        if (tdb_is_alphanumeric(name.start[offset])) {
            storage[length++] = tdb_lower(name.start[offset]);
        }
    }
    return strip_branding((tdb_text){storage, length});
}

const tdb_product *tdb_product_find(tdb_text name) {
    char wanted_storage[MODEL_SIZE];
    char known_storage[MODEL_SIZE];
    const tdb_text wanted = model_of(name, wanted_storage);
    for (size_t position = 0; wanted.length > 0 && position < TDB_COUNT(products); position++) {
        /* Our own names end in their model, and its last letter rules out most of them cheaply. */
        const tdb_text known = tdb_text_of(products[position].name);
        if (tdb_lower(known.start[known.length - 1]) == wanted.start[wanted.length - 1] &&
            tdb_text_equal(wanted, model_of(known, known_storage))) {
            return &products[position];
        }
    }
    return NULL;
}

uint32_t tdb_device_likely_cus(const tdb_device *device) {
    if (device->cus != 0) {
        return device->cus;
    }
    uint32_t cus = device->facts != NULL ? (uint32_t)device->facts->min_cus : 1;
    for (const tdb_product *each = products; each < products + TDB_COUNT(products); each++) {
        cus = tdb_same(each->arch, device->arch) && each->cus > cus ? each->cus : cus;
    }
    return cus;
}

const char *tdb_family_name(const tdb_arch *facts) {
    static const char names[][7] = {"CDNA", "RDNA", "GCN", "NVIDIA"};
    return facts ? names[facts->family] : "other";
}

const char *tdb_matrix_unit_name(tdb_matrix_unit unit) {
    static const char names[][7] = {"none", "MFMA", "WMMA", "MMA"};
    return names[unit];
}
