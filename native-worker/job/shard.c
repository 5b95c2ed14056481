/* Works out which share of the problems this worker has. */
#include "job/shard.h"

static bool read_number(tdb_text text, uint32_t *number) {
    uint64_t value = 0;
    const bool valid = tdb_text_to_unsigned(tdb_text_trim(text), 10, &value) && value <= INT32_MAX;
    *number = (uint32_t)value;
    return valid;
}

static uint32_t read_variable(const tdb_host *host, const char *name, uint32_t fallback) {
    const char *text = host->environment(host->context, name);
    uint32_t number = 0;
    return text != NULL && read_number(tdb_text_of(text), &number) ? number : fallback;
}

/* Task numbers may start anywhere and go in steps, but must have no gaps. */
static tdb_status read_array(const tdb_invocation *run, uint32_t *shard, uint32_t *count) {
    const uint32_t task = read_variable(run->host, "SLURM_ARRAY_TASK_ID", 0);
    const uint32_t first = read_variable(run->host, "SLURM_ARRAY_TASK_MIN", 0);
    const uint32_t given_step = read_variable(run->host, "SLURM_ARRAY_TASK_STEP", 1);
    const uint32_t step = given_step != 0 ? given_step : 1;
    *count = read_variable(run->host, "SLURM_ARRAY_TASK_COUNT", 1);
    *shard = (task - first) / step;
    const uint32_t last = first + (*count - 1) * step;
    if (*shard >= *count || read_variable(run->host, "SLURM_ARRAY_TASK_MAX", last) != last) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "the tasks of this Slurm array are not evenly spaced. Submit a range such "
                        "as --array=0-7, or give --shard I/N");
    }
    if (*count == 1 && task != 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "Slurm runs task %u alone, and does not say how many shards the job had. "
                        "Add --shard I/N as it was in the first submission, with I from 0",
                        (unsigned)task);
    }
    if (first > step) {
        tdb_host_tell(run->host,
                      "tunedb: warning: task %u does shard %u of %u. If this array repeats a part "
                      "of an earlier one, cancel it and give each task its --shard I/N",
                      (unsigned)task, (unsigned)*shard, (unsigned)*count);
    }
    return TDB_OK;
}

tdb_status tdb_read_shard(const tdb_invocation *run, uint32_t *shard, uint32_t *count) {
    const char *given = tdb_argument(run, "shard");
    if (given == NULL) {
        return read_array(run, shard, count);
    }
    tdb_text rest = tdb_text_of(given);
    const tdb_text first = tdb_text_take(&rest, '/');
    if (!read_number(first, shard) || !read_number(rest, count) || *shard >= *count) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "--shard takes I/N with I from 0 to N - 1, such as 0/4, not '%s'", given);
    }
    return TDB_OK;
}
