/* `doctor` for people. */
#include "commands/doctor_report.h"
#include "commands/local.h"

static void write_diagnosis(const tdb_diagnosis *diagnosis, tdb_buffer *text, tdb_page *page) {
    const tdb_installable *kind = diagnosis->installation->kind;
    if (diagnosis->support == TDB_SUPPORT_TABLES) {
        tdb_buffer_format(text, "%s has tables for it.", kind->title);
        tdb_page_composed(page, TDB_GOOD, "    ", text);
    } else if (diagnosis->support == TDB_SUPPORT_FALLBACK) {
        tdb_buffer_format(text, "%s has only a fallback for it: kernels that no one tuned. %s",
                          kind->title, diagnosis->remedy);
        tdb_page_composed(page, TDB_DOUBTFUL, "    ", text);
    } else {
        tdb_buffer_format(text, "%s has nothing for it, and %s. %s", kind->title,
                          kind->without_tables, diagnosis->remedy);
        tdb_page_composed(page, TDB_BAD, "    ", text);
    }
}

static void write_gpus(const tdb_doctor_report *report, tdb_buffer *text, tdb_page *page) {
    tdb_page_heading(page, "GPUs");
    if (report->gpus.count == 0) {
        tdb_page_paragraph(page, TDB_PLAIN, "  ",
                           "None: the amdgpu driver lists no GPU in /sys/class/kfd. Commands take "
                           "any GPU with --gpu, and `tunedb devices` lists them.");
    }
    for (size_t number = 0; number < report->gpus.count; number++) {
        const tdb_local_gpu *gpu = &report->gpus.items[number];
        tdb_describe_local_gpu(gpu, text);
        tdb_buffer_add_string(text, gpu->number == 0 ? ". Commands take this one." : "");
        tdb_page_composed(page, gpu->number >= 0 ? TDB_BOLD : TDB_FAINT, "  ", text);
        for (size_t position = 0; position < report->diagnosis_count; position++) {
            if (report->diagnoses[position].gpu == gpu) {
                write_diagnosis(&report->diagnoses[position], text, page);
            }
        }
    }
}

static void add_archs(tdb_supported_archs archs, tdb_support support, tdb_buffer *text) {
    for (size_t position = 0; position < archs.count; position++) {
        if (archs.items[position].support == support) {
            tdb_buffer_add_item(text, " ", archs.items[position].arch);
        }
    }
}

static void write_installation(const tdb_doctor_report *report, size_t position, tdb_buffer *text,
                               tdb_page *page) {
    const tdb_installation *installation = &report->installations.items[position];
    const bool is_taken = tdb_is_taken(report->installations, installation);
    tdb_name_installation(installation, text);
    tdb_buffer_format(text, ", found through %s%s", installation->found_by,
                      is_taken ? ". Commands take this one." : "");
    tdb_page_composed(page, is_taken ? TDB_BOLD : TDB_PLAIN, "  ", text);
    tdb_page_paragraph(page, TDB_PLAIN, "    tables    ", installation->tables);
    tdb_page_paragraph(page, TDB_PLAIN, "    library   ",
                       installation->shared_library != NULL
                           ? installation->shared_library
                           : "not found, so `tunedb verify` cannot ask it");
    add_archs(report->archs[position], TDB_SUPPORT_TABLES, text);
    const bool is_empty = text->size == 0;
    tdb_buffer_add_string(text,
                          is_empty ? "none: the folder is missing, or has no tuned tables" : "");
    tdb_page_composed(page, is_empty ? TDB_BAD : TDB_PLAIN, "    archs     ", text);
    add_archs(report->archs[position], TDB_SUPPORT_FALLBACK, text);
    if (text->size > 0) {
        tdb_page_composed(page, TDB_PLAIN, "    fallback  ", text);
    }
}

static void write_installations(const tdb_doctor_report *report, tdb_buffer *text, tdb_page *page) {
    tdb_page_heading(page, "Libraries");
    for (size_t position = 0; position < report->installations.count; position++) {
        write_installation(report, position, text, page);
    }
    const tdb_installable *kind = NULL;
    for (size_t position = 0; (kind = tdb_installable_at(position)) != NULL; position++) {
        if (tdb_first_installation(report->installations, kind) == NULL) {
            tdb_buffer_format(text,
                              "No %s was found. Set ROCM_PATH or %s, or activate a Python "
                              "environment that has PyTorch for ROCm.",
                              kind->title, kind->tables_variable);
            tdb_page_composed(page, TDB_DOUBTFUL, "  ", text);
        }
    }
}

static void write_places(const tdb_doctor_report *report, tdb_buffer *text, tdb_page *page) {
    for (size_t position = 0; position < report->places.count; position++) {
        const tdb_found_place *place = &report->places.items[position];
        tdb_buffer_format(text, "%s has %zu file%s here, found through %s.",
                          tdb_tools_find(place->placement.library)->title, place->file_count,
                          tdb_plural(place->file_count), place->found_by);
        tdb_page_composed(page, place->file_count > 0 ? TDB_BOLD : TDB_DOUBTFUL, "  ", text);
        tdb_page_paragraph(page, TDB_PLAIN, "    tables    ", place->path);
    }
    const tdb_library_tools *tools = NULL;
    for (size_t position = 0; (tools = tdb_tools_at(position)) != NULL; position++) {
        if (tools->reading.places != NULL && !tdb_has_place(report->places, tools->name)) {
            tdb_buffer_add_item(text, ", ", tools->title);
        }
    }
    if (text->size > 0) {
        tdb_page_composed(page, TDB_FAINT, "  No tables were found of: ", text);
    }
}

void tdb_write_doctor_text(const tdb_doctor_report *report, tdb_page *page) {
    tdb_buffer text = {0};
    write_gpus(report, &text, page);
    write_installations(report, &text, page);
    write_places(report, &text, page);
    page->out->failed |= text.failed;
    tdb_buffer_free(&text);
}
