/* `doctor` as JSON. */
#include "commands/describe.h"
#include "commands/doctor_report.h"
#include "support/json.h"

static void write_gpu(const tdb_doctor_report *report, const tdb_local_gpu *gpu, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_optional_integer(out, "number", gpu->number, gpu->number >= 0);
    tdb_json_optional_string(out, "hidden_by", gpu->hidden_by);
    tdb_json_integer(out, "node", gpu->node);
    tdb_describe_device_json(gpu->device.arch, gpu->device.cus, gpu->device.product, out);
    tdb_json_string(out, "real_arch", gpu->real_arch);
    tdb_json_optional_string(out, "override", gpu->override);
    tdb_json_integer(out, "pci_id", gpu->pci_id);
    tdb_json_integer(out, "partition", gpu->partition);
    tdb_json_integer(out, "partitions", gpu->partition_count);
    tdb_json_begin_array(out, "libraries");
    for (size_t position = 0; position < report->diagnosis_count; position++) {
        const tdb_diagnosis *diagnosis = &report->diagnoses[position];
        if (diagnosis->gpu == gpu) {
            tdb_json_begin_object(out, NULL);
            tdb_json_string(out, "name", diagnosis->installation->kind->name);
            tdb_json_string(out, "has", tdb_support_name(diagnosis->support));
            tdb_json_optional_string(out, "remedy", diagnosis->remedy);
            tdb_json_end_object(out);
        }
    }
    tdb_json_end_array(out);
    tdb_json_end_object(out);
}

static void write_archs(const char *key, tdb_supported_archs archs, tdb_support support,
                        tdb_buffer *out) {
    tdb_json_begin_array(out, key);
    for (size_t position = 0; position < archs.count; position++) {
        if (archs.items[position].support == support) {
            tdb_json_string(out, NULL, archs.items[position].arch);
        }
    }
    tdb_json_end_array(out);
}

static void write_installation(const tdb_doctor_report *report, size_t position, tdb_buffer *out) {
    const tdb_installation *installation = &report->installations.items[position];
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "name", installation->kind->name);
    tdb_json_flag(out, "taken", tdb_is_taken(report->installations, installation));
    tdb_json_string(out, "found_by", installation->found_by);
    tdb_json_string(out, "tables", installation->tables);
    tdb_json_optional_string(out, "shared_library", installation->shared_library);
    tdb_json_optional_string(out, "version", installation->version);
    tdb_json_optional_string(out, "release", installation->release);
    write_archs("archs", report->archs[position], TDB_SUPPORT_TABLES, out);
    write_archs("fallback_archs", report->archs[position], TDB_SUPPORT_FALLBACK, out);
    tdb_json_end_object(out);
}

static void write_place(const tdb_found_place *place, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "library", place->placement.library);
    tdb_json_optional_string(out, "role", place->placement.role);
    tdb_json_string(out, "found_by", place->found_by);
    tdb_json_string(out, "tables", place->path);
    tdb_json_integer(out, "files", (int64_t)place->file_count);
    tdb_json_end_object(out);
}

void tdb_write_doctor_json(const tdb_doctor_report *report, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_begin_array(out, "gpus");
    for (size_t position = 0; position < report->gpus.count; position++) {
        write_gpu(report, &report->gpus.items[position], out);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "installations");
    for (size_t position = 0; position < report->installations.count; position++) {
        write_installation(report, position, out);
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "places");
    for (size_t position = 0; position < report->places.count; position++) {
        write_place(&report->places.items[position], out);
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
}
