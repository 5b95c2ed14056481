/* Configs in the spelling of the job's kernel, whose parameters may have changed since they were
 * written. */
#ifndef TDB_WORKER_JOB_SPELLING_H
#define TDB_WORKER_JOB_SPELLING_H

#include "job/job.h"
#include "kernel/instance.h"

typedef enum {
    TDB_CONFIG_WHOLE,
    TDB_CONFIG_FILLED,   /* it lacked a parameter, and got the default */
    TDB_CONFIG_OUTDATED, /* it has a parameter or value that the kernel lacks */
} tdb_config_age;

/* Adds the config as rows have it. The user is told once of each default that a config `whose`
 * ("in --configs") takes, unless that is NULL. */
tdb_status tdb_spell_config(const tdb_job *job, tdb_text config, const char *whose, tdb_buffer *out,
                            tdb_error *error);

/* The same for a stored config, which replaces `out`. An outdated one is reported and leaves it
 * empty. */
tdb_config_age tdb_adopt_config(const tdb_job *job, tdb_text config, const char *whose,
                                tdb_buffer *out);

/* Whether the kernel has all of its parameters and values. */
bool tdb_is_declared_config(const tdb_job *job, tdb_text config);

#endif
