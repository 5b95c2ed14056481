/* Fills in errors. */
#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

const char *tdb_status_name(tdb_status status) {
    static const char names[][12] = {"ok",      "usage", "input", "unsupported",
                                     "damaged", "limit", "io",    "memory"};
    return (size_t)status < TDB_COUNT(names) ? names[status] : "unknown";
}

void tdb_error_set(tdb_error *error, tdb_status status, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    error->status = status;
    error->line = 0;
    error->file[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void tdb_error_locate(tdb_error *error, const char *file, uint64_t line) {
    if (error == NULL || error->file[0] != '\0') {
        return;
    }
    snprintf(error->file, sizeof error->file, "%s", file);
    error->line = line;
}
