/* Chooses the GPUs of a job, and names them for its rows. */
#include "backends/devices.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands/query.h"
#include "generate/debug_columns.h"
#include "job/task.h"

static tdb_status read_device_numbers(const tdb_invocation *run, bool wanted[TDB_MAX_GPUS],
                                      bool *names_some) {
    const char *given = tdb_argument(run, "devices");
    *names_some = given != NULL && !tdb_text_names(tdb_text_of(given), "all");
    memset(wanted, !*names_some, TDB_MAX_GPUS);
    for (tdb_text rest = tdb_text_of(*names_some ? given : ""); *names_some;) {
        uint64_t number = 0;
        if (!tdb_text_to_unsigned(tdb_text_trim(tdb_text_take(&rest, ',')), 10, &number) ||
            number >= TDB_MAX_GPUS) {
            return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                            "--devices takes numbers such as 0,2,3, or all, not '%s'", given);
        }
        wanted[number] = true;
        if (rest.length == 0) {
            break;
        }
    }
    return TDB_OK;
}

tdb_status tdb_assume_device(tdb_job *job, const char *fallback_arch) {
    const tdb_invocation *run = job->run;
    tdb_device *device = &job->provenance.device;
    if (fallback_arch != NULL && !tdb_argument(run, "arch") && !tdb_argument(run, "gpu")) {
        uint32_t cus = 0;
        TDB_TRY(tdb_number_argument(run, "cus", 1, INT32_MAX, &cus));
        TDB_TRY(tdb_device_init(device, fallback_arch, NULL, cus, run->error));
    } else {
        TDB_TRY(tdb_read_device(run, device));
    }
    const tdb_device named = *device;
    tdb_set_label(device->product, sizeof device->product, named.product);
    bool wanted[TDB_MAX_GPUS];
    bool names_some = false;
    TDB_TRY(read_device_numbers(run, wanted, &names_some));
    job->devices[0] = -1;
    job->device_count = !names_some;
    for (int number = 0; names_some && number < TDB_MAX_GPUS; number++) {
        if (wanted[number]) {
            job->devices[job->device_count++] = number;
        }
    }
    return TDB_OK;
}

static tdb_device describe(const tdb_gpu *gpu) {
    tdb_device device;
    char product[sizeof device.product];
    tdb_set_label(product, sizeof product, gpu->product);
    tdb_debug_name_device(gpu->arch, product, gpu->cus, &device, NULL);
    return device;
}

static bool is_asked_for(const tdb_device *device, const tdb_device *asked, uint32_t cus) {
    return asked->arch[0] == '\0' ||
           (tdb_same(asked->arch, device->arch) && (cus == 0 || cus == device->cus));
}

/* Timings from unlike GPUs cannot be compared, so one run takes one kind. */
static tdb_status take_alike(tdb_job *job, const tdb_survey *survey) {
    const tdb_invocation *run = job->run;
    tdb_device asked = {0};
    tdb_device *chosen = &job->provenance.device;
    uint32_t cus = 0;
    bool wanted[TDB_MAX_GPUS];
    bool names_some = false;
    TDB_TRY(read_device_numbers(run, wanted, &names_some));
    TDB_TRY(tdb_number_argument(run, "cus", 1, INT32_MAX, &cus));
    TDB_TRY(tdb_names_device(run) ? tdb_read_device(run, &asked) : TDB_OK);
    for (int number = 0; number < survey->gpu_count; number++) {
        const tdb_device device = describe(&survey->gpus[number]);
        if (wanted[number] && is_asked_for(&device, &asked, cus) && device.cus > chosen->cus) {
            *chosen = device;
        }
    }
    for (int number = 0; chosen->cus > 0 && number < survey->gpu_count; number++) {
        const tdb_device device = describe(&survey->gpus[number]);
        if (wanted[number] && is_asked_for(&device, chosen, chosen->cus) &&
            tdb_same(device.product, chosen->product)) {
            job->devices[job->device_count++] = number;
        } else if (wanted[number]) {
            tdb_host_tell(run->host,
                          "tunedb: note: GPU %d, a %s with %" PRIu32
                          " CUs, is of another kind and left out. --devices %d tunes it",
                          number, device.arch, device.cus, number);
        }
    }
    return TDB_OK;
}

tdb_status tdb_choose_gpus(tdb_job *job, tdb_survey *survey, const char *advice) {
    tdb_buffer tried = {0};
    tdb_survey_gpus(survey, &tried);
    tdb_status status = take_alike(job, survey);
    if (status == TDB_OK && survey->gpu_count == 0) {
        status = TDB_FAIL(job->run->error, TDB_ERROR_IO, "no GPU was found. %s%s",
                          tdb_buffer_string(&tried), advice);
    } else if (status == TDB_OK && job->device_count == 0) {
        status = TDB_FAIL(job->run->error, TDB_ERROR_IO,
                          "none of the %d GPUs here fits --arch, --gpu, --cus and --devices; the "
                          "first is a %s with %" PRIu32 " CUs. Leave those options out",
                          survey->gpu_count, survey->gpus[0].arch, survey->gpus[0].cus);
    }
    tdb_buffer_free(&tried);
    return status;
}

tdb_status tdb_choose_or_assume_gpus(tdb_job *job) {
    static tdb_survey survey;
    const tdb_status status =
        tdb_choose_gpus(job, &survey, "Name the device with --gpu, or with --arch and --cus");
    if (status != TDB_ERROR_IO || !tdb_names_device(job->run)) {
        return status;
    }
    if (survey.gpu_count > 0 && !job->dry_run) {
        tdb_host_tell(job->run->host,
                      "tunedb: warning: rows get the device that the options name, although the "
                      "first GPU here is a %s with %" PRIu32 " CUs",
                      survey.gpus[0].arch, survey.gpus[0].cus);
    }
    return tdb_assume_device(job, NULL);
}

/* The entry of a list of visible devices that `name` numbers, or `name` without such a list. */
static void look_through(const char *variable, char *name, size_t capacity) {
    const char *list = getenv(variable);
    uint64_t number = 0;
    if (list == NULL || !tdb_text_to_unsigned(tdb_text_of(name), 10, &number)) {
        return;
    }
    tdb_text rest = tdb_text_of(list);
    for (; number > 0 && rest.length > 0; number--) {
        tdb_text_take(&rest, ',');
    }
    if (rest.length > 0) {
        tdb_text_copy(tdb_text_take(&rest, ','), name, capacity);
    }
}

void tdb_isolate_gpu(const tdb_device *device, int number) {
    if (number < 0) {
        return;
    }
    char name[128];
    snprintf(name, sizeof name, "%d", number);
    setenv("TUNEDB_DEVICE", name, 1);
    /* HIP reads CUDA's variable too, and applies either on top of ROCr's. */
    look_through(getenv("HIP_VISIBLE_DEVICES") ? "HIP_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES",
                 name, sizeof name);
    unsetenv("HIP_VISIBLE_DEVICES");
    unsetenv("GPU_DEVICE_ORDINAL");
    if (device->facts != NULL && device->facts->family == TDB_FAMILY_NVIDIA) {
        setenv("CUDA_VISIBLE_DEVICES", name, 1);
        return;
    }
    look_through("ROCR_VISIBLE_DEVICES", name, sizeof name);
    unsetenv("CUDA_VISIBLE_DEVICES");
    setenv("ROCR_VISIBLE_DEVICES", name, 1);
}
