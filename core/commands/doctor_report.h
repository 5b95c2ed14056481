/* What `doctor` found, and its two forms. */
#ifndef TDB_COMMANDS_DOCTOR_REPORT_H
#define TDB_COMMANDS_DOCTOR_REPORT_H

#include "commands/page.h"
#include "machine/archs.h"
#include "machine/gpus.h"
#include "machine/places.h"

/* What one GPU gets from the installation that commands take. */
typedef struct {
    const tdb_local_gpu *gpu;
    const tdb_installation *installation;
    tdb_support support;
    const char *remedy; /* NULL when it has tables */
} tdb_diagnosis;

typedef struct {
    tdb_local_gpus gpus;
    tdb_installations installations;
    tdb_found_places places;
    tdb_supported_archs *archs; /* of each installation */
    tdb_diagnosis *diagnoses;   /* in the order of their GPUs */
    size_t diagnosis_count;
} tdb_doctor_report;

static inline bool tdb_is_taken(tdb_installations all, const tdb_installation *installation) {
    return tdb_first_installation(all, installation->kind) == installation;
}

void tdb_write_doctor_text(const tdb_doctor_report *report, tdb_page *page);
void tdb_write_doctor_json(const tdb_doctor_report *report, tdb_buffer *out);

#endif
