/* What any library's trail has to say about the device that was asked for. */
#ifndef TDB_ANALYSIS_DEVICE_REMARKS_H
#define TDB_ANALYSIS_DEVICE_REMARKS_H

#include "support/buffer.h"

/* Starts as {0}, and remembers its search through the tables from one answer to the next. */
typedef struct {
    const tdb_db *db;
    const char *library;
    tdb_device device;
    uint32_t other_cus; /* of the arch's nearest tables, when none has the device's count; else 0 */
    bool shows_cus;     /* for the last answer */
} tdb_device_remarks;

void tdb_remark_on_device(tdb_device_remarks *remarks, const tdb_db *db, const tdb_device *device,
                          const tdb_answer *answer);

static inline size_t tdb_device_remark_count(const tdb_device_remarks *remarks) {
    return (size_t)(remarks->device.given_arch[0] != '\0') + remarks->shows_cus;
}

void tdb_write_device_remark(const tdb_device_remarks *remarks, size_t position, tdb_buffer *text);

#endif
