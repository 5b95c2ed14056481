/* Joins what the files and the command line say of the GPU. */
#include "analysis/audit_devices.h"

#include <inttypes.h>
#include <stdio.h>

#include "workloads/device_names.h"

/* Two products with one arch and CU count differ only to a library that goes by their names. */
static bool agree(const tdb_device *device, const tdb_device *other) {
    const bool is_other_product = device->name[0] != '\0' && device->product[0] != '\0' &&
                                  other->product[0] != '\0' &&
                                  !tdb_same(device->product, other->product);
    return !tdb_has_arch(device) ||
           (tdb_same(other->arch, device->arch) && !is_other_product &&
            (device->cus == 0 || other->cus == 0 || device->cus == other->cus));
}

static void complete(tdb_device *device, const tdb_device *other) {
    const tdb_device own = *device;
    if (own.cus == 0 || other->cus != 0) {
        *device = *other;
    }
    if (own.name[0] != '\0') {
        memcpy(device->name, own.name, sizeof own.name);
    }
}

static tdb_status apply_given(const tdb_device_facts *facts, tdb_device *device, tdb_error *error) {
    const tdb_device *given = facts->given;
    if (facts->overrides) {
        *device = *given;
        return TDB_OK;
    }
    if (agree(device, given)) {
        complete(device, given);
        return TDB_OK;
    }
    char count[32] = "";
    if (device->cus != 0 && device->name[0] == '\0') {
        snprintf(count, sizeof count, " with %" PRIu32 " CUs", device->cus);
    }
    return TDB_WARN(facts->workload, error,
                    "A file names %s%s, and its records are audited for that device. "
                    "--override-device takes the given one instead.",
                    device->name[0] != '\0' ? device->name : device->arch, count);
}

static int count_facts(const tdb_device *device) {
    return 4 * tdb_has_arch(device) + 2 * (device->cus != 0) + (device->product[0] != '\0');
}

/* Each library names the GPU in its own way. Gives NULL unless all can mean one. */
static const tdb_device *find_common(const tdb_workload *workload) {
    const size_t count = tdb_workload_device_count(workload);
    const tdb_device *best = count > 0 ? tdb_workload_device(workload, 0) : NULL;
    for (size_t position = 1; position < count; position++) {
        const tdb_device *device = tdb_workload_device(workload, position);
        best = count_facts(device) > count_facts(best) ? device : best;
    }
    for (size_t position = 0; position < count; position++) {
        const tdb_device *device = tdb_workload_device(workload, position);
        if (!agree(device, best) ||
            (device->product[0] != '\0' && !tdb_same(device->product, best->product))) {
            return NULL;
        }
    }
    return best != NULL && tdb_has_arch(best) ? best : NULL;
}

static tdb_status check_unnamed(tdb_workload *workload, const tdb_device *usual, tdb_error *error) {
    for (size_t position = 0; position < tdb_workload_size(workload); position++) {
        if (tdb_workload_at(workload, position)->device != NULL) {
            continue;
        }
        if (usual == NULL) {
            return TDB_FAIL(error, TDB_ERROR_USAGE,
                            "the log does not say which GPU it is from. Name it with --gpu, or "
                            "with --arch and --cus");
        }
        return tdb_remark(
            &workload->notes, error,
            "Records that name no device were taken to be from the %s that others name.",
            usual->arch);
    }
    return TDB_OK;
}

tdb_status tdb_settle_devices(const tdb_device_facts *facts, const tdb_device **usual,
                              tdb_error *error) {
    const tdb_workload *workload = facts->workload;
    const bool is_given = facts->given != NULL;
    *usual = is_given ? facts->given : find_common(workload);
    for (size_t position = 0; *usual != NULL && position < tdb_workload_device_count(workload);
         position++) {
        tdb_device *device = tdb_workload_device(workload, position);
        if (is_given) {
            TDB_TRY(apply_given(facts, device, error));
        } else {
            complete(device, *usual);
        }
    }
    return is_given ? TDB_OK : check_unnamed(facts->workload, *usual, error);
}

bool tdb_names_arch(const tdb_workload *workload) {
    for (size_t position = 0; position < tdb_workload_device_count(workload); position++) {
        if (tdb_has_arch(tdb_workload_device(workload, position))) {
            return true;
        }
    }
    return false;
}
