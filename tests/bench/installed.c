/* Times warm picks from an installed library's tables, and prints JSON: FOLDER GPU PROBLEMS. */
#include "bench/timing.h"
#include "cli/native.h"
#include "libraries/sources.h"
#include "workloads/problems.h"

static tdb_sources sources;
static tdb_buffer problems;
static tdb_device device;
static tdb_step steps[64];
static tdb_answer answers[] = {{0}, {.steps = steps, .step_capacity = TDB_COUNT(steps)}};

static uint64_t pick(size_t position, tdb_answer *answer) {
    const tdb_query query = {&device, .problem = &TDB_ITEMS(tdb_problem, problems)[position]};
    tdb_pick(sources.db, &query, answer, NULL);
    return (uint64_t)answer->solution_index;
}

static uint64_t without_trail(size_t position) {
    return pick(position, &answers[0]);
}

static uint64_t with_trail(size_t position) {
    return pick(position, &answers[1]);
}

static tdb_status keep(void *state, const tdb_record *record) {
    tdb_buffer_add(state, &record->problem, sizeof record->problem);
    return TDB_OK;
}

static tdb_status prepare(const tdb_host *host, const char *const *arguments, tdb_error *error) {
    TDB_TRY(tdb_device_init(&device, NULL, arguments[1], 0, error));
    sources.arch = device.arch;
    TDB_TRY(tdb_sources_open(host, arguments, 1, &sources, error));
    tdb_record_sink sink = {.arch = "", .visit = keep, .state = &problems, .error = error};
    return tdb_read_problem_file(host, arguments[2], &sink);
}

int main(int count, char **arguments) {
    const tdb_host host = tdb_native_open();
    tdb_error error = {.message = "give a folder of tables, a GPU and a file of problems"};
    if (count != 4 || prepare(&host, (const char *const *)&arguments[1], &error) != TDB_OK) {
        tdb_host_report(&host, "error", &error);
        return 2;
    }
    timed_method methods[] = {{"pick", without_trail, 0, 0}, {"with_trail", with_trail, 0, 0}};
    time_and_report(methods, TDB_COUNT(methods), TDB_ITEM_COUNT(tdb_problem, problems));
    tdb_buffer_free(&problems);
    tdb_sources_close(&host, &sources);
    return 0;
}
