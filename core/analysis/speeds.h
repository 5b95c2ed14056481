/* Looks up how fast a config ran. Starts as {0}. */
#ifndef TDB_ANALYSIS_SPEEDS_H
#define TDB_ANALYSIS_SPEEDS_H

#include "analysis/inquiry.h"
#include "generate/measurements.h"

#define TDB_NOT_MEASURED (-1.0)

typedef struct {
    tdb_measurements measurements;
    tdb_names pairs;    /* of a subject and a config */
    tdb_buffer winners; /* the tdb_measurement that counts for each pair */
    tdb_names problems; /* of an arch and a problem */
    tdb_buffer latest;  /* each problem's last subject */
    tdb_buffer earlier; /* each subject's predecessor with its problem, or TDB_NO_NAME */
} tdb_speeds;

/* Call once, when all measurements are there. */
tdb_status tdb_speeds_index(tdb_speeds *speeds, tdb_error *error);

/* The subject that is the inquiry's problem on its device, or TDB_NO_NAME. */
uint32_t tdb_speeds_find(const tdb_speeds *speeds, const tdb_inquiry *inquiry);

/* These two give TFLOPS, 0 for what failed, or TDB_NOT_MEASURED. The second is of the fastest
 * measured candidate in the assessed answer's sweep. */
double tdb_speed_of_pick(const tdb_speeds *speeds, uint32_t subject, const tdb_inquiry *inquiry);
double tdb_speed_after_tuning(const tdb_speeds *speeds, uint32_t subject,
                              const tdb_inquiry *inquiry);

void tdb_speeds_free(tdb_speeds *speeds);

#endif
