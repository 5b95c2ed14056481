/* Chooses the table that a result goes to. */
#include "libraries/rocprim/tools/destination.h"

/* Tuners spell a GPU as a product's name, or as the enumerator "rx7900". */
static const char *gpu_of(const char *product) {
    const char *gpu = NULL;
    for (size_t position = 0; (gpu = tdb_rocprim_gpu_at(position)) != NULL; position++) {
        if (strchr(product, ' ') == NULL && tdb_text_names(tdb_text_of(gpu), product)) {
            return gpu;
        }
    }
    return tdb_rocprim_gpu_of(product);
}

static tdb_status name_gpu(const tdb_revision *revision, tdb_device *device) {
    const char *gpu = gpu_of(device->product);
    if (gpu[0] == '\0' && revision->gpu != NULL) {
        tdb_device checked;
        TDB_TRY(tdb_device_init(&checked, device->arch, revision->gpu, 0, revision->error));
        gpu = gpu_of(revision->gpu);
        if (gpu[0] == '\0') {
            return TDB_FAIL(revision->error, TDB_ERROR_USAGE,
                            "rocPRIM has no name for the GPU '%s'. Leave --gpu out", revision->gpu);
        }
    }
    tdb_text_copy(tdb_text_of(gpu), device->product, sizeof device->product);
    device->is_respelled = false;
    return TDB_OK;
}

/* Under a header's rule by arch, and for a GPU with no name, any table of the arch will do. */
static tdb_status find_own_table(const tdb_algorithm *algorithm, const tdb_device *device,
                                 const tdb_table **found, tdb_error *error) {
    const bool any_gpu =
        device->product[0] == '\0' || (algorithm->unknown != NULL && !algorithm->by_target);
    size_t count = 0;
    for (const tdb_target_table *target = algorithm->targets;
         target < algorithm->targets + algorithm->count; target++) {
        const tdb_table_info *info = &target->table->info;
        if (!tdb_same(info->arch, device->arch) || !tdb_takes_part(algorithm, target)) {
            continue;
        }
        if (tdb_same(info->product, device->product)) {
            *found = target->table;
            return TDB_OK;
        }
        *found = any_gpu ? target->table : NULL;
        count += any_gpu;
    }
    return count < 2 ? TDB_OK
                     : TDB_FAIL(error, TDB_ERROR_USAGE,
                                "%s has %zu targets for %s, and the results name none of their "
                                "GPUs. Give it with --gpu",
                                algorithm->name, count, device->arch);
}

static tdb_target_facts facts_of_new_table(const tdb_algorithm *algorithm, const char *name) {
    const bool has_header = algorithm != NULL && algorithm->unknown != NULL;
    tdb_target_facts facts = {0, tdb_signature_of(name)->arity, 0, 0};
    if (has_header) {
        facts = tdb_target_facts_of(algorithm->unknown);
        facts.line = 0;
    }
    /* New targets go last, and those of one run in the order of their names. */
    facts.order = TDB_MAX_HEADER_TARGETS;
    for (size_t position = 0; algorithm != NULL && position < algorithm->count; position++) {
        const uint32_t order = algorithm->targets[position].facts.order;
        facts.order = order != TDB_NOT_LISTED && order >= facts.order ? order + 1 : facts.order;
    }
    return facts;
}

static void start_table(const tdb_rocprim_index *base, const tdb_algorithm *algorithm,
                        const char *name, const tdb_device *device, tdb_target_draft *draft) {
    const tdb_target_facts facts = facts_of_new_table(algorithm, name);
    const bool by_arch = facts.layout == 'B' || (facts.layout == 0 && device->product[0] == '\0');
    char gpu[sizeof device->product] = "";
    for (size_t from = 0, to = 0; !by_arch && device->product[from] != '\0'; from++) {
        gpu[to] = tdb_lower(device->product[from]);
        to += gpu[to] != ' ';
    }
    tdb_text generation =
        tdb_target_of_device(device, base != NULL ? base->release : NULL, true).generation;
    generation =
        generation.length > 0 ? generation : tdb_target_of_device(device, NULL, true).generation;
    const tdb_target_name target = tdb_target_named(by_arch ? tdb_text_of("") : generation,
                                                    tdb_text_of(device->arch), tdb_text_of(gpu));
    tdb_target_draft_init(draft, name, &target, facts);
}

tdb_status tdb_choose_destination(const tdb_revision *revision, const tdb_rocprim_index *base,
                                  const tdb_result *result, tdb_destination *destination) {
    const char *name = tdb_problem_operation_name(&result->problem);
    const tdb_algorithm *algorithm = base != NULL ? tdb_find_algorithm(base, name) : NULL;
    tdb_device device = result->device;
    const tdb_table *own = NULL;
    *destination = (tdb_destination){0};
    TDB_TRY(name_gpu(revision, &device));
    TDB_TRY(algorithm != NULL ? find_own_table(algorithm, &device, &own, revision->error) : TDB_OK);
    if (own != NULL) {
        tdb_target_draft_copy(&destination->draft, own);
        return TDB_OK;
    }
    start_table(base, algorithm, name, &device, &destination->draft);
    destination->draft.origin = result->origin;
    if (algorithm != NULL) {
        tdb_answer answer = {0};
        destination->lender = tdb_choose_target(base, algorithm, &device, &answer);
    }
    return TDB_OK;
}
