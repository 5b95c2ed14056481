/* The two rules that choose a target: by arch in layout B, and by a walk in layouts C and D. */
#include "libraries/rocprim/lookup/library.h"
#include "libraries/rocprim/lookup/steps.h"

/* Sources of both kinds of layout do not mix. A GPU's own measurements go with either. */
bool tdb_takes_part(const tdb_algorithm *algorithm, const tdb_target_table *target) {
    const tdb_table_info *info = &target->table->info;
    const bool suits = target->facts.layout == 0
                           ? !algorithm->by_target || info->product[0] != '\0'
                           : algorithm->by_target == (target->facts.layout != 'B');
    return suits && target->facts.order != TDB_NOT_LISTED && target->table != algorithm->unknown;
}

static const tdb_table *find_by_arch(const tdb_algorithm *algorithm, const char *arch,
                                     const char *gpu) {
    const tdb_table *found = NULL;
    for (size_t position = 0; position < algorithm->count; position++) {
        const tdb_table *table = algorithm->targets[position].table;
        const bool is_settled =
            found != NULL && gpu[0] != '\0' && tdb_same(found->info.product, gpu);
        if (!is_settled && tdb_takes_part(algorithm, &algorithm->targets[position]) &&
            tdb_same(table->info.arch, arch)) {
            found = table;
        }
    }
    return found;
}

static const tdb_table *find_by_walk(const tdb_algorithm *algorithm, const tdb_target *device,
                                     tdb_answer *answer) {
    const tdb_table *found = algorithm->unknown;
    tdb_target best = {tdb_text_of(""), TDB_UNKNOWN_TARGET, ""};
    for (size_t position = 0; position < algorithm->count; position++) {
        const tdb_table *table = algorithm->targets[position].table;
        const tdb_target candidate = tdb_target_of_table(&table->info);
        if (tdb_takes_part(algorithm, &algorithm->targets[position]) &&
            tdb_target_prevails(&candidate, &best, device)) {
            TDB_TRAIL_WITH(answer, TDB_ROCPRIM_CANDIDATE, tdb_target_step, .table = &table->info,
                           .arch = device->arch, .gpu = device->gpu,
                           .takes_over = found != algorithm->unknown);
            best = candidate;
            found = table;
        }
    }
    if (found == algorithm->unknown) {
        TDB_TRAIL(answer, TDB_ROCPRIM_NO_TARGET);
    }
    return found;
}

static const tdb_table *follow_forward(const tdb_algorithm *algorithm, const tdb_table *table,
                                       tdb_answer *answer) {
    for (size_t position = 0; table != NULL && position < algorithm->count; position++) {
        const tdb_table *other = algorithm->targets[position].table;
        if (tdb_same(other->info.name, table->info.alias_of)) {
            TDB_TRAIL_WITH(answer, TDB_ROCPRIM_FORWARDED, tdb_forwarded_step,
                           .from = table->info.name, .to = other->info.name);
            return other;
        }
    }
    return table;
}

static tdb_target describe_device(const tdb_rocprim_index *index, const tdb_algorithm *algorithm,
                                  const tdb_device *device, tdb_answer *answer) {
    tdb_target target = tdb_target_of_device(device, index->release, algorithm->by_target);
    if (index->release == NULL) {
        TDB_TRAIL(answer, algorithm->by_target ? TDB_ROCPRIM_NEWEST : TDB_ROCPRIM_NEWEST_OF_LAYOUT);
        /* A header that has rows for an arch is of a release that knows it. */
        const tdb_table *own = find_by_arch(algorithm, device->arch, target.gpu);
        if (own != NULL && !device->is_respelled && target.arch != device->arch) {
            target.arch = device->arch;
            target.generation = tdb_target_of_table(&own->info).generation;
        }
    }
    if (target.arch != device->arch) {
        TDB_TRAIL_ABOUT(answer,
                        device->is_respelled ? TDB_ROCPRIM_RESPELLED : TDB_ROCPRIM_UNKNOWN_ARCH,
                        device->arch);
    }
    return target;
}

const tdb_table *tdb_choose_target(const tdb_rocprim_index *index, const tdb_algorithm *algorithm,
                                   const tdb_device *device, tdb_answer *answer) {
    const tdb_target target = describe_device(index, algorithm, device, answer);
    const tdb_table *table = algorithm->unknown;
    if (algorithm->by_target) {
        TDB_TRAIL_WITH(answer, TDB_ROCPRIM_DEVICE, tdb_seen_device_step,
                       .generation = target.generation, .arch = target.arch, .gpu = target.gpu,
                       .has_product = device->product[0] != '\0');
        table = find_by_walk(algorithm, &target, answer);
    } else if (target.arch == device->arch) {
        table = find_by_arch(algorithm, target.arch, target.gpu);
    }
    if (table == NULL) {
        TDB_TRAIL_WITH(answer, TDB_ROCPRIM_NO_ROWS, tdb_no_rows_step, .arch = target.arch,
                       .algorithm = algorithm->name);
        return NULL;
    }
    table = follow_forward(algorithm, table, answer);
    const char *gpu = table->info.product;
    answer->borrowed = !tdb_same(table->info.arch, target.arch) || table == algorithm->unknown ||
                       (gpu[0] != '\0' && device->product[0] != '\0' && !tdb_same(gpu, target.gpu));
    return table;
}
