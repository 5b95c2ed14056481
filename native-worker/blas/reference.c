/* Copies a result to the host, and compares it with the reference. */
#include "blas/reference.h"

#include <math.h>

#include "blas/numbers.h"
#include "job/task.h"

enum {
    STRETCH_COUNT = 32,
    STRETCH_LENGTH = 16384,
};

static tdb_status download(const tdb_blas_operands *operands, tdb_buffer *copy, tdb_error *error) {
    const tdb_blas_operand *result = &operands->matrices[TDB_MATRIX_D];
    const size_t size = tdb_number_bytes(result->type);
    const size_t total = result->bytes / size;
    const bool is_whole = total <= (size_t)STRETCH_COUNT * STRETCH_LENGTH;
    const size_t length = is_whole ? total : STRETCH_LENGTH;
    tdb_buffer_truncate(copy, 0);
    for (size_t stretch = 0; stretch < (is_whole ? 1 : STRETCH_COUNT); stretch++) {
        const size_t start = (total - length) * stretch / (STRETCH_COUNT - 1);
        char *room = tdb_buffer_reserve(copy, length * size);
        TDB_TRY(room != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
        TDB_HIP_TRY(operands, copy_to_host(room, result->memory + start * size, length * size),
                    "running");
        tdb_buffer_commit(copy, room + length * size);
    }
    return TDB_OK;
}

/* The gaps between columns and batches keep their poison. */
tdb_status tdb_take_reference(tdb_blas_reference *reference, const tdb_blas_operands *operands,
                              tdb_error *error) {
    enum {
        ENOUGH = 4096
    };
    const tdb_type type = operands->matrices[TDB_MATRIX_D].type;
    const size_t size = tdb_number_bytes(type);
    char poison[sizeof(double)];
    memset(poison, TDB_POISON, sizeof poison);
    TDB_TRY(download(operands, &reference->expected, error));
    const char *elements = reference->expected.bytes;
    size_t written = 0;
    double sum = 0;
    for (size_t position = 0; position < reference->expected.size / size && written < ENOUGH;
         position++) {
        if (memcmp(elements + position * size, poison, size) != 0) {
            sum += fabs(tdb_number_at(type, elements, position));
            written++;
        }
    }
    reference->typical = written > 0 ? sum / (double)written : 0;
    return written > 0
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "the library's own pick writes no result");
}

static size_t count_wrong(const tdb_blas_reference *reference, tdb_type type, double tolerance) {
    const size_t size = tdb_number_bytes(type);
    const char *expected = reference->expected.bytes;
    const char *found = reference->found.bytes;
    size_t wrong = 0;
    if (memcmp(expected, found, reference->found.size) == 0) {
        return 0;
    }
    for (size_t position = 0; position < reference->found.size / size; position++) {
        if (memcmp(expected + position * size, found + position * size, size) != 0) {
            const double value = tdb_number_at(type, expected, position);
            const double difference = fabs(tdb_number_at(type, found, position) - value);
            wrong += difference <= tolerance * (fabs(value) + reference->typical) ? 0 : 1;
        }
    }
    return wrong;
}

tdb_status tdb_compare_with_reference(tdb_blas_reference *reference,
                                      const tdb_blas_operands *operands, tdb_outcome *outcome,
                                      tdb_error *error) {
    const tdb_type type = operands->matrices[TDB_MATRIX_D].type;
    TDB_TRY(download(operands, &reference->found, error));
    const size_t wrong = count_wrong(reference, type, tdb_result_tolerance(operands->problem));
    if (wrong > 0) {
        tdb_outcome_fail(outcome, TDB_RAN_WRONG,
                         "%zu of %zu elements differ from those of the library's own pick", wrong,
                         reference->found.size / tdb_number_bytes(type));
    }
    return TDB_OK;
}
