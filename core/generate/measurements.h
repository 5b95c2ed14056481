/* Timings as they are read, in any order, from any number of files. Starts as {0}. */
#ifndef TDB_GENERATE_MEASUREMENTS_H
#define TDB_GENERATE_MEASUREMENTS_H

#include "libraries/library_tools.h"
#include "support/names.h"

#define TDB_MAX_ROWS 100000000

/* What was timed, apart from the config. Unused bytes are zero, so that equal ones have equal
 * bytes. */
typedef struct {
    char arch[32];
    char product[64];
    char kernel[64];
    uint64_t cus;
    tdb_problem problem; /* canonical */
} tdb_subject;

/* Of two rows for one subject and config, the higher precedence wins, and then the faster. */
enum {
    TDB_FROM_DATABASE,
    TDB_WITHOUT_ROUND,
    TDB_FIRST_ROUND,
};

typedef struct {
    uint32_t subject;
    uint32_t config;
    uint32_t precedence;
    uint32_t origin;
    double tflops; /* 0 for a config that failed */
} tdb_measurement;

typedef struct {
    tdb_names subjects; /* the bytes of tdb_subject values */
    tdb_names configs;
    tdb_names origins;
    tdb_buffer rows; /* of tdb_measurement */
    uint32_t file_count;
    bool has_options;   /* some subject's problem has; else all were timed without regard to them */
    tdb_names versions; /* each a subject's number, and then a KernelHash that it was timed with */
    tdb_names hashed_subjects;
    tdb_names declared_texts;
    tdb_buffer declarations; /* see generate/declarations.h */
} tdb_measurements;

tdb_status tdb_measurements_add(tdb_measurements *measurements, const tdb_measurement *row,
                                tdb_error *error);

/* Gives the subject's number. `device` and `kernel` must be free of control characters. */
tdb_status tdb_measurements_add_subject(tdb_measurements *measurements, const tdb_device *device,
                                        tdb_text kernel, const tdb_problem *problem,
                                        uint32_t *number, tdb_error *error);

static inline tdb_subject tdb_subject_at(const tdb_measurements *measurements, uint32_t number) {
    tdb_subject subject;
    memcpy(&subject, tdb_names_at(&measurements->subjects, number).start, sizeof subject);
    return subject;
}

tdb_status tdb_measurements_add_version(tdb_measurements *measurements, uint32_t subject,
                                        tdb_text hash, tdb_error *error);

/* Whether some subject was timed with more than one version of its kernel. */
static inline bool tdb_measurements_mix_versions(const tdb_measurements *measurements) {
    return measurements->versions.count > measurements->hashed_subjects.count;
}

tdb_question tdb_subject_question(const tdb_subject *subject);

/* Whether the row counts in place of another of its subject and config. */
static inline bool tdb_measurement_outranks(const tdb_measurement *row,
                                            const tdb_measurement *other) {
    return row->precedence != other->precedence ? row->precedence > other->precedence
                                                : row->tflops > other->tflops;
}

/* Adds the timings that a database's generated tables hold. */
tdb_status tdb_measurements_add_database(tdb_measurements *measurements, const tdb_db *db,
                                         tdb_error *error);

void tdb_measurements_free(tdb_measurements *measurements);

/* The device on which a table was measured. */
tdb_device tdb_measured_device(const tdb_table_info *info);

#endif
