/* Runs a `tunedb` command line on the native host. */
#include <signal.h>
#include <unistd.h>

#include "cli/native.h"

/* Reading a mapped file past its new end raises SIGBUS. */
static void end_on_cut_file(int number) {
    static const char message[] =
        "tunedb: error: a file was cut short while it was read. Run the command again\n";
    (void)number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(2);
}

int main(int argument_count, char **arguments) {
    signal(SIGBUS, end_on_cut_file);
    const tdb_host host = tdb_native_open();
    const size_t count = argument_count > 0 ? (size_t)argument_count - 1 : 0;
    const int status = tdb_run(&host, NULL, (const char *const *)arguments + 1, count, NULL);
    tdb_native_close();
    return status;
}
