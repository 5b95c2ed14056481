/* Tests how the names of archs and products are read. */
#include "model/device.h"
#include "support/fixture.h"

static void check_spellings(void) {
    static const struct {
        const char *arch, *gpu;
        uint32_t given_cus;
        const char *found_arch, *product;
        uint32_t cus;
    } cases[] = {
        {"gfx942:sramecc+:xnack-", NULL, 0, "gfx942", "", 0},
        {"amdgcn-amd-amdhsa:gfx90a:xnack-", NULL, 0, "gfx90a", "", 0},
        {"amdgcn-amd-amdhsa--gfx1100", NULL, 7, "gfx1100", "", 7},
        {" GFX90A ", NULL, 0, "gfx90a", "", 0},
        {"gfx1030w", NULL, 0, "gfx1030", "", 0},
        {"gfx11-generic", NULL, 0, "gfx11-generic", "", 0},
        {"GFX10-3-Generic:xnack-", NULL, 0, "gfx10-3-generic", "", 0},
        {"gfx90a-xnack+", NULL, 0, "gfx90a", "", 0},
        {"gfx2500", NULL, 4000000000U, "gfx2500", "", 4000000000U},
        {NULL, "mi300a", 0, "gfx942", "MI300A", 228},
        {NULL, "AMD Instinct MI300X VF", 0, "gfx942", "MI300X", 304},
        {NULL, "mi300x", 38, "gfx942", "MI300X", 38},
        {NULL, "AMD Instinct MI250X/MI250", 0, "gfx90a", "MI250X", 110},
        {NULL, "MI-250", 0, "gfx90a", "MI250", 104},
        {NULL, "7900xt", 0, "gfx1100", "RX 7900 XT", 84},
        {NULL, "AMD Radeon RX 7900 XTX", 0, "gfx1100", "RX 7900 XTX", 96},
        {NULL, "AMD Radeon(TM) 780M Graphics", 0, "gfx1103", "Radeon 780M", 12},
        {"mi308x", NULL, 0, "gfx942", "MI308X", 80},
        {NULL, "gfx950", 0, "gfx950", "", 0},
        {"gfx11-generic", "rx 7600", 0, "gfx11-generic", "RX 7600", 32},
        {"gfx942", "Prototype 7", 0, "gfx942", "Prototype 7", 0},
    };
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        tdb_device device;
        CHECK(tdb_device_init(&device, cases[position].arch, cases[position].gpu,
                              cases[position].given_cus, NULL) == TDB_OK);
        CHECK_TEXT(device.arch, cases[position].found_arch);
        CHECK_TEXT(device.product, cases[position].product);
        CHECK_NUMBER(device.cus, cases[position].cus);
    }
}

static void check_refusals(void) {
    static const char *const cases[][3] = {
        {NULL, NULL, "no device"},
        {"942", NULL, "neither an arch"},
        {"gfx", NULL, "neither an arch"},
        {NULL, "mi999", "neither an arch"},
        {NULL, "AMD Radeon Graphics", "neither an arch"},
        {"gfx90a", "mi300x", "MI300X is a gfx942, not a gfx90a"},
        {"gfx9999999999999999999999999999999999999", NULL, "neither an arch"},
    };
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        tdb_device device;
        tdb_error error = {0};
        CHECK(tdb_device_init(&device, cases[position][0], cases[position][1], 0, &error) ==
              TDB_ERROR_USAGE);
        CHECK_CONTAINS(error.message, cases[position][2]);
    }
}

static void check_every_product_is_its_own(void) {
    const tdb_product *product = NULL;
    for (size_t position = 0; (product = tdb_product_at(position)) != NULL; position++) {
        CHECK(tdb_product_find(tdb_text_of(product->name)) == product);
        CHECK_TEXT(tdb_arch_find(product->arch)->name, product->arch);
    }
}

int main(void) {
    check_spellings();
    check_refusals();
    check_every_product_is_its_own();
    return check_finish();
}
