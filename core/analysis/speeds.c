/* Indexes measurements by arch, problem and config. */
#include "analysis/speeds.h"

typedef struct {
    char arch[32];
    tdb_problem problem;
} problem_key;

static tdb_status index_row(tdb_speeds *speeds, const tdb_measurement *row, tdb_error *error) {
    const uint32_t pair[] = {row->subject, row->config};
    uint32_t number = 0;
    TDB_TRY(
        tdb_names_add(&speeds->pairs, (tdb_text){(const char *)pair, sizeof pair}, &number, error));
    if (number == TDB_ITEM_COUNT(tdb_measurement, speeds->winners)) {
        tdb_buffer_add(&speeds->winners, row, sizeof *row);
        return tdb_buffer_status(&speeds->winners, error);
    }
    tdb_measurement *winner = &TDB_ITEMS(tdb_measurement, speeds->winners)[number];
    if (tdb_measurement_outranks(row, winner)) {
        *winner = *row;
    }
    return TDB_OK;
}

static tdb_status index_subject(tdb_speeds *speeds, uint32_t number, tdb_error *error) {
    const tdb_subject subject = tdb_subject_at(&speeds->measurements, number);
    problem_key key = {.problem = subject.problem};
    memcpy(key.arch, subject.arch, sizeof key.arch);
    uint32_t problem = 0;
    TDB_TRY(tdb_names_add(&speeds->problems, (tdb_text){(const char *)&key, sizeof key}, &problem,
                          error));
    if (problem == TDB_ITEM_COUNT(uint32_t, speeds->latest)) {
        tdb_buffer_add(&speeds->latest, &(uint32_t){TDB_NO_NAME}, sizeof(uint32_t));
        TDB_TRY(tdb_buffer_status(&speeds->latest, error));
    }
    uint32_t *latest = &TDB_ITEMS(uint32_t, speeds->latest)[problem];
    tdb_buffer_add(&speeds->earlier, latest, sizeof *latest);
    *latest = number;
    return tdb_buffer_status(&speeds->earlier, error);
}

tdb_status tdb_speeds_index(tdb_speeds *speeds, tdb_error *error) {
    const tdb_buffer *rows = &speeds->measurements.rows;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_measurement, *rows); position++) {
        TDB_TRY(index_row(speeds, &TDB_ITEMS(tdb_measurement, *rows)[position], error));
    }
    for (uint32_t number = 0; number < speeds->measurements.subjects.count; number++) {
        TDB_TRY(index_subject(speeds, number, error));
    }
    return TDB_OK;
}

static bool agrees(const char *left, const char *right) {
    return left[0] == '\0' || right[0] == '\0' || tdb_same(left, right);
}

/* Another product or CU count of the arch is another device. */
static bool fits(const tdb_subject *subject, const tdb_inquiry *inquiry) {
    const tdb_device *device = inquiry->query.device;
    const tdb_table_info *table = inquiry->answer.table;
    const bool has_kernel = table != NULL && table->evidence == TDB_EVIDENCE_MEASURED;
    return (subject->cus == 0 || device->cus == 0 || subject->cus == device->cus) &&
           agrees(subject->product, device->product) &&
           (!has_kernel || agrees(subject->kernel, table->kernel));
}

/* The largest and most fully named device, so that the order of files does not matter. */
static bool is_preferred(const tdb_subject *subject, const tdb_subject *other) {
    int order = TDB_ORDER(subject->cus, other->cus);
    order = order != 0 ? order : strcmp(subject->product, other->product);
    return (order != 0 ? order : strcmp(subject->kernel, other->kernel)) > 0;
}

uint32_t tdb_speeds_find(const tdb_speeds *speeds, const tdb_inquiry *inquiry) {
    if (speeds->problems.count == 0) {
        return TDB_NO_NAME;
    }
    problem_key key = {.problem = tdb_problem_canonical(&inquiry->problem)};
    tdb_text_copy(tdb_text_of(inquiry->query.device->arch), key.arch, sizeof key.arch);
    if (!speeds->measurements.has_options) {
        tdb_problem_clear_options(&key.problem);
    }
    const uint32_t problem =
        tdb_names_find(&speeds->problems, (tdb_text){(const char *)&key, sizeof key});
    uint32_t number =
        problem != TDB_NO_NAME ? TDB_ITEMS(uint32_t, speeds->latest)[problem] : TDB_NO_NAME;
    uint32_t found = TDB_NO_NAME;
    tdb_subject best = {0};
    for (; number != TDB_NO_NAME; number = TDB_ITEMS(uint32_t, speeds->earlier)[number]) {
        const tdb_subject subject = tdb_subject_at(&speeds->measurements, number);
        if (fits(&subject, inquiry) && (found == TDB_NO_NAME || is_preferred(&subject, &best))) {
            found = number;
            best = subject;
        }
    }
    return found;
}

static double speed_of(const tdb_speeds *speeds, uint32_t subject, const char *config) {
    const uint32_t pair[] = {subject,
                             tdb_names_find(&speeds->measurements.configs, tdb_text_of(config))};
    const uint32_t number =
        tdb_names_find(&speeds->pairs, (tdb_text){(const char *)pair, sizeof pair});
    return number != TDB_NO_NAME ? TDB_ITEMS(tdb_measurement, speeds->winners)[number].tflops
                                 : TDB_NOT_MEASURED;
}

/* A pick can be spelled otherwise than its entry, which is what a tuner times. */
double tdb_speed_of_pick(const tdb_speeds *speeds, uint32_t subject, const tdb_inquiry *inquiry) {
    const tdb_answer *answer = &inquiry->answer;
    double speed = speed_of(speeds, subject, answer->pick);
    for (size_t rank = 0; speed < 0 && rank < answer->candidate_count; rank++) {
        if (answer->candidates[rank].index == answer->pick_index) {
            speed = speed_of(speeds, subject, answer->candidates[rank].config);
        }
    }
    return speed;
}

double tdb_speed_after_tuning(const tdb_speeds *speeds, uint32_t subject,
                              const tdb_inquiry *inquiry) {
    double best = TDB_NOT_MEASURED;
    for (size_t rank = 0; rank < inquiry->answer.candidate_count; rank++) {
        const double speed = speed_of(speeds, subject, inquiry->answer.candidates[rank].config);
        best = inquiry->assessments[rank].sweep >= 0 && speed > best ? speed : best;
    }
    return best;
}

void tdb_speeds_free(tdb_speeds *speeds) {
    tdb_measurements_free(&speeds->measurements);
    tdb_names_free(&speeds->pairs);
    tdb_buffer_free(&speeds->winners);
    tdb_names_free(&speeds->problems);
    tdb_buffer_free(&speeds->latest);
    tdb_buffer_free(&speeds->earlier);
}
