/* Sets up the loader and the environment under which an installed library meets the stand-in. */
#include "blas/launcher.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/native.h"
#include "model/device.h"
#include "stand_in/stand_in.h"
#include "support/buffer.h"

#define LAUNCHED_VARIABLE "TUNEDB_ASK_IS_LAUNCHED"
#define LOADER "ld-linux-x86-64.so.2"

bool tdb_was_launched(void) {
    const char *stand_in = getenv(LAUNCHED_VARIABLE);
    if (stand_in != NULL) {
        dlopen(stand_in, RTLD_NOW | RTLD_GLOBAL);
    }
    unsetenv(LAUNCHED_VARIABLE);
    return stand_in != NULL;
}

const char *tdb_loaded_stand_in(void) {
    const void *function = dlsym(RTLD_DEFAULT, "tdb_stand_in_take_launches");
    Dl_info found;
    return function != NULL && dladdr(function, &found) != 0 ? found.dli_fname : NULL;
}

uint32_t tdb_usual_pci_id(const tdb_device *device) {
    const tdb_product *product = tdb_product_find(tdb_text_of(device->product));
    for (size_t position = 0; product == NULL && tdb_product_at(position) != NULL; position++) {
        const tdb_product *other = tdb_product_at(position);
        product = tdb_same(other->arch, device->arch) ? other : NULL;
    }
    return product != NULL ? product->pci_id : 0;
}

/* On RDNA, HIP counts workgroup processors of two CUs each, unless that mode is switched off. */
static uint32_t count_multiprocessors(const tdb_device *device) {
    const char *mode = getenv("GPU_ENABLE_WGP_MODE");
    const uint32_t each =
        mode != NULL && tdb_same(mode, "0") ? 1 : tdb_cus_per_multiprocessor(device->facts);
    const uint32_t cus = tdb_device_likely_cus(device);
    return cus >= each ? cus / each : cus;
}

static tdb_status name_gpu(const tdb_launch_plan *plan, tdb_error *error) {
    const tdb_device *device = plan->device;
    const uint32_t count = count_multiprocessors(device);
    if ((device->facts == NULL && device->cus == 0) || count > INT32_MAX) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "give the CU count of %s with --cus", device->arch);
    }
    const tdb_arch *facts = device->facts;
    const uint32_t usual_chiplets = facts != NULL ? (uint32_t)facts->chiplets : 1;
    char gpu[128];
    snprintf(gpu, sizeof gpu, "%s %u %d %u %u %u", device->arch, (unsigned)count,
             facts != NULL ? facts->wave_size : 64,
             (unsigned)(device->chiplets != 0 ? device->chiplets : usual_chiplets),
             (unsigned)plan->pci_id, (unsigned)plan->gpu_count);
    setenv(TDB_STAND_IN_VARIABLE, gpu, 1);
    /* A call that the stand-in lacks reaches the real runtime, which then finds no GPU to touch. */
    setenv("ROCR_VISIBLE_DEVICES", "-1", 1);
    return TDB_OK;
}

/* The stand-in's other names come last, and serve where a library's runtime is missing. */
static void write_search_path(const char *folder, const char *helpers, tdb_buffer *path) {
    const char *given = getenv("LD_LIBRARY_PATH");
    tdb_buffer_format(path, "%s:%s/blas", folder, folder);
    if (given != NULL && given[0] != '\0') {
        tdb_buffer_format(path, ":%s", given);
    }
    tdb_buffer_format(path, ":%s/stand-in", helpers);
}

static void add_word(tdb_buffer *words, const char *word) {
    tdb_buffer_add(words, &word, sizeof word);
}

/* A library that is unpacked with its own C library needs that one's loader. */
static tdb_status launch(const char *folder, const char *program, const tdb_launch_plan *plan,
                         tdb_error *error) {
    char own_folder[PATH_MAX];
    char loader[PATH_MAX + sizeof LOADER];
    char stand_in[PATH_MAX + sizeof "/" TDB_STAND_IN_FILE];
    tdb_text_copy(tdb_text_of(program), own_folder, sizeof own_folder);
    const char *helpers = plan->helpers != NULL ? plan->helpers : dirname(own_folder);
    snprintf(loader, sizeof loader, "%s/" LOADER, folder);
    snprintf(stand_in, sizeof stand_in, "%s/" TDB_STAND_IN_FILE, helpers);
    tdb_buffer path = {0};
    tdb_buffer words = {0};
    write_search_path(folder, helpers, &path);
    if (access(loader, X_OK) == 0) {
        add_word(&words, loader);
        add_word(&words, "--library-path");
        add_word(&words, path.bytes);
    } else {
        setenv("LD_LIBRARY_PATH", tdb_buffer_string(&path), 1);
    }
    if (plan->is_this_program) {
        setenv(LAUNCHED_VARIABLE, stand_in, 1);
        add_word(&words, program);
    } else {
        setenv("LD_PRELOAD", stand_in, 1);
    }
    tdb_buffer_add(&words, plan->words, plan->word_count * sizeof *plan->words);
    add_word(&words, NULL);
    tdb_status status = TDB_FAIL_MEMORY(error);
    if (!path.failed && !words.failed) {
        char *const *command = TDB_ITEMS(char *, words);
        execvp(command[0], command);
        status = tdb_blame(tdb_native_fail(error), error, command[0], 0);
    }
    tdb_buffer_free(&path);
    tdb_buffer_free(&words);
    return status;
}

tdb_status tdb_launch_on_stand_in(const tdb_launch_plan *plan, tdb_error *error) {
    char library[PATH_MAX];
    char program[PATH_MAX];
    if (realpath(plan->library, library) == NULL) {
        return tdb_blame(tdb_native_fail(error), error, plan->library, 0);
    }
    if (realpath("/proc/self/exe", program) == NULL) {
        return tdb_blame(tdb_native_fail(error), error, "/proc/self/exe", 0);
    }
    TDB_TRY(name_gpu(plan, error));
    return launch(dirname(library), program, plan, error);
}
