/* Rejects a compiled config by the resources that it needs. */
#include "kernel/resources.h"
#include "model/problem.h"

/* On RDNA, a CU is taken to be the workgroup processor that a workgroup runs on. */
enum {
    EUS_PER_CU = 4,
    REGISTER_GRANULE = 8,
};

static int64_t smaller(int64_t left, int64_t right) {
    return left < right ? left : right;
}

const char *tdb_resources_fault(const tdb_resources *resources, const tdb_instance *instance) {
    const tdb_arch *facts = instance->device->facts;
    const tdb_launch launch = tdb_instance_launch(instance);
    const int64_t lds_bytes = (int64_t)resources->lds_bytes + launch.shared_bytes;
    if (lds_bytes > facts->lds_bytes_per_workgroup) {
        return "lds";
    }
    if (resources->spills > tdb_instance_value(instance, instance->kernel->spills, 0)) {
        return "spills";
    }
    const int64_t threads = (int64_t)launch.block[0] * launch.block[1] * launch.block[2];
    const int64_t waves = tdb_divide_up(threads, facts->wave_size);
    const int64_t granules = tdb_divide_up(resources->registers, REGISTER_GRANULE);
    const int64_t waves_per_eu =
        granules > 0
            ? smaller(facts->waves_per_eu, facts->vgprs_per_eu / REGISTER_GRANULE / granules)
            : facts->waves_per_eu;
    int64_t workgroups = EUS_PER_CU * waves_per_eu / waves;
    if (workgroups == 0) {
        return "registers";
    }
    workgroups =
        lds_bytes > 0 ? smaller(workgroups, facts->lds_bytes_per_cu / lds_bytes) : workgroups;
    return workgroups * waves < tdb_instance_value(instance, instance->kernel->occupancy, 1)
               ? "occupancy"
               : NULL;
}
