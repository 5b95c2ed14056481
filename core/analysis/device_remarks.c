/* Notices an arch that was read as another, and tables that miss only by their CU count. */
#include "analysis/device_remarks.h"

#include "model/device.h"

static bool differs_by_two(const tdb_device *device, uint32_t cus) {
    return tdb_is_rdna(device) && (cus == 2 * device->cus || 2 * cus == device->cus);
}

static uint32_t gap(uint32_t left, uint32_t right) {
    return left > right ? left - right : right - left;
}

static uint32_t find_other_cus(const tdb_db *db, const char *library, const tdb_device *device) {
    uint32_t found = 0;
    for (size_t position = 0; device->cus != 0 && position < tdb_table_count(db); position++) {
        const tdb_table_info *table = tdb_table_at(db, position);
        if (table->cus == 0 || !tdb_same(table->arch, device->arch) ||
            !tdb_same(table->library, library)) {
            continue;
        }
        if (table->cus == device->cus) {
            return 0;
        }
        const bool is_nearer = found == 0 || gap(table->cus, device->cus) < gap(found, device->cus);
        if (differs_by_two(device, table->cus) || (is_nearer && !differs_by_two(device, found))) {
            found = table->cus;
        }
    }
    return found;
}

void tdb_remark_on_device(tdb_device_remarks *remarks, const tdb_db *db, const tdb_device *device,
                          const tdb_answer *answer) {
    if (remarks->db != db || remarks->library != answer->library ||
        remarks->device.cus != device->cus || !tdb_same(remarks->device.arch, device->arch)) {
        remarks->other_cus = find_other_cus(db, answer->library, device);
    }
    remarks->db = db;
    remarks->library = answer->library;
    remarks->device = *device;
    remarks->shows_cus = remarks->other_cus != 0 &&
                         (answer->table == NULL || differs_by_two(device, remarks->other_cus));
}

void tdb_write_device_remark(const tdb_device_remarks *remarks, size_t position, tdb_buffer *text) {
    const tdb_device *device = &remarks->device;
    if (position == 0 && device->given_arch[0] != '\0') {
        tdb_buffer_format(text, "The arch %s is read as %s.", device->given_arch, device->arch);
        return;
    }
    tdb_buffer_format(text, "There are tables for a %s with %u CUs, but none for one with %u.",
                      device->arch, (unsigned)remarks->other_cus, (unsigned)device->cus);
    if (differs_by_two(device, remarks->other_cus)) {
        tdb_buffer_add_string(text, " That may be the same GPU: on RDNA, HIP counts pairs of CUs.");
    }
}
