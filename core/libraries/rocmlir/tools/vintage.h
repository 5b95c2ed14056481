/* What kind of QuickTuningPerfconfigs.inc a file is, and how each kind names its arrays. */
#ifndef TDB_ROCMLIR_VINTAGE_H
#define TDB_ROCMLIR_VINTAGE_H

#include "libraries/rocmlir/lookup/policy.h"
#include "libraries/rocmlir/tools/outline.h"

/* How many values a perfconfig has. */
enum {
    TDB_V2_NON_ACCEL_LENGTH = 7,
    TDB_V3_NON_ACCEL_LENGTH = 9,
    TDB_V2_LENGTH = 9,
    TDB_V3_LENGTH = 11,
    TDB_V4_LENGTH = 12,
    TDB_FULL_V4_LENGTH = 14,
};

typedef struct {
    tdb_rocmlir_policy policy;
    size_t accel_length; /* the values of a tuple for the matrix units */
} tdb_vintage;

/* By the contents alone. */
tdb_vintage tdb_find_vintage(const tdb_inc_outline *outline);

#define TDB_KEY_SIZE 96

/* "gfx90a_gemm_f16" for the array initParametersFp16GemmGfx90a of a released compiler. A name
 * without an arch gets its section's unit. False for a name of another form. */
bool tdb_key_of_array(tdb_text name, tdb_text home, char key[TDB_KEY_SIZE]);

/* The other way, without "initParameters". Before there were lists for fp8, one conv list had
 * another name. */
void tdb_add_released_array_name(const char *key, bool has_fp8, tdb_buffer *out);

#endif
