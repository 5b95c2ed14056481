/* Reads a device from the name of its arch or its product. */
#include "model/device.h"

enum {
    MOST_CUS_OF_CHIPLET = 38
};

size_t tdb_find_gfx(tdb_text text) {
    for (size_t offset = 0; offset + 3 < text.length; offset++) {
        if (tdb_text_names((tdb_text){text.start + offset, 3}, "gfx") &&
            tdb_is_digit(text.start[offset + 3])) {
            return offset;
        }
    }
    return text.length;
}

/* The arch name at the start of `text`: letters and digits, or a whole "gfx10-3-generic". */
static tdb_text arch_name(tdb_text text) {
    tdb_text name = {text.start, 0};
    while (name.length < text.length &&
           (tdb_is_alphanumeric(text.start[name.length]) || text.start[name.length] == '-')) {
        name.length++;
    }
    const size_t ending = strlen("generic");
    if (name.length > ending &&
        tdb_text_names(tdb_text_from(name, name.length - ending), "generic")) {
        return name;
    }
    name = tdb_text_take(&name, '-');
    /* rocMLIR's build farm labels its workstations "gfx1030w". */
    name.length -= tdb_lower(name.start[name.length - 1]) == 'w';
    return name;
}

/* "sm_90", also as "SM90" or "sm_90a". */
static bool parse_nvidia_arch(tdb_text text, tdb_device *device) {
    if (text.length < 4 || !tdb_text_names((tdb_text){text.start, 2}, "sm")) {
        return false;
    }
    tdb_text digits = tdb_text_from(text, text.start[2] == '_' ? 3 : 2);
    digits.length -= tdb_is_letter(digits.start[digits.length - 1]);
    uint64_t number = 0;
    if (!tdb_text_to_unsigned(digits, 10, &number) || digits.length < 2 || digits.length > 3) {
        return false;
    }
    tdb_text_copy(tdb_text_of("sm_"), device->arch, sizeof device->arch);
    return tdb_text_copy(digits, device->arch + strlen("sm_"), sizeof device->arch - strlen("sm_"));
}

static bool parse_arch(tdb_text text, tdb_device *device) {
    if (parse_nvidia_arch(text, device)) {
        return true;
    }
    const size_t start = tdb_find_gfx(text);
    if (start == text.length ||
        !tdb_text_copy(arch_name(tdb_text_from(text, start)), device->arch, sizeof device->arch)) {
        return false;
    }
    tdb_text given = tdb_text_from(text, start);
    given = tdb_text_trim(tdb_text_take(&given, ':'));
    if (given.length > strlen(device->arch) && !tdb_text_contains(given, " ")) {
        tdb_text_copy(given, device->given_arch, sizeof device->given_arch);
    }
    for (char *letter = device->arch; *letter != '\0'; letter++) {
        *letter = tdb_lower(*letter);
    }
    return true;
}

static tdb_status adopt_product(tdb_device *device, const tdb_product *product, tdb_error *error) {
    const bool other_arch = device->arch[0] != '\0' && !tdb_same(device->arch, product->arch);
    /* A product also runs code built for a generic or pre-release target of its generation. */
    const tdb_arch *given = tdb_arch_find(device->arch);
    const tdb_arch *own = tdb_arch_find(product->arch);
    const bool stands_in = given != NULL && given->kind == TDB_KIND_OTHER &&
                           given->family == own->family && given->generation == own->generation;
    if (other_arch && !stands_in) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "%s is a %s, not a %s. Give only one of the two",
                        product->name, product->arch, device->arch);
    }
    if (!other_arch) {
        tdb_text_copy(tdb_text_of(product->arch), device->arch, sizeof device->arch);
    }
    tdb_text_copy(tdb_text_of(product->name), device->product, sizeof device->product);
    device->cus = device->cus != 0 ? device->cus : product->cus;
    device->chiplets = device->cus == product->cus ? product->chiplets : 0;
    return TDB_OK;
}

/* Reads a name that may be an arch or a product. Any other is allowed only beside an arch. */
static tdb_status read_name(tdb_device *device, tdb_text name, tdb_error *error) {
    const tdb_product *product = tdb_product_find(name);
    if (product != NULL) {
        return adopt_product(device, product, error);
    }
    if (device->arch[0] != '\0') {
        tdb_text_copy(name, device->product, sizeof device->product);
        return TDB_OK;
    }
    if (!parse_arch(name, device)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "'%.*s' is neither an arch such as gfx942 nor a known GPU such as MI300X. "
                        "`tunedb devices` lists them",
                        TDB_SHOWN(name));
    }
    device->is_respelled = !tdb_text_is(tdb_text_take(&name, ':'), device->arch);
    return TDB_OK;
}

tdb_status tdb_device_init(tdb_device *device, const char *arch, const char *product, uint32_t cus,
                           tdb_error *error) {
    *device = (tdb_device){.cus = cus};
    const char *const names[] = {arch, product};
    for (size_t position = 0; position < TDB_COUNT(names); position++) {
        const tdb_text name = tdb_text_trim(tdb_text_of(names[position] ? names[position] : ""));
        if (name.length > 0) {
            TDB_TRY(read_name(device, name, error));
        }
    }
    if (device->arch[0] == '\0') {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "no device is given. Name an arch (--arch gfx942) or a GPU (--gpu mi300x)");
    }
    device->facts = tdb_arch_find(device->arch);
    if (device->facts != NULL && device->facts->chiplets > 1 && device->cus != 0 &&
        device->cus <= MOST_CUS_OF_CHIPLET) {
        device->chiplets = 1;
    }
    return TDB_OK;
}
