/* The lines that rocMLIR's programs print. */
#ifndef TDB_WORKER_BACKENDS_ROCMLIR_OUTPUT_H
#define TDB_WORKER_BACKENDS_ROCMLIR_OUTPUT_H

#include "job/task.h"

#define TDB_ROCMLIR_PASSED "[1 1 1]"

/* A config alone. False for any other line. */
bool tdb_rocmlir_read_config(tdb_text line, tdb_report *report);

/* "CONFIG <tab> [JSON <tab>] NANOSECONDS". False for any other line. */
bool tdb_rocmlir_read_result(tdb_text line, const tdb_problem *problem, tdb_report *report);

/* The verifier's three flags, with their brackets; empty when the line has none. */
tdb_text tdb_rocmlir_find_verdict(tdb_text line);

#endif
