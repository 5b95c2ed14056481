/* Takes the local GPU and the installed libraries, and says which. */
#include "commands/local.h"

#include <inttypes.h>

#include "commands/describe.h"
#include "model/device.h"

void tdb_describe_local_gpu(const tdb_local_gpu *gpu, tdb_buffer *text) {
    if (gpu->number >= 0) {
        tdb_buffer_format(text, "GPU %d: ", gpu->number);
    } else {
        tdb_buffer_format(text, "Node %" PRIu32 ": ", gpu->node);
    }
    tdb_describe_device(&gpu->device, text);
    if (gpu->partition_count > 1) {
        tdb_buffer_format(text, ", partition %" PRIu32 " of %" PRIu32, gpu->partition + 1,
                          gpu->partition_count);
    }
    if (!tdb_same(gpu->real_arch, gpu->device.arch)) {
        tdb_buffer_format(text, ", which is a %s under %s", gpu->real_arch, gpu->override);
    }
    if (gpu->number < 0) {
        tdb_buffer_format(text, ", hidden by %s", gpu->hidden_by);
    }
}

void tdb_name_installation(const tdb_installation *installation, tdb_buffer *text) {
    tdb_buffer_add_string(text, installation->kind->title);
    if (installation->version != NULL) {
        tdb_buffer_format(text, " %s", installation->version);
    }
    if (installation->release != NULL) {
        tdb_buffer_format(text, " of ROCm %s", installation->release);
    }
}

static bool has_other_kind(tdb_local_gpus gpus, const tdb_device *taken) {
    for (const tdb_local_gpu *gpu = gpus.items; gpu < gpus.items + gpus.count; gpu++) {
        if (gpu->number > 0 &&
            (!tdb_same(gpu->device.arch, taken->arch) || gpu->device.cus != taken->cus)) {
            return true;
        }
    }
    return false;
}

static bool depends_on_pci_id(const char *arch) {
    const tdb_product *product = NULL;
    for (size_t position = 0; (product = tdb_product_at(position)) != NULL; position++) {
        if (product->pci_id != 0 && tdb_same(product->arch, arch)) {
            return true;
        }
    }
    return false;
}

static tdb_status tell_gpu(const tdb_invocation *run, tdb_local_gpus gpus,
                           const tdb_local_gpu *gpu) {
    tdb_buffer text = {0};
    tdb_describe_local_gpu(gpu, &text);
    if (gpu->device.product[0] == '\0' && depends_on_pci_id(gpu->device.arch)) {
        tdb_buffer_format(&text, ". Its PCI id, %04" PRIx32 ", is not applied: see --chip-id",
                          gpu->pci_id);
    }
    if (has_other_kind(gpus, &gpu->device)) {
        tdb_buffer_add_string(&text, ". Others here differ; `tunedb doctor` lists them");
    }
    const tdb_status status = tdb_buffer_status(&text, run->error);
    if (status == TDB_OK) {
        tdb_host_tell(run->host, "tunedb: note: taking this machine's %s", text.bytes);
    }
    tdb_buffer_free(&text);
    return status;
}

tdb_status tdb_take_local_gpu(tdb_invocation *run, uint32_t cus, tdb_device *device) {
    tdb_local_gpus gpus;
    *device = (tdb_device){0};
    TDB_TRY(tdb_find_gpus(run->host, &run->arena, &gpus, run->error));
    const tdb_local_gpu *gpu = tdb_first_gpu(gpus);
    if (gpu != NULL) {
        *device = gpu->device;
        device->chiplets = cus == 0 || cus == device->cus ? device->chiplets : 0;
        device->cus = cus != 0 ? cus : device->cus;
        return tell_gpu(run, gpus, gpu);
    }
    if (gpus.count > 0) {
        tdb_host_tell(run->host, "tunedb: note: this machine's GPUs are hidden, the first by %s",
                      gpus.items[0].hidden_by);
    }
    return TDB_OK;
}

tdb_status tdb_find_local_installations(tdb_invocation *run) {
    return run->installations.items != NULL
               ? TDB_OK
               : tdb_find_installations(run->host, &run->arena, &run->installations, run->error);
}

tdb_status tdb_find_local_places(tdb_invocation *run) {
    return run->places.items != NULL
               ? TDB_OK
               : tdb_find_places(run->host, &run->arena, &run->places, run->error);
}

void tdb_tell_installation(const tdb_invocation *run, const tdb_installation *installation) {
    size_t others = 0;
    for (size_t position = 0; position < run->installations.count; position++) {
        const tdb_installation *other = &run->installations.items[position];
        others += other != installation && other->kind == installation->kind;
    }
    tdb_buffer text = {0};
    tdb_name_installation(installation, &text);
    tdb_buffer_format(&text, " in %s, found through %s", installation->tables,
                      installation->found_by);
    if (others > 0 && !installation->is_redirected) {
        tdb_buffer_format(&text, ". `tunedb doctor` lists %zu more", others);
    }
    tdb_host_tell(run->host, "tunedb: note: taking the tables of %s",
                  text.failed ? installation->tables : text.bytes);
    tdb_buffer_free(&text);
}
