/* A user's file of picks on its way into a table. Each kind is read as strictly as its own program
 * reads it, and whatever that would drop is a finding. */
#ifndef TDB_HIPBLASLT_OVERRIDE_DRAFT_H
#define TDB_HIPBLASLT_OVERRIDE_DRAFT_H

#include "libraries/hipblaslt/lookup/override_table.h"
#include "libraries/hipblaslt/tools/release.h"
#include "libraries/hooks/overrides.h"
#include "libraries/hooks/reading.h"

#define TDB_MAX_OVERRIDE_ROWS (3 * TDB_MAX_WINNERS)
#define TDB_MAX_FIELDS_OF_A_LINE 128

typedef struct {
    const tdb_source_file *file;
    tdb_build_stamps stamps; /* of the installed hipBLASLt among the sources, as far as they tell */
    tdb_override_header header;
    char arch[32]; /* that the file names; else empty */
    bool last_row_wins;
    tdb_text rest;
    uint32_t line; /* that was taken last */
    tdb_buffer rows;
} tdb_override_draft;

/* A line as it is split at commas, with no quoting or trimming. */
typedef struct {
    tdb_text items[TDB_MAX_FIELDS_OF_A_LINE];
    size_t count;
} tdb_fields;

extern const tdb_finding_kind tdb_ignored_row;
extern const tdb_finding_kind tdb_unmatchable_key;
extern const tdb_finding_kind tdb_wrong_line_ends;

/* Lines end at a line feed alone. False at the end of the file. */
bool tdb_take_override_line(tdb_override_draft *draft, tdb_text *line);

tdb_text tdb_without_indent(tdb_text text);

void tdb_split_fields(tdb_text line, tdb_fields *fields);

/* Reads the integer that a field starts with, as the libraries do. It must fit in 32 bits unless
 * `is_long`. */
bool tdb_read_field_number(tdb_text field, bool is_long, int64_t *number);

/* The same, into a key. False for a negative number too. */
bool tdb_read_key_number(tdb_text field, uint8_t place[8]);

/* As the bench programs spell types: "f16_r", or "h". Unset for any other text. */
tdb_type tdb_read_blas_type(tdb_text field);

/* Gives the key its transposes, and warns of a spelling that does not mean what it seems to. */
void tdb_read_key_transposes(const tdb_override_draft *draft, const tdb_text fields[2],
                             tdb_override_key *key);

/* Adds a finding about the line that was taken last. */
#define TDB_NOTE_LINE(draft, kind, ...)                                                            \
    tdb_findings_add((draft)->file->findings, kind, (draft)->file->path, (draft)->line, __VA_ARGS__)

/* The first fault stays, unless a later one shows the file to be of another build. */
void tdb_set_file_fault(tdb_override_draft *draft, tdb_file_fault fault);

tdb_status tdb_add_override_row(tdb_override_draft *draft, const tdb_override_key *key,
                                tdb_runner runner, int64_t solution);

/* Adds the table under this name. */
tdb_status tdb_finish_overrides(tdb_override_draft *draft, const char *name);

/* A problem that has the key. False when none can. */
bool tdb_problem_of_key(tdb_override_kind kind, const tdb_override_key *key, tdb_problem *problem);

#endif
