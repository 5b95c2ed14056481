/* What is wrong or doubtful in a library's files. */
#ifndef TDB_LIBRARIES_FINDINGS_H
#define TDB_LIBRARIES_FINDINGS_H

#include "libraries/space.h"
#include "support/arena.h"

typedef enum {
    TDB_SEVERITY_ERROR, /* the library's build or check fails, it crashes, or it loses the file */
    TDB_SEVERITY_WARNING,
    TDB_SEVERITY_NOTE,
    TDB_SEVERITY_COUNT,
} tdb_severity;

typedef struct {
    const char *code; /* scripts depend on it */
    tdb_severity severity;
    const char *remedy;
    bool only_on_request; /* `check` reports it, and loading the file does not */
} tdb_finding_kind;

typedef struct {
    tdb_device device;
    tdb_problem problem;
} tdb_question;

typedef struct {
    const tdb_finding_kind *kind;
    const char *file;
    uint64_t line; /* 0 for the whole file */
    const char *message;
    uint64_t more; /* how many of its kind follow it in the file, and are not listed */
    /* What it is about, where that is known. */
    const tdb_table_info *table;
    const tdb_question *question;
} tdb_finding;

#define TDB_MAX_LIKE_FINDINGS 50

/* Starts as {0}. Like a buffer, it remembers a failed allocation. */
typedef struct {
    tdb_arena arena;
    tdb_buffer items;
    size_t run_length;             /* of the last findings that have one kind and file */
    tdb_tally counts;              /* of what was checked, such as "solutions_kept" */
    tdb_names tables;              /* each table that was read, by its name and origin */
    tdb_buffer paths;              /* and the path of its file */
    tdb_names marks;               /* places in files, as their readers name them */
    tdb_buffer lines;              /* and the uint64_t line of each */
    const tdb_finding_kind *fault; /* what made a reader fail, if it has a code of its own */
    /* What the findings that are added next are about; or NULL. It must outlive them. */
    const tdb_table_info *table;
} tdb_findings;

static inline size_t tdb_finding_count(const tdb_findings *findings) {
    return TDB_ITEM_COUNT(tdb_finding, findings->items);
}

/* Of a run of findings with one kind and file, the first TDB_MAX_LIKE_FINDINGS are kept. */
void tdb_findings_add(tdb_findings *findings, const tdb_finding_kind *kind, const char *file,
                      uint64_t line, const char *format, ...) TDB_PRINTF(5);

/* Makes the latest finding one about this problem and device. */
void tdb_findings_pin(tdb_findings *findings, const tdb_question *question);

/* Copies the other's findings, and adds its counts. */
tdb_status tdb_findings_merge(tdb_findings *findings, const tdb_findings *other, tdb_error *error);

tdb_status tdb_findings_place(tdb_findings *findings, const tdb_table_info *table, const char *path,
                              tdb_error *error);

/* The file that a table was read from. For one from a .tdb file, its origin. */
const char *tdb_findings_file_of(tdb_findings *findings, const tdb_table_info *table);

/* As tdb_findings_file_of, and marks the findings that follow as being about this table. */
const char *tdb_findings_turn_to(tdb_findings *findings, const tdb_table_info *table);

/* Remembers the line of one of the items that a file has under `name`. */
void tdb_findings_mark(tdb_findings *findings, const char *file, const char *name, size_t item,
                       uint64_t line);

/* 0 when there is no such mark. */
uint64_t tdb_findings_line_of(tdb_findings *findings, const char *file, const char *name,
                              size_t item);

/* Replaces `text` with its message, and the count of those like it. */
void tdb_write_finding_message(const tdb_finding *finding, tdb_buffer *text);

const char *tdb_severity_name(tdb_severity severity);

void tdb_findings_free(tdb_findings *findings);

#endif
