/* Runs a `tunedb` command line on the native host. */
#include "cli/native.h"

int main(int argument_count, char **arguments) {
    const tdb_host host = tdb_native_open();
    const size_t count = argument_count > 0 ? (size_t)argument_count - 1 : 0;
    const int status = tdb_run(&host, NULL, (const char *const *)arguments + 1, count, NULL);
    tdb_native_close();
    return status;
}
