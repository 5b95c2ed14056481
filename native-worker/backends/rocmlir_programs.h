/* The programs of a rocMLIR build, and their command lines. */
#ifndef TDB_WORKER_BACKENDS_ROCMLIR_PROGRAMS_H
#define TDB_WORKER_BACKENDS_ROCMLIR_PROGRAMS_H

#include "job/job.h"

/* Starts as {0}. Its words live in its arena. */
typedef struct {
    tdb_arena arena;
    tdb_buffer words; /* of strings */
    tdb_buffer word;
} tdb_command_line;

void tdb_line_add(tdb_command_line *line, const char *format, ...) TDB_PRINTF(2);

/* Ends the line with NULL, and gives its words. */
const char *const *tdb_line_finish(tdb_command_line *line);

void tdb_line_free(tdb_command_line *line);

typedef struct {
    const char *generator;
    const char *tuning_driver;
    const char *driver_help, *generator_help; /* which tell the options that they have */
    /* Verifying takes these too. */
    const char *driver;
    const char *runner;
    const char *libraries[3];
    const char *missing; /* the first of them that the build lacks, or NULL */
} tdb_rocmlir_build;

/* Also sets the job's toolchain and kernel hash. */
tdb_status tdb_rocmlir_build_open(tdb_job *job, const char *folder, tdb_rocmlir_build *build);

/* Whether a program's help has this option, given with any value. */
bool tdb_help_offers(const char *help, const char *option);

/* Adds an option that only some versions of rocmlir-gen have, if this one does. */
void tdb_line_add_if_offered(tdb_command_line *line, const tdb_rocmlir_build *build,
                             const char *option);

/* Fails when rocmlir-gen cannot be told the whole problem. */
tdb_status tdb_rocmlir_check_problem(const tdb_job *job, const tdb_rocmlir_build *build,
                                     const tdb_problem *problem, tdb_error *error);

/* `config` is empty for tuning. */
void tdb_rocmlir_generator_line(const tdb_job *job, const tdb_rocmlir_build *build,
                                const tdb_problem *problem, const char *config,
                                tdb_command_line *line);

/* Builds the tuning driver's command line, except for the option that says what to time. */
void tdb_rocmlir_tuning_line(const tdb_job *job, const tdb_rocmlir_build *build,
                             tdb_command_line *line);

#endif
