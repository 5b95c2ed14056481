/* Reporting failure. */
#ifndef TDB_SUPPORT_ERROR_H
#define TDB_SUPPORT_ERROR_H

#include "tunedb/lookup.h"

#define TDB_PRINTF(format_position)                                                                \
    __attribute__((format(printf, format_position, (format_position) + 1)))

#define TDB_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the calling function when `call` fails. */
#define TDB_TRY(call)                                                                              \
    do {                                                                                           \
        const tdb_status tried = (call);                                                           \
        if (tried != TDB_OK) {                                                                     \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

void tdb_error_set(tdb_error *error, tdb_status status, const char *format, ...) TDB_PRINTF(3);

/* Fills `error` and evaluates to `status`. A macro, so that analysers see the failure. */
#define TDB_FAIL(error, status, ...)                                                               \
    (tdb_error_set(error, status, __VA_ARGS__), (tdb_status)(status))

#define TDB_FAIL_MEMORY(error) TDB_FAIL(error, TDB_ERROR_MEMORY, "out of memory")

void tdb_error_locate(tdb_error *error, const char *file, uint64_t line);

/* Passes `status` on. A failure that names no file yet is blamed on this one. */
static inline tdb_status tdb_blame(tdb_status status, tdb_error *error, const char *file,
                                   uint64_t line) {
    if (status != TDB_OK) {
        tdb_error_locate(error, file, line);
    }
    return status;
}

#endif
