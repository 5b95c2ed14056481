/* The steps of policy `best`, numbered apart from any library's, and the details that they carry.
 */
#ifndef TDB_BEST_LOOKUP_STEPS_H
#define TDB_BEST_LOOKUP_STEPS_H

#include "libraries/best/lookup/measured.h"

#define TDB_BEST_FIRST_STEP 0x1000U

enum {
    TDB_BEST_NO_TABLE = TDB_BEST_FIRST_STEP,
    TDB_BEST_OWN_ARCH,
    TDB_BEST_OTHER_ARCH,
    TDB_BEST_OTHER_PRODUCT, /* about the device's product */
    TDB_BEST_OTHER_TYPE,    /* about the problem's type */
    TDB_BEST_UNUSABLE,
    TDB_BEST_MEASURED,
    TDB_BEST_PREDICTED,
    TDB_BEST_NEIGHBOUR,
    TDB_BEST_LIST_SUBSET,
    TDB_BEST_LIST_IN_ORDER,
    TDB_BEST_LIST_BY_PADDING,
    TDB_BEST_COVER,
    TDB_BEST_STARTING_LIST,
    TDB_BEST_STEP_END,
};

typedef struct {
    const char *arch;
    tdb_operation operation;
    tdb_type type;
    uint32_t unsuitable_tables;
} tdb_no_table_step;

typedef struct {
    const tdb_table_info *table;
    uint32_t device_cus;
    uint32_t measured_problems;
} tdb_own_arch_step;

typedef struct {
    const char *table, *arch;
    tdb_matrix_unit unit;
    int wave_size;
} tdb_other_arch_step;

typedef struct {
    const char *arch;
    uint32_t configs;
} tdb_unusable_step;

typedef struct {
    uint32_t pool_size, neighbours;
} tdb_predicted_step;

typedef struct {
    const tdb_measured *measured;
    uint32_t problem;
    uint32_t weight_percent;
    uint32_t picked_config;
} tdb_neighbour_step;

/* Of TDB_BEST_LIST_SUBSET and TDB_BEST_COVER. */
typedef struct {
    uint32_t chosen, listed;
} tdb_part_of_list_step;

#endif
