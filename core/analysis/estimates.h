/* How long a problem should take, from its kernel's tile and the device's peaks. An estimate ranks
 * problems; it does not predict a kernel's time. */
#ifndef TDB_ANALYSIS_ESTIMATES_H
#define TDB_ANALYSIS_ESTIMATES_H

#include "model/problem.h"

/* Of one call, in microseconds. A tiling that is not known gives the roofline's time. */
double tdb_estimate_time(const tdb_problem *problem, tdb_tiling tiling, const tdb_device *device);

#endif
