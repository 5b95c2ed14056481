/* Which GPU each record of an audit is asked of. */
#ifndef TDB_ANALYSIS_AUDIT_DEVICES_H
#define TDB_ANALYSIS_AUDIT_DEVICES_H

#include "workloads/workload.h"

typedef struct {
    tdb_workload *workload;
    const tdb_device *given; /* on the command line; or NULL */
    bool overrides;          /* it counts even where a file names another */
} tdb_device_facts;

/* Completes the workload's devices. `usual` gets that of the records which name none, or NULL. */
tdb_status tdb_settle_devices(const tdb_device_facts *facts, const tdb_device **usual,
                              tdb_error *error);

/* Whether a file names a GPU whose arch is known. */
bool tdb_names_arch(const tdb_workload *workload);

#endif
