/* Finds the vendor whose runtime the node has, and its GPUs, in a child that may crash. */
#include "runtime/vendor.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "process/child.h"

enum {
    SURVEY_TIMEOUT_S = 120
};

static tdb_status look_around(tdb_survey *survey, tdb_error *error) {
    tdb_hip hip;
    int version = 0;
    int count = 0;
    TDB_TRY(tdb_vendor_load(survey->vendor, &hip, error));
    hip.get_version(&version);
    hip.count_devices(&count);
    survey->vendor->write_version(version, survey->version, sizeof survey->version);
    count = count < TDB_MAX_GPUS ? count : TDB_MAX_GPUS;
    for (int number = 0; number < count; number++) {
        tdb_gpu *gpu = &survey->gpus[number];
        int device = number;
        if (survey->vendor->find_device != NULL) {
            TDB_TRY(tdb_hip_check(&hip, survey->vendor->find_device(&device, number),
                                  "finding a device", error));
        }
        hip.get_name(gpu->product, sizeof gpu->product - 1, device);
        TDB_TRY(tdb_hip_check(&hip, survey->vendor->describe(&hip, device, gpu),
                              "describing a device", error));
    }
    survey->gpu_count = count;
    return TDB_OK;
}

static void survey_in_child(const void *vendor, int channel) {
    static tdb_survey survey;
    tdb_error error;
    survey.vendor = vendor;
    if (look_around(&survey, &error) != TDB_OK) {
        snprintf(survey.failure, sizeof survey.failure, "%s", error.message);
    }
    tdb_channel_send(channel, &survey, sizeof survey);
}

void tdb_survey_gpus(tdb_survey *survey, tdb_buffer *tried) {
    const tdb_vendor *only = survey->only_vendor;
    const tdb_vendor *const vendors[] = {only != NULL ? only : &tdb_rocm,
                                         only != NULL ? NULL : &tdb_cuda, NULL};
    survey->gpu_count = 0;
    for (size_t position = 0; vendors[position] != NULL && survey->gpu_count == 0; position++) {
        if (!tdb_child_ask(survey_in_child, vendors[position], SURVEY_TIMEOUT_S, survey,
                           sizeof *survey)) {
            *survey = (tdb_survey){.failure = "the runtime crashes or hangs as it starts"};
        }
        tdb_buffer_format(tried, "%s: %s. ", vendors[position]->name, survey->failure);
    }
}
