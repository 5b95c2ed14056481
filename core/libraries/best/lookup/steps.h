/* The steps of policy `best`, numbered apart from any library's. Comments list words; then numbers.
 */
#ifndef TDB_BEST_STEPS_H
#define TDB_BEST_STEPS_H

#define TDB_BEST_FIRST_STEP 0x1000U

enum {
    TDB_BEST_NO_TABLE = TDB_BEST_FIRST_STEP, /* arch; operation, type, tables that it cannot run */
    TDB_BEST_OWN_ARCH,      /* table, product; its CUs, the device's, measured problems */
    TDB_BEST_OTHER_ARCH,    /* table, arch; unit, wave size */
    TDB_BEST_OTHER_PRODUCT, /* product */
    TDB_BEST_OTHER_TYPE,    /* ; type */
    TDB_BEST_UNUSABLE,      /* arch; count */
    TDB_BEST_MEASURED,      /* */
    TDB_BEST_PREDICTED,     /* ; pool size, neighbours */
    TDB_BEST_NEIGHBOUR,     /* ; problem, weight in percent, config; and the measurements */
    TDB_BEST_LIST_SUBSET,   /* ; count */
    TDB_BEST_LIST,          /* ; by padding */
    TDB_BEST_COVER,         /* ; count, length */
    TDB_BEST_STARTING_LIST, /* */
    TDB_BEST_STEP_END,
};

#endif
