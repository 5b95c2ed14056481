/* Coverage, tuned sizes and checks, for any library of keyed tables. */
#ifndef TDB_KEYED_TOOLS_SURVEYING_H
#define TDB_KEYED_TOOLS_SURVEYING_H

#include "libraries/findings.h"
#include "libraries/hooks/coverage.h"
#include "libraries/keyed/lookup/table.h"
#include "libraries/keyed/tools/contents.h"

typedef enum {
    TDB_UNUSED,
    TDB_USED,
    TDB_LENT, /* it was made for another product */
} tdb_table_use;

/* What a library tells of its rows. A class is a kind of problem, whatever its sizes. */
typedef struct {
    tdb_table_use (*find_use)(const tdb_keyed_tables *tables, const tdb_keyed_table *table,
                              const tdb_device *device);
    uint32_t (*class_of_problem)(const tdb_problem *problem);
    uint32_t (*class_of_row)(const tdb_keyed_row *row);
    /* False for a row that no problem has. */
    bool (*read_problem)(const tdb_keyed_row *row, tdb_problem *problem);
    bool serves_any_size; /* of a stem that has rows */
    bool goes_by_name;    /* of the GPU, and not by its CU count */
    const char *on_miss;  /* a sentence */
} tdb_keyed_words;

/* Each of these is the member of tdb_coverage_tools with its name. */

void tdb_keyed_survey(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                      const tdb_query *query, tdb_service *survey, tdb_buffer *reason);

tdb_status tdb_keyed_visit_sizes(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                                 const tdb_tuned_search *search);

void tdb_keyed_list_devices(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                            tdb_buffer *devices);

/* Defines a library's functions for those three, which TDB_KEYED_COVERAGE then names. */
#define TDB_DEFINE_KEYED_COVERAGE(words)                                                           \
    static tdb_status survey(const void *index, const tdb_query *query, tdb_service *service,      \
                             tdb_buffer *reason, tdb_error *error) {                               \
        tdb_keyed_survey(&(words), index, query, service, reason);                                 \
        return tdb_buffer_status(reason, error);                                                   \
    }                                                                                              \
    static tdb_status visit_sizes(const void *index, const tdb_tuned_search *search) {             \
        return tdb_keyed_visit_sizes(&(words), index, search);                                     \
    }                                                                                              \
    static void list_devices(const void *index, tdb_buffer *devices) {                             \
        tdb_keyed_list_devices(&(words), index, devices);                                          \
    }

#define TDB_KEYED_COVERAGE(columns)                                                                \
    {                                                                                              \
        .layout = TDB_BY_SHAPES, .list_speeds = tdb_list_keyed_speeds,                             \
        .fingerprint = tdb_fingerprint_keyed, .serves_only_own_arch = true,                        \
        .list_columns = (columns), .list_devices = list_devices, .survey = survey,                 \
        .visit_sizes = visit_sizes                                                                 \
    }

/* Adds a tdb_keyed_row for each of the table's, in the order of their file. */
void tdb_list_rows(const tdb_keyed_table *table, tdb_buffer *rows);

/* A defect that a row can have. `find` adds the message, or nothing for a sound row. */
typedef struct {
    tdb_finding_kind kind;
    void (*find)(const tdb_keyed_tables *tables, const tdb_keyed_row *row, tdb_buffer *message);
} tdb_row_check;

/* Notes each column that a GPU with some tables has no row for. */
tdb_status tdb_check_holes(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                           tdb_column_lister list_columns, tdb_findings *findings,
                           tdb_error *error);

/* `checks` ends with one that has no function. */
tdb_status tdb_check_rows(const tdb_keyed_words *words, const tdb_keyed_tables *tables,
                          const tdb_row_check *checks, tdb_findings *findings, tdb_error *error);

#endif
