/* Reads the GPUs from the topology of the kernel's driver, KFD. */
#include "machine/gpus.h"

#include <inttypes.h>
#include <stdio.h>

#include "machine/paths.h"
#include "machine/visibility.h"
#include "model/device.h"
#include "support/lines.h"

#define OVERRIDE_VARIABLE "HSA_OVERRIDE_GFX_VERSION"

typedef enum {
    SIMD_COUNT,
    SIMDS_PER_CU,
    TARGET_VERSION,
    CHIPLETS,
    PCI_ID,
    DOMAIN,
    LOCATION,
    UNIQUE_ID,
    RENDER_MINOR,
    PROPERTY_COUNT,
} property;

static const char *const property_names[PROPERTY_COUNT] = {
    "simd_count", "simd_per_cu", "gfx_target_version", "num_xcc",         "device_id",
    "domain",     "location_id", "unique_id",          "drm_render_minor"};

typedef struct {
    const tdb_host *host;
    tdb_arena *arena;
    tdb_local_gpus *gpus;
    tdb_buffer path;
    tdb_error *error;
} topology;

static tdb_status read_property(void *state, const tdb_line *line) {
    uint64_t *values = state;
    tdb_text rest = line->text;
    const tdb_text name = tdb_text_take_word(&rest);
    for (property each = 0; each < PROPERTY_COUNT; each++) {
        if (tdb_text_is(name, property_names[each]) &&
            !tdb_text_to_unsigned(tdb_text_trim(rest), 10, &values[each])) {
            values[each] = 0;
        }
    }
    return TDB_OK;
}

/* The minor version and the step are a hexadecimal digit each. */
static bool name_arch(const uint64_t version[3], char *arch, size_t capacity) {
    snprintf(arch, capacity, "gfx%u%x%x", (unsigned)version[0], (unsigned)version[1],
             (unsigned)version[2]);
    return version[0] > 0 && version[0] < 64 && version[1] < 16 && version[2] < 16;
}

static bool parse_override(tdb_text text, char *arch, size_t capacity) {
    uint64_t version[3] = {0};
    bool is_valid = !tdb_text_ends_with(text, ".");
    for (size_t part = 0; part < TDB_COUNT(version); part++) {
        is_valid &= tdb_text_to_unsigned(tdb_text_take(&text, '.'), 10, &version[part]);
    }
    return is_valid && text.length == 0 && name_arch(version, arch, capacity);
}

static tdb_status apply_override(topology *state, tdb_local_gpu *gpu, char *arch, size_t capacity) {
    const tdb_host *host = state->host;
    char name[sizeof OVERRIDE_VARIABLE + 16];
    snprintf(name, sizeof name, OVERRIDE_VARIABLE "_%" PRIu32, gpu->node);
    if (host->environment(host->context, name) == NULL) {
        name[strlen(OVERRIDE_VARIABLE)] = '\0';
    }
    const char *value = host->environment(host->context, name);
    if (value != NULL && parse_override(tdb_text_trim(tdb_text_of(value)), arch, capacity)) {
        gpu->override = tdb_arena_copy(state->arena, tdb_text_of(name));
        return gpu->override != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error);
    }
    if (value != NULL) {
        tdb_host_tell(host,
                      "tunedb: warning: %s is '%.40s', and not a version such as 10.3.0. It is "
                      "ignored here, but ROCm may then find no GPU",
                      name, value);
    }
    tdb_text_copy(tdb_text_of(gpu->real_arch), arch, capacity);
    return TDB_OK;
}

/* Several products share an arch and a CU count, so only a PCI id names one. */
static const char *name_product(const char *arch, uint32_t pci_id) {
    const tdb_product *product = NULL;
    for (size_t position = 0; (product = tdb_product_at(position)) != NULL; position++) {
        if (product->pci_id != 0 && product->pci_id == pci_id && tdb_same(product->arch, arch)) {
            return product->name;
        }
    }
    return NULL;
}

/* A container is given some of the machine's device files, and still sees the whole topology. */
static tdb_status check_device_file(topology *state, uint64_t minor, tdb_local_gpu *gpu) {
    const tdb_host *host = state->host;
    tdb_buffer path = {0};
    tdb_add_machine_path(host, tdb_text_of("/dev/dri"), &path);
    const bool has_files =
        host->inspect(host->context, tdb_buffer_string(&path)) == TDB_PATH_FOLDER;
    tdb_buffer_format(&path, "/renderD%" PRIu64, minor);
    const char *file = tdb_arena_take(state->arena, &path);
    TDB_TRY(file != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    if (has_files && minor != 0 && host->inspect(host->context, file) == TDB_PATH_MISSING) {
        gpu->hidden_by = "a missing device file in /dev/dri";
    }
    return TDB_OK;
}

static tdb_status add_gpu(topology *state, uint32_t node, const uint64_t *values) {
    const uint64_t target = values[TARGET_VERSION];
    const uint64_t version[] = {target / 10000, target / 100 % 100, target % 100};
    const uint64_t cus = values[SIMDS_PER_CU] != 0 ? values[SIMD_COUNT] / values[SIMDS_PER_CU] : 0;
    tdb_local_gpu *gpu = &state->gpus->items[state->gpus->count];
    *gpu = (tdb_local_gpu){.node = node,
                           .pci_id = (uint32_t)values[PCI_ID],
                           .unique_id = values[UNIQUE_ID],
                           /* The partitions of a GPU differ in the three bits of the function. */
                           .address = values[DOMAIN] << 16 | values[LOCATION] >> 3};
    if (!name_arch(version, gpu->real_arch, sizeof gpu->real_arch) || cus == 0 ||
        cus > UINT16_MAX) {
        tdb_host_tell(state->host,
                      "tunedb: warning: %s: this GPU is left out, as its arch or its CU count is "
                      "not given",
                      state->path.bytes);
        return TDB_OK;
    }
    char arch[sizeof gpu->real_arch];
    TDB_TRY(apply_override(state, gpu, arch, sizeof arch));
    TDB_TRY(tdb_device_init(&gpu->device, arch, name_product(arch, gpu->pci_id), (uint32_t)cus,
                            state->error));
    gpu->device.chiplets = values[CHIPLETS] <= cus ? (uint32_t)values[CHIPLETS] : 0;
    state->gpus->count++;
    return check_device_file(state, values[RENDER_MINOR], gpu);
}

static tdb_status read_node(topology *state, const char *folder, const char *name) {
    uint64_t node = 0;
    if (!tdb_text_to_unsigned(tdb_text_of(name), 10, &node) || node > UINT32_MAX) {
        return TDB_OK;
    }
    tdb_buffer_truncate(&state->path, 0);
    tdb_buffer_format(&state->path, "%s/%s/properties", folder, name);
    TDB_TRY(tdb_buffer_status(&state->path, state->error));
    uint64_t values[PROPERTY_COUNT] = {0};
    const tdb_status status =
        tdb_read_lines(state->host, state->path.bytes, read_property, values, state->error);
    if (status == TDB_ERROR_MEMORY) {
        return status;
    }
    if (status != TDB_OK) {
        tdb_host_tell(state->host, "tunedb: warning: %s: %s. That node is left out",
                      state->path.bytes, state->error->message);
        return TDB_OK;
    }
    return values[SIMD_COUNT] > 0 ? add_gpu(state, (uint32_t)node, values) : TDB_OK;
}

static void number_partitions(tdb_local_gpus gpus) {
    for (tdb_local_gpu *gpu = gpus.items; gpu < gpus.items + gpus.count; gpu++) {
        for (const tdb_local_gpu *other = gpus.items; other < gpus.items + gpus.count; other++) {
            const bool is_sibling =
                other == gpu || (gpu->address != 0 && other->address == gpu->address);
            gpu->partition += is_sibling && other < gpu;
            gpu->partition_count += is_sibling;
        }
    }
}

static tdb_status read_nodes(topology *state, tdb_buffer *names) {
    tdb_buffer path = {0};
    tdb_add_machine_path(state->host, tdb_text_of("/sys/class/kfd/kfd/topology/nodes"), &path);
    const char *folder = tdb_arena_take(state->arena, &path);
    TDB_TRY(folder != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    TDB_TRY(
        tdb_list_names(state->host, folder, TDB_PATH_FOLDER, state->arena, names, state->error));
    const size_t count = TDB_ITEM_COUNT(const char *, *names);
    state->gpus->items = TDB_NEW(state->arena, tdb_local_gpu, count + 1);
    TDB_TRY(state->gpus->items != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    for (size_t position = 0; position < count; position++) {
        TDB_TRY(read_node(state, folder, TDB_ITEMS(const char *, *names)[position]));
    }
    return TDB_OK;
}

tdb_status tdb_find_gpus(const tdb_host *host, tdb_arena *arena, tdb_local_gpus *gpus,
                         tdb_error *error) {
    *gpus = (tdb_local_gpus){0};
    topology state = {host, arena, gpus, .error = error};
    tdb_buffer names = {0};
    const tdb_status status = read_nodes(&state, &names);
    tdb_buffer_free(&names);
    tdb_buffer_free(&state.path);
    TDB_TRY(status);
    number_partitions(*gpus);
    return tdb_number_gpus(host, arena, *gpus, error);
}

const tdb_local_gpu *tdb_first_gpu(tdb_local_gpus gpus) {
    for (size_t position = 0; position < gpus.count; position++) {
        if (gpus.items[position].number == 0) {
            return &gpus.items[position];
        }
    }
    return NULL;
}
