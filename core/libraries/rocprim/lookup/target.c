/* Describes a device as rocPRIM does. */
#include "libraries/rocprim/lookup/target.h"

/* Each generation, followed by its archs. */
static const char newest_of_targets[] =
    "gcn3 gfx803 gcn5 gfx900 gfx906 cdna1 gfx908 cdna2 gfx90a cdna3 gfx942 cdna4 gfx950 cdna5 "
    "gfx1250 rdna1 gfx1010 gfx1011 gfx1012 rdna2 gfx1030 rdna3 gfx1100 gfx1101 gfx1102 gfx1103 "
    "gfx1150 gfx1151 gfx1152 gfx1153 rdna4 gfx1200 gfx1201";

/* ROCm 7.2.4. */
static const char newest_of_archs[] =
    "gfx803 gfx900 gfx906 gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1102 gfx1200 gfx1201";

const char *tdb_rocprim_gpu_at(size_t position) {
    static const char names[][8] = {"MI455X", "MI350X",  "MI325X", "MI308X",  "MI300A",
                                    "MI300X", "MI210",   "MI100",  "RX 9060", "RX 9070",
                                    "V620",   "RX 7900", "RX 6900"};
    return position < TDB_COUNT(names) ? names[position] : NULL;
}

const char *tdb_rocprim_gpu_of(const char *product) {
    char capitals[sizeof(((tdb_device *)NULL)->product)];
    tdb_text_copy(tdb_text_of(product), capitals, sizeof capitals);
    for (char *letter = capitals; *letter != '\0'; letter++) {
        *letter = tdb_upper(*letter);
    }
    const char *gpu = NULL;
    for (size_t position = 0; (gpu = tdb_rocprim_gpu_at(position)) != NULL; position++) {
        if (strstr(capitals, gpu) != NULL) {
            return gpu;
        }
    }
    return "";
}

static tdb_text usual_generation(const char *arch) {
    tdb_text generation = tdb_text_of("");
    for (tdb_text rest = tdb_text_of(newest_of_targets); rest.length > 0;) {
        const tdb_text word = tdb_text_take_word(&rest);
        if (tdb_text_is(word, arch)) {
            return generation;
        }
        generation = tdb_text_starts_with(word, "gfx") ? generation : word;
    }
    return tdb_text_of("");
}

/* Whether the release has the name. `rest` gets what follows it in its entry. */
static bool release_has(const tdb_table *release, const char *name, tdb_text *rest) {
    for (uint32_t index = 0; index < release->info.config_count; index++) {
        const char *entry = tdb_table_config(release, index);
        *rest = tdb_text_of(entry);
        if (tdb_text_take(rest, ' ').length > 0 && tdb_text_names(tdb_text_of(name), entry)) {
            return true;
        }
    }
    return false;
}

tdb_target tdb_target_of_device(const tdb_device *device, const tdb_table *release,
                                bool by_target) {
    tdb_target target = {usual_generation(device->arch), device->arch,
                         tdb_rocprim_gpu_of(device->product)};
    tdb_text rest = {0};
    bool is_known = by_target ? target.generation.length > 0
                              : tdb_text_names(tdb_text_of(device->arch), newest_of_archs);
    if (release != NULL) {
        if (release_has(release, "generic", &rest) && !release_has(release, target.gpu, &rest)) {
            target.gpu = "";
        }
        is_known = release_has(release, device->arch, &rest);
        target.generation = rest.length > 0 ? rest : target.generation;
    }
    if (!is_known || device->is_respelled) {
        target.generation.length = 0;
        target.arch = TDB_UNKNOWN_TARGET;
    }
    return target;
}

tdb_target tdb_target_of_table(const tdb_table_info *table) {
    tdb_text spelled = tdb_text_of(table->generation);
    return (tdb_target){tdb_text_take(&spelled, ' '), table->arch, table->product};
}

bool tdb_target_prevails(const tdb_target *candidate, const tdb_target *best,
                         const tdb_target *device) {
    const bool is_open = best->gpu[0] == '\0' || !tdb_same(best->gpu, device->gpu);
    const bool lacks_arch =
        tdb_same(best->arch, TDB_UNKNOWN_TARGET) || !tdb_same(best->arch, device->arch);
    return tdb_same(candidate->gpu, device->gpu) ||
           (is_open && tdb_same(candidate->arch, device->arch)) ||
           (is_open && lacks_arch && tdb_text_equal(candidate->generation, device->generation));
}
