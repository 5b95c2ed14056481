/* Applies the visible-devices variables: first the runtime's, and then HIP's to what is left. */
#include "machine/visibility.h"

#include <inttypes.h>
#include <stdio.h>

static bool has_unique_id(const tdb_local_gpu *gpu, tdb_text start) {
    char name[32];
    snprintf(name, sizeof name, "GPU-%016" PRIx64, gpu->unique_id);
    if (gpu->unique_id == 0 || start.length <= strlen("GPU-") || start.length > strlen(name)) {
        return false;
    }
    name[start.length] = '\0';
    return tdb_text_names(start, name);
}

/* An item is a number, or the start of just one GPU's unique id. */
static size_t find_item(tdb_local_gpus gpus, tdb_text item) {
    uint64_t number = 0;
    const bool is_number = tdb_text_to_unsigned(item, 10, &number);
    size_t found = gpus.count;
    size_t match_count = 0;
    for (size_t position = 0; position < gpus.count; position++) {
        const tdb_local_gpu *gpu = &gpus.items[position];
        if (gpu->number >= 0 &&
            (is_number ? (uint64_t)gpu->number == number : has_unique_id(gpu, item))) {
            found = position;
            match_count++;
        }
    }
    return match_count == 1 ? found : gpus.count;
}

/* The list ends at its first item that names no GPU, or one for the second time. */
static void apply_list(tdb_local_gpus gpus, const char *variable, tdb_text list, int *numbers) {
    for (size_t position = 0; position < gpus.count; position++) {
        numbers[position] = -1;
    }
    for (int next = 0; list.length > 0; next++) {
        const size_t position = find_item(gpus, tdb_text_trim(tdb_text_take(&list, ',')));
        if (position == gpus.count || numbers[position] >= 0) {
            break;
        }
        numbers[position] = next;
    }
    for (size_t position = 0; position < gpus.count; position++) {
        tdb_local_gpu *gpu = &gpus.items[position];
        gpu->hidden_by = gpu->number >= 0 && numbers[position] < 0 ? variable : gpu->hidden_by;
        gpu->number = numbers[position];
    }
}

tdb_status tdb_number_gpus(const tdb_host *host, tdb_arena *arena, tdb_local_gpus gpus,
                           tdb_error *error) {
    /* Of each layer's variables, only the first that is set counts. */
    static const char *const layers[][4] = {
        {"ROCR_VISIBLE_DEVICES"},
        {"HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"},
    };
    int *numbers = TDB_NEW(arena, int, gpus.count + 1);
    TDB_TRY(numbers != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    int next = 0;
    for (size_t position = 0; position < gpus.count; position++) {
        gpus.items[position].number = gpus.items[position].hidden_by == NULL ? next++ : -1;
    }
    for (size_t layer = 0; layer < TDB_COUNT(layers); layer++) {
        for (const char *const *variable = layers[layer]; *variable != NULL; variable++) {
            const char *list = host->environment(host->context, *variable);
            if (list != NULL) {
                apply_list(gpus, *variable, tdb_text_of(list), numbers);
                break;
            }
        }
    }
    return TDB_OK;
}
