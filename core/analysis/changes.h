/* What a diff holds: the changes of each table, device and pick. */
#ifndef TDB_ANALYSIS_CHANGES_H
#define TDB_ANALYSIS_CHANGES_H

#include "analysis/probes.h"
#include "analysis/speeds.h"
#include "analysis/table_changes.h"

/* Speeds closer than this count as equal. */
#define TDB_SPEED_TOLERANCE 0.02

enum {
    TDB_BEFORE,
    TDB_AFTER,
    TDB_SIDES,
};

/* What changed between two answers. Where several things did, the first listed here. */
typedef enum {
    TDB_CHANGED_PICK,
    TDB_CHANGED_CANDIDATES, /* what a tuning run would try */
    TDB_CHANGED_TABLE,
    TDB_CHANGED_MATCH,
    TDB_UNCHANGED,
} tdb_change_kind;

typedef enum {
    TDB_UNTUNED,
    TDB_TUNED,   /* with the best of the candidates */
    TDB_CLAIMED, /* by the rows of two exact matches, in their own unit, where nothing is measured
                  */
    TDB_SPEED_KINDS,
} tdb_speed_kind;

/* One side's answer, in brief. */
typedef struct {
    const tdb_table_info *table;
    const char *policy;
    uint32_t pick, label; /* among the diff's texts */
    int32_t pick_index;
    uint32_t candidate_count;
    tdb_match match;
    bool borrowed;
    float speeds[TDB_SPEED_KINDS]; /* see analysis/speeds.h */
} tdb_side_answer;

typedef struct {
    uint32_t device;     /* among the diff's */
    uint32_t problem;    /* among its texts */
    uint32_t parameters; /* likewise: those that differ, as tdb_write_changed_parameters has them */
    tdb_change_kind kind;
    int coverage;     /* -1: lost; 1: gained */
    bool is_indirect; /* neither side answers from a table of the device's arch */
    tdb_side_answer sides[TDB_SIDES];
} tdb_pick_change;

typedef struct {
    size_t compared; /* changes that were measured on both sides */
    size_t faster, slower;
    size_t ratio_count; /* those of them in which neither side failed */
    double log_sum;
} tdb_speed_change;

typedef struct {
    size_t asked, changed, picks_changed, indirect, lost, gained;
    tdb_speed_change speeds[TDB_SPEED_KINDS];
} tdb_change_tally;

/* A device on which some answer of one library changes. */
typedef struct {
    const char *library;
    tdb_device device;
    tdb_change_tally tally;
    size_t first_change;
} tdb_affected_device;

/* Starts with the members up to `speeds` set, and the rest zero. */
typedef struct {
    const tdb_host *host;
    const tdb_db *dbs[TDB_SIDES];
    tdb_query query;                 /* without a device, all are compared */
    const char *policies[TDB_SIDES]; /* NULL: the old side's own */
    const tdb_buffer *listed;        /* of tdb_record; NULL: own rows and a grid */
    tdb_speeds speeds;

    tdb_buffer tables;  /* of tdb_table_change */
    tdb_buffer devices; /* of tdb_affected_device */
    tdb_buffer changes; /* of tdb_pick_change, by device */
    tdb_names texts;
    tdb_change_tally total;
    size_t refused_count; /* questions that neither side takes */
    tdb_error first_refusal;
} tdb_diff;

static inline const char *tdb_diff_text(const tdb_diff *diff, uint32_t number) {
    return tdb_names_at(&diff->texts, number).start;
}

static inline bool tdb_is_only_indirect(const tdb_change_tally *tally) {
    return tally->indirect == tally->changed;
}

#endif
