/* `tunedb doctor`: which GPUs and libraries this machine has, and whether they suit each other. */
#include "commands/doctor_report.h"
#include "commands/query.h"
#include "model/device.h"

/* RDNA archs of one generation run each other's code objects. No others are known to. */
static const char *find_sibling(tdb_supported_archs archs, const char *arch) {
    const tdb_arch *own = tdb_arch_find(arch);
    for (size_t position = 0; own != NULL && position < archs.count; position++) {
        const tdb_arch_support *other = &archs.items[position];
        const tdb_arch *facts = tdb_arch_find(other->arch);
        if (other->support == TDB_SUPPORT_TABLES && facts != NULL &&
            own->family == TDB_FAMILY_RDNA && facts->family == own->family &&
            facts->generation == own->generation) {
            return other->arch;
        }
    }
    return NULL;
}

static void add_version_of(const char *arch, tdb_buffer *text) {
    const tdb_text digits = tdb_text_from(tdb_text_of(arch), strlen("gfx"));
    uint64_t minor = 0;
    uint64_t step = 0;
    tdb_text_to_unsigned((tdb_text){digits.start + digits.length - 2, 1}, 16, &minor);
    tdb_text_to_unsigned(tdb_text_from(digits, digits.length - 1), 16, &step);
    tdb_buffer_format(text, "%.*s.%u.%u", (int)digits.length - 2, digits.start, (unsigned)minor,
                      (unsigned)step);
}

static const tdb_installation *find_better(const tdb_doctor_report *report,
                                           const tdb_diagnosis *diagnosis) {
    for (size_t position = 0; position < report->installations.count; position++) {
        const tdb_installation *other = &report->installations.items[position];
        if (other->kind == diagnosis->installation->kind &&
            tdb_support_of(report->archs[position], diagnosis->gpu->device.arch) ==
                TDB_SUPPORT_TABLES) {
            return other;
        }
    }
    return NULL;
}

static void write_remedy(const tdb_doctor_report *report, const tdb_diagnosis *diagnosis,
                         tdb_supported_archs archs, tdb_buffer *text) {
    const tdb_local_gpu *gpu = diagnosis->gpu;
    const tdb_installation *taken = diagnosis->installation;
    const tdb_installation *better = find_better(report, diagnosis);
    const char *sibling = find_sibling(archs, gpu->real_arch);
    if (gpu->override != NULL && tdb_support_of(archs, gpu->real_arch) == TDB_SUPPORT_TABLES) {
        tdb_buffer_format(text, "Unset %s: there are tables for the real arch, %s.", gpu->override,
                          gpu->real_arch);
    } else if (better != NULL && taken->is_redirected) {
        tdb_buffer_format(text, "Unset %s: %s has tables for %s.", taken->found_by, better->tables,
                          gpu->device.arch);
    } else if (better != NULL) {
        tdb_buffer_format(text, "Use the %s whose tables are in %s, which has some for %s.",
                          taken->kind->title, better->tables, gpu->device.arch);
    } else {
        tdb_buffer_format(text, "Install a ROCm or a PyTorch that was built for %s.",
                          gpu->device.arch);
    }
    if (better == NULL && sibling != NULL && !tdb_same(sibling, gpu->real_arch)) {
        tdb_buffer_add_string(text, " Or try HSA_OVERRIDE_GFX_VERSION=");
        add_version_of(sibling, text);
        tdb_buffer_format(text, ", which runs the kernels of %s; AMD does not support that.",
                          sibling);
    }
}

static tdb_status diagnose(tdb_invocation *run, tdb_doctor_report *report, const tdb_local_gpu *gpu,
                           size_t installation) {
    const tdb_supported_archs archs = report->archs[installation];
    tdb_diagnosis *diagnosis = &report->diagnoses[report->diagnosis_count++];
    *diagnosis = (tdb_diagnosis){gpu, &report->installations.items[installation],
                                 tdb_support_of(archs, gpu->device.arch), NULL};
    if (diagnosis->support == TDB_SUPPORT_TABLES) {
        return TDB_OK;
    }
    run->unanswered |= diagnosis->support == TDB_SUPPORT_NOTHING && gpu->number >= 0;
    tdb_buffer text = {0};
    write_remedy(report, diagnosis, archs, &text);
    diagnosis->remedy = tdb_arena_take(&run->arena, &text);
    return diagnosis->remedy != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error);
}

static tdb_status examine(tdb_invocation *run, tdb_doctor_report *report) {
    TDB_TRY(tdb_find_gpus(run->host, &run->arena, &report->gpus, run->error));
    TDB_TRY(tdb_find_installations(run->host, &run->arena, &report->installations, run->error));
    TDB_TRY(tdb_find_places(run->host, &run->arena, &report->places, run->error));
    const tdb_installations all = report->installations;
    report->archs = TDB_NEW(&run->arena, tdb_supported_archs, all.count + 1);
    report->diagnoses = TDB_NEW(&run->arena, tdb_diagnosis, all.count * report->gpus.count + 1);
    TDB_TRY(report->archs && report->diagnoses ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    for (size_t position = 0; position < all.count; position++) {
        TDB_TRY(tdb_list_supported_archs(run->host, &all.items[position], &run->arena,
                                         &report->archs[position], run->error));
    }
    for (size_t gpu = 0; gpu < report->gpus.count; gpu++) {
        for (size_t position = 0; position < all.count; position++) {
            TDB_TRY(tdb_is_taken(all, &all.items[position])
                        ? diagnose(run, report, &report->gpus.items[gpu], position)
                        : TDB_OK);
        }
    }
    return TDB_OK;
}

static tdb_status run_doctor(tdb_invocation *run) {
    if (run->operands.count > 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "doctor looks at the machine, and takes no '%s'. `tunedb coverage` looks "
                        "at a source",
                        run->operands.items[0]);
    }
    tdb_doctor_report report = {0};
    TDB_TRY(examine(run, &report));
    if (tdb_argument(run, "json") != NULL) {
        tdb_write_doctor_json(&report, &run->out);
    } else {
        tdb_write_doctor_text(&report, &(tdb_page){.out = &run->out, .colour = run->host->colour});
    }
    return TDB_OK;
}

static const tdb_option options[] = {TDB_JSON_OPTION, {0}};

const tdb_command tdb_doctor_command = {
    .name = "doctor",
    .usage = "[--json]",
    .summary = "List this machine's GPUs and ROCm libraries, and whether each GPU has tables",
    .example = "tunedb doctor",
    .options = options,
    .run = run_doctor,
};
