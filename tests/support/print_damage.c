/* Alters a .tdb file at each byte, by XOR with the second argument, and repairs its checksum.
 * Prints each checksum, and the status with which the native build opens that file. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/native.h"
#include "store/format.h"
#include "support/hash.h"
#include "support/host.h"

int main(int argument_count, char **arguments) {
    const tdb_host host = tdb_native_open();
    tdb_text original;
    if (argument_count != 3 || tdb_host_map(&host, arguments[1], &original, NULL) != TDB_OK) {
        return 1;
    }
    const size_t checked = original.length - TDB_CHECKSUM_SIZE;
    tdb_buffer file = {0};
    for (size_t offset = 0; offset < checked; offset++) {
        tdb_db *db = NULL;
        tdb_buffer_truncate(&file, 0);
        tdb_buffer_add(&file, original.start, checked);
        file.bytes[offset] = (char)(file.bytes[offset] ^ strtol(arguments[2], NULL, 10));
        const uint64_t checksum = tdb_hash(file.bytes, checked);
        tdb_buffer_add_u64(&file, checksum);
        printf("%" PRIu64 " %s\n", checksum,
               tdb_status_name(tdb_open(file.bytes, file.size, &db, NULL)));
        tdb_close(db);
    }
    tdb_buffer_free(&file);
    return 0;
}
