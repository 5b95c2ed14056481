/* Collects timings from files and from databases. */
#include "generate/measurements.h"

#include "libraries/best/lookup/measured.h"
#include "support/hash.h"

tdb_status tdb_measurements_add(tdb_measurements *measurements, const tdb_measurement *row,
                                tdb_error *error) {
    if (TDB_ITEM_COUNT(tdb_measurement, measurements->rows) == TDB_MAX_ROWS) {
        return TDB_FAIL(
            error, TDB_ERROR_LIMIT,
            "there are more than the limit of %d rows. Generate each arch's tables apart",
            TDB_MAX_ROWS);
    }
    tdb_buffer_add(&measurements->rows, row, sizeof *row);
    return tdb_buffer_status(&measurements->rows, error);
}

tdb_status tdb_measurements_add_subject(tdb_measurements *measurements, const tdb_device *device,
                                        tdb_text kernel, const tdb_problem *problem,
                                        uint32_t *number, tdb_error *error) {
    tdb_subject subject = {.cus = device->cus};
    tdb_text_copy(tdb_text_of(device->arch), subject.arch, sizeof subject.arch);
    tdb_text_copy(tdb_text_of(device->product), subject.product, sizeof subject.product);
    if (!tdb_text_copy(kernel, subject.kernel, sizeof subject.kernel)) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "the kernel's name is longer than the limit of %zu bytes",
                        sizeof subject.kernel - 1);
    }
    subject.problem = tdb_problem_canonical(problem);
    measurements->has_options |= tdb_problem_has_options(problem);
    return tdb_names_add(&measurements->subjects,
                         (tdb_text){(const char *)&subject, sizeof subject}, number, error);
}

tdb_status tdb_measurements_add_version(tdb_measurements *measurements, uint32_t subject,
                                        tdb_text hash, tdb_error *error) {
    const uint64_t key[] = {subject, tdb_hash(hash.start, hash.length)};
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&measurements->hashed_subjects,
                          (tdb_text){(const char *)key, sizeof *key}, &number, error));
    return tdb_names_add(&measurements->versions, (tdb_text){(const char *)key, sizeof key},
                         &number, error);
}

tdb_question tdb_subject_question(const tdb_subject *subject) {
    tdb_question question = {.device = {.cus = (uint32_t)subject->cus},
                             .problem = subject->problem};
    memcpy(question.device.arch, subject->arch, sizeof subject->arch);
    memcpy(question.device.product, subject->product, sizeof subject->product);

    return question;
}

tdb_device tdb_measured_device(const tdb_table_info *info) {
    tdb_device device = {.cus = info->cus};
    tdb_text_copy(tdb_text_of(info->arch), device.arch, sizeof device.arch);
    tdb_text_copy(tdb_text_of(info->product), device.product, sizeof device.product);
    return device;
}

static tdb_status add_table(tdb_measurements *measurements, const tdb_table *table,
                            tdb_error *error) {
    tdb_measured measured;
    TDB_TRY(tdb_measured_open(table, &measured, error));
    const tdb_device device = tdb_measured_device(&table->info);
    tdb_measurement row = {.precedence = TDB_FROM_DATABASE};
    TDB_TRY(
        tdb_names_add(&measurements->origins, tdb_text_of(table->info.origin), &row.origin, error));
    for (size_t number = 0; number < measured.problem_count; number++) {
        tdb_problem problem;
        tdb_measured_problem(&measured, number, &problem);
        TDB_TRY(tdb_measurements_add_subject(measurements, &device, tdb_text_of(table->info.kernel),
                                             &problem, &row.subject, error));
        const tdb_timings timings = tdb_measured_timings(&measured, number);
        for (size_t position = 0; position < timings.count; position++) {
            const tdb_timing timing = tdb_timing_at(timings, position);
            row.tflops = timing.tflops;
            TDB_TRY(tdb_names_add(&measurements->configs,
                                  tdb_text_of(tdb_table_config(table, timing.config)), &row.config,
                                  error));
            TDB_TRY(tdb_measurements_add(measurements, &row, error));
        }
    }
    return TDB_OK;
}

tdb_status tdb_measurements_add_database(tdb_measurements *measurements, const tdb_db *db,
                                         tdb_error *error) {
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        const tdb_table *table = tdb_table_of(tdb_table_at(db, position));
        if (tdb_table_is_measured(table)) {
            TDB_TRY(add_table(measurements, table, error));
        }
    }
    return TDB_OK;
}

void tdb_measurements_free(tdb_measurements *measurements) {
    tdb_names_free(&measurements->subjects);
    tdb_names_free(&measurements->configs);
    tdb_names_free(&measurements->origins);
    tdb_names_free(&measurements->versions);
    tdb_names_free(&measurements->hashed_subjects);
    tdb_buffer_free(&measurements->rows);
    tdb_names_free(&measurements->declared_texts);
    tdb_buffer_free(&measurements->declarations);
}
