/* What is known about archs and products: the contents of db/devices.txt. */
#ifndef TDB_MODEL_DEVICE_H
#define TDB_MODEL_DEVICE_H

#include "support/error.h"
#include "support/text.h"

typedef enum {
    TDB_FAMILY_CDNA,
    TDB_FAMILY_RDNA,
    TDB_FAMILY_GCN,
    TDB_FAMILY_NVIDIA,
} tdb_family;

typedef enum {
    TDB_KIND_DISCRETE,
    TDB_KIND_INTEGRATED,
    TDB_KIND_OTHER,
} tdb_arch_kind;

typedef enum {
    TDB_UNIT_NONE,
    TDB_UNIT_MFMA,
    TDB_UNIT_WMMA,
    TDB_UNIT_MMA,
} tdb_matrix_unit;

typedef enum {
    TDB_ENCODING_NONE,
    TDB_ENCODING_FNUZ,
    TDB_ENCODING_OCP,
} tdb_fp8_encoding;

struct tdb_arch {
    char name[20];
    uint8_t family; /* a tdb_family */
    uint8_t generation;
    uint8_t kind;        /* a tdb_arch_kind */
    uint8_t matrix_unit; /* a tdb_matrix_unit */
    uint8_t wave_size;
    uint8_t waves_per_eu;
    uint16_t vgprs_per_eu;
    int lds_bytes_per_cu;
    int lds_bytes_per_workgroup;
    uint16_t min_cus;
    uint8_t chiplets;
    uint8_t fp8; /* a tdb_fp8_encoding */
    bool direct_to_lds;
    bool fp4;
};

typedef struct {
    char name[20];
    char arch[10];
    uint16_t cus;
    uint16_t chiplets;
    uint16_t pci_id; /* 0 where no table depends on it */
} tdb_product;

/* The arch of a GPU that is known only by its driver's name. */
#define TDB_UNKNOWN_ARCH "unknown"

/* Whether a name is such as a driver gives: "AMD Instinct MI300X", or with underscores. */
static inline bool tdb_is_driver_name(const char *name) {
    const tdb_text text = tdb_text_of(name);
    return tdb_text_starts_with(text, "AMD ") || tdb_text_starts_with(text, "NVIDIA ") ||
           tdb_text_ends_with(text, " Graphics") ||
           (name[0] != tdb_lower(name[0]) && strchr(name, '_') != NULL);
}

/* The offset of the first name such as "gfx942", or the text's length. */
size_t tdb_find_gfx(tdb_text text);

/* NULL past the end. Archs include the patterns. */
const tdb_arch *tdb_arch_at(size_t position);
const tdb_product *tdb_product_at(size_t position);

/* The arch's own row, else its family's, else NULL. */
const tdb_arch *tdb_arch_find(const char *name);

/* Ignores case, blanks and brand words. NULL for an unknown name. */
const tdb_product *tdb_product_find(tdb_text name);

/* The device's CU count. One of unknown size is taken for the largest product of its arch. */
uint32_t tdb_device_likely_cus(const tdb_device *device);

/* The CUs in each of the multiprocessors that HIP counts: two on RDNA. `facts` may be NULL. */
static inline uint32_t tdb_cus_per_multiprocessor(const tdb_arch *facts) {
    return facts != NULL && facts->family == TDB_FAMILY_RDNA ? 2 : 1;
}

const char *tdb_family_name(const tdb_arch *facts);
const char *tdb_matrix_unit_name(tdb_matrix_unit unit);

/* Where HIP counts pairs of CUs. */
static inline bool tdb_is_rdna(const tdb_device *device) {
    return device->facts != NULL && device->facts->family == TDB_FAMILY_RDNA;
}

#endif
