/* Prints the registers, LDS bytes and spills of the kernel named second in the file named first. */
#include <stdio.h>

#include "cli/native.h"
#include "kernel/resources.h"
#include "support/host.h"

int main(int argument_count, char **arguments) {
    const tdb_host host = tdb_native_open();
    tdb_text object;
    tdb_resources found;
    if (argument_count != 3 || tdb_host_map(&host, arguments[1], &object, NULL) != TDB_OK ||
        !tdb_resources_read(object, arguments[2], &found)) {
        return 1;
    }
    printf("%u %u %u\n", found.registers, found.lds_bytes, found.spills);
    return 0;
}
